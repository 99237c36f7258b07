//! The flags of `zebra generate`.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Args, ValueEnum};

use crate::cli::flags::{Limits, positive};
use crate::explain::Difficulty;
use crate::generate::{MAX_HERRINGS, Style, THEMES, Unmet, Wishes};
use crate::read::quote;

/// Make a new puzzle with exactly one solution
#[derive(Args)]
#[command(after_help = include_str!("../help/generate.txt").trim_end())]
pub struct Generate {
    /// The kind of puzzle, told with one of the themes [default: houses, with no story]
    #[arg(long)]
    pub style: Option<Style>,
    /// The story and lists to use (see --list-themes) [default: each in turn]
    #[arg(long, value_name = "NAME", conflicts_with = "from", hide_possible_values = true)]
    #[arg(value_parser = PossibleValuesParser::new(THEMES.map(|theme| theme.0)))]
    pub theme: Option<String>,
    /// Print the themes, and no puzzle
    #[arg(long)]
    pub list_themes: bool,
    /// A file with your own lists, and perhaps a title, a story and verbs
    #[arg(long, value_name = "FILE")]
    pub from: Option<PathBuf>,
    /// How many houses, or people [default: 5, or as many as --from suits]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=32))]
    pub houses: Option<u8>,
    /// How many categories [default: 5, or the lists in --from if it has several]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=32))]
    pub categories: Option<u8>,
    /// The hardest rule that solving it needs (see `zebra help explain`). A rising run has a third of each
    #[arg(long, default_value = "medium")]
    pub difficulty: Level,
    /// Bounds on the effort that `zebra check` reports: 60..90, 60.. or ..90
    #[arg(long, value_name = "MIN..MAX", value_parser = bounds)]
    pub effort: Option<RangeInclusive<usize>>,
    /// How many clues to add that are of no use
    #[arg(long, value_name = "N", default_value = "0")]
    #[arg(value_parser = clap::value_parser!(u8).range(..=MAX_HERRINGS as i64))]
    pub herrings: u8,
    /// The same seed and flags give the same puzzle [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many different puzzles to make
    #[arg(long, value_name = "N", default_value = "1", value_parser = positive)]
    pub count: NonZeroUsize,
    /// Add the solution: as comments in text, and as a table in Markdown
    #[arg(long)]
    pub solution: bool,
    /// How to print the puzzle
    #[arg(long, default_value = "text")]
    pub format: Form,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Form {
    #[value(alias = "table")]
    Text,
    Json,
    Markdown,
    Html,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Level {
    Easy,
    Medium,
    Hard,
    Rising,
}

impl Generate {
    pub fn wishes(&self) -> Wishes {
        Wishes {
            style: self.style,
            theme: self.theme.clone(),
            houses: self.houses.map(usize::from),
            categories: self.categories.map(usize::from),
            herrings: self.herrings.into(),
            effort: self.effort.clone(),
        }
    }

    /// The difficulty for the seed that is so far along the run.
    pub fn level(&self, at: usize) -> Difficulty {
        let level = match self.difficulty {
            Level::Rising => (at.saturating_mul(3) / self.count).min(2),
            level => level as usize,
        };
        [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard][level]
    }
}

impl ValueEnum for Style {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.name().into())
    }
}

/// What is wrong, and which flags to change.
pub fn advice(unmet: &Unmet) -> String {
    match unmet {
        Unmet::GridOfOneList => "a grid matches two lists or more: raise --categories".into(),
        Unmet::NoPuzzle(wanted) => {
            format!("no {wanted} turned up: raise --houses or --categories, or change --difficulty")
        }
        Unmet::Effort { wanted, least, most } => format!(
            "no {wanted} had such an effort, and those tried had {least} to {most}: \
             change --effort, or else --difficulty, --houses or --categories"
        ),
        Unmet::ShortList { name, houses } => {
            format!("the list {} is too short for {houses} houses: add to it, or lower --houses", quote(name))
        }
        Unmet::FewLists { categories, houses, has_theme } => format!(
            "there are not {categories} categories with {houses} values each: lower --categories or --houses, or {}",
            if *has_theme { "leave out --theme" } else { "add lists of your own with --from FILE" }
        ),
        Unmet::RowsLeftOut(name) => format!("the list {} is left out: raise --categories", quote(name)),
        Unmet::Headcount { told, houses } => format!(
            "the story is of {told} people and the puzzle of {houses}: change the story, the lists or --houses"
        ),
        Unmet::Layout { told, asked } => {
            format!("the file's layout is {}, not {}: leave out --style", told.name(), asked.name())
        }
        Unmet::SeveralRows => "the story sets out several rows, which no --style has".into(),
        Unmet::Unread { message, words } => format!(
            "the story does not fit the puzzle{}: {message}; change the story, --houses or --style",
            words.as_ref().map(|words| format!(" at {}", quote(words))).unwrap_or_default()
        ),
        Unmet::Clue(words) => format!("the story has a clue in it: take out {}", quote(words)),
        Unmet::PlacesAsList(name) => format!(
            "the story's places would be taken for the list {}: take out one of them, or use --style grid",
            quote(name)
        ),
        Unmet::OtherLists => "the story sets out lists or places that no --style has".into(),
    }
}

fn bounds(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let bound = |text: &str, default| if text.is_empty() { Some(default) } else { text.parse().ok() };
    let range =
        text.split_once("..").and_then(|(least, most)| Some(bound(least, 0)?..=bound(most, usize::MAX)?));
    range
        .filter(|range| !range.is_empty())
        .ok_or("expected two whole numbers, the lower first, such as 60..90")
}
