//! Finds an answer in free text, as a person or a language model wrote it, and marks it.
//!
//! | File | Job |
//! |---|---|
//! | `names` | What the words in one cell stand for |
//! | `json`, `tables`, `lists` | Find whatever has the shape of a grid |
//! | `sheet` | Tells which way round a table is, and what each column holds |
//! | `grid` | Picks the last grid among the attempts |
//! | `sentences`, `replies` | Read facts, and replies to the puzzle's questions |
//! | `cues` | Finds words and tags such as "the answer is" |
//! | `find` | Tells which of all these is the final answer |
//! | `progress` | Reads a part-filled grid, and a player's notes |
//! | `mark` | Compares it with the nearest solution |
//!
//! An answer is found without sight of the solution, so no choice among its readings can favour it.

mod cues;
mod find;
mod grid;
mod json;
mod lists;
mod mark;
mod names;
mod progress;
mod replies;
mod sentences;
mod sheet;
mod tables;

use std::collections::HashMap;

use itertools::Itertools;

pub use mark::{Mark, Marker, Marks, Mistake};
pub use names::Names;
pub use progress::{Progress, progress};

use crate::deadline::{Deadline, Timeout};
use crate::puzzle::{Category, Formula, House, Layout, Puzzle, Subject, Value};
use names::Entry;
use replies::Reply;
use sentences::{Fact, Pair};
use sheet::{Place, Row};

#[derive(Clone, Debug, PartialEq)]
struct Cell {
    house: House,
    category: Category,
    entry: Entry,
}

/// All that an answer claims.
#[derive(Debug, Default)]
pub struct Answer {
    /// Whether it is marked by its cells, and not by its replies.
    has_grid: bool,
    /// A cell may be filled twice.
    cells: Vec<Cell>,
    /// What is in rows that the puzzle has no room for, by the row's number.
    extras: Vec<(usize, Category, Entry)>,
    /// What it states that fills no cell.
    facts: Vec<Fact>,
    replies: Vec<Reply>,
    /// Sentences that name a value, and could not be read.
    pub unread: Vec<String>,
}

/// The final answer in a text, if there is one.
pub fn final_answer(names: &Names, text: &str, deadline: Deadline) -> Result<Option<Answer>, Timeout> {
    find::Finder { names, deadline }.final_answer(text)
}

impl Answer {
    fn of(names: &Names, rows: Vec<Row>, facts: Vec<Fact>) -> Self {
        let mut answer = Self { facts, ..Self::default() };
        answer.add_rows(names, rows);
        answer.settle(names.puzzle);
        answer
    }

    fn of_replies(replies: Vec<Reply>) -> Self {
        Self { replies, ..Self::default() }
    }

    /// Adds the rows of one table, in which each house may come once.
    fn add_rows(&mut self, names: &Names, rows: impl IntoIterator<Item = Row>) {
        let mut taken = Vec::new();
        for (at, Row { place, entries }) in
            rows.into_iter().enumerate().filter(|(_, row)| !row.entries.is_empty())
        {
            let values = entries
                .iter()
                .map(|(_, entry)| if let Entry::Value(value) = entry { Some(*value) } else { None });
            let number = match (place, values.collect::<Option<Vec<Value>>>()) {
                (Place::House(house), _) if !taken.contains(&house) => {
                    taken.push(house);
                    self.cells.extend(entries.into_iter().map(|(category, entry)| Cell {
                        house,
                        category,
                        entry,
                    }));
                    continue;
                }
                (Place::Unstated, Some(values)) => {
                    let words = values.iter().map(|&value| names.puzzle.name(value)).join(", ");
                    let fact = |&other: &Value| Fact {
                        words: words.clone(),
                        formula: Formula::same(values[0], other),
                    };
                    self.facts.extend(values[1..].iter().map(fact));
                    continue;
                }
                (Place::Unstated, None) => at + 1,
                (Place::House(house), _) => house.number(),
                (Place::Extra(number), _) => number,
            };
            self.extras.extend(entries.into_iter().map(|(category, entry)| (number, category, entry)));
        }
    }

    /// Turns facts into cells, where they tie a value to a house or to a value that has one. A circle whose seats
    /// have no numbers is turned to start where the puzzle's does.
    fn settle(&mut self, puzzle: &Puzzle) {
        self.has_grid = true;
        let rows =
            puzzle.follows.into_iter().flat_map(|category| puzzle.values_of(category)).zip(puzzle.houses());
        let mut houses: HashMap<Value, House> = self.placed().chain(rows).collect();
        loop {
            let before = self.facts.len();
            self.facts.retain(|fact| {
                let house = |subject| match subject {
                    Subject::House(house) => Some(house).filter(|house: &House| house.index() < puzzle.size()),
                    Subject::Value(value) => houses.get(&value).copied(),
                };
                let is_fixed = |subject| !matches!(subject, Subject::Value(value) if Some(value.category) != puzzle.follows);
                let placement = fact.together().into_iter().flat_map(|[a, b]| [(a, b), (b, a)]).find_map(|(known, other)| match other {
                    Subject::Value(value) if !is_fixed(other) && (is_fixed(known) || house(other).is_none()) => Some((house(known)?, value)),
                    _ => None,
                });
                let Some((house, value)) = placement else { return true };
                houses.entry(value).or_insert(house);
                self.cells.push(Cell { house, category: value.category, entry: Entry::Value(value) });
                false
            });
            if self.facts.len() == before {
                break;
            }
        }
        if let Layout::Circle { from: Some(first) } = puzzle.layout
            && let Some(start) = houses.get(&first)
        {
            let turned =
                |house: House| House::at((house.index() + puzzle.size() - start.index()) % puzzle.size());
            self.cells.iter_mut().for_each(|cell| cell.house = turned(cell.house));
        }
    }

    fn placed(&self) -> impl Iterator<Item = (Value, House)> {
        self.cells.iter().filter_map(|cell| {
            if let Entry::Value(value) = cell.entry { Some((value, cell.house)) } else { None }
        })
    }

    fn is_full(&self, puzzle: &Puzzle) -> bool {
        let filled = self.cells.iter().unique_by(|cell| (cell.house, cell.category)).count();
        filled >= puzzle.size() * (puzzle.lists.len() - usize::from(puzzle.follows.is_some()))
    }

    /// Its cells, and those of its facts that say no more than that two things go together, or do not.
    pub fn pairs(&self) -> impl Iterator<Item = Pair> {
        let cell =
            |(value, house)| Pair { sides: [Subject::Value(value), Subject::House(house)], holds: true };
        self.placed().map(cell).chain(self.facts.iter().filter_map(Fact::pair))
    }

    /// Its cells and its facts, as formulas.
    fn known(&self) -> Vec<Formula> {
        let cells = self.placed().map(|(value, house)| Formula::same(value, house));
        cells.chain(self.facts.iter().map(|fact| fact.formula.clone())).unique().collect()
    }
}
