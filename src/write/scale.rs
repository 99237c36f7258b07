//! How a sentence compares the amounts of a list.

use itertools::Itertools;

use super::english::{filled, is_plural, thousands};
use super::heading::{Sort, amount};
use crate::puzzle::{List, Number};
use crate::read::lexicon::amount::{Amount, Kind};
use crate::read::lexicon::dictionary::{ARTICLE, AUXILIARY, PREPOSITION};
use crate::read::lexicon::inflect::plural;
use crate::read::lexicon::measure::{DAY, DURATION, Degree, LENGTH, MASS, MONEY, SCORE, SIZE};
use crate::read::lexicon::token::{Shape, Tokens, tokens_of};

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
    pub(super) fn of(list: &List, sort: Sort, has: &str) -> Option<Self> {
        // "searched", "for", "{}". A value that has an article, or follows a noun, is no amount of the verb.
        let (start, end) = has.split_at(has[..has.find("{}")?].rfind(' ').unwrap_or(0));
        let words = tokens_of(start);
        let link = words.last().filter(|last| last.has(PREPOSITION));
        let (verb, link) = link.map_or((start, ""), |link| (start[..link.span.start].trim_end(), &link.text));
        let is_verb =
            !words.has_trait(ARTICLE) && words.iter().any(|word| !word.has(AUXILIARY | PREPOSITION));
        let than = |verb: &str, ways: &[&str], rest: &str| {
            ways.iter().map(|way| format!("{verb} {{}} {way}{rest} than")).collect()
        };
        let bare = |ways: &[&str]| ways.iter().map(|way| format!("{{}} {way}")).collect();
        if let Some(unit) = time_unit(list, sort) {
            let (ways, is_when) = (&["later", "earlier"], is_verb && !link.is_empty() && end == " {}");
            return Some(Self { ways: if is_when { than(verb, ways, "") } else { bare(ways) }, unit });
        }

        // Bare numbers take their unit from the words around them: "{} years", " old".
        let told = end.replace("{}", &list.values.iter().map(|value| unit(value)).all_equal_value().ok()??);
        let after = tokens_of(&told.replace("{}", "22"));
        let (amount, length) = Amount::read(&after).unwrap_or((Amount::plain(Number::ONE), 1));
        let length = length + after[length..].iter().take_while(|next| next.is_glued).count();
        let (measured, is_had) =
            (amount.unit.map_or(0, |unit| unit.dimensions), verb == "has" && link.is_empty());
        let (gap, rest) = told.split_at(after[length - 1].span.end);
        // Points are counted as goals are, and so are the days that one has.
        let is_counted = measured == SCORE || is_had && measured & DURATION != 0;
        let (number, things) = if is_counted { told.split_at(after[0].span.end) } else { (gap, rest) };
        let adjective = after[length..].iter().exactly_one().ok().and_then(|word| word.entry.way);
        let is_direct = is_verb && matches!(link, "" | "for" | "with");
        let ways = match adjective.filter(|way| way.1 == Degree::Adjective && link.is_empty()) {
            Some((way, _)) => than(verb, &[way.words[0].split(' ').next()?], ""),
            _ if (is_had || is_direct)
                && (is_counted || measured == 0)
                && things.split(' ').any(is_plural) =>
            {
                return Some(Self {
                    ways: than(start, &["more", "fewer"], things),
                    unit: Some(number.trim_start().into()),
                });
            }
            _ if is_direct && measured & DURATION != 0 => than(verb, &["longer"], rest),
            _ if is_direct && words.iter().any(|word| word.entry.measures & measured & LENGTH != 0) => {
                than(verb, &["farther"], rest)
            }
            _ if is_direct && measured & (MONEY | MASS) != 0 => {
                than(start, &["more", "less"], rest.strip_prefix(" of").unwrap_or(rest))
            }
            _ if measured & DURATION != 0 => bare(&["longer", "shorter"]),
            _ if measured & (LENGTH | MASS | SIZE) != 0 => bare(&["greater"]),
            _ => bare(&["higher", "lower"]),
        };
        Some(Self { ways, unit: Some(gap.trim_start().into()) })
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
fn time_unit(list: &List, sort: Sort) -> Option<Option<String>> {
    let Sort::Moments { noun, .. } = sort else { return None };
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
