//! The rules of puzzle English, each beside its meaning. They are data, in the `.rules` files here.
//!
//! A phrase's name stands alone on a line, with its rules indented below it:
//!
//! ```text
//! Clause
//!   if Clause ,? then Clause  => if($1, $2)  +1
//! ```
//!
//! - An item is a `Phrase`, a [`Class`] in capitals, or words such as `left|right`. It may end in `?`, `*` or `+`.
//! - `$1` is the first item that is a phrase, a class, or words marked with `@`.
//! - With no `=>`, a rule means its only such item, or `nil` if it has none or several.
//! - `+1` is a cost: the reading is less usual, and counts only where no cheaper one makes sense.
//!
//! `build.rs` compiles them, the `chart` applies those that pass the `sieve`, and `ground` gives each [`Node`] of a
//! meaning its sense. A word of an open class needs a licence, whether or not the meaning keeps it.

pub mod chart;
pub mod rules;
mod sieve;
mod tree;

use std::sync::LazyLock;

use rules::{Item, Rule, Rules, Symbol, Template};
use sieve::Sieve;
pub use tree::{Class, Node, Tree};

pub static GRAMMAR: Rules = include!(concat!(env!("OUT_DIR"), "/clues.rs"));

/// The rules of `scene.rules` stand apart, so that their words do not become words of a clue's grammar.
pub static STORY: Rules = include!(concat!(env!("OUT_DIR"), "/story.rs"));
pub static STORY_SIEVE: LazyLock<Sieve> = LazyLock::new(|| Sieve::new(&STORY, 1 << Class::Noun as u32, []));

pub static SIEVE: LazyLock<Sieve> = LazyLock::new(|| {
    // Nearly every sentence has these, so they would sift out little.
    let classes = [Class::Value, Class::Noun, Class::Verb, Class::Any, Class::End];
    let words = GRAMMAR.spelt().filter(|word| matches!(word.0, "the" | "is" | "of")).map(|word| word.1);
    Sieve::new(&GRAMMAR, classes.into_iter().map(|class| 1 << class as u32).sum(), words)
});
