//! `zebra explain`.

use std::collections::HashSet;
use std::io;

use clap::Args;
use itertools::Itertools;
use serde::Serialize;

use super::driver::{self, Manner};
use super::flags::{Input, TextOrJson};
use super::status::{Failure, Status};
use super::table::Table;
use super::task::Task;
use crate::constraint;
use crate::explain::{self, Axis, Step};
use crate::puzzle::{Options, Puzzle, Verdict};
use crate::write::{Naming, clue_words, counted};

/// Show the solution step by step
#[derive(Args)]
#[command(after_help = include_str!("help/difficulty.txt").trim_end())]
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
    format: TextOrJson,
}

/// What `explain` adds to the JSON.
#[derive(Serialize)]
struct Fields<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    difficulty: Option<&'static str>,
    steps: Vec<JsonStep<'a>>,
}

#[derive(Serialize)]
struct JsonStep<'a> {
    text: String,
    clues: Vec<&'a str>,
    uses: Vec<usize>,
    facts: Vec<String>,
    #[serde(flatten)]
    supposition: Option<Supposition>,
}

#[derive(Serialize)]
struct Supposition {
    suppose: String,
    because: Vec<String>,
}

pub fn run(args: &Explain) -> io::Result<Status> {
    let manner = Manner { lists: &["steps"], ..Manner::new(args.format) };
    driver::run(args.input.puzzle.as_slice(), &args.input.reading, manner, &|task| explain(args, task))
}

pub fn explain(args: &Explain, task: &mut Task) -> Result<Status, Failure> {
    let (puzzle, verdict) = (task.puzzle, task.verdict()?);
    let options = match &verdict {
        Verdict::None => None,
        Verdict::Unique(only) => Some(Options::of(puzzle, only)),
        Verdict::Multiple([known, _]) => Some(constraint::options(puzzle, known, task.deadline)?),
    };
    let all = explain::steps(puzzle, options.as_ref(), task.deadline)?;
    let steps = &all[..args.steps.unwrap_or(usize::MAX).min(all.len())];
    let difficulty = matches!(verdict, Verdict::Unique(_))
        .then(|| explain::difficulty(puzzle, task.deadline))
        .transpose()?;
    let naming = Naming::new(puzzle);
    if args.format == TextOrJson::Json {
        let (solutions, answers) = if steps.len() < all.len() {
            // A hint gives away no solution and no answer.
            (&[][..], vec![None; puzzle.questions.len()])
        } else {
            (verdict.solutions(), task.answers(&verdict)?)
        };
        let fields = Fields {
            difficulty: difficulty.map(|difficulty| difficulty.name()),
            steps: steps.iter().map(|step| to_json(step, &naming)).collect(),
        };
        task.report(Status::from(&verdict), solutions, &answers, fields)?;
        return Ok(Status::from(&verdict));
    }

    print_steps(task, steps, args.grid)?;
    let check = task.command_line("check");
    let (table, ending) = match (&verdict, &options, difficulty) {
        _ if steps.len() < all.len() => {
            (Some(grid_after(puzzle, steps)), format!("That is {} of {} steps.", steps.len(), all.len()))
        }
        (Verdict::Unique(only), _, Some(difficulty)) => (
            Some(Table::of(puzzle, only)),
            format!("{} Difficulty: {}.", task.conclusion("This is the only solution"), difficulty.name()),
        ),
        (_, Some(options), _) => {
            let conclusion = task.conclusion("The clues go no further: there is more than one solution");
            let ending = format!("{conclusion} Cells that end in ? are open. {check} suggests clues to add.");
            (Some(Table::of_options(puzzle, options)), ending)
        }
        _ => {
            let conclusion = task.conclusion("That is a contradiction, so there is no solution");
            (None, format!("{conclusion} {check} shows which clues to look at."))
        }
    };
    writeln!(task.out)?;
    table.map_or(Ok(()), |table| writeln!(task.out, "{}", table.text(task.style)))?;
    for (question, answer) in
        puzzle.questions.iter().zip(task.answers(&verdict)?).filter(|_| steps.len() == all.len())
    {
        answer
            .filter(|reply| reply.answer.spelt(puzzle).is_some())
            .map_or(Ok(()), |reply| task.say("", &naming.reply(&question.text, &reply.answer)))?;
    }
    task.say("", &ending)?;
    Ok(Status::from(&verdict))
}

fn to_json<'a>(step: &Step, naming: &'a Naming) -> JsonStep<'a> {
    let told = naming.step(step);
    let clues = step.clues().into_iter().map(|clue| naming.puzzle.clues[clue].label.as_str()).collect_vec();
    let uses = step.uses.iter().map(|used| used + 1).collect_vec();
    let supposition = told.suppose.map(|supposed| Supposition {
        suppose: naming.formula(supposed),
        because: told.because.into_iter().map(|(_, sentence)| sentence).collect(),
    });
    JsonStep { text: told.text, clues, uses, facts: naming.formulas(step), supposition }
}

/// Each clue is quoted where it is first used.
fn print_steps(task: &mut Task, steps: &[Step], draws_grid: bool) -> io::Result<()> {
    let (puzzle, style) = (task.puzzle, task.style);
    let (naming, width, mut quoted) = (Naming::new(puzzle), steps.len().to_string().len(), HashSet::new());
    let margin = |depth: usize| " ".repeat(width + 2 + 2 * depth.min(8));
    for (at, step) in steps.iter().enumerate() {
        let told = naming.step(step);
        let uses = if step.uses.is_empty() {
            String::new()
        } else {
            format!(" (From {}.)", counted("step", step.uses.iter().map(|used| used + 1), "and"))
        };
        task.say(&format!("{:width$}. ", at + 1), &format!("{}{uses}", told.text))?;
        told.because
            .iter()
            .try_for_each(|(depth, sentence)| task.say(&format!("{}- ", margin(*depth)), sentence))?;
        for clue in
            step.clues().into_iter().filter(|&clue| quoted.insert(clue)).map(|clue| &puzzle.clues[clue])
        {
            let quotation = style
                .wrap(&margin(0), &format!("Clue {}: {}", clue.label, clue_words(clue, &naming.notation)));
            writeln!(task.out, "{}", style.faint(quotation.trim_end()))?;
        }
        let fills = step.facts().any(|fact| fact.fills(Axis::anchor(puzzle)));
        if draws_grid && fills && at + 1 < steps.len() {
            writeln!(task.out, "\n{}", grid_after(puzzle, &steps[..=at]).text(style))?;
        }
    }
    Ok(())
}

fn grid_after(puzzle: &Puzzle, steps: &[Step]) -> Table {
    let anchor = Axis::anchor(puzzle);
    let matched = steps
        .iter()
        .flat_map(Step::facts)
        .filter(|fact| fact.holds)
        .flat_map(|fact| [fact.items, [fact.items[1], fact.items[0]]]);
    let filled = matched.filter(|[_, row]| row.axis == anchor).collect_vec();
    Table::new(puzzle, |house, category| {
        let row = anchor.item(house.index());
        let item = filled
            .iter()
            .find(|&&[item, partner]| partner == row && item.axis == category.into())
            .map(|found| found[0]);
        item.or((anchor == category.into()).then_some(row))
            .map_or(".".into(), |item| puzzle.spell(item.subject(puzzle)))
    })
}
