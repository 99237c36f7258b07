//! Every step of an explanation, verified by brute force from its facts in exact notation.

use itertools::Itertools;

use super::random;
use crate::deadline::Deadline;
use crate::puzzle::{Formula, Puzzle, Solution};
use crate::write::{self, Naming};
use crate::{explain, read};

#[derive(Clone)]
struct Claim {
    clues: Vec<usize>,
    uses: Vec<usize>,
    facts: Vec<Formula>,
    supposes: bool,
}

fn claims(puzzle: &Puzzle) -> Vec<Claim> {
    let (naming, options) = (Naming::new(puzzle), random::options(puzzle, &random::brute_force(puzzle)));
    let frame = write::show(&Puzzle { clues: Vec::new(), ..puzzle.clone() }, &[]);
    let claim = |step: &explain::Step| {
        let told = naming.step(step);
        assert!(!told.text.is_empty() && told.suppose.is_some() != told.because.is_empty());
        let facts = read::puzzle(&format!("{frame}\n{}", naming.formulas(step).join("\n")), &Deadline::NEVER)
            .unwrap()
            .puzzle
            .formulas()
            .cloned()
            .collect();
        Claim { clues: step.clues(), uses: step.uses.clone(), facts, supposes: told.suppose.is_some() }
    };
    explain::steps(puzzle, options.as_ref(), Deadline::NEVER).unwrap().iter().map(claim).collect()
}

fn is_sound(puzzle: &Puzzle, grids: &[Solution], claims: &[Claim]) -> bool {
    claims.iter().enumerate().all(|(at, claim)| {
        let given = claim
            .clues
            .iter()
            .map(|&clue| &puzzle.clues[clue].formula)
            .chain(claim.uses.iter().flat_map(|&used| &claims[used].facts));
        let mut allowed =
            grids.iter().filter(|grid| given.clone().all(|formula| formula.holds(puzzle, grid)));
        !claim.facts.is_empty()
            && claim.uses.iter().all(|&used| used < at)
            && (claim.supposes || claim.clues.len() <= 2)
            && allowed.all(|grid| claim.facts.iter().all(|fact| fact.holds(puzzle, grid)))
    })
}

#[test]
fn steps_follow_and_go_as_far_as_the_clues() {
    let mut suppositions = 0;
    for seed in 0..800 {
        let puzzle = random::small(seed);
        let (grids, claims) = (random::arrangements(&puzzle), claims(&puzzle));
        assert!(is_sound(&puzzle, &grids, &claims), "seed {seed}: {}", write::show(&puzzle, &[]));
        let left = grids
            .into_iter()
            .filter(|grid| claims.iter().flat_map(|claim| &claim.facts).all(|fact| fact.holds(&puzzle, grid)))
            .collect_vec();
        let named = |solutions: &[Solution]| {
            let values = puzzle.values().filter(|&value| !puzzle.is_twin(value));
            random::options(&puzzle, solutions).map(|all| values.map(|value| all.houses(value)).collect_vec())
        };
        assert_eq!(named(&left), named(&random::brute_force(&puzzle)), "seed {seed}");
        suppositions += claims.iter().filter(|claim| claim.supposes).count();
    }
    assert!(suppositions > 20, "{suppositions}");
}

#[test]
fn forged_steps_are_rejected() {
    let text =
        "There are 3 houses.\nName: a, b, c\nPet: x, y, z\n1. a = 1\n2. |a - x| = 1\n3. b = x\n4. y > z\n";
    let puzzle = read::puzzle(text, &Deadline::NEVER).unwrap().puzzle;
    let (grids, honest) = (random::arrangements(&puzzle), claims(&puzzle));
    assert!(is_sound(&puzzle, &grids, &honest) && honest.len() > 3);
    let forgeries: [fn(&mut Claim); 3] = [
        |claim| claim.facts[0] = claim.facts[0].clone().negated(),
        |claim| (claim.clues, claim.uses) = (Vec::new(), Vec::new()),
        |claim| claim.clues = vec![0, 1, 2, 3],
    ];
    for (at, forge) in (0..honest.len()).cartesian_product(forgeries) {
        let mut forged = honest.clone();
        forge(&mut forged[at]);
        assert!(!is_sound(&puzzle, &grids, &forged), "step {at}");
    }
}

#[test]
fn a_clue_too_large_for_the_rules_is_still_used() {
    let parity = ["a = 1", "b = 1", "x = 2", "y = 3", "a = x", "b < y", "c = z"].join(" xor ");
    let puzzle = read::puzzle(
        &format!("Name: a, b, c\nPet: x, y, z\n1. a < b\n2. x < y and y < z\n3. {parity}\n"),
        &Deadline::NEVER,
    )
    .unwrap()
    .puzzle;
    let claims = claims(&puzzle);
    assert!(is_sound(&puzzle, &random::arrangements(&puzzle), &claims));
    assert!(claims.iter().any(|claim| claim.clues.contains(&2)));
}
