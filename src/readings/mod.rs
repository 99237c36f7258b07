//! Settles a draft, with the solver's help: its `sortings` and `doubts` are chosen among, its `guesses` meet their rivals,
//! and its `trivial` clues are found.
//!
//! [`admit`] alone says what a verdict may rest on.

mod doubts;
mod guesses;
mod sortings;
mod trivial;

use std::cell::LazyCell;

use itertools::Itertools;

use crate::deadline::Deadline;
use crate::puzzle::{House, Puzzle, Solution, UNNAMED, Verdict};
use crate::read::{Assumption, Draft, Error, SetAside, Unread, quote};
use crate::write::{Naming, counted, list_lines};

/// Puts the chosen reading into the draft's puzzle, with a note for all that is not certain. Where that took solving
/// the puzzle, returns its solution.
pub fn settle(draft: &mut Draft, deadline: Deadline) -> Result<Option<Solution>, Unread> {
    if !draft.sortings.is_empty() {
        sortings::choose(draft, deadline, &|sorting| settle(sorting, deadline))?;
    }
    trivial::sift(draft, deadline)?;
    if !draft.errors.is_empty() {
        return Err(draft.errors.clone().into());
    }
    let assumed = draft.assumptions.iter().map(|assumption| &assumption.condition).unique();
    draft.notes.extend(assumed.map(|condition| format!("it was assumed that {condition}")));
    draft.notes.extend(draft.set_aside.iter().map(was_set_aside));
    let solved = if draft.doubts.is_empty() { None } else { doubts::choose(draft, deadline)? };
    guesses::uphold(draft, deadline)?;
    let guessed = guessed(draft).map(|condition| format!("it was guessed that {condition}")).collect_vec();
    draft.notes.extend(guessed);
    Ok(solved)
}

/// The house of each value that the puzzle names, in the order of their names.
fn named_houses<'a>(puzzle: &'a Puzzle, solution: &Solution) -> Vec<(&'a str, House)> {
    let all = puzzle.values().map(|value| (puzzle.name(value), solution.house(value)));
    all.filter(|(name, _)| name.split(' ').next() != Some(UNNAMED)).sorted().collect()
}

/// What is to be said of a puzzle.
#[derive(Clone, Copy)]
pub enum Claim<'a> {
    /// That it has no solution, one or several.
    Verdict(&'a Verdict),
    /// An answer on which all these solutions agree.
    Answer(&'a Verdict),
    /// Anything at all, with no conditions.
    Certainty,
}

/// Refuses a claim that a settled draft cannot bear.
///
/// What was set aside might have left one solution of several, or have undone a clash. Lists that were worked out from
/// the clues are borne out by one solution or one option, and by nothing else. So are guesses, as settling has seen to.
pub fn admit(draft: &Draft, claim: Claim) -> Result<(), Vec<Error>> {
    let (outcome, needs_all) = match claim {
        Claim::Certainty => return certain(draft),
        Claim::Verdict(Verdict::Unique(_)) | Claim::Answer(Verdict::Unique(_)) => return Ok(()),
        Claim::Verdict(Verdict::None) | Claim::Answer(Verdict::None) => (NO_SOLUTION, true),
        Claim::Verdict(Verdict::Multiple(_)) => (SEVERAL, true),
        Claim::Answer(Verdict::Multiple(_)) => (SEVERAL, false),
    };
    if needs_all && !draft.set_aside.is_empty() {
        return Err(left_out(draft, outcome));
    }
    if needs_all && outcome == SEVERAL && draft.has_unasked_order() && draft.choices.is_empty() {
        let help = "add a list for it, such as `Age: 1, 2, 3`";
        return Err(Error::whole(
            "the clues compare by something that is in no list, and do not settle its order",
        )
        .help([help])
        .into());
    }
    if draft.is_inferred() && (outcome == NO_SOLUTION || draft.choices.is_empty()) {
        let paste = "correct these lines if they are wrong, and paste them above the clues:".into();
        let error =
            Error::whole(format!("the lists were worked out from the clues, and with them {outcome}"));
        return Err(error.help([paste].into_iter().chain(list_lines(&draft.puzzle))).into());
    }
    Ok(())
}

const NO_SOLUTION: &str = "there is no solution";
const SEVERAL: &str = "there are several solutions";

fn left_out(draft: &Draft, outcome: &str) -> Vec<Error> {
    let error =
        |aside: &SetAside| aside.why.clone().help([format!("without {}, {outcome}", quote(&aside.words))]);
    likely_culprits(draft).map(error).collect()
}

/// What was set aside and names a value. Only where nothing does are mere remarks to blame.
fn likely_culprits(draft: &Draft) -> impl Iterator<Item = &SetAside> {
    draft.set_aside.iter().max_set_by_key(|aside| aside.names_a_value).into_iter()
}

fn certain(draft: &Draft) -> Result<(), Vec<Error>> {
    let assumed = draft.assumptions.iter().map(|Assumption { span, condition }| {
        Error::at(*span, format!("--strict does not assume that {condition}"))
    });
    let guessed = draft.guesses.iter().map(|guess| guess.why.clone().help(["--strict does not guess"]));
    let left_out =
        draft.set_aside.iter().map(|aside| aside.why.clone().help(["--strict sets nothing aside"]));
    let errors = assumed.chain(guessed).chain(left_out);
    let errors = errors.sorted_by_key(|error| error.span.map(|span| span.start)).collect_vec();
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

/// All that a verdict on a settled draft rests on, each in words that follow "if".
pub fn conditions(draft: &Draft) -> Vec<String> {
    let assumed = draft.assumptions.iter().map(|assumption| assumption.condition.clone()).unique();
    let (story, clues): (Vec<_>, Vec<_>) = draft.set_aside.iter().partition(|aside| aside.is_story);
    let clues =
        (!clues.is_empty()).then(|| counted("clue", clues.iter().map(|aside| &aside.label).unique(), "and"));
    let places = story.first().map(|aside| aside.place()).into_iter().chain(clues).join(" and ");
    let agrees = (!places.is_empty()).then(|| format!("what was set aside in {places} agrees with it"));
    assumed.chain(guessed(draft)).chain(agrees).collect()
}

fn guessed(draft: &Draft) -> impl Iterator<Item = String> {
    let clues = draft.guesses.iter().map(|guess| &draft.puzzle.clues[guess.clue]);
    let naming = LazyCell::new(|| Naming::of(draft));
    clues.map(move |clue| format!("clue {} means that {}", clue.label, naming.formula(&clue.formula)))
}

pub fn was_set_aside(aside: &SetAside) -> String {
    format!("{} in {} was set aside", quote(&aside.words), aside.place())
}
