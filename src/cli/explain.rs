//! `zebra explain`.

use std::collections::HashSet;
use std::io;

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::args::{Explain, TextOrJson};
use super::driver::{self, Manner, Task};
use super::status::{Failure, Status};
use super::table::Table;
use crate::constraint;
use crate::explain::{self, Axis, Step};
use crate::puzzle::{Options, Puzzle, Verdict};
use crate::write::{Naming, clue_words, counted};

pub fn run(args: &Explain) -> io::Result<Status> {
    let manner = Manner::text_or_json(args.format, &["steps"]);
    driver::run(args.input.puzzle.iter().cloned().collect(), &args.input.limits, manner, &|task| {
        explain(args, task)
    })
}

fn explain(args: &Explain, task: &mut Task) -> Result<Status, Failure> {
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
        let mut object = if steps.len() < all.len() {
            // A hint gives away no solution and no answer.
            task.start_json_with(Status::from(&verdict), &[], &vec![None; puzzle.questions.len()])?
        } else {
            task.start_json(&verdict)?
        };
        difficulty.map_or(Ok(()), |difficulty| object.field("difficulty", difficulty.name()))?;
        object.field("steps", steps.iter().map(|step| to_json(step, &naming)).collect::<Json>())?;
        object.end()?;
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
            format!("This is the only solution. Difficulty: {}.", difficulty.name()),
        ),
        (_, Some(options), _) => {
            let ending = format!(
                "The clues go no further: there is more than one solution, and cells that end in ? are open. {check} suggests clues to add."
            );
            (Some(Table::of_options(puzzle, options)), ending)
        }
        _ => (
            None,
            format!(
                "That is a contradiction, so there is no solution. {check} shows which clues to look at."
            ),
        ),
    };
    writeln!(task.out)?;
    table.map_or(Ok(()), |table| writeln!(task.out, "{}", table.text(task.style)))?;
    for (question, answer) in
        puzzle.questions.iter().zip(task.answers(&verdict)?).filter(|_| steps.len() == all.len())
    {
        answer.map_or(Ok(()), |answer| task.say("", &naming.answer(&question.text, answer)))?;
    }
    task.say("", &ending)?;
    Ok(Status::from(&verdict))
}

fn to_json(step: &Step, naming: &Naming) -> Json {
    let told = naming.step(step);
    let clues = step.clues().into_iter().map(|clue| naming.puzzle.clues[clue].label.as_str()).collect_vec();
    let uses = step.uses.iter().map(|used| used + 1).collect_vec();
    let mut object = json!({"text": told.text, "clues": clues, "uses": uses, "facts": naming.formulas(step)});
    if let Some(supposed) = told.suppose {
        object["suppose"] = naming.formula(supposed).into();
        object["because"] = told.because.into_iter().map(|(_, sentence)| sentence).collect();
    }
    object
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
