//! What every pass does to the letters of a word.

use std::borrow::Cow;

/// In lower case, with no copy of what is so already.
pub fn lower(text: &str) -> Cow<'_, str> {
    if text.contains(char::is_uppercase) { text.to_lowercase().into() } else { text.into() }
}

/// Whether `word`, in any case, is one of the `words`, which are in lower case and have spaces between them.
pub fn is_in(word: &str, words: &str) -> bool {
    // In a long list, a search rules most words out sooner than a split.
    !word.is_empty()
        && (words.len() < 40 || words.contains(&*lower(word)))
        && words.as_bytes().split(|&byte| byte <= b' ').any(|own| own.eq_ignore_ascii_case(word.as_bytes()))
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
