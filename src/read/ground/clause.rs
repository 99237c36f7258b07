//! Clauses: a subject with its predicate, and the words that join them.

use itertools::Itertools;

use super::logic::{Logic, Who};
use super::noun::Role;
use super::state::{Context, Ground, Grounded, Severity};
use crate::read::draft::{Doubt, Usual};
use crate::read::grammar::{Class, Node, Tree};
use crate::read::lexicon::dictionary::{Ending, NOUN};
use crate::read::lexicon::frame::HEAD;
use crate::read::lexicon::token::Tokens;

/// Whether the predicate is said of several rows together.
pub fn is_joint(predicate: &Tree) -> bool {
    match predicate.op {
        Node::Np | Node::Relation | Node::Between | Node::With | Node::Meanwhile => false,
        Node::Match
        | Node::Mutual
        | Node::Different
        | Node::Ordered
        | Node::Paired
        | Node::Total
        | Node::Each => true,
        _ => predicate.args.iter().any(is_joint),
    }
}

impl Ground<'_> {
    /// A clause with all that it takes for granted.
    pub fn sentence(&mut self, tree: &Tree) -> Grounded {
        let outer = std::mem::take(&mut self.granted);
        let said = self.clause(tree);
        let granted = std::mem::replace(&mut self.granted, outer);
        let said = Logic::and([said?].into_iter().chain(granted));
        if let Some(last) = tree.find(&|node| self.is_last_of_some(node)) {
            return self.fatal(&last.words, "it is not clear whether {} goes with the number before it too");
        }
        match tree.words.clone().find(|&at| self.names_another_scale(tree, at)) {
            Some(at) => self.fault(Severity::Unlisted, at..at + 1, "it is not clear how this compares by {}"),
            None => Ok(said),
        }
    }

    /// Whether it is a count from an end, or a gap, that follows a bare number: "first or *second from the right*".
    fn is_last_of_some(&self, node: &Tree) -> bool {
        let mut before =
            self.tokens(self.words.start..node.words.start).iter().rev().skip_while(|word| word.is("the"));
        let (is_ranked, first) = (node.has(Node::Leaf(Class::Ordinal)), self.tokens_of(node).first());
        (node.op == Node::Gap
            || is_ranked && matches!(node.op, Node::Nth | Node::Nominal) && node.has(Node::Way))
            && !first.has_word("a an")
            && before.next().is_some_and(|joint| joint.is("or nor") || is_ranked && joint.is("and"))
            && before.next().is_some_and(|number| {
                number.is_ordinal() == is_ranked && number.is_count() || is_ranked && number.is_glued
            })
    }

    pub fn clause(&mut self, tree: &Tree) -> Grounded {
        let mut each =
            |parts: &[Tree]| parts.iter().map(|part| self.clause(part)).collect::<Grounded<Vec<_>>>();
        match (tree.op, &tree.args[..]) {
            (Node::Nil, _) => Ok(Logic::Idle),
            (Node::And, parts) => Ok(Logic::and(each(parts)?)),
            (Node::Regardless, parts) => each(parts).map(|_| Logic::Idle),
            // What follows from it is said outright, so it is a mere remark if it speaks of no list.
            (Node::Reason, [inner]) => match self.clause(inner) {
                Err(fault) if fault.severity <= Severity::Unlisted => {
                    self.asides.push(inner.words.clone());
                    Ok(Logic::Idle)
                }
                said => said,
            },
            (Node::Not, [inner]) => Ok(self.clause(inner)?.negated()),
            (Node::If, parts) => Ok(Logic::Implies(each(parts)?)),
            (Node::Iff, parts) => Ok(Logic::count(each(parts)?, |holding| holding == 1).negated()),
            (Node::Or, [either, both, parts @ ..]) => {
                let parts = each(parts)?;
                Ok(self.alternatives(tree, [either, both], parts, Context::default()))
            }
            // In "the longest talk", the second word would need an ending to be a verb.
            (Node::Is, [subject, said])
                if subject.words.end == said.words.start && self.is_ranked_noun(said.words.start) =>
            {
                self.misfit(tree)
            }
            (Node::Is, [subject, predicate]) => {
                let said = self.said_of(subject, predicate)?;
                self.stated(tree, said)
            }
            (Node::Level, [counted, first, second, how @ ..]) => {
                self.level(counted, [first, second], how.first())
            }
            (Node::Unlike, [a, b]) => self.unlike(tree, [a, b]),
            (Node::Alphabetical, [key, a, way, b]) => self.alphabetical(key, a, way, b),
            (Node::Gapped, [first, rest @ ..]) => self.gapped(first, rest),
            // "The four buyers are A, B, C and D"
            (Node::Everybody, [count, listed, described @ ..])
                if self.whole(count) == Some(listed.args.len())
                    && described.iter().all(|words| !words.has(Node::VALUE))
                    && self.whole(count) == Some(self.setting.puzzle.size()) =>
            {
                let noun = described
                    .first()
                    .and_then(|nominal| self.referent(nominal, Who::Variable(0), false).head);
                noun.into_iter().for_each(|noun| self.note(noun, HEAD, Who::Variable(0).into()));
                let said = self.members(listed, &|_, rows| Ok(Logic::distinct(rows)))?;
                self.stated(tree, said)
            }
            (Node::Split, [subjects, shares @ ..]) => {
                let said = self.split(subjects, shares)?;
                self.stated(tree, said)
            }
            (Node::Said, [speaker, words]) => {
                self.memory.speaker = Some(self.sole(speaker)?);
                self.clause(words)
            }
            (Node::Inline, [tally, parts @ ..]) => {
                let parts = parts.iter().map(|part| self.sentence(part)).collect::<Grounded<Vec<_>>>()?;
                self.tally(tally)?.of(parts).map_or_else(|| self.misfit(tally), Ok)
            }
            _ => self.misfit(tree),
        }
    }

    fn is_ranked_noun(&self, at: usize) -> bool {
        matches!(self.tokens(at.saturating_sub(1)..at + 1), [rank, noun]
            if rank.is_superlative() && noun.has(NOUN) && noun.entry.ending == Ending::None)
    }

    pub fn said_of(&mut self, subject: &Tree, predicate: &Tree) -> Grounded {
        let of_group = |ground: &mut Self, rows: &[Who]| {
            let context = Context { group: Some(rows), ..Context::of(rows[0].into()) };
            ground.predicate(predicate, rows[0], context)
        };
        if subject.op == Node::Pairs {
            let rows = self.all_of(&subject.args[0])?;
            let pairs: Vec<_> =
                rows.into_iter().array_combinations::<2>().map(|two| of_group(self, &two)).try_collect()?;
            let is_said = is_joint(predicate) && !pairs.contains(&Logic::Idle);
            return Ok(if is_said { Logic::or(pairs).negated() } else { Logic::Idle });
        }
        // "One of Ben's neighbours" is some one of them.
        let is_counted = subject.op == Node::Count
            && match subject.args[0].op {
                Node::Some | Node::Any => false,
                Node::One => subject.args[1].args.first().is_some_and(|determiner| determiner.op == Node::A),
                _ => true,
            };
        // "Nor did anyone beside him" is said of them all.
        if subject.op == Node::Count && subject.args[0].op == Node::Any && predicate.op == Node::Not {
            return self.misfit(subject);
        }
        if is_joint(predicate) {
            return self.members(subject, &of_group);
        }
        self.noun_phrase(subject, Role::Subject, Context::default(), &|ground, subject| {
            let said =
                ground.predicate(predicate, subject.who, Context { is_counted, ..Context::of(subject) })?;
            Ok(if predicate.is_nil() { Logic::Constant(true) } else { said })
        })
    }

    /// Clauses that borrow the verb of the first. A "not" in it may cover them or not.
    fn gapped(&mut self, first: &Tree, rest: &[Tree]) -> Grounded {
        let whole = &first.args[1];
        let Some(verb) = whole.args.first().filter(|_| whole.op == Node::Verb) else {
            return self.misfit(first);
        };
        let mut all = vec![self.clause(first)?];
        for part in rest {
            let said = Tree { args: vec![verb.clone(), part.args[1].clone()], ..whole.clone() };
            all.push(self.said_of(&part.args[0], &said)?);
        }
        if all.contains(&Logic::Idle) { self.misfit(first) } else { Ok(Logic::and(all)) }
    }

    /// "Of A and B, one ... and the other ...".
    fn split(&mut self, subjects: &Tree, shares: &[Tree]) -> Grounded {
        self.members(subjects, &|ground, rows| {
            if rows.len() != shares.len() {
                return ground.misfit(subjects);
            }
            let verb = shares[0].find(&|node| node.op == Node::Verb).map(|verb| &verb.args[0]);
            ground.matching(rows, &|ground, row, share| {
                let context = Context { verb, ..Context::of(row.into()) };
                let said = ground.predicate(&shares[share], row, context)?;
                ground.stated(&shares[share], said)
            })
        })
    }

    /// That each row has a part of its own, in any order.
    pub fn matching(&mut self, rows: &[Who], part: &dyn Fn(&mut Self, Who, usize) -> Grounded) -> Grounded {
        if rows.len() > 5 {
            return self.fatal(&self.words, "no more than 5 can be matched up in some order");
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
            Node::Inclusive => false,
            _ if parts.iter().tuple_combinations().all(clash) => false,
            Node::Exclusive => true,
            _ if context.is_denied => false,
            _ if either.op == Node::Either && parts.iter().all(Logic::is_identity) => true,
            _ => {
                self.choose(Doubt::new(
                    "or",
                    self.span(tree),
                    ["\"or both\"", "\"but not both\""],
                    Usual::First,
                )) == 1
            }
        };
        Logic::count(parts, |holding| holding == 1 || holding > 1 && !is_exclusive)
    }
}
