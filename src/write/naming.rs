//! How a sentence speaks of one puzzle's values and places. Steps, paraphrases and clues all start from here.

use itertools::Itertools;

use super::english::{WORDS, filled, has_article, is_plural, noun, preposition};
use super::exact::own_words;
use super::heading::{are, called, is_number, moment};
use super::heard::{self, MAX_CLUES};
use super::setting::Setting;
use super::voice::{Cast, Role, Voice};
use crate::puzzle::{Category, Notation, Puzzle, Value};
use crate::read::Draft;
use crate::read::letters::{capitalised, is_in};
use crate::read::lexicon::data::{rows, words};
use crate::read::lexicon::inflect::plural;
use crate::read::lexicon::token::tokens_of;

const DEFINITE: &str = words(WORDS, "definite");
const PLACES: &str = words(WORDS, "place");

#[derive(Clone)]
pub struct Naming<'a> {
    pub puzzle: &'a Puzzle,
    pub notation: Notation<'a>,
    /// One for each list.
    pub voices: Vec<Voice>,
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
        Self { puzzle, notation: puzzle.notation(), voices, setting, cast, is_mirrored, place }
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
        let heading = noun(&list.name);
        // "the red house", from "lives in the {} house".
        let tail = self.voice(value).has.split_once(" the {}").map(|(_, tail)| tail);
        let is_letter = |name: &String| name.len() == 1 && name.starts_with(char::is_uppercase);
        let things = self.voice(value).has.split_once(" {} ").filter(|_| is_number(name) && heading != "age");
        let are_counted = |things: &str| !things.starts_with("as ") && things.split(' ').any(is_plural);
        if let Some((_, things)) = things.filter(|own| are_counted(own.1)) {
            return filled(&format!("{{}} {things}"), [name]);
        }
        match tail {
            Some(tail) if tail.split(' ').count() == 2 && !is_number(name) => {
                filled(&format!("the {{}}{tail}"), [name])
            }
            _ if self.voice(value).has.contains("${}") => format!("${name}"),
            _ if self.notation.is_shared(value) && !is_number(name) => format!("{name} ({})", list.name),
            _ if is_number(name) && moment(list).is_some() && !self.notation.is_shared(value) => name.into(),
            _ if is_number(name) && heading.contains(' ') => format!("{name} ({})", list.name),
            _ if is_number(name) || !list.is_of_people && list.values.iter().all(is_letter) => {
                format!("{heading} {name}")
            }
            _ if tail == Some("") || heading == "nationality" || self.is_definite(value) => {
                filled("the {}", [name])
            }
            _ => name.into(),
        }
    }

    /// Whether it is a common noun that wants "the". "Pet: Rex" is a name.
    pub(super) fn is_definite(&self, value: Value) -> bool {
        self.puzzle.name(value).starts_with(char::is_lowercase) && is_in(&self.noun(value.category), DEFINITE)
    }

    pub(super) fn voice(&self, value: Value) -> &Voice {
        &self.voices[value.category.index()]
    }

    pub(super) fn noun(&self, category: Category) -> String {
        called(self.puzzle.list(category))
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

    /// A pattern of their voice, with the values in it. They are of one list.
    pub(super) fn with(&self, pattern: &str, values: &[Value]) -> String {
        let is_definite = self.voice(values[0]).role == Role::Noun
            && (self.is_definite(values[0]) || are(self.puzzle.list(values[0].category), "things"));
        let pattern = if is_definite { &pattern.replace("{}", "the {}") } else { pattern };
        filled(pattern, values.iter().map(|&value| self.puzzle.name(value)))
    }

    /// "Ana's day", if the owner's words are short enough for that.
    pub(super) fn possessive(&self, value: Value, noun: &str) -> Option<String> {
        let (role, owner) = (self.voice(value).role, self.person(value));
        let is_short = role == Role::Kind && owner.split(' ').count() <= 3 && !owner.ends_with('s');
        ((role == Role::Name || is_short) && !owner.contains(['\'', '(']))
            .then(|| format!("{owner}'s {noun}"))
    }

    /// "Ana's day", "the day for the person who drinks tea".
    pub(super) fn owned(&self, value: Value, noun: &str) -> String {
        self.possessive(value, noun).unwrap_or_else(|| format!("the {noun} for {}", self.person(value)))
    }

    /// Whether these words for the value take a verb in the plural: "the snails", "the Eagles".
    pub(super) fn is_several(&self, value: Value, words: &str) -> bool {
        let (name, list) = (self.puzzle.name(value), self.puzzle.list(value.category));
        let is_team = has_article(words)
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
