//! Whether a clue holds, and whether a solution solves a puzzle.

use super::formula::{Atom, Comparison, Formula, Part};
use super::model::{Layout, Puzzle};
use super::number::Number;
use super::set::Set;
use super::solution::Solution;
use super::term::{Op, Quantity, Term};

impl Puzzle {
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

impl Formula {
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

impl Atom {
    /// Whether it holds where its quantities stand for these numbers.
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

impl Comparison {
    /// Whether it holds, given the number for each quantity and the truth of each thing counted.
    pub fn test(
        &self,
        number: &dyn Fn(Quantity) -> Number,
        holds: &dyn Fn(&Formula) -> bool,
        puzzle: &Puzzle,
    ) -> bool {
        let size = |part: &Part| match part {
            Part::Quantity(quantity) => number(*quantity),
            Part::Distance(a, b) => a.distance(number(a.quantity), *b, number(b.quantity), puzzle),
            Part::Count(all) => Number::whole(all.iter().filter(|one| holds(one)).count() as i64),
        };
        self.op.test(self.parts().map(|(factor, part)| factor * size(part)).sum(), self.bound())
    }
}

impl Quantity {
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
    /// How far it is from the other, where their quantities stand for `x` and `y`.
    #[inline]
    pub fn distance(self, x: Number, other: Self, y: Number, puzzle: &Puzzle) -> Number {
        let gap = x + self.offset - y - other.offset;
        match (puzzle.layout, self.quantity, other.quantity) {
            (Layout::Circle { .. }, Quantity::House(_), Quantity::House(_)) => {
                let circuit = Number::whole(puzzle.size() as i64);
                gap.modulo(circuit).min((-gap).modulo(circuit))
            }
            _ => gap.abs(),
        }
    }
}
