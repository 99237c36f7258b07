//! Draws an error: its file, line and column, and the line itself with a marker.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::terminal::{Style, printable};
use crate::read::{Error, MAX_ERRORS, Span};

/// The line on which a span starts, cut in two there.
pub fn around(span: Span, text: &str) -> [&str; 2] {
    let (before, after) = text.split_at(span.start);
    [before.rsplit('\n').next(), after.split(['\n', '\r']).next()].map(Option::unwrap_or_default)
}

/// The line and the column at which a span starts, both from 1.
pub fn place(span: Span, text: &str) -> (usize, usize) {
    (span.line(text), around(span, text)[0].chars().count() + 1)
}

pub fn draw(errors: &[Error], origin: &str, text: &str, style: Style) -> String {
    let mut drawn: String = errors
        .iter()
        .take(MAX_ERRORS)
        .map(|error| draw_one(error, &printable(origin), text, style))
        .collect();
    if errors.len() >= MAX_ERRORS {
        drawn += &format!("note: stopped after {MAX_ERRORS} errors\n");
    }
    drawn
}

fn draw_one(error: &Error, origin: &str, text: &str, style: Style) -> String {
    let message = printable(&error.message);
    let help: String = error.help.iter().map(|help| style.wrap("  help: ", &printable(help))).collect();
    let start = |message: &str| style.wrap("error: ", message).replacen("error:", &style.red("error:"), 1);
    let Some(span) = error.span else { return start(&format!("{origin}: {message}")) + &help };

    let (line, column) = place(span, text);
    let [before, after] = around(span, text);
    let gutter = " ".repeat(line.to_string().len());
    // A long line is cut down to the part around the marker.
    let room = style.width.unwrap_or(160).saturating_sub(gutter.len() + 10);
    let (before, is_cut) = within(before.chars().rev(), room.saturating_sub(after.width().min(room / 2)));
    let before: String = before.chars().rev().collect();
    let before = if is_cut { format!("...{before}") } else { before };
    let (shown, is_cut) = within(after.chars(), room.saturating_sub(before.width()).max(8));
    let marker =
        "^".repeat(after[..after.len().min(span.end - span.start)].width().min(shown.width()).max(1));
    format!(
        "{}{gutter}--> {origin}:{line}:{column}\n{line} | {before}{shown}{}\n{gutter} | {}{}\n{help}",
        start(&message),
        if is_cut { "..." } else { "" },
        " ".repeat(before.width()),
        style.red(&marker),
    )
}

/// As many characters as fit the width, and whether any were left out.
fn within(characters: impl Iterator<Item = char>, width: usize) -> (String, bool) {
    let (mut text, mut used) = (String::new(), 0);
    for c in characters.map(|c| if c == '\t' { ' ' } else { c }) {
        used += c.width().unwrap_or(1).max(1);
        if used > width {
            return (text, true);
        }
        text.push(c);
    }
    (text, false)
}
