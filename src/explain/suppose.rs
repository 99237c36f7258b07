//! Where no rule applies, supposes something false and follows it to a contradiction.

use std::rc::Rc;

use itertools::Itertools;

use super::deduction::Refutation;
use super::grid::{Fact, Item, Time};
use super::rules::{Difficulty, End, Reasoner, Rule};
use crate::deadline::Timeout;
use crate::puzzle::{Options, Set, Subject};

/// Once one supposition has been refuted, no more than this many are weighed against it.
const MAX_WEIGHED: usize = 32;
/// A refutation that fills no cell counts as longer by this many deductions.
const DETOUR: usize = 4;

impl Reasoner<'_> {
    /// The open cells that are not among the `options`, those with the fewest rivals first.
    pub fn false_cells(&self, options: Option<&Options>) -> Vec<Fact> {
        let anchor = self.grid.anchor;
        let possible = |item: Item| match (item.subject(self.puzzle), options) {
            (Subject::Value(value), Some(options)) => options.houses(value),
            _ => Set::EMPTY,
        };
        let open = self.grid.values().filter(|&item| !self.grid.is_settled(item, anchor));
        let cells = open.flat_map(|item| {
            (self.grid.line(item, anchor) - possible(item))
                .iter()
                .map(move |place| [item, anchor.item(place)])
        });
        cells.map(|items| Fact { items, holds: true }).sorted_by_key(|&cell| self.choices(cell)).collect()
    }

    /// The length of the shorter of the cell's two lines.
    fn choices(&self, Fact { items: [a, b], .. }: Fact) -> usize {
        self.grid.line(a, b.axis).len().min(self.grid.line(b, a.axis).len())
    }

    /// Rules out one of the false cells, by the shortest refutation that the easy rules find, or else all the
    /// rules. If they find none, it supposes again. The rules are stuck.
    pub fn refute(&mut self, false_cells: &[Fact]) -> Result<(), Timeout> {
        let start = self.causes.len();
        let (mut best, mut furthest) = (None::<(usize, Refutation)>, (0, false_cells[0]));
        for level in [Difficulty::Easy, Difficulty::Medium] {
            for (tried, &supposed) in false_cells.iter().enumerate() {
                if best.is_some() && tried >= MAX_WEIGHED {
                    break;
                }
                let detour = if self.choices(supposed) > 2 { DETOUR } else { 0 };
                self.state(Rule::Supposed, [supposed]);
                match self.run(level)? {
                    End::Contradiction(rule) => self.weigh(start, rule, detour, &mut best)?,
                    End::Stuck => furthest = furthest.max((self.grid.log.len(), supposed)),
                }
                self.rewind(start);
            }
            if best.is_some() {
                break;
            }
        }
        let supposed = best.as_ref().map_or(furthest.1, |(_, refutation)| refutation.supposed);
        let detour = if self.choices(supposed) > 2 { DETOUR } else { 0 };
        self.state(Rule::Supposed, [supposed]);
        if best.is_none() {
            let rule = self.contradiction()?;
            self.weigh(start, rule, detour, &mut best)?;
        } else if self.is_small()
            && let End::Contradiction(rule) = self.shortest(false)?
        {
            self.weigh(start, rule, detour, &mut best)?;
        }
        self.rewind(start);
        let (_, refutation) = best.expect("one was weighed");
        self.state(Rule::Refuted(Rc::new(refutation)), [Fact { holds: false, ..supposed }]);
        Ok(())
    }

    /// Reasons on to the contradiction in a grid that no solution fits.
    fn contradiction(&mut self) -> Result<Rule, Timeout> {
        loop {
            if let End::Contradiction(rule) = self.run(Difficulty::Medium)? {
                return Ok(rule);
            }
            self.refute(&self.false_cells(None))?;
        }
    }

    /// Keeps the refutation of what was supposed at `start`, if it takes less telling than the best so far.
    fn weigh(
        &self,
        start: Time,
        rule: Rule,
        detour: usize,
        best: &mut Option<(usize, Refutation)>,
    ) -> Result<(), Timeout> {
        let limit = best.as_ref().map_or(usize::MAX, |(length, _)| length.saturating_sub(detour));
        let Some(chain) = self.trace(&[], Some(rule), start + 1, limit)? else { return Ok(()) };
        let needs = chain
            .iter()
            .flat_map(|link| &link.needs)
            .copied()
            .filter(|&time| time < start)
            .unique()
            .collect_vec();
        let length = chain.len() + needs.iter().filter(|&&time| !self.is_known(time)).count();
        if length < limit {
            *best = Some((length + detour, Refutation { supposed: self.grid.facts[start], chain, needs }));
        }
        Ok(())
    }
}
