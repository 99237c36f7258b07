//! Finds a puzzle's values in words that are no clue.

use super::sentence::MAX_WORDS;
use crate::puzzle::{Category, Puzzle, Value};
use crate::read::draft::Draft;
use crate::read::lexicon::amount::Amount;
use crate::read::lexicon::lattice::Lattice;
use crate::read::lexicon::names::Likeness;
use crate::read::lexicon::token::tokens_of;
use crate::read::scene::Scene;
use crate::read::setting::Setting;
use crate::read::setting::scale::Axis;

/// How many of the puzzle's values the words name.
pub fn count_values(draft: &Draft, words: &str) -> usize {
    let tokens = tokens_of(words).into_iter().take(MAX_WORDS).collect();
    let lattice = Lattice::new(tokens, &Setting::new(words, &draft.puzzle, &NO_SCENE).vocabulary, words);
    lattice.count_values(0..lattice.tokens.len())
}

/// Matches written words to a puzzle's listed values, as a clue's are matched, but never by a part or a slip.
pub struct Matcher<'a>(Setting<'a>);

static NO_SCENE: std::sync::LazyLock<Scene> = std::sync::LazyLock::new(Scene::default);

impl<'a> Matcher<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self(Setting::new("", puzzle, &NO_SCENE))
    }

    /// The one value of the category that the whole of `words` names.
    pub fn value(&self, words: &str, category: Category) -> Option<Value> {
        let (tokens, vocabulary) = (tokens_of(words), &self.0.vocabulary);
        let names = &vocabulary.names;
        let named = names.spelt(&tokens, words).filter(|named| named.length == tokens.len());
        let named = named
            .or_else(|| tokens.first().and_then(|_| names.resembled(&tokens, 0, &vocabulary.story, words)));
        let named = named.filter(|named| named.length == tokens.len() && named.likeness <= Likeness::Derived);
        named.and_then(|named| named.values.into_iter().find(|value| value.category == category)).or_else(
            || {
                let (amount, _) = Amount::read(&tokens).filter(|found| found.1 == tokens.len())?;
                let scale = self.0.scales.iter().find(|scale| scale.axis == Axis::List(category))?;
                scale.find(&amount).map(|place| category.value(place))
            },
        )
    }
}
