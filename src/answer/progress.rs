//! Reads what a player has so far: a part-filled grid, notes on it, or both.

use itertools::Itertools;

use super::claims::Answer;
use super::grid::{Grid, Grids};
use super::names::{Entry, Names};
use super::sheet::{Place, Row};
use super::{markup, sentences, tables, ticks};
use crate::deadline::{Deadline, Timeout};
use crate::read::{Error, MAX_ERRORS, Span};

pub struct Progress {
    pub answer: Answer,
    /// Whether any of it was in the form of a grid.
    pub has_table: bool,
    /// For each sentence that could not be read, its line and the reason.
    pub errors: Vec<(usize, Error)>,
}

/// A whole table replaces those before it. Notes such as "House 1: Ana", and all sentences, add up.
pub fn progress(names: &Names, text: &str, deadline: Deadline) -> Result<Progress, Timeout> {
    let (mut rest, mut marks) = (text.to_owned(), Vec::new());
    for (range, table) in tables::tables(names, text).into_iter().rev() {
        if let Some(facts) = ticks::grid(names, &table.cells()) {
            rest.replace_range(range.clone(), &"\n".repeat(text[range].matches('\n').count()));
            marks.extend(facts);
        }
    }
    let text = &markup::plain(names.puzzle, &rest);
    let (mut finder, mut grids) = (Grids::new(names, text, deadline), Vec::<Grid>::new());
    while let Some(grid) = finder.next()? {
        grids.push(grid);
    }
    let ranges = grids.iter().rev().flat_map(|grid| [grid.range.start, grid.range.end]);
    let between = [0].into_iter().chain(ranges).chain([text.len()]).tuples();
    let lines = between.filter_map(|(start, end)| text.get(start..end)).flat_map(str::lines);
    let is_heading = |line: &str| line.starts_with(['#', '`']) || line.ends_with(':');

    let (mut answer, mut errors) = (Answer::default(), Vec::new());
    for sentence in lines.filter(|line| !is_heading(line.trim())).flat_map(sentences::split) {
        deadline.check()?;
        match sentences::facts(names, sentence) {
            Ok(facts) => answer.facts.extend(facts),
            Err(error) if errors.len() < MAX_ERRORS => {
                errors.push((Span::of(sentence, text).line(text), error));
            }
            // With no table, it is refused whatever follows.
            Err(_) if grids.is_empty() && marks.is_empty() => break,
            Err(_) => {}
        }
    }
    let has_table = !grids.is_empty() || !marks.is_empty();
    answer.facts.extend(marks);
    for mut grid in grids.into_iter().take_while_inclusive(|grid| grid.is_fragment) {
        for Row { place, entries } in &mut grid.sheet.rows {
            entries.retain(|(category, entry)| {
                let pencilled = match (*place, entry) {
                    (Place::House(house), Entry::Other(words)) => {
                        ticks::pencilled(names, words, house, *category)
                    }
                    _ => None,
                };
                pencilled.map(|facts| answer.facts.extend(facts)).is_none() && !is_open(names, entry)
            });
        }
        answer.add_rows(names, grid.sheet.rows);
    }
    answer.settle(names.puzzle);
    Ok(Progress { answer, has_table, errors })
}

/// A cell such as "cat?" or "cat/dog" is not yet filled.
fn is_open(names: &Names, entry: &Entry) -> bool {
    let Entry::Other(words) = entry else { return false };
    let options = words.split(" or ").flat_map(|part| part.split(['/', ','])).collect_vec();
    words.ends_with('?') || options.len() > 1 && options.iter().all(|option| !names.values(option).is_empty())
}
