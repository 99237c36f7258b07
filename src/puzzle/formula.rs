//! What a clue says, and whether it holds.

use super::{Category, Comparison, House, Layout, Number, Puzzle, Set, Solution, Value};

/// A number that depends on the solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quantity {
    Zero,
    /// The number of the value's house.
    House(Value),
    /// The amount of whichever value of the category shares a house with the value.
    Amount(Category, Value),
    /// The row of the value's house, from 1 (see [`Layout::Rows`]).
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

    /// What it stands for where its value has this house (or, for an amount, this place in the list).
    pub fn at(self, index: usize, puzzle: &Puzzle) -> Number {
        match self {
            Self::Zero => Number::ZERO,
            Self::House(_) => Number::whole(index as i64 + 1),
            Self::Amount(category, _) => puzzle.list(category).amount(index),
            Self::Row(_) => Number::whole((index / puzzle.columns()) as i64 + 1),
            Self::Column(_) => Number::whole((index % puzzle.columns()) as i64 + 1),
        }
    }

    fn in_solution(self, puzzle: &Puzzle, solution: &Solution) -> Number {
        let index = match self {
            Self::Zero => 0,
            Self::House(value) | Self::Row(value) | Self::Column(value) => solution.house(value).index(),
            Self::Amount(category, value) => solution.value(solution.house(value), category).place(),
        };
        self.at(index, puzzle)
    }
}

impl Term {
    pub fn constant(offset: Number) -> Self {
        Self { quantity: Quantity::Zero, offset }
    }

    pub fn plus(self, more: Number) -> Self {
        Self { offset: self.offset + more, ..self }
    }

    /// If both are houses in a circle, the number of houses in it.
    fn circuit(self, other: Self, puzzle: &Puzzle) -> Option<Number> {
        let wraps = matches!(
            (puzzle.layout, self.quantity, other.quantity),
            (Layout::Circle { .. }, Quantity::House(_), Quantity::House(_))
        );
        wraps.then(|| Number::whole(puzzle.size() as i64))
    }

    /// How far it is from the other, where their quantities stand for `x` and `y`.
    #[inline]
    pub fn distance(self, x: Number, other: Self, y: Number, puzzle: &Puzzle) -> Number {
        let gap = x + self.offset - y - other.offset;
        self.circuit(other, puzzle)
            .map_or(gap.abs(), |circuit| gap.modulo(circuit).min((-gap).modulo(circuit)))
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
        Self::constant(Number::whole(house.number() as i64))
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

impl Atom {
    pub fn quantities(&self) -> [Quantity; 2] {
        match *self {
            Self::Compare(a, _, b) | Self::Distance(a, b, ..) => [a.quantity, b.quantity],
            Self::Parity { term, .. } => [term.quantity, Quantity::Zero],
            Self::Arithmetic(quantities, _) => quantities,
        }
    }

    /// Whether it holds where its quantities stand for these numbers.
    #[inline(always)]
    pub fn test(&self, x: Number, y: Number, puzzle: &Puzzle) -> bool {
        match *self {
            Self::Compare(a, op @ (Op::Eq | Op::Ne), b) => op.test(a.distance(x, b, y, puzzle), Number::ZERO),
            Self::Compare(a, op, b) => op.test(x + a.offset, y + b.offset),
            Self::Distance(a, b, op, gap) => op.test(a.distance(x, b, y, puzzle), gap),
            Self::Arithmetic([first, _], ref comparison) => {
                let number = |quantity| match quantity {
                    Quantity::Zero => Number::ZERO,
                    _ if quantity == first => x,
                    _ => y,
                };
                comparison.test(&number, &|_| false, puzzle)
            }
            Self::Parity { term, odd } => (x + term.offset).as_whole().is_some_and(|n| (n % 2 != 0) == odd),
        }
    }

    /// The indices (see [`Quantity::at`]) of the second quantity that go with this one of the first.
    pub fn partners(&self, index: usize, puzzle: &Puzzle) -> Set {
        let [a, b] = self.quantities();
        let x = a.at(index, puzzle);
        Set::matching(puzzle.size(), |other| self.test(x, b.at(other, puzzle), puzzle))
    }

    /// Writes the [`Self::partners`] of each index.
    pub fn fill(&self, table: &mut [Set], puzzle: &Puzzle) {
        let ([a, b], all) = (self.quantities(), Set::below(puzzle.size()));
        if !matches!([a, b], [Quantity::House(_), Quantity::House(_)]) || matches!(self, Self::Arithmetic(..))
        {
            return table.iter_mut().enumerate().for_each(|(index, row)| *row = self.partners(index, puzzle));
        }
        // Between two houses only the difference counts, so each row is the last one moved along.
        let mut row = Set::EMPTY;
        for step in 1 - puzzle.size() as i64..table.len() as i64 {
            let holds = self.test(Number::whole(step), Number::ZERO, puzzle);
            row = row.up(1) & all | Set::matching(1, |_| holds);
            table[step.max(0) as usize] = row;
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
        Self::joined(parts, |parts| {
            let mut flat = Vec::new();
            parts.for_each(
                |part| if let Self::And(inner) = part { flat.extend(inner) } else { flat.push(part) },
            );
            Self::And(flat)
        })
    }

    /// One part is itself, with no allocation.
    #[inline]
    fn joined(
        parts: impl IntoIterator<Item = Self>,
        join: fn(&mut dyn Iterator<Item = Self>) -> Self,
    ) -> Self {
        let mut parts = parts.into_iter().fuse();
        match (parts.next(), parts.next()) {
            (Some(only), None) => only,
            (first, second) => join(&mut first.into_iter().chain(second).chain(parts)),
        }
    }

    /// The disjunction of one or more parts.
    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(parts, |parts| Self::Or(parts.collect()))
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

    /// Visits each quantity, wherever it is named.
    pub fn each_quantity(&self, visit: &mut impl FnMut(Quantity)) {
        if let Self::Atom(atom) = self {
            atom.quantities()
                .into_iter()
                .filter(|&quantity| quantity != Quantity::Zero)
                .for_each(&mut *visit);
        } else if let Self::Sum(comparison) = self {
            comparison.quantities().for_each(&mut *visit);
        }
        self.parts().for_each(|part| part.each_quantity(visit));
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

    /// The meaning of a formula, against which every solver is checked.
    pub fn holds(&self, puzzle: &Puzzle, solution: &Solution) -> bool {
        let holds = |part: &Self| part.holds(puzzle, solution);
        match self {
            Self::Atom(atom) => {
                let [x, y] = atom.quantities().map(|quantity| quantity.in_solution(puzzle, solution));
                atom.test(x, y, puzzle)
            }
            Self::Sum(comparison) => {
                comparison.test(&|quantity| quantity.in_solution(puzzle, solution), &holds, puzzle)
            }
            Self::Not(inner) => !holds(inner),
            Self::And(parts) => parts.iter().all(holds),
            Self::Or(parts) => parts.iter().any(holds),
            Self::Xor(parts) => parts.iter().filter(|part| holds(part)).count() % 2 == 1,
            Self::Implies(parts) => !holds(&parts[0]) || holds(&parts[1]),
        }
    }
}
