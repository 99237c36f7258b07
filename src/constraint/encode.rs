//! Turns a puzzle into constraints.
//!
//! Every extra variable is fixed by the houses of the values, so no solution is found twice.

use std::collections::BTreeMap;

use super::propagate::View;
use super::search::Search;
use super::sums::Budget;
use super::ties::Ties;
use super::trail::{Lit, Var};
use crate::deadline::{Deadline, Timeout};
use crate::puzzle::{
    Atom, Category, Comparison, Formula, MAX_SIZE, Number, Op, Puzzle, Quantity, Set, Value,
};

/// Answers questions about a puzzle under one set of clues, and keeps what it learns between them.
pub struct Engine<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) search: Search,
    /// For a category and a value: the place, in that category's list, of the value that shares its house.
    places: BTreeMap<(Category, Value), View>,
    /// For two categories: the number of the set that holds the places, in the first, of the second's values.
    rivals: BTreeMap<[Category; 2], usize>,
}

/// For each member of one variable, its partners in another.
type Table = [Set; MAX_SIZE];

/// An atom as a condition on variables.
#[derive(Clone, Copy)]
enum Condition {
    Single(Lit),
    Pair([Var; 2], Table),
}

impl<'a> Engine<'a> {
    /// An engine for these formulas only, in place of the puzzle's clues.
    pub fn with_clues<'f>(
        puzzle: &'a Puzzle,
        formulas: impl Iterator<Item = &'f Formula>,
        deadline: Deadline,
    ) -> Result<Self, Timeout> {
        let mut ties = Ties::new(puzzle);
        let untied: Vec<_> =
            formulas.flat_map(Formula::conjuncts).filter(|part| !ties.absorb(part)).collect();
        let mut search = Search::new(puzzle.size(), puzzle.size() * puzzle.lists.len(), deadline);
        let views = ties.views(&mut search);
        search.set_groups(views);

        let mut engine = Self { puzzle, search, places: BTreeMap::new(), rivals: BTreeMap::new() };
        for (value, house) in puzzle.fixed() {
            engine.search.add_fact(engine.view(value).among(Set::of(house.index())));
        }
        puzzle.twin_pairs().try_for_each(|(a, b)| engine.require(&Formula::compare(a, Op::Lt, b)))?;
        untied.into_iter().try_for_each(|part| engine.require(part))?;
        Ok(engine)
    }

    pub(super) fn view(&self, value: Value) -> View {
        self.search.member(value.index(self.puzzle.size()))
    }

    fn require(&mut self, formula: &Formula) -> Result<(), Timeout> {
        match formula {
            Formula::Atom(atom) => {
                let condition = self.condition(atom)?;
                self.enforce(Lit::TRUE, condition, true);
            }
            Formula::Or(parts) => {
                let lits = self.literals(parts)?;
                self.search.add_clause(&lits);
            }
            Formula::Sum(_) | Formula::Not(_) | Formula::And(_) | Formula::Xor(_) | Formula::Implies(_) => {
                let lit = self.literal(formula)?;
                self.search.add_fact(lit);
            }
        }
        Ok(())
    }

    /// A literal that is true exactly where the formula is.
    pub(super) fn literal(&mut self, formula: &Formula) -> Result<Lit, Timeout> {
        Ok(match formula {
            Formula::Atom(atom) => match self.condition(atom)? {
                Condition::Single(lit) => lit,
                pair @ Condition::Pair(..) => {
                    let flag = self.flag();
                    self.enforce(flag, pair, true);
                    self.enforce(!flag, pair, false);
                    flag
                }
            },
            Formula::Sum(comparison) => self.sum(comparison)?,
            Formula::Not(inner) => !self.literal(inner)?,
            Formula::Or(parts) => {
                let lits = self.literals(parts)?;
                self.any(lits)
            }
            Formula::And(parts) => {
                let lits = self.literals(parts)?;
                !self.any(lits.into_iter().map(|lit| !lit).collect())
            }
            Formula::Implies(parts) => {
                let lits = self.literals(&parts[..])?;
                self.any(vec![!lits[0], lits[1]])
            }
            Formula::Xor(parts) => {
                self.literals(parts)?.into_iter().reduce(|a, b| self.xor(a, b)).unwrap_or(!Lit::TRUE)
            }
        })
    }

    fn literals(&mut self, parts: &[Formula]) -> Result<Vec<Lit>, Timeout> {
        parts.iter().map(|part| self.literal(part)).collect()
    }

    /// Restates the comparison as a weighted count: each step up that a part can take adds its height.
    fn sum(&mut self, comparison: &Comparison) -> Result<Lit, Timeout> {
        self.search.deadline.check()?;
        let (mut steps, mut bound) = (Vec::new(), comparison.bound());
        for (factor, gauge) in comparison.gauges() {
            let levels = gauge.levels(self.puzzle);
            bound = bound - factor * levels[0];
            for pair in levels.windows(2) {
                steps.push((self.literal(&gauge.reading(Op::Ge, pair[1]))?, factor * (pair[1] - pair[0])));
            }
        }
        let mut at_most = |bound| self.at_most(&steps, bound);
        Ok(match comparison.op {
            Op::Le => at_most(bound),
            Op::Gt => !at_most(bound),
            Op::Lt => at_most(bound - Number::STEP),
            Op::Ge => !at_most(bound - Number::STEP),
            op @ (Op::Eq | Op::Ne) => {
                let either_side = vec![at_most(bound - Number::STEP), !at_most(bound)];
                let differs = self.any(either_side);
                if op == Op::Ne { differs } else { !differs }
            }
        })
    }

    /// A literal that is true exactly where the weights of the true literals add up to no more than the bound.
    fn at_most(&mut self, steps: &[(Lit, Number)], bound: Number) -> Lit {
        let flag = self.flag();
        for (guard, sign, bound) in [(flag, Number::ONE, bound), (!flag, -Number::ONE, -bound - Number::STEP)]
        {
            let signed = steps.iter().map(|&(lit, weight)| (lit, sign * weight));
            // The guard weighs so much that, where it is false, the rest can never pass the bound.
            let most: Number = signed.clone().map(|(_, weight)| weight.max(Number::ZERO)).sum();
            let allowance = (most - bound).max(Number::ZERO);
            let mut weights = BTreeMap::<Var, Vec<Number>>::new();
            for (lit, weight) in signed.chain([(guard, allowance)]) {
                let members = self.search.trail.domain(lit.var).iter().last().map_or(0, |last| last + 1);
                let own = weights.entry(lit.var).or_insert_with(|| vec![Number::ZERO; members]);
                (lit.set & Set::below(members)).iter().for_each(|member| own[member] = own[member] + weight);
            }
            self.search
                .add_budget(Budget { weights: weights.into_iter().collect(), bound: bound + allowance });
        }
        flag
    }

    fn flag(&mut self) -> Lit {
        Lit { var: self.search.add_var(Set::below(2)), set: Set::of(1) }
    }

    fn any(&mut self, mut lits: Vec<Lit>) -> Lit {
        let flag = self.flag();
        lits.iter().for_each(|&lit| self.search.add_clause(&[!lit, flag]));
        lits.push(!flag);
        self.search.add_clause(&lits);
        flag
    }

    fn xor(&mut self, a: Lit, b: Lit) -> Lit {
        let flag = self.flag();
        for clause in [[a, b, !flag], [!a, !b, !flag], [!a, b, flag], [a, !b, flag]] {
            self.search.add_clause(&clause);
        }
        flag
    }

    fn condition(&mut self, atom: &Atom) -> Result<Condition, Timeout> {
        let [first, second] = atom.quantities();
        let (a, b) = (self.measure(first)?, self.measure(second)?);
        if b.var == Lit::TRUE.var && a.var != b.var {
            let holds = |house| atom.test(first.at(house, self.puzzle), Number::ZERO, self.puzzle);
            return Ok(Condition::Single(a.among(Set::matching(self.puzzle.size(), holds))));
        }
        let mut table = Table::default();
        atom.fill(&mut table[..self.puzzle.size()], self.puzzle);
        self.relate(a, b, table)
    }

    /// Restates the table, a relation between houses or places, as one between the views' variables.
    fn relate(&self, a: View, b: View, mut table: Table) -> Result<Condition, Timeout> {
        self.search.deadline.check()?;
        let size = self.puzzle.size();
        if a.shift + b.shift > 0 {
            for x in 0..size {
                table[x] =
                    table[..size].get(x + a.shift).map_or(Set::EMPTY, |partners| partners.down(b.shift));
            }
        }
        Ok(match (a.var, b.var) {
            (x, y) if x == y => {
                Condition::Single(Lit { var: x, set: Set::matching(size, |x| table[x].contains(x)) })
            }
            (x, y) if x == Lit::TRUE.var => Condition::Single(Lit { var: y, set: table[0] }),
            (x, y) => Condition::Pair([x, y], table),
        })
    }

    /// Where the guard is true, the condition has this truth.
    fn enforce(&mut self, guard: Lit, condition: Condition, truth: bool) {
        match condition {
            Condition::Single(lit) if guard == Lit::TRUE && truth => self.search.add_fact(lit),
            Condition::Single(lit) => self.search.add_clause(&[!guard, if truth { lit } else { !lit }]),
            Condition::Pair(vars, table) => {
                let size = self.puzzle.size();
                let table = if truth { table } else { table.map(|partners| Set::below(size) - partners) };
                self.search.add_relation(guard, vars, &table[..size]);
            }
        }
    }

    /// The view whose member is the quantity's index (see [`Quantity::at`]).
    fn measure(&mut self, quantity: Quantity) -> Result<View, Timeout> {
        Ok(match quantity {
            Quantity::Zero => View { var: Lit::TRUE.var, shift: 0 },
            Quantity::House(value) | Quantity::Row(value) | Quantity::Column(value) => self.view(value),
            Quantity::Amount(category, value) if self.puzzle.follows == Some(category) => self.view(value),
            Quantity::Amount(category, value) => self.place(category, value)?,
        })
    }

    fn place(&mut self, category: Category, value: Value) -> Result<View, Timeout> {
        if let Some(&place) = self.places.get(&(category, value)) {
            return Ok(place);
        }
        let place = View { var: self.search.add_var(Set::below(self.puzzle.size())), shift: 0 };
        for other in self.puzzle.values_of(category) {
            let same = self.relate(self.view(value), self.view(other), std::array::from_fn(Set::of))?;
            self.enforce(place.among(Set::of(other.place())), same, true);
        }
        let next = self.rivals.len();
        self.search.add_rival(*self.rivals.entry([category, value.category]).or_insert(next), place);
        self.places.insert((category, value), place);
        Ok(place)
    }
}
