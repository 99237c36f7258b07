//! The rules that people use, tried easiest first.

use std::rc::Rc;

use itertools::Itertools;

use super::clue::Part;
use super::deduction::Refutation;
use super::grid::{Axis, Fact, Grid, Item, Time};
use crate::deadline::{Deadline, Timeout};
use crate::puzzle::{House, Layout, Puzzle, Set, Solution};

/// The hardest rule that a puzzle needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difficulty {
    /// Clues applied directly, and the only partner left.
    Easy,
    /// Also values that share or cannot share a person, and pairs.
    Medium,
    /// Also supposing.
    Hard,
}

impl Difficulty {
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    /// It was told in this step, or the player knew it from the start.
    Known(Option<usize>),
    /// A circle is counted from this value.
    Start,
    /// A part of a clue, by its index, says just this cell. It is told with the first step that needs it.
    Given(usize),
    /// A part of a clue, by its index, applied directly.
    Clue(usize),
    /// The item has one partner left on the axis, or in a contradiction, none.
    OnlyLeft(Item, Axis),
    /// Both items go with the same item of this axis.
    Share(Axis),
    /// The items have no partner in common on this axis.
    Apart(Axis),
    /// The two items have only the same two partners left on the axis.
    Pair([Item; 2], Axis),
    Supposed,
    Refuted(Rc<Refutation>),
}

/// Why a fact holds. The rule saw the grid as it was at `time`.
#[derive(Clone)]
pub struct Cause {
    pub rule: Rule,
    pub time: Time,
}

/// Why the rules came to an end.
pub enum End {
    Stuck,
    Contradiction(Rule),
}

pub struct Reasoner<'a> {
    pub puzzle: &'a Puzzle,
    pub parts: Vec<&'a Part<'a>>,
    pub grid: Grid,
    /// One for each of the grid's facts.
    pub causes: Vec<Cause>,
    pub deadline: Deadline,
    /// The facts that were told last.
    pub recent: Vec<Fact>,
    /// For each item, the parts that name it.
    naming: Vec<Vec<usize>>,
    /// For each part, whether it may have something new to show.
    is_fresh: Vec<bool>,
    /// How much of the grid's log has been seen: by the clues, and for lines with one place left, on the
    /// anchor and off it.
    seen: [usize; 3],
}

impl<'a> Reasoner<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        parts: impl IntoIterator<Item = &'a Part<'a>>,
        deadline: Deadline,
    ) -> Self {
        let (grid, parts) = (Grid::new(puzzle), Vec::from_iter(parts));
        let mut naming = vec![Vec::new(); grid.items().count()];
        for (at, part) in parts.iter().enumerate() {
            part.items.iter().for_each(|&item| naming[grid.index(item)].push(at));
        }
        let (causes, recent, is_fresh) = (Vec::new(), Vec::new(), vec![true; parts.len()]);
        let mut reasoner =
            Self { puzzle, parts, grid, causes, deadline, recent, naming, is_fresh, seen: [0; 3] };
        reasoner.restart([]);
        reasoner
    }

    /// Forgets all but these facts, each with the step that told it.
    pub fn restart(&mut self, known: impl IntoIterator<Item = (Fact, Option<usize>)>) {
        self.rewind(0);
        self.is_fresh.fill(true);
        for (fact, step) in known {
            self.state(Rule::Known(step), [fact]);
        }
        let first = self.grid.anchor.item(0);
        if let Layout::Circle { from: Some(value) } = self.puzzle.layout {
            self.state(Rule::Start, [Fact { items: [value.into(), first], holds: true }]);
        }
        // With one house there is nothing to rule out, and so nothing in the log to start from.
        for item in self.grid.values().filter(|_| self.grid.size == 1).collect_vec() {
            self.state(Rule::OnlyLeft(item, first.axis), [Fact { items: [item, first], holds: true }]);
        }
    }

    pub fn is_known(&self, time: Time) -> bool {
        matches!(self.causes[time].rule, Rule::Known(_))
    }

    /// Records the facts that are new, and says whether any was.
    pub fn state(&mut self, rule: Rule, facts: impl IntoIterator<Item = Fact>) -> bool {
        let time = self.causes.len();
        for fact in facts {
            if self.grid.state(fact) {
                self.causes.push(Cause { rule: rule.clone(), time });
            }
        }
        self.causes.len() > time
    }

    /// Goes back to a time at which the rules were stuck.
    pub fn rewind(&mut self, time: Time) {
        self.grid.rewind(time);
        self.causes.truncate(time);
        self.is_fresh.fill(false);
        self.seen = [self.grid.log.len(); 3];
    }

    /// Applies the rules up to this level, short of supposing.
    pub fn run(&mut self, level: Difficulty) -> Result<End, Timeout> {
        for round in 0.. {
            if round % 16 == 0 {
                self.deadline.check()?;
            }
            match self.advance(level) {
                Err(rule) => return Ok(End::Contradiction(rule)),
                Ok(true) => {}
                Ok(false) => break,
            }
        }
        Ok(End::Stuck)
    }

    /// Applies the easiest rule that adds something, and says whether any did.
    pub fn advance(&mut self, level: Difficulty) -> Result<bool, Rule> {
        // A full grid has yet to be checked against clues about amounts, which are read off the anchor.
        let is_done =
            |this: &Self| this.grid.is_full() && this.parts.iter().all(|part| part.scales.is_empty());
        Ok(self.only_left(true)?
            || self.apply_clues()?
            || self.only_left(false)?
            || level > Difficulty::Easy
                && !is_done(self)
                && (self.link(true) || self.link(false) || self.take_a_pair())
            || self.check_large_clues()?)
    }

    fn only_left(&mut self, on_anchor: bool) -> Result<bool, Rule> {
        let cursor = 1 + usize::from(on_anchor);
        while let Some(&[a, b]) = self.grid.log.get(self.seen[cursor]) {
            for (item, axis) in [(a, b.axis), (b, a.axis)] {
                let line = self.grid.line(item, axis);
                if line.is_empty() {
                    return Err(Rule::OnlyLeft(item, axis));
                }
                let fact = Fact { items: [item, axis.item(line.first())], holds: true };
                if !line.has_several()
                    && self.grid.is_anchored(fact) == on_anchor
                    && self.state(Rule::OnlyLeft(item, axis), [fact])
                {
                    return Ok(true);
                }
            }
            self.seen[cursor] += 1;
        }
        Ok(false)
    }

    /// The parts that may have something new to show. They are no longer fresh.
    pub fn take_fresh_parts(&mut self) -> Vec<usize> {
        for &item in self.grid.log[self.seen[0]..].iter().flatten() {
            self.naming[self.grid.index(item)].iter().for_each(|&part| self.is_fresh[part] = true);
        }
        self.seen[0] = self.grid.log.len();
        self.is_fresh.iter_mut().positions(std::mem::take).collect()
    }

    fn apply_clues(&mut self) -> Result<bool, Rule> {
        let (mut facts, mut has_advanced) = (Vec::new(), false);
        for part in self.take_fresh_parts() {
            if !self.parts[part].apply(&self.grid, &mut facts) {
                return Err(Rule::Clue(part));
            }
            has_advanced |= self.state(Rule::Clue(part), facts.drain(..));
        }
        Ok(has_advanced)
    }

    /// Two items that share a partner go together, and two that can share none do not.
    pub fn links(&self, on_anchor: bool) -> Vec<(Rule, Fact)> {
        let (grid, anchor, mut links) = (&self.grid, self.grid.anchor, Vec::new());
        let is_placed = |item| grid.is_settled(item, anchor);
        // Links through the anchor are the easiest to follow, and say all there is to say of a placed item.
        for via in [anchor].into_iter().chain(grid.axes().filter(|&via| via != anchor)) {
            let is_news = |item| via == anchor || !is_placed(item);
            for a in grid.values().filter(|&a| a.axis != via && is_news(a)) {
                let own = grid.line(a, via);
                let is_wanted =
                    |axis| if on_anchor { axis == anchor } else { axis != anchor && axis > a.axis };
                for axis in grid.axes().filter(|&axis| axis != via && is_wanted(axis)) {
                    let reachable =
                        own.iter().fold(Set::EMPTY, |all, place| all | grid.line(via.item(place), axis));
                    let lost = grid.line(a, axis) - reachable;
                    let fact = |place, holds| Fact { items: [a, axis.item(place)], holds };
                    if lost.is_empty() {
                        continue;
                    }
                    if grid.is_settled(a, via)
                        && grid.is_settled(via.item(own.first()), axis)
                        && lost != grid.line(a, axis)
                    {
                        links.push((Rule::Share(via), fact(reachable.first(), true)));
                    } else {
                        let places = lost.iter().filter(|&place| on_anchor || is_news(axis.item(place)));
                        links.extend(places.map(|place| (Rule::Apart(via), fact(place, false))));
                    }
                }
            }
        }
        links.retain(|&(_, fact)| grid.can_state(fact));
        links
    }

    fn link(&mut self, on_anchor: bool) -> bool {
        self.links(on_anchor).into_iter().fold(false, |any, (rule, fact)| self.state(rule, [fact]) | any)
    }

    /// Two items that have the same two partners left take both, and so rule them out for the rest.
    pub fn pairs(&self) -> impl Iterator<Item = (Rule, Vec<Fact>)> {
        let (grid, anchor) = (&self.grid, self.grid.anchor);
        let sides = grid
            .axes()
            .filter(move |&axis| axis != anchor)
            .flat_map(move |axis| [(axis, anchor), (anchor, axis)]);
        sides.flat_map(move |(own, axis)| {
            let items = (0..grid.size).map(move |place| own.item(place));
            let pairs =
                items.clone().filter(move |&item| grid.line(item, axis).len() == 2).tuple_combinations();
            pairs.filter(move |&(a, b)| grid.line(a, axis) == grid.line(b, axis)).map(move |(a, b)| {
                let rest = items.clone().filter(|&item| item != a && item != b).flat_map(|item| {
                    let taken = (grid.line(item, axis) & grid.line(a, axis)).iter();
                    taken.map(move |place| Fact { items: [item, axis.item(place)], holds: false })
                });
                (Rule::Pair([a, b], axis), rest.filter(|&fact| grid.can_state(fact)).collect())
            })
        })
    }

    fn take_a_pair(&mut self) -> bool {
        let first = self.pairs().find(|(_, facts)| !facts.is_empty());
        first.is_some_and(|(rule, facts)| self.state(rule, facts))
    }

    fn check_large_clues(&self) -> Result<bool, Rule> {
        let mut large = self.parts.iter().positions(|part| part.is_too_large()).peekable();
        if large.peek().is_none() || !self.grid.is_full() {
            return Ok(false);
        }
        let filled = Solution::new(self.puzzle, |value| {
            House::at(self.grid.line(value.into(), self.grid.anchor).first())
        });
        large
            .find(|&at| !self.parts[at].formula.holds(self.puzzle, &filled))
            .map_or(Ok(false), |at| Err(Rule::Clue(at)))
    }
}
