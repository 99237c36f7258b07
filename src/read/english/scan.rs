//! Groups a sentence's tokens into phrases: mentions of values, relations and connectives.
//! At each token the longest phrase wins.

use std::ops::Range;

use super::comparison;
use super::connective::{connective, joining_word};
use super::cursor::Cursor;
use super::lexicon::Lexicon;
use super::mention::Mention;
use super::phrase::{Found, Gist, Phrase};
use super::piece::{Join, Kind, Relation, Thing};
use super::position::{self, Row};
use super::token::{Numeral, Token};
use super::vocabulary::{
    COLON, COMPARE, Class, Ending, JOINS, KEYS, LOGIC, NUMBER, NUMBERS, OPENS, PLACE, REARRANGES, SIDE, THE,
    Traits,
};
use super::word::any;
use crate::puzzle::{Category, Set, Value};

/// Finds the phrases of sentences.
#[derive(Clone, Copy)]
pub struct Scanner<'s, 'a> {
    pub text: &'s str,
    pub row: &'s Row<'a>,
    /// With none, it finds all but the values and the comparisons.
    pub lexicon: Option<&'s Lexicon<'a>>,
}

impl Scanner<'_, '_> {
    /// Adds the tokens' phrases to `found`. `traits` are those of all the tokens.
    #[inline(never)]
    pub fn add_phrases(&self, tokens: &[Token], traits: Traits, found: &mut Vec<Found>) -> Gist {
        let (first, mut at, mut gist, mut has_join) = (found.len(), 0, Gist::default(), false);
        // In "Pet:cat", a mention starts before its value.
        let may_mention =
            |token| traits & COLON != 0 || self.lexicon.is_some_and(|lexicon| lexicon.may_start(token));
        while let Some(token) = tokens.get(at) {
            // A first test, which `keys_ahead` refines. Most words pass it.
            if let [_, next, later, ..] = &tokens[at..]
                && !token.has(KEYS | OPENS | JOINS | REARRANGES)
                && (next.traits | later.traits) & if token.has(THE) { KEYS } else { NUMBER | NUMBERS } == 0
                && !may_mention(token)
            {
                found.push(Found::new(Phrase::Word, at..at + 1));
                at += 1;
                continue;
            }
            if token.word == "." && !may_mention(token) {
                found.push(Found::new(Phrase::Settled(Kind::Join(Join::Stop)), at..at + 1));
                at += 1;
                continue;
            }
            let (mut keys, may_mention) = (keys_ahead(&tokens[at..], self.row), may_mention(token));
            // No phrase for a place starts with "in" or "the".
            if at > 0 && token.is_grammar() && !token.has(KEYS) {
                keys &= !(NUMBER | PLACE);
            }
            let mention = self
                .lexicon
                .filter(|_| may_mention)
                .and_then(|lexicon| lexicon.mention(tokens, at, self.text, traits));
            if keys == 0 && !token.has(JOINS | REARRANGES) {
                let len = mention.map_or(1, |mention| usize::from(mention.len));
                match mention {
                    Some(mention) => {
                        gist = gist.with(&Phrase::Mention(mention));
                        found.push(Found::new(Phrase::Mention(mention), at..at + len));
                    }
                    None => found.push(Found::new(Phrase::Word, at..at + 1)),
                }
                at += len;
            } else {
                at = self.add_longest(Cursor { tokens, at }, keys, mention, found, first);
                has_join |= found[first..].last().is_some_and(Found::is_join);
                gist = found[first..].last().map_or(gist, |last| gist.with(&last.phrase));
            }
        }
        let is_rewritten =
            traits & NUMBER != 0 && has_join && share_place_nouns(&mut found[first..], tokens, self.row);
        match is_rewritten || traits & REARRANGES != 0 {
            true => found[first..].iter().fold(Gist::default(), |gist, found| gist.with(&found.phrase)),
            false => gist,
        }
    }

    /// Adds the longest phrase that starts here, and returns its end. The sentence starts at `first`.
    #[inline(never)]
    fn add_longest(
        &self,
        mut cursor: Cursor,
        keys: Traits,
        mention: Option<Mention>,
        found: &mut Vec<Found>,
        first: usize,
    ) -> usize {
        let (Self { text, row, lexicon }, Cursor { tokens, at: start }, mut best) = (*self, cursor, None);
        let token = &tokens[start];
        if token.has(JOINS) {
            offer(&mut best, cursor, joining_word);
            if token.word == "either" {
                offer(&mut best, cursor, |cursor| row.phrase(cursor, SIDE));
            }
        } else if keys != 0 {
            offer(&mut best, cursor, |cursor| row.phrase(cursor, keys));
            if keys & LOGIC != 0 || start == 0 && keys & NUMBER != 0 {
                offer(&mut best, cursor, |cursor| connective(cursor, row));
            }
            if let Some(lexicon) = lexicon.filter(|_| keys & COMPARE != 0) {
                offer(&mut best, cursor, |cursor| comparison::comparison(cursor, lexicon));
                offer(&mut best, cursor, comparison::superlative);
            }
        }
        let beats_mention = |best: &Found| {
            let len = best.tokens.len();
            let is_value = |lexicon| {
                tokens[best.tokens.clone()].iter().any(|token| token.has(NUMBER))
                    && names_a_value(&best.phrase, tokens, best.tokens.clone(), text, lexicon)
            };
            mention.is_none_or(|mention| {
                len > usize::from(mention.len) || len == usize::from(mention.len) && mention.is_doubtful
            }) && !lexicon.is_some_and(is_value)
        };
        let alone = |phrase| Found::new(phrase, start..start + 1);
        match (best, mention) {
            (Some(best), _) if beats_mention(&best) => found.push(best),
            (_, Some(mention)) => {
                found.push(Found::new(Phrase::Mention(mention), start..start + usize::from(mention.len)))
            }
            (_, None) if token.class == Class::Against => {
                found.extend([Phrase::Settled(Kind::Not), Phrase::Word].map(alone))
            }
            (_, None) => found.push(alone(Phrase::Word)),
        }
        cursor.at = found[found.len() - 1].tokens.end;
        if token.class == Class::Possessive {
            move_relation_forward(found, first, &mut cursor);
        }
        if token.word == "by"
            && lexicon
                .is_some_and(|lexicon| add_difference(&mut found[first..], &mut cursor, lexicon).is_some())
        {
            found.pop();
        }
        cursor.at
    }
}

/// Keeps the pattern's phrase if it is the longest so far.
#[inline(always)]
fn offer(best: &mut Option<Found>, mut cursor: Cursor, pattern: impl FnOnce(&mut Cursor) -> Option<Phrase>) {
    let start = cursor.at;
    if let Some(phrase) = pattern(&mut cursor)
        && best.as_ref().is_none_or(|best| cursor.at > best.tokens.end)
    {
        *best = Some(Found::new(phrase, start..cursor.at));
    }
}

/// The kinds of phrase that may start here. This spares most words the trial of any pattern.
#[inline]
fn keys_ahead(tokens: &[Token], row: &Row) -> Traits {
    let traits = |at: usize| tokens.get(at).map_or(0, |token| token.traits);
    let (first, near) = (&tokens[0], traits(1) | traits(2));
    let reach = match () {
        () if first.has(KEYS | OPENS) => 10,
        () if near & (KEYS | NUMBERS) == 0 => return 0,
        () if first.has(THE) => return near & KEYS,
        () if traits(1) & (NUMBER | NUMBERS) != 0 && (first.word == "number" || row.is_place_noun(first)) => {
            4
        }
        () => return 0,
    };
    tokens.iter().take(reach).fold(0, |keys, token| keys | token.traits) & KEYS
}

/// "Room 3" and "third place" are values where a list has them.
#[inline(never)]
fn names_a_value(
    phrase: &Phrase,
    tokens: &[Token],
    range: Range<usize>,
    text: &str,
    lexicon: &Lexicon,
) -> bool {
    let Some(number) = range.clone().find(|&at| tokens[at].number.is_some()) else { return false };
    // "Two floors from" counts houses, unless the floors are values.
    if let Phrase::Settled(Kind::Relation(relation) | Kind::Mutual(relation) | Kind::Gap(relation)) = phrase {
        let is_counted = |category| {
            tokens[range.clone()]
                .windows(2)
                .any(|pair| pair[0].number.is_some() && lexicon.belongs_to(&pair[1], category))
        };
        let is_amount = |category| {
            lexicon.spelling(Category::value(category, 0)).iter().any(|token| token.number.is_some())
        };
        let counts_values = |category| {
            is_amount(category) && is_counted(category) && !super::scale::is_numbering(lexicon, category)
        };
        return *relation != Relation::Different && lexicon.puzzle.categories().any(counts_values);
    }
    let is_place =
        matches!(phrase, Phrase::Settled(Kind::Thing(_)) | Phrase::Refused(_) | Phrase::Nth { .. });
    if !is_place || !lexicon.may_start(&tokens[number]) {
        return false;
    }
    let is_counted_back = tokens[range.clone()].iter().any(|token| token.is(any!("last from")));
    let Some(mention) = lexicon.mention(tokens, number, text, COLON).filter(|_| !is_counted_back) else {
        return false;
    };
    let is_named = |value: &Value| {
        let is_listed_ordinal =
            lexicon.spelling(*value).iter().any(|token| token.numeral == Numeral::Ordinal);
        tokens[range.clone()]
            .iter()
            .any(|noun| noun.number.is_none() && lexicon.belongs_to(noun, value.category))
            || matches!(phrase, Phrase::Nth { .. })
                && (is_listed_ordinal || super::scale::is_rank(lexicon, value.category))
            || tokens[range.start].word == "number"
            || tokens[range.clone()].iter().all(|token| token.class != Class::House)
                && super::scale::is_numbering(lexicon, value.category)
    };
    number + usize::from(mention.len) > range.end || lexicon.values(tokens, number, text).iter().any(is_named)
}

/// Rewrites "Ana's neighbour" as "neighbour of Ana".
#[inline(never)]
fn move_relation_forward(found: &mut Vec<Found>, first: usize, cursor: &mut Cursor) {
    let (start, tokens) = (cursor.at, cursor.tokens);
    let Some(owner) =
        (first..found.len()).rfind(|&at| !found[at].is_word()).filter(|&owner| !found[owner].is_join())
    else {
        return;
    };
    let Some(phrase) = cursor.attempt(position::after_possessive) else { return };
    found.pop();
    let before = |at: usize, words| {
        at > first && found[at - 1].is_word() && tokens[found[at - 1].tokens.start].is(words)
    };
    let mut at = owner - usize::from(before(owner, any!("the")));
    if before(at, any!("on to at")) {
        at -= 1;
        found.remove(at);
    }
    found.insert(at, Found::new(phrase, start..cursor.at));
}

/// Rewrites "older than Ben by 2 years" as "2 years older than Ben".
#[inline(never)]
fn add_difference(found: &mut [Found], cursor: &mut Cursor, lexicon: &Lexicon) -> Option<()> {
    let earlier = found.iter_mut().rev().take_while(|found| !found.is_join()).find_map(|found| {
        match &mut found.phrase {
            Phrase::Comparison(comparison) if comparison.difference.is_none() => Some(comparison),
            _ => None,
        }
    })?;
    earlier.difference = Some(
        cursor.attempt(|cursor| comparison::difference(cursor, lexicon).filter(|_| cursor.at_a_break()))?,
    );
    Some(())
}

/// In "house 1 or 3" and "the first or last house", one noun serves both. Says whether it did.
#[inline(never)]
fn share_place_nouns(found: &mut [Found], tokens: &[Token], row: &Row) -> bool {
    let mut is_changed = false;
    let is_place = |found: &Found| matches!(found.phrase, Phrase::Settled(Kind::Thing(Thing::Houses(_))));
    for at in 2..found.len() {
        let number = tokens[found[at].tokens.start].whole(Numeral::Cardinal);
        let Some(number) = number.filter(|number| (1..=row.size).contains(number)) else { continue };
        let before = found[..at].iter().rev().take_while(|found| found.is_join()).count();
        let ends = tokens
            .get(found[at].tokens.end)
            .is_none_or(|next| next.is_grammar() || next.ending == Ending::S && next.is_verb());
        if found[at].tokens.len() == 1 && before > 0 && before < at && ends {
            let first = &found[at - before - 1];
            if is_place(first)
                && tokens[first.tokens.end - 1].number.is_some()
                && !found[at - 1].is(Kind::Join(Join::Stop))
            {
                let place = Phrase::Settled(Kind::Thing(Thing::Houses(Set::of(number - 1))));
                (found[at].phrase, is_changed) = (place, true);
            }
        }
    }
    is_changed
}
