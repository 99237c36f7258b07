//! The constraint method: propagation over bitset domains, with learning from conflicts.
//!
//! Each value is a variable over the houses, and values tied by "same person" or by a fixed offset
//! share one. A literal says that a variable lies in a set, so a clause such as
//! `tea in {1, 2} or fox in {4}` can be learnt whole.
//!
//! | File | Job |
//! |---|---|
//! | `ties` | Merges the values that move as one |
//! | `encode` | Turns formulas into variables, arcs, groups, sums and clauses |
//! | `trail` | The domains, and the reason for each change to them |
//! | `clauses` | Stores clauses, and watches two literals of each |
//! | `sums` | Keeps weighted sums within their bounds |
//! | `crowd` | Finds values that have too few houses between them |
//! | `propagate` | Draws consequences, and explains them on demand |
//! | `learn` | Traces a conflict back to a new clause |
//! | `search` | Decides, restarts and forgets |

mod clauses;
mod crowd;
mod encode;
mod learn;
mod propagate;
mod search;
mod sums;
mod ties;
mod trail;

use itertools::Itertools;

use crate::deadline::{Deadline, Timeout};
use crate::puzzle::{Formula, House, Lookup, Options, Puzzle, Set, Solution, Subject, Verdict};
pub use encode::Engine;
use trail::Lit;

impl<'a> Engine<'a> {
    pub fn new(puzzle: &'a Puzzle, deadline: Deadline) -> Result<Self, Timeout> {
        Self::with_clues(puzzle, puzzle.formulas(), deadline)
    }

    /// Starts the next search from this assignment, which is quicker where a solution lies near it.
    pub fn look_near(&mut self, known: &Solution) {
        for value in self.puzzle.values() {
            self.search.prefer(self.view(value).among(Set::of(known.house(value).index())));
        }
    }

    /// How many dead ends the search has met so far.
    pub fn conflicts(&self) -> u64 {
        self.search.conflicts
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Result<Option<Solution>, Timeout> {
        let found = self.search.solve(assumptions)?;
        let house = |value| House::at(self.view(value).houses(&self.search.trail).first());
        Ok(found.then(|| Solution::new(self.puzzle, house)))
    }

    pub fn solution(&mut self) -> Result<Option<Solution>, Timeout> {
        self.solve(&[])
    }

    /// A solution in which the formula holds too.
    pub fn solution_where(&mut self, formula: &Formula) -> Result<Option<Solution>, Timeout> {
        let assumption = self.literal(formula)?;
        self.solve(&[assumption])
    }

    /// Every solution, once, in memory that does not grow with their number.
    ///
    /// It walks a tree of decisions depth first. The decisions that led to a solution admit no other, so flipping each
    /// in turn, last first, splits what remains into parts that do not overlap.
    pub fn solutions(&mut self) -> impl Iterator<Item = Result<Solution, Timeout>> {
        let (mut next, mut unflipped) = (Some(Vec::new()), Vec::new());
        let step = move || {
            let mut path = next.take()?;
            let found = self.solve(&path).transpose();
            if let Some(Ok(_)) = found {
                unflipped.extend(path.len()..self.search.trail.decisions.len());
                path.clone_from(&self.search.trail.decisions);
            }
            if let Some(last) = unflipped.pop().filter(|_| !matches!(found, Some(Err(_)))) {
                path.truncate(last + 1);
                path[last] = !path[last];
                next = Some(path);
            }
            Some(found)
        };
        std::iter::from_fn(step).flatten()
    }

    pub fn verdict(&mut self) -> Result<Verdict, Timeout> {
        Ok(Verdict::from_solutions(self.solutions().take(2).collect::<Result<Vec<_>, _>>()?))
    }

    /// The answer that this solution gives, if every solution gives it. Twins are all one answer.
    pub fn forced_answer(&mut self, lookup: Lookup, known: &Solution) -> Result<Option<Subject>, Timeout> {
        let answer = lookup.answer(known);
        let other = match answer {
            Subject::Value(value) if self.puzzle.is_twin(value) => {
                let twins = self.puzzle.list(value.category).twins().iter();
                Formula::all(twins.map(|place| Formula::differ(lookup.subject, value.category.value(place))))
            }
            _ => Formula::differ(lookup.subject, answer),
        };
        Ok(self.solution_where(&other)?.is_none().then_some(answer))
    }
}

/// The houses that each value has in some solution, given one of them.
pub fn options(puzzle: &Puzzle, known: &Solution, deadline: Deadline) -> Result<Options, Timeout> {
    let (mut engine, mut options) = (Engine::new(puzzle, deadline)?, Options::of(puzzle, known));
    include_swaps(puzzle, known.clone(), &mut options, deadline)?;
    for value in puzzle.values() {
        engine.look_near(known);
        while let Some(solution) = engine.solve(&[engine.view(value).among(!options.houses(value))])? {
            options.include(&solution);
            include_swaps(puzzle, solution, &mut options, deadline)?;
        }
    }
    Ok(options)
}

/// Most open cells show up by swapping two values of a solution, which is far cheaper than a search.
fn include_swaps(
    puzzle: &Puzzle,
    mut solution: Solution,
    options: &mut Options,
    deadline: Deadline,
) -> Result<(), Timeout> {
    for category in puzzle.categories().filter(|&category| Some(category) != puzzle.follows) {
        deadline.check()?;
        for (a, b) in puzzle.values_of(category).tuple_combinations() {
            solution.swap(a, b);
            let is_new = [a, b]
                .into_iter()
                .any(|value| !options.houses(value).contains(solution.house(value).index()));
            if is_new && puzzle.is_solved_by(&solution) {
                options.include(&solution);
            }
            solution.swap(a, b);
        }
    }
    Ok(())
}
