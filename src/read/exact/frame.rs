//! The line that says how the houses stand, or what the rows follow.

use super::names::Names;
use super::parser::Parser;
use super::tokens::unquote;
use crate::puzzle::{Layout, MAX_SIZE, Puzzle};
use crate::read::error::{Error, Span, quote};

/// It is read before the lists are known, so names are kept as their spans.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frame {
    /// `There are 6 houses.`
    Line { houses: usize },
    /// `There are 6 houses in 2 rows.`
    Rows { houses: usize, rows: usize },
    /// `There are 6 houses in a circle, counted from Ana.`
    Circle { houses: usize, from: Option<Span> },
    /// `Rows follow Price.`
    Follows(Span),
}

/// `None` unless the whole line is a frame. Letter case, spacing and the full stop are free.
pub fn frame(text: &str, line: Span) -> Option<Result<Frame, Error>> {
    let body = line.text(text).trim();
    let body = body.strip_suffix('.').unwrap_or(body).trim_end();
    if let Some(name) = after(body, "rows follow").filter(|name| !name.is_empty()) {
        return Some(Ok(Frame::Follows(Span::of(name, text))));
    }
    let (houses, rest) = number(after(body, "there are")?)?;
    let frame = match after(rest, "houses")? {
        "" => Frame::Line { houses },
        rest if after(rest, "in a circle") == Some("") => Frame::Circle { houses, from: None },
        rest => match after(rest, "in a circle , counted from").filter(|name| !name.is_empty()) {
            Some(name) => Frame::Circle { houses, from: Some(Span::of(name, text)) },
            None => {
                let (rows, rest) = number(after(rest, "in")?)?;
                after(rest, "rows").filter(|rest| rest.is_empty()).map(|_| Frame::Rows { houses, rows })?
            }
        },
    };
    let fault = match frame {
        _ if !(1..=MAX_SIZE).contains(&houses) => {
            format!("the number of houses must be from 1 to the limit of {MAX_SIZE}")
        }
        Frame::Rows { rows, .. } if !houses.is_multiple_of(rows) => {
            format!("{houses} houses do not make that many rows of equal length")
        }
        _ => return Some(Ok(frame)),
    };
    Some(Err(Error::at(line, fault)))
}

impl Frame {
    pub fn houses(self) -> Option<usize> {
        match self {
            Self::Line { houses } | Self::Rows { houses, .. } | Self::Circle { houses, .. } => Some(houses),
            Self::Follows(_) => None,
        }
    }

    /// Sets the layout of a puzzle whose lists are as long as [`Self::houses`], or what its rows follow.
    pub fn apply(self, text: &str, puzzle: &mut Puzzle) -> Result<(), Error> {
        match self {
            Self::Line { .. } => puzzle.layout = Layout::Line,
            Self::Rows { rows, .. } => puzzle.layout = Layout::Rows(rows),
            Self::Circle { from, .. } => {
                let names = Names::new(puzzle);
                let value = |name: Span| {
                    names
                        .value(None, name.text(text), name)
                        .or_else(|_| Parser::new(text, name, &names)?.lone_value())
                };
                puzzle.layout = Layout::Circle { from: from.map(value).transpose()? };
            }
            Self::Follows(span) => {
                let name = unquote(span.text(text)).map_or_else(|| span.text(text).into(), |(name, _)| name);
                let category = Names::new(puzzle).category(&name, span)?;
                if !puzzle.list(category).twins().is_empty() {
                    return Err(Error::at(
                        span,
                        format!("{} has unnamed values, so the rows cannot follow it", quote(&name)),
                    ));
                }
                puzzle.follows = Some(category);
            }
        }
        Ok(())
    }
}

/// What follows these words.
fn after<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    words.split(' ').try_fold(text, |text, word| {
        let (start, rest) = text.split_at_checked(word.len())?;
        let is_whole = word == "," || !rest.starts_with(char::is_alphanumeric);
        (start.eq_ignore_ascii_case(word) && is_whole).then(|| rest.trim_start())
    })
}

/// The number that the text starts with, and what follows it.
fn number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_once(char::is_whitespace)?;
    digits
        .bytes()
        .all(|byte| byte.is_ascii_digit())
        .then(|| (digits.parse().unwrap_or(usize::MAX), rest.trim_start()))
}
