//! Decides, from the licences of its words, whether a reading is certain, a guess or missing.

use itertools::Itertools;

use super::refusal::unlicensed;
use super::sentence::Read;
use crate::read::error::{Error, quote};
use crate::read::ground::licence::{Licence, Word};
use crate::read::lexicon::dictionary::{PARTICLE, RELATIVE, STEP, TIME};
use crate::read::lexicon::lattice::Lattice;
use crate::read::lexicon::measure::Degree;
use crate::read::lexicon::token::{Token, Tokens};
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
        let is_opposed =
            |habit| usage.is_opposed(habit, lattice.lemma(&lattice.words_in(&word.span.range())));
        if word.licence != Some(Licence::Own) && word.habit.as_ref().is_some_and(is_opposed) {
            (word.licence, word.is_weighty) = (None, true);
        }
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
        Some((!words.get(1).has_trait(RELATIVE), Error::at(word.span, why)))
    });
    match by_remark.into_iter().chain(by_word).max_by_key(|found| found.0) {
        None => Certainty::Certain,
        Some((true, why)) => Certainty::Missing(why),
        Some((false, why)) => Certainty::Guess(why),
    }
}

/// A question, or a fact that stands alone, is read with certainty or not at all. The `usage` hears it.
pub fn certain<T>(
    mut read: Read<T>,
    lattice: &Lattice,
    setting: &Setting,
    usage: &mut Usage,
) -> Result<Read<T>, Error> {
    // Each option is as good as another clue.
    let bars =
        lattice.tokens.iter().map(|token| token.span).filter(|span| span.start == span.end).collect_vec();
    let parts = read.words.iter().chunk_by(|word| bars.partition_point(|bar| bar.start <= word.span.start));
    parts.into_iter().for_each(|(_, words)| usage.hear(words.filter_map(Word::heard)));
    for word in &mut read.words {
        let is_quoted = word.habit.as_ref().is_some_and(|habit| usage.quoted.contains(&habit.root));
        word.licence = word.licence.or(is_quoted.then_some(Licence::Own));
    }
    match (certainty(&mut read, lattice, setting, usage), read.asides.first()) {
        (Certainty::Certain, None) => Ok(read),
        (Certainty::Certain, Some(&aside)) => Err(Error::at(aside, "this remark is not understood")),
        (Certainty::Guess(why) | Certainty::Missing(why), _) => Err(why),
    }
}

/// A word of place, time, number or negation.
fn bears_on_the_rest(word: &Token) -> bool {
    word.is_weighty()
        || word.has(STEP | TIME)
        || word.entry.count.is_some()
        || word.entry.way.is_some_and(|way| way.1 != Degree::Adjective && !word.has(PARTICLE))
}
