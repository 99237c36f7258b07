//! `zebra grade`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, ensure};
use clap::Args;
use itertools::Itertools;
use serde::Serialize;

use super::driver::{self, Manner};
use super::flags::{Input, TextOrJson};
use super::input::{self, Cases, Content, Record};
use super::marking::{self, Faults};
use super::status::{Failure, Status};
use super::task::Task;
use super::terminal;
use super::totals::Totals;
use crate::answer::{self, Mark, Marker, Marks, Names};
use crate::puzzle::Verdict;
use crate::read::{self, Error, quote};

/// Mark an answer, as a person or a language model wrote it
#[derive(Args)]
#[command(after_help = include_str!("help/grade.txt").trim_end())]
pub struct Grade {
    /// A text file, a .jsonl batch of answers, or - for standard input
    answer: PathBuf,
    #[command(flatten)]
    input: Input,
    /// The field of a batch that holds the answer [default: answer]
    #[arg(long, value_name = "NAME")]
    field: Option<String>,
    /// Split a batch's totals by this field
    #[arg(long, value_name = "FIELD")]
    by: Option<String>,
    /// How to print the result
    #[arg(long, default_value = "text")]
    format: TextOrJson,
}

/// What `grade` adds to the JSON.
#[derive(Serialize)]
struct Fields<'a> {
    mark: &'static str,
    right: usize,
    wrong: usize,
    blank: usize,
    #[serde(flatten)]
    faults: Faults<'a>,
}

pub fn run(args: &Grade) -> anyhow::Result<Status> {
    marking::require_two_sources(&args.answer, &args.input)?;
    let manner = Manner {
        lists: &["mistakes", "broken"],
        takes_stdin: input::is_stdin(&args.answer),
        ..Manner::new(args.format)
    };
    let expects_batch = args.field.is_some() || args.by.is_some();
    // An answer may be JSON too, but it holds no puzzle.
    let has_puzzle = |line: &str| line.contains("\"text\"") || line.contains("\"puzzle\"");
    let mut cases = input::cases_in(&args.answer, |line| expects_batch || has_puzzle(line)).peekable();
    let status = if let Some(case) = cases.next_if(|case| case.origin.line.is_none()) {
        let answer = marking::text(case, "answer")?;
        ensure!(!expects_batch, "--field and --by are for a batch, with one JSON object on each line");
        let command = |task: &mut Task| Ok(grade(args, task, &answer)?.0);
        driver::run(args.input.puzzle.as_slice(), &args.input.reading, manner, &command)
    } else {
        let puzzle = args.input.puzzle.as_deref().map(|path| marking::text(input::file(path), "puzzle"));
        batch(args, Box::new(cases), puzzle.transpose()?, manner)
    };
    status.context("cannot write the result")
}

/// With a `puzzle`, every answer is to that one.
fn batch(args: &Grade, cases: Cases, puzzle: Option<String>, manner: Manner) -> io::Result<Status> {
    let (totals, field) = (Totals::default(), args.field.as_deref().unwrap_or("answer"));
    let group = |record: Option<&Record>| {
        let by = args.by.as_ref()?;
        Some(record.and_then(|record| record.field(by)).unwrap_or_else(|| format!("(no {by})")))
    };
    let cases = cases.update(|case| {
        totals.count(group(case.content.record().as_deref()));
        if let (Content::Line(record), Some(puzzle)) = (&mut case.content, &puzzle) {
            Arc::make_mut(record).set_puzzle(puzzle);
        }
    });
    let command = |task: &mut Task| {
        let answer = task.record.and_then(|record| record.field(field)).ok_or_else(|| {
            Error::whole(format!("this line of the batch has no field {}", quote(field)))
                .help(["name the answer's field with --field NAME".into()])
        })?;
        let answer = read::clean(&answer).map_err(|error| marking::about("answer", error))?;
        let (status, marks) = grade(args, task, &answer)?;
        marks.iter().for_each(|marks| totals.add(group(task.record), marks));
        Ok(status)
    };
    terminal::show_progress();
    let status = driver::run_on(cases, true, &args.input.reading, manner, &command)?;
    let lines = totals.lines().join("\n") + "\n";
    terminal::hide_progress();
    match args.format {
        TextOrJson::Text => write!(io::stdout(), "\n{lines}")?,
        // Standard output has one object for each answer, and nothing else.
        TextOrJson::Json => terminal::tell(&lines),
    }
    Ok(status)
}

/// A puzzle with no solution gives no marks.
fn grade(args: &Grade, task: &mut Task, text: &str) -> Result<(Status, Option<Marks>), Failure> {
    let (puzzle, deadline, verdict) = (task.puzzle, task.deadline, task.verdict()?);
    let answers = task.answers(&verdict)?;
    if verdict == Verdict::None {
        match args.format {
            TextOrJson::Text => marking::say_unsolvable(task)?,
            TextOrJson::Json => task.report(Status::None, &[], &answers, Faults::default())?,
        }
        return Ok((Status::None, None));
    }
    let names = Names::new(task.draft);
    let answer = answer::final_answer(&names, text, deadline)?;
    let unread = answer.iter().flat_map(|answer| &answer.unread);
    task.notes.extend(unread.map(|words| {
        format!("the answer was taken to start after {}, which could not be read", quote(words))
    }));
    let key = answers.iter().map(|answer| answer.as_ref()?.answer.spelt(puzzle)).collect_vec();
    let marks = Marker { names: &names, solutions: verdict.solutions(), key: &key, deadline }
        .mark(answer.as_ref())?;
    if args.format == TextOrJson::Json {
        let (right, wrong, blank) = (marks.right, marks.mistakes.len(), marks.blank);
        let fields =
            Fields { mark: marks.mark.name(), right, wrong, blank, faults: Faults::new(puzzle, &marks) };
        task.report(Status::from(&verdict), verdict.solutions(), &answers, fields)?;
    } else {
        task.say("", &task.conclusion(&summary(&marks)))?;
        marking::print(task, &marks, verdict.solutions().iter().exactly_one().ok())?;
        if marks.mark == Mark::Right && matches!(verdict, Verdict::Multiple(_)) {
            task.say("", "The puzzle has more than one solution.")?;
        }
    }
    Ok((if marks.mark == Mark::Right { Status::DONE } else { Status::Wrong }, Some(marks)))
}

fn summary(marks: &Marks) -> String {
    let noun = if marks.counts_questions { "question" } else { "cell" };
    let others =
        [(marks.mistakes.len(), "wrong"), (marks.blank, "blank")].into_iter().filter(|&(count, _)| count > 0);
    let others: String = others.map(|(count, name)| format!(", {count} {name}")).collect();
    let counts = format!("{} {noun}{} right{others}", marks.right, if marks.right == 1 { "" } else { "s" });
    match marks.mark {
        Mark::Right => format!("Right: {counts}"),
        Mark::Wrong => format!("Wrong: {counts}"),
        Mark::Partial => format!("Partial: {counts}"),
        Mark::Unreadable => {
            "Unreadable: no answer was found. `zebra help grade` lists the forms that are read".into()
        }
    }
}
