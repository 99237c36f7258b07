//! The words that a puzzle makes its own, by its story and by the habits of its clues.

use compact_str::CompactString;
use foldhash::{HashMap, HashSet};

use super::scale::Axis;
use crate::read::lexicon::dictionary::opposites;
use crate::read::lexicon::frame::{ALONE, Link};
use crate::read::lexicon::inflect::root;

/// A word with its link and its list, by which two clues are known to use it alike.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Habit {
    pub root: CompactString,
    pub is_noun: bool,
    pub link: Link,
    pub axis: Option<Axis>,
}

/// How `generate` ends its story. In what it writes, each list has one wording, which a single clue may be alone in using.
pub const GENERATED: &str = "has a different entry from each of these lists.";

#[derive(Clone, Debug, Default)]
pub struct Usage {
    /// The roots of the words in its story.
    pub story: HashSet<CompactString>,
    /// The roots of its words for each list, and with `None`, for the rows.
    pub own: HashSet<(Option<Axis>, CompactString)>,
    /// The roots of the words in the comments of its exact clues. A question may use them, as it did before `show`.
    pub quoted: HashSet<CompactString>,
    /// How many sentences have each habit.
    habits: HashMap<Habit, usize>,
    /// In a generated puzzle, the words with no other licence that are used with each list, as nouns or not.
    wordings: Option<Wordings>,
}

type Wordings = HashMap<(Option<Axis>, bool), HashSet<CompactString>>;

impl Usage {
    pub fn new(
        text: &str,
        story: HashSet<CompactString>,
        own: HashSet<(Option<Axis>, CompactString)>,
    ) -> Self {
        let wordings = text.contains(GENERATED).then(HashMap::default);
        Self { story, own, wordings, ..Self::default() }
    }

    /// Takes in the habits of one sentence, each with whether it has a licence. Each bears out the word's use with no
    /// list, too.
    pub fn hear<'a>(&mut self, habits: impl Iterator<Item = (&'a Habit, bool)>) {
        let mut distinct = HashSet::default();
        for (habit, is_licensed) in habits {
            distinct.extend([habit.clone(), Habit { link: ALONE, axis: None, ..habit.clone() }]);
            if let Some(wordings) = self.wordings.as_mut().filter(|_| !is_licensed) {
                wordings.entry((habit.axis, habit.is_noun)).or_default().insert(habit.root.clone());
            }
        }
        distinct.into_iter().for_each(|habit| *self.habits.entry(habit).or_default() += 1);
    }

    /// Whether a sentence has the opposite verb on the same scale. To arrive and to leave are two orders.
    pub fn is_opposed(&self, habit: &Habit, lemma: &str) -> bool {
        let other = |word: &str| Habit { root: word.split('_').map(root).collect(), ..habit.clone() };
        !habit.is_noun
            && habit.axis.is_some()
            && opposites(lemma).any(|word| self.habits.contains_key(&other(word)))
    }

    /// Whether a sentence that it has heard shares the habit with another, or has its list's one wording.
    pub fn is_usual(&self, habit: &Habit) -> bool {
        let wordings = self.wordings.as_ref().and_then(|wordings| wordings.get(&(habit.axis, habit.is_noun)));
        self.habits.get(habit).is_some_and(|&count| count > 1)
            || wordings.is_some_and(|roots| roots.len() == 1)
    }
}
