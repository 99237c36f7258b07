//! Works back from a goal to the deductions that it needs.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::deduction::{Deduction, Premise, Reason};
use super::grid::{Fact, Time};
use super::rules::{Cause, Reasoner, Rule};
use crate::deadline::Timeout;

/// A sentence names no more values than this in its conclusion. House numbers are short, and have no limit.
const MAX_FACTS: usize = 4;
/// Deductions are not merged into one that has more premises than this.
const MAX_PREMISES: usize = 3;

/// How a premise is brought into a sentence.
pub enum Source {
    /// It has been told, or gets a sentence of its own.
    Sentence,
    /// This clue gives it outright.
    Clue(usize),
    /// It is read off these filled cells.
    Cells(Vec<Time>),
}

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
        let (mut premises, mut needs) = (Vec::new(), Vec::new());
        if let Reason::Refuted(refutation) = &reason {
            needs.clone_from(&refutation.needs);
        }
        for time in grounds.into_iter().sorted().dedup() {
            let mut clue = None;
            match self.source(time) {
                Source::Sentence => needs.push(time),
                Source::Clue(cited) => clue = Some(cited),
                Source::Cells(cells) => needs.extend(cells),
            }
            premises.push(Premise { fact: self.grid.facts[time], clue, time });
        }
        Deduction { reason, facts: Vec::from_iter(fact), premises, times: Vec::from_iter(time), needs }
    }

    fn source(&self, time: Time) -> Source {
        let (cause, fact) = (&self.causes[time], self.grid.facts[time]);
        self.source_given(&cause.rule, fact, || self.justify(cause, Some(fact)).1)
    }

    /// What only restates a clue or the filled cells gets no sentence of its own.
    pub fn source_given(&self, rule: &Rule, fact: Fact, grounds: impl FnOnce() -> Vec<Time>) -> Source {
        let anchor = self.grid.anchor;
        let is_cell = |&time: &Time| self.grid.facts[time].fills(anchor) && !self.is_given(time);
        match *rule {
            Rule::Given(part) => Source::Clue(self.parts[part].clue),
            _ if fact.fills(anchor) => Source::Sentence,
            Rule::Clue(part)
                if !self.parts[part].formula.is_arithmetic()
                    && self.parts[part].gives_alone(fact, self.grid.size) =>
            {
                Source::Clue(self.parts[part].clue)
            }
            Rule::Share(via) | Rule::Apart(via) if via == anchor => Some(grounds())
                .filter(|cells| cells.iter().all(is_cell))
                .map_or(Source::Sentence, Source::Cells),
            _ => Source::Sentence,
        }
    }

    pub fn is_given(&self, time: Time) -> bool {
        matches!(self.causes[time].rule, Rule::Given(_))
    }

    /// Tells together what one rule rules out of one line.
    fn merged(&self, deductions: impl Iterator<Item = Deduction>) -> Vec<Deduction> {
        let mut merged: Vec<Deduction> = Vec::new();
        for next in deductions {
            match merged
                .iter_mut()
                .rev()
                .take(2 * self.grid.size)
                .find(|earlier| self.can_join(earlier, &next))
            {
                None => merged.push(next),
                Some(earlier) => {
                    earlier.premises = earlier
                        .premises
                        .iter()
                        .chain(&next.premises)
                        .unique_by(|premise| premise.time)
                        .copied()
                        .collect();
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
            (Rule::Apart(own), Rule::Apart(other)) => {
                own == other
                    && is_same_line
                    && matches!([&earlier.reason, &later.reason], [Reason::Link, Reason::Link])
            }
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

    /// The reason for a fact, or with none for a contradiction, and the earlier facts that it rests on.
    pub fn justify(&self, Cause { rule, time }: &Cause, fact: Option<Fact>) -> (Reason, Vec<Time>) {
        let (grid, time) = (&self.grid, *time);
        let line = |item, axis| grid.line_before(item, axis, time);
        let confined = |item, axis| grid.why_none(item, axis, !line(item, axis), time);
        match (rule, fact.map(|fact| fact.items)) {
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
        }
    }
}
