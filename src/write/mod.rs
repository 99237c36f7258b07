//! Puts puzzles, and what is found about them, into words.

mod clues;
mod exact;
mod facts;
mod hint;
mod naming;
mod plain;
mod questions;
mod setting;
mod sheet;
mod staircase;
mod steps;
mod sums;
mod voice;

pub use clues::Speaker;
pub use exact::{clue_line, clue_words, commented, head_lines, list_lines, rows_line};
pub use hint::Hint;
pub use naming::{Naming, capitalised, counted, listed, thousands};
pub use plain::{Plain, Sides};
pub use setting::{Setting, cardinal};
pub use sheet::{Handout, Key, Sheet, document};
pub use voice::{Role, Scale, Voice};
