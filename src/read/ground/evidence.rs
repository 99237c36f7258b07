//! How strongly the words of a clue speak of each scale.

use std::ops::Range;

use itertools::Itertools;

use super::state::{Context, Ground};
use crate::read::lexicon::dictionary::{self, AGENT, ATTACHES, BIRTH, DWELL, NOUN, NUMERAL, PERSON, TIME};
use crate::read::lexicon::inflect::root;
use crate::read::lexicon::measure::{AGE, COUNT, NUMBER};
use crate::read::lexicon::names::Named;
use crate::read::lexicon::token::Token;
use crate::read::setting::scale::{Axis, Scale};

impl Ground<'_> {
    /// How strongly a word points to a scale, from 0 to 5.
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
            self.setting
                .scales
                .iter()
                .any(|other| other.axis != scale.axis && self.setting.is_called(other.axis, word))
        };
        // "The number of pets" counts them, and is no number of a place.
        let counts = || {
            let after = self.lattice.words_in(&word.span.range()).end;
            matches!(&self.lattice.tokens[after..], [of, noun, ..] if of.is("of") && noun.is_plural())
        };
        match places {
            _ if word.has(BIRTH) && scale.dimensions == AGE => 4,
            // The months of some dates.
            None if scale.amounts.is_empty()
                && scale.unit.is_some()
                && word.entry.unit.copied() == scale.unit =>
            {
                5
            }
            None if word.has(NUMERAL) && scale.dimensions & COUNT != 0 => of_list.max(2),
            Some(places) if places.noun.iter().chain(places.ends.iter().flatten()).any(is_own) => 4,
            Some(_) if word.has(NUMERAL) && scale.dimensions & NUMBER != 0 && !counts() => {
                if self.setting.scene.places.as_ref().is_none_or(|places| places.is_numbered) { 4 } else { 2 }
            }
            _ if measured & scale.dimensions & !COUNT != 0 => of_list.max(3),
            Some(_) if word.is_place() && !is_anothers() => of_list.max(3),
            Some(_) if word.has(DWELL) => of_list.max(1),
            _ => of_list.max(u32::from(measured & scale.dimensions != 0)),
        }
    }

    /// Whether the phrase itself, or a verb that leads straight to it, speaks of the scale.
    pub fn outright(&self, scale: &Scale, words: &Range<usize>, context: Context) -> bool {
        let verb = context
            .verb
            .filter(|verb| (verb.words.end..words.start).all(|at| self.lattice.tokens[at].is_closed()));
        let mut all = self.tokens(words.clone()).iter().chain(verb.map(|verb| self.token(verb)));
        all.any(|word| self.pull(scale, word) >= 3)
    }

    /// What a comparison keeps within: "earlier in the *week*".
    pub fn period(&self, words: &Range<usize>) -> Option<&Token> {
        let wider = self.tokens(words.start..self.words.end.clamp(words.end, words.end + 3));
        let is_one = |(link, the, period): &(&Token, &Token, &Token)| {
            link.has(ATTACHES) && the.has(ATTACHES) && period.has(TIME) && !period.is_plural()
        };
        wider.iter().tuple_windows().find(is_one).map(|words| words.2)
    }

    /// How strongly the sentence points to a scale. The words of the phrase itself count most, and far ones least.
    pub fn evidence(&self, scale: &Scale, words: &Range<usize>, context: Context) -> u32 {
        let best = |words: &mut dyn Iterator<Item = &Token>| {
            let pulls = words.map(|word| self.pull(scale, word)).k_largest(2);
            pulls.zip([2, 1]).map(|(pull, weight)| pull * weight).sum::<u32>()
        };
        // "The volunteer" is not the verb of "volunteers on Monday".
        let tokens = &self.lattice.tokens;
        let is_person = |at: usize| at > 0 && tokens[at - 1].has(ATTACHES) && tokens[at].has(PERSON);
        let is_free = |at: &usize| self.lattice.named(*at).is_none() && !is_person(*at);
        let free = |words: Range<usize>| words.filter(is_free).map(|at| &tokens[at]);
        let verb = context.verb.map(|verb| self.token(verb));
        // In "the cost for Ana is lower", the subject's noun says what is compared, and its other words only say whose.
        let is_apart = context.is_inside
            && (context.has_preposition
                || self
                    .tokens(words.clone())
                    .iter()
                    .any(|word| word.has(NOUN) && word.entry.way.is_none() && !word.has(NUMERAL)));
        let is_said = !is_apart && verb.is_some_and(|verb| verb.is_form_of("be"));
        let subject = context.subject.filter(|subject| is_said && !subject.sort.is_person());
        let head = subject.and_then(|subject| subject.head);
        let is_telling = |word: &&Token| {
            !is_said
                || subject.is_some() && self.pull(scale, word) >= 3
                || verb.is_some_and(|verb| word.span.start > verb.span.start)
                || head.is_some_and(|head| tokens[head].span == word.span)
        };
        let mut near =
            self.near(words.clone()).filter(is_telling).chain(verb).unique_by(|word| word.span.start);
        // "Before Wednesday" is by the days, and "earlier in the day" by the clock.
        let start = (words.end..self.words.end).find(|&at| !tokens[at].is_form_of("than of"));
        let other = start.and_then(|at| {
            let is_whole = |named: &&Named| {
                tokens.get(at + named.length).is_none_or(|next| next.is_closed() && !next.is("'s"))
            };
            self.lattice.named(at).filter(is_whole)
        });
        let is_own = other
            .is_some_and(|named| named.values.iter().all(|value| scale.axis == Axis::List(value.category)));
        // But "costs more than size 8" is by the prices.
        let is_outright = |scale| self.outright(scale, words, context);
        let is_outspoken =
            || scale.unit.is_none() && self.setting.scales.iter().any(is_outright) && !is_outright(scale);
        let is_compared = self.tokens(words.clone()).iter().any(|word| word.entry.way.is_some());
        let is_within = self.period(words).is_some_and(|period| scale.divides(period));
        let subject =
            head.map_or(0..0, |head| head - usize::from(head > 0 && tokens[head].has(NUMERAL))..head + 1);
        64 * u32::from(is_own && is_compared && !is_outspoken() || is_within)
            + 4 * best(
                &mut free(words.clone()).chain(free(subject).filter(|word| self.pull(scale, word) >= 3)),
            )
            + 2 * best(&mut near)
            + u32::from(best(&mut free(self.words.clone())) > 4)
    }
}
