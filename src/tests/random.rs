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
    let named = puzzle.values().filter(|&value| !puzzle.is_twin(value)).collect_vec();
    let (value, category) = (named[dice.below(named.len())], Category::at(dice.below(puzzle.lists.len())));
    match (dice.below(10), puzzle.layout) {
        (0, _) => House::at(dice.below(puzzle.size())).into(),
        (1, _) if puzzle.list(category).twins().is_empty() => Quantity::Amount(category, value).into(),
        (2, Layout::Rows(_)) => Quantity::Row(value).into(),
        (3, Layout::Rows(_)) => Quantity::Column(value).into(),
        _ => value.into(),
    }
}

fn sum(dice: &mut Dice, puzzle: &Puzzle, depth: usize) -> Sum {
    (0..dice.below(3)).fold(Number::whole(dice.below(4) as i64).into(), |sum, _| {
        let part = match dice.below(if depth == 0 { 3 } else { 5 }) {
            0 | 1 => term(dice, puzzle).into(),
            2 => Sum::distance(term(dice, puzzle), term(dice, puzzle)),
            _ => Sum::count((0..=dice.below(3)).map(|_| formula(dice, puzzle, depth - 1)).collect()),
        };
        let part = part.times(Number::parse(["1", "1", "1", "2", "0.5"][dice.below(5)]).unwrap()).unwrap();
        if dice.below(4) == 0 { sum - part } else { sum + part }
    })
}

/// Whether the reader would take it for a slip: it names a row, a column or a house that is not there.
fn is_a_slip(formula: &Formula, puzzle: &Puzzle) -> bool {
    let Formula::Atom(Atom::Compare(a, Op::Eq | Op::Ne, b)) = formula else { return false };
    [(a, b), (b, a)].into_iter().any(|(own, number)| {
        own.quantity.placed().is_some()
            && number.quantity == Quantity::Zero
            && (0..puzzle.size()).all(|index| own.quantity.at(index, puzzle) != number.offset)
    })
}

/// Over every operator.
pub fn formula(dice: &mut Dice, puzzle: &Puzzle, depth: usize) -> Formula {
    std::iter::repeat_with(|| any_formula(dice, puzzle, depth))
        .find(|formula| !is_a_slip(formula, puzzle))
        .unwrap()
}

fn any_formula(dice: &mut Dice, puzzle: &Puzzle, depth: usize) -> Formula {
    let parts =
        |dice: &mut Dice| (0..2 + dice.below(5) / 4).map(|_| formula(dice, puzzle, depth - 1)).collect_vec();
    let op = Op::ALL[dice.below(9).saturating_sub(3)];
    let offset = Number::whole([0, 0, 0, 1, -1, 2][dice.below(6)]);
    if dice.below(6) == 0 {
        return compare(sum(dice, puzzle, depth), op, sum(dice, puzzle, depth), puzzle).unwrap();
    }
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
    let mut order = |category| {
        let mut orders = std::iter::repeat_with(|| dice.shuffled(puzzle.houses()));
        orders.find(|houses| is_allowed(puzzle, category, houses)).unwrap()
    };
    let houses = puzzle.categories().flat_map(&mut order).collect_vec();
    Solution::new(puzzle, |value| houses[value.index(puzzle.size())])
}

/// Whether the category's values may have these houses, before any clue.
fn is_allowed(puzzle: &Puzzle, category: Category, houses: &[House]) -> bool {
    puzzle.fixed().all(|(value, house)| value.category != category || houses[value.place()] == house)
        && puzzle.list(category).twins().iter().map(|place| houses[place]).is_sorted()
}

/// A small puzzle with none, one or many solutions. Most clues are true of one hidden arrangement.
pub fn small(seed: u64) -> Puzzle {
    let mut dice = Dice::new(seed);
    let (size, categories) = [(1, 2), (2, 4), (3, 2), (3, 3), (4, 2), (5, 1), (3, 4)][dice.below(7)];
    let mut puzzle = frame(size, categories);
    puzzle.follows = (dice.below(4) == 0).then(|| Category::at(dice.below(categories)));
    let last = Category::at(categories - 1);
    if size > 2 && puzzle.follows != Some(last) && dice.below(6) == 0 {
        let mut values = puzzle.list(last).values.clone();
        values[size - 2..].fill(UNNAMED.into());
        puzzle.lists[last.index()] = List::new("Other".into(), values).unwrap();
    }
    puzzle.layout = match dice.below(6) {
        _ if puzzle.follows.is_some() => Layout::Line,
        0 => Layout::Circle { from: None },
        1 => Layout::Circle { from: Some(last.value(0)) },
        2 | 3 if size % 2 == 0 => Layout::Rows(2),
        _ => Layout::Line,
    };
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
    let orders = |category| {
        let all = puzzle.houses().permutations(puzzle.size());
        all.filter(|houses| is_allowed(puzzle, category, houses)).collect_vec()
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
