//! All that an answer claims.

use std::collections::HashMap;

use itertools::Itertools;

use super::names::{Entry, Names};
use super::pieces::Claim;
use super::replies::{self, Reply};
use super::sentences::{Fact, Pair};
use super::sheet::{Place, Row, cell_count};
use crate::puzzle::{Category, Formula, House, Layout, Puzzle, Subject, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub(super) house: House,
    pub(super) category: Category,
    pub(super) entry: Entry,
}

#[derive(Debug, Default)]
pub struct Answer {
    /// Whether it is marked by its cells, and not by its replies.
    pub(super) has_grid: bool,
    /// A cell may be filled twice.
    pub(super) cells: Vec<Cell>,
    /// What is in rows that the puzzle has no room for, by the row's number.
    pub(super) extras: Vec<(usize, Category, Entry)>,
    /// What it states that fills no cell.
    pub(super) facts: Vec<Fact>,
    pub(super) replies: Vec<Reply>,
    pub(super) says_unsolvable: bool,
}

impl Answer {
    /// All that they claim together. They come last first. `None` if it is not clear which question a reply is to.
    pub(super) fn of_claims(names: &Names, claims: &[Claim]) -> Option<Self> {
        let (mut answer, mut replies) = (Self::default(), Vec::new());
        let is_replies = |claim: &Claim| match claim {
            Claim::Facts(facts) => facts.iter().all(|fact| !replies::stated(names, fact).is_empty()),
            claim => matches!(claim, Claim::Replies(_) | Claim::Nonsense(_)),
        };
        // A sentence that is a reply fills a cell too only among others that do.
        let fills = claims.iter().any(|claim| matches!(claim, Claim::Facts(_)) && !is_replies(claim));
        for claim in claims.iter().rev() {
            match claim {
                Claim::Grid(sheet) => answer.add_rows(names, sheet.rows.iter().cloned()),
                Claim::Facts(facts) => {
                    answer.replies.extend(facts.iter().flat_map(|fact| replies::stated(names, fact)));
                    answer.facts.extend(facts.iter().filter(|_| fills).cloned());
                }
                Claim::Replies(words) => replies.extend(words),
                Claim::Nonsense(words) => replies.push(words),
                Claim::NoSolution => answer.says_unsolvable = true,
                Claim::Denial(_) | Claim::Remark | Claim::Unread => {}
            }
        }
        answer.replies.extend(replies::assigned(names, &replies)?);
        answer.settle(names.puzzle);
        answer.has_grid =
            answer.is_full(names.puzzle) || !answer.answers_all(names) && !claims.iter().all(is_replies);
        Some(answer)
    }

    fn answers_all(&self, names: &Names) -> bool {
        self.replies.iter().unique_by(|reply| reply.question).count() == replies::queries(names).len().max(1)
    }

    pub(super) fn is_whole(&self, names: &Names) -> bool {
        self.says_unsolvable || self.is_full(names.puzzle) || self.answers_all(names)
    }

    /// Whether it says that there is no solution, and nothing else.
    pub fn only_denies(&self) -> bool {
        self.says_unsolvable && self.cells.is_empty() && self.replies.is_empty()
    }

    /// Adds the rows of one table, in which each house may come once.
    pub(super) fn add_rows(&mut self, names: &Names, rows: impl IntoIterator<Item = Row>) {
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
    pub(super) fn settle(&mut self, puzzle: &Puzzle) {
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

    pub(super) fn placed(&self) -> impl Iterator<Item = (Value, House)> {
        self.cells.iter().filter_map(|cell| {
            if let Entry::Value(value) = cell.entry { Some((value, cell.house)) } else { None }
        })
    }

    pub(super) fn is_full(&self, puzzle: &Puzzle) -> bool {
        let filled = self.cells.iter().unique_by(|cell| (cell.house, cell.category)).count();
        filled >= cell_count(puzzle)
    }

    /// Its cells, and those of its facts that say no more than that two things go together, or do not.
    pub fn pairs(&self) -> impl Iterator<Item = Pair> {
        let cell =
            |(value, house)| Pair { sides: [Subject::Value(value), Subject::House(house)], holds: true };
        self.placed().map(cell).chain(self.facts.iter().filter_map(Fact::pair))
    }

    /// Its cells and its facts, as formulas.
    pub(super) fn known(&self) -> Vec<Formula> {
        let cells = self.placed().map(|(value, house)| Formula::same(value, house));
        cells.chain(self.facts.iter().map(|fact| fact.formula.clone())).unique().collect()
    }
}
