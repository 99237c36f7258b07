//! What every pass does to the letters of a word, so often that it has to be quick.

use std::borrow::Cow;

/// In lower case, with no copy of what is so already.
pub fn lower(text: &str) -> Cow<'_, str> {
    match () {
        () if !text.is_ascii() => text.to_lowercase().into(),
        () if text.bytes().any(|byte| byte.is_ascii_uppercase()) => text.to_ascii_lowercase().into(),
        () => text.into(),
    }
}

/// A stem with an ending, which may be empty.
pub fn joined<'a>(stem: &'a str, end: &str) -> Cow<'a, str> {
    if end.is_empty() { stem.into() } else { [stem, end].concat().into() }
}

/// Whether `word`, in any case, is one of the `words`, which are in lower case with spaces between them.
#[inline(always)]
pub fn is_in(word: &str, words: &str) -> bool {
    word.bytes().next().is_some_and(|first| has_initial(words.as_bytes(), first)) && has_whole(words, word)
}

/// Most words fail at their first letter. With no early exit, this is a few comparisons where `words` is a literal.
#[inline(always)]
fn has_initial(words: &[u8], letter: u8) -> bool {
    let [first, rest @ ..] = words else { return false };
    let is_it = |byte: u8| byte | 0x20 == letter | 0x20;
    words.iter().zip(rest).fold(is_it(*first), |found, (&last, &next)| found | (last <= b' ') & is_it(next))
}

#[inline(never)]
fn has_whole(words: &str, word: &str) -> bool {
    words.split_ascii_whitespace().any(|own| own.eq_ignore_ascii_case(word))
}
