//! From cells of text to a sheet: which way round a table is, and what each column holds.

use std::cmp::{Reverse, max_by_key};

use itertools::Itertools;

use super::names::Names;
use super::sheet::{Entry, Row, Sheet, Slot};
use super::tables::{Cells, MAX_LINES};
use super::words::{self, FAULT, HEADING, JOINT, LINK, Values, Word};
use crate::puzzle::{Category, Subject};

/// What the text of a cell may stand for.
pub struct Cell<'t> {
    text: &'t str,
    /// It is one of these values or, if it `is_person`, all of them: "Ana (cat)".
    pub values: Values,
    is_person: bool,
    /// That of "3", "House 3" or "the third stall", whether or not there is such a house.
    pub number: Option<usize>,
    heading: Option<Category>,
    pub is_blank: bool,
    /// Whether it has a value or a fault anywhere in it.
    is_telling: bool,
}

impl<'t> Cell<'t> {
    pub fn new(names: &Names, text: &'t str) -> Self {
        let (words, (length, literal)) = (names.words(text), names.literal(text));
        let named = words.iter().filter(|word| word.names()).collect_vec();
        let value = |subject| if let Subject::Value(value) = subject { Some(value) } else { None };
        let values = match (names.person(&words), &named[..]) {
            _ if length == text.len() => literal.into_iter().unique_by(|value| value.category).collect(),
            (Some(_), [only]) => only.values.clone(),
            (person, _) => person.and_then(|all| all.into_iter().map(value).collect()).unwrap_or_default(),
        };
        let is_noun = |word: &Word| !word.names() && (word.kinds == 0 || word.is(HEADING));
        let main = words.iter().filter(|word| word.is(HEADING) || !word.is_only(LINK | JOINT)).collect_vec();
        let (number, heading) = match main[..] {
            [only] => (only.number, only.heading),
            [noun, number] | [number, noun] if is_noun(noun) => (number.number, None),
            _ => (None, None),
        };
        let is_person = named.len() > 1 && length < text.len();
        let is_blank = values.is_empty() && words::is_blank(&words);
        let is_telling = words.iter().any(|word| !word.values.is_empty() || word.is(FAULT));
        Self { text, values, is_person, number, heading, is_blank, is_telling }
    }

    fn entries(&self, category: Category) -> Vec<Entry> {
        if !self.is_blank && self.values.iter().all(|value| value.category != category) {
            return vec![Entry::Other(category, self.text.trim_matches(['*', '_', '`', '"']).into())];
        }
        let own = self.values.iter().filter(|value| self.is_person || value.category == category);
        own.copied().map(Entry::Value).collect()
    }
}

/// Reads a table whichever way round makes more sense of it.
pub fn sheet(names: &Names, cells: &Cells) -> Sheet {
    let width = cells.iter().map(Vec::len).max().unwrap_or(0).min(MAX_LINES);
    let cell = |row: usize, at: usize| Cell::new(names, cells[row].get(at).map_or("", |cell| cell));
    let cells = (0..cells.len()).map(|row| (0..width).map(|at| cell(row, at)).collect_vec()).collect_vec();
    let rows = cells.iter().map(|row| row.iter().collect()).collect_vec();
    let turned = (0..width).map(|at| cells.iter().map(|row| &row[at]).collect()).collect_vec();
    max_by_key(upright(names, &turned), upright(names, &rows), |(headings, sheet)| (*headings, sheet.score)).1
}

/// Reads a table that has a row for each house, and counts the categories in its headings.
fn upright(names: &Names, cells: &[Vec<&Cell>]) -> (usize, Sheet) {
    let is_data = |cell: &Cell| !cell.values.is_empty() || names.house(cell.number).is_some();
    let is_heading = |row: &&Vec<&Cell>| {
        let headings = row.iter().filter(|cell| cell.heading.is_some()).count();
        row.iter().filter(|cell| is_data(cell)).count() < headings.max(1)
    };
    // A title and empty rows may stand above the headings.
    let opening = cells.iter().take_while(is_heading).positions(|row| row.iter().any(|cell| !cell.is_blank));
    let (headings, body) = cells.split_at(opening.last().map_or(0, |at| at + 1));
    let Some(width) = body.first().map(Vec::len) else { return Default::default() };
    let headed = (0..width).map(|at| headings.last()?[at].heading).collect_vec();
    let slots = slots(names, body, &headed);
    let mut rows = vec![Row::default(); body.len()];
    for ((row, cells), extra) in rows.iter_mut().zip(body).zip(names.puzzle.size() + 1..) {
        for (cell, slot) in cells.iter().zip(&slots).filter(|(cell, _)| !cell.is_blank) {
            match *slot {
                Some(Some(category)) => row.entries.extend(cell.entries(category)),
                Some(None) => row.number = cell.number.or(Some(extra)),
                None => {}
            }
        }
    }
    let count = headed.iter().flatten().count();
    (count, Sheet::new(names.puzzle, rows, count > 0))
}

/// What each column holds, if anything. Its values tell more than its heading, which people word as they like.
fn slots(names: &Names, body: &[Vec<&Cell>], headed: &[Option<Category>]) -> Vec<Option<Slot>> {
    let puzzle = names.puzzle;
    let column = |at: usize| body.iter().map(move |row| row[at]);
    let votes =
        |at, own| column(at).flat_map(|cell| &cell.values).filter(|value| value.category == own).count();
    // Each bid goes by whether the heading agrees, then by votes. A first column wins a tie as the houses.
    let mut bids = Vec::new();
    for (at, &heading) in headed.iter().enumerate() {
        let houses = column(at).filter_map(|cell| names.house(cell.number)).unique().count();
        if heading.is_none() && 2 * houses >= body.len().min(puzzle.size()) {
            bids.push(((false, houses, if at == 0 && puzzle.follows.is_none() { 2 } else { 0 }), at, None));
        }
        for category in puzzle.categories() {
            let (votes, is_own) = (votes(at, category), heading == Some(category));
            if is_own || votes > 0 && !headed.contains(&Some(category)) {
                bids.push(((is_own && votes > 0, votes, 1), at, Some(category)));
            }
        }
    }
    let mut slots = vec![None; headed.len()];
    for (_, at, slot) in bids.into_iter().sorted_by_key(|bid| Reverse(bid.0)) {
        slots[at] = slots[at].or((!slots.contains(&Some(slot))).then_some(slot));
    }
    // A column that is left over stands for a category that is left over, or else gives second values, unless it
    // only numbers the solution.
    for at in (0..headed.len()).filter(|&at| !column(at).all(|cell| cell.is_blank)) {
        let missing = puzzle.categories().find(|&category| !slots.contains(&Some(Some(category))));
        let missing = missing.filter(|_| headed.len() >= puzzle.lists.len());
        let likeliest = puzzle.categories().max_by_key(|&own| votes(at, own));
        let is_label = column(at).all(|cell| cell.number == Some(1));
        let second = likeliest.filter(|_| !is_label && column(at).any(|cell| cell.is_telling));
        slots[at] = slots[at].or(missing.or(second).map(Some));
    }
    slots
}
