//! Puts puzzles, and what is found about them, into words.

mod exact;
mod facts;
mod naming;
mod questions;
mod steps;
mod sums;

pub use exact::{clue_words, list_lines, show};
pub use naming::{Naming, capitalised, counted, listed, thousands};
