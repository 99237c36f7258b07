//! Clauses: a subject with its predicate, and the words that join them.

use itertools::Itertools;

use super::logic::{Logic, Who};
use super::noun::Role;
use super::state::{Context, Ground, Grounded, Referent, Severity};
use crate::read::chart::Tree;
use crate::read::draft::{Doubt, Usual};

/// The predicates that are said of several rows together.
const JOINT: [&str; 7] = ["match", "mutual", "different", "ordered", "paired", "total", "each"];

pub fn is_joint(predicate: &Tree) -> bool {
    match predicate.op {
        "np" | "relation" | "between" | "with" => false,
        op => JOINT.contains(&op) || predicate.args.iter().any(is_joint),
    }
}

impl Ground<'_> {
    /// A clause with all that it takes for granted.
    pub fn sentence(&mut self, tree: &Tree) -> Grounded {
        let outer = std::mem::take(&mut self.granted);
        let said = self.clause(tree);
        let granted = std::mem::replace(&mut self.granted, outer);
        Ok(Logic::and([said?].into_iter().chain(granted)))
    }

    pub fn clause(&mut self, tree: &Tree) -> Grounded {
        let mut each =
            |parts: &[Tree]| parts.iter().map(|part| self.clause(part)).collect::<Grounded<Vec<_>>>();
        match (tree.op, &tree.args[..]) {
            ("nil", _) => Ok(Logic::Idle),
            ("aside", _) => Ok(self.aside(tree, "{} is not understood")),
            ("and", parts) => Ok(Logic::and(each(parts)?)),
            ("not", [inner]) => Ok(self.clause(inner)?.negated()),
            ("if", parts) => Ok(Logic::Implies(each(parts)?)),
            ("iff", parts) => Ok(Logic::count(each(parts)?, |holding| holding == 1).negated()),
            ("or", [either, both, parts @ ..]) => {
                let parts = each(parts)?;
                Ok(self.alternatives(tree, [either, both], parts, Context::default()))
            }
            ("is", [subject, predicate]) => {
                let said = self.said_of(subject, predicate);
                self.stated(tree, said)
            }
            ("gapped", [first, rest @ ..]) => self.gapped(first, rest),
            // "The four buyers are A, B, C and D"
            ("everybody", [count, listed, described @ ..])
                if self.whole(count) == Some(listed.args.len())
                    && described.iter().all(|words| words.count("VALUE") == 0)
                    && self.whole(count) == Some(self.setting.puzzle.size()) =>
            {
                let said = self.members(listed, &|_, rows| Ok(Logic::distinct(rows)));
                self.stated(tree, said)
            }
            ("split", [subjects, shares @ ..]) => {
                let said = self.split(subjects, shares);
                self.stated(tree, said)
            }
            ("said", [speaker, words]) => {
                self.memory.speaker = Some(self.sole(speaker)?);
                self.clause(words)
            }
            ("inline", [tally, parts @ ..]) => {
                let parts = parts.iter().map(|part| self.sentence(part)).collect::<Grounded<Vec<_>>>()?;
                self.tally(tally)?.of(parts).map_or_else(|| self.misfit(tally), Ok)
            }
            _ => self.misfit(tree),
        }
    }

    pub fn said_of(&mut self, subject: &Tree, predicate: &Tree) -> Grounded {
        let of_group = |ground: &mut Self, rows: &[Who]| {
            let context = Context { group: Some(rows), subject: Some(rows[0].into()), ..Context::default() };
            ground.predicate(predicate, rows[0], context)
        };
        if subject.op == "pairs" {
            let rows = self.all_of(&subject.args[0])?;
            let pairs = rows
                .into_iter()
                .array_combinations::<2>()
                .map(|pair| of_group(self, &pair))
                .collect::<Grounded<Vec<_>>>()?;
            let is_said = is_joint(predicate) && !pairs.contains(&Logic::Idle);
            return Ok(if is_said { Logic::or(pairs).negated() } else { Logic::Idle });
        }
        let is_counted = subject.op == "count"
            && subject.args[0].op != "some"
            && !matches!(self.tokens(subject.words.clone()), [one, of, ..] if one.is("one") && of.is("of"));
        if is_joint(predicate) {
            return self.members(subject, &of_group);
        }
        self.noun_phrase(subject, Role::Subject, Context::default(), &|ground, subject| {
            let said = ground.predicate(
                predicate,
                subject.who,
                Context { subject: Some(subject), is_counted, ..Context::default() },
            )?;
            Ok(if predicate.is_nil() { Logic::Constant(true) } else { said })
        })
    }

    /// Clauses that borrow the verb of the first. A "not" in it may cover them or not.
    fn gapped(&mut self, first: &Tree, rest: &[Tree]) -> Grounded {
        let whole = &first.args[1];
        let Some(verb) = whole.args.first().filter(|_| whole.op == "verb") else { return self.misfit(first) };
        let mut all = vec![self.clause(first)?];
        for part in rest {
            let said = Tree { args: vec![verb.clone(), part.args[1].clone()], ..whole.clone() };
            all.push(self.said_of(&part.args[0], &said)?);
        }
        let is_said = |part: &Logic| *part != Logic::Idle && part.aside().is_none();
        if all.iter().all(is_said) { Ok(Logic::and(all)) } else { self.misfit(first) }
    }

    /// "Of A and B, one ... and the other ...".
    fn split(&mut self, subjects: &Tree, shares: &[Tree]) -> Grounded {
        self.members(subjects, &|ground, rows| {
            if rows.len() != shares.len() {
                return ground.misfit(subjects);
            }
            let verb = shares[0].find(&|node| node.op == "verb").map(|verb| &verb.args[0]);
            ground.matching(rows, &|ground, row, share| {
                let context = Context { subject: Some(Referent::from(row)), verb, ..Context::default() };
                let said = ground.predicate(&shares[share], row, context);
                ground.stated(&shares[share], said)
            })
        })
    }

    /// That each row has a part of its own, in any order.
    pub fn matching(&mut self, rows: &[Who], part: &dyn Fn(&mut Self, Who, usize) -> Grounded) -> Grounded {
        if rows.len() > 5 {
            return self.fault(
                Severity::Fatal,
                self.words.clone(),
                "no more than 5 can be matched up in some order",
            );
        }
        let mut cells = Vec::new();
        for (&row, share) in rows.iter().cartesian_product(0..rows.len()) {
            cells.push(part(self, row, share)?);
        }
        let way = |order: Vec<usize>| {
            Logic::and(order.iter().enumerate().map(|(share, row)| cells[row * rows.len() + share].clone()))
        };
        let ways = Logic::or((0..rows.len()).permutations(rows.len()).map(way));
        Ok(Logic::and([ways, Logic::distinct(rows)]))
    }

    /// "A or B". The marks are for a leading "either", and for "or both" or "but not both".
    pub fn alternatives(
        &mut self,
        tree: &Tree,
        [either, both]: [&Tree; 2],
        parts: Vec<Logic>,
        context: Context,
    ) -> Logic {
        let clash = |(a, b): (&Logic, &Logic)| {
            a.is_identity()
                && b.is_identity()
                && Logic::and([a.clone(), b.clone()]).canonical() == Logic::Constant(false)
        };
        let is_exclusive = match both.op {
            "inclusive" => false,
            _ if parts.iter().any(|part| part.aside().is_some())
                || parts.iter().tuple_combinations().all(clash) =>
            {
                false
            }
            "exclusive" => true,
            _ if context.is_denied => false,
            _ if !either.is_nil() && parts.iter().all(Logic::is_identity) => true,
            _ => {
                let or = self
                    .tokens(tree.words.clone())
                    .iter()
                    .find(|token| token.is("or"))
                    .map_or(self.span(tree), |token| token.span);
                self.choose(Doubt::new(
                    "or",
                    or,
                    ["\"or both\"".into(), "\"but not both\"".into()],
                    Usual::First,
                )) == 1
            }
        };
        Logic::count(parts, |holding| holding == 1 || holding > 1 && !is_exclusive)
    }
}
