//! Takes the typesetting off a text: LaTeX and HTML, ticks and pictures, and full-width punctuation.

use itertools::Itertools;

use crate::puzzle::Puzzle;

/// Commands of LaTeX that only choose a type for their argument.
const TYPES: [&str; 7] =
    ["\\text{", "\\textbf{", "\\textit{", "\\texttt{", "\\mathrm{", "\\mathbf{", "\\emph{"];
/// Each mark, and what stands for it. None of them denies or doubts what it is put on.
const MARKS: [(&str, &str); 27] = [
    ("<solution>", "<answer>"),
    ("</solution>", "</answer>"),
    ("<final_answer>", "<answer>"),
    ("</final_answer>", "</answer>"),
    ("<br>", ", "),
    ("<br/>", ", "),
    ("<br />", ", "),
    ("<b>", ""),
    ("</b>", ""),
    ("<i>", ""),
    ("</i>", ""),
    ("<strong>", ""),
    ("</strong>", ""),
    ("<em>", ""),
    ("</em>", ""),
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
    let mut text = html_tables(&latex_tables(text));
    for command in TYPES {
        if text.contains(command) && !is_listed(command) {
            let mut pieces = text.split(command);
            let start = pieces.next().map(String::from);
            text = start.into_iter().chain(pieces.map(|piece| piece.replacen('}', "", 1))).collect();
        }
    }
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

/// Draws each row of an HTML table with bars.
fn html_tables(text: &str) -> String {
    let row = |piece: &str| {
        let (row, rest) = piece.split_once("</tr>")?;
        let cells = row
            .split("<t")
            .skip(1)
            .filter_map(|cell| Some(cell.split_once('>')?.1.split("</t").next()?.trim()));
        let rest = ["</thead>", "<tbody>"]
            .iter()
            .fold(rest.trim_start(), |rest, tag| rest.trim_start_matches(tag).trim_start());
        Some(format!("\n| {} |\n{rest}", cells.format(" | ")))
    };
    let mut pieces = text.split("<tr");
    let start = pieces.next().map(String::from);
    start.into_iter().chain(pieces.map(|piece| row(piece).unwrap_or_else(|| format!("<tr{piece}")))).collect()
}
