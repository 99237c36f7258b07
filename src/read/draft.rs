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

/// Something taken as true that the text does not say. Every verdict carries it as a condition.
#[derive(Clone, Debug, PartialEq)]
pub struct Assumption {
    pub span: Span,
    /// Words that follow "if", such as "'Katya' means Katja".
    pub condition: String,
}

/// A clue, or a part of one, that was left out. That can only add solutions.
#[derive(Clone, Debug, PartialEq)]
pub struct SetAside {
    /// The label of the clue.
    pub label: String,
    pub span: Span,
    /// The words that were left out, on one line.
    pub words: String,
}

/// What became of a sentence that is no clue or question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(test), expect(dead_code, reason = "the reader records only story"))]
pub enum Fate {
    Title,
    List,
    /// It sets the layout, the numbering or the like.
    Scene,
    /// It has no part in the puzzle.
    Story,
}

#[derive(Clone, Debug)]
pub struct Draft {
    /// A clue with variants has its first one here.
    pub puzzle: Puzzle,
    pub doubts: Vec<Doubt>,
    /// The clues that depend on a doubt, by index. A reading that makes no sense has no variant.
    pub variants: Vec<(usize, Vec<Variant>)>,
    /// Settling the draft adds those for its doubts, its assumptions and what was set aside.
    pub notes: Vec<String>,
    /// Settling the draft adds the reading that it chose for each doubt.
    pub assumptions: Vec<Assumption>,
    pub set_aside: Vec<SetAside>,
    /// In the order of the text.
    pub fates: Vec<(Span, Fate)>,
}

impl From<Puzzle> for Draft {
    fn from(puzzle: Puzzle) -> Self {
        Self {
            puzzle,
            doubts: Vec::new(),
            variants: Vec::new(),
            notes: Vec::new(),
            assumptions: Vec::new(),
            set_aside: Vec::new(),
            fates: Vec::new(),
        }
    }
}
