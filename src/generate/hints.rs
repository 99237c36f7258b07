//! The kinds of clue that are generated: how one is drawn, what it means, and how it is said.

use itertools::Itertools;

use super::Dice;
use super::themes::Voice;
use crate::explain::Difficulty;
use crate::puzzle::{Formula, House, Op, Puzzle, Solution, Value};
use crate::write::capitalised;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hint {
    Same(Value, Value),
    Differ(Value, Value),
    At(Value, House),
    NotAt(Value, House),
    AtAnEnd(Value),
    JustLeft(Value, Value),
    Left(Value, Value),
    /// This many houses along, on either side.
    Apart(Value, Value, usize),
    NotNextTo(Value, Value),
    /// The second is between the others.
    Between([Value; 3]),
    /// The first is exactly one of the others.
    Either([Value; 3]),
}

/// How often each kind is drawn, in the order of [`Hint`], with "next to" and wider gaps apart.
const WEIGHTS: [[usize; 12]; 3] = [
    [8, 1, 3, 1, 1, 4, 0, 3, 0, 0, 0, 0],
    [8, 2, 1, 1, 1, 3, 2, 3, 2, 0, 1, 0],
    [6, 2, 0, 1, 1, 3, 3, 3, 2, 1, 2, 3],
];

const ORDINALS: [&str; 12] = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
    "eleventh", "twelfth",
];

impl Hint {
    /// A random hint that is true of the solution, if the dice give one.
    pub fn draw(dice: &mut Dice, puzzle: &Puzzle, solution: &Solution, level: Difficulty) -> Option<Self> {
        let weights = WEIGHTS[level as usize];
        let roll = dice.below(weights.iter().sum());
        let kind = (0..weights.len()).find(|&kind| roll < weights[..=kind].iter().sum())?;
        let size = puzzle.size();
        let (here, there, beyond) = (dice.below(size), dice.below(size), dice.below(size));
        let mut value_at = |house: usize| {
            (house < size).then(|| {
                solution.value(House::at(house), crate::puzzle::Category::at(dice.below(puzzle.lists.len())))
            })
        };
        let (a, twin, b, c) = (value_at(here)?, value_at(here)?, value_at(there)?, value_at(beyond)?);
        let (next, gap) = (value_at(here + 1), here.abs_diff(there));
        match kind {
            0 => (a != twin).then(|| Self::Same(a.min(twin), a.max(twin))),
            1 => (gap > 0 && a.category != b.category).then(|| Self::Differ(a.min(b), a.max(b))),
            2 => Some(Self::At(a, House::at(here))),
            3 => (gap > 0).then_some(Self::NotAt(a, House::at(there))),
            4 => value_at(here % 2 * (size - 1)).filter(|_| size > 2).map(Self::AtAnEnd),
            5 => next.map(|next| Self::JustLeft(a, next)),
            6 => (gap > 0).then_some(if here < there { Self::Left(a, b) } else { Self::Left(b, a) }),
            7 => next.map(|next| Self::Apart(a.min(next), a.max(next), 1)),
            8 => value_at(here + 2 + there % 2).map(|far| Self::Apart(a.min(far), a.max(far), 2 + there % 2)),
            9 => (gap > 1).then(|| Self::NotNextTo(a.min(b), a.max(b))),
            10 => {
                let [left, middle, right] =
                    [a, b, c].into_iter().sorted_by_key(|&value| solution.house(value)).collect_array()?;
                [here, there, beyond]
                    .iter()
                    .all_unique()
                    .then(|| Self::Between([left.min(right), middle, left.max(right)]))
            }
            _ => (gap > 0 && a != twin && a.category != b.category)
                .then(|| Self::Either([a, twin.min(b), twin.max(b)])),
        }
    }

    /// The values that it names. Two hints about the same values would repeat or echo each other.
    pub fn values(self) -> Vec<Value> {
        let mut values = Vec::new();
        self.formula(2).each_quantity(&mut |quantity| values.extend(quantity.value()));
        values.into_iter().sorted().dedup().collect()
    }

    pub fn formula(self, size: usize) -> Formula {
        let left = |a, b| Formula::compare(a, Op::Lt, b);
        match self {
            Self::Same(a, b) => Formula::same(a, b),
            Self::Differ(a, b) => Formula::differ(a, b),
            Self::At(a, house) => Formula::same(a, house),
            Self::NotAt(a, house) => Formula::differ(a, house),
            Self::AtAnEnd(a) => Formula::any([0, size - 1].map(|end| Formula::same(a, House::at(end)))),
            Self::JustLeft(a, b) => Formula::right_of(b, a, 1),
            Self::Left(a, b) => left(a, b),
            Self::Apart(a, b, houses) => Formula::distance(a, b, Op::Eq, houses),
            Self::NotNextTo(a, b) => Formula::distance(a, b, Op::Ne, 1),
            Self::Between([a, b, c]) => {
                Formula::any([(a, c), (c, a)].map(|(a, c)| Formula::all([left(a, b), left(b, c)])))
            }
            Self::Either([a, b, c]) => Formula::Xor(vec![Formula::same(a, b), Formula::same(a, c)]),
        }
    }

    /// `turned` puts it the other way round, where that says the same.
    pub fn sentence(self, puzzle: &Puzzle, voices: &[Voice], turned: bool) -> String {
        let say = |value: Value, pattern: fn(&Voice) -> &String| {
            pattern(&voices[value.category.index()]).replace("{}", puzzle.name(value))
        };
        let person = |value| say(value, |voice| &voice.person);
        let turn = |a, b| if turned { (b, a) } else { (a, b) };
        // A name reads best as the subject.
        let subject_first =
            |a: Value, b: Value| match [a, b].map(|value| voices[value.category.index()].is_name) {
                [true, _] => (a, b),
                [_, true] => (b, a),
                _ => turn(a, b),
            };
        let house = |house: House| {
            ORDINALS
                .get(house.index())
                .map_or(format!("house {}", house.number()), |nth| format!("the {nth} house"))
        };
        let side = if turned { "right" } else { "left" };
        let sentence = match self {
            Self::Same(a, b) | Self::Differ(a, b) => {
                let (subject, object) = subject_first(a, b);
                format!(
                    "{} {}",
                    person(subject),
                    if self == Self::Same(a, b) {
                        say(object, |voice| &voice.has)
                    } else {
                        say(object, |voice| &voice.lacks)
                    }
                )
            }
            Self::At(a, at) => format!("{} lives in {}", person(a), house(at)),
            Self::NotAt(a, at) => format!("{} does not live in {}", person(a), house(at)),
            Self::AtAnEnd(a) => format!("{} lives at one of the ends", person(a)),
            Self::JustLeft(a, b) => {
                format!("{} lives directly to the {side} of {}", person(turn(a, b).0), person(turn(a, b).1))
            }
            Self::Left(a, b) => {
                format!("{} lives somewhere to the {side} of {}", person(turn(a, b).0), person(turn(a, b).1))
            }
            Self::Apart(a, b, 1) => {
                format!("{} lives next to {}", person(turn(a, b).0), person(turn(a, b).1))
            }
            Self::Apart(a, b, houses) => {
                let gap = if houses == 2 { "is exactly one house" } else { "are exactly two houses" };
                format!("there {gap} between {} and {}", person(turn(a, b).0), person(turn(a, b).1))
            }
            Self::NotNextTo(a, b) => {
                format!("{} does not live next to {}", person(turn(a, b).0), person(turn(a, b).1))
            }
            Self::Between([a, b, c]) => format!(
                "{} lives somewhere between {} and {}, in either order",
                person(b),
                person(turn(a, c).0),
                person(turn(a, c).1)
            ),
            Self::Either([a, b, c]) => {
                let both = if b.category == c.category { "" } else { ", but not both" };
                format!("{} is either {} or {}{both}", person(a), person(turn(b, c).0), person(turn(b, c).1))
            }
        };
        (if sentence.starts_with("the") { capitalised(&sentence) } else { sentence }) + "."
    }
}
