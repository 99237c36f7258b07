//! `zebra check`.

use std::io;

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::args::{Check, TextOrJson};
use super::driver::{self, Manner, Task};
use super::status::{Failure, Status};
use super::table::Table;
use crate::check::{COUNT_CAP, Checker, Repair};
use crate::constraint;
use crate::explain::{self, Difficulty};
use crate::puzzle::{Formula, Options, Verdict};
use crate::read::quote;
use crate::write::{clue_words, counted, thousands};

enum Findings {
    None { conflict: Vec<usize>, repairs: Vec<Repair> },
    Unique { spare: Vec<usize>, difficulty: Difficulty },
    Multiple { count: Option<usize>, options: Options, additions: Vec<String> },
}

pub fn run(args: &Check) -> io::Result<Status> {
    let manner = Manner::text_or_json(args.format, &["spare", "conflict", "repairs"]);
    driver::run(args.input.puzzle.iter().cloned().collect(), &args.input.limits, manner, &|task| {
        let verdict = task.verdict()?;
        let findings = find(task, &verdict)?;
        match args.format {
            TextOrJson::Text => print(task, &findings)?,
            TextOrJson::Json => write_json(task, &verdict, &findings)?,
        }
        Ok(Status::from(&verdict))
    })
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
    let (puzzle, doubts) = (task.puzzle, task.doubts);
    let labels = |clues: &mut dyn Iterator<Item = &usize>| {
        clues.map(|&clue| puzzle.clues[clue].label.as_str()).collect::<Json>()
    };
    let mut fields = json!({"spare": [], "conflict": [], "repairs": []});
    match findings {
        Findings::None { conflict, repairs } => {
            fields["conflict"] = labels(&mut conflict.iter());
            fields["repairs"] = labels(&mut repairs.iter().map(|repair| &repair.clue));
            fields["unique_repairs"] =
                labels(&mut repairs.iter().filter(|repair| repair.leaves_one).map(|repair| &repair.clue));
        }
        Findings::Unique { spare, difficulty } => {
            (fields["spare"], fields["difficulty"]) = (labels(&mut spare.iter()), difficulty.name().into())
        }
        Findings::Multiple { count, options, additions } => {
            let open = puzzle.houses().cartesian_product(puzzle.categories()).filter_map(|(house, category)| {
                let values = options.values(house, category).map(|value| puzzle.name(value)).collect_vec();
                (values.len() > 1).then(|| json!({"house": house.number(), "category": puzzle.list(category).name.as_str(), "values": values}))
            });
            (fields["count"], fields["open"], fields["additions"]) =
                ((*count).into(), open.collect(), additions[..].into());
        }
    }
    fields["ambiguous"] = doubts.iter().map(|doubt| doubt.phrase.as_str()).collect();
    let mut object = task.start_json(verdict)?;
    fields.as_object().into_iter().flatten().try_for_each(|(key, value)| object.field(key, value.clone()))?;
    Ok(object.end()?)
}

fn print(task: &mut Task, findings: &Findings) -> io::Result<()> {
    let puzzle = task.puzzle;
    match findings {
        Findings::None { conflict, repairs } => {
            task.say("", "There is no solution.")?;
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
        Findings::Unique { spare, difficulty } => {
            task.say("", &format!("There is exactly one solution. Difficulty: {}.", difficulty.name()))?;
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
            task.say("", &format!("There are {count} solutions. Cells that end in ? are open."))?;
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
    for doubt in task.doubts {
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
