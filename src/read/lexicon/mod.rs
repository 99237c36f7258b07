//! Words and their senses. The vocabulary is general English, in the files under `data/`.
//!
//! A text is cut into `token`s, each with its entry in the `dictionary`. The `lattice` then holds every sense
//! that they can have: the `senses` of an ordinary word, an `amount`, or one of the puzzle's `names`. Being in the
//! dictionary licenses no word. A `frame` of the core table does.

pub mod amount;
pub mod dictionary;
pub mod frame;
pub mod lattice;
pub mod measure;
pub mod names;
pub mod senses;
pub mod token;

const CORE: &str = include_str!("data/core.txt");

/// The lines of a data file that are neither blank nor comments.
pub fn lines(file: &'static str) -> impl Iterator<Item = &'static str> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with("# "))
}

/// The cells of each row of a data file whose columns are parted by `|`.
pub fn rows<const COLUMNS: usize>(file: &'static str) -> impl Iterator<Item = [&'static str; COLUMNS]> {
    lines(file).map(|line| {
        let mut cells = line.split('|').map(str::trim);
        [(); COLUMNS].map(|()| cells.next().unwrap_or(""))
    })
}
