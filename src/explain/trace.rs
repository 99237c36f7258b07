//! Works back from a goal to the deductions that it needs, and supposes where no rule applies.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use itertools::Itertools;

use super::Difficulty;
use super::grid::{Axis, Fact, Item, Time};
use super::rules::{Cause, End, Reasoner, Rule};
use crate::deadline::Timeout;
use crate::puzzle::{Formula, Options, Set, Subject};

/// The facts that one use of a rule gave, or with no facts, a contradiction.
#[derive(Clone, Debug)]
pub struct Deduction {
    pub reason: Reason,
    /// Each with the time at which it was found.
    pub facts: Vec<(Time, Fact)>,
    pub premises: Vec<(Time, Fact)>,
}

#[derive(Clone, Debug)]
pub enum Reason {
    /// A circle is counted from the value.
    Start,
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
#[derive(Debug)]
pub struct Refutation {
    pub supposed: Fact,
    pub chain: Vec<Deduction>,
    /// The facts from before the supposition on which the chain rests.
    premises: Vec<Time>,
}

impl Deduction {
    /// The indices of the clues that it uses.
    pub fn clues(&self) -> Vec<usize> {
        match &self.reason {
            Reason::Clue(clue, _) => vec![*clue],
            Reason::Refuted(refutation) => refutation.chain.iter().flat_map(Self::clues).collect(),
            Reason::Start | Reason::OnlyLeft(..) | Reason::Link | Reason::Apart(..) | Reason::Pair(..) => {
                Vec::new()
            }
        }
    }
}

impl Reasoner<'_> {
    /// Reasons until the grid shows just the `options`, or with none, until a contradiction.
    pub fn finish(&mut self, options: Option<&Options>) -> Result<End, Timeout> {
        loop {
            let end = self.run(Difficulty::Medium)?;
            let (puzzle, anchor) = (self.puzzle, self.grid.anchor);
            let possible = |item: Item| match (item.subject(puzzle), options) {
                (Subject::Value(value), Some(options)) => options.houses(value),
                _ => Set::EMPTY,
            };
            let open = self.grid.values().filter(|&item| !self.grid.is_settled(item, anchor));
            let cells = open.flat_map(|item| {
                (self.grid.line(item, anchor) - possible(item))
                    .iter()
                    .map(move |place| [item, anchor.item(place)])
            });
            let false_cells = cells.map(|items| Fact { items, holds: true }).collect_vec();
            if false_cells.is_empty() || matches!(end, End::Contradiction(_)) {
                return Ok(end);
            }
            let refutation = self.shortest_refutation(&false_cells)?;
            let fact = Fact { holds: false, ..refutation.supposed };
            self.state(Rule::Refuted(Rc::new(refutation)), [fact]);
        }
    }

    /// The shortest refutation by the easy rules, or else by all. If they find none, one that supposes again.
    fn shortest_refutation(&mut self, false_cells: &[Fact]) -> Result<Refutation, Timeout> {
        let (start, was_careful) = (self.causes.len(), std::mem::replace(&mut self.is_careful, false));
        let (mut best, mut furthest) = (None::<Refutation>, (0, false_cells[0]));
        for (level, &supposed) in
            [Difficulty::Easy, Difficulty::Medium].into_iter().cartesian_product(false_cells)
        {
            if level == Difficulty::Medium && supposed == false_cells[0] && best.is_some() {
                break;
            }
            self.state(Rule::Supposed, [supposed]);
            match self.run(level)? {
                End::Contradiction(rule) => {
                    let limit = best.as_ref().map_or(usize::MAX, |best| best.chain.len());
                    best = self.refutation(start, rule, limit)?.or(best);
                }
                End::Stuck => furthest = furthest.max((self.grid.log.len(), supposed)),
            }
            self.rewind(start);
        }
        if best.is_none() {
            self.state(Rule::Supposed, [furthest.1]);
            if let End::Contradiction(rule) = self.finish(None)? {
                best = self.refutation(start, rule, usize::MAX)?;
            }
            self.rewind(start);
        }
        self.is_careful = was_careful;
        Ok(best.expect("a cell that is in no solution leads to a contradiction"))
    }

    /// `None` if the chain would take `limit` deductions or more.
    fn refutation(&self, start: Time, rule: Rule, limit: usize) -> Result<Option<Refutation>, Timeout> {
        let Some(chain) = self.trace(Vec::new(), Some(rule), start + 1, limit)? else { return Ok(None) };
        let premises = chain
            .iter()
            .flat_map(|link| &link.premises)
            .map(|premise| premise.0)
            .filter(|&time| time < start)
            .collect();
        Ok(Some(Refutation { supposed: self.grid.facts[start], chain, premises }))
    }

    /// The deductions from `start` on that the goals and the contradiction need, in order.
    pub fn trace(
        &self,
        goals: Vec<Time>,
        contradiction: Option<Rule>,
        start: Time,
        limit: usize,
    ) -> Result<Option<Vec<Deduction>>, Timeout> {
        let mut needed = BTreeSet::from_iter(goals);
        let mut found = BTreeMap::<Time, Deduction>::new();
        let mut next = contradiction.map(|rule| (Cause { rule, time: self.causes.len() }, None));
        let fact_at = |time: Time| (time, self.grid.facts[time]);
        while let Some((cause, fact)) = next.take().or_else(|| {
            needed
                .pop_last()
                .filter(|&time| time >= start)
                .map(|time| (self.causes[time].clone(), Some(fact_at(time))))
        }) {
            self.deadline.check()?;
            let (reason, premises) = self.justify(&cause, fact.map(|(_, fact)| fact));
            needed.extend(&premises);
            let deduction = found.entry(cause.time).or_insert(Deduction {
                reason,
                facts: Vec::new(),
                premises: Vec::new(),
            });
            deduction.facts.splice(0..0, fact);
            deduction.premises = deduction
                .premises
                .iter()
                .copied()
                .chain(premises.into_iter().map(fact_at))
                .sorted()
                .dedup()
                .collect();
            if found.len() >= limit {
                return Ok(None);
            }
        }
        Ok(Some(found.into_values().collect()))
    }

    /// How many facts off the anchor it takes to show this one.
    pub fn detour(&self, cause: Cause, fact: Fact) -> usize {
        let (mut open, mut seen) = (self.justify(&cause, Some(fact)).1, BTreeSet::new());
        while let Some(time) = open.pop() {
            let (cause, fact) = (&self.causes[time], self.grid.facts[time]);
            if !self.grid.is_anchored(fact) && seen.insert(time) && !matches!(cause.rule, Rule::Clue(_)) {
                open.extend(self.justify(cause, Some(fact)).1);
            }
        }
        seen.len()
    }

    /// The reason for a fact, or with none for a contradiction, and the earlier facts that it rests on.
    fn justify(&self, Cause { rule, time }: &Cause, fact: Option<Fact>) -> (Reason, Vec<Time>) {
        let (grid, time) = (&self.grid, *time);
        let line = |item, axis| grid.line_before(item, axis, time);
        let confined = |item, axis| grid.why_none(item, axis, !line(item, axis), time);
        match (rule, fact.map(|fact| fact.items)) {
            (Rule::Start, _) => (Reason::Start, Vec::new()),
            (&Rule::Clue(part), _) => {
                let part = &self.parts[part];
                (Reason::Clue(part.clue, part.formula.clone()), part.premises(grid, time, fact))
            }
            (&Rule::OnlyLeft(item, axis), _) => {
                (Reason::OnlyLeft(item, axis), confined(item, axis).collect())
            }
            (&Rule::Share(via), Some([a, b])) => {
                (Reason::Link, confined(a, via).chain(confined(b, via)).collect())
            }
            (&Rule::Apart(via), Some([a, b])) => {
                // Start from the item that has a stated partner there, if either has.
                let is_plain = |item| confined(item, via).all_equal();
                let rank = |item| (!is_plain(item), line(item, via).len());
                let (a, b) = if rank(b) < rank(a) { (b, a) } else { (a, b) };
                let reason = if is_plain(a) { Reason::Link } else { Reason::Apart(a, via, line(a, via)) };
                (reason, confined(a, via).chain(grid.why_none(b, via, line(a, via), time)).collect())
            }
            (&Rule::Pair(items, axis), _) => (
                Reason::Pair(items, axis, line(items[0], axis)),
                items.into_iter().flat_map(|item| confined(item, axis)).collect(),
            ),
            (Rule::Refuted(refutation), _) => {
                (Reason::Refuted(refutation.clone()), refutation.premises.clone())
            }
            (Rule::Supposed, _) | (Rule::Share(_) | Rule::Apart(_), None) => {
                unreachable!("these give no contradiction, and a trace starts after a supposition")
            }
        }
    }
}
