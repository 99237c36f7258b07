//! `zebra check`.

use std::io;
use std::path::PathBuf;

use anyhow::Context;
use clap::Args;
use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::driver::{self, Manner};
use super::flags::{Input, TextOrJson};
use super::status::{Failure, Status};
use super::table::{OPEN_CELLS, Table};
use super::task::Task;
use super::{input, intended, marking};
use crate::answer::Marks;
use crate::check::{COUNT_CAP, Checker, Repairs};
use crate::constraint;
use crate::explain::{self, Difficulty};
use crate::generate::{self, Offers};
use crate::puzzle::{House, Options, Verdict};
use crate::read::{Usual, quote};
use crate::write::{counted, thousands};

/// Say whether the puzzle is sound, and if not, which clues to look at
#[derive(Args)]
#[command(after_help = concat!(include_str!("help/difficulty.txt"), "
Effort is the number of marks that a person makes in the grid by those rules: one for each cell
filled and each pairing ruled out, also while following a supposition. To that it adds the boxes of
a pencil grid that routine leaves open: marking what each clue says of its own boxes, ticking the
last box in a line, and copying marks across a tick.

For a draft with several solutions, it offers a few ways to finish it, in English where that reads
back and otherwise in notation. They all lead to one solution: with --intended, to yours, which may
be partial and is read as by `zebra grade`. If your solution breaks some clues, they are named.

Examples:
  zebra check mine.txt
  zebra check draft.txt --intended solution.txt"))]
pub struct Check {
    #[command(flatten)]
    input: Input,
    /// The solution that you mean it to have: a text file, or - for standard input
    #[arg(long, value_name = "ANSWER")]
    intended: Option<PathBuf>,
    /// How to print the result
    #[arg(long, default_value = "text")]
    format: TextOrJson,
}

enum Findings {
    None { conflict: Vec<usize>, repairs: Repairs },
    Unique { spare: Vec<usize>, difficulty: Difficulty, effort: usize },
    Multiple { count: Option<usize>, options: Options, offers: Offers },
}

pub fn run(args: &Check) -> anyhow::Result<Status> {
    let intended =
        args.intended.as_ref().map(|path| marking::own_text(path, &args.input, "answer")).transpose()?;
    let takes_stdin = args.intended.as_deref().is_some_and(input::is_stdin);
    let manner = Manner { lists: &["spare", "conflict", "repairs"], takes_stdin, ..Manner::new(args.format) };
    let command = |task: &mut Task| check(args, task, intended.as_deref());
    driver::run(args.input.puzzle.as_slice(), &args.input.reading, manner, &command)
        .context("cannot write the result")
}

pub fn check(args: &Check, task: &mut Task, intended: Option<&str>) -> Result<Status, Failure> {
    let verdict = task.verdict()?;
    let intended = intended.map(|text| intended::mark(task, &verdict, text)).transpose()?;
    let findings = find(task, &verdict, intended.as_ref())?;
    match args.format {
        TextOrJson::Text => print(task, &findings, intended.as_ref())?,
        TextOrJson::Json => {
            let (answers, fields) = (task.answers(&verdict)?, fields(task, &findings, intended.as_ref()));
            task.report(Status::from(&verdict), verdict.solutions(), &answers, fields)?
        }
    }
    Ok(Status::from(&verdict))
}

/// Whether some solution has all of the intended answer.
fn fits(findings: &Findings, intended: &Marks) -> bool {
    intended.mistakes.is_empty() && !matches!(findings, Findings::None { .. })
}

fn find(task: &Task, verdict: &Verdict, intended: Option<&Marks>) -> Result<Findings, Failure> {
    let (puzzle, deadline) = (task.puzzle, task.deadline);
    let checker = Checker { puzzle, deadline };
    Ok(match verdict {
        Verdict::None => {
            let conflict = checker.clash_with(&[])?;
            Findings::None { repairs: checker.repairs(&conflict)?, conflict }
        }
        Verdict::Unique(only) => Findings::Unique {
            spare: checker.spare(only)?,
            difficulty: explain::difficulty(puzzle, deadline)?,
            effort: explain::effort(puzzle, only, deadline)?,
        },
        Verdict::Multiple([known, _]) => {
            let options = constraint::options(puzzle, known, deadline)?;
            let target = intended.map_or(known, |marks| &marks.nearest);
            // No clue that is added can lead to an answer that the others rule out.
            let offers = match intended {
                Some(marks) if !marks.mistakes.is_empty() => Offers::default(),
                _ => generate::offers(task.draft, target, &options, deadline)?,
            };
            Findings::Multiple { count: checker.count()?, options, offers }
        }
    })
}

/// What `check` adds to the JSON. Clues are given by their labels.
fn fields(task: &Task, findings: &Findings, intended: Option<&Marks>) -> Json {
    let (puzzle, mut fields) = (task.puzzle, json!({"spare": [], "conflict": [], "repairs": []}));
    match findings {
        Findings::None { conflict, repairs: Repairs { to_one, to_several } } => {
            fields["conflict"] = json!(puzzle.labels(conflict));
            fields["repairs"] = json!(puzzle.labels(to_one.iter().chain(to_several)));
            fields["unique_repairs"] = json!(puzzle.labels(to_one));
        }
        Findings::Unique { spare, difficulty, effort } => {
            fields["spare"] = json!(puzzle.labels(spare));
            fields["difficulty"] = json!(difficulty.name());
            fields["effort"] = json!(effort);
        }
        Findings::Multiple { count, options, offers } => {
            let open = |(house, category): (House, _)| {
                let values = options.names(puzzle, house, category);
                let name = &puzzle.list(category).name;
                (values.len() > 1)
                    .then(|| json!({"house": house.number(), "category": name, "values": values}))
            };
            fields["count"] = json!(count);
            fields["open"] =
                puzzle.houses().cartesian_product(puzzle.categories()).filter_map(open).collect();
            fields["additions"] = json!(offers.additions);
            fields["offers"] = json!(offers.ways);
        }
    }
    fields["ambiguous"] = task.draft.doubts.iter().map(|doubt| doubt.phrase.as_str()).collect();
    if let Some(marks) = intended {
        fields["intended"] = json!({"fits": fits(findings, marks), "broken": puzzle.labels(&marks.broken)});
    }
    fields
}

fn print(task: &mut Task, findings: &Findings, intended: Option<&Marks>) -> io::Result<()> {
    let puzzle = task.puzzle;
    match findings {
        Findings::None { conflict, repairs: Repairs { to_one: best, to_several: rest } } => {
            task.say("", &task.conclusion("There is no solution"))?;
            let opening = if best.len() == 1 { "Dropping this clue" } else { "Dropping any one of these" };
            list(task, &format!("{opening} leaves exactly one solution:"), best)?;
            let others = counted("clue", puzzle.labels(rest), "or");
            match (rest.is_empty(), best.is_empty()) {
                (true, true) => paragraph(task, "No single clue repairs it, so more than one is wrong.")?,
                (true, false) => {}
                (false, _) => paragraph(task, &format!("Dropping {others} leaves several solutions."))?,
            }
            let heading = if conflict.len() == 1 {
                "This clue can never hold:"
            } else {
                "These clues clash, and each is needed for the clash:"
            };
            list(task, heading, conflict)?;
        }
        Findings::Unique { spare, difficulty, effort } => {
            let conclusion = task.conclusion("There is exactly one solution");
            task.say(
                "",
                &format!("{conclusion} Difficulty: {}. Effort: {}.", difficulty.name(), thousands(*effort)),
            )?;
            match spare.len() {
                0 => task.say("", "No clue is spare.")?,
                1 => list(task, "This clue is spare:", spare)?,
                _ => list(task, "Any one of these clues is spare, though perhaps not all at once:", spare)?,
            }
        }
        Findings::Multiple { count, options, offers } => {
            let count = count.map_or(format!("more than {}", thousands(COUNT_CAP)), thousands);
            let conclusion = task.conclusion(&format!("There are {count} solutions"));
            task.say("", &format!("{conclusion} {OPEN_CELLS}."))?;
            write!(task.out, "\n{}", Table::of_options(puzzle, options).text(task.style))?;
            print_ways(task, &offers.ways, intended.is_some())?;
        }
    }
    match intended {
        Some(marks) if !fits(findings, marks) => {
            paragraph(task, "The intended answer is not a solution.")?;
            marking::print(task, marks, None)?;
        }
        Some(_) if matches!(findings, Findings::Unique { .. }) => {
            paragraph(task, "It is the intended solution.")?
        }
        _ => {}
    }
    if !task.draft.set_aside.is_empty() {
        paragraph(task, "These words were set aside, and not checked:")?;
    }
    for aside in &task.draft.set_aside {
        task.say(&format!("  {}. ", aside.label), &aside.words)?;
    }
    for doubt in task.draft.doubts.iter().filter(|doubt| doubt.usual != Usual::Silent) {
        let (phrase, readings) = (quote(&doubt.phrase), doubt.readings.join(" or "));
        paragraph(task, &format!("{phrase} has more than one meaning. Say {readings}."))?;
    }
    Ok(())
}

fn print_ways(task: &mut Task, ways: &[Vec<String>], is_intended: bool) -> io::Result<()> {
    let goal = if is_intended { "only the intended solution" } else { "exactly one" };
    let are_single = ways.iter().all(|way| way.len() == 1);
    for (at, way) in ways.iter().enumerate() {
        let these = match way.len() {
            _ if are_single && ways.len() > 1 => "any one of these clues",
            1 => "this clue",
            _ => "these clues",
        };
        if at == 0 {
            paragraph(task, &format!("Adding {these} would leave {goal}:"))?;
        } else if !are_single {
            paragraph(task, &format!("So would {these}:"))?;
        }
        way.iter().try_for_each(|clue| task.say("  ", clue))?;
    }
    Ok(())
}

fn paragraph(task: &mut Task, text: &str) -> io::Result<()> {
    writeln!(task.out)?;
    task.say("", text)
}

/// Clues in their own words, under a heading, if there are any.
fn list(task: &mut Task, heading: &str, clues: &[usize]) -> io::Result<()> {
    if !clues.is_empty() {
        paragraph(task, heading)?;
    }
    task.list_clues(clues)
}
