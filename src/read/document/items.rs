//! Splits the body of a list into its items.

use crate::read::exact::unquote;

pub const SEPARATORS: [char; 5] = [',', ';', '\t', '|', '/'];

/// Whether the items run "one has a cat, one has a dog".
pub fn is_predicated(items: &[&str]) -> bool {
    items.iter().all(|item| item.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("one ")))
}

/// Splits at whichever separator gives the most items.
pub fn split_items(body: &str) -> Vec<&str> {
    // The last value keeps a point that the others have too: "9:00 p.m., 9:30 p.m."
    let is_shared = |rest: &&str| {
        let last = rest.rsplit(|c: char| !c.is_alphabetic() && c != '.').next().unwrap_or(rest);
        !last.is_empty() && [',', ';'].iter().any(|sign| rest.contains(&format!("{last}.{sign}")))
    };
    let body = body.strip_suffix('.').filter(|rest| !is_shared(rest)).unwrap_or(body);
    let body = without_remark(body);
    let inside = |(open, close): (char, char)| {
        body.strip_prefix(open)?.strip_suffix(close).filter(|rest| !rest.contains(open))
    };
    let body = [('[', ']'), ('{', '}'), ('(', ')')].into_iter().find_map(inside).unwrap_or(body);
    let mut best = split_at(body, ',', true);
    for separator in SEPARATORS {
        // A slash, a bar, or a comma between digits, is more often part of a value.
        let is_bare =
            |item: &&str| item.contains(separator) && unquote(item).is_none_or(|(_, len)| len < item.len());
        if best.iter().any(is_bare) && (best.len() == 1 || matches!(separator, ';' | '\t')) {
            let items = split_at(body, separator, false);
            if items.len() >= best.len() || separator == ';' && body.contains("; ") && !body.contains(", ") {
                best = items;
            }
        }
    }
    best
}

fn split_at(body: &str, separator: char, keep_thousands: bool) -> Vec<&str> {
    let (mut items, bytes, mut start) = (Vec::with_capacity(8), body.as_bytes(), 0);
    let splits = |at: usize| {
        let digits_follow = || bytes[at + 1..].iter().take_while(|byte| byte.is_ascii_digit()).count() == 3;
        bytes[at] == separator as u8
            && !(keep_thousands && at > 0 && bytes[at - 1].is_ascii_digit() && digits_follow())
    };
    while let Some(&first) = bytes.get(start).filter(|_| items.len() <= 4096) {
        let protected = match first {
            b' ' | b'\n' | b'\t' => {
                start += 1;
                continue;
            }
            b'"' => unquote(&body[start..]).map_or(0, |(_, len)| len),
            b'`' => bytes[start + 1..].iter().position(|&byte| byte == b'`').map_or(0, |len| len + 2),
            _ => 0,
        };
        let end = (start + protected..bytes.len()).find(|&at| splits(at)).unwrap_or(bytes.len());
        if end > start {
            items.push(body[start..end].trim_ascii_end());
        }
        start = end + 1;
    }
    if let [_, .., last] = &mut items[..] {
        *last = ["and ", "or ", "AND ", "& "]
            .into_iter()
            .find_map(|word| last.strip_prefix(word))
            .unwrap_or(last);
    }
    items
}

/// Without a last remark such as "(in no particular order)".
fn without_remark(body: &str) -> &str {
    let ends = ["some order)", "particular order)", "any order)", "random order)"];
    let remarked = ends.iter().any(|end| body.ends_with(end)).then(|| body.rsplit_once(" ("));
    remarked.flatten().map_or(body, |(items, _)| items)
}

/// The two sides of "and" in the last item.
pub fn halves<'a>(items: &[&'a str]) -> Option<(&'a str, &'a str)> {
    let last = items.last().filter(|last| unquote(last).is_none_or(|(_, len)| len < last.len()))?;
    [" and ", " AND ", " And ", " or ", " & "].into_iter().find_map(|word| last.rsplit_once(word))
}

/// Without the quotes or emphasis around it.
pub fn plain(name: &str) -> &str {
    let marks = match name.as_bytes() {
        [b'*', b'*', .., b'*', b'*'] => 2,
        [first @ (b'`' | b'"' | b'\'' | b'*' | b'_'), .., last] if first == last => 1,
        _ => 0,
    };
    name[marks..name.len() - marks].trim_ascii()
}
