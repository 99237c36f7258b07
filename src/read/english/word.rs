//! Words as numbers, so that two are compared in one step.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// A word of up to eight bytes is those bytes. A longer one is a 56-bit hash, under a top byte that
/// UTF-8 never has. Two long words can be built to share one, so the dictionary and the matching of
/// values also compare spellings. The fixed word lists do not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Word(u64);

/// 2⁶⁴ over the golden ratio.
const SCATTER: u64 = 0x9E37_79B9_7F4A_7C15;

#[inline(always)]
const fn mix(bits: u64) -> u64 {
    let product = bits as u128 * SCATTER as u128;
    product as u64 ^ (product >> 64) as u64
}

/// Eight copies of a byte.
const fn spread(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// With zeros for any that are missing.
#[inline(always)]
const fn first_eight(bytes: &[u8]) -> u64 {
    if let Some(eight) = bytes.first_chunk() {
        return u64::from_le_bytes(*eight);
    }
    // The two ends may overlap, and then they agree.
    let len = bytes.len();
    match (bytes.first_chunk(), bytes.last_chunk()) {
        (Some(low), Some(high)) => {
            u32::from_le_bytes(*low) as u64 | (u32::from_le_bytes(*high) as u64) << (8 * (len - 4))
        }
        _ if len == 0 => 0,
        _ => {
            bytes[0] as u64
                | (bytes[len / 2] as u64) << (8 * (len / 2))
                | (bytes[len - 1] as u64) << (8 * (len - 1))
        }
    }
}

/// The bit by which a small letter differs from its capital, in each byte.
const LOWER: u64 = spread(0x20);

/// Its lowest bit is in the first byte that is not ASCII, or is below `A` and so borrows.
#[inline(always)]
fn non_letters(eight: u64) -> u64 {
    (eight.wrapping_sub(spread(b'A')) | eight) & spread(0x80)
}

impl Word {
    #[inline(always)]
    pub const fn of(text: &str) -> Self {
        Self::of_bytes(text.as_bytes(), 0)
    }

    /// The bits of `fold` are set in each eight bytes of a long word.
    #[inline(always)]
    const fn of_bytes(mut bytes: &[u8], fold: u64) -> Self {
        let (Some(last), true) = (bytes.last_chunk(), bytes.len() > 8) else {
            return Self(first_eight(bytes));
        };
        let mut hash = mix(bytes.len() as u64);
        while let (Some((first, rest)), true) = (bytes.split_first_chunk(), bytes.len() > 8) {
            (hash, bytes) = (mix(hash ^ (u64::from_le_bytes(*first) | fold)), rest);
        }
        Self(mix(hash ^ (u64::from_le_bytes(*last) | fold)) | 0xFF << 56)
    }

    /// The first `len` bytes in lower case, if they are ASCII letters and not all capitals. As in
    /// [`Self::leading`], a few signs may pass for letters.
    #[inline(always)]
    pub fn of_letters(bytes: &[u8; 8], len: usize) -> Option<Self> {
        let (mask, eight) = (u64::MAX.checked_shr(64 - 8 * len as u32)?, u64::from_le_bytes(*bytes));
        (non_letters(eight) & mask == 0 && eight & LOWER & mask != 0).then_some(Self((eight | LOWER) & mask))
    }

    /// The ASCII letters that the bytes start with, in lower case; their number; and the next byte, or 0.
    /// For speed, the few signs above `A` may be taken too. Then it is no word of the language.
    #[inline(always)]
    pub fn leading(bytes: &[u8]) -> (Self, usize, u8) {
        let first = first_eight(bytes);
        if let stops @ 1.. = non_letters(first) {
            let bits = stops.trailing_zeros() - 7;
            return (Self((first | LOWER) & ((1 << bits) - 1)), bits as usize / 8, (first >> bits) as u8);
        }
        let mut len = 8;
        while non_letters(first_eight(&bytes[len..])) == 0 {
            len += 8;
        }
        len += non_letters(first_eight(&bytes[len..])).trailing_zeros() as usize / 8;
        let word = if len == 8 { Self(first | LOWER) } else { Self::of_bytes(&bytes[..len], LOWER) };
        (word, len, bytes.get(len).copied().unwrap_or(0))
    }

    /// A hash whose top bits are the best. No two of these have the same.
    #[inline(always)]
    pub fn scattered(self) -> u64 {
        self.0.wrapping_mul(SCATTER)
    }

    /// For a word of up to eight bytes.
    pub fn to_ascii_lowercase(self) -> Self {
        Self(u64::from_le_bytes(self.0.to_le_bytes().map(|byte| byte.to_ascii_lowercase())))
    }

    #[inline(always)]
    #[expect(clippy::manual_contains, reason = "this form unrolls into comparisons with constants")]
    pub fn is(self, words: Words) -> bool {
        words.list.iter().any(|&word| word == self)
    }
}

/// For ASCII letters in any case, whose [`Word`] is that of `lower`: whether they are the same letters too.
#[inline(always)]
pub fn is_spelt(letters: &[u8], lower: &str) -> bool {
    let agrees = |at: usize| first_eight(&letters[at..]) | LOWER == first_eight(&lower.as_bytes()[at..]);
    match letters.len() {
        ..=8 => true,
        len @ ..=16 => len == lower.len() && agrees(0) && agrees(len - 8),
        _ => letters.eq_ignore_ascii_case(lower.as_bytes()),
    }
}

impl PartialEq<&str> for Word {
    #[inline(always)]
    fn eq(&self, text: &&str) -> bool {
        *self == Self::of(text)
    }
}

/// A choice of words, made by [`any!`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Words {
    pub text: &'static str,
    pub list: &'static [Word],
}

impl Words {
    pub fn spellings(self) -> impl Iterator<Item = &'static str> {
        self.text.split_terminator(' ')
    }
}

pub const fn count(text: &str) -> usize {
    let (mut count, mut at) = (!text.is_empty() as usize, 0);
    while at < text.len() {
        count += (text.as_bytes()[at] == b' ') as usize;
        at += 1;
    }
    count
}

pub const fn split<const N: usize>(text: &str) -> [Word; N] {
    let (mut words, mut rest, mut at) = ([Word(0); N], text.as_bytes(), 0);
    while at < N {
        let mut len = 0;
        while len < rest.len() && rest[len] != b' ' {
            len += 1;
        }
        words[at] = Word::of_bytes(rest.split_at(len).0, 0);
        rest = rest.split_at(len + (len < rest.len()) as usize).1;
        at += 1;
    }
    words
}

/// Any one of the words in a text, which is split at its spaces when the program is compiled.
macro_rules! any {
    ($text:expr) => {
        const {
            use $crate::read::english::word::{Words, count, split};
            Words { text: $text, list: &split::<{ count($text) }>($text) }
        }
    };
}

/// One choice of words after another.
macro_rules! run {
    ($($text:expr),+ $(,)?) => { &[$($crate::read::english::word::any!($text)),+] };
}

pub(super) use {any, run};

#[inline(always)]
pub fn is_in(text: &str, words: Words) -> bool {
    Word::of(text).is(words)
}

/// The tables are fixed, so they need no guard against chosen collisions.
#[derive(Default)]
pub struct WordHasher(u64);

impl Hasher for WordHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, bits: u64) {
        self.0 = mix(self.0 ^ bits);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

pub type Table<T> = HashMap<Word, T, BuildHasherDefault<WordHasher>>;

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn words_that_differ_in_one_letter_or_in_length_differ() {
        let spell = |(len, at, letter): (usize, usize, char)| {
            (0..len).map(|place| if place == at { letter } else { 'a' }).collect::<String>()
        };
        let texts = itertools::iproduct!(0..40, 0..40, ('a'..='z').chain(['é'])).map(spell).unique();
        assert!(texts.map(|text| Word::of(&text)).all_unique());
        // The reader's tests rely on this pair.
        assert_eq!(Word::of("novnqdojdaaaaaaa"), Word::of("uekczuvtxjqmivad"));
    }

    #[test]
    fn a_word_is_the_same_however_it_is_cut_out() {
        let letters = "AZazPneumonoUltraMicroscopic";
        let others = ('\0'..='é').filter(|c| !('A'..='\x7f').contains(c));
        for (len, other) in itertools::iproduct!(0..=letters.len(), others) {
            let (word, text) =
                (Word::of(&letters[..len].to_lowercase()), format!("{}{other}and more", &letters[..len]));
            assert_eq!(Word::leading(text.as_bytes()), (word, len, text.as_bytes()[len]));
            assert_eq!(Word::leading(&text.as_bytes()[..len]), (word, len, 0));
        }
        assert_eq!(any!("a next neighbouring").list, ["a", "next", "neighbouring"].map(Word::of));
        assert!(!is_in("", any!("")) && !is_in("ne", any!("a next")));
    }
}
