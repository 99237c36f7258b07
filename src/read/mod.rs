//! From text to a [`Draft`] of a puzzle, or to errors that say where and why. It never calls a solver.
//!
//! A word counts for nothing only where a rule says so. The passes, in order:
//!
//! 1. [`decode`] the bytes, and cut the text into the statements of a `document`.
//! 2. Read what it declares into a `scene`: lists, layout and groups. With no lists, `infer` them from the clues.
//! 3. Read each clue as `exact` notation, or else as an English `sentence`. The `lexicon` gives its words every sense
//!    that they can have, and the `chart` finds its parses under those `rules` of the `grammar` that pass the
//!    `sieve`. Each is given its meaning in the puzzle's `setting` by `ground`. Parses that make no sense go, and
//!    those that differ are a [`Doubt`].
//! 4. `account` for every statement, in a `ledger`. The `fate` of an `english` one is to be a clue, a question
//!    (`asked`), story, a word on the truth of the clues (`frames`), set aside, or a `refusal`.

mod account;
mod asked;
mod chart;
mod decode;
mod document;
mod draft;
mod english;
mod error;
mod exact;
mod fate;
mod frames;
mod grammar;
mod ground;
mod infer;
mod later;
mod ledger;
mod letters;
mod lexicon;
mod outline;
mod refusal;
mod rules;
mod scene;
mod sentence;
mod setting;
mod sieve;
mod signs;
mod verbs;

pub use decode::{MAX_BYTES, characters, clean, decode, not_text, too_long};
pub use draft::{Assumption, Doubt, Draft, Fate, SetAside, Usual, Variant};
pub use error::{Error, Span, Unread, quote};
pub use later::{Matcher, fact, query};
pub use ledger::MAX_ERRORS;
pub use outline::{Outline, outline};
pub use refusal::lists_found;
pub use scene::{Kind, Places};

use crate::deadline::Deadline;

/// Reads a text that has been through [`decode`] or [`clean`].
pub fn puzzle(text: &str, deadline: &Deadline) -> Result<Draft, Unread> {
    let (scene, statements) = scene::read(text)?;
    account::read(text, scene, &statements, deadline)
}

/// Reads only the layout that a text sets out, if it sets out one.
pub fn places(text: &str) -> Result<Option<Places>, Vec<Error>> {
    Ok(scene::read(text)?.0.places)
}
