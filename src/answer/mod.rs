//! Finds an answer in free text, as a person or a language model wrote it, and marks it.
//!
//! | File | Job |
//! |---|---|
//! | `markup` | Takes off LaTeX, HTML and decoration |
//! | `names` | What the words in one cell stand for |
//! | `json`, `tables`, `lists`, `runs` | Find whatever has the shape of a grid |
//! | `sheet` | Tells which way round a table is, and what each column holds |
//! | `grid` | Picks the last grid among the attempts |
//! | `sentences`, `replies` | Read facts, and replies to the puzzle's questions |
//! | `claims` | What all these add up to |
//! | `cues` | Finds words and tags such as "the answer is" |
//! | `find` | Tells which of all these is the final answer |
//! | `progress` | Reads a part-filled grid, and a player's notes |
//! | `mark` | Compares it with the nearest solution |
//!
//! An answer is found without sight of the solution, so no choice among its readings can favour it.

mod claims;
mod cues;
mod find;
mod grid;
mod json;
mod lists;
mod mark;
mod markup;
mod names;
mod progress;
mod replies;
mod runs;
mod sentences;
mod sheet;
mod tables;

pub use claims::Answer;
pub use mark::{Mark, Marker, Marks, Mistake};
pub use markup::plain;
pub use names::Names;
pub use progress::{Progress, progress};

use crate::deadline::{Deadline, Timeout};

/// The final answer in a text, if there is one.
pub fn final_answer(names: &Names, text: &str, deadline: Deadline) -> Result<Option<Answer>, Timeout> {
    find::Finder { names, deadline }.final_answer(&plain(names.puzzle, text))
}
