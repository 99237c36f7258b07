//! Applies the rules in the order of the length of their whole arguments, as Dijkstra's algorithm walks a graph.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;

use super::deduction::{MAX_CLUES, Reason};
use super::grid::{Fact, Time};
use super::rules::{Cause, End, Reasoner, Rule};
use super::trace::Source;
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
    /// The last sentence, which the next fact may share: its rule, its first fact and its premises.
    last: Option<(Rule, Fact, Vec<Time>)>,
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
                let argument = self.argue(rule, None, &mut frontier);
                frontier.length(&argument)
            };
            if let Some(rule) = contradictions.into_iter().min_by_key(length) {
                return Ok(End::Contradiction(rule));
            }
            let mut next = 0;
            while let Some((rule, fact)) = moves.get(next).cloned() {
                next += 1;
                if frontier.queued.insert((rule.clone(), fact)) {
                    let argument = self.argue(&rule, Some(fact), &mut frontier);
                    // A match that takes several premises may be shorter as two ideas: what the clue rules out,
                    // and what that leaves.
                    let is_long = frontier.last.as_ref().is_some_and(|last| last.2.len() > 1);
                    if is_long && fact.holds && matches!(rule, Rule::Clue(_)) {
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

    /// The argument by which the rule gives the fact now, or with none, a contradiction.
    fn argue(&self, rule: &Rule, fact: Option<Fact>, frontier: &mut Frontier) -> Argument {
        let (reason, grounds) = self.justify(&Cause { rule: rule.clone(), time: self.causes.len() }, fact);
        let grounds = grounds.into_iter().sorted_unstable().dedup().collect_vec();
        let mut argument = grounds
            .iter()
            .flat_map(|&time| &frontier.arguments[time])
            .copied()
            .sorted_unstable()
            .dedup()
            .collect_vec();
        let repeated = grounds.iter().filter(|&&time| !self.recent.contains(&self.grid.facts[time])).count();
        let length = match (fact.map(|fact| self.source_given(rule, fact, || grounds.clone())), reason) {
            (Some(Source::Clue(_) | Source::Cells(_)), _) => CITED,
            (_, Reason::OnlyLeft(..)) => 2,
            // That is two ideas: the only partner left, and a link.
            (_, Reason::Apart(_, _, places)) if !places.has_several() => 12,
            (_, Reason::Apart(..) | Reason::Pair(..)) => 8,
            (_, Reason::Link) => 3 + 2 * repeated,
            _ => 2 + 2 * repeated + 2 * grounds.len().saturating_sub(1),
        };
        // Clues for which the sentence has no room take a step of their own.
        let cited =
            grounds.iter().filter(|&&time| frontier.length(&frontier.arguments[time]) == CITED).count();
        let length =
            length + 4 * (cited + usize::from(matches!(rule, Rule::Clue(_)))).saturating_sub(MAX_CLUES);
        let sentence = fact.map(|fact| (rule.clone(), fact, grounds));
        let is_shared = frontier.last.as_ref().zip(sentence.as_ref()).is_some_and(|(last, own)| {
            last.0 == own.0
                && last.2 == own.2
                && last.1.items[0] == own.1.items[0]
                && last.1.items[1].axis == own.1.items[1].axis
        });
        if !is_shared {
            frontier.lengths.push(length);
        }
        frontier.last = sentence;
        argument.push(frontier.lengths.len() - 1);
        argument
    }
}
