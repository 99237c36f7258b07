//! Builds sums and counts, and has [`compare`], which gives a comparison the simplest formula that says it.

use std::ops::{Add, Sub};

use itertools::Itertools;

use super::formula::{Atom, Comparison, Formula, Part, Sum};
use super::model::Puzzle;
use super::number::Number;
use super::term::{Op, Quantity, Term};

/// The most parts in one comparison. Each thing that is counted is a part.
const MAX_PARTS: usize = 1024;
/// The most distances among them. A solver weighs every length that one can have.
const MAX_DISTANCES: usize = 32;

/// Says which limit a comparison is past.
pub type PastLimit = String;

fn past_number_limit() -> PastLimit {
    format!("a sum or product here is past the limit: {}", Number::LIMIT)
}

/// The formula for `left op right`. It is an atom wherever that can say it.
///
/// In a circle, `=` and `!=` wrap round where each side is one value's house, give or take a number.
pub fn compare(
    left: impl Into<Sum>,
    op: Op,
    right: impl Into<Sum>,
    puzzle: &Puzzle,
) -> Result<Formula, PastLimit> {
    let (left, right): (Sum, Sum) = (left.into(), right.into());
    if !(left.constant.fits() && right.constant.fits()) {
        return Err(past_number_limit());
    }
    if let (Some(a), Some(b)) = (left.as_term(), right.as_term()) {
        return Ok(Formula::compare(a, op, b));
    }
    if let (&[(Number::ONE, Part::Distance(a, b))], []) = (left.parts(), right.parts())
        && left.constant == Number::ZERO
    {
        return Ok(Formula::Atom(Atom::Distance(a, b, op, right.constant)));
    }
    let comparison = Box::new(Comparison { sides: [left, right], op });
    comparison.check_limits(puzzle)?;
    let quantities = comparison.quantities().unique().collect_vec();
    Ok(if quantities.len() <= 2 && comparison.counted().next().is_none() {
        let pair = [0, 1].map(|at| quantities.get(at).copied().unwrap_or(Quantity::Zero));
        Formula::Atom(Atom::Arithmetic(pair, comparison))
    } else {
        Formula::Sum(comparison)
    })
}

impl Sum {
    /// `|a - b|`, where each is a plain quantity or a plain number.
    pub fn distance(a: impl Into<Term>, b: impl Into<Term>) -> Self {
        Self::of(Part::Distance(a.into(), b.into()))
    }

    /// The number of the formulas that hold.
    pub fn count(formulas: Vec<Formula>) -> Self {
        if formulas.is_empty() { Self::default() } else { Self::of(Part::Count(formulas)) }
    }

    fn of(part: Part) -> Self {
        Self { parts: vec![(Number::ONE, part)], constant: Number::ZERO }
    }

    pub fn times(mut self, factor: Number) -> Result<Self, PastLimit> {
        for number in self.parts.iter_mut().map(|(own, _)| own).chain([&mut self.constant]) {
            *number = number.times(factor).ok_or_else(past_number_limit)?;
        }
        Ok(self)
    }

    pub fn parts(&self) -> &[(Number, Part)] {
        &self.parts
    }

    pub fn constant(&self) -> Number {
        self.constant
    }

    /// Its parts and its constant in a row, with these words for the signs. `negative` is a minus at the start.
    pub fn spelt(
        &self,
        [plus, minus, times, negative]: [&str; 4],
        words: impl Fn(&Part) -> String,
    ) -> String {
        let parts = self.parts.iter().map(|(factor, part)| match factor.abs() {
            Number::ONE => (*factor, words(part)),
            size => (*factor, format!("{size} {times} {}", words(part))),
        });
        let constant = Some(self.constant).filter(|&number| number != Number::ZERO || self.parts.is_empty());
        let all = parts.chain(constant.map(|number| (number, number.abs().to_string())));
        let signed = all.enumerate().map(|(at, (number, words))| match (at, number < Number::ZERO) {
            (0, false) => words,
            (0, true) => format!("{negative}{words}"),
            (_, is_negative) => format!(" {} {words}", if is_negative { minus } else { plus }),
        });
        signed.collect()
    }

    /// The same as a term, if it is no more than a quantity and a number.
    pub fn as_term(&self) -> Option<Term> {
        match self.parts[..] {
            [] => Some(self.constant.into()),
            [(Number::ONE, Part::Quantity(quantity))] => Some(Term { quantity, offset: self.constant }),
            _ => None,
        }
    }
}

impl<T: Into<Term>> From<T> for Sum {
    fn from(term: T) -> Self {
        let Term { quantity, offset } = term.into();
        let part = (quantity != Quantity::Zero).then_some((Number::ONE, Part::Quantity(quantity)));
        Self { parts: part.into_iter().collect(), constant: offset }
    }
}

impl<T: Into<Self>> Add<T> for Sum {
    type Output = Self;
    fn add(mut self, other: T) -> Self {
        let other = other.into();
        self.parts.extend(other.parts);
        Self { parts: self.parts, constant: self.constant + other.constant }
    }
}

impl<T: Into<Self>> Sub<T> for Sum {
    type Output = Self;
    fn sub(mut self, other: T) -> Self {
        let other = other.into();
        self.parts.extend(other.parts.into_iter().map(|(factor, part)| (-factor, part)));
        Self { parts: self.parts, constant: self.constant - other.constant }
    }
}

/// One number that a comparison adds up, as a solver sees it. A count has one for each thing counted.
#[derive(Clone, Copy)]
pub enum Gauge<'a> {
    Quantity(Quantity),
    Distance(Term, Term),
    /// 1 where it holds, and otherwise 0.
    Truth(&'a Formula),
}

impl Gauge<'_> {
    /// Every number that it can stand for, the least first.
    pub fn levels(self, puzzle: &Puzzle) -> Vec<Number> {
        let numbers = |quantity: Quantity| (0..puzzle.size()).map(move |index| quantity.at(index, puzzle));
        let levels = match self {
            Self::Quantity(quantity) => numbers(quantity).collect(),
            Self::Distance(a, b) => {
                let pairs = numbers(a.quantity).cartesian_product(numbers(b.quantity));
                pairs.map(|(x, y)| a.distance(x, b, y, puzzle)).collect()
            }
            Self::Truth(_) => vec![Number::ZERO, Number::ONE],
        };
        levels.into_iter().sorted_unstable().dedup().collect()
    }

    /// That it is `op` this one of its levels. The `op` is `=` or, past the least level, `>=`.
    pub fn reading(self, op: Op, level: Number) -> Formula {
        match self {
            Self::Quantity(quantity) => Formula::compare(quantity, op, level),
            Self::Distance(a, b) => Formula::Atom(Atom::Distance(a, b, op, level)),
            Self::Truth(formula) if level == Number::ZERO => formula.clone().negated(),
            Self::Truth(formula) => formula.clone(),
        }
    }
}

impl Comparison {
    /// The comparison holds where these, each times its factor, add up to something that is `op` [`Self::bound`].
    pub fn gauges(&self) -> Vec<(Number, Gauge<'_>)> {
        let mut gauges = Vec::new();
        for (factor, part) in self.parts() {
            match part {
                Part::Quantity(quantity) => gauges.push((factor, Gauge::Quantity(*quantity))),
                Part::Distance(a, b) => gauges.push((factor, Gauge::Distance(*a, *b))),
                Part::Count(all) => gauges.extend(all.iter().map(|one| (factor, Gauge::Truth(one)))),
            }
        }
        gauges
    }

    fn check_limits(&self, puzzle: &Puzzle) -> Result<(), PastLimit> {
        let gauges = self.gauges();
        let is_exact = |&(factor, gauge): &(Number, Gauge)| {
            factor.abs() == Number::ONE
                || gauge.levels(puzzle).iter().all(|level| level.times(factor).is_some())
        };
        let distances = gauges.iter().filter(|(_, gauge)| matches!(gauge, Gauge::Distance(..))).count();
        if gauges.len() > MAX_PARTS {
            Err(format!("this adds up or counts more parts than the limit of {MAX_PARTS}"))
        } else if distances > MAX_DISTANCES {
            Err(format!("this sum has more distances than the limit of {MAX_DISTANCES}"))
        } else if !gauges.iter().all(is_exact) {
            Err(past_number_limit())
        } else {
            Ok(())
        }
    }
}
