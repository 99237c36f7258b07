//! Passes a vector's memory from one puzzle to the next. Large allocations are the slow ones.

use std::cell::Cell;
use std::thread::LocalKey;

/// `T` is an item's type with `'static` for its lifetime. It is never filled with any.
pub type Spare<T> = Cell<Vec<T>>;

/// More than this is not kept.
const MAX_BYTES: usize = 1 << 16;

/// The standard library reuses the memory, since the two kinds of item have one size.
fn emptied<A, B>(mut vector: Vec<A>) -> Vec<B> {
    const { assert!(size_of::<A>() == size_of::<B>()) };
    vector.clear();
    vector.into_iter().filter_map(|_| None).collect()
}

/// An empty vector.
pub fn take<T, U>(spare: &'static LocalKey<Spare<T>>) -> Vec<U> {
    emptied(spare.take())
}

pub fn give<T, U>(spare: &'static LocalKey<Spare<T>>, vector: Vec<U>) {
    if vector.capacity() * size_of::<U>() <= MAX_BYTES {
        spare.set(emptied(vector));
    }
}
