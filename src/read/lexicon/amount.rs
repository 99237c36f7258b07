//! Reads numbers with their units, times of day and dates.

use super::dictionary::listed;
use super::measure::{DAY, FOOT, HOUR, MONEY, MONTH, STROKES, Unit, YEAR};
use super::numbers::{MONTHS, WEEKDAYS};
use super::token::{Shape, Token, Tokens};
use crate::puzzle::Number;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Plain,
    Ordinal,
    /// A time of day. Without "am" or "pm" it comes round every twelve hours.
    Clock {
        is_full: bool,
    },
    /// A day or a month, which comes round after this many of its unit. A year never does.
    Date {
        cycle: Option<i64>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Amount {
    /// In the smallest unit of its family.
    pub size: Number,
    /// The number as it is written: 5 in "5 million", "May 5" and "5 pm".
    pub written: Number,
    pub unit: Option<Unit>,
    pub kind: Kind,
}

/// They join the words of a unit: "miles per hour", "km/h", "cups of flour".
pub const JOINERS: &str = "per / of";

/// A leap day would move every later date, so it has no place here.
const MONTH_STARTS: [i64; 12] = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334];

fn place_in(names: &str, token: &Token) -> Option<i64> {
    let word = Some(token.synonym()).filter(|word| word.len() > 2 && names.contains(word))?;
    names.split(' ').zip(0..).find(|(name, _)| *name == word).map(|found| found.1)
}

/// From 0.
pub fn month(token: &Token) -> Option<i64> {
    place_in(MONTHS, token)
}

/// The numbers of days that a month may have.
pub fn days_in(month: i64) -> impl Iterator<Item = i64> {
    let at = month.rem_euclid(12) as usize;
    let days = MONTH_STARTS.get(at + 1).unwrap_or(&365) - MONTH_STARTS[at];
    days..=days + i64::from(at == 1)
}

impl Amount {
    pub fn plain(number: Number) -> Self {
        Self { size: number, written: number, unit: None, kind: Kind::Plain }
    }

    fn date(count: i64, unit: Unit, cycle: Option<i64>, written: i64) -> Self {
        let (size, written) = (Number::whole(count * unit.factor), Number::whole(written));
        Self { size, written, unit: Some(unit), kind: Kind::Date { cycle } }
    }

    fn clock(minutes: i64, written: Number, is_full: bool) -> Self {
        Self { size: Number::whole(minutes * 60), written, unit: Some(HOUR), kind: Kind::Clock { is_full } }
    }

    /// A month or a day of the week, alone.
    pub fn named(token: &Token) -> Option<Self> {
        let weekday = || place_in(WEEKDAYS, token).map(|day| Self::date(day, DAY, Some(7), -1));
        month(token).map(|month| Self::date(month, MONTH, Some(12), -1)).or_else(weekday)
    }

    pub fn in_unit(self, unit: Unit) -> Option<Self> {
        Some(Self { size: self.size.scaled(unit.factor, 1)?, unit: Some(unit), ..self })
    }

    /// Whether it is a bare number that could be a year.
    pub fn is_year(&self) -> bool {
        self.unit.is_none() && self.size.as_whole().is_some_and(|year| (1000..2200).contains(&year))
    }

    pub fn is_moment(&self) -> bool {
        matches!(self.kind, Kind::Clock { .. } | Kind::Date { .. })
    }

    /// The amount that the tokens start with, and how many of them it takes.
    pub fn read(tokens: &[Token]) -> Option<(Self, usize)> {
        let first = tokens.first()?;
        let may_start = first.shape != Shape::Word
            || first.entry.count.is_some()
            || !first.entry.synonyms.is_empty() && month(first).is_some()
            || first.is("a an half quarter midnight noon midday rs may");
        let read = || {
            date(tokens)
                .or_else(|| spoken_clock(tokens))
                .or_else(|| clock(tokens))
                .or_else(|| compound(tokens))
        };
        may_start.then(read)?
    }
}

/// A number in digits or words, whether it is an ordinal, and its length.
fn number(tokens: &[Token]) -> Option<(Number, bool, usize)> {
    let (first, next) = (tokens.first()?, tokens.get(1));
    if let Shape::Digits(number) = first.shape {
        let is_ordinal = next.is_some_and(|next| next.is_glued && next.is("st nd rd th"));
        return Some((number?, is_ordinal, 1 + usize::from(is_ordinal)));
    }
    let (count, is_ordinal) = first.entry.count?;
    Some(match next.and_then(|next| next.entry.count) {
        Some((ones @ 1..=9, ends_ordinal)) if count >= 20 && !is_ordinal => {
            (Number::whole((count + ones).into()), ends_ordinal, 2)
        }
        _ => (Number::whole(count.into()), is_ordinal, 1),
    })
}

fn whole(tokens: &[Token]) -> Option<(i64, usize)> {
    number(tokens).and_then(|(number, _, length)| Some((number.as_whole()?, length)))
}

fn date(tokens: &[Token]) -> Option<(Amount, usize)> {
    let skipping = |at: usize, word: &str| at + usize::from(tokens.get(at).has_word(word));
    let month_at = |at: usize| {
        tokens.get(at).filter(|token| token.is_capital || !token.is("may march mar")).and_then(month)
    };
    let (month, (number, length)) = match month_at(0) {
        Some(month) => {
            let at = skipping(1, "the");
            (month, whole(&tokens[at..]).map(|(number, length)| (number, at + length))?)
        }
        None => match (whole(tokens)?, tokens.get(1)) {
            ((month @ 1..=12, 1), Some(sign)) if sign.is("/") => {
                (month - 1, (whole(&tokens[2..]).filter(|year| year.0 >= 1000)?.0, 3))
            }
            ((day, length), _) => {
                let at = skipping(length, "of");
                (month_at(at)?, (day, at + 1))
            }
        },
    };
    if tokens.get(length).is_some_and(|next| next.entry.unit.is_some() && !next.is("night day")) {
        return None;
    }
    match number {
        1..=31 if (month, number) != (1, 29) => {
            Some((Amount::date(MONTH_STARTS[month as usize] + number, DAY, Some(365), number), length))
        }
        1000..=9999 => Some((Amount::date(number * 12 + month, MONTH, None, number), length)),
        _ => None,
    }
}

/// 9.3, for half past nine.
fn on_the_clock(minutes: i64) -> Option<Number> {
    Number::whole(minutes / 60 * 100 + minutes % 60).scaled(1, 100)
}

/// "Half past eight", "a quarter to nine".
fn spoken_clock(tokens: &[Token]) -> Option<(Amount, usize)> {
    let start = usize::from(tokens[0].is("a"));
    let [part, link, hour, ..] = &tokens[start..] else { return None };
    let minutes = match (&*part.text, &*link.text) {
        ("half", "past") => 30,
        ("quarter", "past") => 15,
        ("quarter", "to") => -15,
        _ => return None,
    };
    let minutes =
        whole(std::slice::from_ref(hour)).filter(|hour| (1..=12).contains(&hour.0))?.0 * 60 + minutes;
    Some((Amount::clock(minutes, on_the_clock(minutes)?, false), start + 3))
}

fn clock(tokens: &[Token]) -> Option<(Amount, usize)> {
    const HALVES: &str = "am pm noon midday midnight o'clock";
    let half = tokens.iter().take(2).position(|token| token.is(HALVES));
    let (minutes, written) = match (tokens[0].shape, half) {
        (Shape::Clock(minutes), _) => (minutes, on_the_clock(minutes)?),
        (_, Some(0)) if tokens[0].is("noon midday midnight") => (720, Number::whole(12)),
        (_, Some(1)) => {
            // "9.30 am" and "930 am" are both half past nine.
            let written = number(&tokens[..1]).filter(|number| !number.1)?.0;
            let digits = written.as_whole().filter(|&digits| digits >= 100);
            let digits = digits.or(written.scaled(100, 1)?.as_whole()).filter(|&digits| digits <= 2400)?;
            (digits / 100 * 60 + digits % 100, written)
        }
        _ => return None,
    };
    let (minutes, is_full) = match half.map(|at| &*tokens[at].text) {
        Some("am" | "midnight") => (minutes % 720, true),
        Some("pm" | "noon" | "midday") => (minutes % 720 + 720, true),
        _ => (minutes, false),
    };
    Some((Amount::clock(minutes, written, is_full), half.map_or(1, |at| at + 1)))
}

/// "5 feet 6 inches", "an hour and a half".
fn compound(tokens: &[Token]) -> Option<(Amount, usize)> {
    let (mut amount, mut length) = quantity(tokens)?;
    if let [side, par, ..] = &tokens[length..]
        && par.is("par")
        && let Some((way, _)) = side.entry.way
    {
        let size = if way.down & STROKES != 0 { -amount.size } else { amount.size };
        return Some((Amount { size, unit: listed("stroke")?.unit.copied(), ..amount }, length + 2));
    }
    let Some(unit) = amount.unit else { return Some((amount, length)) };
    let at = length + usize::from(tokens.get(length).has_word("and"));
    let is_smaller =
        |more: &Amount| more.unit.is_some_and(|own| own.family == unit.family && own.factor < unit.factor);
    if starts_with(&tokens[length..], "and a half") {
        (amount.size, length) = (amount.size + Number::whole(unit.factor).scaled(1, 2)?, length + 3);
    } else if let Some((more, extra)) = quantity(&tokens[at..]).filter(|(more, _)| is_smaller(more)) {
        (amount.size, length) = (amount.size + more.size, at + extra);
    } else if unit == FOOT
        && let Some((inches @ 0..12, 1)) = whole(&tokens[length..])
    {
        // "In" is a unit only here.
        let is_named = tokens.get(length + 1).has_word("in")
            && tokens.get(length + 2).is_none_or(|next| next.is_closed() || next.entry.way.is_some());
        (amount.size, length) = (amount.size + Number::whole(inches), length + 1 + usize::from(is_named));
    }
    Some((amount, length))
}

fn starts_with(tokens: &[Token], words: &str) -> bool {
    words.split(' ').enumerate().all(|(at, word)| tokens.get(at).is_some_and(|token| token.text == word))
}

fn multiplier(token: &Token, is_money: bool) -> Option<i64> {
    Some(match &*token.text {
        "dozen" => 12,
        "hundred" => 100,
        "thousand" => 1000,
        "k" if token.is_glued => 1000,
        "lakh" => 100_000,
        "million" | "mn" => 1_000_000,
        "m" | "mm" if token.is_glued && (is_money || token.is_capital) => 1_000_000,
        "billion" | "bn" => 1_000_000_000,
        "b" if token.is_glued && is_money => 1_000_000_000,
        "trillion" => 1_000_000_000_000,
        _ => return None,
    })
}

fn denominator(token: &Token) -> Option<i64> {
    let fractions = [
        ("half", 2),
        ("quarter quarters", 4),
        ("fifths", 5),
        ("tenth tenths", 10),
        ("hundredth hundredths", 100),
    ];
    fractions.into_iter().find(|(words, _)| token.is(words)).map(|found| found.1)
}

/// "-$2.5 million", "3 tenths of a point", "half an hour", "300 BC".
fn quantity(tokens: &[Token]) -> Option<(Amount, usize)> {
    let mut at = 0;
    let is_negative = tokens.first()?.is("-");
    at += usize::from(is_negative);
    let currency = tokens.get(at).filter(|token| token.shape == Shape::Sign || token.is("rs"));
    let currency = currency.and_then(|token| token.entry.unit).filter(|unit| unit.dimensions == MONEY);
    at += usize::from(currency.is_some());
    let counted = number(&tokens[at..]);
    let (written, is_ordinal, length) = match counted {
        Some(number) => number,
        None if at == 0 && tokens[0].is("a an half") => {
            (Number::ONE, false, usize::from(!tokens[0].is("half")))
        }
        None => return None,
    };
    at += length;
    let mut amount = Amount::plain(written);
    if is_ordinal {
        return Some((Amount { kind: Kind::Ordinal, ..amount }, at));
    }
    let start = at;
    if starts_with(&tokens[at..], "and a half") {
        (amount.size, at) = (amount.size + Number::ONE.scaled(1, 2)?, at + 3);
    } else if let Some(over) = tokens.get(at).and_then(denominator) {
        let skipped = tokens[at + 1..].iter().take(2).take_while(|token| token.is("of a an")).count();
        if tokens.get(at + 1 + skipped).is_some_and(|token| token.entry.unit.is_some() || token.is("second"))
        {
            (amount.size, at) = (amount.size.scaled(1, over)?, at + 1 + skipped);
        }
    }
    while let Some(times) = tokens.get(at).and_then(|token| multiplier(token, currency.is_some())) {
        (amount.size, at) = (amount.size.scaled(times, 1)?, at + 1);
    }
    let (next, has_more) = (tokens.get(at), at > start);
    let is_era = next.is_some_and(|token| token.is("bc bce ad ce") && token.is_capital);
    if is_negative || is_era && next?.is("bc bce") {
        (amount.size, amount.written) = (-amount.size, -amount.written);
    }
    if is_era {
        return Some((Amount { kind: Kind::Date { cycle: None }, ..amount.in_unit(YEAR)? }, at + 1));
    }
    if let [kind, unit, ..] = &tokens[at..]
        && kind.is("light nautical")
        && let Some(&unit) =
            listed(&format!("{}_{}", kind.text, unit.entry.base)).and_then(|entry| entry.unit)
    {
        return Some((amount.in_unit(unit)?, at + 2));
    }
    let second = next
        .filter(|token| token.is("second") && (counted.is_some() || has_more))
        .map(|_| Unit { factor: 1, ..HOUR });
    let unit = next
        .and_then(|token| token.entry.unit.copied())
        .filter(|_| !next.is_some_and(|token| token.is("$ £ €") && !token.is_glued));
    match (currency, unit.or(second)) {
        (Some(&currency), unit) => {
            Some((amount.in_unit(currency)?, at + usize::from(unit == Some(currency))))
        }
        (None, Some(unit)) => {
            // "Square feet", "percentage points" and "% off" are one unit each.
            let is_double = tokens.get(at + 1).is_some_and(|second| {
                next.is_some_and(|first| {
                    first.is("sq square percentage") && second.entry.unit.is_some()
                        || first.is("%") && second.is("off")
                })
            });
            Some((amount.in_unit(unit)?, at + 1 + usize::from(is_double)))
        }
        (None, None) => (counted.is_some() || has_more).then_some((amount, at)),
    }
}
