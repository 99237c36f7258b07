//! Units, dimensions and comparatives, as tables of general English.

use std::sync::LazyLock;

use super::token::Token;
use super::word::{Table, Word, Words, any, run};

/// A set of the things that a category can measure.
pub type Dimensions = u16;
pub const MONEY: Dimensions = 1;
pub const AGE: Dimensions = 1 << 1;
pub const LENGTH: Dimensions = 1 << 2;
pub const MASS: Dimensions = 1 << 3;
pub const DURATION: Dimensions = 1 << 4;
/// A date or a time of day.
pub const WHEN: Dimensions = 1 << 5;
pub const SPEED: Dimensions = 1 << 6;
/// A place in a contest, where the best has the lowest number.
pub const RANK: Dimensions = 1 << 7;
pub const SIZE: Dimensions = 1 << 8;
pub const HEAT: Dimensions = 1 << 9;
pub const SCORE: Dimensions = 1 << 10;
/// A floor or a grade, where higher is the higher number.
pub const LEVEL: Dimensions = 1 << 11;
/// Numbers of which nothing more is known.
pub const COUNT: Dimensions = 1 << 12;
/// The order of the houses themselves.
pub const ORDER: Dimensions = 1 << 13;
const AMOUNT: Dimensions = MONEY | AGE | LENGTH | MASS | DURATION | SPEED | SIZE | HEAT | SCORE | COUNT;

/// Units of one family convert to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    pub family: &'static str,
    pub factor: i64,
    pub dimensions: Dimensions,
}

const fn unit(
    names: &'static str,
    family: &'static str,
    factor: i64,
    dimensions: Dimensions,
) -> (&'static str, Unit) {
    (names, Unit { family, factor, dimensions })
}

pub const SECOND: Unit = Unit { family: "second", factor: 1, dimensions: DURATION };
pub const DAY: Unit = Unit { factor: 86_400, ..SECOND };
pub const MONTH: Unit = Unit { family: "month", factor: 1, dimensions: DURATION | AGE };
pub const YEAR: Unit = Unit { factor: 12, ..MONTH };
pub const POUND_STERLING: Unit = Unit { family: "money", factor: 100, dimensions: MONEY };

const UNITS: &[(&str, Unit)] = &[
    ("seconds sec secs", SECOND),
    unit("minute minutes min mins", "second", 60, DURATION),
    unit("hour hours hr hrs", "second", 3600, DURATION),
    ("day days night nights", DAY),
    unit("week weeks", "second", 604_800, DURATION),
    unit("fortnight fortnights", "second", 1_209_600, DURATION),
    ("month months", MONTH),
    ("year years yr yrs", YEAR),
    unit("decade decades", "month", 120, DURATION | AGE),
    unit("century centuries", "month", 1200, DURATION | AGE),
    ("$ £ € ¥ ₹ dollar dollars buck bucks euro euros yen rupee rupees quid usd", POUND_STERLING),
    unit("cent cents pence penny pennies", "money", 1, MONEY),
    unit("mm millimeter millimeters millimetre millimetres", "metre", 1, LENGTH),
    unit("cm centimeter centimeters centimetre centimetres", "metre", 10, LENGTH),
    unit("m meter meters metre metres", "metre", 1000, LENGTH),
    unit("km kilometer kilometers kilometre kilometres", "metre", 1_000_000, LENGTH),
    unit("inch inches", "inch", 1, LENGTH),
    unit("ft foot feet", "inch", 12, LENGTH),
    unit("yd yard yards", "inch", 36, LENGTH),
    unit("mi mile miles", "inch", 63_360, LENGTH),
    unit("mg milligram milligrams", "gram", 1, MASS),
    unit("g gram grams gramme grammes", "gram", 1000, MASS),
    unit("kg kilo kilos kilogram kilograms", "gram", 1_000_000, MASS),
    unit("tonne tonnes", "gram", 1_000_000_000, MASS),
    unit("oz ounce ounces", "ounce", 1, MASS | SIZE),
    unit("lb lbs pound pounds", "ounce", 16, MASS),
    unit("ton tons", "ton", 1, MASS),
    unit("carat carats", "carat", 1, MASS | SIZE),
    unit("ml milliliter milliliters millilitre millilitres", "litre", 1, SIZE),
    unit("liter liters litre litres", "litre", 1000, SIZE),
    unit("pint pints", "pint", 1, SIZE),
    unit("quart quarts", "pint", 2, SIZE),
    unit("gal gallon gallons", "pint", 8, SIZE),
    unit("acre acres", "acre", 1, SIZE),
    unit("hectare hectares", "hectare", 1, SIZE),
    unit("gb gigabyte gigabytes", "gigabyte", 1, SIZE),
    unit("mb megabyte megabytes", "megabyte", 1, SIZE),
    unit("mph", "mph", 1, SPEED),
    unit("kph kmh", "kph", 1, SPEED),
    unit("knot knots", "knot", 1, SPEED),
    unit("° degree degrees", "degree", 1, HEAT),
    unit("% percent", "percent", 1, SCORE),
    unit("point points pt pts", "point", 1, SCORE),
];

impl Unit {
    pub fn of(token: &Token) -> Option<Self> {
        Self::named(token.word)
    }

    pub fn named(word: Word) -> Option<Self> {
        static BY_NAME: LazyLock<Table<Unit>> = LazyLock::new(|| {
            UNITS
                .iter()
                .flat_map(|&(names, unit)| names.split(' ').map(move |name| (Word::of(name), unit)))
                .collect()
        });
        BY_NAME.get(&word).copied()
    }

    /// A pound is money too.
    pub fn is_like(self, other: Self) -> bool {
        let is_pound = |unit: Self| unit == POUND_STERLING || unit.family == "ounce" && unit.factor == 16;
        self == other || is_pound(self) && is_pound(other)
    }
}

pub fn multiplier(token: &Token) -> Option<i64> {
    let multipliers = [
        (any!("dozen"), 12),
        (any!("hundred"), 100),
        (any!("thousand k"), 1000),
        (any!("million"), 1_000_000),
        (any!("billion"), 1_000_000_000),
    ];
    multipliers.into_iter().find(|(words, _)| token.is(*words)).map(|found| found.1)
}

pub fn denominator(token: &Token) -> Option<i64> {
    let fractions = [
        (any!("half halves"), 2),
        (any!("quarter quarters"), 4),
        (any!("fifths"), 5),
        (any!("tenth tenths"), 10),
        (any!("hundredth hundredths"), 100),
    ];
    fractions.into_iter().find(|(words, _)| token.is(*words)).map(|found| found.1)
}

const MONTHS: Words =
    any!("january february march april may june july august september october november december");
const WEEKDAYS: Words = any!("monday tuesday wednesday thursday friday saturday sunday");

/// From 0.
pub fn month(token: &Token) -> Option<usize> {
    MONTHS.list.iter().position(|&month| month == token.synonym)
}

pub fn weekday(token: &Token) -> Option<usize> {
    WEEKDAYS.list.iter().position(|&day| day == token.synonym)
}

/// Values that have an order but no number, lowest first.
pub const LADDERS: &[(&[&str], Dimensions)] = &[
    (&["very short", "short", "average", "medium", "tall", "very tall", "super tall"], LENGTH),
    (
        &[
            "tiny",
            "extra small",
            "xs",
            "small",
            "s",
            "medium",
            "m",
            "large",
            "l",
            "big",
            "extra large",
            "xl",
            "huge",
            "giant",
        ],
        SIZE,
    ),
    (&["gold", "silver", "bronze"], RANK),
    (&["spring", "summer", "autumn", "fall", "winter"], WHEN),
    (&["dawn", "morning", "noon", "afternoon", "evening", "night"], WHEN),
    (&["f", "e", "d-", "d", "d+", "c-", "c", "c+", "b-", "b", "b+", "a-", "a", "a+"], SCORE),
];

/// Whether the word is a month, a day, or part of a rung of a ladder.
pub fn is_ordered_word(token: &Token) -> bool {
    static WORDS: LazyLock<Table<()>> = LazyLock::new(|| {
        let lists = LADDERS.iter().flat_map(|ladder| ladder.0).copied().chain([
            MONTHS.text,
            WEEKDAYS.text,
            "midnight",
        ]);
        lists.flat_map(|list| list.split(' ')).map(|word| (Word::of(word), ())).collect()
    });
    WORDS.contains_key(&token.synonym)
}

/// Nouns and verbs that say what is measured.
const MEASURES: &[(&str, Dimensions)] = &[
    (
        "price cost fee fare rent salary salaries wage pay earning income budget bill donation tip allowance bid revenue \
      value worth money charge fetch donate gross owe invest save",
        MONEY,
    ),
    ("spend go", MONEY | DURATION),
    ("earn sell raise", MONEY | SCORE | COUNT),
    ("age", AGE),
    (
        "height width depth distance diameter radius wingspan altitude elevation range mileage thickness",
        LENGTH,
    ),
    ("length", LENGTH | DURATION),
    (
        "walk hike trek drive travel run swim ride fly jump throw climb cycle sail row",
        LENGTH | DURATION | SPEED | COUNT,
    ),
    ("weight mass weigh", MASS),
    ("duration runtime stay last wait speak talk sleep", DURATION),
    ("time", DURATION | WHEN),
    ("date vintage birthday deadline arrival departure", WHEN),
    ("speed velocity", SPEED),
    ("rank ranking place placement placing standing finish seed result", RANK),
    ("size volume capacity capacities area population", SIZE),
    ("temperature", HEAT),
    ("score point goal vote rating mark", SCORE),
    ("floor storey level grade tier shelf deck", LEVEL),
];

pub fn measured_by(token: &Token) -> Dimensions {
    static BY_WORD: LazyLock<Table<Dimensions>> = LazyLock::new(|| {
        MEASURES
            .iter()
            .flat_map(|&(words, dimensions)| words.split(' ').map(move |word| (Word::of(word), dimensions)))
            .collect()
    });
    let forms = [Some(token.word), token.text().strip_suffix('s').map(Word::of), Some(token.lemma)];
    forms.into_iter().flatten().find_map(|form| BY_WORD.get(&form)).copied().unwrap_or(0)
}

/// A word of comparison.
#[derive(Debug, PartialEq)]
pub struct Comparative {
    pub words: Words,
    pub superlatives: Words,
    /// Adjectives that say the same after "more".
    pub adjectives: Words,
    /// Where it means a higher number, and where a lower one.
    pub up: Dimensions,
    pub down: Dimensions,
    /// Headings that it points to.
    pub headings: Words,
}

const fn word(
    &[words, superlatives, adjectives, headings]: &[Words; 4],
    up: Dimensions,
    down: Dimensions,
) -> Comparative {
    Comparative { words, superlatives, adjectives, up, down, headings }
}

/// Verbs that compare their subject with their object, each with the comparative that it stands for.
pub const COMPARING_VERBS: [(Words, &str); 5] = [
    (any!("beat beaten defeat outrank"), "ahead"),
    (any!("outscore"), "more"),
    (any!("outweigh"), "heavier"),
    (any!("precede"), "before"),
    (any!("follow"), "after"),
];

/// These take no "than".
pub const PREPOSITIONAL: Words = any!("before after ahead behind above below prior");
const SEQUENCE: Dimensions = WHEN | RANK | DURATION | ORDER | COUNT;
const BULK: Dimensions = SIZE | LENGTH | MASS | COUNT | MONEY | SCORE;

pub const MORE: Comparative = word(run!("more greater", "most greatest", "", ""), AMOUNT, 0);
pub const LESS: Comparative = word(run!("less fewer", "least fewest", "", ""), 0, AMOUNT);
pub const EARLIER: Comparative =
    word(run!("earlier sooner before prior", "earliest soonest", "early", ""), 0, SEQUENCE);
pub const LATER: Comparative = word(run!("later after", "latest", "late", ""), SEQUENCE, 0);

pub const COMPARATIVES: &[Comparative] = &[
    MORE,
    LESS,
    EARLIER,
    LATER,
    word(run!("higher above", "highest", "high highly", "height altitude elevation"), AMOUNT | LEVEL, RANK),
    word(run!("lower below", "lowest", "low", "height altitude elevation"), RANK, AMOUNT | LEVEL),
    word(run!("ahead", "", "", ""), SCORE | LENGTH | COUNT, SEQUENCE),
    word(run!("behind", "", "", ""), SEQUENCE, SCORE | LENGTH | COUNT),
    word(run!("better", "best", "", ""), SCORE, RANK),
    word(run!("worse", "worst", "", ""), RANK, SCORE),
    word(run!("larger bigger", "largest biggest", "large big spacious", "size"), BULK, 0),
    word(run!("smaller", "smallest", "small", "size"), 0, BULK),
    word(run!("older elder", "oldest eldest", "old ancient", "age birthday birth born"), AGE, WHEN),
    word(
        run!("younger newer", "youngest newest", "young new recent recently", "age birthday birth born"),
        WHEN,
        AGE,
    ),
    word(run!("longer", "longest", "long", "length duration"), LENGTH | DURATION, 0),
    word(run!("shorter briefer", "shortest", "short", "length height duration"), 0, LENGTH | DURATION),
    word(run!("taller", "tallest", "tall", "height"), LENGTH, 0),
    word(run!("wider broader", "widest", "wide", "width diameter wingspan"), LENGTH, 0),
    word(run!("narrower", "narrowest", "narrow", "width diameter wingspan"), 0, LENGTH),
    word(run!("deeper", "deepest", "deep", "depth"), LENGTH, 0),
    word(run!("shallower", "shallowest", "shallow", "depth"), 0, LENGTH),
    word(run!("thicker", "thickest", "thick", "thickness"), LENGTH, 0),
    word(run!("thinner", "thinnest", "thin", "thickness"), 0, LENGTH),
    word(run!("farther further", "farthest furthest", "distant", "distance range"), LENGTH, 0),
    word(run!("closer nearer", "closest nearest", "", "distance"), 0, LENGTH),
    word(run!("heavier", "heaviest", "heavy", "weight"), MASS, 0),
    word(run!("lighter", "lightest", "light", "weight"), 0, MASS),
    word(run!("faster quicker", "fastest quickest", "fast quickly", "speed"), SPEED, DURATION | RANK),
    word(run!("slower", "slowest", "slow slowly", "speed"), DURATION | RANK, SPEED),
    word(
        run!(
            "pricier costlier dearer richer",
            "priciest costliest dearest richest",
            "expensive costly valuable",
            "price cost"
        ),
        MONEY,
        0,
    ),
    word(run!("cheaper poorer", "cheapest poorest", "cheap affordable", "price cost"), 0, MONEY),
    word(run!("hotter warmer", "hottest warmest", "hot warm", "temperature"), HEAT, 0),
    word(run!("colder cooler", "coldest coolest", "cold cool", "temperature"), 0, HEAT),
];
