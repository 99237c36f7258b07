//! Finds an answer in free text, as a person or a language model wrote it, and marks it.
//!
//! | File | Job |
//! |---|---|
//! | `markup` | Takes off LaTeX, HTML and decoration |
//! | `names` | What the words in one cell stand for |
//! | `json`, `tables`, `lists`, `runs` | Find whatever has the shape of a grid |
//! | `sheet` | Tells which way round a table is, and what each column holds |
//! | `grid` | Gives the grids of a text, last first |
//! | `sentences`, `replies` | Read facts, and replies to the puzzle's questions |
//! | `claims` | What all these add up to |
//! | `words`, `pieces` | Say whether a sentence is a claim, a harmless remark, or not understood |
//! | `find` | Tells which of all these is the final answer |
//! | `progress`, `ticks` | Read a part-filled grid, and a player's notes |
//! | `mark` | Compares it with the nearest solution |
//!
//! An answer is found without sight of the solution, so no choice among its readings can favour it.

mod claims;
mod find;
mod grid;
mod json;
mod lists;
mod mark;
mod markup;
mod names;
mod pieces;
mod progress;
mod replies;
mod runs;
mod sentences;
mod sheet;
mod tables;
mod ticks;
mod words;

pub use claims::Answer;
pub use find::Found;
pub use mark::{Mark, Marker, Marks, Mistake, Part};

pub use names::Names;
pub use progress::{Progress, progress};

use crate::deadline::{Deadline, Timeout};

/// The final answer in a text. `own` are words that zebra itself puts after an answer to this puzzle.
pub fn final_answer(names: &Names, text: &str, own: &[&str], deadline: Deadline) -> Result<Found, Timeout> {
    let said = ["</think>", "</thinking>"].iter().filter_map(|end| Some(text.rfind(end)? + end.len())).max();
    let text = &text[said.unwrap_or(0)..];
    if text.contains("<think>") || text.contains("<thinking>") {
        return Ok(Err(None));
    }
    let text = own.iter().fold(markup::plain(names.puzzle, text), |text, own| text.replace(own, ""));
    let text = json::unpacked(&text);
    find::final_answer(names, &text, deadline)
}
