//! Applies one part of a clue to the lines of the values that it names.

use std::iter::repeat;

use itertools::Itertools;

use super::grid::{Axis, Fact, Grid, Item, Time, blank_line};
use super::total;
use crate::deadline::{Deadline, Timeout};
use crate::puzzle::{Atom, Formula, Number, Op, Puzzle, Quantity, Set};

/// A part that outgrows these is only checked, once the grid is full.
const MAX_LINES: usize = 96;
const MAX_NODES: usize = 2000;
const MAX_DEPTH: usize = 6;

/// For each of a part's items, its line on each of the part's axes.
type Lines = [Set; MAX_LINES];

/// Items and axes are given by their places in the [`Part`].
enum Node {
    Same(usize, usize),
    Differ(usize, usize),
    Within {
        line: usize,
        places: Set,
    },
    /// For each place in the first line, the places in the second. `items` is set if both are on one axis.
    Related {
        lines: [usize; 2],
        table: Vec<Set>,
        items: Option<[usize; 2]>,
    },
    All(Vec<Node>),
    Any(Vec<Node>),
    /// The parts add up to something that is `op` the bound. Each is given as the numbers that it can add,
    /// and what each of those takes.
    Total {
        parts: Vec<Vec<(Number, Node)>>,
        op: Op,
        bound: Number,
    },
}

/// One conjunct of a clue.
pub struct Part<'a> {
    pub clue: usize,
    pub formula: &'a Formula,
    pub items: Vec<Item>,
    /// The axes other than the anchor on which it compares amounts.
    pub scales: Vec<Axis>,
    axes: Vec<Axis>,
    /// For each item, the place of its own axis.
    homes: Vec<usize>,
    node: Option<Node>,
    /// Whether two items that it puts together are held only against their own box, and not against their lines.
    is_skimmed: bool,
}

impl<'a> Part<'a> {
    pub fn all(puzzle: &'a Puzzle, deadline: Deadline) -> Result<Vec<Self>, Timeout> {
        let conjuncts =
            puzzle.formulas().enumerate().flat_map(|(clue, formula)| repeat(clue).zip(formula.conjuncts()));
        conjuncts.map(|(clue, part)| deadline.check().map(|()| Self::new(puzzle, clue, part))).collect()
    }

    fn new(puzzle: &Puzzle, clue: usize, formula: &'a Formula) -> Self {
        let (mut items, mut axes) = (Vec::new(), vec![Axis::anchor(puzzle)]);
        let mut scales = Vec::new();
        formula.each_quantity(&mut |quantity| {
            if let Some((item, axis)) = measured(quantity, puzzle) {
                items.push(item);
                scales.extend(Some(axis).filter(|axis| *axis != axes[0] && !scales.contains(axis)));
                axes.extend([axis, item.axis]);
            }
        });
        let (items, axes) = (
            items.into_iter().sorted().dedup().collect_vec(),
            axes.into_iter().sorted().dedup().collect_vec(),
        );
        let homes = items.iter().map(|item| axes.partition_point(|&axis| axis < item.axis)).collect();
        let mut part = Self { clue, formula, items, scales, axes, homes, node: None, is_skimmed: false };
        if part.items.len() * part.axes.len() <= MAX_LINES {
            part.node = part.compile(formula, true, puzzle, (0, &mut 0));
        }
        part
    }

    /// The part as it is read in routine work.
    pub fn skimmed(self) -> Self {
        Self { is_skimmed: true, ..self }
    }

    pub fn is_too_large(&self) -> bool {
        self.node.is_none()
    }

    /// The match that it gives, if that is all it says: "Milk is in house 3".
    pub fn matched(&self) -> Option<Fact> {
        let items = match (self.formula, self.node.as_ref()?) {
            (Formula::Atom(Atom::Compare(_, Op::Eq, _)), &Node::Same(a, b)) => [self.items[a], self.items[b]],
            (Formula::Atom(Atom::Compare(_, Op::Eq, _)), &Node::Within { line, places }) => {
                let (item, axis) = self.places().nth(line)?;
                [item, axis.item(places.only()?)]
            }
            _ => return None,
        };
        (items[0].axis != items[1].axis).then_some(Fact { items, holds: true })
    }

    /// The node for "the formula has this truth".
    fn compile(
        &self,
        formula: &Formula,
        truth: bool,
        puzzle: &Puzzle,
        (depth, nodes): (usize, &mut usize),
    ) -> Option<Node> {
        *nodes += 1;
        if depth > MAX_DEPTH || *nodes > MAX_NODES {
            return None;
        }
        let mut part = |formula: &Formula, truth| self.compile(formula, truth, puzzle, (depth + 1, nodes));
        let join = |is_all: bool, parts| if is_all { Node::All(parts) } else { Node::Any(parts) };
        Some(match formula {
            Formula::Atom(atom) => self.atom(atom, truth, puzzle),
            Formula::Sum(comparison) => {
                let parts = comparison.gauges().into_iter().map(|(factor, gauge)| {
                    let case = |level| Some((factor * level, part(&gauge.reading(Op::Eq, level), true)?));
                    gauge.levels(puzzle).into_iter().map(case).collect()
                });
                let op = if truth { comparison.op } else { comparison.op.opposite() };
                Node::Total { parts: parts.collect::<Option<_>>()?, op, bound: comparison.bound() }
            }
            Formula::Not(inner) => part(inner, !truth)?,
            Formula::And(parts) => {
                join(truth, parts.iter().map(|inner| part(inner, truth)).collect::<Option<_>>()?)
            }
            Formula::Or(parts) => {
                join(!truth, parts.iter().map(|inner| part(inner, truth)).collect::<Option<_>>()?)
            }
            Formula::Implies(parts) => join(!truth, vec![part(&parts[0], !truth)?, part(&parts[1], truth)?]),
            Formula::Xor(parts) => {
                let ways = (0..1u32 << Some(parts.len()).filter(|&count| count <= 5)?)
                    .filter(|way| (way.count_ones() % 2 == 1) == truth);
                let way = |way: u32| {
                    parts
                        .iter()
                        .enumerate()
                        .map(|(at, inner)| part(inner, way >> at & 1 == 1))
                        .collect::<Option<_>>()
                        .map(Node::All)
                };
                Node::Any(ways.map(way).collect::<Option<_>>()?)
            }
        })
    }

    fn atom(&self, atom: &Atom, truth: bool, puzzle: &Puzzle) -> Node {
        let (size, everywhere) = (puzzle.size(), Set::below(puzzle.size()));
        let table = (0..size)
            .map(|x| if truth { atom.partners(x, puzzle) } else { everywhere - atom.partners(x, puzzle) })
            .collect_vec();
        let place = |(item, axis): (Item, Axis)| {
            (
                self.items.partition_point(|&other| other < item),
                self.axes.partition_point(|&other| other < axis),
            )
        };
        let line = |(item, axis): (usize, usize)| item * self.axes.len() + axis;
        let every = |expected: &dyn Fn(usize) -> Set| (0..size).all(|x| table[x] == expected(x));
        match atom.quantities().map(|quantity| measured(quantity, puzzle).map(place)) {
            [None, None] if table[0].is_empty() => Node::Any(Vec::new()),
            [None, None] => Node::All(Vec::new()),
            [None, Some(b)] => Node::Within { line: line(b), places: table[0] },
            [Some(a), None] => {
                Node::Within { line: line(a), places: Set::matching(size, |x| !table[x].is_empty()) }
            }
            [Some(a), Some(b)] if a == b => {
                Node::Within { line: line(a), places: Set::matching(size, |x| table[x].contains(x)) }
            }
            [Some(a), Some(b)] if a.1 == b.1 && every(&Set::of) => Node::Same(a.0, b.0),
            [Some(a), Some(b)] if a.1 == b.1 && every(&|x| everywhere - Set::of(x)) => Node::Differ(a.0, b.0),
            [Some(a), Some(b)] => {
                let keeps_apart = a.1 == b.1 && (0..size).all(|x| !table[x].contains(x));
                let related = Node::Related {
                    lines: [line(a), line(b)],
                    table,
                    items: (a.1 == b.1).then_some([a.0, b.0]),
                };
                if keeps_apart { Node::All(vec![related, Node::Differ(a.0, b.0)]) } else { related }
            }
        }
    }

    /// The items and axes of the lines, in order.
    fn places(&self) -> impl Iterator<Item = (Item, Axis)> {
        self.items.iter().flat_map(|&item| self.axes.iter().map(move |&axis| (item, axis)))
    }

    fn lines(&self, line: impl Fn(Item, Axis) -> Set) -> Lines {
        let mut lines = [Set::EMPTY; MAX_LINES];
        self.places().enumerate().for_each(|(at, (item, axis))| lines[at] = line(item, axis));
        lines
    }

    /// Narrows the lines to what the node allows. False if it cannot hold.
    fn narrow(&self, node: &Node, lines: &mut Lines) -> bool {
        let width = self.axes.len();
        let used = self.items.len() * width;
        match node {
            Node::Within { line, places } => lines[*line] &= *places,
            &Node::Same(a, b) => {
                let is_read =
                    |&axis: &usize| !self.is_skimmed || [self.homes[a], self.homes[b]].contains(&axis);
                for (a, b) in (0..width).filter(is_read).map(|axis| (a * width + axis, b * width + axis)) {
                    lines[a] &= lines[b];
                    lines[b] = lines[a];
                }
            }
            &Node::Differ(a, b) => {
                for (from, to) in
                    (a * width..).zip(b * width..).take(width).flat_map(|(a, b)| [(a, b), (b, a)])
                {
                    if !lines[from].has_several() {
                        lines[to] &= !lines[from];
                    }
                }
            }
            Node::Related { lines: [a, b], table, items } => {
                let link =
                    items.map(|[a, b]| (lines[a * width + self.homes[b]], Set::of(self.items[b].place())));
                let partners = |x: usize| match link {
                    Some((line, other)) if !line.meets(other) => table[x] - Set::of(x),
                    Some((line, other)) if line == other => table[x] & Set::of(x),
                    _ => table[x],
                };
                lines[*a] = lines[*a].iter().filter(|&x| partners(x).meets(lines[*b])).collect();
                lines[*b] &= lines[*a].iter().fold(Set::EMPTY, |all, x| all | partners(x));
            }
            Node::All(nodes) => loop {
                let before = *lines;
                if !nodes.iter().all(|node| self.narrow(node, lines)) {
                    return false;
                }
                if before[..used] == lines[..used] {
                    break;
                }
            },
            Node::Any(nodes) => return self.narrow_to_any(nodes.iter(), lines),
            Node::Total { parts, op, bound } => {
                let can_hold = |(_, node): &&(Number, Node)| self.narrow(node, &mut lines.clone());
                let cases =
                    parts.iter().map(|cases| cases.iter().filter(can_hold).collect_vec()).collect_vec();
                let numbers =
                    cases.iter().map(|cases| cases.iter().map(|case| case.0).collect()).collect_vec();
                return cases.iter().zip(total::usable(&numbers, *op, *bound)).all(|(cases, usable)| {
                    let kept = cases.iter().filter(|(number, _)| usable.contains(number));
                    self.narrow_to_any(kept.map(|(_, node)| node), lines)
                });
            }
        }
        !lines[..used].contains(&Set::EMPTY)
    }

    fn narrow_to_any<'n>(&self, nodes: impl Iterator<Item = &'n Node>, lines: &mut Lines) -> bool {
        let used = self.items.len() * self.axes.len();
        let (mut union, mut can_hold) = ([Set::EMPTY; MAX_LINES], false);
        for node in nodes {
            let mut case = *lines;
            if self.narrow(node, &mut case) {
                can_hold = true;
                union[..used].iter_mut().zip(case).for_each(|(all, line)| *all |= line);
            }
        }
        *lines = union;
        can_hold
    }

    /// Adds what the part shows to `facts`, matches first. False if it cannot hold.
    pub fn apply(&self, grid: &Grid, facts: &mut Vec<Fact>) -> bool {
        let Some(node) = &self.node else { return true };
        let before = self.lines(|item, axis| grid.line(item, axis));
        let mut after = before;
        if !self.narrow(node, &mut after) {
            return false;
        }
        for (((item, axis), before), after) in
            self.places().zip(before).zip(after).filter(|((_, before), after)| before != after)
        {
            // A partner that the clue does not name or measure is not the clue's doing, but the only one left.
            let is_told = |place| {
                axis == grid.anchor || self.scales.contains(&axis) || self.items.contains(&axis.item(place))
            };
            let (places, holds) =
                if after.only().is_some_and(is_told) { (after, true) } else { (before - after, false) };
            facts.extend(places.iter().map(|place| Fact { items: [item, axis.item(place)], holds }));
        }
        facts.retain(|&fact| grid.can_state(fact));
        facts.sort_by_key(|fact| (!fact.holds, !grid.is_anchored(*fact)));
        true
    }

    /// Whether the part gives `goal` from these lines, which it narrows, or else cannot hold.
    fn shows(&self, node: &Node, lines: &mut Lines, goal: Option<Fact>) -> bool {
        let is_shown = |goal: Fact, lines: &Lines| {
            let (item, axis) = (goal.items[0], goal.items[1].axis);
            let at = self.items.binary_search(&item).ok().zip(self.axes.binary_search(&axis).ok());
            at.is_some_and(|(row, column)| {
                lines[row * self.axes.len() + column].within(goal.leaves(item, axis))
            })
        };
        !self.narrow(node, lines) || goal.is_some_and(|goal| is_shown(goal, lines))
    }

    /// Whether the part gives the fact with nothing else known.
    pub fn gives_alone(&self, fact: Fact, size: usize) -> bool {
        let mut blank = self.lines(|item, axis| blank_line(item, axis, size));
        self.node.as_ref().is_some_and(|node| self.shows(node, &mut blank, Some(fact)))
    }

    /// Earlier facts, none of them spare, from which the part gives `goal`, or with no goal, a contradiction.
    pub fn premises(&self, grid: &Grid, time: Time, goal: Option<Fact>) -> Vec<Time> {
        let Some(node) = &self.node else {
            return (0..time).filter(|&when| grid.facts[when].fills(grid.anchor)).collect();
        };
        let lost = |(item, axis): (Item, Axis)| {
            grid.why_none(
                item,
                axis,
                blank_line(item, axis, grid.size) - grid.line_before(item, axis, time),
                time,
            )
        };
        let mut premises = self.places().flat_map(lost).sorted_unstable().dedup().collect_vec();
        // Filled cells are in the explanation anyway, so the others are tried for leaving out first.
        premises.sort_by_key(|&when| {
            (grid.is_anchored(grid.facts[when]), grid.facts[when].holds, std::cmp::Reverse(when))
        });
        for when in premises.clone() {
            let others = premises.iter().filter(|&&other| other != when).map(|&other| grid.facts[other]);
            let mut lines = self.lines(|item, axis| {
                others
                    .clone()
                    .fold(blank_line(item, axis, grid.size), |line, fact| line & fact.leaves(item, axis))
            });
            if self.shows(node, &mut lines, goal) {
                premises.retain(|&other| other != when);
            }
        }
        premises
    }
}

/// The item, and the axis on which the quantity is read.
fn measured(quantity: Quantity, puzzle: &Puzzle) -> Option<(Item, Axis)> {
    match quantity {
        Quantity::Zero => None,
        Quantity::House(value) | Quantity::Row(value) | Quantity::Column(value) => {
            Some((value.into(), Axis::anchor(puzzle)))
        }
        Quantity::Amount(category, value) => Some((value.into(), category.into())),
    }
}
