//! Phrases that compare amounts: "3 tenths of a point higher than", "the second oldest".

use std::ops::Range;

use super::cursor::Cursor;
use super::lexicon::Lexicon;
use super::phrase::Phrase;
use super::token::{Numeral, Token};
use super::units::{
    COMPARATIVES, COMPARING_VERBS, Comparative, EARLIER, LATER, LESS, MORE, PREPOSITIONAL, Unit, denominator,
    multiplier,
};
use super::vocabulary::{COMPARE, Class, Ending};
use super::word::{Words, any, is_in, run};
use super::words::{PLACE_NOUNS, TAKES_AFTER};
use crate::puzzle::Number;

/// "3 tenths of a point".
#[derive(Clone, Debug)]
pub struct Difference {
    pub amount: Number,
    /// The tokens that name its unit.
    pub unit: Range<usize>,
    pub at_least: bool,
}

#[derive(Clone, Debug)]
pub struct Comparison {
    pub word: &'static Comparative,
    /// As in "less expensive".
    pub is_reversed: bool,
    pub difference: Option<Difference>,
    /// As in "immediately before".
    pub is_adjacent: bool,
}

fn listed(token: &Token, forms: fn(&Comparative) -> Words) -> Option<&'static Comparative> {
    COMPARATIVES.iter().find(|comparative| token.is(forms(comparative)))
}

fn is_comparative(token: &Token) -> bool {
    token.has(COMPARE)
}

/// "more expensive" is "dearer", and "less expensive" its reverse.
fn with_adjective(word: &'static Comparative, cursor: &mut Cursor) -> (&'static Comparative, bool) {
    let adjective =
        (*word == MORE || *word == LESS).then(|| cursor.map(|token| listed(token, |word| word.adjectives)));
    adjective.flatten().map_or((word, false), |adjective| (adjective, *word == LESS))
}

pub fn difference(cursor: &mut Cursor, lexicon: &Lexicon) -> Option<Difference> {
    // "The day after" is one day after, and "the house before" the next one.
    let is_single = |noun: &Token| {
        Unit::of(noun).is_some() || matches!(noun.class, Class::House | Class::Person) || noun.is(PLACE_NOUNS)
    };
    if cursor
        .attempt(|cursor| {
            cursor
                .take(any!("the"))
                .and(cursor.when(is_single))
                .filter(|_| cursor.sees(any!("before after above below behind ahead")))
        })
        .is_some()
    {
        return Some(Difference {
            amount: Number::whole(1),
            unit: cursor.at - 1..cursor.at,
            at_least: false,
        });
    }
    let at_least = cursor.all(run!("at", "least"));
    cursor.skip(any!("exactly precisely just"));
    let start = cursor.at;
    let currency = cursor.when(|token| token.is_currency());
    let is_article = cursor.sees(any!("a an"));
    let number = cursor.map(|token| token.number.filter(|_| token.numeral == Numeral::Cardinal));
    let mut amount = number
        .or_else(|| (cursor.skip(any!("a an")) || cursor.sees(any!("half"))).then_some(Number::whole(1)))?;
    let and_a_half = |cursor: &mut Cursor, amount: Number| match cursor.all(run!("and", "a", "half")) {
        true => Number::whole(1).scaled(1, 2).map(|half| amount + half),
        false => Some(amount),
    };
    amount = and_a_half(cursor, amount)?;
    if let Some(over) = cursor.map(denominator) {
        amount = amount.scaled(1, over)?;
        cursor.skip_each(run!("of", "a an"));
    }
    while let Some(times) = cursor.map(multiplier) {
        amount = amount.scaled(times, 1)?;
    }
    cursor.skip(any!("square sq"));
    let from = cursor.at;
    let is_unit = |token: &Token| {
        Unit::of(token).is_some()
            || token.word == "second"
            || !token.is_grammar() && !is_comparative(token) && lexicon.is_listed_word(token)
    };
    // Any plural will do as a first word: whether it is a unit is settled with the scale.
    let is_noun = |token: &Token| match token.class {
        Class::Unknown | Class::Plain | Class::House | Class::Person => {
            !is_comparative(token) && (token.ending == Ending::S || amount == Number::whole(1) && !is_article)
        }
        _ => token.lemma.is(any!("place rank spot step")),
    };
    if cursor.when(|token| is_unit(token) || is_noun(token)).is_some() {
        while cursor.at < from + 3
            && cursor.when(|token| is_unit(token) && token.ending != Ending::Ed).is_some()
        {}
        cursor.attempt(|cursor| {
            cursor.take(any!("per a")).and_then(|_| cursor.when(|token| Unit::of(token).is_some()))
        });
    }
    let unit = if currency.is_some() { start..start + 1 } else { from..cursor.at };
    amount = and_a_half(cursor, amount)?;
    (amount > Number::ZERO && !(is_article && cursor.at == start + 1)).then_some(Difference {
        amount,
        unit,
        at_least,
    })
}

fn named(word: &str) -> Option<&'static Comparative> {
    COMPARATIVES.iter().find(|comparative| is_in(word, comparative.words))
}

/// "outweighed", or the other way round, "was beaten by".
fn comparing_verb(cursor: &mut Cursor) -> Option<(&'static Comparative, bool)> {
    let (_, word) =
        cursor.map(|token| COMPARING_VERBS.into_iter().find(|(verbs, _)| token.lemma.is(*verbs)))?;
    Some((named(word)?, cursor.skip(any!("by"))))
}

/// Everything from the difference, if there is one, to "than".
pub fn comparison(cursor: &mut Cursor, lexicon: &Lexicon) -> Option<Phrase> {
    let difference = cursor.attempt(|cursor| difference(cursor, lexicon));
    let is_adjacent =
        difference.is_none() && cursor.skip(any!("immediately directly just right straight exactly"));
    if difference.is_none() && !is_adjacent && cursor.skip(any!("sometime somewhat somewhere anytime")) {
        cursor.attempt(|cursor| {
            cursor.all(run!("in on", "the")).then(|| cursor.when(|token| !token.is_grammar()))?
        });
    }
    let _ = cursor.all(run!("some", "time")) || cursor.all(run!("at", "some", "point"));
    if let Some((word, is_reversed)) = cursor.attempt(comparing_verb) {
        // Bare "follows" may or may not mean at once.
        let is_clear = is_adjacent || *word != EARLIER && *word != LATER;
        return is_clear.then_some(Phrase::Comparison(Comparison {
            word,
            is_reversed,
            difference,
            is_adjacent,
        }));
    }
    if cursor.all(run!("short", "of")) {
        return Some(Phrase::Comparison(Comparison {
            word: named("shorter")?,
            is_reversed: false,
            difference,
            is_adjacent,
        }));
    }
    // An unknown verb may make one word with its preposition, as "look after" does.
    let is_phrasal = |verb: &Token| {
        verb.lemma.is(TAKES_AFTER)
            || verb.class == Class::Unknown && verb.ending == Ending::S && !verb.is_capital
    };
    if cursor.sees(any!("after")) && cursor.previous().is_some_and(is_phrasal) && difference.is_none() {
        return None;
    }
    let in_front = cursor.all(run!("in", "front")).then(|| named("ahead")).flatten();
    let is_prepositional = in_front.is_some() || cursor.sees(PREPOSITIONAL);
    let word = in_front.or_else(|| cursor.map(|token| listed(token, |word| word.words)))?;
    let (word, is_reversed) = with_adjective(word, cursor);
    if is_prepositional {
        cursor.skip(any!("of to"));
    } else {
        let start = cursor.at;
        let is_measure = |token: &Token| {
            token.number.is_none()
                && !token.is_currency()
                && (matches!(token.class, Class::Preposition | Class::Article)
                    || !token.is_grammar() && token.class != Class::Loaded)
        };
        while cursor.at < start + 5 && cursor.when(is_measure).is_some() {}
        cursor.take(any!("than"))?;
    }
    Some(Phrase::Comparison(Comparison { word, is_reversed, difference, is_adjacent }))
}

pub fn superlative(cursor: &mut Cursor) -> Option<Phrase> {
    let nth = cursor.whole(Numeral::Ordinal).unwrap_or(1);
    let word = cursor.map(|token| listed(token, |word| word.superlatives))?;
    let (word, is_reversed) = with_adjective(word, cursor);
    cursor.all(run!("of", "all"));
    cursor.attempt(|cursor| cursor.all(run!("of", "the")).then(|| cursor.whole(Numeral::Cardinal))?);
    Some(Phrase::Superlative(Comparison { word, is_reversed, difference: None, is_adjacent: false }, nth))
}
