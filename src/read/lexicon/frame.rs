//! The core table: the words that need no help from the puzzle, each with the ways in which it may be used.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::CORE;
use super::data::{cells, rows, sections};
use super::measure::dimensions;
use crate::read::text::letters::is_in;

/// How a word is joined to a value: by a preposition, or in one of the ways below.
pub type Link = &'static str;

/// "Owns the cat".
pub const OBJECT: Link = "object";
/// "Lives left of", "came before".
pub const SCALE: Link = "scale";
/// "Chose to buy", and "enjoys painting".
pub const INFINITIVE: Link = "infinitive";
pub const PARTICIPLE: Link = "participle";
/// "The bottle that ...", where the rest says which.
pub const HEAD: Link = "head";
/// The noun in "the cat owner", in "pet cat", in "Ana's bottle" and in "the oldest bottle".
pub const MODIFIED: Link = "modified";
pub const MODIFIER: Link = "modifier";
pub const OWNED: Link = "owned";
pub const RANKED: Link = "ranked";
/// A comparison, by a scale that it is not listed for.
pub const UNLISTED: Link = "unlisted";
/// It is joined to nothing.
pub const ALONE: Link = "alone";

/// A set of kinds of list: the dimensions, and above them those below and the topics.
pub type Kinds = u64;

pub const THINGS: Kinds = 1 << 32;
pub const PERSONS: Kinds = 1 << 33;
/// The houses, seats or floors.
pub const PLACES: Kinds = 1 << 34;
/// Towns, venues, and whatever else has a proper name.
pub const SITES: Kinds = 1 << 35;
/// What each dislikes or lacks.
pub const LACKS: Kinds = 1 << 36;
pub const TOPICAL: Kinds = !0 << 37;

/// A common sort of list.
pub struct Topic {
    pub name: &'static str,
    pub kind: Kinds,
    pub headings: &'static str,
    /// Words that stand near its values.
    pub cues: &'static str,
}

pub static TOPICS: LazyLock<Vec<Topic>> = LazyLock::new(|| {
    let topic = |([name, headings, cues], bit): ([&'static str; 3], u32)| Topic {
        name,
        kind: 1 << bit,
        headings,
        cues,
    };
    rows(include_str!("data/topics.txt")).zip(TOPICAL.trailing_zeros()..).map(topic).collect()
});

fn kind(name: &str) -> Kinds {
    match name {
        "any" => !0,
        "thing" => THINGS,
        "person" => PERSONS,
        "place" => PLACES,
        "site" => SITES,
        _ => {
            TOPICS.iter().find(|topic| topic.name == name).map_or(dimensions(name).into(), |topic| topic.kind)
        }
    }
}

pub struct Frame {
    links: &'static str,
    pub kinds: Kinds,
}

impl Frame {
    pub fn has(&self, link: Link) -> bool {
        is_in(link, self.links)
    }

    pub fn serves(&self, link: Link, kinds: Kinds) -> bool {
        (self.kinds & kinds != 0 || self.kinds == !0) && self.has(link)
    }
}

static FRAMES: LazyLock<HashMap<[&str; 2], Vec<Frame>>> = LazyLock::new(|| {
    let mut all = HashMap::<_, Vec<_>>::default();
    for (heading, lines) in sections(CORE) {
        let [traits, links, kinds] = cells(heading);
        let (class, kinds) = (
            traits.split(' ').next().unwrap_or(traits),
            kinds.split(' ').fold(0, |all, name| all | kind(name)),
        );
        for word in lines.flat_map(str::split_ascii_whitespace) {
            all.entry([class, word]).or_default().push(Frame { links, kinds });
        }
    }
    all
});

/// The frames of a lemma as a `verb`, a `noun` or an `adverb`.
pub fn frames(class: &'static str, lemma: &'static str) -> &'static [Frame] {
    FRAMES.get(&[class, lemma]).map_or(&[], Vec::as_slice)
}
