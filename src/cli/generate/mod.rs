//! `zebra generate`.
//!
//! The `args` give a plan. That makes each puzzle, which goes to `print`.

mod args;
mod print;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use itertools::Itertools;

use super::status::Status;
use super::terminal::{self, Stdout, Style};
use super::{diagnostic, input, parallel};
use crate::deadline::{Deadline, Timeout};
use crate::explain::Difficulty;
use crate::generate::{Plan, Theme};
use crate::read::{self, Error, Outline};
use crate::write::document;
pub use args::Generate;
use args::{Form, advice};
use print::Printed;

/// After this many repeats in a row, the different puzzles have run out.
const MAX_REPEATS: usize = 2000;

/// Why no more puzzles are wanted, or to be had.
enum Halt {
    Done,
    Timeout(Difficulty),
    Failed(anyhow::Error),
}

pub fn run(args: &Generate) -> anyhow::Result<Status> {
    let mut out = Stdout::new();
    let mut emit = |text: &str| {
        out.write_all(text.as_bytes()).and_then(|()| out.flush()).context("cannot write the result")
    };
    if args.list_themes {
        let lines = Theme::all().map(|theme| format!("{:12}{}\n", theme.name, theme.about())).join("");
        emit(&lines)?;
        return Ok(Status::DONE);
    }
    let Ok(own) = args.from.as_deref().map(outline).transpose() else { return Ok(Status::Error) };
    let plan = Plan::new(args.wishes(), own).map_err(|unmet| anyhow!(advice(&unmet)))?;
    if let Some(unmet) = &plan.left_out {
        terminal::say("note: ", &format!("the story was left out, since {}", advice(unmet)));
    }
    // A seed that JSON readers can hold exactly, and a person can copy.
    let first = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);
    terminal::show_progress();

    let make = |at: usize| -> Result<_, Halt> {
        let (deadline, level) = (Deadline::after(args.limits.timeout), args.level(at));
        let late = |Timeout| Halt::Timeout(level);
        let finished = plan.make(first.wrapping_add(at as u64), level, deadline).map_err(late)?;
        let finished = finished.map_err(|unmet| Halt::Failed(anyhow!(advice(&unmet))))?;
        Ok((finished.fingerprint(), finished.print(args, deadline).map_err(late)?))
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
                emit(&format!("{gap}{text}"))?;
            }
        }
        terminal::count_progress();
        Ok(seen.len() == args.count.get())
    };
    let jobs = parallel::jobs(args.limits.jobs).min(args.count.get());
    let halt = parallel::in_order(0.., jobs, make, |made| {
        if take(made?).map_err(Halt::Failed)? { Err(Halt::Done) } else { Ok(()) }
    });
    if !sheets.is_empty() {
        emit(&document(&sheets))?;
    }
    match halt {
        Ok(()) | Err(Halt::Done) => Ok(Status::DONE),
        Err(Halt::Failed(error)) => Err(error),
        Err(Halt::Timeout(level)) => {
            let (wanted, limit) = (plan.wanted(level), args.limits.timeout.as_secs_f64());
            terminal::tell(&format!(
                "error: no {wanted} within the time limit of {limit} s: raise --timeout\n"
            ));
            Ok(Status::Timeout)
        }
    }
}

/// Reads a user's own theme, or tells its errors.
fn outline(path: &Path) -> Result<Outline, ()> {
    let (case, style) = (input::file(path), Style::of(&io::stderr()));
    let tell = |errors: &[Error], text: &str| {
        terminal::tell(&diagnostic::draw(errors, &case.origin.to_string(), text, style))
    };
    let text = case.text().map_err(|error| tell(&[error], ""))?;
    read::outline(&text).map_err(|errors| tell(&errors, &text))
}
