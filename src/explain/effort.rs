//! Counts the marks that a person makes on the way to the solution, and the boxes that routine work leaves open.

use itertools::Itertools;

use super::grid::{Fact, Item, Time};
use super::rules::{Difficulty, End, Reasoner, Rule};
use crate::deadline::Timeout;
use crate::puzzle::{Options, Puzzle, Solution, Subject};

/// After this many suppositions that lead nowhere, a cell is guessed, which keeps the count quick at any size.
const MAX_TRIES: usize = 8;

impl Reasoner<'_> {
    /// One for each cell filled and each pairing ruled out, also under a supposition.
    pub fn marks(&mut self, only: &Solution) -> Result<usize, Timeout> {
        let (options, mut rubbed_out) = (Options::of(self.puzzle, only), 0);
        while !self.grid.is_full() {
            self.deadline.check()?;
            if self.advance(Difficulty::Medium) != Ok(true) {
                let false_cells = self.false_cells(Some(&options));
                let found = match self.try_out(&false_cells, &mut rubbed_out)? {
                    Some(refuted) => Fact { holds: false, ..refuted },
                    None => true_cell(self.puzzle, only, false_cells[0]),
                };
                self.state(Rule::Supposed, [found]);
            }
        }
        Ok(self.marks_since(0) + rubbed_out)
    }

    /// The first of the cells that the easy rules refute. It counts the marks that are made and rubbed out.
    fn try_out(&mut self, false_cells: &[Fact], rubbed_out: &mut usize) -> Result<Option<Fact>, Timeout> {
        let start = self.causes.len();
        for &supposed in false_cells.iter().take(MAX_TRIES) {
            self.state(Rule::Supposed, [supposed]);
            let end = self.run(Difficulty::Easy)?;
            *rubbed_out += self.marks_since(start);
            self.rewind(start);
            if let End::Contradiction(_) = end {
                return Ok(Some(supposed));
            }
        }
        Ok(None)
    }

    /// The boxes of the whole grid that are still open when the easy rules and copying across ticks are stuck.
    /// To go on, a person has to search them.
    pub fn open_boxes(&mut self) -> Result<usize, Timeout> {
        loop {
            self.run(Difficulty::Easy)?;
            if self.grid.is_full() {
                return Ok(0);
            }
            if !self.copy_across_ticks() {
                break;
            }
        }
        let grid = &self.grid;
        let is_open = |&(a, b): &(Item, Item)| {
            grid.line(a, b.axis).contains(b.place())
                && !grid.is_settled(a, b.axis)
                && grid.can_state(Fact { items: [a, b], holds: true })
        };
        Ok(grid.items().tuple_combinations().filter(is_open).count())
    }

    /// What is ruled out for one of two items that go together is ruled out for the other.
    fn copy_across_ticks(&mut self) -> bool {
        let ticks = self.grid.facts.iter().filter(|fact| fact.holds).map(|fact| fact.items).collect_vec();
        let (pairs, mut has_advanced) = (ticks.into_iter().flat_map(|[a, b]| [(a, b), (b, a)]), false);
        for ((from, to), axis) in pairs.cartesian_product(self.grid.axes()) {
            let lost = self.grid.line(to, axis) - self.grid.line(from, axis);
            let crosses = lost.iter().map(|place| Fact { items: [to, axis.item(place)], holds: false });
            has_advanced |= self.state(Rule::Apart(from.axis), crosses);
        }
        has_advanced
    }

    fn marks_since(&self, start: Time) -> usize {
        self.grid.facts[start..].iter().filter(|fact| !fact.holds || fact.fills(self.grid.anchor)).count()
    }
}

/// Where the value of a false cell really is.
fn true_cell(puzzle: &Puzzle, only: &Solution, Fact { items: [item, place], .. }: Fact) -> Fact {
    let house = match item.subject(puzzle) {
        Subject::Value(value) => only.house(value),
        Subject::House(house) => house,
    };
    Fact { items: [item, place.axis.item(house.index())], holds: true }
}
