//! Random puzzles, and brute force to judge them by.

use itertools::Itertools;

use crate::generate::Dice;
use crate::puzzle::*;

/// The second category has uneven amounts, out of order.
pub fn frame(size: usize, categories: usize) -> Puzzle {
    let name = |category: usize, place: usize| match category {
        1 => format!("${}", (place * 7 + 3) % 37),
        _ => format!("{}{place}", (b'a' + category as u8) as char),
    };
    let list = |c| List::new(format!("C{c}"), (0..size).map(|place| name(c, place)).collect()).unwrap();
    Puzzle::with_lists((0..categories).map(list).collect())
}

fn term(dice: &mut Dice, puzzle: &Puzzle) -> Term {
    let value = Category::at(dice.below(puzzle.lists.len())).value(dice.below(puzzle.size()));
    match dice.below(10) {
        0 => House::at(dice.below(puzzle.size())).into(),
        1 => Quantity::Amount(Category::at(dice.below(puzzle.lists.len())), value).into(),
        _ => value.into(),
    }
}

/// Over every operator.
pub fn formula(dice: &mut Dice, puzzle: &Puzzle, depth: usize) -> Formula {
    let parts =
        |dice: &mut Dice| (0..2 + dice.below(5) / 4).map(|_| formula(dice, puzzle, depth - 1)).collect_vec();
    let op = Op::ALL[dice.below(9).saturating_sub(3)];
    let offset = Number::whole([0, 0, 0, 1, -1, 2][dice.below(6)]);
    match dice.below(if depth == 0 { 9 } else { 14 }) {
        0..6 => Formula::compare(
            term(dice, puzzle),
            op,
            Some(term(dice, puzzle))
                .map(|b| if b.quantity == Quantity::Zero { b } else { b.plus(offset) })
                .unwrap(),
        ),
        6 | 7 => Formula::distance(term(dice, puzzle), term(dice, puzzle), op, 1 + dice.below(2)),
        8 => Formula::parity(term(dice, puzzle), dice.below(2) == 0),
        9 => Formula::Not(Box::new(formula(dice, puzzle, depth - 1))),
        10 => Formula::And(parts(dice)),
        11 => Formula::Or(parts(dice)),
        12 => Formula::Xor(parts(dice)),
        _ => formula(dice, puzzle, depth - 1).implies(formula(dice, puzzle, depth - 1)),
    }
}

pub fn push(puzzle: &mut Puzzle, formula: Formula) {
    let label = (puzzle.clues.len() + 1).to_string();
    puzzle.clues.push(Clue { label, words: Words::Exact { comment: "".into() }, formula });
}

pub fn arrangement(dice: &mut Dice, puzzle: &Puzzle) -> Solution {
    let order = |category| {
        if puzzle.follows == Some(category) {
            puzzle.houses().collect()
        } else {
            dice.shuffled(puzzle.houses())
        }
    };
    let houses = puzzle.categories().flat_map(order).collect_vec();
    Solution::new(puzzle, |value| houses[value.index(puzzle.size())])
}

/// A small puzzle with none, one or many solutions. Most clues are true of one hidden arrangement.
pub fn small(seed: u64) -> Puzzle {
    let mut dice = Dice::new(seed);
    let (size, categories) = [(1, 2), (2, 4), (3, 2), (3, 3), (4, 2), (5, 1), (3, 4)][dice.below(7)];
    let mut puzzle = frame(size, categories);
    puzzle.follows = (dice.below(4) == 0).then(|| Category::at(dice.below(categories)));
    let hidden = arrangement(&mut dice, &puzzle);
    let (wanted, lies) = (dice.below(4 * size * categories), dice.below(3) == 0);
    while puzzle.clues.len() < wanted {
        let formula = formula(&mut dice, &puzzle, 2);
        if formula.holds(&puzzle, &hidden) || lies && dice.below(8) == 0 {
            push(&mut puzzle, formula);
        }
    }
    puzzle
}

/// Every way to fill the grid, whatever the clues.
pub fn arrangements(puzzle: &Puzzle) -> Vec<Solution> {
    let orders = |category| match puzzle.follows == Some(category) {
        true => vec![puzzle.houses().collect_vec()],
        false => puzzle.houses().permutations(puzzle.size()).collect(),
    };
    let grids = puzzle.categories().map(orders).multi_cartesian_product();
    grids.map(|grid| Solution::new(puzzle, |value| grid[value.category.index()][value.place()])).collect()
}

pub fn brute_force(puzzle: &Puzzle) -> Vec<Solution> {
    arrangements(puzzle).into_iter().filter(|solution| puzzle.is_solved_by(solution)).sorted().collect()
}

pub fn options(puzzle: &Puzzle, solutions: &[Solution]) -> Option<Options> {
    let houses = |value| solutions.iter().map(|solution| solution.house(value).index()).collect();
    (!solutions.is_empty()).then(|| Options::new(puzzle, houses))
}
