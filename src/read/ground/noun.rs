//! Noun phrases: the rows that they pick out.

use std::cell::RefCell;

use itertools::Itertools;

use super::logic::{Logic, Shape, Who};
use super::state::{self, Context, Ground, Grounded, Referent, Severity, Sort};
use crate::read::draft::{Doubt, Usual};
use crate::read::grammar::{Node, Tree};
use crate::read::lexicon::amount::month;
use crate::read::lexicon::dictionary::{PERSON, PLURAL, RELATES, TIME};
use crate::read::lexicon::token::Tokens;
use crate::read::setting::heading::Holds;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Subject,
    /// What a verb or a preposition ties its subject to.
    Object,
    /// The other side of a relation.
    Reference,
}

/// What is said of a row, once the row is known.
pub type Then<'k, G> = &'k dyn Fn(&mut G, Referent) -> Grounded;

impl Ground<'_> {
    pub fn noun_phrase(&mut self, tree: &Tree, role: Role, context: Context, then: Then<Self>) -> Grounded {
        let rows = RefCell::new(Vec::new());
        let each = |ground: &mut Self, parts: &[Tree], context| {
            let noting = |ground: &mut Self, found: Referent| {
                rows.borrow_mut().extend(found.who.known().map(|_| found.who));
                then(ground, found)
            };
            let one = |part| {
                let said = ground.noun_phrase(part, role, context, &noting)?;
                ground.stated(part, said)
            };
            parts.iter().map(one).collect::<Grounded<Vec<_>>>()
        };
        let distinct = |is_meant: bool| if is_meant { Logic::distinct(&rows.borrow()) } else { Logic::Idle };
        match (tree.op, &tree.args[..]) {
            (Node::Np, _) => self.described(tree, role, context, then),
            (Node::Pronoun, _) => self.pronoun(tree, role, context, then),
            (Node::Count, [quantity, of]) => self.counted([quantity, of], role, context, then),
            // "Not A and B" may deny both, or only the two together.
            (Node::And, _) if context.is_denied => self.misfit(tree),
            (Node::And, [_, second, ..])
                if self.token(second).is("who") && self.before(second.words.start).has_word(",") =>
            {
                self.misfit(tree)
            }
            (Node::And, trees) => {
                let mut parts = each(self, trees, context)?;
                // "Joan and Oscar Clark" are one couple.
                if let (&[a, b], [_, last]) = (&rows.borrow()[..], trees)
                    && self.may_be_a_couple(&[a, b])
                    && !a.is_rival_of(b)
                    && last.op == Node::Np
                    && self.lattice.count_values(last.args[1].words.clone()) > 1
                {
                    parts.push(self.grant(Logic::Same(a, b)));
                }
                let is_named = rows.borrow().len() == parts.len();
                // Nobody is joined to themselves, so the "and" joins something larger.
                if role == Role::Subject && !rows.borrow().iter().all_unique() {
                    return self.misfit(tree);
                }
                let apart =
                    distinct(role != Role::Object && is_named && !self.may_be_a_couple(&rows.borrow()));
                // Few setters mean one row by the two in "after both A and B".
                let doubt = Doubt {
                    family: Some("two"),
                    ..self.doubt(tree, ["two people", "perhaps one"], Usual::Silent)
                };
                let may_be_one =
                    role == Role::Reference && matches!(apart, Logic::Not(_)) && self.choose(doubt) == 1;
                Ok(Logic::and(parts.into_iter().chain((!may_be_one).then_some(apart))))
            }
            (Node::Neither, parts) => {
                let parts = each(self, parts, Context { is_denied: true, ..context })?;
                Ok(Logic::and(parts.into_iter().map(Logic::negated).chain([distinct(role == Role::Subject)])))
            }
            (Node::Or, [either, both, parts @ ..]) => {
                let parts = each(self, parts, context)?;
                Ok(self.alternatives(tree, [either, both], parts, context))
            }
            (Node::Others, _) if role == Role::Reference => self.counted_others(tree, context, then),
            _ => self.unlisted(tree, "it is not clear who {} are"),
        }
    }

    fn may_be_a_couple(&self, rows: &[Who]) -> bool {
        let is_name = |row: &Who| matches!(row, Who::Value(value) if self.setting.heading(value.category).holds == Holds::Names);
        rows.len() == 2 && rows.iter().all(is_name)
    }

    fn described(&mut self, tree: &Tree, role: Role, context: Context, then: Then<Self>) -> Grounded {
        let row = self.variable(tree)?;
        let found = self.describe(tree, row, role, context)?;
        let referent = |who| Referent { who, ..found.referent };
        let is_definite = tree.args[0].op != Node::A;
        if let Some(pin) = found.fixed.pin(row).filter(|_| is_definite) {
            if role != Role::Object {
                self.memory.mentions.push(pin.known().map(|_| referent(pin)));
            } else if pin.known().is_some() && !context.describes && found.referent.sort != Sort::Amount {
                // Things that one subject has are all in one row.
                let is_alike = |known: &Referent| known.sort.is_person() == found.referent.sort.is_person();
                if context.is_denied || !self.memory.objects.iter().any(is_alike) {
                    self.memory.objects.push(referent(pin));
                }
            }
            let granted = self.grant(found.fixed.put(row, pin));
            let said = then(self, referent(pin))?;
            let loose = found.loose.put(row, pin);
            return Ok(if said == Logic::Idle { said } else { Logic::and([said, granted, loose]) });
        }
        let all = Logic::and([found.fixed.clone(), found.loose.clone()]);
        let pin = all.pin(row);
        if role != Role::Object && (all != Logic::Idle || found.is_vague) {
            self.memory.mentions.push(pin.filter(|pin| pin.known().is_some()).map(referent));
        }
        let is_placed = all.conjuncts().iter().any(|part| matches!(part, Logic::Same(..) | Logic::Pair(..)));
        let is_somebody = found.referent.sort == Sort::Person
            && !self.is_plural(tree)
            && (is_definite || self.full_verb(context).is_some());
        // What is after April is after each date in it.
        let last = &self.lattice.tokens[tree.words.end - 1];
        let is_period = role == Role::Reference && (last.has(TIME) || month(last).is_some());
        let are_neighbours = role == Role::Subject
            && self
                .tokens_of(tree)
                .iter()
                .any(|word| word.is_plural() && word.has(RELATES) && word.has(PERSON));
        let is_open = |part: &Logic| matches!(part, Logic::Pair(table, ..) if table.shape == Shape::Order);
        let unlisted = |ground: &Self| ground.unlisted(tree, "{} is in no list");
        match all {
            Logic::Idle if role == Role::Object && is_somebody => unlisted(self),
            Logic::Idle if role == Role::Object => Ok(Logic::Idle),
            _ if role != Role::Object && found.is_vague && !is_placed => unlisted(self),
            Logic::Idle if !is_definite && found.referent.sort == Sort::Person => {
                self.somebody(tree, row, all, referent(row), then)
            }
            Logic::Idle
                if role == Role::Subject
                    && tree.args.len() == 2
                    && (tree.args[0].op != Node::Bare || self.token(tree).is_capital) =>
            {
                let is_known = (last.is_capital || last.is_plural()) && self.setting.is_familiar(last)
                    || (tree.args[0].op == Node::All || last.has(PLURAL)) && !self.setting.has_people();
                self.agent(tree, row, is_known, then)
            }
            Logic::Idle => unlisted(self),
            Logic::Among(_, axis, set)
                if role != Role::Object && is_definite && (self.is_plural(tree) || is_period) =>
            {
                state::all(axis.rows(set).into_iter().map(|who| then(self, referent(who))))
            }
            // "The people before Ana" are all of them, and no one of them.
            _ if is_placed && pin.is_none() && is_definite && (self.is_plural(tree) || are_neighbours) => {
                self.unlisted(tree, "{} are several")
            }
            // "The person behind Ana" is not any of those behind her.
            _ if is_definite
                && pin.is_none()
                && !tree.has(Node::Any)
                && all.conjuncts().iter().any(is_open) =>
            {
                let severity = if role == Role::Subject { Severity::Fatal } else { Severity::Unlisted };
                self.fault(severity, tree.words.clone(), "{} may be any of several")
            }
            _ => self.somebody(tree, row, all, referent(pin.unwrap_or(row)), then),
        }
    }

    fn somebody(
        &mut self,
        tree: &Tree,
        row: Who,
        description: Logic,
        referent: Referent,
        then: Then<Self>,
    ) -> Grounded {
        let at = self.memory.mentions.len().saturating_sub(1);
        let said = then(self, referent)?;
        // After "A woman was in the garden", "she" is whoever was there.
        if let Some(pin) = said.pin(row).filter(|pin| pin.known().is_some() && tree.args[0].op == Node::A)
            && let Some(mention @ None) =
                self.memory.mentions.get_mut(at).filter(|_| tree.words.start == self.words.start)
        {
            *mention = Some(Referent { who: pin, ..referent });
        }
        match said {
            Logic::Idle => Ok(Logic::Idle),
            said => Ok(Logic::or(self.cases(tree, row, &Logic::and([description, said]))?)),
        }
    }

    /// A subject that is in no list, as in "Harriet bought the lamp on Monday". What it did is so of some row.
    /// Only one that the story knows, and that does everything, can deny that.
    pub fn agent(&mut self, tree: &Tree, row: Who, is_known: bool, then: Then<Self>) -> Grounded {
        fn closed(said: &Logic, row: Who, is_known: bool) -> Option<Logic> {
            let all = |parts: &[Logic]| {
                parts.iter().map(|part| closed(part, row, is_known)).collect::<Option<Vec<_>>>()
            };
            match (said.pin(row), said) {
                (Some(pin), _) => Some(said.put(row, pin)),
                _ if !said.names(&|who| who == row) => Some(said.clone()),
                (_, Logic::Not(inner)) if is_known => Some(closed(inner, row, is_known)?.negated()),
                (_, Logic::And(parts)) if is_known => all(parts).map(Logic::and),
                (_, Logic::Or(parts)) => all(parts).map(Logic::or),
                (_, Logic::Count(parts, numbers)) => {
                    Some(Logic::count(all(parts)?, |number| numbers.contains(&number)))
                }
                _ => None,
            }
        }
        let said = then(self, row.into())?;
        let pin = said.pin(row).filter(|pin| pin.known().is_some());
        self.memory.mentions.extend(pin.filter(|_| !is_known).map(|pin| Some(pin.into())));
        match closed(&said, row, is_known) {
            Some(Logic::Constant(true)) if said.names(&|who| who != row && who.known().is_none()) => {
                Ok(Logic::Idle)
            }
            None | Some(Logic::Constant(_)) => self.unlisted(tree, "{} is in no list"),
            Some(said) => Ok(said),
        }
    }

    pub fn is_plural(&self, tree: &Tree) -> bool {
        let nominal = &tree.args[1];
        tree.args[0].op == Node::All
            || nominal.has(Node::Foremost)
            || !nominal.args.is_empty() && self.lattice.tokens[nominal.words.end - 1].is_plural()
    }

    /// The one row that a phrase names outright.
    pub fn sole(&mut self, tree: &Tree) -> Grounded<Who> {
        let rows = RefCell::new(Vec::new());
        let said = self.noun_phrase(tree, Role::Reference, Context::default(), &|_, found| {
            rows.borrow_mut().push(found.who);
            Ok(Logic::Constant(true))
        })?;
        match rows.into_inner()[..] {
            [who] if who.known().is_some() && said == Logic::Constant(true) => Ok(who),
            _ => self.misfit(tree),
        }
    }
}
