//! The part of `zebra check` that helps to finish a draft: the setter's own answer, and clues to add.

use itertools::Itertools;

use super::status::Failure;
use super::task::Task;
use crate::answer::{self, Mark, Marker, Marks, Names};
use crate::check::Checker;
use crate::constraint::Engine;
use crate::generate::{self, Wording};
use crate::puzzle::{Formula, Options, Puzzle, Solution, Verdict};
use crate::read::{Draft, Error};
use crate::write::Hint;

/// Each is a set of clues that leaves the target as the only solution.
#[derive(Default)]
pub struct Offers {
    /// In exact notation, a cell each.
    pub additions: Vec<String>,
    /// In English, but for a clue that would not read back.
    pub ways: Vec<Vec<String>>,
}

/// Marks the intended answer. Its `nearest` solution has all of it, unless it has mistakes.
pub fn intended(task: &Task, verdict: &Verdict, text: &str) -> Result<Marks, Failure> {
    let (puzzle, deadline, names) = (task.puzzle, task.deadline, Names::new(task.draft));
    let answer = answer::final_answer(&names, text, deadline)?.ok();
    let key = vec![None; puzzle.questions.len()];
    let mark = |names: &Names, verdict: &Verdict| {
        Marker { names, solutions: verdict.solutions(), key: &key, required: None, deadline }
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
    let help = "give a table of the solution, as `zebra solve` prints one".into();
    match marks.mark {
        Mark::Unreadable => {
            Err(Error::whole("no answer was found in the file of --intended").help([help]).into())
        }
        Mark::Right | Mark::Wrong | Mark::Partial => Ok(marks),
    }
}

pub fn offers(task: &Task, target: &Solution, options: &Options) -> Result<Offers, Failure> {
    let (puzzle, deadline) = (task.puzzle, task.deadline);
    let wording = Wording::of(task.draft);
    let english = |hint| wording.sentence(hint);
    let notation = puzzle.notation();
    let exact = |formula: Formula| notation.formula(&formula);

    let cells = Checker { puzzle, deadline }.additions(target, options)?.into_iter().map(|(value, house)| {
        puzzle.follows.map_or(Hint::At(value, house), |rows| Hint::Same(value, rows.value(house.index())))
    });
    let cells = cells.collect_vec();
    let additions = cells.iter().map(|cell| exact(cell.formula(puzzle.size()))).collect();
    let mut ways =
        generate::finishes(puzzle, target, wording.deck(), &|hint| english(hint).is_some(), deadline)?;
    if ways.is_empty() {
        ways.push(cells);
    }
    let words = |hint: Hint| {
        deadline.check().map(|()| english(hint).unwrap_or_else(|| exact(hint.formula(puzzle.size()))))
    };
    let ways = ways.into_iter().map(|way| way.into_iter().map(words).collect()).try_collect()?;
    Ok(Offers { additions, ways })
}
