//! Reads a number that is a value, such as "$5 million" or "35 years old", and passes over one that is not.

use super::token::{CURRENCIES, Token, number_word, ordinal};
use super::usage::Usage;
use super::words::Class;
use crate::puzzle::Number;

pub const AGE: &str = "age";
const DECADES: &str = "twenties thirties forties fifties sixties seventies";
pub const CODE: &str = "code";
pub const YEAR: &str = "date";
pub const CLOCK: &str = "time";

#[derive(Clone, Debug, PartialEq)]
pub struct Amount {
    /// What it sorts by.
    pub size: Number,
    /// Empty for a number on its own.
    pub unit: String,
}

impl Amount {
    /// The minutes in its unit, if that is a length of time. A month is 30 days, and a year is 12 months.
    pub fn minutes(&self) -> Option<i64> {
        let units = [
            ("minute", 1),
            ("hour", 60),
            ("day", 1440),
            ("week", 10_080),
            ("month", 43_200),
            ("year", 518_400),
        ];
        units.into_iter().find(|(unit, _)| *unit == self.unit).map(|(_, minutes)| minutes)
    }

    /// The same length of time in another unit.
    pub fn convert(&self, other: &Self) -> Option<Number> {
        self.size.scaled(self.minutes()?, other.minutes()?)
    }
}

/// The amount that starts at `at`, and where it ends.
pub fn read(usage: &Usage, tokens: &[Token], at: usize) -> Option<(Amount, usize)> {
    let (word, after) = (&tokens[at].lower, &tokens[at + 1..]);
    let before = at.checked_sub(1).map(|at| &tokens[at]);
    let is = |at: usize, words: &str| after.get(at).is_some_and(|token| token.is(words));
    let digits = word.trim_start_matches(CURRENCIES).trim_start().replace(',', "");
    let (number, suffix) = digits.split_at(Number::prefix(&digits));
    let decade = after.first().and_then(|next| DECADES.split(' ').position(|decade| decade == next.lower));
    if let Some(decade) = decade.filter(|_| word == "mid") {
        return Some((Amount { size: Number::whole(decade as i64 * 10 + 25), unit: AGE.into() }, at + 2));
    }
    let (mut size, suffix) = match number_word(word) {
        Some(number) => (Number::whole(number as i64), ""),
        None if number.is_empty() => (Number::whole(ordinal(word)? as i64), "th"),
        None => (Number::parse(number)?, suffix),
    };
    let scale = [("thousand", 1_000), ("million", 1_000_000), ("billion", 1_000_000_000)];
    let scale = scale.into_iter().find(|(word, _)| is(0, word));
    size = size.scaled(scale.map_or(1, |(_, times)| times), 1)?;
    let next = usize::from(scale.is_some());
    let is_small = size <= Number::whole(10);
    let is_year = word.len() == 4
        && (!is_owned(&tokens[..at]) || tokens[..at].iter().any(|token| token.is("year vintage date")))
        && (Number::whole(1800)..Number::whole(2100)).contains(&size)
        && before.is_some_and(|before| before.is("in from since of year the a") || before.class == Class::Be);
    let is_place = |noun: &Token| usage.is_place(noun);
    let noun = after.get(next).filter(|noun| noun.is_noun() && (!noun.is_capital || noun.lower.len() < 3));

    let (unit, length) = if let Some(sign) = word.chars().next().filter(|sign| CURRENCIES.contains(sign)) {
        (sign.to_string(), next)
    } else if suffix.starts_with(':')
        || matches!(suffix, "am" | "pm")
        || is(0, "am pm o'clock")
        || is(0, "a p") && is(1, "m")
    {
        let minutes = suffix.get(1..3).and_then(|minutes| minutes.parse().ok()).unwrap_or(0);
        let (is_early, is_late) =
            (suffix.ends_with("am") || is(0, "am a"), suffix.ends_with("pm") || is(0, "pm p"));
        let hour = size.as_whole()?;
        let hour = if is_early || is_late { hour % 12 + 12 * i64::from(is_late) } else { hour };
        size = Number::whole(hour * 60 + minutes);
        (CLOCK.into(), if is(1, "m") { 2 } else { usize::from(is(0, "am pm o'clock")) })
    } else if let Some(inches) = suffix.strip_prefix('\'').filter(|inches| *inches != "s") {
        size = size.scaled(12, 1)? + Number::parse(&inches[..Number::prefix(inches)])?;
        ("height".into(), 0)
    } else if suffix.len() == 1
        && suffix.starts_with(|c| ('a'..='j').contains(&c))
        && before.is_some_and(|noun| noun.is_noun() || noun.class == Class::Be)
    {
        // Seat 12A comes before seat 12B.
        size = size.scaled(100, 1)? + Number::whole((suffix.as_bytes()[0] - b'a').into());
        (CODE.into(), 0)
    } else if is(0, "year years") && is(1, "old olds") {
        (AGE.into(), 2)
    } else if is(0, "years") && is(1, "of") && is(2, "age") {
        (AGE.into(), 3)
    } else if is_small && (after.first().is_some_and(is_place) || before.is_some_and(is_place)) {
        return None;
    } else if !suffix.is_empty() {
        (if matches!(suffix, "st" | "nd" | "rd") { "th" } else { suffix }.into(), 0)
    } else if let Some(at) = ["dollar dollars", "euro euros"].iter().position(|words| is(next, words)) {
        (CURRENCIES[at].to_string(), next + 1)
    } else if is_year && noun.is_none_or(|noun| usage.is_holder(noun) || !noun.ends(&["s"]) && !noun.is_tied)
    {
        (YEAR.into(), 0)
    } else if after.first().is_some_and(|next| next.is_tied && next.ends(&["ed"])) {
        (String::new(), 0)
    } else if let Some(noun) = noun.filter(|noun| noun.class != Class::Content || !usage.is_holder(noun)) {
        // "two people between" counts neighbours, and "has two kids" is a value.
        let is_had = tokens[..at].iter().rfind(|token| token.class != Class::Adverb);
        if (noun.class == Class::Person || at < 2 && number_word(word).is_some())
            && !is_had.is_some_and(|verb| verb.class == Class::Verb || verb.is("with"))
        {
            return None;
        }
        (noun.stem.replace("children", "child"), next + 1)
    } else if before.is_some_and(|before| before.is("aged age") || before.class == Class::Be)
        && !is_owned(&tokens[..at])
    {
        if is_small && number_word(word).is_some() && !after.is_empty() {
            return None;
        }
        (AGE.into(), 0)
    } else if number_word(word).is_some()
        && !before.is_some_and(|before| before.is("at") || before.class == Class::Verb)
    {
        return None;
    } else {
        (String::new(), next)
    };
    // "2 years older" and "more than 30" are no values.
    let compares = |token: &Token| {
        token.is("more apart away before after between ahead behind less")
            || token.class == Class::Relation && token.ends(&["er"]) && !token.is("neither either order")
    };
    let is_far = is(length, "away") && !is(length + 1, "from");
    let is_gap =
        !is_far && after.get(length).is_some_and(compares) && !matches!(unit.as_str(), CLOCK | AGE | "th");
    let is_bound = before.is_some_and(|before| before.is("than over under least most"));
    (!is_gap && !is_bound).then_some((Amount { size, unit }, at + 1 + length))
}

/// Whether the words end as "whose score is" does.
fn is_owned(before: &[Token]) -> bool {
    matches!(before, [.., noun, _] if noun.class == Class::Content && !noun.is_capital && !noun.is("age"))
        && before.iter().rev().take(5).any(|token| token.is_owner || token.class == Class::Whose)
}
