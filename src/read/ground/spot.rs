//! Places in an order: "the third", "the oldest", "at one end".

use std::rc::Rc;

use itertools::Itertools;

use super::direction::{ALONG, ANY_WAY, Direction, Oriented};
use super::logic::{Logic, Shape, Table, Who};
use super::state::{Context, Ground, Grounded, Severity};
use crate::puzzle::{Number, Set};
use crate::read::chart::Tree;
use crate::read::lexicon::amount::{Amount, Kind};
use crate::read::lexicon::dictionary::{PERSON, STEP, TIME};
use crate::read::lexicon::measure::{COUNT, Degree, LEVEL, NUMBER, ORDER, RANK, WHEN};
use crate::read::lexicon::token::Shape as TokenShape;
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
        let head = nominal.args.iter().rfind(|word| word.op == "NOUN").map(|head| self.token(head));
        // "A fifth grader" is one of a group, and "the older woman" one of two.
        if let Some((category, members)) = self.setting.group(self.token(tree)) {
            return Ok(Logic::among(row, Axis::List(category), members));
        }
        let first = self.token(tree);
        // To be best at science is not to be the best.
        let is_talent = first.is("best strongest")
            && self.lattice.tokens.get(tree.words.end).is_some_and(|next| next.is("in at on"))
            && self.lattice.named(tree.words.end + 1).is_some();
        if is_talent
            || first.is("best worst") && self.setting.headings.iter().any(|heading| heading.is_called(first))
        {
            return Ok(Logic::Idle);
        }
        let compares = first.is("more less") || first.is_comparative() && !first.is("upper lower");
        if compares && among.is_none_or(|rows| rows.len() != 2) {
            return self.unlisted(nominal, "it is not clear who {} is");
        }
        // "Her last day" and "Ana's first name" are hers alone.
        let is_own = (self.token(tree).is("last final best top most")
            && self.follows(nominal, "whose his her their"))
            || self.follows(nominal, "'s")
                && (self.token(tree).is("last final best top")
                    || tree.args.len() > 1
                        && self.token(tree).entry.way.is_some_and(|way| way.1 == Degree::Most)
                        && self
                            .lattice
                            .count_values(nominal.words.start.saturating_sub(3)..nominal.words.start)
                            > 0);
        if head.is_some_and(|head| {
            head.is_form_of("name initial")
                || self.token(tree).is("front back") && head.is_form_of("door garden yard gate porch lawn")
                || is_own && (!head.has(STEP) || head.has(TIME))
        }) {
            return Ok(Logic::Idle);
        }
        // "The left of Ben" is a relation, and no place.
        let after = self.tokens(tree.words.end..self.words.end.clamp(tree.words.end, tree.words.end + 3));
        let is_side =
            self.tokens(tree.words.clone()).iter().any(|word| word.is("left right east west north south"))
                && !self.tokens(tree.words.clone()).iter().any(|word| word.is("end far extreme most"));
        if is_side
            && after.first().is_some_and(|of| of.is("of"))
            && !after.iter().any(|word| word.is("row line street queue shelf picture photo group all"))
        {
            return self.misfit(tree);
        }
        // "Her left" is a side of somebody, and "came back" is no place.
        let is_adverb = self.token(tree).is("back front head start ground end right")
            && !self.follows(nominal, "the a an one either each both other in at on up to or nor")
            && head.is_none()
            && tree.words.len() == 1;
        if is_adverb || is_side && head.is_none() && self.follows(nominal, "his her their my its") {
            return self.misfit(tree);
        }
        // "For the first time" and "her second novel" rank things that are not the rows.
        let is_of_rows = head.is_none_or(|head| {
            let is_counted = head.has(STEP) && !head.has(TIME)
                || head.has(PERSON)
                || head.entry.measures != 0 && !head.is("time")
                || head.is("number prize");
            is_counted
                || self.token(tree).shape != TokenShape::Word
                || !head.has(TIME)
                    && !head.is_unknown()
                    && self
                        .tokens(self.words.start.min(tree.words.start)..tree.words.start)
                        .iter()
                        .rev()
                        .take(2)
                        .all(|word| word.is("the is was not has had"))
                    && !first.is("best")
                    && (!first.is("final") || self.setting.places.is_some())
                || self.setting.is_familiar(head)
                    && !self.follows(nominal, "his her their")
                    && !(head.is("time") && self.token(tree).is("first last"))
                || tree
                    .find(&|node| node.op == "way")
                    .is_some_and(|way| !self.token(way).is("last final best"))
                || nominal.args.iter().any(|word| word.op == "VALUE")
        });
        let is_heading = self.setting.headings.iter().any(|heading| heading.is_called(self.token(tree)))
            && self.token(tree).is("winner winning");
        if is_heading
            || self.token(tree).is("top") && self.follows(nominal, "a") && tree.op != "first"
            || self.token(tree).is("winner")
                && self.lattice.tokens.get(tree.words.end).is_some_and(|next| {
                    next.is("who that from with")
                        || next.is("of")
                            && self
                                .lattice
                                .count_values(tree.words.end..self.words.end.min(tree.words.end + 3))
                                > 0
                })
        {
            return self.misfit(tree);
        }
        // "A first-timer" and "a second helping" are not ranked.
        let is_any = tree.op == "nth"
            && self.follows(nominal, "a an")
            && tree.args.len() == 1
            && head.is_some()
            && !nominal.args.iter().any(|word| {
                word.op == "NOUN" && (self.token(word).has(STEP) || self.token(word).is("prize grade grader"))
            });
        // Nor are "the last residents" of a town.
        let are_others = first.is("first last")
            && tree.words.len() == 1
            && head
                .is_some_and(|head| head.is_plural() && head.has(PERSON) && !self.setting.is_familiar(head));
        if !is_of_rows || is_any || are_others {
            return self.unlisted(nominal, "{} is in no list");
        }
        match (tree.op, &tree.args[..]) {
            ("nth", [count]) => self.ordinal(count, row, nominal, among, context),
            ("nth" | "first" | "but", [count, way]) => {
                let direction = Direction { words, ..self.direction(way)? };
                let oriented = self.orient(&direction, context, &|_| Some(0))?;
                let count = if count.is_nil() { Some(1) } else { self.whole(count) }.unwrap_or(0)
                    + usize::from(tree.op == "but");
                self.ranked(tree, row, &oriented, among, |rank| {
                    rank == count || tree.op == "first" && rank < count
                })
            }
            ("half", [way]) => {
                let oriented =
                    self.orient(&Direction { words, ..self.direction(way)? }, context, &|_| Some(0))?;
                let levels = oriented.sizes.iter().unique().count();
                if levels % 2 == 1 {
                    return self.fault(
                        Severity::Fatal,
                        tree.words.clone(),
                        "with an odd number of places, {} is not clear",
                    );
                }
                self.ranked(tree, row, &oriented, None, |rank| 2 * rank <= levels)
            }
            ("parity", [word]) => {
                let has_numbers = |scale: &Scale| {
                    scale
                        .amounts
                        .iter()
                        .all(Option::is_some)
                        .then_some(0)
                        .filter(|_| !scale.amounts.is_empty())
                };
                let Oriented { scale, .. } =
                    self.orient(&Direction::along(&ANY_WAY, words), context, &has_numbers)?;
                let is_odd = |at: usize| {
                    scale.amounts[at]
                        .is_some_and(|amount| amount.written.modulo(Number::whole(2)) == Number::ONE)
                };
                Ok(Logic::among(
                    row,
                    scale.axis,
                    Set::matching(scale.sizes.len(), |at| is_odd(at) == self.token(word).is("odd")),
                ))
            }
            _ if self.setting.kind() == Some(Layout::Circle) => {
                self.unlisted(tree, "{} is no place in a circle")
            }
            ("corner", _) => {
                let scales = self.setting.scales.iter().filter(|scale| scale.lanes.is_some()).collect_vec();
                let Some(first) = scales.first() else {
                    return self.unlisted(tree, "{} is no place in this layout");
                };
                Ok(Logic::among(row, first.axis, ends(&first.sizes) & ends(&scales[1].sizes)))
            }
            ("end" | "middle", _) => {
                let way =
                    if tree.op == "middle" && self.setting.places.is_none() { &ANY_WAY } else { &ALONG };
                // A fifth grader at one end is at an end of the row, not of the grades.
                let has_places = self.setting.places.is_some();
                let suits = |scale: &Scale| {
                    (!has_places || scale.is_place || scale.dimensions & WHEN != 0).then_some(0)
                };
                let oriented = self.orient(&Direction::along(way, words), context, &suits)?;
                let levels = oriented.sizes.iter().unique().count();
                let is_plural = self.lattice.tokens[nominal.words.end - 1].is_plural()
                    || self.follows(nominal, "a two")
                    || self
                        .tokens(self.words.start..tree.words.start)
                        .windows(2)
                        .any(|pair| pair[0].is("the") && pair[1].is("two"));
                match tree.op {
                    // A week or a queue has one end, and a row has two.
                    "end"
                        if self.follows(nominal, "the")
                            && !is_plural
                            && oriented.scale.dimensions & WHEN != 0 =>
                    {
                        self.ranked(tree, row, &oriented, None, |rank| rank == 1)
                    }
                    "end" => Ok(Logic::among(row, oriented.scale.axis, ends(&oriented.sizes))),
                    _ if !tree.args.is_empty() => {
                        let spare = self.whole(&tree.args[0]).and_then(|count| levels.checked_sub(count));
                        let Some(spare) = spare.filter(|spare| spare % 2 == 0) else {
                            return self.misfit(tree);
                        };
                        self.ranked(tree, row, &oriented, None, |rank| {
                            rank > spare / 2 && rank <= levels - spare / 2
                        })
                    }
                    _ if levels % 2 == 0 && !is_plural && !context.is_denied => self.fault(
                        Severity::Fatal,
                        tree.words.clone(),
                        "with an even number of places, none is in {}",
                    ),
                    _ => self.ranked(tree, row, &oriented, None, |rank| {
                        rank == levels.div_ceil(2) || rank == levels / 2 + 1
                    }),
                }
            }
            _ => self.misfit(tree),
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
            return self.fault(
                Severity::Fatal,
                tree.words.clone(),
                &format!("there is no {{}}: there are only {}", sizes.len()),
            );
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
        let is_date = self.token(count).shape != TokenShape::Word
            || self.follows(nominal, "the") && nominal.args.iter().all(|word| word.op != "NOUN");
        let numbered = |scale: &Scale| {
            let kind = scale.amounts.iter().flatten().next()?.kind;
            let is_numbered = kind == Kind::Ordinal
                || scale.dimensions & (NUMBER | ORDER | RANK | LEVEL) != 0
                || scale.dimensions & COUNT != 0 && self.setting.places.is_none()
                || is_date && matches!(kind, Kind::Date { .. })
                || amount.written > Number::whole(scale.sizes.len() as i64);
            scale.find(&Amount::plain(amount.written)).filter(|_| is_numbered && among.is_none())
        };
        let nouns = || nominal.args.iter().filter(|word| word.op == "NOUN").map(|word| self.token(word));
        let named = self
            .setting
            .scales
            .iter()
            .filter(|scale| numbered(scale).is_some() && nouns().any(|noun| self.pull(scale, noun) == 4));
        let named = named.max_by_key(|scale| !scale.is_place);
        if let Some((scale, at)) = named.and_then(|scale| Some((scale, numbered(scale)?))) {
            return Ok(Logic::Same(row, scale.axis.who(at)));
        }
        let first = Tree { op: "first", ..Tree::clone(count) };
        let direction = Direction { words: nominal.words.clone(), ..self.direction(&first)? };
        let oriented = self.orient(&direction, context, &|scale| {
            Some(2 * u32::from(numbered(scale).is_some() && !scale.is_place))
        })?;
        let is_labelled = oriented.scale.amounts.iter().flatten().any(|amount| amount.kind == Kind::Ordinal);
        match numbered(oriented.scale) {
            Some(at) if oriented.scale.dimensions & COUNT == 0 || is_labelled || nominal.args.len() > 1 => {
                Ok(Logic::Same(row, oriented.scale.axis.who(at)))
            }
            None if is_labelled && among.is_none() => {
                self.fault(Severity::Fatal, count.words.clone(), "{} is not listed")
            }
            _ => self.ranked(count, row, &oriented, among, |rank| Some(rank) == self.whole(count)),
        }
    }
}

fn ends(sizes: &[Number]) -> Set {
    Set::matching(sizes.len(), |at| {
        Some(&sizes[at]) == sizes.iter().min() || Some(&sizes[at]) == sizes.iter().max()
    })
}
