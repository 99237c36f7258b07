//! A guess stands only if it gives exactly one solution, and no rival gives exactly one other.
//!
//! Its rivals are its opposites, and saying nothing. They only veto, and are never chosen. Where the puzzle is a
//! multiple choice, read "option" for "solution".

use itertools::Itertools;

use super::doubts::Trial;
use super::likely_culprits;
use crate::deadline::{Deadline, Timeout};
use crate::puzzle::{Formula, Puzzle, Solution, Verdict};
use crate::read::{Draft, Error, Guess, Unread};
use crate::write::Naming;

/// The most guesses in one puzzle. Each is tried against its own rivals alone, so many would prove little.
const MAX_GUESSES: usize = 8;

/// What a puzzle comes to, if it comes to exactly one thing.
#[derive(PartialEq)]
pub enum Upshot {
    Solution(Solution),
    Options(Vec<String>),
}

pub fn upshot(draft: &Draft, puzzle: &Puzzle, deadline: Deadline) -> Result<Option<Upshot>, Timeout> {
    Ok(match Trial::of(draft, puzzle, deadline)? {
        Trial { answers, .. } if !draft.choices.is_empty() => answers.map(Upshot::Options),
        Trial { verdict: Verdict::Unique(only), .. } => Some(Upshot::Solution(only)),
        Trial { .. } => None,
    })
}

pub fn uphold(draft: &Draft, deadline: Deadline) -> Result<(), Unread> {
    if draft.guesses.is_empty() {
        return Ok(());
    }
    let one = if draft.choices.is_empty() { "solution" } else { "option" };
    let naming = Naming::of(draft);
    let refusal = |guess: &Guess, outcome: &str| {
        let meaning = naming.formula(&draft.puzzle.clues[guess.clue].formula);
        guess.why.clone().help([format!("the clue may mean that {meaning}, but {outcome}")])
    };
    let all = |outcome: &str| draft.guesses.iter().map(|guess| refusal(guess, outcome)).collect_vec();
    if draft.guesses.len() > MAX_GUESSES {
        return Err(all(&format!("there are more guesses than the limit of {MAX_GUESSES}")).into());
    }
    let Some(own) = upshot(draft, &draft.puzzle, deadline)? else {
        let unread = likely_culprits(draft).map(|aside| aside.why.clone());
        let errors = all(&format!("then there is not exactly one {one}")).into_iter().chain(unread);
        return Err(errors.sorted_by_key(|error| error.span.map(|span| span.start)).collect_vec().into());
    };
    let mut vetoed = Vec::<Error>::new();
    for guess in &draft.guesses {
        let mut puzzle = draft.puzzle.clone();
        let formula = &puzzle.clues[guess.clue].formula;
        let nothing = Formula::any([formula.clone(), formula.clone().negated()]);
        for rival in guess.opposites.iter().cloned().chain([nothing]) {
            puzzle.clues[guess.clue].formula = rival;
            if upshot(draft, &puzzle, deadline)?.is_some_and(|other| other != own) {
                vetoed.push(refusal(guess, &format!("its opposite gives exactly one {one} too")));
                break;
            }
        }
    }
    if vetoed.is_empty() { Ok(()) } else { Err(vetoed.into()) }
}
