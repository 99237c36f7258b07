//! What went wrong in a text, and where.

use std::ops::Range;

use itertools::Itertools;

use crate::deadline::Timeout;

/// A range of bytes in the puzzle's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// Where `part`, a slice of `text`, lies in it.
    pub fn of(part: &str, text: &str) -> Self {
        let start = part.as_ptr() as usize - text.as_ptr() as usize;
        Self::new(start, start + part.len())
    }

    pub fn to(self, last: Self) -> Self {
        Self::new(self.start.min(last.start), self.end.max(last.end))
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub fn text(self, text: &str) -> &str {
        &text[self.start..self.end]
    }

    /// The text on one line, with single spaces.
    pub fn words(self, text: &str) -> String {
        self.text(text).split_whitespace().join(" ")
    }

    /// The line on which it starts, from 1.
    pub fn line(self, text: &str) -> usize {
        text[..self.start].matches(['\n', '\r']).count() + 1
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// `None` for a fault of the text as a whole.
    pub span: Option<Span>,
    pub message: String,
    pub help: Vec<String>,
}

impl Error {
    pub fn at(span: Span, message: impl Into<String>) -> Self {
        Self { span: Some(span), ..Self::whole(message) }
    }

    pub fn whole(message: impl Into<String>) -> Self {
        Self { span: None, message: message.into(), help: Vec::new() }
    }

    pub fn help(mut self, help: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.help.extend(help.into_iter().map(Into::into));
        self
    }
}

impl From<Error> for Vec<Error> {
    fn from(error: Error) -> Self {
        vec![error]
    }
}

/// Why a text gave no puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unread {
    /// There is at least one error.
    Refused(Vec<Error>),
    Timeout,
}

impl From<Vec<Error>> for Unread {
    fn from(errors: Vec<Error>) -> Self {
        Self::Refused(errors)
    }
}

impl From<Error> for Unread {
    fn from(error: Error) -> Self {
        Self::Refused(vec![error])
    }
}

impl From<Timeout> for Unread {
    fn from(_: Timeout) -> Self {
        Self::Timeout
    }
}

/// Quotes a user's words in a message, cut short if they are long.
pub fn quote(words: &str) -> String {
    match words.char_indices().nth(200) {
        Some((cut, _)) => format!("\"{}...\"", &words[..cut]),
        None => format!("\"{words}\""),
    }
}

/// The name that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let distances = names.map(|name| (edits(word, name), name));
    distances
        .filter(|&(edits, _)| edits <= (word.chars().count().min(64) + 1) / 3)
        .min_by_key(|&(edits, _)| edits)
        .map(|found| found.1)
}

pub fn did_you_mean<'a>(word: &str, names: impl Iterator<Item = &'a str>) -> Option<String> {
    nearest(word, names).map(|name| format!("did you mean {}?", quote(name)))
}

/// How many letters must be added, dropped, changed or swapped with the next.
pub fn edits(a: &str, b: &str) -> usize {
    let [a, b] = [a, b].map(|text| text.chars().flat_map(char::to_lowercase).take(64).collect::<String>());
    strsim::osa_distance(&a, &b)
}
