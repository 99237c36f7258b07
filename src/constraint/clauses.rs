//! Clauses, each watched on its first two literals.
//!
//! A clause names a variable at most once. After propagation, a watched literal is false only if
//! the clause is satisfied.

use super::trail::{Implied, Lit, Reason, Trail, Var};
use crate::puzzle::Set;

#[derive(Clone, Copy)]
struct Clause {
    start: u32,
    len: u32,
    /// The number of levels that it spanned when learnt. It is 0 for a clause of the puzzle.
    glue: u32,
    /// The conflict in which it last took part.
    used: u64,
}

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Another literal of the clause: while it is true, the clause needs no visit.
    blocker: Lit,
}

/// The watches on one variable. The watched literals' sets lie apart, to be scanned fast.
#[derive(Default)]
struct Watches {
    sets: Vec<Set>,
    watches: Vec<Watch>,
}

impl Watches {
    fn push(&mut self, set: Set, watch: Watch) {
        self.sets.push(set);
        self.watches.push(watch);
    }
}

/// Clauses with no more glue than this are never forgotten.
const KEPT_GLUE: u32 = 2;

#[derive(Default)]
pub struct Clauses {
    clauses: Vec<Clause>,
    lits: Vec<Lit>,
    /// It reaches as far as the highest variable in any clause.
    watches: Vec<Watches>,
    pub learnt: usize,
}

impl Clauses {
    pub fn is_empty(&self) -> bool {
        self.clauses.is_empty()
    }

    pub fn lits(&self, clause: u32) -> &[Lit] {
        let Clause { start, len, .. } = self.clauses[clause as usize];
        &self.lits[start as usize..][..len as usize]
    }

    /// Adds a clause of two or more literals.
    pub fn add(&mut self, lits: &[Lit], glue: u32, used: u64) -> u32 {
        let clause = self.clauses.len() as u32;
        self.clauses.push(Clause { start: self.lits.len() as u32, len: lits.len() as u32, glue, used });
        self.lits.extend(lits);
        let vars = lits.iter().fold(self.watches.len(), |vars, lit| vars.max(lit.var.index() + 1));
        self.watches.resize_with(vars, Watches::default);
        self.learnt += usize::from(glue > KEPT_GLUE);
        for (watched, blocker) in [(lits[0], lits[1]), (lits[1], lits[0])] {
            self.watches[watched.var.index()].push(watched.set, Watch { clause, blocker });
        }
        clause
    }

    pub fn touch(&mut self, clause: u32, conflict: u64) {
        self.clauses[clause as usize].used = conflict;
    }

    /// Visits the clauses whose watched literal on the variable is false.
    pub fn propagate(&mut self, var: Var, trail: &mut Trail) -> Result<(), Implied> {
        let Some(mut list) = self.watches.get_mut(var.index()).map(std::mem::take) else { return Ok(()) };
        let (domain, mut end, mut result) = (trail.domain(var), list.sets.len(), Ok(()));
        // From the back, so that a watch that moves away is replaced by one already seen.
        while end > 0 && result.is_ok() {
            let start = end.saturating_sub(32);
            let mut falsified = Set::matching(end - start, |at| !list.sets[start + at].meets(domain));
            while !falsified.is_empty() && result.is_ok() {
                let at = start + falsified.pop_last();
                result = self.visit(var, &mut list.watches[at], trail).map(|has_moved| {
                    if has_moved {
                        list.sets.swap_remove(at);
                        list.watches.swap_remove(at);
                    }
                });
            }
            end = start;
        }
        self.watches[var.index()] = list;
        result
    }

    /// Moves the watch to another literal, and says so. If there is none, the other watched one is implied.
    #[inline]
    fn visit(&mut self, var: Var, watch: &mut Watch, trail: &mut Trail) -> Result<bool, Implied> {
        if trail.is_true(watch.blocker) {
            return Ok(false);
        }
        let Clause { start, len, .. } = self.clauses[watch.clause as usize];
        let lits = &mut self.lits[start as usize..][..len as usize];
        if lits[0].var == var {
            lits.swap(0, 1);
        }
        watch.blocker = lits[0];
        if trail.is_true(lits[0]) {
            return Ok(false);
        }
        let Some(open) = lits[2..].iter().position(|&lit| !trail.is_false(lit)) else {
            return trail.imply(lits[0], Reason::Clause(watch.clause)).map(|()| false);
        };
        lits.swap(1, open + 2);
        self.watches[lits[1].var.index()].push(lits[1].set, *watch);
        Ok(true)
    }

    /// Forgets the half of the learnt clauses that has been of least use. Only at level 0, after
    /// propagation, since it renumbers the rest.
    pub fn forget(&mut self, trail: &Trail) {
        let old = std::mem::take(self);
        let mut uses: Vec<u64> = old.clauses.iter().filter(|c| c.glue > KEPT_GLUE).map(|c| c.used).collect();
        let middle = uses.len() / 2;
        let cutoff = *uses.select_nth_unstable(middle).1;
        let mut open = Vec::new();
        for clause in old.clauses.iter().filter(|clause| clause.glue <= KEPT_GLUE || clause.used > cutoff) {
            let lits = &old.lits[clause.start as usize..][..clause.len as usize];
            if !lits.iter().any(|&lit| trail.is_true(lit)) {
                open.clear();
                open.extend(lits.iter().filter(|&&lit| !trail.is_false(lit)));
                self.add(&open, clause.glue, clause.used);
            }
        }
    }
}
