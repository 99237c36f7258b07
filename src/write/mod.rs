//! Puts puzzles, and what is found about them, into words.
//!
//! Each list has a `voice`, and perhaps a `scale`: a theme's, one that is `heard` in `samples` of the puzzle's own
//! clues, or else a plain one, by its `heading`. With the `setting`, those make the puzzle's `naming`, in which `facts`,
//! `clues`, `plain` paraphrases, `steps` and `questions` are all told. A `sheet` is for printing, and `exact` for reading
//! again.

mod clues;
mod drawing;
mod english;
mod exact;
mod facts;
mod heading;
mod heard;
mod hint;
mod naming;
mod plain;
mod questions;
mod samples;
mod scale;
mod setting;
mod sheet;
mod staircase;
mod steps;
mod voice;

pub use crate::read::letters::capitalised;
pub use english::{counted, listed, noun, thousands};
pub use exact::{clue_line, clue_words, commented, head_lines, list_lines, rows_line};
pub use heading::{Heading, Sort, has_people, is_concrete};
pub use hint::Hint;
pub use naming::Naming;
pub use scale::Scale;
pub use setting::Setting;
pub use sheet::{Handout, Key, Sheet, document};
pub use voice::{Cast, Role, Voice};
