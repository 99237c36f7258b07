//! Joins wrapped lines, and splits running text into sentences.

use std::cell::OnceCell;

use itertools::Itertools;

use super::lines::{Line, Mark};
use super::words::{
    LEADS, TRUTHS, ends_mid_phrase, entry, is_abbreviation, is_cardinal, is_finite, is_sentence,
    question_start, starts_like_a_sentence, verb_ending,
};
use crate::read::exact::looks_exact;
use crate::read::lexicon::dictionary::{Ending, NOUN, SMALL, is_first_name};
use crate::read::lexicon::numbers::MONTHS;
use crate::read::text::letters::{has_word, is_in, words};

const CLOSERS: [char; 6] = ['"', '\'', ')', '*', '_', ' '];

pub fn without_closers(text: &str) -> &str {
    text.trim_end_matches(CLOSERS)
}

pub fn ends_with(text: &str, marks: &[char]) -> bool {
    without_closers(text).ends_with(marks)
}

/// Whether `next` is the rest of a statement that was wrapped.
pub fn continues(first: &Line, last: &Line, next: &Line, uses_full_stops: bool) -> bool {
    if next.marker != Mark::None || next.paragraph != last.paragraph || !last.comment.is_empty() {
        return false;
    }
    let (last_word, next_word) =
        (last.body.rsplit(' ').next().unwrap_or(""), next.body.split(' ').next().unwrap_or(""));
    let is_marked = first.marker != Mark::None;
    let is_apart =
        ends_with(next.body, &[':']) || ends_with(next.body, &['?']) && question_start(next.body) == Some(0);
    let hangs = is_marked && next.indent > first.indent && !is_apart;
    if looks_exact(last.body) || looks_exact(next.body) {
        let is_open =
            |word: &str| ["and", "or", "xor", "->", "but", "=", "==", "!=", "<", ">"].contains(&word);
        return hangs
            || is_open(last_word)
            || last_word == "not"
            || last_word.ends_with(',')
            || is_open(next_word);
    }
    // The values of a story may start on the line after their colon.
    if last.body.ends_with(':') && !is_marked && !has_word(last.body, LEADS) {
        let start = next.body.split(',').next().unwrap_or("");
        return is_sentence(last.body)
            && start.len() < next.body.len()
            && start.split(' ').nth(3).is_none()
            && next.body.matches(',').nth(1).is_some();
    }
    if ends_with(last.body, &['.', '!', '?', ':']) {
        // An initial may as well end a sentence.
        let is_cut_short =
            |word: &str| is_abbreviation(word) && (word.len() > 1 || !starts_like_a_sentence(next.body));
        return hangs || last_word.strip_suffix('.').is_some_and(is_cut_short);
    }
    let is_lower = |line: &Line| line.body.starts_with(char::is_lowercase);
    let is_title = !is_marked && first.body.split(' ').nth(6).is_none() && !is_lower(next);
    let is_option = matches!(first.marker, Mark::Letter('A'..='Z'));
    hangs
        || ends_mid_phrase(last.body)
        || is_lower(next) && (is_marked || !is_lower(first))
        || next.body.starts_with('(') && !is_marked
        || uses_full_stops
            && !is_title
            && !is_apart
            && !is_option
            && (is_marked || is_lower(next) || !starts_like_a_sentence(next.body))
}

/// Splits parts of one text.
pub struct Splitter<'a> {
    text: &'a str,
    /// The capitals that the text uses as names, which are therefore no initials.
    letters: OnceCell<Vec<u8>>,
}

impl<'a> Splitter<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, letters: OnceCell::new() }
    }

    pub fn sentences(&self, mut text: &'a str) -> Vec<&'a str> {
        let mut found = Vec::new();
        while !text.is_empty() {
            let end = text.match_indices(['.', '!', '?', ':']).find_map(|(at, mark)| {
                let rest = text[at + 1..].trim_start_matches(&CLOSERS[..5]);
                let ends = rest.starts_with(char::is_whitespace)
                    && self.ends(&text[..at], mark, rest.trim_ascii_start());
                ends.then(|| text.len() - rest.len())
            });
            let (sentence, rest) = text.split_at(end.unwrap_or(text.len()));
            found.push(sentence);
            text = rest.trim_ascii_start();
        }
        found
    }

    fn ends(&self, before: &str, mark: &str, after: &str) -> bool {
        let word = before.rsplit([' ', '\n', '(', '"', '—']).next().unwrap_or("");
        let next = after.split([' ', '\n']).next().unwrap_or("");
        match mark {
            "?" => true,
            ":" => leads_to_clues(before, after),
            _ if before.starts_with(char::is_uppercase) && after.starts_with(char::is_lowercase) => false,
            "!" => starts_like_a_sentence(after) || word.starts_with(char::is_lowercase),
            "." if is_an_echo(after) => false,
            _ if word.eq_ignore_ascii_case("no") => !next.starts_with(|c: char| c.is_ascii_digit()),
            // "Oct. 5"
            _ if !is_in(word, MONTHS)
                && has_word(entry(word).synonyms, MONTHS)
                && next.starts_with(|c: char| c.is_ascii_digit()) =>
            {
                false
            }
            // "Q.C. Nash"
            _ if word.len() == 3
                && word.as_bytes()[1] == b'.'
                && !word.contains(char::is_lowercase)
                && !is_in(word, "b.c a.d a.m p.m u.s u.k d.c") =>
            {
                false
            }
            _ if word.len() == 1 && is_abbreviation(word) => {
                self.is_a_name(word.as_bytes()[0], before)
                    || next.len() == 1
                    || entry(next).traits & SMALL != 0
            }
            _ if is_abbreviation(word) => false,
            _ => {
                !word.contains('.')
                    || word.ends_with(|c: char| c.is_ascii_digit())
                    || starts_like_a_sentence(after)
            }
        }
    }

    /// Where some capitals are names, so is one that follows an ordinary word.
    fn is_a_name(&self, letter: u8, before: &str) -> bool {
        let name = |(before, letter, after): (u8, u8, u8)| {
            let is_alone = !before.is_ascii_alphanumeric()
                && (after == b',' || after == b' ' && !b"AI".contains(&letter));
            (is_alone && letter.is_ascii_uppercase()).then_some(letter)
        };
        let letters = self
            .letters
            .get_or_init(|| self.text.bytes().tuple_windows().filter_map(name).unique().collect());
        let is_ordinary = |word: &str| {
            word.starts_with(char::is_lowercase)
                || !word.ends_with('.') && entry(word).traits & NOUN != 0 && !is_first_name(word)
        };
        letters.contains(&letter)
            || letters.len() > 1 && before.rsplit([' ', '\n']).nth(1).is_some_and(is_ordinary)
    }
}

/// Whether a colon stands between "The following conditions apply" and the first of them.
fn leads_to_clues(before: &str, after: &str) -> bool {
    let lead = || before.rsplit([' ', '\n']).take(14);
    let names_them = lead().any(|word| has_word(word, LEADS));
    let start =
        after.split([' ', '\n']).take(12).take_while(|word| !word.ends_with(['.', '?'])).collect::<Vec<_>>();
    let has_verb = || {
        start.iter().any(|word| {
            is_finite(word) || word.starts_with(char::is_lowercase) && verb_ending(word) == Some(Ending::Past)
        }) || start.len() > 4 && !start.iter().any(|word| word.ends_with(','))
    };
    let counts = || counts_truths(&lead().join(" "));
    after.starts_with(char::is_uppercase)
        && (before.ends_with("questions") || names_them && has_verb() && !counts())
}

/// Whether it says that some of the statements after it are not true.
pub fn counts_truths(lead: &str) -> bool {
    let is_count = |word: &str| is_cardinal(word) || word.parse::<u8>().is_ok();

    let has = |any| has_word(lead, any);
    has(TRUTHS)
        && (has("none neither either false untrue lie lies wrong incorrect")
            || words(lead).any(is_count) && has("of exactly only least most just") && !has("all each"))
}

/// "Nor did Ben." has its meaning from the sentence before it.
fn is_an_echo(text: &str) -> bool {
    let words =
        text.split(' ').take(4).take_while_inclusive(|word| !word.contains(['.', '\n'])).collect_vec();
    matches!(words[..], ["Nor" | "Neither" | "So", verb, _] if is_in(verb, "is was does did has had"))
}
