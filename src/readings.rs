//! Chooses among the readings of phrases that have more than one meaning.
//!
//! If all the readings that give a unique solution give the same one, it is used, with a note.
//! Otherwise the puzzle is refused.

use itertools::Itertools;

use crate::constraint::Engine;
use crate::deadline::{Deadline, Timeout};
use crate::puzzle::{Formula, Solution, Verdict};
use crate::read::{Doubt, Draft, Error, Variant, quote};

/// The most combinations of readings, whole or partial, that are tried.
const MAX_TRIES: usize = 2000;

#[derive(Debug)]
pub enum Unsettled {
    Refused(Error),
    Timeout,
}

impl From<Timeout> for Unsettled {
    fn from(_: Timeout) -> Self {
        Self::Timeout
    }
}

/// Puts the chosen reading into the draft's puzzle, and a note for each doubt. Where that took
/// solving the puzzle, returns its solution.
pub fn settle(draft: &mut Draft, deadline: Deadline) -> Result<Option<Solution>, Unsettled> {
    if draft.doubts.is_empty() {
        return Ok(None);
    }
    let mut search = Search { draft, deadline, tries: 0, unique: Vec::new(), has_several: false };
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
    }
    Ok(Some(solution))
}

fn agrees(variant: &Variant, picks: &[usize]) -> bool {
    variant.given.iter().all(|&(doubt, reading)| picks.get(doubt).is_none_or(|&pick| pick == reading))
}

fn refusal(doubts: &[Doubt], outcome: &str) -> Unsettled {
    let meanings =
        |doubt: &Doubt| format!("{} can mean {}", quote(&doubt.phrase), doubt.readings.join(" or "));
    let help = "say which is meant, in those words or in exact notation (see `zebra help notation`)".into();
    let others = doubts.iter().skip(1).take(5).map(|doubt| format!("also, {}", meanings(doubt)));
    Unsettled::Refused(
        Error::at(doubts[0].span, format!("{}, and {outcome}", meanings(&doubts[0])))
            .help(others.chain([help])),
    )
}

struct Search<'a> {
    draft: &'a Draft,
    deadline: Deadline,
    tries: usize,
    /// The first readings to give each unique solution.
    unique: Vec<(Vec<usize>, Solution)>,
    has_several: bool,
}

impl Search<'_> {
    /// Tries every way to read the doubts that `picks` has not yet reached.
    fn extend(&mut self, picks: &mut Vec<usize>) -> Result<(), Unsettled> {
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
                verdict => self.has_several |= matches!(verdict, Verdict::Multiple(_)),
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
        }
        Ok(())
    }
}
