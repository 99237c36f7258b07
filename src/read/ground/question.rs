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
use crate::read::setting::heading::Holds;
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
            () if logic.speaks_of_houses()
                && lowering.follows.is_some()
                && self.setting.follows.is_none() =>
            {
                self.unlisted(tree, "{} speaks of places, and the puzzle has none")
            }
            () => lowering.formula(logic).or_else(|limit| self.fatal(&tree.words, &limit.to_string())),
        }
    }

    /// Each question in a sentence, with its words.
    pub fn questions(&mut self, tree: &Tree, lowering: Lowering) -> Grounded<Vec<(String, Query)>> {
        let words = |ground: &Self, question: &Tree| ground.span(question).words(ground.setting.text);
        tree.args
            .iter()
            .map(|question| Ok((words(self, question), self.question(question, Vec::new(), lowering)?)))
            .collect()
    }

    fn question(&mut self, tree: &Tree, given: Vec<Formula>, lowering: Lowering) -> Grounded<Query> {
        match (tree.op, &tree.args[..]) {
            (Node::Given, [supposed, question]) => {
                let supposed = self
                    .sentence(supposed)
                    .and_then(|logic| self.whole_formula(supposed, &logic, lowering))?;
                self.question(question, vec![supposed], lowering)
            }
            (Node::Whether, [modal, said @ ..]) => {
                let clause = if let [only] = said {
                    only.clone()
                } else {
                    Tree { op: Node::Is, args: said.to_vec(), ..tree.clone() }
                };
                let formula =
                    self.sentence(&clause).and_then(|logic| self.whole_formula(tree, &logic, lowering))?;
                Ok(Query::YesNo { given, test: test(modal), formula })
            }
            (Node::Order, _)
                if given.is_empty() && (lowering.follows.is_none() || self.setting.follows.is_some()) =>
            {
                match self.everybody() {
                    Axis::List(category) => Ok(Query::Order(category)),
                    Axis::Houses => self.misfit(tree),
                }
            }
            (Node::Many, [ask]) => {
                let (row, logic) = self.asked(ask)?;
                self.select(ask, self.everybody(), row, &logic, given, lowering).map(Query::HowMany)
            }
            (Node::Ask, [wanted, modal, _, ..]) => {
                let (row, logic) = self.asked(tree)?;
                let subject = logic.pin(row).filter(|_| matches!(logic, Logic::Same(..)));
                let axis = self.wanted(wanted, tree, subject, lowering)?;
                let wanted = if let Axis::List(category) = axis { Some(category) } else { None };
                match subject.filter(|_| given.is_empty() && matches!(test(modal), Test::Holds)) {
                    Some(Who::Value(value)) => {
                        Ok(Query::Lookup(Lookup { subject: Subject::Value(value), wanted }))
                    }
                    Some(Who::House(house)) => {
                        Ok(Query::Lookup(Lookup { subject: Subject::House(house), wanted }))
                    }
                    _ => self.select(tree, axis, row, &logic, given, lowering).map(Query::Select),
                }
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
        let context = Context { subject: Some(Referent { sort, ..row.into() }), ..Context::default() };
        let logic = match (said.op, &said.args[..]) {
            (Node::Related, [relation, subject]) => {
                let holds = self.related(relation, None, context)?;
                self.noun_phrase(subject, Role::Subject, context, &|_, subject| Ok(holds(subject.who, row)))?
            }
            (Node::Be, [subject]) => {
                self.noun_phrase(subject, Role::Reference, Context::default(), &|_, subject| {
                    Ok(Logic::Same(row, subject.who))
                })?
            }
            _ => self.predicate(said, row, context)?,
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
        let candidate = |index| {
            Ok((
                self.name(axis.who(index)),
                self.whole_formula(tree, &logic.put(row, axis.who(index)), lowering)?,
            ))
        };
        let candidates = (0..self.setting.puzzle.size()).map(candidate).collect::<Grounded<_>>()?;
        Ok(Select { given, test: test(&tree.args[1]), candidates })
    }

    /// "Who" is answered by the name, else the nationality, else the house number.
    fn who(&self, lowering: Lowering) -> Axis {
        let setting = self.setting;
        let is_own = |category: &Category| {
            !setting.heading(*category).is_of_kin()
                && !setting
                    .heading(*category)
                    .name
                    .iter()
                    .any(|word| word.is("pet child children") && lowering.follows.is_none())
        };
        let nationality =
            || setting.puzzle.categories().find(|&category| setting.heading(category).is("nationality"));
        let people = || {
            setting.puzzle.categories().find(|&category| {
                setting.heading(category).name.last().has_trait(PERSON) && is_own(&category)
            })
        };
        let found = setting
            .names()
            .filter(is_own)
            .or_else(|| setting.lists_of(Holds::Surnames).next())
            .or_else(people)
            .or_else(nationality);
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
        let places = lowering.follows.is_none().then_some(Axis::Houses).or(setting
            .scales
            .first()
            .filter(|scale| scale.is_place)
            .and(setting.follows)
            .map(Axis::List));
        let best = |words: &[&Token], is_other: bool| {
            let lists = setting.puzzle.categories().filter(|&category| {
                !is_other || subject.is_none_or(|who| who.index(Axis::List(category)).is_none())
            });
            let pull = |category: &Category| {
                let verb = setting.puzzle.list(*category).verb.as_deref().unwrap_or("");
                let is_said = words.iter().any(|word| {
                    word.has(VERB) && tokens_of(verb).first().is_some_and(|own| own.root() == word.root())
                });
                setting.heading(*category).pull_of(words.iter().copied())
                    + u32::from(is_said || setting.is_said_of(words.iter().copied(), *category))
            };
            lists
                .filter(|category| pull(category) > 0)
                .max_set_by_key(pull)
                .into_iter()
                .exactly_one()
                .ok()
                .map(Axis::List)
        };
        let measuring = |dimensions: Dimensions| {
            setting
                .scales
                .iter()
                .filter(|scale| scale.dimensions & dimensions != 0 && !scale.is_place)
                .map(|scale| scale.axis)
                .dedup()
                .exactly_one()
                .ok()
        };
        let tail = question.args[3..]
            .iter()
            .filter(|word| !word.is_nil())
            .map(|word| self.token(word))
            .collect_vec();
        let nouns = match wanted.op {
            // "What is the job of ...", "What is Ana's job".
            Node::Attribute => {
                let mut nominals = wanted.args[0].args.iter().filter_map(|part| {
                    if part.op == Node::Own {
                        part.args.first()
                    } else {
                        Some(part).filter(|part| part.op == Node::Nominal)
                    }
                });
                nominals
                    .next_back()
                    .into_iter()
                    .flat_map(|nominal| &nominal.args)
                    .filter(|word| word.op == Node::NOUN)
                    .map(|word| self.token(word))
                    .collect_vec()
            }
            _ => wanted
                .args
                .iter()
                .flat_map(|word| self.tokens(word.words.clone()))
                .filter(|_| !wanted.args[0].is_nil())
                .collect(),
        };
        let is_place = |word: &&Token| {
            word.is_place()
                || word.has(NUMERAL)
                || setting.places.iter().flat_map(|places| &places.noun).any(|noun| word.is_form_of(noun))
        };
        let is_called = |word: &&Token| {
            setting.headings.iter().any(|heading| {
                heading.name.iter().all(|own| own.root() == word.root()) && !heading.name.is_empty()
            })
        };
        let found = match wanted.op {
            Node::Who => Some(self.who(lowering)),
            Node::House => places,
            Node::Where
                if tail.iter().all(|word| word.has(DWELL) || word.entry.ending == Ending::Past)
                    && places.is_some()
                    && !self.tokens(question.words.clone()).has_word("from") =>
            {
                places
            }
            Node::Where => setting
                .puzzle
                .categories()
                .filter(|&category| setting.heading(category).is("home"))
                .exactly_one()
                .ok()
                .map(Axis::List),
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
            _ if !nouns.is_empty() && nouns.iter().all(is_place) && !nouns.iter().any(is_called) => places,
            _ if nouns.iter().any(|word| word.has(PERSON)) && best(&nouns, false).is_none() => {
                Some(self.who(lowering))
            }
            _ if setting.puzzle.lists.len() == 1 && !nouns.is_empty() => Some(Axis::List(Category::at(0))),
            _ => best(&nouns, false).or_else(|| {
                best(&tail, true).filter(|_| {
                    nouns
                        .iter()
                        .all(|noun| frames("noun", noun.entry.base).iter().any(|frame| frame.has(ALONE)))
                })
            }),
        };
        found.map_or_else(|| self.unlisted(question, "it is not clear what this asks for"), Ok)
    }
}
