//! Takes the typesetting off a text. A table in LaTeX or HTML comes out drawn with bars.

use html5gum::{Token, Tokenizer};
use itertools::Itertools;

use super::json;
use super::names::Names;
use super::words::LABEL;

/// Commands of LaTeX that only choose a type for their argument.
const TYPES: [&str; 7] =
    ["\\text{", "\\textbf{", "\\textit{", "\\texttt{", "\\mathrm{", "\\mathbf{", "\\emph{"];
const RULES: [&str; 4] = ["\\hline", "\\toprule", "\\midrule", "\\bottomrule"];

/// Tags of HTML that say nothing.
const SILENT: &str = "b i u em strong span code pre ul ol h1 h2 h3 td th thead tbody";
const MARKS: [(&str, &str); 4] = [("->", "→"), ("=>", "→"), ("（", " ("), ("）", ")")];

/// Whatever is part of a listed value stays.
pub fn plain(names: &Names, text: &str) -> String {
    let is_listed = |mark: &str| names.puzzle.values().any(|value| names.puzzle.name(value).contains(mark));
    let is_html = ["</", "<br", "<answer>"].iter().any(|tag| text.contains(tag) && !is_listed(tag));
    let mut text = latex_tables(&if is_html { html(text) } else { text.into() });
    for command in TYPES {
        if text.contains(command) && !is_listed(command) {
            let mut pieces = text.split(command);
            let start = pieces.next().map(String::from);
            text = start.into_iter().chain(pieces.map(|piece| piece.replacen('}', "", 1))).collect();
        }
    }
    for (mark, plain) in MARKS {
        if text.contains(mark) && !is_listed(mark) {
            text = text.replace(mark, plain);
        }
    }
    json::plain(names, &unboxed(&text))
}

/// A box that opens a line is the final answer. Within a sentence, it only stresses its words.
fn unboxed(text: &str) -> String {
    let mut boxes = text.split("\\boxed{");
    let mut plain = boxes.next().unwrap_or("").to_owned();
    for piece in boxes {
        let is_maths = |c: char| "$\\[]() ".contains(c);
        plain.truncate(plain.trim_end_matches(is_maths).len());
        let (inner, rest) = piece.split_once('}').unwrap_or((piece, ""));
        let label = if plain.is_empty() || plain.ends_with('\n') { LABEL } else { "" };
        plain += &format!("{label} {inner} {}", rest.trim_start_matches(is_maths));
    }
    plain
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
            plain.replace_range(before.len().., &format!("\n{LABEL}"));
        }
        let row = |row: &str| {
            let row = RULES.iter().fold(row.to_owned(), |row, rule| row.replace(rule, ""));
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
        let lossy = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        // A tag's name and its attributes, or no name and the text.
        let (name, words) = match token {
            Token::StartTag(tag) => {
                (lossy(&tag.name), tag.attributes.values().map(|own| lossy(own)).join(" "))
            }
            Token::EndTag(tag) => (format!("/{}", lossy(&tag.name)), String::new()),
            // What is hidden is as good as struck out.
            Token::Comment(words) => (String::new(), format!("~~{}~~", lossy(&words))),
            Token::String(words) if is_in_table => (String::new(), lossy(&words).replace('\n', " ")),
            Token::String(words) => (String::new(), lossy(&words)),
            _ => continue,
        };
        is_in_table = name == "table" || is_in_table && name != "/table";
        plain += &match (name.trim_start_matches('/'), name.starts_with('/')) {
            ("", _) => words,
            ("answer" | "solution" | "final_answer", false) => format!("\n{LABEL} {words}  "),
            ("tr", false) => "\n|".into(),
            ("td" | "th", true) => " |".into(),
            ("br", _) => ", ".into(),
            ("s" | "del" | "strike", _) => "~~".into(),
            ("p" | "div" | "li", _) if is_in_table => " ".into(),
            ("answer" | "solution" | "final_answer" | "table" | "p" | "div" | "li", _) => "\n".into(),
            (other, false) if !SILENT.split(' ').contains(&other) => format!("<{other}>"),
            _ => String::new(),
        };
    }
    plain
}
