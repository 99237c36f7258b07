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
pub fn has<const N: usize>(text: &(impl AsRef<[u8]> + ?Sized), signs: &[u8; N]) -> bool {
    let bytes = text.as_ref();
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

/// How many of the bytes are among these signs.
#[inline]
pub fn count<const N: usize>(bytes: &[u8], signs: &[u8; N]) -> usize {
    let is_sign =
        |&byte: &u8| u8::from(signs.iter().fold(u8::MAX, |nearest, sign| nearest.min(byte ^ sign)) == 0);
    // Counting in bytes is quicker, and a part is too short to overflow one.
    bytes.chunks(14 * BLOCK).map(|part| usize::from(part.iter().map(is_sign).sum::<u8>())).sum()
}

/// 0 for a byte from `first` to `last`.
#[inline(always)]
fn outside(byte: u8, first: u8, last: u8) -> u8 {
    byte.wrapping_sub(first).saturating_sub(last - first)
}

/// Whether the text has only ASCII letters and digits, spaces, apostrophes and hyphens.
pub fn is_only_words(text: &str) -> bool {
    let fault = |byte: u8| {
        let sign = (byte ^ b' ').min(byte ^ b'\'').min(byte ^ b'-');
        outside(byte | 0x20, b'a', b'z').min(outside(byte, b'0', b'9')).min(sign)
    };
    let passes = |block: &[u8; BLOCK]| !block.iter().fold(false, |any, &byte| any | (fault(byte) != 0));
    match text.as_bytes().last_chunk() {
        Some(last) => text.as_bytes().as_chunks().0.iter().all(passes) && passes(last),
        None => text.bytes().all(|byte| fault(byte) == 0),
    }
}

/// Whether the text has only printable ASCII, tabs and line ends.
pub fn is_plain_ascii(text: &str) -> bool {
    text.bytes().fold(0, |faults, byte| faults | outside(byte, b' ', b'~').min(outside(byte, b'\t', b'\n')))
        == 0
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
#[inline(always)]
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

/// Whether a clean text has a line end, a tab, or two spaces together.
#[inline]
pub fn is_spread(text: &str) -> bool {
    let bytes = text.as_bytes();
    let is_gap = |at: usize| bytes[at] != b' ' || bytes.get(at + 1) == Some(&b' ');
    bytes.iter().enumerate().any(|(at, &byte)| byte <= b' ' && is_gap(at))
}

/// How many whole blocks pass before the three runs of bytes have the three letters, in any case, at
/// one place. Inlined, the runs would be seen to overlap, and the blocks would be taken apart.
#[inline(never)]
fn blocks_without(a: &[u8], b: &[u8], c: &[u8], letters: [u8; 3]) -> usize {
    let lacks = |(a, b, c): &(&[u8; BLOCK], &[u8; BLOCK], &[u8; BLOCK])| {
        let mut differences = [0; BLOCK];
        for at in 0..BLOCK {
            differences[at] = ((a[at] ^ letters[0]) | (b[at] ^ letters[1]) | (c[at] ^ letters[2])) & !0x20;
        }
        !block_has(&differences, &[0])
    };
    itertools::izip!(a.as_chunks().0, b.as_chunks().0, c.as_chunks().0).take_while(lacks).count()
}

/// Where a word of ASCII letters stands, in any case, or a longer one that starts with it.
#[inline]
pub fn words<const N: usize>(text: &str, word: [u8; N]) -> impl Iterator<Item = usize> {
    let (bytes, mut from) = (text.as_bytes(), 0);
    let starts = move |&at: &usize| {
        bytes[at] | 0x20 == word[0]
            && bytes[at..at + N].eq_ignore_ascii_case(&word)
            && !text[..at].ends_with(char::is_alphabetic)
    };
    std::iter::from_fn(move || {
        while let Some(rest) = bytes.get(from..).filter(|rest| rest.len() >= N) {
            from += BLOCK
                * blocks_without(rest, &rest[N - 2..], &rest[N - 1..], [word[0], word[N - 2], word[N - 1]]);
            let found = (from..(from + BLOCK).min(bytes.len() + 1 - N)).find(starts);
            from = found.map_or(from + BLOCK, |at| at + 1);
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
            assert_eq!(is_spread(&text), sign < ' ', "{text:?}");
            assert_eq!(is_spread(&text.replace('~', "  ")), sign < ' ' || sign == '~', "{text:?}");
            let line = text.replace('z', " there");
            let found = line.match_indices("there").map(|found| found.0);
            assert!(words(&line, *b"there").eq(found) && words(&line, *b"here").next().is_none(), "{line:?}");
            assert_eq!(is_plain_ascii(&text), matches!(sign, ' '..='~' | '\n' | '\t'), "{text:?}");
            assert_eq!(count(text.as_bytes(), b"x:"), text.matches(['x', ':']).count(), "{text:?}");
            assert!(split(&text, b',').eq(text.split(',')), "{text:?}");
        }
    }
}
