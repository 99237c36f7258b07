//! Reads one stretch of words: parses it, grounds every parse, and keeps those that make the most sense.

use std::ops::Range;

use itertools::Itertools;

use super::refusal;
use crate::read::draft::{Assumption, Doubt, Usual};
use crate::read::error::{Error, Span};
use crate::read::grammar::chart::{Chart, Exhausted, Parse};
use crate::read::grammar::{Class, GRAMMAR, Node, SIEVE, Tree};
use crate::read::ground::licence::Word;
use crate::read::ground::logic::Logic;

use crate::read::ground::state::{Fault, Ground, Grounded, Memory, Severity};
use crate::read::lexicon::lattice::Lattice;
use crate::read::setting::Setting;

/// The most words in one sentence.
pub const MAX_WORDS: usize = 400;
/// The most readings of one clue.
const MAX_READINGS: usize = 256;
/// Costlier parses are sought only while they could still be the best.
const BUDGETS: [u16; 6] = [0, 1, 2, 5, 12, 28];
/// What the rules charge for a remark that they leave unread. Beyond that, a parse that is far odder than the plainest
/// is more likely an accident than a reading, and is dropped.
const ASIDE_COST: usize = 4;
/// What it costs a parse to say something that the lists cannot hold, and again for each value in those words.
const UNLISTED_COST: usize = 2;
/// The parser's steps for one sentence, and for a whole text.
const MAX_STEPS: usize = 1_500_000;
const MAX_STEPS_IN_ALL: usize = 60_000_000;

const TANGLED: &str = "this sentence can be taken in more ways than the limit; split it into shorter ones";

/// What some words mean, if their doubts are read in some way.
#[derive(Clone, Debug)]
pub struct Reading<T> {
    pub given: Vec<(Doubt, usize)>,
    pub meaning: T,
}

pub struct Read<T> {
    /// There is at least one.
    pub readings: Vec<Reading<T>>,
    pub assumptions: Vec<Assumption>,
    /// The licence of each word in any of them.
    pub words: Vec<Word>,
    /// The remarks that they leave unread.
    pub asides: Vec<Span>,
    pub memory: Memory,
}

impl<T> Read<T> {
    pub fn new(memory: Memory) -> Self {
        Self { readings: Vec::new(), assumptions: Vec::new(), words: Vec::new(), asides: Vec::new(), memory }
    }

    /// Takes in all that another rests on, and returns its readings.
    pub fn absorb<U>(&mut self, other: Read<U>) -> Vec<Reading<U>> {
        self.assumptions.extend(other.assumptions);
        self.words.extend(other.words);
        self.asides.extend(other.asides);
        other.readings
    }
}

/// Why some words have no reading.
pub struct Miss {
    pub error: Error,
    /// That of the likeliest parse. With no parse, `Misfit`.
    pub severity: Severity,
}

impl From<Error> for Miss {
    fn from(error: Error) -> Self {
        Self { error, severity: Severity::Fatal }
    }
}

impl From<Miss> for Error {
    fn from(miss: Miss) -> Self {
        miss.error
    }
}

/// Some words of a lattice, and what came before them.
#[derive(Clone)]
pub struct Passage<'a> {
    pub lattice: &'a Lattice,
    pub words: Range<usize>,

    pub earlier: &'a Memory,
}

impl<'a> Passage<'a> {
    pub fn whole(lattice: &'a Lattice, earlier: &'a Memory) -> Self {
        Self { lattice, words: 0..lattice.tokens.len(), earlier }
    }

    pub fn span(&self) -> Span {
        self.lattice.span(self.words.clone())
    }
}

pub trait Meaning: PartialEq {
    /// Whether the two say the same.
    fn is_like(&self, other: &Self) -> bool {
        self == other
    }
}

impl Meaning for Logic {
    fn is_like(&self, other: &Self) -> bool {
        self == other || self.canonical() == other.canonical()
    }
}

pub type Grounding<'g, T> = &'g dyn Fn(&mut Ground, &Tree) -> Grounded<T>;
/// The lower the better: the cost of a parse with its words that have no licence, and then how many those are.
type Score = (usize, usize);

pub struct Reader<'a> {
    pub setting: &'a Setting<'a>,
    chart: Chart<'static>,
    steps: usize,
}

impl<'a> Reader<'a> {
    pub fn new(setting: &'a Setting<'a>) -> Self {
        Self { setting, chart: Chart::new(&GRAMMAR, &SIEVE), steps: MAX_STEPS_IN_ALL }
    }

    /// Reads the words as the phrase. Where their best parses differ, that is a doubt.
    pub fn read<T: Meaning>(
        &mut self,
        passage: &Passage,
        phrase: &str,
        ground: Grounding<T>,
    ) -> Result<Read<T>, Miss> {
        let mut best = self.best(passage, phrase, ground)?;
        if best.len() == 1 {
            return Ok(best.swap_remove(0));
        }
        let (span, unnamed) = (passage.span(), best.iter().map(|_| String::new()));
        let doubt = Doubt::new(&span.words(self.setting.text), span, unnamed, Usual::Neither).local();
        let mut all = Read::new(best[0].memory.clone());
        for (pick, read) in best.into_iter().enumerate() {
            let own = |Reading { given, meaning }| Reading {
                given: [vec![(doubt.clone(), pick)], given].concat(),
                meaning,
            };
            let readings = all.absorb(read);
            all.readings.extend(readings.into_iter().map(own));
        }
        Ok(all)
    }

    /// The trees of the words within a budget, cheapest first, and the furthest word that any rule reached.
    pub fn trees(
        &mut self,
        passage: &Passage,
        phrase: &str,
        budget: u16,
    ) -> Result<(impl Iterator<Item = Tree>, usize), Error> {
        self.chart.load(&passage.lattice.columns);
        let parses = self.parses(passage, phrase, budget)?;
        Ok((parses.into_iter().map(|parse| self.chart.tree(parse)), self.chart.reach))
    }

    /// The chart holds the passage's lattice.
    fn parses(&mut self, passage: &Passage, phrase: &str, budget: u16) -> Result<Vec<Parse>, Error> {
        let (steps, chart) = (self.steps.min(MAX_STEPS), &mut self.chart);
        chart.work = steps;
        let parses = chart.parses(GRAMMAR.phrase(phrase), passage.words.clone(), budget);
        self.steps -= steps - chart.work;
        let why = match steps {
            MAX_STEPS => TANGLED,
            _ => "the sentences up to here can be taken in more ways than the limit for one puzzle",
        };
        parses.map_err(|Exhausted| Error::at(passage.span(), why))
    }

    /// The parses that make the most sense, and that differ in what they say.
    fn best<T: Meaning>(
        &mut self,
        passage: &Passage,
        phrase: &str,
        ground: Grounding<T>,
    ) -> Result<Vec<Read<T>>, Miss> {
        let (mut best, mut best_score): (Vec<Read<T>>, Score) = (Vec::new(), (usize::MAX, 0));
        let (mut fault, mut fault_cost): (Option<Fault>, usize) = (None, 0);
        let (mut reach, mut least, mut plainest) = (passage.words.start, 0, usize::MAX);
        let values =
            |fault: &Fault| passage.lattice.count_values(passage.lattice.words_in(&fault.span.range()));
        let final_cost = |fault: &Option<Fault>, cost| match fault.as_ref().map(|fault| fault.severity) {
            Some(Severity::Fatal) => cost,
            Some(Severity::Unlisted) => cost + UNLISTED_COST * (1 + fault.as_ref().map_or(0, values)),
            Some(Severity::Misfit) | None => usize::MAX,
        };
        self.chart.load(&passage.lattice.columns);
        for budget in BUDGETS {
            let parses = match self.parses(passage, phrase, budget) {
                Err(_) if !best.is_empty() && budget > 5 => break,
                parses => parses?,
            };
            reach = if budget <= 5 { self.chart.reach } else { reach };
            for parse in parses.into_iter().filter(|parse| parse.cost() >= least) {
                let cost = usize::from(parse.cost());
                if cost > best_score.0.min(final_cost(&fault, fault_cost).saturating_add(ASIDE_COST)) {
                    break;
                }
                let tree = &self.chart.tree(parse);
                let leaves = self.chart.leaves(parse);
                let asides = usize::from(tree.has(Node::Aside));
                let oddity = cost.saturating_sub(ASIDE_COST * asides);
                plainest = plainest.min(if asides == 0 { oddity } else { usize::MAX });
                if oddity > plainest.saturating_add(3).min(4 + passage.words.len() / 4) {
                    continue;
                }
                self.steps = self.steps.saturating_sub(10 * passage.words.len());
                match self.grounded(passage, tree, &leaves, ground) {
                    Ok((score, read)) => {
                        let score = (cost + score.0, score.1);
                        if score < best_score {
                            (best, best_score) = (vec![read], score);
                        } else if score == best_score && !best.iter().any(|known| is_alike(known, &read)) {
                            best.push(read);
                        }
                    }
                    Err(own) => {
                        let own = Some(own);
                        if fault.is_none() || final_cost(&own, cost) < final_cost(&fault, fault_cost) {
                            (fault, fault_cost) = (own, cost);
                        }
                    }
                }
            }
            // Where parses as good as these were dropped, a doubt among them might lack the true one.
            if best.len() > 1
                && self.chart.cheapest_dropped.is_some_and(|cost| usize::from(cost) <= best_score.0)
            {
                return Err(Error::at(passage.span(), TANGLED).into());
            }
            least = budget + 1;
            if best_score.0.min(final_cost(&fault, fault_cost).max(ASIDE_COST + 1)) <= budget.into() {
                break;
            }
        }
        // To leave a remark unread is no way round a fault.
        let is_odder = |read: &Read<T>| {
            final_cost(&fault, fault_cost) < best_score.0
                && (read.asides.is_empty() || final_cost(&fault, 0) == 0)
        };
        if best.first().is_none_or(is_odder) {
            let severity = fault.as_ref().map_or(Severity::Misfit, |fault| fault.severity);
            let error = refusal::explain(self.setting, passage.lattice, passage.words.clone(), fault, reach);
            return Err(Miss { error, severity });
        }
        Ok(best)
    }

    /// Grounds a parse once for each way to read the doubts that come up. Its score is that of its best way.
    fn grounded<T: Meaning>(
        &self,
        passage: &Passage,
        tree: &Tree,
        leaves: &[(Class, Range<usize>)],
        ground: Grounding<T>,
    ) -> Grounded<(Score, Read<T>)> {
        let (mut script, mut found, mut fault) = (Vec::new(), None::<(Score, Read<T>)>, None);
        for _ in 0..MAX_READINGS {
            let mut state =
                Ground::new(self.setting, passage.lattice, passage.words.clone(), passage.earlier, &script);

            let meaning = ground(&mut state, tree);
            let mut words = if meaning.is_ok() { state.licences(tree, leaves) } else { Vec::new() };
            let score = self.score(&words, state.asides.len());
            for word in words.iter_mut().filter(|word| state.has_lost_its_place(word)) {
                (word.licence, word.is_weighty) = (None, false);
            }
            let Ground { given, assumptions, memory, asides, .. } = state;
            let last = given.iter().rposition(|(doubt, pick)| pick + 1 < doubt.readings.len());
            let next = last
                .map(|last| given[..last].iter().map(|given| given.1).chain([given[last].1 + 1]).collect());
            match meaning {
                Ok(meaning) => {
                    let (best, read) = found.get_or_insert_with(|| (score, Read::new(memory)));
                    *best = score.min(*best);
                    read.readings.push(Reading { given, meaning });
                    read.assumptions.extend(assumptions);
                    read.words.extend(words);
                    read.asides.extend(asides.into_iter().map(|aside| passage.lattice.span(aside)));
                }
                Err(own) => fault = fault.or(Some(own)),
            }
            let Some(next) = next else {
                return found.ok_or_else(|| fault.expect("a parse has a meaning or a fault"));
            };
            script = next;
        }
        Err(Fault {
            severity: Severity::Fatal,
            span: passage.span(),
            why: too_many_readings(passage.span()).message,
        })
    }

    /// A word that other clues have too may yet be licensed by them, and so costs less.
    fn score(&self, words: &[Word], asides: usize) -> Score {
        let left = words.iter().filter(|word| word.licence.is_none());
        let is_new =
            |word: &&Word| word.habit.as_ref().is_none_or(|habit| !self.setting.is_repeated(&habit.root));
        ((left.clone().filter(is_new).count() + left.clone().count().min(1)).min(3) + asides, left.count())
    }
}

fn is_alike<T: Meaning>(a: &Read<T>, b: &Read<T>) -> bool {
    a.readings.len() == b.readings.len()
        && a.readings.iter().zip(&b.readings).all(|(a, b)| a.meaning.is_like(&b.meaning))
}

fn too_many_readings(span: Span) -> Error {
    Error::at(span, format!("this has more readings than the limit of {MAX_READINGS}"))
}

/// Every way to take one reading of each part of the words at `span`, where they agree on their doubts.
pub fn together<'r, T: Clone + 'r>(
    parts: impl Iterator<Item = &'r Vec<Reading<T>>>,
    span: Span,
) -> Result<Vec<Reading<Vec<T>>>, Error> {
    let mut all = vec![Reading { given: Vec::new(), meaning: Vec::new() }];
    for (at, readings) in parts.enumerate() {
        let joined = all.iter().cartesian_product(readings).filter_map(|(known, own)| {
            let mut given = known.given.clone();
            for (doubt, pick) in &own.given {
                match given.iter().find(|(known, _)| doubt.is_same_as(known)) {
                    Some((_, known)) if known != pick => return None,
                    Some(_) => {}
                    None => given.push((doubt.clone(), *pick)),
                }
            }
            Some(Reading { given, meaning: known.meaning.iter().chain([&own.meaning]).cloned().collect() })
        });
        all = joined.take(MAX_READINGS + 1).collect();
        if all.is_empty() || all.len().max(at) > MAX_READINGS {
            return Err(too_many_readings(span));
        }
    }
    Ok(all)
}
