//! Chooses among the ways to sort values into lists, where the puzzle gives none.
//!
//! As with any doubt, one is used if all that give exactly one solution give the same. Otherwise the puzzle is refused.

use itertools::Itertools;

use super::guesses::{Upshot, upshot};
use crate::deadline::Deadline;
use crate::puzzle::{Solution, UNNAMED};
use crate::read::{Draft, Error, Unread};
use crate::write::list_lines;

/// Settles the doubts and guesses of one draft.
type Settle<'a> = &'a dyn Fn(&mut Draft) -> Result<Option<Solution>, Unread>;

/// Puts the chosen sorting in the draft's place. If none gives one solution, the likeliest stays, to be refused.
pub fn choose(draft: &mut Draft, deadline: Deadline, settle: Settle) -> Result<(), Unread> {
    let (others, mut found) = (std::mem::take(&mut draft.sortings), Vec::new());
    for sorting in [draft.clone()].into_iter().chain(others) {
        let mut settled = sorting.clone();
        match settle(&mut settled) {
            Ok(_) => {
                found.extend(upshot(&settled, &settled.puzzle, deadline)?.map(|upshot| (sorting, upshot)))
            }
            Err(Unread::Timeout) => return Err(Unread::Timeout),
            Err(Unread::Refused(_)) => {}
        }
    }
    if let Some((a, b)) = found.iter().tuple_combinations().find(|(a, b)| !agree(a, b)) {
        let (own, other) = (list_lines(&a.0.puzzle), list_lines(&b.0.puzzle));
        let error = Error::whole(
            "the lists can be worked out from the clues in two ways, which give different solutions",
        );
        let differing = other.into_iter().filter(|line| !own.contains(line)).collect_vec();
        let help = ["correct these lines, and paste them above the clues:".into()].into_iter().chain(own);
        return Err(error.help(help.chain(["the other way has:".into()]).chain(differing)).into());
    }
    if let Some((sorting, _)) =
        found.into_iter().min_by_key(|(sorting, _)| sorting.set_aside.len() + sorting.guesses.len())
    {
        *draft = sorting;
    }
    Ok(())
}

/// Whether each value that both name has the same house in both.
fn agree(a: &(Draft, Upshot), b: &(Draft, Upshot)) -> bool {
    let (Upshot::Solution(first), Upshot::Solution(second)) = (&a.1, &b.1) else { return a.1 == b.1 };
    let houses = |draft: &Draft, solution: &Solution| {
        let named = draft.puzzle.values().filter(|&value| !draft.puzzle.name(value).starts_with(UNNAMED));
        named
            .map(|value| (draft.puzzle.name(value).to_owned(), solution.house(value)))
            .sorted()
            .into_group_map()
    };
    let other = houses(&b.0, second);
    houses(&a.0, first).iter().all(|(name, houses)| other.get(name).is_none_or(|own| own == houses))
}
