//! The endings of words, taken off and put on. Words are in lower case.
//!
//! It goes by rule and by `data/forms.txt`. The infinitive of a verb needs the dictionary too, and is its entry's `base`.

use std::sync::LazyLock;

use compact_str::CompactString;
use foldhash::HashMap;

use super::data::{lines, words};

const FORMS: &str = include_str!("data/forms.txt");
/// Each line is a verb and its past forms.
pub(super) const PASTS: &str = words(FORMS, "past");

type Forms = HashMap<&'static str, &'static str>;
static PRESENTS: LazyLock<Forms> = LazyLock::new(|| pairs(const { words(FORMS, "present") }).collect());
static PLURALS: LazyLock<Forms> = LazyLock::new(|| pairs(const { words(FORMS, "plural") }).collect());
static SINGULARS: LazyLock<Forms> =
    LazyLock::new(|| PLURALS.iter().map(|(&one, &many)| (many, one)).collect());

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    #[default]
    None,
    S,
    Past,
    Ing,
}

/// Each is a suffix and what it may have replaced.
const ENDINGS: [(&str, &[&str], Ending); 7] = [
    ("ies", &["y", "ie"], Ending::S),
    ("es", &["e", ""], Ending::S),
    ("s", &[""], Ending::S),
    ("ied", &["y", "ie"], Ending::Past),
    ("ed", &["e", ""], Ending::Past),
    ("ying", &["y", "ie"], Ending::Ing),
    ("ing", &["e", ""], Ending::Ing),
];

pub fn joined(stem: &str, end: &str) -> CompactString {
    CompactString::new(stem) + end
}

/// A word's ending, and the bases that it may have been put on.
pub fn split(word: &str) -> Option<(Ending, impl Iterator<Item = CompactString>)> {
    // A word of three letters has an ending only as initials do: "DJs".
    let may_inflect = (word.len() > 3 || word.len() == 3 && !word.contains(['a', 'e', 'i', 'o', 'u']))
        && word.ends_with(['s', 'd', 'g'])
        && !word.ends_with("ss");
    let mut endings = ENDINGS.iter().take_while(|_| may_inflect);
    endings
        .find_map(|&(suffix, replaced, ending)| Some((ending, bases(word.strip_suffix(suffix)?, replaced))))
}

/// The verbs that a word such as "drinker" may be made from.
pub fn verbs_of(agent: &str) -> impl Iterator<Item = CompactString> {
    ["er", "or"]
        .into_iter()
        .filter_map(|suffix| agent.strip_suffix(suffix))
        .flat_map(|stem| bases(stem, &["e", ""]))
}

/// The stem with a dropped letter put back, or a doubled one taken off.
fn bases(stem: &str, replaced: &[&str]) -> impl Iterator<Item = CompactString> {
    let all = replaced.iter().map(|end| joined(stem, end)).chain(undouble(stem).map(Into::into));
    all.filter(|base| stem.len() > 1 || base.ends_with("ie"))
}

fn undouble(stem: &str) -> Option<&str> {
    matches!(stem.as_bytes(), [.., a, b] if a == b && a.is_ascii()).then(|| &stem[..stem.len() - 1])
}

/// What "paints", "painter" and "painting" have in common.
pub fn root(word: &str) -> &str {
    let word = word.strip_suffix('s').filter(|rest| !rest.ends_with('s') && rest.len() > 2).unwrap_or(word);
    let suffixes = ["ing", "ist", "ie", "er", "ed", "e", "y", "o"];
    let stem =
        suffixes.into_iter().find_map(|suffix| word.strip_suffix(suffix).filter(|stem| stem.len() > 2));
    let stem = stem.unwrap_or(word);
    undouble(stem).unwrap_or(stem)
}

/// Whether the first word may be the second with an "s".
pub fn is_plural_of(plural: &str, singular: &str) -> bool {
    let swaps_y = || plural.strip_suffix("ies").is_some_and(|stem| singular.strip_suffix('y') == Some(stem));
    let takes_es = singular.ends_with(['s', 'x', 'z', 'h', 'o']);
    singular.len() > 1
        && (plural.strip_prefix(singular).is_some_and(|end| end == "s" || end == "es" && takes_es)
            || swaps_y())
}

/// All that the word may be the plural or the singular of.
pub fn other_numbers(word: &str) -> impl Iterator<Item = CompactString> {
    let changes = [("ies", "y"), ("es", ""), ("s", ""), ("y", "ies"), ("", "s"), ("", "es")];
    let others = changes.into_iter().filter_map(|(end, other)| Some(joined(word.strip_suffix(end)?, other)));
    others.filter(|other| other.len() > 2 && (is_plural_of(other, word) || is_plural_of(word, other)))
}

fn pairs(table: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    lines(table).filter_map(|line| line.split_once(' '))
}

/// Changes the last word of a phrase by a table.
fn irregular(phrase: &str, table: &Forms) -> Option<String> {
    let (start, word) = phrase.split_at(phrase.rfind(' ').map_or(0, |space| space + 1));
    table.get(word).map(|other| format!("{start}{other}"))
}

/// Of a noun, or of a phrase that ends in one.
pub fn singular(noun: &str) -> String {
    let ends = |endings: &[&str]| endings.iter().any(|ending| noun.ends_with(ending));
    irregular(noun, &SINGULARS).unwrap_or_else(|| match noun.len() {
        length @ 5.. if ends(&["ies"]) => format!("{}y", &noun[..length - 3]),
        length if ends(&["sses", "shes", "ches", "xes", "oes"]) => noun[..length - 2].into(),
        length @ 4.. if ends(&["s"]) && !ends(&["ss", "us", "is"]) => noun[..length - 1].into(),
        _ => noun.into(),
    })
}

pub fn plural(noun: &str) -> String {
    irregular(noun, &PLURALS).unwrap_or_else(|| with_s(noun))
}

/// "Carries", from "carry".
pub fn third_person(verb: &str) -> String {
    irregular(verb, &PRESENTS).unwrap_or_else(|| with_s(verb))
}

fn with_s(word: &str) -> String {
    match word.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        Some(stem) => format!("{stem}ies"),
        None if ["s", "x", "z", "sh", "ch"].iter().any(|end| word.ends_with(end)) => format!("{word}es"),
        None => format!("{word}s"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_noun_goes_to_its_plural_and_back() {
        let pairs = [
            ("hobby", "hobbies"),
            ("movie", "movies"),
            ("lunch box", "lunch boxes"),
            ("only child", "only children"),
            ("day", "days"),
        ];
        for (one, many) in pairs {
            assert_eq!([plural(one), singular(many), singular(one)], [many, one, one]);
        }
        assert_eq!(["go", "have", "carry", "teach"].map(third_person), ["goes", "has", "carries", "teaches"]);
    }
}
