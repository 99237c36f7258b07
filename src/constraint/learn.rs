//! Traces a conflict back through the trail to a clause that rules out its cause.

use super::propagate::Constraints;
use super::trail::{Implied, Lit, Reason, Trail, Var};
use crate::puzzle::Set;

/// How far to follow reasons when testing whether part of a clause is implied by the rest.
const MAX_DEPTH: u32 = 30;

#[derive(Default)]
pub struct Learner {
    /// The clause being built, as a set for each variable. Every member of it has been removed.
    sets: Vec<Set>,
    /// For each variable, removals known to follow from the clause, and known not to.
    implied: Vec<[Set; 2]>,
    /// The variables met in this conflict.
    pub met: Vec<Var>,
    is_met: Vec<bool>,
    memo: Vec<Var>,
    /// The result, with the literal of the highest level first and of the next highest second.
    pub clause: Vec<Lit>,
    levels: Vec<u32>,
}

pub struct Lesson {
    /// The level to return to. There the clause's first literal is implied, if `asserts`.
    pub level: u32,
    pub asserts: bool,
    pub glue: u32,
}

impl Learner {
    /// Resolves until one literal alone became false at the conflict's level.
    pub fn analyse(
        &mut self,
        conflict: Implied,
        constraints: &mut Constraints,
        trail: &Trail,
        count: u64,
    ) -> Lesson {
        let vars = trail.domains().len();
        self.sets.resize(vars, Set::EMPTY);
        self.implied.resize(vars, [Set::EMPTY; 2]);
        self.is_met.resize(vars, false);
        self.met.drain(..).for_each(|var| self.is_met[var.index()] = false);
        let mut open = 0;
        self.include(conflict.lit, trail, &mut open);
        let (mut implied, mut removed) = (conflict, !conflict.lit.set);
        let mut events = trail.events.iter().rev();
        loop {
            if let Reason::Clause(clause) = implied.reason {
                constraints.clauses.touch(clause, count);
            }
            constraints.explain(implied, removed, trail, |lit| self.include(lit, trail, &mut open));
            if open <= 1 {
                break;
            }
            let event = events
                .find(|event| event.removed.meets(self.sets[event.implied.lit.var.index()]))
                .expect("an open literal has an event at this level");
            let (var, set) = (event.implied.lit.var, &mut self.sets[event.implied.lit.var.index()]);
            implied = event.implied;
            // Most reasons rule out everything beyond their literal, whoever removed it first.
            removed =
                *set & if let Reason::Arc(_) = implied.reason { event.removed } else { !implied.lit.set };
            *set = *set - removed;
            open -= usize::from(trail.level_of(Lit { var, set: *set }) < trail.level());
        }
        self.minimise(constraints, trail);
        self.finish(trail)
    }

    /// Adds a false literal, and counts it if that opens its variable at the conflict's level.
    fn include(&mut self, lit: Lit, trail: &Trail, open: &mut usize) -> bool {
        let (var, old) = (lit.var, self.sets[lit.var.index()]);
        let new = (lit.set & trail.root(var)) - old;
        if !new.is_empty() {
            let is_open = |set| trail.level_of(Lit { var, set }) == trail.level();
            *open += usize::from(is_open(new) && !is_open(old));
            self.sets[var.index()] |= new;
            if !std::mem::replace(&mut self.is_met[var.index()], true) {
                self.met.push(var);
            }
        }
        true
    }

    /// Drops the removals that follow from the others.
    fn minimise(&mut self, constraints: &Constraints, trail: &Trail) {
        self.clause.clear();
        for at in 0..self.met.len() {
            let var = self.met[at];
            let mut set = self.sets[var.index()];
            for event in trail.removals(Lit { var, set }).map(|event| &trail.events[event]) {
                let removed = event.removed & set;
                if event.level < trail.level()
                    && constraints.explain(event.implied, removed, trail, |lit| {
                        self.follows(lit, 0, constraints, trail)
                    })
                {
                    set = set - removed;
                }
            }
            if !set.is_empty() {
                self.clause.push(Lit { var, set });
            }
        }
        self.met.iter().for_each(|var| self.sets[var.index()] = Set::EMPTY);
        self.memo.drain(..).for_each(|var| self.implied[var.index()] = [Set::EMPTY; 2]);
    }

    /// Whether the literal is false wherever the clause is. Reasons only look back, so nothing
    /// comes to rest on itself.
    fn follows(&mut self, lit: Lit, depth: u32, constraints: &Constraints, trail: &Trail) -> bool {
        let (var, [yes, no]) = (lit.var, self.implied[lit.var.index()]);
        let set = (lit.set & trail.root(var)) - self.sets[var.index()] - yes;
        if set.is_empty() {
            return true;
        }
        if set.meets(no) || depth == MAX_DEPTH {
            return false;
        }
        self.memo.push(var);
        trail.removals(Lit { var, set }).all(|event| {
            let (implied, removed) = (trail.events[event].implied, trail.events[event].removed & set);
            let follows = constraints
                .explain(implied, removed, trail, |lit| self.follows(lit, depth + 1, constraints, trail));
            self.implied[var.index()][usize::from(!follows)] |= removed;
            follows
        })
    }

    fn finish(&mut self, trail: &Trail) -> Lesson {
        self.levels.clear();
        self.levels.extend(self.clause.iter().map(|&lit| trail.level_of(lit)));
        for front in 0..self.clause.len().min(2) {
            let highest = (front..self.levels.len()).max_by_key(|&at| self.levels[at]).unwrap_or(front);
            self.clause.swap(front, highest);
            self.levels.swap(front, highest);
        }
        let [top, next] = [0, 1].map(|at| self.levels.get(at).copied().unwrap_or(0));
        self.levels.sort_unstable();
        self.levels.dedup();
        Lesson { level: next.min(top.saturating_sub(1)), asserts: next < top, glue: self.levels.len() as u32 }
    }
}
