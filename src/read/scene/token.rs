//! The words and signs of a sentence of the story.

use std::borrow::Cow;

use crate::read::document::words::Class;
use crate::read::error::Span;
use crate::read::text::letters::{is_in, lower};

/// What every kind of dash is read as.
pub const DASH: &str = "—";

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    pub lower: Cow<'a, str>,
    pub class: Class,
    /// That of a whole number or an ordinal, in digits or in words.
    pub number: Option<usize>,
}

impl<'a> Token<'a> {
    fn new(text: &'a str) -> Self {
        let lower = lower(text);
        let mut class = Class::of(&lower);
        let digits = lower.bytes().take_while(u8::is_ascii_digit).count();
        let number = match &lower[digits..] {
            "" => lower.parse().ok(),
            "st" | "nd" | "rd" | "th" if digits > 0 => {
                class = Class::ORDINAL;
                lower[..digits].parse().ok()
            }
            _ if class.has(Class::ORDINAL) => Class::ORDINAL.words().position(|word| word == lower),
            _ if class.has(Class::CARDINAL) => Class::CARDINAL.words().position(|word| word == lower),
            _ => None,
        };
        Self { text, lower, class, number }
    }

    /// Whether it is one of the words, which have spaces between them.
    pub fn is(&self, words: &str) -> bool {
        is_in(&self.lower, words)
    }

    pub fn has(&self, class: Class) -> bool {
        self.class.has(class)
    }

    pub fn is_word(&self) -> bool {
        self.text.contains(char::is_alphanumeric)
    }

    /// A word that may be part of a name or a value.
    pub fn is_content(&self) -> bool {
        self.is_word() && !self.has(Class::GRAMMAR) && !self.lower.ends_with("n't")
    }

    pub fn is_capital(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }

    pub fn cardinal(&self) -> Option<usize> {
        self.number.filter(|_| !self.has(Class::ORDINAL))
    }

    pub fn ordinal(&self) -> Option<usize> {
        self.number.filter(|_| self.has(Class::ORDINAL))
    }

    /// A number of any form: "12", "$4.50", "9:30", "third".
    pub fn is_amount(&self) -> bool {
        self.number.is_some() || self.text.trim_start_matches(SIGNS).starts_with(|c: char| c.is_ascii_digit())
    }

    /// A bracket, a dash or a stop, which no list crosses.
    pub fn is_boundary(&self) -> bool {
        !self.is_word() && !self.is(", &")
    }
}

const SIGNS: [char; 7] = ['$', '£', '€', '¥', '₹', '#', '-'];

/// The text from the first token to the last, on one line.
pub fn written(tokens: &[Token], text: &str) -> String {
    let ends = tokens.first().zip(tokens.last());
    let words =
        ends.map(|(first, last)| Span::of(first.text, text).to(Span::of(last.text, text)).words(text));
    words.unwrap_or_default().replace(['"', '*', '`'], "")
}

/// Quotes, emphasis and the last stop are left out. A dash between two numbers is the word "to".
pub fn tokens(sentence: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut rest) =
        (Vec::<Token>::with_capacity(sentence.len() / 4 + 1), sentence.trim_ascii_start());
    while let Some(first) = rest.chars().next() {
        let is_apart =
            !sentence[..sentence.len() - rest.len()].ends_with(|c: char| c.is_alphanumeric() || c == '-');
        let is_signed = SIGNS.contains(&first)
            && is_apart
            && rest[first.len_utf8()..].starts_with(|c: char| c.is_ascii_digit() || c == '$');
        let len = match first {
            _ if first.is_alphanumeric() || is_signed => word_length(rest),
            '-' => rest.bytes().take_while(|&byte| byte == b'-').count(),
            _ => first.len_utf8(),
        };
        let (text, after) = rest.split_at(len);
        rest = after.trim_ascii_start();
        let last = tokens.last();
        match first {
            _ if first.is_alphanumeric() || is_signed => tokens.push(Token::new(text)),
            '-' if len == 1 && !is_apart && last.is_some_and(|last| last.has(Class::CARDINAL)) => (),
            '-' | '–' | '—' => {
                let is_range = first != '—'
                    && len < 4
                    && last.is_some_and(|last| last.is_amount() || last.has(Class::DAY))
                    && !is_apart
                    && text != "--";
                tokens.push(Token { text, ..Token::new(if is_range { "to" } else { DASH }) });
            }
            ',' | ';' | ':' | '(' | ')' | '&' => tokens.push(Token::new(text)),
            '[' | '{' => tokens.push(Token { text, ..Token::new("(") }),
            ']' | '}' => tokens.push(Token { text, ..Token::new(")") }),
            _ => (),
        }
    }
    // "One" is more often a pronoun than a number.
    for at in 0..tokens.len() {
        if tokens[at].lower != "one" {
            continue;
        }
        let is_label = tokens[..at]
            .last()
            .is_some_and(|last| last.has(Class::PLACE | Class::TIME) || last.is("number numbered"));
        let next = |ahead: usize| tokens.get(at + ahead);
        let opens_a_run = next(1).is_some_and(|next| next.is("to through ,"))
            && next(2).is_some_and(|next| next.has(Class::CARDINAL) && !next.is("one"));
        if !is_label && !opens_a_run {
            tokens[at].number = None;
        }
    }
    tokens
}

/// A word runs on over an apostrophe, a hyphen, the signs inside a number, and the stops of "Mr." and "p.m.".
fn word_length(text: &str) -> usize {
    let mut letters = text.char_indices().skip(1);
    while let Some((at, sign)) = letters.find(|(_, c)| !c.is_alphanumeric()) {
        let (before, after) = (&text[..at], &text[at + sign.len_utf8()..]);
        let is_digit = |c: char| c.is_ascii_digit();
        if sign == ' ' {
            return at;
        }
        let next = after.split(|c: char| !c.is_alphanumeric()).next().unwrap_or("");
        let goes_on = match sign {
            '%' | '+' | '°' => return at + sign.len_utf8(),
            '.' if next.is_empty() => {
                let is_short = Class::of(&lower(before)).has(Class::ABBREVIATION)
                    || before.contains('.') && !before.ends_with(is_digit)
                    || before.len() == 1 && after.starts_with(' ') && before.starts_with(char::is_uppercase);
                return at + usize::from(is_short);
            }
            '$' => true,
            _ if next.is_empty() => false,
            '\'' | '.' | '/' | '&' => true,
            ':' => before.ends_with(is_digit) && after.starts_with(is_digit),
            ',' => before.ends_with(is_digit) && next.len() == 3 && next.chars().all(is_digit),
            '-' => !is_dash(before, next),
            _ => false,
        };
        if !goes_on {
            return at;
        }
    }
    text.len()
}

/// Whether a hyphen parts two words: "talks-F, G and H-are", "1-5", "five-storey".
fn is_dash(before: &str, after: &str) -> bool {
    let (left, right) = (Class::of(&lower(before)), Class::of(&lower(after)));
    let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
    is_number(before) && is_number(after)
        || left.has(Class::DAY) && right.has(Class::DAY)
        || left.has(Class::CARDINAL) && right.has(Class::PLACE | Class::TIME) && !is_in(after, "year")
        || left.has(Class::PLURAL)
            && before.starts_with(char::is_lowercase)
            && after.starts_with(char::is_uppercase)
        || before.starts_with(char::is_uppercase)
            && (right.has(Class::FINITE) || before.len() == 1 && right.has(Class::GRAMMAR))
}
