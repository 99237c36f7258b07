//! Picks out of a clue the words that go with each value: "the tour starting at {}", "was bottled in {}".
//!
//! It takes only short phrases of a few plain shapes, and passes over all else.

use std::ops::Range;

use itertools::Itertools;

use super::english::{WORDS, definite};
use super::heading::{Heading, Sort, amount, has_people};
use crate::puzzle::{Atom, Formula, Number, Op, Puzzle, Quantity, Value};
use crate::read::lexicon::amount::Amount;
use crate::read::lexicon::data::words;
use crate::read::lexicon::dictionary::{
    ADVERB, ADVERSE, AGAINST, ARTICLE, AUXILIARY, DENIAL, Entry, FEMALE, KIN, MALE, NOUN, PERSON,
    PREPOSITION, RELATES, VERB,
};
use crate::read::lexicon::inflect::{Ending, third_person};
use crate::read::lexicon::names::{Likeness, Names};
use crate::read::lexicon::token::{Shape, Token, span_of, tokens_of};

const JOINTS: &str = words(WORDS, "joint");
const PRONOUNS: &str = words(WORDS, "pronoun");
/// The most words in a clue that is looked at, and in a pattern before and after its value.
const MAX_WORDS: usize = 120;
const MAX_BEFORE: usize = 8;
const MAX_AFTER: usize = 3;

/// What a phrase shows the rows to be.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Class {
    /// People, since a person's name is the subject of a verb.
    Named,
    Person,
    Thing,
    /// It suits things, but does not show that the rows are those: "Ana's car".
    Owned,
    #[default]
    Unknown,
}

#[derive(Default)]
pub(super) struct Sample {
    /// As in a voice.
    pub person: Option<String>,
    pub has: Option<String>,
    /// A predicate that is made from a subject: "is from {}", for "the guest from {}". Or from a comparison.
    pub implied: Option<String>,
    pub class: Class,
    /// Its noun for a row.
    pub head: Option<String>,
}

pub(super) struct Sentence<'a> {
    puzzle: &'a Puzzle,
    text: &'a str,
    /// The words of each mention are one token: `{}` if they are the value's own.
    tokens: Vec<Token>,
    /// Each value with the place of its token.
    pub mentions: Vec<(Value, usize)>,
}

impl<'a> Sentence<'a> {
    /// It looks only for these values.
    pub fn new(puzzle: &'a Puzzle, names: &Names, text: &'a str, values: &[Value]) -> Self {
        let (mut tokens, mut mentions) = (tokens_of(text), Vec::new());
        for at in 0..MAX_WORDS {
            let Some(rest @ [first, ..]) = tokens.get(at..) else { break };
            let named = names.spelt(rest, text).and_then(|named| {
                let value = named.values.into_iter().find(|value| values.contains(value))?;
                Some((value, named.length, if named.likeness == Likeness::Exact { "{}" } else { "{?}" }))
            });
            // `Names` leaves out bare numbers.
            let numbers = values.iter().filter_map(|&value| {
                let (own, name) = (names.spelling(value), puzzle.name(value));
                (!own.is_empty() && span_of(rest.get(..own.len())?).text(text) == name).then_some((
                    value,
                    own.len(),
                    "{}",
                ))
            });
            if let Some((value, length, mark)) = named.or_else(|| numbers.exactly_one().ok()) {
                let (span, entry) = (span_of(&rest[..length]), Entry::default());
                let slot = Token { text: mark.into(), span, shape: Shape::Digits(None), entry, ..*first };
                tokens.splice(at..at + length, [slot]);
                mentions.push((value, at));
            }
        }
        Self { puzzle, text, tokens, mentions }
    }

    /// The formula is what the sentence means.
    pub fn samples(&self, formula: &Formula) -> Vec<(Value, Sample)> {
        let (mut samples, mut from, mut subject) = (Vec::new(), 0, None);
        for &(value, at) in &self.mentions {
            let end = at + 1 + (at + 1..self.tokens.len()).take_while(|&word| self.trails(word)).count();
            let start = self.start(from..at);
            let pronoun = match &self.tokens[start..at] {
                [one, ..] if one.is("one") => 1,
                [the, other, ..] if the.is("the") && other.is("other") => 2,
                _ => 0,
            };
            // A verb such as "missed" gives no wording for having the value, and nor does one inside the subject.
            let is_sound = |holds| ties(formula, value, holds) && !self.is_verb(end);
            let found = match subject.filter(|_| pronoun > 0 || start == from) {
                Some(class) => Sample {
                    has: self.predicate(start + pronoun..end, at, is_sound),
                    class,
                    ..Sample::default()
                },
                None => self
                    .noun_phrase(start..end, (value, at), subject)
                    .unwrap_or(Sample { class: Class::Owned, ..Sample::default() }),
            };
            if subject.is_none() {
                subject = Some(found.class);
                samples.extend(self.compared(end, formula, found.class));
            }
            let is_whole = self.tokens.get(end).is_none_or(|next| next.is(JOINTS)) || self.is_verb(end);
            let is_short = at - start <= MAX_BEFORE && end - at <= MAX_AFTER + 1;
            if is_whole && is_short && (start..end).all(|word| self.is_plain(word, at)) {
                samples.push((value, found));
            }
            from = end;
        }
        samples
    }

    /// "paid {}", from the words after the subject of "Ana paid $2 more than Ben".
    fn compared(&self, start: usize, formula: &Formula, class: Class) -> Option<(Value, Sample)> {
        let Formula::Atom(atom) = formula else { return None };
        let [Quantity::Amount(category, _), Quantity::Amount(..)] = atom.quantities() else { return None };
        let (tokens, list) = (&self.tokens[start..self.mentions.get(1)?.1], self.puzzle.list(category));
        let way = tokens.iter().position(relates)?;
        let is_gap = |&at: &usize| is_adverb(&tokens[at]) || Amount::read(&tokens[at..]).is_some();
        let verb = &tokens[..(0..way).find(is_gap).unwrap_or(way)];
        let link = match Heading::of(list).sort {
            Sort::Moments { link, .. } if tokens[way].is("before after earlier later") => Some(link),
            Sort::Amounts if tokens[way].is("more less fewer") => None,
            _ => return None,
        };
        let is_plain =
            |(word, at): (&Token, usize)| !word.is("are were not") && self.is_plain(at, usize::MAX);
        let is_verb = (1..=MAX_AFTER).contains(&verb.len())
            && self.is_verb(start)
            && verb.iter().zip(start..).all(is_plain);
        let implied = Some(verb.iter().map(|word| &*word.text).chain(link).chain(["{}"]).join(" "));
        is_verb.then(|| (category.value(0), Sample { implied, class, ..Sample::default() }))
    }

    /// Where the last phrase among the words starts.
    fn start(&self, words: Range<usize>) -> usize {
        let last = words.clone().rev().find_map(|at| match &self.tokens[at] {
            word if word.is(JOINTS) || at == 0 && word.is("of") => Some(at + 1),
            word if relates(word) => Some(at + 1 + usize::from(self.tokens[at + 1].is("of to from"))),
            word => (word.has(ARTICLE) && self.is_complement(at)).then_some(at),
        });
        last.unwrap_or(words.start)
    }

    /// Whether the main verb "be" comes just before the word.
    fn is_complement(&self, at: usize) -> bool {
        let mut before = self.tokens[..at].iter().rev().skip_while(|token| token.is("not either"));
        before.next().is_some_and(|verb| verb.is_form_of("be"))
            && !before.next().is_some_and(|word| word.is(PRONOUNS))
    }

    /// Whether the word goes with a value before it: "the red *house*", "9 *years old*".
    fn trails(&self, at: usize) -> bool {
        let token = &self.tokens[at];
        let is_small =
            token.has(PREPOSITION | ARTICLE) || token.is(JOINTS) || token.is(PRONOUNS) || relates(token);
        token.is("'s %") || token.shape == Shape::Word && !is_small && !self.is_verb(at)
    }

    /// Whether the word is a verb that has a tense.
    fn is_verb(&self, at: usize) -> bool {
        let Some(token) = self.tokens.get(at) else { return false };
        let is_end = |next: &Token| next.has(AUXILIARY) || next.is(JOINTS) && !next.is("either");
        let has_object =
            self.tokens.get(at + 1).is_some_and(|next| !is_end(next) && next.entry.ending != Ending::Past);
        let may_be = at > 0 && !self.tokens[at - 1].is("'s") && !token.is_glued && !token.is_capital;
        match token.entry.ending {
            _ if token.has(AUXILIARY) => !token.is_capital,
            Ending::Past => may_be && (has_object || !token.has(NOUN)),
            Ending::S => may_be && has_object && token.has(VERB),
            Ending::None | Ending::Ing => false,
        }
    }

    /// Whether the word would be as true beside any other value in the place of the `slot`.
    fn is_plain(&self, at: usize, slot: usize) -> bool {
        let token = &self.tokens[at];
        let may_be_capital = at == 0 || at > slot || !token.span.text(self.text).contains(char::is_lowercase);
        let is_open = !token.is_closed() || token.entry.way.is_some() || token.entry.unit.is_some();
        let is_odd = token.entry.count.is_some() || is_adverb(token) || token.has(ADVERSE | AGAINST | DENIAL);
        token.has(PREPOSITION | ARTICLE | AUXILIARY)
            || token.is(PRONOUNS)
            || token.is("{} 's not one other $ £ € %")
            || token.shape == Shape::Word && (may_be_capital || !token.is_capital) && is_open && !is_odd
    }

    /// The words as they are written, with `{}` for the value.
    fn pattern(&self, words: Range<usize>, slot: usize) -> String {
        let (all, own) = (span_of(&self.tokens[words]), self.tokens[slot].span);
        let marked = format!(" {}{{}}{} ", &self.text[all.start..own.start], &self.text[own.end..all.end])
            .replace(['"', '“', '”', '*', '_', '.'], "")
            .replace(['‘', '’'], "'");
        definite(&marked.replace("'{}'", "{}").replace("{}' ", "{}'s ")).split_whitespace().join(" ")
    }

    /// The words as a predicate in the third person. `is_sound` is told whether they affirm it.
    fn predicate(&self, words: Range<usize>, slot: usize, is_sound: impl Fn(bool) -> bool) -> Option<String> {
        let (verb, rest) = self.tokens.get(words.start..slot)?.split_first()?;
        let is_denied = rest.first().is_some_and(|next| next.is("not"));
        let (verb, length) = match rest {
            [_, own, ..] if verb.is("does") && is_denied => (third_person(&own.text), 3),
            _ if verb.is("are were have do did does 's") || !self.is_verb(words.start) => return None,
            _ => (verb.text.to_string(), 1 + usize::from(is_denied)),
        };
        let rest = words.start + length..words.end;
        // "is Ana's mother" is not so of Ana's father, who shares her row.
        let is_odd = |word: &Token| word.is(PRONOUNS) || word.is("is was will") || word.has(DENIAL | KIN);
        let is_simple = !self.tokens[rest.clone()].iter().any(is_odd);
        (is_simple && is_sound(!is_denied)).then(|| format!("{verb} {}", self.pattern(rest, slot)))
    }

    /// `subject` is the class of the clue's first phrase, unless this is it.
    fn noun_phrase(
        &self,
        words: Range<usize>,
        (value, slot): (Value, usize),
        subject: Option<Class>,
    ) -> Option<Sample> {
        let (before, after) = (&self.tokens[words.start..slot], &self.tokens[slot + 1..words.end]);
        let has_article = before.first().is_some_and(|first| first.has(ARTICLE));
        let rest = self.pattern(words.start + usize::from(has_article)..words.end, slot);
        let person = Some(if has_article { format!("the {rest}") } else { rest });
        let class_of = |head: &Token, otherwise| match () {
            () if head.is("one") => Class::Unknown,
            () if head.has(PERSON) => Class::Person,
            () => otherwise,
        };
        let is_narrow =
            |noun: &Token| noun.is("one") || noun.has(FEMALE | MALE) || noun.is_plural() || noun.is_capital;
        let head = |noun: &Token| (!is_narrow(noun)).then(|| noun.text.to_string());
        if before.iter().all(|word| word.has(ARTICLE) || word.shape == Shape::Sign) {
            let (class, head) = match after {
                [] => (self.class_of_bare(has_article, (value, slot), subject)?, None),
                [own, .., noun] if own.is("'s") && noun.is_form_of("name surname") => return None,
                [own, .., noun] if own.is("'s") && noun.has(KIN) => (Class::Owned, None),
                [own, .., noun] if own.is("'s") => (class_of(noun, Class::Owned), head(noun)),
                [.., noun] if noun.is("'s") || !has_article && !noun.is_capital => return None,
                [.., noun] => (class_of(noun, Class::Thing), head(noun).filter(|_| !noun.has(PERSON))),
            };
            return Some(Sample { person, class, head, ..Sample::default() });
        }
        // "The", a noun or two, and then what ties it to the value.
        let is_participle = |word: &Token| matches!(word.entry.ending, Ending::Past | Ending::Ing);
        let ties = |word: &Token| word.is(PRONOUNS) || word.has(PREPOSITION) || is_participle(word);
        let at = (2..before.len().min(4)).find(|&at| has_article && ties(&before[at]))?;
        let (noun, link, start) = (&before[at - 1], &before[at], words.start + at);
        let class = if link.is("who") { Class::Person } else { class_of(noun, Class::Thing) };
        let head = head(noun).filter(|_| at == 2 && !link.is("of"));
        if before.iter().any(|word| word.is(PRONOUNS)) {
            let has = self.predicate(start + 1..words.end, slot, |holds| holds && link.is(PRONOUNS))?;
            return Some(Sample { has: Some(has), class, head, ..Sample::default() });
        }
        let has_link = before[at + 1..].iter().any(|word| word.has(PREPOSITION));
        let implied = match link.entry.ending {
            _ if at > 2 => None,
            _ if link.is("with") => Some(("has", start + 1)),
            Ending::Past => has_link.then_some(("was", start)),
            ending => {
                (link.is("from in on at") || ending == Ending::Ing && has_link).then_some(("is", start))
            }
        };
        let implied = implied.map(|(verb, start)| format!("{verb} {}", self.pattern(start..words.end, slot)));
        // Not everybody is "the woman from" somewhere, and "the brother of Ana" is not Ana.
        let person = person.filter(|_| !noun.has(FEMALE | MALE | KIN));
        Some(Sample { person, implied, class, head, ..Sample::default() })
    }

    /// For a value that stands alone. `None` where it may not stand for a row.
    fn class_of_bare(
        &self,
        has_article: bool,
        (value, slot): (Value, usize),
        subject: Option<Class>,
    ) -> Option<Class> {
        let (list, name) = (self.puzzle.list(value.category), self.puzzle.name(value));
        let is_of_people = list.is_of_people || has_people(list);
        match subject {
            _ if is_of_people && !has_article && self.is_verb(slot + 1) => Some(Class::Named),
            _ if is_of_people => Some(Class::Unknown),
            _ if amount(name).is_some() || !has_article && !name.starts_with(char::is_uppercase) => None,
            _ if has_article && Heading::of(list).is_identity => Some(Class::Person),
            Some(class) if has_article && self.is_complement(slot - 1) => Some(class),
            _ => Some(subject.map_or(Class::Thing, |_| Class::Owned)),
        }
    }
}

fn is_adverb(token: &Token) -> bool {
    token.has(ADVERB) && !token.has(NOUN)
}

/// Whether the word sets one row beside another: "before", "older".
fn relates(token: &Token) -> bool {
    token.has(RELATES) || token.compares()
}

/// Whether a part of the formula puts the value in one row with another, or else keeps the two apart.
fn ties(formula: &Formula, value: Value, holds: bool) -> bool {
    match formula {
        Formula::Atom(Atom::Compare(a, op, b)) => {
            let [a, b] = [a, b].map(|term| term.quantity.placed().filter(|_| term.offset == Number::ZERO));
            *op == if holds { Op::Eq } else { Op::Ne }
                && a.zip(b).is_some_and(|(a, b)| a == value || b == value)
        }
        Formula::Not(inner) => ties(inner, value, !holds),
        _ => formula.parts().any(|part| ties(part, value, holds)),
    }
}
