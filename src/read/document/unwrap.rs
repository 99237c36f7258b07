//! Takes out the line ends that a page's margin put in.

use std::cell::LazyCell;
use std::collections::HashSet;

use itertools::Itertools;

use super::lines::{Mark, marker};
use super::words::{ends_mid_phrase, is_label, is_sentence, starts_like_a_sentence};
use crate::read::exact::looks_exact;

/// No page is narrower than this.
const MIN_WIDTH: usize = 30;

/// Each line end that goes is kept as a `\r` at the end of its line, so that later lines keep their numbers.
pub fn unwrapped(text: &str) -> String {
    let lines = text.split('\n').collect_vec();
    let width = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0).max(MIN_WIDTH);
    // The next word would not have fitted, and neither line is one that is typed on its own.
    let is_full = |line: &str, next: &str| {
        let word = || next.split_whitespace().next();
        !line.ends_with(['.', '?', '!'])
            && word().is_some_and(|word| line.chars().count() + 1 + word.chars().count() > width)
            && marker(next.trim_start()).0 == Mark::None
            && ![line, next].iter().any(|line| line.contains(['#', '|', '\t']) || looks_exact(line))
    };
    // A time's colon heads no list.
    let has_colon = |line: &str| line.split(':').skip(1).any(|rest| !rest.starts_with(char::is_numeric));
    let is_lower = |line: &str| line.starts_with(char::is_lowercase);
    // A list may be cut within a value: "..., Willow", and then "Bend".
    let ends_a_value = |line: &str, next: &str| {
        let start = next.split([',', ';']).next().unwrap_or(next);
        line.contains(": ")
            && line.contains(", ")
            && start.split(' ').nth(2).is_none()
            && !is_sentence(start)
            && !start.split(' ').any(is_label)
    };
    let is_wrapped = lines.iter().tuple_windows().any(|(line, next)| {
        let goes_on =
            || is_lower(next) && (!is_lower(line) || next.ends_with('.')) || ends_a_value(line, next);
        !has_colon(next) && is_full(line, next) && goes_on()
    });
    if !is_wrapped && !lines.iter().any(|line| line.ends_with('-')) {
        return text.into();
    }
    let compounds = LazyCell::new(|| {
        text.split(|c: char| !c.is_alphabetic() && c != '-')
            .filter(|word| word.contains('-'))
            .collect::<HashSet<_>>()
    });
    let uses_stops = 3 * lines.iter().filter(|line| line.ends_with('.')).count()
        > lines.iter().filter(|line| !is_lower(line)).count() * 2;
    let (mut whole, mut start, mut joined) = (String::from(lines[0]), 0, 0);
    for (line, next) in lines.iter().tuple_windows() {
        let stem = line.strip_suffix('-').filter(|stem| stem.ends_with(char::is_lowercase) && is_lower(next));
        // After a list comes the next list, or a clue.
        let starts_anew = || match has_colon(&whole[start..]) {
            true => {
                has_colon(next)
                    || !is_lower(next) && is_sentence(next) && marker(&whole[start..]).0 != Mark::Bullet
            }
            false => {
                has_colon(next) && !is_lower(next)
                    || starts_like_a_sentence(next) && !ends_mid_phrase(line) && !uses_stops
            }
        };
        if let Some(stem) = stem {
            let is_break = |c: char| !c.is_alphabetic() && c != '-';
            let word = stem.rsplit(is_break).take(1).chain(next.split(is_break).take(1)).join("-");
            whole.truncate(whole.len() - usize::from(!compounds.contains(&*word)));
        } else if is_wrapped && is_full(line, next) && !starts_anew() {
            whole.push(' ');
        } else {
            whole.extend(std::iter::repeat_n('\r', std::mem::take(&mut joined)).chain(['\n']));
            start = whole.len();
            whole.push_str(next);
            continue;
        }
        whole.push_str(next.trim_start());
        joined += 1;
    }
    whole
}
