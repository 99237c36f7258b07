//! Any formula in plain English, for a person who has never seen the notation to confirm.

use itertools::Itertools;

use super::naming::{Naming, listed, singular};
use crate::explain::{Axis, Item};
use crate::puzzle::{Atom, Category, Formula, Layout, Number, Op, Part, Puzzle, Quantity, Sum, Term, Value};

/// Past this many bytes, a paraphrase helps nobody.
const MAX_LENGTH: usize = 400;

/// What a lower and a higher number of a place are called: "left of" and "right of".
pub type Sides = [&'static str; 2];

pub struct Plain<'a> {
    naming: Naming<'a>,
    sides: Sides,
}

impl<'a> Plain<'a> {
    pub fn new(puzzle: &'a Puzzle, sides: Sides) -> Self {
        Self { naming: Naming::new(puzzle), sides }
    }

    /// Where the first place is, beside the second.
    pub fn first(&self) -> &'static str {
        self.sides[0]
    }

    /// A clause, with no capital or full stop.
    pub fn formula(&self, formula: &Formula) -> String {
        let words = self.clause(formula);
        match words.char_indices().nth(MAX_LENGTH) {
            Some((cut, _)) => format!("{} ...", words[..cut].rsplit_once(' ').map_or("", |parts| parts.0)),
            None => words,
        }
    }

    fn clause(&self, formula: &Formula) -> String {
        let part = |part: &Formula| match part {
            Formula::Atom(_) | Formula::Sum(_) => self.clause(part),
            _ if self.choices(part).is_some() => self.clause(part),
            _ => format!("({})", self.clause(part)),
        };
        let all = |parts: &[Formula], link| parts.iter().map(part).join(link);
        if let Some(words) = self.choices(formula) {
            return words;
        }
        match formula {
            Formula::Atom(atom) => self.atom(atom),
            Formula::Sum(comparison) => self.comparison(comparison.sides(), comparison.op),
            Formula::Not(inner) => match &**inner {
                Formula::Xor(parts) if parts.len() == 2 => all(parts, " if and only if "),
                Formula::And(parts) if parts.len() == 2 => {
                    format!("these are not both so: {}", all(parts, "; "))
                }
                _ => format!("it is not so that {}", part(inner)),
            },
            Formula::And(parts) => all(parts, ", and "),
            Formula::Or(parts) => all(parts, ", or "),
            Formula::Xor(parts) if parts.len() == 2 => {
                format!("either {}, but not both", all(parts, ", or "))
            }
            Formula::Xor(parts) => format!("an odd number of these are so: {}", all(parts, "; ")),
            Formula::Implies(parts) => format!("if {}, then {}", part(&parts[0]), part(&parts[1])),
        }
    }

    /// The two things that it puts in one row, or keeps apart, and which of those it does.
    fn tie(&self, formula: &Formula) -> Option<(Value, Item, bool)> {
        let Formula::Atom(Atom::Compare(a, op @ (Op::Eq | Op::Ne), b)) = *formula else { return None };
        let puzzle = self.naming.puzzle;
        let value = |term: Term| match term.quantity {
            Quantity::House(value) if term.offset == Number::ZERO => Some(value),
            _ => None,
        };
        let house = |term: Term| {
            let number = term.offset.as_whole().filter(|_| term.quantity == Quantity::Zero)?;
            let at = usize::try_from(number - 1).ok().filter(|&at| at < puzzle.size())?;
            Some(Axis::anchor(puzzle).item(at))
        };
        let (own, other) = value(a).map(|own| (own, b)).or(value(b).map(|own| (own, a)))?;
        let other = value(other).map(Item::from).or(house(other))?;
        Some((own, other, op == Op::Eq))
    }

    /// "Ana has the cat or the dog", "Ana is not in house 1 or 5".
    fn choices(&self, formula: &Formula) -> Option<String> {
        let (parts, holds) = match formula {
            Formula::Or(parts) => (&parts[..], Some(true)),
            Formula::And(parts) => (&parts[..], Some(false)),
            _ => (std::slice::from_ref(formula), None),
        };
        let ties: Vec<_> = parts.iter().map(|part| self.tie(part)).collect::<Option<_>>()?;
        let (own, axis, is_so) = ties.iter().map(|tie| (tie.0, tie.1.axis, tie.2)).all_equal_value().ok()?;
        let others = ties.iter().map(|tie| tie.1).collect_vec();
        if axis == Item::from(own).axis {
            let others = listed(others.iter().map(|&other| self.naming.item(other)), "or");
            return Some(format!(
                "{} is{} {others}",
                self.naming.value(own),
                if is_so { "" } else { " not" }
            ));
        }
        holds.is_none_or(|holds| holds == is_so).then(|| self.naming.clause(own.into(), &others, is_so))
    }

    fn atom(&self, atom: &Atom) -> String {
        let name = |value| self.naming.value(value);
        let is_placed = self.naming.puzzle.follows.is_none();
        match *atom {
            Atom::Compare(a, op, b) => match (a.quantity, b.quantity) {
                (Quantity::House(own), Quantity::House(other)) if is_placed => {
                    self.placed(own, op, b.offset - a.offset, other)
                }
                (Quantity::Amount(list, _), Quantity::Amount(same, _)) if list == same => {
                    self.measured(list, a.quantity, op, b.offset - a.offset, b.quantity)
                }
                _ => format!("{} is {}{}", self.term(a), bound(op), self.term(b)),
            },
            Atom::Distance(a, b, op, gap) => match (a.quantity, b.quantity) {
                (Quantity::House(own), Quantity::House(other)) if is_placed && a.offset == b.offset => {
                    match op {
                        Op::Eq if gap == Number::ONE => format!("{} is next to {}", name(own), name(other)),
                        Op::Ne if gap == Number::ONE => {
                            format!("{} is not next to {}", name(own), name(other))
                        }
                        _ => format!(
                            "{} is {}{} away from {}",
                            name(own),
                            bound(op),
                            self.places(gap),
                            name(other)
                        ),
                    }
                }
                _ => format!("{} and {} are {}{gap} apart", self.term(a), self.term(b), bound(op)),
            },
            Atom::Parity { term, odd } => {
                format!("{} is {}", self.term(term), if odd { "odd" } else { "even" })
            }
            Atom::Arithmetic(_, ref comparison) => self.comparison(comparison.sides(), comparison.op),
        }
    }

    fn places(&self, count: Number) -> String {
        format!("{count} {}{}", self.naming.place(), if count == Number::ONE { "" } else { "s" })
    }

    /// That one's place compares so with the other's plus the gap.
    fn placed(&self, own: Value, op: Op, gap: Number, other: Value) -> String {
        let [lower, higher] = self.sides;
        let is_round = matches!(self.naming.puzzle.layout, Layout::Circle { .. });
        let (side, outward) = if gap < Number::ZERO { (lower, turned(op)) } else { (higher, op) };
        let how = match op {
            Op::Eq | Op::Ne if gap.abs() == Number::ONE => format!("{}directly {side}", bound(op)),
            Op::Eq | Op::Ne => format!("{}{} {side}", bound(op), self.places(gap.abs())),
            Op::Lt | Op::Gt if gap == Number::ZERO && !is_round => {
                format!("somewhere {}", if op == Op::Lt { lower } else { higher })
            }
            Op::Le | Op::Ge if gap == Number::ZERO && !is_round => {
                format!("not {}", if op == Op::Le { higher } else { lower })
            }
            _ if matches!(outward, Op::Ge | Op::Gt) && !is_round => {
                format!("{}{} {side}", bound(outward), self.places(gap.abs()))
            }
            _ => {
                let other = Term::from(other).plus(gap);
                return format!("{} is {}{}", self.term(own.into()), bound(op), self.term(other));
            }
        };
        format!("{} is {how} {}", self.naming.value(own), self.naming.value(other))
    }

    /// The same, for their amounts. Where those are only places in the list, they come earlier or later.
    fn measured(&self, list: Category, own: Quantity, op: Op, gap: Number, other: Quantity) -> String {
        let puzzle = self.naming.puzzle;
        let is_counted = puzzle.values_of(list).all(|value| {
            let place = value.place() + 1;
            own.at(value.place(), puzzle) == Number::whole(place as i64)
                && !puzzle.name(value).starts_with(&place.to_string())
        });
        let [less, more] =
            if is_counted { ["earlier in its list", "later in its list"] } else { ["less", "more"] };
        let (side, outward) = if gap < Number::ZERO { (less, turned(op)) } else { (more, op) };
        let how = match op {
            Op::Eq | Op::Ne if gap == Number::ZERO => format!("{}the same as", bound(op)),
            Op::Lt | Op::Gt if gap == Number::ZERO => {
                format!("{} than", if op == Op::Lt { less } else { more })
            }
            Op::Le | Op::Ge if gap == Number::ZERO => {
                format!("no {} than", if op == Op::Le { more } else { less })
            }
            _ => format!("{}{} {side} than", bound(outward), gap.abs()),
        };
        format!("{} is {how} {}", self.term(own.into()), self.term(other.into()))
    }

    fn term(&self, term: Term) -> String {
        let of = |noun: &str, value| format!("the {noun} for {}", self.naming.value(value));
        let start = match term.quantity {
            Quantity::Zero => return term.offset.to_string(),
            Quantity::House(value) if self.naming.puzzle.follows.is_some() => of("row number", value),
            Quantity::House(value) => of(&format!("{} number", self.naming.place()), value),
            Quantity::Amount(list, value) => of(&singular(&self.naming.puzzle.list(list).name), value),
            Quantity::Row(value) => of("row", value),
            Quantity::Column(value) => of("column", value),
        };
        let sign = if term.offset < Number::ZERO { "minus" } else { "plus" };
        if term.offset == Number::ZERO { start } else { format!("{start} {sign} {}", term.offset.abs()) }
    }

    fn comparison(&self, [left, right]: &[Sum; 2], op: Op) -> String {
        match (left.parts(), right.parts()) {
            ([(Number::ONE, Part::Count(all))], []) => {
                let count = right.constant() - left.constant();
                format!(
                    "{}{count} of these hold: {}",
                    if op == Op::Eq { "exactly " } else { bound(op) },
                    self.each(all)
                )
            }
            _ => format!("{} is {}{}", self.sum(left), bound(op), self.sum(right)),
        }
    }

    fn each(&self, formulas: &[Formula]) -> String {
        formulas.iter().map(|formula| self.clause(formula)).join("; ")
    }

    fn sum(&self, sum: &Sum) -> String {
        let part = |(factor, part): &(Number, Part)| {
            let words = match part {
                Part::Quantity(quantity) => self.term((*quantity).into()),
                Part::Distance(a, b) => format!("the gap between {} and {}", self.term(*a), self.term(*b)),
                Part::Count(all) => format!("the number of these that hold ({})", self.each(all)),
            };
            (
                *factor,
                if factor.abs() == Number::ONE { words } else { format!("{} times {words}", factor.abs()) },
            )
        };
        let constant =
            Some(sum.constant()).filter(|&number| number != Number::ZERO || sum.parts().is_empty());
        let parts =
            sum.parts().iter().map(part).chain(constant.map(|number| (number, number.abs().to_string())));
        let signed = |(at, (number, words)): (usize, (Number, String))| {
            [["", "minus "], [" plus ", " minus "]][at.min(1)][usize::from(number < Number::ZERO)].to_owned()
                + &words
        };
        parts.enumerate().map(signed).collect()
    }
}

/// What goes before a number, with its space.
fn bound(op: Op) -> &'static str {
    match op {
        Op::Eq => "",
        Op::Ne => "not ",
        Op::Lt => "less than ",
        Op::Le => "at most ",
        Op::Gt => "more than ",
        Op::Ge => "at least ",
    }
}

fn turned(op: Op) -> Op {
    match op {
        Op::Eq | Op::Ne => op,
        Op::Lt => Op::Gt,
        Op::Le => Op::Ge,
        Op::Gt => Op::Lt,
        Op::Ge => Op::Le,
    }
}
