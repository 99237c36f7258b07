//! Words beside an amount that make it another: "close to $20", "$20 tops".
//!
//! Each could pass for a noun or a verb of having, and so leave the amount exact. A rule reads the plain bounds
//! ("at most $20"), so they are not listed.

use std::ops::Range;

use super::state::{Ground, Grounded, Severity};
use crate::read::chart::Tree;
use crate::read::lexicon::amount::Amount;
use crate::read::lexicon::measure::AGE;
use crate::read::lexicon::token::Token;

/// The words that may stand in each of its places.
type Phrase = &'static [&'static str];

const BEFORE: &[Phrase] = &[
    &["close near", "to"],
    &["max min maximum minimum approx tops topped approaches approached"],
    &["max min region ballpark short", "of"],
    &["best better", "part", "of"],
    &["on", "the", "order", "of"],
    &["capped", "at"],
];

/// These loosen only an age: one may be "going on Monday", or "on 3 rides".
const BEFORE_AGES: &[Phrase] = &[&["pushing looks looked"], &["going", "on"], &["coming", "up", "on to"]];

const AFTER: &[Phrase] = &[
    &["max min tops ish approx"],
    &["-", "ish"],
    &["at", "max min maximum minimum best worst"],
    &["at", "a the", "max min maximum minimum"],
    &["give", "or", "take"],
    &["and", "change"],
    &["too", "much many little few"],
];

impl Ground<'_> {
    /// Refuses the leaf if it is an amount that the words around it loosen.
    pub fn check_exact(&self, leaf: &Tree) -> Grounded<()> {
        let words = &leaf.words;
        let Some((amount, _)) = Amount::read(self.tokens(words.clone())) else { return Ok(()) };
        let within = self.words.start.min(words.start)..self.words.end.max(words.end);
        let is_age = !amount.is_moment()
            && self
                .setting
                .scales
                .iter()
                .any(|scale| scale.dimensions & AGE != 0 && scale.find(&amount).is_some());
        let leading = BEFORE.iter().chain(BEFORE_AGES.iter().filter(|_| is_age));
        let leading = leading.map(|phrase| (phrase, words.start.checked_sub(phrase.len())));
        // "The $20 tops" are things, and "20 min" is a time.
        let is_part = self.follows(leaf, "the his her their 's")
            || amount.unit.is_none()
                && Amount::read(self.tokens(words.start..within.end))
                    .is_some_and(|(longer, _)| longer.unit.is_some());
        let trailing = AFTER.iter().filter(|_| !is_part).map(|phrase| (phrase, Some(words.end)));
        for (phrase, start) in leading.chain(trailing) {
            let Some(start) = start.filter(|start| within.contains(start)) else { continue };
            let end = within.end.min(start + phrase.len());
            if self.says(start..end, phrase) {
                let all = start.min(words.start)..end.max(words.end);
                return self.fault(Severity::Fatal, all, "{} is no exact amount");
            }
        }
        Ok(())
    }

    /// A name ("paid Max $20") and a heading's word ("Maximum speed") loosen nothing.
    fn says(&self, words: Range<usize>, phrase: Phrase) -> bool {
        let tokens = self.tokens(words.clone());
        let is_heading = |token: &Token| {
            self.setting.headings.iter().any(|heading| heading.name.iter().any(|own| own.text == token.text))
        };
        tokens.len() == phrase.len()
            && tokens.iter().zip(phrase).all(|(token, own)| token.is(own))
            && !(tokens.iter().any(|token| token.is_capital) && self.lattice.count_values(words) > 0)
            && !tokens.iter().any(is_heading)
    }
}
