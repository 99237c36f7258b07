//! The words that a puzzle makes its own, by its story and by the habits of its clues.

use compact_str::CompactString;
use foldhash::{HashMap, HashSet};

use super::scale::Axis;
use crate::read::lexicon::frame::{ALONE, Link};

/// A word with its link and its list, by which two clues are known to use it alike.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Habit {
    pub root: CompactString,
    pub is_noun: bool,
    pub link: Link,
    pub axis: Option<Axis>,
}

#[derive(Clone, Debug, Default)]
pub struct Usage {
    /// The roots of the words in its story.
    pub story: HashSet<CompactString>,
    /// The roots of its words for each list, and with `None`, for the rows.
    pub own: HashSet<(Option<Axis>, CompactString)>,
    /// How many sentences have each habit.
    habits: HashMap<Habit, usize>,
}

impl Usage {
    pub fn new(story: HashSet<CompactString>, own: HashSet<(Option<Axis>, CompactString)>) -> Self {
        Self { story, own, habits: HashMap::default() }
    }

    /// Takes in the habits of one sentence. Each bears out the word's use with no list, too.
    pub fn hear<'a>(&mut self, habits: impl Iterator<Item = &'a Habit>) {
        let both = |habit: &Habit| [habit.clone(), Habit { link: ALONE, axis: None, ..habit.clone() }];
        for habit in habits.flat_map(both).collect::<HashSet<_>>() {
            *self.habits.entry(habit).or_default() += 1;
        }
    }

    /// Whether a sentence that it has heard shares the habit with another.
    pub fn is_shared(&self, habit: &Habit) -> bool {
        self.habits.get(habit).is_some_and(|&count| count > 1)
    }
}
