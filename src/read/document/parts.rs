//! A text's parts as its typography shows them, for when its meaning cannot be read.

use itertools::Itertools;

use super::{Form, Marker, Statement, lines, listings, statements};
use crate::read::error::Span;

pub struct Parts {
    /// The lists that are set out, each with its heading.
    pub lists: Vec<Span>,
    /// The lines that hold only a comment, and the comments of lists, without their `#`.
    pub comments: Vec<String>,
    pub sentences: Vec<Sentence>,
}

/// A marked clue, a sentence of running text, or a question with its options.
pub struct Sentence {
    pub span: Span,
    pub is_marked: bool,
    pub is_question: bool,
}

impl Statement {
    /// With its items and options.
    pub fn whole(&self) -> Span {
        let parts = self.items.iter().chain(self.options.iter().map(|option| &option.1));
        parts.fold(self.span, |whole, part| whole.to(*part))
    }
}

pub fn parts(text: &str) -> Parts {
    let lines = lines(text);
    let listings = listings(text, &lines, None);
    let sentence = |statement: &Statement| Sentence {
        span: statement.whole(),
        is_marked: statement.marker != Marker::None,
        is_question: statement.form == Form::Question,
    };
    let statements = statements(text, &lines, &listings);
    let is_told =
        |statement: &&Statement| matches!(statement.form, Form::English | Form::Exact | Form::Question);
    let alone = text.lines().filter_map(|line| line.trim_start().strip_prefix('#'));
    let listed = listings.iter().flat_map(|listing| &lines[listing.lines.clone()]).map(|line| line.comment);
    let comments = alone.chain(listed).map(str::trim).filter(|words| !words.is_empty());
    Parts {
        lists: listings.iter().map(|listing| listing.span(text, &lines)).dedup().collect(),
        comments: comments.map(Into::into).collect(),
        sentences: statements.iter().filter(is_told).map(sentence).collect(),
    }
}
