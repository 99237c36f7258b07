//! `zebra hint`.

use std::path::PathBuf;

use anyhow::Context;
use clap::Args;
use itertools::Itertools;
use serde_json::json;

use super::driver::{self, Manner};
use super::flags::{Input, TextOrJson};
use super::input;
use super::marking;
use super::status::{Failure, Status};
use super::steps::{to_json, to_text};
use super::task::Task;
use crate::answer::{self, Answer, Marker, Marks, Names, Progress};
use crate::constraint;
use crate::explain::{self, Fact, Step};
use crate::puzzle::{Clue, Options, Verdict, Words};
use crate::read::Error;
use crate::write::Naming;

/// Name the mistakes in a part-filled grid, or else give the next cell and why
#[derive(Args)]
#[command(after_help = include_str!("help/hint.txt").trim_end())]
pub struct Hint {
    /// What you have so far: a text file, or - for standard input
    grid: PathBuf,
    #[command(flatten)]
    input: Input,
    /// How to print the result
    #[arg(long, default_value = "text")]
    format: TextOrJson,
}

pub fn run(args: &Hint) -> anyhow::Result<Status> {
    let text = marking::own_text(&args.grid, &args.input, "grid")?;
    let manner = Manner {
        lists: &["mistakes", "broken", "steps"],
        takes_stdin: input::is_stdin(&args.grid),
        ..Manner::new(args.format)
    };
    driver::run(args.input.puzzle.as_slice(), &args.input.reading, manner, &|task| hint(args, task, &text))
        .context("cannot write the result")
}

fn hint(args: &Hint, task: &mut Task, text: &str) -> Result<Status, Failure> {
    let (puzzle, deadline, verdict) = (task.puzzle, task.deadline, task.verdict()?);
    if verdict == Verdict::None {
        let (verdict, check) = (task.conclusion("The puzzle has no solution"), task.check_command());
        match args.format {
            TextOrJson::Text => task.say("", &format!("{verdict} {check} shows which clues clash."))?,
            TextOrJson::Json => {
                task.report(Status::None, &[], &[], json!({"mistakes": [], "broken": [], "steps": []}))?
            }
        }
        return Ok(Status::None);
    }
    let names = Names::new(task.draft);
    let answer = read(task, &names, text)?;
    let marks = Marker { names: &names, solutions: verdict.solutions(), key: &[], required: None, deadline }
        .mark(Some(&answer))?;
    let has_next = marks.mistakes.is_empty() && marks.blank > 0;
    let steps = if has_next { next_steps(task, &verdict, &answer, &marks)? } else { Vec::new() };
    if args.format == TextOrJson::Json {
        let fields = json!({
            "mistakes": marking::json_mistakes(puzzle, &marks),
            "broken": puzzle.labels(&marks.broken),
            "steps": to_json(&steps, &Naming::of(task.draft)),
        });
        // A hint gives away no solution and no answer.
        task.report(Status::from(&verdict), &[], &[], fields)?;
    } else {
        print(task, &marks, &steps)?;
    }
    Ok(if marks.mistakes.is_empty() { Status::DONE } else { Status::Wrong })
}

/// Beside a table, a line that cannot be read gets a note. Without one it is refused, since it may be all there is.
fn read(task: &mut Task, names: &Names, text: &str) -> Result<Answer, Failure> {
    let Progress { answer, has_table, errors } = answer::progress(names, text, task.deadline)?;
    if has_table || errors.is_empty() {
        let lines = errors.iter().map(|error| error.0).dedup();
        task.remarks
            .notes
            .extend(lines.map(|at| format!("line {at} of the grid could not be read, and was left out")));
        return Ok(answer);
    }
    let refusal = |(line, error): (usize, Error)| Error {
        span: None,
        message: format!("line {line} of the grid: {}", error.message),
        ..error
    };
    Err(errors.into_iter().map(refusal).collect_vec().into())
}

fn next_steps(task: &Task, verdict: &Verdict, answer: &Answer, marks: &Marks) -> Result<Vec<Step>, Failure> {
    let puzzle = task.puzzle;
    let options = match verdict {
        Verdict::Unique(only) => Options::of(puzzle, only),
        // The player's choices count as clues, since they rule out some of the solutions.
        _ => {
            let mut narrowed = puzzle.clone();
            let clue = |formula| Clue { label: String::new(), words: Words::English(String::new()), formula };
            narrowed.clues.extend(answer.pairs().map(|pair| clue(pair.formula())));
            constraint::options(&narrowed, &marks.nearest, task.deadline)?
        }
    };
    let known = answer.pairs().filter_map(|pair| Fact::new(puzzle, pair));
    Ok(explain::hint(puzzle, &known.unique().collect_vec(), &options, task.deadline)?)
}

fn print(task: &mut Task, marks: &Marks, steps: &[Step]) -> std::io::Result<()> {
    let verdict = match marks.mistakes.len() {
        0 if marks.blank == 0 => "The grid is full, and right".into(),
        0 => "No mistakes so far".into(),
        1 => "There is a mistake".into(),
        count => format!("There are {count} mistakes"),
    };
    task.say("", &task.conclusion(&verdict))?;
    marking::print(task, marks, None)?;
    if !marks.mistakes.is_empty() || marks.blank == 0 {
        return Ok(());
    }
    write!(task.out, "{}", to_text(steps, &Naming::of(task.draft), task.style, false).join(""))?;
    if !steps.iter().any(|step| step.fills_a_cell(task.puzzle)) {
        task.say("", "The clues fill no more cells: there is more than one solution.")?;
    }
    Ok(())
}
