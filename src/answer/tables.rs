//! Finds tables that are drawn in lines: Markdown, `a | b | c`, CSV, tabs, and columns lined up with spaces.

use std::ops::Range;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::names::{self, Names};
use super::sheet::Cells;
use crate::read::Span;

const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// What stands between the cells of a line.
#[derive(Clone, Copy, PartialEq)]
pub enum Divider {
    Bar,
    Spaces,
    /// A tab, a semicolon or a comma, with the quoting of CSV.
    Byte(u8),
}

pub struct Table<'t> {
    pub divider: Divider,
    lines: Vec<&'t str>,
}

pub fn divider(names: &Names, line: &str) -> Option<Divider> {
    let text = line.trim_matches(' ');
    let is_in_value = || {
        line.split([',', '\t'])
            .flat_map(|cell| cell.split("  "))
            .all(|cell| !cell.contains(BARS) || !names.spelt(cell).is_empty())
    };
    let is_prose = text.ends_with(['.', ':', '!']) && (text.contains(", ") || text.contains("; "));
    match () {
        // A value of CSV may have a bar in it.
        () if text.contains(BARS) && !is_in_value() => Some(Divider::Bar),
        () if line.trim_start().contains('\t') || line.matches('\t').count() > 1 => {
            Some(Divider::Byte(b'\t'))
        }
        () if unbulleted(text).contains("  ") && !text.contains(", ") => Some(Divider::Spaces),
        () if is_prose => None,
        () => [b';', b','].into_iter().find(|&byte| text.contains(char::from(byte))).map(Divider::Byte),
    }
}

/// The line without its bullet, or the marks of a heading or a quotation.
pub fn unbulleted(line: &str) -> &str {
    let line = line.trim();
    let rest = line.trim_start_matches(['-', '*', '+', '•', '#', '>']);
    if rest.starts_with(char::is_whitespace) { rest.trim_start() } else { line }
}

/// Whether the line is empty, or only draws a border.
pub fn is_rule(line: &str) -> bool {
    let is_stroke = |c: char| "-=".contains(c) || ('─'..='╿').contains(&c) && !BARS.contains(&c);
    let is_drawn =
        line.chars().all(|c| is_stroke(c) || c.is_whitespace() || BARS.contains(&c) || "+:".contains(c));
    let has_stroke = line.chars().tuple_windows().any(|(a, b)| is_stroke(a) && (is_stroke(b) || b != ' '));
    line.trim().is_empty() || is_drawn && has_stroke
}

/// Each run of lines with the same divider, and its place in the text.
pub fn tables<'t>(names: &Names, text: &'t str) -> Vec<(Range<usize>, Table<'t>)> {
    let (mut runs, mut is_open, mut has_gap) = (Vec::<(Divider, Vec<&str>)>::new(), false, false);
    let count = |line: &str, byte: u8| line.matches(char::from(byte)).count();
    for line in text.lines() {
        if is_rule(line) {
            has_gap |= line.trim().is_empty();
            continue;
        }
        let (kind, last) = (divider(names, line), runs.last_mut().filter(|_| is_open));
        let is_label = || names.house(line).is_some() || names.category(line).is_some();
        // Rows may have empty lines between them, but a second table starts as the first did.
        let opening = |line: &str| {
            line.split(|c| BARS.contains(&c) || ",;\t".contains(c))
                .map(names::words)
                .find(|words| !words.is_empty())
        };
        let starts_again = |lines: &[&str]| {
            has_gap && (lines.len() > names.puzzle.size() || opening(lines[0]) == opening(line))
        };
        is_open = true;
        match (last, kind) {
            (Some((open, lines)), Some(kind)) if *open == kind && !starts_again(lines) => lines.push(line),
            (Some((Divider::Spaces, lines)), _) if !has_gap && (is_label() || line.trim().contains("  ")) => {
                lines.push(line)
            }
            // A cell of CSV may hold another divider.
            (Some((Divider::Byte(byte), lines)), Some(Divider::Byte(_)))
                if !has_gap && count(line, *byte) == count(lines[0], *byte) =>
            {
                lines.push(line)
            }
            (_, Some(kind)) => runs.push((kind, vec![line])),
            (_, None) => is_open = false,
        }
        has_gap = false;
    }
    let span = |lines: &[&str]| Span::of(lines[0], text).to(Span::of(lines[lines.len() - 1], text));
    runs.into_iter().map(|(divider, lines)| (span(&lines).range(), Table { divider, lines })).collect()
}

impl Table<'_> {
    pub fn cells(&self) -> Cells {
        match self.divider {
            Divider::Bar => self.lines.iter().map(|line| between_bars(line)).collect(),
            Divider::Spaces => lined_up(&self.lines),
            Divider::Byte(byte) => separated(&self.lines, byte),
        }
    }
}

fn between_bars(line: &str) -> Vec<String> {
    let line = unbulleted(line);
    let line = line.strip_prefix(BARS).unwrap_or(line);
    let (mut cells, mut cell, mut characters) = (Vec::new(), String::new(), line.chars().peekable());
    while let Some(c) = characters.next() {
        match c {
            '\\' => cell.push(characters.next_if(char::is_ascii_punctuation).unwrap_or(c)),
            _ if BARS.contains(&c) => cells.push(std::mem::take(&mut cell)),
            _ => cell.push(c),
        }
    }
    cells.into_iter().chain([cell]).map(|cell| cell.trim().into()).collect()
}

/// In a line with cells missing, each goes under the nearest cell of the fullest line.
fn lined_up(lines: &[&str]) -> Cells {
    let pieces = |line: &&str| {
        let mut column = 0;
        let starts = line.split("  ").map(|piece| {
            let start = column + piece.len() - piece.trim_start().len();
            column += piece.width() + 2;
            (start, piece.trim().to_owned())
        });
        starts.filter(|(_, piece)| !piece.is_empty()).take(super::sheet::MAX_LINES).collect_vec()
    };
    let rows = lines.iter().map(pieces).collect_vec();
    let fullest = rows.iter().rev().max_by_key(|row| row.len()).into_iter().flatten();
    let starts = fullest.map(|&(start, _)| start).collect_vec();
    let spread = |row: Vec<(usize, String)>| {
        let (mut cells, mut spare) = (Vec::new(), starts.len() - row.len());
        for (start, piece) in row {
            let nearest = starts.iter().position_min_by_key(|other| other.abs_diff(start)).unwrap_or(0);
            let skipped = nearest.saturating_sub(cells.len()).min(spare);
            spare -= skipped;
            cells.extend(std::iter::repeat_n(String::new(), skipped).chain([piece]));
        }
        cells
    };
    rows.into_iter().map(spread).collect()
}

fn separated(lines: &[&str], delimiter: u8) -> Cells {
    let (text, mut builder) = (lines.join("\n"), csv::ReaderBuilder::new());
    let reader = builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    reader
        .into_records()
        .flatten()
        .map(|record| record.iter().map(|cell| cell.trim().into()).collect())
        .collect()
}
