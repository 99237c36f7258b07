//! Questions: which rows they ask for, and by which list the answer names them.

use itertools::Itertools;

use super::logic::{Logic, Who};
use super::lower::Lowering;
use super::noun::Role;
use super::state::{Context, Ground, Grounded, Referent, Sort};
use crate::puzzle::{Category, Formula, Lookup, Query, Select, Subject, Test};
use crate::read::grammar::{Node, Tree};
use crate::read::lexicon::dictionary::{DWELL, Ending, NUMERAL, PERSON, VERB};
use crate::read::lexicon::frame::{ALONE, frames};
use crate::read::lexicon::measure::{AMOUNT, Dimensions, WHEN};
use crate::read::lexicon::token::{Token, Tokens, tokens_of};
use crate::read::scene::Kind;
use crate::read::setting::heading::{Heading, Holds};
use crate::read::setting::scale::Axis;

pub fn test(tree: &Tree) -> Test {
    match (tree.op, tree.args.first().map(test)) {
        (Node::Must, _) | (Node::Except, Some(Test::CouldBeFalse)) => Test::Must,
        (Node::Could, _) | (Node::Except, Some(Test::Cannot)) => Test::Could,
        (Node::Cannot, _) | (Node::Except, Some(Test::Could)) => Test::Cannot,
        (Node::Doubtful | Node::Except, _) => Test::CouldBeFalse,
        _ => Test::Holds,
    }
}

impl Ground<'_> {
    /// A question cannot leave anything out.
    pub fn whole_formula(&self, tree: &Tree, logic: &Logic, lowering: Lowering) -> Grounded<Formula> {
        match () {
            () if *logic == Logic::Idle => self.unlisted(tree, "{} speaks of nothing in the lists"),
            () if logic.speaks_of_houses() && !self.has_places(lowering) => {
                self.unlisted(tree, "{} speaks of places, and the puzzle has none")
            }
            () => lowering.formula(logic).or_else(|limit| self.fatal(&tree.words, &limit)),
        }
    }

    fn has_places(&self, lowering: Lowering) -> bool {
        lowering.follows.is_none() || self.setting.follows.is_some()
    }

    /// Each question in a sentence, with its words.
    pub fn questions(&mut self, tree: &Tree, lowering: Lowering) -> Grounded<Vec<(String, Query)>> {
        let text = self.setting.text;
        let one = |tree| Ok((self.span(tree).words(text), self.question(tree, Vec::new(), lowering)?));
        tree.args.iter().map(one).collect()
    }

    fn question(&mut self, tree: &Tree, given: Vec<Formula>, lowering: Lowering) -> Grounded<Query> {
        match (tree.op, &tree.args[..]) {
            (Node::Given, [supposed, question]) => {
                let logic = self.sentence(supposed)?;
                let supposed = self.whole_formula(supposed, &logic, lowering)?;
                self.question(question, vec![supposed], lowering)
            }
            (Node::Whether, [modal, said @ ..]) => {
                let clause =
                    if let [only] = said { only.clone() } else { tree.with(Node::Is, said.to_vec()) };
                let formula =
                    self.sentence(&clause).and_then(|logic| self.whole_formula(tree, &logic, lowering))?;
                Ok(Query::YesNo { given, test: test(modal), formula })
            }
            (Node::Order, _) if given.is_empty() && self.has_places(lowering) => match self.everybody() {
                Axis::List(category) => Ok(Query::Order(category)),
                Axis::Houses => self.misfit(tree),
            },
            (Node::Many, [ask]) => {
                let (row, logic) = self.asked(ask)?;
                self.select(ask, self.everybody(), row, &logic, given, lowering).map(Query::HowMany)
            }
            (Node::Ask, [wanted, modal, _, ..]) => {
                let (row, logic) = self.asked(tree)?;
                let subject = logic.pin(row).filter(|_| matches!(logic, Logic::Same(..)));
                let axis = self.wanted(wanted, tree, subject, lowering)?;
                let wanted = if let Axis::List(category) = axis { Some(category) } else { None };
                let subject = match subject.filter(|_| given.is_empty() && matches!(test(modal), Test::Holds))
                {
                    Some(Who::Value(value)) => Subject::Value(value),
                    Some(Who::House(house)) => Subject::House(house),
                    _ => return self.select(tree, axis, row, &logic, given, lowering).map(Query::Select),
                };
                Ok(Query::Lookup(Lookup { subject, wanted }))
            }
            _ => self.misfit(tree),
        }
    }

    /// The row that is asked for, and what is said of it.
    pub fn asked(&mut self, tree: &Tree) -> Grounded<(Who, Logic)> {
        let [wanted, _, said, ..] = &tree.args[..] else { return self.misfit(tree) };
        let row = self.variable(tree)?;
        let sort =
            if wanted.op == Node::Who && self.token(wanted).has(PERSON) { Sort::Person } else { Sort::Any };
        let context = Context::of(Referent { sort, ..row.into() });
        let logic = match (said.op, &said.args[..]) {
            (Node::Related, [relation, subject]) => {
                let holds = self.related(relation, None, context)?;
                self.noun_phrase(subject, Role::Subject, context, &|_, subject| Ok(holds(subject.who, row)))?
            }
            (Node::Be, [subject]) if subject.op == Node::And => {
                return self.unlisted(subject, "{} are several");
            }
            (Node::Be, [subject]) => {
                self.noun_phrase(subject, Role::Reference, Context::default(), &|_, subject| {
                    Ok(Logic::Same(row, subject.who))
                })?
            }
            _ => self.predicate(said, row, context)?,
        };
        let logic = match &logic {
            _ if logic.has_rivals(row) => return self.unlisted(said, "{} asks after several at once"),
            // Who is not next to Ana is somebody else.
            Logic::Not(inner) => match **inner {
                Logic::Pair(_, own, other) if own == row => {
                    Logic::and([logic.clone(), Logic::Same(row, other).negated()])
                }
                _ => logic,
            },
            _ => logic,
        };
        // Nobody drinks the zebra.
        let verb = said.find(&|node| node.op == Node::Verb).map(|verb| self.token(&verb.args[0]));
        let suits =
            |category: Category| verb.is_some_and(|verb| self.setting.heading(category).is_only_for(verb));
        let is_foreign = matches!(logic.pin(row), Some(Who::Value(value)) if !suits(value.category));
        if is_foreign && self.setting.puzzle.categories().any(suits) {
            return self.unlisted(said, "the verb in {} belongs to another list");
        }
        let granted = std::mem::take(&mut self.granted);
        Ok((row, Logic::and(granted.into_iter().chain([logic]))))
    }

    pub fn select(
        &mut self,
        tree: &Tree,
        axis: Axis,
        row: Who,
        logic: &Logic,
        given: Vec<Formula>,
        lowering: Lowering,
    ) -> Grounded<Select> {
        let candidate = |who| Ok((self.name(who), self.whole_formula(tree, &logic.put(row, who), lowering)?));
        let candidates = (0..self.setting.puzzle.size())
            .map(|index| candidate(axis.who(index)))
            .collect::<Grounded<_>>()?;
        Ok(Select { given, test: test(&tree.args[1]), candidates })
    }

    /// "Who" is answered by the name, else the nationality, else the house number.
    fn who(&self, lowering: Lowering) -> Axis {
        let setting = self.setting;
        let is_had = |heading: &Heading| {
            heading.is_of_kin() || lowering.follows.is_none() && heading.name.has_word("pet child children")
        };
        let is_own = |list: &Category| !is_had(setting.heading(*list));
        let find = |test: &dyn Fn(&Heading) -> bool| {
            setting.puzzle.categories().find(|list| test(setting.heading(*list)) && is_own(list))
        };
        let found = (setting.names().filter(is_own))
            .or_else(|| find(&|heading| heading.holds == Holds::Surnames))
            .or_else(|| find(&|heading| heading.name.last().has_trait(PERSON)))
            .or_else(|| find(&|heading| heading.is("nationality")));
        found
            .or((setting.puzzle.lists.len() == 1).then_some(Category::at(0)))
            .map_or(Axis::Houses, Axis::List)
    }

    /// The list that names the answer, or the houses.
    pub fn wanted(
        &self,
        wanted: &Tree,
        question: &Tree,
        subject: Option<Who>,
        lowering: Lowering,
    ) -> Grounded<Axis> {
        let setting = self.setting;
        let numbering =
            setting.follows.filter(|_| setting.scales.first().is_some_and(|scale| scale.is_place));
        let places = lowering.follows.is_none().then_some(Axis::Houses).or(numbering.map(Axis::List));
        let best = |words: &[&Token], is_other: bool| {
            let is_known = |list| subject.is_some_and(|who| who.index(Axis::List(list)).is_some());
            let pull = |&list: &Category| {
                let verb = tokens_of(setting.puzzle.list(list).verb.as_deref().unwrap_or(""));
                let is_its = |word: &&Token| {
                    word.has(VERB) && verb.first().is_some_and(|own| own.root() == word.root())
                };
                let is_said = words.iter().any(is_its) || setting.is_said_of(words.iter().copied(), list);
                setting.heading(list).pull_of(words.iter().copied()) + u32::from(is_said)
            };
            let lists =
                setting.puzzle.categories().filter(|list| !(is_other && is_known(*list)) && pull(list) > 0);
            lists.max_set_by_key(pull).into_iter().exactly_one().ok().map(Axis::List)
        };
        let measuring = |dimensions: Dimensions| {
            let scales =
                setting.scales.iter().filter(|scale| scale.dimensions & dimensions != 0 && !scale.is_place);
            scales.map(|scale| scale.axis).dedup().exactly_one().ok()
        };
        let tail = question.args[3..].iter().filter(|word| !word.is_nil());
        let tail = tail.map(|word| self.token(word)).collect_vec();
        let nouns = match wanted.op {
            // "What is the job of ...", "What is Ana's job".
            Node::Attribute => {
                let parts = wanted.args[0]
                    .args
                    .iter()
                    .map(|part| if part.op == Node::Own { &part.args[0] } else { part });
                parts
                    .rev()
                    .find(|part| part.op == Node::Nominal)
                    .into_iter()
                    .flat_map(|own| self.nouns(own))
                    .collect_vec()
            }
            _ if wanted.args.first().is_some_and(Tree::is_nil) => Vec::new(),
            _ => wanted.args.iter().flat_map(|word| self.tokens_of(word)).collect(),
        };
        let is_place = |word: &&Token| {
            let is_called = |heading: &Heading| matches!(&heading.roots[..], [only] if only == word.root());
            let is_own =
                setting.places.iter().flat_map(|places| &places.noun).any(|noun| word.is_form_of(noun));
            (word.is_place() || word.has(NUMERAL) || is_own) && !setting.headings.iter().any(is_called)
        };
        let dwells = tail.iter().all(|word| word.has(DWELL) || word.entry.ending == Ending::Past)
            && !self.tokens_of(question).has_word("from");
        let is_general = |noun: &&Token| frames("noun", noun.entry.base).iter().any(|frame| frame.has(ALONE));
        let found = match wanted.op {
            Node::Who => Some(self.who(lowering)),
            Node::House => places,
            Node::Where => places.filter(|_| dwells).or_else(|| {
                let homes = setting.puzzle.categories().filter(|&list| setting.heading(list).is("home"));
                homes.exactly_one().ok().map(Axis::List)
            }),
            Node::Means => best(&tail, true),
            Node::When => measuring(WHEN).or(places.filter(|_| setting.kind() == Some(Kind::Sequence))),
            Node::How => {
                let dimensions = self.token(&wanted.args[0]).entry.way.map_or(0, |(way, _)| way.best);
                let measured = tail.iter().fold(0, |all, word| all | word.entry.measures);
                if dimensions == AMOUNT {
                    best(&[&nouns[1..], &tail].concat(), true).or_else(|| measuring(measured & AMOUNT))
                } else {
                    measuring(dimensions)
                }
            }
            _ if !nouns.is_empty() && nouns.iter().all(is_place) => places,
            _ if nouns.iter().any(|word| word.has(PERSON)) && best(&nouns, false).is_none() => {
                Some(self.who(lowering))
            }
            _ if setting.puzzle.lists.len() == 1 && !nouns.is_empty() => Some(Axis::List(Category::at(0))),
            _ => best(&nouns, false).or_else(|| best(&tail, true).filter(|_| nouns.iter().all(is_general))),
        };
        found.map_or_else(|| self.unlisted(question, "it is not clear what this asks for"), Ok)
    }
}
