//! The lines of exact notation that set out a layout: "There are 6 houses in a circle.", "Rows follow Price."

use itertools::Itertools;

use super::model::Kind;
use super::set_out::spelling;
use super::size::within_limit;
use crate::puzzle::{Category, List, Puzzle, Value};
use crate::read::document::{Line, Mark};
use crate::read::error::{Error, Span, quote};
use crate::read::exact::category;
use crate::read::text::letters::after;

#[derive(Default)]
pub struct Head<'a> {
    pub houses: Option<(usize, Kind)>,
    follows: Option<&'a str>,
    counted_from: Option<&'a str>,
    pub lines: Vec<Span>,
}

pub fn rows(size: usize, rows: usize, span: Span) -> Result<Kind, Error> {
    match rows {
        1 => Ok(Kind::Row),
        2.. if size.is_multiple_of(rows) => Ok(Kind::Rows(rows)),
        _ => Err(Error::at(span, format!("{size} places do not make {rows} rows of one length"))),
    }
}

impl<'a> Head<'a> {
    /// Takes the first line of each kind out of the lines.
    pub fn take(text: &str, lines: &mut Vec<Line<'a>>) -> Result<Self, Error> {
        let (mut head, mut at) = (Self::default(), 0);
        while let Some(line) = lines.get(at) {
            let span = Span::of(line.body, text);
            if head.read(line, span)? {
                head.lines.push(span);
                lines.remove(at);
            } else {
                at += 1;
            }
        }
        Ok(head)
    }

    fn read(&mut self, line: &Line<'a>, span: Span) -> Result<bool, Error> {
        let body = line.body.strip_suffix('.').unwrap_or(line.body);
        if let Some(name) = after(body, "rows follow ").filter(|_| self.follows.is_none()) {
            self.follows = Some(name.trim());
            return Ok(true);
        }
        let parts = after(body, "there are ").and_then(|rest| rest.split_once(" houses"));
        let Some((count, rest)) = parts.filter(|(count, _)| {
            count.bytes().all(|byte| byte.is_ascii_digit())
                && self.houses.is_none()
                && line.marker == Mark::None
        }) else {
            return Ok(false);
        };
        let size =
            within_limit(count.parse().ok(), Span::new(span.start + 10, span.start + 10 + count.len()))?;
        let name = rest.strip_prefix(" in a circle, counted from ");
        let kind = match rest.strip_prefix(" in ").and_then(|rest| rest.strip_suffix(" rows")?.parse().ok()) {
            Some(count) => rows(size, count, span)?,
            None if rest.is_empty() => Kind::Row,
            None if rest == " in a circle" || name.is_some() => Kind::Circle,
            None => return Ok(false),
        };
        (self.houses, self.counted_from) = (Some((size, kind)), name);
        Ok(true)
    }

    /// The list that the rows follow.
    pub fn follows(&self, text: &str, lists: &[List]) -> Result<Option<Category>, Error> {
        self.follows.map(|name| category(lists, &spelling(name), Span::of(name, text))).transpose()
    }

    /// The value that a circle is counted from.
    pub fn counted_from(&self, text: &str, lists: &[List]) -> Result<Option<Value>, Error> {
        let Some(name) = self.counted_from else { return Ok(None) };
        let puzzle = Puzzle::with_lists(lists.to_vec());
        let is_it = |value: &Value| {
            puzzle.notation().value(*value) == name || puzzle.name(*value).eq_ignore_ascii_case(name)
        };
        let missing = |_| {
            Error::at(
                Span::of(name, text),
                format!("{} is not a listed value, or is in two lists", quote(name)),
            )
        };
        puzzle.values().filter(is_it).exactly_one().map(Some).map_err(missing)
    }
}
