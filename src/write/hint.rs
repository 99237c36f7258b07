//! The kinds of clue that can be put into English, and what each one means.

use itertools::Itertools;

use crate::puzzle::{Category, Formula, House, Number, Op, Quantity, Term, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hint {
    Same(Value, Value),
    Differ(Value, Value),
    At(Value, House),
    NotAt(Value, House),
    AtAnEnd(Value),
    /// The second is this many houses after the first.
    Along(Value, Value, usize),
    Before(Value, Value),
    /// This many houses along, on either side.
    Apart(Value, Value, usize),
    NotNextTo(Value, Value),
    /// In a circle with an even number of houses.
    Opposite(Value, Value),
    /// The second is between the others.
    Between([Value; 3]),
    /// The first is exactly one of the others.
    Either([Value; 3]),
    /// The first has the greater amount in the category, by this much if that is told.
    More(Category, Value, Value, Option<Number>),
    /// The first two are the last two, one way round or the other.
    Pairs([Value; 4]),
    /// The first two are two people, and neither is the third.
    Neither([Value; 3]),
    AllDiffer([Value; 3]),
}

impl Hint {
    /// The values that it names. Two hints about the same values would repeat or echo each other.
    pub fn values(self) -> Vec<Value> {
        self.formula(2).values().into_iter().sorted().collect()
    }

    pub fn formula(self, size: usize) -> Formula {
        let before = |a, b| Formula::compare(a, Op::Lt, b);
        match self {
            Self::Same(a, b) => Formula::same(a, b),
            Self::Differ(a, b) => Formula::differ(a, b),
            Self::At(a, house) => Formula::same(a, house),
            Self::NotAt(a, house) => Formula::differ(a, house),
            Self::AtAnEnd(a) => Formula::any([0, size - 1].map(|end| Formula::same(a, House::at(end)))),
            Self::Along(a, b, houses) => Formula::right_of(b, a, houses),
            Self::Before(a, b) => before(a, b),
            Self::Apart(a, b, houses) => Formula::distance(a, b, Op::Eq, houses),
            Self::NotNextTo(a, b) => Formula::distance(a, b, Op::Ne, 1),
            Self::Opposite(a, b) => Formula::distance(a, b, Op::Eq, size / 2),
            Self::Between([a, b, c]) => {
                Formula::any([(a, c), (c, a)].map(|(a, c)| Formula::all([before(a, b), before(b, c)])))
            }
            Self::Either([a, b, c]) => Formula::Xor(vec![Formula::same(a, b), Formula::same(a, c)]),
            Self::More(scale, a, b, gap) => {
                let [a, b] = [a, b].map(|value| Term::from(Quantity::Amount(scale, value)));
                gap.map_or(Formula::compare(a, Op::Gt, b), |gap| Formula::same(a, b.plus(gap)))
            }
            Self::Pairs([a, b, c, d]) => {
                let way = |(c, d)| Formula::all([Formula::same(a, c), Formula::same(b, d)]);
                let ways = Formula::any([(c, d), (d, c)].map(way));
                Formula::all(
                    [ways].into_iter().chain((a.category != b.category).then(|| Formula::differ(a, b))),
                )
            }
            Self::Neither(three) | Self::AllDiffer(three) => {
                let pairs = three.into_iter().tuple_combinations::<(_, _)>();
                Formula::all(
                    pairs.filter(|(a, b)| a.category != b.category).map(|(a, b)| Formula::differ(a, b)),
                )
            }
        }
    }
}
