//! How many houses, seats or people a text says that there are.

use itertools::Itertools;

use super::label::Count;
use super::story::{Role, Sentence, told};
use crate::puzzle::MAX_SIZE;
use crate::read::document::Line;
use crate::read::error::{Error, Span};
use crate::read::grammar::Node;
use crate::read::lexicon::amount::{Amount, Kind};
use crate::read::lexicon::dictionary::{CLUE, PERSON, SMALL, STEP, TASK, TIME};
use crate::read::lexicon::token::{Shape, Token, Tokens, tokens_in};
use crate::read::text::letters::words;

pub fn within_limit(houses: Option<usize>, span: Span) -> Result<usize, Error> {
    let error = || Error::at(span, format!("the number of houses must be from 1 to the limit of {MAX_SIZE}"));
    houses.filter(|houses| (1..=MAX_SIZE).contains(houses)).ok_or_else(error)
}

/// The number in "There are 5 houses", which the lists are found by. All that is `stated` must agree.
pub fn stated_houses(text: &str, lines: &[Line], mut stated: Option<usize>) -> Result<Option<usize>, Error> {
    for line in lines.iter().filter(|line| line.body.contains("house")) {
        let starts = words(line.body).filter(|word| word.eq_ignore_ascii_case("there"));
        let count = |there| house_count(text, Span::of(there, text).start, Span::of(line.body, text).end);
        let Some((number, span)) = starts.filter_map(count).next() else { continue };
        let houses = within_limit(number, span)?;
        if let Some(other) = stated.replace(houses).filter(|&other| other != houses) {
            return Err(Error::at(span, format!("an earlier line says that there are {other} houses")));
        }
    }
    Ok(stated)
}

fn house_count(text: &str, start: usize, end: usize) -> Option<(Option<usize>, Span)> {
    /// Enough for "There are 5 small houses", and the words that may make that a gap.
    const REACH: usize = 80;
    let end = (start..=end.min(start + REACH)).rfind(|&end| text.is_char_boundary(end))?;
    let tokens = tokens_in(text, Span::of(text[start..end].split(". ").next()?, text));
    let [_, be, count, rest @ ..] = &tokens[..] else { return None };
    let after = &rest[rest.iter().take(2).position(|noun| noun.is("house houses"))? + 1..];
    let counts_a_gap = after.first().has_word("separating to before after")
        || after.iter().take(3).has_word("between")
        || after.windows(2).take(3).any(|pair| pair[0].is("left right") && pair[1].is("of"));
    let amount = Amount::read(&tokens[2..3]).map(|found| found.0).filter(|amount| amount.kind == Kind::Plain);
    let number = amount.and_then(|amount| usize::try_from(amount.size.as_whole()?).ok());
    let is_count = amount.is_some() || matches!(count.shape, Shape::Digits(_));
    (be.is_form_of("be") && is_count && !counts_a_gap).then_some((number, count.span))
}

/// The count in the story that is likeliest to be the puzzle's size.
pub fn counted(sentences: &[Sentence]) -> Option<usize> {
    let of = |sentence: &Sentence| {
        let has_layout =
            sentence.says_any(&[Node::Row, Node::Abreast, Node::Circle, Node::Queue, Node::Floors]);
        let is_of_rows = |count: &&Count| {
            let (noun, before) = (sentence.noun(count), sentence.tokens[..count.at].iter().rev());
            let is_subject = before.take_while(|word| word.shape == Shape::Word).all(|word| word.has(SMALL));
            let is_gap = sentence.tokens[count.words.end..].iter().take(2).any(Token::is_weighty);
            let is_kind = !noun.has(TIME) && (is_subject || noun.has(PERSON | STEP));
            !noun.has(CLUE | TASK) && !noun.is("rows") && (has_layout || is_kind && !is_gap)
        };
        let counts = sentence.counts.iter().filter(|count| count.number <= MAX_SIZE && count.how != Node::Be);
        counts.filter(is_of_rows).map(|count| count.number).next()
    };
    told(sentences).sorted_by_key(|sentence| sentence.role == Role::Task).find_map(of)
}

/// The size of a puzzle whose story has runs of these lengths: the greatest count that they bear out, alone or
/// added up, or else the length of the longest.
pub fn of_story(sentences: &[Sentence], lengths: &[usize]) -> Option<usize> {
    let is_borne_out = |size: &usize| {
        let mut stretches = (0..lengths.len()).cartesian_product(1..=lengths.len());
        stretches.any(|(from, to)| from < to && lengths[from..to].iter().sum::<usize>() == *size)
    };
    let counts = told(sentences).flat_map(|sentence| &sentence.counts).map(|count| count.number);
    let ranges = told(sentences).flat_map(|sentence| &sentence.runs).filter(|run| run.shape == Node::Range);
    let stated = counts.chain(ranges.map(|run| run.items.len())).filter(is_borne_out);
    stated.chain(lengths.iter().copied().filter(|&length| length > 2)).max()
}
