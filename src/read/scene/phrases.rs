//! Finds the phrases of `phrases.txt` in a sentence.

use std::ops::Range;
use std::sync::LazyLock;

use foldhash::HashMap;
use smallvec::{SmallVec, smallvec};

use super::token::Token;
use crate::read::document::words::{Class, sections};
use crate::read::grammar::rules::{Part, indices};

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
    /// Any of these [`Rules::tests`].
    any: Part,
    times: Range<u8>,
    is_subject: bool,
}

#[derive(Default)]
struct Rules {
    /// Each with its stretch of `steps`.
    all: Vec<(Says, Part)>,
    steps: Vec<Step>,
    tests: Vec<Test>,
    by_word: HashMap<&'static str, SmallVec<[u16; 8]>>,
    /// Those that start with no fixed word.
    by_test: Vec<(Test, SmallVec<[u16; 8]>)>,
}

impl Rules {
    fn add(&mut self, says: Says, line: &'static str) {
        let (rule, start, mut may_open) = (self.all.len() as u16, self.steps.len() as u16, true);
        for word in line.split_ascii_whitespace() {
            let times = match word {
                "*" => 0..4,
                "~" => 0..6,
                _ if word.ends_with('?') => 0..2,
                _ => 1..2,
            };
            let first = self.tests.len() as u16;
            for test in word.trim_start_matches('=').trim_end_matches('?').split(['|']).map(Test::parse) {
                self.tests.push(test);
                match test {
                    _ if !may_open => {}
                    Test::Word(word) => self.by_word.entry(word).or_default().push(rule),
                    _ => match self.by_test.iter_mut().find(|known| known.0 == test) {
                        Some(known) => known.1.push(rule),
                        None => self.by_test.push((test, smallvec![rule])),
                    },
                }
            }
            may_open &= times.start == 0;
            self.steps.push(Step {
                any: first..self.tests.len() as u16,
                times,
                is_subject: word.starts_with('='),
            });
        }
        self.all.push((says, start..self.steps.len() as u16));
    }

    /// Each step takes as many tokens as leave the rest a match.
    fn matches(&self, steps: &[Step], tokens: &[Token], at: usize, phrase: &mut Phrase) -> bool {
        let Some((step, rest)) = steps.split_first() else {
            phrase.tokens.end = at;
            return true;
        };
        if step.is_subject {
            phrase.subject = at;
        }
        let passes = |token: &&Token| self.tests[indices(&step.any)].iter().any(|test| test.passes(token));
        let most = tokens[at..].iter().take(usize::from(step.times.end) - 1).take_while(passes).count();
        (step.times.start.into()..most + 1).rev().any(|taken| self.matches(rest, tokens, at + taken, phrase))
    }
}

static RULES: LazyLock<Rules> = LazyLock::new(|| {
    let mut rules = Rules::default();
    rules.by_word.reserve(400);
    rules.tests.reserve(2000);
    for (name, lines) in sections(include_str!("phrases.txt")) {
        let says =
            NAMES.iter().find(|known| known.0 == name).expect("each section of phrases.txt is known").1;
        lines.for_each(|line| rules.add(says, line));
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
            if RULES.matches(&RULES.steps[indices(steps)], tokens, at, &mut phrase) {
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
