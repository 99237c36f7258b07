//! A grid of houses and categories, as aligned text, CSV or Markdown.

use std::io::{self, Write};

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::terminal::Style;
use crate::puzzle::{Category, House, Options, Puzzle, Solution};

/// The key to [`Table::of_options`].
pub const OPEN_CELLS: &str = "Cells that end in ? are open";
/// An open cell names its options, unless it has more than this.
const MAX_OPTIONS: usize = 3;

/// The first row is the header. Then comes one row for each house.
pub struct Table {
    rows: Vec<Vec<String>>,
    /// Whether the first column has the house numbers.
    has_houses: bool,
}

impl Table {
    pub fn new(puzzle: &Puzzle, cell: impl Fn(House, Category) -> String) -> Self {
        let has_houses = puzzle.follows.is_none();
        let row = |first: String, rest: &dyn Fn(Category) -> String| {
            has_houses.then_some(first).into_iter().chain(puzzle.categories().map(rest)).collect()
        };
        let header = row(puzzle.place.as_deref().unwrap_or("House").into(), &|category| {
            puzzle.list(category).name.replace('\t', " ")
        });
        let houses = puzzle.houses().map(|house| {
            row(house.number().to_string(), &|category| cell(house, category).replace('\t', " "))
        });
        Self { rows: [header].into_iter().chain(houses).collect(), has_houses }
    }

    pub fn of(puzzle: &Puzzle, solution: &Solution) -> Self {
        Self::new(puzzle, |house, category| puzzle.name(solution.value(house, category)).into())
    }

    /// An open cell ends in `?`.
    pub fn of_options(puzzle: &Puzzle, options: &Options) -> Self {
        Self::new(puzzle, |house, category| match &options.names(puzzle, house, category)[..] {
            [only] => (*only).into(),
            names if names.len() <= MAX_OPTIONS => names.join("/") + "?",
            _ => "?".into(),
        })
    }

    /// A column for each house if that fits, or else a row for each, wrapped if it must be.
    pub fn text(&self, style: Style) -> String {
        let fits = |rows: &[Vec<String>]| {
            style
                .width
                .is_none_or(|width| widths(rows).iter().map(|width| width + 2).sum::<usize>() <= width + 2)
        };
        let turned = (0..self.rows[0].len())
            .map(|at| self.rows.iter().map(|row| row[at].clone()).collect_vec())
            .collect_vec();
        let layouts = [self.has_houses.then_some(&turned), Some(&self.rows)];
        let Some(rows) = layouts.into_iter().flatten().find(|rows| fits(rows)) else {
            let line = |row: &Vec<String>| {
                let mut cells = row[1..].iter().map(|cell| if cell.is_empty() { "?" } else { cell });
                style.wrap(&format!("{}: ", row[0]), &cells.join(", "))
            };
            return self.rows.iter().map(line).collect();
        };
        let widths = widths(rows);
        let line = |(at, row): (usize, &Vec<String>)| {
            let line = padded(row, &widths, "  ");
            (if at == 0 { style.bold(line.trim_end()) } else { line.trim_end().into() }) + "\n"
        };
        rows.iter().enumerate().map(line).collect()
    }

    /// Solutions that have numbers share one table. Scripts find a column by its name, so that of the houses is
    /// "House" whatever the puzzle calls them.
    pub fn csv(mut self, out: &mut dyn Write, number: Option<usize>) -> io::Result<()> {
        if self.has_houses {
            self.rows[0][0] = "House".into();
        }
        if let Some(number) = number {
            self.rows.iter_mut().for_each(|row| row.insert(0, number.to_string()));
            self.rows[0][0] = "Solution".into();
        }
        write_csv(out, &self.rows[usize::from(number > Some(1))..])
    }

    /// A line for each cell, so that puzzles with different lists share one table.
    pub fn csv_cells(&self, out: &mut dyn Write, id: &str, solution: usize) -> io::Result<()> {
        let cells = (1..self.rows.len()).cartesian_product(self.has_houses.into()..self.rows[0].len());
        let line = |(row, column): (usize, usize)| {
            let (category, value) = (self.rows[0][column].clone(), self.rows[row][column].clone());
            vec![id.into(), solution.to_string(), row.to_string(), category, value]
        };
        write_csv(out, &cells.map(line).collect_vec())
    }

    pub fn markdown(&self) -> String {
        let mut rows =
            self.rows.iter().map(|row| row.iter().map(|cell| markdown(cell)).collect_vec()).collect_vec();
        let widths = widths(&rows).into_iter().map(|width| width.max(3)).collect_vec();
        rows.insert(1, widths.iter().map(|&width| "-".repeat(width)).collect());
        rows.iter().map(|row| format!("| {} |\n", padded(row, &widths, " | "))).collect()
    }
}

/// Writes rows of CSV, with nothing in them that a spreadsheet would run.
pub fn write_csv(out: &mut dyn Write, rows: &[Vec<String>]) -> io::Result<()> {
    let inert = |cell: &String| {
        let is_number = cell.strip_prefix('-').is_some_and(|digits| {
            !digits.is_empty() && crate::puzzle::Number::prefix(digits) == digits.len()
        });
        let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']) && !is_number;
        if is_formula { format!("'{cell}") } else { cell.clone() }
    };
    // Some spreadsheets split cells at `;`, and the writer quotes any cell that has its comment sign.
    let mut csv = csv::WriterBuilder::new().comment(Some(b';')).from_writer(Vec::new());
    rows.iter().try_for_each(|row| csv.write_record(row.iter().map(inert)))?;
    // Written apart, since the writer's own errors hide a closed pipe.
    out.write_all(&csv.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// The text, with nothing in it that Markdown would act on.
pub fn markdown(text: &str) -> String {
    text.chars().flat_map(|c| "\\|*_`[]<>&~".contains(c).then_some('\\').into_iter().chain([c])).collect()
}

fn widths(rows: &[Vec<String>]) -> Vec<usize> {
    (0..rows[0].len()).map(|at| rows.iter().map(|row| row[at].width()).max().unwrap_or(0)).collect()
}

fn padded(row: &[String], widths: &[usize], gap: &str) -> String {
    row.iter()
        .zip(widths)
        .map(|(cell, width)| format!("{cell}{}", " ".repeat(width - cell.width())))
        .join(gap)
}
