//! `zebra show`.

use std::io;

use itertools::Itertools;

use super::args::{Input, TextOrJson};
use super::driver::{self, Manner};
use super::status::Status;
use crate::write;

pub fn run(args: &Input) -> io::Result<Status> {
    let manner = Manner::text_or_json(TextOrJson::Text, &[]);
    driver::run(args.puzzle.iter().cloned().collect(), &args.limits, manner, &|task| {
        let skipped = task.skipped.iter().map(|story| format!("Skipped: {}", story.words(task.text)));
        let remarks = skipped.chain(task.notes.iter().map(|note| format!("Note: {note}"))).collect_vec();
        task.out.write_all(write::show(task.puzzle, &remarks).as_bytes())?;
        Ok(Status::DONE)
    })
}
