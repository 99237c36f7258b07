//! A solution, what several leave open, and how many there are.

use itertools::Itertools;

use super::model::Puzzle;
use super::question::Lookup;
use super::set::Set;
use super::value::{Category, House, Subject, Value};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution {
    size: usize,
    houses: Vec<House>,
}

impl Solution {
    pub fn new(puzzle: &Puzzle, mut house_of: impl FnMut(Value) -> House) -> Self {
        let mut houses = Vec::with_capacity(puzzle.size() * puzzle.lists.len());
        puzzle.categories().for_each(|category| houses.extend(puzzle.values_of(category).map(&mut house_of)));
        Self { size: puzzle.size(), houses }
    }

    pub fn house(&self, value: Value) -> House {
        self.houses[value.index(self.size)]
    }

    pub fn swap(&mut self, a: Value, b: Value) {
        self.houses.swap(a.index(self.size), b.index(self.size));
    }

    pub fn value(&self, house: House, category: Category) -> Value {
        let places = Set::matching(self.size, |place| self.house(category.value(place)) == house);
        category.value(places.iter().next().expect("every house has a value of each category"))
    }
}

impl Lookup {
    pub fn answer(self, solution: &Solution) -> Subject {
        let house = match self.subject {
            Subject::Value(value) => solution.house(value),
            Subject::House(house) => house,
        };
        self.wanted.map_or(Subject::House(house), |category| Subject::Value(solution.value(house, category)))
    }
}

/// For each value, the houses that it may have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    size: usize,
    houses: Vec<Set>,
}

impl Options {
    pub fn new(puzzle: &Puzzle, houses_of: impl FnMut(Value) -> Set) -> Self {
        Self { size: puzzle.size(), houses: puzzle.values().map(houses_of).collect() }
    }

    pub fn of(puzzle: &Puzzle, solution: &Solution) -> Self {
        Self::new(puzzle, |value| Set::of(solution.house(value).index()))
    }

    pub fn include(&mut self, solution: &Solution) {
        for (houses, house) in self.houses.iter_mut().zip(&solution.houses) {
            *houses |= Set::of(house.index());
        }
    }

    pub fn houses(&self, value: Value) -> Set {
        self.houses[value.index(self.size)]
    }

    /// The names of the values of the category that the house may have. Twins are all one.
    pub fn names<'p>(&self, puzzle: &'p Puzzle, house: House, category: Category) -> Vec<&'p str> {
        let values = puzzle.values_of(category).filter(|&value| self.houses(value).contains(house.index()));
        values.map(|value| puzzle.name(value)).unique().collect()
    }
}

/// How many solutions a puzzle has, with the proof.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    None,
    Unique(Solution),
    Multiple([Solution; 2]),
}

impl Verdict {
    pub fn from_solutions(solutions: impl IntoIterator<Item = Solution>) -> Self {
        let mut solutions = solutions.into_iter();
        match (solutions.next(), solutions.next()) {
            (None, _) => Self::None,
            (Some(only), None) => Self::Unique(only),
            (Some(first), Some(second)) => Self::Multiple([first, second]),
        }
    }

    pub fn solutions(&self) -> &[Solution] {
        match self {
            Self::None => &[],
            Self::Unique(only) => std::slice::from_ref(only),
            Self::Multiple(two) => two,
        }
    }
}
