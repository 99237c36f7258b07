//! How strongly the words of a clue speak of each scale.

use std::ops::Range;

use itertools::Itertools;

use super::state::{Context, Ground};
use crate::read::grammar::Tree;
use crate::read::lexicon::dictionary::{
    self, ADVERB, AGENT, ATTACHES, BEGINS, BIRTH, COLUMN, DWELL, NUMERAL, PERSON, ROW, STEP, TIME,
};
use crate::read::lexicon::inflect::root;
use crate::read::lexicon::measure::{ACROSS, AGE, COUNT, DURATION, NUMBER, WHEN, YEAR};
use crate::read::lexicon::token::Token;
use crate::read::scene::Kind;
use crate::read::setting::scale::{Axis, Scale};

impl Ground<'_> {
    /// How strongly a word points to a scale, from 0 to 4.
    pub fn pull(&self, scale: &Scale, word: &Token) -> u32 {
        let of_list =
            if let Axis::List(category) = scale.axis { self.setting.heading(category).pull(word) } else { 0 };
        // "Spender" measures what "spend" does.
        let own =
            dictionary::listed(word.entry.base).filter(|_| word.has(AGENT)).map_or(0, |verb| verb.measures);
        let measured =
            own | word.entry.measures | word.entry.unit.map_or(0, |unit| unit.dimensions & !scale.reversed);
        let places = self.setting.places.as_ref().filter(|_| scale.is_place);
        let is_own = |text: &String| text.split(' ').any(|own| root(own) == word.root() && !word.is_closed());

        let is_anothers = || {
            let mut lists = self.setting.scales.iter().filter(|other| other.axis != scale.axis);
            lists.any(
                |other| matches!(other.axis, Axis::List(list) if self.setting.heading(list).is_called(word)),
            )
        };
        match places {
            _ if word.has(BIRTH) && scale.dimensions == AGE => 4,
            None if word.has(NUMERAL) && scale.dimensions & COUNT != 0 => of_list.max(2),
            _ if scale.lanes.is_some() && word.has(ROW | COLUMN) && word.has(STEP) => {
                4 * u32::from(word.has(COLUMN) == (scale.dimensions & ACROSS != 0))
            }
            Some(places) if places.noun.iter().chain(places.ends.iter().flatten()).any(is_own) => 4,
            Some(_) if word.has(NUMERAL) && scale.dimensions & NUMBER != 0 => 4,
            _ if word.has(BEGINS)
                && scale.unit == Some(YEAR)
                && scale.dimensions & (DURATION | WHEN) == DURATION =>
            {
                3
            }

            _ if measured & scale.dimensions & !COUNT != 0 => of_list.max(3),
            Some(_) if word.is_place() && !is_anothers() => of_list.max(3),
            Some(places) if word.has(DWELL) && !matches!(places.kind, Kind::Race | Kind::Sequence) => {
                of_list.max(1)
            }
            _ => of_list.max(u32::from(measured & scale.dimensions != 0)),
        }
    }

    /// Whether the phrase itself, or a verb that leads straight to it, speaks of the scale.
    pub fn outright(&self, scale: &Scale, words: &Range<usize>, context: Context) -> bool {
        let own =
            words.clone().filter(|&at| self.lattice.named(at).is_none()).map(|at| &self.lattice.tokens[at]);
        let is_next = |verb: &&Tree| {
            self.tokens(verb.words.end..words.start.max(verb.words.end))
                .iter()
                .all(|word| word.is_closed() || word.has(ADVERB))
        };
        own.chain(context.verb.filter(is_next).map(|verb| self.token(verb)))
            .any(|word| self.pull(scale, word) >= 3)
    }

    /// How strongly the sentence points to a scale. The words of the phrase itself count most, and far ones least.
    pub fn evidence(&self, scale: &Scale, words: &Range<usize>, context: Context) -> u32 {
        let best = |words: &mut dyn Iterator<Item = &Token>| {
            words
                .map(|word| self.pull(scale, word))
                .sorted()
                .rev()
                .take(2)
                .zip([2, 1])
                .map(|(pull, weight)| pull * weight)
                .sum::<u32>()
        };
        // "The volunteer" is not the verb of "volunteers on Monday".
        let tokens = &self.lattice.tokens;
        let is_person = |at: usize| at > 0 && tokens[at - 1].has(ATTACHES) && tokens[at].has(PERSON);
        let free = |words: Range<usize>| {
            words
                .filter(|&at| self.lattice.named(at).is_none() && !is_person(at))
                .map(|at| &self.lattice.tokens[at])
        };
        let mut near = self
            .near(words.clone())
            .chain(context.verb.map(|verb| self.token(verb)))
            .unique_by(|word| word.span.start);
        // "Before Wednesday" is by the days, and "earlier in the day" by the clock.
        let mut rest = (words.end..self.words.end)
            .skip_while(|&at| ["than", "of"].contains(&self.lattice.tokens[at].entry.base));
        let other = rest.next().and_then(|at| {
            self.lattice.named(at).filter(|named| {
                self.lattice
                    .tokens
                    .get(at + named.length)
                    .is_none_or(|next| next.is_closed() && !next.is("'s"))
            })
        });
        let is_own = other
            .is_some_and(|named| named.values.iter().all(|value| scale.axis == Axis::List(value.category)));
        // But "costs more than size 8" is by the prices.
        let is_outspoken = || {
            let own = self.outright(scale, words, context);
            self.setting.scales.iter().any(|other| self.outright(other, words, context) && !own)
        };
        let wider = self.tokens(words.start..self.words.end.clamp(words.end, words.end + 3));
        let is_within = wider.iter().tuple_windows().any(|(link, the, period)| {
            link.has(ATTACHES)
                && the.has(ATTACHES)
                && period.has(TIME)
                && period.entry.part == scale.unit.as_ref()
                && scale.unit.is_some()
        });
        // In "the cost for Ana is lower", the subject says what is compared.
        let head = context.subject.and_then(|subject| subject.head).filter(|_| {
            !context.is_inside && context.verb.is_some_and(|verb| self.token(verb).is_form_of("be"))
        });
        let subject =
            head.map_or(0..0, |head| head - usize::from(head > 0 && tokens[head].has(NUMERAL))..head + 1);
        64 * u32::from(
            is_own
                && (scale.unit.is_some() || !is_outspoken())
                && context.subject.is_some()
                && self.tokens(words.clone()).iter().any(|word| word.entry.way.is_some())
                || is_within,
        ) + 4 * best(&mut free(words.clone()).chain(free(subject).filter(|word| self.pull(scale, word) >= 3)))
            + 2 * best(&mut near)
            + u32::from(best(&mut free(self.words.clone())) > 4)
    }
}
