//! The arithmetic that a person does on a sum or a count.

use itertools::Itertools;

use crate::puzzle::{Number, Op};

/// With more ways than this for the other parts to add up, only their least and their most are weighed.
const MAX_WAYS: usize = 64;

/// Of the numbers that each part can add, those with which the total can still be `op` the bound.
pub fn usable(parts: &[Vec<Number>], op: Op, bound: Number) -> Vec<Vec<Number>> {
    let extreme = |pick: fn(Number, Number) -> Number| {
        parts.iter().map(|numbers| numbers.iter().copied().reduce(pick).unwrap_or_default()).collect_vec()
    };
    let (least, most) = (extreme(Number::min), extreme(Number::max));
    let (floor, ceiling): (Number, Number) = (least.iter().copied().sum(), most.iter().copied().sum());
    let usable = |(at, own): (usize, &Vec<Number>)| {
        let others = parts[..at].iter().chain(&parts[at + 1..]);
        let is_few = others
            .clone()
            .try_fold(1, |ways, numbers| Some(ways * numbers.len()).filter(|&ways| ways <= MAX_WAYS));
        let rests = is_few.map(|_| {
            others.fold(vec![Number::ZERO], |sums, numbers| {
                sums.into_iter().cartesian_product(numbers).map(|(sum, &number)| sum + number).collect()
            })
        });
        let (low, high) = (floor - least[at], ceiling - most[at]);
        let fits = |&number: &Number| match &rests {
            Some(rests) => rests.iter().any(|&rest| op.test(number + rest, bound)),
            None => [low, (bound - number).clamp(low, high), high]
                .iter()
                .any(|&rest| op.test(number + rest, bound)),
        };
        own.iter().copied().filter(fits).collect()
    };
    parts.iter().enumerate().map(usable).collect()
}
