//! Cuts a text into statements with spans: titles, clues and their sub-items, questions and their options.
//!
//! The passes, in order: split the `lines`; find each `listing` and its `items`; and `cut` the rest into
//! `sentences`, `questions` and `matter`. They judge by `words` alone, and know none of the puzzle's values.

mod cut;
pub mod faults;
mod items;
mod lines;
mod listing;
mod matter;
mod parts;
mod questions;
mod sentences;
mod statement;
#[cfg(test)]
mod tests;
mod unwrap;
pub mod words;

pub use cut::statements;
pub use items::{is_predicated, plain};
pub use lines::{Line, Mark, split as lines};
pub use listing::{Listing, candidates, commonest_length, find as listings, is_clear};
pub use parts::{Sentence, parts};
pub use sentences::counts_truths;
pub use statement::{Form, Marker, Statement};
pub use unwrap::unwrapped;
