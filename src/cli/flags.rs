//! The flags that several commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};

#[derive(Args)]
pub struct Limits {
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub timeout: Duration,
    /// How many puzzles to work on at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = positive)]
    pub jobs: Option<NonZeroUsize>,
}

#[derive(Args)]
pub struct Reading {
    #[command(flatten)]
    pub limits: Limits,
    /// Refuse a puzzle rather than assume a meaning, guess at a clue or set one aside
    #[arg(long)]
    pub strict: bool,
    /// Where the puzzle is not understood, ask what its sentences mean
    #[arg(short, long, conflicts_with = "assist")]
    pub interactive: bool,
    /// Where the puzzle is not understood, send its text to this command to restate, as in 'llm -m MODEL'
    #[arg(long, value_name = "COMMAND", value_parser = words)]
    pub assist: Option<Words>,
    /// End the command of --assist after this long
    #[arg(long, value_name = "SECONDS", default_value = "300", value_parser = seconds)]
    pub assist_timeout: Duration,
    /// Keep the restatement in this file, to edit or to use again
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
}

#[derive(Args)]
pub struct Input {
    /// A text file, a .jsonl batch, or - for standard input [default: the 1962 puzzle]
    pub puzzle: Option<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    #[value(alias = "text")]
    Table,
    Json,
    Csv,
    Markdown,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum TextOrJson {
    #[value(alias = "table")]
    Text,
    Json,
}

impl From<TextOrJson> for Format {
    fn from(format: TextOrJson) -> Self {
        match format {
            TextOrJson::Text => Self::Table,
            TextOrJson::Json => Self::Json,
        }
    }
}

/// A program and its arguments. Under its own name, clap would take a `Vec` for a flag that repeats.
type Words = Vec<String>;

fn words(command: &str) -> Result<Words, &'static str> {
    shlex::split(command)
        .filter(|words| !words.is_empty())
        .ok_or("expected a command, with its quotes closed")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    seconds
        .map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        .ok_or("expected a number of seconds above 0")
}

pub fn positive(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "expected a whole number above 0")
}
