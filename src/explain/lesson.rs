//! Finds the easiest next cell, and tells its argument as steps.

use itertools::Itertools;

use super::clue::Part;
use super::deduction::{Deduction, Premise, Reason, Step};
use super::grid::{Fact, Item, Time};
use super::rules::{Difficulty, End, Reasoner, Rule};
use crate::deadline::{Deadline, Timeout};
use crate::puzzle::{Options, Puzzle};

/// A step that does not suppose cites no more clues than this.
const MAX_CLUES: usize = 2;
/// How many of the cells that are waiting to be told are weighed.
const MAX_WEIGHED: usize = 16;

pub struct Lesson<'a> {
    reasoner: Reasoner<'a>,
    /// `None` where there is no solution.
    options: Option<&'a Options>,
    /// Whether all that the clues show has been told, though the grid is not full.
    is_exhausted: bool,
    pub steps: Vec<Step>,
}

impl<'a> Lesson<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        parts: &'a [Part<'a>],
        known: &[Fact],
        options: Option<&'a Options>,
        deadline: Deadline,
    ) -> Self {
        let mut reasoner = Reasoner::new(puzzle, parts, &|_| true, deadline);
        reasoner.restart(known.iter().map(|&fact| (fact, None)));
        Self { reasoner, options, is_exhausted: false, steps: Vec::new() }
    }

    pub fn is_over(&self) -> bool {
        self.is_exhausted
            || self.options.is_some() && self.reasoner.grid.is_full() && self.waiting().next().is_none()
    }

    /// The cells that have yet to be told. In a large puzzle a refutation is told as soon as it is found, since
    /// the next cell may be very many of them away.
    fn waiting(&self) -> impl Iterator<Item = Time> {
        let (reasoner, is_small) = (&self.reasoner, self.reasoner.is_small());
        reasoner.grid.facts.iter().zip(&reasoner.causes).positions(move |(fact, cause)| match cause.rule {
            Rule::Known(_) => false,
            Rule::Refuted(_) => !is_small,
            _ => fact.fills(reasoner.grid.anchor),
        })
    }

    /// Adds the steps to the easiest fact that is waiting. If there is none, it adds all the rest.
    pub fn go_on(&mut self) -> Result<(), Timeout> {
        let deductions = match self.search()? {
            End::Stuck if self.waiting().next().is_some() => self.easiest()?,
            end => {
                self.is_exhausted = true;
                self.the_rest(end)?
            }
        };
        deductions.into_iter().for_each(|deduction| self.tell(deduction));
        // What was found on the way may have a shorter argument now.
        if self.reasoner.is_small() {
            let told =
                self.reasoner.grid.facts.iter().zip(&self.reasoner.causes).filter_map(|(&fact, cause)| {
                    if let Rule::Known(step) = cause.rule { Some((fact, step)) } else { None }
                });
            self.reasoner.restart(told.collect_vec());
        }
        Ok(())
    }

    /// Reasons until a fact is waiting to be told, or else as far as the clues go.
    fn search(&mut self) -> Result<End, Timeout> {
        let wants_a_cell = self.options.is_some();
        let is_found = |this: &Self| wants_a_cell && this.waiting().next().is_some();
        while !is_found(self) {
            self.reasoner.deadline.check()?;
            if self.reasoner.is_small()
                && let end @ End::Contradiction(_) = self.reasoner.shortest(wants_a_cell)?
            {
                return Ok(end);
            }
            if is_found(self) || self.reasoner.fill_by_a_clue() {
                continue;
            }
            match self.reasoner.advance(Difficulty::Medium) {
                Err(rule) => return Ok(End::Contradiction(rule)),
                Ok(true) => {}
                Ok(false) => match &self.reasoner.false_cells(self.options)[..] {
                    [] => break,
                    cells => self.reasoner.refute(cells)?,
                },
            }
        }
        Ok(End::Stuck)
    }

    fn easiest(&self) -> Result<Vec<Deduction>, Timeout> {
        let mut best = None::<Vec<Deduction>>;
        for cell in self.waiting().take(MAX_WEIGHED) {
            best =
                self.reasoner.trace(&[cell], None, 0, best.as_ref().map_or(usize::MAX, Vec::len))?.or(best);
            if best.as_ref().is_some_and(|best| best.len() == 1) {
                break;
            }
        }
        Ok(best.unwrap_or_default())
    }

    /// The way to the contradiction, or to all that is ruled out of the open cells.
    fn the_rest(&self, end: End) -> Result<Vec<Deduction>, Timeout> {
        let grid = &self.reasoner.grid;
        let is_open = |[a, b]: [Item; 2]| !grid.is_settled(a, b.axis) && !grid.is_settled(b, a.axis);
        let (goals, contradiction) = match end {
            End::Contradiction(rule) => (Vec::new(), Some(rule)),
            End::Stuck => (
                grid.facts.iter().positions(|&fact| grid.is_anchored(fact) && is_open(fact.items)).collect(),
                None,
            ),
        };
        Ok(self.reasoner.trace(&goals, contradiction, 0, usize::MAX)?.unwrap_or_default())
    }

    /// Makes the deduction a step, after any that it takes to keep its clues few.
    fn tell(&mut self, mut deduction: Deduction) {
        loop {
            for premise in
                deduction.premises.iter_mut().filter(|premise| self.reasoner.is_known(premise.time))
            {
                deduction.needs.extend(premise.clue.take().map(|_| premise.time));
            }
            if deduction.clues().len() <= MAX_CLUES || matches!(deduction.reason, Reason::Refuted(_)) {
                return self.add_step(deduction);
            }
            let cited = deduction.premises.iter().filter_map(|premise| premise.clue);
            let first = cited.unique().take(MAX_CLUES).map(Some).collect_vec();
            let premises: Vec<Premise> =
                deduction.premises.iter().filter(|premise| first.contains(&premise.clue)).copied().collect();
            let (facts, times) = premises.iter().map(|premise| (premise.fact, premise.time)).unzip();
            self.add_step(Deduction { reason: Reason::Gathered, facts, premises, times, needs: Vec::new() });
        }
    }

    fn add_step(&mut self, deduction: Deduction) {
        let causes = &mut self.reasoner.causes;
        let step_of = |&time: &Time| if let Rule::Known(step) = causes[time].rule { step } else { None };
        let uses = deduction.needs.iter().filter_map(step_of).sorted().dedup().collect();
        deduction.times.iter().for_each(|&time| causes[time].rule = Rule::Known(Some(self.steps.len())));
        let recent = std::mem::replace(&mut self.reasoner.recent, deduction.facts.clone());
        self.steps.push(Step { deduction, uses, recent });
    }
}
