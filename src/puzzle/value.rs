//! Houses, categories and their values.

use super::number::Number;
use super::set::Set;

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

/// What picks out one house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Value(Value),
    House(House),
}
