//! The time limit that every search keeps to.

use std::time::{Duration, Instant};

/// The time limit passed. This is never a verdict on the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timeout;

#[derive(Clone, Copy, Debug)]
pub struct Deadline {
    end: Option<Instant>,
    /// What each check calls, from this time on.
    reminder: Option<(Instant, fn())>,
}

impl Deadline {
    pub const NEVER: Self = Self { end: None, reminder: None };

    pub fn after(limit: Duration) -> Self {
        Self { end: Instant::now().checked_add(limit), reminder: None }
    }

    /// The same, for work that should call `remind` now and then once it has lasted so long.
    pub fn with_reminder(limit: Duration, patience: Duration, remind: fn()) -> Self {
        let now = Instant::now();
        Self { end: now.checked_add(limit), reminder: Some((now + patience, remind)) }
    }

    pub fn check(&self) -> Result<(), Timeout> {
        if self.end.is_none() && self.reminder.is_none() {
            return Ok(());
        }
        let now = Instant::now();
        self.reminder.iter().filter(|(from, _)| now >= *from).for_each(|(_, remind)| remind());
        if self.end.is_some_and(|end| now >= end) { Err(Timeout) } else { Ok(()) }
    }
}
