//! Turns a puzzle into constraints.
//!
//! Every extra variable is fixed by the houses of the values, so no solution is found twice.

use std::collections::HashMap;

use super::propagate::View;
use super::search::Search;
use super::trail::Lit;
use crate::deadline::{Deadline, Timeout};
use crate::puzzle::{Atom, Category, Formula, House, MAX_SIZE, Op, Puzzle, Quantity, Set, Value};

pub struct Encoder<'a> {
    puzzle: &'a Puzzle,
    pub search: Search,
    views: Vec<View>,
    /// For a category and a value: the place, in that category's list, of the value that shares its house.
    places: HashMap<(Category, Value), View>,
}

/// An atom as a condition on variables.
enum Condition {
    Single(Lit),
    Pair([View; 2], [Set; MAX_SIZE]),
}

impl<'a> Encoder<'a> {
    pub fn new<'f>(
        puzzle: &'a Puzzle,
        formulas: impl Iterator<Item = &'f Formula> + Clone,
        deadline: Deadline,
    ) -> Result<Self, Timeout> {
        let size = puzzle.size();
        let mut ties = Ties::new(puzzle);
        let mut untied = Vec::with_capacity(formulas.size_hint().0);
        untied.extend(formulas.flat_map(Formula::conjuncts).filter(|part| !ties.absorb(part)));
        let mut search = Search::new(size, ties.count() + 1, deadline);
        let views = ties.views(&mut search);
        search.set_groups(&views);

        let mut encoder = Self { puzzle, search, views, places: HashMap::new() };
        for value in puzzle.follows.into_iter().flat_map(|category| puzzle.values_of(category)) {
            encoder.search.add_clause(&[encoder.among(value, Set::of(value.place()))]);
        }
        untied.into_iter().try_for_each(|part| encoder.require(part))?;
        Ok(encoder)
    }

    fn view(&self, value: Value) -> View {
        self.views[value.index(self.puzzle.size())]
    }

    pub fn among(&self, value: Value, houses: Set) -> Lit {
        self.view(value).among(houses)
    }

    /// The value's house in the solution just found.
    pub fn house(&self, value: Value) -> House {
        House::at(self.view(value).houses(&self.search.trail).first())
    }

    pub fn prefer(&mut self, value: Value, house: House) {
        self.search.prefer(self.among(value, Set::of(house.index())));
    }

    fn require(&mut self, formula: &Formula) -> Result<(), Timeout> {
        match formula {
            Formula::Atom(atom) => {
                let condition = self.condition(atom)?;
                self.enforce(Lit::TRUE, &condition, true);
            }
            Formula::Or(parts) => {
                let lits = self.literals(parts)?;
                self.search.add_clause(&lits);
            }
            Formula::Not(_) | Formula::And(_) | Formula::Xor(_) | Formula::Implies(_) => {
                let lit = self.literal(formula)?;
                self.search.add_clause(&[lit]);
            }
        }
        Ok(())
    }

    /// A literal that is true exactly where the formula is.
    pub fn literal(&mut self, formula: &Formula) -> Result<Lit, Timeout> {
        Ok(match formula {
            Formula::Atom(atom) => match self.condition(atom)? {
                Condition::Single(lit) => lit,
                pair @ Condition::Pair(..) => {
                    let flag = self.flag();
                    self.enforce(flag, &pair, true);
                    self.enforce(!flag, &pair, false);
                    flag
                }
            },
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
        self.search.deadline.check()?;
        let [a, b] = atom.quantities().map(|quantity| self.measure(quantity));
        Ok(self.relate(a, b, atom.table(self.puzzle)))
    }

    /// Restates a relation between houses, or places, as one between the views' variables.
    fn relate(&self, a: View, b: View, partners: impl Iterator<Item = Set>) -> Condition {
        let mut table = [Set::EMPTY; MAX_SIZE];
        table.iter_mut().zip(partners.skip(a.shift)).for_each(|(row, set)| *row = set.down(b.shift));
        let on_a =
            |test: &dyn Fn(usize) -> bool| Lit { var: a.var, set: Set::matching(self.puzzle.size(), test) };
        match (a.var, b.var) {
            (x, y) if x == y => Condition::Single(on_a(&|x| table[x].contains(x))),
            (_, y) if y == Lit::TRUE.var => Condition::Single(on_a(&|x| table[x].contains(0))),
            (x, y) if x == Lit::TRUE.var => Condition::Single(Lit { var: y, set: table[0] }),
            _ => Condition::Pair([a, b], table),
        }
    }

    /// Where the guard is true, the condition has this truth.
    fn enforce(&mut self, guard: Lit, condition: &Condition, truth: bool) {
        match *condition {
            Condition::Single(lit) => self.search.add_clause(&[!guard, if truth { lit } else { !lit }]),
            Condition::Pair(views, table) => {
                let size = self.puzzle.size();
                let table = if truth { table } else { table.map(|partners| Set::below(size) - partners) };
                self.search.add_relation(guard, views.map(|view| view.var), &table[..size]);
            }
        }
    }

    /// The view whose member is the quantity's index (see [`Quantity::at`]).
    fn measure(&mut self, quantity: Quantity) -> View {
        match quantity {
            Quantity::Zero => View { var: Lit::TRUE.var, shift: 0 },
            Quantity::House(value) => self.view(value),
            Quantity::Amount(category, value) if self.puzzle.follows == Some(category) => self.view(value),
            Quantity::Amount(category, value) => {
                if let Some(&place) = self.places.get(&(category, value)) {
                    return place;
                }
                let place = View { var: self.search.add_var(Set::below(self.puzzle.size())), shift: 0 };
                for other in self.puzzle.values_of(category) {
                    let same =
                        self.relate(self.view(value), self.view(other), (0..self.puzzle.size()).map(Set::of));
                    self.enforce(place.among(Set::of(other.place())), &same, true);
                }
                self.places.insert((category, value), place);
                place
            }
        }
    }
}

/// Values whose houses are a fixed distance apart. Each has a leader, and its offset from the leader.
struct Ties {
    size: usize,
    leaders: Vec<(usize, i64)>,
}

impl Ties {
    fn new(puzzle: &Puzzle) -> Self {
        Self {
            size: puzzle.size(),
            leaders: (0..puzzle.size() * puzzle.lists.len()).map(|at| (at, 0)).collect(),
        }
    }

    fn count(&self) -> usize {
        self.leaders.iter().enumerate().filter(|(value, (leader, _))| value == leader).count()
    }

    fn find(&self, mut value: usize) -> (usize, i64) {
        let mut offset = 0;
        while self.leaders[value].0 != value {
            offset += self.leaders[value].1;
            value = self.leaders[value].0;
        }
        (value, offset)
    }

    /// Ties two values if the formula says just that, and they were not yet tied.
    fn absorb(&mut self, formula: &Formula) -> bool {
        let Formula::Atom(Atom::Compare(a, Op::Eq, b)) = formula else { return false };
        let (Quantity::House(x), Quantity::House(y)) = (a.quantity, b.quantity) else { return false };
        let Some(gap) = (b.offset - a.offset).as_whole().filter(|gap| gap.abs() < self.size as i64) else {
            return false;
        };
        let [(x, x_offset), (y, y_offset)] = [x, y].map(|value| self.find(value.index(self.size)));
        if x != y {
            self.leaders[x] = (y, y_offset + gap - x_offset);
        }
        x != y
    }

    /// Makes one variable for each leader: the house of its leftmost follower.
    fn views(&self, search: &mut Search) -> Vec<View> {
        let found: Vec<_> = (0..self.leaders.len()).map(|value| self.find(value)).collect();
        let mut spans = vec![(0, 0); found.len()];
        for &(leader, offset) in &found {
            spans[leader] = (offset.min(spans[leader].0), offset.max(spans[leader].1));
        }
        let mut vars = vec![None; found.len()];
        let view = |(leader, offset): (usize, i64)| {
            let (lowest, highest) = spans[leader];
            let room = self.size.saturating_sub((highest - lowest) as usize);
            if room == 0 {
                search.add_clause(&[]);
            }
            let var = *vars[leader].get_or_insert_with(|| search.add_var(Set::below(room.max(1))));
            View { var, shift: ((offset - lowest) as usize).min(self.size - 1) }
        };
        found.into_iter().map(view).collect()
    }
}
