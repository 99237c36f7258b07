//! Splits a text into lines, and takes the comment and the number or bullet off each.

use super::exact::{looks_exact, unquote};
use super::statement::{LABELS, Marker};

/// A line that holds more than a comment.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub marker: Marker<'a>,
    /// What follows the marker, trimmed.
    pub body: &'a str,
    pub comment: &'a str,
    /// Nothing but words, and perhaps a full stop. So it is neither a list nor exact notation.
    pub is_bare: bool,
    pub indent: usize,
    /// Blank lines and comments end a paragraph.
    pub paragraph: usize,
}

pub fn split(text: &str) -> Vec<Line<'_>> {
    let (mut lines, mut paragraph) = (Vec::new(), 0);
    for whole in text.split('\n') {
        let indent = whole.bytes().take_while(|byte| matches!(byte, b' ' | b'\t' | b'>')).count();
        let content = whole[indent..].trim_ascii_end();
        let (marker, rest) = marker(content);
        let words = rest.strip_suffix('.').unwrap_or(rest);
        if words.as_bytes().first().is_some_and(u8::is_ascii_alphanumeric)
            && words.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" '-".contains(&byte))
        {
            lines.push(Line { marker, body: rest, comment: "", is_bare: true, indent, paragraph });
            continue;
        }
        let (body, comment) = without_comment(rest);
        let is_rule = body.chars().all(|c| !c.is_ascii_alphanumeric() && "-=_*~`|:+–— \t".contains(c));
        if is_rule || body.starts_with("```") {
            paragraph += usize::from(!body.contains('|'));
            continue;
        }
        let mut line = Line { marker, body, comment, is_bare: false, indent, paragraph };
        while let Some((first, next)) = next_on_same_line(&line) {
            lines.push(Line { body: first, ..line });
            line = next;
        }
        lines.push(line);
    }
    lines
}

/// Splits "1. Ana owns the cat. 2. Ben owns the dog." before the second clue.
fn next_on_same_line<'a>(line: &Line<'a>) -> Option<(&'a str, Line<'a>)> {
    let Marker::Number(number) = line.marker else { return None };
    let next = number.parse::<u32>().ok()?.checked_add(1);
    line.body.match_indices('.').find_map(|(at, _)| {
        let (first, rest) = line.body.split_at(at + 1);
        let (marker, body) = marker(rest.strip_prefix(' ')?.trim_start());
        let follows = matches!(marker, Marker::Number(number) if number.parse().ok() == next);
        (follows && !looks_exact(first)).then_some((first, Line { marker, body, ..*line }))
    })
}

#[inline(always)]
fn marker(line: &str) -> (Marker<'_>, &str) {
    // By far the commonest marker is "3. ".
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    if let (1.., [b'.', b' ', b'A'..=b'Z' | b'a'..=b'z', ..]) = (digits, &line.as_bytes()[digits..]) {
        return (Marker::Number(&line[..digits]), &line[digits + 2..]);
    }
    any_marker(line)
}

fn any_marker(line: &str) -> (Marker<'_>, &str) {
    let bulleted = line.strip_prefix(['-', '*', '+', '–', '—']).filter(|rest| rest.starts_with([' ', '\t']));
    let bulleted =
        bulleted.or_else(|| line.strip_prefix(['•', '·', '▪', '◦', '‣', '●', '■', '○', '►', '☐', '✓']));
    let rest = bulleted.map_or(line, str::trim_ascii_start);
    match numbered(rest) {
        Some((Marker::Bullet, body)) => (Marker::Bullet, body),
        Some(found) => found,
        None if bulleted.is_some() => (Marker::Bullet, rest),
        None => (Marker::None, rest),
    }
}

/// Reads "3.", "3)", "(3)", "3:", "#3", "Clue 3:" and, as bullets, "c)" and "Clue:".
fn numbered(line: &str) -> Option<(Marker<'_>, &str)> {
    let line = &line[line.bytes().take_while(|byte| matches!(byte, b'*' | b'_')).count()..];
    let word = line.find([' ', '#', ':']).map_or("", |end| &line[..end]);
    let is_labelled = LABELS.iter().any(|label| label.eq_ignore_ascii_case(word));
    if !is_labelled
        && line.as_bytes().first_chunk::<2>().is_some_and(|two| two.iter().all(u8::is_ascii_alphabetic))
    {
        return None;
    }
    let rest = if is_labelled { line[word.len()..].trim_start() } else { line };
    let is_hashed = rest.starts_with('#');
    let rest = rest.strip_prefix(['(', '[', '#']).unwrap_or(rest);

    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    let letter = rest
        .as_bytes()
        .get(digits)
        .is_some_and(|c| c.is_ascii_lowercase() || digits == 0 && c.is_ascii_uppercase());
    let (label, rest) = rest.split_at(digits + usize::from(letter));
    let after = rest.trim_start_matches(['.', ')', ']', ':', '*', '_']);
    let closer = &rest[..rest.len() - after.len()];
    let body = after.trim_start();
    let dashed =
        body.strip_prefix(['-', '–', '—']).filter(|rest| rest.starts_with(' ') && !looks_exact(rest));
    let is_spaced = body.len() < after.len();
    let is_marker = match digits {
        _ if body.is_empty() => false,
        // "#3. a = b" is a clue that was commented out.
        _ if is_hashed && !is_labelled => {
            digits > 0 && is_spaced && !closer.contains('.') && !looks_exact(body)
        }
        0 if label.is_empty() => is_labelled && closer.contains(':'),
        0 => {
            is_spaced
                && (closer.contains([')', ']'])
                    || is_labelled
                    || closer == "." && label.as_bytes()[0] >= b'a')
        }
        _ if closer.is_empty() => is_spaced && (is_labelled || dashed.is_some() || after.starts_with('\t')),
        _ => is_spaced || !body.starts_with(|c: char| c.is_ascii_digit()),
    };
    let marker = if digits > 0 { Marker::Number(label) } else { Marker::Bullet };
    is_marker.then(|| (marker, dashed.map_or(body, str::trim_start)))
}

/// A `#` outside quotes starts a comment. In English, "room #3" is not one.
fn without_comment(line: &str) -> (&str, &str) {
    if !line.contains('#') {
        return (line, "");
    }
    let mut at = 0;
    // Once a quote is never closed, no later one is sought, so the line is read once.
    let mut marks = &['#', '"'][..];
    while let Some(found) = line[at..].find(marks) {
        at += found;
        if line[at..].starts_with('"') {
            match unquote(&line[at..]) {
                Some((_, len)) => at += len,
                None => marks = &marks[..1],
            }
            continue;
        }
        let (before, after) = (&line[..at], &line[at + 1..]);
        let is_in_name =
            after.starts_with(|c: char| c.is_ascii_digit()) || before.ends_with(char::is_alphabetic);
        if before.is_empty() || !is_in_name || looks_exact(before) {
            return (before.trim_end(), after.trim());
        }
        at += 1;
    }
    (line, "")
}
