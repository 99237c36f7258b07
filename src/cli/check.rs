//! `zebra check`.

use std::io;

use clap::Args;
use itertools::Itertools;
use serde::Serialize;

use super::driver::{self, Manner};
use super::flags::{Input, TextOrJson};
use super::status::{Failure, Status};
use super::table::Table;
use super::task::Task;
use crate::check::{COUNT_CAP, Checker, Repair};
use crate::constraint;
use crate::explain::{self, Difficulty};
use crate::puzzle::{Formula, Options, Verdict};
use crate::read::{Usual, quote};
use crate::write::{clue_words, counted, thousands};

/// Say whether the puzzle is sound, and if not, which clues to look at
#[derive(Args)]
#[command(after_help = concat!(include_str!("help/difficulty.txt"), "
Effort is the number of marks that a person makes in the grid by those rules: one for each cell
filled and each pairing ruled out, also while following a supposition.

Example:
  zebra check mine.txt"))]
pub struct Check {
    #[command(flatten)]
    input: Input,
    /// How to print the result
    #[arg(long, default_value = "text")]
    format: TextOrJson,
}

enum Findings {
    None { conflict: Vec<usize>, repairs: Vec<Repair> },
    Unique { spare: Vec<usize>, difficulty: Difficulty, effort: usize },
    Multiple { count: Option<usize>, options: Options, additions: Vec<String> },
}

/// What `check` adds to the JSON. Clues are given by their labels.
#[derive(Default, Serialize)]
struct Fields<'a> {
    spare: Vec<&'a str>,
    conflict: Vec<&'a str>,
    repairs: Vec<&'a str>,
    #[serde(flatten)]
    particulars: Option<Particulars<'a>>,
    ambiguous: Vec<&'a str>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Particulars<'a> {
    None { unique_repairs: Vec<&'a str> },
    Unique { difficulty: &'static str, effort: usize },
    Multiple { count: Option<usize>, open: Vec<OpenCell<'a>>, additions: &'a [String] },
}

#[derive(Serialize)]
struct OpenCell<'a> {
    house: usize,
    category: &'a str,
    values: Vec<&'a str>,
}

pub fn run(args: &Check) -> io::Result<Status> {
    let manner = Manner { lists: &["spare", "conflict", "repairs"], ..Manner::new(args.format) };
    driver::run(args.input.puzzle.as_slice(), &args.input.reading, manner, &|task| check(args, task))
}

pub fn check(args: &Check, task: &mut Task) -> Result<Status, Failure> {
    let verdict = task.verdict()?;
    let findings = find(task, &verdict)?;
    match args.format {
        TextOrJson::Text => print(task, &findings)?,
        TextOrJson::Json => write_json(task, &verdict, &findings)?,
    }
    Ok(Status::from(&verdict))
}

fn find(task: &Task, verdict: &Verdict) -> Result<Findings, Failure> {
    let (puzzle, deadline) = (task.puzzle, task.deadline);
    let checker = Checker { puzzle, deadline };
    Ok(match verdict {
        Verdict::None => {
            let conflict = checker.conflict()?;
            Findings::None { repairs: checker.repairs(&conflict)?, conflict }
        }
        Verdict::Unique(only) => Findings::Unique {
            spare: checker.spare(only)?,
            difficulty: explain::difficulty(puzzle, deadline)?,
            effort: explain::effort(puzzle, only, deadline)?,
        },
        Verdict::Multiple([known, _]) => {
            let (options, notation) = (constraint::options(puzzle, known, deadline)?, puzzle.notation());
            let additions = checker.additions(known, &options)?.into_iter().map(|(value, house)| {
                notation.formula(&puzzle.follows.map_or(Formula::same(value, house), |rows| {
                    Formula::same(value, rows.value(house.index()))
                }))
            });
            Findings::Multiple { count: checker.count()?, additions: additions.collect(), options }
        }
    })
}

fn write_json(task: &mut Task, verdict: &Verdict, findings: &Findings) -> Result<(), Failure> {
    let puzzle = task.puzzle;
    let label = |clue: &usize| puzzle.clues[*clue].label.as_str();
    let ambiguous = task.draft.doubts.iter().map(|doubt| doubt.phrase.as_str()).collect();
    let mut fields = Fields { ambiguous, ..Fields::default() };
    fields.particulars = Some(match findings {
        Findings::None { conflict, repairs } => {
            fields.conflict = conflict.iter().map(label).collect();
            fields.repairs = repairs.iter().map(|repair| label(&repair.clue)).collect();
            let best = repairs.iter().filter(|repair| repair.leaves_one);
            Particulars::None { unique_repairs: best.map(|repair| label(&repair.clue)).collect() }
        }
        Findings::Unique { spare, difficulty, effort } => {
            fields.spare = spare.iter().map(label).collect();
            Particulars::Unique { difficulty: difficulty.name(), effort: *effort }
        }
        Findings::Multiple { count, options, additions } => {
            let cells = puzzle.houses().cartesian_product(puzzle.categories()).map(|(house, category)| {
                let values = options.values(house, category).map(|value| puzzle.name(value)).collect();
                OpenCell { house: house.number(), category: &puzzle.list(category).name, values }
            });
            let open = cells.filter(|cell| cell.values.len() > 1).collect();
            Particulars::Multiple { count: *count, open, additions }
        }
    });
    let answers = task.answers(verdict)?;
    Ok(task.report(verdict.into(), verdict.solutions(), &answers, fields)?)
}

fn print(task: &mut Task, findings: &Findings) -> io::Result<()> {
    let puzzle = task.puzzle;
    match findings {
        Findings::None { conflict, repairs } => {
            task.say("", &task.conclusion("There is no solution"))?;
            let (best, rest): (Vec<_>, Vec<_>) = repairs.iter().partition(|repair| repair.leaves_one);
            let opening = if best.len() == 1 { "Dropping this clue" } else { "Dropping any one of these" };
            list(
                task,
                &format!("{opening} leaves exactly one solution:"),
                best.iter().map(|repair| repair.clue),
            )?;
            let others = counted("clue", rest.iter().map(|repair| &puzzle.clues[repair.clue].label), "or");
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
            list(task, heading, conflict.iter().copied())?;
        }
        Findings::Unique { spare, difficulty, effort } => {
            let conclusion = task.conclusion("There is exactly one solution");
            task.say(
                "",
                &format!("{conclusion} Difficulty: {}. Effort: {}.", difficulty.name(), thousands(*effort)),
            )?;
            match spare.len() {
                0 => task.say("", "No clue is spare.")?,
                1 => list(task, "This clue is spare:", spare.iter().copied())?,
                _ => list(
                    task,
                    "Any one of these clues is spare, though perhaps not all at once:",
                    spare.iter().copied(),
                )?,
            }
        }
        Findings::Multiple { count, options, additions } => {
            let count = count.map_or(format!("more than {}", thousands(COUNT_CAP)), thousands);
            let conclusion = task.conclusion(&format!("There are {count} solutions"));
            task.say("", &format!("{conclusion} Cells that end in ? are open."))?;
            write!(task.out, "\n{}", Table::of_options(puzzle, options).text(task.style))?;
            paragraph(
                task,
                &format!(
                    "Adding {} would leave exactly one:",
                    if additions.len() == 1 { "this clue" } else { "these clues" }
                ),
            )?;
            additions.iter().try_for_each(|addition| task.say("  ", addition))?;
        }
    }
    if !task.draft.set_aside.is_empty() {
        paragraph(task, "These words were set aside, and not checked:")?;
    }
    for aside in &task.draft.set_aside {
        task.say(&format!("  {}. ", aside.label), &aside.words)?;
    }
    for doubt in task.draft.doubts.iter().filter(|doubt| doubt.usual != Usual::Silent) {
        paragraph(
            task,
            &format!(
                "{} has more than one meaning. Say {}.",
                quote(&doubt.phrase),
                doubt.readings.join(" or ")
            ),
        )?;
    }
    Ok(())
}

fn paragraph(task: &mut Task, text: &str) -> io::Result<()> {
    writeln!(task.out)?;
    task.say("", text)
}

/// Clues in their own words, under a heading, if there are any.
fn list(task: &mut Task, heading: &str, clues: impl Iterator<Item = usize>) -> io::Result<()> {
    let (puzzle, notation) = (task.puzzle, task.puzzle.notation());
    for (at, clue) in clues.map(|clue| &puzzle.clues[clue]).enumerate() {
        if at == 0 {
            paragraph(task, heading)?;
        }
        task.say(&format!("  {}. ", clue.label), &clue_words(clue, &notation))?;
    }
    Ok(())
}
