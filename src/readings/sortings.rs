//! Chooses among the ways to sort values into lists, where the puzzle gives none.
//!
//! As with any doubt, one is used if all that give exactly one solution give the same. Otherwise the puzzle is refused.
//! One that cannot be settled is never used, but can still stand in the way of another.

use itertools::Itertools;

use super::guesses::{Upshot, upshot};
use super::named_houses;
use crate::deadline::Deadline;
use crate::puzzle::Solution;
use crate::read::{Draft, Error, Unread};
use crate::write::list_lines;

/// Settles the doubts and guesses of one draft.
type Settle<'a> = &'a dyn Fn(&mut Draft) -> Result<Option<Solution>, Unread>;

struct Tried {
    sorting: Draft,
    upshot: Upshot,
    /// Whether it may be chosen.
    is_sound: bool,
}

/// Puts the chosen sorting in the draft's place. If none gives one solution, the likeliest stays, to be refused.
pub fn choose(draft: &mut Draft, deadline: Deadline, settle: Settle) -> Result<(), Unread> {
    let (others, mut found) = (std::mem::take(&mut draft.sortings), Vec::new());
    for (at, sorting) in [draft.clone()].into_iter().chain(others).enumerate() {
        let mut settled = sorting.clone();
        let is_sound = match settle(&mut settled) {
            Err(Unread::Timeout) => return Err(Unread::Timeout),
            settled => settled.is_ok(),
        };
        // With a clue left out, the true sorting may give several solutions, and a false one just one.
        let is_sound = is_sound
            && (at == 0 || !settled.set_aside.iter().any(|aside| aside.names_a_value && !aside.is_story));
        // One that is refused may yet be the true one, so it is a rival as far as it was read.
        found.extend(upshot(&settled, &settled.puzzle, deadline)?.map(|upshot| Tried {
            sorting,
            upshot,
            is_sound,
        }));
    }
    let mut pairs = found.iter().tuple_combinations();
    if let Some((a, b)) = pairs.find(|(a, b): &(&Tried, &Tried)| (a.is_sound || b.is_sound) && !agree(a, b)) {
        let (own, other) = (list_lines(&a.sorting.puzzle), list_lines(&b.sorting.puzzle));
        let error = Error::whole(
            "the lists can be worked out from the clues in two ways, which give different solutions",
        );
        let differing = other.into_iter().filter(|line| !own.contains(line)).collect_vec();
        let help = ["correct these lines, and paste them above the clues:".into()].into_iter().chain(own);
        return Err(error.help(help.chain(["the other way has:".into()]).chain(differing)).into());
    }
    let sound = found.into_iter().filter(|tried| tried.is_sound).map(|tried| tried.sorting);
    if let Some(sorting) = sound.min_by_key(|sorting| sorting.set_aside.len() + sorting.guesses.len()) {
        *draft = sorting;
    }
    Ok(())
}

/// Whether each value that both name has the same house in both.
fn agree(a: &Tried, b: &Tried) -> bool {
    let (Upshot::Solution(first), Upshot::Solution(second)) = (&a.upshot, &b.upshot) else {
        return a.upshot == b.upshot;
    };
    let other = named_houses(&b.sorting.puzzle, second).into_iter().into_group_map();
    let own = named_houses(&a.sorting.puzzle, first).into_iter().into_group_map();
    own.iter().all(|(name, houses)| other.get(name).is_none_or(|own| own == houses))
}
