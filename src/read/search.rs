//! Finds signs in a line. Lines are too short to repay the set-up of `str::find`.

use std::ops::Range;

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

/// A short text is tested as a block too: its two ends, which overlap, side by side.
#[inline(always)]
fn any_block(bytes: &[u8], test: impl Fn(&[u8; BLOCK]) -> bool) -> bool {
    let block = |halves: u128| test(&halves.to_le_bytes());
    if let Some(last) = bytes.last_chunk() {
        bytes.as_chunks().0.iter().any(&test) || test(last)
    } else if let Some((&first, &last)) = bytes.first_chunk().zip(bytes.last_chunk()) {
        block(u128::from(u64::from_le_bytes(first)) << 64 | u128::from(u64::from_le_bytes(last)))
    } else if let Some((&first, &last)) = bytes.first_chunk().zip(bytes.last_chunk()) {
        let half = u128::from(u32::from_le_bytes(first)) << 32 | u128::from(u32::from_le_bytes(last));
        block(half << 64 | half)
    } else {
        bytes.iter().any(|&byte| test(&[byte; BLOCK]))
    }
}

/// Whether the text has any of these bytes.
#[inline]
pub fn has<const N: usize>(text: &str, signs: &[u8; N]) -> bool {
    any_block(text.as_bytes(), |block| block_has(block, signs))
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
    !any_block(text.as_bytes(), |block| block.iter().fold(false, |any, &byte| any | (gap(byte) != 0)))
}

/// Eight copies of a byte.
pub const fn spread(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// Where the first of these ASCII signs stands.
#[inline]
pub fn find<const N: usize>(text: &str, signs: &[u8; N]) -> Option<usize> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    while let Some(eight) = bytes[at..].first_chunk() {
        // Taking 1 from each byte borrows first at the lowest byte that is 0.
        let zeros = |bits: u64| bits.wrapping_sub(spread(1)) & !bits & spread(0x80);
        let hits =
            signs.iter().fold(0, |hits, &sign| hits | zeros(u64::from_le_bytes(*eight) ^ spread(sign)));
        if hits != 0 {
            return Some(at + hits.trailing_zeros() as usize / 8);
        }
        at += 8;
        while bytes[at..].first_chunk().is_some_and(|block| !block_has(block, signs)) {
            at += BLOCK;
        }
    }
    (at..bytes.len()).find(|&at| signs.contains(&bytes[at]))
}

/// Whether the text has a line end, a tab, or two spaces together.
pub fn is_spread(text: &str) -> bool {
    let gap = |byte: u8, next: u8| (byte ^ b'\n').min(byte ^ b'\t').min((byte ^ b' ') | (next ^ b' '));
    let has_gap = |bytes: &[u8; BLOCK + 1]| {
        (0..BLOCK).fold(false, |any, at| any | (gap(bytes[at], bytes[at + 1]) == 0))
    };
    let bytes = text.as_bytes();
    let Some(last) = bytes.last_chunk() else {
        return has(text, b" \n\t") && (has(text, b"\n\t") || bytes.windows(2).any(|two| two == b"  "));
    };
    let mut at = 0;
    while let Some(block) = bytes[at..].first_chunk() {
        if has_gap(block) {
            return true;
        }
        at += BLOCK;
    }
    has_gap(last) || matches!(last[BLOCK], b'\n' | b'\t')
}

/// Where a word of ASCII letters stands, in any case, or a longer one that starts with it.
#[inline]
pub fn words<const N: usize>(text: &str, word: [u8; N]) -> impl Iterator<Item = usize> {
    const STRIDE: usize = 4 * BLOCK;
    let bytes = text.as_bytes();
    let may_start_in = move |block: &Range<usize>| {
        let part = |shift: usize| &bytes[bytes.len().min(block.start + shift)..];
        let triples = bytes[block.clone()].iter().zip(part(N - 2)).zip(part(N - 1));
        let gap = |((a, b), c): ((&u8, &u8), &u8)| (a ^ word[0]) | (b ^ word[N - 2]) | (c ^ word[N - 1]);
        triples.fold(false, |any, triple| any | (gap(triple) & !32 == 0))
    };
    let starts = move |&at: &usize| {
        bytes[at] | 32 == word[0]
            && bytes.get(at..at + N).is_some_and(|here| here.eq_ignore_ascii_case(&word))
            && !text[..at].ends_with(char::is_alphabetic)
    };
    let blocks = (0..bytes.len()).step_by(STRIDE).map(|from| from..bytes.len().min(from + STRIDE));
    blocks.filter(may_start_in).flat_map(move |block| block.filter(starts))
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
