//! Looks a word up, whatever its ending.

use std::sync::LazyLock;

use compact_str::CompactString;
use foldhash::{HashMap, HashMapExt};
use itertools::Itertools;

use super::data::{cells, lines, rows, sections, words};
pub use super::inflect::Ending;
use super::inflect::{self, joined};
use super::measure::{Degree, Dimensions, UNITS, Unit, WAYS, Way, dimensions};
use super::{CORE, numbers};
use crate::read::grammar::GRAMMAR;
use crate::read::text::letters::{is_in, lower};

/// What a word can be, one bit each. The data files say what each means.
pub type Traits = u64;

/// Gives each name the next bit. A data file's heading has the names in lower case.
macro_rules! traits {
    ($($name:ident)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($name),* }
        $(pub const $name: Traits = 1 << Bit::$name as u32;)*
        const TRAITS: &[&str] = &[$(stringify!($name)),*];
    };
}

traits! {
    VERB DWELL NAMING AGAINST COPULA PASSES ADVERSE BEGINS LASTS RANKS VAGUE
    NOUN PERSON KIN HOME STEP TIME FEMALE MALE PEOPLE THING ROW COLUMN CLUE NUMERAL TASK
    ADJECTIVE PLURAL TITLE AGENT ADVERB PARTICLE FUNCTION DENIAL TRUTH RELATES LAYOUT BIRTH
    RELATIVE SPEAKER NEUTER POSSESSIVE FORMER LATTER EVERYBODY ORDERS CLOSE JOINS ATTACHES
    ARTICLE PREPOSITION CONNECTIVE ASKING PRONOUN AUXILIARY MINOR
}

/// The small words that open or join phrases, and all the small words.
pub const JOINING: Traits = ARTICLE | PREPOSITION | CONNECTIVE | ASKING;
pub const SMALL: Traits = JOINING | PRONOUN | AUXILIARY | MINOR;

/// The traits that all forms of a verb share, and those that a noun's plural keeps.
const OF_VERBS: Traits = (NOUN - 1) | TASK;
const OF_NOUNS: Traits = ADJECTIVE - NOUN;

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
    /// What a period is counted in: a week, in days.
    pub part: Option<&'static Unit>,
    pub way: Option<(&'static Way, Degree)>,
    pub measures: Dimensions,
}

struct Dictionary(HashMap<&'static str, Entry>);

impl Dictionary {
    fn get(&self, word: &str) -> Option<Entry> {
        self.0.get(word).copied()
    }

    /// Changes the entry of each of the words, which are parted by spaces.
    fn each(&mut self, words: &'static str, change: impl Fn(&mut Entry)) {
        for base in words.split_ascii_whitespace() {
            change(self.0.entry(base).or_insert(Entry { base, ..Entry::default() }));
        }
    }
}

static DICTIONARY: LazyLock<Dictionary> = LazyLock::new(|| {
    let mut all = Dictionary(HashMap::with_capacity(7000));
    GRAMMAR.spelt().for_each(|(word, number)| all.each(word, |entry| entry.word = Some(number)));
    for file in [include_str!("data/verbs.txt"), include_str!("data/nouns.txt"), CORE] {
        for (heading, lines) in sections(file) {
            let traits = traits(heading);
            lines.for_each(|line| all.each(line, |entry| entry.traits |= traits));
        }
    }
    for (heading, lines) in sections(include_str!("data/synonyms.txt")) {
        let traits = traits(heading);
        lines.for_each(|line| {
            all.each(line, |entry| (entry.synonyms, entry.traits) = (line, entry.traits | traits))
        });
    }
    for (word, number, is_ordinal) in numbers::all() {
        all.each(word, |entry| entry.count = Some((number, is_ordinal)));
    }
    UNITS.iter().for_each(|(names, unit)| all.each(names, |entry| entry.unit = Some(unit)));
    for [periods, part] in rows(include_str!("data/periods.txt")) {
        let part = all.get(part).and_then(|entry| entry.unit);
        all.each(periods, |entry| entry.part = part);
    }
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

/// Those that a heading names, in its first cell.
fn traits(heading: &str) -> Traits {
    let bit = |name: &str| TRAITS.iter().position(|known| known.eq_ignore_ascii_case(name));
    let [names] = cells(heading);
    names.split_ascii_whitespace().map(|name| 1 << bit(name).expect("the heading names traits")).sum()
}

fn add_forms(all: &mut Dictionary) {
    let past = lines(inflect::PASTS).map(|line| (line, Ending::Past));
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
        ..own
    }
}

pub fn listed(word: &str) -> Option<Entry> {
    DICTIONARY.get(word)
}

/// The entry of the first of the bases that has one of the traits.
fn base_of(bases: impl Iterator<Item = CompactString>, traits: Traits) -> Option<Entry> {
    bases.filter_map(|base| listed(&base)).find(|base| base.traits & traits != 0 && base.base != "be")
}

/// `word` is in lower case.
pub fn look_up(word: &str) -> Entry {
    let own = listed(word).unwrap_or_default();
    match inflect::split(word).filter(|_| own.ending == Ending::None) {
        Some((ending, bases)) => {
            let kept = if ending == Ending::S { OF_VERBS | OF_NOUNS } else { OF_VERBS };
            match base_of(bases, kept & (VERB | PASSES | NOUN | PEOPLE))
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

/// The verb that "drinker" is made from, if the word is of that kind.
pub fn verb_of(agent: &str) -> Option<Entry> {
    base_of(inflect::verbs_of(agent), VERB)
}

/// An unlisted word for a person is known by its form: "drinker", "fishermen".
fn agent(own: Entry, word: &str) -> Entry {
    let compound = ["woman", "women", "men"].into_iter().find(|end| word.len() > 6 && word.ends_with(end));
    match verb_of(word) {
        Some(verb) => Entry { traits: NOUN | PERSON | AGENT, base: verb.base, ..own },
        None => Entry {
            traits: compound
                .and_then(listed)
                .map_or(own.traits, |noun| noun.traits & (NOUN | PERSON | PLURAL)),
            ..own
        },
    }
}

/// The entry of a plain noun of which the word lacks one vowel.
pub fn mended(word: &str) -> Option<Entry> {
    let places = (1..word.len()).filter(|_| word.is_ascii() && (6..12).contains(&word.len()));
    let mut words = places
        .cartesian_product("aeiou".matches(|_| true))
        .map(|(at, vowel)| joined(&word[..at], vowel) + &word[at..]);
    words.find_map(|word| listed(&word).filter(|entry| entry.traits == NOUN && entry.word.is_none()))
}

/// Whether the noun, in lower case, is of something that can be pointed at.
pub fn is_thing(noun: &str) -> bool {
    static THINGS: LazyLock<Vec<&str>> = LazyLock::new(|| {
        lines(include_str!("data/things.txt")).flat_map(str::split_ascii_whitespace).collect()
    });
    let singulars = inflect::other_numbers(noun).filter(|other| other.len() < noun.len());
    singulars.chain([noun.into()]).any(|word| THINGS.binary_search(&&*word).is_ok())
}

/// The words that end what this one starts, or start what it ends.
pub fn opposites(word: &str) -> impl Iterator<Item = &'static str> {
    paired(include_str!("data/opposites.txt"), word)
}

/// The words for the other side of a tie: "mother" for "son".
pub fn converses(word: &str) -> impl Iterator<Item = &'static str> {
    paired(include_str!("data/converses.txt"), word)
}

fn paired(table: &'static str, word: &str) -> impl Iterator<Item = &'static str> {
    let sides = rows(table).flat_map(|[a, b]| [(a, b), (b, a)]);
    sides.filter(move |side| is_in(word, side.0)).flat_map(|side| side.1.split(' '))
}

/// [`FEMALE`], [`MALE`] or both, for each first name.
static FIRST_NAMES: LazyLock<HashMap<&str, Traits>> = LazyLock::new(|| {
    let mut names = HashMap::default();
    for (heading, sex) in [("female", FEMALE), ("male", MALE)] {
        words(include_str!("data/names.txt"), heading)
            .split_ascii_whitespace()
            .for_each(|name| *names.entry(name).or_default() |= sex);
    }
    names
});

/// [`FEMALE`], [`MALE`], or 0 for a first name that may be either or is not known.
pub fn sex_of(name: &str) -> Traits {
    FIRST_NAMES.get(&*lower(name)).copied().filter(|&sex| sex != FEMALE | MALE).unwrap_or(0)
}

pub fn is_first_name(name: &str) -> bool {
    FIRST_NAMES.contains_key(&*lower(name))
}
