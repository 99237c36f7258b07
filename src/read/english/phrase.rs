//! The phrases that a sentence is scanned into.

use std::ops::Range;

use super::comparison::Comparison;
use super::mention::Mention;
use super::piece::Kind;
use super::position::Refusal;
use crate::puzzle::Set;

#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Phrase {
    /// It has no part in the logic.
    Word,
    Settled(Kind),
    Mention(Mention),
    /// "left of", with nothing to say how far.
    Side {
        right: bool,
    },
    /// "between", with nothing to say how far.
    Between,
    /// "or", with nothing to say whether both may hold.
    Or,
    /// "third" or "last", in the row or on a scale.
    Nth {
        nth: usize,
        from_end: bool,
        is_placed: bool,
    },
    Comparison(Comparison),
    /// With its count from the extreme: the second oldest is 2.
    Superlative(Comparison, usize),
    /// "but not both" or "or both".
    Both {
        allowed: bool,
    },
    Refused(Refusal),
}

#[derive(Clone, Debug)]
pub struct Found {
    pub phrase: Phrase,
    pub tokens: Range<usize>,
}

/// What phrases add to a sentence: the categories of the values that they surely name, and whether they
/// have a relation or a place.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gist {
    pub categories: Set,
    pub relates: bool,
}

impl Gist {
    /// Whether it has the makings of a clue: a value, and a relation or a value of another category.
    pub fn relates_things(self) -> bool {
        self.categories.has_several() || !self.categories.is_empty() && self.relates
    }

    #[inline(always)]
    pub fn with(self, phrase: &Phrase) -> Self {
        match phrase {
            Phrase::Mention(Mention { value, is_doubtful: false, .. }) => {
                Self { categories: self.categories | Set::of(value.category.index()), ..self }
            }
            Phrase::Word
            | Phrase::Settled(Kind::Not | Kind::Join(_))
            | Phrase::Mention(_)
            | Phrase::Or
            | Phrase::Both { .. } => self,
            _ => Self { relates: true, ..self },
        }
    }
}

impl Found {
    pub fn new(phrase: Phrase, tokens: Range<usize>) -> Self {
        Self { phrase, tokens }
    }

    pub fn is(&self, kind: Kind) -> bool {
        matches!(self.phrase, Phrase::Settled(own) if own == kind)
    }

    pub fn is_word(&self) -> bool {
        matches!(self.phrase, Phrase::Word)
    }

    pub fn is_join(&self) -> bool {
        matches!(self.phrase, Phrase::Settled(Kind::Join(_)) | Phrase::Or | Phrase::Both { .. })
    }
}
