//! What can be measured, in which units, and the words that point along each measure.

use std::sync::LazyLock;

use super::data::rows;

/// A set of the things that can be measured.
pub type Dimensions = u32;

/// In the order of their bits.
const NAMES: &str = "money age length mass duration speed size heat score count strokes depth when rank level \
    across east north turn line order number";

pub const MONEY: Dimensions = 1;
pub const AGE: Dimensions = 1 << 1;
pub const LENGTH: Dimensions = 1 << 2;
pub const MASS: Dimensions = 1 << 3;
pub const DURATION: Dimensions = 1 << 4;
pub const SPEED: Dimensions = 1 << 5;
pub const SIZE: Dimensions = 1 << 6;
pub const SCORE: Dimensions = 1 << 8;
/// Numbers of which nothing more is known.
pub const COUNT: Dimensions = 1 << 9;
/// A score where the lowest wins.
pub const STROKES: Dimensions = 1 << 10;
pub const DEPTH: Dimensions = 1 << 11;
/// All that there can be more or less of: everything before this line.
pub const AMOUNT: Dimensions = (1 << 12) - 1;
/// A date or a time of day.
pub const WHEN: Dimensions = 1 << 12;
/// A place in a contest, where the best has the lowest number.
pub const RANK: Dimensions = 1 << 13;
pub const LEVEL: Dimensions = 1 << 14;
/// From left to right.
pub const ACROSS: Dimensions = 1 << 15;
pub const EAST: Dimensions = 1 << 16;
pub const NORTH: Dimensions = 1 << 17;
/// Clockwise.
pub const TURN: Dimensions = 1 << 18;
/// From front to back.
pub const LINE: Dimensions = 1 << 19;
/// From first to last.
pub const ORDER: Dimensions = 1 << 20;
/// The number that a place bears.
pub const NUMBER: Dimensions = 1 << 21;

pub fn dimensions(names: &str) -> Dimensions {
    let bit =
        |name| NAMES.split_ascii_whitespace().position(|known| known == name).map_or(AMOUNT, |at| 1 << at);
    names.split_ascii_whitespace().map(bit).fold(0, |all, one| all | one)
}

/// Units of one family convert to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    pub family: &'static str,
    pub factor: i64,
    pub dimensions: Dimensions,
}

pub const HOUR: Unit = Unit { family: "second", factor: 3600, dimensions: DURATION };
pub const DAY: Unit = Unit { factor: 86_400, ..HOUR };
pub const MONTH: Unit = Unit { family: "month", factor: 1, dimensions: DURATION | AGE };
pub const YEAR: Unit = Unit { factor: 12, ..MONTH };
pub const FOOT: Unit = Unit { family: "inch", factor: 12, dimensions: LENGTH };
pub const POUND_STERLING: Unit = Unit { family: "money", factor: 100, dimensions: MONEY };

impl Unit {
    /// A pound is money too, where money is in question.
    pub fn beside(self, dimensions: Dimensions) -> Self {
        if dimensions & MONEY != 0 && (self.family, self.factor) == ("ounce", 16) {
            POUND_STERLING
        } else {
            self
        }
    }
}

/// Each unit with its names.
pub static UNITS: LazyLock<Vec<(&str, Unit)>> = LazyLock::new(|| {
    let unit = |[names, family, factor, measured]: [&'static str; 4]| {
        (names, Unit { family, factor: factor.parse().unwrap_or(1), dimensions: dimensions(measured) })
    };
    rows(include_str!("data/units.txt")).map(unit).collect()
});

/// A direction, such as that of "older", "oldest" and "old".
#[derive(Debug, PartialEq)]
pub struct Way {
    /// Its words of each [`Degree`].
    pub words: [&'static str; 4],
    /// Where it means a higher number, and where a lower one.
    pub up: Dimensions,
    pub down: Dimensions,
    /// Where it fits best.
    pub best: Dimensions,
    /// Headings that it points to.
    pub headings: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Degree {
    More,
    Most,
    Adjective,
    /// A preposition, a verb or the like.
    Other,
}

impl Way {
    /// "More" and "less" leave it to other words to say of what.
    pub fn is_general(&self) -> bool {
        self.best == AMOUNT
    }
}

pub static WAYS: LazyLock<Vec<Way>> = LazyLock::new(|| {
    let way = |[more, most, adjectives, others, up, down, headings]: [&'static str; 7]| {
        let best = [up, down].into_iter().filter_map(|names| names.split(' ').next()).map(dimensions).sum();
        // Depth is the one amount that falls as things get higher.
        let own =
            |names: &str, other: &str| dimensions(names) & if other.contains("depth") { !DEPTH } else { !0 };
        let (up, down) = (own(up, down), own(down, up));
        Way { words: [more, most, adjectives, others], up, down, best, headings }
    };
    rows(include_str!("data/ways.txt")).map(way).collect()
});
