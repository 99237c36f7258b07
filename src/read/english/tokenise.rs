//! Cuts English into words, numbers and signs.

use std::ops::Range;

use super::dictionary::Dictionary;
use super::token::{Lexeme, Token};
use super::vocabulary::{CONTRACTED, Class, SIDE, Traits};
use super::word::{Word, any, is_in};
use super::words::CONTRACTIONS;
use crate::read::Span;

/// Every letter keeps its place.
pub fn lower_case(text: &str) -> String {
    let lower =
        |c: char| c.to_lowercase().next().filter(|lower| lower.len_utf8() == c.len_utf8()).unwrap_or(c);
    if text.is_ascii() { text.to_ascii_lowercase() } else { text.chars().map(lower).collect() }
}

pub fn is_abbreviation(word: &str) -> bool {
    let is_initial = word.len() == 1 && word.starts_with(|c: char| c.is_ascii_uppercase());
    let titles = any!("mr mrs ms dr prof st mt jr sr vs capt lt sgt rev");
    is_initial || word.len() <= 4 && Word::of(word).to_ascii_lowercase().is(titles)
}

impl Dictionary {
    /// Adds the tokens of `span` to a list, up to a limit. Returns where they stand in it, and all their traits.
    #[inline(never)]
    pub fn add_tokens<'d>(
        &'d self,
        text: &str,
        span: Span,
        limit: usize,
        tokens: &mut Vec<Token<'d>>,
    ) -> (Range<usize>, Traits) {
        let (first, text) = (tokens.len(), span.text(text));
        // In text that is all capitals, a capital says nothing.
        let has_cases =
            text.bytes().any(|byte| byte.is_ascii_lowercase()) || text.contains(char::is_lowercase);
        let mut cutter =
            Cutter { dictionary: self, text, offset: span.start, tokens, first, has_cases, is_quoted: false };
        let (mut at, end) = (0, first.saturating_add(limit));
        loop {
            at = cutter.plain_words(at, end);
            if at >= text.len() || cutter.tokens.len() >= end {
                break;
            }
            at += cutter.anything(at);
        }
        tokens.truncate(end);
        let traits = tokens[first..].iter().fold(0, |all, token| all | token.traits);
        if traits & SIDE != 0 {
            self.mark_leaving(&mut tokens[first..]);
        }
        (first..tokens.len(), traits)
    }

    /// Tells the "left" of "left home" from the side.
    fn mark_leaving<'d>(&'d self, tokens: &mut [Token<'d>]) {
        use Class::{Article, Be, Dwell, Loaded, Possessive, Preposition};
        for at in 1..tokens.len().saturating_sub(1) {
            if tokens[at].word == "left"
                && !matches!(tokens[at - 1].class, Article | Preposition | Possessive | Be | Dwell | Loaded)
                && tokens[at + 1].word != "of"
            {
                let Token { is_capital, is_name, .. } = tokens[at];
                tokens[at] = Token { is_capital, is_name, ..Token::new(&self.leaving, tokens[at].span()) };
            }
        }
    }
}

/// Whether what follows these tokens starts a sentence.
fn opens(before: &[Token]) -> bool {
    before.last().is_none_or(|last| last.is(any!(". :")))
}

struct Cutter<'c, 'd> {
    dictionary: &'d Dictionary,
    text: &'c str,
    /// Where the text starts in the whole.
    offset: usize,
    tokens: &'c mut Vec<Token<'d>>,
    /// Where the text's tokens start.
    first: usize,
    has_cases: bool,
    is_quoted: bool,
}

impl<'d> Cutter<'_, 'd> {
    /// Takes words of ASCII letters that are known already, and the spaces between. They are most of
    /// any text, and `anything` would make the same of them. Returns where it stopped.
    #[inline(always)]
    fn plain_words(&mut self, mut at: usize, end: usize) -> usize {
        let bytes = self.text.as_bytes();
        while let Some(rest @ [initial, ..]) = bytes.get(at..) {
            let (word, len, next) = Word::leading(rest);
            if next != b' ' && (next == b'\'' || next == b'.' && len == 1 || !next.is_ascii()) {
                break;
            }
            let Some(lexeme) = self.dictionary.known(word) else { break };
            if lexeme.traits & CONTRACTED != 0 || len == 0 || self.tokens.len() >= end {
                break;
            }
            let mut token = Token::new(lexeme, Span::new(self.offset + at, self.offset + at + len));
            token.is_name = self.is_quoted;
            if *initial < b'a' && self.has_cases {
                (token.is_capital, token.is_name) =
                    (true, self.is_quoted || !opens(&self.tokens[self.first..]));
            }
            self.tokens.push(token);
            at += len + usize::from(next == b' ');
        }
        at
    }

    /// This and the methods after it read what starts at a place, and return its length.
    #[inline(never)]
    fn anything(&mut self, at: usize) -> usize {
        let (count, rest) = (self.tokens.len(), &self.text[at..]);
        let len = match *rest.as_bytes() {
            [b' ' | b'\n' | b'\t' | b'*' | b'_', ..] => return 1,
            [quote @ (b'"' | b'`'), ref after @ ..] => {
                self.is_quoted = !self.is_quoted && after.contains(&quote);
                return 1;
            }
            [b'.'] => self.push(".", at, 1),
            [b',', ..] => self.push(",", at, 1),
            [b'0'..=b'9', ..] => self.number(at),
            [b'.', b'0'..=b'9', ..] if !self.text[..at].ends_with(char::is_alphanumeric) => self.number(at),
            _ if rest.starts_with(char::is_alphabetic) => self.word(at),
            _ => self.sign(at),
        };
        if count < self.tokens.len() {
            let is_capital = self.has_cases && rest.starts_with(char::is_uppercase);
            let is_name = self.is_quoted || is_capital && !opens(&self.tokens[self.first..count]);
            (self.tokens[count].is_capital, self.tokens[count].is_name) = (is_capital, is_name);
        }
        len + usize::from(rest.as_bytes().get(len) == Some(&b' '))
    }

    /// `lower` is what the text of this length is read as.
    #[inline(always)]
    fn push(&mut self, lower: &str, at: usize, len: usize) -> usize {
        let known = self.dictionary.known(Word::of(lower));
        self.push_lexeme(known.unwrap_or_else(|| self.dictionary.look_up(lower)), at, len)
    }

    fn push_lexeme(&mut self, lexeme: &'d Lexeme, at: usize, len: usize) -> usize {
        self.tokens.push(Token::new(lexeme, Span::new(self.offset + at, self.offset + at + len)));
        len
    }

    fn number(&mut self, at: usize) -> usize {
        let rest = &self.text[at..];
        let digits =
            |from: usize| rest.as_bytes()[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let has = |at: usize, sign: u8| rest.as_bytes().get(at) == Some(&sign);
        let mut len = digits(0);
        let is_clock = len <= 2 && has(len, b':') && digits(len + 1) == 2;
        while has(len, b',') && digits(len + 1) == 3 {
            len += 4;
        }
        if is_clock || has(len, b'.') && digits(len + 1) > 0 {
            len += 1 + digits(len + 1);
        }
        let (suffix, letters, _) = Word::leading(&rest.as_bytes()[len..]);
        if suffix.is(any!("st nd rd th")) && !rest[len + letters..].starts_with(char::is_alphabetic) {
            return self.push(&rest[..len + letters].to_ascii_lowercase(), at, len + letters);
        }
        self.push(&rest[..len], at, len)
    }

    #[inline(never)]
    fn word(&mut self, at: usize) -> usize {
        let rest = &self.text[at..];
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
        let is_here = |text: &str| rest.get(..text.len()).is_some_and(|here| here.eq_ignore_ascii_case(text));
        let is_dotted = |(written, _): &&(&str, &str)| is_here(&written[..written.len() - 1]);
        if len == 1
            && let Some((written, word)) = dotted.iter().find(is_dotted)
        {
            return self.push(word, at, written.len() - usize::from(!is_here(written)));
        }
        let end = if rest[len..].starts_with('\'') { letters(len + 1) } else { len };
        let lower = lower_case(&rest[..end]);
        let (stem, clitic) = (&lower[..len], lower.get(len + 1..).unwrap_or(""));
        let negated = match (stem, clitic) {
            ("cannot" | "cant", "") | ("can", "t") => Some("can"),
            ("wont", "") | ("won" | "shan", "t") => Some("will"),
            (_, "t") => stem.strip_suffix('n'),
            (_, "") if is_in(stem, CONTRACTIONS) => stem.strip_suffix("nt"),
            _ => None,
        };
        let mut push = |text: &str, at, len| _ = self.push_lexeme(self.dictionary.look_up(text), at, len);
        let words = match (negated, clitic) {
            (Some(verb), _) => &[verb, "not"][..],
            (None, "s") if is_in(stem, any!("that who it he she there what where")) => &[stem, "is"],
            (None, "ll") => &[stem, "will"],
            (None, "re" | "ve") => &[stem, "are"],
            (None, "s" | "") => {
                push(stem, at, len);
                if end > len && (clitic == "s" || stem.ends_with('s')) {
                    push("'s", at + len, end - len);
                }
                &[]
            }
            (None, _) => &[&*lower],
        };
        words.iter().for_each(|word| push(word, at, end));
        end
    }

    #[inline(never)]
    fn sign(&mut self, at: usize) -> usize {
        let (rest, tokens) = (&self.text[at..], &self.tokens[self.first..]);
        let len = match rest.as_bytes() {
            [b'=' | b'!', b'=', ..] | [b'-', b'-', ..] | [b'\'', b's' | b'S', ..] => 2,
            _ => rest.chars().next().map_or(1, char::len_utf8),
        };
        let (written, after) = rest.split_at(len);
        let previous = tokens.last().map(Token::span).filter(|last| last.end == self.offset + at);
        let runs_on = || after.starts_with(char::is_alphanumeric);
        let goes_on = || {
            previous.is_some_and(|last| is_abbreviation(&self.text[last.start - self.offset..at]))
                || tokens.first().is_some_and(|first| first.is_capital)
                    && after.trim_start().starts_with(char::is_lowercase)
        };
        let text = match written {
            "." if goes_on() => return 1,
            "." | "!" | "?" => ".",
            "'s" | "'S" if !runs_on() => "'s",
            "'s" | "'S" | "'" | "#" => return 1,
            "-" | "–" if previous.is_some() && runs_on() => return len,
            "-" if previous.is_some() || runs_on() || after.starts_with(['$', '£', '€', '.']) => "-",
            "-" | "--" | "–" | "—" | "(" | ")" | "[" | "]" => ",",
            "==" => "=",
            "≠" => "!=",
            other => other,
        };
        self.push(text, at, len)
    }
}
