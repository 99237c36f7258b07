//! The classes of words in `words.txt`, and quick judgements of text that rest on them.

use std::ops::BitOr;
use std::sync::LazyLock;

use compact_str::CompactString;
use foldhash::{HashMap, HashMapExt};
use itertools::Itertools;
use smallvec::SmallVec;

use crate::read::error::Span;
use crate::read::lexicon::inflect::joined;
pub use crate::read::text::letters::is_in;
use crate::read::text::letters::lower;

/// A set of classes of words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Class(u64);

macro_rules! classes {
    ($($name:ident)*) => {
        #[allow(clippy::upper_case_acronyms)]
        enum Bit { $($name),* }
        impl Class {
            $(pub const $name: Self = Self(1 << Bit::$name as u64);)*

            /// The class that a data file calls by this name.
            pub fn named(name: &str) -> Option<Self> {
                let all = &[$((stringify!($name), Self::$name)),*];
                all.iter().find(|class| class.0.eq_ignore_ascii_case(name)).map(|class| class.1)
            }
        }
    };
}

// `INFLECTED`, `PRESENT` and `PARTICIPLE` come from a word's ending alone.
classes!(
    ARTICLE PREPOSITION PARTICLE CONNECTIVE RELATIVE ASKING PRONOUN BE AUXILIARY MODAL VERB PAST PERSON MALE FEMALE
    PLURAL ABBREVIATION PLACE TIME DAY MONTH CARDINAL ORDINAL FILLER ATTRIBUTE LABEL RULES CREDIT TASK FORMAT TRUTH
    HARD SOFT SETTING ORDER EXTREME FOREIGN INFLECTED PRESENT PARTICIPLE
);

impl Class {
    /// The words that open or join phrases.
    pub const JOINING: Self =
        Self::all(&[Self::ARTICLE, Self::PREPOSITION, Self::CONNECTIVE, Self::RELATIVE]);
    pub const FINITE: Self = Self::all(&[Self::BE, Self::AUXILIARY, Self::MODAL]);
    pub const GRAMMAR: Self = Self::all(&[Self::JOINING, Self::FINITE, Self::PARTICLE, Self::PRONOUN]);
    const NOUNS: Self = Self::all(&[
        Self::PERSON,
        Self::MALE,
        Self::FEMALE,
        Self::PLACE,
        Self::TIME,
        Self::FILLER,
        Self::ATTRIBUTE,
        Self::LABEL,
        Self::RULES,
        Self::FORMAT,
        Self::TRUTH,
    ]);

    const fn all(classes: &[Self]) -> Self {
        match classes {
            [] => Self(0),
            [first, rest @ ..] => Self(first.0 | Self::all(rest).0),
        }
    }

    pub fn has(self, any: Self) -> bool {
        self.0 & any.0 != 0
    }

    /// The classes of a word in lower case.
    pub fn of(word: &str) -> Self {
        let listed = |word: &str| CLASSES.get(word).copied().unwrap_or_default();
        let own = listed(word);
        if own.has(Self::PAST) {
            return own | Self::INFLECTED;
        } else if own.has(Self::GRAMMAR) || word.len() < 4 {
            return own;
        }
        if word.ends_with('s') && !word.ends_with("ss") && !word.ends_with("'s") {
            let base = listed(&one_of(word)) | listed(&word[..word.len() - 1]);
            let acts = if base.has(Self::VERB) { Self::PRESENT | Self::INFLECTED } else { Self(0) };
            return own | Self(base.0 & Self::NOUNS.0) | Self::PLURAL | acts;
        }
        let Some(stem) = word.strip_suffix("ed").or_else(|| word.strip_suffix("ing")) else {
            return own;
        };
        let shorter = stem.char_indices().next_back().map_or("", |(at, _)| &stem[..at]);
        let bases = [(stem, ""), (stem, "e"), (shorter, ""), (shorter, "y")];
        let is_verb = bases.iter().any(|(stem, end)| listed(&joined(stem, end)).has(Self::VERB));
        own | Self::PARTICIPLE | if is_verb { Self::INFLECTED } else { Self(0) }
    }

    /// The classes of a word in any case, with any signs around it.
    pub fn of_written(word: &str) -> Self {
        Self::of(&lower(word.trim_matches(|c: char| !c.is_alphanumeric())))
    }

    /// Its words, in the order of the file.
    pub fn words(self) -> impl Iterator<Item = &'static str> {
        SECTIONS
            .iter()
            .filter(move |section| section.0 == self)
            .flat_map(|section| &section.1)
            .flat_map(|line| line.split_ascii_whitespace())
    }
}

impl BitOr for Class {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Each `[name]` of a data file, with the lines under it.
pub fn sections(file: &str) -> impl Iterator<Item = (&str, impl Iterator<Item = &str>)> {
    let heads = file.lines().filter(|line| line.starts_with('['));
    heads.map(|head| {
        let body = Span::new(Span::of(head, file).end, file.len())
            .text(file)
            .lines()
            .take_while(|line| !line.starts_with('['));
        (head.trim_matches(['[', ']']), body.filter(|line| !line.is_empty() && !line.starts_with("; ")))
    })
}

/// The lines of each class.
static SECTIONS: LazyLock<Vec<(Class, Vec<&str>)>> = LazyLock::new(|| {
    let class = |name| Class::named(name).expect("each section of words.txt is a class");
    let all = sections(include_str!("words.txt"));
    all.map(|(name, lines)| (class(name), lines.collect())).collect()
});

static CLASSES: LazyLock<HashMap<&str, Class>> = LazyLock::new(|| {
    let mut classes = HashMap::<&str, Class>::with_capacity(1500);
    for (class, lines) in SECTIONS.iter() {
        lines
            .iter()
            .flat_map(|line| line.split_ascii_whitespace())
            .for_each(|word| classes.entry(word).or_default().0 |= class.0);
    }
    classes
});

/// The singular of a noun in lower case.
pub fn singular(noun: &str) -> String {
    one_of(noun).into()
}

fn one_of(noun: &str) -> CompactString {
    const ENDINGS: [(&str, &str); 13] = [
        ("children", "child"),
        ("people", "person"),
        ("men", "man"),
        ("wives", "wife"),
        ("lves", "lf"),
        ("ovies", "ovie"),
        ("ies", "y"),
        ("sses", "ss"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("xes", "x"),
        ("ss", "ss"),
        ("s", ""),
    ];
    let changed = |&(end, new): &(&str, &str)| Some(joined(noun.strip_suffix(end)?, new));
    ENDINGS.iter().find_map(changed).unwrap_or(noun.into())
}

/// The runs of letters and digits.
pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

#[inline]
pub fn has_word(text: &str, any: &str) -> bool {
    words(text).any(|word| is_in(word, any))
}

pub fn has_class(text: &str, any: Class) -> bool {
    words(text).any(|word| Class::of_written(word).has(any))
}

pub fn is_superlative(word: &str) -> bool {
    word.len() > 5
        && word.ends_with("est")
        && !is_in(
            word,
            "forest contest harvest interest request protest suggest honest modest priest arrest digest invest",
        )
}

pub fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Whether it labels a clue, as in "Clue 3:", or the clues.
pub fn is_label(word: &str) -> bool {
    let word = word.strip_suffix("(s)").or(word.strip_suffix(['s', 'S'])).unwrap_or(word);
    let is_listed = || CLASSES.get(&*lower(word)).is_some_and(|class| class.has(Class::LABEL));
    word.starts_with(char::is_alphabetic) && (word.eq_ignore_ascii_case("no.") || is_listed())
}

/// Whether the word, less its full stop, is a title or an initial.
pub fn is_abbreviation(word: &str) -> bool {
    word.len() == 1 && word.starts_with(char::is_uppercase)
        || word.len() <= 6 && Class::of(&lower(word)).has(Class::ABBREVIATION)
}

/// Whether the text reads as a sentence, and not as the name of a value.
pub fn is_sentence(text: &str) -> bool {
    let words: SmallVec<[_; 7]> = text.split_whitespace().take(7).collect();
    let is_verb = |word: &&str| {
        Class::of(word).has(Class::BE | Class::AUXILIARY | Class::PRESENT)
            || word.ends_with("n't")
            || *word == "has"
    };
    words.len() > 6 || words.len() > 2 && words[..words.len() - 1].iter().any(is_verb)
}

pub fn ends_mid_phrase(line: &str) -> bool {
    let last = line.rsplit(' ').next().unwrap_or("");
    line.ends_with([',', '(', '—'])
        || matches!(last, "between" | "than")
        || last.len() > 1
            && last.chars().skip(1).all(char::is_lowercase)
            && Class::of_written(last).has(Class::JOINING)
            && !is_in(last, "on off up out")
}

pub fn starts_like_a_sentence(text: &str) -> bool {
    let start = text.split_whitespace().take(8).collect_vec();
    let Some(first) = start.first().filter(|first| first.starts_with(char::is_uppercase)) else {
        return false;
    };
    let class = Class::of_written(first);
    class.has(Class::GRAMMAR | Class::CARDINAL) && !class.has(Class::MODAL | Class::AUXILIARY)
        || start.len() > 3
            && !class.has(Class::DAY | Class::MONTH | Class::VERB | Class::INFLECTED | Class::PERSON)
            && !start[1].starts_with(char::is_uppercase)
            && is_sentence(&start.join(" "))
}

/// Where the question proper starts in "Now, who drinks water?".
pub fn question_start(sentence: &str) -> Option<usize> {
    let mut previous = None;
    for word in words(sentence) {
        let (start, class) = (Span::of(word, sentence).start, Class::of_written(word));
        if class.has(Class::ASKING) {
            return Some(previous.unwrap_or(start));
        }
        previous = (class.has(Class::PREPOSITION) && word != "out").then_some(start);
    }
    None
}

/// How often a text uses each word, whatever its case and ending.
pub struct Usage(std::collections::HashMap<String, usize>);

impl Usage {
    pub fn of(text: &str) -> Self {
        Self(words(text).map(Self::stem).counts())
    }

    fn stem(word: &str) -> String {
        word.strip_suffix('s').unwrap_or(word).chars().take(5).flat_map(char::to_lowercase).collect()
    }

    /// How many of the items have a word that the text uses outside `list`, the part of it that gives them.
    pub fn count<'a>(&self, items: impl Iterator<Item = &'a str>, list: &str) -> usize {
        let own = Self::of(list).0;
        let recurs = |word: &str| {
            let stem = Self::stem(word);
            self.0.get(&stem) > own.get(&stem) && (word.len() == 1 || !Class::of(word).has(Class::GRAMMAR))
        };
        items.filter(|item| words(item).any(recurs)).count()
    }
}
