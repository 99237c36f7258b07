//! Applies the rules in the order of the length of their whole arguments, as Dijkstra's algorithm walks a graph.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;

use super::deduction::Reason;
use super::grid::Fact;
use super::rules::{Cause, End, Reasoner, Rule};
use crate::deadline::Timeout;

/// In a puzzle with more values than this, weighing every argument takes too long.
const MAX_VALUES: usize = 64;
/// The length of what is cited within another sentence.
const CITED: usize = 1;

/// The sentences that show a fact, by their numbers, in order.
type Argument = Vec<usize>;

#[derive(Default)]
struct Frontier {
    /// The length of each sentence, in units of about four words.
    lengths: Vec<usize>,
    /// One for each of the grid's facts.
    arguments: Vec<Argument>,
    /// What could be stated next, by the length of its argument.
    queue: BTreeMap<usize, Vec<(Cause, Fact, Argument)>>,
    queued: HashSet<(Rule, Fact)>,
}

impl Frontier {
    fn length(&self, argument: &Argument) -> usize {
        argument.iter().map(|&sentence| self.lengths[sentence]).sum()
    }
}

impl Reasoner<'_> {
    pub fn is_small(&self) -> bool {
        self.puzzle.size() * self.puzzle.lists.len() <= MAX_VALUES
    }

    /// Goes on until the rules are stuck or meet a contradiction, or, if it `wants_a_cell`, until one is filled.
    pub fn shortest(&mut self, wants_a_cell: bool) -> Result<End, Timeout> {
        let length = |cause: &Cause| match cause.rule {
            Rule::Known(_) => 0,
            Rule::Given(_) => CITED,
            _ => 3,
        };
        let lengths = self.causes.iter().map(length).collect();
        let arguments = (0..self.causes.len()).map(|time| vec![time]).collect();
        let mut frontier = Frontier { lengths, arguments, ..Frontier::default() };
        loop {
            self.deadline.check()?;
            let (mut moves, contradictions) = self.moves();
            let length = |rule: &Rule| {
                let (argument, _) = self.argue(rule, None, &mut frontier);
                frontier.length(&argument)
            };
            if let Some(rule) = contradictions.into_iter().min_by_key(length) {
                return Ok(End::Contradiction(rule));
            }
            let mut next = 0;
            while let Some((rule, fact)) = moves.get(next).cloned() {
                next += 1;
                if frontier.queued.insert((rule.clone(), fact)) {
                    let (argument, premises) = self.argue(&rule, Some(fact), &mut frontier);
                    // A match that takes several premises may be shorter as two ideas: what the clue rules out,
                    // and what that leaves.
                    if premises > 1 && fact.holds && matches!(rule, Rule::Clue(_)) {
                        moves.extend(self.ruled_out_by(fact).map(|other| (rule.clone(), other)));
                    }
                    let (length, cause) =
                        (frontier.length(&argument), Cause { rule, time: self.causes.len() });
                    frontier.queue.entry(length).or_default().push((cause, fact, argument));
                }
            }
            let Some((_, mut next)) = frontier.queue.pop_first() else { return Ok(End::Stuck) };
            let anchor = self.grid.anchor;
            next.sort_by_key(|(_, fact, _)| !fact.fills(anchor));
            for (cause, fact, argument) in next {
                if self.grid.state(fact) {
                    self.causes.push(cause);
                    frontier.arguments.push(argument);
                    if wants_a_cell && fact.fills(anchor) {
                        return Ok(End::Stuck);
                    }
                }
            }
        }
    }

    /// What a match rules out of its first item's line.
    fn ruled_out_by(&self, Fact { items: [item, partner], .. }: Fact) -> impl Iterator<Item = Fact> {
        let others = self.grid.line(item, partner.axis).iter().filter(move |&place| place != partner.place());
        others
            .map(move |place| Fact { items: [item, partner.axis.item(place)], holds: false })
            .filter(|&fact| self.grid.can_state(fact))
    }

    /// All that the rules can add to the grid as it is, and the rules that it contradicts.
    fn moves(&mut self) -> (Vec<(Rule, Fact)>, Vec<Rule>) {
        let (mut moves, mut contradictions) = (Vec::new(), Vec::new());
        for part in self.take_fresh_parts() {
            let mut facts = Vec::new();
            if !self.parts[part].apply(&self.grid, &mut facts) {
                contradictions.push(Rule::Clue(part));
            }
            moves.extend(facts.into_iter().map(|fact| (Rule::Clue(part), fact)));
        }
        let grid = &self.grid;
        for (item, axis) in
            grid.items().cartesian_product(grid.axes()).filter(|&(item, axis)| item.axis != axis)
        {
            let line = grid.line(item, axis);
            if line.is_empty() {
                contradictions.push(Rule::OnlyLeft(item, axis));
            } else if !line.has_several() && !grid.is_settled(item, axis) {
                moves.push((
                    Rule::OnlyLeft(item, axis),
                    Fact { items: [item, axis.item(line.first())], holds: true },
                ));
            }
        }
        if contradictions.is_empty() {
            moves.extend(self.links(true).into_iter().chain(self.links(false)));
            moves.extend(
                self.pairs()
                    .flat_map(|(rule, facts)| facts.into_iter().map(move |fact| (rule.clone(), fact))),
            );
        }
        moves.retain(|&(_, fact)| grid.can_state(fact));
        (moves, contradictions)
    }

    /// The argument by which the rule gives the fact now, or with none, a contradiction. With it goes the number of
    /// premises in its last sentence.
    fn argue(&self, rule: &Rule, fact: Option<Fact>, frontier: &mut Frontier) -> (Argument, usize) {
        let cause = Cause { rule: rule.clone(), time: self.causes.len() };
        let (reason, grounds) = self.justify(&cause, fact);
        let repeated = grounds.iter().filter(|&&time| !self.recent.contains(&self.grid.facts[time])).count();
        frontier.lengths.push(match reason {
            _ if fact.is_some_and(|fact| {
                self.citation(rule, fact).is_some() || self.cells(&cause, fact).is_some()
            }) =>
            {
                CITED
            }
            Reason::OnlyLeft(..) => 2,
            // That is two ideas: the only partner left, and a link.
            Reason::Apart(_, _, places) if !places.has_several() => 12,
            Reason::Apart(..) | Reason::Pair(..) => 8,
            Reason::Link => 3 + 2 * repeated,
            _ => 2 + 2 * repeated + 2 * grounds.len().saturating_sub(1),
        });
        let earlier = grounds.iter().flat_map(|&time| &frontier.arguments[time]).copied();
        (earlier.chain([frontier.lengths.len() - 1]).sorted_unstable().dedup().collect(), grounds.len())
    }
}
