//! Names a list, and spells and orders its values.

use itertools::Itertools;

use super::amount::{AGE, Amount, CLOCK, CODE, YEAR};
use super::item::{Item, heads};
use super::mention::{Cue, Mention};
use super::token::{CURRENCIES, number_word, ordinal};
use super::words::{Kinds, WORDS, stem};
use crate::read::document::words::{Class, capitalised};

fn date(item: &Item) -> Option<usize> {
    Class::MONTH.words().chain(Class::DAY.words()).position(|name| name == item.key)
}

/// Amounts go by size, months and days by the calendar, and the rest as they come.
pub fn order(items: &mut [&Item]) {
    let (is_dated, kind) = (items.iter().all(|item| date(item).is_some()), commonest_kind(items));
    items.sort_by_key(|item| {
        let is_odd = item.kinds != 0 && (item.kinds | item.hints) & kind.map_or(!0, |kind| kind.0) == 0;
        let size = item.amount.as_ref().map(|amount| amount.size.scaled(amount.minutes().unwrap_or(1), 1));
        let place =
            (item.first().is_some_and(Mention::is_loose), is_odd, item.first().map(|first| first.span.start));
        (
            item.known.is_none(),
            item.known,
            size.filter(|_| item.known.is_none()),
            date(item).filter(|_| is_dated),
            place,
        )
    });
}

/// The kind that most of the values have.
fn commonest_kind(items: &[&Item]) -> Option<(Kinds, &'static str)> {
    let count = |kind: Kinds| {
        let weight = |item: &&Item| {
            usize::from((item.kinds | item.hints) & kind != 0) * 4 + usize::from(item.kinds & kind != 0)
        };
        items.iter().map(weight).sum::<usize>()
    };
    // "plays" alone does not make a sport.
    let is_clear = |kind: Kinds| items.iter().any(|item| item.kinds & kind != 0 || item.hints == kind);
    let kinds = WORDS.kinds().rev().filter(|&(kind, _)| count(kind) > 2 * items.len() && is_clear(kind));
    kinds.max_by_key(|&(kind, _)| count(kind))
}

/// The word that more than half of the values have, and the last such.
fn commonest<'a, I: Iterator<Item = &'a String>>(
    items: &[&'a Item],
    words: impl Fn(&'a Item) -> I,
) -> Option<&'a String> {
    let count = |word: &String| items.iter().filter(|item| words(item).contains(word)).count();
    items
        .iter()
        .flat_map(|item| words(item))
        .max_by_key(|word| count(word))
        .filter(|word| 2 * count(word) > items.len())
}

/// Names for a list, the best first.
pub fn names(text: &str, items: &[&Item], all: &[Vec<&Item>]) -> Vec<String> {
    let label = commonest(items, |item| item.mentions.iter().filter_map(|mention| mention.label.as_ref()));
    let head = label
        .or(commonest(items, |item| {
            heads(&item.cues).filter(|noun| !item.cues.contains(&Cue::Beside((*noun).clone())))
        }))
        .map(|noun| singular(noun));
    let beside = commonest(items, |item| {
        item.cues.iter().filter_map(|cue| if let Cue::Beside(noun) = cue { Some(noun) } else { None })
    });
    let verb = commonest(items, |item| {
        item.cues.iter().filter_map(|cue| if let Cue::Verb(verb) = cue { Some(verb) } else { None })
    });
    let has_amounts = items.iter().any(|item| item.amount.is_some());
    let beside =
        beside.filter(|noun| *noun != "person" && (has_amounts || WORDS.class(noun).is_none())).cloned();
    let kind = commonest_kind(items);
    let is_mixed =
        kind.is_some_and(|(kind, _)| items.iter().any(|item| (item.kinds | item.hints) & kind == 0));
    let kind = kind.map(|(_, name)| name.to_owned());
    let is_named = |items: &[&Item]| {
        2 * items.iter().filter(|item| item.cues.contains(&Cue::Bare)).count() > items.len()
    };
    let is_first_names =
        |items: &[&Item]| is_named(items) && commonest_kind(items).is_none_or(|kind| kind.1 != "Surname");
    let is_only = all.iter().filter(|items| is_first_names(items)).count() == 1;
    let mut counts = items.iter().flat_map(|item| &item.mentions);
    let is_plural = counts.any(|mention| mention.span.text(text).ends_with('s'));
    let names = match items
        .iter()
        .filter_map(|item| item.amount.as_ref())
        .min_by_key(|amount| (amount.unit.is_empty(), amount.minutes()))
        .map(|amount| amount.unit.as_str())
    {
        Some(YEAR) => vec![Some("year".into())],
        Some(unit @ (AGE | CLOCK | "height")) => vec![Some(unit.into()), head, beside],
        Some(unit) if unit.starts_with(CURRENCIES) => {
            let noun = verb.and_then(|verb| noun_of(verb));
            vec![noun, head, Some("amount".into()), beside]
        }
        Some("lb" | "kg" | "pound") => vec![Some("weight".into())],
        Some("m" | "cm") => {
            vec![Some(if head.as_deref() == Some("tall") { "height" } else { "length" }.into())]
        }
        Some("%") => vec![head, Some("percent".into())],
        Some("s") => vec![Some("decade".into())],
        Some("th")
            if items
                .iter()
                .flat_map(|item| &item.mentions)
                .any(|mention| mention.leans_on("grade") || mention.leans_on("grader")) =>
        {
            vec![Some("grade".into())]
        }
        Some("" | "th" | CODE) => {
            vec![
                head,
                beside,
                verb.filter(|verb| *verb != "buy").and_then(|verb| noun_of(verb)),
                Some("number".into()),
            ]
        }
        Some(unit) => {
            let start = unit.strip_suffix('y').filter(|start| !start.ends_with(['a', 'e', 'o']));
            let plural = start.map_or_else(|| format!("{unit}s"), |start| format!("{start}ies"));
            vec![Some(if is_plural { plural } else { unit.into() }), head]
        }
        None if is_first_names(items) => vec![kind.filter(|_| !is_only), Some("name".into())],
        None if kind.as_deref() == Some("Surname") => vec![kind],
        None if is_mixed => vec![head, verb.and_then(|verb| noun_of(verb)), kind, beside, verb.cloned()],
        None => vec![head, kind, verb.and_then(|verb| noun_of(verb)), beside, verb.cloned()],
    };
    let is_liked = items.iter().any(|item| item.cues.contains(&Cue::LooseVerb("like")));
    names
        .into_iter()
        .flatten()
        .chain([if is_liked { "favorite" } else { "thing" }.into()])
        .map(|name| capitalised(&name))
        .collect()
}

fn noun_of(verb: &str) -> Option<String> {
    const NOUNS: &str = "buy:purchase pay:price give:donation receive:earnings invest:investment score:score \
                         afraid:fear travel:destination come:origin carry:cargo leave:departure \
                         arrive:arrival choose:choice read:reading born:birth play:game wear:outfit eat:food";
    NOUNS.split(' ').find_map(|pair| pair.strip_prefix(verb)?.strip_prefix(':')).map(String::from)
}

fn singular(noun: &str) -> String {
    // The stem of "movies" is no word.
    let is_odd = ["movie", "cookie", "smoothie", "hoodie", "beanie"].iter().any(|word| noun.contains(word));
    if is_odd { noun.trim_end_matches('s').into() } else { stem(noun) }
}

/// The spellings of a value, the one for its list first.
pub fn spellings(text: &str, item: &Item, list: &[&Item]) -> Vec<String> {
    let tail = |mention: &Mention| mention.tail.clone().map(|(_, stem)| stem);
    let shared = |stem: &String| list.iter().filter(|other| heads(&other.cues).contains(stem)).count();
    // "orange juice" keeps its noun beside tea and milk, and loses it beside apple juice and grape juice.
    let keeps_tail = item
        .mentions
        .iter()
        .map(tail)
        .all_equal_value()
        .ok()
        .flatten()
        .is_some_and(|stem| 2 * shared(&stem) <= list.len())
        && heads(&item.cues).all(|head| 2 * shared(head) <= list.len());
    let spell = |mention: &Mention| match (&mention.amount, &mention.tail) {
        (Some(amount), _) => spell_amount(text, mention, amount, list),
        (None, _) if date(item).is_some() && mention.key != item.key => capitalised(&item.key),
        (None, Some((tail, _))) if keeps_tail => mention.span.to(*tail).words(text),
        (None, _) => mention.span.words(text),
    };
    let as_written = item
        .mentions
        .iter()
        .filter(|mention| !mention.span.text(text).starts_with(&mention.key) || mention.amount.is_none());
    let as_written = as_written.filter(|_| !keeps_tail).map(|mention| mention.span.words(text));
    let in_words = |mention: &&Mention| number_word(mention.span.text(text)).is_some();
    let first = item.mentions.iter().find(in_words).or(item.first());
    first
        .into_iter()
        .chain(&item.mentions)
        .map(spell)
        .chain(as_written)
        .unique_by(|name| name.to_lowercase())
        .collect()
}

/// Writes an amount as the rest of its list does: "15 days" for "15-day", and "1 kid" for "one kid".
fn spell_amount(text: &str, mention: &Mention, amount: &Amount, list: &[&Item]) -> String {
    let written =
        list.iter().filter_map(|item| item.first()).map(|first| first.span.text(text)).collect_vec();
    let amounts = list.iter().filter_map(|item| item.amount.as_ref());
    let finest = amounts.filter(|other| other.minutes().is_some()).min_by_key(|other| other.minutes());
    if let Some(finest) = finest.filter(|finest| finest.unit != amount.unit)
        && let Some(size) = amount.convert(finest)
    {
        return format!("{size} {}s", finest.unit);
    }
    let words = mention.span.words(text).replace('-', " ");
    let (first, rest) = words.split_at(words.find(' ').unwrap_or(words.len()));
    let in_digits = written.iter().filter(|other| other.contains(|c: char| c.is_ascii_digit())).count();
    let has_plural = !rest.is_empty() && written.iter().any(|other| other.ends_with(&format!("{rest}s")));
    match number_word(first) {
        _ if amount.unit == AGE => amount.size.to_string(),
        None if ordinal(&first.to_lowercase()).is_some() => {
            let ending = [(1, "st"), (2, "nd"), (3, "rd")]
                .into_iter()
                .find(|(number, _)| amount.size.as_whole() == Some(*number));
            format!("{}{}", amount.size, ending.map_or("th", |(_, ending)| ending))
        }
        Some(number) if 2 * in_digits > list.len() => format!("{number}{rest}"),
        _ if first.ends_with(CURRENCIES) => format!("{first}{}", rest.trim_start()),
        _ if has_plural && first != "1" && first != "one" => format!("{words}s"),
        _ => words,
    }
}

/// The words that lead up to the values, and their nouns.
pub fn intro(items: &[&Item]) -> String {
    let intros = items.iter().flat_map(|item| &item.mentions).map(|mention| mention.intro.as_str());
    intros
        .filter(|intro| {
            intro.split(' ').any(|word| WORDS.class(&word.to_lowercase()).is_none() && !word.is_empty())
        })
        .unique()
        .take(16)
        .join(", ")
}
