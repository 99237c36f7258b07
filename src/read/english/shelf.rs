//! A hash table that only grows, so that its items can be borrowed while more are added.

use std::cell::OnceCell;

use super::word::Word;

pub struct Shelf<T, const SLOTS: usize>(Box<[Link<T>; SLOTS]>);

type Link<T> = OnceCell<Box<Node<T>>>;

/// In this order, the start of the item lies close to the key.
#[repr(C)]
struct Node<T> {
    key: Word,
    next: Link<T>,
    item: T,
}

impl<T, const SLOTS: usize> Shelf<T, SLOTS> {
    pub fn new() -> Self {
        Self(Box::new([const { Link::new() }; SLOTS]))
    }

    #[inline(always)]
    pub fn get(&self, key: Word) -> Option<&T> {
        let mut node = self.0[key.slot(SLOTS)].get()?;
        while node.key != key {
            node = node.next.get()?;
        }
        Some(&node.item)
    }

    /// For a key that it does not have.
    pub fn add(&self, key: Word, item: T) -> &T {
        let mut link = &self.0[key.slot(SLOTS)];
        while let Some(node) = link.get() {
            link = &node.next;
        }
        &link.get_or_init(|| Box::new(Node { key, item, next: Link::new() })).item
    }
}

/// One link at a time, so that a long chain cannot overflow the stack.
impl<T, const SLOTS: usize> Drop for Shelf<T, SLOTS> {
    fn drop(&mut self) {
        for slot in self.0.iter_mut() {
            let mut link = slot.take();
            while let Some(mut node) = link {
                link = node.next.take();
            }
        }
    }
}
