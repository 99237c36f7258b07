//! Reads the statements of a puzzle whose lists are known.

use std::cell::LazyCell;
use std::collections::HashSet;

use itertools::{Itertools, izip};

use super::draft::{Draft, Fate, Meaning};
use super::english::{Dictionary, Reader, Resolved, Sentence, Spelt};
use super::error::{Error, Span, Unread, quote};
use super::lists::Listing;
use super::sort;
use super::statement::{Form, Marker, Role, Statement};
use super::{MAX_ERRORS, exact};
use crate::deadline::Deadline;
use crate::puzzle::{Clue, Formula, Layout, Puzzle, Query, Question, Words};

pub const MAX_CLUES: usize = 10_000;

/// What a text says besides its statements.
pub struct Frame<'a> {
    /// It has the lists, and what a line such as "Rows follow Price." says.
    pub puzzle: &'a Puzzle,
    /// Those of the lists that were set out as lists.
    pub listings: &'a [Listing<'a>],
    /// The number in "There are 5 houses".
    pub houses: Option<usize>,
}

/// Gives the draft all of its puzzle but the lists.
pub fn read(
    dictionary: &Dictionary,
    text: &str,
    statements: &[Statement],
    frame: Frame,
    draft: &mut Draft,
    deadline: &Deadline,
) -> Result<(), Unread> {
    let (size, spelt) = (frame.puzzle.size(), Spelt::new(dictionary, frame.puzzle));
    let mut reader = Reader::new(frame.puzzle, &spelt, frame.listings.iter().map(|listing| listing.heading));
    let names = LazyCell::new(|| exact::Names::new(frame.puzzle));

    // Some sets put `=` and `!=` into English, so a clue that is not exact notation gets a second chance.
    let exact = |statement: &Statement| {
        (statement.form == Form::Exact).then(|| exact::read(text, statement.span, &names))
    };
    let has_exact = statements.iter().any(|statement| statement.form == Form::Exact);
    let mut exact = if has_exact { statements.iter().map(exact).collect_vec() } else { Vec::new() };
    let english = statements.iter().enumerate().map(|(at, statement)| match exact.get(at) {
        Some(Some(Ok(_))) => Span::default(),
        _ => statement.span,
    });
    let scanned = reader.scan(text, english, sort::preamble(statements));
    let sentences = (0..statements.len()).map(|at| scanned.sentence(at)).collect_vec();
    let roles = sort::roles(statements, &sentences, size);

    let with_role = |wanted: Role| {
        sentences.iter().zip(&roles).filter(move |(_, role)| **role == wanted).map(|pair| pair.0)
    };
    let formulas = || exact.iter().flatten().flatten();
    let has_houses = frame.houses.is_some()
        || formulas().any(Formula::speaks_of_houses)
        || with_role(Role::Clue).any(|sentence| reader.needs_houses(sentence))
        || with_role(Role::Question).any(|sentence| reader.asks_for_a_house(sentence))
        || with_role(Role::Story).any(|sentence| sentence.describes_a_row(size));
    // Exact notation that states its houses means just what it says.
    let is_literal = frame.houses.is_some() && (formulas().next().is_some() || !roles.contains(&Role::Clue));
    let numbering = reader.numbering(frame.houses.is_some()).filter(|_| !is_literal);
    let named = frame.puzzle.categories().find(|&category| frame.puzzle.list(category).twins().is_empty());
    draft.puzzle.follows = frame.puzzle.follows.or(if has_houses { numbering } else { named });
    let reader = reader.prepared(has_houses, draft.puzzle.follows, &sentences, &roles);

    draft.puzzle.clues.reserve(statements.len());
    let (mut errors, mut scratch) = (Vec::new(), Resolved::default());
    for (at, (statement, sentence, &role)) in izip!(statements, &sentences, &roles).enumerate() {
        deadline.check()?;
        let span = statement.span;
        let exact = exact.get_mut(at).and_then(Option::take);
        if role == Role::Question {
            let query = match exact::looks_exact(span.text(text)) {
                true => exact::question(text, span, &names),
                false => reader.question(sentence),
            };
            draft.puzzle.questions.push(question(span.words(text), query, &mut draft.notes));
        } else if matches!(role, Role::Story | Role::Key) {
            skip(draft, sentence, role);
        } else if let Some(Ok(formula)) = exact {
            let words = Words::Exact { comment: statement.comment.into() };
            add_clue(draft, statement, words, Meaning::Sure(formula))?;
        } else if frame.puzzle.layout != Layout::Line {
            let english = || Error::at(span, "in a circle or in rows, a clue must be in exact notation");
            errors.push(exact.and_then(Result::err).unwrap_or_else(english));
        } else {
            match reader.clue(sentence, &mut scratch, &mut draft.doubts) {
                Ok(meaning) => {
                    add_clue(draft, statement, Words::English(text[span.range()].into()), meaning)?
                }
                Err(_) if role == Role::Aside => skip(draft, sentence, role),
                Err(error) => errors.push(
                    exact.and_then(Result::err).filter(|_| !sentence.has_english_verb()).unwrap_or(error),
                ),
            }
        }
        if errors.len() == MAX_ERRORS {
            break;
        }
    }
    if !errors.is_empty() {
        return Err(errors.into());
    }
    label(draft);
    draft.notes.extend(reader.note());
    Ok(())
}

fn skip(draft: &mut Draft, sentence: &Sentence, role: Role) {
    if role != Role::Story {
        let words = quote(&sentence.span.words(sentence.text));
        draft.notes.push(format!("this was skipped, and not taken as a clue: {words}"));
    }
    if !sentence.only_counts_houses() {
        draft.fates.push((sentence.span, Fate::Story));
    }
}

/// A clue with no number gets an empty label, for now.
#[inline(always)]
fn add_clue(draft: &mut Draft, statement: &Statement, words: Words, meaning: Meaning) -> Result<(), Error> {
    if draft.puzzle.clues.len() == MAX_CLUES {
        return Err(too_many_clues(statement.span));
    }
    let label = match statement.marker {
        Marker::Number(number) => number.into(),
        Marker::None | Marker::Bullet => String::new(),
    };
    let formula = match meaning {
        Meaning::Sure(formula) => formula,
        Meaning::Open(variants) => {
            let first = variants[0].formula.clone();
            draft.variants.push((draft.puzzle.clues.len(), variants));
            first
        }
    };
    draft.puzzle.clues.push(Clue { label, words, formula });
    Ok(())
}

fn question(mut text: String, query: Result<Query, Error>, notes: &mut Vec<String>) -> Question {
    if !text.ends_with('?') {
        text.push('?');
    }
    let note = |error: Error| {
        notes.push(format!("{} is left open: {}; {}", quote(&text), error.message, error.help.join("; ")))
    };
    Question { query: query.map_err(note).ok(), text }
}

pub fn too_many_clues(span: Span) -> Error {
    Error::at(span, "there are more clues than the limit of 10,000")
}

/// Gives each clue with no number the next that is free. If a number is repeated, all are counted afresh.
fn label(draft: &mut Draft) {
    let clues = &mut draft.puzzle.clues;
    // Most often the numbers simply rise. This key orders the short ones, and gives 0 to none at all.
    let key = |clue: &Clue| {
        clue.label
            .as_bytes()
            .iter()
            .try_fold(0u32, |key, &byte| key.checked_mul(256).map(|key| key + u32::from(byte)))
    };
    if clues.iter().try_fold(0, |last, clue| key(clue).filter(|&key| key > last)).is_some() {
        return;
    }
    let written = clues.iter().map(|clue| clue.label.clone()).filter(|label| !label.is_empty());
    let repeated = written.clone().duplicates().next();
    let taken: HashSet<String> = written.filter(|_| repeated.is_none()).collect();
    let free = (1..).map(|number: usize| number.to_string()).filter(|number| !taken.contains(number));
    let unlabelled = clues.iter_mut().filter(|clue| repeated.is_some() || clue.label.is_empty());
    unlabelled.zip(free).for_each(|(clue, number)| clue.label = number);
    let note =
        |number| format!("more than one clue has the number {number}, so the clues are counted from 1");
    draft.notes.extend(repeated.map(note));
}
