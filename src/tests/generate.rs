//! Generated puzzles, judged by the method that did not make them.

use itertools::Itertools;

use super::agreement::by_stages;
use crate::deadline::Deadline;
use crate::explain::{self, Difficulty};
use crate::generate::{Request, built_in, generate, mean_the_same};
use crate::puzzle::{Puzzle, Solution};
use crate::read;
use crate::write::{clue_words, list_lines};

pub fn make(houses: usize, categories: usize, difficulty: Difficulty, seed: u64) -> (Puzzle, Solution) {
    let mut optional = built_in();
    let request = Request { houses, categories, difficulty, required: vec![optional.remove(0)], optional };
    generate(&request, seed, Deadline::NEVER).unwrap().unwrap()
}

pub fn english(puzzle: &Puzzle) -> String {
    let clues = puzzle
        .clues
        .iter()
        .map(|clue| format!("{}. {}", clue.label, clue_words(clue, &puzzle.notation())))
        .join("\n");
    format!(
        "There are {} houses.\n{}\n\n{clues}\n\n{}\n",
        puzzle.size(),
        list_lines(puzzle).join("\n"),
        puzzle.questions[0].text
    )
}

#[test]
fn each_has_one_solution_and_its_level() {
    let levels = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];
    for ((houses, categories), level, seed) in itertools::iproduct!([(4, 3), (3, 4), (5, 2)], levels, 0..8) {
        let (puzzle, solution) = make(houses, categories, level, seed);
        assert_eq!(by_stages(&puzzle), [solution]);
        assert_eq!(explain::difficulty(&puzzle, Deadline::NEVER), Ok(level));
        for at in (0..puzzle.clues.len()).filter(|_| level == Difficulty::Hard) {
            let mut fewer = puzzle.clone();
            fewer.clues.remove(at);
            assert!(by_stages(&fewer).len() > 1, "clue {at} of seed {seed} is spare");
        }
    }
}

#[test]
fn every_wording_of_every_theme_reads_back() {
    for (houses, categories, level, seed) in (0..40)
        .map(|seed| (6, 6, Difficulty::Hard, seed))
        .chain((0..3).map(|seed| (12, 12, Difficulty::Easy, seed)))
    {
        let (puzzle, _) = make(houses, categories, level, seed);
        let draft = read::puzzle(&english(&puzzle), &Deadline::NEVER).unwrap();
        assert!(draft.doubts.is_empty() && draft.notes.is_empty(), "{:?}", draft.notes);
        assert_eq!(
            (crate::write::list_lines(&draft.puzzle), &draft.puzzle.questions),
            (crate::write::list_lines(&puzzle), &puzzle.questions)
        );
        for (read, meant) in draft.puzzle.clues.iter().zip_eq(&puzzle.clues) {
            assert!(mean_the_same(&puzzle, &read.formula, &meant.formula), "{:?}", meant.words);
        }
    }
}

#[test]
fn no_value_is_in_two_categories() {
    let themes = built_in();
    assert!(themes.len() >= 10 && themes.iter().all(|theme| theme.list.values.len() >= 10));
    assert!(
        themes.iter().flat_map(|theme| &theme.list.values).map(|value| value.to_lowercase()).all_unique()
    );
}
