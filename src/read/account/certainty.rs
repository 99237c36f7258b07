//! Decides, from the licences of its words, whether a reading is certain, a guess or missing.

use itertools::Itertools;

use super::refusal::unlicensed;
use super::sentence::Read;
use crate::read::error::{Error, quote};
use crate::read::ground::licence::Licence;
use crate::read::lexicon::dictionary::{DENIAL, PARTICLE, RELATES, RELATIVE, STEP, TIME};
use crate::read::lexicon::lattice::Lattice;
use crate::read::lexicon::measure::Degree;
use crate::read::lexicon::token::{Shape, Token};
use crate::read::setting::Setting;
use crate::read::setting::usage::Usage;

/// The most words with no licence in a guess. With more, the parse itself is in doubt.
const MAX_LEFT: usize = 3;

/// Each but the first says why.
#[derive(Clone, Debug)]
pub enum Certainty {
    Certain,
    Guess(Error),
    Missing(Error),
}

/// The `usage` has heard the reading itself, and all the clues.
pub fn certainty<T>(read: &mut Read<T>, lattice: &Lattice, setting: &Setting, usage: &Usage) -> Certainty {
    for word in &mut read.words {
        let is_usual = word.habit.as_ref().is_some_and(|habit| usage.is_usual(habit));
        word.licence = word.licence.or(is_usual.then_some(Licence::Habit));
    }
    let left = read.words.iter().filter(|word| word.licence.is_none());
    let is_garbled = left.clone().map(|word| word.span.start).dedup().count() > MAX_LEFT;
    let by_word = left
        .min_by_key(|word| !word.is_weighty)
        .map(|word| (word.is_weighty || is_garbled, unlicensed(setting, word.span)));
    let by_remark = read.asides.iter().find_map(|aside| {
        let words = &lattice.tokens[lattice.words_in(&aside.range())];
        let word = words.iter().find(|word| bears_on_the_rest(word))?;
        let why = format!("the remark with {} in it is not understood", quote(word.span.text(setting.text)));
        // A clause with "who" or "which" speaks of its noun, where any other may speak of the whole.
        Some((!words.get(1).is_some_and(|first| first.has(RELATIVE)), Error::at(word.span, why)))
    });
    match by_remark.into_iter().chain(by_word).max_by_key(|found| found.0) {
        None => Certainty::Certain,
        Some((true, why)) => Certainty::Missing(why),
        Some((false, why)) => Certainty::Guess(why),
    }
}

/// A word of place, time, number or negation.
fn bears_on_the_rest(word: &Token) -> bool {
    matches!(word.shape, Shape::Digits(_) | Shape::Clock(_))
        || word.has(RELATES | STEP | TIME | DENIAL)
        || word.entry.count.is_some()
        || word.entry.way.is_some_and(|way| way.1 != Degree::Adjective && !word.has(PARTICLE))
}
