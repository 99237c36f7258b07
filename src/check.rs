//! Which clues are spare, which clash, and which could be added.
//!
//! Each set of clues gets an engine of its own. Building one takes microseconds, and lets it merge
//! the values that those clues tie together.

use std::ops::Range;

use itertools::Itertools;

use crate::constraint::Engine;
use crate::deadline::{Deadline, Timeout};
use crate::puzzle::{Formula, House, Options, Puzzle, Solution, Value, Verdict};

/// Solutions are counted this far.
pub const COUNT_CAP: usize = 1000;
/// A run of more clues than this is first tried as a whole.
const RUN: usize = 16;

/// The clues whose removal leaves one solution, and those whose removal leaves several.
#[derive(Default)]
pub struct Repairs {
    pub to_one: Vec<usize>,
    pub to_several: Vec<usize>,
}

/// Clues are named by their indices in the puzzle.
pub struct Checker<'a> {
    pub puzzle: &'a Puzzle,
    pub deadline: Deadline,
}

impl<'a> Checker<'a> {
    fn engine(&self, clues: impl Iterator<Item = usize>, more: &[Formula]) -> Result<Engine<'a>, Timeout> {
        let formulas = clues.map(|clue| &self.puzzle.clues[clue].formula).chain(more);
        Engine::with_clues(self.puzzle, formulas, self.deadline)
    }

    fn all(&self) -> Range<usize> {
        0..self.puzzle.clues.len()
    }

    /// Whether the `kept` clues imply the `dropped` ones. If the two together have one solution, this
    /// says whether `kept` has only that one.
    pub fn implies(
        &self,
        kept: impl Iterator<Item = usize>,
        dropped: &[usize],
        known: &Solution,
    ) -> Result<bool, Timeout> {
        let broken =
            Formula::any(dropped.iter().map(|&clue| self.puzzle.clues[clue].formula.clone().negated()));
        let mut engine = self.engine(kept, &[broken])?;
        engine.look_near(known);
        Ok(engine.solution()?.is_none())
    }

    /// Every clue that could go, alone, and leave `only` the only solution.
    pub fn spare(&self, only: &Solution) -> Result<Vec<usize>, Timeout> {
        let (mut spare, mut runs) = (Vec::new(), vec![self.all()]);
        while let Some(run) = runs.pop() {
            let rest = self.all().filter(|clue| !run.contains(clue));
            if (run.len() == 1 || run.len() > RUN) && self.implies(rest, &run.clone().collect_vec(), only)? {
                spare.extend(run);
            } else if run.len() > 1 {
                let middle = run.start.midpoint(run.end);
                runs.extend([middle..run.end, run.start..middle]);
            }
        }
        Ok(spare)
    }

    /// Where no solution has these `more` formulas: clues that clash with them, and stop clashing when any one goes.
    pub fn clash_with(&self, more: &[Formula]) -> Result<Vec<usize>, Timeout> {
        self.needed(&[], &self.all().collect_vec(), more)
    }

    /// A minimal part of `candidates` that clashes with `base`, given that the whole does (QuickXplain).
    /// It keeps their order.
    fn needed(&self, base: &[usize], candidates: &[usize], more: &[Formula]) -> Result<Vec<usize>, Timeout> {
        if self.engine(base.iter().copied(), more)?.solution()?.is_none() {
            return Ok(Vec::new());
        }
        if candidates.len() <= 1 {
            return Ok(candidates.to_vec());
        }
        let (first, second) = candidates.split_at(candidates.len() / 2);
        let of_second = self.needed(&[base, first].concat(), second, more)?;
        let of_first = self.needed(&[base, &of_second].concat(), first, more)?;
        Ok([of_first, of_second].concat())
    }

    /// A repair is in every conflict, so one is enough to search.
    pub fn repairs(&self, conflict: &[usize]) -> Result<Repairs, Timeout> {
        let mut repairs = Repairs::default();
        for &clue in conflict {
            match self.engine(self.all().filter(|&other| other != clue), &[])?.verdict()? {
                Verdict::None => {}
                Verdict::Unique(_) => repairs.to_one.push(clue),
                Verdict::Multiple(_) => repairs.to_several.push(clue),
            }
        }
        Ok(repairs)
    }

    /// The number of solutions, or `None` if it is past [`COUNT_CAP`].
    pub fn count(&self) -> Result<Option<usize>, Timeout> {
        let count =
            self.engine(self.all(), &[])?.solutions().take(COUNT_CAP + 1).fold_ok(0, |count, _| count + 1)?;
        Ok((count <= COUNT_CAP).then_some(count))
    }

    /// Cells of `target` that, stated as clues, would make it the only solution. None of them is spare.
    pub fn additions(&self, target: &Solution, options: &Options) -> Result<Vec<(Value, House)>, Timeout> {
        let rival = |stated: &[Value]| {
            let clues = stated.iter().map(|&value| Formula::same(value, target.house(value))).collect_vec();
            let verdict = self.engine(self.all(), &clues)?.verdict()?;
            Ok(verdict.solutions().iter().find(|&other| other != target).cloned())
        };
        let mut stated = Vec::new();
        while let Some(rival) = rival(&stated)? {
            let named = self.puzzle.values().filter(|&value| !self.puzzle.is_twin(value));
            let differing = named.filter(|&value| rival.house(value) != target.house(value));
            stated.extend(differing.min_by_key(|&value| std::cmp::Reverse(options.houses(value).len())));
        }
        let stated = without_spares(stated, |rest| Ok(rival(rest)?.is_none()))?;
        Ok(stated.into_iter().sorted().map(|value| (value, target.house(value))).collect())
    }
}

/// Drops each item in turn, if the rest are enough without it.
pub fn without_spares<T: Copy + PartialEq>(
    mut items: Vec<T>,
    are_enough: impl Fn(&[T]) -> Result<bool, Timeout>,
) -> Result<Vec<T>, Timeout> {
    for item in items.clone() {
        let rest = items.iter().copied().filter(|&other| other != item).collect_vec();
        if are_enough(&rest)? {
            items = rest;
        }
    }
    Ok(items)
}
