//! The runs of a story that read as values, with what the words around them say of them.

use std::ops::Range;

use super::groups;
use super::naming::label;
use super::phrases::Says;
use super::run::{Run, Shape};
use super::story::{Role, Sentence, Values};
use super::token::{Token, tokens, written};
use crate::puzzle::MAX_SIZE;
use crate::read::document::words::{Class, singular, words};
use crate::read::error::Span;

/// A run that could be a list, or part of one.
pub struct Candidate {
    pub sentence: usize,
    pub run: Run,
    pub span: Span,
    pub label: Option<Range<usize>>,
    /// Where the words that lead up to it start.
    pub from: usize,
    /// The number of things that the story gives for it.
    pub count: Option<usize>,
    /// Its numbers are those of the places: "seats 1 to 5", "numbered 101 through 107".
    pub numbers_places: bool,
}

impl Candidate {
    pub fn len(&self) -> usize {
        self.run.items.len()
    }

    pub fn counts_from_one(&self) -> bool {
        let is_it = |(item, number): (&String, usize)| is_ordinal(item, number);
        self.run.items.iter().zip(1..).all(is_it)
            || self.run.numbers().is_some_and(|numbers| numbers.into_iter().eq(1..=self.len()))
    }
}

/// The runs that read as values. Among the clues, only those before the first fact do.
pub fn find(text: &str, sentences: &[Sentence], values: &Values) -> Vec<Candidate> {
    let (mut found, mut is_opening) = (Vec::new(), true);
    for (at, sentence) in sentences.iter().enumerate() {
        let is_scene = || {
            sentence.runs.iter().any(|run| run.items.len() > 2)
                || sentence.tokens.first().is_some_and(|first| first.is("there each all they no"))
                || sentence.says(Says::Distinct)
        };
        is_opening &= sentence.role != Role::Clue || is_scene() && !sentence.names_a_value(values);
        if sentence.role == Role::Clue && !is_opening {
            continue;
        }
        let (tokens, mut from) = (&sentence.tokens, 0);
        for run in &sentence.runs {
            let label = label(tokens, &sentence.counts, run, from);
            let is_next_to = |end: usize| {
                end <= run.tokens.start
                    && tokens[end..run.tokens.start]
                        .iter()
                        .all(|token| !token.is_word() || token.has(Class::BE))
            };
            let count = sentence.counts.iter().find(|count| {
                Some(&count.words) == label.as_ref()
                    && (count.number == run.items.len() || is_next_to(count.words.end))
            });
            let mut candidate = Candidate {
                sentence: at,
                run: run.clone(),
                span: span_of(text, &tokens[run.tokens.clone()]),
                label,
                from,
                count: count.map(|count| count.number),
                numbers_places: false,
            };
            candidate.numbers_places = is_numbering(sentence, &candidate);
            if reads_as_values(sentence, &candidate) && found.len() < 4 * MAX_SIZE {
                found.push(candidate);
                from = run.tokens.end;
            }
        }
    }
    found
}

fn span_of(text: &str, tokens: &[Token]) -> Span {
    Span::of(tokens[0].text, text).to(Span::of(tokens[tokens.len() - 1].text, text))
}

/// As opposed to "each has a name, a pet and a hobby", or a pair that the story merely mentions.
fn reads_as_values(sentence: &Sentence, found: &Candidate) -> bool {
    let run = &found.run;
    let before = &sentence.tokens[found.from..run.tokens.start];
    let is_category = |item: &&String| {
        words(item).any(|word| {
            !word.starts_with(char::is_uppercase)
                && Class::of(word).has(Class::ATTRIBUTE | Class::FILLER)
                && !word.starts_with("house")
        })
    };
    let categories = run.items.iter().filter(is_category).count();
    let is_of_each =
        sentence.tokens[..run.tokens.start].iter().any(|token| token.is("each every everyone different"))
            && !run.is_choice
            && !run.is_set_off
            && !before.last().is_some_and(|last| {
                last.has(Class::BE)
                    || last.is("of from among")
                    || last.is("with in") && !sentence.tokens[run.tokens.start].has(Class::ARTICLE)
            });
    let is_announced = run.is_set_off || found.count.is_some();
    // "(the surnames are Fox, Lee and Roy)".
    let is_bracketed = || {
        before.last().is_some_and(|last| last.has(Class::BE))
            && sentence.tokens.get(run.tokens.end).is_some_and(|next| next.is(")"))
    };
    match run.shape {
        _ if sentence.role == Role::Task && !run.is_set_off && !is_bracketed() => false,
        _ if before.iter().any(|token| token.is("attributes characteristics categories"))
            && !before.iter().any(|token| token.is("values")) =>
        {
            false
        }
        _ if before.iter().rev().take(3).any(|token| token.is("numbered"))
            && run.numbers().is_some_and(|numbers| !numbers.is_sorted()) =>
        {
            false
        }
        Shape::Range | Shape::Predicates => true,
        Shape::Amounts => run.items.len() > 2 || is_announced || found.label.is_some(),
        Shape::Names => {
            run.items.len() > 2
                || is_announced
                || found.label.is_some()
                || groups::predicate(sentence, run).is_some()
        }
        Shape::Free => 2 * categories < run.items.len(),
        Shape::Words => {
            (categories == 0 || is_announced && 2 * categories < run.items.len())
                && (is_announced || !is_of_each && (run.items.len() > 2 || found.label.is_some()))
        }
    }
}

fn is_numbering(sentence: &Sentence, found: &Candidate) -> bool {
    let run = &found.run;
    let before = &sentence.tokens[found.from..run.tokens.start];
    let numbers = run.numbers();
    let is_place = |noun: &Token| {
        noun.has(Class::PLACE)
            || noun.has(Class::TIME) && numbers.as_ref().is_some_and(|numbers| numbers[0] == 1)
    };
    let is_labelled = before
        .last()
        .is_some_and(|last| last.has(Class::PLURAL) && !last.has(Class::PRESENT | Class::ATTRIBUTE))
        && numbers.as_ref().is_some_and(|numbers| numbers[0] == 1);
    run.items.iter().zip(1..).all(|(item, number)| is_ordinal(item, number))
        || numbers.as_ref().is_some_and(|numbers| numbers.is_sorted())
            && (before.iter().rev().take(5).any(|token| token.is("numbered numbers marked labelled labeled"))
                || run.noun.is_some()
                || is_labelled
                || found.label.as_ref().is_some_and(|label| is_place(&sentence.tokens[label.end - 1])))
}

pub fn place_noun(sentence: &Sentence, found: &Candidate) -> Option<String> {
    let before = || sentence.tokens[..found.run.tokens.start].iter().rev();
    let labelled = before().next().filter(|last| last.has(Class::PLURAL) && !last.is("numbers"));
    let nearest = labelled.or_else(|| {
        before().find(|token| token.has(Class::PLACE) || token.has(Class::TIME) && token.has(Class::PLURAL))
    });
    found.run.noun.clone().or(nearest.map(|noun| singular(&noun.lower)))
}

/// "Three boys (...) and three girls (...)".
pub fn are_joined(sentences: &[Sentence], a: &Candidate, b: &Candidate) -> bool {
    let sentence = &sentences[a.sentence];
    let is_between = |token: &Token| !token.is_word() || token.is("and their") || token.number.is_some();
    a.sentence == b.sentence
        && a.run.is_of_names() == b.run.is_of_names()
        && a.count.is_some()
        && b.count.is_some()
        && b.label.as_ref().is_some_and(|label| {
            sentence.tokens[a.run.tokens.end..label.start.max(a.run.tokens.end)].iter().all(is_between)
        })
}

pub fn intro(text: &str, sentence: &Sentence, found: &Candidate) -> String {
    let (tokens, run) = (&sentence.tokens, &found.run);
    let end = match run.shape {
        Shape::Predicates => {
            run.tokens.start
                + tokens[run.tokens.clone()].iter().take_while(|token| !token.is("a an the ,")).count()
        }
        _ => run.tokens.start,
    };
    let words = written(&tokens[found.from..end], text);
    words.trim_matches(|c: char| !c.is_alphanumeric()).to_owned()
        + &run.noun.as_ref().map(|noun| format!(" {noun}")).unwrap_or_default()
}

fn is_ordinal(item: &str, number: usize) -> bool {
    matches!(&tokens(item)[..], [only] if only.ordinal() == Some(number))
}
