//! The units into which a text is cut.

use crate::read::error::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// It has a sign of exact notation, though it may be English all the same.
    Exact,
    English,
    Question,
    /// A title, or a label such as "Clues:".
    Heading,
    /// Credits, markup, and instructions on the form of the answer.
    Matter,
    /// Part of an answer that was pasted with the puzzle.
    Key,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Marker {
    None,
    Bullet,
    Number(String),
}

/// A numbered or bulleted item, or one sentence of running text.
#[derive(Clone, Debug)]
pub struct Statement {
    pub form: Form,
    pub marker: Marker,
    /// Without its marker, items and options. It is empty for options that have no question above them.
    pub span: Span,
    pub sentences: Vec<Span>,
    /// What follows `#`.
    pub comment: String,
    pub paragraph: usize,
    /// Whether a list is set out later in the text, or it gives one itself and its other words can be left out.
    pub before_lists: bool,
    /// It gives a list, and words that may change what the clues mean, so it must be read.
    pub is_vital: bool,
    /// It has a marker, or stands under a heading such as "Clues", or in a run of one-line clues.
    pub among_clues: bool,
    /// The statements under "Exactly one of these is true:".
    pub items: Vec<Span>,
    /// The choices of a question, by their capital letters or their digits.
    pub options: Vec<(char, Span)>,
}
