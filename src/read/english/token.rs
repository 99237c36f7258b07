//! A word, number or sign, with all that the tables say of it.

use std::cell::OnceCell;
use std::ops::Deref;

use super::vocabulary::{self, Class, Ending, Traits};
use super::word::{Word, Words};
use super::words::CURRENCIES;
use crate::puzzle::{Number, Set};
use crate::read::Span;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Numeral {
    #[default]
    Cardinal,
    Ordinal,
    /// 8:30, held as 8.3.
    Clock,
}

/// A word, number or sign, wherever it stands. What is asked most often comes first.
#[derive(Debug)]
#[repr(C)]
pub struct Lexeme {
    pub traits: Traits,
    pub class: Class,
    pub ending: Ending,
    /// A bit for its third byte and that of its synonym, or every bit if another spelling may have any.
    pub thirds: u16,
    /// The first two bytes of the word and of its synonym, which all their spellings share, scrambled
    /// one to one for use as a hash. 0 for a number.
    pub initials: [u16; 2],
    pub numeral: Numeral,
    pub word: Word,
    /// The base form, or else the word.
    pub lemma: Word,
    /// What it is matched as in a value.
    pub synonym: Word,
    /// See [`vocabulary::root`].
    pub root: Word,
    /// `None` also for digits that are past the limit.
    pub number: Option<Number>,
    /// In lower case.
    pub spelling: Box<str>,
    /// The topics that it names in a heading, once they have been sought.
    pub topics: OnceCell<Set>,
}

/// A lexeme at a place in a text. It has its own copy of what is asked most often.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub lexeme: &'a Lexeme,
    /// The start and the end. No text is too long for these.
    pub place: [u32; 2],
    pub traits: Traits,
    pub class: Class,
    pub ending: Ending,
    pub is_capital: bool,
    /// Quoted, or with a capital that nothing else explains.
    pub is_name: bool,
}

impl Deref for Token<'_> {
    type Target = Lexeme;
    fn deref(&self) -> &Lexeme {
        self.lexeme
    }
}

impl<'a> Token<'a> {
    pub fn new(lexeme: &'a Lexeme, span: Span) -> Self {
        let (&Lexeme { traits, class, ending, .. }, place) = (lexeme, [span.start as u32, span.end as u32]);
        Self { lexeme, place, traits, class, ending, is_capital: false, is_name: false }
    }

    /// In lower case.
    pub fn text(&self) -> &'a str {
        &self.lexeme.spelling
    }

    pub fn span(&self) -> Span {
        Span::new(self.place[0] as usize, self.place[1] as usize)
    }

    #[inline(always)]
    pub fn is(&self, words: Words) -> bool {
        self.word.is(words)
    }

    #[inline(always)]
    pub fn is_same_word(&self, other: &Token) -> bool {
        std::ptr::eq(self.lexeme, other.lexeme) || self.word == other.word && self.text() == other.text()
    }

    pub fn has(&self, traits: Traits) -> bool {
        self.traits & traits != 0
    }

    /// The spelling of its lemma.
    pub fn base(&self) -> &'a str {
        self.listed_or_own(vocabulary::listed(self.lemma).map(|entry| entry.lemma))
    }

    /// The spelling of its synonym.
    pub fn usual_spelling(&self) -> &'a str {
        self.listed_or_own(vocabulary::listed(self.word).map(|entry| entry.synonym))
    }

    fn listed_or_own(&self, listed: Option<&'a str>) -> &'a str {
        listed.filter(|listed| !listed.is_empty()).unwrap_or(self.text())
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
        self.class == Class::Symbol && self.is(CURRENCIES)
    }

    #[inline]
    pub fn whole(&self, numeral: Numeral) -> Option<usize> {
        self.number.filter(|_| self.numeral == numeral)?.as_whole()?.try_into().ok()
    }
}
