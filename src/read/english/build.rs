//! The formula for each relation.

use itertools::Itertools;

use super::Reader;
use super::piece::{Relation, Thing};
use crate::puzzle::{Atom, Formula, House, Number, Op, Quantity, Set, Term, Value};

pub fn are_surely_distinct(a: Thing, b: Thing) -> bool {
    match (a, b) {
        (Thing::Value(a), Thing::Value(b)) => a.category == b.category && a != b,
        (Thing::Houses(a), Thing::Houses(b)) => !a.meets(b),
        _ => false,
    }
}

/// The two sides of "this is that".
fn identity(formula: &Formula) -> Option<[Term; 2]> {
    let Formula::Atom(Atom::Compare(a, Op::Eq, b)) = *formula else { return None };
    let is_plain = |term: Term| {
        term.quantity == Quantity::Zero
            || matches!(term.quantity, Quantity::House(_)) && term.offset == Number::ZERO
    };
    (is_plain(a) && is_plain(b)).then_some([a, b])
}

pub fn is_identity(formula: &Formula) -> bool {
    identity(formula).is_some()
}

/// Whether both cannot hold, as in "Ana owns the cat" and "Ana owns the dog".
fn clash(a: &Formula, b: &Formula) -> bool {
    let (Some([p, q]), Some([r, s])) = (identity(a), identity(b)) else { return false };
    let are_rivals = |x: Term, y: Term| {
        x != y
            && x.quantity.value().map(|value| value.category)
                == y.quantity.value().map(|value| value.category)
    };
    [(p, q, r, s), (p, q, s, r), (q, p, r, s), (q, p, s, r)]
        .into_iter()
        .any(|(shared, x, other, y)| shared == other && are_rivals(x, y))
}

pub fn one_of(parts: Vec<Formula>, exclusive: bool) -> Formula {
    let may_overlap = parts.iter().tuple_combinations().filter(|(a, b)| exclusive && !clash(a, b));
    let never_both =
        may_overlap.map(|(a, b)| Formula::any([a.clone().negated(), b.clone().negated()])).collect_vec();
    if parts.len() == 2 && !never_both.is_empty() {
        Formula::Xor(parts)
    } else {
        Formula::all([Formula::any(parts)].into_iter().chain(never_both))
    }
}

fn term(thing: Thing) -> Option<Term> {
    match thing {
        Thing::Value(value) => Some(value.into()),
        Thing::Houses(houses) => houses.only().map(|house| House::at(house).into()),
    }
}

impl Reader<'_> {
    /// `None` where the relation makes no sense for these two.
    pub fn relate(&self, a: Thing, relation: Relation, b: Thing) -> Option<Formula> {
        let value = |thing| match (thing, self.follows) {
            (Thing::Value(value), _) => Some(value),
            (Thing::Houses(houses), follows) => Some(follows?.value(houses.only()?)),
        };
        Some(match (relation, a, b) {
            (_, Thing::Houses(_), Thing::Houses(_)) => return None,
            (Relation::Same, Thing::Value(value), Thing::Houses(houses))
            | (Relation::Same, Thing::Houses(houses), Thing::Value(value)) => self.within(value, houses)?,
            (Relation::Same, ..) => Formula::same(term(a)?, term(b)?),
            (Relation::Different, ..) => Formula::differ(term(a)?, term(b)?),
            (Relation::Side { right, op: Op::Gt, houses: 0 }, ..) => {
                Formula::compare(term(a)?, if right { Op::Gt } else { Op::Lt }, term(b)?)
            }
            (Relation::Side { right, op, houses }, ..) => {
                let (high, low) = if right { (a, b) } else { (b, a) };
                Formula::compare(term(high)?, op, term(low)?.plus(Number::whole(houses as i64)))
            }
            (Relation::Distance(op, houses), ..) => match (a, b) {
                (Thing::Value(a), Thing::Value(b)) => Formula::distance(a, b, op, houses),
                (Thing::Value(value), Thing::Houses(fixed)) | (Thing::Houses(fixed), Thing::Value(value)) => {
                    let (fixed, number) = (fixed.only()?, |count: usize| Number::whole(count as i64));
                    self.within(
                        value,
                        Set::matching(self.row.size, |house| {
                            op.test(number(house.abs_diff(fixed)), number(houses))
                        }),
                    )?
                }
                (Thing::Houses(_), Thing::Houses(_)) => return None,
            },
            (Relation::Parity { same }, ..) => {
                Formula::Xor(vec![Formula::parity(term(a)?, true), Formula::parity(term(b)?, !same)])
            }
            (Relation::Compare { scale, ahead, lead }, ..) => {
                let (more, less) = if ahead { (a, b) } else { (b, a) };
                self.scales()[scale].more(
                    value(more)?,
                    value(less)?,
                    lead,
                    self.lexicon.puzzle,
                    self.follows,
                )?
            }
            (Relation::Between { .. }, ..) => return None,
        })
    }

    pub fn between(
        &self,
        middle: Thing,
        [a, b]: [Thing; 2],
        adjacent: bool,
        in_order: bool,
    ) -> Option<Formula> {
        let left_of = if adjacent { Relation::exactly(false, 1) } else { Relation::somewhere(false) };
        let way = |left, right| {
            Some(Formula::all([self.relate(left, left_of, middle)?, self.relate(middle, left_of, right)?]))
        };
        if in_order { way(a, b) } else { Some(Formula::any([way(a, b)?, way(b, a)?])) }
    }

    fn within(&self, value: Value, houses: Set) -> Option<Formula> {
        if let Some(house) = houses.only() {
            return Some(Formula::same(value, House::at(house)));
        }
        let odd = Set::matching(self.row.size, |house| house % 2 == 0);
        match () {
            () if houses.is_empty() => None,
            () if (houses == odd || houses == Set::below(self.row.size) - odd) && self.row.size > 3 => {
                Some(Formula::parity(value, houses == odd))
            }
            () => Some(Formula::any(houses.iter().map(|house| Formula::same(value, House::at(house))))),
        }
    }
}
