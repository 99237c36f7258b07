//! `zebra explain`.

use std::io;

use clap::{Args, ValueEnum};
use itertools::Itertools;
use serde_json::json;

use super::driver::{self, Manner};
use super::flags::{Format, Input};
use super::own;
use super::status::{Failure, Status};
use super::steps::{to_json, to_text};
use super::table::{OPEN_CELLS, Table, markdown};
use super::task::Task;
use crate::constraint;
use crate::explain::{self, Axis, Explanation, Step};
use crate::puzzle::{Options, Puzzle, Verdict};
use crate::write::{Naming, capitalised};

/// Show the solution step by step
#[derive(Args)]
#[command(after_help = concat!(include_str!("help/difficulty.txt"), "
Examples:
  zebra explain puzzle.txt --grid
  zebra explain puzzle.txt --steps 3
  zebra explain puzzle.txt --format markdown"))]
pub struct Explain {
    #[command(flatten)]
    input: Input,
    /// Stop after N steps and draw the grid so far, as a hint
    #[arg(long, value_name = "N")]
    steps: Option<usize>,
    /// Draw the grid after each step that fills a cell
    #[arg(long)]
    grid: bool,
    /// How to print the result
    #[arg(long, default_value = "text")]
    format: Prose,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Prose {
    #[value(alias = "table")]
    Text,
    Json,
    Markdown,
}

pub fn run(args: &Explain) -> io::Result<Status> {
    let format = match args.format {
        Prose::Text => Format::Table,
        Prose::Json => Format::Json,
        Prose::Markdown => Format::Markdown,
    };
    let manner = Manner { lists: &["steps"], ..Manner::new(format) };
    driver::run(args.input.puzzle.as_slice(), &args.input.reading, manner, &|task| explain(args, task))
}

pub fn explain(args: &Explain, task: &mut Task) -> Result<Status, Failure> {
    let (puzzle, verdict) = (task.puzzle, task.verdict()?);
    let options = match &verdict {
        Verdict::None => None,
        Verdict::Unique(only) => Some(Options::of(puzzle, only)),
        Verdict::Multiple([known, _]) => Some(constraint::options(puzzle, known, task.deadline)?),
    };
    let Explanation { steps, is_complete } =
        explain::steps(puzzle, options.as_ref(), args.steps.unwrap_or(usize::MAX), task.deadline)?;
    let difficulty = (matches!(verdict, Verdict::Unique(_)) && (is_complete || args.format == Prose::Json))
        .then(|| explain::difficulty(puzzle, task.deadline))
        .transpose()?;
    let naming = Naming::of(task.draft);
    // A hint gives away no solution and no answer.
    let (solutions, answers) = match is_complete {
        true => (verdict.solutions(), task.answers(&verdict)?),
        false => (&[][..], vec![None; puzzle.questions.len()]),
    };
    if args.format == Prose::Json {
        let mut fields = difficulty.map_or(json!({}), |difficulty| json!({"difficulty": difficulty.name()}));
        fields["steps"] = to_json(&steps, &naming);
        task.report(Status::from(&verdict), solutions, &answers, fields)?;
        return Ok(Status::from(&verdict));
    }

    // The tables call a place what the steps do.
    let puzzle = &Puzzle { place: Some(capitalised(&naming.place)), ..puzzle.clone() };
    if puzzle.follows.is_none()
        && naming.place != "house"
        && !task.draft.places().is_some_and(|places| places.is_numbered)
    {
        task.say("", &naming.numbering())?;
        writeln!(task.out)?;
    }
    for (at, text) in to_text(&steps, &naming, task.style, args.format == Prose::Markdown).enumerate() {
        write!(task.out, "{text}")?;
        if args.grid && steps[at].fills_a_cell(puzzle) && at + 1 < steps.len() {
            writeln!(task.out)?;
            print_table(args, task, &grid_after(puzzle, &steps[..=at]))?;
        }
    }
    let check = task.check_command();
    let (table, ending) = match (&verdict, &options, difficulty) {
        _ if !is_complete => (Some(grid_after(puzzle, &steps)), "There are more steps.".into()),
        (Verdict::Unique(only), _, Some(difficulty)) => (
            Some(Table::of(puzzle, only)),
            format!("{} Difficulty: {}.", task.conclusion(own::ONLY), difficulty.name()),
        ),
        (_, Some(options), _) => {
            let conclusion = task.conclusion(own::STUCK);
            let ending = format!("{conclusion} {OPEN_CELLS}. {check} suggests clues to add.");
            (Some(Table::of_options(puzzle, options)), ending)
        }
        _ => {
            let conclusion = task.conclusion("That is a contradiction, so there is no solution");
            (None, format!("{conclusion} {check} shows which clues to look at."))
        }
    };
    writeln!(task.out)?;
    table.map_or(Ok(()), |table| print_table(args, task, &table))?;
    let answered = puzzle.questions.iter().zip(answers).filter_map(|(question, reply)| {
        let reply = reply.filter(|reply| reply.answer.spelt(puzzle).is_some())?;
        let line = naming.reply(&question.text, &reply.answer);
        let working = match &verdict {
            Verdict::Unique(only) if question.lookup().is_none() => naming.working(&line, only),
            _ => None,
        };
        Some(working.into_iter().chain([line]))
    });
    for line in [ending].into_iter().chain(answered.flatten()) {
        if args.format == Prose::Markdown {
            writeln!(task.out, "- {}", markdown(&line))?;
        } else {
            task.say("", &line)?;
        }
    }
    Ok(Status::from(&verdict))
}

fn print_table(args: &Explain, task: &mut Task, table: &Table) -> io::Result<()> {
    let table = if args.format == Prose::Markdown { table.markdown() } else { table.text(task.style) };
    writeln!(task.out, "{table}")
}

fn grid_after(puzzle: &Puzzle, steps: &[Step]) -> Table {
    let anchor = Axis::anchor(puzzle);
    let filled = steps.iter().flat_map(Step::facts).filter(|fact| fact.fills(anchor)).collect_vec();
    Table::new(puzzle, |house, category| {
        let row = anchor.item(house.index());
        let mut items = filled.iter().filter(|fact| fact.items.contains(&row)).flat_map(|fact| fact.items);
        let item = items.find(|item| item.axis == category.into());
        item.or((anchor == category.into()).then_some(row))
            .map_or(".".into(), |item| puzzle.spell(item.subject(puzzle)))
    })
}
