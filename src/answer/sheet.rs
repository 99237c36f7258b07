//! From cells of text to rows of values: which way round a table is, and what each column holds.

use itertools::Itertools;

use super::names::{self, Entry, Names};
use crate::puzzle::{Category, House, MAX_SIZE, Puzzle, UNNAMED};

/// Rows and columns past this many are not looked at. So many are no right answer in any case.
pub const MAX_LINES: usize = 3 * MAX_SIZE;

/// How many cells an answer fills. Those of the category that the rows follow are given.
pub fn cell_count(puzzle: &Puzzle) -> usize {
    puzzle.size() * (puzzle.lists.len() - usize::from(puzzle.follows.is_some()))
}

/// Rows of cells, as they were written.
pub type Cells = Vec<Vec<String>>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    House(House),
    /// The row says only that its values go together.
    Unstated,
    /// A row that the puzzle does not have, by its number.
    Extra(usize),
}

#[derive(Clone, Debug)]
pub struct Row {
    pub place: Place,
    /// Blanks are left out. A category may come twice.
    pub entries: Vec<(Category, Entry)>,
}

#[derive(Clone, Debug, Default)]
pub struct Sheet {
    pub rows: Vec<Row>,
    /// Whether a heading names one of the categories.
    pub is_headed: bool,
}

impl Row {
    /// The place of a row with this number.
    pub fn numbered(names: &Names, number: usize) -> Place {
        if (1..=names.puzzle.size()).contains(&number) {
            Place::House(House::at(number - 1))
        } else {
            Place::Extra(number)
        }
    }

    /// Where rows follow a category, its value is the row's place, and no entry.
    pub fn follow(&mut self, names: &Names, index: usize) {
        let Some(at) = self.entries.iter().position(|entry| Some(entry.0) == names.puzzle.follows) else {
            return;
        };
        self.place = match self.entries.remove(at).1 {
            Entry::Value(value) => Place::House(House::at(value.place())),
            Entry::Other(_) => Place::Extra(index + 1),
        };
    }

    /// The category of each listed value in it.
    pub fn categories(&self) -> impl Iterator<Item = Category> {
        self.entries.iter().filter(|(_, entry)| matches!(entry, Entry::Value(_))).map(|entry| entry.0)
    }

    /// How many listed values it ties to a house or to each other.
    pub fn score(&self) -> usize {
        let values = self.categories().unique().count();
        if self.place == Place::Unstated { values.saturating_sub(1) } else { values }
    }
}

impl Sheet {
    pub fn score(&self) -> usize {
        self.rows.iter().map(Row::score).sum()
    }

    /// How many listed values it has, a category counting once in a row.
    pub fn values(&self) -> usize {
        self.rows.iter().map(|row| row.categories().unique().count()).sum()
    }

    /// Whether it is about the puzzle's values, and not a table of something else: one entry in `among` is listed.
    pub fn is_grid(&self, among: usize) -> bool {
        let entries: usize = self.rows.iter().map(|row| row.entries.len()).sum();
        let is_placed = self.rows.iter().any(|row| row.place != Place::Unstated);
        self.is_headed && is_placed || self.score() > 0 && among * self.score() >= entries
    }

    /// Whether it has as many listed values as a solution has.
    pub fn is_full(&self, puzzle: &Puzzle) -> bool {
        self.values()
            >= cell_count(puzzle) - puzzle.values().filter(|&value| puzzle.name(value) == UNNAMED).count()
    }

    /// Reads a table whichever way round makes more sense of it.
    pub fn of(names: &Names, mut cells: Cells) -> Self {
        cells.truncate(MAX_LINES);
        let width = cells.iter().map(Vec::len).max().unwrap_or(0).min(MAX_LINES);
        cells.iter_mut().for_each(|row| row.resize(width, String::new()));
        let turned = (0..width).map(|at| cells.iter().map(|row| row[at].clone()).collect()).collect_vec();
        let [turned, upright] = [turned, cells].map(|cells| upright(names, &cells));
        let merit = |sheet: &Self| (sheet.is_headed, sheet.score());
        if merit(&turned) > merit(&upright) { turned } else { upright }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Place,
    Category(Category),
}

/// Reads a table that has a row for each house.
fn upright(names: &Names, cells: &[Vec<String>]) -> Sheet {
    let is_empty =
        |row: &[String]| row.iter().all(|cell| names::is_blank(cell) && names.values(cell).is_empty());
    let is_heading = |row: &[String]| {
        let headings = row.iter().filter(|cell| names.category(cell).is_some()).count();
        let is_data = |cell: &&String| !names.values(cell).is_empty() || names.house(cell).is_some();
        let data = row.iter().filter(is_data).count();
        data < headings || data == 0
    };
    // A title and empty rows may stand above the headings.
    let opening = cells.iter().take_while(|row| is_empty(row) || is_heading(row));
    let (headings, body) =
        cells.split_at(opening.positions(|row| !is_empty(row)).last().map_or(0, |at| at + 1));
    let Some(width) = body.first().map(Vec::len) else { return Sheet::default() };
    let headed = (0..width).map(|at| names.category(&headings.last()?[at])).collect_vec();
    let roles = roles(names, body, &headed);

    let is_labelled =
        |role: &Role| *role == Role::Place || Some(*role) == names.puzzle.follows.map(Role::Category);
    let is_in_order = !roles.iter().flatten().any(is_labelled) && body.len() >= names.puzzle.size();
    let row = |(index, cells): (usize, &Vec<String>)| {
        let place = if is_in_order { Row::numbered(names, index + 1) } else { Place::Unstated };
        let mut row = Row { place, entries: Vec::new() };
        for (cell, role) in cells.iter().zip(&roles) {
            match *role {
                Some(Role::Category(category)) => {
                    row.entries.extend(names.entry(cell, category).map(|entry| (category, entry)));
                }
                Some(Role::Place) if !names::is_blank(cell) => {
                    row.place =
                        names::place(cell).map_or(Place::Extra(index + 1), |n| Row::numbered(names, n));
                }
                _ => {}
            }
        }
        row.follow(names, index);
        row
    };
    Sheet { rows: body.iter().enumerate().map(row).collect(), is_headed: headed.iter().any(Option::is_some) }
}

/// What each column holds. Its values tell more than its heading, which people word as they like.
fn roles(names: &Names, body: &[Vec<String>], headed: &[Option<Category>]) -> Vec<Option<Role>> {
    let puzzle = names.puzzle;
    let column = |at: usize| body.iter().map(move |row| row[at].as_str());
    let votes =
        (0..headed.len()).map(|at| column(at).flat_map(|cell| names.within(cell)).counts_by(|v| v.category));
    let votes = votes.collect_vec();
    let mut roles = vec![None; headed.len()];
    let mut assign = |at: usize, role: Role| {
        if roles[at].is_none() && !roles.contains(&Some(role)) {
            roles[at] = Some(role);
        }
    };

    for (at, category) in headed.iter().enumerate().filter_map(|(at, category)| Some((at, (*category)?))) {
        if votes[at].contains_key(&category) {
            assign(at, Role::Category(category));
        }
    }
    // Each is (votes, whether it wins a tie, column, role).
    let mut bids = Vec::new();
    for (at, votes) in votes.iter().enumerate() {
        let houses = column(at).filter(|cell| names.house(cell).is_some()).count();
        if headed[at].is_none() && 2 * houses >= body.len().min(puzzle.size()) {
            bids.push((houses, if at == 0 && puzzle.follows.is_none() { 2 } else { 0 }, at, Role::Place));
        }
        let free = puzzle.categories().filter(|&category| !headed.contains(&Some(category)));
        bids.extend(
            free.filter_map(|category| Some((*votes.get(&category)?, 1, at, Role::Category(category)))),
        );
    }
    bids.sort_by_key(|&(votes, rank, ..)| std::cmp::Reverse((votes, rank)));
    bids.into_iter().for_each(|(.., at, role)| assign(at, role));
    for (at, category) in headed.iter().enumerate() {
        category.iter().for_each(|&category| assign(at, Role::Category(category)));
    }

    // A column that is left over stands for a category that is left over, or else gives second values.
    for at in (0..headed.len()).filter(|&at| !column(at).all(names::is_blank)) {
        let missing = puzzle.categories().find(|&category| !roles.contains(&Some(Role::Category(category))));
        let likeliest =
            puzzle.categories().filter(|c| votes[at].contains_key(c)).max_by_key(|c| votes[at][c]);
        let missing = missing.filter(|_| headed.len() >= puzzle.lists.len());
        roles[at] = roles[at].or(missing.or(likeliest).map(Role::Category));
    }
    roles
}
