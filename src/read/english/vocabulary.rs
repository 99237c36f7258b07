//! Looks words up, whatever their ending.

use std::sync::LazyLock;

use super::units::{COMPARATIVES, COMPARING_VERBS};
use super::word::{Table, Word, any};
use super::words::{
    ASIDE, CARDINALS, CLASSES, CONTRACTIONS, CURRENCIES, FALSEHOODS, IRREGULAR, KEY_WORDS, OPENERS, ORDINALS,
    OTHER_LAYOUTS, PEOPLES, PLACE_NOUNS, SYNONYMS, TENS, TOUCHY,
};

/// What a word can do in a clue. The lists in `words` say more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Class {
    #[default]
    Unknown,
    Plain,
    Verb,
    Social,
    Dwell,
    Naming,
    Against,
    Person,
    Kin,
    House,
    Title,
    Loaded,
    Article,
    Preposition,
    Be,
    Auxiliary,
    Relative,
    Pronoun,
    Not,
    Possessive,
    Connective,
    Number,
    Symbol,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    #[default]
    None,
    S,
    Ed,
    Ing,
    Er,
}

/// Facts about a word, one bit each. They are asked of every word, so they are settled when it is looked up.
pub type Traits = u32;
/// A word's keys are the kinds of phrase that may be built around it.
pub const KEYS: Traits = SIDE | NEAR | BETWEEN | PLACE | LOGIC | COMPARE | NUMBER;
pub const SIDE: Traits = 1;
pub const NEAR: Traits = 1 << 1;
pub const BETWEEN: Traits = 1 << 2;
pub const PLACE: Traits = 1 << 3;
pub const LOGIC: Traits = 1 << 4;
pub const COMPARE: Traits = 1 << 5;
pub const NUMBER: Traits = 1 << 6;
/// It has no key, but a phrase may start with it.
pub const OPENS: Traits = 1 << 7;
/// It joins or denies.
pub const JOINS: Traits = 1 << 8;
/// It, or its class, has a rule of its own in `scan`.
pub const REARRANGES: Traits = 1 << 9;
/// It, or its class, has a rule of its own in `loaded`.
pub const SUSPECT: Traits = 1 << 10;
/// It ends one of the runs of words that change the puzzle's rules.
pub const UNRULY: Traits = 1 << 11;
pub const COLON: Traits = 1 << 12;
/// A sign, or a word that stands for two.
pub const UNPLAIN: Traits = 1 << 13;
pub const PEOPLE: Traits = 1 << 14;
pub const PLACE_NOUN: Traits = 1 << 15;
pub const THE: Traits = 1 << 16;
pub const QUEUE: Traits = 1 << 17;
pub const FLOOR: Traits = 1 << 18;
/// It goes before a number: "house no. 3".
pub const NUMBERS: Traits = 1 << 19;
/// It is in [`ASIDE`].
pub const STRAYS: Traits = 1 << 20;

/// The traits that follow from a word's class and from the short lists.
pub fn traits(word: Word, lemma: Word, class: Class) -> Traits {
    use Class::{Against, Connective, Kin, Loaded, Not, Number, Possessive, Symbol};
    let is_currency = word.is(CURRENCIES);
    let tests = [
        (OPENS, word.is(OPENERS) || class == Loaded || is_currency),
        (JOINS, matches!(class, Connective | Not | Symbol) && !is_currency),
        (REARRANGES, matches!(class, Against | Possessive) || word == "by"),
        (SUSPECT, matches!(class, Number | Loaded | Symbol | Connective | Kin) || word.is(TOUCHY)),
        (UNRULY, OTHER_LAYOUTS.iter().chain(FALSEHOODS).any(|run| word.is(run[run.len() - 1]))),
        (COLON, word == ":"),
        (STRAYS, word.is(ASIDE)),
        (NUMBERS, word.is(any!("number no"))),
        (UNPLAIN, word.is(CONTRACTIONS) || word == "" || class == Symbol),
        (PLACE_NOUN, lemma.is(PLACE_NOUNS)),
        (THE, word == "the"),
        (QUEUE, lemma.is(any!("queue line race finish"))),
        (FLOOR, lemma.is(any!("floor storey storeys"))),
    ];
    tests.into_iter().filter(|test| test.1).fold(0, |all, test| all | test.0)
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    pub class: Class,
    pub ending: Ending,
    /// The base form, or "" for a word that is not listed.
    pub lemma: &'static str,
    /// The word that it is matched as in a value, or "".
    pub synonym: &'static str,
    pub traits: Traits,
    /// For a number word: its value, and whether it is an ordinal.
    pub number: Option<(u8, bool)>,
}

static ENTRIES: LazyLock<Table<Entry>> = LazyLock::new(|| {
    let mut entries = Table::<Entry>::with_capacity_and_hasher(1700, Default::default());
    let connectives = (Class::Connective, "and or nor either neither but if then unless while whereas yet");
    for &(class, words) in [(Class::Plain, PLACE_NOUNS.text)].iter().chain(CLASSES).chain([&connectives]) {
        entries.extend(
            words.split(' ').map(|lemma| (Word::of(lemma), Entry { class, lemma, ..Entry::default() })),
        );
    }
    for lemma in
        COMPARATIVES.iter().flat_map(|word| word.words.spellings().chain(word.superlatives.spellings()))
    {
        entries.insert(
            Word::of(lemma),
            Entry { class: Class::Loaded, lemma, traits: COMPARE, ..Entry::default() },
        );
    }
    for (form, base) in IRREGULAR.split(' ').chain(["has:have"]).filter_map(|pair| pair.split_once(':')) {
        let ending = if form == "has" { Ending::S } else { Ending::Ed };
        let class = if base == "do" { Class::Verb } else { entries[&Word::of(base)].class };
        entries.insert(Word::of(form), Entry { ending, class, ..entries[&Word::of(base)] });
    }
    for (groups, traits) in [(SYNONYMS, 0), (PEOPLES, PEOPLE)] {
        for group in groups.split(',') {
            for word in group.split(' ') {
                let entry = entries.entry(Word::of(word)).or_default();
                entry.synonym = group.split(' ').next().unwrap_or(word);
                entry.traits |= traits;
            }
        }
    }
    let counted = |words: &'static str, first: u8, step: usize, ordinal| {
        words.split(' ').zip((first..=90).step_by(step)).map(move |(word, number)| (word, (number, ordinal)))
    };
    for (word, number) in counted(CARDINALS, 0, 1, false)
        .chain(counted(TENS, 30, 10, false))
        .chain(counted(ORDINALS, 0, 1, true))
    {
        entries.entry(Word::of(word)).or_insert(Entry { class: Class::Number, ..Entry::default() }).number =
            Some(number);
    }
    for &verb in COMPARING_VERBS.iter().flat_map(|(verbs, _)| verbs.list) {
        entries.entry(verb).or_default().traits |= COMPARE;
    }
    for (keys, words) in KEY_WORDS {
        words.split(' ').for_each(|word| entries.entry(Word::of(word)).or_default().traits |= keys);
    }
    entries
});

/// Each is a suffix, what it may have replaced, and what it makes of the word.
const ENDINGS: [(&str, &[&str], Ending); 9] = [
    ("ies", &["y"], Ending::S),
    ("s", &[""], Ending::S),
    ("es", &[""], Ending::S),
    ("ied", &["y"], Ending::Ed),
    ("ed", &["e", ""], Ending::Ed),
    ("ing", &["e", ""], Ending::Ing),
    ("er", &["e", ""], Ending::Er),
    ("ers", &["e", ""], Ending::Er),
    ("or", &["e", ""], Ending::Er),
];

pub fn listed(word: Word) -> Option<&'static Entry> {
    ENTRIES.get(&word)
}

/// `word` is in lower case.
pub fn look_up(word: &str) -> Entry {
    let listed = ENTRIES.get(&Word::of(word)).copied().unwrap_or_default();
    if listed.class != Class::Unknown || listed.traits & PEOPLE != 0 || word.len() < 4 {
        return listed;
    }
    for (suffix, replaced, ending) in ENDINGS {
        let Some(stem) = word.strip_suffix(suffix) else { continue };
        let base = |end: &&str| {
            let mut buffer = [0; 24];
            let joined = buffer.get_mut(..stem.len() + end.len())?;
            joined.iter_mut().zip(stem.bytes().chain(end.bytes())).for_each(|(slot, byte)| *slot = byte);
            ENTRIES.get(&Word::of(str::from_utf8(joined).ok()?))
        };
        let undoubled = || ENTRIES.get(&Word::of(undouble(stem).filter(|_| ending != Ending::S)?));
        let Some(&entry) = replaced.iter().find_map(base).or_else(undoubled) else { continue };
        let class = match (ending, entry.class) {
            (Ending::Er, Class::Verb | Class::Social | Class::Dwell | Class::Against)
                if entry.ending == Ending::None =>
            {
                Class::Person
            }
            (Ending::Er, _) => continue,
            (_, Class::Loaded) if matches!(entry.lemma, "last" | "close") => Class::Verb,
            (_, Class::Verb | Class::Social | Class::Dwell | Class::Against | Class::Loaded) => entry.class,
            (Ending::S, Class::Plain | Class::Person | Class::Kin | Class::House | Class::Unknown) => {
                entry.class
            }
            _ => continue,
        };
        return Entry {
            class,
            ending,
            number: None,
            synonym: listed.synonym,
            traits: listed.traits & KEYS | entry.traits & (COMPARE | PEOPLE),
            ..entry
        };
    }
    let ending =
        ENDINGS.iter().find(|(suffix, ..)| word.ends_with(suffix)).map_or(Ending::None, |found| found.2);
    Entry { ending, ..listed }
}

fn undouble(stem: &str) -> Option<&str> {
    matches!(stem.as_bytes(), [.., a, b] if a == b && a.is_ascii()).then(|| &stem[..stem.len() - 1])
}

#[inline(never)]
fn is_plural_of(plural: &str, singular: &str) -> bool {
    let swaps_y = || plural.strip_suffix("ies").is_some_and(|stem| singular.strip_suffix('y') == Some(stem));
    let takes_es = || singular.ends_with(['s', 'x', 'z', 'h', 'o']);
    singular.len() > 1
        && plural.len() > singular.len()
        && (plural.strip_prefix(singular).is_some_and(|end| end == "s" || end == "es" && takes_es())
            || swaps_y())
}

/// Whether two words are the same but for a plural.
#[inline]
pub fn is_same_noun(a: &str, b: &str) -> bool {
    a.as_bytes().first() == b.as_bytes().first() && (a == b || is_plural_of(a, b) || is_plural_of(b, a))
}

/// What "paints", "painter" and "painting" have in common.
pub fn root(word: &str) -> &str {
    let word = word.strip_suffix('s').filter(|rest| !rest.ends_with('s')).unwrap_or(word);
    let suffixes = ["ing", "ist", "ie", "er", "ed", "e", "y", "o"];
    let stem =
        suffixes.into_iter().find_map(|suffix| word.strip_suffix(suffix).filter(|stem| stem.len() > 2));
    stem.map_or(word, |stem| undouble(stem).unwrap_or(stem))
}
