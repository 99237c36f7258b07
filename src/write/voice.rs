//! How a sentence says that somebody has a value of a list.

use super::english::{WORDS, definite, negated};
use super::heading::{are, called, own_verb, tabled};
use super::scale::Scale;
use crate::puzzle::List;
use crate::read::lexicon::data::words;
use crate::read::lexicon::dictionary::PREPOSITION;
use crate::read::lexicon::token::tokens_of;

const IMPLIED: &str = words(WORDS, "implied");
const OF_THINGS: &str = words(WORDS, "implied of things");
const EVIDENT: &str = words(WORDS, "evident");

/// What the rows of a puzzle are: pirates, tours.
#[derive(Clone, Debug)]
pub struct Cast {
    pub noun: String,
    pub is_of_people: bool,
}

/// In each pattern, `{}` stands for the value.
#[derive(Clone, Debug)]
pub struct Voice {
    /// "the person who drinks {}".
    pub person: String,
    /// "drinks {}".
    pub has: String,
    pub role: Role,
    pub scale: Option<Scale>,
}

/// The earlier it is, the better a value reads as a subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// Its values answer "who".
    Name,
    /// "the baker", "Ana's tour".
    Kind,
    /// It has no verb, so a sentence uses its heading: "Ana's day is Monday".
    Noun,
    Verb,
    /// "the red house".
    House,
}

impl Cast {
    pub fn people(noun: &str) -> Self {
        Self { noun: noun.into(), is_of_people: true }
    }
}

impl Voice {
    pub fn name() -> Self {
        Self { role: Role::Name, ..Self::kind("{}") }
    }

    pub(super) fn kind(person: &str) -> Self {
        Self { person: person.into(), has: format!("is {person}"), role: Role::Kind, scale: None }
    }

    pub fn with_verb(Cast { noun, is_of_people }: &Cast, has: &str) -> Self {
        let (person, role) = match has.split_once(' ').unwrap_or_default() {
            ("is", rest) if rest.starts_with("the ") => return Self::kind(rest),
            ("is" | "was", "{}'s") => return Self::kind(&format!("{{}}'s {noun}")),
            ("is" | "was", rest) if tokens_of(rest).first().is_some_and(|link| link.has(PREPOSITION)) => {
                (format!("the {noun} {rest}"), Role::Verb)
            }
            ("has", rest) if negated(has).starts_with("does") => {
                (format!("the {noun} with {rest}"), Role::Verb)
            }
            ("lives", "in the {} house") => ("the owner of the {} house".into(), Role::House),
            _ => (format!("the {noun} {} {has}", if *is_of_people { "who" } else { "that" }), Role::Verb),
        };
        Self { person, has: has.into(), role, scale: None }
    }

    /// For a list in a new puzzle: by the verb that it was given, or else by one that its heading implies.
    pub fn implied(cast: &Cast, list: &List) -> Self {
        let table = if cast.is_of_people { IMPLIED } else { OF_THINGS };
        let has = list.verb.as_deref().map(definite).or_else(|| tabled(table, list));
        has.map_or_else(|| Self::evident(cast, list), |has| Self::with_verb(cast, &has).measuring(list))
    }

    /// With only such a verb as the list itself bears out.
    pub(super) fn evident(cast: &Cast, list: &List) -> Self {
        let has = if are(list, "noun") { tabled(EVIDENT, list) } else { own_verb(list) };
        has.map_or_else(|| Self::plain(cast, list), |has| Self::with_verb(cast, &has).measuring(list))
    }

    /// With words that suit any list.
    pub fn plain(cast: &Cast, list: &List) -> Self {
        let (noun, its) = (called(list), if cast.is_of_people { "their" } else { "its" });
        let person = format!("the {} whose {noun} is {{}}", cast.noun);
        // "Its driver" would be read as somebody in no list.
        let has =
            if list.is_of_people { format!("is {person}") } else { format!("has {{}} as {its} {noun}") };
        Self { person, has, role: Role::Noun, scale: Scale::of(list, "{}") }
    }

    pub(super) fn measuring(self, list: &List) -> Self {
        Self { scale: Scale::of(list, &self.has), ..self }
    }

    /// The lower it is, the better its values read as subjects.
    pub(super) fn rank(&self) -> (Role, bool, usize) {
        (self.role, self.scale.is_some(), self.person.split(' ').count())
    }
}
