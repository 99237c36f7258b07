//! The front end. Only this module touches arguments, files, the terminal and the environment.

mod answers;
mod ask;
mod assist;
mod check;
mod diagnostic;
mod driver;
mod explain;
mod flags;
mod generate;
mod grade;
mod hint;
mod input;
mod intended;
mod interactive;
mod json;
mod marking;
mod own;
mod parallel;
mod recover;
mod show;
mod solve;
mod status;
mod steps;
mod table;
mod task;
mod terminal;
#[cfg(test)]
mod tests;
mod totals;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, bail};
use clap::{CommandFactory, Parser, Subcommand};

use status::Status;

const EXAMPLES: &str = "\
Examples:
  zebra solve                        The built-in 1962 puzzle
  zebra solve puzzle.txt             A puzzle as you found it
  zebra solve -i puzzle.txt          Say what its unread lines mean
  zebra ask \"who owns the zebra?\"    One answer
  zebra grade answer.txt puzzle.txt  Mark an answer
  zebra hint grid.txt puzzle.txt     Your mistakes, or the next cell
  zebra show > mine.txt              Start a puzzle of your own
  zebra generate | zebra explain -   A new puzzle, step by step

References:
  zebra help clues     The English that is read
  zebra help notation  The exact notation
  zebra help scripts   JSON, batches, exit codes and limits";

/// Solves Zebra and logic-grid puzzles as you find them, and proves the answer.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, disable_help_subcommand = true, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Ask(ask::Ask),
    Show(show::Show),
    Check(check::Check),
    Explain(explain::Explain),
    Grade(grade::Grade),
    Hint(hint::Hint),
    Generate(generate::Generate),
    /// Print a completion script for a shell
    #[command(after_help = "Example:
  source <(zebra completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
    /// Print help on a command, or on clues, notation or scripts
    Help {
        topic: Option<String>,
    },
}

/// The references that `zebra help` has besides the commands.
const TOPICS: [(&str, &str); 3] = [
    ("clues", include_str!("help/clues.txt")),
    ("notation", include_str!("help/notation.txt")),
    ("scripts", include_str!("help/scripts.txt")),
];

/// Runs `zebra` on the process's arguments and standard streams, and returns its exit code.
pub fn run() -> ExitCode {
    let status = match Cli::try_parse() {
        Ok(cli) => dispatch(cli.command),
        Err(usage) if usage.use_stderr() => usage.exit(),
        Err(help) => help.print().map(|()| Status::DONE).context("cannot write the help"),
    };
    let status = status.unwrap_or_else(|error| {
        // Whoever closed the pipe has read all that they want.
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return Status::DONE;
        }
        terminal::say("error: ", &format!("{error:#}"));
        Status::Error
    });
    terminal::hide_progress();
    ExitCode::from(status as u8)
}

fn dispatch(command: Command) -> anyhow::Result<Status> {
    let status = match command {
        Command::Solve(args) => solve::run(&args),
        Command::Ask(args) => ask::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Check(args) => return check::run(&args),
        Command::Explain(args) => explain::run(&args),
        Command::Grade(args) => return grade::run(&args),
        Command::Hint(args) => return hint::run(&args),
        Command::Generate(args) => return generate::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "zebra", &mut script);
            io::stdout().write_all(&script).map(|()| Status::DONE)
        }
        Command::Help { topic } => help(topic.as_deref())?.map(|()| Status::DONE),
    };
    status.context("cannot write the result")
}

fn help(topic: Option<&str>) -> anyhow::Result<io::Result<()>> {
    let mut cli = Cli::command();
    cli.build();
    let Some(topic) = topic else { return Ok(cli.print_help()) };
    if let Some((_, text)) = TOPICS.iter().find(|(name, _)| *name == topic) {
        return Ok(io::stdout().write_all(text.as_bytes()));
    }
    match cli.find_subcommand_mut(topic) {
        Some(command) => Ok(command.print_help()),
        None => bail!("there is no help on \"{topic}\": name a command, or clues, notation or scripts"),
    }
}
