//! The kinds of layout. Their phrases are in `settings.txt`.

use crate::puzzle::{Layout, Puzzle};
use crate::read::lexicon::data::{cells, sections};
use crate::read::{Kind, Places};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Houses,
    /// Any other row of places, from left to right.
    Row,
    Rows,
    Queue,
    Sequence,
    Circle,
    Floors,
    Race,
    /// There are no places.
    Grid,
}

impl Setting {
    /// With whether its places are numbered the other way: from the right, or from the top.
    pub fn of(places: &Places) -> (Self, bool) {
        match places.kind {
            Kind::Row if places.noun.as_deref() == Some("house") => (Self::Houses, places.from_right),
            Kind::Row => (Self::Row, places.from_right),
            Kind::Rows(_) => (Self::Rows, false),
            Kind::Circle => (Self::Circle, places.anticlockwise),
            Kind::Floors => (Self::Floors, places.from_top),
            Kind::Race => (Self::Race, places.from_back),
            Kind::Queue => (Self::Queue, places.from_back),
            Kind::Sequence => (Self::Sequence, false),
        }
    }

    /// The same for a puzzle, and the places that its story sets out.
    pub(super) fn of_puzzle(puzzle: &Puzzle, places: Option<&Places>) -> (Self, bool) {
        match puzzle.layout {
            _ if puzzle.follows.is_some() => (Self::Grid, false),
            Layout::Circle { .. } => (Self::Circle, places.is_some_and(|places| places.anticlockwise)),
            Layout::Rows(_) => (Self::Rows, false),
            Layout::Line => places.map_or((Self::Houses, false), Self::of),
        }
    }

    pub(super) fn pair(self, key: &str) -> [&'static str; 2] {
        look_up(&format!("{self:?}"), key)
    }

    pub(super) fn phrase(self, key: &str) -> &'static str {
        self.pair(key)[0]
    }

    /// The heading of a table's first column, where that is not "House".
    pub fn place(self) -> Option<&'static str> {
        Some(self.phrase("place")).filter(|place| !place.is_empty())
    }
}

fn look_up(setting: &str, key: &str) -> [&'static str; 2] {
    let own = |key: &str| {
        let (_, lines) = sections(include_str!("settings.txt")).find(|section| section.0 == setting)?;
        lines.map(cells).find(|[own, _, _]| *own == key).map(|[_, first, second]| [first, second])
    };
    own(key).unwrap_or_else(|| look_up(own("like").expect("the setting has the phrase")[0], key))
}
