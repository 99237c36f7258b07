//! Any formula in plain English, for a person who has never seen the notation to confirm.

use itertools::Itertools;

use super::english::listed;
use super::naming::Naming;
use super::voice::Role;
use crate::explain::Item;
use crate::puzzle::{
    Atom, Category, Comparison, Formula, Layout, Number, Op, Pair, Part, Quantity, Subject, Sum, Term, Value,
};
use crate::read::lexicon::inflect::plural;

/// Past this many bytes, a paraphrase helps nobody.
const MAX_LENGTH: usize = 400;
/// A sum of more parts than this is easier to read in the clue itself.
const MAX_SPELT: usize = 5;

impl Naming<'_> {
    /// A clause, with no capital or full stop.
    pub fn formula(&self, formula: &Formula) -> String {
        let words = self.paraphrase(formula);
        match words.char_indices().nth(MAX_LENGTH) {
            Some((cut, _)) => format!("{} ...", words[..cut].rsplit_once(' ').map_or("", |parts| parts.0)),
            None => words,
        }
    }

    fn paraphrase(&self, formula: &Formula) -> String {
        let part = |part: &Formula| match part {
            Formula::Atom(_) | Formula::Sum(_) => self.paraphrase(part),
            _ if self.alternatives(part).is_some() => self.paraphrase(part),
            _ => format!("({})", self.paraphrase(part)),
        };
        let all = |parts: &[Formula], link| parts.iter().map(part).join(link);
        if let Some(words) = self.alternatives(formula) {
            return words;
        }
        match formula {
            Formula::Atom(atom) => self.atom(atom),
            Formula::Sum(comparison) => self.comparison(comparison),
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
        let Pair { sides, holds } = formula.pair()?;
        let ([Subject::Value(own), other] | [other, Subject::Value(own)]) = sides else { return None };
        Some((own, Item::of(self.puzzle, other)?, holds))
    }

    /// "Ana has the cat or the dog", "Ana is not in house 1 or 5".
    fn alternatives(&self, formula: &Formula) -> Option<String> {
        let (parts, holds) = match formula {
            Formula::Or(parts) => (&parts[..], Some(true)),
            Formula::And(parts) => (&parts[..], Some(false)),
            _ => (std::slice::from_ref(formula), None),
        };
        let ties: Vec<_> = parts.iter().map(|part| self.tie(part)).collect::<Option<_>>()?;
        let (own, axis, is_so) = ties.iter().map(|tie| (tie.0, tie.1.axis, tie.2)).all_equal_value().ok()?;
        let others = ties.iter().map(|tie| tie.1).collect_vec();
        if axis == Item::from(own).axis {
            let others = listed(others.iter().map(|&other| self.item(other)), "or");
            return Some(format!("{} is{} {others}", self.item(own.into()), if is_so { "" } else { " not" }));
        }
        holds.is_none_or(|holds| holds == is_so).then(|| self.clause(own.into(), &others, is_so))
    }

    fn atom(&self, atom: &Atom) -> String {
        let name = |value: Value| self.item(value.into());
        let is_placed = self.puzzle.follows.is_none();
        match *atom {
            Atom::Compare(a, op, b) => match (a.quantity, b.quantity) {
                (Quantity::House(own), Quantity::House(other)) if is_placed => {
                    self.beside_by(own, op, b.offset - a.offset, other)
                }
                (Quantity::Amount(list, _), Quantity::Amount(same, _)) if list == same => {
                    self.measured(list, a.quantity, op, b.offset - a.offset, b.quantity)
                }
                _ => format!("{} is {}{}", self.term(a), bound(op), self.term(b)),
            },
            Atom::Distance(a, b, op, gap) => match (a.quantity, b.quantity) {
                (Quantity::House(own), Quantity::House(other)) if is_placed && a.offset == b.offset => {
                    let how = match op {
                        Op::Eq | Op::Ne if gap == Number::ONE => "next to".into(),
                        _ => format!("{} away from", self.places(gap)),
                    };
                    format!("{} is {}{how} {}", name(own), bound(op), name(other))
                }
                _ => format!("{} and {} are {}{gap} apart", self.term(a), self.term(b), bound(op)),
            },
            Atom::Parity { term, odd } => {
                format!("{} is {}", self.term(term), if odd { "odd" } else { "even" })
            }
            Atom::Arithmetic(_, ref comparison) => self.comparison(comparison),
        }
    }

    fn places(&self, count: Number) -> String {
        format!("{count} {}", if count == Number::ONE { self.place.clone() } else { plural(&self.place) })
    }

    /// That one's place compares so with the other's plus the gap.
    fn beside_by(&self, own: Value, op: Op, gap: Number, other: Value) -> String {
        let [lower, higher] = self.sides();
        let is_round = matches!(self.puzzle.layout, Layout::Circle { .. });
        let (side, outward) = if gap < Number::ZERO { (lower, op.turned()) } else { (higher, op) };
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
        format!("{} is {how} {}", self.item(own.into()), self.item(other.into()))
    }

    /// The same, for their amounts. Where those are only places in the list, they come earlier or later.
    fn measured(&self, list: Category, own: Quantity, op: Op, gap: Number, other: Quantity) -> String {
        let puzzle = self.puzzle;
        // The puzzle's verb, but the writer's own word for the direction, so that a misreading shows.
        let scale = self.voices[list.index()].scale.as_ref();
        if let Some((scale, (a, b))) = scale.zip(own.value().zip(other.value())) {
            match op {
                Op::Lt | Op::Gt if gap == Number::ZERO => {
                    return self.compared(list, a, b, op == Op::Gt, None);
                }
                Op::Eq if gap != Number::ZERO && scale.unit.is_some() => {
                    return self.compared(list, a, b, gap > Number::ZERO, Some(gap.abs()));
                }
                _ => {}
            }
        }
        let is_counted = puzzle.values_of(list).all(|value| {
            let place = value.place() + 1;
            own.at(value.place(), puzzle) == Number::whole(place as i64)
                && !puzzle.name(value).starts_with(&place.to_string())
        });
        let [less, more] =
            if is_counted { ["earlier in its list", "later in its list"] } else { ["less", "more"] };
        let (side, outward) = if gap < Number::ZERO { (less, op.turned()) } else { (more, op) };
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
        let of = |noun: &str, value| match self.voice(value).role {
            Role::Name => self.owned(value, noun),
            _ => format!("the {noun} for {}", self.item(value.into())),
        };
        let start = match term.quantity {
            Quantity::Zero => return term.offset.to_string(),
            Quantity::House(value) if self.puzzle.follows.is_some() => of("row number", value),
            Quantity::House(value) => of(&format!("{} number", self.place), value),
            Quantity::Amount(list, value) => of(&self.heading(list).noun, value),
            Quantity::Row(value) => of("row", value),
            Quantity::Column(value) => of("column", value),
        };
        let sign = if term.offset < Number::ZERO { "minus" } else { "plus" };
        if term.offset == Number::ZERO { start } else { format!("{start} {sign} {}", term.offset.abs()) }
    }

    /// For a step, where it is short: "exactly 2 of its 3 statements are true".
    pub(super) fn arithmetic(&self, formula: &Formula) -> Option<String> {
        let (Formula::Sum(comparison) | Formula::Atom(Atom::Arithmetic(_, comparison))) = formula else {
            return None;
        };
        if let Some((how_many, all)) = tally(comparison) {
            let verb = if comparison.bound() <= Number::ONE { "is" } else { "are" };
            let statements = if all.len() == 1 { "statement" } else { "statements" };
            return Some(format!("{how_many} of its {} {statements} {verb} true", all.len()));
        }
        let parts: usize = comparison.sides().iter().map(|side| side.parts().len()).sum();
        (parts <= MAX_SPELT && comparison.counted().next().is_none()).then(|| self.comparison(comparison))
    }

    fn comparison(&self, comparison: &Comparison) -> String {
        let [left, right] = comparison.sides();
        match tally(comparison) {
            Some((how_many, all)) => format!("{how_many} of these hold: {}", self.each(all)),
            None => format!("{} is {}{}", self.sum(left), bound(comparison.op), self.sum(right)),
        }
    }

    fn each(&self, formulas: &[Formula]) -> String {
        formulas.iter().map(|formula| self.paraphrase(formula)).join("; ")
    }

    fn sum(&self, sum: &Sum) -> String {
        sum.spelt(["plus", "minus", "times", "minus "], |part| match part {
            Part::Quantity(quantity) => self.term((*quantity).into()),
            Part::Distance(a, b) => format!("the gap between {} and {}", self.term(*a), self.term(*b)),
            Part::Count(all) => format!("the number of these that hold ({})", self.each(all)),
        })
    }
}

/// For a plain count that is compared with a number: "at most 2", and what it counts.
fn tally(comparison: &Comparison) -> Option<(String, &[Formula])> {
    let [left, right] = comparison.sides();
    let ([(Number::ONE, Part::Count(all))], []) = (left.parts(), right.parts()) else { return None };
    let how_many = match (comparison.op, comparison.bound()) {
        (Op::Eq | Op::Le, Number::ZERO) => "none".into(),
        (Op::Eq, number) => format!("exactly {number}"),
        (Op::Ne, number) => format!("more or fewer than {number}"),
        (op, number) => format!("{}{number}", bound(op)),
    };
    Some((how_many, all))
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
