//! Persons as sets of traits, and the single-person rules that follow from the clues.

use itertools::Itertools;

use crate::puzzle::{Atom, Formula, House, Puzzle, Quantity, Set, Solution, Value};

/// A set of traits, one bit each. A trait is a house or a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Person(u64);

impl Person {
    pub const BLANK: Self = Self(0);

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn shares(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// Which bit is which trait: the houses come first, then each category's values.
#[derive(Clone, Copy)]
pub struct Traits {
    size: usize,
    columns: usize,
}

impl Traits {
    /// `None` if they make more than `limit` candidates, or do not fit a [`Person`].
    pub fn new(puzzle: &Puzzle, limit: u64) -> Option<Self> {
        let (size, columns) = (puzzle.size(), puzzle.lists.len() + 1);
        let candidates = (size as u64).checked_pow(columns as u32)?;
        (candidates <= limit && size * columns <= u64::BITS as usize).then_some(Self { size, columns })
    }

    fn column(self, column: usize) -> impl Iterator<Item = Person> + Clone {
        (0..self.size).map(move |place| Person(1 << (column * self.size + place)))
    }

    pub fn categories(self) -> impl Iterator<Item = impl Iterator<Item = Person> + Clone> {
        (1..self.columns).map(move |column| self.column(column))
    }

    pub fn houses(self) -> impl Iterator<Item = Person> + Clone {
        self.column(0)
    }

    fn value(self, value: Value) -> Person {
        Person(1 << (self.size + value.index(self.size)))
    }

    /// The street on which this group lives, house 1 first.
    pub fn street(self, puzzle: &Puzzle, group: &[Person]) -> Solution {
        Solution::new(puzzle, |value| {
            let house = group.iter().position(|person| person.shares(self.value(value)));
            House::at(house.expect("a group repeats no value, so it has them all"))
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    /// Whoever has one has the other.
    Together(Person, Person),
    /// Nobody has both.
    Apart(Person, Person),
}

impl Rule {
    pub fn allows(self, person: Person) -> bool {
        match self {
            Self::Together(a, b) => person.shares(a) == person.shares(b),
            Self::Apart(a, b) => !(person.shares(a) && person.shares(b)),
        }
    }
}

/// What one part of a clue says about houses.
enum Shape {
    /// The value is in one of these houses.
    Within(Value, Set),
    /// For each house of the first value, the houses of the second.
    Related(Value, Value, Vec<Set>),
    Other,
}

fn shape(part: &Formula, puzzle: &Puzzle) -> Shape {
    let Formula::Atom(atom) = part else { return Shape::Other };
    let table = |atom: &Atom| (0..puzzle.size()).map(|house| atom.partners(house, puzzle)).collect_vec();
    match atom.quantities().map(|quantity| (quantity, quantity.placed())) {
        [(_, Some(a)), (_, Some(b))] if a != b => Shape::Related(a, b, table(atom)),
        [(_, Some(a)), (Quantity::Zero, _)] => {
            Shape::Within(a, table(atom).iter().positions(|partners| !partners.is_empty()).collect())
        }
        [(Quantity::Zero, _), (_, Some(b))] => Shape::Within(b, atom.partners(0, puzzle)),
        _ => Shape::Other,
    }
}

/// The single-person rules, and the indices of the clues that they do not wholly cover.
pub fn derive(puzzle: &Puzzle, traits: Traits) -> (Vec<Rule>, Vec<usize>) {
    let (size, everywhere) = (puzzle.size(), Set::below(puzzle.size()));
    let shapes = |formula: &Formula| formula.conjuncts().iter().map(|part| shape(part, puzzle)).collect_vec();
    let clues = puzzle.formulas().map(shapes).collect_vec();

    let mut stated = vec![everywhere; size * puzzle.lists.len()];
    for (value, house) in puzzle.fixed() {
        stated[value.index(size)] = Set::of(house.index());
    }
    for shape in clues.iter().flatten() {
        if let Shape::Within(value, houses) = shape {
            stated[value.index(size)] &= *houses;
        }
    }

    let (mut rules, mut late, mut allowed) = (Vec::new(), Vec::new(), stated.clone());
    for (clue, shape) in
        clues.iter().enumerate().flat_map(|(clue, all)| all.iter().map(move |one| (clue, one)))
    {
        match shape {
            Shape::Within(..) => {}
            Shape::Other => late.push(clue),
            Shape::Related(a, b, table) => {
                let every = |test: fn(Set, Set) -> bool| (0..size).all(|h| test(table[h], Set::of(h)));
                if every(|partners, own| partners == own) {
                    rules.push(Rule::Together(traits.value(*a), traits.value(*b)));
                    continue;
                }
                if every(|partners, own| !partners.meets(own)) {
                    rules.push(Rule::Apart(traits.value(*a), traits.value(*b)));
                }
                // A value can only be where the other, wherever the clues state it, leaves room.
                let (a, b) = (a.index(size), b.index(size));
                allowed[a] &= Set::matching(size, |house| table[house].meets(stated[b]));
                allowed[b] &= stated[a].image(table);
                late.push(clue);
            }
        }
    }
    for (value, houses) in puzzle.values().zip(allowed) {
        let value = traits.value(value);
        for (index, house) in traits.houses().enumerate() {
            if houses == Set::of(index) {
                rules.push(Rule::Together(value, house));
            } else if !houses.contains(index) {
                rules.push(Rule::Apart(value, house));
            }
        }
    }
    late.dedup();
    (rules.into_iter().unique().collect(), late)
}
