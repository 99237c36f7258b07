//! Cuts a text into words, numbers and signs.

use compact_str::{CompactString, format_compact};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::dictionary::{
    self, DENIAL, Ending, Entry, FEMALE, MALE, PASSES, PLURAL, RELATES, TITLE, Traits, look_up,
};
use super::inflect::{self, joined};
use super::measure::Degree;
use crate::puzzle::Number;
use crate::read::error::Span;
use crate::read::text::letters::is_in;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Word,
    /// `None` past the limit on numbers.
    Digits(Option<Number>),
    /// Hours and minutes, in minutes.
    Clock(i64),
    Sign,
}

#[derive(Clone, Debug)]
pub struct Token {
    /// In lower case, with no accents.
    pub text: CompactString,
    pub span: Span,
    pub shape: Shape,
    pub is_capital: bool,
    /// Whether no space stands before it.
    pub is_glued: bool,
    pub entry: Entry,
}

impl Token {
    /// Whether it is one of these words, which are parted by spaces.
    pub fn is(&self, words: &str) -> bool {
        is_in(&self.text, words)
    }

    pub fn is_form_of(&self, bases: &str) -> bool {
        is_in(self.entry.base, bases)
    }

    /// Whether it has any of the traits.
    pub fn has(&self, traits: Traits) -> bool {
        self.entry.traits & traits != 0
    }

    pub fn is_unknown(&self) -> bool {
        self.shape == Shape::Word && self.entry.base.is_empty()
    }

    /// Whether it serves only the grammar: "the", "of", a comma.
    pub fn is_closed(&self) -> bool {
        self.shape == Shape::Sign
            || self.entry.word.is_some() && !self.has(dictionary::NOUN | dictionary::VERB)
    }

    /// Whether it has a meaning of its own, and so may be part of a value.
    pub fn is_content(&self) -> bool {
        self.shape == Shape::Word && !self.has(dictionary::SMALL) && self.entry.count.is_none()
    }

    /// "Most", "oldest", "fastest".
    pub fn is_superlative(&self) -> bool {
        self.entry.way.is_some_and(|(_, degree)| degree == Degree::Most)
    }

    /// "More", "older", "faster".
    pub fn is_comparative(&self) -> bool {
        self.entry.way.is_some_and(|(_, degree)| degree == Degree::More)
    }

    pub fn is_figure(&self) -> bool {
        matches!(self.shape, Shape::Digits(_) | Shape::Clock(_))
    }

    /// "Older" or "oldest".
    pub fn compares(&self) -> bool {
        self.is_comparative() || self.is_superlative()
    }

    /// Whether it is a number. "One" is more often a pronoun.
    pub fn is_count(&self) -> bool {
        self.is_figure() || self.entry.count.is_some_and(|count| count != (1, false))
    }

    /// The number of a word such as "three".
    pub fn cardinal(&self) -> Option<usize> {
        self.entry.count.filter(|count| !count.1).map(|count| count.0.into())
    }

    pub fn is_ordinal(&self) -> bool {
        self.entry.count.is_some_and(|count| count.1)
    }

    /// Whether it is what places are counted in, and not times.
    pub fn is_place(&self) -> bool {
        self.has(dictionary::STEP) && !self.has(dictionary::TIME)
    }

    /// Whether one of it may part two rows: "a *floor* above", "a *grade* ahead".
    pub fn is_step(&self) -> bool {
        self.has(dictionary::STEP) || self.entry.measures == super::measure::LEVEL
    }

    /// Whether it counts, denies, places or compares, so that no sentence means the same without it.
    pub fn is_weighty(&self) -> bool {
        self.is_count() || self.has(DENIAL | RELATES) || self.compares()
    }

    pub fn is_plural(&self) -> bool {
        self.entry.ending == Ending::S || self.has(PLURAL)
    }

    /// [`FEMALE`] for "Mrs", [`MALE`] for "Sir", and 0 for "Dr" or any word that is no title.
    pub fn sex_of_title(&self) -> Traits {
        if self.has(TITLE) { self.entry.traits & (FEMALE | MALE) } else { 0 }
    }

    /// The first of its synonyms, or else itself.
    pub fn synonym(&self) -> &str {
        self.entry.synonyms.split_ascii_whitespace().next().unwrap_or(&self.text)
    }

    /// The same for all the forms of a word, and for its synonyms.
    pub fn root(&self) -> &str {
        let is_based = self.entry.synonyms.is_empty() && !self.entry.base.is_empty();
        inflect::root(if is_based { self.entry.base } else { self.synonym() })
    }
}

/// Asks of some tokens, or of one that may not be there, whether any is so.
pub trait Tokens<'a>: IntoIterator<Item = &'a Token> + Sized {
    fn has_word(self, words: &str) -> bool {
        self.into_iter().any(|token| token.is(words))
    }

    fn has_trait(self, traits: Traits) -> bool {
        self.into_iter().any(|token| token.has(traits))
    }
}

impl<'a, T: IntoIterator<Item = &'a Token>> Tokens<'a> for T {}

/// Negations that are written as one word, each with its verb.
const NEGATIONS: [(&str, &str); 14] = [
    ("cannot", "can"),
    ("can't", "can"),
    ("cant", "can"),
    ("won't", "will"),
    ("wont", "will"),
    ("shan't", "shall"),
    ("isnt", "is"),
    ("arent", "are"),
    ("wasnt", "was"),
    ("werent", "were"),
    ("doesnt", "does"),
    ("dont", "do"),
    ("didnt", "did"),
    ("hasnt", "has"),
];
const CLITICS: [(&str, &str); 6] =
    [("n't", "not"), ("'s", "'s"), ("'re", "are"), ("'ll", "will"), ("'ve", "have"), ("'m", "am")];

/// Quotation marks and markup, which mean nothing in a clue.
const IGNORED: &str = "\"'`*_“”‘’„«»″.!?…\\";
const SIGNS: &str = "£€¥₹¢°—–−‐‑•·×≠≤≥′";

fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic()
        || !c.is_ascii() && !c.is_whitespace() && !IGNORED.contains(c) && !SIGNS.contains(c)
}

/// The tokens of a stretch of the text.
pub fn tokens_in(text: &str, span: Span) -> Vec<Token> {
    let mut tokens = Vec::with_capacity(span.range().len() / 5 + 2);
    let (mut at, mut is_glued) = (span.start, false);
    while let Some(first) = text[at..span.end].chars().next() {
        if first.is_whitespace() {
            (at, is_glued) = (at + first.len_utf8(), false);
            continue;
        }
        let (rest, before) = (&text[at..span.end], text[span.start..at].chars().next_back());
        let (length, word, shape) = next(first, rest, before);
        let span = Span::new(at, at + length);
        let mut push = |text: CompactString, span, is_glued| {
            let entry =
                if matches!(shape, Shape::Word | Shape::Sign) { look_up(&text) } else { Entry::default() };
            tokens.push(Token { text, span, shape, is_capital: first.is_uppercase(), is_glued, entry });
        };
        match contraction(&word) {
            _ if word.is_empty() => {}
            Some((stem, clitic)) if !stem.is_empty() => {
                let cut = if clitic == "'s" {
                    rest[..length].rfind(['\'', '’']).unwrap_or(length)
                } else {
                    length
                };
                push(stem.into(), Span::new(at, at + cut), is_glued);
                push(clitic.into(), Span::new(if cut < length { at + cut } else { at }, span.end), true);
            }
            _ => push(word, span, is_glued),
        }
        (at, is_glued) = (span.end, true);
    }
    tokens
}

/// The two words of "isn't" or "she'll".
fn contraction(word: &str) -> Option<(&str, &'static str)> {
    if word.ends_with('t')
        && let Some((_, verb)) = NEGATIONS.iter().find(|negation| negation.0 == word)
    {
        return Some((verb, "not"));
    }
    word.bytes().find(|&byte| byte == b'\'')?;
    CLITICS.iter().find_map(|&(end, means)| Some((word.strip_suffix(end)?, means)))
}

/// The length, the text and the shape of what stands first. What means nothing has no text.
fn next(first: char, rest: &str, before: Option<char>) -> (usize, CompactString, Shape) {
    if is_letter(first) {
        return word(rest);
    }
    let after = &rest[first.len_utf8()..];
    let joins = before.is_some_and(char::is_alphanumeric);
    let (is_digit_next, is_word_next) =
        (after.starts_with(|c: char| c.is_ascii_digit()), after.starts_with(char::is_alphanumeric));
    let sign = |text: &str| (first.len_utf8(), text.into(), Shape::Sign);
    match first {
        _ if first.is_ascii_digit() || first == '.' && is_digit_next && !joins && before != Some('.') => {
            digits(rest)
        }
        '\'' | '’'
            if after.starts_with('s')
                && !after[1..].starts_with(is_letter)
                && before.is_some_and(|c| c != ' ') =>
        {
            (first.len_utf8() + 1, "'s".into(), Shape::Word)
        }
        // 5'6"
        '\'' | '’' | '′'
            if before.is_some_and(|c| c.is_ascii_digit())
                && after.trim_start().starts_with(|c: char| c.is_ascii_digit()) =>
        {
            (first.len_utf8(), "ft".into(), Shape::Word)
        }
        // "The Smiths' dog", but not the end of a quotation.
        '\'' | '’' if before == Some('s') && after.starts_with(' ') => sign("'s"),
        '-' if after.starts_with('-') => {
            (rest.len() - rest.trim_start_matches('-').len(), "—".into(), Shape::Sign)
        }
        // "1-2" is a range.
        '-' | '‐' | '‑' | '–' if joins && is_word_next => {
            sign(if is_digit_next && before.is_some_and(|c| c.is_ascii_digit()) { "-" } else { "" })
        }
        '-' | '−' | '–' if joins || is_digit_next || after.starts_with(['$', '£', '€', '.']) => {
            sign("-")
        }
        '-' | '–' | '—' => sign("—"),
        '!' | '=' if after.starts_with('=') => (2, if first == '!' { "!=" } else { "=" }.into(), Shape::Sign),
        '≠' => sign("!="),
        '&' => sign("and"),
        '#' if !joins && is_digit_next => (1, "number".into(), Shape::Word),
        '[' => sign("("),
        ']' => sign(")"),
        _ if IGNORED.contains(first) => sign(""),
        _ => sign(first.encode_utf8(&mut [0; 4])),
    }
}

fn word(rest: &str) -> (usize, CompactString, Shape) {
    let plain = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
    if rest[plain..].starts_with('.') {
        // "a.m.", "U.S.A."
        let is_initial = |at: &usize| {
            rest.as_bytes().get(*at).is_some_and(u8::is_ascii_alphabetic)
                && !rest[at + 1..].starts_with(is_letter)
                && (*at == 0 || rest.as_bytes()[at - 1] == b'.')
        };
        if let initials @ 2.. = (0..).step_by(2).take_while(is_initial).count() {
            let length = 2 * initials - 1;
            return (length, rest[..length].replace('.', "").to_ascii_lowercase().into(), Shape::Word);
        }
        if rest[..plain].eq_ignore_ascii_case("no")
            && rest[3..].trim_start().starts_with(|c: char| c.is_ascii_digit())
        {
            return (3, "number".into(), Shape::Word);
        }
    }
    // "Out-earned", "pre-dates"
    if let Some(verb) = rest[plain..].strip_prefix('-').filter(|_| is_in(&rest[..plain], "out pre post")) {
        let length = verb.bytes().take_while(u8::is_ascii_alphabetic).count();
        let text = joined(&rest[..plain], &verb[..length]).to_ascii_lowercase();
        if look_up(&text).traits & PASSES != 0 {
            return (plain + 1 + length, text, Shape::Word);
        }
    }
    let mut others = rest[plain..].char_indices().map(|(at, c)| (plain + at, c));
    let is_inside = |(at, c): (usize, char)| {
        is_letter(c) || matches!(c, '\'' | '’') && rest[at + c.len_utf8()..].starts_with(is_letter)
    };
    let word = &rest[..others.find(|&pair| !is_inside(pair)).map_or(rest.len(), |(at, _)| at)];
    let unmarked =
        || word.to_lowercase().replace('’', "'").nfd().filter(|&c| !is_combining_mark(c)).collect();
    let text = if word.is_ascii() { CompactString::new(word).to_ascii_lowercase() } else { unmarked() };
    (word.len(), text, Shape::Word)
}

fn digits(rest: &str) -> (usize, CompactString, Shape) {
    let run = |from: usize| rest[from..].bytes().take_while(u8::is_ascii_digit).count();
    let mut end = run(0);
    if (1..=2).contains(&end) && rest[end..].starts_with(':') && run(end + 1) == 2 {
        let [hours, minutes] = [&rest[..end], &rest[end + 1..end + 3]].map(|part| part.parse().unwrap_or(0));
        return (end + 3, format_compact!("{hours}:{minutes:02}"), Shape::Clock(hours * 60 + minutes));
    }
    while rest[end..].starts_with(',') && run(end + 1) == 3 {
        end += 4;
    }
    if rest[end..].starts_with('.') && run(end + 1) > 0 {
        end += 1 + run(end + 1);
    }
    let text: CompactString = rest[..end].split([',']).collect();
    let number = Number::parse(&text);
    (end, text, Shape::Digits(number))
}

/// The tokens of a whole text.
pub fn tokens_of(text: &str) -> Vec<Token> {
    tokens_in(text, Span::new(0, text.len()))
}

/// From the first token to the last.
pub fn span_of(tokens: &[Token]) -> Span {
    tokens[0].span.to(tokens[tokens.len() - 1].span)
}
