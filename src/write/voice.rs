//! How a sentence says that somebody has a value of a list.

use itertools::Itertools;

use super::english::{IDENTITIES, WORDS, definite, is_in, is_plural, noun, preposition};
use super::scale::Scale;
use crate::puzzle::List;
use crate::read::lexicon::amount::{Amount, Kind};
use crate::read::lexicon::data::{rows, words};
use crate::read::lexicon::dictionary::PERSON;
use crate::read::lexicon::token::tokens_of;

const LABELS: &str = words(WORDS, "label");
const VERBS: &str = words(WORDS, "verb");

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
            ("is" | "was", rest) if rest.starts_with("from ") || rest.starts_with("in ") => {
                (format!("the {noun} {rest}"), Role::Verb)
            }
            ("lives", "in the {} house") => ("the owner of the {} house".into(), Role::House),
            _ => (format!("the {noun} {} {has}", if *is_of_people { "who" } else { "that" }), Role::Verb),
        };
        Self { person, has: has.into(), role, scale: None }
    }

    /// For a list in a new puzzle: by the verb that it was given, or else by one that its heading implies.
    pub fn implied(cast: &Cast, list: &List) -> Self {
        let all = |test: fn(char) -> bool| list.values.iter().all(|value| value.starts_with(test));
        let suits = |kind: &str| match kind {
            "any" => true,
            "common" => all(char::is_lowercase),
            "proper" => all(char::is_uppercase),
            "adjective" => list.values.iter().any(|value| value.ends_with("sh") || value.ends_with("ch")),
            "moment" => {
                list.values.iter().all(|value| amount(value).is_some_and(|amount| amount.is_moment()))
            }
            _ => {
                list.values.iter().all(|value| amount(value).is_some_and(|amount| amount.kind == Kind::Plain))
            }
        };
        let heading = noun(&list.name);
        let implied = rows(VERBS).find(|[_, kind, headings]| is_in(&heading, headings) && suits(kind));
        match list.verb.as_deref().or(implied.map(|[verb, _, _]| verb)) {
            Some(has) => Self::with_verb(cast, &definite(has)).measuring(list),
            None => Self::evident(cast, list),
        }
    }

    /// With only such a verb as the values themselves bear out.
    pub(super) fn evident(cast: &Cast, list: &List) -> Self {
        let heading = noun(&list.name);
        let all = |test: &dyn Fn(&str) -> bool| list.values.iter().all(|value| test(value));
        let is_ordinal = |value: &str| {
            !value.contains(' ') && amount(value).is_some_and(|amount| amount.kind == Kind::Ordinal)
        };
        let counts = |value: &str| {
            let things = value.split_once(' ').filter(|(number, _)| number.parse::<u32>().is_ok());
            things.is_some_and(|(_, things)| noun(things) == heading)
        };
        let is_person = |value: &String| tokens_of(value).last().is_some_and(|word| word.has(PERSON));
        let are_occupations = is_in(&heading, IDENTITIES)
            && all(&|value| value.starts_with(char::is_lowercase))
            && list.values.iter().any(is_person);
        let has = match () {
            () if are_occupations => "is the {}".into(),
            () if all(&is_ordinal) => "is {}".into(),
            () if all(&|value| value.to_lowercase().starts_with(&format!("{heading} "))) => {
                format!("is {} {{}}", preposition(&heading))
            }
            () if heading == "age" && all(&is_number) => "is {} years old".into(),
            () if all(&counts) && !is_in(&heading, LABELS) => "has {}".into(),
            () if is_a_count(list) => format!("has {{}} {}", list.name.to_lowercase()),
            () => return Self::plain(cast, list),
        };
        Self::with_verb(cast, &has).measuring(list)
    }

    /// With words that suit any list.
    pub fn plain(cast: &Cast, list: &List) -> Self {
        let person = format!("the {} whose {} is {{}}", cast.noun, noun(&list.name));
        Self { role: Role::Noun, scale: Scale::of(list, None), ..Self::kind(&person) }
    }

    pub(super) fn measuring(self, list: &List) -> Self {
        Self { scale: Scale::of(list, Some(&self.has)), ..self }
    }

    /// The lower it is, the better its values read as subjects.
    pub(super) fn rank(&self) -> (Role, bool, usize) {
        (self.role, self.scale.is_some(), self.person.split(' ').count())
    }
}

/// The amount, date or time that a value starts with.
pub(super) fn amount(value: &str) -> Option<Amount> {
    let tokens = tokens_of(value);
    Amount::read(&tokens).map(|found| found.0).or_else(|| Amount::named(tokens.first()?))
}

pub(super) fn is_number(value: &str) -> bool {
    value.starts_with(|c: char| c.is_ascii_digit())
        && value.chars().all(|c| c.is_ascii_digit() || ",.".contains(c))
}

pub(super) fn is_year(value: &str) -> bool {
    value.parse().is_ok_and(|year: u16| (1500..2200).contains(&year))
}

/// Whether its values are bare numbers of the things that its heading names.
pub(super) fn is_a_count(list: &List) -> bool {
    list.values.iter().all(|value| is_number(value))
        && list.name.split(' ').exactly_one().is_ok_and(is_plural)
        && !is_in(&noun(&list.name), LABELS)
}
