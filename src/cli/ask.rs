//! `zebra ask`.

use std::io;

use super::args::{Ask, TextOrJson};
use super::driver::{self, Manner, Task, verify};
use super::status::{Failure, Status};
use crate::constraint::Engine;
use crate::read::{self, Error};

pub fn run(args: &Ask) -> io::Result<Status> {
    let manner = Manner::text_or_json(TextOrJson::Text, &[]);
    driver::run(args.input.puzzle.iter().cloned().collect(), &args.input.limits, manner, &|task| {
        ask(&args.question, task)
    })
}

fn ask(question: &str, task: &mut Task) -> Result<Status, Failure> {
    // The error's place is in the question, and not in the puzzle's text.
    let query = read::query(task.puzzle, &read::clean(question.into())?)
        .map_err(|error| Error { span: None, ..error })?;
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
        task.notes.push(format!(
            "the puzzle has several solutions, and they disagree; {} suggests clues to add",
            task.command_line("check")
        ));
        return Ok(Status::Multiple);
    };
    writeln!(task.out, "{}", task.puzzle.spell(answer))?;
    Ok(Status::Unique)
}
