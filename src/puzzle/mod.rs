//! The model that everything else shares.
//!
//! - A **category** is a list of **values**: Pet is dog, snails, fox, horse and zebra.
//! - A **house** holds one value of each category, and every value has exactly one house.
//!   A grid puzzle has no houses, but its rows act as houses: they **follow** one category.
//! - A **person** is a house together with its values.
//! - A **clue** is a **formula** with a **label**, its number as written.
//! - A **solution** gives every value its house, so that every clue holds.
//! - A value's **amount** is the number written in it, or else its place in its list.
//! - An **unnamed** value is listed as `?`. Several in one list are **twins**: swapping them is no second solution.
//! - The **layout** is how the houses stand: in a line, in a circle or in rows.

mod formula;
mod notation;
mod number;
mod question;
mod set;
mod sum;

use itertools::Itertools;

pub use formula::{Atom, Formula, Op, Quantity, Term};
pub use notation::{KEYWORDS, Notation, quoted};
pub use number::Number;
pub use question::{Claim, Lettered, Lookup, Query, Question, Select, Test};
pub use set::Set;
pub use sum::{Comparison, Part, PastLimit, Sum, compare};

/// The most houses, and the most categories.
pub const MAX_SIZE: usize = 32;

/// How a list spells a value that the puzzle never names.
pub const UNNAMED: &str = "?";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct House(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Category(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value {
    pub category: Category,
    place: u8,
}

impl House {
    pub const fn at(index: usize) -> Self {
        Self(index as u8)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn number(self) -> usize {
        self.index() + 1
    }
}

impl Category {
    pub const fn at(index: usize) -> Self {
        Self(index as u8)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub const fn value(self, place: usize) -> Value {
        Value { category: self, place: place as u8 }
    }
}

impl Value {
    /// Its place in its list, from 0.
    pub fn place(self) -> usize {
        self.place.into()
    }

    /// Its place among all the values of a puzzle with `size` houses.
    pub fn index(self, size: usize) -> usize {
        self.category.index() * size + self.place()
    }
}

/// A category's name and values.
#[derive(Clone, Debug, PartialEq)]
pub struct List {
    pub name: String,
    pub values: Vec<String>,
    /// The puzzle's own words for having a value, in the third person, with `{}` for the value: "drinks {}".
    pub verb: Option<String>,
    /// Whether its values are people's names.
    pub is_of_people: bool,
    /// The number in each value, or none at all.
    written: Vec<Number>,
}

impl List {
    /// `None` if an amount is past [`Number::LIMIT`].
    pub fn new(name: String, values: Vec<String>) -> Option<Self> {
        let numbers = values.iter().map(|value| sole_number(value)).collect::<Option<Vec<_>>>();
        let written = numbers.map_or(Some(Vec::new()), |numbers| numbers.into_iter().collect())?;
        Some(Self { name, values, verb: None, is_of_people: false, written })
    }

    pub fn amount(&self, place: usize) -> Number {
        self.written.get(place).copied().unwrap_or_else(|| Number::whole(place as i64 + 1))
    }

    /// The places of its unnamed values, if it has several.
    pub fn twins(&self) -> Set {
        let unnamed = Set::matching(self.values.len(), |place| self.values[place] == UNNAMED);
        if unnamed.has_several() { unnamed } else { Set::EMPTY }
    }
}

/// The number in a value that holds exactly one. The inner `None` is an overflow.
fn sole_number(value: &str) -> Option<Option<Number>> {
    let is_digit = |c: char| c.is_ascii_digit();
    let (before, rest) = value.split_at(value.bytes().position(|byte| byte.is_ascii_digit())?);
    // The point of ".5" is the number's own, and that of "No.5" is not.
    let is_apart = |start: &&str| !start.ends_with(|c: char| c.is_alphanumeric() || "._".contains(c));
    let (before, rest) = match before.strip_suffix('.').filter(is_apart) {
        Some(start) => (start, format!("0.{rest}")),
        None => (before, rest.into()),
    };
    let rest = rest.replace(',', "");
    let (digits, after) = rest.split_at(Number::prefix(&rest));
    let is_negative = matches!(before.trim_matches(|c| "$£€¥₹₩₽¢".contains(c)), "-" | "−" | "–");
    (!after.contains(is_digit)).then(|| Number::parse(digits).map(|n| if is_negative { -n } else { n }))
}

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

/// What picks out one house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Value(Value),
    House(House),
}

impl From<Subject> for Term {
    fn from(subject: Subject) -> Self {
        match subject {
            Subject::Value(value) => value.into(),
            Subject::House(house) => house.into(),
        }
    }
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
#[derive(Clone, Debug, PartialEq)]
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
        Self {
            lists,
            follows: None,
            layout: Layout::Line,
            place: None,
            clues: Vec::new(),
            questions: Vec::new(),
        }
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

    pub fn has_twins_in_order(&self, solution: &Solution) -> bool {
        self.twin_pairs().all(|(a, b)| solution.house(a) < solution.house(b))
    }

    /// The check that a solution passes before it is shown, apart from any solver.
    pub fn is_solved_by(&self, solution: &Solution) -> bool {
        let houses = |category| self.values_of(category).map(|value| solution.house(value).index());
        self.categories().all(|category| houses(category).collect::<Set>() == Set::below(self.size()))
            && self.fixed().all(|(value, house)| solution.house(value) == house)
            && self.has_twins_in_order(solution)
            && self.formulas().all(|formula| formula.holds(self, solution))
    }
}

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

    /// The values of the category that the house may have.
    pub fn values(&self, house: House, category: Category) -> impl Iterator<Item = Value> {
        let values = (0..self.size).map(move |place| category.value(place));
        values.filter(move |&value| self.houses(value).contains(house.index()))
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
