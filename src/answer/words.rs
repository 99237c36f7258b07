//! The words that are understood round an answer.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::names::{self, Names};
use super::replies;
use crate::read::sections;

/// The most words of a phrase.
const MAX_PHRASE: usize = 5;

/// A section of words.txt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Plain,
    Answer,
    Final,
    Again,
    Fault,
    None,
    Doubt,
    Effort,
    Reason,
    /// It is in no section.
    Unknown,
}

static KINDS: LazyLock<HashMap<Vec<String>, Kind>> = LazyLock::new(|| {
    use Kind::*;
    let kinds = [Plain, Answer, Final, Again, Fault, None, Doubt, Effort, Reason];
    let kind = |name: &str| {
        *kinds
            .iter()
            .find(|kind| format!("{kind:?}").eq_ignore_ascii_case(name))
            .expect("each section is a kind")
    };
    let all = sections(include_str!("words.txt"));
    all.flat_map(|(name, lines)| {
        lines.flat_map(str::split_whitespace).map(move |phrase| (names::words(phrase), kind(name)))
    })
    .collect()
});

/// The kind of each word or phrase of a text.
#[derive(Default)]
pub struct Wording(Vec<Kind>);

impl Wording {
    pub fn of(names: &Names, text: &str) -> Self {
        let (words, mut kinds) = (names::words(text), Vec::new());
        let is_counted = words.iter().any(|word| names::is_among(word, "clue clues step steps question"));
        let mut rest = &words[..];
        while let Some(word) = rest.first() {
            let phrase =
                (1..=rest.len().min(MAX_PHRASE)).rev().find_map(|len| Some((len, *KINDS.get(&rest[..len])?)));
            let (len, kind) =
                phrase.unwrap_or_else(|| match word.strip_prefix('q').unwrap_or(word).parse::<usize>() {
                    Ok(_) if is_counted || word.starts_with('q') || replies::split(names, word).is_none() => {
                        (1, Kind::Plain)
                    }
                    _ if names.category(word).is_some() => (1, Kind::Plain),
                    _ if word == "no" && kinds.is_empty() && text.contains([',', '.', '!']) => {
                        (1, Kind::Again)
                    }
                    _ => (1, Kind::Unknown),
                });
            kinds.push(kind);
            rest = &rest[len..];
        }
        kinds.extend(names::is_marked(text).then_some(Kind::Doubt));
        Self(kinds)
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.0.contains(&kind)
    }

    pub fn count(&self, kind: Kind) -> usize {
        self.0.iter().filter(|&&own| own == kind).count()
    }

    pub fn is_understood(&self) -> bool {
        !self.0.iter().any(|kind| matches!(kind, Kind::Unknown | Kind::Doubt))
    }

    /// Whether it gives up what came before it.
    pub fn retracts(&self) -> bool {
        !self.has(Kind::Doubt) && [Kind::Again, Kind::Fault].iter().any(|kind| self.has(*kind))
    }
}
