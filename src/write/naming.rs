//! How a sentence speaks of one puzzle's values and places. Steps, paraphrases and clues all start from here.

use itertools::Itertools;

use super::english::{WORDS, filled, is_plural, noun, preposition, starts_with};
use super::exact::own_words;
use super::heading::{Heading, Sort, is_number, owning};
use super::heard::{self, MAX_CLUES};
use super::setting::Setting;
use super::voice::{Cast, Role, Voice};
use crate::puzzle::{Category, Notation, Puzzle, Value};
use crate::read::Draft;
use crate::read::letters::capitalised;
use crate::read::lexicon::data::{rows, words};
use crate::read::lexicon::dictionary::ARTICLE;
use crate::read::lexicon::inflect::plural;
use crate::read::lexicon::token::tokens_of;

const PLACES: &str = words(WORDS, "place");

#[derive(Clone)]
pub struct Naming<'a> {
    pub puzzle: &'a Puzzle,
    pub notation: Notation<'a>,
    /// One for each list.
    pub voices: Vec<Voice>,
    pub headings: Vec<Heading>,
    pub setting: Setting,
    pub cast: Cast,
    /// Whether the places are numbered the other way: from the right, or from the top.
    pub is_mirrored: bool,
    /// The word for a house, in lower case: "house", "seat".
    pub place: String,
}

impl<'a> Naming<'a> {
    pub fn new(puzzle: &'a Puzzle, cast: Cast, voices: Vec<Voice>, layout: (Setting, bool)) -> Self {
        let (setting, is_mirrored) = layout;
        let place = puzzle.place.as_deref().map_or_else(|| place_in_clues(puzzle).into(), str::to_lowercase);
        let headings = puzzle.lists.iter().map(Heading::of).collect();
        Self { puzzle, notation: puzzle.notation(), voices, headings, setting, cast, is_mirrored, place }
    }

    /// In the puzzle's own words.
    pub fn of(draft: &'a Draft) -> Self {
        let (cast, voices) = heard::voices(draft);
        Self::new(&draft.puzzle, cast, voices, Setting::of_puzzle(&draft.puzzle, draft.places()))
    }

    /// What a lower and a higher number of a place are called: "left of" and "right of".
    pub fn sides(&self) -> [&'static str; 2] {
        let [lower, higher] = self.setting.pair("sides");
        if self.is_mirrored { [higher, lower] } else { [lower, higher] }
    }

    /// "Seats are numbered clockwise."
    pub fn numbering(&self) -> String {
        let start = self.setting.pair("start")[usize::from(self.is_mirrored)];
        format!("{} are numbered {start}.", capitalised(&plural(&self.place)))
    }

    /// "the Norwegian", "tea", or, where the name alone would not do, "age 40", "9 pages" or "orange (Drink)".
    pub(super) fn value(&self, value: Value) -> String {
        let (name, list) = (self.puzzle.name(value), self.puzzle.list(value.category));
        let (heading, label) = (self.heading(value.category), noun(&list.name));
        let (before, after) = self.voice(value).has.split_once("{}").unwrap_or_default();
        let (is_definite, is_shared) = (before.ends_with(" the "), self.notation.is_shared(value));
        let is_bare = is_number(name) && (is_shared || !matches!(heading.sort, Sort::Moments { .. }));
        let is_letter = heading.sort == Sort::Proper && list.values.iter().all(|name| name.len() == 1);
        // "9 feet", from "is {} feet tall".
        let things = after.split(' ').position(is_plural).filter(|_| name.starts_with(char::is_numeric));
        // With places, the value itself is a subject: "the horse is in house 2".
        let is_subject = self.puzzle.follows.is_none() || self.voice(value).role == Role::Name;
        let takes_the =
            is_subject && heading.is_definite || heading.is_identity && heading.sort == Sort::Proper;
        if let Some(last) = things.filter(|_| !is_definite && label != "age") {
            return filled(&format!("{{}}{}", after.split(' ').take(last + 1).join(" ")), [name]);
        }
        match () {
            () if is_definite && after.split(' ').count() == 2 && !is_number(name) => {
                filled(&format!("the {{}}{after}"), [name])
            }
            () if before.ends_with('$') => format!("${name}"),
            () if is_bare || is_letter && !list.is_of_people => format!("{label} {name}"),
            () if is_shared => format!("{name} ({})", list.name),
            () if is_definite && after.is_empty() || takes_the => filled("the {}", [name]),
            () => name.into(),
        }
    }

    pub(super) fn voice(&self, value: Value) -> &Voice {
        &self.voices[value.category.index()]
    }

    pub(super) fn heading(&self, category: Category) -> &Heading {
        &self.headings[category.index()]
    }

    /// Whoever has the value: "Ana", "the person who drinks tea".
    pub(super) fn person(&self, value: Value) -> String {
        match self.voice(value) {
            Voice { role: Role::Name, .. } => self.value(value),
            Voice { person, .. } => self.with(person, &[value]),
        }
    }

    pub(super) fn has(&self, value: Value) -> String {
        self.with(&self.voice(value).has, &[value])
    }

    /// The pattern, with the values in it.
    pub(super) fn with(&self, pattern: &str, values: &[Value]) -> String {
        filled(pattern, values.iter().map(|&value| self.puzzle.name(value)))
    }

    /// Whether the words for whoever has the value are short enough for "'s".
    pub(super) fn can_own(&self, value: Value) -> bool {
        let (role, owner) = (self.voice(value).role, self.person(value));
        let is_short = role == Role::Kind && owner.split(' ').count() <= 3 && !owner.ends_with('s');
        (role == Role::Name && !self.is_several(value, &owner) || is_short) && !owner.contains(['\'', '('])
    }

    /// "Ana's day", "the day for the person who drinks tea".
    pub(super) fn owned(&self, value: Value, noun: &str) -> String {
        let owner = self.person(value);
        if self.can_own(value) {
            format!("{owner}'s {noun}")
        } else {
            format!("the {noun} {} {owner}", owning(noun))
        }
    }

    /// Whether these words for the value take a verb in the plural: "the snails", "the Eagles".
    pub(super) fn is_several(&self, value: Value, words: &str) -> bool {
        let (name, list) = (self.puzzle.name(value), self.puzzle.list(value.category));
        let is_team = starts_with(words, ARTICLE)
            && list.values.iter().filter(|name| is_plural(name)).count() * 2 > list.values.len();
        (words == name || words.strip_prefix("the ") == Some(name))
            && is_plural(name)
            && (name.starts_with(char::is_lowercase) || is_team)
    }

    /// "in house 3", "on floor 1 or 2".
    pub(super) fn at(&self, numbers: impl std::fmt::Display) -> String {
        format!("{} {} {numbers}", preposition(&self.place), self.place)
    }
}

/// People who sit have seats, though the story may never say so.
fn place_in_clues(puzzle: &Puzzle) -> &'static str {
    let clues =
        puzzle.clues.iter().filter(|_| puzzle.follows.is_none()).filter_map(own_words).take(MAX_CLUES);
    let tokens = clues.flat_map(tokens_of).collect_vec();
    let said = rows(PLACES).find(|[_, verbs]| tokens.iter().any(|token| token.is_form_of(verbs)));
    said.map_or("house", |[place, _]| place)
}
