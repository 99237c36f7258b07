//! Finds the puzzle's own words for having a value of each list: "drinks {}", "lives in the {} house".

use itertools::Itertools;

use crate::puzzle::Category;
use crate::read::lexicon::dictionary::PERSON;
use crate::read::lexicon::dictionary::{AGAINST, Ending, NAMING, NOUN, VERB};
use crate::read::lexicon::lattice::Lattice;
use crate::read::lexicon::names::Likeness;
use crate::read::setting::Setting;
use crate::read::setting::heading::Holds;

/// For each list, the wording that its clues use most.
pub fn of_lists(setting: &Setting, clues: &[&Lattice]) -> Vec<Option<String>> {
    let found = clues
        .iter()
        .flat_map(|clue| (1..clue.tokens.len()).filter_map(|at| wording(setting, clue, at)))
        .collect_vec();
    let commonest = |category: Category| {
        let own = found
            .iter()
            .filter(|found| found.0 == category)
            .map(|found| &found.1)
            .sorted()
            .dedup_with_count();
        own.max_by_key(|&(count, words)| (count, std::cmp::Reverse(words.len()))).map(|found| found.1.clone())
    };
    setting.puzzle.categories().map(commonest).collect()
}

/// The wording around a value that starts at this token, if a verb of somebody's leads straight to it.
fn wording(setting: &Setting, clue: &Lattice, at: usize) -> Option<(Category, String)> {
    let named =
        clue.named(at).filter(|named| named.likeness == Likeness::Exact && clue.named(at - 1).is_none())?;
    let category = named.values.iter().exactly_one().ok()?.category;
    let small = clue.tokens[..at]
        .iter()
        .rev()
        .take(2)
        .take_while(|token| token.is("the in on at to from with for"))
        .count();
    let start = at.checked_sub(small + 1).filter(|&start| start > 0)?;
    let (verb, subject) = (&clue.tokens[start], &clue.tokens[start - 1]);
    let is_active = subject.is("who")
        || clue.named(start - 1).is_some_and(|named| {
            named.values.iter().all(|value| setting.heading(value.category).holds != Holds::Other)
        });
    let is_verb = verb.has(VERB)
        && !verb.has(AGAINST | NAMING)
        && matches!(verb.entry.ending, Ending::S | Ending::Past)
        && clue.named(start).is_none();
    let end = at + named.length;
    let noun =
        clue.tokens.get(end).filter(|next| next.has(NOUN) && !next.has(VERB) && clue.named(end).is_none());
    let is_whole = noun.is_some()
        || clue.tokens.get(end).is_none_or(|next| next.is_closed() && !next.is("'s") || next.has(VERB));
    let words = clue.tokens[start..at]
        .iter()
        .map(|token| &*token.text)
        .chain(["{}"])
        .chain(noun.map(|noun| &*noun.text));
    (is_active && is_verb && is_whole && !noun.is_some_and(|noun| noun.has(PERSON)))
        .then(|| (category, words.into_iter().join(" ")))
}
