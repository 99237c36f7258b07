//! Solves a puzzle as a person would, one cell at a time, and grades the work.
//!
//! | File | Job |
//! |---|---|
//! | `grid` | What is known, and since when |
//! | `clue`, `total` | What one clue adds to that |
//! | `deduction` | Steps, as data |
//! | `rules` | The rules that people use, applied easiest first |
//! | `trace` | Works back from a fact to the deductions that it needs |
//! | `shortest` | Applies the same rules, shortest argument first |
//! | `suppose` | Refutes a supposition, where no rule applies |
//! | `effort` | Counts the work of a solution |
//! | `lesson` | Finds the next cell, and tells its argument as steps |

mod clue;
mod deduction;
mod effort;
mod grid;
mod lesson;
mod rules;
mod shortest;
mod suppose;
mod total;
mod trace;

pub use deduction::{Deduction, Premise, Reason, Refutation, Step};
pub use grid::{Axis, Fact, Item};
pub use rules::Difficulty;

use crate::deadline::{Deadline, Timeout};
use crate::puzzle::{Options, Puzzle, Solution};
use clue::Part;
use lesson::Lesson;
use rules::Reasoner;

/// Grades a puzzle, under any choice of its clues.
pub struct Grader<'a> {
    puzzle: &'a Puzzle,
    parts: Vec<Part<'a>>,
    deadline: Deadline,
}

impl<'a> Grader<'a> {
    pub fn new(puzzle: &'a Puzzle, deadline: Deadline) -> Result<Self, Timeout> {
        Ok(Self { puzzle, parts: Part::all(puzzle, deadline)?, deadline })
    }

    /// The easiest level, up to `most`, at which the rules fill the grid. If they do not, it is hard.
    pub fn grade(&self, uses_clue: &dyn Fn(usize) -> bool, most: Difficulty) -> Result<Difficulty, Timeout> {
        let parts = self.parts.iter().filter(|part| uses_clue(part.clue));
        let mut reasoner = Reasoner::new(self.puzzle, parts, self.deadline);
        for level in [Difficulty::Easy, Difficulty::Medium].into_iter().filter(|&level| level <= most) {
            reasoner.run(level)?;
            if reasoner.grid.is_full() {
                return Ok(level);
            }
        }
        Ok(Difficulty::Hard)
    }
}

/// The difficulty of a puzzle that has exactly one solution.
pub fn difficulty(puzzle: &Puzzle, deadline: Deadline) -> Result<Difficulty, Timeout> {
    Grader::new(puzzle, deadline)?.grade(&|_| true, Difficulty::Hard)
}

/// For a puzzle that has `only` this solution: the marks that it takes to fill the grid, and the boxes that routine
/// work leaves open.
pub fn effort(puzzle: &Puzzle, only: &Solution, deadline: Deadline) -> Result<usize, Timeout> {
    let parts = Part::all(puzzle, deadline)?;
    let marks = Reasoner::new(puzzle, &parts, deadline).marks(only)?;
    let skimmed: Vec<_> = parts.into_iter().map(Part::skimmed).collect();
    Ok(marks + Reasoner::new(puzzle, &skimmed, deadline).open_boxes()?)
}

pub struct Explanation {
    pub steps: Vec<Step>,
    /// Whether they go as far as the clues do.
    pub is_complete: bool,
}

/// The first steps, up to the `limit`, to the `options`: the houses that each value has in some solution.
/// With no solution there are none, and the steps lead to a contradiction.
pub fn steps(
    puzzle: &Puzzle,
    options: Option<&Options>,
    limit: usize,
    deadline: Deadline,
) -> Result<Explanation, Timeout> {
    let parts = Part::all(puzzle, deadline)?;
    let mut lesson = Lesson::new(Reasoner::new(puzzle, &parts, deadline), &[], options);
    // With no places to start from, the first cell may be a long way off. A clash is reached sooner without them.
    if puzzle.follows.is_some() && options.is_some() {
        lesson.tell_matches();
    }
    lesson.cite_givens();
    while !lesson.is_over() && lesson.steps.len() < limit {
        lesson.go_on()?;
    }
    let is_complete = lesson.is_over() && lesson.steps.len() <= limit;
    lesson.steps.truncate(limit);
    Ok(Explanation { steps: lesson.steps, is_complete })
}

/// The steps from what is `known` to one more cell. Some solution has all that is known, and the `options`
/// cover every such solution. Where the clues fill no more cells, the steps rule out what they can.
pub fn hint(
    puzzle: &Puzzle,
    known: &[Fact],
    options: &Options,
    deadline: Deadline,
) -> Result<Vec<Step>, Timeout> {
    let parts = Part::all(puzzle, deadline)?;
    let mut lesson = Lesson::new(Reasoner::new(puzzle, &parts, deadline), known, Some(options));
    while !lesson.is_over() && !lesson.steps.last().is_some_and(|step| step.fills_a_cell(puzzle)) {
        lesson.go_on()?;
    }
    Ok(lesson.steps)
}
