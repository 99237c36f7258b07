//! What the puzzle as a whole says about its words.

use super::mention::Mention;
use super::scale::Scale;
use super::scan::Phrase;
use super::sentence::Sentence;
use super::token::Token;
use super::vocabulary::{Class, Ending, FLOOR, QUEUE, STRANGE, Traits, root};
use super::word::Word;
use crate::puzzle::Category;

#[derive(Default)]
pub struct Setting {
    /// Those of every word in the story and the clues.
    traits: Traits,
    /// The roots of unlisted words that the story uses, or that pick somebody out in a clue. Sorted.
    familiar: Vec<Word>,
    /// The roots of the words that stand by each category's amounts. Sorted.
    usage: Vec<(Word, Category)>,
}

fn is_unlisted(word: &Token) -> bool {
    word.class == Class::Unknown || word.class == Class::Loaded && word.is_name
}

fn stem(word: &Token) -> Word {
    if word.lemma == word.word { word.root } else { Word::of(root(word.base())) }
}

impl Setting {
    pub fn new<'s>(
        story: impl Iterator<Item = &'s Sentence<'s>>,
        clues: impl Iterator<Item = &'s Sentence<'s>>,
        scales: &[Scale],
    ) -> Self {
        let mut setting = Self { familiar: Vec::with_capacity(16), ..Self::default() };
        for sentence in story {
            setting.traits |= sentence.traits;
            setting
                .familiar
                .extend(sentence.tokens.iter().filter(|word| is_unlisted(word)).map(|word| word.root));
        }
        let describes = |pair: &&[Token]| {
            is_unlisted(&pair[1])
                && (pair[0].class == Class::Relative
                    || pair[0].class == Class::Person && pair[1].ending == Ending::Ing)
        };
        for sentence in clues {
            setting.traits |= sentence.traits;
            if sentence.traits & STRANGE != 0 {
                setting
                    .familiar
                    .extend(sentence.tokens.windows(2).filter(describes).map(|pair| pair[1].root));
            }
            if !scales.is_empty() {
                setting.add_usage(sentence, scales);
            }
        }
        setting.familiar.sort_unstable();
        setting.usage.sort_unstable();
        setting
    }

    #[inline(never)]
    fn add_usage(&mut self, sentence: &Sentence, scales: &[Scale]) {
        for (at, found) in sentence.phrases.iter().enumerate() {
            if let Phrase::Mention(Mention { value, has_rivals: false, is_doubtful: false, .. }) =
                found.phrase
                && scales.iter().any(|scale| scale.category == value.category)
            {
                let (before, after) = sentence.words_around(at);
                let has_verb = before.iter().any(|word| word.is_verb() || word.class == Class::Preposition);
                let words = before.into_iter().chain(after);
                let words = words.filter(|word| has_verb && !word.is_grammar() && word.lemma != "have");
                self.usage.extend(words.map(|word| (stem(word), value.category)));
            }
        }
    }

    pub fn is_a_queue(&self) -> bool {
        self.traits & QUEUE != 0
    }

    pub fn has_floors(&self) -> bool {
        self.traits & FLOOR != 0
    }

    pub fn is_familiar(&self, word: &Token) -> bool {
        self.familiar.binary_search(&word.root).is_ok()
    }

    /// Whether some clue uses the word with an amount of this category.
    pub fn is_said_of(&self, word: &Token, category: Category) -> bool {
        self.usage.binary_search(&(stem(word), category)).is_ok()
    }
}
