//! Generated puzzles, judged by the method that did not make them.

use itertools::{Itertools, iproduct};

use super::agreement::by_stages;
use crate::constraint::Engine;
use crate::deadline::Deadline;
use crate::explain::{self, Difficulty};
use crate::generate::{self, Dice, MAX_HERRINGS, Made, Request, Style, Theme, Topic, mean_the_same};
use crate::puzzle::{Puzzle, Solution, Verdict};
use crate::write::{Cast, Handout, Role, list_lines};
use crate::{read, readings};

const LEVELS: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];

fn request(topics: Vec<Topic>, style: Style, (houses, categories): (usize, usize)) -> Request {
    let (required, optional) =
        topics.into_iter().partition(|topic| topic.voice.role == Role::Name || topic.voice.scale.is_some());
    let (setting, place) = (style.setting(), style.setting().place().map(Into::into));
    Request {
        houses,
        categories,
        setting,
        is_mirrored: false,
        cast: Cast::people("person"),
        place,
        follows: 0,
        required,
        optional,
        herrings: 0,
    }
}

fn made(request: &Request, level: Difficulty, seed: u64) -> Made {
    generate::generate(request, level, Dice::new(seed), Deadline::NEVER, |made| Ok(Some(made)))
        .unwrap()
        .unwrap()
}

pub fn make(houses: usize, categories: usize, difficulty: Difficulty, seed: u64) -> (Puzzle, Solution) {
    let made = made(&request(Theme::classic(), Style::Houses, (houses, categories)), difficulty, seed);
    (made.puzzle, made.solution)
}

fn told(puzzle: &Puzzle, handout: &Handout) -> String {
    let clues = handout
        .clues(puzzle, crate::write::clue_line)
        .iter()
        .map(|(label, words)| format!("{label}. {words}"))
        .join("\n");
    format!(
        "{}\n{}\n\n{clues}\n\n{}\n",
        handout.story,
        list_lines(puzzle).join("\n"),
        puzzle.questions[0].text
    )
}

pub fn english(puzzle: &Puzzle) -> String {
    told(puzzle, &Handout { story: format!("There are {} houses.", puzzle.size()), ..Handout::default() })
}

/// It must mean the same, clue by clue, with nothing assumed, and with only the herrings set aside.
fn assert_reads_back(Made { puzzle, herrings, .. }: &Made, story: String, level: Difficulty) {
    let text = told(puzzle, &Handout { story, herrings: herrings.clone(), ..Handout::default() });
    let mut draft = read::puzzle(&text, &Deadline::NEVER).unwrap_or_else(|error| panic!("{text}{error:?}"));
    let set_aside = std::mem::take(&mut draft.set_aside);
    assert!(
        set_aside.iter().map(|aside| &aside.label).eq(herrings.iter().map(|herring| &herring.0)),
        "{text}"
    );
    assert!(readings::admit(&draft, readings::Claim::Certainty).is_ok(), "{text}");
    assert!(draft.doubts.is_empty() && draft.notes.is_empty(), "{text}{:?}{:?}", draft.doubts, draft.notes);
    let read = &draft.puzzle;
    assert_eq!(
        (list_lines(read), read.layout, read.follows),
        (list_lines(puzzle), puzzle.layout, puzzle.follows)
    );
    assert_eq!(read.questions, puzzle.questions, "{text}");
    for (read, meant) in read.clues.iter().zip_eq(&puzzle.clues) {
        assert!(
            read.label == meant.label && mean_the_same(puzzle, &read.formula, &meant.formula),
            "{:?}",
            meant.words
        );
    }
    assert_eq!(explain::difficulty(read, Deadline::NEVER), Ok(level), "{text}");
}

#[test]
fn each_has_one_solution_and_its_level() {
    let theme = Theme::all().next().unwrap();
    for (style, level, seed) in iproduct!(Style::ALL, LEVELS, 0..8) {
        let Made { puzzle, solution, .. } = made(&request(theme.topics(style), style, (4, 3)), level, seed);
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
fn every_theme_reads_back_in_every_style() {
    for (seed, (theme, style)) in Theme::all().cartesian_product(Style::ALL).enumerate() {
        for (size, level, herrings) in [
            ((8, 7), Difficulty::Easy, 0),
            ((6, 7), Difficulty::Hard, 0),
            ((5, 7), Difficulty::Medium, MAX_HERRINGS),
        ] {
            let request = Request { herrings, ..request(theme.topics(style), style, size) };
            let story = format!("{} {}", theme.story(style, size.0), style.scene(size.0));
            assert_reads_back(&made(&request, level, seed as u64), story, level);
        }
    }
}

#[test]
fn every_wording_of_the_plain_puzzle_reads_back() {
    let hard = (0..20).map(|seed| (6, Difficulty::Hard, seed));
    for (size, level, seed) in hard.chain((0..2).map(|seed| (12, Difficulty::Easy, seed))) {
        let made = made(&request(Theme::classic(), Style::Houses, (size, size)), level, seed);
        assert_reads_back(&made, format!("There are {size} houses."), level);
    }
}

#[test]
fn every_theme_is_whole() {
    assert!(Theme::all().count() >= 12);
    for theme in Theme::all() {
        for style in Style::ALL {
            let topics = theme.topics(style);
            assert!(
                !theme.title(style).is_empty() && theme.story(style, 3).starts_with("Three "),
                "{}",
                theme.name
            );
            assert!(
                topics.len() >= 7 && topics.iter().all(|topic| topic.list.values.len() >= 8),
                "{}",
                theme.name
            );
            assert_eq!(topics[0].voice.scale.is_some(), style == Style::Grid);
            let values = topics.iter().flat_map(|topic| &topic.list.values);
            assert!(values.map(|value| value.to_lowercase()).all_unique(), "{}", theme.name);
        }
    }
}

#[test]
fn each_way_to_finish_leaves_the_target_and_has_no_spare_hint() {
    let theme = Theme::all().nth(1).unwrap();
    for (style, seed) in iproduct!(Style::ALL, 0..4) {
        let Made { mut puzzle, solution, voices, .. } =
            made(&request(theme.topics(style), style, (5, 4)), Difficulty::Hard, seed);
        puzzle.clues.drain(..=seed as usize);
        let ways =
            generate::finishes(&puzzle, &solution, (style.setting(), &voices), &|_| true, Deadline::NEVER)
                .unwrap();
        assert!(ways.len() == 3 && ways.iter().all_unique(), "{ways:?}");
        for (way, dropped) in ways.iter().flat_map(|way| (0..=way.len()).map(move |dropped| (way, dropped))) {
            let kept = way.iter().enumerate().filter(|(at, _)| *at != dropped);
            let added = kept.map(|(_, hint)| hint.formula(puzzle.size())).collect_vec();
            let mut engine =
                Engine::with_clues(&puzzle, puzzle.formulas().chain(&added), Deadline::NEVER).unwrap();
            assert_eq!(engine.verdict() == Ok(Verdict::Unique(solution.clone())), dropped == way.len());
        }
    }
}
