//! Works out what a comparison compares, and in which direction.

use itertools::Itertools;

use super::Reader;
use super::comparison::{Comparison, Difference};
use super::piece::{Kind, Relation, Thing};
use super::resolve::Meanings;
use super::scale::{Lead, Scale};
use super::sentence::Sentence;
use super::token::Token;
use super::units::{
    self, AGE, COUNT, Comparative, Dimensions, EARLIER, LATER, LESS, LEVEL, MORE, ORDER, RANK, Unit, WHEN,
};
use super::vocabulary::Class;
use super::word::{Words, any};
use crate::puzzle::{Number, Op, Set};

const STEPS: Words = any!("place position spot rank slot step");

/// One thing that a comparison may mean.
struct Candidate {
    /// `None` for the order of the houses.
    scale: Option<usize>,
    /// Whether the word means a higher number.
    up: bool,
    lead: Lead,
    evidence: usize,
}

impl Reader<'_> {
    pub fn comparisons(
        &self,
        sentence: &Sentence,
        at: usize,
        comparison: &Comparison,
    ) -> Result<Meanings, String> {
        let meaning = |found: Candidate| {
            let relation = match (found.scale, found.lead) {
                (Some(scale), lead) => Relation::Compare { scale, ahead: found.up, lead },
                (None, Lead::Steps(houses)) => Relation::Side { right: found.up, op: Op::Eq, houses },
                (None, _) => Relation::somewhere(found.up),
            };
            (Kind::Relation(relation), self.describe(&found))
        };
        Ok(self.candidates(sentence, at, comparison)?.into_iter().map(meaning).collect())
    }

    pub fn extremes(
        &self,
        sentence: &Sentence,
        at: usize,
        comparison: &Comparison,
        nth: usize,
    ) -> Result<Meanings, String> {
        let index = nth.checked_sub(1).filter(|&index| index < self.row.size);
        let index =
            index.ok_or_else(|| format!("there is no such place: there are only {}", self.row.size))?;
        let meaning = |found: Candidate| {
            let thing = match found.scale {
                Some(scale) => Thing::Value(self.scales()[scale].nth(index, found.up)?),
                None => Thing::Houses(Set::of(if found.up { self.row.size - 1 - index } else { index })),
            };
            Some((Kind::Thing(thing), self.describe(&found)))
        };
        Ok(self.candidates(sentence, at, comparison)?.into_iter().filter_map(meaning).collect())
    }

    /// "Third" is the third earliest, in the row or on a scale.
    pub fn places(
        &self,
        sentence: &Sentence,
        at: usize,
        nth: usize,
        from_end: bool,
        is_placed: bool,
    ) -> Result<Meanings, String> {
        let comparison = Comparison {
            word: if from_end { &LATER } else { &EARLIER },
            is_reversed: false,
            difference: None,
            is_adjacent: false,
        };
        let mut meanings = self.extremes(sentence, at, &comparison, nth)?;
        let is_house = |(kind, _): &(Kind, String)| matches!(kind, Kind::Thing(Thing::Houses(_)));
        if is_placed && meanings.iter().any(is_house) {
            meanings.retain(is_house);
        }
        Ok(meanings)
    }

    fn describe(&self, found: &Candidate) -> String {
        let name = found
            .scale
            .map_or("position", |scale| &self.lexicon.puzzle.list(self.scales()[scale].category).name);
        format!("a {} {name}", if found.up { "greater" } else { "lesser" })
    }

    /// The meanings with the most evidence.
    fn candidates(
        &self,
        sentence: &Sentence,
        at: usize,
        comparison: &Comparison,
    ) -> Result<Vec<Candidate>, String> {
        let words = cue_words(sentence, at, comparison);
        let mut found = Vec::new();
        for (index, scale) in self.scales().iter().enumerate() {
            let Some((lead, by_unit)) = self.lead(scale, comparison, sentence.tokens) else { continue };
            let Some(evidence) = self.evidence(scale, comparison.word, &words, by_unit) else { continue };
            let ways = directions(comparison.word, scale.dimensions).into_iter();
            found.extend(ways.map(|up| Candidate {
                scale: Some(index),
                up: up != comparison.is_reversed,
                lead,
                evidence,
            }));
        }
        found.extend(self.along_the_row(comparison, &words, sentence.tokens));
        let best = found.into_iter().max_set_by_key(|found| found.evidence);
        if !best.is_empty() {
            return Ok(best);
        }
        let without_difference = Comparison { difference: None, ..comparison.clone() };
        Err(
            match comparison.difference.is_some()
                && self.candidates(sentence, at, &without_difference).is_ok()
            {
                true => "no two listed values differ by this much".into(),
                false => "no listed category measures this".into(),
            },
        )
    }

    /// "Before" in any row; "ahead of" in a queue; "above" among floors.
    fn along_the_row(
        &self,
        comparison: &Comparison,
        words: &[&Token],
        tokens: &[Token],
    ) -> Option<Candidate> {
        let word = comparison.word;
        let is_sequence = *word == EARLIER || *word == LATER;
        let dimensions = match () {
            () if !self.has_houses || words.iter().any(|word| word.word == "born") => return None,
            () if is_sequence || self.setting.is_a_queue() && (word.up | word.down) & ORDER != 0 => ORDER,
            () if self.setting.has_floors() && (word.up | word.down) & LEVEL != 0 => LEVEL,
            () => return None,
        };
        let (lead, by_unit) = match &comparison.difference {
            None => (if comparison.is_adjacent { Lead::Steps(1) } else { Lead::Any }, false),
            Some(difference) => {
                let is_place = |token: &Token| self.row.is_place_noun(token) || token.class == Class::Person;
                tokens[difference.unit.clone()]
                    .first()
                    .filter(|unit| is_place(unit) && !difference.at_least)?;
                (Lead::Steps(difference.amount.as_whole()?.min(1000) as usize), true)
            }
        };
        let is_placed = words.iter().all(|word| {
            word.class == Class::Dwell
                || word.lemma.is(any!("position place seat locate situate line queue row"))
        });
        Some(Candidate {
            scale: None,
            up: (word.up & dimensions != 0) != comparison.is_reversed,
            lead,
            evidence: 1 + 4 * usize::from(by_unit) + usize::from(is_placed && !words.is_empty()),
        })
    }

    /// The difference in the scale's own terms, and whether its unit points to this scale.
    fn lead(&self, scale: &Scale, comparison: &Comparison, tokens: &[Token]) -> Option<(Lead, bool)> {
        let Some(Difference { amount, unit, at_least }) = &comparison.difference else {
            return Some((if comparison.is_adjacent { Lead::Steps(1) } else { Lead::Any }, false));
        };
        let unit = &tokens[unit.clone()];
        let said =
            unit.first().and_then(|word| Unit::of(word).or((word.word == "second").then_some(units::SECOND)));
        let is_own = unit.iter().any(|word| {
            self.lexicon.belongs_to(word, scale.category) || self.is_said_of(word, scale.category)
        });
        let is_step = unit.first().is_some_and(|word| word.lemma.is(STEPS));
        let (factor, by_unit) = match (said, scale.unit) {
            _ if scale.is_ladder => {
                return (is_step || is_own)
                    .then(|| amount.as_whole().map(|steps| (Lead::Steps(steps as usize), true)))?;
            }
            (Some(said), Some(own)) if said.family == own.family => (said.factor, true),
            (Some(said), Some(own)) if said.is_like(own) => (own.factor, true),
            (Some(_), Some(_)) => return None,
            (Some(said), None) => {
                let fits = said.dimensions & scale.dimensions != 0
                    || said.is_like(units::POUND_STERLING) && scale.dimensions == units::MONEY;
                (is_own || fits || scale.dimensions == COUNT).then_some((1, is_own || fits))?
            }
            (None, own) if unit.is_empty() || is_own => (own.map_or(1, |own| own.factor), is_own),
            (None, None) if is_step => {
                (scale.dimensions & (RANK | COUNT) != 0).then_some((1, scale.dimensions & RANK != 0))?
            }
            (None, None) => {
                (scale.dimensions & (COUNT | units::SCORE | units::SIZE) != 0).then_some((1, false))?
            }
            (None, Some(_)) => return None,
        };
        let gap: Number = amount.scaled(factor, 1)?;
        let lead = if *at_least { Lead::AtLeast(gap) } else { Lead::Exactly(gap) };
        scale.table(lead).iter().any(|partners| !partners.is_empty()).then_some((lead, by_unit))
    }

    /// How strongly the words point to the scale, or `None` if they rule it out.
    fn evidence(&self, scale: &Scale, word: &Comparative, cues: &[&Token], by_unit: bool) -> Option<usize> {
        let (heading, dimensions) = (self.lexicon.heading(scale.category), scale.dimensions);
        let count = |test: &dyn Fn(&Token) -> bool| cues.iter().filter(|cue| test(cue)).count();
        let named = count(&|cue| self.lexicon.belongs_to(cue, scale.category));
        let used = count(&|cue| self.is_said_of(cue, scale.category));
        let measured = count(&|cue| {
            units::measured_by(cue) & dimensions & !COUNT != 0
                || Unit::of(cue).is_some_and(|unit| unit.dimensions & dimensions != 0)
        });
        let headed = heading.name.iter().any(|name| name.lemma.is(word.headings));
        let evidence = 4 * usize::from(by_unit)
            + 3 * named
            + 3 * usize::from(headed)
            + 2 * used.min(1)
            + 2 * measured.min(1);

        let (span, is_sequence) = (word.up | word.down, (word.up | word.down) & ORDER != 0);
        // A birthday says nothing of age, where there is a list of ages.
        if span == AGE | WHEN
            && dimensions & AGE == 0
            && !by_unit
            && self.scales().iter().any(|other| other.dimensions == AGE)
        {
            return None;
        }
        let is_vague = *word == MORE || *word == LESS || span & LEVEL != 0;
        if span & dimensions == 0 && (dimensions & COUNT == 0 || evidence == 0) {
            return None;
        }
        let is_natural = if is_sequence {
            dimensions & (WHEN | RANK | ORDER) != 0
        } else {
            !is_vague && span & dimensions & !COUNT != 0
        };
        // With no evidence, "has more" can only mean a plain amount, and "talks more" nothing at all.
        let says_more = |cue: &Token| {
            !cue.lemma.is(any!("have get make take hold contain receive bring finish come total"))
                && (cue.is_verb() || scale.unit.is_some())
        };
        let is_default = match () {
            () if is_sequence => !self.has_houses,
            () => {
                dimensions & AGE == 0
                    && (count(&says_more) == 0
                        || scale.unit.is_none()
                            && !self.has_houses
                            && count(&|cue| units::measured_by(cue) & !COUNT != 0) == 0)
            }
        };
        (evidence > 0 || is_natural || is_default).then_some(evidence + usize::from(is_natural))
    }
}

/// Whether the word means a higher number on such a scale. It may be unclear.
fn directions(word: &Comparative, dimensions: Dimensions) -> Vec<bool> {
    let ways = |dimensions| {
        [(word.up, true), (word.down, false)]
            .into_iter()
            .filter(|way| way.0 & dimensions != 0)
            .map(|way| way.1)
            .collect_vec()
    };
    let is_unsure = dimensions == RANK | COUNT;
    [
        if is_unsure { dimensions } else { dimensions & !COUNT },
        dimensions,
        !(WHEN | RANK | units::DURATION | AGE),
        !0,
    ]
    .into_iter()
    .map(ways)
    .find(|ways| !ways.is_empty())
    .unwrap_or_default()
}

/// The words that say what is compared: the verb, and the nouns in and around the phrase.
fn cue_words<'s>(sentence: &'s Sentence, at: usize, comparison: &Comparison) -> Vec<&'s Token<'s>> {
    let found = &sentence.phrases[at];
    let is_filler = |found: &&super::phrase::Found| found.is_word() || found.is(Kind::Not);
    let from = at - sentence.phrases[..at].iter().rev().take_while(is_filler).count();
    let before = sentence.phrases[from..at]
        .iter()
        .map(|found| &sentence.tokens[found.tokens.start])
        .skip_while(|word| {
            !word.is_verb() && (word.class != Class::Unknown || word.ending != super::vocabulary::Ending::Ed)
        });
    let is_superlative = !matches!(found.phrase, super::phrase::Phrase::Comparison(_));
    let after = if is_superlative { sentence.words_around(at).1 } else { Vec::new() };
    let is_content = |token: &&Token| {
        let is_frame = token.is_grammar()
            || token.number.is_some()
            || token.class == Class::Loaded
            || is_superlative && token.class == Class::Person;
        !is_frame
            && !token.is(comparison.word.words)
            && !token.is(comparison.word.superlatives)
            && !token.is(comparison.word.adjectives)
    };
    before.chain(&sentence.tokens[found.tokens.clone()]).chain(after).filter(is_content).collect()
}
