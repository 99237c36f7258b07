//! Matches a run of tokens against a pattern. A failed match leaves no trace, since a cursor is a copy.

use super::token::{Numeral, Token};
use super::word::{Words, any};

#[derive(Clone, Copy)]
pub struct Cursor<'t, 'a> {
    pub tokens: &'t [Token<'a>],
    pub at: usize,
}

impl<'t, 'a> Cursor<'t, 'a> {
    pub fn peek(&self) -> Option<&'t Token<'a>> {
        self.tokens.get(self.at)
    }

    pub fn previous(&self) -> Option<&'t Token<'a>> {
        self.tokens[..self.at].last()
    }

    #[inline(always)]
    pub fn sees(&self, words: Words) -> bool {
        self.peek().is_some_and(|token| token.is(words))
    }

    /// Takes a token, if the test makes something of it.
    #[inline(always)]
    pub fn map<T>(&mut self, test: impl FnOnce(&'t Token<'a>) -> Option<T>) -> Option<T> {
        let found = test(self.peek()?)?;
        self.at += 1;
        Some(found)
    }

    #[inline(always)]
    pub fn when(&mut self, test: impl FnOnce(&Token) -> bool) -> Option<&'t Token<'a>> {
        self.map(|token| test(token).then_some(token))
    }

    /// Takes one of the words.
    #[inline(always)]
    pub fn take(&mut self, words: Words) -> Option<&'a str> {
        self.when(|token| token.is(words)).map(|token| token.text())
    }

    /// Takes one of the words, if it is there.
    #[inline(always)]
    pub fn skip(&mut self, words: Words) -> bool {
        self.take(words).is_some()
    }

    /// Takes one word of each choice in turn, where it is there.
    #[inline(always)]
    pub fn skip_each(&mut self, choices: &[Words]) {
        choices.iter().for_each(|&words| _ = self.skip(words));
    }

    /// Takes one word of each choice in turn, or nothing at all.
    #[inline(always)]
    pub fn all(&mut self, choices: &[Words]) -> bool {
        self.attempt(|cursor| choices.iter().try_for_each(|&words| cursor.take(words).map(drop))).is_some()
    }

    #[inline(always)]
    pub fn attempt<T>(&mut self, pattern: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut copy = *self;
        let found = pattern(&mut copy)?;
        *self = copy;
        Some(found)
    }

    pub fn whole(&mut self, numeral: Numeral) -> Option<usize> {
        self.map(|token| token.whole(numeral))
    }

    /// Whether a clause ends here.
    pub fn at_a_break(&self) -> bool {
        self.peek().is_none_or(|token| token.is(any!(". , ; and but or while")))
    }
}
