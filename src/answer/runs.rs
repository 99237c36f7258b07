//! Finds whole grids that are written as a run of values, whatever marks stand between them:
//! "Ana (cat), Ben (dog)", "1 → Ana → cat", or a table with a whole person in each cell.
//!
//! No layout shows where a row ends, so a run must account for every word, and have a full row for each house, all
//! in one pattern.

use std::ops::Range;

use itertools::Itertools;

use super::names::{self, Entry, Names, is_among};
use super::sheet::{Row, Sheet};
use super::{sentences, tables};
use crate::puzzle::{Category, Subject, Value};
use crate::read::Span;

/// A value of more words than this is not looked for.
const MAX_WORDS: usize = 6;
const PLACES: &str = "house position seat floor place spot";
/// Beside a run, these say that it is not simply the answer, from the first house on.
const WAVERING: &str = "or alternatively maybe perhaps if suppose assume reverse backwards";

/// What some words of a run may stand for.
struct Member {
    number: Option<usize>,
    values: Vec<Value>,
}

/// The members of a line.
struct Line {
    members: Vec<Member>,
    /// Whether it has words such as "owns". The order of sentences says nothing of the houses.
    is_prose: bool,
}

/// The words of a line, without the marks between them. A number keeps its own: "-5", "1,250", "9:30".
fn words(line: &str) -> impl Iterator<Item = Range<usize>> {
    let divides = move |at: usize, c: char| {
        let (before, after) = (&line[..at], &line[at + c.len_utf8()..]);
        let is_digit = |c: char| c.is_ascii_digit();
        match c {
            ',' | ':' | '/' => !(before.ends_with(is_digit) && after.starts_with(is_digit)),
            '.' => !after.starts_with(char::is_alphanumeric),
            '-' | '–' => !after.starts_with(|c| is_digit(c) || "$£€.".contains(c)),
            '>' => before.ends_with(['-', '=']),
            '=' => !before.ends_with(['!', '/']),
            _ => c.is_whitespace() || "|│;()[]{}\"`*_#&+•—→⇒".contains(c),
        }
    };
    let ends = line.char_indices().filter(move |&(at, c)| divides(at, c)).chain([(line.len(), ' ')]);
    let words = ends.scan(0, |start, (at, c)| Some(std::mem::replace(start, at + c.len_utf8())..at));
    words.filter(|word| !line[word.clone()].trim_matches('\'').is_empty())
}

fn is_place(names: &Names, word: &str) -> bool {
    is_among(word, PLACES) || names.puzzle.place.iter().any(|own| is_among(word, own))
}

/// `None` if any word is not accounted for.
fn line(names: &Names, text: &str) -> Option<Line> {
    let words = words(text).collect_vec();
    let (mut line, mut rest) = (Line { members: Vec::new(), is_prose: false }, &words[..]);
    let (mut heading, mut is_numbered) = (None::<Category>, false);
    let is_place = |word: &str| is_place(names, word);
    while let Some(first) = rest.first() {
        let said = |count: usize| &text[first.start..rest[count - 1].end];
        let (counts, word) = ((1..=rest.len().min(MAX_WORDS)).rev(), names::bare(said(1)));
        let (noun, digits) = word.split_at(word.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
        let number = names::number(&digits.to_lowercase()).filter(|_| noun.is_empty() || is_place(noun));
        let spelt =
            counts.clone().map(|count| (count, names.spelt(said(count)))).find(|found| !found.1.is_empty());
        let headed = || (1..=rest.len().min(3)).find_map(|count| Some((count, names.category(said(count))?)));
        let (count, mut values) = match spelt {
            Some(found) => found,
            None if number.is_some() => (1, names.values(word)),
            None if is_place(word) || names.is_leading(word) || names::is_trailing(word) => {
                is_numbered |= is_place(word);
                line.is_prose |= !is_place(word) && !is_among(word, "the a an and");
                rest = &rest[1..];
                continue;
            }
            None => match headed() {
                Some((count, category)) => {
                    (heading, rest) = (Some(category), &rest[count..]);
                    continue;
                }
                None => Some((1, names.values(word))).filter(|found| !found.1.is_empty())?,
            },
        };
        let number = number.filter(|_| count == 1 && heading.is_none());
        values.retain(|value| {
            heading.is_none_or(|own| own == value.category) && !(is_numbered && number.is_some())
        });
        if values.is_empty() && number.is_none() {
            return None;
        }
        line.members.push(Member { number, values });
        (heading, is_numbered, rest) = (None, false, &rest[count..]);
    }
    heading.is_none().then_some(line)
}

/// What the words name, if it is all of one house: "Ben (house 2)".
pub fn person(names: &Names, text: &str) -> Option<Vec<Subject>> {
    let subject = |member: &Member| match (&member.values[..], member.number) {
        (&[only], _) => Some((Some(only.category), Subject::Value(only))),
        ([], Some(number)) => Some((None, Subject::House(names.house(&number.to_string())?))),
        _ => None,
    };
    let subjects = line(names, text)?.members.iter().map(subject).collect::<Option<Vec<_>>>()?;
    subjects.iter().map(|found| found.0).all_unique().then(|| subjects.iter().map(|found| found.1).collect())
}

/// The runs of a text, last first. No more lines are read than it takes to find one.
pub struct Runs<'a, 'p> {
    names: &'a Names<'p>,
    text: &'a str,
    lines: Vec<&'a str>,
    /// The lines from this one on have been read, or passed over.
    unread: usize,
}

impl<'a, 'p> Runs<'a, 'p> {
    pub fn new(names: &'a Names<'p>, text: &'a str) -> Self {
        let lines = text.lines().filter(|line| !tables::is_rule(line)).collect_vec();
        Self { names, text, unread: lines.len(), lines }
    }

    fn range(&self, at: usize) -> Range<usize> {
        Span::of(self.lines[at], self.text).range()
    }

    /// Passes over the lines that end after this place.
    pub fn skip_to(&mut self, place: usize) {
        while self.unread > 0 && self.range(self.unread - 1).end > place {
            self.unread -= 1;
        }
    }

    /// The next run, if it ends after this place.
    pub fn next_after(&mut self, place: usize) -> Option<(Range<usize>, Sheet)> {
        let names = self.names;
        while self.unread > 0 && self.range(self.unread - 1).end > place {
            let end = self.unread;
            if !self.lines[end - 1].contains(char::is_alphanumeric) {
                self.unread -= 1;
                continue;
            }
            let earlier = self.lines[..end].iter().rev();
            let mut lines = earlier.map_while(|text| line(names, tables::unbulleted(text))).collect_vec();
            let mut opener = self.lines[..end - lines.len()].last().copied().unwrap_or("");
            // A run may start after a label: "From the left: Ana (cat), ...".
            if let Some((label, rest)) = opener.split_once(": ")
                && let Some(first) = line(names, rest).filter(|first| !first.members.is_empty())
                && !names.is_mentioned_in(label)
            {
                lines.push(first);
                opener = label;
            }
            lines.reverse();
            self.unread -= lines.len().max(1);
            if let Some(sheet) = sheet(names, &lines)
                && !overrules(names, opener, self.lines[self.unread])
                && !self.lines.get(end).is_some_and(|next| goes_on(self.lines[end - 1], next))
            {
                return Some((self.range(self.unread).start..self.range(end - 1).end, sheet));
            }
        }
        None
    }
}

fn marks(line: &str) -> Vec<char> {
    line.chars().filter(|c| !c.is_alphanumeric() && !c.is_whitespace()).collect()
}

/// Whether the words before a run doubt it, turn it round, head its columns or are a row that it leaves out.
fn overrules(names: &Names, opener: &str, first: &str) -> bool {
    let sentence = sentences::split(opener).pop().unwrap_or("");
    let words = names::words(sentence);
    let is_a_title = sentence.trim_end_matches('*').ends_with([':', '.']);
    let is_heading = |word: &String| is_place(names, word) || names.category(word).is_some();
    let is_a_row = !words.is_empty()
        && !marks(first).is_empty()
        && marks(opener) == marks(first)
        && !words.iter().any(is_heading);
    is_a_row
        || words.iter().any(|word| is_among(word, WAVERING))
        || words.iter().tuple_windows().any(|(a, b)| is_among(a, "right top last") && b == "to")
        || !is_a_title && names.is_mentioned_in(sentence)
        || opener.split('|').filter(|cell| names.category(cell).is_some()).count() > 1
}

/// Whether the next line doubts a run, or may be one more row of it.
fn goes_on(last: &str, next: &str) -> bool {
    let words = names::words(next);
    let is_numbered = words.iter().take(2).any(|word| word.parse::<usize>().is_ok());
    let is_alike = marks(last) == marks(next) || last.contains('|') && next.contains('|');
    is_numbered || is_alike && !words.is_empty() || words.first().is_some_and(|word| is_among(word, WAVERING))
}

/// Cuts the members into a row for each house.
fn sheet(names: &Names, lines: &[Line]) -> Option<Sheet> {
    let (puzzle, size) = (names.puzzle, names.puzzle.size());
    let members = lines.iter().flat_map(|line| &line.members).collect_vec();
    // The numbers of the houses may stand over the columns of a table.
    let is_headed = members.iter().take(size).map(|member| member.number).eq((1..=size).map(Some));
    let members = &members[if is_headed { size } else { 0 }..];
    let width = Some(members.len() / size).filter(|&width| width * size == members.len() && width > 1)?;
    let is_prose = lines.iter().any(|line| line.is_prose);
    let row = |(index, members): (usize, &[&Member])| {
        let (mut number, mut values, mut pattern) = (None, Vec::<Value>::new(), Vec::new());
        for member in members {
            let is_free = |value: &&Value| values.iter().all(|other| other.category != value.category);
            let is_first = pattern.is_empty() && width > puzzle.lists.len() && member.number.is_some();
            let value =
                member.values.iter().filter(is_free).exactly_one().ok().filter(|_| !is_first).copied();
            if value.is_none() {
                number = Some(member.number.filter(|_| number.is_none())?);
            }
            values.extend(value);
            pattern.push(value.map(|value| value.category));
        }
        let is_placed = number.is_some() || puzzle.follows.is_some() || !is_prose;
        let place = Row::numbered(names, number.unwrap_or(index + 1));
        let mut row = Row {
            place,
            entries: values.iter().map(|&value| (value.category, Entry::Value(value))).collect(),
        };
        row.follow(names, index);
        (is_placed && values.len() == puzzle.lists.len()).then_some((row, pattern))
    };
    let (rows, patterns): (Vec<_>, Vec<_>) =
        members.chunks(width).enumerate().map(row).collect::<Option<_>>()?;
    patterns.iter().all_equal().then_some(Sheet { rows, is_headed: false })
}
