//! Finds signs in a line. Lines are too short to repay the set-up of `str::find`.

/// The compiler tests this many bytes in one step, if a test is plain arithmetic with no branch.
const BLOCK: usize = 16;

#[inline(always)]
fn block_has<const N: usize>(block: &[u8; BLOCK], signs: &[u8; N]) -> bool {
    let mut nearest = [u8::MAX; BLOCK];
    for sign in signs {
        for at in 0..BLOCK {
            nearest[at] = nearest[at].min(block[at] ^ sign);
        }
    }
    nearest.iter().fold(false, |any, &difference| any | (difference == 0))
}

/// Whether the text has any of these bytes, none of which is 0.
#[inline]
pub fn has<const N: usize>(text: &str, signs: &[u8; N]) -> bool {
    let bytes = text.as_bytes();
    match (bytes.last_chunk(), bytes.last_chunk()) {
        (Some(last), _) => {
            bytes.as_chunks().0.iter().any(|block| block_has(block, signs)) || block_has(last, signs)
        }
        (None, last) => {
            hits(first_eight(bytes), signs) != 0
                || last.is_some_and(|&last| hits(u64::from_le_bytes(last), signs) != 0)
        }
    }
}

/// Whether the text has only ASCII letters and digits, spaces, apostrophes and hyphens.
pub fn is_only_words(text: &str) -> bool {
    let gap = |byte: u8| {
        let (letter, digit) = ((byte | 32).wrapping_sub(b'a'), byte.wrapping_sub(b'0'));
        letter
            .saturating_sub(25)
            .min(digit.saturating_sub(9))
            .min(byte ^ b' ')
            .min(byte ^ b'\'')
            .min(byte ^ b'-')
    };
    let is_all_words = |block: &[u8; BLOCK]| !block.iter().fold(false, |any, &byte| any | (gap(byte) != 0));
    match text.as_bytes().last_chunk() {
        Some(last) => text.as_bytes().as_chunks().0.iter().all(is_all_words) && is_all_words(last),
        None => text.bytes().all(|byte| gap(byte) == 0),
    }
}

/// Eight copies of a byte.
pub const fn spread(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// With zeros for any that are missing.
#[inline(always)]
pub const fn first_eight(bytes: &[u8]) -> u64 {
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

/// Its lowest bit is in the first of the eight bytes that is 0, where taking 1 from each first borrows.
#[inline(always)]
fn zeros(eight: u64) -> u64 {
    eight.wrapping_sub(spread(1)) & !eight & spread(0x80)
}

/// The same for the first byte that is one of the signs.
#[inline(always)]
fn hits<const N: usize>(eight: u64, signs: &[u8; N]) -> u64 {
    signs.iter().fold(0, |hits, &sign| hits | zeros(eight ^ spread(sign)))
}

/// Where the first of these bytes stands. None of them is 0.
#[inline]
pub fn find<const N: usize>(text: &(impl AsRef<[u8]> + ?Sized), signs: &[u8; N]) -> Option<usize> {
    let bytes = text.as_ref();
    let mut at = BLOCK * bytes.as_chunks().0.iter().take_while(|block| !block_has(block, signs)).count();
    while at < bytes.len() {
        if let hits @ 1.. = hits(first_eight(&bytes[at..]), signs) {
            return Some(at + hits.trailing_zeros() as usize / 8);
        }
        at += 8;
    }
    None
}

/// Whether the text has a line end, a tab, or two spaces together.
pub fn is_spread(text: &str) -> bool {
    has(text, b" \n\t") && (has(text, b"\n\t") || text.contains("  "))
}

/// Where a word of ASCII letters stands, in any case, or a longer one that starts with it.
#[inline]
pub fn words<const N: usize>(text: &str, word: [u8; N]) -> impl Iterator<Item = usize> {
    let (bytes, mut from) = (text.as_bytes(), 0);
    // Eight places at a time, by the word's first letter and its last but one.
    let may_start_in = move |window: &[u8; 2 * 8]| {
        let differences = |at: usize| {
            window[at..].first_chunk().map_or(0, |&eight| u64::from_le_bytes(eight) ^ spread(word[at]))
        };
        zeros((differences(0) | differences(N - 2)) & !spread(0x20)) != 0
    };
    let starts = move |&at: &usize| {
        bytes[at] | 0x20 == word[0]
            && bytes.get(at..at + N).is_some_and(|here| here.eq_ignore_ascii_case(&word))
            && !text[..at].ends_with(char::is_alphabetic)
    };
    std::iter::from_fn(move || {
        while from < bytes.len() {
            while bytes[from..].first_chunk().is_some_and(|window| !may_start_in(window)) {
                from += 8;
            }
            let end = bytes.len().min(from + 8);
            let found = (from..end).find(starts);
            from = found.map_or(end, |at| at + 1);
            if found.is_some() {
                return found;
            }
        }
        None
    })
}

/// The parts between the occurrences of an ASCII sign.
#[inline(always)]
pub fn split(text: &str, sign: u8) -> impl Iterator<Item = &str> {
    let mut left = Some(text);
    std::iter::from_fn(move || {
        let (rest, end) = (left?, find(left?, &[sign]));
        left = end.map(|end| &rest[end + 1..]);
        Some(end.map_or(rest, |end| &rest[..end]))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_search_agrees_with_a_plain_loop_for_any_sign_at_any_place() {
        for (before, after, sign) in
            itertools::iproduct!(0..42, [0, 1, 5, 9, 20], ('\0'..='\x7f').chain(['é', '≠']))
        {
            let text = format!("{}{sign}{}", "x".repeat(before), "z".repeat(after));
            assert_eq!(find(&text, b",:"), text.find([',', ':']), "{text:?}");
            assert_eq!(has(&text, b",:"), text.contains([',', ':']), "{text:?}");
            assert_eq!(
                is_only_words(&text),
                sign.is_ascii_alphanumeric() || " '-".contains(sign),
                "{text:?}"
            );
            assert_eq!(is_spread(&text), "\n\t".contains(sign), "{text:?}");
            assert_eq!(is_spread(&text.replace('~', "  ")), "~\n\t".contains(sign), "{text:?}");
            let line = text.replace('z', " there");
            let found = line.match_indices("there").map(|found| found.0);
            assert!(words(&line, *b"there").eq(found) && words(&line, *b"here").next().is_none(), "{line:?}");
            assert!(split(&text, b',').eq(text.split(',')), "{text:?}");
        }
    }
}
