//! A whole puzzle in exact notation, which reads back as the same puzzle.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::english::WORDS;
use crate::puzzle::{Category, Clue, Layout, Notation, Puzzle, Words, quoted};
use crate::read::letters::is_in;
use crate::read::lexicon::data::words;

const OPENERS: &str = words(WORDS, "opener");
const JOINERS: &str = words(WORDS, "joiner");
/// Comments line up, unless a clue is wider than this.
const COMMENT_COLUMN: usize = 44;

/// A clue as a line that can be read again.
pub fn clue_line(clue: &Clue, notation: &Notation) -> String {
    match &clue.words {
        Words::English(words) => words.split_whitespace().join(" "),
        Words::Exact { comment } if comment.is_empty() => notation.formula(&clue.formula),
        Words::Exact { comment } => format!("{}  # {comment}", notation.formula(&clue.formula)),
    }
}

/// A comment that is a sentence is a clue's own words, and anything less a remark on it.
pub(super) fn own_words(clue: &Clue) -> Option<&str> {
    match &clue.words {
        Words::English(words) => Some(words),
        Words::Exact { comment } => (comment.contains(' ') && !comment.starts_with(char::is_lowercase))
            .then(|| comment.trim_end_matches(" .")),
    }
}

/// A clue for a person.
pub fn clue_words(clue: &Clue, notation: &Notation) -> String {
    own_words(clue).map_or_else(|| clue_line(clue, notation), |words| words.split_whitespace().join(" "))
}

/// Whether a heading surely reads back with no quotes. Quoting one that would is harmless.
fn is_plain_heading(name: &str) -> bool {
    let words = name.split(' ').collect_vec();
    name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || " -/'&".contains(c))
        && words.len() < 5
        && !is_in(words[0], OPENERS)
        && words.iter().all(|word| !word.is_empty() && *word != "-")
}

/// The same for a value.
fn is_plain_value(value: &str) -> bool {
    let words = value.split(' ').collect_vec();
    let is_verb =
        |word: &&str| word.ends_with("n't") || word.ends_with('s') && word.starts_with(char::is_lowercase);
    !value.contains([',', '#', '"', ';', '|', '`', '\t', '=', '<', '>'])
        && !value.starts_with(['[', '(', '{', '*', '_', '\''])
        && !value.ends_with(['.', '?', '*', '_'])
        && words.iter().all(|word| !word.is_empty())
        && (words.len() == 1 || !is_in(words[0], "one") && !words.iter().any(|word| is_in(word, JOINERS)))
        && (words.len() < 3 || words.len() < 7 && !words[..words.len() - 1].iter().any(is_verb))
}

fn heading(name: &str) -> String {
    if is_plain_heading(name) { name.into() } else { quoted(name) }
}

pub fn list_lines(puzzle: &Puzzle) -> Vec<String> {
    // A list of one value is known for a list only by its quotes.
    let is_single = puzzle.size() == 1;
    let value =
        |value: &String| if is_plain_value(value) && !is_single { value.to_string() } else { quoted(value) };
    let heading = if is_single { quoted } else { heading };
    puzzle
        .lists
        .iter()
        .map(|list| format!("{}: {}", heading(&list.name), list.values.iter().map(value).join(", ")))
        .collect()
}

pub fn rows_line(puzzle: &Puzzle, follows: Category) -> String {
    format!("Rows follow {}.", heading(&puzzle.list(follows).name))
}

/// The layout, and the lists.
pub fn head_lines(puzzle: &Puzzle) -> Vec<String> {
    let notation = puzzle.notation();
    let layout = match puzzle.layout {
        Layout::Line => String::new(),
        Layout::Circle { from: None } => " in a circle".into(),
        Layout::Circle { from: Some(first) } => {
            format!(" in a circle, counted from {}", notation.value(first))
        }
        Layout::Rows(rows) => format!(" in {rows} rows"),
    };
    let frame = match puzzle.follows {
        Some(category) => rows_line(puzzle, category),
        None => format!("There are {} houses{layout}.", puzzle.size()),
    };
    [frame].into_iter().chain(list_lines(puzzle)).collect()
}

/// Each line with its comment, if it has one. A line that is empty is a comment alone.
pub fn commented(lines: &[(String, String)]) -> String {
    let widths = lines.iter().map(|line| line.0.width());
    let column = widths.filter(|&width| width <= COMMENT_COLUMN).max().unwrap_or(0);
    let line = |(line, comment): &(String, String)| {
        // To a simple reader, a line is a question if and only if it ends in `?`.
        let end = match (line.ends_with('?'), comment.ends_with('?')) {
            (false, true) => " .",
            (true, false) => " ?",
            _ => "",
        };
        match () {
            () if comment.is_empty() => line.clone(),
            () if line.is_empty() => format!("# {comment}{end}"),
            () => format!("{line}{}  # {comment}{end}", " ".repeat(column.saturating_sub(line.width()))),
        }
    };
    lines.iter().map(line).join("\n")
}
