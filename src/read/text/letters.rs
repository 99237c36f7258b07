//! What every pass does to the letters of a word.

use std::borrow::Cow;

/// In lower case, with no copy of what is so already.
pub fn lower(text: &str) -> Cow<'_, str> {
    if text.bytes().any(|byte| byte.is_ascii_uppercase() || !byte.is_ascii()) {
        text.to_lowercase().into()
    } else {
        text.into()
    }
}

/// Whether `word`, in any case, is one of the `words`, which are in lower case and have spaces between them.
pub fn is_in(word: &str, words: &str) -> bool {
    // In a long list, a search rules most words out sooner than a scan.
    if words.len() > 32 && !words.contains(&*lower(word)) {
        return false;
    }
    let (word, words) = (word.as_bytes(), words.as_bytes());
    let Some(first) = word.first().map(u8::to_ascii_lowercase) else { return false };
    let is_break = |at: usize| words.get(at).is_none_or(|&byte| byte <= b' ');
    words.windows(word.len()).enumerate().any(|(at, own)| {
        own[0] == first
            && is_break(at.wrapping_sub(1))
            && is_break(at + own.len())
            && own.eq_ignore_ascii_case(word)
            && !own.contains(&b' ')
    })
}

/// What follows a start, in any case.
pub fn after<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    text.get(..start.len()).filter(|own| own.eq_ignore_ascii_case(start)).map(|own| &text[own.len()..])
}

/// The runs of letters and digits.
pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

pub fn has_word(text: &str, any: &str) -> bool {
    words(text).any(|word| is_in(word, any))
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
