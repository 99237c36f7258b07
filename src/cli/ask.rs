//! `zebra ask`.

use std::io;

use clap::Args;

use super::driver::{self, Manner};
use super::flags::{Format, Input};
use super::status::{Failure, Status};
use super::task::Task;
use crate::puzzle::Verdict;
use crate::query::Answer;
use crate::read::{self, Error};
use crate::readings::{self, Claim};
use crate::write::listed;

/// Print the answer to one question
#[derive(Args)]
#[command(after_help = "Examples:
  zebra ask \"who owns the zebra?\"
  zebra ask \"Norwegian < zebra?\"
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
    let (query, notes) = read::query(task.draft, &read::clean(&args.question)?)
        .map_err(|error| Error { span: None, ..error })?;
    task.remarks.notes.extend(notes);
    let verdict = task.verdict_on_the_rest()?;
    readings::admit(task.draft, Claim::Answer(&verdict))?;
    let answer = task.inquiry(&verdict).reply(&query)?.answer;
    if let Some(spelt) = answer.spelt(task.puzzle) {
        writeln!(task.out, "{spelt}")?;
        return Ok(Status::Unique);
    }
    let check = task.check_command();
    let (status, note) = match answer {
        _ if verdict == Verdict::None => {
            (Status::None, format!("the puzzle has no solution; {check} shows which clues clash"))
        }
        Answer::Impossible => (Status::None, "what the question supposes is true in no solution".into()),
        Answer::Fitting(letters) if letters.is_empty() => (Status::Multiple, "no option fits".into()),
        Answer::Fitting(letters) => {
            (Status::Multiple, format!("more than one option fits: {}", listed(letters, "and")))
        }
        _ => {
            readings::admit(task.draft, Claim::Verdict(&verdict))?;
            (
                Status::Multiple,
                format!("the puzzle has several solutions, and they disagree; {check} suggests clues to add"),
            )
        }
    };
    task.note(note);
    Ok(status)
}
