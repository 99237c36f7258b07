//! A puzzle: its lists, layout, clues and questions.

use std::borrow::Borrow;

use itertools::Itertools;

use super::formula::Formula;
use super::question::Question;
use super::value::{Category, House, List, Subject, UNNAMED, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct Clue {
    pub label: String,
    pub words: Words,
    pub formula: Formula,
}

/// A clue as it was written.
#[derive(Clone, Debug, PartialEq)]
pub enum Words {
    /// It may run over several lines.
    English(String),
    Exact {
        comment: String,
    },
}

/// How the houses stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// Numbered from the left.
    #[default]
    Line,
    /// Numbered clockwise. Where the seats have no numbers of their own, `from` is given house 1.
    Circle { from: Option<Value> },
    /// This many rows of equal length, numbered row by row.
    Rows(usize),
}

/// There is at least one list, and all are the same length. No clue names a twin, or takes amounts from its list.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Puzzle {
    pub lists: Vec<List>,
    /// In a puzzle with no houses, the category whose first value is in row 1, and so on. It has no twins.
    pub follows: Option<Category>,
    /// A puzzle with no houses has [`Layout::Line`].
    pub layout: Layout,
    /// The puzzle's own word for a house, as a table's heading: "Seat", "Floor".
    pub place: Option<String>,
    pub clues: Vec<Clue>,
    pub questions: Vec<Question>,
}

impl Puzzle {
    pub fn with_lists(lists: Vec<List>) -> Self {
        Self { lists, ..Self::default() }
    }

    /// The number of houses.
    pub fn size(&self) -> usize {
        self.lists[0].values.len()
    }

    /// The number of houses in one row.
    pub fn columns(&self) -> usize {
        if let Layout::Rows(rows) = self.layout { self.size() / rows } else { self.size() }
    }

    pub fn houses(&self) -> impl Iterator<Item = House> + Clone + use<> {
        (0..self.size()).map(House::at)
    }

    pub fn categories(&self) -> impl Iterator<Item = Category> + Clone + use<> {
        (0..self.lists.len()).map(Category::at)
    }

    pub fn values_of(&self, category: Category) -> impl Iterator<Item = Value> + Clone + use<> {
        (0..self.size()).map(move |place| category.value(place))
    }

    /// Every value, in the order of [`Value::index`].
    pub fn values(&self) -> impl Iterator<Item = Value> + Clone + use<> {
        let size = self.size();
        self.categories().flat_map(move |category| (0..size).map(move |place| category.value(place)))
    }

    pub fn list(&self, category: Category) -> &List {
        &self.lists[category.index()]
    }

    pub fn name(&self, value: Value) -> &str {
        &self.list(value.category).values[value.place()]
    }

    /// A value as listed, or a house's number.
    pub fn spell(&self, subject: Subject) -> String {
        match subject {
            Subject::Value(value) => self.name(value).to_owned(),
            Subject::House(house) => house.number().to_string(),
        }
    }

    pub fn label(&self, clue: usize) -> &str {
        &self.clues[clue].label
    }

    pub fn labels(&self, clues: impl IntoIterator<Item: Borrow<usize>>) -> Vec<&str> {
        clues.into_iter().map(|clue| self.label(*clue.borrow())).collect()
    }

    pub fn formulas(&self) -> impl Iterator<Item = &Formula> + Clone {
        self.clues.iter().map(|clue| &clue.formula)
    }

    pub fn is_twin(&self, value: Value) -> bool {
        self.name(value) == UNNAMED && !self.list(value.category).twins().is_empty()
    }

    /// The values whose houses are set before any clue: those that the rows follow, or that a circle is counted from.
    pub fn fixed(&self) -> impl Iterator<Item = (Value, House)> {
        let first = if let Layout::Circle { from } = self.layout { from } else { None };
        let rows = self.follows.into_iter().flat_map(|category| self.values_of(category));
        rows.chain(first).zip(self.houses())
    }

    /// Each twin with the next in its list. Of the ways to swap twins, only the one that has these in order counts.
    pub fn twin_pairs(&self) -> impl Iterator<Item = (Value, Value)> {
        self.categories().flat_map(|category| {
            self.list(category).twins().iter().map(move |place| category.value(place)).tuple_windows()
        })
    }
}
