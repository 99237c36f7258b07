//! Settles a draft: chooses among the readings of phrases that have more than one meaning, and
//! accounts for all that was assumed or set aside.
//!
//! If all the readings that give a unique solution give the same one, it is used, with a note.
//! Otherwise the puzzle is refused.

use itertools::Itertools;

use crate::constraint::Engine;
use crate::deadline::Deadline;
use crate::puzzle::{Formula, Solution, Verdict};
use crate::read::{Assumption, Doubt, Draft, Error, SetAside, Unread, Variant, quote};

/// The most combinations of readings, whole or partial, that are tried.
const MAX_TRIES: usize = 2000;

const SAY_WHICH: &str = "say which is meant, in those words or in exact notation (see `zebra help notation`)";
const RESTATE: &str =
    "restate it with listed values or in exact notation (see `zebra help notation`), or delete it";

/// Puts the chosen reading into the draft's puzzle, and a note for each doubt, assumption and thing
/// set aside. Where that took solving the puzzle, returns its solution.
pub fn settle(draft: &mut Draft, deadline: Deadline) -> Result<Option<Solution>, Unread> {
    let assumed = draft.assumptions.iter().map(|assumption| &assumption.condition).unique();
    draft.notes.extend(assumed.map(|condition| format!("it was assumed that {condition}")));
    draft.notes.extend(draft.set_aside.iter().map(was_set_aside));
    if draft.doubts.is_empty() { Ok(None) } else { choose(draft, deadline).map(Some) }
}

/// Refuses a settled draft that rests on an assumption, or leaves something out.
pub fn require_certain(draft: &Draft) -> Result<(), Vec<Error>> {
    let assumed = draft.assumptions.iter().map(|Assumption { span, condition }| {
        Error::at(*span, format!("--strict does not assume that {condition}")).help([SAY_WHICH.into()])
    });
    let left_out = draft.set_aside.iter().map(|SetAside { label, span, words }| {
        Error::at(*span, format!("--strict does not set aside {} in clue {label}", quote(words)))
            .help([RESTATE.into()])
    });
    let errors =
        assumed.chain(left_out).sorted_by_key(|error| error.span.map(|span| span.start)).collect_vec();
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

/// Several solutions are no verdict if something was set aside, since that might have left only one.
pub fn require_whole(draft: &Draft) -> Result<(), Vec<Error>> {
    let error = |aside: &SetAside| {
        Error::at(aside.span, format!("{}, and the rest has several solutions", was_set_aside(aside)))
            .help([RESTATE.into()])
    };
    if draft.set_aside.is_empty() { Ok(()) } else { Err(draft.set_aside.iter().map(error).collect()) }
}

fn was_set_aside(aside: &SetAside) -> String {
    format!("{} in clue {} was set aside", quote(&aside.words), aside.label)
}

fn choose(draft: &mut Draft, deadline: Deadline) -> Result<Solution, Unread> {
    let mut search =
        Search { draft, deadline, tries: 0, unique: Vec::new(), has_several: false, has_none: false };
    search.extend(&mut Vec::new())?;
    let (picks, solution) = match &search.unique[..] {
        [only] => only.clone(),
        [] => {
            let outcome = if search.has_several {
                "no reading gives exactly one solution"
            } else {
                "no reading gives a solution"
            };
            return Err(refusal(&draft.doubts, outcome));
        }
        [(first, _), (second, _), ..] => {
            let differing = draft.doubts.iter().zip(first.iter().zip(second)).filter(|(_, (a, b))| a != b);
            return Err(refusal(
                &differing.map(|(doubt, _)| doubt.clone()).collect_vec(),
                "the readings give different solutions",
            ));
        }
    };
    // Where every reading gives this one solution, the verdict rests on none of them.
    let is_assumed = search.has_several || search.has_none;
    for (clue, variants) in &draft.variants {
        draft.puzzle.clues[*clue].formula = variants
            .iter()
            .find(|variant| agrees(variant, &picks))
            .expect("it was solved so")
            .formula
            .clone();
    }
    for (doubt, pick) in draft.doubts.iter().zip(picks) {
        let others = doubt
            .readings
            .iter()
            .enumerate()
            .filter(|(at, _)| *at != pick)
            .map(|(_, other)| other)
            .join(" or ");
        let (phrase, reading) = (quote(&doubt.phrase), &doubt.readings[pick]);
        draft.notes.push(format!(
            "{phrase} was read as {reading}, which gives exactly one solution; it could also mean {others}"
        ));
        if is_assumed {
            let condition = format!("'{}' means {}", doubt.phrase, reading.replace('"', ""));
            draft.assumptions.push(Assumption { span: doubt.span, condition });
        }
    }
    Ok(solution)
}

fn agrees(variant: &Variant, picks: &[usize]) -> bool {
    variant.given.iter().all(|&(doubt, reading)| picks.get(doubt).is_none_or(|&pick| pick == reading))
}

fn refusal(doubts: &[Doubt], outcome: &str) -> Unread {
    let meanings =
        |doubt: &Doubt| format!("{} can mean {}", quote(&doubt.phrase), doubt.readings.join(" or "));
    let others = doubts.iter().skip(1).take(5).map(|doubt| format!("also, {}", meanings(doubt)));
    Error::at(doubts[0].span, format!("{}, and {outcome}", meanings(&doubts[0])))
        .help(others.chain([SAY_WHICH.into()]))
        .into()
}

struct Search<'a> {
    draft: &'a Draft,
    deadline: Deadline,
    tries: usize,
    /// The first readings to give each unique solution.
    unique: Vec<(Vec<usize>, Solution)>,
    /// Whether some reading gives several solutions, and whether some gives none.
    has_several: bool,
    has_none: bool,
}

impl Search<'_> {
    /// Tries every way to read the doubts that `picks` has not yet reached.
    fn extend(&mut self, picks: &mut Vec<usize>) -> Result<(), Unread> {
        let (puzzle, doubts) = (&self.draft.puzzle, &self.draft.doubts);
        self.tries += 1;
        if self.tries > MAX_TRIES || doubts.len() > MAX_TRIES / 10 {
            return Err(refusal(
                doubts,
                &format!("there are more readings to try than the limit of {MAX_TRIES}"),
            ));
        }
        let mut formulas = puzzle.formulas().map(Some).collect::<Vec<Option<&Formula>>>();
        for (clue, variants) in &self.draft.variants {
            let Some(variant) = variants.iter().find(|variant| agrees(variant, picks)) else { return Ok(()) };
            formulas[*clue] =
                variant.given.iter().all(|&(doubt, _)| doubt < picks.len()).then_some(&variant.formula);
        }
        let engine = || Engine::with_clues(puzzle, formulas.iter().flatten().copied(), self.deadline);
        let Some(next) = doubts.get(picks.len()) else {
            match engine()?.verdict()? {
                Verdict::Unique(solution) if self.unique.iter().all(|(_, known)| *known != solution) => {
                    self.unique.push((picks.clone(), solution))
                }
                Verdict::Unique(_) => {}
                Verdict::Multiple(_) => self.has_several = true,
                Verdict::None => self.has_none = true,
            }
            return Ok(());
        };
        // If the clues that are settled so far clash, no reading of the rest can help.
        if picks.is_empty() || engine()?.solution()?.is_some() {
            for pick in 0..next.readings.len() {
                picks.push(pick);
                self.extend(picks)?;
                picks.pop();
            }
        } else {
            self.has_none = true;
        }
        Ok(())
    }
}
