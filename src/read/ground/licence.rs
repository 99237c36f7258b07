//! Whether each word of a parse is used in a way that is known. Being in the dictionary is no licence.

use std::ops::Range;

use compact_str::CompactString;
use itertools::Itertools;

use super::state::{Ground, Referent, Sort};
use crate::read::error::Span;
use crate::read::grammar::{Class, Node, Tree};
use crate::read::lexicon::amount::month;
use crate::read::lexicon::dictionary::{
    AGAINST, AGENT, CLOSE, DWELL, Ending, KIN, NOUN, NUMERAL, PERSON, RELATES, STEP, THING, TIME, VERB,
    converses, is_thing, opposites, verb_of,
};
use crate::read::lexicon::frame::{
    ALONE, Frame, HEAD, INFINITIVE, Kinds, LACKS, Link, MODIFIED, MODIFIER, OBJECT, OWNED, PERSONS, PLACES,
    THINGS, TOPICAL, UNLISTED, frames,
};
use crate::read::lexicon::measure::{ACROSS, COUNT, Degree, EAST, NORTH, WHEN};
use crate::read::lexicon::token::{Shape, Token, Tokens};
use crate::read::setting::scale::{Axis, Scale};
use crate::read::setting::usage::Habit;

/// What a word joins its row to, and how.
#[derive(Clone, Copy, Debug)]
pub struct Use {
    /// The word's first token. A preposition that no verb or noun governs stands for itself.
    pub word: usize,
    pub link: Link,
    pub axis: Option<Axis>,
    pub kinds: Kinds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Licence {
    /// A rule gives it a meaning.
    Grammar,
    /// It names a listed value.
    Value,
    /// The core table has it, for this kind of list.
    Core,
    /// The puzzle uses it of this list, or of its rows.
    Own,
    /// Another clue uses it in the same way.
    Habit,
}

/// One use of a word.
#[derive(Clone, Debug)]
pub struct Word {
    pub span: Span,
    /// `None` if it is left over.
    pub licence: Option<Licence>,
    /// `None` if no habit could license it.
    pub habit: Option<Habit>,
    /// Whether it could change what is said beyond denying it or turning it round: it stands beside an amount, an
    /// ordinal, a negation or a relation, or is known to mean something else with its list.
    pub is_weighty: bool,
}

impl Word {
    /// Its habit, and whether it has a licence without that.
    pub fn heard(&self) -> Option<(&Habit, bool)> {
        Some((self.habit.as_ref()?, self.licence.is_some()))
    }
}

impl Ground<'_> {
    /// Notes that a word joins its row to this one.
    pub fn note(&mut self, word: usize, link: Link, object: Referent) {
        self.uses.push(Use { word, link, axis: object.axis, kinds: self.kinds(object) });
    }

    fn kinds(&self, object: Referent) -> Kinds {
        let scales = self.scales_of(object.axis);
        let measured = scales.fold(0, |all, scale| all | scale.kinds());
        let listed = match object.axis {
            Some(Axis::List(list)) => self.setting.heading(list).kinds,
            Some(Axis::Houses) | None => 0,
        };
        match object.sort {
            _ if listed == LACKS => LACKS,
            Sort::Home => PLACES,
            // To bake 12 is to bake things.
            Sort::Amount if measured == Kinds::from(COUNT) => measured | THINGS,
            Sort::Amount => measured,
            Sort::Person | Sort::Name => PERSONS | THINGS,
            Sort::Any | Sort::Thing if object.axis == Some(Axis::Houses) => measured,
            Sort::Any | Sort::Thing => THINGS | listed | measured,
        }
    }

    /// Every word of a parse that has been grounded, but for those of its asides. `leaves` are in order.
    pub fn licences(&self, tree: &Tree, leaves: &[(Class, Range<usize>)]) -> Vec<Word> {
        let is_read = |at: usize| !self.asides.iter().any(|aside| aside.contains(&at));
        let (mut words, mut at) = (Vec::with_capacity(leaves.len() + 4), self.words.start);
        let end = (Class::End, self.words.end..self.words.end);
        for (class, leaf) in leaves.iter().chain([&end]) {
            for spelt in (at..leaf.start).filter(|&at| is_read(at)) {
                let uses = self.uses.iter().filter(|own| own.word == spelt);
                words.extend(uses.map(|own| self.word(Class::Verb, spelt..spelt + 1, *own)));
                words.push(self.licensed(spelt..spelt + 1, Some(Licence::Grammar)));
            }
            at = at.max(leaf.end);
            if leaf.is_empty() || !is_read(leaf.start) {
                continue;
            }
            let mut uses = self.uses.iter().filter(|own| own.word == leaf.start).copied().peekable();
            let is_kept =
                || tree.find(&|node| matches!(node.op, Node::Leaf(_)) && node.words == *leaf).is_some();
            let closed = match class {
                _ if uses.peek().is_some() && !matches!(class, Class::Step | Class::Time) => None,
                Class::Value | Class::Doing => Some(is_kept().then_some(Licence::Value)),
                Class::Noun | Class::Person | Class::Verb | Class::Part | Class::Adverb | Class::Particle => {
                    None
                }
                Class::Any => Some(None),
                _ => Some(Some(Licence::Grammar)),
            };
            if let Some(licence) = closed {
                words.push(self.licensed(leaf.clone(), licence));
                continue;
            }
            let is_next_noun = |(next, own): &(Class, Range<usize>)| {
                own.start == leaf.end && matches!(next, Class::Noun | Class::Person)
            };
            let is_modifier = *class == Class::Noun && leaves.iter().any(is_next_noun);
            let (link, kinds) = if is_modifier { (MODIFIER, THINGS) } else { (ALONE, 0) };
            let alone = uses.peek().is_none().then_some(Use { word: leaf.start, link, axis: None, kinds });
            words.extend(uses.chain(alone).map(|own| self.word(*class, leaf.clone(), own)));
        }
        words
    }

    fn licensed(&self, words: Range<usize>, licence: Option<Licence>) -> Word {
        Word { span: self.lattice.span(words), licence, habit: None, is_weighty: true }
    }

    fn word(&self, class: Class, words: Range<usize>, used: Use) -> Word {
        let (token, span) = (&self.lattice.tokens[words.start], self.lattice.span(words.clone()));
        let (licence, is_noun) = match class {
            // It may run either way, however often it is made.
            _ if used.link == UNLISTED => {
                return Word { span, licence: None, habit: None, is_weighty: false };
            }
            // A word of direction says something that its parse has lost: "from west to east".
            Class::Noun
                if token.entry.way.is_some_and(|(way, degree)| {
                    degree == Degree::Other && way.best & (ACROSS | EAST | NORTH) != 0
                }) && used.axis.is_none() =>
            {
                return self.licensed(words, None);
            }
            // A participle that is joined to nothing describes, as any adjective does.
            Class::Part if used.link == ALONE => (self.own(token, None), false),
            Class::Verb | Class::Part => (self.of_verb(&words, used), false),
            Class::Noun | Class::Person => (self.of_noun(token, used), true),
            Class::Adverb => {
                // Before a relation, "just" says how close, and "first" is a place unless a verb follows.
                let next = self.tokens(words.end..words.end + 1);
                let is_telling = token.has(CLOSE) && next.has_trait(RELATES)
                    || token.is_ordinal()
                        && (!next.has_trait(VERB) || self.before(words.start).has_word("the"));
                let is_core = !frames("adverb", token.entry.base).is_empty() && !is_telling;
                let licence = is_core.then_some(Licence::Core).or(self.own(token, None));
                return Word { span, licence, habit: None, is_weighty: self.is_exposed(&words) };
            }
            _ => (self.own(token, None), false),
        };
        let own = frames("verb", self.lattice.lemma(&words)).iter().filter(|frame| frame.has(used.link));
        let served = own.fold(0, |all, frame| all | frame.kinds);
        let is_misused = !is_noun && served != 0 && served & !TOPICAL == 0 && used.kinds & TOPICAL != 0;
        // On a scale, "sold for $5" and "sold for more" are one use.
        let is_measured = self.has_scale(used.axis);
        // A noun that only stands for a row does so whatever picks the row out.
        let is_of_row =
            is_noun && frames("noun", "*thing").iter().any(|frame| frame.serves(used.link, used.kinds));
        let (link, axis) = match used.axis {
            None if used.link == MODIFIER => (ALONE, None),
            _ if is_of_row => (HEAD, None),
            axis => (if is_measured { OBJECT } else { used.link }, axis),
        };
        let root = self.tokens(words.clone()).iter().map(Token::root).collect();
        let habit = Habit { root, is_noun, link, axis };
        let is_weighty = licence.is_none() && (is_misused || self.is_exposed(&words));
        Word { span, licence, habit: (!is_misused).then_some(habit), is_weighty }
    }

    /// The licence of a word that the puzzle has for its rows, and for this list or, with `None`, for any.
    fn own(&self, word: &Token, axis: Option<Axis>) -> Option<Licence> {
        self.setting.is_own(word.root(), axis).then_some(Licence::Own)
    }

    fn of_verb(&self, words: &Range<usize>, Use { link, axis, kinds, .. }: Use) -> Option<Licence> {
        let (token, lemma) = (&self.lattice.tokens[words.start], self.lattice.lemma(words));
        let serves = |frames: &[Frame]| frames.iter().any(|frame| frame.serves(link, kinds));
        let (core, is_plain) = (frames("verb", lemma), serves(frames("copula", "be")));
        if token.is_closed() && words.len() == 1 {
            return is_plain.then_some(Licence::Grammar);
        }
        // A list that is headed by one event dates no other: to leave is not to arrive, nor to be sold to be painted.
        let is_done = kinds & Kinds::from(WHEN) != 0 && core.iter().any(|frame| frame.serves(OBJECT, THINGS));
        let is_other = |own: &Token| {
            opposites(lemma).contains(&own.entry.base)
                || is_done && own.entry.ending == Ending::Past && own.root() != token.root()
        };
        if matches!(axis, Some(Axis::List(list)) if self.setting.heading(list).name.iter().any(is_other)) {
            return None;
        }
        let next = (link == INFINITIVE).then_some("to");
        let root: CompactString = self.tokens(words.clone()).iter().map(Token::root).chain(next).collect();
        let is_opposed = token.has(AGAINST);
        let is_told = match axis {
            Some(Axis::List(list)) if is_opposed => self.setting.heading(list).dislikes,
            _ => self.setting.is_own(&root, axis) && !is_opposed,
        };
        let is_free = !is_opposed && kinds != LACKS && (link == ALONE || serves(frames("verb", "*")));
        let is_core = serves(core) || !core.is_empty() && is_free;
        match () {
            () if is_told && is_plain || is_free && self.setting.is_own(&root, None) => Some(Licence::Own),
            () => is_core.then_some(Licence::Core),
        }
    }

    fn of_noun(&self, token: &Token, Use { link, axis, kinds, .. }: Use) -> Option<Licence> {
        let serves = |frames: &[Frame]| frames.iter().any(|frame| frame.serves(link, kinds));
        // Any noun may be joined as "be" is, and some links are of nouns alone.
        let is_plain = serves(frames("copula", "be")) || serves(frames("noun", "item"));
        let core = frames("noun", token.entry.base);
        let is_agent = [MODIFIED, OWNED, "of"].contains(&link) && token.has(PERSON) && {
            let verb = verb_of(token.text.strip_suffix('s').unwrap_or(&token.text));
            verb.is_some_and(|verb| {
                verb.traits & AGAINST == 0
                    && frames("verb", verb.base).iter().any(|frame| frame.serves(OBJECT, kinds))
            })
        };
        let is_topical = |list| {
            let heading = self.setting.heading(list);
            heading.pull(token) > 0
                && (!token.has(VERB) || heading.is(token.entry.base) || axis == Some(Axis::List(list)))
                && (axis.is_none() || axis == Some(Axis::List(list)) || token.entry.ending == Ending::None)
                || axis == Some(Axis::List(list))
                    && converses(token.entry.base).any(|word| heading.has_lemma(word))
        };
        // "On Monday morning" bears on a list of hours too.
        let narrows = || {
            let is_of_it = |scale: &Scale| {
                scale.is_of_moments() && Some(scale.axis) != axis && token.entry.part.copied() == scale.unit
            };
            link == MODIFIED && self.setting.scales.iter().any(is_of_it)
        };
        let is_measure = || {
            let mut scales =
                self.setting.scales.iter().filter(|scale| axis.is_none_or(|axis| axis == scale.axis));
            let way = token.entry.way.filter(|way| way.1 == Degree::Adjective && axis.is_some());
            token.has(NUMERAL)
                || token.has(STEP) && link != MODIFIER && (!token.has(TIME) || link == OWNED)
                || way.is_some_and(|(way, _)| Kinds::from(way.up) & kinds != 0)
                || scales.any(|scale| {
                    (token.has(TIME) && !narrows() || month(token).is_some()) && scale.dimensions & WHEN != 0
                        || token.entry.unit.is_some_and(|unit| unit.dimensions & scale.dimensions != 0)
                        || token.has(NOUN)
                            && !token.has(AGENT)
                            && self.pull(scale, token) > u32::from(token.has(DWELL))
                })
        };
        let is_core = serves(core)
            || is_agent
            || token.has(PERSON) && !token.has(KIN) && serves(frames("noun", "*person"))
            || token.has(THING) && serves(frames("noun", "*work"))
            || serves(frames("noun", "*thing")) && (token.has(THING) || is_thing(&token.text))
            || is_plain
                && (core.iter().any(|frame| frame.has(ALONE) && frame.has(MODIFIED))
                    || self.setting.puzzle.categories().any(is_topical)
                    || is_measure());
        // A row may be called by any noun of the story, but what stands beside a value must be of its list.
        let is_own = if axis.is_some() && [MODIFIER, ALONE].contains(&link) {
            self.setting.is_own(token.root(), axis)
        } else {
            self.setting.is_familiar(token)
        };
        let is_grouped = self.setting.group(token).is_some();
        match () {
            () if is_plain && (is_grouped || is_own) => Some(Licence::Own),
            () => is_core.then_some(Licence::Core),
        }
    }

    /// Whether the words stand beside an amount, an ordinal, a negation or a relation, or a preposition away.
    fn is_exposed(&self, words: &Range<usize>) -> bool {
        let is_weighty = |token: &Token| {
            token.is_weighty()
                || token.entry.way.is_some()
                || token.entry.unit.is_some() && token.shape == Shape::Sign
        };
        let beside = |tokens: &mut dyn Iterator<Item = &Token>| {
            tokens
                .take(2)
                .take_while_inclusive(|token| token.is_closed() && token.shape == Shape::Word)
                .any(is_weighty)
        };
        beside(&mut self.tokens(self.words.start..words.start).iter().rev())
            || beside(&mut self.tokens(words.end..self.words.end).iter())
    }
}
