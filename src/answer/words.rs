//! The words of an answer, and the kinds of those that are understood round it.

use std::sync::LazyLock;

use compact_str::CompactString;
use foldhash::HashMap;
use smallvec::SmallVec;

use crate::puzzle::{Category, Value};
use crate::read::lexicon::dictionary::{DENIAL, Ending, FUNCTION, TRUTH};
use crate::read::lexicon::token::{Token, tokens_of};
use crate::read::sections;

/// What a word can be, one bit each. words.txt says what each means.
pub type Kinds = u32;

macro_rules! kinds {
    ($($name:ident)*) => {
        const NAMES: &[&str] = &[$(stringify!($name)),*];
        kinds!(1; $($name)*);
    };
    ($bit:expr; $name:ident $($rest:ident)*) => {
        pub const $name: Kinds = $bit;
        kinds!($name << 1; $($rest)*);
    };
    ($bit:expr;) => {};
}

// The last three are not in the file: a category's name, an option's letter, and the reader's words of doubt.
kinds! {
    LINK VAGUE PLACE JOINT PLAIN YES NO NOBODY PRONOUN ANSWER FINAL SO OPENER STEP EVERY CHAT WORK OFFER OPEN AGAIN FAULT NOT
    UNSOLVABLE BLANK HEADING LETTER DOUBT
}

/// What may stand round a claim and leave it as it is.
pub const FRAME: Kinds = LINK | JOINT | PLAIN | ANSWER | FINAL | SO | STEP | AGAIN | HEADING;

/// What a tag, a box or a key of JSON says of the words in it.
pub const LABEL: &str = "Final answer:";

/// Those that some words may name, at most one in a category.
pub type Values = SmallVec<[Value; 4]>;

/// A word or a phrase. It may be several things at once, as "2" may be a house and a day.
#[derive(Clone, Default)]
pub struct Word<'t> {
    pub text: &'t str,
    /// The text from its start on.
    pub onwards: &'t str,
    pub kinds: Kinds,
    pub values: Values,
    pub number: Option<usize>,
    pub heading: Option<Category>,
    pub ends_sentence: bool,
}

impl Word<'_> {
    /// Whether it is of any of the kinds.
    pub fn is(&self, kinds: Kinds) -> bool {
        self.kinds & kinds != 0
    }

    /// Whether it is a value, a number or an option.
    pub fn names(&self) -> bool {
        !self.values.is_empty() || self.number.is_some() || self.is(LETTER)
    }

    /// Whether it is of any of the kinds, and names nothing.
    pub fn is_only(&self, kinds: Kinds) -> bool {
        self.is(kinds) && !self.names()
    }

    /// The text after it.
    pub fn after(&self) -> &str {
        &self.onwards[self.text.len()..]
    }

    pub fn doubts(&self) -> bool {
        self.is_only(DOUBT | OPEN | NOT | NO | FAULT)
    }
}

pub fn has(words: &[Word], kinds: Kinds) -> bool {
    words.iter().any(|word| word.is_only(kinds))
}

/// Whether they name nothing, and say nothing that matters.
pub fn is_idle(words: &[Word]) -> bool {
    words.iter().all(|word| word.is_only(FRAME | CHAT))
}

/// Whether they leave a cell empty.
pub fn is_blank(words: &[Word]) -> bool {
    words.iter().all(|word| {
        word.is_only(BLANK | JOINT) || !word.names() && !word.text.contains(char::is_alphanumeric)
    })
}

/// The number that a line of a list starts with, as in "1." and "2)", and the rest of the line.
pub fn numbered<'w, 't>(words: &'w [Word<'t>]) -> (Option<&'w Word<'t>>, &'w [Word<'t>]) {
    match words {
        [first, _, ..] if first.number.is_some() && first.ends_sentence => (Some(first), &words[1..]),
        [first, mark, _, ..] if first.number.is_some() && mark.text == ")" => (Some(first), &words[2..]),
        _ => (None, words),
    }
}

/// The stretches between commas, brackets and the like.
pub fn parts<'w, 't>(words: &'w [Word<'t>]) -> impl DoubleEndedIterator<Item = &'w [Word<'t>]> {
    words.split(|word| word.is_only(JOINT)).filter(|part| !part.is_empty())
}

/// The text from the first word to the last.
pub fn text<'t>(words: &[Word<'t>]) -> &'t str {
    let Some((first, last)) = words.first().zip(words.last()) else { return "" };
    &first.onwards[..first.onwards.len() - last.after().len()]
}

/// Each phrase's tokens after its first, by that one.
type Phrases = HashMap<CompactString, Vec<(Vec<Token>, Kinds)>>;

static PHRASES: LazyLock<Phrases> = LazyLock::new(|| {
    let kind = |name: &str| NAMES.iter().position(|known| known.eq_ignore_ascii_case(name));
    let mut phrases = Phrases::default();
    for (heading, lines) in sections(include_str!("words.txt")) {
        let kinds = heading.split(' ').map(|name| 1 << kind(name).expect("a heading names kinds")).sum();
        for mut tokens in lines.flat_map(str::split_whitespace).map(tokens_of) {
            phrases.entry(tokens.remove(0).text).or_default().push((tokens, kinds));
        }
    }
    phrases
});

/// The length and the kinds of the longest phrase that the tokens start with. A word that is not listed has length 1.
pub fn phrase(tokens: &[Token]) -> (usize, Kinds) {
    let forms = |token: &Token| {
        let is_present =
            matches!(token.entry.ending, Ending::S | Ending::Ing) && token.entry.base != token.text;
        [token.text.clone()].into_iter().chain(is_present.then(|| token.entry.base.into()))
    };
    let (first, rest) = (&tokens[0], &tokens[1..]);
    let fits = |(own, _): &&(Vec<Token>, Kinds)| {
        own.len() <= rest.len()
            && own.iter().zip(rest).all(|(own, token)| forms(token).any(|form| form == own.text))
    };
    let found = forms(first).filter_map(|form| PHRASES.get(&form)).flatten().filter(fits);
    let longer = |a: (usize, Kinds), b: (usize, Kinds)| if a.0 == b.0 { (a.0, a.1 | b.1) } else { a.max(b) };
    let is_doubt = first.has(DENIAL | FUNCTION | TRUTH) || first.text == "~";
    found
        .map(|(own, kinds)| (own.len() + 1, *kinds))
        .reduce(longer)
        .unwrap_or((1, if is_doubt { DOUBT } else { 0 }))
}
