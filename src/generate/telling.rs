//! One theme or list of the user's, made ready for what is wished, and the text of its puzzles.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::make::{Made, Request};
use super::themes::{Style, Topic};
use crate::deadline::{Deadline, Timeout};
use crate::explain;
use crate::puzzle::{List, Puzzle};
use crate::read::{self, Unread};
use crate::write::{Cast, Handout, Setting, clue_line, list_lines, rows_line};

pub const DEFAULT_SIZE: usize = 5;

/// What is asked of a run of puzzles.
pub struct Wishes {
    pub style: Option<Style>,
    pub theme: Option<String>,
    pub houses: Option<usize>,
    pub categories: Option<usize>,
    pub herrings: usize,
    pub effort: Option<RangeInclusive<usize>>,
}

/// Why the wishes cannot be met.
pub enum Unmet {
    GridOfOneList,
    /// No such puzzle as [`super::Plan::wanted`] describes turned up.
    NoPuzzle(String),
    /// Some did, with efforts between these, but none within the bounds.
    Effort {
        wanted: String,
        least: usize,
        most: usize,
    },
    ShortList {
        name: String,
        houses: usize,
    },
    FewLists {
        categories: usize,
        houses: usize,
        has_theme: bool,
    },
    /// The rows follow this list, and there is no room for it.
    RowsLeftOut(String),
    // The rest are faults of a user's own story.
    Headcount {
        told: usize,
        houses: usize,
    },
    Layout {
        told: Style,
        asked: Style,
    },
    SeveralRows,
    /// The reader's message, and the words that it is about.
    Unread {
        message: String,
        words: Option<String>,
    },
    Clue(String),
    /// Its places would be taken for this list.
    PlacesAsList(String),
    OtherLists,
}

pub struct Telling {
    pub request: Request,
    /// `None` for the plain puzzle that is made with no style.
    pub style: Option<Style>,
    pub theme: Option<&'static str>,
    pub title: Option<String>,
    /// All that comes before the lists.
    pub story: String,
}

impl Telling {
    pub fn handout(&self, made: &Made) -> Handout {
        Handout {
            title: self.title.clone().unwrap_or("Zebra puzzle".into()),
            story: self.story.clone(),
            herrings: made.herrings.clone(),
            ..Handout::default()
        }
    }

    /// The story and the lists. `bullet` goes before each list.
    pub fn frame(&self, puzzle: &Puzzle, bullet: &str, escape: fn(&str) -> String) -> String {
        let lists =
            list_lines(puzzle).into_iter().map(|line| format!("{bullet}{}", escape(&line))).join("\n");
        // Rows follow the first list, unless the puzzle says otherwise.
        let rows = puzzle.follows.filter(|_| self.theme.is_none());
        let rows = rows.map(|rows| format!("\n\n{}", escape(&rows_line(puzzle, rows))));
        format!("{}\n\n{lists}{}", escape(&self.story), rows.unwrap_or_default())
    }

    /// The whole puzzle, but for its title.
    pub fn text(&self, made: &Made, bullet: &str, escape: fn(&str) -> String) -> String {
        let clues = self.handout(made).clues(&made.puzzle, clue_line);
        let blocks = [
            self.frame(&made.puzzle, bullet, escape),
            clues.iter().map(|(label, words)| format!("{label}. {}", escape(words))).join("\n"),
            made.puzzle.questions.iter().map(|question| escape(&question.text)).join("\n"),
        ];
        blocks.iter().filter(|block| !block.is_empty()).join("\n\n") + "\n"
    }

    /// Effort depends a little on how a clue is put, so it is counted on the puzzle as `check` would read it.
    pub fn effort(&self, made: &Made, deadline: Deadline) -> Result<usize, Timeout> {
        let read = self.read_back(made, deadline)?.filter(|draft| draft.errors.is_empty());
        let puzzle = read.iter().map(|draft| &draft.puzzle).find(|read| read.is_solved_by(&made.solution));
        explain::effort(puzzle.unwrap_or(&made.puzzle), &made.solution, deadline)
    }

    /// What the reader makes of its text, if that has the right lists and layout.
    pub fn read_back(&self, made: &Made, deadline: Deadline) -> Result<Option<read::Draft>, Timeout> {
        match read::draft(&self.text(made, "", str::to_owned), &deadline) {
            Err(Unread::Timeout) => Err(Timeout),
            read => Ok(read.ok().filter(|read| is_like(&read.puzzle, &made.puzzle))),
        }
    }
}

/// Whether they have the same lists in the same layout.
pub fn is_like(one: &Puzzle, other: &Puzzle) -> bool {
    let values = |puzzle: &Puzzle| puzzle.lists.iter().map(|list| list.values.clone()).collect_vec();
    (one.follows, one.layout, values(one)) == (other.follows, other.layout, values(other))
}

pub fn plain_story(houses: usize, person: &str) -> String {
    let row = format!(
        "There are {houses} houses in a row, numbered from the left. One {person} lives in each house."
    );
    format!("{row}\n{}", all_differ(person))
}

pub fn all_differ(person: &str) -> String {
    format!("Each {person} {}", read::GENERATED)
}

/// It has the user's `own` lists, and as many from the `stock` as it needs besides.
pub fn request(
    wishes: &Wishes,
    houses: usize,
    own: Vec<Topic>,
    stock: Vec<Topic>,
    (setting, cast): (Setting, Cast),
) -> Result<Request, Unmet> {
    let categories = wishes.categories.unwrap_or(if own.len() > 1 { own.len() } else { DEFAULT_SIZE });
    let lower =
        |list: &List| list.values.iter().chain([&list.name]).map(|word| word.to_lowercase()).collect_vec();
    let taken: HashSet<_> = own.iter().flat_map(|topic| lower(&topic.list)).collect();
    let mut required = own.into_iter().take(categories).collect_vec();
    if let Some(short) = required.iter().find(|topic| topic.list.values.len() < houses) {
        return Err(Unmet::ShortList { name: short.list.name.clone(), houses });
    }

    // Every puzzle has names, and a grid has amounts, if there is room.
    let sort = |topic: &Topic| (topic.list.is_of_people, topic.voice.scale.is_some());
    let is_basic = |topic: &Topic| sort(topic) != (false, false);
    let is_free = |topic: &Topic| {
        topic.list.values.len() >= houses
            && !(is_basic(topic) && required.iter().any(|own| sort(own) == sort(topic)))
            && lower(&topic.list).iter().all(|word| !taken.contains(word))
    };
    let (basic, optional): (Vec<_>, Vec<_>) = stock.into_iter().filter(is_free).partition(is_basic);
    if required.len() + basic.len() + optional.len() < categories {
        return Err(Unmet::FewLists { categories, houses, has_theme: wishes.theme.is_some() });
    }
    required.splice(..0, basic.into_iter().take(categories - required.len()).collect_vec());
    let (place, herrings) = (setting.place().map(Into::into), wishes.herrings);
    let follows = required.iter().position(|topic| topic.voice.scale.is_some()).unwrap_or(0);
    Ok(Request {
        houses,
        categories,
        setting,
        is_mirrored: false,
        cast,
        place,
        follows,
        required,
        optional,
        herrings,
    })
}
