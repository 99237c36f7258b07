//! A puzzle as it was read, with the phrases that have more than one meaning still open.

use super::Span;
use crate::puzzle::{Formula, Puzzle};

/// A phrase with several readings. It has one meaning across the puzzle.
#[derive(Clone, Debug, PartialEq)]
pub struct Doubt {
    pub phrase: String,
    /// Where it first stands.
    pub span: Span,
    /// Each in words that follow "read as". The one that assumes least comes first.
    pub readings: Vec<String>,
}

pub enum Meaning {
    Sure(Formula),
    /// It depends on a doubt. There is at least one variant.
    Open(Vec<Variant>),
}

/// What a clue means if some doubts are read in some way.
#[derive(Clone, Debug)]
pub struct Variant {
    /// Each is (doubt, reading).
    pub given: Vec<(usize, usize)>,
    pub formula: Formula,
}

#[derive(Clone, Debug)]
pub struct Draft {
    /// A clue with variants has its first one here.
    pub puzzle: Puzzle,
    pub doubts: Vec<Doubt>,
    /// The clues that depend on a doubt, by index. A reading that makes no sense has no variant.
    pub variants: Vec<(usize, Vec<Variant>)>,
    pub notes: Vec<String>,
    /// The story, which has no part in the puzzle.
    pub skipped: Vec<Span>,
}

impl From<Puzzle> for Draft {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, doubts: Vec::new(), variants: Vec::new(), notes: Vec::new(), skipped: Vec::new() }
    }
}
