//! A hash table that only grows, so that its items can be borrowed while more are added.

use std::cell::OnceCell;

use super::word::Word;

/// `SLOTS` is a power of two. The top bits of a key's hash choose a slot. The keys in one slot form a
/// tree, in which each lower bit chooses a branch, so a search takes few steps however many there are.
/// Items may share a key, so a search also takes a test.
pub struct Shelf<T, const SLOTS: usize>(Box<[Link<T>; SLOTS]>);

type Link<T> = OnceCell<Box<Node<T>>>;

/// In this order, the start of the item lies close to the key.
#[repr(C)]
struct Node<T> {
    branches: [Link<T>; 2],
    key: Word,
    item: T,
}

impl<T, const SLOTS: usize> Shelf<T, SLOTS> {
    pub fn new() -> Self {
        Self(Box::new([const { Link::new() }; SLOTS]))
    }

    /// Where the item is, or else where it belongs.
    #[inline(always)]
    fn link(&self, key: Word, test: impl Fn(&T) -> bool) -> &Link<T> {
        let mut link = &self.0[(key.scattered() >> (64 - SLOTS.ilog2())) as usize];
        let mut bits = key.scattered() << SLOTS.ilog2();
        while let Some(node) = link.get().filter(|node| node.key != key || !test(&node.item)) {
            (link, bits) = (&node.branches[(bits >> 63) as usize], bits << 1);
        }
        link
    }

    #[inline(always)]
    pub fn get(&self, key: Word, test: impl Fn(&T) -> bool) -> Option<&T> {
        self.link(key, test).get().map(|node| &node.item)
    }

    pub fn add(&self, key: Word, item: T) -> &T {
        &self
            .link(key, |_| false)
            .get_or_init(|| Box::new(Node { branches: Default::default(), key, item }))
            .item
    }
}
