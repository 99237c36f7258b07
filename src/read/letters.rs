//! What every pass does to the letters of a word, so often that it has to be quick.

use std::borrow::Cow;

use compact_str::CompactString;

/// In lower case, with no copy of what is so already.
pub fn lower(text: &str) -> Cow<'_, str> {
    match () {
        () if !text.is_ascii() => text.to_lowercase().into(),
        () if text.bytes().any(|byte| byte.is_ascii_uppercase()) => text.to_ascii_lowercase().into(),
        () => text.into(),
    }
}

/// A stem with an ending, which may be empty.
pub fn joined(stem: &str, end: &str) -> CompactString {
    CompactString::new(stem) + end
}

/// Whether `word`, in any case, is one of the `words`, which are in lower case with spaces between them.
#[inline(always)]
pub fn is_in(word: &str, words: &str) -> bool {
    let start = match *word.as_bytes() {
        [] => return false,
        [only] => pair(only, b' '),
        [first, second, ..] => pair(first, second),
    };
    has_start(words.as_bytes(), start) && has_whole(words, word)
}

#[inline(always)]
fn pair(first: u8, second: u8) -> u16 {
    u16::from_le_bytes([first, second]) | 0x2020
}

/// Most words fail at their first two letters. With no early exit, this is a few comparisons where `words` is a
/// literal.
#[inline(always)]
fn has_start(words: &[u8], start: u16) -> bool {
    let (mut found, mut last, mut at) = (false, b' ', 0);
    while at < words.len() {
        let next = if at + 1 < words.len() { words[at + 1] } else { b' ' };
        found |= (last <= b' ') & (pair(words[at], next) == start);
        (last, at) = (words[at], at + 1);
    }
    found
}

#[inline(never)]
fn has_whole(words: &str, word: &str) -> bool {
    words.as_bytes().split(|&byte| byte <= b' ').any(|own| own.eq_ignore_ascii_case(word.as_bytes()))
}
