//! The words and tags with which a text says where its answer is.

use itertools::Itertools;

use super::names::{self, is_among};

/// "Answer:", "the solution is", a heading "Final answer", or `\boxed`.
#[derive(Clone, Copy)]
pub struct Cue {
    /// Where the text goes on after it.
    pub start: usize,
    /// Whether it says that this answer is the final one.
    pub is_final: bool,
}

/// What the last `<answer>` tag holds, and the text after it. Tags that stand side by side are joined.
pub fn tagged(text: &str) -> Option<(String, &str)> {
    const OPEN: &str = "<answer>";
    const CLOSE: &str = "</answer>";
    let lower = text.to_ascii_lowercase();
    let Some(last) = lower.rfind(CLOSE) else {
        let rest = &text[lower.rfind(OPEN)? + OPEN.len()..];
        return (names::words(rest).first()? != "tags").then(|| (rest.into(), ""));
    };
    let (mut contents, mut end) = (Vec::new(), Some(last));
    while let Some((close, open)) = end.and_then(|close| Some((close, lower[..close].rfind(OPEN)?))) {
        contents.push(&text[open + OPEN.len()..close]);
        end = lower[..open].rfind(CLOSE).filter(|&before| {
            names::words(&text[before + CLOSE.len()..open]).iter().all(|word| is_among(word, "or and"))
        });
    }
    (!contents.is_empty()).then(|| (contents.iter().rev().dedup().join("\n"), &text[last + CLOSE.len()..]))
}

/// In the order of the text.
pub fn all(text: &str) -> Vec<Cue> {
    let lower = text.to_ascii_lowercase();
    let after = |(at, word): (usize, &str)| {
        let rest = &lower[at + word.len()..];
        let rest = rest.strip_prefix('s').unwrap_or(rest).trim_start_matches(['*', '_', '"', ' ']);
        let verb =
            ["is", "are", "would be", "must be", "- ", "– ", "— ", "-> ", "→"].iter().find_map(|verb| {
                rest.strip_prefix(verb).filter(|rest| {
                    !(verb.ends_with(char::is_alphabetic) && rest.starts_with(char::is_alphanumeric))
                })
            });
        let rest = match verb {
            Some(rest) => rest,
            None => rest.starts_with([':', '=', '\n']).then_some(rest)?,
        };
        let start = lower.len() - rest.trim_start_matches([':', '=', '*', ' ', '\n']).len();
        let before = lower[..at].trim_end_matches([' ', '_']);
        Some(Cue { start, is_final: before.ends_with("final") || before.ends_with("correct") })
    };
    let said =
        ["answer", "solution"].into_iter().flat_map(|word| lower.match_indices(word)).filter_map(after);
    said.chain(lower.match_indices("\\boxed{").map(|(start, _)| Cue { start, is_final: true }))
        .filter(|cue| cue.start < text.len())
        .sorted_by_key(|cue| cue.start)
        .collect()
}

/// What follows a cue: the string or the box with which it starts, or else all of it.
pub fn unwrapped(text: &str) -> String {
    string(text).or_else(|| boxed(text)).unwrap_or_else(|| text.into())
}

/// The string of JSON with which the text starts, if the object ends or goes on after it.
pub fn string(text: &str) -> Option<String> {
    let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
    let string = strings.next()?.ok()?;
    let rest = text[strings.byte_offset()..].trim_start();
    (rest.starts_with('}') || rest.starts_with(',') && rest.contains("\":")).then_some(string)
}

/// What is in the `\boxed{...}` with which the text starts.
fn boxed(text: &str) -> Option<String> {
    let line = text.strip_prefix("\\boxed{")?.lines().next()?;
    Some(line[..line.rfind('}')?].into())
}
