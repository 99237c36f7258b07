//! Finds a kind of byte in a line. Lines are too short to repay the set-up of `str::find`.

/// The compiler tests this many bytes in one step.
const BLOCK: usize = 16;

#[inline(always)]
fn position_in(block: &[u8; BLOCK], test: impl Fn(u8) -> bool) -> Option<usize> {
    let mut hits = [0; BLOCK];
    for at in 0..BLOCK {
        hits[at] = if test(block[at]) { u8::MAX } else { 0 };
    }
    let hits = u128::from_le_bytes(hits);
    (hits != 0).then(|| hits.trailing_zeros() as usize / 8)
}

/// Where the first byte that passes the test stands.
#[inline(always)]
pub fn position(bytes: &[u8], test: impl Fn(u8) -> bool + Copy) -> Option<usize> {
    let Some(last) = bytes.last_chunk() else { return bytes.iter().position(|&byte| test(byte)) };
    let mut at = 0;
    while let Some(block) = bytes[at..].first_chunk() {
        if let Some(found) = position_in(block, test) {
            return Some(at + found);
        }
        at += BLOCK;
    }
    position_in(last, test).map(|found| bytes.len() - BLOCK + found)
}

/// Where the first of these ASCII signs stands.
#[inline(always)]
pub fn find<const N: usize>(text: &str, signs: &[u8; N]) -> Option<usize> {
    position(text.as_bytes(), |byte| signs.iter().fold(false, |any, &sign| any | (sign == byte)))
}

/// Whether the text has any of these ASCII signs.
#[inline(always)]
pub fn has<const N: usize>(text: &str, signs: &[u8; N]) -> bool {
    find(text, signs).is_some()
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
    #[test]
    fn the_first_sign_is_found_at_any_place_in_a_text_of_any_length() {
        for (before, after) in itertools::iproduct!(0..50, 0..50) {
            let text = format!("{}:{}", "x".repeat(before), "é,".repeat(after));
            assert_eq!(super::find(&text, b",:"), Some(before));
            assert_eq!(super::find(&text, b";"), None);
        }
    }
}
