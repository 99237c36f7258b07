//! The two methods agree with each other and with brute force.

use itertools::Itertools;

use super::random;
use crate::constraint::{self, Engine};
use crate::deadline::Deadline;
use crate::generate::Dice;
use crate::puzzle::*;
use crate::{life_1962, read, staged};

pub fn by_stages(puzzle: &Puzzle) -> Vec<Solution> {
    let mut found = Vec::new();
    staged::solve(puzzle, Deadline::NEVER, &mut |solution| found.push(solution)).unwrap();
    found.into_iter().sorted().collect()
}

fn by_constraints(puzzle: &Puzzle) -> Vec<Solution> {
    Engine::new(puzzle, Deadline::NEVER).unwrap().solutions().map(Result::unwrap).sorted().collect()
}

#[test]
fn small_puzzles() {
    let mut kinds = [0; 3];
    for seed in 0..3000 {
        let puzzle = random::small(seed);
        let expected = random::brute_force(&puzzle);
        assert_eq!(by_stages(&puzzle), expected, "seed {seed}");
        assert_eq!(by_constraints(&puzzle), expected, "seed {seed}");
        let options =
            expected.first().map(|known| constraint::options(&puzzle, known, Deadline::NEVER).unwrap());
        assert_eq!(options, random::options(&puzzle, &expected), "seed {seed}");
        kinds[expected.len().min(2)] += 1;
    }
    assert!(kinds.iter().all(|&count| count > 300), "{kinds:?}");
}

/// A wrong learnt clause loses solutions, so each puzzle is built around one that must be found.
#[test]
fn learning_loses_no_solution() {
    let mut conflicts = 0;
    for seed in 0..200 {
        let mut dice = Dice::new(seed);
        let mut puzzle = random::frame(5 + dice.below(3), 3 + dice.below(3));
        let hidden = random::arrangement(&mut dice, &puzzle);
        let values = puzzle.values().collect_vec();
        while puzzle.clues.len() < 2 * values.len() {
            let [a, b, c] = [(); 3].map(|()| values[dice.below(values.len())]);
            let weak = [
                Formula::compare(a, Op::Lt, b),
                Formula::distance(a, b, Op::Eq, 1 + dice.below(2)),
                compare(Sum::from(a) + b, Op::ALL[dice.below(6)], Sum::from(c) + c, &puzzle).unwrap(),
                Formula::Xor(vec![Formula::same(a, b), Formula::right_of(a, c, 1)]),
                Formula::compare(
                    Quantity::Amount(Category::at(1), a),
                    Op::Lt,
                    Quantity::Amount(Category::at(1), b),
                ),
            ];
            if let Some(formula) = dice.shuffled(weak).pop().filter(|formula| formula.holds(&puzzle, &hidden))
            {
                random::push(&mut puzzle, formula);
            }
        }
        let mut engine = Engine::new(&puzzle, Deadline::NEVER).unwrap();
        let found = engine.solutions().take(5000).map(Result::unwrap).collect_vec();
        assert!(found.len() == 5000 || found.contains(&hidden), "seed {seed}");
        assert!(
            found.iter().all_unique() && found.iter().all(|solution| puzzle.is_solved_by(solution)),
            "seed {seed}"
        );
        conflicts += engine.conflicts();
    }
    assert!(conflicts > 1000, "{conflicts}");
}

#[test]
fn restarts_and_forgetting_keep_the_one_solution() {
    let mut most = 0;
    for text in [
        include_str!("../../tests/bench/puzzles/loose-10x10.txt"),
        include_str!("../../tests/bench/puzzles/direct-15x15.txt"),
    ] {
        let mut puzzle = read::puzzle(text, &Deadline::NEVER).unwrap().puzzle;
        let mut engine = Engine::new(&puzzle, Deadline::NEVER).unwrap();
        let Verdict::Unique(only) = engine.verdict().unwrap() else {
            panic!("the puzzle was made with one solution")
        };
        assert!(puzzle.is_solved_by(&only));
        most = most.max(engine.conflicts());

        puzzle.clues = Dice::new(1).shuffled(puzzle.clues);
        assert_eq!(by_constraints(&puzzle), std::slice::from_ref(&only));
        let value = Category::at(0).value(0);
        random::push(&mut puzzle, Formula::differ(value, only.house(value)));
        assert_eq!(by_constraints(&puzzle), []);
    }
    assert!(most > 2000, "{most} conflicts are too few to restart and forget");
}

#[test]
fn the_1962_puzzle_with_a_clue_dropped_or_loosened() {
    let counts = |puzzle: &Puzzle| {
        assert_eq!(by_stages(puzzle), by_constraints(puzzle));
        by_stages(puzzle).len()
    };
    let without = |at| {
        let mut puzzle = life_1962::puzzle();
        puzzle.clues.remove(at);
        counts(&puzzle)
    };
    assert_eq!((0..14).map(without).collect_vec(), [25, 10, 8, 14, 31, 16, 22, 6, 42, 2, 10, 20, 9, 32]);
    let mut puzzle = life_1962::puzzle();
    puzzle.clues[4].formula = Formula::compare(Category::at(0).value(1), Op::Gt, Category::at(0).value(2));
    assert_eq!(counts(&puzzle), 11);
}

#[test]
fn too_many_values_for_their_houses_take_no_search() {
    let crowded = |size, houses: usize, quantity: fn(Value) -> Term| {
        let mut puzzle = random::frame(size, 3);
        for value in puzzle.values_of(Category::at(0)).take(houses + 1) {
            random::push(&mut puzzle, Formula::compare(quantity(value), Op::Le, House::at(houses - 1)));
        }
        let mut engine = Engine::new(&puzzle, Deadline::NEVER).unwrap();
        assert!(engine.verdict() == Ok(Verdict::None) && engine.conflicts() < 10, "{size} {houses}");
    };
    crowded(20, 19, Term::from);
    crowded(32, 19, Term::from);
    crowded(24, 19, |value| Term::from(Quantity::Amount(Category::at(2), value)).plus(Number::ONE));
}

#[test]
fn forged_solutions_fail_the_check() {
    let puzzle = life_1962::puzzle();
    let only = by_stages(&puzzle).remove(0);
    for (a, b) in puzzle.values().tuple_combinations().filter(|(a, b)| a.category == b.category) {
        let swapped = Solution::new(&puzzle, |value| {
            only.house(if value == a {
                b
            } else if value == b {
                a
            } else {
                value
            })
        });
        let doubled = Solution::new(&puzzle, |value| only.house(if value == a { b } else { value }));
        assert!(!puzzle.is_solved_by(&swapped) && !puzzle.is_solved_by(&doubled));
    }
}

#[test]
fn a_table_has_the_partners_of_each_index() {
    for seed in 0..300 {
        let mut dice = Dice::new(seed);
        let mut puzzle = random::frame([1, 2, 5, 32][seed as usize % 4], 3);
        puzzle.layout = [Layout::Line, Layout::Circle { from: None }, Layout::Rows(1)][dice.below(3)];
        if let Formula::Atom(atom) = random::formula(&mut dice, &puzzle, 0) {
            let mut table = vec![Set::EMPTY; puzzle.size()];
            atom.fill(&mut table, &puzzle);
            assert_eq!(
                table,
                (0..puzzle.size()).map(|index| atom.partners(index, &puzzle)).collect_vec(),
                "{atom:?}"
            );
        }
    }
}
