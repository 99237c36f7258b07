//! What the puzzle as a whole says about its words.

use std::cell::OnceCell;

use itertools::Itertools;

use super::mention::Mention;
use super::phrase::Phrase;
use super::scale::Scale;
use super::sentence::Sentence;
use super::token::Token;
use super::vocabulary::{Class, Ending, FLOOR, QUEUE, Traits, root};
use super::word::Word;
use crate::puzzle::Category;
use crate::read::statement::Role;

/// Most puzzles ask little of it, so each part is worked out when it is first needed.
#[derive(Default)]
pub struct Setting<'a> {
    sentences: &'a [Sentence<'a>],
    roles: &'a [Role],
    /// Those of every word in the story and the clues.
    traits: OnceCell<Traits>,
    /// The roots of unlisted words that the story uses, or that pick somebody out in a clue. Sorted.
    familiar: OnceCell<Vec<Word>>,
    /// The roots of the words that stand by each category's amounts. Sorted.
    usage: OnceCell<Vec<(Word, Category)>>,
}

fn is_unlisted(word: &Token) -> bool {
    word.class == Class::Unknown || word.class == Class::Loaded && word.is_name
}

fn stem(word: &Token) -> Word {
    if word.lemma == word.word { word.root } else { Word::of(root(word.base())) }
}

impl<'a> Setting<'a> {
    pub fn new(sentences: &'a [Sentence<'a>], roles: &'a [Role]) -> Self {
        Self { sentences, roles, ..Self::default() }
    }

    fn with_role(&self, role: Role) -> impl Iterator<Item = &'a Sentence<'a>> {
        self.sentences.iter().zip(self.roles).filter(move |pair| *pair.1 == role).map(|pair| pair.0)
    }

    fn has(&self, traits: Traits) -> bool {
        let sentences = self.with_role(Role::Story).chain(self.with_role(Role::Clue));
        self.traits.get_or_init(|| sentences.fold(0, |all, sentence| all | sentence.traits)) & traits != 0
    }

    pub fn is_a_queue(&self) -> bool {
        self.has(QUEUE)
    }

    pub fn has_floors(&self) -> bool {
        self.has(FLOOR)
    }

    pub fn is_familiar(&self, word: &Token) -> bool {
        let describes = |pair: &&[Token]| {
            pair[0].class == Class::Relative
                || pair[0].class == Class::Person && pair[1].ending == Ending::Ing
        };
        let familiar = self.familiar.get_or_init(|| {
            let told = self.with_role(Role::Story).flat_map(|sentence| sentence.tokens);
            let pairs = self.with_role(Role::Clue).flat_map(|sentence| sentence.tokens.windows(2));
            let words = told.chain(pairs.filter(describes).map(|pair| &pair[1]));
            words.filter(|word| is_unlisted(word)).map(|word| word.root).sorted_unstable().collect()
        });
        familiar.binary_search(&word.root).is_ok()
    }

    /// Whether some clue uses the word with an amount of this category. The scales are always the same.
    pub fn is_said_of(&self, word: &Token, category: Category, scales: &[Scale]) -> bool {
        let usage = self.usage.get_or_init(|| {
            self.with_role(Role::Clue)
                .flat_map(|sentence| usage(sentence, scales))
                .sorted_unstable()
                .collect()
        });
        usage.binary_search(&(stem(word), category)).is_ok()
    }
}

fn usage(sentence: &Sentence, scales: &[Scale]) -> Vec<(Word, Category)> {
    let mut usage = Vec::new();
    for (at, found) in sentence.phrases.iter().enumerate() {
        if let Phrase::Mention(Mention { value, has_rivals: false, is_doubtful: false, .. }) = found.phrase
            && scales.iter().any(|scale| scale.category == value.category)
        {
            let (before, after) = sentence.words_around(at);
            let has_verb = before.iter().any(|word| word.is_verb() || word.class == Class::Preposition);
            let words = before.into_iter().chain(after);
            let words = words.filter(|word| has_verb && !word.is_grammar() && word.lemma != "have");
            usage.extend(words.map(|word| (stem(word), value.category)));
        }
    }
    usage
}
