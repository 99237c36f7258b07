//! The rules that people use, tried easiest first.

use std::rc::Rc;

use itertools::Itertools;

use super::Difficulty;
use super::clue::Part;
use super::grid::{Axis, Fact, Grid, Item, Time};
use super::trace::Refutation;
use crate::deadline::{Deadline, Timeout};
use crate::puzzle::{House, Layout, Puzzle, Set, Solution};

#[derive(Clone, Debug)]
pub enum Rule {
    /// A circle is counted from this value.
    Start,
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

/// How many links are weighed in the search for the plainest.
const MAX_CHOICES: usize = 200;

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
    pub parts: &'a [Part<'a>],
    pub grid: Grid,
    /// One for each of the grid's facts.
    pub causes: Vec<Cause>,
    pub deadline: Deadline,
    /// Takes one deduction at a time, and a filled cell first. That reads better, and reaches the same end.
    pub is_careful: bool,
    /// For each item, the parts in use that name it.
    naming: Vec<Vec<usize>>,
    in_use: Vec<bool>,
    /// For each part, whether it may have something new to show.
    is_fresh: Vec<bool>,
    /// How much of the grid's log has been seen: by the clues, and for lines with one place left, on the
    /// anchor and off it.
    seen: [usize; 3],
}

impl<'a> Reasoner<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        parts: &'a [Part<'a>],
        uses_clue: &dyn Fn(usize) -> bool,
        deadline: Deadline,
    ) -> Self {
        let grid = Grid::new(puzzle);
        let in_use = parts.iter().map(|part| uses_clue(part.clue)).collect_vec();
        let mut naming = vec![Vec::new(); grid.items().count()];
        for (at, part) in parts.iter().enumerate().filter(|(at, _)| in_use[*at]) {
            part.items.iter().for_each(|&item| naming[grid.index(item)].push(at));
        }
        let mut reasoner = Self {
            puzzle,
            parts,
            grid,
            causes: Vec::new(),
            deadline,
            is_careful: false,
            naming,
            is_fresh: in_use.clone(),
            in_use,
            seen: [0; 3],
        };
        if let Layout::Circle { from: Some(first) } = puzzle.layout {
            reasoner.state(
                Rule::Start,
                [Fact { items: [first.into(), reasoner.grid.anchor.item(0)], holds: true }],
            );
        }
        // With one house there is nothing to rule out, and so nothing in the log to start from.
        for item in reasoner.grid.values().filter(|_| puzzle.size() == 1).collect_vec() {
            let anchor = reasoner.grid.anchor;
            reasoner
                .state(Rule::OnlyLeft(item, anchor), [Fact { items: [item, anchor.item(0)], holds: true }]);
        }
        reasoner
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

    fn advance(&mut self, level: Difficulty) -> Result<bool, Rule> {
        // A full grid has yet to be checked against clues about amounts, which are read off the anchor.
        let is_done = |this: &Self| this.grid.is_full() && !this.parts.iter().any(|part| part.reads_amounts);
        Ok(self.only_left(true)?
            || self.apply_a_clue()?
            || self.only_left(false)?
            || level > Difficulty::Easy
                && !is_done(self)
                && (self.link(true) || self.link(false) || self.pairs())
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

    fn apply_a_clue(&mut self) -> Result<bool, Rule> {
        for &item in self.grid.log[self.seen[0]..].iter().flatten() {
            self.naming[self.grid.index(item)].iter().for_each(|&part| self.is_fresh[part] = true);
        }
        self.seen[0] = self.grid.log.len();
        let (mut best, mut facts, mut has_advanced) = (None, Vec::new(), false);
        for at in 0..self.parts.len() {
            facts.clear();
            if self.is_fresh[at] && !self.parts[at].apply(&self.grid, &mut facts) {
                return Err(Rule::Clue(at));
            }
            match facts.first() {
                None => self.is_fresh[at] = false,
                Some(_) if !self.is_careful => {
                    has_advanced |= self.state(Rule::Clue(at), facts.iter().copied())
                }
                Some(_) => {
                    // What a clue says about the anchor is a deduction apart from the rest.
                    let rank = |fact: &Fact| (!self.grid.is_anchored(*fact), !fact.holds);
                    let own = facts.iter().map(rank).min();
                    facts.retain(|fact| own.is_some_and(|own| own.0 == rank(fact).0));
                    if best.as_ref().is_none_or(|(rank, _, _)| own < *rank) {
                        best = Some((own, at, facts.clone()));
                    }
                }
            }
        }
        Ok(has_advanced || best.is_some_and(|(_, at, facts)| self.state(Rule::Clue(at), facts)))
    }

    /// Two items that share a partner go together, and two that can share none do not.
    fn links(&self, on_anchor: bool) -> Vec<(Rule, Fact)> {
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
        let (mut links, time) = (self.links(on_anchor), self.causes.len());
        if on_anchor && self.is_careful {
            let fills = |&Fact { items: [a, b], holds }: &Fact| {
                holds || self.grid.line(a, b.axis).len() == 2 || self.grid.line(b, a.axis).len() == 2
            };
            let cost = |(rule, fact): &(Rule, Fact)| {
                self.detour(Cause { rule: rule.clone(), time }, *fact) + 3 * usize::from(!fills(fact))
            };
            links = links.into_iter().take(MAX_CHOICES).min_by_key(cost).into_iter().collect();
        }
        links.into_iter().fold(false, |any, (rule, fact)| self.state(rule, [fact]) | any)
    }

    /// Two items that have the same two partners left take both.
    fn pairs(&mut self) -> bool {
        let (anchor, size) = (self.grid.anchor, self.grid.size);
        let others = self.grid.axes().filter(|&axis| axis != anchor);
        for (own, axis) in others.flat_map(|axis| [(axis, anchor), (anchor, axis)]) {
            for (a, b) in (0..size).map(|place| own.item(place)).tuple_combinations() {
                let line = self.grid.line(a, axis);
                if line == self.grid.line(b, axis) && line.len() == 2 {
                    let rest = (0..size).map(|place| own.item(place)).filter(|&item| item != a && item != b);
                    let facts = rest
                        .cartesian_product(line.iter())
                        .map(|(item, place)| Fact { items: [item, axis.item(place)], holds: false });
                    if self.state(Rule::Pair([a, b], axis), facts) {
                        return true;
                    }
                }
            }
        }
        false
    }

    fn check_large_clues(&self) -> Result<bool, Rule> {
        let mut large =
            (0..self.parts.len()).filter(|&at| self.in_use[at] && self.parts[at].is_too_large()).peekable();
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
