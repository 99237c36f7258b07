//! How a sentence speaks of values.

use itertools::Itertools;

use crate::puzzle::{Notation, Puzzle, Value};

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

    /// "the Norwegian", "tea", or, where the name alone would not do, "age 40" or "orange (Drink)".
    pub fn value(&self, value: Value) -> String {
        let (name, category) = (self.puzzle.name(value), &self.puzzle.list(value.category).name);
        let lower = category.to_lowercase();
        let is_definite =
            |stem: &str| lower.strip_prefix(stem).is_some_and(|end| ["", "s", "y", "ies"].contains(&end));
        // "the red house", from "lives in the {} house".
        let noun = self.verb(value).and_then(|verb| verb.split_once(" the {}")).map(|(_, noun)| noun);
        if let Some(noun) = noun.filter(|noun| !noun.is_empty() && !noun.trim_start().contains(' ')) {
            return format!("the {name}{noun}");
        }
        let is_number = name.chars().all(|c| c.is_ascii_digit());
        match () {
            () if is_number && !lower.ends_with('s') && !lower.contains(' ') => format!("{lower} {name}"),
            () if self.notation.is_shared(value) || is_number => {
                format!("{name} ({category})")
            }
            // "Pet: Rex" is a name, where "Nationality: Dane" is not.
            () if noun.is_some()
                || DEFINITE.into_iter().any(is_definite)
                    && (name.starts_with(char::is_lowercase) || lower.starts_with(DEFINITE[0])) =>
            {
                format!("the {name}")
            }
            () => name.into(),
        }
    }

    pub fn verb(&self, value: Value) -> Option<&str> {
        self.puzzle.list(value.category).verb.as_deref()
    }

    /// The word for a house: "house", "seat".
    pub fn place(&self) -> String {
        self.puzzle.place.as_deref().unwrap_or("house").to_lowercase()
    }

    /// The one that goes with [`Self::place`].
    pub fn preposition(&self) -> &'static str {
        match self.place().as_str() {
            "floor" | "day" | "shelf" | "level" | "storey" | "story" | "step" | "track" | "page"
            | "platform" => "on",
            "table" | "desk" | "stop" | "station" | "gate" => "at",
            _ => "in",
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

/// The text as it may stand in HTML or SVG.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
