//! Seeded chance, the same on any machine.

use itertools::Itertools;

pub struct Dice(oorandom::Rand32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(oorandom::Rand32::new(seed))
    }

    /// Texts that differ give streams that have nothing in common. The hash is FNV-1a, which never changes.
    pub fn of_text(text: &str) -> Self {
        let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Self::new(text.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.rand_range(0..bound as u32) as usize
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items = items.into_iter().collect_vec();
        (1..items.len()).rev().for_each(|at| items.swap(at, self.below(at + 1)));
        items
    }
}
