//! `zebra ask`.

use std::io;

use clap::Args;

use super::driver::{self, Manner};
use super::flags::{Format, Input};
use super::status::{Failure, Status};
use super::task::{Task, verify};
use crate::constraint::Engine;
use crate::read::{self, Error};
use crate::readings;

/// Print the answer to one question
#[derive(Args)]
#[command(after_help = "Examples:
  zebra ask \"who owns the zebra?\"
  zebra ask \"what colour is house 3\" puzzle.txt")]
pub struct Ask {
    /// Such as "who owns the zebra?"
    question: String,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: &Ask) -> io::Result<Status> {
    let manner = Manner::new(Format::Table);
    driver::run(args.input.puzzle.as_slice(), &args.input.reading, manner, &|task| ask(args, task))
}

pub fn ask(args: &Ask, task: &mut Task) -> Result<Status, Failure> {
    // The error's place is in the question, and not in the puzzle's text.
    let query = read::query(task.puzzle, &read::clean(&args.question)?)
        .map_err(|error| Error { span: None, ..error })?;
    let query = query.lookup().ok_or_else(|| Error::whole("this kind of question has no answer"))?;
    let mut engine = Engine::new(task.puzzle, task.deadline)?;
    let Some(solution) = engine.solution()? else {
        task.notes.push(format!(
            "the puzzle has no solution; {} shows which clues clash",
            task.command_line("check")
        ));
        return Ok(Status::None);
    };
    verify(task.puzzle, &solution)?;
    let Some(answer) = engine.forced_answer(query, &solution)? else {
        readings::require_whole(task.draft)?;
        task.notes.push(format!(
            "the puzzle has several solutions, and they disagree; {} suggests clues to add",
            task.command_line("check")
        ));
        return Ok(Status::Multiple);
    };
    writeln!(task.out, "{}", task.puzzle.spell(answer))?;
    Ok(Status::Unique)
}
