//! Kinds of value, such as colours and drinks, and the words that suggest each.

use std::sync::LazyLock;

use compact_str::CompactString;
use foldhash::HashMap;
use itertools::Itertools;

use super::data::{cells, sections};
use super::inflect::{root, singular};
use super::token::Token;

/// A name for a list of such values.
pub type Kind = &'static str;

#[derive(Default)]
struct Kinds {
    /// By their words run together, in the singular.
    members: HashMap<String, Vec<Kind>>,
    /// By root.
    cues: HashMap<&'static str, Vec<Kind>>,
    endings: Vec<(&'static str, Kind)>,
    wider: HashMap<Kind, Kind>,
}

static KINDS: LazyLock<Kinds> = LazyLock::new(|| {
    let mut all = Kinds::default();
    for (heading, lines) in sections(include_str!("data/kinds.txt")) {
        let [kind, cues, endings, wider] = cells(heading);
        all.wider.extend((!wider.is_empty()).then_some((kind, wider)));
        for member in lines.flat_map(str::split_ascii_whitespace) {
            all.members.entry(singular(&member.replace('_', ""))).or_default().push(kind);
        }
        cues.split_ascii_whitespace().for_each(|cue| all.cues.entry(root(cue)).or_default().push(kind));
        all.endings.extend(endings.split_ascii_whitespace().map(|ending| (ending, kind)));
    }
    all
});

/// The kinds that the words are listed as a value of.
pub fn of_value(words: &[Token]) -> &'static [Kind] {
    let key: CompactString = words.iter().map(|word| &*word.text).collect();
    KINDS.members.get(&singular(&key)).map_or(&[], Vec::as_slice)
}

pub fn of_word(word: &Token) -> &'static [Kind] {
    of_value(std::slice::from_ref(word))
}

/// The kinds that a noun names, or that a verb takes.
pub fn suggested_by(word: &Token) -> &'static [Kind] {
    KINDS.cues.get(word.root()).or_else(|| KINDS.cues.get(root(&word.text))).map_or(&[], Vec::as_slice)
}

/// The kinds that a value's last word suggests: a cinnamon roll is a roll, and "-ology" is a subject.
pub fn likely(words: &[Token]) -> Vec<Kind> {
    let last = &words[words.len() - 1];
    let by_ending = KINDS.endings.iter().filter(|(ending, _)| last.text.ends_with(ending));
    of_word(last).iter().copied().chain(by_ending.map(|found| found.1)).collect_vec()
}

/// The kind that this one is a part of: a sport is a hobby.
pub fn wider(kind: Kind) -> Option<Kind> {
    KINDS.wider.get(kind).copied()
}
