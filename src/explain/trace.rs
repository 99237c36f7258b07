//! Works back from a goal to the deductions that it needs.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::clue::Part;
use super::deduction::{Deduction, Premise, Reason};
use super::grid::{Fact, Time};
use super::rules::{Cause, Reasoner, Rule};
use crate::deadline::Timeout;

/// A sentence names no more values than this in its conclusion. House numbers are short, and have no limit.
const MAX_FACTS: usize = 4;
/// Deductions are not merged into one that has more premises than this.
const MAX_PREMISES: usize = 3;

impl Reasoner<'_> {
    /// The deductions from `start` on that the goals and the contradiction need, in order, short of what is
    /// known. `None` if there are `limit` or more.
    pub fn trace(
        &self,
        goals: &[Time],
        contradiction: Option<Rule>,
        start: Time,
        limit: usize,
    ) -> Result<Option<Vec<Deduction>>, Timeout> {
        let mut needed = BTreeSet::from_iter(goals.iter().copied());
        let mut found = Vec::new();
        if let Some(rule) = contradiction {
            let last = self.deduce(&Cause { rule, time: self.causes.len() }, None);
            needed.extend(&last.needs);
            found.push(last);
        }
        while let Some(time) = needed.pop_last().filter(|&time| time >= start && found.len() < limit) {
            self.deadline.check()?;
            if !self.is_known(time) {
                let deduction = self.deduce(&self.causes[time], Some(time));
                needed.extend(&deduction.needs);
                found.push(deduction);
            }
        }
        Ok((found.len() < limit).then(|| self.merged(found.into_iter().rev())))
    }

    fn deduce(&self, cause: &Cause, time: Option<Time>) -> Deduction {
        let fact = time.map(|time| self.grid.facts[time]);
        let (reason, grounds) = self.justify(cause, fact);
        let premise = |time: Time| {
            let fact = self.grid.facts[time];
            Premise { fact, clue: self.citation(&self.causes[time].rule, fact), time }
        };
        let premises = grounds.into_iter().map(premise).collect_vec();
        let uncited = premises.iter().filter(|premise| premise.clue.is_none()).map(|premise| premise.time);
        let needs = match &reason {
            Reason::Refuted(refutation) => refutation.needs.clone(),
            _ => uncited
                .flat_map(|time| self.cells(&self.causes[time], self.grid.facts[time]).unwrap_or(vec![time]))
                .collect(),
        };
        Deduction { reason, facts: Vec::from_iter(fact), premises, times: Vec::from_iter(time), needs }
    }

    /// The clue that a fact only restates. Such a fact is cited where it is needed, and gets no sentence of its own.
    pub fn citation(&self, rule: &Rule, fact: Fact) -> Option<usize> {
        let is_outright = |part: &Part| {
            !fact.fills(self.grid.anchor)
                && !part.formula.is_arithmetic()
                && part.gives_alone(fact, self.grid.size)
        };
        match *rule {
            Rule::Given(part) => Some(self.parts[part].clue),
            Rule::Clue(part) if is_outright(self.parts[part]) => Some(self.parts[part].clue),
            _ => None,
        }
    }

    /// The filled cells that a fact is only read off. Such a fact gets no sentence either.
    pub fn cells(&self, cause: &Cause, fact: Fact) -> Option<Vec<Time>> {
        let anchor = self.grid.anchor;
        let is_cell = |&time: &Time| self.grid.facts[time].fills(anchor) && !self.is_given(time);
        let is_link = matches!(cause.rule, Rule::Share(via) | Rule::Apart(via) if via == anchor);
        let grounds = (is_link && !fact.fills(anchor)).then(|| self.justify(cause, Some(fact)).1);
        grounds.filter(|grounds| grounds.iter().all(is_cell))
    }

    pub fn is_given(&self, time: Time) -> bool {
        matches!(self.causes[time].rule, Rule::Given(_))
    }

    /// Tells together what one rule rules out of one line.
    fn merged(&self, deductions: impl Iterator<Item = Deduction>) -> Vec<Deduction> {
        let mut merged: Vec<Deduction> = Vec::new();
        for mut next in deductions {
            let mut recent = merged.iter_mut().rev().take(2 * self.grid.size);
            match recent.find(|earlier| self.can_join(earlier, &next)) {
                None => merged.push(next),
                Some(earlier) => {
                    next.premises.retain(|premise| !earlier.premises.contains(premise));
                    earlier.premises.extend(next.premises);
                    earlier.facts.extend(next.facts);
                    earlier.times.extend(next.times);
                    earlier.needs.extend(next.needs);
                }
            }
        }
        merged
    }

    fn can_join(&self, earlier: &Deduction, later: &Deduction) -> bool {
        let (&[first, ..], &[second]) = (&earlier.times[..], &later.times[..]) else { return false };
        let [a, b] = [first, second].map(|time| self.grid.facts[time]);
        let shares =
            |own: usize| a.items[own] == b.items[own] && a.items[1 - own].axis == b.items[1 - own].axis;
        let is_same_line = shares(0);
        let is_same_idea = match (&self.causes[first].rule, &self.causes[second].rule) {
            (Rule::Clue(own), Rule::Clue(other)) => own == other && (is_same_line || shares(1)),
            (Rule::Pair(own, axis), Rule::Pair(other, other_axis)) => (own, axis) == (other, other_axis),
            _ => false,
        };
        let added = || later.premises.iter().filter(|premise| !earlier.premises.contains(premise)).count();
        is_same_idea
            && !(a.holds || b.holds)
            && (earlier.facts.len() < MAX_FACTS
                || is_same_line && a.items[1].axis.category(self.puzzle).is_none())
            && (added() == 0 || earlier.premises.len() + added() <= MAX_PREMISES)
            && later.needs.iter().all(|&time| time < first || self.is_known(time))
    }

    /// The reason for a fact, or with none for a contradiction, and the earlier facts that it rests on, in order.
    pub fn justify(&self, Cause { rule, time }: &Cause, fact: Option<Fact>) -> (Reason, Vec<Time>) {
        let (grid, time) = (&self.grid, *time);
        let line = |item, axis| grid.line_before(item, axis, time);
        let confined = |item, axis| grid.why_none(item, axis, !line(item, axis), time);
        let (reason, grounds) = match (rule, fact.map(|fact| fact.items)) {
            (Rule::Start, _) => (Reason::Start, Vec::new()),
            (&Rule::Given(part) | &Rule::Clue(part), _) => {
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
            (Rule::Refuted(refutation), _) => (Reason::Refuted(refutation.clone()), Vec::new()),
            (Rule::Known(_) | Rule::Supposed, _) | (Rule::Share(_) | Rule::Apart(_), None) => {
                unreachable!("these give no contradiction, and a trace stops at what is known or supposed")
            }
        };
        (reason, grounds.into_iter().sorted_unstable().dedup().collect())
    }
}
