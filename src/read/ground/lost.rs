//! Words that may give a place which their parse has lost: "won in the canoe", "then Ben sang".

use super::licence::{Licence, Use, Word};
use super::state::Ground;
use crate::read::lexicon::dictionary::{NOUN, RANKS, TIME, VERB};
use crate::read::lexicon::measure::{LEVEL, RANK, SCORE, WHEN};
use crate::read::lexicon::token::Tokens;
use crate::read::setting::scale::Scale;

impl Ground<'_> {
    /// Such a word has no licence. That makes a guess of its parse, and is no reason to prefer another.
    pub fn has_lost_its_place(&self, word: &Word) -> bool {
        let (scales, tokens) = (&self.setting.scales, &self.lattice.tokens);
        let at = self.lattice.words_in(&word.span.range()).start;
        let Some(token) = tokens.get(at).filter(|token| token.has(RANKS)) else { return false };
        let object = (at + 1..self.words.end).find(|&at| !tokens[at].is("the a an of"));
        let is_on_scale = |own: &&Use| self.has_scale(own.axis);
        let compared = self.compared.iter().map(|own| own.start);
        let mut placed = self.uses.iter().filter(is_on_scale).map(|own| own.word).chain(compared);
        let is_spent = if token.has(VERB | NOUN) {
            placed.any(|own| own.abs_diff(at) < 2 || tokens[own.min(at)..at].last().has_word("to"))
                || object.into_iter().chain([at]).any(|at| self.lattice.named(at).is_some())
                || token.has(VERB) && word.licence == Some(Licence::Grammar)
        } else {
            placed.next().is_some() || self.tokens(self.words.start..at).has_word("if whenever")
        };
        // To start the week is to have its first day.
        let is_timed = |scale: &Scale| scale.is_place || object.is_some_and(|at| tokens[at].has(TIME));
        let orders = |scale: &Scale| RANK | SCORE | LEVEL | if is_timed(scale) { WHEN } else { 0 };
        let is_ordered = scales.iter().any(|scale| scale.dimensions & orders(scale) != 0);
        word.licence.is_some() && is_ordered && !is_spent && !self.setting.is_own(token.root(), None)
    }
}
