//! From text to a [`Draft`] of a puzzle, or to errors that say where and why. It never calls a solver.
//!
//! The passes, in order: [`decode`] the bytes; split the `lines`; find the `lists`; cut the rest into
//! statements (`layout`); tell clues from story (`sort`); and read each clue, as `exact` notation or
//! as `english`.

mod decode;
mod draft;
mod english;
mod error;
mod exact;
mod layout;
mod lines;
mod lists;
mod sort;
mod statement;

use std::cell::LazyCell;

use itertools::Itertools;

pub use decode::{MAX_BYTES, characters, clean, decode, too_long, utf16_order};
pub use draft::{Doubt, Draft, Variant};
pub use english::is_person_category;
pub use error::{Error, Span, quote};
pub use lists::{is_plain_heading, is_plain_value};

use crate::puzzle::{
    Atom, Category, Clue, Formula, List, MAX_SIZE, Number, Op, Puzzle, Quantity, Query, Question, Words,
};
use english::{Lower, Reader, Sentence};
use sort::Role;
use statement::{Form, Marker, Statement};

const MAX_CLUES: usize = 10_000;
/// Reading stops at this many errors.
pub const MAX_ERRORS: usize = 20;

/// Reads a text that has been through [`decode`] or [`clean`].
pub fn puzzle(text: &str) -> Result<Draft, Vec<Error>> {
    let mut lines = lines::split(text);
    if lines.is_empty() {
        return Err(Error::whole("the puzzle is empty")
            .help(["`zebra show` prints a puzzle to start from".into()])
            .into());
    }
    let lower = Lower::new(text);
    let follows = take_follows(&mut lines);
    let houses = stated_houses(text, &lower, &lines)?;
    let listings = lists::find(text, &lines, houses);
    let mut statements = layout::statements(text, &lines, &listings);
    if let Some(extra) = statements.get(MAX_CLUES + 1000) {
        return Err(too_many_clues(extra.span).into());
    }

    let (mut notes, mut headings) =
        (Vec::new(), listings.iter().map(|listing| listing.heading).collect_vec());
    lists::check_sizes(text, &listings, houses)?;
    let mut lists = lists::build(text, &listings)?;
    english::lists_in_story(&lower, &mut statements, houses, &mut lists);
    if lists.is_empty() {
        lists = english::infer_lists(&lower, &statements, houses, &mut notes)?;
    }
    headings.resize(lists.len(), "");
    let frame = Puzzle::with_lists(lists);
    let spellings = english::Spellings::new(&frame, &headings);
    let mut reader = Reader::new(&frame, &spellings);
    let names = LazyCell::new(|| exact::Names::new(&frame));
    let follows = follows.map(|name| {
        let unquoted = exact::unquote(name).map_or_else(|| name.into(), |(name, _)| name);
        names.category(&unquoted, Span::of(name, text))
    });
    let follows = follows.transpose()?;

    // Some sets put `=` and `!=` into English, so a clue that is not exact notation gets a second chance.
    let exact = |statement: &Statement| {
        (statement.form == Form::Exact).then(|| exact::read(text, statement.span, &names))
    };
    let exact = statements.iter().map(exact).collect_vec();
    let scan = |(statement, exact): (&Statement, &Option<Result<Formula, Error>>)| match exact {
        Some(Ok(_)) => Sentence::default(),
        _ => reader.scan(&lower, statement.span),
    };
    let sentences = statements.iter().zip(&exact).map(scan).collect_vec();
    let roles = sort::roles(&statements, &sentences, frame.size());

    let with_role = |wanted: Role| {
        sentences.iter().zip(&roles).filter(move |(_, role)| **role == wanted).map(|pair| pair.0)
    };
    let has_houses = houses.is_some()
        || exact.iter().flatten().flatten().any(speaks_of_houses)
        || with_role(Role::Clue).any(|sentence| reader.needs_houses(sentence))
        || with_role(Role::Question).any(|sentence| reader.asks_for_a_house(sentence))
        || with_role(Role::Story).any(|sentence| sentence.describes_a_row(frame.size()));
    // Exact notation that states its houses means just what it says.
    let is_literal =
        houses.is_some() && (exact.iter().flatten().any(Result::is_ok) || !roles.contains(&Role::Clue));
    let numbering = reader.numbering(houses.is_some()).filter(|_| !is_literal);
    let follows = follows.or(if has_houses { numbering } else { Some(Category::at(0)) });
    reader.prepare(has_houses, follows, with_role(Role::Story), with_role(Role::Clue));

    let mut draft = Draft { notes, ..Draft::from(Puzzle::with_lists(Vec::new())) };
    let (mut errors, mut numbers) = (Vec::new(), Vec::new());
    for (((statement, sentence), exact), role) in statements.iter().zip(&sentences).zip(exact).zip(roles) {
        let span = statement.span;
        if role == Role::Question {
            draft.puzzle.questions.push(question(
                span.words(text),
                reader.question(sentence),
                &mut draft.notes,
            ));
            continue;
        }
        let (words, meaning) = match (role, exact) {
            (Role::Story | Role::Key | Role::Question, _) => (None, Err(None)),
            (_, Some(Ok(formula))) => (
                Some(Words::Exact { comment: statement.comment.into() }),
                Ok(vec![Variant { given: Vec::new(), formula }]),
            ),
            (_, exact) => {
                let meaning = reader.clue(sentence, &mut draft.doubts).map_err(|error| match exact {
                    Some(Err(exact)) if !sentence.has_english_verb() => Some(exact),
                    _ => Some(error),
                });
                (Some(Words::English(span.words(text))), meaning)
            }
        };
        match (words, meaning) {
            (Some(words), Ok(variants)) => {
                if draft.puzzle.clues.len() == MAX_CLUES {
                    return Err(too_many_clues(span).into());
                }
                numbers.push(statement.marker);
                let formula = variants[0].formula.clone();
                if !variants[0].given.is_empty() {
                    draft.variants.push((draft.puzzle.clues.len(), variants));
                }
                draft.puzzle.clues.push(Clue { label: String::new(), words, formula });
            }
            (_, Err(Some(error))) if role == Role::Clue => errors.push(error),
            _ => {
                if matches!(role, Role::Aside | Role::Key) {
                    draft.notes.push(format!(
                        "this was skipped, and not taken as a clue: {}",
                        quote(&span.words(text))
                    ));
                }
                let only_counts_houses =
                    sentence.tokens.len() <= 5 && english::stated_houses(&lower, span).is_some();
                draft.skipped.extend((!only_counts_houses).then_some(span));
            }
        }
        if errors.len() == MAX_ERRORS {
            break;
        }
    }
    if !errors.is_empty() {
        return Err(errors);
    }
    label(&mut draft, &numbers);
    draft.notes.extend(reader.note());
    draft.puzzle.follows = follows;
    draft.puzzle.lists = frame.lists.clone();
    Ok(draft)
}

/// Reads only the lists of a text. They may be of any lengths.
pub fn lists(text: &str) -> Result<Vec<List>, Vec<Error>> {
    let lines = lines::split(text);
    let listings = lists::candidates(text, &lines, None).into_iter().filter(lists::is_clear).collect_vec();
    if listings.is_empty() {
        let help = "write one list a line, such as `Name: Ana, Ben, Cleo`".into();
        return Err(Error::whole("there is no list of values here").help([help]).into());
    }
    let is_listed = |at: usize| listings.iter().any(|listing| listing.lines.contains(&at));
    if let Some(stray) = (0..lines.len()).find(|&at| !is_listed(at) && lines[at].body.contains([',', ':'])) {
        return Err(Error::at(
            Span::of(lines[stray].body, text),
            "this line is not a list such as `Name: Ana, Ben, Cleo`",
        )
        .into());
    }
    let items = listings.iter().flat_map(|listing| &listing.items);
    match (
        lists::build(text, &listings)?,
        items.duplicates_by(|item| item.to_lowercase()).next(),
        listings.get(MAX_SIZE),
    ) {
        (_, Some(item), _) => {
            Err(Error::at(Span::of(item, text), format!("{} is in two lists", quote(item))).into())
        }
        (_, _, Some(_)) => lists::check_sizes(text, &listings, None).map(|()| Vec::new()),
        (lists, None, None) => Ok(lists),
    }
}

/// Reads a question about a puzzle.
pub fn query(puzzle: &Puzzle, question: &str) -> Result<Query, Error> {
    let (spellings, lower) =
        (english::Spellings::new(puzzle, &vec![""; puzzle.lists.len()]), Lower::new(question));
    let mut reader = Reader::new(puzzle, &spellings);
    let sentence = reader.scan(&lower, Span::new(0, question.len()));
    let has_houses = puzzle.follows.is_none() || puzzle.follows == reader.numbering(false);
    reader.prepare(has_houses, puzzle.follows, std::iter::empty(), std::iter::empty());
    reader.question(&sentence)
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

fn too_many_clues(span: Span) -> Error {
    Error::at(span, "there are more clues than the limit of 10,000")
}

/// Takes out the line "Rows follow Price.", and returns its category.
fn take_follows<'a>(lines: &mut Vec<lines::Line<'a>>) -> Option<&'a str> {
    const START: &str = "rows follow ";
    let is_it = |line: &lines::Line| {
        line.body.get(..START.len()).is_some_and(|start| start.eq_ignore_ascii_case(START))
    };
    let name = &lines.remove(lines.iter().position(is_it)?).body[START.len()..];
    Some(name.strip_suffix('.').unwrap_or(name).trim())
}

/// The number in "There are 5 houses".
fn stated_houses(text: &str, lower: &Lower, lines: &[lines::Line]) -> Result<Option<usize>, Error> {
    let mut stated = None;
    for (number, span) in
        lines.iter().filter_map(|line| english::stated_houses(lower, Span::of(line.body, text)))
    {
        let houses = number.and_then(Number::as_whole).and_then(|houses| usize::try_from(houses).ok());
        let houses = houses.filter(|houses| (1..=MAX_SIZE).contains(houses));
        let houses = houses.ok_or_else(|| {
            Error::at(span, format!("the number of houses must be from 1 to the limit of {MAX_SIZE}"))
        })?;
        if let Some(earlier) = stated.replace(houses).filter(|&earlier| earlier != houses) {
            return Err(Error::at(span, format!("an earlier line says that there are {earlier} houses")));
        }
    }
    Ok(stated)
}

/// Whether the formula depends on the order of the houses.
fn speaks_of_houses(formula: &Formula) -> bool {
    let mut found = false;
    formula.each_atom(&mut |atom| {
        let houses = atom.quantities().map(|quantity| matches!(quantity, Quantity::House(_)));
        let is_identity = matches!(atom, Atom::Compare(a, Op::Eq | Op::Ne, b) if a.offset == b.offset);
        found |= houses.contains(&true) && !(is_identity && houses == [true; 2]);
    });
    found
}

/// Gives each clue its number as written, or else the next that is free.
fn label(draft: &mut Draft, markers: &[Marker]) {
    let written =
        markers.iter().map(|marker| if let Marker::Number(number) = marker { Some(*number) } else { None });
    let repeated = written.clone().flatten().duplicates().next();
    if let Some(number) = repeated {
        draft
            .notes
            .push(format!("more than one clue has the number {number}, so the clues are counted from 1"));
    }
    let written = written.map(|number| number.filter(|_| repeated.is_none()));
    let taken = LazyCell::new(|| written.clone().flatten().collect::<std::collections::HashSet<_>>());
    let mut free =
        (1..).map(|number: usize| number.to_string()).filter(|number| !taken.contains(number.as_str()));
    for (clue, number) in draft.puzzle.clues.iter_mut().zip(written.clone()) {
        clue.label = number.map(String::from).or_else(|| free.next()).unwrap_or_default();
    }
}
