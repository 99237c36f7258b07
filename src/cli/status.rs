//! How the work on a puzzle ended.

use std::io;

use serde::Serialize;

use crate::puzzle::Verdict;
use crate::read::Unread;

/// Each is its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Unique = 0,
    None = 1,
    Error = 2,
    Multiple = 3,
    Timeout = 4,
    /// An answer is not right. No puzzle has this status.
    Wrong = 5,
}

impl Status {
    pub const DONE: Self = Self::Unique;
}

impl From<&Verdict> for Status {
    fn from(verdict: &Verdict) -> Self {
        match verdict {
            Verdict::None => Self::None,
            Verdict::Unique(_) => Self::Unique,
            Verdict::Multiple(_) => Self::Multiple,
        }
    }
}

/// Why a puzzle got no verdict.
pub enum Failure {
    Unread(Unread),
    /// This one ends the whole run.
    Output(io::Error),
}

impl<T: Into<Unread>> From<T> for Failure {
    fn from(unread: T) -> Self {
        Self::Unread(unread.into())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
