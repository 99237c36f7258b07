//! Splits a text into lines, and takes the comment and the number or bullet off each.

use itertools::Itertools;

use super::words::is_label;
use crate::read::exact::{looks_exact, unquote};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark<'a> {
    None,
    Bullet,
    Number(&'a str),
    Letter(char),
}

impl Mark<'_> {
    pub fn is_like(self, other: Self) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }

    pub fn is_first(self) -> bool {
        matches!(self, Self::Number("1") | Self::Letter('a' | 'A'))
    }

    /// Whether it is the number or letter after `other`.
    pub fn follows(self, other: Self) -> bool {
        match (other, self) {
            (Self::Number(a), Self::Number(b)) => {
                a.parse::<u32>().is_ok_and(|a| b.parse() == Ok(u64::from(a) + 1))
            }
            (Self::Letter(a), Self::Letter(b)) => a as u32 + 1 == b as u32,
            _ => false,
        }
    }
}

/// A line that holds more than a comment.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub marker: Mark<'a>,
    /// What follows the marker, trimmed.
    pub body: &'a str,
    pub comment: &'a str,
    pub indent: usize,
    /// Blank lines and comments end a paragraph.
    pub paragraph: usize,
}

pub fn split(text: &str) -> Vec<Line<'_>> {
    let wholes = text.split('\n').collect_vec();
    let (mut lines, mut paragraph) = (Vec::<Line>::with_capacity(wholes.len()), 0);
    let mut latest = Mark::None;
    // "(i)" is a letter, unless there is a "(ii)".
    let has_numerals = wholes.iter().any(|line| numeral(line).is_some_and(|found| found.0 == 1));
    let mut next_numeral = 0;
    for whole in wholes {
        // One `#` starts a comment, but "### 2. ..." is a clue that was set as a heading.
        let heading = whole.strip_prefix("##").map(|rest| rest.trim_start_matches(['#', ' ']));
        let whole =
            heading.filter(|rest| matches!(numbered(rest), Some((Mark::Number(_), _)))).unwrap_or(whole);
        // A paper's own number for a passage or a question starts it afresh, and is no label of a clue.
        let (whole, is_headed) = without_exam_label(whole).map_or((whole, false), |rest| (rest, true));
        paragraph += usize::from(is_headed);
        let indent = whole.bytes().take_while(|byte| matches!(byte, b' ' | b'\t' | b'>')).count();
        let is_due = |&(at, _): &(u8, &str)| match at {
            0 => latest != Mark::Letter('h') && !lines.last().is_some_and(|last| last.body.ends_with('?')),
            _ => at == next_numeral,
        };
        let (marker, rest) = match has_numerals.then(|| numeral(whole)).flatten().filter(is_due) {
            Some((at, rest)) => {
                next_numeral = at + 1;
                (Mark::Letter(char::from(b'a' + at)), rest)
            }
            None => marker(whole[indent..].trim_ascii_end()),
        };
        // A sentence may be wrapped before its last word, a year.
        let is_wrapped = matches!(marker, Mark::Number(label) if label.len() == 4)
            && lines.last().is_some_and(|last| {
                last.paragraph == paragraph
                    && [" and", " or", " in", ","].iter().any(|end| last.body.ends_with(end))
            });
        let (marker, rest) =
            if is_wrapped { (Mark::None, whole[indent..].trim_ascii_end()) } else { (marker, rest) };
        let (body, comment) = without_comment(rest);
        let is_rule = body.chars().all(|c| !c.is_ascii_alphanumeric() && "-=_*~`|:+–— \t".contains(c));
        if is_rule || body.starts_with("```") {
            paragraph += usize::from(!body.contains('|'));
            continue;
        }
        let mut line = Line { marker, body, comment, indent, paragraph };
        if marker != Mark::None || lines.last().is_some_and(|last| last.paragraph != paragraph) {
            latest = marker;
        }
        let mut may_start = true;
        while let Some((first, marker, body)) = next_on_same_line(line.body, latest, may_start) {
            lines.push(Line { body: first, comment: "", ..line });
            (line, latest, may_start) = (Line { marker, body, ..line }, marker, false);
        }
        lines.push(line);
    }
    mark_runs(&mut lines);
    lines
}

/// What follows "Q1.", "Q.31", "Question 2:" or "Directions (1-5):".
fn without_exam_label(line: &str) -> Option<&str> {
    let (word, rest) = line.split_at(line.find(|c: char| !c.is_ascii_alphabetic())?);
    let (number, rest) = match word {
        "Q" | "Que" | "Ques" | "Question" => {
            let number = rest.trim_start_matches(['.', ' ']);
            number.split_at(number.find(|c: char| !c.is_ascii_digit())?)
        }
        "Direction" | "Directions" | "DIRECTIONS" => rest.trim_start().strip_prefix('(')?.split_once(')')?,
        _ => return None,
    };
    let rest = rest.trim_start_matches(['.', ')', ':', '-', '–', ' ']);
    let is_label = number.contains(|c: char| c.is_ascii_digit());
    (is_label && rest.starts_with(char::is_uppercase) && !looks_exact(rest) && rest.contains(' '))
        .then_some(rest)
}

/// Reads "(iv)", "iv)" and "IV.", counting from 0.
fn numeral(line: &str) -> Option<(u8, &str)> {
    const NUMERALS: &str = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx";
    let line = line.trim_ascii().trim_start_matches('(');
    let (label, rest) =
        line.split_at(line.find(|c| !matches!(c, 'i' | 'v' | 'x' | 'I' | 'V' | 'X')).filter(|&end| end > 0)?);
    let rest = rest.strip_prefix(['.', ')'])?.strip_prefix([' ', '\t'])?;
    let (at, _) = (0..).zip(NUMERALS.split(' ')).find(|(_, numeral)| numeral.eq_ignore_ascii_case(label))?;
    Some((at, rest.trim_ascii_start()))
}

/// "A." may be an initial and "1" a count, unless the next line starts with "B." or "2".
fn mark_runs(lines: &mut [Line]) {
    fn mark<'a>(line: &Line<'a>) -> Option<(Mark<'a>, &'a str)> {
        let (label, rest) = (line.marker == Mark::None).then(|| line.body.split_once([' ']))??;
        match label.as_bytes() {
            [letter @ b'A'..=b'Z', b'.' | b':'] => {
                Some((Mark::Letter(char::from(*letter)), rest.trim_start()))
            }
            [b'1'..=b'9'] | [b'1'..=b'9', b'0'..=b'9']
                if rest.starts_with(char::is_uppercase) && rest.ends_with('.') =>
            {
                Some((Mark::Number(label), rest))
            }
            _ => None,
        }
    }
    for at in 0..lines.len() {
        let Some((marker, body)) = mark(&lines[at]) else { continue };
        let last = lines[..at].last();
        // "A: red, blue" is a list, except under a question.
        let is_a_list =
            lines[at].body.get(1..2) == Some(":") && !last.is_some_and(|last| last.body.ends_with('?'));
        let starts = marker.is_first()
            && !is_a_list
            && lines.get(at + 1).and_then(mark).is_some_and(|next| next.0.follows(marker));
        if starts || last.is_some_and(|last| marker.follows(last.marker)) {
            lines[at] = Line { marker, body, ..lines[at] };
        }
    }
}

/// Splits "Ana owns the cat. 2. Ben owns the dog." before the clue that follows the `latest`, or before the first
/// of a new run.
fn next_on_same_line<'a>(
    body: &'a str,
    latest: Mark,
    may_start: bool,
) -> Option<(&'a str, Mark<'a>, &'a str)> {
    let marks = || {
        body.match_indices(' ').filter_map(|(at, _)| {
            let (first, rest) = (&body[..at], &body[at + 1..]);
            let label = rest.bytes().take(6).position(|byte| matches!(byte, b'.' | b')'))?;
            let is_tight = rest[..label].contains(' ') || !rest[label + 1..].starts_with(' ');
            let (mark, after) = numbered(rest).filter(|_| !is_tight)?;
            let (first, is_bracketed) = (first.trim_end(), rest[label..].starts_with(')'));
            let is_at_a_stop = first.trim_end_matches(['"', '\'']).ends_with(['.', '?', '!', ':', ';']);
            let is_option = matches!(mark, Mark::Letter(_)) && is_bracketed && !mark.is_first();
            (is_at_a_stop || is_option).then_some((first, mark, after))
        })
    };
    let found = marks().find(|(_, mark, _)| mark.follows(latest) || may_start && mark.is_first())?;
    let goes_on =
        || found.0.ends_with(':') && found.2.len() > 30 || marks().any(|next| next.1.follows(found.1));
    (!looks_exact(found.0) && (!found.1.is_first() || goes_on())).then_some(found)
}

pub fn marker(line: &str) -> (Mark<'_>, &str) {
    let bulleted = line.strip_prefix(['-', '*', '+', '–', '—']).filter(|rest| rest.starts_with([' ', '\t']));
    let bulleted =
        bulleted.or_else(|| line.strip_prefix(['•', '·', '▪', '◦', '‣', '●', '■', '○', '►', '☐', '✓']));
    let rest = bulleted.map_or(line, str::trim_ascii_start);
    let boxed = ["[ ] ", "[x] ", "[X] "].iter().find_map(|tick| rest.strip_prefix(tick));
    let (bulleted, rest) = (bulleted.or(boxed), boxed.unwrap_or(rest));
    match numbered(rest) {
        Some(found) => found,
        None if bulleted.is_some() => (Mark::Bullet, rest),
        None => (Mark::None, rest),
    }
}

/// Reads "3.", "3)", "(3)", "3:", "#3", "Clue 3:" "c)" and, as a bullet, "Clue:".
fn numbered(line: &str) -> Option<(Mark<'_>, &str)> {
    let line = &line[line.bytes().take_while(|byte| matches!(byte, b'*' | b'_')).count()..];
    let word = line.bytes().take(12).position(|byte| b" #:".contains(&byte)).map_or("", |end| &line[..end]);
    let is_labelled = is_label(word) && !word.ends_with(['s', 'S', ')']);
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
        // "Clue 1 is false" speaks of a clue, and is none.
        _ if closer.is_empty() && ["is ", "was ", "and "].iter().any(|word| body.starts_with(word)) => false,
        _ if closer.is_empty() => is_spaced && (is_labelled || dashed.is_some() || after.starts_with('\t')),
        _ => is_spaced || !body.starts_with(|c: char| c.is_ascii_digit()),
    };
    let marker = match label.chars().next() {
        _ if digits > 0 => Mark::Number(label),
        Some(letter) if !is_labelled => Mark::Letter(letter),
        _ => Mark::Bullet,
    };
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
