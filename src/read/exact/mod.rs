//! Exact notation, a line at a time: [`read`] for a clue, and [`question`].
//!
//! Each takes the puzzle's whole text and the span of the line, without its label and its comment.

mod names;
mod parser;
mod tokens;

pub use names::Names;
pub use tokens::unquote;

use super::error::{Error, Span};
use crate::puzzle::{Formula, Query, Test};
use parser::Parser;

/// Whether the clue has a sign that English never has.
pub fn looks_exact(clue: &str) -> bool {
    let tests_parity = |word: &str| {
        clue.match_indices(word).any(|(at, _)| clue[at + word.len()..].trim_start().starts_with('('))
    };
    clue.bytes().filter(|byte| matches!(byte, b'<' | b'=' | b'>')).count() > 0
        || !clue.is_ascii() && clue.contains(['≠', '≤', '≥'])
        || clue.contains('(') && ["odd", "even", "ODD", "EVEN", "Odd", "Even"].into_iter().any(tests_parity)
}

/// Reads a clue. The puzzle of the `names` has its layout already.
pub fn read(text: &str, span: Span, names: &Names) -> Result<Formula, Error> {
    Parser::new(text, span, names)?.clue(".")
}

/// Reads a clue that ends in `?`, which asks whether it holds.
pub fn question(text: &str, span: Span, names: &Names) -> Result<Query, Error> {
    let formula = Parser::new(text, span, names)?.clue("?")?;
    Ok(Query::YesNo { given: Vec::new(), test: Test::Holds, formula })
}
