//! What is said of several rows together: neighbours, pairings and totals.

use std::rc::Rc;

use itertools::Itertools;

use super::direction::{ALONG, Direction, Oriented, in_one_line};
use super::logic::{Logic, Shape, Table, Who};
use super::noun::Role;
use super::state::{Context, Ground, Grounded, all};
use crate::puzzle::{Number, Op, Set};
use crate::read::grammar::{Node, Tree};
use crate::read::lexicon::dictionary::{COLUMN, PREPOSITION, ROW};
use crate::read::lexicon::frame::HEAD;
use crate::read::lexicon::measure::{AMOUNT, NUMBER, Way};
use crate::read::lexicon::token::Tokens;
use crate::read::scene::Kind;
use crate::read::setting::scale::Scale;

/// For totals.
static HOW_MUCH: Way = Way { up: AMOUNT | NUMBER, best: AMOUNT, ..ALONG };

fn has_gaps(scale: &Scale) -> Option<u32> {
    scale.has_gaps.then_some(0)
}

impl Ground<'_> {
    pub fn joint(&mut self, tree: &Tree, rows: &[Who], context: Context) -> Grounded {
        let alone = Context { group: None, ..context };
        match (tree.op, &tree.args[..]) {
            (Node::Mutual, [relation, rest @ ..]) => {
                let relation = Tree { args: [&relation.args[..], rest].concat(), ..relation.clone() };
                let holds = self.related(&relation, None, alone)?;
                let pairs = rows.iter().tuple_combinations().map(|(&a, &b)| holds(a, b));
                // Three stand together if two of their pairs are neighbours.
                let is_chain = matches!(relation.op, Node::Near | Node::Successive) && rows.len() > 2;
                Ok(if is_chain {
                    Logic::count(pairs.collect(), |count| count + 1 >= rows.len())
                } else {
                    Logic::and(pairs)
                })
            }
            (Node::Different, [what]) => {
                let relation = tree.with(Node::Flip, vec![tree.with(Node::Same, tree.args.clone())]);
                let is_lane = what.op == Node::Parity
                    || self.part_of_dates(what).is_some()
                    || self.tokens_of(tree).has_trait(ROW | COLUMN);
                if !is_lane || self.is_of_one_row(what) {
                    // "Three different animals" are the rows themselves.
                    if let Some(noun) = what.args.last().filter(|_| !self.token(tree).has(PREPOSITION)) {
                        self.note(noun.words.start, HEAD, Who::Variable(0).into());
                    }
                    return Ok(Logic::distinct(rows));
                }
                let holds = self.related(&relation, None, alone)?;
                Ok(Logic::and(rows.iter().tuple_combinations().map(|(&a, &b)| holds(a, b))))
            }
            (Node::Each, [spot]) => {
                let each = rows.iter().map(|&row| self.spot(spot, row, tree, None, alone));
                all(each.chain([Ok(Logic::distinct(rows))]))
            }
            (Node::Ordered, way) => {
                let along = Direction::along(&ALONG, tree.words.clone());
                let direction = way.first().map_or(Ok(along), |way| self.direction(way))?;
                let Oriented { scale, sizes } = self.orient(&direction, alone, &in_one_line)?;
                let sizes = if scale.is_place && way.is_empty() { &scale.sizes } else { &sizes };
                let before =
                    Rc::new(Table::new(scale.axis, sizes.len(), Shape::Order, |a, b| sizes[a] < sizes[b]));
                let said = Logic::and(rows.iter().tuple_windows().map(|(&a, &b)| Logic::pair(&before, a, b)));
                if self.setting.kind() == Some(Kind::Circle) { self.misfit(tree) } else { Ok(said) }
            }
            (Node::Paired, [objects, order @ ..])
                if objects.op == Node::And && objects.args.len() == rows.len() =>
            {
                let part = |ground: &mut Self, row: Who, at: usize| {
                    let object = &objects.args[at];
                    let said = ground.noun_phrase(object, Role::Object, alone, &|ground, found| {
                        ground.tie(object, row, None, found, alone)
                    })?;
                    ground.stated(object, said)
                };
                if order.is_empty() {
                    return self.matching(rows, &part);
                }
                all(rows.iter().enumerate().map(|(at, &row)| part(self, row, at)))
            }
            (Node::Match, [other]) => {
                let (other, words) = (self.sole(other)?, tree.words.start..tree.words.start + 2);
                let scale = self.orient(&Direction::along(&HOW_MUCH, words), alone, &has_gaps)?.scale;
                self.add_up_to(tree, scale, rows, other)
            }
            (Node::Total, [bound]) => {
                let bound = self.bound(bound)?;
                let suits = |scale: &Scale| {
                    let total = scale.size_of(&bound.amounts[0]).filter(|_| scale.has_gaps)?;
                    scale.sizes.iter().any(|&size| size < total).then(|| scale.evidence(&bound.amounts[0]))
                };
                let Oriented { scale, .. } =
                    self.orient(&Direction::along(&HOW_MUCH, tree.words.clone()), alone, &suits)?;
                let terms = rows.iter().map(|&row| (Number::ONE, row)).collect_vec();
                let totals = bound.amounts.iter().filter_map(|amount| scale.size_of(amount));
                let cases: Vec<_> =
                    totals.map(|total| self.linear(tree, scale, &terms, bound.op, total)).try_collect()?;
                Ok(Logic::and([Logic::or(cases), self.grant(Logic::distinct(rows))]))
            }
            _ => self.misfit(tree),
        }
    }

    /// "As much as A and B together".
    pub fn sum(&mut self, tree: &Tree, row: Who, context: Context) -> Grounded {
        let [parts, way] = &tree.args[..] else { return self.misfit(tree) };
        let direction = self.direction_in(way, tree.words.start..parts.words.start)?;
        let scale = self.orient(&direction, context, &has_gaps)?.scale;
        let is_everybody = |count: &Tree| self.whole(count) == Some(scale.sizes.len() - 1);
        if parts.op == Node::Others && parts.args.iter().all(is_everybody) {
            let all: Number = scale.sizes.iter().copied().sum();
            return Ok(Logic::among(row, scale.axis, scale.matching(|size| size + size == all)));
        }
        self.members(parts, &|ground, rows| ground.add_up_to(tree, scale, rows, row))
    }

    /// That the sizes of some rows together are that of another.
    fn add_up_to(&self, tree: &Tree, scale: &Scale, rows: &[Who], total: Who) -> Grounded {
        let terms = rows.iter().map(|&row| (Number::ONE, row)).chain([(-Number::ONE, total)]).collect_vec();
        Ok(Logic::and([self.linear(tree, scale, &terms, Op::Eq, Number::ZERO)?, Logic::distinct(rows)]))
    }

    /// That the rows' sizes, each times its sign, add up so. All but two are taken case by case.
    fn linear(&self, tree: &Tree, scale: &Scale, terms: &[(Number, Who)], op: Op, total: Number) -> Grounded {
        let (sizes, count) = (&scale.sizes, scale.sizes.len());
        match *terms {
            [(first, a), (second, b)] => {
                let table = Table::new(scale.axis, count, Shape::Sum, |x, y| {
                    op.test(first * sizes[x] + second * sizes[y], total)
                });
                Ok(Logic::pair(&Rc::new(table), a, b))
            }
            [(sign, row), ref rest @ ..]
                if count.pow(terms.len().min(6) as u32) <= 50_000 && rest.len() > 1 =>
            {
                let case = |at| {
                    Ok(Logic::and([
                        Logic::among(row, scale.axis, Set::of(at)),
                        self.linear(tree, scale, rest, op, total - sign * sizes[at])?,
                    ]))
                };
                (0..count).map(case).collect::<Grounded<Vec<_>>>().map(Logic::or)
            }
            _ => self.fatal(&tree.words, "this adds up too many amounts for English; exact notation can"),
        }
    }
}
