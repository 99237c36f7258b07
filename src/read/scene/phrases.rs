//! Finds the phrases of `phrases.txt` in a sentence.

use std::ops::Range;
use std::sync::LazyLock;

use foldhash::HashMap;
use smallvec::{SmallVec, smallvec};

use super::token::Token;
use crate::read::document::words::{Class, sections};

/// What a phrase says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Says {
    Row,
    /// A row, if it is said of everybody.
    Abreast,
    Neighbouring,
    Circle,
    /// A circle, if there are four places.
    Square,
    /// A circle, if there are four places and the clues seat people across it.
    Table,
    Inward,
    Outward,
    /// People or rows face each other.
    Across,
    North,
    South,
    Clockwise,
    Anticlockwise,
    /// Two numbers are neighbours.
    Wrap,
    Rows,
    Floors,
    Queue,
    Race,
    Sequence,
    /// A setting that is a layout only if the clues need an order.
    MaybeRace,
    MaybeRow,
    MaybeSequence,
    Numbered,
    /// Where the numbers start.
    Start,
    /// Where one number is.
    Anchor,
    /// What one number is furthest from.
    Far,
    Distinct,
    /// The lists are in no order.
    Unordered,
    /// A list names only some of its values.
    Partial,
    Truthful,
    /// Nothing, in words that look like a fact.
    Plain,
    /// Only some of the things take part.
    Choosing,
    /// Several things may have one place or value.
    Sharing,
    /// The same, beyond doubt.
    Shared,
    /// The layout is in a drawing.
    Drawn,
}

const NAMES: [(&str, Says); 35] = [
    ("row", Says::Row),
    ("abreast", Says::Abreast),
    ("neighbouring", Says::Neighbouring),
    ("circle", Says::Circle),
    ("square", Says::Square),
    ("table", Says::Table),
    ("inward", Says::Inward),
    ("outward", Says::Outward),
    ("across", Says::Across),
    ("north", Says::North),
    ("south", Says::South),
    ("clockwise", Says::Clockwise),
    ("anticlockwise", Says::Anticlockwise),
    ("wrap", Says::Wrap),
    ("rows", Says::Rows),
    ("floors", Says::Floors),
    ("queue", Says::Queue),
    ("race", Says::Race),
    ("sequence", Says::Sequence),
    ("maybe_race", Says::MaybeRace),
    ("maybe_row", Says::MaybeRow),
    ("maybe_sequence", Says::MaybeSequence),
    ("numbered", Says::Numbered),
    ("start", Says::Start),
    ("anchor", Says::Anchor),
    ("far", Says::Far),
    ("distinct", Says::Distinct),
    ("unordered", Says::Unordered),
    ("partial", Says::Partial),
    ("truthful", Says::Truthful),
    ("plain", Says::Plain),
    ("choosing", Says::Choosing),
    ("sharing", Says::Sharing),
    ("shared", Says::Shared),
    ("drawn", Says::Drawn),
];

/// The number of the word "last".
pub const LAST: usize = usize::MAX;

#[derive(Clone, Debug)]
pub struct Phrase {
    pub says: Says,
    pub tokens: Range<usize>,
    pub numbers: Vec<usize>,
    /// The token that it is about.
    pub subject: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Test {
    Word(&'static str),
    Class(Class),
    Cardinal,
    Ordinal,
    Content,
    Plain,
    Glue,
}

impl Test {
    fn parse(word: &'static str) -> Self {
        match word {
            "#" => Self::Cardinal,
            "#th" => Self::Ordinal,
            "_" => Self::Content,
            "*" => Self::Plain,
            "~" => Self::Glue,
            _ => match word.strip_prefix('<').and_then(|name| name.strip_suffix('>')) {
                Some(name) => Self::Class(Class::named(name).expect("phrases.txt names only classes")),
                None => Self::Word(word),
            },
        }
    }

    fn passes(self, token: &Token) -> bool {
        match self {
            Self::Word(word) => token.lower == word,
            Self::Class(class) => token.has(class),
            Self::Cardinal => token.cardinal().is_some(),
            Self::Ordinal => token.ordinal().is_some() || token.lower == "last",
            Self::Content => token.is_content() && token.number.is_none(),
            Self::Plain => token.is_word() && !token.has(Class::HARD | Class::SOFT | Class::CONNECTIVE),
            Self::Glue => {
                token.has(Class::BE | Class::ARTICLE)
                    || token.is("at on in to far very extreme located situated stands sits lies , (")
                    || token.lower == "from"
            }
        }
    }
}

struct Step {
    any: Box<[Test]>,
    times: Range<usize>,
    is_subject: bool,
}

impl Step {
    fn parse(word: &'static str) -> Self {
        let times = match word {
            "*" => 0..4,
            "~" => 0..6,
            _ if word.ends_with('?') => 0..2,
            _ => 1..2,
        };
        let any = word.trim_start_matches('=').trim_end_matches('?').split(['|']).map(Test::parse).collect();
        Self { any, times, is_subject: word.starts_with('=') }
    }
}

#[derive(Default)]
struct Rules {
    all: Vec<(Says, Box<[Step]>)>,
    by_word: HashMap<&'static str, SmallVec<[u16; 8]>>,
    /// Those that start with no fixed word.
    by_test: Vec<(Test, SmallVec<[u16; 8]>)>,
}

static RULES: LazyLock<Rules> = LazyLock::new(|| {
    let mut rules = Rules::default();
    rules.by_word.reserve(400);
    for (name, lines) in sections(include_str!("phrases.txt")) {
        let says =
            NAMES.iter().find(|known| known.0 == name).expect("each section of phrases.txt is known").1;
        for line in lines {
            let steps: Box<[Step]> = line.split_ascii_whitespace().map(Step::parse).collect();
            let openers =
                steps.iter().take(steps.iter().take_while(|step| step.times.start == 0).count() + 1);
            for &test in openers.flat_map(|step| &step.any) {
                let at = rules.all.len() as u16;
                if let Test::Word(word) = test {
                    rules.by_word.entry(word).or_default().push(at);
                } else if let Some(known) = rules.by_test.iter_mut().find(|known| known.0 == test) {
                    known.1.push(at);
                } else {
                    rules.by_test.push((test, smallvec![at]));
                }
            }
            rules.all.push((says, steps));
        }
    }
    rules
});

/// Every phrase, in order. They may overlap.
pub fn find(tokens: &[Token]) -> Vec<Phrase> {
    let mut found = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let tested = RULES.by_test.iter().filter(|(test, _)| test.passes(token)).map(|(_, rules)| rules);
        for &rule in RULES.by_word.get(&*token.lower).into_iter().chain(tested).flatten() {
            let (says, steps) = &RULES.all[usize::from(rule)];
            let mut phrase = Phrase { says: *says, tokens: at..at, numbers: Vec::new(), subject: at };
            if matches(steps, tokens, at, &mut phrase) {
                let numbers = tokens[phrase.tokens.clone()].iter();
                phrase.numbers = numbers
                    .filter_map(|token| token.number.or((token.lower == "last").then_some(LAST)))
                    .collect();
                found.push(phrase);
            }
        }
    }
    found
}

/// Each step takes as many tokens as leave the rest a match.
fn matches(steps: &[Step], tokens: &[Token], at: usize, phrase: &mut Phrase) -> bool {
    let Some((step, rest)) = steps.split_first() else {
        phrase.tokens.end = at;
        return true;
    };
    if step.is_subject {
        phrase.subject = at;
    }
    let passes = |token: &&Token| step.any.iter().any(|test| test.passes(token));
    let most = tokens[at..].iter().take(step.times.end - 1).take_while(passes).count();
    (step.times.start..=most).rev().any(|taken| matches(rest, tokens, at + taken, phrase))
}
