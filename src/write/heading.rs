//! What a list's heading and the form of its values show, with no clue to go by. No verb is guessed from a noun.

use itertools::Itertools;

use super::english::{WORDS, as_written, is_plural};
use crate::puzzle::List;
use crate::read::letters::is_in;
use crate::read::lexicon::amount::{Amount, Kind};
use crate::read::lexicon::data::words;
use crate::read::lexicon::dictionary::{self as lexicon, Ending, NOUN, PREPOSITION, is_thing};
use crate::read::lexicon::inflect::singular;
use crate::read::lexicon::kinds;
use crate::read::lexicon::measure::{AGE, AMOUNT, DAY, MONEY, WHEN};
use crate::read::lexicon::token::{Shape, Token, Tokens, tokens_of};

const ACTIVE: &str = words(WORDS, "active");
const COUNTABLE: &str = words(WORDS, "countable");
const UNCOUNTED: &str = words(WORDS, "uncounted");
const IDENTITIES: &str = words(WORDS, "identity");
const LABELS: &str = words(WORDS, "label");
const NAMES: &str = words(WORDS, "name");

/// What a list's values are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    /// "at" a "time", "on" a "day".
    Moments {
        link: &'static str,
        noun: &'static str,
    },
    Proper,
    /// Bare numbers of what the heading names: "Pages".
    Counts,
    Numbers,
    /// Numbers with a unit.
    Amounts,
    /// They want an article: "the owl", but "vanilla".
    Things,
    Other,
}

#[derive(Clone)]
pub struct Heading {
    pub sort: Sort,
    /// What one value is called: "price", "room number", "number of pages", "savings".
    pub noun: String,
    /// "is" or "are", after that noun.
    pub is: &'static str,
    /// The verb that the heading is, or that only says what it does: "joined in {}", "has {} pages".
    pub verb: Option<String>,
    /// Whether its values want "the": "the owl", "the Eagles".
    pub is_definite: bool,
    /// Whether it says no more than "Name".
    pub is_name: bool,
    /// Whether its values are what people are: "the Dane".
    pub is_identity: bool,
}

impl Heading {
    pub fn of(list: &List) -> Self {
        let written = as_written(&list.name);
        let written = written.strip_prefix("number of ").unwrap_or(&written);
        // In "place of birth" the last word is not the head.
        let is_phrase = matches!(&tokens_of(written)[..], [_, inner @ .., _] if inner.has_trait(PREPOSITION));
        let single = if is_phrase { written.into() } else { singular(written) };
        let (words, head) = (tokens_of(&single), single.rsplit(' ').next().unwrap_or_default());
        let (is_label, measures) = (is_in(head, LABELS), lexicon::look_up(head).measures & AMOUNT);
        let is_many = !is_label && written.split(' ').any(is_plural);
        let sort = Sort::of(list, head, is_many, measures != 0);
        let (verb, is_identity) = (own_verb(&list.name, sort), is_in(&single, IDENTITIES));

        let is_noun = verb.is_none() && words.first().is_some_and(|first| !first.has(lexicon::JOINING));
        let is_numbered = |head: &Token| {
            measures == 0 && (head.is_place() || is_concrete(head) && !is_label && !head.has(lexicon::VERB))
        };
        let (noun, is) = match sort {
            Sort::Moments { noun, .. } if !is_noun => (noun.into(), "is"),
            Sort::Counts => (format!("number of {written}"), "is"),
            Sort::Numbers | Sort::Amounts if !is_noun => (format!("{written} entry"), "is"),
            _ if !is_noun => ("entry".into(), "is"),
            Sort::Numbers if words.last().is_some_and(is_numbered) => (format!("{single} number"), "is"),
            _ if is_many && single != written && most(list, suits_a_plural) => (written.into(), "are"),
            _ => (single.clone(), "is"),
        };
        let verb = verb.or_else(|| match sort {
            Sort::Counts => Some(format!("has {{}} {written}")),
            Sort::Amounts if is_many && most(list, |value| value.last().has_word(written)) => {
                Some("has {}".into())
            }
            Sort::Numbers if measures & AGE != 0 => Some("is {} years old".into()),
            Sort::Things if is_identity => Some("is the {}".into()),
            _ => None,
        });
        let is_name = sort == Sort::Proper && words.iter().all(|word| word.is(NAMES));
        let is_team = |value: &[Token]| matches!(value, [only] if only.is_plural() && is_concrete(only));
        let is_definite =
            sort == Sort::Things || sort == Sort::Proper && !list.is_of_people && most(list, is_team);
        Self { sort, noun, is, verb, is_definite, is_name, is_identity }
    }

    /// What follows the noun: "is the {}".
    pub(super) fn predicate(&self) -> String {
        format!("{} {}{{}}", self.is, if self.is_definite { "the " } else { "" })
    }
}

impl Sort {
    /// Under a heading that counts or measures, 1990 is no year.
    fn of(list: &List, noun: &str, counts: bool, measures: bool) -> Self {
        let moment = |value: &String| match amount(value)? {
            Amount { kind: Kind::Clock { .. }, .. } => Some(["at", "time"]),
            Amount { kind: Kind::Date { cycle: Some(365) }, .. } => Some(["on", "date"]),
            Amount { kind: Kind::Date { .. }, unit: Some(DAY), .. } => Some(["on", "day"]),
            Amount { kind: Kind::Date { cycle }, .. } => Some(["in", cycle.map_or("date", |_| "month")]),
            _ if counts || measures => None,
            own => (own.is_year() && value.parse::<u16>().is_ok()).then_some(["in", "year"]),
        };
        let all = |test: fn(&str) -> bool| list.values.iter().all(|value| test(value));
        let are_things = || is_in(noun, COUNTABLE) || !is_in(noun, UNCOUNTED) && most(list, is_countable);
        match list.values.iter().map(moment).all_equal_value() {
            Ok(Some([link, noun])) => Self::Moments { link, noun },
            _ if all(|value| value.starts_with(char::is_uppercase)) => Self::Proper,
            _ if all(is_number) && counts => Self::Counts,
            _ if all(is_number) => Self::Numbers,
            _ if all(|value| amount(value).is_some_and(|own| own.kind == Kind::Plain)) => Self::Amounts,
            _ if all(|value| value.starts_with(char::is_lowercase)) && are_things() => Self::Things,
            _ => Self::Other,
        }
    }
}

fn most(list: &List, test: impl Fn(&[Token]) -> bool) -> bool {
    2 * list.values.iter().filter(|value| test(&tokens_of(value))).count() > list.values.len()
}

/// Each row has "savings" of $5, "shoes" that are red and "snacks" that are nuts, but only one of the "pets".
fn suits_a_plural(value: &[Token]) -> bool {
    let is_several = |word: &Token| !word.is_capital && (word.is_plural() || is_of(word, "color"));
    matches!(value, [first, ..] if first.shape == Shape::Sign || is_several(first))
}

/// Whether the values look like people's names.
pub fn has_people(list: &List) -> bool {
    let is_name =
        |word: &Token| word.is_capital && (word.has(lexicon::TITLE) || lexicon::is_first_name(&word.text));
    most(list, |value| value.first().is_some_and(is_name) && !value.has_word("'s"))
}

/// The amount, date or time that a value starts with.
pub(super) fn amount(value: &str) -> Option<Amount> {
    let tokens = tokens_of(value);
    Amount::read(&tokens).map(|found| found.0).or_else(|| Amount::named(tokens.iter().exactly_one().ok()?))
}

/// A row has a height or a room number "of" its own, and a price or a day "for" it.
pub(super) fn owning(noun: &str) -> &'static str {
    let is_own = |head: &Token| {
        head.has(lexicon::NUMERAL)
            || head.entry.measures & AMOUNT != 0 && head.entry.measures & (MONEY | WHEN) == 0
    };
    if tokens_of(noun).last().is_some_and(is_own) { "of" } else { "for" }
}

pub(super) fn is_number(value: &str) -> bool {
    value.starts_with(char::is_numeric) && value.chars().all(|c| c.is_numeric() || ",.".contains(c))
}

pub fn is_concrete(word: &Token) -> bool {
    word.has(lexicon::THING) || is_thing(&word.text)
}

fn is_of(word: &Token, sorts: &str) -> bool {
    kinds::of_value(std::slice::from_ref(word)).iter().any(|kind| is_in(kind, sorts))
}

fn is_countable(value: &[Token]) -> bool {
    let is_single = |head: &Token| is_of(head, COUNTABLE) || is_concrete(head) && !is_of(head, UNCOUNTED);
    matches!(value, [.., head] if !head.is_plural() && (head.has(lexicon::PERSON) || is_single(head)))
}

/// The verb that a heading such as "Joined", "Lives in", "From" or "Goals scored" holds.
fn own_verb(heading: &str, sort: Sort) -> Option<String> {
    let (words, heading) = (tokens_of(heading), heading.to_lowercase());
    let ((first, rest), last) = (words.split_first()?, words.last()?);
    let link = match sort {
        Sort::Moments { link, .. } => Some(link).filter(|&link| !last.is(link)),
        Sort::Things => Some("the").filter(|_| !last.is("by")),
        _ => None,
    };
    let (is_active, is_done) =
        (first.is_form_of(ACTIVE), rest.len() == 1 && last.entry.ending == Ending::Past);
    let helper = match (first.entry.ending, rest) {
        (_, []) if first.has(PREPOSITION) || first.has(lexicon::ADJECTIVE) && link.is_some() => "is ",
        _ if is_done && sort == Sort::Counts => {
            return Some(format!("has {} {{}} {}", last.text, first.text));
        }
        _ if is_done && first.has(lexicon::ADVERB | lexicon::MINOR) => "was ",
        _ if !rest.iter().all(|word| word.has(PREPOSITION | lexicon::PARTICLE)) => return None,
        (Ending::None | Ending::Ing, [_, ..]) => "is ",
        (Ending::Past, []) if first.has(NOUN) => return None,
        (Ending::Past, []) if !is_active && matches!(sort, Sort::Moments { .. }) => "was ",
        (Ending::Past, [_, ..]) if !is_active || last.is("by") && sort == Sort::Proper => "was ",
        (Ending::Past, _) => "",
        (Ending::S, _) if is_active || first.has(lexicon::VERB) && !rest.is_empty() => "",
        _ => return None,
    };
    Some(format!("{helper}{}", [&*heading].into_iter().chain(link).chain(["{}"]).join(" ")))
}
