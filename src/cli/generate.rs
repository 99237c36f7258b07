//! `zebra generate`.

use std::collections::HashSet;
use std::hash::{BuildHasher, DefaultHasher, Hash, Hasher, RandomState};
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use clap::{Args, ValueEnum};
use itertools::Itertools;
use serde::Serialize;

use super::flags::{Limits, positive};
use super::input::{self, Source};
use super::json::{self, Answer, Row};
use super::status::Status;
use super::table::{Table, markdown};
use super::terminal::{self, Stdout, Style};
use super::{diagnostic, parallel};
use crate::deadline::{Deadline, Timeout};
use crate::explain::Difficulty;
use crate::generate::{self, Request, Theme};
use crate::puzzle::{List, Puzzle, Solution, Words};
use crate::query;
use crate::read::{self, Unread};
use crate::write::{Naming, clue_words, list_lines};

const DEFAULT_SIZE: usize = 5;
/// After this many repeats in a row, the different puzzles have run out.
const MAX_REPEATS: usize = 2000;

/// Make a new puzzle with exactly one solution
#[derive(Args)]
#[command(after_help = "Examples:
  zebra generate --difficulty hard --solution
  zebra generate --from class.txt --format markdown
  zebra generate --count 1000 --seed 1 --format json > set.jsonl")]
pub struct Generate {
    /// How many houses [default: 5, or fewer if a list in --from is shorter]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=32))]
    houses: Option<u8>,
    /// How many categories [default: 5, or the lists in --from if it has several]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=32))]
    categories: Option<u8>,
    /// The hardest rule that solving it needs (see `zebra help explain`)
    #[arg(long, default_value = "medium")]
    difficulty: Level,
    /// The same seed and flags give the same puzzle [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many different puzzles to make
    #[arg(long, value_name = "N", default_value = "1", value_parser = positive)]
    count: NonZeroUsize,
    /// A file of your own lists, one a line, such as `Name: Ana, Ben, Cleo`
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Add the solution: as comments in text, and as a table in Markdown
    #[arg(long)]
    solution: bool,
    /// How to print the puzzle
    #[arg(long, default_value = "text")]
    format: Sheet,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Sheet {
    #[value(alias = "table")]
    Text,
    Json,
    Markdown,
}

#[derive(Clone, Copy, ValueEnum)]
enum Level {
    Easy,
    Medium,
    Hard,
}

/// A puzzle as a line of a batch.
#[derive(Serialize)]
struct Record<'a> {
    id: String,
    text: String,
    solution: Vec<Row<'a>>,
    difficulty: &'static str,
    seed: u64,
    answers: Vec<Answer<'a>>,
}

/// Why no more puzzles are wanted, or to be had.
enum Halt {
    Done,
    Timeout,
    Failed(anyhow::Error),
}

pub fn run(args: &Generate) -> anyhow::Result<Status> {
    let Some(own) = own_lists(args) else { return Ok(Status::Error) };
    let request = request(args, own)?;
    // A seed that JSON readers can hold exactly, and a person can copy.
    let first = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);
    terminal::show_progress();

    let make = |seed: u64| {
        let deadline = Deadline::after(args.limits.timeout);
        let Some((mut puzzle, solution)) = generate::generate(&request, seed, deadline)? else {
            return Ok(None);
        };
        if args.from.is_some() {
            make_readable(&mut puzzle, &deadline)?;
        }
        Ok(Some((seed, puzzle, solution)))
    };
    let (mut out, mut seen, mut repeats) = (Stdout::new(), HashSet::new(), 0);
    let size = format!(
        "{} puzzle with {} houses and {} categories",
        request.difficulty.name(),
        request.houses,
        request.categories
    );
    let mut print = |made: Option<(u64, Puzzle, Solution)>| {
        let Some((seed, puzzle, solution)) = made else {
            bail!("no {size} turned up: ask for a larger one, or another difficulty")
        };
        repeats = if seen.insert(fingerprint(&puzzle)) { 0 } else { repeats + 1 };
        ensure!(repeats < MAX_REPEATS, "only {} different puzzles of this size turned up", seen.len());
        if repeats == 0 {
            let sheet = Made { puzzle: &puzzle, solution: &solution, seed, difficulty: request.difficulty };
            sheet
                .write(args, seen.len() > 1, &mut out)
                .and_then(|()| out.flush())
                .context("cannot write the result")?;
            terminal::count_progress();
        }
        Ok(seen.len() == args.count.get())
    };
    let jobs = parallel::jobs(args.limits.jobs).min(args.count.get());
    let halt = parallel::in_order((0..).map(|at| first.wrapping_add(at)), jobs, make, |made| {
        match print(made.map_err(|Timeout| Halt::Timeout)?) {
            Ok(is_done) => {
                if is_done {
                    Err(Halt::Done)
                } else {
                    Ok(())
                }
            }
            Err(error) => Err(Halt::Failed(error)),
        }
    });
    match halt {
        Ok(()) | Err(Halt::Done) => Ok(Status::DONE),
        Err(Halt::Failed(error)) => Err(error),
        Err(Halt::Timeout) => {
            terminal::tell(&format!(
                "error: no {size} within the time limit of {} s\n",
                args.limits.timeout.as_secs_f64()
            ));
            Ok(Status::Timeout)
        }
    }
}

/// The lists of `--from`. `None` once its errors have been told.
fn own_lists(args: &Generate) -> Option<Vec<List>> {
    let Some(path) = &args.from else { return Some(Vec::new()) };
    let case = input::file(path);
    let (text, lists) = match input::decode(case.content, &case.origin).1 {
        Ok(Source::Text(text)) => (text.clone(), read::lists(&text)),
        Ok(Source::BuiltIn) => (String::new(), Ok(Vec::new())),
        Err(error) => (String::new(), Err(vec![error])),
    };
    lists
        .map_err(|errors| {
            terminal::tell(&diagnostic::draw(
                &errors,
                &case.origin.to_string(),
                &text,
                Style::of(&io::stderr()),
            ))
        })
        .ok()
}

fn request(args: &Generate, own: Vec<List>) -> anyhow::Result<Request> {
    let shortest = own.iter().map(|list| list.values.len()).min();
    let houses = args.houses.map_or(DEFAULT_SIZE.min(shortest.unwrap_or(DEFAULT_SIZE)), usize::from);
    let categories =
        args.categories.map_or(if own.len() > 1 { own.len() } else { DEFAULT_SIZE }, usize::from);
    let lower = |list: &List| {
        list.values.iter().map(String::as_str).chain([&*list.name]).map(str::to_lowercase).collect_vec()
    };
    let taken: HashSet<_> = own.iter().flat_map(lower).collect();
    let mut required = own.into_iter().take(categories).map(Theme::own).collect_vec();
    if let Some(short) = required.iter().find(|theme| theme.list.values.len() < houses.max(2)) {
        bail!("the list {} is too short for {} houses", read::quote(&short.list.name), houses.max(2));
    }

    let has_names = required.iter().any(|theme| theme.voice.is_name);
    let is_free = |theme: &Theme| {
        theme.list.values.len() >= houses
            && !(has_names && theme.voice.is_name)
            && lower(&theme.list).iter().all(|word| !taken.contains(word))
    };
    let mut optional = generate::built_in().into_iter().filter(is_free).collect_vec();
    let available = required.len() + optional.len();
    ensure!(
        available >= categories,
        "there are not {categories} categories with {houses} values each; add lists of your own with --from FILE"
    );
    if required.len() < categories && optional[0].voice.is_name {
        required.insert(0, optional.remove(0));
    }
    let difficulty = match args.difficulty {
        Level::Easy => Difficulty::Easy,
        Level::Medium => Difficulty::Medium,
        Level::Hard => Difficulty::Hard,
    };
    Ok(Request { houses, categories, difficulty, required, optional })
}

/// A user's values can be any words at all. Whatever does not read back as it was meant is put in exact notation.
fn make_readable(puzzle: &mut Puzzle, deadline: &Deadline) -> Result<(), Timeout> {
    let frame = list_lines(puzzle).join("\n");
    for at in 0..puzzle.clues.len() {
        let clue = &puzzle.clues[at];
        let text = format!(
            "There are {} houses.\n{frame}\n\n1. {}\n",
            puzzle.size(),
            clue_words(clue, &puzzle.notation())
        );
        let read = match read::puzzle(&text, deadline) {
            Err(Unread::Timeout) => return Err(Timeout),
            read => read.ok(),
        };
        let read = read.filter(|draft| {
            draft.doubts.is_empty()
                && draft.assumptions.is_empty()
                && draft.set_aside.is_empty()
                && draft.puzzle.follows.is_none()
                && draft.notes.is_empty()
                && draft.puzzle.clues.len() == 1
        });
        if !read.is_some_and(|draft| {
            generate::mean_the_same(puzzle, &clue.formula, &draft.puzzle.clues[0].formula)
        }) {
            puzzle.clues[at].words = Words::Exact { comment: clue_words(clue, &puzzle.notation()) };
        }
    }
    let draft = read::Draft::from(puzzle.clone());
    let readable = puzzle
        .questions
        .iter()
        .filter(|question| read::query(&draft, &question.text).ok().map(|read| read.0) == question.query)
        .cloned()
        .collect();
    puzzle.questions = readable;
    Ok(())
}

/// Two puzzles with the same lists and clues are the same, whatever the order and wording.
fn fingerprint(puzzle: &Puzzle) -> u64 {
    let hash = |item: &dyn Fn(&mut DefaultHasher)| {
        let mut hasher = DefaultHasher::new();
        item(&mut hasher);
        hasher.finish()
    };
    let lists = hash(&|hasher| puzzle.lists.iter().for_each(|list| list.values.hash(hasher)));
    puzzle.formulas().fold(lists, |all, formula| all.wrapping_add(hash(&|hasher| formula.hash(hasher))))
}

struct Made<'a> {
    puzzle: &'a Puzzle,
    solution: &'a Solution,
    seed: u64,
    difficulty: Difficulty,
}

impl Made<'_> {
    fn write(&self, args: &Generate, follows_another: bool, out: &mut dyn Write) -> io::Result<()> {
        let (puzzle, level) = (self.puzzle, self.difficulty.name());
        let title = format!("Zebra puzzle ({level}, seed {})", self.seed);
        let separator = if follows_another { "\n" } else { "" };
        let naming = Naming::new(puzzle);
        let answers = puzzle.questions.iter().filter_map(|question| {
            Some(naming.answer(&question.text, question.lookup()?.answer(self.solution)))
        });
        let (key, answers) = (Table::of(puzzle, self.solution), answers.collect_vec());
        match args.format {
            Sheet::Text => {
                write!(out, "{separator}# {title}\n{}", self.text("", |line| line.into()))?;
                let key = format!("Solution\n{}{}", key.text(Style::default()), answers.join("\n"));
                if args.solution {
                    writeln!(out, "\n{}", key.lines().map(|line| format!("# {line}")).join("\n"))
                } else {
                    Ok(())
                }
            }
            Sheet::Markdown => {
                let blank = Table::new(puzzle, |_, _| String::new());
                write!(out, "{separator}# {title}\n\n{}\n{}", self.text("- ", markdown), blank.markdown())?;
                if args.solution {
                    writeln!(out, "\n**Solution:**\n\n{}\n{}", key.markdown(), markdown(&answers.join("\n")))
                } else {
                    Ok(())
                }
            }
            Sheet::Json => {
                let queries = puzzle.questions.iter().map(|question| question.lookup());
                let answers = queries
                    .map(|query| Some(query::Answer::One(query?.answer(self.solution)).into()))
                    .collect_vec();
                let record = Record {
                    id: format!("{}x{}-{level}-{}", puzzle.size(), puzzle.lists.len(), self.seed),
                    text: self.text("", |line| line.into()),
                    solution: json::rows(puzzle, self.solution),
                    difficulty: level,
                    seed: self.seed,
                    answers: json::answers(puzzle, &answers),
                };
                json::write_line(out, &record)
            }
        }
    }

    fn text(&self, bullet: &str, escape: fn(&str) -> String) -> String {
        let (puzzle, notation, size) = (self.puzzle, self.puzzle.notation(), self.puzzle.size());
        let introduction = format!(
            "There are {size} houses in a row, numbered from the left. One person lives in each house.\nEach person has a different entry from each of these lists."
        );
        let blocks = [
            introduction,
            list_lines(puzzle).iter().map(|line| format!("{bullet}{}", escape(line))).join("\n"),
            puzzle
                .clues
                .iter()
                .map(|clue| format!("{}. {}", clue.label, escape(&clue_words(clue, &notation))))
                .join("\n"),
            puzzle.questions.iter().map(|question| escape(&question.text)).join("\n"),
        ];
        blocks.iter().filter(|block| !block.is_empty()).join("\n\n") + "\n"
    }
}
