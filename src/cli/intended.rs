//! `zebra check --intended`: the setter's own answer to a draft.

use itertools::Itertools;

use super::status::Failure;
use super::task::Task;
use crate::answer::{self, Mark, Marker, Marks, Names};
use crate::constraint::Engine;
use crate::puzzle::{Puzzle, Verdict};
use crate::read::{Draft, Error};

/// Marks the intended answer. Its `nearest` solution has all of it, unless it has mistakes.
pub fn mark(task: &Task, verdict: &Verdict, text: &str) -> Result<Marks, Failure> {
    let (puzzle, deadline, names) = (task.puzzle, task.deadline, Names::new(task.draft));
    let answer = answer::final_answer(&names, text, deadline)?.ok();
    let mark = |names: &Names, verdict: &Verdict| {
        Marker { names, solutions: verdict.solutions(), key: &[], required: None, deadline }
            .mark(answer.as_ref())
    };
    let marks = match verdict {
        // With no solution to compare it with, it is set against an arrangement that has all of it.
        Verdict::None => {
            let unclued = Draft::from(Puzzle { clues: Vec::new(), ..puzzle.clone() });
            let marks = mark(&Names::new(&unclued), &Engine::new(&unclued.puzzle, deadline)?.verdict()?)?;
            let broken = puzzle
                .formulas()
                .positions(|clue| marks.mark == Mark::Right && !clue.holds(puzzle, &marks.nearest));
            Marks { broken: broken.collect(), ..marks }
        }
        _ => mark(&names, verdict)?,
    };
    let error = Error::whole("no answer was found in the file of --intended");
    let help = "give a table of the solution, as `zebra solve` prints one";
    if answer.is_some() { Ok(marks) } else { Err(error.help([help]).into()) }
}
