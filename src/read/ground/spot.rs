//! Places in an order: "the third", "the oldest", "at one end".

use std::rc::Rc;

use itertools::Itertools;

use super::direction::{ALONG, ANY_WAY, Direction, Oriented, any_scale, in_one_line};
use super::logic::{Logic, Shape, Table, Who};
use super::state::{Context, Ground, Grounded, Referent};
use crate::puzzle::{Number, Set};
use crate::read::grammar::{Class, Node, Tree};
use crate::read::lexicon::amount::{Amount, Kind, days_in};
use crate::read::lexicon::dictionary::NOUN;
use crate::read::lexicon::frame::MODIFIER;
use crate::read::lexicon::measure::{COUNT, LEVEL, MONTH, NUMBER, ORDER, RANK, WHEN};
use crate::read::lexicon::token::Tokens;
use crate::read::scene::Kind as Layout;
use crate::read::setting::scale::{Axis, Scale};

impl Ground<'_> {
    /// A place in some order, among the rows in `among` if that is given.
    pub fn spot(
        &mut self,
        tree: &Tree,
        row: Who,
        nominal: &Tree,
        among: Option<&[Who]>,
        context: Context,
    ) -> Grounded {
        let words = nominal.words.clone();
        let head = self.nouns(nominal).next_back();
        // "A fifth grader" is one of a group, and "the older woman" one of two.
        if let Some((category, members)) = self.setting.group(self.token(tree)) {
            return Ok(Logic::among(row, Axis::List(category), members));
        }
        if tree.has(Node::Leaf(Class::More)) && among.is_none_or(|rows| rows.len() != 2) {
            return self.unknown(nominal);
        }
        // "Her last day" is ranked among her own days, so it ranks no rows and needs a licence of its own.
        if context.is_owned && !head.is_some_and(|head| head.is_place() && !tree.has(Node::Way)) {
            self.note(tree.words.start, MODIFIER, Referent { axis: None, ..row.into() });
            return Ok(Logic::Idle);
        }
        // "The winner" is one of a list, where a list is called so.
        let is_called = self.setting.headings.iter().any(|heading| heading.is_called(self.token(tree)));
        if is_called && tree.has(Node::Way) && tree.words.len() == 1 {
            return self.misfit(tree);
        }
        match (tree.op, &tree.args[..]) {
            (Node::Nth, [count]) => self.ordinal(count, row, nominal, among, context),
            (Node::Nth | Node::Foremost | Node::But, [count, way]) => {
                let direction = self.direction_in(way, words)?;
                // With no noun, "the back" and "the ground" are places, and no amounts.
                let is_edge = head.is_none()
                    && nominal.op == Node::Nominal
                    && direction.word.is_some_and(|word| word.op == Node::Word && self.token(word).has(NOUN));
                let suits = |scale: &Scale| {
                    (!is_edge || scale.is_place || scale.dimensions & (LEVEL | RANK) != 0).then_some(0)
                };
                let oriented = self.orient(&direction, context, &suits)?;
                let count = if count.is_nil() { Some(1) } else { self.whole(count) }.unwrap_or(0)
                    + usize::from(tree.op == Node::But);
                self.ranked(tree, row, &oriented, among, |rank| {
                    rank == count || tree.op == Node::Foremost && rank < count
                })
            }
            (Node::Half, [way]) => {
                let oriented = self.orient(&self.direction_in(way, words)?, context, &any_scale)?;
                let levels = oriented.sizes.iter().unique().count();
                if levels % 2 == 1 {
                    return self.fatal(&tree.words, "with an odd number of places, {} is not clear");
                }
                self.ranked(tree, row, &oriented, None, |rank| 2 * rank <= levels)
            }
            (Node::Days, [test]) => self.of_length(tree, test, row),
            (Node::Parity, [word]) => {
                let scales = &self.setting.scales;
                let has_numbers = |scale: &Scale| {
                    // Where dates are the places, their numbers are those of the days.
                    let is_dated =
                        |own: &Scale| scale.is_place && own.axis == scale.axis && own.is_of_moments();
                    in_one_line(scale).filter(|_| {
                        scale.amounts.iter().flatten().count() == scale.sizes.len()
                            && !scales.iter().any(is_dated)
                    })
                };
                let scale = self.orient(&Direction::along(&ANY_WAY, words), context, &has_numbers)?.scale;
                let number = |at: usize| scale.amounts[at].and_then(|amount| amount.written.as_whole());
                let passes = |at| number(at).is_some_and(|number| self.passes(word, number));
                Ok(Logic::among(row, scale.axis, Set::matching(scale.sizes.len(), passes)))
            }
            _ if self.setting.kind() == Some(Layout::Circle) => {
                self.unlisted(tree, "{} is no place in a circle")
            }
            (Node::Corner, _) => {
                let scales = self.setting.scales.iter().filter(|scale| scale.lanes.is_some()).collect_vec();
                let Some(first) = scales.first() else {
                    return self.unlisted(tree, "{} is no place in this layout");
                };
                Ok(Logic::among(row, first.axis, ends(&first.sizes) & ends(&scales[1].sizes)))
            }
            (Node::End | Node::Middle, _) => {
                let way =
                    if tree.op == Node::Middle && self.setting.places.is_none() { &ANY_WAY } else { &ALONG };
                // A fifth grader at one end is at an end of the row, not of the grades.
                let has_places = self.setting.places.is_some();
                let suits = |scale: &Scale| {
                    (!has_places || scale.is_place || scale.dimensions & WHEN != 0).then_some(0)
                };
                let oriented = self.orient(&Direction::along(way, words), context, &suits)?;
                let levels = oriented.sizes.iter().unique().count();
                let is_plural =
                    self.lattice.tokens[nominal.words.end - 1].is_plural() || context.is_indefinite;
                let is_timed = oriented.scale.dimensions & WHEN != 0;
                match tree.op {
                    // A week or a queue has one end, and a row has two.
                    Node::End if !is_plural && nominal.op == Node::Nominal && is_timed => {
                        self.ranked(tree, row, &oriented, None, |rank| rank == 1)
                    }
                    Node::End => Ok(Logic::among(row, oriented.scale.axis, ends(&oriented.sizes))),
                    _ if !tree.args.is_empty() => {
                        let spare = self.whole(&tree.args[0]).and_then(|count| levels.checked_sub(count));
                        let Some(spare) = spare.filter(|spare| spare % 2 == 0) else {
                            return self.misfit(tree);
                        };
                        self.ranked(tree, row, &oriented, None, |rank| {
                            rank > spare / 2 && rank <= levels - spare / 2
                        })
                    }
                    _ if levels % 2 == 0 && !is_plural && !context.is_denied => {
                        self.fatal(&tree.words, "with an even number of places, none is in {}")
                    }
                    _ => self.ranked(tree, row, &oriented, None, |rank| {
                        rank == levels.div_ceil(2) || rank == levels / 2 + 1
                    }),
                }
            }
            _ => self.misfit(tree),
        }
    }

    /// Whether a number is odd, even, prime or a given one, as the test says.
    fn passes(&self, test: &Tree, number: i64) -> bool {
        match test.op {
            Node::Whole(rest) => number.rem_euclid(2) == i64::from(rest),
            Node::Prime => number > 1 && (2..=number.isqrt()).all(|factor| number % factor != 0),
            _ => self.whole(test) == usize::try_from(number).ok(),
        }
    }

    /// "In a month that has 30 days". February may have 28 or 29.
    fn of_length(&mut self, tree: &Tree, test: &Tree, row: Who) -> Grounded {
        let is_of_months = |scale: &&Scale| scale.unit == Some(MONTH) && scale.dimensions == WHEN;
        let Ok(scale) = self.setting.scales.iter().filter(is_of_months).exactly_one() else {
            return self.unlisted(tree, "{} speaks of months, and no one list has them");
        };
        let lengths = |at: usize| {
            days_in(scale.sizes[at].as_whole().unwrap_or(0))
                .map(|days| self.passes(test, days))
                .all_equal_value()
        };
        match (0..scale.sizes.len()).map(lengths).collect::<Result<Vec<_>, _>>() {
            Ok(passes) => Ok(Logic::among(row, scale.axis, Set::matching(passes.len(), |at| passes[at]))),
            Err(_) => self.unlisted(tree, "whether February is {} depends on the year"),
        }
    }

    /// That the row's rank, from 1 at the highest, passes the test.
    fn ranked(
        &self,
        tree: &Tree,
        row: Who,
        oriented: &Oriented,
        among: Option<&[Who]>,
        passes: impl Fn(usize) -> bool,
    ) -> Grounded {
        let Oriented { scale, sizes } = oriented;
        if let Some(rows) = among {
            let higher =
                Rc::new(Table::new(scale.axis, sizes.len(), Shape::Order, |a, b| sizes[a] > sizes[b]));
            let case = |&own: &Who| {
                let above =
                    rows.iter().filter(|&&other| other != own).map(|&other| Logic::pair(&higher, other, own));
                Logic::and([Logic::Same(row, own), Logic::count(above.collect(), |count| passes(count + 1))])
            };
            return Ok(Logic::or(rows.iter().map(case)));
        }
        let set = Set::matching(sizes.len(), |at| {
            passes(sizes.iter().filter(|&&size| size > sizes[at]).unique().count() + 1)
        });
        if set.is_empty() {
            return self.fatal(&tree.words, &format!("there is no {{}}: there are only {}", sizes.len()));
        }
        Ok(Logic::among(row, scale.axis, set))
    }

    /// "Third": the place or the value with that number, or else the third in order.
    fn ordinal(
        &mut self,
        count: &Tree,
        row: Who,
        nominal: &Tree,
        among: Option<&[Who]>,
        context: Context,
    ) -> Grounded {
        let Some(amount) = self.amount(count) else { return self.misfit(count) };
        // "The third to arrive" is no day of the month.
        let is_date = (self.token(count).is_figure() || self.nouns(nominal).next().is_none())
            && !self.lattice.tokens.get(nominal.words.end).has_word("to");
        // Months have their numbers in the year, but a week may start on any day.
        let is_in_period = self.period(&nominal.words).is_some();
        let is_in_calendar = |scale: &Scale| {
            is_in_period
                && matches!(
                    scale.amounts[..],
                    [Some(Amount { kind: Kind::Date { cycle: Some(7 | 12) }, .. }), ..]
                )
        };
        let numbered = |scale: &Scale| {
            let kind = scale.amounts.iter().flatten().next()?.kind;
            if is_in_calendar(scale) {
                return scale
                    .amounts
                    .iter()
                    .position(|own| own.is_some_and(|own| own.size + Number::ONE == amount.size));
            }
            // The second of houses 2, 4 and 6 is number 4.
            let is_renumbered = scale.is_place
                && scale.dimensions & (RANK | LEVEL) == 0
                && scale.lanes.is_none()
                && !scale.sizes.iter().copied().eq((1..=scale.sizes.len() as i64).map(Number::whole));
            let is_numbered = kind == Kind::Ordinal
                || !is_renumbered && scale.dimensions & (NUMBER | ORDER | RANK | LEVEL) != 0
                || is_date && matches!(kind, Kind::Date { .. })
                || amount.written > Number::whole(scale.sizes.len() as i64);
            scale.find(&Amount::plain(amount.written)).filter(|_| is_numbered && among.is_none())
        };
        let scales = self.setting.scales.iter();
        let named =
            scales.clone().filter(|scale| self.nouns(nominal).any(|noun| self.pull(scale, noun) == 4));
        let named =
            named.filter_map(|scale| Some((scale, numbered(scale)?))).max_by_key(|found| !found.0.is_place);
        // "On the 8th", where each month has one.
        let mut days = scales.filter(|scale| !scale.is_ordered && is_date && scale.dimensions == WHEN);
        let day = || days.find_map(|scale| Some((scale, scale.find(&Amount::plain(amount.written))?)));
        if let Some((scale, at)) = named.or_else(day) {
            return Ok(Logic::among(row, scale.axis, scale.alike(at)));
        }
        let first = count.with(Node::Lemma("first"), Vec::new());
        let direction = self.direction_in(&first, nominal.words.clone())?;
        let oriented = self.orient(&direction, context, &|scale| {
            Some(2 * u32::from(numbered(scale).is_some() && !scale.is_place))
        })?;
        let is_labelled = is_in_calendar(oriented.scale)
            || oriented.scale.amounts.iter().flatten().any(|amount| amount.kind == Kind::Ordinal);
        // "The first week" may hold several of the listed days.
        if self.nouns(nominal).next_back().is_some_and(|noun| oriented.scale.divides(noun)) {
            return self.unlisted(nominal, "{} is in no list");
        }
        match numbered(oriented.scale) {
            Some(at) if oriented.scale.dimensions & COUNT == 0 || is_labelled || nominal.args.len() > 1 => {
                Ok(Logic::among(row, oriented.scale.axis, oriented.scale.alike(at)))
            }
            None if is_labelled && among.is_none() => self.fatal(&count.words, "{} is not listed"),
            _ => self.ranked(count, row, &oriented, among, |rank| Some(rank) == self.whole(count)),
        }
    }
}

fn ends(sizes: &[Number]) -> Set {
    Set::matching(sizes.len(), |at| {
        Some(&sizes[at]) == sizes.iter().min() || Some(&sizes[at]) == sizes.iter().max()
    })
}
