//! Reads what a player has so far: a part-filled grid, notes on it, or both.

use itertools::Itertools;

use super::blocks::{Block, blocks};
use super::claims::Answer;
use super::names::Names;
use super::sheet::{Entry, Row};
use super::{facts, markup, sentences, ticks};
use crate::deadline::{Deadline, Timeout};
use crate::read::{Error, MAX_ERRORS, Span};

pub struct Progress {
    pub answer: Answer,
    /// Whether any of it was in the form of a grid.
    pub has_table: bool,
    /// For each sentence that could not be read, its line and the reason.
    pub errors: Vec<(usize, Error)>,
}

/// A table with a row for each house replaces those before it. Notes such as "House 1: Ana", and all sentences, add up.
pub fn progress(names: &Names, text: &str, deadline: Deadline) -> Result<Progress, Timeout> {
    let text = &markup::plain(names, text);
    let (mut answer, mut lines) = (Answer::default(), Vec::new());
    let (mut has_table, mut is_replaced) = (false, false);
    for block in blocks(names, text, true) {
        deadline.check()?;
        has_table |= !matches!(block, Block::Line(_));
        match block {
            Block::Line(line) if line.trim().starts_with(['#', '`']) || line.trim().ends_with(':') => {}
            Block::Line(line) => lines.push(line),
            Block::Ticks(facts) => answer.facts.extend(facts),
            Block::Grid(_) if is_replaced => {}
            Block::Grid(mut sheet) => {
                is_replaced = sheet.rows.len() >= names.puzzle.size() && (sheet.is_headed || sheet.is_full);
                for Row { number, entries } in &mut sheet.rows {
                    // Several values in one cell leave it open.
                    let counts = entries.iter().counts_by(Entry::category);
                    entries.retain(|entry| entry.value().is_none() || counts[&entry.category()] == 1);
                    entries.retain(|entry| {
                        let (Some(house), Entry::Other(own, words)) = (names.house(*number), entry) else {
                            return true;
                        };
                        let pencilled = ticks::pencilled(names, words, house, *own);
                        pencilled.map(|facts| answer.facts.extend(facts)).is_none()
                    });
                }
                answer.add_rows(names, &sheet.rows);
            }
        }
    }
    let mut errors = Vec::new();
    for sentence in lines.into_iter().rev().flat_map(|line| sentences::split(names, line)) {
        deadline.check()?;
        let start = Span::of(sentence[0].text, text);
        match facts::read(names, &sentence, &text[..start.start]) {
            Ok(facts) => answer.facts.extend(facts),
            Err(error) if errors.len() < MAX_ERRORS => errors.push((start.line(text), error)),
            // With no table, it is refused whatever follows.
            Err(_) if !has_table => break,
            Err(_) => {}
        }
    }
    answer.settle(names.puzzle);
    Ok(Progress { answer, has_table, errors })
}
