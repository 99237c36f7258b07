//! What a clue says. A formula may hold a sum, which may count formulas.

use itertools::Itertools;

use super::number::Number;
use super::term::{Op, Quantity, Term};
use super::value::{House, Subject, Value};

/// A condition on at most two quantities, which a solver can hold as a table.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Atom {
    /// In a circle, `=` and `!=` between two houses wrap round.
    Compare(Term, Op, Term),
    /// Each term is a plain quantity or a plain number. In a circle, two houses are the shorter way apart.
    Distance(Term, Term, Op, Number),
    Parity {
        term: Term,
        odd: bool,
    },
    /// Any other comparison that names only these quantities, and counts nothing.
    Arithmetic([Quantity; 2], Box<Comparison>),
}

/// Chains are flat, so that depth is bounded by the limit on nesting.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Formula {
    Atom(Atom),
    /// A comparison that counts, or names more than two quantities.
    Sum(Box<Comparison>),
    Not(Box<Formula>),
    And(Vec<Formula>),
    Or(Vec<Formula>),
    /// An odd number of the parts hold.
    Xor(Vec<Formula>),
    Implies(Box<[Formula; 2]>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Quantity(Quantity),
    /// Each term is a plain quantity or a plain number.
    Distance(Term, Term),
    /// The number of these that hold. There is at least one.
    Count(Vec<Formula>),
}

/// Parts, each with its factor, and a constant. It is built from a value, a house, a quantity or a number
/// with `into`, and with `+`, `-` and [`Self::times`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sum {
    pub(super) parts: Vec<(Number, Part)>,
    pub(super) constant: Number,
}

/// Two sums compared. Only `compare` makes one, so that all its arithmetic is exact.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Comparison {
    pub(super) sides: [Sum; 2],
    pub op: Op,
}

/// That two things share a house, or do not.
#[derive(Clone, Copy)]
pub struct Pair {
    pub sides: [Subject; 2],
    pub holds: bool,
}

impl Pair {
    pub fn formula(self) -> Formula {
        Formula::compare(self.sides[0], if self.holds { Op::Eq } else { Op::Ne }, self.sides[1])
    }
}

impl Atom {
    pub fn quantities(&self) -> [Quantity; 2] {
        match *self {
            Self::Compare(a, _, b) | Self::Distance(a, b, ..) => [a.quantity, b.quantity],
            Self::Parity { term, .. } => [term.quantity, Quantity::Zero],
            Self::Arithmetic(quantities, _) => quantities,
        }
    }
}

impl Formula {
    pub fn compare(a: impl Into<Term>, op: Op, b: impl Into<Term>) -> Self {
        Self::Atom(Atom::Compare(a.into(), op, b.into()))
    }

    pub fn same(a: impl Into<Term>, b: impl Into<Term>) -> Self {
        Self::compare(a, Op::Eq, b)
    }

    pub fn differ(a: impl Into<Term>, b: impl Into<Term>) -> Self {
        Self::compare(a, Op::Ne, b)
    }

    /// `a` is this many houses to the right of `b`, or in a circle, clockwise from it.
    pub fn right_of(a: impl Into<Term>, b: impl Into<Term>, houses: usize) -> Self {
        Self::same(a, b.into().plus(Number::whole(houses as i64)))
    }

    pub fn distance(a: impl Into<Term>, b: impl Into<Term>, op: Op, houses: usize) -> Self {
        Self::Atom(Atom::Distance(a.into(), b.into(), op, Number::whole(houses as i64)))
    }

    pub fn parity(term: impl Into<Term>, odd: bool) -> Self {
        Self::Atom(Atom::Parity { term: term.into(), odd })
    }

    /// The conjunction of one or more parts, flattened.
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        parts.into_iter().exactly_one().unwrap_or_else(|parts| {
            let flat = |part| if let Self::And(inner) = part { inner } else { vec![part] };
            Self::And(parts.flat_map(flat).collect())
        })
    }

    /// The disjunction of one or more parts.
    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        parts.into_iter().exactly_one().unwrap_or_else(|parts| Self::Or(parts.collect()))
    }

    pub fn implies(self, consequence: Self) -> Self {
        Self::Implies(Box::new([self, consequence]))
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Atom(Atom::Compare(a, op, b)) => Self::compare(a, op.opposite(), b),
            Self::Atom(Atom::Distance(a, b, op, gap)) => Self::Atom(Atom::Distance(a, b, op.opposite(), gap)),
            Self::Not(inner) => *inner,
            other => Self::Not(Box::new(other)),
        }
    }

    /// The pair that it says, if that is all. A house in it need not be one of the puzzle's.
    pub fn pair(&self) -> Option<Pair> {
        let subject = |term: Term| match term.quantity {
            Quantity::House(value) if term.offset == Number::ZERO => Some(Subject::Value(value)),
            Quantity::Zero => {
                let number = u8::try_from(term.offset.as_whole()?).ok()?;
                Some(Subject::House(House::at(number.checked_sub(1)?.into())))
            }
            _ => None,
        };
        let Self::Atom(Atom::Compare(a, op @ (Op::Eq | Op::Ne), b)) = *self else { return None };
        Some(Pair { sides: [subject(a)?, subject(b)?], holds: op == Op::Eq })
    }

    /// Whether it is a comparison that adds, multiplies or counts.
    pub fn is_arithmetic(&self) -> bool {
        matches!(self, Self::Sum(_) | Self::Atom(Atom::Arithmetic(..)))
    }

    /// The parts that must each hold.
    pub fn conjuncts(&self) -> &[Self] {
        if let Self::And(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    /// The formulas directly inside it.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        let (joined, comparison): (&[Self], _) = match self {
            Self::Atom(_) => (&[], None),
            Self::Sum(comparison) => (&[], Some(comparison)),
            Self::Not(inner) => (std::slice::from_ref(inner), None),
            Self::And(parts) | Self::Or(parts) | Self::Xor(parts) => (parts, None),
            Self::Implies(parts) => (&parts[..], None),
        };
        joined.iter().chain(comparison.into_iter().flat_map(|comparison| comparison.counted()))
    }

    /// Visits each quantity, wherever it is named. An atom's may be [`Quantity::Zero`].
    pub fn each_quantity(&self, visit: &mut impl FnMut(Quantity)) {
        if let Self::Atom(atom) = self {
            atom.quantities().into_iter().for_each(&mut *visit);
        } else if let Self::Sum(comparison) = self {
            comparison.quantities().for_each(&mut *visit);
        }
        self.parts().for_each(|part| part.each_quantity(visit));
    }

    /// The values that it names, each once.
    pub fn values(&self) -> Vec<Value> {
        let mut values = Vec::new();
        self.each_quantity(&mut |quantity| {
            values.extend(quantity.value().filter(|own| !values.contains(own)))
        });
        values
    }

    /// Whether it depends on the order of the houses.
    pub fn speaks_of_houses(&self) -> bool {
        let is_placed = |quantity: Quantity| quantity.placed().is_some();
        match self {
            Self::Atom(Atom::Compare(a, Op::Eq | Op::Ne, b))
                if a.offset == b.offset
                    && matches!([a.quantity, b.quantity], [Quantity::House(_), Quantity::House(_)]) =>
            {
                false
            }
            Self::Atom(atom) => atom.quantities().into_iter().any(is_placed),
            Self::Sum(comparison) if comparison.quantities().any(is_placed) => true,
            _ => self.parts().any(Self::speaks_of_houses),
        }
    }
}

impl Comparison {
    pub fn sides(&self) -> &[Sum; 2] {
        &self.sides
    }

    /// The parts with their factors, once all are moved to the left.
    pub(super) fn parts(&self) -> impl Iterator<Item = (Number, &Part)> {
        let [left, right] = self.sides.each_ref().map(|side| side.parts.iter());
        left.map(|(factor, part)| (*factor, part)).chain(right.map(|(factor, part)| (-*factor, part)))
    }

    /// The constant, once it is moved to the right.
    pub fn bound(&self) -> Number {
        self.sides[1].constant - self.sides[0].constant
    }

    /// The quantities that it names outside its counts.
    pub fn quantities(&self) -> impl Iterator<Item = Quantity> {
        let named = self.parts().flat_map(|(_, part)| match part {
            Part::Quantity(quantity) => [*quantity, Quantity::Zero],
            Part::Distance(a, b) => [a.quantity, b.quantity],
            Part::Count(_) => [Quantity::Zero; 2],
        });
        named.filter(|&quantity| quantity != Quantity::Zero)
    }

    /// The formulas that it counts.
    pub fn counted(&self) -> impl Iterator<Item = &Formula> {
        self.parts().flat_map(|(_, part)| match part {
            Part::Count(formulas) => &formulas[..],
            Part::Quantity(_) | Part::Distance(..) => &[],
        })
    }
}
