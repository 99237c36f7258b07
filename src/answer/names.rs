//! What the words in one cell stand for: a value, a house, a category or nothing.

use std::cell::RefCell;
use std::collections::HashMap;

use itertools::Itertools;

use crate::puzzle::{Category, House, Puzzle, Query, UNNAMED, Value, Words};
use crate::read::{Draft, Matcher};

/// Longer words name a value only if they spell it.
const MAX_LOOSE: usize = 80;
const MAX_LOOSE_WORDS: usize = 6;

const BLANKS: &str = "null|none|n/a|na|unknown|tbd|empty|blank|not assigned|undetermined|unassigned";
/// A number beside one of these is no house.
const NOT_PLACES: &str =
    "clue clues step case option attempt rule hint question answer solution not maybe or";
/// Words that may stand before a value, as in "drinks tea", and after it, as in "the cat owner".
const LEADING: &str = "and with the a an it it's who is in has owns keeps drinks eats smokes likes loves plays drives wears \
    uses lives";
const TRAILING: &str = "house owner keeper drinker smoker lover player does";
/// With numbers, these make up a reason in brackets: "(by elimination)", "(clues 2 and 5)".
const REASONS: &str = "by from clue clues step steps and elimination given deduced confirmed";
const NUMBERS: &str = "one two three four five six seven eight nine ten eleven twelve";
const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth";

/// What an answer puts into a cell.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    Value(Value),
    /// Words that name no one value of the cell's category, such as a hedge.
    Other(String),
}

pub struct Names<'a> {
    pub draft: &'a Draft,
    /// The draft's own.
    pub puzzle: &'a Puzzle,
    /// By [`key`].
    listed: HashMap<String, Vec<Value>>,
    /// The [`stem`] of each category's name.
    stems: Vec<String>,
    /// Those of every multiple choice.
    letters: Vec<&'a str>,
    matcher: Matcher<'a>,
    /// A table is tried both ways round, so its words come up several times.
    matched: RefCell<HashMap<String, Vec<Value>>>,
}

impl<'a> Names<'a> {
    pub fn new(draft: &'a Draft) -> Self {
        let puzzle = &draft.puzzle;
        let named = puzzle.values().filter(|&value| puzzle.name(value) != UNNAMED);
        let listed = named.map(|value| (key(puzzle.name(value)), value)).into_group_map();
        let stems = puzzle.lists.iter().map(|list| stem(&list.name)).collect();
        let letters = puzzle
            .questions
            .iter()
            .flat_map(|question| &question.query)
            .flat_map(Query::options)
            .map(|option| option.0)
            .collect();
        Self {
            draft,
            puzzle,
            listed,
            stems,
            letters,
            matcher: Matcher::new(puzzle),
            matched: RefCell::default(),
        }
    }

    /// The values that the words spell, or failing that, name as a clue might.
    pub fn values(&self, words: &str) -> Vec<Value> {
        // "1.30" is 1:30.
        self.listed
            .get(&key(words))
            .or_else(|| words.contains('.').then(|| self.listed.get(&key(&words.replacen('.', ":", 1))))?)
            .map_or_else(|| self.loosely(words), |listed| self.narrowed(listed, words))
    }

    pub fn spelt(&self, words: &str) -> Vec<Value> {
        self.listed.get(&key(words)).map_or_else(Vec::new, |listed| self.narrowed(listed, words))
    }

    /// The same as [`Self::values`], but the words may be a phrase that says no more: "owns the cat (clue 3)".
    pub fn within(&self, words: &str) -> Vec<Value> {
        let values = self.values(words);
        if !values.is_empty() || words.len() > MAX_LOOSE {
            return values;
        }
        let is_reason = |aside: &str| {
            let words = self::words(aside);
            words.iter().any(|word| is_among(word, REASONS))
                && words.iter().all(|word| is_among(word, REASONS) || word.parse::<usize>().is_ok())
        };
        let whole = bare(words);
        let aside = whole
            .strip_suffix(')')
            .and_then(|rest| rest.split_once(" ("))
            .filter(|cut| is_reason(cut.1) && !cut.1.contains('?'));
        let phrase = aside.map_or(whole, |cut| bare(cut.0));
        let wrapped = |(open, close)| phrase.strip_prefix(open)?.strip_suffix(close);
        let phrase = [('[', ']'), ('<', '>'), ('$', '$')].into_iter().find_map(wrapped).unwrap_or(phrase);
        let is_heading = |word: &str| self.category(word).is_some();
        let mut core =
            phrase.split(' ').skip_while(|word| self.is_leading(word) || is_heading(word)).collect_vec();
        while core.pop_if(|word| is_trailing(word) || is_heading(word)).is_some() {}
        Some(core.join(" ")).filter(|core| core != whole).map_or(values, |core| self.values(&core))
    }

    /// Whether it may stand before a value, as the puzzle's own verbs may.
    pub fn is_leading(&self, word: &str) -> bool {
        let verbs = self.puzzle.lists.iter().filter_map(|list| list.verb.as_ref()?.split(" {}").next());
        [LEADING].into_iter().chain(verbs).any(|list| is_among(word, list))
    }

    fn narrowed(&self, listed: &[Value], words: &str) -> Vec<Value> {
        // Only among values that differ by case or by marks alone does the exact spelling count.
        let is_spelt = |value: Value| self.puzzle.name(value) == words.trim();
        let has_rival = |value: Value| listed.iter().any(|&v| v != value && v.category == value.category);
        listed.iter().copied().filter(|&value| is_spelt(value) || !has_rival(value)).collect()
    }

    fn loosely(&self, words: &str) -> Vec<Value> {
        let words = bare(words);
        let is_long = words.len() > MAX_LOOSE || words.split(' ').count() > MAX_LOOSE_WORDS;
        if is_long || is_blank(words) || words.ends_with('?') {
            return Vec::new();
        }
        let find = || {
            let is_heading = self.category(words).is_some();
            let categories = self.puzzle.categories().filter(|_| !is_heading);
            categories.filter_map(|category| self.matcher.value(words, category)).collect()
        };
        self.matched.borrow_mut().entry(words.into()).or_insert_with(find).clone()
    }

    pub fn value(&self, words: &str, category: Category) -> Option<Value> {
        let pick = |values: Vec<Value>| values.into_iter().find(|value| value.category == category);
        pick(self.within(words)).or_else(|| pick(self.loosely(words)))
    }

    /// `None` for a blank.
    pub fn entry(&self, words: &str, category: Category) -> Option<Entry> {
        let other = || (!is_blank(words)).then(|| Entry::Other(bare(words).into()));
        self.value(words, category).map(Entry::Value).or_else(other)
    }

    /// The category that a heading names, in the singular or the plural.
    pub fn category(&self, heading: &str) -> Option<Category> {
        let heading = Some(stem(heading)).filter(|stem| !stem.is_empty())?;
        self.stems.iter().positions(|stem| *stem == heading).exactly_one().ok().map(Category::at)
    }

    pub fn house(&self, words: &str) -> Option<House> {
        place(words).filter(|number| (1..=self.puzzle.size()).contains(number)).map(|n| House::at(n - 1))
    }

    /// Whether a listed value is spelt out anywhere in the text.
    pub fn is_mentioned_in(&self, text: &str) -> bool {
        !self.mentioned(text).is_empty()
    }

    /// The listed values that the text spells out, in its order.
    pub fn mentioned(&self, text: &str) -> Vec<Value> {
        let text = text.to_lowercase();
        let stands_alone = |&(at, name): &(usize, &str)| {
            let is_article = name == "a" && text[at + 1..].starts_with(' ') && at > 0;
            !name.is_empty()
                && !is_article
                && !text[..at].ends_with(char::is_alphanumeric)
                && !text[at + name.len()..].starts_with(char::is_alphanumeric)
        };
        let found = self
            .listed
            .iter()
            .filter_map(|(name, values)| Some((text.match_indices(name).find(stands_alone)?.0, values[0])));
        found.sorted().map(|found| found.1).collect()
    }

    /// Whether one word is a listed value or the letter of an option, as it is spelt there.
    pub fn is_named(&self, word: &str) -> bool {
        let word = word.trim_matches(|c: char| !c.is_alphanumeric());
        self.letters.contains(&word) || self.spelt(word).iter().any(|&value| self.puzzle.name(value) == word)
    }

    /// Whether a text has a listed value or the letter of an option in it.
    pub fn is_named_in(&self, text: &str) -> bool {
        self.is_mentioned_in(text) || text.split(' ').any(|word| self.is_named(word))
    }

    /// Whether the words are one of the puzzle's own clues or questions.
    pub fn is_own(&self, words: &str) -> bool {
        let words = key(words);
        let clues = self
            .puzzle
            .clues
            .iter()
            .filter_map(|clue| if let Words::English(own) = &clue.words { Some(own) } else { None });
        let is_part = |own: &String| {
            own.len() >= words.len() && own.split_inclusive(". ").any(|part| key(part) == words)
        };
        clues.chain(self.puzzle.questions.iter().map(|question| &question.text)).any(is_part)
    }
}

/// Whether it may stand after a value.
pub fn is_trailing(word: &str) -> bool {
    is_among(word, TRAILING)
}

/// The words without the quotes, emphasis and stops around them.
pub fn bare(words: &str) -> &str {
    let is_mark = |c: char| c.is_whitespace() || "*_`\"'".contains(c);
    words.trim_start_matches(is_mark).trim_end_matches(|c| is_mark(c) || ".,;:!".contains(c))
}

fn key(words: &str) -> String {
    let words = Some(bare(words)).filter(|bare| !bare.is_empty()).unwrap_or(words);
    words.split_whitespace().join(" ").to_lowercase()
}

/// What is the same in "Hair colours" and "HairColor".
fn stem(name: &str) -> String {
    let name = words(name).concat().replace("our", "or");
    name.strip_suffix("ies").map_or(name.trim_end_matches('s').into(), |stem| format!("{stem}y"))
}

/// Struck through, crossed out or asked, no words mean what they say.
pub fn is_marked(text: &str) -> bool {
    text.contains(['~', '❌', '✗', '✘', '?'])
}

pub fn is_blank(words: &str) -> bool {
    let words = bare(words).trim_matches(['(', ')', '[', ']']);
    !words.contains(char::is_alphanumeric) || BLANKS.split('|').any(|blank| words.eq_ignore_ascii_case(blank))
}

/// The runs of letters and digits, in lower case.
pub fn words(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// Whether the word is one of those in a list with spaces between.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|listed| listed.eq_ignore_ascii_case(word))
}

/// The number in "3", "3rd", "three" or "third".
pub fn number(word: &str) -> Option<usize> {
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end)).unwrap_or(word);
    let spelt = |list: &str| list.split(' ').position(|listed| listed == word).map(|at| at + 1);
    digits.parse().ok().or_else(|| spelt(NUMBERS)).or_else(|| spelt(ORDINALS))
}

/// The number in "3", "House 3", "house3" or "the third seat (middle)", whether or not there is such a house.
pub fn place(text: &str) -> Option<usize> {
    let text = text.split_once(" (").filter(|(_, aside)| words(aside).len() == 1).map_or(text, |cut| cut.0);
    if text.len() > MAX_LOOSE || text.contains(['$', '£', '€', '%', '?']) {
        return None;
    }
    let words = words(text);
    let parts = words.iter().filter(|word| !is_among(word, "the in no number")).flat_map(|word| {
        let (letters, digits) = word.split_at(word.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
        [letters, digits].into_iter().filter(|part| !part.is_empty())
    });
    let (numbers, nouns): (Vec<_>, Vec<_>) = parts.take(3).partition(|part| number(part).is_some());
    match (&numbers[..], &nouns[..]) {
        ([only], []) => number(only),
        ([only], [noun]) if !is_among(noun, NOT_PLACES) => number(only),
        _ => None,
    }
}
