//! Cuts a line of exact notation into names, numbers and signs.

use std::borrow::Cow;

use crate::puzzle::{KEYWORDS, Number};
use crate::read::error::{Error, Span, quote};

/// The text of the quoted name that `text` starts with, and its length there.
pub fn unquote(text: &str) -> Option<(String, usize)> {
    let mut chars = text.strip_prefix('"')?.char_indices();
    let mut name = String::with_capacity(24);
    loop {
        match chars.next()? {
            (at, '"') => return Some((name, at + 2)),
            (_, '\\') => name.push(chars.next()?.1),
            (_, c) => name.push(c),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Token<'a> {
    Name(Cow<'a, str>),
    Number(Number),
    /// A symbol or a keyword.
    Sign(&'static str),
    End,
}

const SYMBOLS: [(&str, &str); 25] = [
    ("->", "->"),
    ("→", "->"),
    ("==", "="),
    ("!=", "!="),
    ("≠", "!="),
    ("<=", "<="),
    ("≤", "<="),
    (">=", ">="),
    ("≥", ">="),
    ("=", "="),
    ("<", "<"),
    (">", ">"),
    ("+", "+"),
    ("-", "-"),
    ("–", "-"),
    ("−", "-"),
    ("*", "*"),
    ("×", "*"),
    (",", ","),
    (":", ":"),
    ("?", "?"),
    ("|", "|"),
    ("(", "("),
    (")", ")"),
    (".", "."),
];

/// The first token in this part of the text.
pub fn first(text: &str, within: Span) -> Result<(Token<'_>, Span), Error> {
    let rest = within.text(text).trim_start();
    let start = within.end - rest.len();
    let here = |len| Span::new(start, start + len);
    let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
    let digits = match rest
        .strip_prefix('.')
        .map(|decimals| decimals.bytes().take_while(u8::is_ascii_digit).count())
    {
        // The point of `Size.5a` joins two names.
        Some(decimals @ 1..) if !text[..start].ends_with(|c: char| c.is_alphanumeric() || c == '"') => {
            1 + decimals
        }
        _ => Number::prefix(rest),
    };
    let (token, len) = if rest.is_empty() {
        (Token::End, 0)
    } else if rest.starts_with('"') {
        let (name, len) =
            unquote(rest).ok_or_else(|| Error::at(here(rest.len()), "this quote is never closed"))?;
        (Token::Name(name.into()), len)
    } else if digits > 0 && digits >= word {
        let too_large =
            || Error::at(here(digits), format!("this number is past the limit: {}", Number::LIMIT));
        (Token::Number(Number::parse(&rest[..digits]).ok_or_else(too_large)?), digits)
    } else if word > 0 {
        let keyword = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(&rest[..word]));
        (keyword.map_or_else(|| Token::Name(rest[..word].into()), Token::Sign), word)
    } else if let Some((written, sign)) = SYMBOLS
        .iter()
        .find(|(written, _)| written.as_bytes()[0] == rest.as_bytes()[0] && rest.starts_with(written))
    {
        (Token::Sign(sign), written.len())
    } else {
        let stray = &rest[..rest.chars().next().map_or(0, char::len_utf8)];
        return Err(Error::at(
            here(stray.len()),
            format!("{} has no meaning in exact notation", quote(stray)),
        )
        .help(["a name that is more than one plain word goes in double quotes"]));
    };
    Ok((token, here(len)))
}
