//! Finds the grids of a text, whatever their forms.

use std::ops::Range;

use itertools::Itertools;

use super::json;
use super::lists::{self, List};
use super::names::Names;
use super::runs::Runs;
use super::sheet::{Cells, Row, Sheet, cell_count};
use super::tables::{self, Divider, Table};
use crate::deadline::{Deadline, Timeout};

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
    runs: Runs<'a, 'p>,
    /// One that has been read, but stands before the run that was given last.
    waiting: Option<Grid>,
    /// No grid that ends before this is looked for.
    floor: usize,
}

impl<'a, 'p> Grids<'a, 'p> {
    pub fn new(names: &'a Names<'p>, text: &'a str, deadline: Deadline) -> Self {
        let lists = lists::lists(names, text).into_iter().map(|(range, list)| (range, Source::List(list)));
        let tables =
            tables::tables(names, text).into_iter().map(|(range, table)| (range, Source::Table(table)));
        let json = json::tables(text).into_iter().map(|(range, cells)| (range, Source::Json(cells)));
        let sources = lists.chain(tables).chain(json).sorted_by_key(|(range, _)| range.end).collect();
        Self { names, text, deadline, sources, runs: Runs::new(names, text), waiting: None, floor: 0 }
    }

    pub fn stop_at(&mut self, floor: usize) {
        self.floor = floor;
        self.sources.retain(|(range, _)| range.end >= floor);
    }

    /// The grid that ends last. A run knows no layout, so it takes another's place only if it makes more of the
    /// same lines.
    pub fn next(&mut self) -> Result<Option<Grid>, Timeout> {
        let laid_out = if self.waiting.is_some() { self.waiting.take() } else { self.next_laid_out()? };
        let puzzle = self.names.puzzle;
        let cells = cell_count(puzzle);
        let rivalled =
            |grid: &Grid| if grid.sheet.values() < cells { grid.range.start } else { grid.range.end };
        let run = self.runs.next_after(laid_out.as_ref().map_or(self.floor, rivalled));
        let run = run.map(|(range, sheet)| Grid { range, sheet, is_fragment: false });
        let has_values =
            |range: Range<usize>| self.text.get(range).is_some_and(|text| self.names.is_mentioned_in(text));
        let grid = match (laid_out, run) {
            (Some(grid), Some(run)) if grid.range.end <= run.range.start => {
                self.waiting = Some(grid);
                run
            }
            (Some(grid), Some(run))
                if grid.sheet.values() < cells
                    && !has_values(grid.range.start..run.range.start)
                    && !has_values(run.range.end..grid.range.end) =>
            {
                run
            }
            (Some(grid), _) | (None, Some(grid)) => grid,
            (None, None) => return Ok(None),
        };
        self.runs.skip_to(grid.range.start);
        while self.sources.pop_if(|(range, _)| range.end > grid.range.start).is_some() {}
        Ok(Some(grid))
    }

    /// Of the tables and lists that are read from the same lines, the one that makes most sense.
    fn next_laid_out(&mut self) -> Result<Option<Grid>, Timeout> {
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

    fn is_whole(&self, sheet: &Sheet) -> bool {
        let puzzle = self.names.puzzle;
        let categories = sheet.rows.iter().flat_map(Row::categories).chain(puzzle.follows);
        sheet.rows.len() >= puzzle.size() && categories.unique().count() == puzzle.lists.len()
    }
}
