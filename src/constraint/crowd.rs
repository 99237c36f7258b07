//! The counting argument: values that need a house each cannot lie in fewer houses than there are of them.
//!
//! Clause learning takes exponential time to see that. A matching sees it at once (Hall's theorem).

use crate::puzzle::{MAX_SIZE, Set};

/// Some of the members, and the houses that they have between them, which are too few. There are at most
/// [`MAX_SIZE`] members, and each is given as its houses.
pub fn overcrowded(members: &[Set]) -> Option<(Set, Set)> {
    let mut matching = Matching { members, taken: Set::EMPTY, takers: [0; MAX_SIZE] };
    (0..members.len()).find_map(|member| {
        let mut tried = Set::EMPTY;
        let is_housed = matching.house(member, &mut tried);
        (!is_housed)
            .then(|| (tried.iter().map(|house| matching.takers[house]).chain([member]).collect(), tried))
    })
}

struct Matching<'a> {
    members: &'a [Set],
    taken: Set,
    /// For each house that is taken, the member in it.
    takers: [usize; MAX_SIZE],
}

impl Matching<'_> {
    /// Finds the member a house, by moving others on if it must.
    fn house(&mut self, member: usize, tried: &mut Set) -> bool {
        let (free, untried) = (self.members[member] - self.taken, self.members[member] - *tried);
        *tried |= untried;
        let found = free
            .iter()
            .next()
            .or_else(|| untried.iter().find(|&house| self.house(self.takers[house], tried)));
        if let Some(house) = found {
            self.taken |= Set::of(house);
            self.takers[house] = member;
        }
        found.is_some()
    }
}
