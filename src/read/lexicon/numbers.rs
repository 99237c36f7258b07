//! The words for numbers, months and days of the week.

use super::data::words;

const FILE: &str = include_str!("data/numbers.txt");
const CARDINALS: &str = words(FILE, "cardinal");
const ORDINALS: &str = words(FILE, "ordinal");
/// In lower case and in order, parted by spaces.
pub const MONTHS: &str = words(FILE, "month");
pub const WEEKDAYS: &str = words(FILE, "weekday");

/// Each word with its number, and whether it is an ordinal.
pub fn all() -> impl Iterator<Item = (&'static str, u8, bool)> {
    [(CARDINALS, false), (ORDINALS, true)].into_iter().flat_map(|(words, is_ordinal)| {
        let numbers = (0..20).chain((20..100).step_by(10));
        words.split_ascii_whitespace().zip(numbers).map(move |(word, number)| (word, number, is_ordinal))
    })
}

fn word(number: usize, is_ordinal: bool) -> Option<String> {
    all().find(|own| (own.1.into(), own.2) == (number, is_ordinal)).map(|own| own.0.into())
}

/// "Three", or the digits where one word cannot say it.
pub fn cardinal(number: usize) -> String {
    word(number, false).unwrap_or_else(|| number.to_string())
}

/// "Third", or the digits where one word cannot say it.
pub fn ordinal(number: usize) -> String {
    word(number, true).unwrap_or_else(|| nth(number))
}

/// "3rd".
pub fn nth(number: usize) -> String {
    let ending = ["th", "st", "nd", "rd"].get(number % 10).filter(|_| number / 10 % 10 != 1);
    format!("{number}{}", ending.unwrap_or(&"th"))
}
