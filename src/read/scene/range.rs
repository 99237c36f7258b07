//! Spells out ranges: "7 to 10", "day 1 through day 6", "Monday to Friday", "A to E", "1 p.m. to 6 p.m.".

use super::token::Token;
use crate::puzzle::MAX_SIZE;
use crate::read::document::words::{Class, capitalised};

/// The range that starts at a token: where it ends, its values, and the noun before both of its numbers.
pub fn at(tokens: &[Token], start: usize) -> Option<(usize, Vec<String>, Option<String>)> {
    let first = &tokens[start];
    let is_meridiem =
        |at: usize| tokens.get(at).is_some_and(|token| token.is("a.m. p.m. a.m p.m am pm o'clock"));
    // "The 2nd floor to the 5th floor".
    let is_repeated = matches!(&tokens[start + 1..], [noun, _, _, _, again, ..] if first.has(Class::ORDINAL) && noun.is_content() && noun.lower == again.lower);
    let link = start + 1 + usize::from(is_meridiem(start + 1) || is_repeated);
    let is_between = start > 1
        && tokens[start - 1].is("between")
        && (tokens[..start].iter().rev().take(4).any(|token| token.is("aged ages age years different"))
            || tokens[start..].windows(2).take(8).any(|pair| pair[0].is("no") && pair[1].is("two")));
    // "The first at 1 p.m. and the last at 6 p.m."
    let is_spelt_out = link > start + 1
        && matches!(&tokens[link..], [and, _, last, at, ..] if and.is("and") && last.is("last") && at.is("at"));
    tokens.get(link).filter(|link| {
        link.is("to through thru until till") || (is_between || is_spelt_out) && link.is("and")
    })?;
    let noun = tokens[..start].last().filter(|noun| {
        noun.is_content() && tokens.get(link + 1).is_some_and(|next| next.lower == noun.lower)
    });
    let second = link
        + if is_spelt_out { 4 } else { 1 + usize::from(noun.is_some() || tokens.get(link + 1)?.is("the")) };
    let last = tokens.get(second)?;
    let is_letter = |token: &Token| token.text.len() == 1 && token.is_capital();
    let (mut end, mut items) = (second + 1, Vec::new());
    if let Some(class) =
        [Class::DAY, Class::MONTH].into_iter().find(|&class| first.has(class) && last.has(class))
    {
        let from_first = class.words().chain(class.words()).skip_while(|word| *word != first.lower);
        items.extend(
            from_first
                .take_while(|word| *word != last.lower)
                .map(capitalised)
                .chain([capitalised(&last.lower)]),
        );
    } else if is_letter(first) && is_letter(last) {
        items.extend((first.text.chars().next()?..=last.text.chars().next()?).map(String::from));
    } else if is_meridiem(end) {
        let is_late = |at: usize| usize::from(tokens[at].lower.starts_with('p')) * 12;
        let from = first.cardinal()? % 12 + is_late(if link > start + 1 { start + 1 } else { end });
        let hours = from..=last.cardinal()? % 12 + is_late(end);
        let sign =
            |hour: usize| if tokens[end].is("o'clock") { "o'clock" } else { ["a.m.", "p.m."][hour / 12] };
        items.extend(hours.map(|hour| format!("{} {}", (hour + 11) % 12 + 1, sign(hour))));
        end += 1;
    } else {
        let (from, to) = (first.number?, last.number?);
        (first.has(Class::ORDINAL) == last.has(Class::ORDINAL) && to.checked_sub(from)? <= 2 * MAX_SIZE)
            .then_some(())?;
        let is_unit = |token: &&Token| {
            token.has(Class::PLURAL) && !token.has(Class::PLACE | Class::PRESENT) || token.is("kg cm lb km")
        };
        let unit = tokens.get(end).filter(is_unit).filter(|unit| !unit.is("years"));
        // "7-11 May" and "May 7-11" are dates.
        let is_month = |token: &Token| token.has(Class::MONTH) && token.is_capital();
        let is_dated = tokens.get(end).is_some_and(is_month) || tokens[..start].last().is_some_and(is_month);
        let in_digits = first.text.starts_with(|c: char| c.is_ascii_digit());
        items.extend((from..=to).map(|number| match (first.has(Class::ORDINAL), unit) {
            (is_ordinal, _) if in_digits && (is_ordinal || is_dated) => nth(number),
            (true, _) => Class::ORDINAL.words().nth(number).map_or_else(|| number.to_string(), String::from),
            (false, Some(unit)) => format!("{number} {}", unit.text),
            (false, None) => number.to_string(),
        }));
        end += usize::from(unit.is_some());
    }
    let (end, noun) = if is_repeated { (start + 6, Some(&tokens[start + 1])) } else { (end, noun) };
    (items.len() > 1).then(|| (end, items, noun.map(|noun| noun.lower.to_string())))
}

fn nth(number: usize) -> String {
    let ending = ["th", "st", "nd", "rd"].get(number % 10).filter(|_| number / 10 % 10 != 1);
    format!("{number}{}", ending.unwrap_or(&"th"))
}

/// A number with its unit, which an age does not need. One in words gains its digits, since an amount is read
/// from those: "3 (three)".
pub fn amount(number: &Token, unit: &[Token]) -> String {
    let digits = number.cardinal().filter(|_| number.has(Class::CARDINAL)).map(|digits| digits.to_string());
    let gloss = digits.as_ref().map(|_| format!(" ({})", number.text)).unwrap_or_default();
    let is_plain = unit
        .last()
        .is_some_and(|last| last.is("old") || last.has(Class::PLACE) && number.has(Class::ORDINAL));
    let words = unit.iter().filter(|word| !is_plain && !word.is("tall long high"));
    words.fold(digits.unwrap_or_else(|| number.text.into()), |all, word| all + " " + word.text) + &gloss
}
