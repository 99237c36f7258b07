//! Makes puzzles: picks a solution, draws true clues until they force it, and then drops all it can.
//!
//! Only the dice and yes-or-no answers steer the choices, so a seed gives the same puzzle on any machine.

mod hints;
mod themes;

use std::collections::HashSet;

use itertools::Itertools;

pub use themes::{Theme, built_in};

use crate::check::Checker;
use crate::constraint::Engine;
use crate::deadline::{Deadline, Timeout};
use crate::explain::{self, Difficulty, Grader};
use crate::puzzle::{
    Clue, Formula, List, Lookup, Puzzle, Query, Question, Solution, Subject, Value, Verdict, Words,
};
use hints::Hint;
use themes::Voice;

/// How many solutions are tried before a size and level count as out of reach.
const MAX_ATTEMPTS: usize = 400;

pub struct Dice(oorandom::Rand32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(oorandom::Rand32::new(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.rand_range(0..bound as u32) as usize
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items = items.into_iter().collect_vec();
        (1..items.len()).rev().for_each(|at| items.swap(at, self.below(at + 1)));
        items
    }
}

pub struct Request {
    pub houses: usize,
    pub categories: usize,
    pub difficulty: Difficulty,
    /// Every puzzle has these. Each has at least `houses` values.
    pub required: Vec<Theme>,
    /// The rest of its categories are drawn from these.
    pub optional: Vec<Theme>,
}

/// `None` if no such puzzle turns up.
pub fn generate(
    request: &Request,
    seed: u64,
    deadline: Deadline,
) -> Result<Option<(Puzzle, Solution)>, Timeout> {
    let mut dice = Dice::new(seed);
    let drawn = dice
        .shuffled(0..request.optional.len())
        .into_iter()
        .take(request.categories - request.required.len())
        .sorted();
    let themes = request.required.iter().chain(drawn.map(|at| &request.optional[at])).collect_vec();
    let mut list = |theme: &&Theme| {
        let places = dice.shuffled(0..theme.list.values.len()).into_iter().take(request.houses).sorted();
        List::new(theme.list.name.clone(), places.map(|place| theme.list.values[place].clone()).collect())
    };
    let Some(lists) = themes.iter().map(&mut list).collect() else { return Ok(None) };
    let voices = themes.iter().map(|theme| theme.voice.clone()).collect_vec();
    let mut maker = Maker {
        puzzle: Puzzle::with_lists(lists),
        hints: Vec::new(),
        level: request.difficulty,
        dice,
        deadline,
    };

    for _ in 0..MAX_ATTEMPTS {
        let houses =
            maker.puzzle.categories().flat_map(|_| maker.dice.shuffled(maker.puzzle.houses())).collect_vec();
        let solution = Solution::new(&maker.puzzle, |value| houses[value.index(request.houses)]);
        if maker.draw(&solution)?
            && maker.trim(&solution)?
            && explain::difficulty(&maker.puzzle, deadline)? == request.difficulty
            && let Some(question) = maker.question(&solution, &voices)?
        {
            maker.word(&voices);
            maker.puzzle.questions = vec![question];
            return Ok(Some((maker.puzzle, solution)));
        }
    }
    Ok(None)
}

struct Maker {
    /// Its clues are the hints' formulas.
    puzzle: Puzzle,
    hints: Vec<Hint>,
    level: Difficulty,
    dice: Dice,
    deadline: Deadline,
}

impl Maker {
    fn set(&mut self, hints: Vec<Hint>) {
        let size = self.puzzle.size();
        let clue = |hint: &Hint| Clue {
            label: String::new(),
            words: Words::English(String::new()),
            formula: hint.formula(size),
        };
        (self.puzzle.clues, self.hints) = (hints.iter().map(clue).collect(), hints);
    }

    /// Draws hints until the rules of the level fill the grid. For a hard puzzle, that is a quick way to a unique start.
    fn draw(&mut self, solution: &Solution) -> Result<bool, Timeout> {
        let (mut hints, mut named, cells) = (Vec::new(), HashSet::new(), self.puzzle.values().count());
        for round in 0..40 {
            let drawn = (0..if round == 0 { 2 * cells } else { cells / 2 + 1 })
                .filter_map(|_| Hint::draw(&mut self.dice, &self.puzzle, solution, self.level));
            hints.extend(drawn.filter(|hint| named.insert(hint.values())));
            self.set(hints.clone());
            if Grader::new(&self.puzzle, self.deadline)?.grade(&|_| true, self.level)? < Difficulty::Hard {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Drops each hint, in a random order, that the puzzle can do without at its level.
    fn trim(&mut self, solution: &Solution) -> Result<bool, Timeout> {
        let (grader, checker) = (
            Grader::new(&self.puzzle, self.deadline)?,
            Checker { puzzle: &self.puzzle, deadline: self.deadline },
        );
        let mut kept = vec![true; self.hints.len()];
        for clue in self.dice.shuffled(0..kept.len()) {
            kept[clue] = false;
            kept[clue] = match self.level {
                Difficulty::Hard => {
                    !checker.implies(kept.iter().positions(|&kept| kept), &[clue], solution)?
                }
                level => grader.grade(&|clue| kept[clue], level)? > level,
            };
        }
        let hints = self.dice.shuffled(kept.iter().positions(|&kept| kept).map(|clue| self.hints[clue]));
        self.set(hints);
        // The rules and the engine share no code, so this checks them both.
        Ok(self.level == Difficulty::Hard
            || Engine::new(&self.puzzle, self.deadline)?.verdict()? == Verdict::Unique(solution.clone()))
    }

    /// Asks about a value that the clues name least, and that no one clue answers for.
    fn question(&mut self, solution: &Solution, voices: &[Voice]) -> Result<Option<Question>, Timeout> {
        let (puzzle, named) = (&self.puzzle, self.hints.iter().flat_map(|hint| hint.values()).counts());
        let names = puzzle.categories().find(|category| voices[category.index()].is_name);
        let is_askable = |value: &Value| Some(value.category) != names || puzzle.lists.len() == 1;
        for value in self
            .dice
            .shuffled(puzzle.values().filter(is_askable))
            .into_iter()
            .sorted_by_key(|value| named.get(value))
        {
            let wanted = names.filter(|&names| names != value.category);
            let query = Lookup { subject: Subject::Value(value), wanted };
            let gives_away = |clue: &Clue| {
                Engine::with_clues(puzzle, [&clue.formula].into_iter(), self.deadline)?
                    .forced_answer(query, solution)
            };
            // With more than two houses, a clue says nothing certain of a value that it does not name.
            let telling = puzzle
                .clues
                .iter()
                .zip(&self.hints)
                .filter(|(_, hint)| puzzle.size() == 2 || hint.values().contains(&value));
            if telling
                .map(|(clue, _)| gives_away(clue))
                .fold_ok(false, |any, answer| any || answer.is_some())?
            {
                continue;
            }
            let say = |pattern: &str| pattern.replace("{}", puzzle.name(value));
            let voice = &voices[value.category.index()];
            let text = if wanted.is_some() {
                format!("Who {}?", say(&voice.has))
            } else {
                format!("Where does {} live?", say(&voice.person))
            };
            return Ok(Some(Question { text, query: Some(Query::Lookup(query)) }));
        }
        Ok(None)
    }

    fn word(&mut self, voices: &[Voice]) {
        for (at, hint) in self.hints.iter().enumerate() {
            let words = Words::English(hint.sentence(&self.puzzle, voices, self.dice.below(2) == 1));
            (self.puzzle.clues[at].label, self.puzzle.clues[at].words) = ((at + 1).to_string(), words);
        }
    }
}

/// Whether two formulas hold in the same arrangements of a puzzle's values.
pub fn mean_the_same(puzzle: &Puzzle, a: &Formula, b: &Formula) -> bool {
    let differ = Formula::Xor(vec![a.clone(), b.clone()]);
    a == b
        || Engine::with_clues(puzzle, [&differ].into_iter(), Deadline::NEVER)
            .and_then(|mut engine| engine.solution())
            == Ok(None)
}
