//! Finds grids that are written as lists, where each value tells its own category:
//! "House 1: Ana (cat, tea)", "Ana: cat, tea", a house's name over lines of "Pet: cat", or "Pet: cat, dog, owl".

use std::ops::Range;

use itertools::Itertools;

use super::names::{self, Entry, Names};
use super::sheet::{MAX_LINES, Place, Row, Sheet};
use super::tables::{self, Divider};
use crate::puzzle::Category;
use crate::read::Span;

/// Lines with a label each, and the lines under them. They are not yet known to be a grid.
pub struct List<'t> {
    kind: Label,
    items: Vec<Item<'t>>,
}

struct Item<'t> {
    label: &'t str,
    lines: Vec<&'t str>,
}

#[derive(Clone, Copy, PartialEq)]
enum Label {
    Place,
    Value,
    Category,
}

pub fn lists<'t>(names: &Names, text: &'t str) -> Vec<(Range<usize>, List<'t>)> {
    let (mut lists, mut open) = (Vec::<(Range<usize>, List)>::new(), None);
    let mut has_gap = false;
    for line in text.lines() {
        if tables::is_rule(line) {
            has_gap = true;
            continue;
        }
        let (range, body) = (Span::of(line, text).range(), tables::unbulleted(line));
        let labelled = labelled(names, body).filter(|_| tables::divider(names, line) != Some(Divider::Bar));
        let last = lists.last_mut().filter(|_| open.is_some());
        let is_under = |item: &Item| {
            let is_field = || labelled.is_some_and(|found| found.0 == Label::Category) || body.contains(": ");
            let is_member = body.len() < line.trim().len() || line.starts_with([' ', '\t']) || is_field();
            open != Some(Label::Category)
                && item.lines[0].is_empty()
                && is_member
                && (!has_gap || item.lines.len() == 1)
        };
        match (last, labelled) {
            (Some((span, list)), Some((kind, label, rest)))
                if open == Some(kind) && !(has_gap && list.items[0].label == label) =>
            {
                span.end = range.end;
                list.items.push(Item { label, lines: vec![rest] });
            }
            (Some((span, list)), _) if list.items.last().is_some_and(is_under) => {
                span.end = range.end;
                list.items.last_mut().into_iter().for_each(|item| item.lines.push(body));
            }
            (_, Some((kind, label, rest))) => {
                lists.push((range, List { kind, items: vec![Item { label, lines: vec![rest] }] }));
                open = Some(kind);
            }
            (_, None) => open = None,
        }
        has_gap = false;
    }
    lists
}

/// The kind of a line's label, the label, and the rest of the line.
fn labelled<'t>(names: &Names, line: &'t str) -> Option<(Label, &'t str, &'t str)> {
    let cuts = [": ", ":*", ". ", ") ", " - ", " – ", " — ", " -> ", " → "];
    let cut = cuts.iter().filter_map(|cut| line.split_once(cut)).min_by_key(|(label, _)| label.len());
    let (label, rest) = cut.unwrap_or((line, ""));
    let (is_value, is_place) = (!names.values(label).is_empty(), names::place(label).is_some());
    // "Pixel 6" is no house, for all its number. A bare "6" that opens a line is a place, though it is listed too.
    let is_bare = !label.contains(char::is_alphabetic)
        && (names.puzzle.follows.is_none() || line[label.len()..].starts_with(['.', ')']));
    let kind = match () {
        () if names.category(label).is_some() => Label::Category,
        () if is_place && (is_bare || !is_value) => Label::Place,
        () if is_value => Label::Value,
        () => return None,
    };
    Some((kind, label, rest.trim_matches(['*', ' '])))
}

impl List<'_> {
    pub fn sheet(&self, names: &Names) -> Sheet {
        let items = self.items.iter().take(MAX_LINES);
        let line = |item: &Item| {
            [item.label].into_iter().chain(parts(names, item.lines[0])).map(String::from).collect()
        };
        // With one category, values on lines of their own are in the order of the houses.
        if self.kind == Label::Category
            || self.kind == Label::Value
                && names.puzzle.lists.len() == 1
                && items.clone().all(|item| item.lines == [""])
        {
            return Sheet { is_headed: false, ..Sheet::of(names, items.map(line).collect()) };
        }
        Sheet {
            rows: items.enumerate().map(|(at, item)| item.row(names, self.kind, at)).collect(),
            is_headed: false,
        }
    }
}

impl Item<'_> {
    fn row(&self, names: &Names, kind: Label, index: usize) -> Row {
        let is_value = kind == Label::Value;
        let number = names::place(self.label).filter(|_| !is_value);
        let place = number.map_or(Place::Unstated, |number| Row::numbered(names, number));
        let (mut row, mut unknown) = (Row { place, entries: Vec::new() }, Vec::new());
        let parts = self.lines.iter().flat_map(|line| parts(names, line));
        for part in is_value.then_some(self.label).into_iter().chain(parts).take(MAX_LINES) {
            let (heading, words) = field(part);
            let values = names.within(words);
            let is_free = |category: Category| row.entries.iter().all(|entry| entry.0 != category);
            let value = values.iter().find(|value| is_free(value.category)).or(values.first());
            match (names.category(heading), value) {
                (Some(category), _) => {
                    row.entries.extend(names.entry(words, category).map(|entry| (category, entry)))
                }
                (None, Some(&value)) => row.entries.push((value.category, Entry::Value(value))),
                (None, None) => match names::place(part).filter(|_| row.place == Place::Unstated) {
                    Some(number) => row.place = Row::numbered(names, number),
                    None if names::is_blank(words) => {}
                    None => unknown.push((row.entries.last().map(|entry| entry.0), words)),
                },
            }
        }
        // A number such as "2." may be the row's own value, where it has no other.
        if let Some(rows) = names.puzzle.follows.filter(|&rows| row.categories().all(|other| other != rows)) {
            row.entries.extend(names.value(self.label, rows).map(|value| (rows, Entry::Value(value))));
        }
        // Unknown words fill an empty cell, or else spoil the one before them.
        for (before, words) in unknown {
            let mut free = names
                .puzzle
                .categories()
                .filter(|&category| row.entries.iter().all(|entry| entry.0 != category));
            let category = free.find(|&category| Some(category) != names.puzzle.follows).or(before);
            row.entries.push((category.unwrap_or(Category::at(0)), Entry::Other(names::bare(words).into())));
        }
        row.follow(names, index);
        row
    }
}

/// The heading and the words of "Pet: cat". The heading may be missing.
fn field(part: &str) -> (&str, &str) {
    [": ", ":*", "="].iter().find_map(|cut| part.split_once(cut)).unwrap_or(("", part))
}

/// Cuts a line at its commas, brackets and dashes, but not within a value.
pub fn parts<'t>(names: &Names, line: &'t str) -> Vec<&'t str> {
    let cut = |pieces: Vec<&'t str>, divider: &&str| {
        let pieces = pieces.into_iter().flat_map(|piece| {
            let is_whole = !piece.contains(divider)
                || !names.values(piece).is_empty()
                || !names.values(field(piece).1).is_empty() && !field(piece).0.contains(divider);
            if is_whole { vec![piece] } else { piece.split(divider).collect() }
        });
        pieces.take(MAX_LINES).collect_vec()
    };
    let dividers = [", ", "; ", " - ", " – ", " — ", "(", ")", " and "];
    dividers.iter().fold(vec![line], cut).into_iter().map(str::trim).filter(|part| !part.is_empty()).collect()
}
