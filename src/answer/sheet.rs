//! A grid as an answer gives it: rows of entries.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::puzzle::{Category, Puzzle, UNNAMED, Value};

/// What a column or a word fills: a category, or with `None`, the row's number.
pub type Slot = Option<Category>;

/// How many cells an answer fills. Those that the rows follow are given, and an unnamed value is not asked for.
pub fn cell_count(puzzle: &Puzzle) -> usize {
    let is_asked = |value: &Value| puzzle.name(*value) != UNNAMED && Some(value.category) != puzzle.follows;
    puzzle.values().filter(is_asked).count()
}

/// What an answer puts into a cell.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    Value(Value),
    /// Words that name no one value of the cell's category, such as a hedge.
    Other(Category, String),
}

impl Entry {
    pub fn value(&self) -> Option<Value> {
        if let Self::Value(value) = self { Some(*value) } else { None }
    }

    pub fn category(&self) -> Category {
        match self {
            Self::Value(Value { category, .. }) | Self::Other(category, _) => *category,
        }
    }

    /// Whether it only names what may go there, as "cat/dog?" does.
    pub fn is_open(&self) -> bool {
        matches!(self, Self::Other(_, words) if words.ends_with('?'))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    /// It need not be a house's. With none, the row says only that its values go together.
    pub number: Option<usize>,
    /// Blanks are left out. A category may come twice.
    pub entries: Vec<Entry>,
}

#[derive(Debug, Default)]
pub struct Sheet {
    pub rows: Vec<Row>,
    /// Whether a heading names one of the categories.
    pub is_headed: bool,
    /// Whether nothing but their order says where the rows are.
    pub is_by_order: bool,
    /// Whether it has as many listed values as a solution has.
    pub is_full: bool,
    /// How many listed values it ties to a house or to each other, a category counting once in a row.
    pub score: usize,
    /// How many of its entries are no listed value.
    pub others: usize,
}

impl Sheet {
    /// Numbers each row: by the value that rows follow, as it is written, or if all are there, by its order.
    pub fn new(puzzle: &Puzzle, mut rows: Vec<Row>, is_headed: bool) -> Self {
        for (row, extra) in rows.iter_mut().zip(puzzle.size() + 1..) {
            if let Some(at) = row.entries.iter().position(|entry| Some(entry.category()) == puzzle.follows) {
                row.number = Some(row.entries.remove(at).value().map_or(extra, |own| own.place() + 1));
            }
        }
        let is_by_order = rows.len() >= puzzle.size() && rows.iter().all(|row| row.number.is_none());
        rows.iter_mut().zip(1..).filter(|_| is_by_order).for_each(|(row, number)| row.number = Some(number));
        let score = |row: &Row| {
            let count = row.entries.iter().filter_map(|own| Some(own.value()?.category)).unique().count();
            row.number.map_or(count.saturating_sub(1), |own| if own > puzzle.size() { 0 } else { count })
        };
        let score = rows.iter().map(score).sum();
        let others = rows.iter().flat_map(|row| &row.entries).filter(|own| own.value().is_none()).count();
        Self { rows, is_headed, is_by_order, is_full: score >= cell_count(puzzle).max(1), score, others }
    }

    /// Of two readings of the same lines, the better has the greater.
    pub fn merit(&self) -> impl Ord + use<> {
        (self.score, self.is_headed, Reverse(self.others))
    }

    /// Whether it is about the puzzle's values, and not a table of something else. Nobody draws bars by chance.
    pub fn is_grid(&self, is_drawn: bool) -> bool {
        let is_placed = self.rows.iter().any(|row| row.number.is_some());
        let is_sound = self.score > 0 && (1 + usize::from(is_drawn)) * self.score >= self.others;
        is_placed && self.is_headed || is_sound && (is_placed || is_drawn && self.rows.len() > 1)
    }
}
