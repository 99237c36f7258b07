//! Finishes a draft: finds clues that would leave it one solution.

use std::mem::discriminant;

use itertools::Itertools;

use super::dice::Dice;
use super::draw::Deck;
use super::wording::Ways;
use crate::check::{Checker, without_spares};
use crate::constraint::Engine;
use crate::deadline::{Deadline, Timeout};
use crate::explain::Difficulty;
use crate::puzzle::{Formula, Options, Puzzle, Solution};
use crate::read::Draft;
use crate::write::{Hint, Naming, Setting, Voice};

const WAYS: usize = 3;
/// A hint is chosen by how many of this many other solutions it rules out.
const RIVALS: usize = 60;
const DRAWS_PER_CELL: usize = 40;
/// A way that needs more clues than this is given up.
const MAX_CLUES: usize = 8;

/// Each is a set of clues that leaves the target as the only solution.
#[derive(Default)]
pub struct Offers {
    /// In exact notation, a cell each.
    pub additions: Vec<String>,
    /// In English, but for a clue that would not read back.
    pub ways: Vec<Vec<String>>,
}

pub fn offers(
    draft: &Draft,
    target: &Solution,
    options: &Options,
    deadline: Deadline,
) -> Result<Offers, Timeout> {
    let (puzzle, naming) = (&draft.puzzle, Naming::of(draft));
    let wordings = Ways::new(&naming);
    let english = |hint| wordings.sentence(hint, draft);
    let exact = |hint: Hint| naming.notation.formula(&hint.formula(puzzle.size()));

    let cells = Checker { puzzle, deadline }.additions(target, options)?.into_iter().map(|(value, house)| {
        puzzle.follows.map_or(Hint::At(value, house), |rows| Hint::Same(value, rows.value(house.index())))
    });
    let cells = cells.collect_vec();
    let additions = cells.iter().map(|&cell| exact(cell)).collect();
    let deck = (naming.setting, &naming.voices[..]);
    let mut ways = finishes(puzzle, target, deck, &|hint| english(hint).is_some(), deadline)?;
    if ways.is_empty() {
        ways.push(cells);
    }
    let words = |hint: Hint| deadline.check().map(|()| english(hint).unwrap_or_else(|| exact(hint)));
    let ways = ways.into_iter().map(|way| way.into_iter().map(words).collect()).try_collect()?;
    Ok(Offers { additions, ways })
}

/// A few ways to make `target` the only solution, the shortest first. None has a spare hint, and they differ in
/// their kinds where that costs no more hints. Each hint is one that `can_say` allows.
pub fn finishes(
    puzzle: &Puzzle,
    target: &Solution,
    (setting, voices): (Setting, &[Voice]),
    can_say: &dyn Fn(Hint) -> bool,
    deadline: Deadline,
) -> Result<Vec<Vec<Hint>>, Timeout> {
    let (mut dice, mut pool) = (Dice::new(0), Vec::new());
    for level in [Difficulty::Easy, Difficulty::Hard] {
        let deck = Deck::new(setting, voices, level);
        let draws = 0..DRAWS_PER_CELL * puzzle.values().count().min(100);
        pool.extend(draws.filter_map(|_| deck.draw(&mut dice, puzzle, target)));
    }
    let pool =
        pool.into_iter().unique().filter(|hint| !hint.values().iter().any(|&value| puzzle.is_twin(value)));
    let mut pool = pool.map(|hint| (hint, hint.formula(puzzle.size()))).collect_vec();
    let rivals = |way: &[Hint], most: usize| -> Result<Vec<Solution>, Timeout> {
        let added = way.iter().map(|hint| hint.formula(puzzle.size())).collect_vec();
        let mut engine = Engine::with_clues(puzzle, puzzle.formulas().chain(&added), deadline)?;
        engine.solutions().filter_ok(|other| other != target).take(most).collect()
    };

    let mut ways: Vec<Vec<Hint>> = Vec::new();
    'ways: while ways.len() < WAYS {
        let mut way = Vec::new();
        while let left @ [_, ..] = &rivals(&way, RIVALS)?[..] {
            let uses = |hint: &Hint| {
                ways.iter()
                    .flatten()
                    .chain(&way)
                    .filter(|used| discriminant(*used) == discriminant(hint))
                    .count()
            };
            let cost = |(hint, formula): &(Hint, Formula)| {
                let spared = left.iter().filter(|rival| formula.holds(puzzle, rival)).count();
                (spared < left.len()).then(|| (spared, uses(hint), hint.values().len()))
            };
            let ranked =
                pool.iter().filter_map(|entry| Some((cost(entry)?, entry.0))).sorted_by_key(|entry| entry.0);
            let Some(best) = ranked.map(|entry| entry.1).take(RIVALS).find(|&hint| can_say(hint)) else {
                break 'ways;
            };
            if way.len() == MAX_CLUES {
                break 'ways;
            }
            pool.retain(|(hint, _)| *hint != best);
            way.push(best);
        }
        ways.push(without_spares(way, |rest| Ok(rivals(rest, 1)?.is_empty()))?);
    }
    ways.sort_by_key(Vec::len);
    Ok(ways)
}
