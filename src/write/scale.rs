//! How a sentence compares the amounts of a list.

use itertools::Itertools;

use super::english::{filled, is_plural, thousands};
use super::heading::{amount, moment};
use crate::puzzle::{List, Number};
use crate::read::lexicon::amount::{Amount, Kind};
use crate::read::lexicon::dictionary::{AUXILIARY, PREPOSITION};
use crate::read::lexicon::inflect::plural;
use crate::read::lexicon::measure::{AMOUNT, DAY, DURATION, Degree, LENGTH, MASS, SCORE, SIZE};
use crate::read::lexicon::token::{Shape, tokens_of};

#[derive(Clone, Debug)]
pub struct Scale {
    /// For the greater amount and for the lesser: "paid {} more than", where `{}` is the gap, if that is told.
    /// Where the list has no verb to compare by, they are bare: "{} higher". Some have only the first.
    pub ways: Vec<String>,
    /// The gap: "${}", "{} days". `None` where differences cannot be told.
    pub unit: Option<String>,
}

impl Scale {
    /// `None` unless the list's amounts are in the order of its numbers, days or times. Seeds depend on that, and on
    /// whether it has a unit.
    pub(super) fn of(list: &List, has: &str) -> Option<Self> {
        let own = || list.values.iter().map(|value| unit(value)).all_equal_value().ok()?.map(Some);
        let (is_time, unit) = time_unit(list).map(|unit| (true, unit)).or_else(|| Some((false, own()?)))?;
        // Bare numbers take their unit from the words around them.
        let phrase = has.replace("{}", unit.as_deref().unwrap_or("{}"));
        let (start, told) = phrase.split_at(phrase[..phrase.find("{}")?].rfind(' ').unwrap_or(0));
        let (words, after) = (tokens_of(start), tokens_of(&told.replace("{}", "22")));
        let (amount, length) = Amount::read(&after).unwrap_or((Amount::plain(Number::ONE), 1));
        let length = length + after[length..].iter().take_while(|next| next.is_glued).count();
        let (gap, rest) = told.split_at(after[length - 1].span.end);
        let (gap, measured) = (gap.trim_start(), amount.unit.map_or(0, |unit| unit.dimensions));

        let link = words.last().filter(|last| last.has(PREPOSITION));
        let (verb, link) = link.map_or((start, ""), |link| (start[..link.span.start].trim_end(), &link.text));
        let last = words.iter().rfind(|word| !word.has(PREPOSITION));
        let is_full = last.is_some_and(|last| !last.has(AUXILIARY) && !last.is_closed());
        let main = words.iter().filter(|word| !word.has(AUXILIARY | PREPOSITION)).exactly_one().ok();
        let measures = main
            .filter(|_| is_full && matches!(link, "" | "for" | "with"))
            .map(|main| main.entry.measures & AMOUNT);
        let is_had = link.is_empty() && last.is_some_and(|last| last.is_form_of("have"));
        // Points are counted too, but the "million" of "5 million views" is part of the gap.
        let is_counted = measured != 0 && (is_had || measured == SCORE);
        let things = gap.strip_prefix("{}").filter(|_| is_counted).map(|unit| format!("{unit}{rest}"));
        let things = things.map(|things| ("{}", things)).or((measured == 0).then(|| (gap, rest.into())));
        let things =
            things.filter(|(_, things)| (is_had || measures.is_some()) && things.split(' ').any(is_plural));
        let adjective = after[length..].iter().exactly_one().ok().and_then(|word| word.entry.way);
        let adjective = adjective
            .filter(|way| way.1 == Degree::Adjective)
            .and_then(|way| way.0.words[0].split(' ').next());

        let rest = rest.strip_prefix(" of").unwrap_or(rest);
        let than = |verb: &str, ways: &[&str], rest: &str| {
            ways.iter().map(|way| format!("{verb} {{}} {way}{rest} than")).collect()
        };
        let bare = |ways: &[&str]| ways.iter().map(|way| format!("{{}} {way}")).collect();
        let (is_linked, lasts) = (is_full && !link.is_empty() && rest.is_empty(), measured & DURATION != 0);
        let ways = match (adjective, &things, measures) {
            _ if is_time && is_linked => than(verb, &["later", "earlier"], ""),
            _ if is_time => bare(&["later", "earlier"]),
            (Some(more), ..) if link.is_empty() => than(verb, &[more], ""),
            (_, Some((_, things)), _) => than(start, &["more", "fewer"], things),
            _ if lasts && is_linked && link == "in" => than(verb, &["slower", "faster"], ""),
            (.., Some(_)) if lasts => than(verb, &["longer"], rest),
            (.., Some(measures)) if measures & measured & LENGTH != 0 => than(verb, &["farther"], rest),
            (.., Some(measures)) if measured & LENGTH == 0 && (gap != "{}" || measures != 0) => {
                than(start, &["more", "less"], rest)
            }
            _ if is_had && !rest.is_empty() => than(start, &["more", "less"], rest),
            _ if lasts => bare(&["longer", "shorter"]),
            _ if measured & (LENGTH | MASS | SIZE) != 0 => bare(&["greater"]),
            _ if measured == 0 => return Some(Self { ways: bare(&["higher", "lower"]), unit }),
            _ => bare(&["higher", "lower"]),
        };
        Some(Self { ways, unit: unit.map(|_| things.map_or(gap, |things| things.0).into()) })
    }

    pub(super) fn has_verb(&self) -> bool {
        self.ways[0].ends_with(" than")
    }

    /// One of the `ways`, with the gap in it.
    pub(super) fn way(&self, is_more: bool, gap: Option<Number>) -> String {
        let way = &self.ways[usize::from(!is_more)];
        let long =
            |gap: Number| usize::try_from(gap.as_whole()?).ok().filter(|&gap| gap > 9999).map(thousands);
        match gap.zip(self.unit.as_ref()) {
            Some((gap, unit)) => filled(&way.replace("{}", unit), [&*long(gap).unwrap_or(gap.to_string())]),
            None => way.replace("{} ", ""),
        }
    }
}

/// What a value has around its number: "${}", "{} kg", "{} goals". "Room 5" is no amount.
fn unit(value: &str) -> Option<String> {
    let tokens = tokens_of(value);
    let number = tokens.iter().filter(|token| matches!(token.shape, Shape::Digits(_))).exactly_one().ok()?;
    let (before, after) = (&value[..number.span.start], &value[number.span.end..]);
    let is_plain = amount(value)?.kind != Kind::Ordinal && before.chars().all(|sign| "$£€¥₹".contains(sign));
    let is_one = number.is("1") && after.len() > " kg".len() && !is_plural(after);
    is_plain.then(|| format!("{before}{{}}{after}{}", if is_one { "s" } else { "" }))
}

/// For a list of moments in order, the unit of its amounts, if it has one.
fn time_unit(list: &List) -> Option<Option<String>> {
    let [_, noun] = moment(list)?;
    let all: Vec<_> = list.values.iter().map(|value| amount(value)).collect::<Option<_>>()?;
    let (mut steps, unit) = (all.windows(2).map(|pair| pair[1].size - pair[0].size), all[0].unit);
    let is_unbroken = steps.clone().all(|step| unit.is_none_or(|unit| step == Number::whole(unit.factor)));
    // The amount of a date is its day of the month.
    let mut months = all.iter().map(|date| Some(date.size - date.written.scaled(DAY.factor, 1)?));
    match all[0].kind {
        Kind::Clock { .. } => {
            let is_on_dial = |value: &String| value.contains(':') || value.ends_with(['m', 'M', 'k']);
            let rises = (0..all.len()).map(|at| list.amount(at)).is_sorted_by(|a, b| a < b);
            (rises && list.values.iter().all(is_on_dial)).then_some(None)
        }
        Kind::Date { cycle: Some(365) } => months.all_equal().then(|| Some("{} days".into())),
        Kind::Date { cycle } if cycle.is_none() || steps.any(|step| step <= Number::ZERO) => None,
        _ => Some(is_unbroken.then(|| format!("{{}} {}", plural(noun)))),
    }
}
