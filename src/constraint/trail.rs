//! The domains, and every change to them in order, each with its reason.
//!
//! A domain is never empty: a change that would empty one is a conflict, and is not made.

use std::ops::Not;

use crate::puzzle::Set;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Var(pub u32);

impl Var {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The variable lies in the set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lit {
    pub var: Var,
    pub set: Set,
}

impl Lit {
    /// Variable 0 has one member, so this always holds.
    pub const TRUE: Self = Self { var: Var(0), set: Set::of(0) };
}

impl Not for Lit {
    type Output = Self;
    fn not(self) -> Self {
        Self { var: self.var, set: !self.set }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Reason {
    /// A decision, or a fact of level 0.
    Given,
    Clause(u32),
    /// The arc's source has no partner left for what was removed.
    Arc(u32),
    /// The arc cannot hold, so its guard is false. Its source supported only this set.
    Guard(u32, Set),
    /// Another member of a group took the house.
    Taken(Lit),
    /// No other member of the group can take the house.
    LastFor {
        group: u16,
        member: u8,
        house: u8,
    },
    /// The false literals that the trail noted under this number, but for one on the implied variable.
    Noted(u32),
}

/// A literal that had to hold, and why.
#[derive(Clone, Copy, Debug)]
pub struct Implied {
    pub lit: Lit,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub implied: Implied,
    pub removed: Set,
    pub level: u32,
    /// The variable's event before this one.
    previous: u32,
}

/// Event 0 stands for "no event".
const NO_EVENT: u32 = 0;

#[derive(Default)]
pub struct Trail {
    domains: Vec<Set>,
    /// The domains at level 0, where changes are for good. They are kept only above that level.
    roots: Vec<Set>,
    latest: Vec<u32>,
    pub events: Vec<Event>,
    level_starts: Vec<usize>,
    /// Each level's decision.
    pub decisions: Vec<Lit>,
    /// Reasons that could not be worked out later, each with its level.
    notes: Vec<(u32, Vec<Lit>)>,
}

impl Trail {
    pub fn with_room(vars: usize) -> Self {
        let implied = Implied { lit: Lit::TRUE, reason: Reason::Given };
        let mut events = Vec::with_capacity(3 * vars);
        events.push(Event { implied, removed: Set::EMPTY, level: 0, previous: NO_EVENT });
        Self {
            events,
            domains: Vec::with_capacity(vars),
            latest: Vec::with_capacity(vars),
            ..Self::default()
        }
    }

    pub fn add_var(&mut self, domain: Set) -> Var {
        self.domains.push(domain);
        self.latest.push(NO_EVENT);
        Var(self.domains.len() as u32 - 1)
    }

    pub fn domains(&self) -> &[Set] {
        &self.domains
    }

    pub fn domain(&self, var: Var) -> Set {
        self.domains[var.index()]
    }

    pub fn root(&self, var: Var) -> Set {
        self.roots[var.index()]
    }

    pub fn is_true(&self, lit: Lit) -> bool {
        self.domain(lit.var).within(lit.set)
    }

    pub fn is_false(&self, lit: Lit) -> bool {
        !self.domain(lit.var).meets(lit.set)
    }

    pub fn level(&self) -> u32 {
        self.level_starts.len() as u32
    }

    /// Makes the literal true, or returns it as a conflict.
    #[inline]
    pub fn imply(&mut self, lit: Lit, reason: Reason) -> Result<(), Implied> {
        let (var, implied) = (lit.var.index(), Implied { lit, reason });
        let before = self.domains[var];
        if before.within(lit.set) {
            return Ok(());
        }
        if !before.meets(lit.set) {
            return Err(implied);
        }
        self.domains[var] &= lit.set;
        let previous = std::mem::replace(&mut self.latest[var], self.events.len() as u32);
        self.events.push(Event { implied, removed: before - lit.set, level: self.level(), previous });
        Ok(())
    }

    /// Keeps these false literals as a reason, for as long as this level stands.
    pub fn note(&mut self, lits: impl Iterator<Item = Lit>) -> Reason {
        self.notes.push((self.level(), lits.collect()));
        Reason::Noted(self.notes.len() as u32 - 1)
    }

    pub fn noted(&self, note: u32) -> &[Lit] {
        &self.notes[note as usize].1
    }

    /// Opens a level for a literal that is not false.
    pub fn decide(&mut self, lit: Lit) {
        if self.level() == 0 {
            self.roots.clone_from(&self.domains);
        }
        self.level_starts.push(self.events.len());
        self.decisions.push(lit);
        self.imply(lit, Reason::Given).expect("a decision is not false");
    }

    /// Undoes every level above this one, of which there is at least one.
    pub fn undo_to(&mut self, level: u32) {
        for event in self.events.drain(self.level_starts[level as usize]..).rev() {
            let var = event.implied.lit.var;
            self.domains[var.index()] |= event.removed;
            self.latest[var.index()] = event.previous;
        }
        self.level_starts.truncate(level as usize);
        self.decisions.truncate(level as usize);
        self.notes.truncate(self.notes.partition_point(|note| note.0 <= level));
    }

    /// The variable of this event, unless a later event changed it again.
    pub fn last_changed(&self, event: usize) -> Option<Var> {
        let var = self.events[event].implied.lit.var;
        (self.latest[var.index()] as usize == event).then_some(var)
    }

    /// The events that removed members of the literal's set, latest first.
    pub fn removals(&self, lit: Lit) -> impl Iterator<Item = usize> {
        let (mut at, mut left) = (self.latest[lit.var.index()], lit.set & self.root(lit.var));
        left = left - self.domain(lit.var);
        std::iter::from_fn(move || {
            while !left.is_empty() {
                let (index, event) = (at as usize, &self.events[at as usize]);
                at = event.previous;
                if event.removed.meets(left) {
                    left = left - event.removed;
                    return Some(index);
                }
            }
            None
        })
    }

    /// The level at which a false literal became false.
    pub fn level_of(&self, lit: Lit) -> u32 {
        self.removals(lit).next().map_or(0, |event| self.events[event].level)
    }
}
