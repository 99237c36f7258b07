//! Makes puzzles: picks a solution, draws true clues until they force it, and then drops all it can.
//!
//! Only the dice and yes-or-no answers steer the choices, so a seed gives the same puzzle on any machine.

use std::collections::HashSet;

use itertools::Itertools;

use super::dice::Dice;
use super::draw::Deck;
use super::themes::Topic;
use crate::check::Checker;
use crate::constraint::Engine;
use crate::deadline::{Deadline, Timeout};
use crate::explain::{self, Difficulty, Grader};
use crate::puzzle::{
    Category, Clue, Layout, List, Lookup, Puzzle, Query, Question, Solution, Subject, Value, Verdict, Words,
};
use crate::write::{Cast, Hint, Naming, Role, Setting, Voice};

/// What a herring may say of somebody, one a line.
const HERRINGS: &str = include_str!("herrings.txt");
pub const MAX_HERRINGS: usize = 20;
/// How many solutions are tried before a size and level count as out of reach.
const MAX_ATTEMPTS: usize = 400;

pub struct Request {
    pub houses: usize,
    pub categories: usize,
    pub setting: Setting,
    /// Whether the story numbers the places from the top, or the like.
    pub is_mirrored: bool,
    pub cast: Cast,
    /// The word for a place, as a table's heading.
    pub place: Option<String>,
    /// In a grid, the place among `required` of the list that the rows follow.
    pub follows: usize,
    /// Every puzzle has these. Each has at least `houses` values.
    pub required: Vec<Topic>,
    /// The rest of its categories are drawn from these.
    pub optional: Vec<Topic>,
    /// At most [`MAX_HERRINGS`].
    pub herrings: usize,
}

#[derive(Clone)]
pub struct Made {
    pub puzzle: Puzzle,
    pub solution: Solution,
    pub voices: Vec<Voice>,
    /// What each clue says, and whether it is turned round.
    pub hints: Vec<(Hint, bool)>,
    /// Their labels and words. The clues' labels leave room for them.
    pub herrings: Vec<(String, String)>,
}

impl Request {
    pub fn naming<'a>(&self, puzzle: &'a Puzzle, voices: &[Voice]) -> Naming<'a> {
        Naming::new(puzzle, self.cast.clone(), voices.to_vec(), (self.setting, self.is_mirrored))
    }

    /// A puzzle with no clues yet, and the voices of its lists.
    pub fn frame(&self, dice: &mut Dice) -> Option<(Puzzle, Vec<Voice>)> {
        let drawn =
            dice.shuffled(0..self.optional.len()).into_iter().take(self.categories - self.required.len());
        let topics = self.required.iter().chain(drawn.sorted().map(|at| &self.optional[at])).collect_vec();
        let list = |Topic { list, voice }: &Topic| {
            let places = match voice.scale {
                // A run of amounts keeps its gaps even.
                Some(_) => {
                    (dice.below(list.values.len() - self.houses + 1)..).take(self.houses).collect_vec()
                }
                None => dice.shuffled(0..list.values.len()).into_iter().take(self.houses).sorted().collect(),
            };
            let mut drawn =
                List::new(list.name.clone(), places.iter().map(|&at| list.values[at].clone()).collect())?;
            drawn.is_of_people = list.is_of_people;
            Some(drawn)
        };
        let puzzle = Puzzle {
            follows: (self.setting == Setting::Grid).then_some(Category::at(self.follows)),
            layout: if self.setting == Setting::Circle {
                Layout::Circle { from: None }
            } else {
                Layout::Line
            },
            place: self.place.clone(),
            ..Puzzle::with_lists(topics.iter().copied().map(list).collect::<Option<_>>()?)
        };
        Some((puzzle, topics.iter().map(|topic| topic.voice.clone()).collect()))
    }
}

/// Makes puzzles until `accept` takes one. `None` if no such puzzle turns up.
pub fn generate<T>(
    request: &Request,
    level: Difficulty,
    mut dice: Dice,
    deadline: Deadline,
    mut accept: impl FnMut(Made) -> Result<Option<T>, Timeout>,
) -> Result<Option<T>, Timeout> {
    let Some((puzzle, voices)) = request.frame(&mut dice) else { return Ok(None) };
    let deck = Deck::new(request.setting, &voices, level);
    let mut maker = Maker { puzzle, voices, deck, hints: Vec::new(), level, dice, deadline };

    for _ in 0..MAX_ATTEMPTS {
        let Maker { puzzle, dice, .. } = &mut maker;
        let mut order = |category| match puzzle.follows == Some(category) {
            true => puzzle.houses().collect(),
            false => dice.shuffled(puzzle.houses()),
        };
        let houses = puzzle.categories().flat_map(&mut order).collect_vec();
        let solution = Solution::new(puzzle, |value| houses[value.index(request.houses)]);
        if maker.draw(&solution)?
            && maker.trim(&solution)?
            && explain::difficulty(&maker.puzzle, deadline)? == level
            && let Some(question) = maker.question(&solution)?
            && let Some(taken) = accept(maker.word(request, solution, question))?
        {
            return Ok(Some(taken));
        }
    }
    Ok(None)
}

struct Maker {
    /// Its clues are the hints' formulas.
    puzzle: Puzzle,
    voices: Vec<Voice>,
    deck: Deck,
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
                .filter_map(|_| self.deck.draw(&mut self.dice, &self.puzzle, solution));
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
    fn question(&mut self, solution: &Solution) -> Result<Option<Lookup>, Timeout> {
        let (puzzle, named) = (&self.puzzle, self.hints.iter().flat_map(|hint| hint.values()).counts());
        let names = puzzle.categories().find(|category| self.voices[category.index()].role == Role::Name);
        let names = names.or(puzzle.follows);
        let is_askable = |value: &Value| Some(value.category) != names || puzzle.lists.len() == 1;
        // The smallest grid has one clue, which tells all.
        let is_smallest = puzzle.follows.is_some() && puzzle.values().count() == 4;
        let askable = self.dice.shuffled(puzzle.values().filter(is_askable));
        for value in askable.into_iter().sorted_by_key(|value| named.get(value)) {
            let wanted = names.filter(|&names| names != value.category);
            let query = Lookup { subject: Subject::Value(value), wanted };
            let gives_away = |clue: &Clue| {
                Engine::with_clues(puzzle, [&clue.formula].into_iter(), self.deadline)?
                    .forced_answer(query, solution)
            };
            // With more than two houses, a clue says nothing certain of a value that it does not name.
            let may_tell = |hint: &Hint| puzzle.size() == 2 || hint.values().contains(&value);
            let telling = self.hints.iter().positions(may_tell).map(|at| gives_away(&puzzle.clues[at]));
            if is_smallest || !telling.process_results(|mut answers| answers.any(|own| own.is_some()))? {
                return Ok(Some(query));
            }
        }
        Ok(None)
    }

    fn word(&mut self, request: &Request, solution: Solution, question: Lookup) -> Made {
        let naming = request.naming(&self.puzzle, &self.voices);
        let hints = self.hints.iter().map(|&hint| (hint, self.dice.below(2) == 1)).collect_vec();
        let labels = self.dice.shuffled(1..=hints.len() + request.herrings);
        let (idle, real) = labels.split_at(request.herrings);

        let mut puzzle = self.puzzle.clone();
        for ((clue, &(hint, turned)), label) in puzzle.clues.iter_mut().zip(&hints).zip(real.iter().sorted())
        {
            (clue.label, clue.words) = (label.to_string(), Words::English(naming.sentence(hint, turned)));
        }
        puzzle.questions = vec![Question {
            text: naming.questions(question).swap_remove(0),
            query: Some(Query::Lookup(question)),
        }];
        // A habit that has the start of a listed word might be taken for a fact.
        let listed = puzzle
            .lists
            .iter()
            .flat_map(|list| list.values.iter().chain([&list.name]))
            .join(" ")
            .to_lowercase();
        let stem = |word: &str| word.chars().take(4).collect::<String>();
        let stems: HashSet<_> = listed.split([' ', '-']).map(stem).collect();
        let is_idle = |habit: &&str| habit.split(' ').all(|word| !stems.contains(&stem(word)));
        let habits = self.dice.shuffled(HERRINGS.lines()).into_iter().filter(is_idle);
        let people = self.dice.shuffled(puzzle.values());
        let remarks =
            people.into_iter().cycle().zip(habits).map(|(value, habit)| naming.remark(value, habit));
        let herrings = idle.iter().sorted().map(usize::to_string).zip(remarks).collect();
        Made { puzzle, solution, voices: self.voices.clone(), hints, herrings }
    }
}
