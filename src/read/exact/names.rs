//! Finds the values and categories that a clue names.

use std::borrow::Cow;

use foldhash::{HashMap, HashMapExt};
use itertools::Itertools;
use smallvec::SmallVec;

use crate::puzzle::{Category, List, Puzzle, Value};
use crate::read::error::{Error, Span, did_you_mean, quote};
use crate::read::text::letters::lower;

pub fn category(lists: &[List], name: &str, span: Span) -> Result<Category, Error> {
    let names = || lists.iter().map(|list| list.name.as_str());
    let found = names().position(|listed| listed.to_lowercase() == name.to_lowercase());
    let missing =
        || Error::at(span, format!("{} is not a category", quote(name))).help(did_you_mean(name, names()));
    found.map(Category::at).ok_or_else(missing)
}

/// The values, by their names in lower case.
pub struct Names<'a> {
    pub(super) puzzle: &'a Puzzle,
    values: HashMap<Cow<'a, str>, SmallVec<[Value; 2]>>,
}

impl<'a> Names<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let mut values = HashMap::<_, SmallVec<_>>::with_capacity(puzzle.lists.len() * puzzle.size());
        for value in puzzle.values() {
            values.entry(lower(puzzle.name(value))).or_default().push(value);
        }
        Self { puzzle, values }
    }

    pub(super) fn is_value(&self, name: &str) -> bool {
        self.values.contains_key(&*lower(name))
    }

    /// Letter case matters only where it tells two values apart.
    pub(super) fn value(&self, category: Option<Category>, name: &str, span: Span) -> Result<Value, Error> {
        let puzzle = self.puzzle;
        let in_category = |value: &Value| category.is_none_or(|category| category == value.category);
        let alike = self.values.get(&*lower(name)).into_iter().flatten().copied().filter(in_category);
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
