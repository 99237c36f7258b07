//! A puzzle as it was read, with the phrases that have more than one meaning still open.

use super::error::{Error, Span};
use super::scene::{Fate, Places, Scene};
use super::setting::usage::Usage;
use crate::puzzle::{Formula, Puzzle, Query};

/// A phrase with several readings. It has one meaning across the puzzle, unless it `is_local`.
#[derive(Clone, Debug, PartialEq)]
pub struct Doubt {
    pub phrase: String,
    /// Where it first stands.
    pub span: Span,
    /// Each in words that follow "read as". The one that assumes least comes first. Those of whole parses are empty
    /// until the draft is settled.
    pub readings: Vec<String>,
    pub usual: Usual,
    pub is_local: bool,
    /// Phrases of one family, such as "left of" and "right of", are read alike.
    pub family: Option<&'static str>,
}

/// Which reading of a doubt is the usual one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usual {
    Neither,
    First,
    /// The first, and so plainly that taking it needs no note.
    Silent,
}

impl Doubt {
    pub fn new(
        phrase: &str,
        span: Span,
        readings: impl IntoIterator<Item = impl Into<String>>,
        usual: Usual,
    ) -> Self {
        let readings = readings.into_iter().map(Into::into).collect();
        Self { phrase: phrase.into(), span, readings, usual, is_local: false, family: None }
    }

    pub fn local(self) -> Self {
        Self { is_local: true, ..self }
    }

    /// What taking this reading assumes.
    pub fn assumption(&self, pick: usize) -> Assumption {
        let condition = format!("'{}' means {}", self.phrase, self.readings[pick].trim_matches('"'));
        Assumption { span: self.span, condition }
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        let is_here = !self.is_local && !other.is_local || self.span == other.span;
        self.family.is_some() && self.family == other.family
            || is_here && self.phrase == other.phrase && self.readings == other.readings
    }
}

/// What a clue or a question means if some doubts are read in some way.
#[derive(Clone, Debug)]
pub struct Variant<T> {
    /// Each is (doubt, reading).
    pub given: Vec<(usize, usize)>,
    pub meaning: T,
}

/// Something taken as true that the text does not say. Every verdict carries it as a condition.
#[derive(Clone, Debug, PartialEq)]
pub struct Assumption {
    pub span: Span,
    /// Words that follow "if", such as "'Katya' means Katja".
    pub condition: String,
}

/// A sentence, or a remark within one, that was left out.
#[derive(Clone, Debug, PartialEq)]
pub struct SetAside {
    /// The label of the clue.
    pub label: String,
    pub span: Span,
    /// The words that were left out, on one line.
    pub words: String,
    /// Why they were not read.
    pub why: Error,
    pub names_a_value: bool,
    /// Whether they stand outside the clues, so that the text does not have their label.
    pub is_story: bool,
}

impl SetAside {
    pub fn place(&self) -> String {
        if self.is_story { "the story".into() } else { format!("clue {}", self.label) }
    }
}

/// A clue whose reading is not certain.
#[derive(Clone, Debug, PartialEq)]
pub struct Guess {
    /// Its index among the clues.
    pub clue: usize,
    pub span: Span,
    /// What has no licence.
    pub why: Error,
    /// What it would say if those words denied it, or turned it round.
    pub opposites: Vec<Formula>,
}

/// Where a clue or a question stands in the text, whether it was read or not.
#[derive(Clone, Debug)]
pub struct Source {
    /// A question has none.
    pub label: Option<String>,
    /// With its items or options.
    pub span: Span,
    /// The index of its clue or question, if it gave one.
    pub read: Option<usize>,
    /// What follows its `#`.
    pub comment: String,
}

#[derive(Clone, Debug, Default)]
pub struct Draft {
    /// A clue with variants has its first one here.
    pub puzzle: Puzzle,
    /// Where its lists were worked out from the clues, the drafts of the other ways to sort their values.
    pub sortings: Vec<Draft>,
    pub doubts: Vec<Doubt>,
    /// The clues that depend on a doubt, by index. A reading that makes no sense has no variant.
    pub variants: Vec<(usize, Vec<Variant<Formula>>)>,
    /// The same for the multiple-choice questions.
    pub choices: Vec<(usize, Vec<Variant<Query>>)>,
    /// Settling the draft adds those for its doubts, its assumptions and what was set aside.
    pub notes: Vec<String>,
    /// Settling the draft adds the reading that it chose for each doubt.
    pub assumptions: Vec<Assumption>,
    pub guesses: Vec<Guess>,
    pub set_aside: Vec<SetAside>,
    /// What could be neither read nor set aside. With any of these, the puzzle is only a part of what was meant.
    pub errors: Vec<Error>,
    pub sources: Vec<Source>,
    /// In the order of the text.
    pub fates: Vec<(Span, Fate)>,
    /// What later questions are read against. Its lists are in the puzzle.
    pub(super) scene: Scene,
    /// The words that its story and its clues license.
    pub(super) usage: Usage,
    pub(super) is_order_implied: bool,
}

impl Draft {
    /// Whether some of its lists were worked out from its clues.
    pub fn is_inferred(&self) -> bool {
        self.scene.is_inferred
    }

    /// Whether its rows are ranked by something that only its clues speak of, and that it may not mean to settle.
    pub fn has_unasked_order(&self) -> bool {
        self.is_order_implied && self.puzzle.lists.len() > 1
    }

    /// The layout that its text sets out.
    pub fn places(&self) -> Option<&Places> {
        self.scene.places.as_ref()
    }
}

impl From<Puzzle> for Draft {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, ..Self::default() }
    }
}
