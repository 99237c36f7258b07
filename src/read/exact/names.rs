//! Finds the values and categories that a clue names.

use std::collections::HashMap;

use itertools::Itertools;

use crate::puzzle::{Category, Puzzle, Value};
use crate::read::error::{Error, Span, did_you_mean, quote};

/// The values, by their names in lower case.
pub struct Names<'a> {
    pub(super) puzzle: &'a Puzzle,
    values: HashMap<String, Vec<Value>>,
}

impl<'a> Names<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            values: puzzle.values().map(|value| (puzzle.name(value).to_lowercase(), value)).into_group_map(),
        }
    }

    pub fn category(&self, name: &str, span: Span) -> Result<Category, Error> {
        let names = || self.puzzle.lists.iter().map(|list| list.name.as_str());
        let found = names().position(|listed| listed.to_lowercase() == name.to_lowercase());
        let missing = || {
            Error::at(span, format!("{} is not a category", quote(name))).help(did_you_mean(name, names()))
        };
        found.map(Category::at).ok_or_else(missing)
    }

    pub(super) fn is_value(&self, name: &str) -> bool {
        self.values.contains_key(&name.to_lowercase())
    }

    /// Letter case matters only where it tells two values apart.
    pub(super) fn value(&self, category: Option<Category>, name: &str, span: Span) -> Result<Value, Error> {
        let puzzle = self.puzzle;
        let in_category = |value: &Value| category.is_none_or(|category| category == value.category);
        let alike = self.values.get(&name.to_lowercase()).into_iter().flatten().copied().filter(in_category);
        let exact = alike.clone().filter(|&value| puzzle.name(value) == name);
        if alike.clone().any(|value| puzzle.is_twin(value)) {
            return Err(Error::at(span, "nothing tells the unnamed values apart, so no clue can name one"));
        }
        match exact.exactly_one().or_else(|_| alike.clone().exactly_one()) {
            Ok(value) => Ok(value),
            Err(_) if alike.clone().next().is_none() => {
                let listed = puzzle.values().filter(in_category).map(|value| puzzle.name(value));
                let place =
                    category.map_or(String::new(), |category| format!(" of {}", puzzle.list(category).name));
                Err(Error::at(span, format!("{} is not a listed value{place}", quote(name)))
                    .help(did_you_mean(name, listed)))
            }
            Err(_) => {
                let help = alike.map(|value| puzzle.notation().value(value)).join(" or ");
                Err(Error::at(span, format!("{} names more than one value", quote(name)))
                    .help([format!("write {help}")]))
            }
        }
    }
}
