//! Bounds on a number: "two", "at least 3 years", "either one or two".

use super::state::{Ground, Grounded};
use crate::puzzle::{Number, Op};
use crate::read::grammar::{Node, Tree};
use crate::read::lexicon::amount::{Amount, Kind};
use crate::read::lexicon::dictionary::{STEP, TIME};
use crate::read::lexicon::measure::{AGE, AMOUNT, DURATION, RANK, WHEN};
use crate::read::lexicon::token::{Shape, Token, Tokens};
use crate::read::setting::scale::Scale;

/// A number is within it if it compares so with one of the amounts.
pub struct Bound {
    pub op: Op,
    pub amounts: Vec<Amount>,
}

/// A bound in the terms of one scale.
#[derive(Clone)]
pub struct Reach {
    pub op: Op,
    pub numbers: Vec<Number>,
    /// Whether it counts the scale's values, whatever their sizes.
    pub is_steps: bool,
    /// How much its unit says for the scale.
    pub evidence: u32,
}

impl Reach {
    pub fn steps(op: Op, count: i64) -> Self {
        Self { op, numbers: vec![Number::whole(count)], is_steps: true, evidence: 0 }
    }

    pub fn covers(&self, number: Number) -> bool {
        self.numbers.iter().any(|&own| self.op.test(number, own))
    }

    /// How far `a` is above `b`.
    pub fn gap(&self, sizes: &[Number], a: usize, b: usize) -> Number {
        let rank = |at: usize| {
            let lower = sizes
                .iter()
                .enumerate()
                .filter(|&(own, size)| *size < sizes[at] && !sizes[..own].contains(size));
            Number::whole(lower.count() as i64)
        };
        if self.is_steps { rank(a) - rank(b) } else { sizes[a] - sizes[b] }
    }
}

impl Ground<'_> {
    pub fn bound(&self, tree: &Tree) -> Grounded<Bound> {
        let fixed = |number| Ok(Bound { op: Op::Eq, amounts: vec![Amount::plain(number)] });
        let op = match tree.op {
            Node::One => return fixed(Number::ONE),
            Node::Zero | Node::No => return fixed(Number::ZERO),
            Node::Eq | Node::Either => Op::Eq,
            Node::Ge => Op::Ge,
            Node::Le => Op::Le,
            Node::Gt => Op::Gt,
            Node::Lt => Op::Lt,
            _ => return self.misfit(tree),
        };

        let amounts = tree.args.iter().filter_map(|amount| self.amount(amount));
        let mut amounts: Vec<_> = amounts.filter(|amount| !amount.is_moment()).collect();
        // In "two or three years", the unit serves both.
        if let [first @ Amount { unit: None, .. }, Amount { unit: Some(unit), .. }] = &mut amounts[..] {
            *first = first.in_unit(*unit).unwrap_or(*first);
        }
        if amounts.len() == tree.args.len() { Ok(Bound { op, amounts }) } else { self.misfit(tree) }
    }

    /// The test on how many of some things hold, out of `all`.
    pub fn quantity(&self, tree: &Tree, all: usize) -> Grounded<Box<dyn Fn(usize) -> bool>> {
        Ok(match tree.op {
            Node::Every => Box::new(move |count| count == all),
            Node::Some | Node::Any => Box::new(|count| count > 0),
            _ => {
                let Bound { op, amounts } = self.bound(tree)?;
                let most = Number::whole(all.max(self.setting.puzzle.size()) as i64);
                if amounts.iter().any(|amount| amount.unit.is_some() || amount.size > most) {
                    return self.misfit(tree);
                }
                Box::new(move |count| {
                    amounts.iter().any(|own| op.test(Number::whole(count as i64), own.size))
                })
            }
        })
    }

    /// The ways to take a difference on a scale, the likeliest first. The `words` may name its unit.
    pub fn reaches(&self, bound: &Bound, words: &[Token], scale: &Scale) -> Vec<Reach> {
        let named = words.iter().find_map(|word| word.entry.unit.filter(|_| word.shape == Shape::Word));
        let with_unit = |amount: &Amount| {
            named
                .filter(|_| amount.unit.is_none() && amount.kind == Kind::Plain)
                .map_or(Some(*amount), |unit| amount.in_unit(*unit))
        };
        let Some(amounts) = bound.amounts.iter().map(with_unit).collect::<Option<Vec<_>>>() else {
            return Vec::new();
        };
        let unit = amounts[0].unit;
        let is_step = |word: &Token| word.is_place() && !self.setting.is_called(scale.axis, word);
        let counts_places = !scale.is_place && scale.dimensions & RANK == 0 && words.iter().any(is_step);
        let reach = |numbers: Option<Vec<Number>>, is_steps, evidence| {
            Some(Reach { op: bound.op, numbers: numbers?, is_steps, evidence })
        };
        let written = || amounts.iter().map(|amount| Some(amount.written)).collect();
        let sizes = || amounts.iter().map(|amount| scale.size_of(amount)).collect();
        let is_timed =
            unit.is_some_and(|unit| unit.dimensions & DURATION != 0) && scale.dimensions & (WHEN | AGE) != 0;
        let is_told = words.iter().any(|word| word.has(TIME) && self.setting.is_familiar(word));
        let is_strange = !words.has_trait(STEP)
            && words.iter().any(|word| word.is_plural() && !self.setting.is_familiar(word));
        let reaches = match (unit, scale.unit) {
            (Some(_), None) if is_timed && is_told => [reach(written(), !scale.has_gaps, 4), None],
            (Some(_), _) if scale.is_place || !scale.has_gaps => [None, None],
            (Some(_), Some(_)) => [reach(sizes(), false, 24), None],
            (Some(_), None) => [reach(sizes(), false, 2), sizes().and(reach(written(), false, 0))],
            (None, _) if scale.is_place && scale.dimensions & AMOUNT != 0 && is_strange => [None, None],
            (None, _) if !scale.has_gaps && !scale.rivals.is_empty() => [None, None],
            // "One appointment before" is not an hour before.
            (None, _) if !scale.has_gaps || counts_places || scale.is_of_moments() => {
                [reach(written(), true, 0), None]
            }
            (None, _) => [reach(sizes(), false, 0), None],
        };
        reaches.into_iter().flatten().collect()
    }
}
