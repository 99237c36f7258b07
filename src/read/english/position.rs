//! Phrases about places in a row: "the third house", "just left of", "next to each other".

use super::cursor::Cursor;
use super::phrase::Phrase;
use super::piece::{Kind, Relation, Thing};
use super::token::{Numeral, Token};
use super::units::Unit;
use super::vocabulary::{BETWEEN, Class, NEAR, NUMBER, PLACE, PLACE_NOUN, SIDE, Traits, is_same_noun};
use super::word::{Words, any, is_in, run};
use crate::puzzle::{Op, Set};

const ADJACENT: Words = any!("directly immediately exactly just right straight");
const ANY_GAP: Words = any!("somewhere anywhere further farther");
const SIDES: Words = any!("left right");
const NEIGHBOUR: Words = any!("neighbor neighbour neighbors neighbours");

/// Why a phrase about a place cannot be read.
#[derive(Clone, Copy, Debug)]
pub enum Refusal {
    NoSuchPlace,
    WhichPlace,
    WhichEnd,
}

impl Refusal {
    pub fn message(self, size: usize) -> String {
        match self {
            Self::NoSuchPlace => format!("there is no such place: the houses are 1 to {size}"),
            Self::WhichPlace => format!("it is not clear which of {size} places this is"),
            Self::WhichEnd => {
                "say which end: \"the last house\", \"the far left\" or \"one of the ends\"".into()
            }
        }
    }
}

/// What a puzzle's row is like.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub size: usize,
    /// What its story counts as many of as there are places: "five wizards", "five towers".
    pub nouns: [&'a str; 3],
}

impl<'a> Row<'a> {
    pub fn of(size: usize) -> Self {
        Self { size, nouns: [""; 3] }
    }

    pub fn is_place_noun(&self, token: &Token) -> bool {
        let is_own = || self.nouns.iter().any(|noun| is_same_noun(noun, token.text()));
        match token.class {
            Class::House => true,
            Class::Plain | Class::Verb | Class::Unknown => token.has(PLACE_NOUN) || is_own(),
            _ => false,
        }
    }

    /// Takes the plurals that go with the number that `tokens` start with.
    pub fn learn_nouns(&mut self, tokens: &[Token<'a>]) {
        let counted = tokens.windows(3).filter(|three| three[0].number == tokens[0].number);
        let plurals = counted.filter_map(|three| {
            three[1..].iter().take_while(|word| !word.is_grammar()).find(|word| word.text().ends_with('s'))
        });
        let free = self.nouns.iter_mut().filter(|slot| slot.is_empty());
        free.zip(plurals.filter(|noun| Unit::of(noun).is_none()))
            .for_each(|(slot, noun)| *slot = noun.text());
    }

    /// Whether places can be counted in it: "two people between".
    fn is_counter(&self, token: &Token) -> bool {
        matches!(token.class, Class::Person | Class::Kin) || self.is_place_noun(token)
    }

    fn everywhere(&self) -> Set {
        Set::below(self.size)
    }

    fn ends(&self) -> Set {
        Set::of(0) | Set::of(self.size - 1)
    }

    /// House `number`, counted from 1.
    fn nth(&self, number: usize, from_right: bool) -> Phrase {
        match number.checked_sub(1).filter(|&index| index < self.size) {
            Some(index) => houses(Set::of(if from_right { self.size - 1 - index } else { index })),
            None => Phrase::Refused(Refusal::NoSuchPlace),
        }
    }

    /// `keys` are those of the words ahead.
    pub fn phrase(&self, cursor: &mut Cursor, keys: Traits) -> Option<Phrase> {
        let mut near = |needed: Traits, pattern: fn(&Self, &mut Cursor) -> Option<Phrase>| {
            (needed & keys != 0).then(|| cursor.attempt(|cursor| pattern(self, cursor)))?
        };
        near(BETWEEN, Self::gap)
            .or_else(|| near(NEAR, Self::mutual))
            .or_else(|| near(SIDE, Self::side))
            .or_else(|| near(NEAR, Self::distance))
            .or_else(|| near(BETWEEN, Self::between))
            .or_else(|| near(SIDE, Self::end))
            .or_else(|| near(NUMBER | PLACE, Self::numbered))
            .or_else(|| near(PLACE, Self::described))
    }

    /// "at least two houses".
    fn count(&self, cursor: &mut Cursor) -> Option<(Op, usize)> {
        cursor.tokens[cursor.at..]
            .iter()
            .take(4)
            .find(|token| token.number.is_some() || token.word == "single")?;
        let bounds = [
            (run!("at", "least"), Op::Ge),
            (run!("at", "most"), Op::Le),
            (run!("more", "than"), Op::Gt),
            (run!("fewer less", "than"), Op::Lt),
        ];
        let op = bounds.into_iter().find(|(words, _)| cursor.all(*words)).map_or(Op::Eq, |found| found.1);
        cursor.skip(any!("exactly just only precisely"));
        let count =
            cursor.whole(Numeral::Cardinal).or_else(|| cursor.all(run!("a", "single")).then_some(1))?;
        cursor.skip(any!("other"));
        cursor.when(|token| self.is_counter(token))?;
        Some((op, count.min(1000)))
    }

    /// "there are two houses between", "two houses separate", "separated by one house from".
    fn gap(&self, cursor: &mut Cursor) -> Option<Phrase> {
        let is_passive = cursor.all(run!("separated", "by"));
        let is_there = cursor.all(run!("there", "is are was were stands stand sits sit"));
        let none = |cursor: &mut Cursor| {
            (is_there && cursor.skip(any!("no")) && cursor.when(|token| self.is_counter(token)).is_some())
                .then_some((Op::Eq, 0))
        };
        let (op, count) = cursor.attempt(|cursor| self.count(cursor)).or_else(|| cursor.attempt(none))?;
        if matches!(op, Op::Le | Op::Lt) {
            return None;
        }
        let relation = Relation::Distance(op, count + 1);
        if is_passive {
            return Some(Phrase::Settled(if cursor.skip(any!("from")) {
                Kind::Relation(relation)
            } else {
                Kind::Mutual(relation)
            }));
        }
        cursor.when(|token| matches!(token.class, Class::Be | Class::Dwell));
        cursor.skip(any!("in"));
        cursor.take(any!("between separate separates separating"))?;
        Some(Phrase::Settled(if cursor.skip(any!("them")) {
            Kind::Mutual(relation)
        } else {
            Kind::Gap(relation)
        }))
    }

    /// Relations that come after all the people in them.
    fn mutual(&self, cursor: &mut Cursor) -> Option<Phrase> {
        let counter = |cursor: &mut Cursor| cursor.when(|token| self.is_counter(token)).is_some();
        let mutual = |relation| Some(Phrase::Settled(Kind::Mutual(relation)));
        if let Some((op, count)) =
            cursor.attempt(|cursor| self.count(cursor).filter(|_| cursor.skip(any!("apart"))))
        {
            return mutual(Relation::Distance(op, count));
        }
        let parity = cursor.attempt(|cursor| {
            cursor.take(any!("same different opposite")).filter(|_| cursor.skip(any!("parity parities")))
        });
        if let Some(word) = parity {
            let relation = Relation::Parity { same: word == "same" };
            counter(cursor);
            return if cursor.skip(any!("as from to")) {
                Some(Phrase::Settled(Kind::Relation(relation)))
            } else {
                mutual(relation)
            };
        }
        if cursor.all(run!("opposite", "ends")) {
            cursor.attempt(|cursor| {
                cursor.all(run!("of", "the")).then(|| cursor.when(|token| !token.is_grammar()))?
            });
            return mutual(Relation::Distance(Op::Eq, self.size - 1));
        }
        cursor.skip(any!("immediate direct"));
        let is_mutual = cursor.all(run!("side", "by", "side"))
            || cursor
                .attempt(|cursor| {
                    (cursor.skip(any!("adjacent neighboring neighbouring adjoining consecutive"))
                        && (counter(cursor) || cursor.at_a_break()))
                    .then_some(())
                })
                .is_some()
            || cursor.all(run!("next", "door", "neighbors neighbours"))
            || cursor.skip(any!("neighbors neighbours"));
        (is_mutual && cursor.at_a_break()).then(|| mutual(Relation::NEXT_TO))?
    }

    /// "two houses to the left of", "on the immediate left or right of", "left-hand neighbour of".
    fn side(&self, cursor: &mut Cursor) -> Option<Phrase> {
        let count = cursor.attempt(|cursor| self.count(cursor));
        let is_next = cursor.all(run!("next", "door"));
        let adverb = cursor.attempt(|cursor| {
            cursor
                .take(ADJACENT)
                .filter(|_| !cursor.sees(any!("of hand side or")))
                .or_else(|| cursor.take(ANY_GAP))
        });
        cursor.skip(any!("to on at"));
        cursor.skip(any!("the"));
        let is_immediate = cursor.skip(any!("immediate direct"))
            || is_next
            || adverb.is_some_and(|adverb| is_in(adverb, ADJACENT));
        let right = cursor.take(SIDES)? == "right";
        let either = cursor.attempt(|cursor| {
            cursor.take(any!("or"))?;
            cursor.skip_each(run!("to on", "the", "immediate direct"));
            cursor.take(if right { any!("left") } else { any!("right") })
        });
        cursor.skip_each(run!("hand", "side"));
        let is_immediate = cursor.skip(NEIGHBOUR) || is_immediate;
        cursor.take(if adverb.is_some_and(|adverb| adverb.ends_with("ther")) {
            any!("of than")
        } else {
            any!("of")
        })?;
        let relation = match (count, either.is_some(), is_immediate, adverb) {
            (Some((Op::Le | Op::Lt, _)), ..) => return None,
            (Some((op, houses)), false, ..) => Relation::Side { right, op, houses },
            (Some((op, houses)), true, ..) => Relation::Distance(op, houses),
            (None, true, false, Some(_)) => Relation::Different,
            (None, true, ..) => Relation::NEXT_TO,
            (None, false, true, _) => Relation::exactly(right, 1),
            (None, false, false, Some(_)) => Relation::somewhere(right),
            (None, false, false, None) => return Some(Phrase::Side { right }),
        };
        Some(Phrase::Settled(Kind::Relation(relation)))
    }

    /// "next to", "two doors down from", "a neighbour who".
    fn distance(&self, cursor: &mut Cursor) -> Option<Phrase> {
        let away = cursor.attempt(|cursor| {
            let count = self.count(cursor).filter(|(op, _)| !matches!(op, Op::Le | Op::Lt))?;
            // "The 2 people from Rome" counts no distance.
            // Up and down have a direction only among floors.
            let is_upright = cursor.previous()?.lemma.is(any!("floor storey story shelf"));
            let has_adverb = cursor.skip(if is_upright {
                any!("away apart")
            } else {
                any!("away down up along over apart")
            });
            let is_place = self.is_place_noun(&cursor.tokens[cursor.at - 1]);
            (cursor.skip(any!("from")) && (has_adverb || is_place)).then_some(count)
        });
        let relation = away.map_or(Relation::NEXT_TO, |(op, houses)| Relation::Distance(op, houses));
        if away.is_none() {
            cursor.skip(ADJACENT);
            let next_door = cursor.all(run!("next", "door"));
            cursor.skip(any!("immediate direct"));
            let is_next = match cursor.take(any!("next adjacent beside alongside neighbor neighbour neighbors neighbours neighboring neighbouring adjoins")) {
                Some("next" | "adjacent") => cursor.skip(any!("to")),
                Some("neighbor" | "neighbour") => cursor.skip(any!("of to")) || cursor.sees(any!("who that with whose")),
                Some(_) => (cursor.skip(any!("of with to")), true).1,
                None => next_door && cursor.skip(any!("to")),
            };
            is_next.then_some(())?;
        }
        let is_mutual = cursor.all(run!("each", "other")) || cursor.all(run!("one", "another"));
        Some(Phrase::Settled(if is_mutual { Kind::Mutual(relation) } else { Kind::Relation(relation) }))
    }

    fn between(&self, cursor: &mut Cursor) -> Option<Phrase> {
        let adjacent = cursor
            .take(any!("sandwiched"))
            .into_iter()
            .chain(cursor.take(ADJACENT))
            .last()
            .map(|_| true)
            .or_else(|| cursor.take(ANY_GAP).map(|_| false));
        cursor.skip(any!("in"));
        cursor.take(any!("between"))?;
        Some(adjacent.map_or(Phrase::Between, |adjacent| {
            Phrase::Settled(Kind::Relation(Relation::Between { adjacent }))
        }))
    }

    /// "the far left", "one of the ends", "the leftmost house".
    fn end(&self, cursor: &mut Cursor) -> Option<Phrase> {
        let one_of = cursor.all(run!("one", "of", "the"));
        let either = !one_of && cursor.skip(any!("either one an"));
        let _ = one_of && cursor.skip(any!("two"));
        let far = cursor.skip(any!("far extreme very farthest furthest"));
        let _ = far && (cursor.all(run!("to on", "the")));
        let side = cursor
            .take(any!("leftmost rightmost"))
            .map(|word| (word, true))
            .or_else(|| cursor.take(SIDES).map(|word| (word, cursor.skip(any!("most")) || far)));
        let _ = side.is_some() && cursor.skip(any!("hand"));
        let end = cursor.take(any!("end ends outer outermost"));
        let has_noun = cursor.when(|token| self.is_counter(token) && !token.is(any!("one"))).is_some()
            || side.is_some() && cursor.skip(any!("side"));
        match (side, end) {
            (Some((side, true)), _) | (Some((side, false)), Some(_)) => {
                Some(self.nth(1, side.starts_with("right")))
            }
            (None, Some(end))
                if !far
                    && (one_of
                        || either
                        || has_noun
                        || end == "ends"
                            && cursor.tokens[..cursor.at - 1]
                                .last()
                                .is_some_and(|token| token.word == "the")) =>
            {
                Some(houses(self.ends()))
            }
            (None, Some("end"))
                if cursor.tokens[..cursor.at - 1].last().is_some_and(|token| token.word == "the") =>
            {
                Some(Phrase::Refused(Refusal::WhichEnd))
            }
            _ => None,
        }
    }

    /// "house 3", "the third house", "second from the right", "the second to last seat".
    fn numbered(&self, cursor: &mut Cursor) -> Option<Phrase> {
        let by_number = cursor.attempt(|cursor| {
            cursor.when(|token| self.is_place_noun(token) || token.word == "number")?;
            let _ = cursor.skip(any!("number no")) && cursor.skip(any!("."));
            cursor.whole(Numeral::Cardinal).filter(|_| {
                !cursor.sees(any!("of")) && cursor.peek().is_none_or(|next| !self.is_place_noun(next))
            })
        });
        if let Some(number) = by_number {
            return Some(self.nth(number, false));
        }
        let nth = cursor.whole(Numeral::Ordinal).or_else(|| {
            cursor.attempt(|cursor| cursor.take(any!("next")).filter(|_| cursor.sees(any!("to"))).map(|_| 2))
        });
        let last = cursor.attempt(|cursor| {
            let _ = nth.is_some() && cursor.skip(any!("to from")) && cursor.skip(any!("the"));
            cursor.take(any!("last")).or_else(|| {
                cursor
                    .take(any!("final"))
                    .filter(|_| cursor.peek().is_some_and(|next| self.is_place_noun(next)))
            })
        });
        if last.is_none() && cursor.previous().is_some_and(|token| token.word == "next") {
            return None;
        }
        let is_last_but_one = last.is_some() && cursor.all(run!("but", "one"));
        let penultimate = (is_last_but_one || cursor.skip(any!("penultimate"))).then_some(2);
        let (nth, mut from_right) =
            (nth.or(penultimate).or(last.map(|_| 1))?, last.is_some() || penultimate.is_some());
        let noun = cursor.when(|token| self.is_counter(token));
        let side = cursor.attempt(|cursor| {
            cursor
                .all(run!("from on", "the"))
                .then(|| cursor.take(any!("left right end")))?
                .filter(|_| !cursor.sees(any!("of")))
        });
        if let Some(side) = side {
            from_right = side != "left";
            cursor.skip(any!("end"));
        }
        let is_placed = side.is_some()
            || noun
                .is_some_and(|noun| self.is_place_noun(noun) && !noun.lemma.is(any!("place spot position")));
        let is_adverb = noun.is_none()
            && cursor.peek().is_some_and(|next| {
                !next.is_grammar() && (!next.is_verb() || next.ending == super::vocabulary::Ending::Ed)
            });
        match () {
            () if is_placed => Some(self.nth(nth, from_right)),
            () if is_adverb => None,
            () => Some(Phrase::Nth { nth, from_end: from_right, is_placed: noun.is_some() }),
        }
    }

    /// "the middle house", "an odd position", "the top floor".
    fn described(&self, cursor: &mut Cursor) -> Option<Phrase> {
        let is_definite = cursor.previous().is_some_and(|token| token.word == "the");
        if let Some(end) = cursor.attempt(|cursor| {
            (cursor.skip(any!("very")), cursor.take(any!("front back")).filter(|_| is_definite)).1
        }) {
            let is_whole = cursor.peek().is_none_or(|next| next.is_grammar() || next.is_verb());
            return is_whole.then_some(Phrase::Nth { nth: 1, from_end: end == "back", is_placed: true });
        }
        let one_of = cursor.all(run!("one", "of", "the"));
        let word = cursor.take(any!("middle center centre central odd even top bottom"))?;
        cursor.skip(any!("numbered"));
        let noun = cursor.when(|token| self.is_counter(token) || token.is(any!("number numbers")));
        let is_bare = is_definite && cursor.peek().is_none_or(|next| next.is_grammar() || next.is_verb());
        match word {
            "odd" | "even" => {
                noun.map(|_| houses(Set::matching(self.size, |index| (index % 2 == 0) == (word == "odd"))))
            }
            "top" | "bottom" => noun
                .filter(|noun| noun.lemma.is(any!("floor storey story")))
                .map(|_| self.nth(1, word == "top")),
            _ if noun.is_none() && !is_bare => None,
            _ if one_of && self.size == 4 => Some(houses(self.everywhere() - self.ends())),
            _ if self.size % 2 == 1 && !one_of => Some(houses(Set::of(self.size / 2))),
            _ => Some(Phrase::Refused(Refusal::WhichPlace)),
        }
    }
}

fn houses(set: Set) -> Phrase {
    Phrase::Settled(Kind::Thing(Thing::Houses(set)))
}

/// What follows "Ana's" in "Ana's neighbour" and "on Ana's immediate left".
pub fn after_possessive(cursor: &mut Cursor) -> Option<Phrase> {
    let is_immediate = cursor.all(run!("next", "door")) || cursor.skip(any!("immediate direct"));
    let right = cursor.take(SIDES).map(|side| side == "right");
    cursor.skip_each(if right.is_some() { run!("hand", "side") } else { &[] });
    let relation = match (right, cursor.skip(any!("neighbor neighbour"))) {
        (None, true) => Relation::NEXT_TO,
        (Some(right), true) => Relation::exactly(right, 1),
        (Some(right), false) if is_immediate => Relation::exactly(right, 1),
        (Some(right), false) => return Some(Phrase::Side { right }),
        (None, false) => return None,
    };
    Some(Phrase::Settled(Kind::Relation(relation)))
}
