//! `zebra grade`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::Itertools;
use serde_json::json;

use super::answers::{self, Puzzles};
use super::driver::{self, Manner};
use super::flags::{Input, TextOrJson};
use super::input::{self, Cases, Record};
use super::marking;
use super::own;
use super::status::{Failure, Status};
use super::task::Task;
use super::terminal;
use super::totals::Totals;
use crate::answer::{self, Mark, Marker, Marks, Names, Part};
use crate::puzzle::Verdict;
use crate::read::{self, Error, quote};
use crate::write::capitalised;

/// Where a batch has its answers, unless --field says otherwise.
const FIELD: &str = "answer";

/// Mark an answer, as a person or a language model wrote it
#[derive(Args)]
#[command(after_help = include_str!("help/grade.txt").trim_end())]
pub struct Grade {
    /// A text file, a batch of answers (.jsonl, .json or .csv), or - for standard input
    answer: PathBuf,
    #[command(flatten)]
    input: Input,
    /// The field of a batch that holds the answer [default: answer]
    #[arg(long, value_name = "NAME")]
    field: Option<String>,
    /// Split a batch's totals by this field
    #[arg(long, value_name = "FIELD")]
    by: Option<String>,
    /// What must be answered [default: either will do]
    #[arg(long, value_name = "PART", value_parser = PossibleValuesParser::new(["grid", "questions"]).map(|part| if part == "grid" { Part::Grid } else { Part::Questions }))]
    require: Option<Part>,
    /// How to print the result
    #[arg(long, default_value = "text")]
    format: TextOrJson,
}

pub fn run(args: &Grade) -> anyhow::Result<Status> {
    marking::require_two_sources(&args.answer, &args.input)?;
    let manner = Manner {
        lists: &["mistakes", "broken"],
        takes_stdin: input::is_stdin(&args.answer),
        repeats: true,
        ..Manner::new(args.format)
    };
    let expects_batch = args.field.is_some() || args.by.is_some();
    let mut cases =
        answers::cases(&args.answer, args.field.as_deref().unwrap_or(FIELD), expects_batch).peekable();
    let status = if let Some(case) = cases.next_if(|case| case.origin.line.is_none()) {
        let answer = marking::text(&case, "answer")?;
        ensure!(!expects_batch, "--field and --by are for a batch, with one JSON object on each line");
        let command = |task: &mut Task| Ok(status(grade(args, task, &answer)?.0));
        driver::run(args.input.puzzle.as_slice(), &args.input.reading, manner, &command)
    } else {
        let puzzles = args.input.puzzle.as_deref().map(Puzzles::new).transpose()?;
        batch(args, Box::new(cases), puzzles, manner)
    };
    status.context("cannot write the result")
}

fn status(mark: Mark) -> Status {
    if mark == Mark::Right { Status::DONE } else { Status::Wrong }
}

/// With no `puzzles`, each answer has its own.
fn batch(args: &Grade, cases: Cases, puzzles: Option<Puzzles>, manner: Manner) -> io::Result<Status> {
    let (totals, field) = (Totals::default(), args.field.as_deref().unwrap_or(FIELD));
    let group = |record: Option<&Record>| {
        let by = args.by.as_ref()?;
        Some(record.and_then(|record| record.field(by)).unwrap_or_else(|| format!("(no {by})")))
    };
    let cases = cases.update(|case| {
        totals.count(group(case.record()));
        puzzles.iter().for_each(|puzzles| puzzles.attach(case));
    });
    let command = |task: &mut Task| {
        let answer = task.record.and_then(|record| answers::said(record, field)).ok_or_else(|| {
            Error::whole(format!("this line of the batch has no field {}", quote(field)))
                .help(["name the answer's field with --field NAME"])
        })?;
        let answer = read::clean(&answer).map_err(|error| marking::about("answer", error))?;
        let (mark, cells) = grade(args, task, &answer)?;
        totals.add(group(task.record), mark, cells);
        Ok(status(mark))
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

/// Returns the mark, and for the totals, how many cells are right and how many there are.
fn grade(args: &Grade, task: &mut Task, text: &str) -> Result<(Mark, [usize; 2]), Failure> {
    let (puzzle, deadline, verdict) = (task.puzzle, task.deadline, task.verdict()?);
    let (answers, names) = (task.answers(&verdict)?, Names::new(task.draft));
    let answer = answer::final_answer(&names, &own::removed(task, &verdict, &answers, text), deadline)?;
    if let Err(Some(words)) = &answer {
        task.note(format!("{} is not understood, and may change the answer", quote(words)));
    }
    let answer = answer.ok();
    if verdict == Verdict::None {
        let is_right = answer.is_some_and(|answer| answer.only_denies());
        let (mark, right) = (if is_right { Mark::Right } else { Mark::Wrong }, usize::from(is_right));
        let sentence = task.conclusion(&format!("{}: the puzzle has no solution", capitalised(mark.name())));
        let fields = json!({
            "mark": mark.name(), "right": right, "wrong": 1 - right, "blank": 0, "score": right as f64,
            "mistakes": [], "broken": [],
        });
        match args.format {
            TextOrJson::Text => task.say("", &sentence)?,
            TextOrJson::Json => task.report(Status::None, &[], &answers, fields)?,
        }
        return Ok((mark, [0, 0]));
    }
    if args.require == Some(Part::Questions) && answers.iter().all(Option::is_none) {
        return Err(Error::whole("--require questions needs a puzzle that has a question").into());
    }
    let key = answers.iter().map(|answer| answer.as_ref()?.answer.spelt(puzzle)).collect_vec();
    let marks =
        Marker { names: &names, solutions: verdict.solutions(), key: &key, required: args.require, deadline }
            .mark(answer.as_ref())?;
    if args.format == TextOrJson::Json {
        let fields = json!({
            "mark": marks.mark.name(),
            "right": marks.right,
            "wrong": marks.mistakes.len(),
            "blank": marks.blank,
            "score": marks.score,
            "mistakes": marking::json_mistakes(puzzle, &marks),
            "broken": puzzle.labels(&marks.broken),
        });
        task.report(Status::from(&verdict), verdict.solutions(), &answers, fields)?;
    } else {
        task.say("", &task.conclusion(&summary(&marks)))?;
        marking::print(task, &marks, verdict.solutions().iter().exactly_one().ok())?;
        if marks.mark == Mark::Right && matches!(verdict, Verdict::Multiple(_)) {
            task.say("", "The puzzle has more than one solution.")?;
        }
    }
    let asked = answers.iter().flatten().count();
    Ok((marks.mark, if args.require == Some(Part::Questions) { [marks.right, asked] } else { marks.cells }))
}

fn summary(marks: &Marks) -> String {
    if marks.mark == Mark::Unreadable {
        return "Unreadable: no answer was found. `zebra help grade` lists the forms that are read".into();
    }
    let noun = if marks.counts_questions { "question" } else { "cell" };
    let right = format!("{} {noun}{}", marks.right, if marks.right == 1 { "" } else { "s" });
    let others =
        [(marks.mistakes.len(), "wrong"), (marks.blank, "blank")].into_iter().filter(|&(count, _)| count > 0);
    let others: String = others.map(|(count, name)| format!(", {count} {name}")).collect();
    format!("{}: {right} right{others}", capitalised(marks.mark.name()))
}
