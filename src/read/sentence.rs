//! Reads one stretch of words: parses it, grounds every parse, and keeps those that make the most sense.

use std::ops::Range;

use itertools::Itertools;

use super::chart::{Chart, Exhausted, Parse, Tree};
use super::draft::{Assumption, Doubt, Usual};
use super::error::{Error, Span};
use super::grammar::{GRAMMAR, SIEVE};
use super::ground::logic::{Aside, Logic};
use super::ground::lower::Lowering;
use super::ground::state::{Fault, Ground, Grounded, Memory, Severity};
use super::lexicon::dictionary::is_misspelt_noun;
use super::lexicon::lattice::Lattice;
use super::lexicon::token::Shape;
use super::refusal;
use super::setting::Setting;

/// The most words in one sentence.
pub const MAX_WORDS: usize = 400;
/// The most readings of one clue.
pub const MAX_READINGS: usize = 256;
/// Costlier parses are sought only while they could still be the best.
const BUDGETS: [u16; 6] = [0, 1, 2, 5, 12, 28];
/// What the rules charge for words that they pass over. Beyond that, a parse that is far odder than the plainest is
/// more likely an accident than a reading, and is dropped.
const ASIDE_COST: usize = 8;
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
    /// Unknown words that were taken to name things.
    pub strangers: Vec<Span>,
    pub memory: Memory,
}

/// Some words of a lattice, and what came before them.
#[derive(Clone)]
pub struct Passage<'a> {
    pub lattice: &'a Lattice,
    pub words: Range<usize>,
    pub is_story: bool,
    pub earlier: &'a Memory,
}

pub trait Meaning: PartialEq {
    /// Whether the two say the same.
    fn is_like(&self, other: &Self) -> bool {
        self == other
    }

    /// How a doubt names it.
    fn notation(&self, _: Lowering) -> String {
        "...".into()
    }

    /// What it leaves out.
    fn losses(&self) -> Vec<&Aside> {
        Vec::new()
    }
}

impl Meaning for Logic {
    fn notation(&self, lowering: Lowering) -> String {
        lowering
            .formula(&self.without_asides().0)
            .map_or_else(|_| "...".into(), |formula| lowering.puzzle.notation().formula(&formula))
    }

    fn is_like(&self, other: &Self) -> bool {
        self == other || self.canonical() == other.canonical()
    }

    fn losses(&self) -> Vec<&Aside> {
        self.conjuncts().iter().filter_map(Self::aside).collect()
    }
}

pub type Grounding<'g, T> = &'g dyn Fn(&mut Ground, &Tree) -> Grounded<T>;
/// The lower the better: the cost of a parse and of what it leaves out, and then how little that is, since
/// leaving out more is safer.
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
    ) -> Result<Read<T>, Error> {
        let mut best = self.best(passage, phrase, ground)?;
        if best.len() == 1 {
            return Ok(best.swap_remove(0));
        }
        let (puzzle, span) = (self.setting.puzzle, passage.lattice.span(passage.words.clone()));
        let lowering = Lowering { puzzle, follows: self.setting.follows };
        let notation = |read: &Read<T>| format!("`{}`", read.readings[0].meaning.notation(lowering));
        let doubt = Doubt {
            is_local: true,
            ..Doubt::new(&span.words(self.setting.text), span, best.iter().map(notation), Usual::Neither)
        };
        let mut all = Read {
            readings: Vec::new(),
            assumptions: Vec::new(),
            strangers: Vec::new(),
            memory: best[0].memory.clone(),
        };
        for (pick, read) in best.into_iter().enumerate() {
            let own = |Reading { given, meaning }| Reading {
                given: [vec![(doubt.clone(), pick)], given].concat(),
                meaning,
            };
            all.readings.extend(read.readings.into_iter().map(own));
            all.assumptions.extend(read.assumptions);
            all.strangers.extend(read.strangers);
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
        parses.map_err(|Exhausted| Error::at(passage.lattice.span(passage.words.clone()), why))
    }

    /// The parses that make the most sense, and that differ in what they say.
    fn best<T: Meaning>(
        &mut self,
        passage: &Passage,
        phrase: &str,
        ground: Grounding<T>,
    ) -> Result<Vec<Read<T>>, Error> {
        let (mut best, mut best_score): (Vec<Read<T>>, Score) = (Vec::new(), (usize::MAX, 0));
        let (mut fault, mut fault_cost): (Option<Fault>, usize) = (None, 0);
        let (mut reach, mut least, mut plainest) = (passage.words.start, 0, usize::MAX);
        let fatal_cost = |fault: &Option<Fault>, cost| {
            fault.as_ref().filter(|fault| fault.severity == Severity::Fatal).map_or(usize::MAX, |_| cost)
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
                if cost > best_score.0.min(fatal_cost(&fault, fault_cost)) {
                    break;
                }
                let tree = &self.chart.tree(parse);
                let asides = tree.count("aside");
                let oddity = cost.saturating_sub(ASIDE_COST * asides);
                plainest = plainest.min(if asides == 0 { oddity } else { usize::MAX });
                if oddity > plainest.saturating_add(3).min(4 + passage.words.len() / 4) {
                    continue;
                }
                self.steps = self.steps.saturating_sub(10 * passage.words.len());
                let grounded = self.grounded(passage, tree, ground);
                match grounded {
                    Ok((score, read)) => {
                        let score = (cost + score.0, score.1);
                        if score < best_score {
                            (best, best_score) = (vec![read], score);
                        } else if score == best_score && !best.iter().any(|known| is_alike(known, &read)) {
                            best.push(read);
                        }
                    }
                    Err(own)
                        if fault.as_ref().is_none_or(|known| {
                            known.severity < Severity::Fatal && own.severity == Severity::Fatal
                        }) =>
                    {
                        (fault, fault_cost) = (Some(own), cost);
                    }
                    Err(_) => {}
                }
            }
            // Where parses as good as these were dropped, a doubt among them might lack the true one.
            if best.len() > 1
                && self.chart.cheapest_dropped.is_some_and(|cost| usize::from(cost) <= best_score.0)
            {
                return Err(Error::at(passage.lattice.span(passage.words.clone()), TANGLED));
            }
            least = budget + 1;
            if best_score.0.min(fatal_cost(&fault, fault_cost)) <= budget.into() {
                break;
            }
        }
        if best.is_empty() || fatal_cost(&fault, fault_cost) < best_score.0 {
            return Err(refusal::explain(self.setting, passage.lattice, passage.words.clone(), fault, reach));
        }
        Ok(best)
    }

    /// The unknown words that nothing else names.
    fn strangers(&self, passage: &Passage, losses: &[&Aside], assumptions: &[Assumption]) -> Vec<Span> {
        let lattice = passage.lattice;
        let is_named = |span: &Span| {
            losses.iter().any(|aside| (aside.start..aside.end).contains(&span.start))
                || assumptions.iter().any(|assumption| assumption.span.range().contains(&span.start))
        };
        let is_strange = |at: &usize| {
            let token = &lattice.tokens[*at];
            let is_suffix = lattice.tokens[..*at].last().is_some_and(|last| {
                last.shape != Shape::Word
                    && (token.is_glued
                        || token.text.len() < 3
                        || token.is("million billion thousand noon o'clock"))
            });
            token.is_unknown()
                && lattice.named(*at).is_none()
                && !self.setting.is_familiar(token)
                && !is_suffix
                && !is_misspelt_noun(&token.text)
        };
        passage
            .words
            .clone()
            .filter(is_strange)
            .map(|at| lattice.tokens[at].span)
            .filter(|span| !is_named(span))
            .collect()
    }

    /// Grounds a parse once for each way to read the doubts that come up, and keeps the ways that lose least.
    fn grounded<T: Meaning>(
        &self,
        passage: &Passage,
        tree: &Tree,
        ground: Grounding<T>,
    ) -> Grounded<(Score, Read<T>)> {
        let (mut script, mut found, mut fault) = (Vec::new(), None::<(Score, Read<T>)>, None);
        for _ in 0..MAX_READINGS {
            let mut state =
                Ground::new(self.setting, passage.lattice, passage.words.clone(), passage.earlier, &script);
            state.is_story = passage.is_story;
            let meaning = ground(&mut state, tree);
            let Ground { given, assumptions, memory, .. } = state;
            let last = given.iter().rposition(|(doubt, pick)| pick + 1 < doubt.readings.len());
            let next = last
                .map(|last| given[..last].iter().map(|given| given.1).chain([given[last].1 + 1]).collect());
            match meaning {
                Ok(meaning) => {
                    let score = loss(&meaning, passage.lattice);
                    if found.as_ref().is_none_or(|known| score.0 < known.0.0) {
                        found = Some((
                            score,
                            Read {
                                readings: Vec::new(),
                                assumptions: Vec::new(),
                                strangers: Vec::new(),
                                memory,
                            },
                        ));
                    }
                    if let Some((_, read)) = found.as_mut().filter(|known| known.0.0 == score.0) {
                        read.strangers.extend(self.strangers(passage, &meaning.losses(), &assumptions));
                        read.readings.push(Reading { given, meaning });
                        read.assumptions.extend(assumptions);
                    }
                }
                Err(own) => fault = fault.or(Some(own)),
            }
            let Some(next) = next else {
                return found.ok_or_else(|| fault.expect("a parse has a meaning or a fault"));
            };
            script = next;
        }
        let why = format!("this has more readings than the limit of {MAX_READINGS}");
        Err(Fault { severity: Severity::Fatal, span: passage.lattice.span(passage.words.clone()), why })
    }
}

/// Each thing left out costs as much as an unusual parse, and more for each value or number in it. What was barred
/// costs next to nothing.
fn loss(meaning: &impl Meaning, lattice: &Lattice) -> Score {
    let losses = meaning.losses();
    let one = |aside: &&Aside| {
        let words = lattice.words_in(&(aside.start..aside.end));
        let numbers = words.clone().filter(|&at| {
            lattice.named(at).is_none() && matches!(lattice.tokens[at].shape, Shape::Digits(_))
        });
        3 + 2 * (numbers.count() + lattice.count_values(words))
    };
    let cost = losses.iter().map(|aside| if aside.is_barred { 1 } else { one(aside) }).sum();
    let length: usize = losses.iter().map(|aside| aside.end - aside.start).sum();
    (cost, usize::MAX - length)
}

fn is_alike<T: Meaning>(a: &Read<T>, b: &Read<T>) -> bool {
    a.readings.len() == b.readings.len()
        && a.readings.iter().zip(&b.readings).all(|(a, b)| a.meaning.is_like(&b.meaning))
}

/// Every way to take one reading of each part, where they agree on their doubts. `None` past the limit.
pub fn together<T: Clone>(parts: &[&[Reading<T>]]) -> Option<Vec<Reading<Vec<T>>>> {
    let mut all = vec![Reading { given: Vec::new(), meaning: Vec::new() }];
    for readings in parts {
        if let [only] = readings
            && only.given.is_empty()
        {
            all.iter_mut().for_each(|known| known.meaning.push(only.meaning.clone()));
            continue;
        }
        let joined = all.iter().cartesian_product(*readings).filter_map(|(known, own)| {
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
        if all.is_empty() || all.len() > MAX_READINGS || parts.len() > MAX_READINGS {
            return None;
        }
    }
    Some(all)
}
