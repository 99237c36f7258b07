//! `zebra show`.

use std::collections::HashSet;
use std::io::{self, Write};
use std::sync::Mutex;

use clap::{Args, ValueEnum};
use itertools::Itertools;

use super::driver::{self, Manner};
use super::flags::{Format, Input};
use super::status::{Failure, Status};
use super::task::Task;
use crate::explain;
use crate::puzzle::{Options, Verdict, Words};
use crate::read::{Fate, SetAside, Span};
use crate::write::{self, Handout, Key, Naming, Sheet, document};

/// Print the puzzle as it was understood, in exact notation, or as a sheet to print
#[derive(Args)]
#[command(
    after_help = "HTML is one file for A4 or Letter. A puzzle has a page, with its own words and a grid for ticks
and crosses. Its key and worked solution come on later pages.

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
    Text,
    Html,
}

pub fn run(args: &Show) -> io::Result<Status> {
    let (paths, reading, manner) =
        (args.input.puzzle.as_slice(), &args.input.reading, Manner::new(Format::Table));
    if args.format == Form::Text {
        return driver::run(paths, reading, manner, &show);
    }
    let sheets = Mutex::new(Vec::new());
    let add = |task: &mut Task| {
        let sheet = sheet(task)?;
        sheets.lock().expect("no thread panics").push(sheet);
        Ok(Status::DONE)
    };
    let status = driver::run(paths, reading, Manner { streams: true, has_headings: false, ..manner }, &add)?;
    let sheets = sheets.into_inner().expect("no thread panics");
    if !sheets.is_empty() {
        io::stdout().write_all(document(&sheets).as_bytes())?;
    }
    Ok(status)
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

fn sheet(task: &mut Task) -> Result<Sheet, Failure> {
    let (puzzle, verdict) = (task.puzzle, task.verdict()?);
    let (solution, conclusion) = match &verdict {
        Verdict::Unique(only) => (Some(only), task.conclusion("This is the only solution")),
        Verdict::None => (None, task.conclusion("The puzzle has no solution")),
        Verdict::Multiple(_) => (None, task.conclusion("The puzzle has more than one solution")),
    };
    let steps = match solution {
        Some(only) => {
            explain::steps(puzzle, Some(&Options::of(puzzle, only)), usize::MAX, task.deadline)?.steps
        }
        None => {
            task.notes
                .push(format!("the key has no table. {conclusion} {} says why.", task.command_line("check")));
            Vec::new()
        }
    };
    let naming = Naming::new(puzzle);
    let replies = puzzle.questions.iter().zip(task.answers(&verdict)?);
    let replies = replies.filter_map(|(question, reply)| Some(naming.reply(&question.text, &reply?.answer)));
    let key = Key { solution, lines: replies.chain([conclusion]).collect(), steps: &steps };
    Ok(Sheet::new(puzzle, &handout(task), &key))
}

fn handout(task: &Task) -> Handout {
    let (text, draft) = (task.text, task.draft);
    let first_line = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    let comment = first_line.strip_prefix('#').map(|heading| heading.trim_start_matches(['#', ' ']).into());
    let heading =
        draft.fates.first().filter(|(_, fate)| *fate == Fate::Title).map(|(span, _)| span.words(text));
    let title = heading.filter(|words| !words.ends_with(':')).or(comment);

    // Story that follows the clues may be the answer, pasted with them.
    let words = task.puzzle.clues.iter().filter_map(|clue| match &clue.words {
        Words::English(words) => text.find(words.lines().next()?),
        Words::Exact { .. } => None,
    });
    let clues_start = words.min().unwrap_or(text.len());
    let told = draft
        .fates
        .iter()
        .filter(|(span, fate)| *fate == Fate::Scene || *fate == Fate::Story && span.start < clues_start);
    let mut story = told.map(|(span, _)| span.words(text)).join(" ");
    if task.is_built_in {
        story = "There are five houses in a row, numbered from the left.".into();
    }

    let is_whole = |aside: &&SetAside| task.puzzle.clues.iter().all(|clue| clue.label != aside.label);
    let asides = draft.set_aside.iter().filter(is_whole).unique_by(|aside| &aside.label);
    let herrings = asides.map(|aside| (aside.label.clone(), sentence(text, aside))).collect();
    let caption = if task.record.is_some() { task.id.name() } else { String::new() };
    let title = title.or_else(|| task.record?.field("title")).unwrap_or("Logic puzzle".into());
    Handout { title, caption, story, herrings }
}

/// What was set aside, with the start of its sentence.
fn sentence(text: &str, aside: &SetAside) -> String {
    let before = &text[..aside.span.start];
    let starts = ["\n", ". ", ") "].iter().filter_map(|end| Some(before.rfind(end)? + end.len()));
    let words = Span::new(starts.max().unwrap_or(0), aside.span.end).words(text);
    format!("{}.", words.trim_start_matches(['-', '*', ' ']).trim_end_matches('.'))
}
