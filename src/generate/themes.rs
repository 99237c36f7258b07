//! The themes: a cast of people, their lists, and a story for each style. Each is a file in `themes/`.
//!
//! A line is a key, a colon, and fields with `|` between them. These are the keys:
//!
//! - `about`: a few words for the list of themes.
//! - `person`: the word for one of the cast.
//! - A style: its title, and its story. There `{Count}` is the number of people.
//! - The heading of a list: its values and its verb. Then, if need be, the person.
//! - `compare`, after a list of evenly spaced amounts: the words for more, those for less, and a gap's unit.
//!
//! The names come first. No value is in two lists, or is a word of another's.

use itertools::Itertools;

use crate::puzzle::List;
use crate::read::lexicon::numbers::cardinal;
use crate::write::{Cast, Role, Scale, Setting, Voice, capitalised};

macro_rules! themes {
    ($($name:literal)*) => { [$(($name, include_str!(concat!("themes/", $name, ".txt")))),*] };
}

/// Each name with its file. The first is the one for puzzles that have no style.
pub const THEMES: [(&str, &str); 13] = themes!(
    "neighbors" "pirates" "chefs" "wizards" "musicians" "classmates" "detectives" "astronauts" "gardeners"
    "knights" "travelers" "zookeepers" "artists"
);

/// A puzzle with no style draws on only so many of its theme's lists, since its seed depends on them.
const CLASSIC_LISTS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Houses,
    Grid,
    Circle,
    Floors,
    Race,
}

/// A list that values are drawn from, with its verbs.
#[derive(Clone, Debug)]
pub struct Topic {
    pub list: List,
    pub voice: Voice,
}

#[derive(Clone, Copy)]
pub struct Theme {
    pub name: &'static str,
    text: &'static str,
}

impl Style {
    pub const ALL: [Self; 5] = [Self::Houses, Self::Grid, Self::Circle, Self::Floors, Self::Race];

    pub fn name(self) -> &'static str {
        ["houses", "grid", "circle", "floors", "race"][self as usize]
    }

    pub fn setting(self) -> Setting {
        [Setting::Houses, Setting::Grid, Setting::Circle, Setting::Floors, Setting::Race][self as usize]
    }

    /// The sentences that set out the places, after a story that has brought in the people.
    pub fn scene(self, size: usize) -> String {
        match self {
            Self::Houses => format!("They live in a row of {size} houses, numbered from the left."),
            Self::Grid => String::new(),
            Self::Circle => format!(
                "They sit around a table, facing the center, so left is clockwise. The seats are numbered 1 to {size}, clockwise."
            ),
            Self::Floors => {
                format!(
                    "Each lives on a different floor. The floors are numbered 1 to {size}, from the bottom."
                )
            }
            Self::Race => format!("They finished the race in places 1 to {size}, with no ties."),
        }
    }
}

impl Theme {
    pub fn all() -> impl Iterator<Item = Self> {
        THEMES.into_iter().map(|(name, text)| Self { name, text })
    }

    /// The lists for a puzzle that has no style.
    pub fn classic() -> Vec<Topic> {
        Self::all().take(1).flat_map(|theme| theme.topics(Style::Houses)).take(CLASSIC_LISTS).collect()
    }

    fn lines(&self) -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
        let lines = self.text.lines().filter_map(|line| line.split_once(": "));
        lines.map(|(key, fields)| (key, fields.split('|').map(str::trim).collect()))
    }

    fn field(&self, key: &str, at: usize) -> &'static str {
        self.lines().find(|line| line.0 == key).map_or("", |line| line.1[at])
    }

    pub fn about(&self) -> &'static str {
        self.field("about", 0)
    }

    pub fn person(&self) -> &'static str {
        self.field("person", 0)
    }

    pub fn title(&self, style: Style) -> &'static str {
        self.field(style.name(), 0)
    }

    pub fn story(&self, style: Style, size: usize) -> String {
        self.field(style.name(), 1).replace("{Count}", &capitalised(&cardinal(size)))
    }

    /// The lists that suit the style, the names first. Only a grid has amounts, and they come before the names.
    pub fn topics(&self, style: Style) -> Vec<Topic> {
        let mut topics: Vec<Topic> = Vec::new();
        for (key, fields) in self.lines() {
            let field = |at: usize| fields.get(at).copied().filter(|field| !field.is_empty());
            if let ("compare", Some(last)) = (key, topics.last_mut()) {
                let ways = vec![fields[0].into(), fields[1].into()];
                last.voice.scale = Some(Scale { ways, unit: field(2).map(Into::into) });
            } else if key.starts_with(char::is_uppercase) {
                let mut voice = field(1)
                    .map_or_else(Voice::name, |has| Voice::with_verb(&Cast::people(self.person()), has));
                voice.person = field(2).map_or(voice.person, Into::into);
                let list = List::new(key.into(), fields[0].split(", ").map(Into::into).collect());
                topics.extend(list.map(|mut list| {
                    list.is_of_people = voice.role == Role::Name;
                    Topic { list, voice }
                }));
            }
        }
        let suits = |Topic { voice, .. }: &Topic| {
            (voice.scale.is_none() || style == Style::Grid)
                && (voice.role != Role::House || style == Style::Houses)
        };
        topics.into_iter().filter(suits).sorted_by_key(|topic| topic.voice.scale.is_none()).collect()
    }
}
