//! A word, number or sign, with all that the tables say of it.

use std::cell::RefCell;

use super::vocabulary::{self, Class, Ending, Entry, Keys, NUMBER, Traits, look_up, root};
use super::word::{Table, Word, Words, any};
use crate::puzzle::Number;
use crate::read::Span;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Numeral {
    #[default]
    Cardinal,
    Ordinal,
    /// 8:30, held as 8.3.
    Clock,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Token<'a> {
    /// In lower case.
    pub text: &'a str,
    pub span: Span,
    pub word: Word,
    /// The base form, or else the word.
    pub lemma: Word,
    /// What it is matched as in a value.
    pub synonym: Word,
    /// See [`root`].
    pub root: Word,
    /// The [`initials`] of the word and of its synonym, or 0 for a number.
    pub initials: [u16; 2],
    pub class: Class,
    pub ending: Ending,
    /// `None` also for digits that are past the limit.
    pub number: Option<Number>,
    pub numeral: Numeral,
    pub keys: Keys,
    pub traits: Traits,
    pub is_capital: bool,
    /// Quoted, or with a capital that nothing else explains.
    pub is_name: bool,
}

/// The first two bytes, which all the spellings of a word have in common.
fn initials(text: &str) -> u16 {
    let byte = |at| text.as_bytes().get(at).copied().unwrap_or(0);
    u16::from_le_bytes([byte(0), byte(1)])
}

fn or_else<'a>(listed: &'a str, text: &'a str) -> &'a str {
    if listed.is_empty() { text } else { listed }
}

impl<'a> Token<'a> {
    /// A word of the language, with no text or place yet.
    fn look_up(text: &str) -> Self {
        let Entry { class, ending, lemma, synonym, traits, keys, number } = look_up(text);
        let (word, lemma, synonym) = (Word::of(text), Word::of(or_else(lemma, text)), or_else(synonym, text));
        Self {
            word,
            lemma,
            synonym: Word::of(synonym),
            root: Word::of(root(text)),
            initials: if number.is_some() { [0; 2] } else { [text, synonym].map(initials) },
            class,
            ending,
            number: number.map(|(number, _)| Number::whole(number.into())),
            numeral: if matches!(number, Some((_, true))) { Numeral::Ordinal } else { Numeral::Cardinal },
            keys: if number.is_some() { keys | NUMBER } else { keys },
            traits: traits | vocabulary::traits(word, lemma),
            ..Self::default()
        }
    }

    /// A token that no table speaks of.
    #[inline]
    pub fn sign(text: &'a str, class: Class, span: Span) -> Self {
        let (word, initials) = (Word::of(text), [initials(text); 2]);
        Self { text, span, word, lemma: word, synonym: word, root: word, initials, class, ..Self::default() }
    }

    pub fn digits(text: &'a str, number: Option<Number>, numeral: Numeral, span: Span) -> Self {
        let sign = Self::sign(text, Class::Number, span);
        Self { number, numeral, keys: NUMBER, initials: number.map_or(sign.initials, |_| [0; 2]), ..sign }
    }

    #[inline(always)]
    pub fn is(&self, words: Words) -> bool {
        self.word.is(words)
    }

    pub fn has(&self, traits: Traits) -> bool {
        self.traits & traits != 0
    }

    /// The spelling of its lemma.
    pub fn base(&self) -> &'a str {
        or_else(vocabulary::listed(self.lemma).map_or("", |entry| entry.lemma), self.text)
    }

    /// The spelling of its synonym.
    pub fn usual_spelling(&self) -> &'a str {
        or_else(vocabulary::listed(self.word).map_or("", |entry| entry.synonym), self.text)
    }

    /// Whether it can be a verb.
    pub fn is_verb(&self) -> bool {
        use Class::{Against, Auxiliary, Be, Dwell, Naming, Social, Verb};
        matches!(self.class, Verb | Social | Dwell | Naming | Against | Be | Auxiliary)
    }

    /// Whether it belongs to the grammar, and so is seldom a value.
    pub fn is_grammar(&self) -> bool {
        use Class::{
            Article, Auxiliary, Be, Connective, Not, Possessive, Preposition, Pronoun, Relative, Symbol,
        };
        matches!(
            self.class,
            Article
                | Preposition
                | Be
                | Auxiliary
                | Relative
                | Pronoun
                | Not
                | Possessive
                | Connective
                | Symbol
        )
    }

    pub fn is_currency(&self) -> bool {
        self.class == Class::Symbol && self.is(any!("$ £ € ¥ ₹"))
    }

    #[inline]
    pub fn whole(&self, numeral: Numeral) -> Option<usize> {
        self.number.filter(|_| self.numeral == numeral)?.as_whole()?.try_into().ok()
    }
}

/// The words that this thread has looked up. It saves time, and changes no result.
#[derive(Default)]
pub struct Known(Table<Token<'static>>);

impl Known {
    /// It starts afresh at this many words, so that a batch takes no more memory as it goes on.
    const LIMIT: usize = 3500;

    pub fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        thread_local!(static KNOWN: RefCell<Known> = RefCell::default());
        KNOWN.with_borrow_mut(work)
    }

    /// `text` is in lower case, and spells `word`.
    #[inline(always)]
    pub fn token<'a>(&mut self, word: Word, text: &'a str, span: Span) -> Token<'a> {
        match self.0.get(&word) {
            Some(known) => Token { text, span, ..*known },
            None => Token { text, span, ..*self.learn(word, text) },
        }
    }

    #[cold]
    fn learn(&mut self, word: Word, text: &str) -> &Token<'static> {
        if self.0.len() == Self::LIMIT {
            self.0.clear();
        }
        self.0.entry(word).or_insert(Token::look_up(text))
    }
}
