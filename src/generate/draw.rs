//! Draws clues that are true of a solution.

use itertools::Itertools;

use super::dice::Dice;
use crate::explain::Difficulty;
use crate::puzzle::{Category, House, Number, Puzzle, Solution, Value};
use crate::write::{Hint, Setting, Voice};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Same,
    Differ,
    At,
    NotAt,
    AtAnEnd,
    JustBefore,
    Before,
    NextTo,
    Apart,
    NotNextTo,
    Between,
    Either,
    TwoBefore,
    Opposite,
    MoreBy,
    More,
    Pairs,
    Neither,
    AllDiffer,
}

/// How often each kind is drawn for an easy, a medium and a hard puzzle. Seeds depend on these and on their order.
type Weights = [(Kind, [usize; 3])];

const LINE: &Weights = &[
    (Kind::Same, [8, 8, 6]),
    (Kind::Differ, [1, 2, 2]),
    (Kind::At, [3, 1, 0]),
    (Kind::NotAt, [1, 1, 1]),
    (Kind::AtAnEnd, [1, 1, 1]),
    (Kind::JustBefore, [4, 3, 3]),
    (Kind::Before, [0, 2, 3]),
    (Kind::NextTo, [3, 3, 3]),
    (Kind::Apart, [0, 2, 2]),
    (Kind::NotNextTo, [0, 0, 1]),
    (Kind::Between, [0, 1, 2]),
    (Kind::Either, [0, 0, 3]),
];

const CIRCLE: &Weights = &[
    (Kind::Same, [8, 7, 5]),
    (Kind::Differ, [1, 2, 2]),
    (Kind::At, [4, 2, 1]),
    (Kind::NotAt, [1, 1, 2]),
    (Kind::JustBefore, [4, 3, 3]),
    (Kind::TwoBefore, [0, 2, 2]),
    (Kind::NextTo, [2, 4, 4]),
    (Kind::NotNextTo, [0, 1, 2]),
    (Kind::Opposite, [2, 2, 2]),
    (Kind::Either, [0, 0, 3]),
];

const GRID: &Weights = &[
    (Kind::Same, [8, 5, 3]),
    (Kind::Differ, [2, 3, 3]),
    (Kind::Either, [0, 3, 4]),
    (Kind::Pairs, [0, 3, 4]),
    (Kind::Neither, [1, 1, 1]),
    (Kind::AllDiffer, [0, 1, 2]),
];

/// These are added where a list has amounts.
const AMOUNTS: &Weights = &[(Kind::MoreBy, [6, 7, 7]), (Kind::More, [1, 3, 4])];

pub struct Deck {
    /// Each kind, as many times as its weight.
    kinds: Vec<Kind>,
    /// The lists whose amounts are compared, and whether a gap in each can be told.
    scales: Vec<(Category, bool)>,
    is_circle: bool,
}

impl Deck {
    pub fn new(setting: Setting, voices: &[Voice], level: Difficulty) -> Self {
        let scale =
            |(at, voice): (usize, &Voice)| Some((Category::at(at), voice.scale.as_ref()?.unit.is_some()));
        let scales = voices.iter().enumerate().filter_map(scale).collect_vec();
        let weights = match setting {
            Setting::Circle => CIRCLE,
            Setting::Grid => GRID,
            Setting::Houses
            | Setting::Row
            | Setting::Rows
            | Setting::Queue
            | Setting::Sequence
            | Setting::Floors
            | Setting::Race => LINE,
        };
        let weights = weights.iter().chain(AMOUNTS.iter().filter(|_| !scales.is_empty()));
        let kinds = weights.flat_map(|&(kind, weights)| std::iter::repeat_n(kind, weights[level as usize]));
        Self { kinds: kinds.collect(), scales, is_circle: setting == Setting::Circle }
    }

    /// A random hint that is true of the solution, if the dice give one.
    pub fn draw(&self, dice: &mut Dice, puzzle: &Puzzle, solution: &Solution) -> Option<Hint> {
        let (kind, size) = (self.kinds[dice.below(self.kinds.len())], puzzle.size());
        let (here, there, beyond) = (dice.below(size), dice.below(size), dice.below(size));
        let mut value_at = |house: usize| {
            let house = if self.is_circle { house % size } else { house };
            (house < size)
                .then(|| solution.value(House::at(house), Category::at(dice.below(puzzle.lists.len()))))
        };
        let (a, twin, b, c) = (value_at(here)?, value_at(here)?, value_at(there)?, value_at(beyond)?);
        let (next, gap) = (value_at(here + 1), here.abs_diff(there));
        let gap = if self.is_circle { gap.min(size - gap) } else { gap };
        let are_three = [here, there, beyond].iter().all_unique();
        let are_unlike = |some: &[Value], others: &[Value]| {
            some.iter().cartesian_product(others).all(|(one, other)| one.category != other.category)
        };
        match kind {
            Kind::Same => (a != twin).then(|| Hint::Same(a.min(twin), a.max(twin))),
            Kind::Differ => (gap > 0 && are_unlike(&[a], &[b])).then(|| Hint::Differ(a.min(b), a.max(b))),
            Kind::At => Some(Hint::At(a, House::at(here))),
            Kind::NotAt => (gap > 0).then_some(Hint::NotAt(a, House::at(there))),
            Kind::AtAnEnd => value_at(here % 2 * (size - 1)).filter(|_| size > 2).map(Hint::AtAnEnd),
            Kind::JustBefore => next.map(|next| Hint::Along(a, next, 1)),
            Kind::TwoBefore => value_at(here + 2).filter(|_| size > 4).map(|far| Hint::Along(a, far, 2)),
            Kind::Before => {
                (gap > 0).then_some(if here < there { Hint::Before(a, b) } else { Hint::Before(b, a) })
            }
            Kind::NextTo => next.map(|next| Hint::Apart(a.min(next), a.max(next), 1)),
            Kind::Apart => {
                value_at(here + 2 + there % 2).map(|far| Hint::Apart(a.min(far), a.max(far), 2 + there % 2))
            }
            Kind::NotNextTo => (gap > 1).then(|| Hint::NotNextTo(a.min(b), a.max(b))),
            Kind::Opposite => value_at(here + size / 2)
                .filter(|_| size % 2 == 0)
                .map(|far| Hint::Opposite(a.min(far), a.max(far))),
            Kind::Between => {
                let [left, middle, right] =
                    [a, b, c].into_iter().sorted_by_key(|&value| solution.house(value)).collect_array()?;
                are_three.then(|| Hint::Between([left.min(right), middle, left.max(right)]))
            }
            Kind::Either => (gap > 0 && a != twin && are_unlike(&[a], &[b]))
                .then(|| Hint::Either([a, twin.min(b), twin.max(b)])),
            Kind::Pairs => {
                let other = value_at(there)?;
                let mut sides = [[a.min(b), a.max(b)], [twin.min(other), twin.max(other)]];
                // A name reads best among the first two.
                let names = puzzle.categories().find(|&category| puzzle.list(category).is_of_people);
                sides.sort_by_key(|side| side.iter().all(|value| Some(value.category) != names));
                let [[a, b], [c, d]] = sides;
                (gap > 0 && size > 2 && are_unlike(&[a, b], &[c, d])).then_some(Hint::Pairs([a, b, c, d]))
            }
            Kind::Neither => {
                (are_three && are_unlike(&[a, b], &[c])).then(|| Hint::Neither([a.min(b), a.max(b), c]))
            }
            Kind::AllDiffer => {
                let three =
                    [a, b, c].into_iter().sorted().unique_by(|value| value.category).collect_array()?;
                are_three.then_some(Hint::AllDiffer(three))
            }
            Kind::MoreBy | Kind::More => {
                let (scale, has_gaps) = self.scales[beyond % self.scales.len()];
                let amount =
                    |house| puzzle.list(scale).amount(solution.value(House::at(house), scale).place());
                let gap = amount(here) - amount(there);
                let [more, less] = if gap > Number::ZERO { [a, b] } else { [b, a] };
                (gap != Number::ZERO && a.category != scale && b.category != scale).then(|| {
                    Hint::More(scale, more, less, (kind == Kind::MoreBy && has_gaps).then(|| gap.abs()))
                })
            }
        }
    }
}
