//! How a sentence compares the amounts of a list.

use itertools::Itertools;

use super::english::{AUXILIARIES, WORDS, filled, is_in, is_plural, noun};
use crate::puzzle::{List, Number};
use crate::read::lexicon::data::{rows, words};
use crate::read::lexicon::inflect::singular;
use crate::read::lexicon::measure::{DURATION, Dimensions, SCORE, SPEED, STROKES};
use crate::read::lexicon::numbers::{MONTHS, WEEKDAYS};
use crate::read::lexicon::token::tokens_of;

const MEASURES: &str = words(WORDS, "measure");

/// A word that ends in "(s)" is in the plural, unless the gap is 1.
#[derive(Clone, Debug)]
pub struct Scale {
    /// For the greater amount and for the lesser: "paid {} more than", where `{}` is the gap, if that is told.
    /// Where the list has no verb to compare by, they are bare: "{} higher".
    pub ways: [String; 2],
    /// The gap: "${}", "{} day(s)". `None` where differences cannot be told.
    pub unit: Option<String>,
}

impl Scale {
    /// `None` unless the list's amounts are in the order of its numbers, days or times. Seeds depend on that, and on
    /// whether it has a unit.
    pub(super) fn of(list: &List, has: Option<&str>) -> Option<Self> {
        let heading = noun(&list.name);
        let (is_time, unit) = time_unit(list, &heading)
            .map(|unit| (true, unit))
            .or_else(|| Some((false, Some(unit(list)?))))?;
        let (mut verb, mut rest) = has.and_then(|has| has.split_once("{}")).unwrap_or_default();
        // Bare numbers take their unit from the words around them.
        let unit = unit.map(|unit| match (verb.rsplit(' ').next().unwrap_or(""), rest.split(' ').nth(1)) {
            _ if unit != "{}" => unit,
            (sign @ ("$" | "£" | "€"), _) => {
                verb = verb.trim_end_matches(sign);
                format!("{sign}{{}}")
            }
            (_, Some(word)) if is_plural(word) || measured(word).is_some() => {
                rest = rest.trim_start().trim_start_matches(word);
                word.strip_suffix('s').map_or(format!("{{}} {word}"), |stem| format!("{{}} {stem}(s)"))
            }
            _ if heading == "age" => "{} year(s)".into(),
            _ => unit,
        });
        let lasts = unit.as_deref().and_then(measured).is_some_and(|measured| measured & DURATION != 0);
        let bare = match () {
            () if is_time => ["later", "earlier"],
            () if lasts => ["longer", "shorter"],
            () => ["higher", "lower"],
        };
        let bare = Self { ways: bare.map(|way| format!("{{}} {way}")), unit };
        Some(bare.with_verb(&heading, verb.trim_end(), rest, (is_time, lasts)).unwrap_or(bare))
    }

    /// By the words before and after the value, if those will bear a comparison.
    fn with_verb(
        &self,
        heading: &str,
        start: &str,
        rest: &str,
        (is_time, lasts): (bool, bool),
    ) -> Option<Self> {
        let than = |verb: &str, ways: [&str; 2], rest: &str| {
            Some(Self {
                ways: ways.map(|way| format!("{verb} {{}} {way}{rest} than")),
                unit: self.unit.clone(),
            })
        };
        let has_it =
            start.split_once(' ').is_some_and(|(verb, rest)| is_in(verb, "has had") && is_in(heading, rest));
        // One who picked 2 kg is no heavier for it.
        let is_own = start.is_empty() || is_in(start, "is was weighs weighed") || has_it;
        let own = rows(MEASURES)
            .find(|[words, _, _]| is_own && (is_in(heading, words) || is_in(rest.trim(), words)));
        if let Some([_, more, less]) = own.filter(|_| !is_time) {
            return than(
                if start == "was" || start.starts_with("had ") { "was" } else { "is" },
                [more, less],
                "",
            );
        }
        let (verb, link) =
            start.rsplit_once(' ').filter(|last| is_in(last.1, "at on in for with")).unwrap_or((start, ""));
        let is_single = !verb.trim_start_matches("will ").contains(' ');
        if verb.is_empty()
            || is_in(verb, AUXILIARIES)
            || link.is_empty() && !is_single
            || verb.ends_with(" be")
        {
            return None;
        }
        let (unit, rest) = (self.unit.as_deref().unwrap_or(""), rest.strip_prefix(" of").unwrap_or(rest));
        let is_counted =
            measured(unit).is_none_or(|measured| measured & (SCORE | STROKES) != 0 && !unit.contains('%'));
        let things = unit.strip_prefix("{} ").filter(|things| things.ends_with("(s)") && is_counted);
        let measures = || tokens_of(verb).iter().any(|word| word.entry.measures != 0);
        match (link, things) {
            _ if rest.starts_with(|c| c != ' ') => None,
            ("at" | "on" | "in", _) if is_time && rest.is_empty() => than(verb, ["later", "earlier"], ""),
            _ if is_time => None,
            ("in", _) if lasts && rest.is_empty() => than(verb, ["slower", "faster"], ""),
            ("" | "for", _) if lasts && !is_in(verb, "has had") => than(verb, ["longer", "less"], rest),
            ("at", _) if measured(unit) == Some(SPEED) => than(verb, ["faster", "slower"], rest),
            ("at" | "on" | "in", _) => None,
            (_, Some(things)) => Some(Self {
                unit: Some("{}".into()),
                ..than(start, ["more", "fewer"], &format!(" {things}{rest}"))?
            }),
            _ if unit == "{}" && !rest.is_empty() => than(start, ["more", "fewer"], rest),
            _ => than(start, ["more", "less"], rest).filter(|_| unit != "{}" || measures()),
        }
    }

    pub(super) fn has_verb(&self) -> bool {
        self.ways[0].ends_with(" than")
    }

    /// One of the `ways`, with the gap in it.
    pub(super) fn way(&self, is_more: bool, gap: Option<Number>) -> String {
        let way = &self.ways[usize::from(!is_more)];
        let way = match gap.zip(self.unit.as_ref()) {
            Some((gap, unit)) => way.replacen("{}", &filled(unit, [&*gap.to_string()]), 1),
            None => way.replacen("{} ", "", 1),
        };
        let counted = |word: &str| match word.strip_suffix("(s)") {
            Some(stem) if gap == Some(Number::ONE) => singular(&format!("{stem}s")),
            stem => stem.map_or(word.into(), |stem| format!("{stem}s")),
        };
        way.split(' ').map(counted).join(" ")
    }
}

/// What a unit measures, if it is one that the lexicon knows.
fn measured(unit: &str) -> Option<Dimensions> {
    tokens_of(&unit.replace("(s)", "s")).iter().find_map(|token| token.entry.unit).map(|unit| unit.dimensions)
}

/// What all the values have around their numbers: "${}", "{} kg", "{} goal(s)". "Room 5" is no amount.
fn unit(list: &List) -> Option<String> {
    let unit = |value: &String| {
        let is_digit = |c: char| c.is_ascii_digit();
        let (before, after) = (&value[..value.find(is_digit)?], &value[value.rfind(is_digit)? + 1..]);
        let number = &value[before.len()..value.len() - after.len()];
        let is_plain = number.chars().all(|c| is_digit(c) || ",.".contains(c))
            && before.chars().all(|c| "$£€¥₹".contains(c));
        let is_ordinal =
            ["st", "nd", "rd", "th"].iter().any(|ending| after.split(' ').next() == Some(ending));
        let after = match after.strip_suffix('s').filter(|thing| thing.starts_with(' ')) {
            Some(thing) => format!("{thing}(s)"),
            None if number == "1" && after.len() > " kg".len() => format!("{after}(s)"),
            None => after.replace(" years old", " year(s)"),
        };
        (is_plain && !is_ordinal).then(|| format!("{before}{{}}{after}"))
    };
    list.values.iter().map(unit).all_equal_value().ok()?
}

/// For a list of moments in order, the unit of its amounts, if it has one.
fn time_unit(list: &List, noun: &str) -> Option<Option<String>> {
    let values = list.values.iter().map(|value| value.to_lowercase()).collect_vec();
    let named = |(unit, names): (&str, &str)| {
        let place =
            |word: &str| names.split_whitespace().position(|name| word.len() >= 3 && name.starts_with(word));
        let places = values.iter().map(|value| place(value)).collect::<Option<Vec<_>>>()?;
        let is_unbroken = places.iter().tuple_windows().all(|(a, b)| a + 1 == *b);
        places.is_sorted().then(|| is_unbroken.then(|| format!("{{}} {unit}(s)")))
    };
    let month = |value: &String| value.split(' ').find(|word| is_in(word, MONTHS)).map(String::from);
    let is_clock = |value: &String| {
        value.contains(':') || ["am", "pm", "o'clock"].iter().any(|end| value.ends_with(end))
    };
    let are_years =
        noun.contains("year") && values.iter().all(|value| value.len() == 4 && value.parse::<u16>().is_ok());
    let rises = (1..values.len()).all(|place| list.amount(place - 1) < list.amount(place));
    match () {
        () if are_years => Some(Some("{} year(s)".into())),
        () if values.iter().map(month).all_equal_value().is_ok_and(|month| month.is_some()) => {
            Some(Some("{} day(s)".into()))
        }
        () if values
            .iter()
            .all(|value| is_clock(value) && value.starts_with(|c: char| c.is_ascii_digit())) =>
        {
            rises.then_some(None)
        }
        () => [("day", WEEKDAYS), ("month", MONTHS)].into_iter().find_map(named),
    }
}
