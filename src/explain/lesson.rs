//! Finds the next cell, and tells its argument as steps.

use itertools::Itertools;

use super::deduction::{Deduction, MAX_CLUES, Premise, Reason, Step};
use super::grid::{Axis, Fact, Item, Time};
use super::rules::{Difficulty, End, Reasoner, Rule};
use crate::deadline::Timeout;
use crate::puzzle::{Options, Set};

pub struct Lesson<'a> {
    reasoner: Reasoner<'a>,
    /// `None` where there is no solution.
    options: Option<&'a Options>,
    /// The cells that a clue says outright, each with the part that does.
    givens: Vec<(usize, Fact)>,
    /// Whether all that the clues show has been told, though the grid is not full.
    is_exhausted: bool,
    pub steps: Vec<Step>,
}

impl<'a> Lesson<'a> {
    pub fn new(mut reasoner: Reasoner<'a>, known: &[Fact], options: Option<&'a Options>) -> Self {
        reasoner.restart(known.iter().map(|&fact| (fact, None)));
        Self { reasoner, options, givens: Vec::new(), is_exhausted: false, steps: Vec::new() }
    }

    /// From now on, a cell that a clue says outright is no step, but is cited in the first that needs it.
    pub fn cite_givens(&mut self) {
        let (parts, anchor) = (self.reasoner.parts.iter().enumerate(), self.reasoner.grid.anchor);
        self.givens = parts
            .filter_map(|(at, part)| Some((at, part.matched().filter(|fact| fact.fills(anchor))?)))
            .collect();
        self.state_givens();
    }

    /// Tells the matches that the clues give outright, as a person first ticks those.
    pub fn tell_matches(&mut self) {
        let mut premises = Vec::new();
        for (at, part) in self.reasoner.parts.clone().into_iter().enumerate() {
            let Some(fact) = part.matched() else { continue };
            if self.reasoner.state(Rule::Given(at), [fact]) {
                premises.push(Premise { fact, clue: Some(part.clue), time: self.reasoner.causes.len() - 1 });
            }
        }
        for premises in premises.chunks(MAX_CLUES) {
            let (facts, times) = premises.iter().map(|premise| (premise.fact, premise.time)).unzip();
            let (reason, premises) = (Reason::Gathered(None), premises.to_vec());
            self.add_step(Deduction { reason, facts, premises, times, needs: Vec::new() });
        }
    }

    fn state_givens(&mut self) {
        for &(part, fact) in &self.givens {
            self.reasoner.state(Rule::Given(part), [fact]);
        }
    }

    fn untold_givens(&self) -> impl Iterator<Item = Time> {
        (0..self.reasoner.causes.len()).filter(|&time| self.reasoner.is_given(time))
    }

    pub fn is_over(&self) -> bool {
        self.is_exhausted
            || self.options.is_some()
                && self.reasoner.grid.is_full()
                && self.waiting().chain(self.untold_givens()).next().is_none()
    }

    /// The cells that have yet to be told. In a large puzzle a refutation is told as soon as it is found, since
    /// the next cell may be very many of them away.
    fn waiting(&self) -> impl Iterator<Item = Time> {
        let (reasoner, is_small) = (&self.reasoner, self.reasoner.is_small());
        reasoner.grid.facts.iter().zip(&reasoner.causes).positions(move |(fact, cause)| match cause.rule {
            Rule::Known(_) | Rule::Given(_) => false,
            Rule::Refuted(_) => !is_small,
            _ => fact.fills(reasoner.grid.anchor),
        })
    }

    /// Adds the steps to the first fact that is waiting. If there is none, it adds all the rest.
    pub fn go_on(&mut self) -> Result<(), Timeout> {
        let (end, cell) = (self.search()?, self.waiting().next());
        let (goals, contradiction) = match end {
            End::Contradiction(rule) => (Vec::new(), Some(rule)),
            End::Stuck => (cell.map_or_else(|| self.the_rest(), |cell| vec![cell]), None),
        };
        self.is_exhausted = contradiction.is_some() || cell.is_none();
        let deductions = self.reasoner.trace(&goals, contradiction, 0, usize::MAX)?.unwrap_or_default();
        deductions.into_iter().for_each(|deduction| self.tell(deduction));
        // What was found on the way may have a shorter argument now.
        if self.reasoner.is_small() {
            let told =
                self.reasoner.grid.facts.iter().zip(&self.reasoner.causes).filter_map(|(&fact, cause)| {
                    if let Rule::Known(step) = cause.rule { Some((fact, step)) } else { None }
                });
            self.reasoner.restart(told.collect_vec());
            self.state_givens();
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
            if is_found(self) {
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

    /// All that is ruled out of the open cells, and the cells that no step needed.
    fn the_rest(&self) -> Vec<Time> {
        let grid = &self.reasoner.grid;
        let is_open = |[a, b]: [Item; 2]| !grid.is_settled(a, b.axis) && !grid.is_settled(b, a.axis);
        let open = grid.facts.iter().positions(|&fact| grid.is_anchored(fact) && is_open(fact.items));
        open.chain(self.untold_givens()).collect()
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
            self.add_step(self.gathered(premises, &deduction));
        }
    }

    /// The premises, with what they and the earlier steps leave of a line. It is the `next` step's, if they bear on that.
    fn gathered(&self, premises: Vec<Premise>, next: &Deduction) -> Deduction {
        let grid = &self.reasoner.grid;
        let (facts, times): (Vec<_>, _) = premises.iter().map(|premise| (premise.fact, premise.time)).unzip();
        let own = match next.reason {
            Reason::OnlyLeft(item, axis)
            | Reason::Apart(item, axis, _)
            | Reason::Pair([item, _], axis, _) => Some((item, axis)),
            _ => None,
        };
        let named = next.facts.iter().chain(&facts);
        let named = named.flat_map(|&Fact { items: [a, b], .. }| [(a, b.axis), (b, a.axis)]);
        let narrowed = |(item, axis): (Item, Axis)| {
            let mut left = Set::below(grid.size);
            let mut needs = (0..grid.facts.len()).filter(|&time| self.reasoner.is_known(time)).collect_vec();
            needs.sort_by_key(|&time| !grid.facts[time].holds);
            needs.retain(|&time| {
                let before = left;
                left &= grid.facts[time].leaves(item, axis);
                left != before
            });
            let after = facts.iter().fold(left, |left, fact| left & fact.leaves(item, axis));
            (after != left && after.has_several()).then_some(((item, axis, after), needs))
        };
        let (line, needs) = own.into_iter().chain(named).find_map(narrowed).unzip();
        Deduction { reason: Reason::Gathered(line), facts, premises, times, needs: needs.unwrap_or_default() }
    }

    fn add_step(&mut self, deduction: Deduction) {
        let is_new = |premise: &&Premise| {
            self.reasoner.is_given(premise.time) && !deduction.times.contains(&premise.time)
        };
        let (given, times): (Vec<_>, Vec<_>) =
            deduction.premises.iter().filter(is_new).map(|premise| (premise.fact, premise.time)).unzip();
        let causes = &mut self.reasoner.causes;
        let step_of = |&time: &Time| if let Rule::Known(step) = causes[time].rule { step } else { None };
        let uses = deduction.needs.iter().filter_map(step_of).sorted().dedup().collect_vec();
        let count = self.steps.len();
        let last =
            self.steps.last_mut().filter(|last| uses.contains(&(count - 1)) && last.is_closed_by(&deduction));
        let own = count - usize::from(last.is_some());
        deduction.times.iter().chain(&times).for_each(|&time| causes[time].rule = Rule::Known(Some(own)));
        let recent = std::mem::replace(&mut self.reasoner.recent, deduction.facts.clone());
        match last {
            Some(last) => {
                last.uses =
                    last.uses.iter().copied().merge(uses).dedup().filter(|&used| used != own).collect();
                last.given.extend(given);
                last.closing = Some(deduction);
            }
            None => self.steps.push(Step { deduction, closing: None, given, uses, recent }),
        }
    }
}
