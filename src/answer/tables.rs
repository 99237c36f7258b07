//! Cuts the lines of a table into cells: Markdown, `a | b | c`, CSV, tabs, and columns lined up with spaces.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::puzzle::MAX_SIZE;

/// Rows of cells, as they were written.
pub type Cells = Vec<Vec<String>>;

/// Rows and columns past this many are not looked at. So many are no right answer in any case.
pub const MAX_LINES: usize = 3 * MAX_SIZE;

pub const BARS: [char; 4] = ['|', '│', '┃', '║'];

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
    let has_stroke = || line.chars().tuple_windows().any(|(a, b)| is_stroke(a) && (is_stroke(b) || b != ' '));
    line.trim().is_empty() || is_drawn && has_stroke()
}

pub fn between_bars(line: &str) -> Vec<String> {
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
pub fn lined_up(lines: &[&str]) -> Cells {
    let pieces = |line: &&str| {
        let (line, mut column) = (line.strip_prefix("# ").unwrap_or(line), 0);
        let starts = line.split("  ").map(|piece| {
            let start = column + piece.len() - piece.trim_start().len();
            column += piece.width() + 2;
            (start, piece.trim().to_owned())
        });
        starts.filter(|(_, piece)| !piece.is_empty()).take(MAX_LINES).collect_vec()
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

/// With the quoting of CSV.
pub fn separated(lines: &[&str], delimiter: u8) -> Cells {
    let (text, mut builder) = (lines.join("\n"), csv::ReaderBuilder::new());
    let reader = builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let cells = |record: csv::StringRecord| record.iter().map(|cell| cell.trim().into()).collect();
    reader.into_records().flatten().map(cells).collect()
}
