//! Puts puzzles, and what is found about them, into words.

mod exact;
mod naming;

pub use exact::{clue_words, show};
pub use naming::{Naming, capitalised, counted, listed};
