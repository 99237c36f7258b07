//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};

const EXAMPLES: &str = "\
Examples:
  zebra solve                       The built-in 1962 puzzle
  zebra solve puzzle.txt            A puzzle as you found it
  zebra ask \"who owns the zebra?\"   One answer
  zebra show > mine.txt             Start a puzzle of your own
  zebra generate | zebra explain -  A new puzzle, step by step

References:
  zebra help clues     The English that is read
  zebra help notation  The exact notation
  zebra help scripts   JSON, batches, exit codes and limits";

/// Solves Zebra and logic-grid puzzles as you find them, and proves the answer.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, disable_help_subcommand = true, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the solution, the answers to the puzzle's questions, and whether there is another solution
    #[command(after_help = "Examples:
  zebra solve --stats
  zebra solve puzzle.txt --format markdown
  zebra solve batch.jsonl --format json")]
    Solve(Solve),
    /// Print the answer to one question
    #[command(after_help = "Examples:
  zebra ask \"who owns the zebra?\"
  zebra ask \"what colour is house 3\" puzzle.txt")]
    Ask(Ask),
    /// Print the puzzle as it was understood, in exact notation
    #[command(after_help = "Examples:
  zebra show puzzle.txt
  zebra show > mine.txt")]
    Show(Input),
    /// Say whether the puzzle is sound, and if not, which clues to look at
    #[command(after_help = "Example:
  zebra check mine.txt")]
    Check(Check),
    /// Show the solution step by step
    #[command(after_help = include_str!("help/difficulty.txt").trim_end())]
    Explain(Explain),
    /// Make a new puzzle with exactly one solution
    #[command(after_help = "Examples:
  zebra generate --difficulty hard --solution
  zebra generate --from class.txt --format markdown
  zebra generate --count 1000 --seed 1 --format json > set.jsonl")]
    Generate(Generate),
    /// Print a completion script for a shell
    #[command(after_help = "Example:
  source <(zebra completions bash)")]
    Completions { shell: clap_complete::Shell },
    /// Print help on a command, or on clues, notation or scripts
    Help { topic: Option<String> },
}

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
pub struct Input {
    /// A text file, a .jsonl batch, or - for standard input [default: the 1962 puzzle]
    pub puzzle: Option<PathBuf>,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub struct Solve {
    /// Text files, .jsonl batches, or - for standard input [default: the 1962 puzzle]
    #[arg(value_name = "PUZZLE")]
    pub puzzles: Vec<PathBuf>,
    /// How to solve [default: staged for the 1962 puzzle, constraint for files]
    #[arg(long)]
    pub method: Option<Method>,
    /// Show how much work each stage did
    #[arg(long)]
    pub stats: bool,
    /// List every solution
    #[arg(long, conflicts_with = "limit")]
    pub all: bool,
    /// List up to N solutions
    #[arg(long, value_name = "N", value_parser = positive)]
    pub limit: Option<NonZeroUsize>,
    /// Count the solutions
    #[arg(long)]
    pub count: bool,
    /// How to print the result
    #[arg(long, default_value = "table")]
    pub format: Format,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub struct Ask {
    /// Such as "who owns the zebra?"
    pub question: String,
    #[command(flatten)]
    pub input: Input,
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub input: Input,
    /// How to print the result
    #[arg(long, default_value = "text")]
    pub format: TextOrJson,
}

#[derive(Args)]
pub struct Explain {
    #[command(flatten)]
    pub input: Input,
    /// Stop after N steps and draw the grid so far, as a hint
    #[arg(long, value_name = "N")]
    pub steps: Option<usize>,
    /// Draw the grid after each step that fills a cell
    #[arg(long)]
    pub grid: bool,
    /// How to print the result
    #[arg(long, default_value = "text")]
    pub format: TextOrJson,
}

#[derive(Args)]
pub struct Generate {
    /// How many houses [default: 5, or fewer if a list in --from is shorter]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=32))]
    pub houses: Option<u8>,
    /// How many categories [default: 5, or the lists in --from if it has several]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=32))]
    pub categories: Option<u8>,
    /// The hardest rule that solving it needs (see `zebra help explain`)
    #[arg(long, default_value = "medium")]
    pub difficulty: Level,
    /// The same seed and flags give the same puzzle [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many different puzzles to make
    #[arg(long, value_name = "N", default_value = "1", value_parser = positive)]
    pub count: NonZeroUsize,
    /// A file of your own lists, one a line, such as `Name: Ana, Ben, Cleo`
    #[arg(long, value_name = "FILE")]
    pub from: Option<PathBuf>,
    /// Add the solution: as comments in text, and as a table in Markdown
    #[arg(long)]
    pub solution: bool,
    /// How to print the puzzle
    #[arg(long, default_value = "text")]
    pub format: Sheet,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Method {
    Staged,
    Constraint,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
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

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Sheet {
    #[value(alias = "table")]
    Text,
    Json,
    Markdown,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Level {
    Easy,
    Medium,
    Hard,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    seconds
        .map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        .ok_or("expected a number of seconds above 0")
}

fn positive(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "expected a whole number above 0")
}
