//! `zebra solve`.

use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use itertools::Itertools;
use serde_json::json;

use super::driver::{self, Manner};
use super::flags::{Format, Reading, positive};
use super::json::{self, Report};
use super::own;
use super::status::{Failure, Status};
use super::table::{OPEN_CELLS, Table, markdown};
use super::task::{Task, verify};
use crate::check::Checker;
use crate::constraint::{self, Engine};
use crate::deadline::Timeout;
use crate::puzzle::{Query, Solution, Verdict};
use crate::query::{Evidence, Reply};
use crate::read::{Error, Unread, quote};
use crate::readings::{self, Claim};
use crate::staged::{self, Funnel, Stop};
use crate::write::{Naming, capitalised, counted, thousands};

/// Print the solution, the answers to the puzzle's questions, and whether there is another solution
#[derive(Args)]
#[command(after_help = "Examples:
  zebra solve --stats
  zebra solve puzzle.txt --format markdown
  zebra solve batch.jsonl --format json")]
pub struct Solve {
    /// Text files, .jsonl batches, or - for standard input [default: the 1962 puzzle]
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<PathBuf>,
    /// How to solve [default: staged for the 1962 puzzle, constraint for files]
    #[arg(long)]
    method: Option<Method>,
    /// Show how much work each stage did
    #[arg(long)]
    stats: bool,
    /// List every solution
    #[arg(long, conflicts_with = "limit")]
    all: bool,
    /// List up to N solutions
    #[arg(long, value_name = "N", value_parser = positive)]
    limit: Option<NonZeroUsize>,
    /// Count the solutions
    #[arg(long)]
    count: bool,
    /// How to print the result
    #[arg(long, default_value = "table")]
    format: Format,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Method {
    Staged,
    Constraint,
}

pub fn run(args: &Solve) -> io::Result<Status> {
    let manner = Manner {
        columns: if args.count && listed(args) == 0 {
            &["Puzzle", "Count"]
        } else {
            &["Puzzle", "Solution", "House", "Category", "Value"]
        },
        streams: listed(args) > 0,
        ..Manner::new(args.format)
    };
    driver::run(&args.puzzles, &args.reading, manner, &|task| solve(args, task))
}

/// How many solutions are to be listed one by one.
fn listed(args: &Solve) -> usize {
    if args.all { usize::MAX } else { args.limit.map_or(0, |limit| limit.get()) }
}

/// What the search has found so far.
#[derive(Default)]
struct Tally {
    count: usize,
    first_two: Vec<Solution>,
    /// Whether `count` is all of them.
    is_complete: bool,
    stats: Option<Stats>,
}

enum Stats {
    Staged(Funnel),
    Constraint { conflicts: u64 },
}

pub fn solve(args: &Solve, task: &mut Task) -> Result<Status, Failure> {
    // A puzzle that is refused for what was set aside or worked out has none of its solutions listed.
    if !task.draft.set_aside.is_empty() || task.draft.is_inferred() || task.draft.has_unasked_order() {
        let verdict = task.verdict_on_the_rest()?;
        if matches!(verdict, Verdict::Multiple(_))
            && readings::admit(task.draft, Claim::Answer(&verdict)).is_ok()
        {
            for (question, reply) in task.puzzle.questions.iter().zip(task.answers(&verdict)?) {
                let standing = reply
                    .and_then(|reply| reply.answer.spelt(task.puzzle))
                    .filter(|_| !task.draft.set_aside.is_empty());
                let note = |answer| {
                    format!("whatever was set aside, the answer to {} is {answer}", quote(&question.text))
                };
                task.remarks.notes.extend(standing.map(note));
            }
        }
        readings::admit(task.draft, Claim::Verdict(&verdict))?;
    }
    let mut tally = Tally::default();
    let searched = search(args, task, &mut tally);
    let verdict = Verdict::from_solutions(std::mem::take(&mut tally.first_two));
    let answers = searched.and_then(|()| Ok(task.answers(&verdict)?));
    let has_started = tally.count > 0 && listed(args) > 0;
    let (status, answers) = match answers {
        Ok(answers) => (Status::from(&verdict), answers),
        Err(Failure::Unread(Unread::Timeout)) if has_started && args.format == Format::Json => {
            (Status::Timeout, Vec::new())
        }
        Err(Failure::Unread(Unread::Timeout)) if tally.count > 1 => {
            task.note(format!("it had found {} solutions by then", tally.count));
            return Err(Unread::Timeout.into());
        }
        Err(failure) => return Err(failure),
    };
    let stats = tally.stats.as_ref().filter(|_| args.stats);
    if args.format != Format::Json {
        print(args, task, &verdict, &answers, &tally)?;
        stats.map_or(Ok(()), |stats| remark(args, task, &describe(stats, task)))?;
        return Ok(status);
    }
    let mut fields = json!({});
    if args.count {
        fields["count"] = json!(tally.is_complete.then_some(tally.count));
    }
    match stats {
        Some(Stats::Staged(Funnel { candidates, persons_by_house, groups, solutions, .. })) => {
            let persons: usize = persons_by_house.iter().sum();
            fields["stages"] = json!({"candidates": candidates, "persons": persons, "groups": groups, "solutions": solutions});
        }
        Some(Stats::Constraint { conflicts }) => fields["conflicts"] = json!(conflicts),
        None => {}
    }
    if has_started {
        let (answers, remarks) = (json::answers(task.puzzle, &answers), &*task.remarks);
        json::end_list(task.out, &Report { id: None, status, solutions: None, answers, remarks, fields })?;
    } else {
        task.report(status, verdict.solutions(), &answers, fields)?;
    }
    Ok(status)
}

fn search(args: &Solve, task: &mut Task, tally: &mut Tally) -> Result<(), Failure> {
    let (puzzle, deadline) = (task.puzzle, task.deadline);
    if args.method.unwrap_or(if task.is_built_in { Method::Staged } else { Method::Constraint })
        == Method::Staged
    {
        // A puzzle that outgrows the method is refused before any of its solutions is listed.
        if listed(args) > 0 {
            staged::solve(puzzle, deadline, &mut drop).map_err(outgrown)?;
        }
        let mut taken = Ok(());
        let mut found = |solution| {
            taken = std::mem::replace(&mut taken, Ok(())).and_then(|()| take(args, task, tally, solution))
        };
        let funnel = staged::solve(puzzle, deadline, &mut found).map_err(outgrown)?;
        (tally.is_complete, tally.stats) = (true, Some(Stats::Staged(funnel)));
        return taken;
    }
    if let Some(only) = task.solved.take().filter(|_| !args.stats) {
        tally.is_complete = true;
        return take(args, task, tally, only);
    }
    let wanted = if args.count { usize::MAX } else { listed(args).saturating_add(1).max(2) };
    let mut engine = Engine::new(puzzle, deadline)?;
    engine.solutions().take(wanted).try_for_each(|solution| take(args, task, tally, solution?))?;
    (tally.is_complete, tally.stats) =
        (tally.count < wanted, Some(Stats::Constraint { conflicts: engine.conflicts() }));
    Ok(())
}

fn outgrown(stop: Stop) -> Failure {
    let limit = match stop {
        Stop::Timeout(timeout) => return timeout.into(),
        Stop::TooManyCandidates => format!(
            "it has more candidate persons than the limit of {}",
            thousands(staged::MAX_CANDIDATES as usize)
        ),
        Stop::TooManyTries => format!(
            "combining its persons takes more tries than the limit of {}",
            thousands(staged::MAX_TRIES as usize)
        ),
    };
    Error::whole(format!("this puzzle is too large for the staged method: {limit}; use --method constraint"))
        .into()
}

/// Counts a solution, and lists it if that was asked for.
fn take(args: &Solve, task: &mut Task, tally: &mut Tally, solution: Solution) -> Result<(), Failure> {
    tally.count += 1;
    let (number, puzzle) = (tally.count, task.puzzle);
    if number <= listed(args).max(2) {
        verify(puzzle, &solution)?;
    }
    match args.format {
        _ if number > listed(args) => {}
        Format::Json => json::list(task.out, task.id, &json::rows(puzzle, &solution), number == 1)?,
        _ => print_table(args, task, Table::of(puzzle, &solution), Some(number))?,
    }
    tally.first_two.extend((number <= 2).then_some(solution));
    Ok(())
}

/// Solutions that are listed have numbers.
fn print_table(args: &Solve, task: &mut Task, table: Table, number: Option<usize>) -> io::Result<()> {
    let heading = |end| number.map(|number| format!("Solution {number}{end}")).unwrap_or_default();
    match args.format {
        Format::Csv if task.has_company => table.csv_cells(task.out, &task.id.name(), number.unwrap_or(1)),
        Format::Csv => table.csv(task.out, number),
        Format::Markdown => writeln!(task.out, "{}{}", heading("\n\n"), table.markdown()),
        _ => writeln!(task.out, "{}{}", heading("\n"), table.text(task.style)),
    }
}

fn print(
    args: &Solve,
    task: &mut Task,
    verdict: &Verdict,
    answers: &[Option<Reply>],
    tally: &Tally,
) -> Result<(), Failure> {
    if args.count && listed(args) == 0 {
        let is_row = task.has_company && args.format == Format::Csv;
        let row = is_row.then(|| task.id.name()).into_iter().chain([tally.count.to_string()]).collect();
        return Ok(super::table::write_csv(task.out, &[row])?);
    }
    let (puzzle, check) = (task.puzzle, task.check_command());
    let conclusion = task.conclusion(&match verdict {
        Verdict::None => own::NONE.into(),
        Verdict::Unique(_) => own::ONLY.into(),
        Verdict::Multiple(_) if tally.is_complete => {
            format!("There are {} solutions", thousands(tally.count))
        }
        Verdict::Multiple(_) => own::SEVERAL.into(),
    });
    let conclusion = if args.format == Format::Markdown { markdown(&conclusion) } else { conclusion };
    // A puzzle that asks more than what is in a cell may well be meant to have several solutions.
    let asks_more =
        puzzle.questions.iter().any(|question| question.query.is_some() && question.lookup().is_none());
    let advice = if asks_more { String::new() } else { format!(" {check} suggests clues to add.") };
    let (table, conclusion) = match verdict {
        Verdict::None => (None, format!("{conclusion} {check} shows which clues clash.")),
        Verdict::Unique(only) => (Some(Table::of(puzzle, only)), conclusion),
        Verdict::Multiple(_) if listed(args) > 0 => (None, format!("{conclusion}{advice}")),
        Verdict::Multiple([known, _]) => match constraint::options(puzzle, known, task.deadline) {
            Ok(options) => {
                let key = format!("{OPEN_CELLS}{}", own::CERTAIN);
                (Some(Table::of_options(puzzle, &options)), format!("{conclusion} {key}{advice}"))
            }
            Err(Timeout) => (
                Some(Table::of(puzzle, known)),
                format!(
                    "{conclusion} This is one of them: time ran out before the open cells were all found."
                ),
            ),
        },
    };
    if let Some(table) = table.filter(|_| listed(args) == 0) {
        print_table(args, task, table, None)?;
    }
    let draft = task.draft;
    let naming = std::cell::LazyCell::new(|| Naming::of(draft));
    for (question, reply) in puzzle.questions.iter().zip(answers).filter(|_| *verdict != Verdict::None) {
        let line = match reply {
            Some(reply) => naming.reply(&question.text, &reply.answer),
            None => format!("{} {}", question.text, own::NOT_UNDERSTOOD),
        };
        remark(args, task, &[if args.format == Format::Markdown { markdown(&line) } else { line }])?;
        let evidence = reply.as_ref().and_then(|reply| reply.evidence.as_ref());
        if let (Some(evidence), Some(query), Format::Table) = (evidence, &question.query, args.format) {
            show_why(task, verdict, query, evidence)?;
        }
    }
    let is_obvious = args.format == Format::Csv && matches!(verdict, Verdict::Unique(_));
    Ok(remark(args, task, (!is_obvious).then_some(conclusion).as_slice())?)
}

fn show_why(task: &mut Task, verdict: &Verdict, query: &Query, evidence: &Evidence) -> Result<(), Failure> {
    let puzzle = task.puzzle;
    match evidence {
        // The only solution is in the table already.
        Evidence::Example { .. } if matches!(verdict, Verdict::Unique(_)) => {}
        Evidence::Example { solution, holds } => {
            verify(puzzle, solution)?;
            task.say("", &own::example(*holds))?;
            writeln!(task.out, "\n{}", Table::of(puzzle, solution).text(task.style))?;
        }
        Evidence::Forced { denial, holds } => {
            let checker = Checker { puzzle, deadline: task.deadline };
            // The answer is proved already, so it stands where time runs out for this.
            let Ok(clues) = checker.clash_with(std::slice::from_ref(denial)) else { return Ok(()) };
            let labels = counted("clue", puzzle.labels(&clues), "and");
            let supposing = if query.given().is_empty() { "" } else { own::SUPPOSING };
            let subject = if clues.is_empty() { "it" } else { &labels };
            let reason = format!("{supposing}{subject} {}", own::forced(clues.len(), *holds));
            task.say("", &capitalised(&reason))?;
            task.list_clues(&clues)?;
            writeln!(task.out)?;
        }
    }
    Ok(())
}

/// Lines that go beside the table. They would spoil CSV, so there they are notes.
fn remark(args: &Solve, task: &mut Task, lines: &[String]) -> io::Result<()> {
    for line in lines {
        match args.format {
            Format::Table => task.say("", line)?,
            Format::Markdown if !line.is_empty() => writeln!(task.out, "- {line}")?,
            Format::Csv if !line.is_empty() => task.note(line),
            _ => {}
        }
    }
    Ok(())
}

fn describe(stats: &Stats, task: &Task) -> Vec<String> {
    let [enumerate, filter, combine, neighbours, constraint] = own::STATS;
    let funnel = match stats {
        Stats::Staged(funnel) => funnel,
        Stats::Constraint { conflicts } => {
            return vec![
                String::new(),
                format!("{constraint} {conflicts} conflicts. --method staged shows the four stages."),
            ];
        }
    };
    let after = |&(clue, left): &(usize, usize)| format!("{left} after clue {}", task.puzzle.label(clue));
    let detail = if funnel.after_clue.is_empty() {
        String::new()
    } else {
        format!(" ({})", funnel.after_clue.iter().map(after).join(", "))
    };
    let plural = |count: usize, noun: &str| {
        format!("{} {noun}{}", thousands(count), if count == 1 { "" } else { "s" })
    };
    vec![
        String::new(),
        format!("{enumerate} {}", plural(funnel.candidates, "candidate person")),
        format!(
            "{filter} {} ({} by house)",
            plural(funnel.persons_by_house.iter().sum(), "person"),
            funnel.persons_by_house.iter().join(", ")
        ),
        format!("{combine} {}", plural(funnel.groups, "group")),
        format!("{neighbours} {}{detail}", plural(funnel.solutions, "solution")),
    ]
}
