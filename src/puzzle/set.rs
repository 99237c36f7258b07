//! A set of houses, or of places in a list, in one machine word.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Set(u32);

impl Set {
    pub const EMPTY: Self = Self(0);

    pub const fn of(member: usize) -> Self {
        Self(1 << member)
    }

    /// `0..size`
    pub const fn below(size: usize) -> Self {
        Self(((1u64 << size) - 1) as u32)
    }

    /// The members of `0..size` that pass the test.
    pub fn matching(size: usize, mut test: impl FnMut(usize) -> bool) -> Self {
        Self((0..size).fold(0, |bits, member| bits | u32::from(test(member)) << member))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn contains(self, member: usize) -> bool {
        self.0 >> member & 1 == 1
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// The lowest member of a set that is not empty.
    pub fn first(self) -> usize {
        self.0.trailing_zeros() as usize
    }

    pub fn only(self) -> Option<usize> {
        (!self.is_empty() && !self.has_several()).then(|| self.first())
    }

    pub fn up(self, steps: usize) -> Self {
        Self(self.0 << steps)
    }

    pub fn down(self, steps: usize) -> Self {
        Self(self.0 >> steps)
    }

    pub fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || {
            let member = (!self.is_empty()).then(|| self.first());
            self.0 &= self.0.wrapping_sub(1);
            member
        })
    }

    /// Everything that `table` pairs with a member.
    pub fn image(self, table: &[Self]) -> Self {
        self.iter().fold(Self::EMPTY, |all, member| all | table[member])
    }
}

impl FromIterator<usize> for Set {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, |set, member| set | Self::of(member))
    }
}

impl BitAnd for Set {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Set {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Set {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Not for Set {
    type Output = Self;
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl BitAndAssign for Set {
    fn bitand_assign(&mut self, other: Self) {
        self.0 &= other.0;
    }
}

impl BitOrAssign for Set {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
