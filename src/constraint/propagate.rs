//! The constraints: draws their consequences, and explains one when asked.

use std::ops::Range;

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

/// An entry in a variable's list of arcs. All the lists share one vector.
#[derive(Clone, Copy)]
struct Link {
    arc: u32,
    /// From 1.
    next: u32,
}

/// What a change to one variable can affect.
#[derive(Default)]
struct Uses {
    /// The first and the last of its links, from 1.
    links: [u32; 2],
    /// Where its views stand in `takers`.
    takers: Range<u16>,
    groups: Set,
}

pub struct Constraints {
    size: usize,
    pub clauses: Clauses,
    pub sums: Sums,
    /// Further sets of views that all differ. Only the counting argument uses them.
    pub rivals: Vec<Vec<View>>,
    arcs: Vec<Arc>,
    /// For each arc, and each four members of its source: the target's partners for every choice of them.
    tables: Vec<[Set; 16]>,
    /// `size` views for each group. A group's members take all the houses, one each.
    pub members: Vec<View>,
    /// The views again, each as (group, member), by variable.
    takers: Vec<(u8, u8)>,
    uses: Vec<Uses>,
    links: Vec<Link>,
    /// The groups that may have a house with one taker left.
    changed_groups: Set,
    /// The first event that the arcs and groups have not seen, and the first that the clauses have not.
    next_events: [usize; 2],
}

impl Constraints {
    pub fn new(size: usize, vars: usize) -> Self {
        let (clauses, members, takers, changed_groups) = Default::default();
        let (arcs, tables, uses) = (Vec::new(), Vec::new(), Vec::with_capacity(vars));
        Self {
            size,
            clauses,
            sums: Sums::default(),
            rivals: Vec::new(),
            arcs,
            tables,
            members,
            takers,
            uses,
            links: Vec::new(),
            changed_groups,
            next_events: [1; 2],
        }
    }

    pub fn add_var(&mut self) {
        self.uses.push(Uses::default());
    }

    pub fn set_groups(&mut self, members: Vec<View>, trail: &mut Trail) -> Result<(), Implied> {
        (self.takers, self.members) = (vec![(0, 0); members.len()], members);
        self.members.iter().for_each(|view| self.uses[view.var.index()].takers.end += 1);
        let mut start = 0;
        for uses in &mut self.uses {
            (uses.takers, start) = (start..start, start + uses.takers.end);
        }
        for (group, views) in self.members.chunks(self.size).enumerate() {
            self.changed_groups |= Set::of(group);
            for (member, view) in views.iter().enumerate() {
                let uses = &mut self.uses[view.var.index()];
                self.takers[usize::from(uses.takers.end)] = (group as u8, member as u8);
                uses.takers.end += 1;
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
        // With one variable fixed for good, it only narrows the other.
        if guard == Lit::TRUE && !(trail.domain(a).has_several() && trail.domain(b).has_several()) {
            trail.imply(Lit { var: b, set: trail.domain(a).image(partners) }, Reason::Given)?;
            let set = Set::matching(self.size, |x| partners[x].meets(trail.domain(b)));
            return trail.imply(Lit { var: a, set }, Reason::Given);
        }
        let mut back = [Set::EMPTY; MAX_SIZE];
        for (x, partners) in partners.iter().enumerate() {
            partners.iter().for_each(|y| back[y] |= Set::of(x));
        }
        if self.arcs.is_empty() {
            self.arcs.reserve(self.uses.len());
            self.links.reserve(self.uses.len());
            self.tables.reserve(self.uses.len() * self.size.div_ceil(4));
        }
        for four in partners.chunks(4).chain(back[..self.size].chunks(4)) {
            let [a, b, c, d] = std::array::from_fn(|at| four.get(at).copied().unwrap_or_default());
            let (low, high) = ([Set::EMPTY, a, b, a | b], [Set::EMPTY, c, d, c | d]);
            self.tables.push(std::array::from_fn(|choice| low[choice % 4] | high[choice / 4]));
        }
        for (source, target) in [(a, b), (b, a)] {
            let arc = self.arcs.len() as u32;
            self.arcs.push(Arc { source, target, guard });
            self.link(source, arc);
            if guard != Lit::TRUE {
                self.link(guard.var, arc);
            }
            self.revise(arc, trail)?;
        }
        Ok(())
    }

    fn link(&mut self, var: Var, arc: u32) {
        self.links.push(Link { arc, next: 0 });
        let ([first, last], new) = (&mut self.uses[var.index()].links, self.links.len() as u32);
        match std::mem::replace(last, new) {
            0 => *first = new,
            last => self.links[last as usize - 1].next = new,
        }
    }

    fn group(&self, group: usize) -> &[View] {
        &self.members[group * self.size..][..self.size]
    }

    #[inline]
    fn support(&self, arc: u32, sources: Set) -> Set {
        let fours = self.size.div_ceil(4);
        let tables = self.tables[arc as usize * fours..][..fours].iter().enumerate();
        tables.fold(Set::EMPTY, |all, (four, table)| all | table[sources.nibble(four)])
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
                    for &(group, member) in &self.takers[uses.takers.start.into()..uses.takers.end.into()] {
                        self.take_house(group.into(), member.into(), trail)?;
                    }
                }
                let mut link = uses.links[0];
                while let Some(&Link { arc, next }) = self.links.get((link as usize).wrapping_sub(1)) {
                    self.revise(arc, trail)?;
                    link = next;
                }
            } else if let Some(group) = self.changed_groups.iter().next() {
                self.changed_groups &= !Set::of(group);
                self.fill_houses(group, trail)?;
            } else if let Some(budget) = self.sums.next_stale() {
                budget.propagate(trail)?;
            } else if self.clauses.is_empty() {
                self.next_events[1] = trail.events.len();
                return Ok(());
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
