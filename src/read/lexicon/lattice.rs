//! Gives each word of a sentence every sense that it can have, each with a cost for being unusual.

use std::ops::Range;

use compact_str::CompactString;
use foldhash::HashSet;
use itertools::Itertools;
use smallvec::SmallVec;

use super::amount::{Amount, JOINERS, Kind, month};
use super::dictionary::{self, ADVERB, Ending, Entry, NOUN, STEP, TRUTH, Traits, VERB};

use super::inflect::joined;
use super::names::{Likeness, Named, Names};
use super::senses::{forms, open_senses};
use super::token::{Shape, Token, Tokens};
use crate::read::error::Span;
use crate::read::grammar::Class;
use crate::read::grammar::chart::{Column, Edge};

#[derive(Clone, Debug)]
pub enum Sense {
    /// An ordinary word, with its traits. A verb of two words has its own.
    Word(Traits),
    Named(Named),
    Amount(Amount),
}

/// What the lattice needs to know of a puzzle.
pub struct Vocabulary<'a> {
    pub names: Names<'a>,
    /// The roots of the words in its story and its headings.
    pub story: HashSet<CompactString>,
    /// The roots of those in its headings, and of its word for a place.
    pub headings: HashSet<CompactString>,
    /// While the lists are still to be found, the length of what may be a value at each token.
    pub open: Option<&'a Open<'a>>,
}

type Open<'a> = dyn Fn(&[Token], usize) -> usize + 'a;

impl Vocabulary<'_> {
    /// Whether a word of a value's name is also a heading's. Peter is no pet.
    fn heads(&self, token: &Token) -> bool {
        !(token.is_capital && token.has(dictionary::AGENT)) && self.headings.contains(token.root())
    }
}

/// The entry of a verb of two words.
fn phrase(verb: &Token, particle: &Token) -> Option<Entry> {
    dictionary::listed(&(joined(verb.entry.base, "_") + &particle.text))
}

pub struct Lattice {
    pub tokens: Vec<Token>,
    pub columns: Vec<Column>,
    pub senses: Vec<Sense>,
    /// For each token, the sense in which it is part of a value's name.
    named: Vec<Option<usize>>,
}

impl Lattice {
    /// There are fewer tokens than a `u16` can count.
    pub fn new(mut tokens: Vec<Token>, vocabulary: &Vocabulary, text: &str) -> Self {
        // In a text that is all capitals, they mark no names.
        let is_shouted = tokens.len() > 2
            && !tokens.iter().any(|token| token.span.text(text).contains(char::is_lowercase));
        for token in tokens.iter_mut().filter(|token| is_shouted && token.text.len() > 1) {
            token.is_capital = token.entry.word.is_none()
                && vocabulary.names.spelt(std::slice::from_ref(token), text).is_some();
        }
        let (columns, named) =
            ((0..=tokens.len()).map(|_| Column::default()).collect(), vec![None; tokens.len()]);
        let mut lattice = Self { senses: Vec::with_capacity(tokens.len() + 4), tokens, columns, named };
        lattice.add_values(vocabulary, text);
        for (token, named) in lattice.tokens.iter_mut().zip(&lattice.named) {
            if token.is_unknown() && named.is_none() {
                token.entry = dictionary::mended(&token.text).unwrap_or(token.entry);
            }
        }
        let mut amount_end = 0;
        for at in 0..lattice.tokens.len() {
            if at >= amount_end {
                amount_end = lattice.add_amount(at, vocabulary);
            }
            lattice.add_word(at, vocabulary, at < amount_end);
        }
        let end = lattice.tokens.len();
        lattice.add(end..end, Class::End, 0, 0);
        lattice
    }

    /// A word's base form. That of a verb of two words has `_` between them, and is empty if it is not listed.
    pub fn lemma(&self, words: &Range<usize>) -> &'static str {
        match &self.tokens[words.clone()] {
            [verb, particle] => phrase(verb, particle).map_or("", |phrase| phrase.base),
            tokens => tokens[0].entry.base,
        }
    }

    /// The value that the token helps to name.
    pub fn named(&self, at: usize) -> Option<&Named> {
        match &self.senses[(*self.named.get(at)?)?] {
            Sense::Named(named) => Some(named),
            Sense::Word(_) | Sense::Amount(_) => None,
        }
    }

    /// How many values the words name, by more than a likeness.
    pub fn count_values(&self, words: Range<usize>) -> usize {
        let is_firm = |at: &usize| self.named(*at).is_some_and(|named| named.likeness <= Likeness::Form);
        words.filter(is_firm).map(|at| self.named[at]).dedup().count()
    }

    /// The tokens that start within these bytes of the text.
    pub fn words_in(&self, bytes: &Range<usize>) -> Range<usize> {
        let from = |byte: usize| self.tokens.partition_point(|token| token.span.start < byte);
        from(bytes.start)..from(bytes.end)
    }

    pub fn span(&self, words: Range<usize>) -> Span {
        let last = self.tokens.len() - 1;
        self.tokens[words.start.min(last)]
            .span
            .to(self.tokens[words.end.saturating_sub(1).max(words.start).min(last)].span)
    }

    fn sense(&mut self, sense: Sense) -> usize {
        self.senses.push(sense);
        self.senses.len() - 1
    }

    fn add(&mut self, words: Range<usize>, class: Class, cost: u16, sense: usize) {
        self.columns[words.start].add(Edge { class, to: words.end as u16, cost, sense: sense as u16 });
    }

    /// "2 days" in "2 days after" is a gap, and no value. So is "3 drops" in "3 drops fewer", or its "3".
    fn is_gap(&self, words: Range<usize>, vocabulary: &Vocabulary) -> bool {
        let compares =
            |token: &Token| token.is_comparative() || token.is("apart before after ahead behind short shy");
        let (rest, last) = (&self.tokens[words.end..], self.tokens[..words.start].last());
        let is_compared = rest.iter().take(2).find(|token| !token.has(STEP)).is_some_and(compares)
            || words.len() > 1 && rest.first().has_word("above below");
        // In "bus 3 costs less", nothing is counted.
        let counts = matches!(rest, [noun, way, ..] if way.is_comparative()
            && (noun.is_plural() || noun.is_unknown())
            && noun.entry.measures == 0
            && last.is_none_or(|last| last.has(VERB) || last.is_closed() && vocabulary.story.contains(noun.root())));
        (is_compared || counts)
            && !last.is_some_and(|last| last.is_place() && !last.has(VERB))
            && Amount::read(&self.tokens[words.clone()]).is_some_and(|(amount, length)| {
                let nouns = &self.tokens[words.start + length..words.end];
                let is_counted = |token: &Token| {
                    token.is(JOINERS)
                        || !token.is_closed() && (!token.is_glued || vocabulary.story.contains(token.root()))
                };
                (is_compared || amount.unit.is_none())
                    && nouns.iter().all(is_counted)
                    && amount.kind == Kind::Plain
                    && !(nouns.is_empty() && amount.is_year())
            })
    }

    /// The longest name wins.
    fn add_values(&mut self, vocabulary: &Vocabulary, text: &str) {
        let (names, mut at) = (&vocabulary.names, 0);
        while at < self.tokens.len() {
            let spelt = names.spelt(&self.tokens[at..], text);
            let is_alone = |named: &Named| {
                named.length == 1 && self.tokens.get(at + 1).is_some_and(|next| !next.is_closed())
            };
            let resembled = spelt
                .as_ref()
                .is_none_or(is_alone)
                .then(|| names.resembled(&self.tokens, at, &vocabulary.story, text));
            let found = resembled
                .flatten()
                .filter(|other| spelt.as_ref().is_none_or(|spelt| other.length > spelt.length));
            let open = || {
                let length = Some(vocabulary.open?(&self.tokens, at)).filter(|&length| length > 0)?;
                Some(Named { length, likeness: Likeness::Exact, values: SmallVec::new() })
            };
            // "Dr." before a name is no job.
            let is_title = self.tokens[at].has(dictionary::TITLE)
                && self.tokens.get(at + 1).is_some_and(|next| next.is_capital);
            let is_own = |named: &Named| !is_title || named.likeness != Likeness::Form || named.length > 1;
            let Some(named) = found
                .or(spelt)
                .filter(is_own)
                .or_else(open)
                .filter(|named| !self.is_gap(at..at + named.length, vocabulary))
            else {
                at += 1;
                continue;
            };
            let (words, first, likeness) = (at..at + named.length, &self.tokens[at], named.likeness);
            let is_common = named.length == 1 && vocabulary.heads(first);
            let ending = first.entry.ending;
            let is_verb = likeness != Likeness::Part
                && (!first.is_capital || at == 0)
                // To fish is no pet, beside a hobby of fishing.
                && (named.length > 1 || likeness > Likeness::Form || named.values.iter().all(|&own| names.is_only_in(first, own)))
                && (first.has(VERB) || ending != Ending::None && likeness > Likeness::Exact)
                && (likeness > Likeness::Exact || matches!(ending, Ending::Ing | Ending::None));
            let is_inflected = is_verb && likeness == Likeness::Derived
                || likeness == Likeness::Part && first.has(VERB) && !first.is_capital;
            let is_only_verb = is_inflected && matches!(ending, Ending::Past | Ending::S) && !first.has(NOUN);
            let sense = self.sense(Sense::Named(named));
            self.add(words.clone(), Class::Value, u16::from(is_common) + 2 * u16::from(is_only_verb), sense);
            if is_verb {
                self.add(words.clone(), Class::Doing, 1, sense);
            }
            self.named[words.clone()].fill(Some(sense));
            at = words.end;
        }
    }

    /// Returns where the amount ends.
    fn add_amount(&mut self, at: usize, vocabulary: &Vocabulary) -> usize {
        let Some((amount, length)) = Amount::read(&self.tokens[at..]) else { return at };
        let (words, first) = (at..at + length, &self.tokens[at]);
        let (named, is_spelt) = (self.named[at], first.shape == Shape::Word);
        let is_inside_name = named.is_some()
            && (self.named.get(words.end) == Some(&named) || self.named[..at].last() == Some(&named));
        let is_cut_short = self.tokens.get(words.end).is_some_and(|next| {
            next.is_glued
                && next.span.start == self.tokens[words.end - 1].span.end
                && next.shape == Shape::Word
                && next.text != "'s"
        });
        let is_figure = !is_inside_name
            && !is_cut_short
            && (amount.is_moment() || !first.is("a an half"))
            && !self.is_gap(words.clone(), vocabulary);
        let is_name = named.is_some() && self.named[words.end - 1] == named;
        let sense = self.sense(Sense::Amount(amount));
        if amount.kind == Kind::Ordinal {
            if !is_inside_name {
                // "Was first climbed by"
                let is_adverb = self.tokens[at].has(ADVERB)
                    && self.tokens.get(at + 1).is_some_and(|next| next.entry.ending == Ending::Past);
                self.add(words.clone(), Class::Ordinal, u16::from(is_name) + u16::from(is_adverb), sense);
            }
            return words.end;
        }
        self.add(words.clone(), Class::Amount, 0, sense);
        if is_figure && !is_name {
            self.add(words.clone(), Class::Figure, u16::from(is_spelt && amount.unit.is_none()), sense);
        }
        // "Two days" may be a count of days, and "the first two years" no amount at all.
        let has_unit = amount.unit.is_some() && length == 2;
        let count = if has_unit { Amount::read(&self.tokens[at..=at]) } else { Some((amount, length)) };
        if let Some((count, length)) =
            count.filter(|(count, _)| count.unit.is_none() && count.size.as_whole().is_some())
        {
            let sense = self.sense(Sense::Amount(count));
            self.add(at..at + length, Class::Number, 0, sense);
        }
        words.end
    }

    fn add_word(&mut self, at: usize, vocabulary: &Vocabulary, is_in_amount: bool) {
        let (token, named) = (&self.tokens[at], self.named(at));
        let (entry, is_firm) = (token.entry, named.is_some_and(|named| named.likeness <= Likeness::Form));
        let is_stop = token.shape == Shape::Sign && token.is(", ; ( ) — : |");
        let mut senses = SmallVec::<[_; 12]>::new();
        let mut offer =
            |class, cost: Option<u16>| cost.into_iter().for_each(|cost| senses.push((class, cost)));
        if !is_stop && !token.has(TRUTH) {
            offer(Class::Any, Some(0));
        }
        // The month has the spelling of a word of the grammar.
        offer(
            Class::Noun,
            (month(token).is_some() && token.is_closed() && token.is_capital && at > 0 && named.is_none())
                .then_some(0),
        );
        let is_in_name = named.is_some_and(|named| named.length > 1 && is_firm);
        // The "books" of "15 books" is a noun too, in "at least 15 books".
        let is_counted =
            is_in_name && self.tokens[..at].last().is_some_and(|last| matches!(last.shape, Shape::Digits(_)));
        let is_numbered = is_in_name && is_in_amount || is_counted;
        if token.shape == Shape::Word && (!is_in_name || is_numbered) {
            // A value's name is seldom an ordinary word as well.
            let toll = match named.map(|named| named.likeness) {
                None => 0,
                Some(_) if vocabulary.heads(token) || token.is("person people") => 0,
                Some(Likeness::Exact | Likeness::Form) => 4,
                Some(Likeness::Derived | Likeness::Part) => 2,
                Some(Likeness::Near) => 6,
            };
            let is_familiar = (token.is_unknown()
                || token.has(VERB | TRUTH | dictionary::PASSES | dictionary::FORMER))
                && vocabulary.story.contains(token.root());
            open_senses(token, at, is_familiar, is_in_amount, |class, cost| {
                // Where a verb stands, a value does not.
                let is_verb = matches!(class, Class::Verb | Class::Part) && token.has(VERB);
                offer(class, cost.map(|cost| cost + if is_verb { toll / 2 } else { toll }));
            });
        }
        self.columns[at].word = entry.word.filter(|_| !is_in_name || is_numbered);
        let sense = self.sense(Sense::Word(entry.traits));
        senses.into_iter().for_each(|(class, cost)| self.add(at..at + 1, class, cost, sense));
        if is_stop {
            self.add(at..at, Class::End, 0, 0);
        }
        if !is_in_name {
            self.add_phrase(at);
        }
    }

    /// "Picked up", "gave up". One that is not listed is an unknown verb, whatever its first word.
    fn add_phrase(&mut self, at: usize) {
        let [verb, particle, ..] = &self.tokens[at..] else { return };
        let is_verb = verb.has(VERB) || verb.is_unknown() && verb.entry.ending != Ending::None;
        let (traits, cost) = match phrase(verb, particle) {
            Some(phrase) => (phrase.traits, 0),
            None if is_verb && self.named[at].is_none() && particle.has(dictionary::PARTICLE) => (0, 2),
            None => return,
        };
        let classes = forms(verb.entry.ending);
        let sense = self.sense(Sense::Word(traits));
        classes.for_each(|class| self.add(at..at + 2, class, cost, sense));
    }
}
