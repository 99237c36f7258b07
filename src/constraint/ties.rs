//! Values whose houses are a fixed distance apart share one variable.

use super::propagate::View;
use super::search::Search;
use super::trail::Var;
use crate::puzzle::{Atom, Formula, Layout, Op, Puzzle, Quantity, Set};

/// Each value follows a leader, at some offset from it. A leader follows itself.
pub struct Ties {
    size: usize,
    /// In a circle, an offset is no fixed difference of house numbers.
    wraps: bool,
    ties: Vec<Tie>,
}

#[derive(Clone, Copy, Default)]
struct Tie {
    /// The next value on the way to the leader, and the offset from that.
    next: usize,
    offset: i32,
    /// For a leader: the least and greatest offsets of its followers, and their variable.
    reach: (i32, i32),
    var: Option<Var>,
}

impl Ties {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            size: puzzle.size(),
            wraps: matches!(puzzle.layout, Layout::Circle { .. }),
            ties: (0..puzzle.size() * puzzle.lists.len())
                .map(|next| Tie { next, ..Tie::default() })
                .collect(),
        }
    }

    /// The value's leader, and its offset from the leader.
    fn find(&self, mut value: usize) -> (usize, i32) {
        let mut offset = 0;
        while self.ties[value].next != value {
            offset += self.ties[value].offset;
            value = self.ties[value].next;
        }
        (value, offset)
    }

    /// Ties two values if the formula says just that, and they were not yet tied.
    pub fn absorb(&mut self, formula: &Formula) -> bool {
        let Formula::Atom(Atom::Compare(a, Op::Eq, b)) = formula else { return false };
        let (Quantity::House(x), Quantity::House(y)) = (a.quantity, b.quantity) else { return false };
        let reach = if self.wraps { 1 } else { self.size as i64 };
        let Some(gap) = (b.offset - a.offset).as_whole().filter(|gap| gap.abs() < reach) else {
            return false;
        };
        let ((x, x_offset), (y, y_offset)) = (self.find(x.index(self.size)), self.find(y.index(self.size)));
        if x != y {
            let (offset, joining, own) =
                (y_offset + gap as i32 - x_offset, self.ties[x].reach, self.ties[y].reach);
            (self.ties[x].next, self.ties[x].offset) = (y, offset);
            self.ties[y].reach = (own.0.min(joining.0 + offset), own.1.max(joining.1 + offset));
        }
        x != y
    }

    /// Makes one variable for each leader: the house of its leftmost follower.
    pub fn views(mut self, search: &mut Search) -> Vec<View> {
        let (size, values) = (self.size, 0..self.ties.len());
        let view = |value| {
            let (leader, offset) = self.find(value);
            let Tie { reach: (lowest, highest), var, .. } = &mut self.ties[leader];
            let var = *var.get_or_insert_with(|| {
                let room = size.saturating_sub((*highest - *lowest) as usize);
                if room == 0 {
                    search.add_clause(&[]);
                }
                search.add_var(Set::below(room.max(1)))
            });
            View { var, shift: ((offset - *lowest) as usize).min(size - 1) }
        };
        values.map(view).collect()
    }
}
