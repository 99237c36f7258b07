//! Every step of an explanation, verified by brute force from its facts in exact notation.

use itertools::Itertools;

use super::random;
use crate::constraint::Engine;
use crate::deadline::Deadline;
use crate::explain::{Axis, Fact, Step};
use crate::generate::Dice;
use crate::puzzle::{Formula, Options, Pair, Puzzle, Solution, Subject};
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
    let options = random::options(puzzle, &random::brute_force(puzzle));
    claims_of(puzzle, &explain::steps(puzzle, options.as_ref(), usize::MAX, Deadline::NEVER).unwrap().steps)
}

fn claims_of(puzzle: &Puzzle, steps: &[Step]) -> Vec<Claim> {
    let draft = read::Draft::from(puzzle.clone());
    let (naming, frame) = (Naming::of(&draft), write::head_lines(puzzle).join("\n"));
    let claim = |step: &Step| {
        let told = naming.step(step);
        assert!(!told.text.is_empty() && told.suppose.is_some() != told.because.is_empty());
        for sentence in told.because.iter().map(|link| &link.1).chain([&told.text]) {
            assert!(sentence.split(' ').count() <= 45, "{sentence}");
        }
        let text = format!("{frame}\n{}", naming.formulas(step).join("\n"));
        let facts = read::puzzle(&text, &Deadline::NEVER).unwrap().puzzle.formulas().cloned().collect();
        Claim { clues: step.clues(), uses: step.uses.clone(), facts, supposes: told.suppose.is_some() }
    };
    steps.iter().map(claim).collect()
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
        assert!(is_sound(&puzzle, &grids, &claims), "seed {seed}");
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
fn a_hint_follows_from_what_is_known_and_fills_one_more_cell() {
    let mut hints = 0;
    for seed in 0..800 {
        let (puzzle, mut dice) = (random::small(seed), Dice::new(seed));
        let [only] = &random::brute_force(&puzzle)[..] else { continue };
        let named =
            puzzle.values().filter(|&value| !puzzle.is_twin(value) && puzzle.follows != Some(value.category));
        let marks = named.clone().cartesian_product(puzzle.houses()).filter(|_| dice.below(6) == 0);
        let marks = marks.map(|(value, house)| (value, house, only.house(value) == house)).collect_vec();
        let fact = |&(value, house, holds)| {
            Fact::new(&puzzle, Pair { sides: [Subject::Value(value), Subject::House(house)], holds })
        };
        let known = marks.iter().filter_map(fact).collect_vec();
        let steps = explain::hint(&puzzle, &known, &Options::of(&puzzle, only), Deadline::NEVER).unwrap();

        let mut grids = random::arrangements(&puzzle);
        grids.retain(|grid| marks.iter().all(|&(value, house, holds)| (grid.house(value) == house) == holds));
        assert!(is_sound(&puzzle, &grids, &claims_of(&puzzle, &steps)), "seed {seed}");
        let filling =
            steps.iter().positions(|step| step.facts().any(|fact| fact.fills(Axis::anchor(&puzzle))));
        let is_full = marks.iter().filter(|mark| mark.2).count() == named.count();
        assert!(if is_full { steps.is_empty() } else { filling.eq([steps.len() - 1]) }, "seed {seed}");
        assert!(steps.iter().flat_map(Step::facts).all(|fact| !known.contains(&fact)), "seed {seed}");
        hints += usize::from(!steps.is_empty());
    }
    assert!(hints > 100, "{hints}");
}

#[test]
fn a_cell_that_a_clue_says_outright_is_no_step_of_its_own() {
    let puzzle = crate::life_1962::puzzle();
    let only = Engine::new(&puzzle, Deadline::NEVER).unwrap().solution().unwrap().unwrap();
    let options = Options::of(&puzzle, &only);
    let steps = explain::steps(&puzzle, Some(&options), usize::MAX, Deadline::NEVER).unwrap().steps;
    assert!(steps.iter().all(|step| !step.deduction.premises.is_empty()));
    assert_eq!(
        steps.iter().flat_map(Step::facts).filter(|fact| fact.fills(Axis::anchor(&puzzle))).count(),
        25
    );
    // A player who has not filled it in is told to.
    let hint = explain::hint(&puzzle, &[], &options, Deadline::NEVER).unwrap();
    assert_eq!(hint.iter().map(Step::clues).collect_vec(), [[7]]);
}

/// It is too large for the search for the shortest argument, and for brute force.
#[test]
fn the_steps_of_a_large_puzzle_follow() {
    let text = include_str!("../../tests/bench/puzzles/direct-10x10.txt");
    let puzzle = read::puzzle(text, &Deadline::NEVER).unwrap().puzzle;
    let only = Engine::new(&puzzle, Deadline::NEVER).unwrap().solution().unwrap().unwrap();
    let explained = explain::steps(&puzzle, Some(&Options::of(&puzzle, &only)), 60, Deadline::NEVER).unwrap();
    let claims = claims_of(&puzzle, &explained.steps);
    for (at, claim) in claims.iter().enumerate() {
        let denial = Formula::all(claim.facts.clone()).negated();
        let clues = claim.clues.iter().map(|&clue| &puzzle.clues[clue].formula);
        let given = clues.chain(claim.uses.iter().flat_map(|&used| &claims[used].facts)).chain([&denial]);
        assert_eq!(
            Engine::with_clues(&puzzle, given, Deadline::NEVER).unwrap().solution(),
            Ok(None),
            "step {at}"
        );
    }
    assert_eq!(claims.len(), 60);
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
