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
//! `build.rs` compiles them, and `ground` gives each node of a meaning its sense.

use std::sync::LazyLock;

use super::rules::{Item, Rule, Rules, Symbol, Template};
use super::sieve::Sieve;

/// The senses that the lattice gives to words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// A listed value.
    Value,
    /// A listed value as a verb: "paints".
    Doing,
    /// An amount that may be a listed value, or a house's number.
    Figure,
    /// A number with its unit, a time or a date.
    Amount,
    /// A whole number with no unit.
    Number,
    Ordinal,
    /// A noun or an adjective.
    Noun,
    Person,
    /// What places or times are counted in.
    Step,
    Time,
    Title,
    Adverb,
    /// A verb in its base, present or past form.
    Verb,
    /// A participle, or an adjective that works as one.
    Part,
    /// A verb that compares: "beat".
    Passes,
    Says,
    /// A comparative, a superlative, and the adjective of either.
    More,
    Most,
    Adjective,
    /// Any word but one on the truth of the clues.
    Any,
    /// Such a word that names no value.
    Word,
    /// Such a word that relates nothing.
    Plain,
    /// A `Word` that is no hedge.
    Sober,
    /// No word: the place before a comma, a bracket or the end.
    End,
}

/// What each [`Class`] is called in a meaning. There, a person, a step and a time are nouns like any other.
#[rustfmt::skip]
const LEAVES: [&str; 24] = [
    "VALUE", "DOING", "FIGURE", "AMOUNT", "NUMBER", "ORDINAL", "NOUN", "NOUN", "NOUN", "NOUN", "TITLE", "ADVERB",
    "VERB", "PART", "PASSES", "SAYS", "MORE", "MOST", "ADJECTIVE", "ANY", "WORD", "PLAIN", "SOBER", "END",
];

pub static GRAMMAR: Rules = include!(concat!(env!("OUT_DIR"), "/grammar.rs"));

pub static SIEVE: LazyLock<Sieve> = LazyLock::new(|| {
    // Nearly every sentence has these, so they would sift out little.
    let classes = [
        Class::Value,
        Class::Noun,
        Class::Verb,
        Class::Any,
        Class::Word,
        Class::Plain,
        Class::Sober,
        Class::End,
    ];
    let words = GRAMMAR.spelt().filter(|word| matches!(word.0, "the" | "is" | "of")).map(|word| word.1);
    Sieve::new(&GRAMMAR, classes.into_iter().map(|class| 1 << class as u32).sum(), words)
});
