//! All that an answer claims.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::facts::Fact;
use super::names::Names;
use super::replies::{self, Reply};
use super::sheet::{Entry, Row, Sheet, cell_count};
use crate::puzzle::{Formula, House, Layout, Pair, Puzzle, Subject, Value};

/// What a grid or a clause says. Its replies are one to each question that it may be meant for.
pub enum Claim {
    Grid(Sheet),
    Facts(Vec<Fact>),
    Reply(Vec<Reply>),
    /// Replies that are ruled out.
    Denial(Vec<Reply>),
    NoSolution,
    /// One of the puzzle's own.
    Question,
    Remark,
    Unread,
}

impl Claim {
    pub fn is_full(&self) -> bool {
        matches!(self, Self::Grid(sheet) if sheet.is_full)
    }

    pub fn is_claim(&self) -> bool {
        !matches!(self, Self::Question | Self::Remark | Self::Unread)
    }
}

#[derive(Debug, Default)]
pub struct Answer {
    /// Whether it is marked by its cells, and not by its replies.
    pub(super) has_grid: bool,
    /// A cell may be filled twice.
    pub(super) cells: Vec<(House, Entry)>,
    /// What is in rows that the puzzle has no room for, by the row's number.
    pub(super) extras: Vec<(usize, Entry)>,
    /// What it states that fills no cell.
    pub(super) facts: Vec<Fact>,
    pub(super) replies: Vec<Reply>,
    pub(super) denied: Vec<Reply>,
    pub(super) says_unsolvable: bool,
}

impl Answer {
    /// All that they claim together. They come last first. `None` if it is not clear which question a reply is to.
    pub(super) fn of<'c>(names: &Names, claims: impl DoubleEndedIterator<Item = &'c Claim>) -> Option<Self> {
        let (mut answer, mut suited) = (Self::default(), Vec::<&[Reply]>::new());
        for claim in claims.rev() {
            match claim {
                Claim::Grid(sheet) => answer.add_rows(names, &sheet.rows),
                Claim::Facts(facts) => {
                    for fact in facts {
                        let stated = replies::stated(names, fact);
                        answer.facts.extend(stated.is_empty().then(|| fact.clone()));
                        answer.replies.extend(stated);
                    }
                }
                Claim::Reply(replies) => suited.push(replies),
                Claim::Denial(replies) => answer.denied.extend_from_slice(replies),
                Claim::NoSolution => answer.says_unsolvable = true,
                Claim::Question | Claim::Remark | Claim::Unread => {}
            }
        }
        answer.replies.extend(replies::assigned(names, &suited)?);
        // A reply fills a cell only among other sentences that do.
        let fills = !answer.facts.is_empty();
        let fact = |reply: &Reply| Some(Fact { words: reply.words.clone(), formula: reply.formula.clone()? });
        answer.facts.extend(answer.replies.iter().filter(|_| fills).filter_map(fact));
        answer.settle(names.puzzle);
        let is_other =
            !answer.cells.is_empty() || !answer.extras.is_empty() || fills || answer.says_unsolvable;
        answer.has_grid = answer.is_full(names.puzzle) || !answer.answers_all(names) && is_other;
        Some(answer)
    }

    fn answers_all(&self, names: &Names) -> bool {
        self.replies.iter().unique_by(|reply| reply.question).count() == names.queries.len().max(1)
    }

    pub(super) fn is_whole(&self, names: &Names) -> bool {
        self.says_unsolvable || self.is_full(names.puzzle) || self.answers_all(names)
    }

    /// Whether it says that there is no solution, and nothing else.
    pub fn only_denies(&self) -> bool {
        self.says_unsolvable && self.cells.is_empty() && self.replies.is_empty()
    }

    /// Adds the rows of one table, in which each cell may come once.
    pub(super) fn add_rows(&mut self, names: &Names, rows: &[Row]) {
        let mut taken = HashSet::default();
        for (Row { number, entries }, order) in rows.iter().zip(1..) {
            let cells = entries.iter().map(|entry| (*number, entry.category())).collect();
            let house = names.house(*number).filter(|_| taken.is_disjoint(&cells));
            taken.extend(cells);
            match (house, entries.iter().map(Entry::value).collect::<Option<Vec<_>>>()) {
                (Some(house), _) => self.cells.extend(entries.iter().map(|entry| (house, entry.clone()))),
                (_, Some(values)) if number.is_none() => {
                    let words = values.iter().map(|&value| names.puzzle.name(value)).join(", ");
                    let same = values.iter().skip(1).map(|&other| Formula::same(values[0], other));
                    self.facts.extend(same.map(|formula| Fact { words: words.clone(), formula }));
                }
                _ => self.extras.extend(entries.iter().map(|entry| (number.unwrap_or(order), entry.clone()))),
            }
        }
    }

    /// Turns facts into cells, where they tie a value to a house or to a value that has one. A circle whose seats
    /// have no numbers is turned to start where the puzzle's does.
    pub(super) fn settle(&mut self, puzzle: &Puzzle) {
        self.has_grid = true;
        let rows = puzzle.fixed().filter(|_| puzzle.follows.is_some());
        let mut houses: HashMap<Value, House> = self.placed().chain(rows).collect();
        let mut before = usize::MAX;
        while self.facts.len() < std::mem::replace(&mut before, self.facts.len()) {
            self.facts.retain(|fact| {
                let house = |subject| match subject {
                    Subject::House(house) => Some(house).filter(|house| house.index() < puzzle.size()),
                    Subject::Value(value) => houses.get(&value).copied(),
                };
                let free = |subject| match subject {
                    Subject::Value(value) if Some(value.category) != puzzle.follows => Some(value),
                    _ => None,
                };
                let place = |(known, other)| {
                    house(known).zip(free(other)).filter(|_| free(known).is_none() || house(other).is_none())
                };
                let placement = fact.together().and_then(|[a, b]| place((a, b)).or(place((b, a))));
                let Some((house, value)) = placement else { return true };
                houses.entry(value).or_insert(house);
                self.cells.push((house, Entry::Value(value)));
                false
            });
        }
        if let Layout::Circle { from: Some(first) } = puzzle.layout
            && let Some(start) = houses.get(&first)
        {
            let (size, start) = (puzzle.size(), start.index());
            self.cells.iter_mut().for_each(|cell| cell.0 = House::at((cell.0.index() + size - start) % size));
        }
    }

    pub(super) fn placed(&self) -> impl Iterator<Item = (Value, House)> {
        self.cells.iter().filter_map(|(house, entry)| Some((entry.value()?, *house)))
    }

    pub(super) fn is_full(&self, puzzle: &Puzzle) -> bool {
        let filled = self.cells.iter().filter(|cell| !cell.1.is_open());
        filled.unique_by(|cell| (cell.0, cell.1.category())).count() >= cell_count(puzzle)
    }

    /// Its cells, and those of its facts that say no more than that two things go together, or do not.
    pub fn pairs(&self) -> impl Iterator<Item = Pair> {
        let cell =
            |(value, house)| Pair { sides: [Subject::Value(value), Subject::House(house)], holds: true };
        self.placed().map(cell).chain(self.facts.iter().filter_map(|fact| fact.formula.pair()))
    }

    /// Its cells and its facts, as formulas.
    pub(super) fn known(&self) -> Vec<Formula> {
        let cells = self.placed().map(|(value, house)| Formula::same(value, house));
        cells.chain(self.facts.iter().map(|fact| fact.formula.clone())).unique().collect()
    }
}
