//! Clauses, each watched on its first two literals.
//!
//! A clause names a variable at most once. After propagation, a watched literal is false only if
//! the clause is satisfied.

use super::trail::{Implied, Lit, Reason, Trail, Var};
use crate::puzzle::Set;

struct Clause {
    lits: Vec<Lit>,
    /// The number of levels that it spanned when learnt. It is 0 for a clause of the puzzle.
    glue: u32,
    /// The conflict in which it last took part.
    used: u64,
}

#[derive(Clone, Copy)]
struct Watch {
    /// That of the watched literal.
    set: Set,
    clause: u32,
    /// Another literal of the clause: while it is true, the clause needs no visit.
    blocker: Lit,
}

/// Clauses with no more glue than this are never forgotten.
const KEPT_GLUE: u32 = 2;

#[derive(Default)]
pub struct Clauses {
    clauses: Vec<Clause>,
    /// It reaches as far as the highest variable in any clause.
    watches: Vec<Vec<Watch>>,
    pub learnt: usize,
}

impl Clauses {
    pub fn lits(&self, clause: u32) -> &[Lit] {
        &self.clauses[clause as usize].lits
    }

    /// Adds a clause of two or more literals.
    pub fn add(&mut self, lits: &[Lit], glue: u32, used: u64) -> u32 {
        let clause = self.clauses.len() as u32;
        self.clauses.push(Clause { lits: lits.into(), glue, used });
        let vars = lits.iter().fold(self.watches.len(), |vars, lit| vars.max(lit.var.index() + 1));
        self.watches.resize_with(vars, Vec::new);
        self.learnt += usize::from(glue > KEPT_GLUE);
        for (watched, blocker) in [(lits[0], lits[1]), (lits[1], lits[0])] {
            self.watches[watched.var.index()].push(Watch { set: watched.set, clause, blocker });
        }
        clause
    }

    pub fn touch(&mut self, clause: u32, conflict: u64) {
        self.clauses[clause as usize].used = conflict;
    }

    /// Visits the clauses whose watched literal on the variable is false.
    pub fn propagate(&mut self, var: Var, trail: &mut Trail) -> Result<(), Implied> {
        let Some(mut list) = self.watches.get_mut(var.index()).map(std::mem::take) else { return Ok(()) };
        let domain = trail.domain(var);
        // From the back, so that a watch that moves away is replaced by one already seen.
        let result = (0..list.len()).rev().try_for_each(|at| {
            if !list[at].set.meets(domain) && self.visit(var, &mut list[at], trail)? {
                list.swap_remove(at);
            }
            Ok(())
        });
        self.watches[var.index()] = list;
        result
    }

    /// Moves the watch to another literal, and says so. If there is none, the other watched one is implied.
    #[inline]
    fn visit(&mut self, var: Var, watch: &mut Watch, trail: &mut Trail) -> Result<bool, Implied> {
        if trail.is_true(watch.blocker) {
            return Ok(false);
        }
        let lits = &mut self.clauses[watch.clause as usize].lits[..];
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
        self.watches[lits[1].var.index()].push(Watch { set: lits[1].set, ..*watch });
        Ok(true)
    }

    /// Forgets the half of the learnt clauses that has been of least use. Only at level 0, after
    /// propagation, since it renumbers the rest.
    pub fn forget(&mut self, trail: &Trail) {
        let old = std::mem::take(self);
        let mut uses: Vec<u64> = old.clauses.iter().filter(|c| c.glue > KEPT_GLUE).map(|c| c.used).collect();
        let middle = uses.len() / 2;
        let cutoff = *uses.select_nth_unstable(middle).1;
        for Clause { mut lits, glue, used } in old.clauses {
            if (glue <= KEPT_GLUE || used > cutoff) && !lits.iter().any(|&lit| trail.is_true(lit)) {
                lits.retain(|&lit| !trail.is_false(lit));
                self.add(&lits, glue, used);
            }
        }
    }
}
