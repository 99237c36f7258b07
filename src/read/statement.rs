//! The units into which a text is cut.

use super::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker<'a> {
    None,
    Bullet,
    Number(&'a str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// It has a sign of exact notation.
    Exact,
    English,
    Question,
    /// What leads up to a question in its sentence: "Now," or "If Ana has the cat,".
    Lead,
    /// It ends in a colon, or is a row of a table.
    Heading,
}

/// A numbered or bulleted item, or one sentence of running text.
#[derive(Clone, Copy, Debug)]
pub struct Statement<'a> {
    pub form: Form,
    pub marker: Marker<'a>,
    pub span: Span,
    pub comment: &'a str,
    pub paragraph: usize,
    /// Whether a list comes later in the text.
    pub before_lists: bool,
    /// It is one line of nothing but words.
    pub is_bare: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It is understood, or the puzzle is refused.
    Clue,
    /// Story that could be a clue: it is one if it reads as one, and is otherwise skipped with a note.
    Aside,
    Story,
    /// Part of an answer that was pasted with the puzzle. It is skipped with a note.
    Key,
    Question,
}

/// Words that label a clue, as in "Clue 3:".
pub const LABELS: [&str; 9] =
    ["clue", "hint", "fact", "rule", "statement", "premise", "constraint", "condition", "no."];

pub fn is_label_word(word: &str) -> bool {
    let word = word.strip_suffix("(s)").or(word.strip_suffix(['s', 'S'])).unwrap_or(word);
    LABELS.iter().any(|label| label.eq_ignore_ascii_case(word))
}
