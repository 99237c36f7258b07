//! `zebra show`.

use std::collections::HashSet;
use std::io;

use clap::Args;
use itertools::Itertools;

use super::driver::{self, Manner};
use super::flags::{Format, Input};
use super::status::{Failure, Status};
use super::task::Task;
use crate::read::Fate;
use crate::write;

/// Print the puzzle as it was understood, in exact notation
#[derive(Args)]
#[command(after_help = "Examples:
  zebra show puzzle.txt
  zebra show > mine.txt")]
pub struct Show {
    #[command(flatten)]
    input: Input,
}

pub fn run(args: &Show) -> io::Result<Status> {
    driver::run(args.input.puzzle.as_slice(), &args.input.reading, Manner::new(Format::Table), &show)
}

pub fn show(task: &mut Task) -> Result<Status, Failure> {
    // A line that is printed as it stands needs no remark.
    let plain = write::show(task.puzzle, &[]);
    let printed: HashSet<_> = plain.lines().collect();
    let fates = task
        .draft
        .fates
        .iter()
        .filter(|(span, _)| !span.text(task.text).lines().all(|line| printed.contains(line)))
        .map(|(span, fate)| {
            let fate = match fate {
                Fate::Title => "Title",
                Fate::List => "List",
                Fate::Scene => "Scene",
                Fate::Story => "Story",
            };
            format!("{fate}: {}", span.words(task.text))
        });
    // The notes name what was assumed and what was set aside.
    let remarks = fates.chain(task.notes.iter().map(|note| format!("Note: {note}"))).collect_vec();
    task.out.write_all(write::show(task.puzzle, &remarks).as_bytes())?;
    Ok(Status::DONE)
}
