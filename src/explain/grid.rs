//! The grid that a person fills in: for every two items, whether they may still go together.
//!
//! An **axis** is a category, or the houses. An **item** is one place on an axis. The **anchor** is the
//! axis on which the solution is read: the houses, or the category that the rows follow.

use crate::puzzle::{Category, House, List, Pair, Puzzle, Set, Subject, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Axis(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Item {
    pub axis: Axis,
    place: u8,
}

/// Two items of different axes go together, or do not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fact {
    pub items: [Item; 2],
    pub holds: bool,
}

impl Fact {
    /// `None` if both are houses or of one category, or the puzzle has no such house.
    pub fn new(puzzle: &Puzzle, Pair { sides: [a, b], holds }: Pair) -> Option<Self> {
        let items = [Item::of(puzzle, a)?, Item::of(puzzle, b)?];
        (items[0].axis != items[1].axis).then_some(Self { items, holds })
    }

    fn is_on(self, axis: Axis) -> bool {
        self.items.iter().any(|item| item.axis == axis)
    }

    /// What it leaves of an item's line.
    pub(super) fn leaves(self, item: Item, axis: Axis) -> Set {
        let [a, b] = self.items;
        match [(a, b), (b, a)]
            .into_iter()
            .find(|(own, partner)| own.axis == item.axis && partner.axis == axis)
        {
            Some((own, partner)) if own == item && self.holds => Set::of(partner.place()),
            Some((own, partner)) if own == item || self.holds => !Set::of(partner.place()),
            _ => !Set::EMPTY,
        }
    }

    /// Whether it fills a cell of the solution.
    pub fn fills(self, anchor: Axis) -> bool {
        self.holds && self.is_on(anchor)
    }
}

impl Axis {
    pub fn anchor(puzzle: &Puzzle) -> Self {
        puzzle.follows.map_or(Self(puzzle.lists.len() as u8), Self::from)
    }

    pub fn item(self, place: usize) -> Item {
        Item { axis: self, place: place as u8 }
    }

    /// `None` for the houses.
    pub fn category(self, puzzle: &Puzzle) -> Option<Category> {
        (usize::from(self.0) < puzzle.lists.len()).then(|| Category::at(self.0.into()))
    }
}

impl From<Category> for Axis {
    fn from(category: Category) -> Self {
        Self(category.index() as u8)
    }
}

impl From<Value> for Item {
    fn from(value: Value) -> Self {
        Axis::from(value.category).item(value.place())
    }
}

impl Item {
    /// `None` if the puzzle has no such house.
    pub fn of(puzzle: &Puzzle, subject: Subject) -> Option<Self> {
        match subject {
            Subject::Value(value) => Some(value.into()),
            Subject::House(house) => {
                (house.index() < puzzle.size()).then(|| Axis::anchor(puzzle).item(house.index()))
            }
        }
    }

    pub fn place(self) -> usize {
        self.place.into()
    }

    pub fn subject(self, puzzle: &Puzzle) -> Subject {
        let value = |category: Category| Subject::Value(category.value(self.place()));
        self.axis.category(puzzle).map_or(Subject::House(House::at(self.place())), value)
    }
}

/// The index of a fact in the order in which facts were found.
pub type Time = usize;
const NEVER: u32 = u32::MAX;

pub struct Grid {
    pub size: usize,
    axes: usize,
    pub anchor: Axis,
    /// For each axis, the places of its twins. Nothing tells them apart, so no fact names one.
    twins: Vec<Set>,
    /// For each item and axis: the places on it that the item may go with.
    lines: Vec<Set>,
    /// For each item and axis: when its partner there was stated.
    settled: Vec<u32>,
    /// For each two items that have been ruled out: when.
    ruled_out: Vec<u32>,
    /// Every pair ruled out, in order.
    pub log: Vec<[Item; 2]>,
    pub facts: Vec<Fact>,
}

impl Grid {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (size, axes) = (puzzle.size(), puzzle.lists.len() + usize::from(puzzle.follows.is_none()));
        let (anchor, items) = (Axis::anchor(puzzle), size * axes);
        let (settled, ruled_out) = (vec![NEVER; items * axes], vec![NEVER; items * items]);
        let mut grid = Self {
            size,
            axes,
            anchor,
            twins: puzzle.lists.iter().map(List::twins).chain([Set::EMPTY]).collect(),
            lines: Vec::new(),
            settled,
            ruled_out,
            log: Vec::new(),
            facts: Vec::new(),
        };
        grid.lines =
            grid.items().flat_map(|item| grid.axes().map(move |axis| blank_line(item, axis, size))).collect();
        grid
    }

    pub fn axes(&self) -> impl Iterator<Item = Axis> + Clone + use<> {
        (0..self.axes as u8).map(Axis)
    }

    pub fn items(&self) -> impl Iterator<Item = Item> + Clone + use<> {
        let size = self.size;
        self.axes().flat_map(move |axis| (0..size).map(move |place| axis.item(place)))
    }

    /// The items that are to be placed on the anchor.
    pub fn values(&self) -> impl Iterator<Item = Item> + Clone {
        self.items().filter(|&item| item.axis != self.anchor && !self.is_twin(item))
    }

    fn is_twin(&self, item: Item) -> bool {
        self.twins[usize::from(item.axis.0)].contains(item.place())
    }

    pub fn can_state(&self, fact: Fact) -> bool {
        !fact.items.into_iter().any(|item| self.is_twin(item))
    }

    pub fn index(&self, item: Item) -> usize {
        usize::from(item.axis.0) * self.size + item.place()
    }

    fn at(&self, item: Item, axis: Axis) -> usize {
        self.index(item) * self.axes + usize::from(axis.0)
    }

    fn pair(&self, a: Item, b: Item) -> usize {
        self.index(a.min(b)) * self.size * self.axes + self.index(a.max(b))
    }

    pub fn line(&self, item: Item, axis: Axis) -> Set {
        self.lines[self.at(item, axis)]
    }

    pub fn is_settled(&self, item: Item, axis: Axis) -> bool {
        self.settled[self.at(item, axis)] != NEVER
    }

    pub fn is_full(&self) -> bool {
        self.values().all(|item| self.is_settled(item, self.anchor))
    }

    pub fn is_anchored(&self, fact: Fact) -> bool {
        fact.is_on(self.anchor)
    }

    /// Records a fact, unless it adds nothing. That two items go together rules out their other partners.
    pub fn state(&mut self, fact: Fact) -> bool {
        let [a, b] = fact.items;
        if !self.can_state(fact)
            || !self.line(a, b.axis).contains(b.place())
            || fact.holds && self.is_settled(a, b.axis)
        {
            return false;
        }
        if fact.holds {
            for (item, partner) in [(a, b), (b, a)] {
                let at = self.at(item, partner.axis);
                self.settled[at] = self.facts.len() as u32;
                (self.lines[at] - Set::of(partner.place()))
                    .iter()
                    .for_each(|other| self.rule_out(item, partner.axis.item(other)));
            }
        } else {
            self.rule_out(a, b);
        }
        self.facts.push(fact);
        true
    }

    fn rule_out(&mut self, a: Item, b: Item) {
        let (pair, lines) = (self.pair(a, b), [self.at(a, b.axis), self.at(b, a.axis)]);
        self.lines[lines[0]] &= !Set::of(b.place());
        self.lines[lines[1]] &= !Set::of(a.place());
        self.ruled_out[pair] = self.facts.len() as u32;
        self.log.push([a, b]);
    }

    /// Forgets the facts from this time on.
    pub fn rewind(&mut self, time: Time) {
        while let Some(&[a, b]) =
            self.log.last().filter(|&&[a, b]| self.ruled_out[self.pair(a, b)] as Time >= time)
        {
            let (pair, lines) = (self.pair(a, b), [self.at(a, b.axis), self.at(b, a.axis)]);
            self.lines[lines[0]] |= Set::of(b.place());
            self.lines[lines[1]] |= Set::of(a.place());
            self.ruled_out[pair] = NEVER;
            self.log.pop();
        }
        for Fact { items: [a, b], .. } in self.facts.split_off(time).into_iter().filter(|fact| fact.holds) {
            [self.at(a, b.axis), self.at(b, a.axis)].into_iter().for_each(|at| self.settled[at] = NEVER);
        }
    }

    /// The line as it was before this time.
    pub fn line_before(&self, item: Item, axis: Axis, time: Time) -> Set {
        blank_line(item, axis, self.size)
            .iter()
            .filter(|&place| self.ruled_out[self.pair(item, axis.item(place))] as Time >= time)
            .collect()
    }

    /// The fact that best shows why two items had been ruled out before this time. That one has another
    /// partner is the plainest reason, and costs no step of its own.
    pub fn why_not(&self, a: Item, b: Item, time: Time) -> Time {
        let partnered = [self.at(a, b.axis), self.at(b, a.axis)].map(|at| self.settled[at] as Time);
        let is_reason = |&when: &Time| {
            when < time && !(self.facts[when].items.contains(&a) && self.facts[when].items.contains(&b))
        };
        partnered.into_iter().find(is_reason).unwrap_or(self.ruled_out[self.pair(a, b)] as Time)
    }

    /// The facts that had ruled these places out of the item's line.
    pub fn why_none(&self, item: Item, axis: Axis, places: Set, time: Time) -> impl Iterator<Item = Time> {
        (places & Set::below(self.size)).iter().map(move |place| self.why_not(item, axis.item(place), time))
    }
}

/// An item's line before anything is known. On its own axis it goes with itself alone.
pub fn blank_line(item: Item, axis: Axis, size: usize) -> Set {
    if item.axis == axis { Set::of(item.place()) } else { Set::below(size) }
}
