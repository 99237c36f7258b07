//! Relations among three rows: "between A and B", "closer to A than to B".

use std::rc::Rc;

use super::direction::{ALONG, Direction, Oriented, any_scale, in_one_line};
use super::gap::Reach;
use super::logic::{Logic, Shape, Table, Who};
use super::state::{Context, Ground, Grounded};
use crate::puzzle::{Number, Op};
use crate::read::draft::{Doubt, Usual};
use crate::read::grammar::{Node, Tree};
use crate::read::lexicon::token::Tokens;
use crate::read::scene::Kind;

impl Ground<'_> {
    pub fn between(&mut self, tree: &Tree, row: Who, context: Context) -> Grounded {
        let [ends, marks @ ..] = &tree.args[..] else { return self.misfit(tree) };
        let has = |op: Node| marks.iter().any(|mark| mark.op == op);
        if let Some(sweep) = marks.iter().find(|mark| mark.op == Node::Bearing) {
            return self.swept(sweep, row, ends, context);
        }
        if has(Node::Gap) || self.circling().is_some() {
            return self.misfit(tree);
        }
        let direction = Direction::along(&ALONG, tree.words.start..ends.words.start);
        self.members(ends, &|ground, rows| {
            let &[first, second] = rows else { return ground.misfit(ends) };
            let Oriented { scale, sizes } = ground.orient(&direction, context, &any_scale)?;
            let (circuit, in_line) = (ground.circuit(scale), ground.in_line(scale, &direction));
            // A count round a table may go either way.
            if circuit.is_some() && context.is_counted {
                return ground.misfit(tree);
            }
            let glossed = ground.setting.scene.means_directly("between").filter(|_| !has(Node::Any));
            let is_vague = !has(Node::Any) && !context.is_denied && !context.is_counted && scale.is_place;
            let (span, readings) = (
                ground.lattice.span(direction.words.clone()),
                ["\"somewhere between\"", "\"directly between\""],
            );
            let doubt = Doubt::new("between", span, readings, Usual::First);
            let is_close = has(Node::Close)
                || circuit.is_some()
                || glossed.unwrap_or_else(|| is_vague && ground.choose(doubt) == 1);
            // "Exactly between" may be midway.
            let is_exact = circuit.is_none() && ground.tokens(direction.words.clone()).has_word("exactly");
            let doubt =
                Doubt::new("exactly between", span, ["\"directly between\"", "midway"], Usual::Neither);
            let most = if is_exact && ground.choose(doubt) == 1 { sizes.len() / 2 } else { 1 };
            let shape = if is_close { Shape::Gap } else { Shape::Order };
            let ways = (1..=most as i64).flat_map(|steps| {
                let is_below = |a, b| {
                    let gap = Reach::steps(Op::Eq, 1).gap(&sizes, b, a);
                    let is_next = circuit.map_or(gap, |circuit| gap.modulo(circuit)) == Number::whole(steps);
                    in_line(a, b) && if is_close { is_next } else { gap > Number::ZERO }
                };
                let below = Rc::new(Table::new(scale.axis, sizes.len(), shape, is_below));
                let way =
                    |low, high| Logic::and([Logic::pair(&below, low, row), Logic::pair(&below, row, high)]);
                [way(first, second), way(second, first)].into_iter().take(2 - usize::from(has(Node::Ordered)))
            });
            if has(Node::Ordered) && circuit.is_some() { ground.misfit(tree) } else { Ok(Logic::or(ways)) }
        })
    }

    /// That the row is passed on the way round a table from one end to the other.
    fn swept(&mut self, sweep: &Tree, row: Who, ends: &Tree, context: Context) -> Grounded {
        let (Node::And, [first, second]) = (ends.op, &ends.args[..]) else { return self.misfit(ends) };
        let ends = [self.sole(first)?, self.sole(second)?];
        let (start, size) = (self.sole(&sweep.args[1])?, self.setting.puzzle.size());
        let step = self.table(&sweep.args[0], None, context)?;
        let Some(at) =
            ends.iter().position(|&end| end == start).filter(|_| self.setting.kind() == Some(Kind::Circle))
        else {
            return self.misfit(sweep);
        };
        let case = |own: usize| {
            let steps =
                |seat: usize| (if step.holds(1, 0) { seat + size - own } else { own + size - seat }) % size;
            let passed = Table::new(step.axis, size, Shape::Order, |a, b| a != own && steps(a) < steps(b));
            let is_there = Logic::Same(start, step.axis.who(own));
            Logic::and([is_there, Logic::pair(&Rc::new(passed), row, ends[1 - at])])
        };
        Ok(Logic::or((0..size).map(case)))
    }

    /// "Closer to A than to B", and "closer to A than B is".
    pub fn closer(&mut self, tree: &Tree, row: Who, context: Context) -> Grounded {
        let (first, second) = (self.sole(&tree.args[0])?, self.sole(&tree.args[1])?);
        let (row, near, far) = match tree.op {
            Node::Nearer => (first, row, second),
            Node::Farther => (first, second, row),
            _ => (row, first, second),
        };
        let direction = Direction::along(&ALONG, tree.words.start..tree.words.start + 1);
        let Oriented { scale, sizes } = self.orient(&direction, context, &in_one_line)?;
        let (circuit, is_place) = (self.circuit(scale), matches!(row, Who::House(_)));
        let case = |own: usize| {
            let apart = |other: usize| (sizes[own] - sizes[other]).abs();
            let apart =
                |other| circuit.map_or(apart(other), |circuit| apart(other).min(circuit - apart(other)));
            let table = Table::new(scale.axis, sizes.len(), Shape::Order, |a, b| {
                apart(a) < apart(b) && (a != own || is_place)
            });
            Logic::and([Logic::Same(row, scale.axis.who(own)), Logic::pair(&Rc::new(table), near, far)])
        };
        Ok(Logic::or((0..sizes.len()).map(case)))
    }
}
