//! What a list's heading and values tell of how to speak of it, with no clue to go by.

use itertools::Itertools;

use super::english::{WORDS, is_plural, noun, preposition, with_article};
use crate::puzzle::List;
use crate::read::letters::is_in;
use crate::read::lexicon::amount::{Amount, Kind};
use crate::read::lexicon::data::{rows, words};
use crate::read::lexicon::dictionary::{self as lexicon, Ending, NOUN, PREPOSITION, STEP, TIME, is_thing};
use crate::read::lexicon::kinds;
use crate::read::lexicon::measure::{AMOUNT, DAY, Degree};
use crate::read::lexicon::token::{Token, tokens_of};

pub(super) const IDENTITIES: &str = words(WORDS, "identity");
const ACTIVE: &str = words(WORDS, "active");
const CALLED: &str = words(WORDS, "called");
const COUNTABLE: &str = words(WORDS, "countable");
const UNCOUNTED: &str = words(WORDS, "uncounted");
const LABELS: &str = words(WORDS, "label");
const NAMES: &str = words(WORDS, "name");

/// The amount, date or time that a value starts with.
pub(super) fn amount(value: &str) -> Option<Amount> {
    let tokens = tokens_of(value);
    Amount::read(&tokens).map(|found| found.0).or_else(|| Amount::named(tokens.iter().exactly_one().ok()?))
}

pub(super) fn is_number(value: &str) -> bool {
    value.starts_with(char::is_numeric) && value.chars().all(|c| c.is_numeric() || ",.".contains(c))
}

/// For a list of moments, their preposition and their noun.
pub(super) fn moment(list: &List) -> Option<[&'static str; 2]> {
    let is_year =
        |value: &str| value.parse::<u16>().is_ok() && amount(value).is_some_and(|own| own.is_year());
    let own = |value: &String| match amount(value)? {
        Amount { kind: Kind::Clock { .. }, .. } => Some(["at", "time"]),
        Amount { kind: Kind::Date { cycle: Some(365) }, .. } => Some(["on", "date"]),
        Amount { kind: Kind::Date { .. }, unit: Some(DAY), .. } => Some(["on", "day"]),
        Amount { kind: Kind::Date { cycle }, .. } => Some(["in", cycle.map_or("date", |_| "month")]),
        _ => (is_year(value) && are(list, "!count !measure")).then_some(["in", "year"]),
    };
    list.values.iter().map(own).all_equal_value().ok()?
}

/// Whether the list is of each of these kinds, which `words.txt` describes.
pub fn are(list: &List, kinds: &str) -> bool {
    let (heading, values) = (noun(&list.name), || list.values.iter());
    let head = |test: &dyn Fn(&Token) -> bool| tokens_of(&heading).last().is_some_and(test);
    let most = |test: &dyn Fn(&[Token]) -> bool| {
        2 * values().filter(|value| test(&tokens_of(value))).count() > list.values.len()
    };
    let end = |test: &dyn Fn(&Token) -> bool| most(&|value| value.last().is_some_and(test));
    let all = |kind| values().all(|value| amount(value).is_some_and(|amount| amount.kind == kind));
    let is_name = |word: &Token| word.has(lexicon::TITLE) || lexicon::is_first_name(&word.text);
    let is_counted =
        |word: &str| is_plural(word) && !(is_in(&noun(word), LABELS) && list.name.ends_with(word));
    let is = |kind: &str| match kind {
        "common" => values().all(|value| value.starts_with(char::is_lowercase)),
        "proper" => values().all(|value| value.starts_with(char::is_uppercase)) && moment(list).is_none(),
        "names" => are(list, "proper") && heading.split(' ').all(|word| is_in(word, NAMES)),
        "people" => {
            most(&|value| value.first().is_some_and(is_name) && !value.iter().any(|word| word.is("'s")))
        }
        "occupation" => values().any(|value| lexicon::look_up(value).traits & lexicon::PERSON != 0),
        "things" => end(&|last| !last.is_capital && !last.is_plural() && is_countable(last)),
        "adjective" => values().any(|value| value.ends_with("sh") || value.ends_with("ch")),
        "color" => most(&|value| kinds::of_value(value).contains(&"Color")),
        "moment" => moment(list).is_some(),
        "number" => values().all(|value| is_number(value)),
        "ordinal" => all(Kind::Ordinal) && values().all(|value| !value.contains(' ')),
        "amount" => all(Kind::Plain),
        "unit" => all(Kind::Plain) && end(&|last| last.entry.unit.is_some()),
        "described" => end(&|last| last.entry.way.is_some_and(|way| way.1 == Degree::Adjective)),
        "attributive" => end(&|last| last.has(TIME) && !last.is_plural()),
        "headed" => values().all(|value| value.to_lowercase().starts_with(&format!("{heading} "))),
        "counted" => !is_in(&heading, LABELS) && end(&|last| noun(&last.text) == heading),
        "count" => are(list, "number") && list.name.split(' ').any(is_counted),
        "measure" => {
            all(Kind::Plain) && (!are(list, "number") || head(&|head| head.entry.measures & AMOUNT != 0))
        }
        "code" => {
            values().all(|value| value.parse().is_ok_and(char::is_uppercase) || is_number(value))
                && are(list, "!moment")
        }
        "label" => head(&|head| head.has(STEP) || head.is(LABELS)),
        "place" => head(&Token::is_place),
        "home" => head(&|head| head.has(lexicon::HOME)),
        "time" => head(&|head| head.has(TIME) || head.is("date")),
        "thing" => head(&is_concrete),
        "hue" => head(&|head| kinds::suggested_by(head).contains(&"Color")),
        "noun" => {
            let is_plain =
                heading.len() > 1 && heading.chars().all(|c| c.is_alphabetic() || " -'".contains(c));
            is_plain && !head(&|head| head.has(lexicon::JOINING)) && own_verb(list).is_none()
        }
        _ => unreachable!("words.txt names a kind of list"),
    };
    kinds.split_whitespace().all(|kind| is(kind.trim_start_matches('!')) != kind.starts_with('!'))
}

fn is_concrete(word: &Token) -> bool {
    word.has(lexicon::THING) || is_thing(&word.text)
}

/// Whether it wants an article: "the owl", but "vanilla".
fn is_countable(word: &Token) -> bool {
    let is_of = |sorts| kinds::of_value(std::slice::from_ref(word)).iter().any(|kind| is_in(kind, sorts));
    word.has(lexicon::PERSON) || is_of(COUNTABLE) || is_concrete(word) && !is_of(UNCOUNTED)
}

/// The first wording in a table of `words.txt` that suits the list.
pub(super) fn tabled(table: &'static str, list: &List) -> Option<String> {
    let heading = noun(&list.name);
    let end = format!("-{}", heading.rsplit(' ').next()?);
    let is_headed = |own: &str| own.is_empty() || is_in(&heading, own) || is_in(&end, own);
    let [words, ..] = rows(table).find(|[_, kinds, own]| is_headed(own) && are(list, kinds))?;
    let link = moment(list).map_or(preposition(&heading), |[link, _]| link);
    let words = words.replace('~', link).replace("a @", &with_article(&heading));
    Some(words.replace("@s", &list.name.to_lowercase()).replace('@', &heading))
}

/// The verb that a heading such as "Joined", "Lives in", "From" or "Goals scored" holds.
pub(super) fn own_verb(list: &List) -> Option<String> {
    let (words, heading) = (tokens_of(&list.name), list.name.to_lowercase());
    let (first, rest) = words.split_first()?;
    let (last, is_active) = (words.last()?, first.is_form_of(ACTIVE));
    let is_passive = match (first.entry.ending, rest) {
        (_, []) if first.has(PREPOSITION) => return Some(format!("is {heading} {{}}")),
        (_, [done]) if done.entry.ending == Ending::Past && are(list, "count") => {
            return Some(format!("has {} {{}} {}", done.text, first.text));
        }
        (_, [done]) if done.entry.ending == Ending::Past && first.has(lexicon::ADVERB | lexicon::MINOR) => {
            true
        }
        _ if !rest.iter().all(|word| word.has(PREPOSITION | lexicon::PARTICLE)) => return None,
        (Ending::None | Ending::Ing, [_, ..]) => return Some(format!("is {heading} {{}}")),
        (Ending::Past, [_, ..]) => !is_active || last.is("by") && are(list, "proper"),
        (Ending::Past, []) if !first.has(NOUN) => !is_active && are(list, "moment"),
        (Ending::S, _) if is_active || first.has(lexicon::VERB) && !rest.is_empty() => false,
        _ => return None,
    };
    let link = moment(list).map(|[link, _]| link).filter(|&link| !last.is(link));
    let link = link.or((are(list, "things") && !last.is("by")).then_some("the"));
    Some([is_passive.then_some("was"), Some(&heading), link, Some("{}")].iter().flatten().join(" "))
}

/// What one of its values is called: "price", "room number", "page count".
pub(super) fn called(list: &List) -> String {
    let own = moment(list).filter(|_| are(list, "!noun")).map(|[_, noun]| noun.into());
    own.or_else(|| tabled(CALLED, list)).unwrap_or_else(|| noun(&list.name))
}
