//! What each word of a noun phrase says of its row: a value, a noun or a title.

use itertools::Itertools;

use super::logic::{Logic, Who};
use super::state::{Context, Ground, Grounded, Severity, Sort};
use crate::puzzle::Value;
use crate::read::chart::Tree;
use crate::read::draft::{Doubt, Usual};
use crate::read::lexicon::dictionary::{
    AGAINST, FEMALE, HOME, KIN, LOADED, MALE, NOUN, PERSON, SHADY, STEP, VERB,
};
use crate::read::lexicon::lattice::Sense;
use crate::read::lexicon::names::Likeness;
use crate::read::lexicon::token::Shape;
use crate::read::scene::Kind;
use crate::read::setting::heading::Holds;
use crate::read::setting::scale::Axis;

impl Ground<'_> {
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
            if matches!(word.op, "VALUE" | "amount" | "FIGURE") {
                self.check_exact(word)?;
            }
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
        if all.pin(row).is_some_and(|pin| self.is_past_or_coming_age(tree, pin)) {
            return self.fault(Severity::Fatal, tree.words.clone(), "{} is an age at another time");
        }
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
            named.values.iter().copied().max_set_by_key(pull).into()
        } else {
            named.values.clone()
        };
        let is_name = |value: &Value| Some(value.category) == self.setting.names();
        if values.len() > 1
            && values.iter().all(|value| self.setting.heading(value.category).holds != Holds::Other)
            && values.iter().any(is_name)
        {
            values.retain(|value| is_name(value));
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
            || token.is("left right back front rear")
                && matches!(self.setting.kind(), Some(Kind::Rows(_)))
                && !is_listed()
            || token.is("senior junior") && self.follows(word, "'s")
        {
            return self.misfit(word);
        }
        // To have an eye on a thing is not to have it, but a captain has a side.
        let is_shady = token.has(SHADY)
            && !(token.is("side")
                && self.setting.places.is_none()
                && (self.follows(word, "'s")
                    || next.is_some_and(|next| next.is("that which in captained coached led managed"))))
            || next.is_some_and(|next| {
                token.is("relative") && next.is("to") || token.is("shy") && next.is("of")
            })
            || token.is("man") && self.follows(word, "best")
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
        if token.is_form_of("neighbor neighbour") && (!is_own || next.is_some_and(|next| next.is("'s"))) {
            return self.misfit(word);
        }
        // Beside a list of relatives, "the woman" may be one of those. "A woman" still picks by sex.
        let picks = || {
            !token.has(KIN)
                && (self.follows(word, "a no") || self.setting.sexes().is_some_and(|sexes| !sexes.is_guess))
        };
        if token.has(FEMALE | MALE)
            && is_own
            && at + 1 == others.len()
            && !self
                .setting
                .headings
                .iter()
                .any(|heading| heading.is_called(token) || heading.is_of_kin() && !picks())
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
