//! Marks an answer against the solution that lies nearest to it.

use itertools::Itertools;

use super::claims::Answer;
use super::names::Names;
use super::replies::Reply;
use super::sheet::{Entry, cell_count};
use super::words::Word;
use crate::constraint::Engine;
use crate::deadline::{Deadline, Timeout};
use crate::puzzle::{Category, Formula, Solution, UNNAMED};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Right,
    Wrong,
    /// It has blanks, and no mistake.
    Partial,
    /// No answer was found.
    Unreadable,
}

impl Mark {
    pub fn name(self) -> &'static str {
        ["right", "wrong", "partial", "unreadable"][self as usize]
    }
}

/// A part of the puzzle that an answer may give.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Grid,
    Questions,
}

#[derive(Debug, PartialEq)]
pub enum Mistake {
    /// `row` counts from 1. In a row that is one too many, every cell is a mistake.
    Cell {
        row: usize,
        category: Category,
        given: String,
        is_extra: bool,
    },
    /// A sentence that is false, and fills no cell.
    Statement(String),
    Reply {
        question: usize,
        given: String,
    },
}

#[derive(Debug)]
pub struct Marks {
    pub mark: Mark,
    /// Whether `right` and `blank` count questions, and not cells.
    pub counts_questions: bool,
    pub right: usize,
    pub blank: usize,
    /// How many of the grid's cells are right, and how many it has, whatever the answer gives.
    pub cells: [usize; 2],
    /// From 0 to 1.
    pub score: f64,
    pub mistakes: Vec<Mistake>,
    /// The indices of the clues that cannot hold together with what the answer claims.
    pub broken: Vec<usize>,
    /// The solution by which it was marked.
    pub nearest: Solution,
}

pub struct Marker<'a, 'p> {
    pub names: &'a Names<'p>,
    /// One solution, or two if there are several.
    pub solutions: &'a [Solution],
    /// For each question, the answer that every solution gives. It may be left empty.
    pub key: &'a [Option<String>],
    /// With none, either will do.
    pub required: Option<Part>,
    pub deadline: Deadline,
}

impl Marker<'_, '_> {
    pub fn mark(&self, answer: Option<&Answer>) -> Result<Marks, Timeout> {
        let (puzzle, nothing) = (self.names.puzzle, Answer { has_grid: true, ..Answer::default() });
        let (is_found, answer) = (answer.is_some(), answer.unwrap_or(&nothing));
        let mut claims = answer.known();
        claims.extend(answer.replies.iter().filter_map(|reply| reply.formula.clone()));
        let solution = match self.solutions {
            [only] => only.clone(),
            several => self.fit(&mut Engine::new(puzzle, self.deadline)?, several[0].clone(), &claims)?.1,
        };

        let mut mistakes = Vec::new();
        let cells = self.cells(answer, &solution, &mut mistakes);
        let false_facts = answer.facts.iter().filter(|fact| !fact.formula.holds(puzzle, &solution));
        mistakes.extend(false_facts.map(|fact| fact.words.clone()).unique().map(Mistake::Statement));
        let questions = self.replies(answer, &solution, &mut mistakes);
        mistakes.extend(answer.says_unsolvable.then(|| Mistake::Statement("There is no solution".into())));
        let has_grid = self.required.map_or(answer.has_grid, |part| part == Part::Grid);
        let [right, blank] = if has_grid { cells } else { questions };
        let mark = match () {
            () if !is_found => Mark::Unreadable,
            () if !mistakes.is_empty() => Mark::Wrong,
            () if blank > 0 || right == 0 => Mark::Partial,
            () => Mark::Right,
        };
        let broken = self.broken(claims, solution.clone())?;
        Ok(Marks {
            mark,
            counts_questions: !has_grid,
            cells: [cells[0], cell_count(puzzle)],
            score: right as f64 / (right + blank + mistakes.len()).max(1) as f64,
            right,
            blank,
            mistakes,
            broken,
            nearest: solution,
        })
    }

    /// As many of the claims as can hold together, the earlier ones first, and a solution in which they do.
    fn fit(
        &self,
        engine: &mut Engine,
        mut solution: Solution,
        claims: &[Formula],
    ) -> Result<(Vec<Formula>, Solution), Timeout> {
        if !claims.is_empty()
            && let Some(all) = engine.solution_where(&Formula::all(claims.to_vec()))?
        {
            return Ok((claims.to_vec(), all));
        }
        let mut kept = Vec::new();
        for claim in claims {
            kept.push(claim.clone());
            if !claim.holds(self.names.puzzle, &solution) {
                match engine.solution_where(&Formula::all(kept.clone()))? {
                    Some(other) => solution = other,
                    None => drop(kept.pop()),
                }
            }
        }
        Ok((kept, solution))
    }

    /// Returns how many are right and how many blank. A value that the puzzle never names is not asked for.
    fn cells(&self, answer: &Answer, solution: &Solution, mistakes: &mut Vec<Mistake>) -> [usize; 2] {
        let (puzzle, mut right, mut blank) = (self.names.puzzle, 0, 0);
        let spelt = |entry: &Entry| match entry {
            Entry::Value(value) => puzzle.name(*value).to_owned(),
            Entry::Other(_, words) => words.clone(),
        };
        // Where there are several solutions, a cell may rightly be left open.
        let filled = answer.cells.iter().filter(|cell| self.solutions.len() == 1 || !cell.1.is_open());
        let entries = filled.map(|(house, entry)| ((*house, entry.category()), entry)).into_group_map();
        for (house, category) in puzzle.houses().cartesian_product(puzzle.categories()) {
            let (value, given) = (solution.value(house, category), entries.get(&(house, category)));
            let (given, is_unnamed) = (given.map_or(&[][..], Vec::as_slice), puzzle.name(value) == UNNAMED);
            let is_right = |entry: &&Entry| match entry {
                Entry::Value(given) => *given == value,
                Entry::Other(_, words) => is_unnamed && !self.names.words(words).iter().any(Word::names),
            };
            if !given.iter().all(is_right) {
                let given = given.iter().map(|entry| spelt(entry)).unique().join(", ");
                mistakes.push(Mistake::Cell { row: house.number(), category, given, is_extra: false });
            } else if !is_unnamed && Some(category) != puzzle.follows {
                *if given.is_empty() { &mut blank } else { &mut right } += 1;
            }
        }
        for (row, entry) in &answer.extras {
            let (category, given) = (entry.category(), spelt(entry));
            mistakes.push(Mistake::Cell { row: *row, category, given, is_extra: true });
        }
        [right, blank]
    }

    /// Returns how many are right and how many blank. A question that has no answer is not counted.
    fn replies(&self, answer: &Answer, solution: &Solution, mistakes: &mut Vec<Mistake>) -> [usize; 2] {
        let (puzzle, mut right, mut blank) = (self.names.puzzle, 0, 0);
        for &(question, query) in &self.names.queries {
            let looked_up = query.lookup().map(|lookup| puzzle.spell(lookup.answer(solution)));
            let Some(key) = looked_up.or_else(|| self.key.get(question).cloned()?) else { continue };
            let given = answer.replies.iter().filter(|reply| reply.question == question).collect_vec();
            let is_in_key =
                |reply: &&Reply| reply.question == question && key.split(", ").any(|own| own == reply.gist);
            let denied =
                answer.denied.iter().filter(is_in_key).map(|own| format!("not {}", own.words)).collect_vec();
            let is_right =
                |own: &&Reply| own.gist == key && own.formula.iter().all(|own| own.holds(puzzle, solution));
            if !denied.is_empty() || !given.iter().all(is_right) {
                let given = given.iter().map(|reply| &reply.words).chain(&denied).unique().join(", ");
                mistakes.push(Mistake::Reply { question, given });
            } else {
                *if given.is_empty() { &mut blank } else { &mut right } += 1;
            }
        }
        [right, blank]
    }

    /// Where claims clash with each other, as when a value is given twice, the false ones are kept.
    fn broken(&self, mut claims: Vec<Formula>, solution: Solution) -> Result<Vec<usize>, Timeout> {
        let puzzle = self.names.puzzle;
        if claims.iter().all(|claim| claim.holds(puzzle, &solution)) {
            return Ok(Vec::new());
        }
        claims.sort_by_cached_key(|claim| claim.holds(puzzle, &solution));
        let mut unclued = Engine::with_clues(puzzle, std::iter::empty(), self.deadline)?;
        let (kept, witness) = self.fit(&mut unclued, solution, &claims)?;
        let (mut engine, mut broken) = (Engine::with_clues(puzzle, kept.iter(), self.deadline)?, Vec::new());
        for (at, clue) in puzzle.formulas().enumerate() {
            if !clue.holds(puzzle, &witness) && engine.solution_where(clue)?.is_none() {
                broken.push(at);
            }
        }
        Ok(broken)
    }
}
