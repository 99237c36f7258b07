//! Makes puzzles, and clues to `finish` a draft with.
//!
//! What is wished for, with one of the `themes` or a user's `own`, gives a `telling`, and one or more of those a `plan`.
//! That has `make` pick a solution and `draw` clues for it. With a user's words, their `wording` is read back.

mod dice;
mod draw;
mod finish;
mod make;
mod own;
mod plan;
mod telling;
mod themes;
mod wording;

pub use finish::{Offers, offers};
pub use make::{MAX_HERRINGS, Made};
pub use plan::{Finished, Plan};
pub use telling::{Unmet, Wishes};
pub use themes::{Style, THEMES, Theme};
#[cfg(test)]
pub use {
    dice::Dice,
    finish::finishes,
    make::{Request, generate},
    themes::Topic,
    wording::mean_the_same,
};
