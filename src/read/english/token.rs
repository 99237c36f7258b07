//! A word, number or sign, with all that the tables say of it.

use std::cell::RefCell;

use super::vocabulary::{self, Class, Ending, Entry, NUMBER, SUSPECT, Traits, look_up, root};
use super::word::{Word, Words};
use super::words::CURRENCIES;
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
    /// A word or a sign, with no text or place yet.
    fn look_up(text: &str) -> Self {
        let (word, sign) = (Word::of(text), |class| Entry { class, ..Entry::default() });
        let Entry { class, ending, lemma, synonym, traits, number } = match text {
            "'s" => sign(Class::Possessive),
            _ if text.is_empty() || text.contains(char::is_alphabetic) => look_up(text),
            _ => sign(Class::Symbol),
        };
        let (lemma, synonym) = (Word::of(or_else(lemma, text)), or_else(synonym, text));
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
            traits: traits | vocabulary::traits(word, lemma, class) | number.map_or(0, |_| NUMBER),
            ..Self::default()
        }
    }

    /// A token that no table speaks of.
    pub fn unlisted(text: &'a str, span: Span) -> Self {
        let (word, initials) = (Word::of(text), [initials(text); 2]);
        Self { text, span, word, lemma: word, synonym: word, root: word, initials, ..Self::default() }
    }

    pub fn digits(text: &'a str, number: Option<Number>, numeral: Numeral, span: Span) -> Self {
        let token = Self::unlisted(text, span);
        let initials = number.map_or(token.initials, |_| [0; 2]);
        Self { class: Class::Number, number, numeral, traits: NUMBER | SUSPECT, initials, ..token }
    }

    /// Adds a copy with this text and place. Changing it in the list saves copying it twice.
    #[inline(always)]
    pub fn push_as<'t>(&self, text: &'a str, span: Span, tokens: &'t mut Vec<Self>) -> &'t mut Self {
        let at = tokens.len();
        tokens.extend_from_slice(std::slice::from_ref(self));
        let token = &mut tokens[at];
        (token.text, token.span) = (text, span);
        token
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
        self.class == Class::Symbol && self.is(CURRENCIES)
    }

    #[inline]
    pub fn whole(&self, numeral: Numeral) -> Option<usize> {
        self.number.filter(|_| self.numeral == numeral)?.as_whole()?.try_into().ok()
    }
}

/// The words that this thread has looked up. It saves time, and changes no result.
pub struct Known {
    tokens: Vec<Token<'static>>,
    /// An open hash table of places in `tokens`, from 1.
    slots: Box<[u16; Self::SLOTS]>,
}

impl Known {
    const SLOTS: usize = 1 << 12;
    /// It starts afresh at this many words, so that a batch takes no more memory as it goes on.
    const LIMIT: usize = Self::SLOTS / 2;

    pub fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        thread_local! {
            static KNOWN: RefCell<Known> = RefCell::new(Known { tokens: Vec::new(), slots: Box::new([0; Known::SLOTS]) });
        }
        KNOWN.with_borrow_mut(work)
    }

    /// The token for `word`, with no text or place, if it is at hand.
    #[inline(always)]
    pub fn recall(&self, word: Word) -> Option<&Token<'static>> {
        let mut slot = word.slot(Self::SLOTS);
        loop {
            match self.tokens.get(usize::from(self.slots[slot]).wrapping_sub(1))? {
                token if token.word == word => return Some(token),
                _ => slot = (slot + 1) % Self::SLOTS,
            }
        }
    }

    /// Adds the token of a text in lower case.
    pub fn push<'a>(&mut self, text: &'a str, span: Span, tokens: &mut Vec<Token<'a>>) {
        match self.recall(Word::of(text)) {
            Some(known) => known.push_as(text, span, tokens),
            None => self.learn(text).push_as(text, span, tokens),
        };
    }

    #[cold]
    fn learn(&mut self, text: &str) -> &Token<'static> {
        if self.tokens.len() == Self::LIMIT {
            self.tokens.clear();
            self.slots.fill(0);
        }
        let mut slot = Word::of(text).slot(Self::SLOTS);
        while self.slots[slot] != 0 {
            slot = (slot + 1) % Self::SLOTS;
        }
        self.tokens.push(Token::look_up(text));
        self.slots[slot] = self.tokens.len() as u16;
        &self.tokens[self.tokens.len() - 1]
    }
}
