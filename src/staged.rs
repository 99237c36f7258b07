//! The staged method: enumerate persons, filter them, combine them, and apply the neighbour rules.

mod rules;

use itertools::Itertools;

use crate::deadline::{Deadline, Timeout};
use crate::puzzle::{Puzzle, Solution};
use rules::{Person, Rule, Traits};

/// Past these, a puzzle has outgrown the method.
pub const MAX_CANDIDATES: u64 = 2_000_000;
pub const MAX_TRIES: u64 = 20_000_000;

/// How much was left after each stage.
#[derive(Debug, PartialEq, Eq)]
pub struct Funnel {
    pub candidates: usize,
    pub persons_by_house: Vec<usize>,
    pub groups: usize,
    /// Each clue of stage 4, as its index in the puzzle, and the groups that it left.
    pub after_clue: Vec<(usize, usize)>,
    pub solutions: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Stop {
    TooManyCandidates,
    TooManyTries,
    Timeout(Timeout),
}

/// Runs the four stages to the end, and hands each solution to `found`.
pub fn solve(puzzle: &Puzzle, deadline: Deadline, found: &mut dyn FnMut(Solution)) -> Result<Funnel, Stop> {
    let traits = Traits::new(puzzle, MAX_CANDIDATES).ok_or(Stop::TooManyCandidates)?;
    let (rules, late_clues) = rules::derive(puzzle, traits);

    let mut candidates = 0;
    let persons = filter(enumerate(traits).inspect(|_| candidates += 1), &rules, traits);
    let mut funnel = Funnel {
        candidates,
        persons_by_house: persons.iter().map(Vec::len).collect(),
        groups: 0,
        after_clue: late_clues.into_iter().map(|clue| (clue, 0)).collect(),
        solutions: 0,
    };
    combine(&persons, &mut Vec::new(), &mut 0, &mut |group| {
        funnel.groups += 1;
        let street = traits.street(puzzle, group);
        if puzzle.has_twins_in_order(&street)
            && apply_neighbour_rules(puzzle, &street, &mut funnel.after_clue)
        {
            funnel.solutions += 1;
            found(street);
        }
        deadline.check().map_err(Stop::Timeout)
    })?;
    Ok(funnel)
}

/// Stage 1: every candidate person, which is a house and one value of each category.
fn enumerate(traits: Traits) -> impl Iterator<Item = Person> {
    let join = |(person, more): (Person, Person)| person.with(more);
    let homeless = traits.categories().fold(vec![Person::BLANK], |persons, values| {
        persons.into_iter().cartesian_product(values).map(join).collect()
    });
    homeless.into_iter().cartesian_product(traits.houses()).map(join)
}

/// Stage 2: the candidates that keep every single-person rule, by house.
fn filter(candidates: impl Iterator<Item = Person>, rules: &[Rule], traits: Traits) -> Vec<Vec<Person>> {
    let persons = candidates.filter(|&person| rules.iter().all(|rule| rule.allows(person))).collect_vec();
    traits
        .houses()
        .map(|house| persons.iter().copied().filter(|person| person.shares(house)).collect())
        .collect()
}

/// Stage 3: every group of one person per house, pruned as soon as a value repeats.
fn combine(
    houses: &[Vec<Person>],
    group: &mut Vec<Person>,
    tries: &mut u64,
    visit: &mut dyn FnMut(&[Person]) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let Some((persons, later_houses)) = houses.split_first() else { return visit(group) };
    *tries += persons.len() as u64;
    if *tries > MAX_TRIES {
        return Err(Stop::TooManyTries);
    }
    let taken = group.iter().fold(Person::BLANK, |all, &person| all.with(person));
    for &person in persons.iter().filter(|person| !person.shares(taken)) {
        group.push(person);
        combine(later_houses, group, tries, visit)?;
        group.pop();
    }
    Ok(())
}

/// Stage 4: the neighbour rules, and any other clue that takes a whole street to judge.
fn apply_neighbour_rules(puzzle: &Puzzle, street: &Solution, clues: &mut [(usize, usize)]) -> bool {
    clues.iter_mut().all(|(clue, passed)| {
        let holds = puzzle.clues[*clue].formula.holds(puzzle, street);
        *passed += usize::from(holds);
        holds
    })
}
