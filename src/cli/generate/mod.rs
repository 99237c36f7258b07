//! `zebra generate`.
//!
//! The flags, and a user's `own` theme, make a `plan`. That makes each puzzle, which goes to `print`.

mod own;
mod plan;
mod print;

use std::collections::HashSet;
use std::hash::{BuildHasher, DefaultHasher, Hash, Hasher, RandomState};
use std::io::Write;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Args, ValueEnum};
use itertools::Itertools;

use super::flags::{Limits, positive};
use super::parallel;
use super::status::Status;
use super::terminal::{self, Stdout};
use crate::deadline::{Deadline, Timeout};
use crate::generate::{MAX_HERRINGS, Style, THEMES, Theme};
use crate::puzzle::Puzzle;
use crate::write::document;
use plan::Plan;
use print::Printed;

/// After this many repeats in a row, the different puzzles have run out.
const MAX_REPEATS: usize = 2000;

/// Make a new puzzle with exactly one solution
#[derive(Args)]
#[command(after_help = include_str!("../help/generate.txt").trim_end())]
pub struct Generate {
    /// The kind of puzzle, told with one of the themes [default: houses, with no story]
    #[arg(long)]
    style: Option<Style>,
    /// The story and lists to use (see --list-themes) [default: each in turn]
    #[arg(long, value_name = "NAME", conflicts_with = "from", hide_possible_values = true)]
    #[arg(value_parser = PossibleValuesParser::new(THEMES.map(|theme| theme.0)))]
    theme: Option<String>,
    /// Print the themes, and no puzzle
    #[arg(long)]
    list_themes: bool,
    /// A file with your own lists, and perhaps a title, a story and verbs
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// How many houses, or people [default: 5, or as many as --from suits]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=32))]
    houses: Option<u8>,
    /// How many categories [default: 5, or the lists in --from if it has several]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=32))]
    categories: Option<u8>,
    /// The hardest rule that solving it needs (see `zebra help explain`)
    #[arg(long, default_value = "medium")]
    difficulty: Level,
    /// Bounds on the effort that `zebra check` reports: 60..90, 60.. or ..90
    #[arg(long, value_name = "MIN..MAX", value_parser = bounds)]
    effort: Option<RangeInclusive<usize>>,
    /// How many clues to add that are of no use
    #[arg(long, value_name = "N", default_value = "0")]
    #[arg(value_parser = clap::value_parser!(u8).range(..=MAX_HERRINGS as i64))]
    herrings: u8,
    /// The same seed and flags give the same puzzle [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many different puzzles to make
    #[arg(long, value_name = "N", default_value = "1", value_parser = positive)]
    count: NonZeroUsize,
    /// Add the solution: as comments in text, and as a table in Markdown
    #[arg(long)]
    solution: bool,
    /// How to print the puzzle
    #[arg(long, default_value = "text")]
    format: Form,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Form {
    #[value(alias = "table")]
    Text,
    Json,
    Markdown,
    Html,
}

#[derive(Clone, Copy, ValueEnum)]
enum Level {
    Easy,
    Medium,
    Hard,
}

impl ValueEnum for Style {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.name().into())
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

/// Why no more puzzles are wanted, or to be had.
enum Halt {
    Done,
    Timeout,
    Failed(anyhow::Error),
}

impl From<Timeout> for Halt {
    fn from(_: Timeout) -> Self {
        Self::Timeout
    }
}

pub fn run(args: &Generate) -> anyhow::Result<Status> {
    let mut out = Stdout::new();
    if args.list_themes {
        let lines = Theme::all().map(|theme| format!("{:12}{}\n", theme.name, theme.about())).join("");
        out.write_all(lines.as_bytes()).and_then(|()| out.flush()).context("cannot write the result")?;
        return Ok(Status::DONE);
    }
    let Some(plan) = Plan::new(args)? else { return Ok(Status::Error) };
    // A seed that JSON readers can hold exactly, and a person can copy.
    let first = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);
    terminal::show_progress();

    let make = |seed: u64| -> Result<_, Halt> {
        let deadline = Deadline::after(args.limits.timeout);
        let finished = plan.make(seed, deadline)?;
        Ok((fingerprint(&finished.made.puzzle), finished.print(args, deadline)?))
    };
    let (mut seen, mut repeats, mut sheets) = (HashSet::new(), 0, Vec::new());
    let mut take = |(fingerprint, printed): (u64, Printed)| {
        repeats = if seen.insert(fingerprint) { 0 } else { repeats + 1 };
        ensure!(
            repeats < MAX_REPEATS,
            "only {} different puzzles of this size turned up: lower --count, or raise --houses",
            seen.len()
        );
        match printed {
            _ if repeats > 0 => return Ok(false),
            Printed::Sheet(sheet) => sheets.push(sheet),
            Printed::Text(text) => {
                let gap = if seen.len() > 1 && args.format != Form::Json { "\n" } else { "" };
                write!(out, "{gap}{text}").and_then(|()| out.flush()).context("cannot write the result")?;
            }
        }
        terminal::count_progress();
        Ok(seen.len() == args.count.get())
    };
    let jobs = parallel::jobs(args.limits.jobs).min(args.count.get());
    let halt = parallel::in_order((0..).map(|at| first.wrapping_add(at)), jobs, make, |made| {
        if take(made?).map_err(Halt::Failed)? { Err(Halt::Done) } else { Ok(()) }
    });
    if !sheets.is_empty() {
        out.write_all(document(&sheets).as_bytes())
            .and_then(|()| out.flush())
            .context("cannot write the result")?;
    }
    match halt {
        Ok(()) | Err(Halt::Done) => Ok(Status::DONE),
        Err(Halt::Failed(error)) => Err(error),
        Err(Halt::Timeout) => {
            let (wanted, limit) = (plan.wanted(), args.limits.timeout.as_secs_f64());
            terminal::tell(&format!(
                "error: no {wanted} within the time limit of {limit} s: raise --timeout\n"
            ));
            Ok(Status::Timeout)
        }
    }
}

/// Two puzzles with the same lists and clues are the same, whatever the order and wording.
fn fingerprint(puzzle: &Puzzle) -> u64 {
    let hash = |item: &dyn Fn(&mut DefaultHasher)| {
        let mut hasher = DefaultHasher::new();
        item(&mut hasher);
        hasher.finish()
    };
    let lists = hash(&|hasher| puzzle.lists.iter().for_each(|list| list.values.hash(hasher)));
    puzzle.formulas().fold(lists, |all, formula| all.wrapping_add(hash(&|hasher| formula.hash(hasher))))
}
