//! Looks a word up, whatever its ending.

use std::sync::LazyLock;

use foldhash::{HashMap, HashMapExt};
use itertools::Itertools;
use smallvec::SmallVec;

use super::measure::{Degree, Dimensions, UNITS, Unit, WAYS, Way, dimensions};
use super::{lines, rows};
use crate::read::grammar::GRAMMAR;
use crate::read::letters::joined;

/// What a word can be, one bit each. The data files say what each means.
pub type Traits = u64;

/// In the order of their bits.
const TRAITS: &str = "verb adjective taste dwell naming wish watch meet against leads says passes noun person kin \
    home step time female male plural title loaded adverb hedge truth relates vague layout people agent shady denied";

pub const VERB: Traits = 1;
pub const ADJECTIVE: Traits = 1 << 1;
pub const TASTE: Traits = 1 << 2;
pub const DWELL: Traits = 1 << 3;
pub const NAMING: Traits = 1 << 4;
pub const WISH: Traits = 1 << 5;
pub const WATCH: Traits = 1 << 6;
pub const MEET: Traits = 1 << 7;
pub const AGAINST: Traits = 1 << 8;
pub const LEADS: Traits = 1 << 9;
pub const SAYS: Traits = 1 << 10;
pub const PASSES: Traits = 1 << 11;
pub const NOUN: Traits = 1 << 12;
pub const PERSON: Traits = 1 << 13;
pub const KIN: Traits = 1 << 14;
pub const HOME: Traits = 1 << 15;
pub const STEP: Traits = 1 << 16;
pub const TIME: Traits = 1 << 17;
pub const FEMALE: Traits = 1 << 18;
pub const MALE: Traits = 1 << 19;
pub const PLURAL: Traits = 1 << 20;
pub const TITLE: Traits = 1 << 21;
pub const LOADED: Traits = 1 << 22;
pub const ADVERB: Traits = 1 << 23;
pub const HEDGE: Traits = 1 << 24;
pub const TRUTH: Traits = 1 << 25;
pub const RELATES: Traits = 1 << 26;
pub const VAGUE: Traits = 1 << 27;
pub const LAYOUT: Traits = 1 << 28;
pub const PEOPLE: Traits = 1 << 29;
/// "Drinker": a person made from a verb.
pub const AGENT: Traits = 1 << 30;
pub const SHADY: Traits = 1 << 31;
pub const DENIED: Traits = 1 << 32;

/// The traits that all forms of a verb share, and those that a noun's plural keeps.
const OF_VERBS: Traits = ((NOUN - 1) & !ADJECTIVE) | LOADED | VAGUE | DENIED;
const OF_NOUNS: Traits = NOUN | PERSON | KIN | HOME | STEP | TIME | FEMALE | MALE | SHADY | PEOPLE;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    #[default]
    None,
    S,
    Past,
    Ing,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    pub traits: Traits,
    /// For a word that is not listed, a guess.
    pub ending: Ending,
    /// Empty for a word that is not listed.
    pub base: &'static str,
    /// All the words for the same value, if there are others.
    pub synonyms: &'static str,
    /// Its number among the words that the grammar spells out.
    pub word: Option<u16>,
    /// A number word's value, and whether it is an ordinal.
    pub count: Option<(u8, bool)>,
    pub unit: Option<&'static Unit>,
    pub way: Option<(&'static Way, Degree)>,
    pub measures: Dimensions,
    /// Whether it can start a verb of two words.
    pub starts_phrase: bool,
}

const CARDINALS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
    fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety";
const ORDINALS: &str = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth \
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth";

/// Words that are listed together share an entry, so that there is little to load.
struct Dictionary {
    /// The index of each word's entry, and its number in the grammar.
    words: HashMap<&'static str, (u16, Option<u16>)>,
    /// The first is blank. A base is left empty where it is the word itself.
    entries: Vec<Entry>,
}

impl Dictionary {
    fn get(&self, word: &str) -> Option<Entry> {
        let (&own, &(entry, word)) = self.words.get_key_value(word)?;
        let entry = &self.entries[usize::from(entry)];
        Some(Entry { base: if entry.base.is_empty() { own } else { entry.base }, word, ..*entry })
    }

    fn each(&mut self, words: &'static str, change: impl Fn(&mut Entry)) {
        self.all_of(words.split_ascii_whitespace(), change);
    }

    /// Words that shared an entry share the changed one.
    fn all_of(&mut self, words: impl Iterator<Item = &'static str>, change: impl Fn(&mut Entry)) {
        let mut changes = SmallVec::<[(u16, u16); 16]>::new();
        words.for_each(|word| {
            let (index, _) = self.words.entry(word).or_default();
            *index =
                changes.iter().find(|known| known.0 == *index).map(|known| known.1).unwrap_or_else(|| {
                    let (mut entry, fresh) = (self.entries[usize::from(*index)], self.entries.len() as u16);
                    change(&mut entry);
                    self.entries.push(entry);
                    changes.push((*index, fresh));
                    fresh
                });
        });
    }
}

static DICTIONARY: LazyLock<Dictionary> = LazyLock::new(|| {
    let mut all = Dictionary { words: HashMap::with_capacity(7000), entries: Vec::with_capacity(1500) };
    all.entries.push(Entry::default());
    all.words.extend(GRAMMAR.spelt().map(|(word, number)| (word, (0, Some(number)))));
    for file in [include_str!("data/verbs.txt"), include_str!("data/nouns.txt")] {
        for (traits, lines) in &sections(file).chunk_by(|line| line.0) {
            all.all_of(lines.flat_map(|line| line.1.split_ascii_whitespace()), |entry| {
                entry.traits |= traits
            });
        }
        let starts = lines(file).flat_map(|line| {
            line.match_indices('_')
                .filter_map(|(end, _)| line[..end].rsplit([' ']).next()?.split(['_']).next())
        });
        all.all_of(starts, |entry| entry.starts_phrase = true);
    }
    for (traits, line) in sections(include_str!("data/synonyms.txt")) {
        all.each(line, |entry| (entry.synonyms, entry.traits) = (line, entry.traits | traits));
    }
    for (words, is_ordinal) in [(CARDINALS, false), (ORDINALS, true)] {
        for (word, number) in words.split(' ').zip((0..20).chain((20..100).step_by(10))) {
            all.each(word, |entry| entry.count = Some((number, is_ordinal)));
        }
    }
    UNITS.iter().for_each(|(names, unit)| all.each(names, |entry| entry.unit = Some(unit)));
    for way in WAYS.iter() {
        for (words, degree) in
            way.words.into_iter().zip([Degree::More, Degree::Most, Degree::Adjective, Degree::Other])
        {
            all.each(words, |entry| entry.way = Some((way, degree)));
        }
    }
    for [words, measured] in rows(include_str!("data/measures.txt")) {
        let measured = dimensions(measured);
        all.each(words, |entry| entry.measures = measured);
    }
    add_forms(&mut all);
    all
});

/// Each line with the traits of the `[heading]` above it.
fn sections(file: &'static str) -> impl Iterator<Item = (Traits, &'static str)> {
    let bit = |name| {
        1 << TRAITS
            .split_ascii_whitespace()
            .position(|known| known == name)
            .expect("the heading names traits")
    };
    let mut traits = 0;
    lines(file).filter_map(move |line| {
        let Some(names) = line.strip_prefix('[') else { return Some((traits, line)) };
        traits = names.trim_end_matches(']').split(' ').map(bit).sum();
        None
    })
}

fn add_forms(all: &mut Dictionary) {
    let past = lines(include_str!("data/forms.txt")).map(|line| (line, Ending::Past));
    for (line, ending) in
        past.chain([("have has", Ending::S), ("be is are am 's", Ending::S), ("be being", Ending::Ing)])
    {
        let (base, forms) = line.split_once(' ').expect("a verb has forms");
        let verb = all.get(base).unwrap_or_default();
        for form in forms.split(' ') {
            all.each(form, |own| *own = Entry { ending, base, ..inflected(*own, &verb, OF_VERBS) });
        }
    }
}

/// A word's own entry, with what it takes from its base.
fn inflected(own: Entry, base: &Entry, kept: Traits) -> Entry {
    Entry {
        traits: own.traits | base.traits & kept,
        base: base.base,
        synonyms: if own.synonyms.is_empty() && kept & NOUN != 0 { base.synonyms } else { own.synonyms },
        way: own.way.or(base.way.filter(|_| base.traits & PASSES != 0)),
        measures: own.measures | base.measures,
        starts_phrase: base.starts_phrase,
        ..own
    }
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

pub fn listed(word: &str) -> Option<Entry> {
    DICTIONARY.get(word)
}

/// The entry of a stem that has one of the traits, with a dropped letter put back or a doubled one taken off.
fn base_of(stem: &str, replaced: &[&str], traits: Traits) -> Option<Entry> {
    let undoubled = undouble(stem).into_iter().filter_map(listed);
    let bases = replaced.iter().filter_map(|end| listed(&joined(stem, end))).chain(undoubled);
    bases.filter(|_| stem.len() > 1).find(|base| base.traits & traits != 0 && base.base != "be")
}

/// `word` is in lower case.
pub fn look_up(word: &str) -> Entry {
    let own = listed(word).unwrap_or_default();
    let may_inflect = own.ending == Ending::None
        && word.len() > 3
        && word.ends_with(['s', 'd', 'g'])
        && !word.ends_with("ss");
    let mut endings = ENDINGS.iter().take_while(|_| may_inflect);
    match endings.find_map(|&(suffix, replaced, ending)| Some((word.strip_suffix(suffix)?, replaced, ending)))
    {
        Some((stem, replaced, ending)) => {
            let kept = if ending == Ending::S { OF_VERBS | OF_NOUNS } else { OF_VERBS };
            match base_of(stem, replaced, kept & !(LOADED | SHADY | VAGUE))
                .filter(|base| base.traits & ADJECTIVE == 0 || own.base.is_empty())
            {
                Some(base) => Entry { ending, ..inflected(own, &base, kept) },
                None if own.base.is_empty() && ending == Ending::S => {
                    Entry { ending, ..agent(own, &word[..word.len() - 1]) }
                }
                None if own.base.is_empty() => Entry { ending, ..own },
                None => own,
            }
        }
        None if own.base.is_empty() => agent(own, word),
        None => own,
    }
}

/// The entry of "drinker", if the word is of that kind.
fn agent(own: Entry, word: &str) -> Entry {
    let stem = ["er", "or"].into_iter().find_map(|suffix| word.strip_suffix(suffix));
    stem.and_then(|stem| base_of(stem, &["e", ""], VERB)).map_or(own, |verb| {
        let loaded = if verb.traits & (AGAINST | LOADED) != 0 { SHADY } else { 0 };
        Entry { traits: NOUN | PERSON | AGENT | loaded, base: verb.base, ..own }
    })
}

fn undouble(stem: &str) -> Option<&str> {
    matches!(stem.as_bytes(), [.., a, b] if a == b && a.is_ascii()).then(|| &stem[..stem.len() - 1])
}

/// Whether the word is a plain noun with a letter left out.
pub fn is_misspelt_noun(word: &str) -> bool {
    let places = (1..=word.len()).filter(|_| word.is_ascii() && (6..16).contains(&word.len()));
    let mut mended = places
        .cartesian_product('a'..='z')
        .map(|(at, letter)| joined(&word[..at], letter.encode_utf8(&mut [0; 4])) + &word[at..]);
    mended.any(|word| listed(&word).is_some_and(|entry| entry.traits == NOUN && entry.word.is_none()))
}

/// Whether the first word is the plural of the second.
pub fn is_plural_of(plural: &str, singular: &str) -> bool {
    let swaps_y = || plural.strip_suffix("ies").is_some_and(|stem| singular.strip_suffix('y') == Some(stem));
    let takes_es = singular.ends_with(['s', 'x', 'z', 'h', 'o']);
    singular.len() > 1
        && (plural.strip_prefix(singular).is_some_and(|end| end == "s" || end == "es" && takes_es)
            || swaps_y())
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

/// [`FEMALE`], [`MALE`], or 0 for a first name that may be either or is not known.
pub fn sex_of(name: &str) -> Traits {
    /// Each name is in lower case, between spaces.
    static NAMES: LazyLock<[String; 2]> = LazyLock::new(|| {
        [include_str!("../infer/words/female.txt"), include_str!("../infer/words/male.txt")]
            .map(|file| format!(" {} ", lines(file).join(" ").to_ascii_lowercase()))
    });
    let name = format!(" {} ", name.to_ascii_lowercase());
    match (NAMES[0].contains(&name), NAMES[1].contains(&name)) {
        (true, false) => FEMALE,
        (false, true) => MALE,
        _ => 0,
    }
}
