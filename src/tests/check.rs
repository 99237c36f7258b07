//! What `check` finds, against brute force.

use std::iter::repeat;

use itertools::Itertools;

use super::random;
use crate::check::{Checker, Repairs};
use crate::deadline::Deadline;
use crate::puzzle::Formula;

#[test]
fn findings_match_brute_force() {
    for seed in 0..600 {
        let puzzle = random::small(seed);
        let (grids, all) = (random::arrangements(&puzzle), 0..puzzle.clues.len());
        let count = |clues: &[usize]| {
            grids
                .iter()
                .filter(|grid| clues.iter().all(|&at| puzzle.clues[at].formula.holds(&puzzle, grid)))
                .count()
        };
        let without =
            |clues: &[usize], gone| count(&clues.iter().copied().filter(|&clue| clue != gone).collect_vec());
        let (checker, every) =
            (Checker { puzzle: &puzzle, deadline: Deadline::NEVER }, all.clone().collect_vec());
        match &random::brute_force(&puzzle)[..] {
            [] => {
                let conflict = checker.clash_with(&[]).unwrap();
                assert!(
                    count(&conflict) == 0 && conflict.iter().all(|&clue| without(&conflict, clue) > 0),
                    "seed {seed}"
                );
                let expected = all.map(|clue| (without(&every, clue), clue)).filter(|(left, _)| *left > 0);
                let expected = expected.map(|(left, clue)| (left > 1, clue)).sorted().collect_vec();
                let Repairs { to_one, to_several } = checker.repairs(&conflict).unwrap();
                let found = repeat(false).zip(to_one).chain(repeat(true).zip(to_several));
                assert_eq!(found.collect_vec(), expected, "seed {seed}");
            }
            [only] => assert_eq!(
                checker.spare(only).unwrap(),
                all.filter(|&clue| without(&every, clue) == 1).collect_vec(),
                "seed {seed}"
            ),
            several => {
                assert_eq!(
                    checker.count().unwrap(),
                    (several.len() <= 1000).then_some(several.len()),
                    "seed {seed}"
                );
                let mut mended = puzzle.clone();
                for (value, house) in
                    checker.additions(&several[0], &random::options(&puzzle, several).unwrap()).unwrap()
                {
                    random::push(&mut mended, Formula::same(value, house));
                }
                assert_eq!(random::brute_force(&mended), several[..1], "seed {seed}");
            }
        }
    }
}
