//! Gives every statement of a text its fate, and collects the [`Draft`] in a `ledger`.
//!
//! The `fate` of an `english` sentence is to be a clue, a question (`asked`), story, or a word on the truth of the
//! clues (`frames`). Its `certainty` says whether its reading is used as it is, as a guess, or not at all.

mod asked;
mod certainty;
mod english;
mod fate;
mod followup;
mod frames;
mod ledger;
mod matcher;
mod refusal;
mod restated;
mod sentence;
mod signs;

use std::cell::LazyCell;

use crate::read::document::{Form, Statement};
use crate::read::draft::{Assumption, Draft, Variant};
use english::Left;
pub use followup::{fact, facts, query};
pub use ledger::MAX_ERRORS;
pub use matcher::{Matcher, count_values};
pub use restated::{recast, reframed};

use crate::deadline::Deadline;
use crate::puzzle::{Formula, Number, Op, Puzzle, Quantity, Sum, compare};
use crate::read::error::{Error, Unread, quote};
use crate::read::exact;
use crate::read::scene::{Fate, Scene, is_called, mark_people};
use crate::read::setting::places;
use ledger::{Entry, Ledger};

/// Clues and story together.
const MAX_STATEMENTS: usize = 20_000;

pub fn read(
    text: &str,
    mut scene: Scene,
    statements: &[Statement],
    deadline: &Deadline,
) -> Result<Draft, Unread> {
    if let Some(extra) = statements.get(MAX_STATEMENTS) {
        return Err(Error::at(extra.span, "there are more sentences than the limit of 20,000").into());
    }
    let mut puzzle = Puzzle::with_lists(std::mem::take(&mut scene.lists));
    puzzle.layout = places::layout(&scene, &puzzle);
    let mut ledger = Ledger::new(text, statements);
    ledger.draft.notes = std::mem::take(&mut scene.notes);
    ledger.draft.assumptions =
        scene.assumed.drain(..).map(|(span, condition)| Assumption { span, condition }).collect();
    ledger.draft.fates = scene.declared.clone();

    let left = read_exact(&mut ledger, &puzzle, &scene, deadline)?;
    add_seating(&mut ledger, &puzzle, &scene);
    let is_spoken = ledger.entries.iter().any(|entry| entry.variants[0].meaning.speaks_of_houses());
    let is_open = |left: &Left| {
        let statement = &statements[left.statement];
        statement.form != Form::English || statement.sentences.iter().any(|&span| !scene.declares(span))
    };
    if left.iter().any(is_open) {
        let heard = english::read(&mut ledger, &puzzle, &scene, &left, is_spoken, deadline)?;
        puzzle.lists.iter_mut().for_each(mark_people);
        puzzle.follows = heard.follows;
        ledger.draft.is_order_implied =
            scene.places.is_none() && heard.places.as_ref().is_some_and(|places| places.ends.is_some());
        scene.places = heard.places;
    } else {
        puzzle.follows = scene.follows.or(places::default_order(&scene, &puzzle, is_spoken));
    }
    // Places that no clue speaks of are no part of the puzzle.
    scene.places.take_if(|_| puzzle.follows.is_some() && scene.follows.is_none());
    if let Some(span) = scene.bystander.filter(|_| puzzle.follows.is_none()) {
        let help = "list everybody who has a place, or number the places from 1";
        let why = format!("{} is in no list, but may have a place", quote(span.text(text)));
        return Err(Error::at(span, why).help([help]).into());
    }
    puzzle.place = scene.places.as_ref().filter(|_| puzzle.follows.is_none()).and_then(places::heading);
    // Boxes in a stack are not in boxes.
    if puzzle.place.as_ref().is_some_and(|place| puzzle.lists.iter().any(|list| is_called(list, place))) {
        puzzle.place = Some("Position".into());
    }
    ledger.draft.scene = scene;
    Ok(ledger.finish(puzzle)?)
}

/// Who sits in which row is a clue, though the story gives it.
fn add_seating(ledger: &mut Ledger, puzzle: &Puzzle, scene: &Scene) {
    for seated in &scene.seated {
        let row = |&value| {
            compare(Sum::from(Quantity::Row(value)), Op::Eq, Number::whole(seated.row as i64), puzzle)
        };
        let variants =
            vec![Variant { given: Vec::new(), meaning: Formula::all(seated.members.iter().flat_map(row)) }];
        let statement =
            ledger.statements.partition_point(|statement| statement.span.start <= seated.span.start) - 1;
        ledger.entries.push(Entry { variants, ..Entry::new(statement, seated.span) });
    }
}

/// Reads what is not English. Some sets put `=` into English, so what is not exact notation gets a second chance.
fn read_exact(
    ledger: &mut Ledger,
    puzzle: &Puzzle,
    scene: &Scene,
    deadline: &Deadline,
) -> Result<Vec<Left>, Unread> {
    let (names, mut left) = (LazyCell::new(|| exact::Names::new(puzzle)), Vec::new());
    for (statement, &Statement { form, span, .. }) in ledger.statements.iter().enumerate() {
        deadline.check()?;
        match form {
            Form::Exact => match exact::read(ledger.text, span, &names) {
                Ok(meaning) => {
                    let variants = vec![Variant { given: Vec::new(), meaning }];
                    ledger.entries.push(Entry { is_exact: true, variants, ..Entry::new(statement, span) });
                }
                Err(error) => left.push(Left { statement, as_exact: Some(error) }),
            },
            Form::Heading | Form::Matter if scene.declares(span) => {}
            Form::Heading => ledger.draft.fates.push((span, Fate::Title)),
            // A clue may follow an instruction in one paragraph.
            Form::Matter if span.text(ledger.text).ends_with('.') => {
                left.push(Left { statement, as_exact: None })
            }
            Form::Matter => ledger.draft.fates.push((span, Fate::Story)),
            Form::Key => {
                let words = span.words(ledger.text);
                let note = || format!("this was skipped, and not taken as a clue: {}", quote(&words));
                ledger.draft.notes.extend((!words.ends_with(':')).then(note));
                ledger.draft.fates.push((span, Fate::Story));
            }
            // `show` leaves a clue that it could not read beside its own words, to be restated.
            Form::English | Form::Question if is_unedited(&ledger.statements[statement], ledger.text) => {
                let whole = ledger.statements[statement].whole();
                let help = "replace the words before the # with their meaning, or delete the line if it is only story";
                ledger.errors.push(Error::at(whole, "this is still to be restated").help([help]));
            }
            Form::English | Form::Question => left.push(Left { statement, as_exact: None }),
        }
    }
    Ok(left)
}

fn is_unedited(statement: &Statement, text: &str) -> bool {
    !statement.comment.is_empty() && statement.comment.contains(statement.span.text(text))
}
