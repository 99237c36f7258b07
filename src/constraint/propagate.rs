//! The constraints: draws their consequences, and explains one when asked.

use smallvec::SmallVec;

use super::clauses::Clauses;
use super::crowd::overcrowded;
use super::sums::Sums;
use super::trail::{Implied, Lit, Reason, Trail, Var};
use crate::puzzle::{MAX_SIZE, Set};

/// A variable as one value sees it: the value's house is the variable plus the shift.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub var: Var,
    pub shift: usize,
}

impl View {
    pub fn among(self, houses: Set) -> Lit {
        Lit { var: self.var, set: houses.down(self.shift) }
    }

    pub fn houses(self, trail: &Trail) -> Set {
        trail.domain(self.var).up(self.shift)
    }
}

/// One direction of a relation between two variables, in force where its guard is true.
/// Arcs come in pairs: `arc ^ 1` is the way back.
#[derive(Clone, Copy)]
struct Arc {
    source: Var,
    target: Var,
    guard: Lit,
}

/// What a change to one variable can affect.
#[derive(Default)]
struct Uses {
    arcs: SmallVec<[u32; 4]>,
    /// Its views, each as (group, member).
    takers: SmallVec<[(u8, u8); 8]>,
    groups: Set,
}

#[derive(Default)]
pub struct Constraints {
    size: usize,
    pub clauses: Clauses,
    pub sums: Sums,
    /// Further sets of views that all differ. Only the counting argument uses them.
    pub rivals: Vec<Vec<View>>,
    arcs: Vec<Arc>,
    /// `size` sets for each arc: the target's partners for each member of its source.
    tables: Vec<Set>,
    /// `size` views for each group. A group's members take all the houses, one each.
    pub members: Vec<View>,
    uses: Vec<Uses>,
    /// The groups that may have a house with one taker left.
    changed_groups: Set,
    /// The first event that the arcs and groups have not seen, and the first that the clauses have not.
    next_events: [usize; 2],
}

impl Constraints {
    pub fn new(size: usize, vars: usize) -> Self {
        Self { size, uses: Vec::with_capacity(vars), next_events: [1; 2], ..Self::default() }
    }

    pub fn add_var(&mut self) {
        self.uses.push(Uses::default());
    }

    pub fn set_groups(&mut self, members: Vec<View>, trail: &mut Trail) -> Result<(), Implied> {
        self.members = members;
        for (group, views) in self.members.chunks(self.size).enumerate() {
            self.changed_groups |= Set::of(group);
            for (member, view) in views.iter().enumerate() {
                let uses = &mut self.uses[view.var.index()];
                uses.takers.push((group as u8, member as u8));
                uses.groups |= Set::of(group);
                if !trail.domain(view.var).has_several() {
                    self.take_house(group, member, trail)?;
                }
            }
        }
        Ok(())
    }

    /// Where the guard is true, `b` is among the `partners` of `a`. The three variables differ.
    pub fn add_relation(
        &mut self,
        guard: Lit,
        [a, b]: [Var; 2],
        partners: &[Set],
        trail: &mut Trail,
    ) -> Result<(), Implied> {
        let mut back = [Set::EMPTY; MAX_SIZE];
        for (x, partners) in partners.iter().enumerate() {
            partners.iter().for_each(|y| back[y] |= Set::of(x));
        }
        self.tables.extend(partners.iter().chain(&back[..self.size]));
        for (source, target) in [(a, b), (b, a)] {
            let arc = self.arcs.len() as u32;
            self.arcs.push(Arc { source, target, guard });
            self.uses[source.index()].arcs.push(arc);
            if guard != Lit::TRUE {
                self.uses[guard.var.index()].arcs.push(arc);
            }
            self.revise(arc, trail)?;
        }
        Ok(())
    }

    fn group(&self, group: usize) -> &[View] {
        &self.members[group * self.size..][..self.size]
    }

    #[inline]
    fn support(&self, arc: u32, sources: Set) -> Set {
        (sources & Set::below(self.size)).image(&self.tables[arc as usize * self.size..])
    }

    /// Call after undoing a level.
    pub fn rewind(&mut self, trail: &Trail) {
        (self.next_events, self.changed_groups) = ([trail.events.len(); 2], Set::EMPTY);
        while self.sums.next_stale().is_some() {}
    }

    /// Draws every consequence, the cheapest first, or stops at a conflict.
    pub fn propagate(&mut self, trail: &mut Trail) -> Result<(), Implied> {
        loop {
            if let Some(var) = Self::next_change(&mut self.next_events[0], trail) {
                let uses = &self.uses[var.index()];
                self.changed_groups |= uses.groups;
                self.sums.wake(var);
                if !trail.domain(var).has_several() {
                    for &(group, member) in &uses.takers {
                        self.take_house(group.into(), member.into(), trail)?;
                    }
                }
                for &arc in &uses.arcs {
                    self.revise(arc, trail)?;
                }
            } else if let Some(group) = self.changed_groups.iter().next() {
                self.changed_groups &= !Set::of(group);
                self.fill_houses(group, trail)?;
            } else if let Some(budget) = self.sums.next_stale() {
                budget.propagate(trail)?;
            } else if let Some(var) = Self::next_change(&mut self.next_events[1], trail) {
                self.clauses.propagate(var, trail)?;
            } else {
                return Ok(());
            }
        }
    }

    /// A variable that changed several times is seen once, at its last change.
    #[inline(always)]
    fn next_change(next: &mut usize, trail: &Trail) -> Option<Var> {
        while *next < trail.events.len() {
            *next += 1;
            if let found @ Some(_) = trail.last_changed(*next - 1) {
                return found;
            }
        }
        None
    }

    #[inline(always)]
    fn revise(&self, arc: u32, trail: &mut Trail) -> Result<(), Implied> {
        let Arc { source, target, guard } = self.arcs[arc as usize];
        if trail.is_false(guard) {
            return Ok(());
        }
        let supported = Lit { var: target, set: self.support(arc, trail.domain(source)) };
        if trail.is_true(guard) {
            trail.imply(supported, Reason::Arc(arc))
        } else if trail.is_false(supported) {
            trail.imply(!guard, Reason::Guard(arc, supported.set))
        } else {
            Ok(())
        }
    }

    /// Keeps the rest of a group out of the one house that a member has left.
    #[inline(always)]
    fn take_house(&self, group: usize, taker: usize, trail: &mut Trail) -> Result<(), Implied> {
        let members = self.group(group);
        let house = members[taker].houses(trail);
        let reason = Reason::Taken(members[taker].among(house));
        let rivals = Set::matching(members.len(), |member| members[member].houses(trail).meets(house));
        (rivals - Set::of(taker))
            .iter()
            .try_for_each(|member| trail.imply(!members[member].among(house), reason))
    }

    /// Gives each house that only one member can take to that member.
    fn fill_houses(&self, group: usize, trail: &mut Trail) -> Result<(), Implied> {
        let members = self.group(group);
        let (mut once, mut settled) = (Set::EMPTY, Set::EMPTY);
        for houses in members.iter().map(|view| view.houses(trail)) {
            settled |= if houses.has_several() { once & houses } else { houses };
            once |= houses;
        }
        for house in (Set::below(self.size) - settled).iter() {
            // With no taker at all, giving the house to any member is the conflict.
            let takers = Set::matching(members.len(), |member| members[member].houses(trail).contains(house));
            let member = takers.iter().next().unwrap_or(0);
            let reason = Reason::LastFor { group: group as u16, member: member as u8, house: house as u8 };
            trail.imply(members[member].among(Set::of(house)), reason)?;
        }
        Ok(())
    }

    /// The conflict, if some views that must all differ have too few houses between them.
    pub fn count_houses(&self, trail: &mut Trail) -> Option<Implied> {
        self.members.chunks(self.size).chain(self.rivals.iter().map(Vec::as_slice)).find_map(|views| {
            let (crowd, houses) =
                overcrowded(&views.iter().map(|view| view.houses(trail)).collect::<Vec<_>>())?;
            let reason = trail.note(crowd.iter().map(|member| !views[member].among(houses)));
            Some(Implied { lit: !Lit::TRUE, reason })
        })
    }

    /// Visits the false literals that made the implication rule out `removed`, while `visit` allows.
    /// Each was false before the implication was drawn.
    #[inline]
    pub fn explain(
        &self,
        implied: Implied,
        removed: Set,
        trail: &Trail,
        mut visit: impl FnMut(Lit) -> bool,
    ) -> bool {
        match implied.reason {
            Reason::Given => false,
            Reason::Clause(clause) => {
                self.clauses.lits(clause).iter().all(|&lit| lit.var == implied.lit.var || visit(lit))
            }
            Reason::Noted(note) => {
                trail.noted(note).iter().all(|&lit| lit.var == implied.lit.var || visit(lit))
            }
            Reason::Arc(arc) => {
                let Arc { source, guard, .. } = self.arcs[arc as usize];
                visit(Lit { var: source, set: self.support(arc ^ 1, removed) }) && visit(!guard)
            }
            Reason::Guard(arc, supported) => {
                let Arc { source, target, .. } = self.arcs[arc as usize];
                visit(Lit { var: target, set: supported })
                    && visit(Lit { var: source, set: self.support(arc ^ 1, !supported) })
            }
            Reason::Taken(taker) => visit(!taker),
            Reason::LastFor { group, member, house } => {
                let mut members = self.group(group.into()).iter().enumerate();
                members.all(|(other, view)| {
                    other == usize::from(member) || visit(view.among(Set::of(house.into())))
                })
            }
        }
    }
}
