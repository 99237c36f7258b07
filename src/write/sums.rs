//! What a count or a sum says, in English.

use super::naming::{Naming, listed};
use crate::puzzle::{Atom, Comparison, Formula, Number, Op, Part, Quantity, Sum, Term};

/// A sum of more parts than this is easier to read in the clue itself.
const MAX_SPELT: usize = 5;

impl Naming<'_> {
    /// "exactly 2 of its 3 statements are true", "the price of Ana is twice the price of Ben".
    pub fn arithmetic(&self, formula: &Formula) -> Option<String> {
        let (Formula::Sum(comparison) | Formula::Atom(Atom::Arithmetic(_, comparison))) = formula else {
            return None;
        };
        let [left, right] = comparison.sides();
        if let Some(count) = tally(comparison) {
            return Some(count);
        }
        let verb = ["is", "is not", "is less than", "is at most", "is more than", "is at least"];
        let is_short =
            left.parts().len() + right.parts().len() <= MAX_SPELT && comparison.counted().next().is_none();
        is_short.then(|| format!("{} {} {}", self.sum(left), verb[comparison.op as usize], self.sum(right)))
    }

    fn sum(&self, sum: &Sum) -> String {
        let parts = sum.parts().iter().map(|(factor, part)| {
            let times = match factor.abs().to_string().as_str() {
                "1" => String::new(),
                "2" => "twice ".into(),
                "0.5" => "half ".into(),
                other => format!("{other} times "),
            };
            (*factor, times + &self.part(part))
        });
        let constant =
            Some(sum.constant()).filter(|&number| number != Number::ZERO || sum.parts().is_empty());
        let signed = |(at, (number, text)): (usize, (Number, String))| {
            [["", "minus "], [" plus ", " minus "]][at.min(1)][usize::from(number < Number::ZERO)].to_owned()
                + &text
        };
        parts
            .chain(constant.map(|number| (number, number.abs().to_string())))
            .enumerate()
            .map(signed)
            .collect()
    }

    fn part(&self, part: &Part) -> String {
        let end = |term: &Term| match term.quantity {
            Quantity::Zero => term.offset.to_string(),
            Quantity::House(value) => self.value(value),
            quantity => self.quantity(quantity),
        };
        match part {
            Part::Quantity(quantity) => self.quantity(*quantity),
            Part::Distance(a, b) => format!("the distance between {}", listed([end(a), end(b)], "and")),
            Part::Count(_) => "the count".into(),
        }
    }

    fn quantity(&self, quantity: Quantity) -> String {
        let (noun, value) = match quantity {
            Quantity::Zero => return "0".into(),
            Quantity::House(value) => (format!("{} number", self.place()), value),
            Quantity::Row(value) => ("row".into(), value),
            Quantity::Column(value) => ("column".into(), value),
            Quantity::Amount(category, value) => (self.puzzle.list(category).name.to_lowercase(), value),
        };
        format!("the {noun} of {}", self.value(value))
    }
}

/// For a plain count that is compared with a number.
fn tally(comparison: &Comparison) -> Option<String> {
    let [left, right] = comparison.sides();
    let ([(Number::ONE, Part::Count(all))], []) = (left.parts(), right.parts()) else { return None };
    let (number, size) = (comparison.bound(), all.len());
    let how_many = match comparison.op {
        Op::Eq | Op::Le if number == Number::ZERO => "none".into(),
        Op::Ne => return Some(format!("the number of its statements that are true is not {number}")),
        op => format!(
            "{} {number}",
            ["exactly", "", "fewer than", "at most", "more than", "at least"][op as usize]
        ),
    };
    let verb = if number <= Number::ONE { "is" } else { "are" };
    Some(format!("{how_many} of its {size} statement{} {verb} true", if size == 1 { "" } else { "s" }))
}
