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

/// Headings whose numbers label or measure a thing, as in "year 1990". Those of any other plural count: "9 pages".
const LABELS: &str = "age channel chapter day floor grade height lane length level month number period place placement \
    population position price rank ranking room score seat size table time vintage week weight year";
/// Plurals that the rules of [`singular`] would get wrong.
const IRREGULAR: &str = "children:child people:person men:man women:woman series:series species:species news:news \
    movies:movie cookies:cookie brownies:brownie smoothies:smoothie pies:pie ties:tie shoes:shoe canoes:canoe buses:bus";

pub struct Naming<'a> {
    pub puzzle: &'a Puzzle,
    pub notation: Notation<'a>,
}

impl<'a> Naming<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, notation: puzzle.notation() }
    }

    /// "the Norwegian", "tea", or, where the name alone would not do, "age 40", "9 pages" or "orange (Drink)".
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
            () if self.is_a_count(value) => {
                format!("{name} {}", if name == "1" { singular(&lower) } else { lower })
            }
            () if is_number && !lower.contains(' ') => format!("{} {name}", singular(&lower)),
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

    /// Whether it is a bare number of the things that its heading names.
    pub(super) fn is_a_count(&self, value: Value) -> bool {
        let heading = &self.puzzle.list(value.category).name;
        self.puzzle.name(value).chars().all(|c| c.is_ascii_digit())
            && !heading.contains(' ')
            && !heading.eq_ignore_ascii_case(&singular(heading))
            && !LABELS.split(' ').contains(&&*singular(heading))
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
        preposition(&self.place())
    }
}

/// "on" a floor, "at" a table, "in" a house.
pub fn preposition(noun: &str) -> &'static str {
    match noun {
        "floor" | "day" | "shelf" | "level" | "storey" | "story" | "step" | "track" | "page" | "platform" => {
            "on"
        }
        "table" | "desk" | "stop" | "station" | "gate" => "at",
        _ => "in",
    }
}

/// A heading, as the noun for one of its values.
pub fn singular(heading: &str) -> String {
    let heading = heading.to_lowercase();
    let (start, noun) = heading.split_at(heading.rfind(' ').map_or(0, |space| space + 1));
    let irregular = IRREGULAR.split(' ').find_map(|pair| pair.strip_prefix(noun)?.strip_prefix(':'));
    let ends = |endings: &[&str]| endings.iter().any(|ending| noun.ends_with(ending));
    match irregular {
        Some(one) => format!("{start}{one}"),
        None if ends(&["ies"]) => format!("{}y", &heading[..heading.len() - 3]),
        None if ends(&["sses", "shes", "ches", "xes", "oes"]) => heading[..heading.len() - 2].into(),
        None if noun.len() > 3 && ends(&["s"]) && !ends(&["ss", "us", "is"]) => {
            heading[..heading.len() - 1].into()
        }
        None => heading,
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
