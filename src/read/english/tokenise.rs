//! Cuts English into words, numbers and signs.

use std::borrow::Cow;
use std::ops::Range;

use super::token::{Known, Numeral, Token};
use super::vocabulary::{CONTRACTED, Class, Ending, SIDE, Traits};
use super::word::{Word, any, is_in};
use crate::puzzle::Number;
use crate::read::{Span, search};

/// A text beside its lower case, in which every letter keeps its place.
pub struct Lower<'a> {
    pub text: Cow<'a, str>,
    lower: String,
}

pub fn lower_case(text: &str) -> String {
    let lower =
        |c: char| c.to_lowercase().next().filter(|lower| lower.len_utf8() == c.len_utf8()).unwrap_or(c);
    if text.is_ascii() { text.to_ascii_lowercase() } else { text.chars().map(lower).collect() }
}

impl<'a> Lower<'a> {
    pub fn new(text: impl Into<Cow<'a, str>>) -> Self {
        let text = text.into();
        Self { lower: lower_case(&text), text }
    }

    pub fn lower(&self, span: Span) -> &str {
        span.text(&self.lower)
    }

    pub fn tokens(&self, span: Span) -> Vec<Token<'_>> {
        let mut tokens = Vec::new();
        self.add_tokens(span, usize::MAX, &mut tokens);
        tokens
    }

    /// Adds the tokens of `span` to a list, up to a limit, and returns where they stand in it and all their traits.
    pub fn add_tokens<'t>(
        &'t self,
        span: Span,
        limit: usize,
        tokens: &mut Vec<Token<'t>>,
    ) -> (Range<usize>, Traits) {
        let (text, lower, first) = (&*self.text, self.lower.as_str(), tokens.len());
        Known::with(|known| Cutter { text, lower, end: span.end, known, tokens, first }.cut(span, limit));
        tokens.truncate(first.saturating_add(limit));
        let traits = tokens[first..].iter().fold(0, |all, token| all | token.traits);
        if traits & SIDE != 0 {
            mark_leaving(&mut tokens[first..]);
        }
        (first..tokens.len(), traits)
    }
}

pub fn is_abbreviation(word: &str) -> bool {
    let is_initial = word.len() == 1 && word.starts_with(|c: char| c.is_ascii_uppercase());
    let titles = any!("mr mrs ms dr prof st mt jr sr vs capt lt sgt rev");
    is_initial || word.len() <= 4 && titles.list.contains(&Word::of(word).to_ascii_lowercase())
}

/// Tells the "left" of "left home" from the side.
fn mark_leaving(tokens: &mut [Token]) {
    use Class::{Article, Be, Dwell, Loaded, Possessive, Preposition};
    for at in 1..tokens.len().saturating_sub(1) {
        if tokens[at].word == "left"
            && !matches!(tokens[at - 1].class, Article | Preposition | Possessive | Be | Dwell | Loaded)
            && tokens[at + 1].word != "of"
        {
            let token = &mut tokens[at];
            (token.class, token.ending, token.lemma) = (Class::Verb, Ending::Ed, Word::of("leave"));
        }
    }
}

/// Whether what follows these tokens starts a sentence.
fn opens(before: &[Token]) -> bool {
    before.last().is_none_or(|last| last.is(any!(". :")))
}

struct Cutter<'c, 'a> {
    text: &'a str,
    lower: &'a str,
    end: usize,
    known: &'c mut Known,
    tokens: &'c mut Vec<Token<'a>>,
    /// Where this span's tokens start.
    first: usize,
}

/// Each method that takes a place reads what starts there, and returns its length.
impl<'a> Cutter<'_, 'a> {
    fn cut(&mut self, span: Span, limit: usize) {
        // In text that is all capitals, a capital says nothing.
        let has_cases = span.text(self.text).contains(char::is_lowercase);
        let (limit, mut at, mut is_quoted) = (self.first.saturating_add(limit), span.start, false);
        while at < self.end && self.tokens.len() < limit {
            at = self.plain_words(at, has_cases, is_quoted, limit);
            let (count, bytes) = (self.tokens.len(), &self.lower.as_bytes()[at.min(self.end)..self.end]);
            let len = match *bytes {
                [] => break,
                [b' ' | b'\n' | b'\t' | b'*' | b'_', ..] => 1,
                [quote @ (b'"' | b'`'), ref after @ ..] => {
                    is_quoted = !is_quoted && after.contains(&quote);
                    1
                }
                [b'0'..=b'9', ..] => self.number(at),
                [b'.', b'0'..=b'9', ..] if !self.lower[..at].ends_with(char::is_alphanumeric) => {
                    self.number(at)
                }
                _ if self.rest(at).starts_with(char::is_alphabetic) => self.word(at),
                _ => self.sign(at),
            };
            if count < self.tokens.len() {
                let is_capital = has_cases && self.text[at..].starts_with(char::is_uppercase);
                let is_name = is_quoted || is_capital && !opens(&self.tokens[self.first..count]);
                (self.tokens[count].is_capital, self.tokens[count].is_name) = (is_capital, is_name);
            }
            at += len;
        }
    }

    /// Takes words of ASCII letters that are known already, with the spaces between. They are most
    /// of any text, and `word` would make the same of them. Returns where it stopped.
    #[inline(never)]
    fn plain_words(&mut self, mut at: usize, has_cases: bool, is_quoted: bool, limit: usize) -> usize {
        let Self { text, lower, end, first, .. } = *self;
        let (known, tokens) = (&*self.known, &mut *self.tokens);
        while at < end && tokens.len() < limit {
            let bytes = &lower.as_bytes()[at..];
            let len = search::letters(bytes);
            let next = bytes.get(len).copied().unwrap_or(b'\n');
            let goes_on = next != b' ' && (next == b'\'' || next == b'.' && len == 1 || !next.is_ascii());
            if len == 0 || goes_on || at + len > end {
                break;
            }
            let Some(known) = known.recall(Word::starting(bytes, len)).filter(|known| !known.has(CONTRACTED))
            else {
                break;
            };
            let is_capital = text.as_bytes()[at] != bytes[0] && has_cases;
            let is_name = is_quoted || is_capital && !opens(&tokens[first..]);
            let span = Span::new(at, at + len);
            let token = known.push_as(span.text(lower), span, tokens);
            (token.is_capital, token.is_name) = (is_capital, is_name);
            at += len + usize::from(next == b' ');
        }
        at
    }

    fn rest(&self, at: usize) -> &'a str {
        &self.lower[at..self.end]
    }

    fn push(&mut self, text: &'a str, at: usize, len: usize) {
        self.known.push(text, Span::new(at, at + len), self.tokens);
    }

    fn number(&mut self, at: usize) -> usize {
        let rest = self.rest(at);
        let digits =
            |from: usize| rest.as_bytes()[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let mut len = digits(0);
        let is_clock = len <= 2 && rest[len..].starts_with(':') && digits(len + 1) == 2;
        while rest[len..].starts_with(',') && digits(len + 1) == 3 {
            len += 4;
        }
        if is_clock || rest[len..].starts_with('.') && digits(len + 1) > 0 {
            len += 1 + digits(len + 1);
        }
        let written = &rest[..len];
        let number = if search::has(written, b",:") {
            Number::parse(&written.replace(',', "").replace(':', "."))
        } else {
            Number::parse(written)
        };
        let suffix = rest[len..].split(|c: char| !c.is_alphabetic()).next().unwrap_or("");
        let is_ordinal = is_in(suffix, any!("st nd rd th"));
        len += if is_ordinal { 2 } else { 0 };
        let numeral =
            [(is_clock, Numeral::Clock), (is_ordinal, Numeral::Ordinal)].into_iter().find(|pair| pair.0);
        let numeral = numeral.map_or(Numeral::Cardinal, |pair| pair.1);
        self.tokens.push(Token::digits(&rest[..len], number, numeral, Span::new(at, at + len)));
        len
    }

    fn word(&mut self, at: usize) -> usize {
        let rest = self.rest(at);
        // Marks that Unicode does not count as letters are still part of the word before them.
        let is_letter =
            |c: char| c.is_alphabetic() || !c.is_ascii() && unicode_normalization::char::is_combining_mark(c);
        let letters = |from: usize| rest[from..].find(|c| !is_letter(c)).map_or(rest.len(), |len| from + len);
        let len = letters(0);
        let dotted = [
            ("a.m.", "am"),
            ("p.m.", "pm"),
            ("b.c.e.", "bce"),
            ("b.c.", "bc"),
            ("a.d.", "ad"),
            ("c.e.", "ce"),
        ];
        let is_here =
            |(written, _): &(&str, &str)| len == 1 && rest.starts_with(&written[..written.len() - 1]);
        if let Some((written, word)) = dotted.into_iter().find(is_here) {
            let len = written.len() - usize::from(!rest.starts_with(written));
            self.push(word, at, len);
            return len;
        }
        let end = if rest[len..].starts_with('\'') { letters(len + 1) } else { len };
        let (stem, clitic) = (&rest[..len], rest.get(len + 1..end).unwrap_or(""));
        let negated = match (stem, clitic) {
            ("cannot" | "cant", "") | ("can", "t") => Some("can"),
            ("wont", "") | ("won" | "shan", "t") => Some("will"),
            (_, "t") => stem.strip_suffix('n'),
            (_, "") if is_in(stem, super::words::CONTRACTIONS) => stem.strip_suffix("nt"),
            _ => None,
        };
        let mut push_both = |words: [&'a str; 2]| words.into_iter().for_each(|word| self.push(word, at, end));
        match (negated, clitic) {
            (Some(verb), _) => push_both([verb, "not"]),
            (None, "s") if is_in(stem, any!("that who it he she there what where")) => {
                push_both([stem, "is"])
            }
            (None, "ll") => push_both([stem, "will"]),
            (None, "re" | "ve") => push_both([stem, "are"]),
            (None, "s" | "") => {
                self.push(stem, at, len);
                if end > len && (clitic == "s" || stem.ends_with('s')) {
                    self.push("'s", at + len, end - len);
                }
            }
            (None, _) => self.push(&rest[..end], at, end),
        }
        end
    }

    fn sign(&mut self, at: usize) -> usize {
        let (rest, tokens) = (self.rest(at), &self.tokens[self.first..]);
        let len = match rest.as_bytes() {
            [b'=' | b'!', b'=', ..] | [b'-', b'-', ..] | [b'\'', b's', ..] => 2,
            _ => rest.chars().next().map_or(1, char::len_utf8),
        };
        let (written, after) = rest.split_at(len);
        let previous = tokens.last().filter(|last| last.span.end == at);
        let runs_on = || after.starts_with(char::is_alphanumeric);
        let goes_on = || {
            previous.is_some_and(|last| is_abbreviation(last.span.text(self.text)))
                || tokens.first().is_some_and(|first| first.is_capital)
                    && self.text[at + 1..self.end].trim_start().starts_with(char::is_lowercase)
        };
        let text = match written {
            "." if !after.is_empty() && goes_on() => return 1,
            "." | "!" | "?" => ".",
            "'s" if !runs_on() => "'s",
            "'s" | "'" | "#" => return 1,
            "-" | "–" if previous.is_some() && runs_on() => return len,
            "-" if previous.is_some() || runs_on() || after.starts_with(['$', '£', '€', '.']) => "-",
            "-" | "--" | "–" | "—" | "(" | ")" | "[" | "]" => ",",
            "==" => "=",
            "≠" => "!=",
            other => other,
        };
        self.push(text, at, len);
        len
    }
}
