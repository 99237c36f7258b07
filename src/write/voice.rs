//! How a sentence says that somebody has a value of a list.

use super::english::{definite, negated, starts_with};
use super::heading::Heading;
use super::scale::Scale;
use crate::puzzle::List;
use crate::read::lexicon::dictionary::PREPOSITION;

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
    /// It has no verb, so a sentence uses its heading: "Ana's day is Monday", "the one whose day is Monday".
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
            ("is" | "was", rest) if starts_with(rest, PREPOSITION) => {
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

    /// By the verb that the puzzle uses for the list, or that its heading is. With neither, it is plain.
    pub fn of(cast: &Cast, list: &List, verb: Option<&str>) -> Self {
        let heading = Heading::of(list);
        let Some(has) = verb.or(heading.verb.as_deref()).map(definite) else {
            return Self::plain(cast, list);
        };
        Self { scale: Scale::of(list, heading.sort, &has), ..Self::with_verb(cast, &has) }
    }

    /// The one form that suits any heading and value: "the scout whose badge is knots".
    pub fn plain(cast: &Cast, list: &List) -> Self {
        let heading = Heading::of(list);
        let whose = format!("whose {} {}", heading.noun, heading.predicate());
        Self {
            person: format!("the {} {whose}", cast.noun),
            has: format!("is the one {whose}"),
            role: Role::Noun,
            scale: Scale::of(list, heading.sort, "{}"),
        }
    }

    /// The lower it is, the better its values read as subjects.
    pub(super) fn rank(&self) -> (Role, bool, usize) {
        (self.role, self.scale.is_some(), self.person.split(' ').count())
    }
}
