//! Quick judgements of a line or a part of one, by the dictionary alone.

use std::collections::HashMap;

use itertools::Itertools;
use smallvec::SmallVec;

use crate::read::error::Span;
use crate::read::lexicon::data;
use crate::read::lexicon::dictionary::{
    ASKING, AUXILIARY, Ending, Entry, JOINING, PERSON, PREPOSITION, SMALL, Traits, look_up,
};
use crate::read::lexicon::frame::frames;
use crate::read::lexicon::inflect::root;
use crate::read::lexicon::numbers::{MONTHS, WEEKDAYS};
use crate::read::text::letters::{is_in, lower, words};

const FILE: &str = include_str!("../lexicon/data/document.txt");
const ABBREVIATIONS: &str = data::words(FILE, "abbreviation");
const LABELS: &str = data::words(FILE, "label");
pub const LEADS: &str = data::words(FILE, "lead");
pub const CREDITS: &str = data::words(FILE, "credit");
pub const TASKS: &str = data::words(FILE, "task");
pub(super) const FORMATS: &str = data::words(FILE, "format");
pub const TRUTHS: &str = data::words(FILE, "truth");
pub const FOREIGN: &str = data::words(FILE, "foreign");

/// Of a word in any case, with any signs around it.
pub fn entry(word: &str) -> Entry {
    look_up(&lower(word.trim_matches(|c: char| !c.is_alphanumeric())))
}

pub fn has_trait(text: &str, any: Traits) -> bool {
    words(text).any(|word| entry(word).traits & any != 0)
}

pub fn is_cardinal(word: &str) -> bool {
    entry(word).count.is_some_and(|(_, is_ordinal)| !is_ordinal)
}

/// The ending of a common verb. Nearly any noun may be a rare one.
pub fn verb_ending(word: &str) -> Option<Ending> {
    Some(entry(word)).filter(|entry| !frames("verb", entry.base).is_empty()).map(|entry| entry.ending)
}

/// Whether it is written as the verb of a sentence is.
pub fn is_finite(word: &str) -> bool {
    word.starts_with(char::is_lowercase)
        && (entry(word).traits & AUXILIARY != 0
            || word.ends_with("n't")
            || verb_ending(word) == Some(Ending::S))
}

/// Whether it labels a clue, as in "Clue 3:", or the clues.
pub fn is_label(word: &str) -> bool {
    let word = word.strip_suffix("(s)").or(word.strip_suffix(['s', 'S'])).unwrap_or(word);
    word.eq_ignore_ascii_case("no.") || is_in(word, LABELS)
}

/// Whether the word, less its full stop, is a title or an initial.
pub fn is_abbreviation(word: &str) -> bool {
    word.len() == 1 && word.starts_with(char::is_uppercase) || is_in(word, ABBREVIATIONS)
}

/// Whether the text reads as a sentence, and not as the name of a value.
pub fn is_sentence(text: &str) -> bool {
    let words: SmallVec<[_; 7]> = text.split_whitespace().take(7).collect();
    words.len() > 6 || words.len() > 2 && words[..words.len() - 1].iter().any(|word| is_finite(word))
}

pub fn ends_mid_phrase(line: &str) -> bool {
    let last = line.rsplit(' ').next().unwrap_or("");
    line.ends_with([',', '(', '—'])
        || matches!(last, "between" | "than")
        || last.len() > 1
            && last.chars().skip(1).all(char::is_lowercase)
            && entry(last).traits & JOINING != 0
            && !is_in(last, "on off up out")
}

pub fn starts_like_a_sentence(text: &str) -> bool {
    let start = text.split_whitespace().take(8).collect_vec();
    let Some(first) = start.first().filter(|first| first.starts_with(char::is_uppercase)) else {
        return false;
    };
    let traits = entry(first).traits;
    (traits & SMALL != 0 || is_cardinal(first)) && traits & AUXILIARY == 0
        || start.len() > 3
            && traits & PERSON == 0
            && verb_ending(first).is_none()
            && !is_in(first, MONTHS)
            && !is_in(first, WEEKDAYS)
            && !start[1].starts_with(char::is_uppercase)
            && is_sentence(&start.join(" "))
}

/// Where the question proper starts in "Now, who drinks water?".
pub fn question_start(sentence: &str) -> Option<usize> {
    let mut previous = None;
    for word in words(sentence) {
        let (start, traits) = (Span::of(word, sentence).start, entry(word).traits);
        if traits & ASKING != 0 {
            return Some(previous.unwrap_or(start));
        }
        previous = (traits & PREPOSITION != 0 && word != "out").then_some(start);
    }
    None
}

/// How often a text uses each word, whatever its case and ending.
pub struct Usage(HashMap<String, usize>);

impl Usage {
    pub fn of(text: &str) -> Self {
        Self(words(text).map(Self::stem).counts())
    }

    fn stem(word: &str) -> String {
        root(&lower(word)).into()
    }

    /// How many of the items have a word that the text uses outside `list`, the part of it that gives them.
    pub fn count<'a>(&self, items: impl Iterator<Item = &'a str>, list: &str) -> usize {
        let own = Self::of(list).0;
        let recurs = |word: &str| {
            let stem = Self::stem(word);
            self.0.get(&stem) > own.get(&stem) && (word.len() == 1 || entry(word).traits & SMALL == 0)
        };
        items.filter(|item| words(item).any(recurs)).count()
    }
}
