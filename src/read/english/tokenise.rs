//! Cuts English into words, numbers and signs.

use std::ops::Range;

use super::dictionary::Dictionary;
use super::token::{Lexeme, Token};
use super::vocabulary::{Class, SIDE, Traits};
use super::word::{Word, Words, any, is_in};
use super::words::CONTRACTIONS;
use crate::read::Span;

/// After these, "'s" is "is".
const BEFORE_IS: Words = any!("that who it he she there what where");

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
        let (first, text, mut at) = (tokens.len(), &text[..span.end], span.start);
        // In text that is all capitals, a capital says nothing.
        let has_cases = text.as_bytes()[at..].iter().any(u8::is_ascii_lowercase)
            || text[at..].contains(char::is_lowercase);
        let mut cutter =
            Cutter { dictionary: self, text, tokens, first, traits: 0, has_cases, is_quoted: false };
        while at < span.end && cutter.tokens.len() - first < limit {
            at = cutter.plain_words(at);
            at += match text.as_bytes().get(at..) {
                Some([]) | None => break,
                Some(b".") => cutter.full_stop(at),
                Some(_) => cutter.anything(at),
            };
        }
        let traits = cutter.traits;
        tokens.truncate(first.saturating_add(limit));
        if traits & SIDE != 0 {
            self.mark_leaving(&mut tokens[first..]);
        }
        (first..tokens.len(), traits)
    }

    /// The same for the whole of a name, which is most often one word.
    #[inline]
    pub fn add_name<'d>(&'d self, name: &str, tokens: &mut Vec<Token<'d>>) -> Range<usize> {
        let (span, initial) = (Span::new(0, name.len()), name.as_bytes().first());
        let eight = std::array::from_fn(|at| name.as_bytes().get(at).copied().unwrap_or(0));
        let word = (name.len() <= 8).then(|| Word::of_letters(&eight, name.len())).flatten();
        match word.and_then(|word| self.known_plain(word, name.as_bytes())) {
            Some(lexeme) => {
                tokens.push(Token {
                    is_capital: initial.is_some_and(u8::is_ascii_uppercase),
                    ..Token::new(lexeme, span)
                });
                tokens.len() - 1..tokens.len()
            }
            None => self.add_tokens(name, span, usize::MAX, tokens).0,
        }
    }

    /// The word at the start, if it is known already and is ASCII letters and no more; its length; and
    /// the next byte.
    #[inline(always)]
    fn plain_word(&self, bytes: &[u8]) -> Option<(&Lexeme, usize, u8)> {
        let (word, len, next) = Word::leading(bytes);
        if next != b' ' && (next == b'\'' || next == b'.' && len == 1 || !next.is_ascii()) {
            return None;
        }
        self.known_plain(word, &bytes[..len]).map(|lexeme| (lexeme, len, next))
    }

    /// Takes plain words and the spaces between, as if each capital marked a name. Returns where it
    /// stopped, and their traits.
    #[inline(never)]
    fn add_plain_words<'d>(
        &'d self,
        bytes: &[u8],
        mut at: usize,
        tokens: &mut Vec<Token<'d>>,
    ) -> (usize, Traits) {
        let mut traits = 0;
        while let Some(rest @ [initial @ b'A'..=b'z', ..]) = bytes.get(at..)
            && let Some((lexeme, len, next)) = self.plain_word(rest)
        {
            let is_capital = *initial < b'a';
            tokens.push(Token {
                is_capital,
                is_name: is_capital,
                ..Token::new(lexeme, Span::new(at, at + len))
            });
            traits |= lexeme.traits;
            at += len;
            if next != b' ' {
                break;
            }
            at += 1;
        }
        (at, traits)
    }

    /// Tells the "left" of "left home" from the side.
    fn mark_leaving<'d>(&'d self, tokens: &mut [Token<'d>]) {
        use Class::{Article, Be, Dwell, Loaded, Possessive, Preposition};
        for at in 1..tokens.len().saturating_sub(1) {
            if tokens[at].has(SIDE)
                && tokens[at].word == "left"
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
    /// Up to the end of the span.
    text: &'c str,
    tokens: &'c mut Vec<Token<'d>>,
    /// Where the span's tokens start.
    first: usize,
    traits: Traits,
    has_cases: bool,
    is_quoted: bool,
}

impl Cutter<'_, '_> {
    /// They are most of any text, and `anything` would make the same of them. Returns where it stopped.
    #[inline(always)]
    fn plain_words(&mut self, at: usize) -> usize {
        let count = self.tokens.len();
        let (end, traits) = self.dictionary.add_plain_words(self.text.as_bytes(), at, self.tokens);
        self.traits |= traits;
        let (before, added) = self.tokens[self.first..].split_at_mut(count - self.first);
        if self.is_quoted || !self.has_cases {
            for token in added {
                (token.is_capital, token.is_name) = (token.is_capital && self.has_cases, self.is_quoted);
            }
        } else if let Some(token) = added.first_mut().filter(|_| opens(before)) {
            token.is_name = false;
        }
        end
    }

    #[inline(always)]
    fn full_stop(&mut self, at: usize) -> usize {
        if self.is_quoted { self.anything(at) } else { self.push(".", at, 1) }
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
            [b'0'..=b'9', b' ', ..] => self.push(&rest[..1], at, 1),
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
        let lexeme = self.dictionary.look_up(lower);
        self.traits |= lexeme.traits;
        self.tokens.push(Token::new(lexeme, Span::new(at, at + len)));
        len
    }

    #[inline(never)]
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
        let is_ordinal = |suffix| Word::of(suffix).to_ascii_lowercase().is(any!("st nd rd th"));
        if rest.get(len..len + 2).is_some_and(is_ordinal) && !rest[len + 2..].starts_with(char::is_alphabetic)
        {
            return self.push(&rest[..len + 2].to_ascii_lowercase(), at, len + 2);
        }
        self.push(&rest[..len], at, len)
    }

    #[inline(never)]
    fn word(&mut self, at: usize) -> usize {
        let rest = &self.text[at..];
        let (word, len, _) = Word::leading(rest.as_bytes());
        if rest.as_bytes()[len..].starts_with(b"'s ")
            && !word.is(BEFORE_IS)
            && let Some(owner) = self.dictionary.known_plain(word, &rest.as_bytes()[..len])
        {
            return self.push(&owner.spelling, at, len) + self.push("'s", at + len, 2);
        }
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
        let mut push = |text: &str, at, len| _ = self.push(text, at, len);
        let words = match (negated, clitic) {
            (Some(verb), _) => &[verb, "not"][..],
            (None, "s") if is_in(stem, BEFORE_IS) => &[stem, "is"],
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
        let previous = tokens.last().map(Token::span).filter(|last| last.end == at);
        let runs_on = || after.starts_with(char::is_alphanumeric);
        let goes_on = || {
            previous.is_some_and(|last| is_abbreviation(&self.text[last.start..at]))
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
