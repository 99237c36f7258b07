//! What the words of one noun phrase say of its row.

use itertools::Itertools;

use super::logic::{Logic, Who};
use super::noun::Role;
use super::state::{Context, Ground, Grounded, Referent, Severity, Sort};
use crate::puzzle::Value;
use crate::read::chart::Tree;
use crate::read::draft::{Doubt, Usual};
use crate::read::lexicon::dictionary::{
    AGAINST, AGENT, FEMALE, HOME, KIN, LOADED, MALE, NOUN, PERSON, SHADY, STEP, VERB,
};
use crate::read::lexicon::lattice::Sense;
use crate::read::lexicon::measure::Degree;
use crate::read::lexicon::names::Likeness;
use crate::read::lexicon::token::{Shape, Token};
use crate::read::setting::heading::Holds;
use crate::read::setting::scale::Axis;

pub struct Description {
    /// What picks the row out, and so is taken for granted.
    pub fixed: Logic,
    /// What may as well belong to the verb, as "on Monday" does in "did not buy the lamp on Monday".
    pub loose: Logic,
    pub referent: Referent,
    /// Whether it is narrowed by words that name nothing listed.
    pub is_vague: bool,
}

impl Ground<'_> {
    pub fn describe(&mut self, tree: &Tree, row: Who, role: Role, context: Context) -> Grounded<Description> {
        let [determiner, nominal, modifiers @ ..] = &tree.args[..] else { return self.misfit(tree) };
        let is_bare = determiner.op == "bare";
        // "The one" is nobody, so what follows it is its own.
        if determiner.op == "the" && modifiers.is_empty() && nominal.args.iter().all(Tree::is_nil) {
            return self.misfit(tree);
        }
        // "A top three place" is no third place, and "the four members of" a band may be its listed size.
        let is_size = determiner.op == "all"
            && self.lattice.count_values(tree.words.clone()) > 0
            && self.setting.scales.iter().any(|scale| matches!(scale.axis, Axis::List(list) if self.setting.heading(list).is_called(self.token(nominal))) && !scale.is_place)
            && modifiers.first().is_some_and(|post| self.token(post).is("of"));
        if is_size
            || self.follows(nominal, "top") && nominal.args.first().is_some_and(|first| first.op == "FIGURE")
        {
            return self.misfit(tree);
        }
        // Nor is "the person", in "a cousin of the person who ...".
        let is_generic =
            matches!(&nominal.args[..], [noun] if noun.op == "NOUN" && self.token(noun).has(PERSON));
        let goes_on = self.lattice.tokens.get(tree.words.end).is_some_and(|next| next.is("who whose"));
        if !is_bare && modifiers.is_empty() && is_generic && goes_on {
            return self.misfit(tree);
        }
        // "The day after" is one day after, by a rule of its own.
        let is_next = |post: &Tree| {
            post.op == "relation"
                && self.token(post).is("before after")
                && post.words.start == nominal.words.end
        };
        if determiner.op == "the"
            && nominal.args.len() == 1
            && self.token(&nominal.args[0]).has(STEP)
            && !self.token(&nominal.args[0]).is_plural()
            && modifiers.first().is_some_and(is_next)
        {
            return self.misfit(tree);
        }
        // "A year older" is a gap, but "on a day before Ben's" is not.
        if self.token(tree).is("a an") && self.opens_with_gap(tree) && !self.follows(tree, "on in at during")
        {
            return self.misfit(tree);
        }
        // "The oldest of the women"
        let range = modifiers.first().filter(|post| {
            post.op == "pair"
                || post.op == "phrase"
                    && self.token(post).is("of among")
                    && nominal.args.iter().any(|word| word.op == "nth")
        });
        let among = range.and_then(|post| self.range_of(post.args.last().unwrap_or(post)));
        if range.is_some_and(|post| post.op == "pair") && among.as_ref().is_none_or(|rows| rows.len() != 2) {
            return self.unlisted(tree, "it is not clear who {} is");
        }
        let modifiers = &modifiers[usize::from(among.is_some())..];
        // "The left of Ben" is a relation, and no place.
        let is_edge = nominal.args.iter().all(|word| word.is_nil() || word.op == "nth")
            && nominal.args.iter().any(|word| word.op == "nth" && word.args.len() == 2);
        if is_edge
            && among.is_none()
            && range.is_some_and(|post| {
                !self.is_of_the_story(post)
                    && !self
                        .tokens(post.words.clone())
                        .iter()
                        .any(|word| word.is("row line queue street all"))
                    || self.lattice.count_values(post.words.clone()) > 0
            })
            && self.token(nominal).entry.way.is_some_and(|way| way.1 == Degree::Other)
        {
            return self.misfit(tree);
        }
        let some = among.as_deref().filter(|rows| rows.len() < self.setting.puzzle.size());
        let mut fixed = vec![self.nominal(nominal, row, is_bare, some, context)?];
        let mut referent = self.referent(nominal, fixed[0].pin(row).unwrap_or(row), is_bare);
        if determiner.op == "owned" {
            fixed.push(self.owned(&determiner.args[0], nominal, referent, row, role, context)?);
        }
        let is_linked = role == Role::Object
            && context.verb.is_some_and(|verb| {
                self.token(verb).entry.base != "be"
                    || !self.follows(tree, "is are was were be not either neither or nor")
            });
        let (mut loose, mut is_vague) = (Vec::new(), false);
        for modifier in modifiers {
            let inner = Context {
                subject: Some(referent),
                describes: true,
                is_counted: context.is_counted && determiner.op == "a",
                ..Context::default()
            };
            match (modifier.op, &modifier.args[..]) {
                ("own", [owned]) => {
                    fixed.push(self.nominal(owned, row, false, None, context)?);
                    referent = self.possession(referent, owned)?;
                }
                ("remark", [remark]) => {
                    let said = self.predicate(remark, row, Context { describes: false, ..inner });
                    let said = self.stated(remark, said)?;
                    // Between "a" and its row, a remark would be denied along with the rest.
                    fixed.push(
                        Logic::and([&fixed[..], &loose[..]].concat())
                            .pin(row)
                            .filter(|pin| pin.known().is_some())
                            .map_or(said.clone(), |pin| self.grant(said.put(row, pin))),
                    );
                }
                // A couple shares a row only where each of the two has a list.
                ("spouse", remarks) => {
                    for remark in remarks {
                        let said = match self.setting.has_two_of_people() {
                            true => self.predicate(
                                &remark.args[0],
                                row,
                                Context { describes: false, subject: None, ..inner },
                            ),
                            false => self.unlisted(remark, "{} is said of somebody in no list"),
                        };
                        fixed.push(self.stated(remark, said)?);
                    }
                }
                ("who" | "whose", _) => {
                    referent.sort = if referent.sort == Sort::Any && self.token(modifier).is("who whoever") {
                        Sort::Person
                    } else {
                        referent.sort
                    };
                    let said = self.predicate(modifier, row, Context { subject: Some(referent), ..inner });
                    fixed.push(self.stated(modifier, said)?);
                }
                _ => {
                    let said = self.predicate(modifier, row, inner)?;
                    is_vague |= said == Logic::Idle && !modifier.is_nil() && !self.is_of_the_story(modifier);
                    if is_linked && !referent.sort.is_person() { &mut loose } else { &mut fixed }.push(said);
                }
            }
        }
        let fixed = Logic::and(fixed);
        // "The three middle houses" are more than one.
        let is_single = determiner.op == "all" && matches!(fixed.pin(row), Some(Who::House(_)));
        if fixed.has_rivals(row) || is_single {
            return self.misfit(tree);
        }
        Ok(Description { fixed, loose: Logic::and(loose), referent, is_vague })
    }

    /// The rows that a superlative picks from.
    fn range_of(&mut self, tree: &Tree) -> Option<Vec<Who>> {
        let rows = std::cell::RefCell::new(None);
        let found = self.members(tree, &|_, members| {
            rows.replace(Some(members.to_vec()).filter(|rows| rows.iter().all(|row| row.known().is_some())));
            Ok(Logic::Constant(true))
        });
        found.ok().and(rows.into_inner())
    }

    fn is_of_the_story(&self, tree: &Tree) -> bool {
        self.tokens(tree.words.clone()).iter().all(|word| word.is_closed() || self.setting.is_familiar(word))
    }

    pub fn referent(&self, nominal: &Tree, who: Who, is_bare: bool) -> Referent {
        let Some(last) = nominal.args.iter().rfind(|word| !word.is_nil()) else { return who.into() };
        let head = self.token(last);
        let holds = |value: &Value| self.setting.heading(value.category).holds;
        let has_figure = || nominal.args.iter().any(|word| word.op == "FIGURE");
        let sort = match (last.op, &self.lattice.senses[last.sense]) {
            ("VALUE", Sense::Named(named)) => match named.values.iter().map(holds).all_equal_value() {
                Ok(Holds::Names | Holds::Surnames) => Sort::Name,
                Ok(Holds::Roles) if !is_bare => Sort::Person,
                _ if self
                    .setting
                    .scales
                    .iter()
                    .any(|scale| who.index(scale.axis).is_some() && !scale.is_place) =>
                {
                    Sort::Amount
                }
                _ => Sort::Thing,
            },
            ("FIGURE", _)
                if nominal.args.iter().any(|word| word.op == "NOUN" && self.token(word).has(HOME)) =>
            {
                Sort::Home
            }
            ("FIGURE", _) => Sort::Amount,
            ("NOUN", _) if head.is_plural() && has_figure() => Sort::Amount,
            ("NOUN", _) if head.is("pounder footer") => Sort::Amount,
            ("NOUN", _) if head.has(AGENT) && self.is_listed_thing(head) => Sort::Any,
            ("NOUN", _) if head.has(PERSON) => Sort::Person,
            ("NOUN", _) if head.has(HOME) && self.setting.places.is_some() => Sort::Home,
            ("NOUN", _) if is_bare && has_figure() => Sort::Amount,
            ("NOUN", _) => Sort::Thing,
            _ => Sort::Any,
        };
        Referent {
            who,
            sort,
            head: matches!(last.op, "VALUE" | "NOUN" | "FIGURE").then_some(last.words.start),
            is_plural: self.tokens(last.words.clone()).last().is_some_and(Token::is_plural),
        }
    }

    /// Whether a word such as "marker" is a heading, and so may be no person.
    fn is_listed_thing(&self, word: &Token) -> bool {
        let is_it = |own: &Token| own.has(AGENT) && own.root() == word.root();
        self.setting
            .headings
            .iter()
            .any(|heading| heading.holds == Holds::Other && heading.name.iter().any(is_it))
    }

    /// `among` is the rows that a superlative picks from.
    pub fn nominal(
        &mut self,
        tree: &Tree,
        row: Who,
        is_bare: bool,
        among: Option<&[Who]>,
        context: Context,
    ) -> Grounded {
        let mut parts = Vec::with_capacity(tree.args.len());
        for (at, word) in tree.args.iter().enumerate().rev() {
            let part = match word.op {
                "nil" | "heading" => Logic::Idle,
                "VALUE" => Logic::Same(row, Who::Value(self.value(word, tree)?)),
                "amount" if self.token(&word.args[0]).shape == Shape::Word => return self.misfit(word),
                "amount" => Logic::Same(row, Who::Value(self.value(&word.args[0], tree)?)),
                "FIGURE" => self.figure(word, row, tree, context)?,
                "NOUN" => self.noun(tree, at, row, is_bare)?,
                "title"
                    if !tree.args.get(at + 1).is_some_and(|next| {
                        matches!(next.op, "VALUE" | "title")
                            || next.op == "NOUN" && self.token(next).is_capital
                    }) =>
                {
                    return self.misfit(word);
                }
                "title" => self.title(&word.args[0], tree, row),
                "except" => Logic::Same(row, self.sole(&word.args[0])?).negated(),
                "other" => {
                    context.subject.map_or(Logic::Idle, |subject| Logic::Same(row, subject.who).negated())
                }
                _ => {
                    let group = parts.iter().find_map(|part| match *part {
                        Logic::Among(_, axis, set) => {
                            Some(set.iter().map(|index| axis.who(index)).collect_vec())
                        }
                        _ => None,
                    });
                    self.spot(word, row, tree, among.or(group.as_deref()), context)?
                }
            };
            parts.push(part);
        }
        let all = Logic::and(parts.into_iter().rev());
        if all.has_rivals(row) { self.misfit(tree) } else { Ok(all) }
    }

    /// The value that some words name. One that is in two lists goes by the words around it, or is a doubt.
    pub fn value(&mut self, word: &Tree, nominal: &Tree) -> Grounded<Value> {
        let Sense::Named(named) = &self.lattice.senses[word.sense] else { return self.misfit(word) };
        let puzzle = self.setting.puzzle;
        let own =
            nominal.words.clone().filter(|at| !word.words.contains(at)).map(|at| &self.lattice.tokens[at]);
        let near = own.clone().chain(self.near(nominal.words.clone()));
        let pull = |value: &Value| {
            let heading = self.setting.heading(value.category);
            (heading.pull_of(own.clone()), heading.pull_of(near.clone()))
        };
        let mut values = if named.values.len() > 1 {
            named.values.iter().copied().max_set_by_key(pull)
        } else {
            named.values.clone()
        };
        let is_name = |value: &Value| Some(value.category) == self.setting.names();
        if values.len() > 1
            && values.iter().all(|value| self.setting.heading(value.category).holds != Holds::Other)
            && values.iter().any(is_name)
        {
            values.retain(is_name);
        }
        let value = if let [only] = values[..] {
            only
        } else {
            // Where one verb serves both lists, it may mean either each time.
            let is_shared = near.clone().any(|word| {
                word.has(VERB) && values.iter().all(|value| self.setting.heading(value.category).uses(word))
            });
            let verb = (self.words.start..word.words.start).rev().take(3).find(|&at| {
                self.lattice.tokens[at].has(VERB)
                    && self.lattice.named(at).is_none()
                    && !self.follows(nominal, "the of and")
            });
            let span = self
                .lattice
                .span(verb.unwrap_or(nominal.words.start).min(nominal.words.start)..nominal.words.end);
            let readings = values.iter().map(|value| format!("the {}", puzzle.list(value.category).name));
            let doubt =
                Doubt::new(&span.words(self.setting.text).to_lowercase(), span, readings, Usual::Neither);
            values[self.choose(Doubt { is_local: is_shared, ..doubt })]
        };
        if named.likeness == Likeness::Near {
            self.assume(word.words.clone(), &format!("means {}", puzzle.name(value)));
        }
        Ok(value)
    }

    fn noun(&mut self, nominal: &Tree, at: usize, row: Who, is_bare: bool) -> Grounded {
        let (word, others) = (
            &nominal.args[at],
            &nominal.args[..=nominal.args.iter().rposition(|word| !word.is_nil()).unwrap_or(at)],
        );
        let token = self.token(word);
        if let Some((category, members)) = self.setting.group(token).filter(|_| !token.has(FEMALE | MALE)) {
            return Ok(Logic::among(row, Axis::List(category), members));
        }
        let sharing = if token.is_capital && others.len() == 1 {
            self.setting.vocabulary.names.sharing(token)
        } else {
            Vec::new()
        };
        if let Some(first) = sharing.first() {
            return Ok(Logic::among(
                row,
                Axis::List(first.category),
                sharing.iter().map(|value| value.place()).collect(),
            ));
        }
        let is_listed = || self.setting.headings.iter().any(|heading| heading.uses(token));
        let next = self.lattice.tokens.get(word.words.end);
        if token.is("order") && self.follows(word, "that this some either")
            || token.is("senior junior") && self.follows(word, "'s")
        {
            return self.misfit(word);
        }
        // To have an eye on a thing is not to have it, but a captain has a side.
        let is_shady = token.has(SHADY)
            && !(token.is("side")
                && self.setting.places.is_none()
                && (self.follows(word, "'s")
                    || next.is_some_and(|next| next.is("that which captained coached led managed"))))
            || token.is("eye eyes heart") && next.is_some_and(|next| next.is("on set"));
        if (is_shady || token.has(LOADED | AGAINST) && !token.has(NOUN)) && !is_listed() {
            let severity = if token.has(VERB) { Severity::Unlisted } else { Severity::Barred };
            return self.fault(
                severity,
                word.words.clone(),
                "{} may change what is said, in a way that is not understood",
            );
        }
        // "Ana's brother" is another person, and says nothing of her sex.
        let is_own = !self.follows(nominal, "'s his her their whose");
        if !is_own && token.is_form_of("neighbor neighbour") {
            return self.misfit(word);
        }
        // Beside a list of relatives, "the woman" may be one of those. "A woman" still picks by sex.
        let picks = !token.has(KIN)
            && (self.follows(word, "a no") || self.setting.sexes().is_some_and(|sexes| !sexes.is_guess));
        if token.has(FEMALE | MALE)
            && is_own
            && at + 1 == others.len()
            && !self
                .setting
                .headings
                .iter()
                .any(|heading| heading.is_called(token) || heading.is_of_kin() && !picks)
        {
            return Ok(self.of_sex(word, row));
        }
        if others.len() == 1
            && !is_listed()
            && !token.has(PERSON | HOME | STEP)
            && self.setting.vocabulary.names.ends_one(token)
        {
            return Ok(self.aside(word, "{} is only a part of a listed value"));
        }
        let is_proper = token.is_capital && word.words.start > self.words.start;
        if !token.is_unknown() && !is_proper
            || self.setting.is_familiar(token)
            || is_proper && !is_bare && self.setting.is_repeated(token)
        {
            return Ok(Logic::Idle);
        }
        let is_named = others.iter().any(|other| other.op == "VALUE" || other.op == "FIGURE");
        let is_beside_name = others.len() == 2
            && at == 1
            && nominal.words.start == self.words.start
            && !token.is_capital
            && self.referent(&Tree { args: others[..1].to_vec(), ..nominal.clone() }, row, true).sort
                == Sort::Name;
        let is_before_number =
            others.get(at + 1).is_some_and(|next| next.op == "FIGURE") && !token.is_capital;
        let is_of_home =
            others[at + 1..].iter().any(|other| other.op == "NOUN" && self.token(other).has(HOME));
        match () {
            () if is_beside_name || is_before_number && !self.setting.is_repeated(token) => {
                self.unlisted(word, "{} is not understood")
            }
            () if !is_named && (token.is_capital || is_of_home) => Ok(self.aside(word, "{} is in no list")),
            () if !is_named
                && is_bare
                && !token.is_plural()
                && !self.follows(nominal, "of in on at for with from to as") =>
            {
                self.fault(Severity::Unlisted, word.words.clone(), "{} is in no list")
            }
            () => Ok(Logic::Idle),
        }
    }

    /// "Mr. Hart" is a man, where the people's sexes go by another list.
    fn title(&mut self, word: &Tree, nominal: &Tree, row: Who) -> Logic {
        let is_surname = |value: &Value| self.setting.heading(value.category).holds == Holds::Surnames;
        let has_surname = self
            .lattice
            .named(nominal.words.end - 1)
            .is_some_and(|named| named.values.iter().all(is_surname));
        if has_surname && self.token(word).has(FEMALE | MALE) { self.of_sex(word, row) } else { Logic::Idle }
    }
}
