//! A clue in English that could never hold, or never fail, has been misread.

use crate::constraint::Engine;
use crate::deadline::{Deadline, Timeout};
use crate::puzzle::{Formula, Words};
use crate::read::{Draft, Error, SetAside};

/// Refuses the first kind, and sets aside the second. The reader has seen to the plainest cases.
pub fn sift(draft: &mut Draft, deadline: Deadline) -> Result<(), Timeout> {
    let mut engine = None;
    for source in draft.sources.iter().filter(|source| source.label.is_some()) {
        let is_fixed = |at: &usize| draft.variants.iter().all(|clue| clue.0 != *at);
        let Some(clue) = source.read.filter(is_fixed).map(|at| &draft.puzzle.clues[at]) else { continue };
        let (Words::English(words), false) = (&clue.words, matches!(clue.formula, Formula::Atom(_))) else {
            continue;
        };
        let engine = match &mut engine {
            Some(engine) => engine,
            none => none.insert(Engine::with_clues(&draft.puzzle, std::iter::empty(), deadline)?),
        };
        if engine.solution_where(&clue.formula)?.is_none() {
            draft.errors.push(Error::at(source.span, "as it was read, this cannot hold"));
        } else if engine.solution_where(&clue.formula.clone().negated())?.is_none() {
            let why = Error::at(source.span, "as it was read, this is so whatever the solution");
            let (label, words) = (clue.label.clone(), words.clone());
            draft.set_aside.push(SetAside {
                label,
                span: source.span,
                words,
                why,
                names_a_value: true,
                is_story: false,
            });
        }
    }
    Ok(())
}
