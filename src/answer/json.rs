//! Finds tables in JSON, also where it is broken.
//!
//! A parser that follows the standard gives nothing once a quote is out of place. This one keeps what it has read
//! up to the fault, and starts again at the next bracket.

use std::ops::Range;

use itertools::Itertools;

use super::names::is_among;
use super::sheet::{Cells, MAX_LINES};

const MAX_DEPTH: usize = 16;

enum Node {
    Text(String),
    /// An object, or an array, whose members have no keys.
    Group(Vec<(Option<String>, Node)>, Range<usize>),
}

/// Everything that could be a table, with its place in the text.
pub fn tables(text: &str) -> Vec<(Range<usize>, Cells)> {
    let (mut parser, mut tables) = (Parser { text, at: 0, is_lost: false }, Vec::new());
    while let Some(skipped) = parser.rest().find(['{', '[']) {
        (parser.at, parser.is_lost) = (parser.at + skipped, false);
        parser.group(0).collect(&mut tables);
    }
    tables
}

/// Each object that holds an answer becomes a line for each of its members, so that all of them are read.
pub fn unpacked(text: &str) -> String {
    let (mut parser, mut plain, mut done) = (Parser { text, at: 0, is_lost: false }, String::new(), 0);
    while let Some(skipped) = parser.rest().find(['{', '[']) {
        (parser.at, parser.is_lost) = (parser.at + skipped, false);
        let object = parser.group(0);
        let Node::Group(members, range) = &object else { continue };
        let is_answer = |key: &str| is_among(key, "answer answers final_answer solution solutions");
        // A list at the end of a sentence gets a line of its own.
        if !parser.is_lost && text[range.clone()].starts_with("[(") {
            plain += &format!("{}\n", &text[done..range.start]);
            done = range.start;
        }
        if parser.is_lost || !members.iter().flat_map(|member| &member.0).any(|key| is_answer(key)) {
            continue;
        }
        let spelt = |node: &Node| match node {
            Node::Group(members, _) if members.iter().all(|(key, node)| key.is_none() && node.is_text()) => {
                members.iter().map(|member| member.1.text()).join(", ")
            }
            Node::Group(_, range) => format!("\n{}", &text[range.clone()]),
            Node::Text(words) => format!("{}{words}", if words.contains('\n') { "\n" } else { "" }),
        };
        let mut lines = members.iter().map(|(key, node)| match key.as_deref().unwrap_or("") {
            key if is_answer(key) => format!("Final answer: {}", spelt(node)),
            key => format!("{key}:\n{}", spelt(node)),
        });
        // In zebra's own results, any one solution stands for all, and the other fields claim nothing.
        let own = object.get("status").and(object.get("answers")).zip(object.get("solutions"));
        let lines = match (own, object.get("text").and(object.get("solution"))) {
            (Some((answers, solutions)), _) => {
                let replies: Option<Vec<_>> = answers
                    .members()
                    .iter()
                    .map(|(_, own)| own.get("answer").map(spelt).filter(|reply| reply != "null"))
                    .collect();
                solutions
                    .members()
                    .iter()
                    .take(1)
                    .map(|first| spelt(&first.1))
                    .chain(replies.into_iter().flatten())
                    .join("\n\n")
            }
            (None, Some(solution)) if object.get("seed").is_some() => spelt(solution),
            _ => lines.join("\n"),
        };
        plain += &format!("{}\n{lines}\n", &text[done..range.start]);
        done = range.end;
    }
    plain + &text[done..]
}

impl Node {
    fn get(&self, key: &str) -> Option<&Self> {
        self.members().iter().find(|member| member.0.as_deref() == Some(key)).map(|member| &member.1)
    }

    fn members(&self) -> &[(Option<String>, Node)] {
        if let Self::Group(members, _) = self { members } else { &[] }
    }

    /// As one cell. Several values stay several, so that they match none.
    fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Group(members, _) => members.iter().map(|(_, member)| member.text()).join(" or "),
        }
    }

    fn is_text(&self) -> bool {
        matches!(self, Self::Text(_))
    }

    /// Whether it is a list of texts, or an object whose members are texts or such lists.
    fn is_row(&self) -> bool {
        let is_list =
            |node: &Self| node.members().iter().all(|(key, member)| key.is_none() && member.is_text());
        !self.is_text()
            && self.members().iter().all(|(key, node)| node.is_text() || key.is_some() && is_list(node))
    }

    fn collect(&self, tables: &mut Vec<(Range<usize>, Cells)>) {
        let Self::Group(members, range) = self else { return };
        let rows = members.iter().filter(|(_, member)| member.is_row()).take(MAX_LINES).collect_vec();
        if members.iter().all(|(_, member)| member.is_text()) {
            let line =
                |(key, node): &(Option<String>, Node)| key.iter().cloned().chain([node.text()]).collect();
            return tables.push((range.clone(), members.iter().map(line).collect()));
        }
        if !rows.is_empty() {
            tables.push((range.clone(), table(&rows)));
        }
        // One of several rows is no table by itself, unless it holds whole lists.
        let is_plain_row =
            |node: &Self| rows.len() > 1 && node.members().iter().all(|member| member.1.is_text());
        members
            .iter()
            .filter(|(_, member)| !is_plain_row(member))
            .for_each(|(_, member)| member.collect(tables));
    }
}

/// Each row's own key comes first. Keys within the rows become headings.
fn table(rows: &[&(Option<String>, Node)]) -> Cells {
    let keys = rows.iter().flat_map(|(_, row)| row.members()).filter_map(|(key, _)| key.as_deref());
    let keys = keys.unique_by(|key| key.to_lowercase()).take(MAX_LINES).collect_vec();
    let line = |(label, row): &&(Option<String>, Node)| {
        let under = |heading: &&str| {
            let is_under =
                |key: &Option<String>| key.as_ref().is_some_and(|key| key.eq_ignore_ascii_case(heading));
            row.members()
                .iter()
                .filter(|(key, _)| is_under(key))
                .map(|(_, cell)| cell.text())
                .dedup()
                .join(" or ")
        };
        let unkeyed = row.members().iter().filter(|(key, _)| key.is_none()).map(|(_, cell)| cell.text());
        label.iter().cloned().chain(keys.iter().map(under)).chain(unkeyed).collect()
    };
    let corner = rows[0].0.as_ref().map(|_| "");
    let headings = corner.iter().chain(&keys).map(|&key| key.into()).collect();
    (!keys.is_empty()).then_some(headings).into_iter().chain(rows.iter().map(line)).collect()
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    /// After a fault, every open group is closed.
    is_lost: bool,
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Passes over spaces, commas and comments, and gives the next character.
    fn peek(&mut self) -> Option<char> {
        loop {
            let rest = self.rest().trim_start_matches(|c: char| c.is_whitespace() || c == ',');
            self.at = self.text.len() - rest.len();
            let end = match () {
                () if rest.starts_with("//") || rest.starts_with("# ") => "\n",
                () if rest.starts_with("/*") => "*/",
                () => return rest.chars().next(),
            };
            self.at += rest.find(end).map_or(rest.len(), |at| at + end.len());
        }
    }

    /// It starts at a bracket.
    fn group(&mut self, depth: usize) -> Node {
        let (start, is_object, mut members) = (self.at, self.rest().starts_with('{'), Vec::new());
        self.at += 1;
        let mut end = self.at;
        while !self.is_lost {
            if matches!(self.peek(), Some('}' | ']')) {
                self.at += 1;
                end = self.at;
                break;
            }
            let Some(member) = self.member(is_object, depth) else {
                self.is_lost = true;
                break;
            };
            match (member, members.last_mut()) {
                // A string with no key, as in `"Pet": "cat", "dog"`, is a second value.
                ((None, stray), Some((_, Node::Text(last)))) if is_object => {
                    *last += &format!(", {}", stray.text())
                }
                (member, _) => members.push(member),
            }
            end = self.at;
        }
        Node::Group(members, start..end)
    }

    fn member(&mut self, has_key: bool, depth: usize) -> Option<(Option<String>, Node)> {
        let is_quoted = self.rest().starts_with(['"', '\'']);
        let key = if has_key { Some(self.text(":")?) } else { None };
        if has_key {
            if self.peek() != Some(':') {
                return key.filter(|_| is_quoted).map(|stray| (None, Node::Text(stray)));
            }
            self.at += 1;
        }
        if matches!(self.peek()?, '{' | '[') {
            return (depth < MAX_DEPTH).then(|| (key, self.group(depth + 1)));
        }
        let mut text = self.text("")?;
        // Words after a string, as in `"cat" or "dog"`, are part of the value.
        let rest = self.rest();
        let is_end = |&(at, c): &(usize, char)| {
            "\n,:{}[]#".contains(c) || ["//", "/*"].iter().any(|start| rest[at..].starts_with(start))
        };
        let (end, stop) = rest.char_indices().find(is_end).unwrap_or((rest.len(), '\n'));
        if stop != ':' {
            self.at += end;
            text += rest[..end].trim_end();
        }
        Some((key, Node::Text(text)))
    }

    /// A string in either kind of quote, or bare words up to a mark of JSON or one of `stops`.
    fn text(&mut self, stops: &str) -> Option<String> {
        let (first, rest) = (self.peek()?, self.rest());
        if !matches!(first, '"' | '\'') {
            let end = rest.find(|c| "\n,{}[]".contains(c) || stops.contains(c)).unwrap_or(rest.len());
            self.at += end;
            return (end > 0).then(|| rest[..end].trim().into());
        }
        let mut characters = rest.char_indices().skip(1);
        while let Some((at, c)) = characters.next().filter(|&(_, c)| c != '\n') {
            if c == '\\' {
                characters.next();
            } else if c == first && (c == '"' || !rest[at + 1..].starts_with(char::is_alphabetic)) {
                self.at += at + 1;
                return Some(
                    serde_json::from_str(&rest[..=at]).unwrap_or_else(|_| rest[1..at].replace('\\', "")),
                );
            }
        }
        // An open string takes its whole line, or each of the line's brackets would scan it again.
        self.at += rest.find('\n').unwrap_or(rest.len());
        None
    }
}
