//! Turns logic that has no variables into the plainest formula that says it.

use itertools::Itertools;

use super::logic::{Logic, Shape, Table, Who};
use crate::puzzle::{
    Atom, Category, Formula, House, Layout, Number, Op, PastLimit, Puzzle, Quantity, Set, Sum, Term, Value,
    compare,
};
use crate::read::setting::scale::Axis;

#[derive(Clone, Copy)]
pub struct Lowering<'a> {
    pub puzzle: &'a Puzzle,
    pub follows: Option<Category>,
}

impl Lowering<'_> {
    pub fn formula(self, logic: &Logic) -> Result<Formula, PastLimit> {
        let all =
            |parts: &[Logic]| parts.iter().map(|part| self.formula(part)).collect::<Result<Vec<_>, _>>();
        let first = Category::at(0).value(0);
        Ok(match logic {
            Logic::Idle | Logic::Constant(true) => Formula::same(first, first),
            Logic::Constant(false) => Formula::differ(first, first),
            Logic::Same(a, b) => Formula::same(term(*a), term(*b)),
            Logic::Among(who, axis, set) => self.among(*who, *axis, *set, true),
            Logic::Pair(table, a, b) => self.pair(table, *a, *b),
            Logic::Count(parts, numbers) => count(all(parts)?, numbers, self.puzzle)?,
            Logic::Not(inner) => match **inner {
                Logic::Among(who, axis, set) => {
                    self.among(who, axis, Set::below(self.puzzle.size()) - set, false)
                }
                _ => self.formula(inner)?.negated(),
            },
            Logic::And(parts) => Formula::all(all(parts)?),
            Logic::Or(parts) => Formula::any(all(parts)?),
            Logic::Implies(parts) => self.formula(&parts[0])?.implies(self.formula(&parts[1])?),
        })
    }

    /// It names the members of the set if it `is_listed` and is not nearly everything, and otherwise the rest.
    fn among(self, who: Who, axis: Axis, set: Set, is_listed: bool) -> Formula {
        let size = self.puzzle.size();
        let (rest, odd) = (Set::below(size) - set, Set::matching(size, |house| house % 2 == 0));
        match () {
            () if axis == Axis::Houses && size > 3 && (set == odd || rest == odd) => {
                Formula::parity(term(who), set == odd)
            }
            () if set.is_empty() => Formula::differ(term(who), term(who)),
            () if rest.is_empty() || is_listed && set.len() <= 2 * rest.len() => {
                Formula::any(set.iter().map(|index| Formula::same(term(who), term(axis.who(index)))))
            }
            () => Formula::all(rest.iter().map(|index| Formula::differ(term(who), term(axis.who(index))))),
        }
    }

    fn pair(self, table: &Table, a: Who, b: Who) -> Formula {
        if let (Who::Value(a), Who::Value(b)) = (a, b)
            && let Some(formula) = self.arithmetic(table, a, b)
        {
            return formula;
        }
        let case = |(index, partners): (usize, &Set)| {
            let own = Formula::same(term(a), term(table.axis.who(index)));
            (!partners.is_empty()).then(|| Formula::all([own, self.among(b, table.axis, *partners, true)]))
        };
        let cases = table.partners.iter().enumerate().filter_map(case).collect_vec();
        if cases.is_empty() { Formula::differ(term(a), term(a)) } else { Formula::any(cases) }
    }

    /// One comparison, or two together. Listed amounts are not always the true ones (1pm is less than 11am),
    /// so each is checked against the table.
    fn arithmetic(self, table: &Table, a: Value, b: Value) -> Option<Formula> {
        let mut quantities: Vec<[Quantity; 2]> = Vec::new();
        if let Axis::List(category) = table.axis
            && self.puzzle.list(category).twins().is_empty()
        {
            quantities.push([a, b].map(|value| Quantity::Amount(category, value)));
        }
        if table.axis == self.follows.map_or(Axis::Houses, Axis::List) || table.axis == Axis::Houses {
            if matches!(self.puzzle.layout, Layout::Rows(_)) {
                quantities.extend([[a, b].map(Quantity::Row), [a, b].map(Quantity::Column)]);
            }
            quantities.push([a, b].map(Quantity::House));
        }
        let atoms = || quantities.iter().flat_map(|&quantities| self.candidates(table, quantities));
        // "Next to" is plainer as a distance between houses in one row.
        let is_plain = |(atom, _): &(Atom, bool)| !matches!(atom, Atom::Distance(a, ..) if matches!(a.quantity, Quantity::Row(_) | Quantity::Column(_)));
        let mut wider = Vec::new();
        for (atom, is_turned) in atoms().filter(is_plain) {
            let own = self.table(&atom, is_turned, table);
            if own == table.partners {
                return Some(Formula::Atom(atom));
            }
            if own.iter().zip(&table.partners).all(|(own, wanted)| (*wanted - *own).is_empty()) {
                wider.push((atom, own));
            }
        }
        let is_exact =
            |a: &[Set], b: &[Set]| a.iter().zip(b).map(|(a, b)| *a & *b).eq(table.partners.iter().copied());
        let (a, b) = wider.iter().tuple_combinations().find(|(a, b)| is_exact(&a.1, &b.1))?;
        Some(Formula::all([a, b].map(|found| Formula::Atom(found.0.clone()))))
    }

    fn table(self, atom: &Atom, is_turned: bool, like: &Table) -> Vec<Set> {
        let mut partners = vec![Set::EMPTY; like.partners.len()];
        atom.fill(&mut partners, self.puzzle);
        if is_turned {
            Table::new(like.axis, partners.len(), like.shape, |a, b| partners[b].contains(a)).partners
        } else {
            partners
        }
    }

    /// Comparisons that might say it, the likeliest first, each with whether it names the second row first.
    fn candidates(self, table: &Table, [first, second]: [Quantity; 2]) -> Vec<(Atom, bool)> {
        let pairs =
            table.partners.iter().enumerate().flat_map(|(a, partners)| partners.iter().map(move |b| (a, b)));
        let pairs = pairs.map(|(a, b)| (first.at(a, self.puzzle), second.at(b, self.puzzle))).collect_vec();
        let range = |of: &dyn Fn(Number, Number) -> Number| {
            pairs.iter().map(|&(a, b)| of(a, b)).minmax().into_option()
        };
        let (a, b) = (Term::from(first), Term::from(second));
        let (Some((least, most)), Some((nearest, farthest))) =
            (range(&|a, b| a - b), range(&|x, y| a.distance(x, b, y, self.puzzle)))
        else {
            return Vec::new();
        };
        let gap = |op, turned, gap: Number| match gap < Number::ZERO {
            true => (Atom::Compare(b, turned, a.plus(-gap)), true),
            false => (Atom::Compare(a, op, b.plus(gap)), false),
        };
        let shortest = if least.abs() <= most.abs() { least } else { most };
        let orders = [Op::Gt, Op::Lt, Op::Ne].map(|op| (Atom::Compare(a, op, b), false));
        let gaps = [gap(Op::Eq, Op::Eq, shortest), gap(Op::Ge, Op::Le, least), gap(Op::Le, Op::Ge, most)];
        let distances = [(Op::Eq, nearest), (Op::Ge, nearest), (Op::Le, farthest)]
            .map(|(op, gap)| (Atom::Distance(a, b, op, gap), false));
        let sum = |left: Option<Sum>, op, right: Option<Sum>| match compare(left?, op, right?, self.puzzle) {
            Ok(Formula::Atom(atom)) => Some((atom, false)),
            _ => None,
        };
        let sums = match table.shape {
            Shape::Order => return [orders, gaps, distances].concat(),
            Shape::Gap => return [gaps, orders, distances].concat(),
            Shape::Distance => return [distances, gaps, orders].concat(),
            Shape::Ratio(own, other) => {
                vec![sum(Sum::from(first).times(own).ok(), Op::Eq, Sum::from(second).times(other).ok())]
            }
            Shape::Sum => {
                let bounds = range(&|a, b| a + b)
                    .into_iter()
                    .flat_map(|(least, most)| [(Op::Eq, least), (Op::Ge, least), (Op::Le, most)]);
                bounds
                    .map(|(op, bound)| sum(Some(Sum::from(first) + second), op, Some(bound.into())))
                    .collect()
            }
        };
        sums.into_iter().flatten().collect()
    }
}

fn term(who: Who) -> Term {
    match who {
        Who::Value(value) => value.into(),
        Who::House(house) => house.into(),
        Who::Variable(_) => {
            debug_assert!(false, "every variable is bound before lowering");
            House::at(0).into()
        }
    }
}

fn count(parts: Vec<Formula>, numbers: &[usize], puzzle: &Puzzle) -> Result<Formula, PastLimit> {
    let (least, most) = (numbers[0], numbers[numbers.len() - 1]);
    let bound =
        |op, number: usize| compare(Sum::count(parts.clone()), op, Number::whole(number as i64), puzzle);
    match numbers {
        [1] if parts.len() == 2 => Ok(Formula::Xor(parts)),
        [_, _, ..] if most - least + 1 == numbers.len() && least == 0 => bound(Op::Le, most),
        [_, _, ..] if most - least + 1 == numbers.len() && most == parts.len() => bound(Op::Ge, least),
        _ => Ok(Formula::any(
            numbers.iter().map(|&number| bound(Op::Eq, number)).collect::<Result<Vec<_>, _>>()?,
        )),
    }
}
