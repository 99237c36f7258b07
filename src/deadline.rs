//! The time limit that reading and every search keep to.

use std::time::{Duration, Instant};

/// The time limit passed. This is never a verdict on the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timeout;

#[derive(Clone, Copy, Debug)]
pub struct Deadline {
    end: Option<Instant>,
}

impl Deadline {
    pub const NEVER: Self = Self { end: None };

    pub fn after(limit: Duration) -> Self {
        Self { end: Instant::now().checked_add(limit) }
    }

    pub fn check(&self) -> Result<(), Timeout> {
        if self.end.is_some_and(|end| Instant::now() >= end) { Err(Timeout) } else { Ok(()) }
    }
}
