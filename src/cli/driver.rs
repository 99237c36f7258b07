//! Runs a command on each puzzle: reads it, keeps its time limit, and reports whatever goes wrong.

use std::cell::LazyCell;
use std::collections::HashMap;
use std::io::{self, Write};
use std::path::PathBuf;

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::args::{Limits, TextOrJson};
use super::input::{self, Case, Source};
use super::json::Object;
use super::status::{Failure, Status};
use super::terminal::{self, Stdout, Style, printable};
use super::{diagnostic, held, parallel};
use crate::constraint::Engine;
use crate::deadline::{Deadline, Timeout};
use crate::puzzle::{Puzzle, Solution, Subject, Verdict};
use crate::read::{self, Draft, Error};
use crate::{life_1962, readings};

/// How a command's results are set out.
#[derive(Clone, Copy)]
pub struct Manner {
    /// For JSON: the lists that the command adds, which a puzzle with no verdict has empty.
    pub json: Option<&'static [&'static str]>,
    /// Among several puzzles, what goes before the name of each.
    pub heading: Option<&'static str>,
    /// One result may be of any length, so it is never held back.
    pub streams: bool,
}

impl Manner {
    pub fn text_or_json(format: TextOrJson, lists: &'static [&'static str]) -> Self {
        let is_json = format == TextOrJson::Json;
        Self { json: is_json.then_some(lists), heading: (!is_json).then_some("# "), streams: false }
    }
}

/// One puzzle, read and ready for a command.
pub struct Task<'a> {
    pub id: &'a Json,
    pub puzzle: &'a Puzzle,
    pub is_built_in: bool,
    /// The file to name in a hint at another command.
    pub file: Option<&'a str>,
    /// The story that was left out.
    pub skipped: &'a [read::Span],
    pub text: &'a str,
    /// The wordings that have two meanings.
    pub doubts: &'a [read::Doubt],
    pub deadline: Deadline,
    pub style: Style,
    pub out: &'a mut dyn Write,
    /// What was assumed. They go into JSON, or else to standard error.
    pub notes: &'a mut Vec<String>,
    /// The only solution, if choosing a reading has found it already.
    pub solved: Option<Solution>,
}

impl Task<'_> {
    pub fn verdict(&mut self) -> Result<Verdict, Failure> {
        let verdict = self.solved.clone().map_or_else(
            || Engine::new(self.puzzle, self.deadline)?.verdict(),
            |only| Ok(Verdict::Unique(only)),
        )?;
        verdict.solutions().iter().try_for_each(|solution| verify(self.puzzle, solution))?;
        Ok(verdict)
    }

    /// For each question, the answer that every solution gives.
    pub fn answers(&self, verdict: &Verdict) -> Result<Vec<Option<Subject>>, Timeout> {
        let queries = self.puzzle.questions.iter().map(|question| question.query);
        match verdict {
            Verdict::Multiple([known, _]) if !self.puzzle.questions.is_empty() => {
                let mut engine = Engine::new(self.puzzle, self.deadline)?;
                let answer = |query| Ok((query, engine.forced_answer(query, known)?));
                let answers: HashMap<_, _> = queries.clone().flatten().unique().map(answer).try_collect()?;
                Ok(queries.map(|query| answers[&query?]).collect())
            }
            _ => Ok(queries.map(|query| Some(query?.answer(verdict.solutions().first()?))).collect()),
        }
    }

    /// Starts the JSON object with the fields that every command has.
    pub fn start_json(&mut self, verdict: &Verdict) -> Result<Object<'_>, Failure> {
        let answers = self.answers(verdict)?;
        Ok(self.start_json_with(verdict.into(), verdict.solutions(), &answers)?)
    }

    pub fn start_json_with(
        &mut self,
        status: Status,
        solutions: &[Solution],
        answers: &[Option<Subject>],
    ) -> io::Result<Object<'_>> {
        let mut object = Object::start(self.out, self.id)?;
        object.status(status)?;
        object.solutions(self.puzzle, solutions)?;
        object.remarks(self.puzzle, answers, self.notes)?;
        Ok(object)
    }

    pub fn say(&mut self, start: &str, text: &str) -> io::Result<()> {
        self.out.write_all(self.style.wrap(start, text).as_bytes())
    }

    /// `zebra check puzzle.txt`, for a hint.
    pub fn command_line(&self, command: &str) -> String {
        let file =
            self.file.map(|file| if file.contains(' ') { format!(" '{file}'") } else { format!(" {file}") });
        format!("`zebra {command}{}`", file.unwrap_or_default())
    }
}

/// No solution is shown unchecked.
pub fn verify(puzzle: &Puzzle, solution: &Solution) -> Result<(), Error> {
    let fault =
        || Error::whole("a solution failed its own check, so none is shown; this is a fault in zebra");
    puzzle.is_solved_by(solution).then_some(()).ok_or_else(fault)
}

pub type Command<'a> = &'a (dyn Fn(&mut Task) -> Result<Status, Failure> + Sync);

struct Driver<'a> {
    command: Command<'a>,
    limits: &'a Limits,
    manner: Manner,
    has_several: bool,
    /// For standard output and for standard error.
    styles: [Style; 2],
}

/// Returns the highest status.
pub fn run(paths: Vec<PathBuf>, limits: &Limits, manner: Manner, command: Command) -> io::Result<Status> {
    let has_several_paths = paths.len() > 1;
    let mut cases = input::cases(paths).enumerate().peekable();
    let has_several = has_several_paths || cases.peek().is_some_and(|(_, case)| case.origin.line.is_some());
    let driver = Driver {
        command,
        limits,
        manner,
        has_several,
        styles: [Style::of(&io::stdout()), Style::of(&io::stderr())],
    };
    if !cases.peek().is_some_and(|(_, case)| matches!(case.content, input::Content::BuiltIn)) {
        terminal::show_progress();
    }

    let mut highest = Status::DONE;
    let mut finish = |(status, errors): (Status, String)| {
        terminal::tell(&errors);
        terminal::count_progress();
        highest = highest.max(status);
    };
    if !has_several || manner.streams {
        let mut stdout = Stdout::new();
        for (at, case) in cases {
            let ended = driver.one(at, case, &mut stdout)?;
            stdout.flush().map(|()| finish(ended))?;
        }
        return Ok(highest);
    }
    let work = |(at, case): (usize, Case)| {
        let (mut output, may_wait) = (Vec::with_capacity(1000), case.has_follower);
        driver.one(at, case, &mut output).map(|ended| (output, ended, may_wait))
    };
    parallel::in_order(cases, parallel::jobs(limits.jobs), work, |result| {
        let (output, ended, may_wait) = result?;
        held::write(&output, may_wait && ended.1.is_empty()).map(|()| finish(ended))
    })?;
    held::write(&[], false).map(|()| highest)
}

impl Driver<'_> {
    /// Returns the status, and the text for standard error.
    fn one(&self, at: usize, case: Case, out: &mut dyn Write) -> io::Result<(Status, String)> {
        let (id, source) = input::decode(case.content, &case.origin);
        let name = LazyCell::new(|| printable(&id.as_str().map_or_else(|| id.to_string(), String::from)));
        if let Some(start) = self.manner.heading.filter(|_| self.has_several) {
            let name =
                if start.starts_with("##") { super::table::markdown(&name) + "\n" } else { name.clone() };
            writeln!(
                out,
                "{}{}",
                if at > 0 { "\n" } else { "" },
                self.styles[0].bold(&format!("{start}{name}"))
            )?;
        }
        let file = (case.origin.line.is_none() && *name != "-").then(|| name.as_str());
        let mut notes = Vec::new();
        let ended = source
            .as_ref()
            .map_err(|error| error.clone().into())
            .and_then(|source| self.attempt(&id, file, source, out, &mut notes));

        let text = if let Ok(Source::Text(text)) = &source { text.as_str() } else { "" };
        let (status, errors) = match ended {
            Ok(status) => (status, Vec::new()),
            Err(Failure::Output(error)) => return Err(error),
            Err(Failure::Refused(errors)) => (Status::Error, errors),
            Err(Failure::Timeout) => {
                let message =
                    format!("no verdict within the time limit of {} s", self.limits.timeout.as_secs_f64());
                (
                    Status::Timeout,
                    vec![Error::whole(message).help(["allow longer with --timeout SECONDS".into()])],
                )
            }
        };
        if let Some(lists) = self.manner.json {
            if !errors.is_empty() {
                let line = case.origin.line.filter(|_| source.is_err()).unwrap_or(1);
                write_failure(Object::start(out, &id)?, status, (&errors, text, line), &notes, lists)?;
            }
            notes.clear();
        }
        if notes.is_empty() && errors.is_empty() {
            return Ok((status, String::new()));
        }
        let start = if self.has_several { format!("{}: ", *name) } else { String::new() };
        let notes =
            notes.iter().map(|note| self.styles[1].wrap("note: ", &format!("{start}{note}"))).join("");
        let mut origin = case.origin.to_string();
        if case.origin.line.is_some() && *name != origin {
            origin += &format!(" ({})", *name);
        }
        let origin = if origin == "-" { "<stdin>" } else { &origin };
        Ok((status, notes + &diagnostic::draw(&errors, origin, text, self.styles[1])))
    }

    fn attempt(
        &self,
        id: &Json,
        file: Option<&str>,
        source: &Source,
        out: &mut dyn Write,
        notes: &mut Vec<String>,
    ) -> Result<Status, Failure> {
        let deadline = Deadline::with_reminder(self.limits.timeout, held::PATIENCE, held::hurry);
        let (mut draft, text) = match source {
            Source::BuiltIn => (Draft::from(life_1962::puzzle()), ""),
            Source::Text(text) => (read::puzzle(text.clone())?, text.as_str()),
        };
        let solved = readings::settle(&mut draft, deadline)?;
        notes.append(&mut draft.notes);
        let is_built_in = matches!(source, Source::BuiltIn);
        let (puzzle, doubts, style, file) =
            (&draft.puzzle, &draft.doubts, self.styles[0], file.filter(|_| !is_built_in));
        let skipped = &draft.skipped;
        (self.command)(&mut Task {
            id,
            puzzle,
            is_built_in,
            file,
            skipped,
            text,
            doubts,
            deadline,
            style,
            out,
            notes,
            solved,
        })
    }
}

/// `line` is the line to blame for an error that has no place in the text.
fn write_failure(
    mut object: Object,
    status: Status,
    (errors, text, line): (&[Error], &str, usize),
    notes: &[String],
    lists: &[&str],
) -> io::Result<()> {
    object.status(status)?;
    ["solutions", "answers"].iter().chain(lists).try_for_each(|list| object.field(list, json!([])))?;
    object.field("notes", notes)?;
    if status == Status::Error {
        let place = |error: &Error| error.span.map_or((line, 1), |span| diagnostic::place(span, text));
        let describe = |error: &Error| json!({"error": error.message, "line": place(error).0, "column": place(error).1, "help": error.help});
        object.field("error", errors[0].message.as_str())?;
        object.field("line", place(&errors[0]).0)?;
        object.field("errors", errors.iter().take(read::MAX_ERRORS).map(describe).collect::<Json>())?;
    }
    object.end()
}
