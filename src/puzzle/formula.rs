//! What a clue says, and whether it holds.

use super::{Category, House, Number, Puzzle, Set, Solution, Value};

/// A number that depends on the solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quantity {
    Zero,
    /// The number of the value's house.
    House(Value),
    /// The amount of whichever value of the category shares a house with the value.
    Amount(Category, Value),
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

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Atom {
    Compare(Term, Op, Term),
    /// Each term is a plain quantity or a plain number.
    Distance(Term, Term, Op, Number),
    Parity {
        term: Term,
        odd: bool,
    },
}

/// Chains are flat, so that depth is bounded by the limit on nesting.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Formula {
    Atom(Atom),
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
            Self::House(value) | Self::Amount(_, value) => Some(value),
        }
    }

    /// What it stands for where its value has this house (or, for an amount, this place in the list).
    pub fn at(self, index: usize, puzzle: &Puzzle) -> Number {
        match self {
            Self::Zero => Number::ZERO,
            Self::House(_) => Number::whole(index as i64 + 1),
            Self::Amount(category, _) => puzzle.list(category).amount(index),
        }
    }

    fn in_solution(self, puzzle: &Puzzle, solution: &Solution) -> Number {
        let index = match self {
            Self::Zero => 0,
            Self::House(value) => solution.house(value).index(),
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
        }
    }

    /// Whether it holds where its quantities stand for these numbers.
    #[inline(always)]
    pub fn test(&self, x: Number, y: Number) -> bool {
        match *self {
            Self::Compare(a, op, b) => op.test(x + a.offset, y + b.offset),
            Self::Distance(a, b, op, gap) => op.test((x + a.offset - y - b.offset).abs(), gap),
            Self::Parity { term, odd } => (x + term.offset).as_whole().is_some_and(|n| (n % 2 != 0) == odd),
        }
    }

    /// The indices (see [`Quantity::at`]) of the second quantity that go with this one of the first.
    pub fn partners(&self, index: usize, puzzle: &Puzzle) -> Set {
        let [a, b] = self.quantities();
        let x = a.at(index, puzzle);
        Set::matching(puzzle.size(), |other| self.test(x, b.at(other, puzzle)))
    }

    /// Writes the [`Self::partners`] of each index.
    pub fn fill(&self, table: &mut [Set], puzzle: &Puzzle) {
        let ([a, b], all) = (self.quantities(), Set::below(puzzle.size()));
        if !matches!([a, b], [Quantity::House(_), Quantity::House(_)]) {
            return table.iter_mut().enumerate().for_each(|(index, row)| *row = self.partners(index, puzzle));
        }
        // Between two houses only the difference counts, so each row is the last one moved along.
        let mut row = Set::EMPTY;
        for step in 1 - puzzle.size() as i64..table.len() as i64 {
            let holds = self.test(Number::whole(step), Number::ZERO);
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

    /// `a` is this many houses to the right of `b`.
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

    /// The parts that must each hold.
    pub fn conjuncts(&self) -> &[Self] {
        if let Self::And(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Atom(_) => &[],
            Self::Not(inner) => std::slice::from_ref(inner),
            Self::And(parts) | Self::Or(parts) | Self::Xor(parts) => parts,
            Self::Implies(parts) => &parts[..],
        }
    }

    pub fn each_atom(&self, visit: &mut impl FnMut(&Atom)) {
        if let Self::Atom(atom) = self {
            visit(atom);
        }
        self.parts().iter().for_each(|part| part.each_atom(visit));
    }

    /// The meaning of a formula, against which every solver is checked.
    pub fn holds(&self, puzzle: &Puzzle, solution: &Solution) -> bool {
        let holds = |part: &Self| part.holds(puzzle, solution);
        match self {
            Self::Atom(atom) => {
                let [x, y] = atom.quantities().map(|quantity| quantity.in_solution(puzzle, solution));
                atom.test(x, y)
            }
            Self::Not(inner) => !holds(inner),
            Self::And(parts) => parts.iter().all(holds),
            Self::Or(parts) => parts.iter().any(holds),
            Self::Xor(parts) => parts.iter().filter(|part| holds(part)).count() % 2 == 1,
            Self::Implies(parts) => !holds(&parts[0]) || holds(&parts[1]),
        }
    }
}
