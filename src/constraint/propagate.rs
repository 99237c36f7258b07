//! The constraints: draws their consequences, and explains one when asked.

use super::clauses::Clauses;
use super::trail::{Implied, Lit, Reason, Trail, Var};
use crate::puzzle::Set;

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
    arcs: Vec<u32>,
    /// The views of it, each as (group, member).
    members: Vec<(u8, u8)>,
    groups: Set,
}

pub struct Constraints {
    size: usize,
    pub clauses: Clauses,
    arcs: Vec<Arc>,
    /// `size` sets for each arc: the target's partners for each member of the source.
    tables: Vec<Set>,
    /// `size` views for each group. A group's members take all the houses, one each.
    members: Vec<View>,
    uses: Vec<Uses>,
    /// The groups that may have a house with one taker left.
    changed_groups: Set,
    /// The first event whose consequences have not been drawn.
    next_event: usize,
}

impl Constraints {
    pub fn new(size: usize) -> Self {
        let (clauses, arcs, tables, members, uses, changed_groups) = Default::default();
        Self { size, clauses, arcs, tables, members, uses, changed_groups, next_event: 1 }
    }

    pub fn add_var(&mut self) {
        self.uses.push(Uses::default());
        self.clauses.add_var();
    }

    pub fn add_group(&mut self, members: &[View], trail: &mut Trail) -> Result<(), Implied> {
        let group = self.members.len() / self.size;
        self.members.extend(members);
        self.changed_groups |= Set::of(group);
        for (member, view) in members.iter().enumerate() {
            let uses = &mut self.uses[view.var.index()];
            uses.members.push((group as u8, member as u8));
            uses.groups |= Set::of(group);
            if !trail.domain(view.var).has_several() {
                self.take_house(group, member, trail)?;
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
        self.tables.extend(partners);
        self.tables.extend((0..self.size).map(|y| Set::matching(self.size, |x| partners[x].contains(y))));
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

    fn support(&self, arc: u32, sources: Set) -> Set {
        (sources & Set::below(self.size)).image(&self.tables[arc as usize * self.size..])
    }

    /// Call after undoing events.
    pub fn rewind(&mut self, trail: &Trail) {
        if self.next_event > trail.events.len() {
            self.next_event = trail.events.len();
            self.changed_groups = Set::EMPTY;
        }
    }

    /// Draws every consequence, the cheapest first, or stops at a conflict.
    pub fn propagate(&mut self, trail: &mut Trail) -> Result<(), Implied> {
        loop {
            while let Some(event) = trail.events.get(self.next_event) {
                self.next_event += 1;
                let (var, removed) = (event.implied.lit.var, event.removed);
                let uses = &self.uses[var.index()];
                self.changed_groups |= uses.groups;
                if !trail.domain(var).has_several() {
                    for &(group, member) in &uses.members {
                        self.take_house(group.into(), member.into(), trail)?;
                    }
                }
                for &arc in &uses.arcs {
                    self.revise(arc, trail)?;
                }
                self.clauses.propagate(var, removed, trail)?;
            }
            let Some(group) = self.changed_groups.iter().next() else { return Ok(()) };
            self.changed_groups &= !Set::of(group);
            self.fill_houses(group, trail)?;
        }
    }

    #[inline]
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
    fn take_house(&self, group: usize, taker: usize, trail: &mut Trail) -> Result<(), Implied> {
        let members = self.group(group);
        let house = members[taker].houses(trail);
        let reason = Reason::Taken(members[taker].among(house));
        for (member, view) in members.iter().enumerate() {
            if view.houses(trail).meets(house) && member != taker {
                trail.imply(!view.among(house), reason)?;
            }
        }
        Ok(())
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
            let member = members.iter().position(|view| view.houses(trail).contains(house)).unwrap_or(0);
            let reason = Reason::LastFor { group: group as u16, member: member as u8, house: house as u8 };
            trail.imply(members[member].among(Set::of(house)), reason)?;
        }
        Ok(())
    }

    /// Visits the false literals that made the implication rule out `removed`, while `visit` allows.
    /// Each was false before the implication was drawn.
    #[inline]
    pub fn explain(&self, implied: Implied, removed: Set, mut visit: impl FnMut(Lit) -> bool) -> bool {
        match implied.reason {
            Reason::Given => false,
            Reason::Clause(clause) => {
                self.clauses.lits(clause).iter().all(|&lit| lit.var == implied.lit.var || visit(lit))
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
