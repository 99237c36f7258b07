//! Solves a puzzle as a person would, and keeps the steps that the solution needs.
//!
//! `grid` holds what is known, `clue` (with `total`) and `rules` add to it, and `trace` works back from the end.

mod clue;
mod grid;
mod rules;
mod total;
mod trace;

use std::collections::HashMap;

use itertools::Itertools;

pub use grid::{Axis, Fact, Item};
pub use trace::{Deduction, Reason, Refutation};

use crate::deadline::{Deadline, Timeout};
use crate::puzzle::{Options, Puzzle};
use clue::Part;
use grid::Time;
use rules::{End, Reasoner};

/// The hardest rule that a puzzle needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difficulty {
    /// Clues applied directly, and the only partner left.
    Easy,
    /// Also values that share or cannot share a person, and pairs.
    Medium,
    /// Also supposing.
    Hard,
}

impl Difficulty {
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard"][self as usize]
    }
}

/// Grades a puzzle, under any choice of its clues.
pub struct Grader<'a> {
    puzzle: &'a Puzzle,
    parts: Vec<Part<'a>>,
    deadline: Deadline,
}

impl<'a> Grader<'a> {
    pub fn new(puzzle: &'a Puzzle, deadline: Deadline) -> Result<Self, Timeout> {
        let parts =
            Part::all(puzzle).map(|part| deadline.check().map(|()| part)).collect::<Result<_, _>>()?;
        Ok(Self { puzzle, parts, deadline })
    }

    /// The easiest level, up to `most`, at which the rules fill the grid. If they do not, it is hard.
    pub fn grade(&self, uses_clue: &dyn Fn(usize) -> bool, most: Difficulty) -> Result<Difficulty, Timeout> {
        let mut reasoner = Reasoner::new(self.puzzle, &self.parts, uses_clue, self.deadline);
        for level in [Difficulty::Easy, Difficulty::Medium].into_iter().filter(|&level| level <= most) {
            reasoner.run(level)?;
            if reasoner.grid.is_full() {
                return Ok(level);
            }
        }
        Ok(Difficulty::Hard)
    }
}

/// The difficulty of a puzzle that has exactly one solution.
pub fn difficulty(puzzle: &Puzzle, deadline: Deadline) -> Result<Difficulty, Timeout> {
    Grader::new(puzzle, deadline)?.grade(&|_| true, Difficulty::Hard)
}

/// One numbered step: a deduction, after any small ones that serve it alone.
#[derive(Debug)]
pub struct Step {
    pub deductions: Vec<Deduction>,
    /// The indices of the earlier steps that it rests on.
    pub uses: Vec<usize>,
}

/// A step that does not suppose cites no more clues than this.
const MAX_CLUES: usize = 2;
/// How many deductions may lead up to the last one of a step.
const MAX_FOLDED: usize = 2;

impl Step {
    pub fn clues(&self) -> Vec<usize> {
        self.deductions.iter().flat_map(Deduction::clues).sorted().dedup().collect()
    }

    pub fn facts(&self) -> impl Iterator<Item = Fact> {
        self.deductions.iter().flat_map(|deduction| &deduction.facts).map(|&(_, fact)| fact)
    }
}

/// The steps to the `options`, which are the houses that each value has in some solution. With no
/// solution there are none, and the steps lead to a contradiction.
pub fn steps(puzzle: &Puzzle, options: Option<&Options>, deadline: Deadline) -> Result<Vec<Step>, Timeout> {
    let parts = Grader::new(puzzle, deadline)?.parts;
    let mut reasoner = Reasoner::new(puzzle, &parts, &|_| true, deadline);
    reasoner.is_careful = true;
    let (goals, contradiction) = match reasoner.finish(options)? {
        End::Contradiction(rule) => (Vec::new(), Some(rule)),
        End::Stuck => {
            let grid = &reasoner.grid;
            let is_open = |[a, b]: [Item; 2]| !grid.is_settled(a, b.axis) && !grid.is_settled(b, a.axis);
            (
                grid.facts
                    .iter()
                    .positions(|&fact| grid.is_anchored(fact) && (fact.holds || is_open(fact.items)))
                    .collect(),
                None,
            )
        }
    };
    let deductions = reasoner.trace(goals, contradiction, 0, usize::MAX)?.unwrap_or_default();
    Ok(group(deductions, reasoner.grid.anchor))
}

/// Folds each deduction that fills no cell, and serves one other, into that one's step.
fn group(deductions: Vec<Deduction>, anchor: Axis) -> Vec<Step> {
    let source: HashMap<Time, usize> = deductions
        .iter()
        .enumerate()
        .flat_map(|(at, deduction)| deduction.facts.iter().map(move |fact| (fact.0, at)))
        .collect();
    let sources = |deduction: &Deduction| {
        deduction.premises.iter().map(|premise| source[&premise.0]).sorted().dedup().collect_vec()
    };
    let users = deductions
        .iter()
        .enumerate()
        .flat_map(|(at, deduction)| sources(deduction).into_iter().map(move |used| (used, at)))
        .into_group_map();
    let supposes = |at: usize| matches!(deductions[at].reason, Reason::Refuted(_));
    let fills = |at: usize| deductions[at].facts.iter().any(|(_, fact)| fact.fills(anchor));

    let has_room = |members: &[usize], at: usize| {
        members.iter().chain([&at]).flat_map(|&member| deductions[member].clues()).unique().count()
            <= MAX_CLUES
    };

    // Each step is known by its last deduction.
    let mut hosts = (0..deductions.len()).collect_vec();
    let mut members = hosts.iter().map(|&at| vec![at]).collect_vec();
    for at in (0..deductions.len()).rev().filter(|&at| !fills(at) && !supposes(at)) {
        let Some(Ok(host)) =
            users.get(&at).map(|users| users.iter().map(|&user| hosts[user]).dedup().exactly_one())
        else {
            continue;
        };
        if !supposes(host) && has_room(&members[host], at) && members[host].len() <= MAX_FOLDED {
            hosts[at] = host;
            members[host].insert(0, at);
        }
    }
    // A cell that follows at once from the only partner left is told in the same breath.
    for at in (1..deductions.len()).filter(|&at| fills(at) && fills(at - 1)) {
        let follows =
            matches!(deductions[at - 1].reason, Reason::OnlyLeft(..)) && sources(&deductions[at]) == [at - 1];
        if follows && members[at].len() == 1 && has_room(&members[at - 1], at) {
            members[at] = [std::mem::take(&mut members[at - 1]), vec![at]].concat();
            members[at].iter().for_each(|&member| hosts[member] = at);
        }
    }
    let order = (0..deductions.len()).filter(|&at| hosts[at] == at).collect_vec();
    let step = |&host: &usize| {
        let used = members[host]
            .iter()
            .flat_map(|&member| sources(&deductions[member]))
            .map(|used| hosts[used])
            .filter(|&used| used != host);
        let uses = used.map(|used| order.partition_point(|&other| other < used)).sorted().dedup().collect();
        Step { deductions: members[host].iter().map(|&member| deductions[member].clone()).collect(), uses }
    };
    order.iter().map(step).collect()
}
