//! The time limit that every search keeps to.

use std::time::{Duration, Instant};

/// The time limit passed. This is never a verdict on the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timeout;

#[derive(Clone, Copy, Debug)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    pub const NEVER: Self = Self(None);

    pub fn after(limit: Duration) -> Self {
        Self(Instant::now().checked_add(limit))
    }

    pub fn check(self) -> Result<(), Timeout> {
        if self.0.is_some_and(|end| Instant::now() >= end) { Err(Timeout) } else { Ok(()) }
    }
}
