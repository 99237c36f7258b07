//! From text to a [`Draft`] of a puzzle, or to errors that say where and why. It never calls a solver.
//!
//! It says what it is sure of, and no more. The passes, in order:
//!
//! 1. Turn the bytes into plain `text`, and cut that into the statements of a `document`.
//! 2. Read what it declares into a `scene`: lists, layout and groups. With no lists, work them out from the clues.
//! 3. Read each clue as `exact` notation, or else as English. The `lexicon` gives its words every sense that they can
//!    have, and the `grammar` finds its parses. `ground` gives each its meaning in the puzzle's `setting`, and each word
//!    its licence, if it has one. Parses that make no sense go, and those that differ are a [`Doubt`].
//! 4. `account` for every sentence. A reading is certain, a [`Guess`] or missing, and what is missing is [`SetAside`]
//!    or refused.

mod account;
mod document;
mod draft;
mod error;
mod exact;
mod grammar;
mod ground;

pub mod lexicon;
mod scene;
mod setting;
mod text;

pub use account::{MAX_ERRORS, Matcher, count_values, fact, facts, query, recast, reframed};
pub use document::{parts, unwrapped};
pub use draft::{Assumption, Doubt, Draft, Guess, SetAside, Source, Usual, Variant};
pub use error::{Error, Span, Unread, quote};
pub use exact::looks_exact;
pub use lexicon::data::sections;
pub use scene::{Fate, Kind, Outline, Places, outline};
pub use setting::usage::GENERATED;
pub use text::{MAX_BYTES, characters, clean, decode, letters, not_text, too_long};

use crate::deadline::Deadline;

/// Reads a text that has been through [`decode`] or [`clean`].
pub fn puzzle(text: &str, deadline: &Deadline) -> Result<Draft, Unread> {
    let draft = draft(text, deadline)?;
    if draft.errors.is_empty() { Ok(draft) } else { Err(draft.errors.into()) }
}

/// Reads all that can be read. It fails only where the lists or the layout cannot.
pub fn draft(text: &str, deadline: &Deadline) -> Result<Draft, Unread> {
    let drafts = scene::read(text)?
        .into_iter()
        .map(|(scene, statements)| account::read(text, scene, &statements, deadline));
    let mut drafts: Vec<_> = drafts.collect::<Result<_, _>>()?;
    let likeliest = drafts.remove(0);
    Ok(Draft { sortings: drafts, ..likeliest })
}

/// Reads only the layout that a text sets out, if it sets out one.
pub fn places(text: &str) -> Result<Option<Places>, Vec<Error>> {
    Ok(scene::read(text)?.swap_remove(0).0.places)
}
