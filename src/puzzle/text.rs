//! A string that may be part of a larger one, so that a puzzle's many names share one allocation.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, Range};
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Text {
    whole: Arc<str>,
    range: Range<usize>,
}

impl Text {
    /// A copy that has bytes after it, for [`Self::padded`].
    pub fn with_room(text: &str) -> Self {
        Self::from(format!("{text}{:16}", "")).part(0..text.len())
    }

    pub fn part(&self, range: Range<usize>) -> Self {
        Self {
            whole: self.whole.clone(),
            range: self.range.start + range.start..self.range.start + range.end,
        }
    }

    /// As `str::as_bytes`, without its checks on characters.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.whole.as_bytes()[self.range.clone()]
    }

    /// If it is no longer than `N`: its bytes, and then whatever follows them in the whole. Work on a fixed
    /// number of bytes needs no branch on the length.
    #[inline(always)]
    pub fn padded<const N: usize>(&self) -> Option<(&[u8; N], usize)> {
        let len = self.range.end - self.range.start;
        Some((self.whole.as_bytes()[self.range.start..].first_chunk().filter(|_| len <= N)?, len))
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        &self.whole[self.range.clone()]
    }
}

impl<T: Into<Arc<str>>> From<T> for Text {
    fn from(text: T) -> Self {
        let whole = text.into();
        Self { range: 0..whole.len(), whole }
    }
}

impl Deref for Text {
    type Target = str;
    #[inline]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        self.range.len() == other.range.len() && self.as_bytes() == other.as_bytes()
    }
}

impl Eq for Text {}

impl Hash for Text {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.as_str().hash(hasher);
    }
}

impl fmt::Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(out)
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(out)
    }
}
