//! How a sentence speaks of values.

use itertools::Itertools;

use crate::puzzle::{Notation, Puzzle, Subject, Value};

/// Categories whose values read better after "the".
const DEFINITE: [&str; 12] = [
    "nationalit",
    "pet",
    "animal",
    "job",
    "occupation",
    "profession",
    "instrument",
    "car",
    "vehicle",
    "hat",
    "item",
    "lot",
];

pub struct Naming<'a> {
    pub puzzle: &'a Puzzle,
    pub notation: Notation<'a>,
}

impl<'a> Naming<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, notation: puzzle.notation() }
    }

    /// "the Norwegian", "tea", or, where the name alone would not do, "orange (Drink)".
    pub fn value(&self, value: Value) -> String {
        let (name, category) = (self.puzzle.name(value), &self.puzzle.list(value.category).name);
        let lower = category.to_lowercase();
        let is_definite =
            |stem: &str| lower.strip_prefix(stem).is_some_and(|end| ["", "s", "y", "ies"].contains(&end));
        match () {
            () if self.notation.is_shared(value) || name.chars().all(|c| c.is_ascii_digit()) => {
                format!("{name} ({category})")
            }
            // "Pet: Rex" is a name, where "Nationality: Dane" is not.
            () if DEFINITE.into_iter().any(is_definite)
                && (name.starts_with(char::is_lowercase) || lower.starts_with(DEFINITE[0])) =>
            {
                format!("the {name}")
            }
            () => name.into(),
        }
    }

    /// "The Norwegian drinks water." for a question that starts with "who", and otherwise question and answer.
    pub fn answer(&self, question: &str, answer: Subject) -> String {
        let predicate = question
            .strip_suffix('?')
            .and_then(|rest| rest.strip_prefix("Who ").or(rest.strip_prefix("who ")));
        match (predicate.filter(|rest| !rest.starts_with("do") && !rest.starts_with("did")), answer) {
            (Some(predicate), Subject::Value(value)) => {
                format!("{} {predicate}.", capitalised(&self.value(value)))
            }
            (Some(predicate), Subject::House(house)) => {
                format!("The person in house {} {predicate}.", house.number())
            }
            (None, _) => format!("{question} {}", self.puzzle.spell(answer)),
        }
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "a, b and c".
pub fn listed(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let items = items.into_iter().map(|item| item.to_string()).collect_vec();
    match items.split_last() {
        Some((last, most @ [_, ..])) => format!("{} {conjunction} {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// "clue 3", "clues 3 and 5".
pub fn counted(noun: &str, items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let items = items.into_iter().collect_vec();
    let plural = if items.len() > 1 && conjunction == "and" { "s" } else { "" };
    format!("{noun}{plural} {}", listed(items, conjunction))
}

/// "15,625".
pub fn thousands(number: usize) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", thousands(number / 1000), number % 1000)
    }
}
