//! The numbers that a clue speaks of, and the ways to compare them.

use super::number::Number;
use super::value::{Category, House, Subject, Value};

/// A number that depends on the solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quantity {
    Zero,
    /// The number of the value's house.
    House(Value),
    /// The amount of whichever value of the category shares a house with the value.
    Amount(Category, Value),
    /// The row of the value's house, from 1 (see `Layout::Rows`).
    Row(Value),
    Column(Value),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Term {
    pub quantity: Quantity,
    pub offset: Number,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

impl Quantity {
    pub fn value(self) -> Option<Value> {
        match self {
            Self::Zero => None,
            Self::House(value) | Self::Amount(_, value) | Self::Row(value) | Self::Column(value) => {
                Some(value)
            }
        }
    }

    /// The value whose house alone decides it.
    pub fn placed(self) -> Option<Value> {
        self.value().filter(|_| !matches!(self, Self::Amount(..)))
    }
}

impl Term {
    pub fn plus(self, more: Number) -> Self {
        Self { offset: self.offset + more, ..self }
    }
}

impl From<Number> for Term {
    fn from(offset: Number) -> Self {
        Self { quantity: Quantity::Zero, offset }
    }
}

impl From<Quantity> for Term {
    fn from(quantity: Quantity) -> Self {
        Self { quantity, offset: Number::ZERO }
    }
}

impl From<Value> for Term {
    fn from(value: Value) -> Self {
        Quantity::House(value).into()
    }
}

impl From<House> for Term {
    fn from(house: House) -> Self {
        Number::whole(house.number() as i64).into()
    }
}

impl Op {
    pub const ALL: [Self; 6] = [Self::Eq, Self::Ne, Self::Lt, Self::Le, Self::Gt, Self::Ge];

    pub fn symbol(self) -> &'static str {
        ["=", "!=", "<", "<=", ">", ">="][self as usize]
    }

    pub fn opposite(self) -> Self {
        [Self::Ne, Self::Eq, Self::Ge, Self::Gt, Self::Le, Self::Lt][self as usize]
    }

    /// The same comparison, with its sides swapped.
    pub fn turned(self) -> Self {
        [Self::Eq, Self::Ne, Self::Gt, Self::Ge, Self::Lt, Self::Le][self as usize]
    }

    pub fn test(self, x: Number, y: Number) -> bool {
        match self {
            Self::Eq => x == y,
            Self::Ne => x != y,
            Self::Lt => x < y,
            Self::Le => x <= y,
            Self::Gt => x > y,
            Self::Ge => x >= y,
        }
    }
}

impl From<Subject> for Term {
    fn from(subject: Subject) -> Self {
        match subject {
            Subject::Value(value) => value.into(),
            Subject::House(house) => house.into(),
        }
    }
}
