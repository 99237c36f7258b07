//! `zebra show`.

use std::io::{self, Write};
use std::sync::Mutex;

use clap::{Args, ValueEnum};

use super::driver::{self, Manner};
use super::flags::{Format, Input};
use super::own;
use super::status::{Failure, Status};
use super::task::Task;
use super::terminal::{Style, printable};
use crate::explain;
use crate::puzzle::{Options, Verdict};
use crate::read::{Draft, Error};
use crate::readings::{self, Claim};
use crate::restate::Restatement;
use crate::write::{Handout, Key, Naming, Sheet, document};

/// Print the puzzle as it was understood, in exact notation or plain English, or as a sheet to print
#[derive(Args)]
#[command(
    after_help = "If the puzzle is refused, the text format still has all that was read. Each other sentence
stands beside its own words, below the reason: replace it with its meaning, or delete it.

HTML is one file for A4 or Letter. A puzzle starts a new page, with its own words and a grid for
ticks and crosses. Its key and worked solution come on later pages.

Examples:
  zebra show puzzle.txt
  zebra show > mine.txt
  zebra show puzzle.txt --format html > sheet.html"
)]
pub struct Show {
    #[command(flatten)]
    input: Input,
    /// How to print the puzzle
    #[arg(long, default_value = "text")]
    format: Form,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Form {
    /// Exact notation, to edit or to solve
    Text,
    /// Each clue beside its meaning in plain English
    English,
    /// A sheet to print
    Html,
}

pub fn run(args: &Show) -> io::Result<Status> {
    let (paths, reading, manner) =
        (args.input.puzzle.as_slice(), &args.input.reading, Manner::new(Format::Table));
    let print: Option<driver::Refused> = match args.format {
        Form::Text => Some(exact),
        Form::English => Some(english),
        Form::Html => None,
    };
    if let Some(print) = print {
        return driver::run(paths, reading, Manner { refused: Some(print), ..manner }, &|task| {
            show(task, print)
        });
    }
    let sheets = Mutex::new(Vec::new());
    let add = |task: &mut Task| {
        let sheet = sheet(task)?;
        sheets.lock().expect("no thread panics").push(sheet);
        Ok(Status::DONE)
    };
    let status = driver::run(paths, reading, Manner { streams: true, is_unheaded: true, ..manner }, &add)?;
    let sheets = sheets.into_inner().expect("no thread panics");
    if !sheets.is_empty() {
        io::stdout().write_all(document(&sheets).as_bytes())?;
    }
    Ok(status)
}

pub fn show(task: &mut Task, print: driver::Refused) -> Result<Status, Failure> {
    // What was set aside may be left out only if the rest can do without it.
    let admitted = match task.draft.set_aside.is_empty() {
        true => Ok(()),
        false => readings::admit(task.draft, Claim::Verdict(&task.verdict_on_the_rest()?)),
    };
    let errors = admitted.as_ref().err().map_or(&[][..], Vec::as_slice);
    write!(task.out, "{}", print(task.style, task.text, Some(task.draft), errors))?;
    Ok(admitted.map(|()| Status::DONE)?)
}

pub fn exact(_: Style, text: &str, draft: Option<&Draft>, errors: &[Error]) -> String {
    let all = Restatement::of_attempt(draft, text, errors);
    if all.lines.is_empty() && draft.is_none() { String::new() } else { all.text() }
}

fn english(style: Style, text: &str, draft: Option<&Draft>, errors: &[Error]) -> String {
    let Some(draft) = draft else { return String::new() };
    let all = Restatement::of(draft, text, errors);
    let lines = all.english(draft).into_iter().map(|(start, words)| style.wrap(&start, &printable(&words)));
    format!("{}\n\n{}", all.head.join("\n"), lines.collect::<String>())
}

fn sheet(task: &mut Task) -> Result<Sheet, Failure> {
    let (puzzle, verdict) = (task.puzzle, task.verdict()?);
    let (solution, conclusion) = match &verdict {
        Verdict::Unique(only) => (Some(only), task.conclusion(own::ONLY)),
        Verdict::None => (None, task.conclusion("The puzzle has no solution")),
        Verdict::Multiple(_) => (None, task.conclusion("The puzzle has more than one solution")),
    };
    let steps = match solution {
        Some(only) => {
            explain::steps(puzzle, Some(&Options::of(puzzle, only)), usize::MAX, task.deadline)?.steps
        }
        None => {
            task.note(format!("the key has no table. {conclusion} {} says why.", task.check_command()));
            Vec::new()
        }
    };
    let naming = Naming::of(task.draft);
    let replies = puzzle.questions.iter().zip(task.answers(&verdict)?);
    let replies = replies.filter_map(|(question, reply)| Some(naming.reply(&question.text, &reply?.answer)));
    let key = Key { solution, lines: replies.chain([conclusion]).collect(), steps: &steps };
    Ok(Sheet::new(&naming, &handout(task), &key))
}

fn handout(task: &Task) -> Handout {
    let untitled = task.record.and_then(|record| record.field("title")).unwrap_or("Logic puzzle".into());
    let caption = if task.record.is_some() { task.id.name() } else { String::new() };
    let mut handout = Handout { caption, ..Handout::of(task.draft, task.text, untitled) };
    if task.is_built_in {
        handout.story = "There are five houses in a row, numbered from the left.".into();
    }
    handout
}
