//! What one noun phrase says of its row, with its determiner and all that narrows it.

use itertools::Itertools;

use super::logic::{Logic, Who};
use super::noun::Role;
use super::state::{Context, Ground, Grounded, Referent, Sort};
use crate::puzzle::Value;
use crate::read::chart::Tree;
use crate::read::lexicon::dictionary::{AGENT, HOME, PERSON, STEP};
use crate::read::lexicon::lattice::Sense;
use crate::read::lexicon::measure::Degree;
use crate::read::lexicon::token::Token;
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
        // One who is "not the only one next to Ben" is next to him.
        if context.is_denied && matches!(self.tokens(tree.words.clone()), [_, only, ..] if only.is("only")) {
            return self.barred(tree, "a denial of {} is not understood");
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
                && self.token(post).is("before after prior previous subsequent following preceding")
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
        let mut fixed = Vec::with_capacity(2 + modifiers.len());
        fixed.push(self.nominal(nominal, row, is_bare, some, context)?);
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
}
