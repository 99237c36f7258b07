//! Exact notation, a line at a time: [`read`] for a clue, and [`question`].
//!
//! Each takes the puzzle's whole text and the span of the line, without its label and its comment.

mod ask;
mod names;
mod parser;
mod tokens;

pub use names::{Names, category};
pub use tokens::unquote;

use super::error::{Error, Span};
use crate::puzzle::{Formula, Query, Test};
use parser::Parser;

/// Whether the clue has a sign that English never has.
pub fn looks_exact(clue: &str) -> bool {
    let tests_parity = |word: &str| {
        clue.match_indices(word).any(|(at, _)| clue[at + word.len()..].trim_start().starts_with('('))
    };
    asks(clue)
        || clue.bytes().filter(|byte| matches!(byte, b'<' | b'=' | b'>')).count() > 0
        || !clue.is_ascii() && clue.contains(['≠', '≤', '≥'])
        || clue.contains('(') && ["odd", "even", "ODD", "EVEN", "Odd", "Even"].into_iter().any(tests_parity)
}

/// Whether it is a question in the notation's own words.
pub fn asks(line: &str) -> bool {
    line.starts_with("ask ") && line.ends_with('?')
}

/// Reads a clue. The puzzle of the `names` has its layout already.
pub fn read(text: &str, span: Span, names: &Names) -> Result<Formula, Error> {
    Parser::new(text, span, names)?.clue(".")
}

/// Reads a question: one that starts with `ask`, or a clue that ends in `?`.
pub fn question(text: &str, span: Span, names: &Names) -> Result<Query, Error> {
    if asks(span.text(text)) {
        return Parser::new(text, span, names)?.question();
    }
    let formula = Parser::new(text, span, names)?.clue("?")?;
    Ok(Query::YesNo { given: Vec::new(), test: Test::Holds, formula })
}
