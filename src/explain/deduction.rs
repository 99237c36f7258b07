//! The steps of an explanation, as data.

use std::rc::Rc;

use itertools::Itertools;

use super::grid::{Axis, Fact, Item, Time};
use crate::puzzle::{Formula, Puzzle, Set};

/// A step that does not suppose cites no more clues than this.
pub const MAX_CLUES: usize = 2;

/// One numbered step.
#[derive(Debug)]
pub struct Step {
    pub deduction: Deduction,
    /// The one partner that is left, once the deduction has ruled out the last of the others.
    pub closing: Option<Deduction>,
    /// The cells among its premises that come straight from a clue, and that no earlier step has filled.
    pub given: Vec<Fact>,
    /// The indices of the earlier steps that it rests on.
    pub uses: Vec<usize>,
    /// The facts of the step before, which need no repeating.
    pub recent: Vec<Fact>,
}

/// What one use of a rule gave, or with no facts, a contradiction.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Deduction {
    pub reason: Reason,
    pub facts: Vec<Fact>,
    pub premises: Vec<Premise>,
    /// When each of its facts was found.
    pub(super) times: Vec<Time>,
    /// The facts that must be told before it.
    pub(super) needs: Vec<Time>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Premise {
    pub fact: Fact,
    /// The clue that gives it outright, if it is cited in place of an earlier step.
    pub clue: Option<usize>,
    pub(super) time: Time,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Reason {
    /// A circle is counted from the value.
    Start,
    /// The facts are the premises, gathered to start with or because the next step has no room for their clues. With them goes
    /// what they leave of a line, if they narrow one.
    Gathered(Option<(Item, Axis, Set)>),
    /// A clue, by its index, and the part of it that was used.
    Clue(usize, Formula),
    OnlyLeft(Item, Axis),
    /// Two items share a partner, or one's partner cannot be the other's.
    Link,
    /// The item can only go with these places on the axis, and the others named cannot.
    Apart(Item, Axis, Set),
    Pair([Item; 2], Axis, Set),
    Refuted(Rc<Refutation>),
}

/// A supposition, and the chain that leads from it to a contradiction.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Refutation {
    pub supposed: Fact,
    pub chain: Vec<Deduction>,
    /// The facts from before the supposition on which the chain rests.
    pub(super) needs: Vec<Time>,
}

impl Deduction {
    /// The indices of the clues that it uses, in order.
    pub fn clues(&self) -> Vec<usize> {
        let own = match &self.reason {
            Reason::Clue(clue, _) => vec![*clue],
            Reason::Refuted(refutation) => refutation.chain.iter().flat_map(Self::clues).collect(),
            Reason::Start
            | Reason::Gathered(_)
            | Reason::OnlyLeft(..)
            | Reason::Link
            | Reason::Apart(..)
            | Reason::Pair(..) => Vec::new(),
        };
        self.premises.iter().filter_map(|premise| premise.clue).chain(own).sorted().dedup().collect()
    }
}

impl Step {
    /// Whether it only rules out, and the next deduction can be told with it as what that leaves.
    pub(super) fn is_closed_by(&self, next: &Deduction) -> bool {
        matches!(
            (&self.deduction.reason, &next.reason),
            (Reason::Clue(..) | Reason::Link, Reason::OnlyLeft(..))
        ) && !next.facts.is_empty()
            && next.premises.iter().all(|premise| premise.clue.is_none() || !premise.fact.holds)
            && self.facts().all(|fact| !fact.holds)
            && self.clues().into_iter().chain(next.clues()).unique().count() <= MAX_CLUES
    }

    pub fn clues(&self) -> Vec<usize> {
        self.closing.iter().chain([&self.deduction]).flat_map(Deduction::clues).sorted().dedup().collect()
    }

    pub fn facts(&self) -> impl Iterator<Item = Fact> {
        let closing = self.closing.iter().flat_map(|closing| &closing.facts);
        self.deduction.facts.iter().chain(closing).chain(&self.given).copied()
    }

    pub fn fills_a_cell(&self, puzzle: &Puzzle) -> bool {
        self.facts().any(|fact| fact.fills(Axis::anchor(puzzle)))
    }
}
