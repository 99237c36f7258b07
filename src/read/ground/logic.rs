//! What a sentence says, with variables for the rows that it only describes.

use std::rc::Rc;

use itertools::Itertools;
use smallvec::SmallVec;

use crate::puzzle::{House, Number, Set, Value};
use crate::read::setting::scale::Axis;

/// The denial of the whole covers any more.
const MAX_OPPOSITES: usize = 16;

/// A row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Who {
    Value(Value),
    House(House),
    Variable(u32),
}

/// The kind of arithmetic that says a relation most plainly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    Order,
    Gap,
    Distance,
    /// The first times one number is the second times the other.
    Ratio(Number, Number),
    Sum,
}

/// A relation between two rows, by their indices on an axis.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Table {
    pub axis: Axis,
    /// For each index of the first row, those that the second may have.
    pub partners: Vec<Set>,
    pub shape: Shape,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Logic {
    /// Words that tie nobody to anything.
    Idle,
    Constant(bool),
    Same(Who, Who),
    Among(Who, Axis, Set),
    Pair(Rc<Table>, Who, Who),
    /// The number of these that hold is one of the set.
    Count(Vec<Logic>, Vec<usize>),
    Not(Box<Logic>),
    And(Vec<Logic>),
    Or(Vec<Logic>),
    Implies(Vec<Logic>),
}

impl Axis {
    pub fn who(self, index: usize) -> Who {
        match self {
            Self::Houses => Who::House(House::at(index)),
            Self::List(category) => Who::Value(category.value(index)),
        }
    }

    pub fn rows(self, indices: Set) -> Vec<Who> {
        indices.iter().map(|index| self.who(index)).collect()
    }
}

impl Who {
    /// The axis on which it is known, and its index there.
    pub fn known(self) -> Option<(Axis, usize)> {
        match self {
            Self::Value(value) => Some((Axis::List(value.category), value.place())),
            Self::House(house) => Some((Axis::Houses, house.index())),
            Self::Variable(_) => None,
        }
    }

    pub fn index(self, axis: Axis) -> Option<usize> {
        self.known().filter(|known| known.0 == axis).map(|known| known.1)
    }

    /// Whether the two are different by the rules of the puzzle.
    pub fn is_rival_of(self, other: Self) -> bool {
        self != other && self.known().is_some_and(|(axis, _)| other.index(axis).is_some())
    }
}

impl Table {
    pub fn new(axis: Axis, size: usize, shape: Shape, holds: impl Fn(usize, usize) -> bool) -> Self {
        Self { axis, partners: (0..size).map(|a| Set::matching(size, |b| holds(a, b))).collect(), shape }
    }

    pub fn holds(&self, a: usize, b: usize) -> bool {
        self.partners[a].contains(b)
    }

    pub fn is_empty(&self) -> bool {
        self.partners.iter().all(|partners| partners.is_empty())
    }
}

impl Logic {
    pub fn among(who: Who, axis: Axis, set: Set) -> Self {
        match (who.index(axis), set.only()) {
            (Some(index), _) => Self::Constant(set.contains(index)),
            (None, Some(only)) => Self::Same(who, axis.who(only)),
            _ if set.is_empty() => Self::Constant(false),
            _ => Self::Among(who, axis, set),
        }
    }

    pub fn pair(table: &Rc<Table>, a: Who, b: Who) -> Self {
        let size = table.partners.len();
        match (a.index(table.axis), b.index(table.axis)) {
            (Some(a), _) => Self::among(b, table.axis, table.partners[a]),
            (_, Some(b)) => Self::among(a, table.axis, Set::matching(size, |a| table.holds(a, b))),
            _ if a == b => Self::among(a, table.axis, Set::matching(size, |a| table.holds(a, a))),
            _ => Self::Pair(table.clone(), a, b),
        }
    }

    pub fn and(parts: impl IntoIterator<Item = Self>) -> Self {
        let (mut all, mut empty) = (SmallVec::<[_; 2]>::new(), Self::Idle);
        for part in parts {
            match part {
                Self::Idle => {}
                Self::Constant(true) => empty = part,
                Self::Constant(false) => return part,
                Self::And(inner) => all.extend(inner),
                _ => all.push(part),
            }
        }
        if all.len() > 1 { Self::And(all.into_vec()) } else { all.pop().unwrap_or(empty) }
    }

    pub fn or(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut all = Vec::new();
        for part in parts {
            match part {
                Self::Constant(false) => {}
                Self::Constant(true) => return part,
                Self::Or(inner) => all.extend(inner),
                _ => all.push(part),
            }
        }
        if all.len() > 1 { Self::Or(all) } else { all.pop().unwrap_or(Self::Constant(false)) }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Idle => self,
            Self::Constant(holds) => Self::Constant(!holds),
            Self::Not(inner) => *inner,
            Self::Or(parts) => Self::and(parts.into_iter().map(Self::negated)),
            _ => Self::Not(Box::new(self)),
        }
    }

    /// Their being different, unless that goes without saying.
    pub fn distinct(rows: &[Who]) -> Self {
        let pairs = rows.iter().tuple_combinations().filter(|(a, b)| !a.is_rival_of(**b));
        Self::and(pairs.map(|(&a, &b)| Self::Same(a, b).negated()).chain([Self::Constant(true)]))
    }

    /// That the number of parts that hold passes the test.
    pub fn count(mut parts: Vec<Self>, passes: impl Fn(usize) -> bool) -> Self {
        let sure = parts.iter().filter(|part| **part == Self::Constant(true)).count();
        parts.retain(|part| !matches!(part, Self::Constant(_)));
        let numbers = (0..=parts.len()).filter(|number| passes(sure + number)).collect_vec();
        match numbers[..] {
            [] => Self::Constant(false),
            _ if numbers.len() > parts.len() => Self::Constant(true),
            [0] => Self::or(parts).negated(),
            [all] if all == parts.len() => Self::and(parts),
            [1, ..] if numbers.len() == parts.len() => Self::or(parts),
            _ => Self::Count(parts, numbers),
        }
    }

    /// The parts that must each hold.
    pub fn conjuncts(&self) -> &[Self] {
        if let Self::And(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    fn parts(&self) -> &[Self] {
        match self {
            Self::Count(parts, _) | Self::And(parts) | Self::Or(parts) | Self::Implies(parts) => parts,
            Self::Not(inner) => std::slice::from_ref(inner),
            Self::Idle | Self::Constant(_) | Self::Same(..) | Self::Among(..) | Self::Pair(..) => &[],
        }
    }

    /// The first part, at any depth, of which this gives something.
    pub fn find<'a, T>(&'a self, pick: &impl Fn(&'a Self) -> Option<T>) -> Option<T> {
        pick(self).or_else(|| self.parts().iter().find_map(|part| part.find(pick)))
    }

    pub fn size(&self) -> usize {
        1 + self.parts().iter().map(Self::size).sum::<usize>()
    }

    pub fn names(&self, test: &impl Fn(Who) -> bool) -> bool {
        let is_named = |part: &Self| match *part {
            Self::Same(a, b) | Self::Pair(_, a, b) => test(a) || test(b),
            Self::Among(who, ..) => test(who),
            _ => false,
        };
        self.find(&|part| is_named(part).then_some(())).is_some()
    }

    pub fn has_variables(&self) -> bool {
        self.names(&|who| matches!(who, Who::Variable(_)))
    }

    /// The axis of its first relation or set that has this row.
    pub fn axis_of(&self, who: Who) -> Option<Axis> {
        self.find(&|part| match *part {
            Self::Among(own, axis, _) if own == who => Some(axis),
            Self::Pair(ref table, a, b) if a == who || b == who => Some(table.axis),
            _ => None,
        })
    }

    pub fn speaks_of_houses(&self) -> bool {
        let is_of_houses = |part: &Self| match part {
            Self::Among(_, axis, _) => *axis == Axis::Houses,
            Self::Pair(table, ..) => table.axis == Axis::Houses,
            _ => false,
        };
        self.names(&|who| matches!(who, Who::House(_)))
            || self.find(&|part| is_of_houses(part).then_some(())).is_some()
    }

    /// Whether it only says what goes with what.
    pub fn is_identity(&self) -> bool {
        self.conjuncts()
            .iter()
            .all(|part| matches!(part, Self::Same(..) | Self::Among(..) | Self::Constant(_)))
    }

    /// The rows that this one is said outright to be.
    pub fn equals(&self, who: Who) -> impl Iterator<Item = Who> {
        self.conjuncts().iter().filter_map(move |part| match *part {
            Self::Same(a, b) if a != b && (a == who || b == who) => Some(if a == who { b } else { a }),
            _ => None,
        })
    }

    /// Whether it gives the row two values of one list.
    pub fn has_rivals(&self, who: Who) -> bool {
        self.equals(who).any(|a| self.equals(who).any(|b| a.is_rival_of(b)))
    }

    /// The best name for a variable: a value, else a house, else another variable.
    pub fn pin(&self, variable: Who) -> Option<Who> {
        self.equals(variable).min_by_key(|who| match who {
            Who::Value(_) => 0,
            Who::House(_) => 1,
            Who::Variable(_) => 2,
        })
    }

    /// It with one row in the place of another.
    pub fn put(&self, old: Who, new: Who) -> Self {
        let put = |who: &Who| if *who == old { new } else { *who };
        let all = |parts: &[Self]| parts.iter().map(|part| part.put(old, new)).collect_vec();
        match self {
            Self::Same(a, b) if *a == old || *b == old => match (put(a), put(b)) {
                (a, b) if a == b || a.is_rival_of(b) => Self::Constant(a == b),
                (a, b) => Self::Same(a, b),
            },
            Self::Idle | Self::Constant(_) | Self::Same(..) => self.clone(),
            Self::Among(who, axis, set) => Self::among(put(who), *axis, *set),
            Self::Pair(table, a, b) => Self::pair(table, put(a), put(b)),
            Self::Count(parts, numbers) => Self::count(all(parts), |number| numbers.contains(&number)),
            Self::Not(inner) => inner.put(old, new).negated(),
            Self::And(parts) => Self::and(all(parts)),
            Self::Or(parts) => Self::or(all(parts)),
            Self::Implies(parts) => Self::Implies(all(parts)),
        }
    }

    /// The same as one set or one table, if it only places one or two rows on one axis.
    pub fn tabulated(self, size: usize) -> Self {
        let axis = self.find(&|part| match part {
            Self::Among(_, axis, _) => Some(*axis),
            Self::Pair(table, ..) => Some(table.axis),
            _ => None,
        });
        let Some(axis) = axis.filter(|_| self.size() * size * size < 200_000) else {
            return self;
        };
        let rows = std::cell::RefCell::new(Vec::new());
        self.names(&|who| {
            rows.borrow_mut().extend(who.index(axis).is_none().then_some(who));
            false
        });
        let holds = |logic: Self| if let Self::Constant(holds) = logic { Some(holds) } else { None };
        let indices = |logic: &Self, who| {
            (0..size)
                .filter_map(|at| {
                    holds(logic.put(who, axis.who(at))).map_or(Some(None), |holds| holds.then_some(Some(at)))
                })
                .collect::<Option<Set>>()
        };
        let found = match rows.into_inner().into_iter().unique().collect_vec()[..] {
            [who] => indices(&self, who).map(|set| Self::among(who, axis, set)),
            [a, b] => {
                let partners =
                    (0..size).map(|at| indices(&self.put(a, axis.who(at)), b)).collect::<Option<_>>();
                partners.map(|partners| {
                    Self::Pair(Rc::new(Table { axis, partners, shape: Shape::Distance }), a, b)
                })
            }
            _ => None,
        };
        found.unwrap_or(self)
    }

    /// One form for the many ways to say the same. It is false where it gives one row two values of a list.
    pub fn canonical(&self) -> Self {
        let (mut rest, mut merged) = (self.clone(), Vec::new());
        while let Some((a, b)) = rest
            .conjuncts()
            .iter()
            .find_map(|part| if let Self::Same(a, b) = *part { Some((a, b)) } else { None })
        {
            let (kept, lost) = (a.min(b), a.max(b));
            merged.iter_mut().filter(|(own, _)| *own == lost).for_each(|pair: &mut (Who, Who)| pair.0 = kept);
            merged.push((kept, lost));
            rest = rest.put(lost, kept);
        }
        let clashes = |(a, b): (&(Who, Who), &(Who, Who))| {
            a.0 == b.0 && (a.1.is_rival_of(b.1) || a.0.is_rival_of(b.1) || a.0.is_rival_of(a.1))
        };
        if merged.iter().any(|(a, b)| a.is_rival_of(*b)) || merged.iter().tuple_combinations().any(clashes) {
            return Self::Constant(false);
        }
        // "Tea, not coffee" says no more than "tea".
        let names =
            |who: Who| merged.iter().filter(move |pair| pair.0 == who).map(|pair| pair.1).chain([who]);
        let is_idle = |part: &&Self| matches!(part, Self::Not(inner) if matches!(**inner, Self::Same(a, b) if names(a).any(|a| names(b).any(|b| a.is_rival_of(b)))));
        let rest = Self::and(
            rest.conjuncts().iter().filter(|part| !is_idle(part)).cloned().chain([Self::Constant(true)]),
        );
        Self::and(merged.into_iter().map(|(a, b)| Self::Same(a, b)).chain([rest])).sorted()
    }

    fn sorted(self) -> Self {
        let inner = |part: Self| if matches!(part, Self::And(_)) { part.canonical() } else { part.sorted() };
        let all = |parts: Vec<Self>| parts.into_iter().map(inner).sorted();
        match self {
            Self::Same(a, b) => Self::Same(a.min(b), a.max(b)),

            Self::Not(denied) => inner(*denied).negated(),
            Self::And(parts) => Self::and(all(parts).dedup()),
            Self::Or(parts) => Self::or(all(parts).dedup()),
            Self::Count(parts, numbers) => Self::Count(all(parts).collect(), numbers),
            Self::Implies(parts) => Self::Implies(parts.into_iter().map(Self::sorted).collect()),
            Self::Pair(table, a, b) => {
                let holds = |x, y| if a < b { table.holds(x, y) } else { table.holds(y, x) };
                Self::Pair(
                    Rc::new(Table::new(table.axis, table.partners.len(), Shape::Order, holds)),
                    a.min(b),
                    a.max(b),
                )
            }
            Self::Idle | Self::Constant(_) | Self::Among(..) => self,
        }
    }

    /// What its words would say if they were taken the wrong way: all or one part denied, or turned round.
    pub fn opposites(&self) -> Vec<Self> {
        let parts = self.conjuncts();
        let with = |at: usize, part: Self| Self::and([&parts[..at], &[part], &parts[at + 1..]].concat());
        let each = parts.iter().enumerate().flat_map(|(at, part)| {
            let turned =
                if let Self::Pair(table, a, b) = part { Some(Self::pair(table, *b, *a)) } else { None };
            turned.into_iter().chain([part.clone().negated()]).map(move |part| with(at, part))
        });
        [self.clone().negated()].into_iter().chain(each.take(MAX_OPPOSITES)).dedup().collect()
    }
}
