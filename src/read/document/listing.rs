//! Finds the lists that are set out on lines of their own, in the forms that people write them.

use std::cell::LazyCell;
use std::ops::Range;

use itertools::Itertools;

use super::items::{SEPARATORS, halves, is_predicated, plain, split_items};
use super::lines::{Line, Mark};
use super::matter::{instructions_start, is_credit_label};
use super::sentences::counts_truths;
use super::words::{TASKS, Usage, ends_mid_phrase, is_abbreviation, is_cardinal, is_label, is_sentence};
use crate::puzzle::MAX_SIZE;
use crate::read::error::Span;
use crate::read::exact::{looks_exact, unquote};
use crate::read::lexicon::inflect::singular;
use crate::read::text::letters::{has_word, is_in, lower, words};

/// A list as it stands in the text.
#[derive(Clone, Debug)]
pub struct Listing<'a> {
    pub heading: &'a str,
    pub items: Vec<&'a str>,
    /// The lines that it takes up.
    pub lines: Range<usize>,
}

impl Listing<'_> {
    pub fn span(&self, text: &str, lines: &[Line]) -> Span {
        Span::of(lines[self.lines.start].body, text).to(Span::of(lines[self.lines.end - 1].body, text))
    }
}

/// All that has the form of a list. `size` is the number of houses, if the text states it.
pub fn candidates<'a>(text: &'a str, lines: &[Line<'a>], size: Option<usize>) -> Vec<Listing<'a>> {
    let (mut found, mut at) = (Vec::with_capacity(8), 0);
    while at < lines.len() {
        let count = found.len();
        // A table after the lists is a grid to fill in, or its key.
        if lines[at].body.starts_with('|') && !found.iter().any(is_clear) {
            found.extend(table(lines, at));
        }
        if found.len() == count
            && let Some(listing) =
                stacked(lines, at).or_else(|| inline(text, lines, at)).or_else(|| captioned(lines, at))
        {
            found.push(listing);
        }
        at = found[count..].last().map_or(at + 1, |last| last.lines.end);
        if found.len() > 4 * MAX_SIZE {
            break;
        }
    }
    split_last_items(&mut found, size);
    found
}

pub fn is_clear(listing: &Listing) -> bool {
    listing.heading.starts_with('"') || listing.items.len() > 1 && !is_prose(listing)
}

/// The lists of a puzzle. Prose can look like a list, so a list must read like one, or else keep
/// company with those that do.
pub fn find<'a>(text: &'a str, lines: &[Line<'a>], size: Option<usize>) -> Vec<Listing<'a>> {
    let mut found = candidates(text, lines, size);
    let usage = LazyCell::new(|| Usage::of(text));
    let used = |listing: &Listing| usage.count(listing.items.iter().copied(), &listing.items.join(" "));
    found.retain(|own| !is_story(own, lines) && !is_an_option(own, lines) && !is_of_the_task(own));
    let is_credit =
        |listing: &Listing| is_credit_label(plain(listing.heading)) && !listing.heading.starts_with('"');
    let has_clues = lines.len() > found.iter().map(|listing| listing.lines.len()).sum::<usize>() + 1;
    // "Author: Ana, Ben" is a list where it stands with lists of its length, or where the clues use it.
    let place = |listing: &Listing| (lines[listing.lines.start].paragraph, listing.items.len());
    let company =
        found.iter().filter(|listing| is_clear(listing) && !is_credit(listing)).map(place).collect_vec();
    found.retain(|listing| {
        !is_credit(listing)
            || company.contains(&place(listing))
            || 2 * used(listing) > listing.items.len().max(2)
    });
    // What follows an instruction on the form of the answer is an example.
    if let Some(first) = found.first().map(|listing| listing.lines.start)
        && let Some(start) = instructions_start(&lines[..found[found.len() - 1].lines.start])
    {
        found.retain(|listing| listing.lines.start < start || first >= start && used(listing) > 0);
    }
    let clear = found.iter().filter(|listing| is_clear(listing)).collect_vec();
    let is_stated = size.is_some();
    let size = size.or_else(|| commonest_length(clear.iter().copied()));
    let is_list = |listing: &Listing| {
        let touches = |other: &&Listing| {
            other.lines.end == listing.lines.start || other.lines.start == listing.lines.end
        };
        let (fits, has_company) = (Some(listing.items.len()) == size, clear.iter().any(touches));
        match is_clear(listing) {
            _ if names_lists(listing, &found) => false,
            true if clear.len() == 1 && has_clues && !is_stated => {
                used(listing) > 0 || !lines[listing.lines.end..].iter().any(|line| is_sentence(line.body))
            }
            true => fits || has_company || used(listing) > 0,
            false => {
                let is_one_plain_line =
                    listing.lines.len() == 1 && !lines[listing.lines.start].body.ends_with('.');
                // One short value straight after a list is a list that is too short.
                let is_short = matches!(listing.items[..], [only] if !only.contains(' '))
                    && clear.iter().any(|other| other.lines.end == listing.lines.start);
                is_one_plain_line && (is_short || fits && (has_company || size == Some(1)))
            }
        }
    };
    found.iter().filter(|listing| is_list(listing)).cloned().collect()
}

/// "Your goal", "Answer format", "Task: find who lives where, and with what".
fn is_of_the_task(listing: &Listing) -> bool {
    let heading = plain(listing.heading);
    let is_order = |first: &&str| first.split(' ').nth(3).is_some() && has_word(first, TASKS);
    has_word(heading, "instructions directions goal task objective job mission challenge aim")
        && (has_word(heading, "your") || listing.items.first().is_some_and(is_order))
        || has_word(heading, "format") && has_word(heading, "answer output response solution")
}

/// "(A) Monday: Ana, Ben", under a question.
fn is_an_option(listing: &Listing, lines: &[Line]) -> bool {
    let mut above = lines[..=listing.lines.start]
        .iter()
        .rev()
        .take(27)
        .skip_while(|line| matches!(line.marker, Mark::Letter(_)));
    matches!(lines[listing.lines.start].marker, Mark::Letter(_))
        && above.next().is_some_and(|stem| {
            stem.body.contains('?') || has_word(stem.body, "options choices except which")
        })
}

/// Whether it is a sentence of the story, which may say more than one list does.
fn is_story(listing: &Listing, lines: &[Line]) -> bool {
    let (line, heading) = (&lines[listing.lines.start], listing.heading);
    let is_running = |last: &Line| last.paragraph == line.paragraph && ends_mid_phrase(last.body);
    let runs_on = |item: &&str| {
        let stops = |(word, _): (&str, &str)| {
            word.strip_suffix('.').is_some_and(|word| word.len() > 3 && !is_abbreviation(word))
        };
        !item.starts_with(['"', '`']) && item.split_whitespace().tuple_windows().any(stops)
    };
    let trails = |last: &&str| last.starts_with(char::is_lowercase) && last.contains(" order");
    let counts = || words(heading).any(is_cardinal) && !has_word(heading, "one");
    let last = lines[listing.lines.end - 1].body;
    let is_worded = || {
        heading.contains([',', '—'])
            || listing.items.last().is_some_and(trails)
            || counts() && listing.items.iter().all(|item| item.starts_with("a ") || item.starts_with("an "))
            || line.marker == Mark::None && lines[..listing.lines.start].last().is_some_and(is_running)
    };
    let is_dashed = || {
        listing.items.last().is_some_and(|last| last.contains(['—', '–']) || last.contains(" - ")) && counts()
    };
    let is_long = heading.split(' ').nth(3).is_some();
    !heading.starts_with('"')
        && (is_long && listing.items.iter().any(runs_on)
            || !is_predicated(&listing.items)
                && (is_long && last.ends_with(['.', '?', '!']) && is_worded() || is_dashed()))
}

/// "Each person has these attributes: Name, Pet".
fn names_lists(listing: &Listing, all: &[Listing]) -> bool {
    let is_heading = |item: &&str| {
        let item = singular(&lower(plain(item)));
        all.iter().any(|other| singular(&lower(plain(other.heading))) == item)
    };
    all.len() > listing.items.len()
        && (listing.heading.contains(' ') || is_in(plain(listing.heading), "required columns find determine"))
        && !listing.heading.starts_with('"')
        && listing.items.iter().all(is_heading)
}

pub fn commonest_length<'a, 'b: 'a>(listings: impl Iterator<Item = &'a Listing<'b>>) -> Option<usize> {
    let lengths = listings.map(|listing| listing.items.len()).collect_vec();
    lengths
        .iter()
        .rev()
        .max_by_key(|&length| lengths.iter().filter(|&other| other == length).count())
        .copied()
}

fn is_prose(listing: &Listing) -> bool {
    let reads_on = |item: &&str| !item.starts_with(['"', '`']) && item.contains(' ') && is_sentence(item);
    !is_predicated(&listing.items) && listing.items.iter().any(reads_on)
}

/// "Pet: cat, dog, owl", which may run on over more lines.
fn inline<'a>(text: &'a str, lines: &[Line<'a>], at: usize) -> Option<Listing<'a>> {
    let line = &lines[at];
    let ends_a_clue =
        lines[..at].last().is_some_and(|last| last.body.ends_with('=') && looks_exact(last.body));
    if ends_a_clue || matches!(line.marker, Mark::Number(_)) && looks_exact(line.body) {
        return None;
    }
    let (heading, first) = split_heading(line.body)?;
    let mut end = at + 1;
    while let Some(next) =
        lines.get(end).filter(|next| next.paragraph == line.paragraph && end - at < 4 * MAX_SIZE)
    {
        let last = &lines[end - 1];
        if next.marker != Mark::None
            || next.body.contains(": ")
            || looks_exact(next.body)
            || !last.comment.is_empty()
        {
            break;
        }
        let is_open = last.body.ends_with([',', ';'])
            || last.body.ends_with(" and")
            || first.is_empty() && end == at + 1;
        let hangs = next.indent > line.indent && !last.body.ends_with('.') && !next.body.ends_with(':');
        if !is_open && !hangs {
            break;
        }
        end += 1;
    }
    let body = text[Span::of(first, text).start..Span::of(lines[end - 1].body, text).end].trim_ascii();
    // The "?" of "cat, dog, ?" is a value.
    let is_lead_in = !heading.starts_with('"') && counts_truths(heading);
    let is_question = body.trim_end_matches(['_', '*']).ends_with('?') && !body.ends_with(", ?");
    let is_clue = is_label(plain(heading))
        && !heading.starts_with('"')
        && is_sentence(body.split(',').next().unwrap_or(body));
    let is_prose_below = first.trim_ascii().is_empty() && !body.contains(SEPARATORS);
    (!is_prose_below && !is_lead_in && !is_question && !is_clue).then(|| Listing {
        heading,
        items: split_items(body),
        lines: at..end,
    })
}

fn split_heading(line: &str) -> Option<(&str, &str)> {
    if let Some((_, len)) = unquote(line) {
        return Some((&line[..len], line[len..].trim_ascii_start().strip_prefix(':')?));
    }
    let by_colon = line.split_once(':').filter(|(heading, rest)| {
        let is_time =
            heading.ends_with(|c: char| c.is_ascii_digit()) && rest.starts_with(|c: char| c.is_ascii_digit());
        let is_tight =
            rest.starts_with(char::is_alphanumeric) && (rest.contains(':') || !rest.contains(SEPARATORS));
        let is_several_sentences =
            || heading.contains(". ") && heading.bytes().filter(|&byte| byte == b' ').nth(3).is_some();
        let is_heading =
            || !is_several_sentences() && heading.matches('"').count() % 2 == 0 && !looks_exact(heading);
        !is_time && !is_tight && is_heading()
    });
    let by_sign = || {
        // The heading is at most three words, so the sign is among the first four.
        let start = line.bytes().positions(|byte| byte == b' ').nth(3).map_or(line, |at| &line[..at]);
        start.contains(['\t', '=', '-', '(', '–', '—']).then_some(())?;
        let sign = ["\t", " = ", " - ", " – ", " — ", " ("].into_iter().find(|sign| line.contains(sign))?;
        let (heading, rest) = line.split_once(sign)?;
        let rest = if sign == " (" { rest.trim_end_matches('.').strip_suffix(')')? } else { rest };
        let is_short = heading.split(' ').count() <= 3 && !looks_exact(heading) && !looks_exact(rest);
        (is_short && !line.contains('"') && !heading.contains(['(', '|']) && rest.contains([',', ';', '\t']))
            .then_some((heading, rest))
    };
    let (heading, rest) = by_colon.or_else(by_sign)?;
    let rest = rest
        .strip_prefix("**")
        .filter(|_| heading.starts_with("**") && !heading.ends_with('*'))
        .unwrap_or(rest);
    plain(heading).contains(char::is_alphanumeric).then_some((heading.trim_ascii(), rest))
}

/// "Ana, Ben and Cleo" is three values, but "Jaws, Up, Sense and Sensibility" may be too.
fn split_last_items(listings: &mut [Listing], size: Option<usize>) {
    let settled = listings
        .iter()
        .filter(|listing| halves(&listing.items).is_none() && listing.items.len() > 1 && !is_prose(listing));
    let size = size.or_else(|| commonest_length(settled));
    // "Read the clues with care and answer the question" is no pair.
    let is_told = |listing: &Listing| {
        size != Some(2) && matches!(listing.items[..], [only] if only.split(' ').nth(6).is_some())
    };
    for listing in
        listings.iter_mut().filter(|listing| size != Some(listing.items.len()) && !is_told(listing))
    {
        if let Some((second_last, last)) = halves(&listing.items) {
            listing.items.pop();
            listing.items.extend([second_last.trim_ascii(), last.trim_ascii()]);
        }
    }
}

/// A heading with no colon, then its values on one line.
fn captioned<'a>(lines: &[Line<'a>], at: usize) -> Option<Listing<'a>> {
    let is_bare = |line: &Line| {
        line.marker == Mark::None
            && line.paragraph == lines[at].paragraph
            && !line.body.ends_with(['.', '?', '!'])
            && !line.body.contains([':', '('])
            && !ends_mid_phrase(line.body)
            && !looks_exact(line.body)
    };
    let is_caption = |line: &Line| {
        is_bare(line)
            && plain(line.body).starts_with(char::is_uppercase)
            && line.body.split(' ').nth(2).is_none()
            && !line.body.contains(SEPARATORS)
    };
    let (line, values) = (&lines[at], lines.get(at + 1)?);
    let ends_here =
        || lines.get(at + 2).is_none_or(|next| next.paragraph != line.paragraph || is_caption(next));
    (is_caption(line) && !is_label(plain(line.body)) && is_bare(values) && ends_here())
        .then(|| Listing { heading: line.body, items: split_items(values.body), lines: at..at + 2 })
        .filter(|listing| listing.items.len() > 2 && is_clear(listing))
}

/// A heading, then one value a line.
fn stacked<'a>(lines: &[Line<'a>], at: usize) -> Option<Listing<'a>> {
    let (line, first) = (&lines[at], lines.get(at + 1)?);
    let is_heading =
        |line: &Line| line.body.starts_with("::") || line.body.trim_end_matches('*').ends_with(':');
    let is_bulleted = matches!(first.marker, Mark::Bullet | Mark::Letter(_))
        && (line.marker == Mark::None || first.indent > line.indent);
    let has_choices = matches!(first.marker, Mark::Letter(_))
        && (line.body.split(' ').nth(3).is_some()
            || is_in(plain(line.body).trim_matches([':', '*']), "options choices"));
    if has_choices || !is_heading(line) && (!is_bulleted || line.body.contains([':', '.', '?'])) {
        return None;
    }
    let heading = line.body.trim_matches([':', '*', ' ']);
    let is_item = |next: &&Line| {
        next.marker.is_like(first.marker)
            && (next.paragraph, next.indent) == (first.paragraph, first.indent)
            && !is_heading(next)
            && !next.body.contains(": ")
            && !next.body.ends_with('?')
            && !looks_exact(next.body)
            && !is_sentence(next.body)
            && !(next.body.ends_with('.') && next.body.split(' ').count() > 3)
    };
    let items =
        lines[at + 1..].iter().take(4 * MAX_SIZE).take_while(is_item).map(|item| item.body).collect_vec();
    let is_list =
        items.len() > 1 && !is_label(heading) && !counts_truths(heading) && !first.body.contains(", ");
    is_list.then(|| Listing { heading, lines: at..at + 1 + items.len(), items })
}

/// A Markdown table, with a category in each column or a whole list in each row.
fn table<'a>(lines: &[Line<'a>], at: usize) -> Vec<Listing<'a>> {
    let cells = |line: &Line<'a>| {
        let row = line.body.strip_prefix('|')?.strip_suffix('|').filter(|_| !looks_exact(line.body))?;
        (line.paragraph == lines[at].paragraph).then(|| row.split('|').map(str::trim).collect_vec())
    };
    let rows = lines[at..].iter().take(4 * MAX_SIZE).map_while(cells).collect_vec();
    let lines = at..at + rows.len();
    let listing = |heading, items| Listing { heading, items, lines: lines.clone() };
    match &rows[..] {
        [] | [_] => Vec::new(),
        [_, rest @ ..] if rest.iter().all(|row| row.len() == 2 && row[1].contains(", ")) => {
            let lists = rows.iter().filter(|row| row.len() == 2 && row[1].contains(", "));
            lists.map(|row| listing(row[0], split_items(row[1]))).collect()
        }
        [headings, rest @ ..] => {
            let column = |at| {
                rest.iter()
                    .filter_map(|row| row.get(at).copied())
                    .filter(|cell: &&str| !cell.is_empty())
                    .collect()
            };
            headings.iter().enumerate().map(|(at, heading)| listing(heading, column(at))).collect()
        }
    }
}
