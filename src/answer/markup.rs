//! Takes the typesetting off a text: LaTeX and HTML, ticks and pictures, and full-width punctuation.

use html5gum::{Token, Tokenizer};
use itertools::Itertools;

use crate::puzzle::Puzzle;

/// Commands of LaTeX that only choose a type for their argument.
const TYPES: [&str; 7] =
    ["\\text{", "\\textbf{", "\\textit{", "\\texttt{", "\\mathrm{", "\\mathbf{", "\\emph{"];
/// Each mark, and what stands for it. None of them denies or doubts what it is put on.
const MARKS: [(&str, &str); 12] = [
    ("\\hline", ""),
    ("\\toprule", ""),
    ("\\midrule", ""),
    ("\\bottomrule", ""),
    ("：", ": "),
    ("，", ", "),
    ("（", " ("),
    ("）", ")"),
    ("✓", ""),
    ("✔", ""),
    ("✅", ""),
    ("\u{fe0f}", ""),
];

/// Whatever is part of a listed value stays.
pub fn plain(puzzle: &Puzzle, text: &str) -> String {
    let is_listed = |mark: &str| puzzle.values().any(|value| puzzle.name(value).contains(mark));
    let mut text =
        latex_tables(&if text.contains("</") || text.contains("<br") || text.contains("<answer>") {
            html(text)
        } else {
            text.into()
        });
    for command in TYPES {
        if text.contains(command) && !is_listed(command) {
            let mut pieces = text.split(command);
            let start = pieces.next().map(String::from);
            text = start.into_iter().chain(pieces.map(|piece| piece.replacen('}', "", 1))).collect();
        }
    }
    let mut boxes = text.split("\\boxed{");
    let mut unboxed = boxes.next().unwrap_or("").to_owned();
    for piece in boxes {
        let is_maths = |c: char| "$\\[]() ".contains(c);
        unboxed.truncate(unboxed.trim_end_matches(is_maths).len());
        let (inner, rest) = piece.split_once('}').unwrap_or((piece, ""));
        // Within a sentence, a box only stresses its words.
        let label = if unboxed.is_empty() || unboxed.ends_with('\n') { "Final answer:" } else { "" };
        unboxed += &format!("{label} {inner} {}", rest.trim_start_matches(is_maths));
    }
    text = unboxed;
    for (mark, meaning) in MARKS {
        if text.contains(mark) && !is_listed(mark) {
            text = text.replace(mark, meaning);
        }
    }
    // Plants, food, games, buildings and animals. Faces and hands, which may be doubts, come after them.
    let is_picture = |c: char| ('🌰'..='🐿').contains(&c);
    if !puzzle.values().any(|value| puzzle.name(value).contains(is_picture)) {
        text.retain(|c| !is_picture(c));
    }
    text
}

/// Draws each `tabular` and `array` with bars. A box round one says that it is the answer.
fn latex_tables(text: &str) -> String {
    let mut pieces = text.split("\\begin{");
    let mut plain = pieces.next().unwrap_or("").to_owned();
    for piece in pieces {
        let table = ["tabular}", "array}"].iter().find_map(|name| {
            let (_columns, rest) = piece.strip_prefix(name)?.split_once('}')?;
            rest.split_once("\\end{").and_then(|(rows, rest)| Some((rows, rest.strip_prefix(name)?)))
        });
        let Some((rows, rest)) = table else {
            plain += &format!("\\begin{{{piece}");
            continue;
        };
        if let Some(before) = plain.trim_end().strip_suffix("\\boxed{") {
            plain.replace_range(before.len().., "\nFinal answer:");
        }
        let row = |row: &str| {
            row.split_whitespace().join(" ").replace('&', "|").replace("\\|", "&").replace("\\$", "$")
        };
        plain += &format!("\n{}\n{rest}", rows.split("\\\\").map(row).join("\n"));
    }
    plain
}

/// Draws each row of a table with bars, and puts a label in place of an `<answer>` tag.
fn html(text: &str) -> String {
    let (mut plain, mut is_in_table) = (String::new(), false);
    for token in Tokenizer::new(text).flatten() {
        let (name, is_start) = match &token {
            Token::StartTag(tag) => (String::from_utf8_lossy(&tag.name), true),
            Token::EndTag(tag) => (String::from_utf8_lossy(&tag.name), false),
            Token::String(words) | Token::Comment(words) => {
                let words = String::from_utf8_lossy(words);
                plain += &if is_in_table { words.replace('\n', " ") } else { words.into() };
                continue;
            }
            _ => continue,
        };
        let attributes = match &token {
            Token::StartTag(tag) => {
                tag.attributes.values().map(|value| format!("{} ", String::from_utf8_lossy(value))).join("")
            }
            _ => String::new(),
        };
        is_in_table ^= name == "table" && is_start != is_in_table;
        plain += &match (&*name, is_start) {
            ("answer" | "solution" | "final_answer", true) => format!("\nFinal answer: {attributes}"),
            ("tr", true) => "\n|".into(),
            ("td" | "th", false) => " |".into(),
            ("br", _) => ", ".into(),
            ("s" | "del" | "strike", _) => "~~".into(),
            ("p" | "div" | "li", _) if is_in_table => " ".into(),
            ("answer" | "solution" | "final_answer" | "table" | "p" | "div" | "li", _) => "\n".into(),
            (
                "b" | "i" | "u" | "em" | "strong" | "span" | "code" | "td" | "th" | "tr" | "thead" | "tbody",
                _,
            )
            | (_, false) => String::new(),
            (other, true) => format!("<{other}>"),
        };
    }
    plain
}
