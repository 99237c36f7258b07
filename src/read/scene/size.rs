//! How many houses, seats or people a text says that there are.

use itertools::Itertools;

use super::phrases::Says;
use super::run::Shape;
use super::story::{Role, Sentence};
use super::token::tokens;
use crate::puzzle::MAX_SIZE;
use crate::read::document::Line;
use crate::read::document::words::{Class, words};
use crate::read::error::{Error, Span};

/// The number in "There are 5 houses".
pub fn stated_houses(text: &str, lines: &[Line]) -> Result<Option<usize>, Error> {
    let mut stated = None;
    for line in lines {
        let mut starts = words(line.body).filter(|word| word.eq_ignore_ascii_case("there"));
        let Some((number, span)) = starts
            .find_map(|there| house_count(text, Span::of(there, text).start, Span::of(line.body, text).end))
        else {
            continue;
        };
        let houses = number.filter(|houses| (1..=MAX_SIZE).contains(houses)).ok_or_else(|| {
            Error::at(span, format!("the number of houses must be from 1 to the limit of {MAX_SIZE}"))
        })?;
        if let Some(earlier) = stated.replace(houses).filter(|&earlier| earlier != houses) {
            return Err(Error::at(span, format!("an earlier line says that there are {earlier} houses")));
        }
    }
    Ok(stated)
}

fn house_count(text: &str, start: usize, end: usize) -> Option<(Option<usize>, Span)> {
    /// Enough for "There are 5 small houses", and the words that may make that a gap.
    const REACH: usize = 80;
    let end = (start..=end.min(start + REACH)).rfind(|&end| text.is_char_boundary(end))?;
    let tokens = tokens(text[start..end].split(". ").next()?);
    let [_, be, count, rest @ ..] = &tokens[..] else { return None };
    let after = &rest[rest.iter().take(2).position(|noun| noun.is("house houses"))? + 1..];
    let counts_a_gap = after.first().is_some_and(|next| next.is("separating to before after"))
        || after.iter().take(3).any(|token| token.is("between"))
        || after.windows(2).take(3).any(|pair| pair[0].is("left right") && pair[1].is("of"));
    let number = if count.is("one") { Some(1) } else { count.cardinal() };
    let is_count = number.is_some() || count.is_amount() && !count.has(Class::ORDINAL);
    (be.has(Class::BE) && is_count && !counts_a_gap).then(|| (number, Span::of(count.text, text)))
}

/// The counts in the story that could be the puzzle's size, the likeliest first.
pub fn counted(sentences: &[Sentence]) -> Vec<usize> {
    let mut found = Vec::new();
    for (at, sentence) in sentences.iter().enumerate() {
        let is_opening = sentences[..at].iter().all(|earlier| earlier.role != Role::Clue);
        if sentence.role == Role::Clue && !is_opening {
            continue;
        }
        let has_layout =
            [Says::Row, Says::Abreast, Says::Circle, Says::Queue].into_iter().any(|says| sentence.says(says));
        for count in sentence.counts.iter().filter(|count| count.number <= MAX_SIZE) {
            let noun = &sentence.tokens[count.words.end - 1];
            let is_subject = sentence.tokens[..count.at]
                .iter()
                .rev()
                .take_while(|token| token.is_word())
                .all(|token| token.has(Class::GRAMMAR));
            let is_aside = noun.has(Class::LABEL | Class::RULES)
                || noun.is("questions rows puzzles categories attributes");
            let is_gap = sentence.tokens[count.words.end..]
                .iter()
                .take(2)
                .any(|token| token.is("between away apart older younger ago") || token.has(Class::ORDER));
            let is_kind = noun.has(Class::PERSON | Class::PLACE | Class::MALE | Class::FEMALE)
                || ["ers", "ists", "ians"].iter().any(|ending| noun.lower.ends_with(ending)) && at == 0
                || noun.is("others");
            if !is_aside
                && (!is_gap || has_layout)
                && (is_kind || is_subject && !noun.has(Class::TIME) || has_layout)
            {
                found.push((!has_layout, sentence.role == Role::Task, count.number));
            }
        }
    }
    found.into_iter().sorted_by_key(|found| (found.0, found.1)).map(|found| found.2).collect()
}

/// The size of a puzzle whose lists are in its story: the greatest count that its runs bear out, or else the
/// length of its longest run.
pub fn of_story(sentences: &[Sentence], lengths: &[usize]) -> Option<usize> {
    let is_borne_out = |&size: &usize| {
        let sums_to_it = |from: usize| {
            lengths[from..]
                .iter()
                .scan(0, |sum, length| {
                    *sum += length;
                    Some(*sum)
                })
                .contains(&size)
        };
        (0..lengths.len()).any(sums_to_it)
    };
    let story = || sentences.iter().filter(|sentence| sentence.role != Role::Clue);
    let counts = story().flat_map(|sentence| &sentence.counts).map(|count| count.number);
    let ranges = story()
        .flat_map(|sentence| &sentence.runs)
        .filter(|run| run.shape == Shape::Range)
        .map(|run| run.items.len());
    let counted = counts.chain(ranges).filter(is_borne_out).max();
    let longest = lengths.iter().copied().max().filter(|&longest| longest > 2);
    counted.max(longest)
}
