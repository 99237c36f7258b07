//! Picks the last grid out of a text that may hold many attempts.

use std::ops::Range;

use itertools::Itertools;

use super::json;
use super::lists::{self, List};
use super::names::{self, Names, is_among};
use super::sheet::{Cells, Row, Sheet};
use super::tables::{self, Divider, Table};
use crate::deadline::{Deadline, Timeout};

/// A word like "or" joins two grids only across this many words or fewer.
const MAX_LINK: usize = 8;

enum Source<'t> {
    Json(Cells),
    Table(Table<'t>),
    List(List<'t>),
}

#[derive(Clone)]
pub struct Grid {
    pub range: Range<usize>,
    pub sheet: Sheet,
    /// It may be only a remark on a grid that came before.
    pub is_fragment: bool,
}

/// The grids of a text, last first. Each is read only when it is asked for.
pub struct Grids<'a, 'p> {
    names: &'a Names<'p>,
    text: &'a str,
    deadline: Deadline,
    /// In the order of their ends.
    sources: Vec<(Range<usize>, Source<'a>)>,
}

impl<'a, 'p> Grids<'a, 'p> {
    pub fn new(names: &'a Names<'p>, text: &'a str, deadline: Deadline) -> Self {
        let lists = lists::lists(names, text).into_iter().map(|(range, list)| (range, Source::List(list)));
        let tables =
            tables::tables(names, text).into_iter().map(|(range, table)| (range, Source::Table(table)));
        let json = json::tables(text).into_iter().map(|(range, cells)| (range, Source::Json(cells)));
        let sources = lists.chain(tables).chain(json).sorted_by_key(|(range, _)| range.end).collect();
        Self { names, text, deadline, sources }
    }

    /// The grid that ends last. Of those that are read from the same lines, it is the one that makes most sense.
    pub fn next(&mut self) -> Result<Option<Grid>, Timeout> {
        let mut best: Option<((bool, bool, usize, bool), Grid)> = None;
        while let Some((range, source)) =
            self.sources.pop_if(|(range, _)| best.as_ref().is_none_or(|best| range.end > best.1.range.start))
        {
            self.deadline.check()?;
            // Nobody writes JSON, or a table with bars, by chance. So no other reading of its lines is tried.
            let is_drawn =
                matches!(source, Source::Json(_) | Source::Table(Table { divider: Divider::Bar, .. }));
            if !is_drawn && matches!(best, Some(((true, ..), _))) {
                continue;
            }
            let (is_table, sheet) = match source {
                Source::Json(cells) => (true, Sheet::of(self.names, cells)),
                Source::Table(table) => (true, Sheet::of(self.names, table.cells())),
                Source::List(list) => (false, list.sheet(self.names)),
            };
            let merit = (is_drawn, sheet.is_headed && sheet.score() > 0, sheet.score(), is_table);
            if sheet.is_grid(if is_drawn { 3 } else { 2 }) && best.as_ref().is_none_or(|best| merit > best.0)
            {
                let is_fragment = if is_drawn { sheet.score() <= 2 } else { !self.is_whole(&sheet) };
                best = Some((merit, Grid { range, sheet, is_fragment }));
            }
        }
        Ok(best.map(|best| best.1))
    }

    fn has_source_near(&self, start: usize) -> bool {
        let gap = |(range, _): &(Range<usize>, _)| self.text.get(range.end..start).unwrap_or("");
        self.sources.last().is_some_and(|source| names::words(gap(source)).len() <= MAX_LINK)
    }

    fn is_whole(&self, sheet: &Sheet) -> bool {
        let puzzle = self.names.puzzle;
        let categories = sheet.rows.iter().flat_map(Row::categories).chain(puzzle.follows);
        sheet.rows.len() >= puzzle.size() && categories.unique().count() == puzzle.lists.len()
    }

    /// The last grid. A fragment counts only if no fuller one stands after `marked`, where the final answer is
    /// said to start. Two different grids with an "or" between them are one answer, which has too many rows.
    pub fn last(mut self, marked: usize) -> Result<Option<Grid>, Timeout> {
        let Some(mut last) = self.next()? else { return Ok(None) };
        let is_marked = last.range.end > marked;
        while (last.is_fragment || self.has_source_near(last.range.start))
            && let Some(earlier) = self.next()?
        {
            let link = names::words(self.text.get(earlier.range.end..last.range.start).unwrap_or(""));
            let is_choice =
                link.len() <= MAX_LINK && link.iter().any(|word| is_among(word, "or alternatively"));
            if is_choice && !earlier.sheet.is_within(&last.sheet) {
                last.sheet.rows.extend(earlier.sheet.rows);
                last.range.start = earlier.range.start;
            } else if !last.is_fragment || is_marked && earlier.range.end <= marked {
                break;
            } else if !earlier.is_fragment {
                last = earlier;
            }
        }
        Ok(Some(last))
    }
}
