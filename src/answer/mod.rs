//! Finds an answer in free text, as a person or a language model wrote it, and marks it.
//!
//! | File | Job |
//! |---|---|
//! | `words`, `names` | Say what each word is, by the reader's tokens and its matcher of names |
//! | `markup`, `json` | Turn LaTeX, HTML and JSON into plain lines |
//! | `blocks` | Tells the grids from the other lines |
//! | `tables`, `columns`, `lists`, `ticks` | Read a grid in each of its forms, into a `sheet` |
//! | `facts`, `replies` | Read statements, and replies to the puzzle's questions |
//! | `sentences` | Says whether a clause is a claim, a harmless remark, or not understood |
//! | `claims` | What all these add up to |
//! | `find`, `progress` | Tell which of them is the final answer, or what a player has so far |
//! | `mark` | Compares it with the nearest solution |
//!
//! An answer is found without sight of the solution, so no choice among its readings can favour it.

mod blocks;
mod claims;
mod columns;
mod facts;
mod find;
mod json;
mod lists;
mod mark;
mod markup;
mod names;
mod progress;
mod replies;
mod sentences;
mod sheet;
mod tables;
mod ticks;
mod words;

pub use claims::Answer;
pub use find::final_answer;
pub use mark::{Mark, Marker, Marks, Mistake, Part};
pub use names::Names;
pub use progress::{Progress, progress};
