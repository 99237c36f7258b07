//! Runs a command on each puzzle: reads it, keeps its time limit, and reports whatever goes wrong.

use std::io::{self, IsTerminal, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::flags::{Format, Reading};
use super::input::{self, Case, Content};
use super::json::{self, Id, Remarks, Report};
use super::recover::{next_step, recover};
use super::status::{Failure, Status};
use super::task::Task;
use super::terminal::{self, Stdout, Style, printable};
use super::{diagnostic, parallel, table};
use crate::deadline::Deadline;
use crate::life_1962;
use crate::puzzle::Solution;
use crate::read::{self, Assumption, Draft, Error, Span, Unread};
use crate::readings::{self, Claim};

/// Each write wakes the reader, so a result that comes this soon after one waits for the next.
const WRITE_INTERVAL: Duration = Duration::from_millis(20);

/// How a command's results are set out.
#[derive(Clone, Copy, Default)]
pub struct Manner {
    pub format: Format,
    /// The lists that the command adds to the JSON, which a puzzle with no verdict has empty.
    pub lists: &'static [&'static str],
    /// One result may be of any length, so it is written as it comes.
    pub streams: bool,
    /// Whether puzzles go without their names above their results, though they are several.
    pub is_unheaded: bool,
    /// The headings of the one table of CSV that holds several puzzles.
    pub columns: &'static [&'static str],
    /// What to print of a text that is refused, given all that was read of it.
    pub refused: Option<Refused>,
    /// Whether the command itself reads standard input.
    pub takes_stdin: bool,
    /// Whether the same puzzle is likely to come again.
    pub repeats: bool,
    /// Whether the puzzles are in files and the results go to no terminal, so that they may be written several at a time.
    pub is_stored: bool,
}

pub type Refused = fn(Style, &str, Option<&Draft>, &[Error]) -> String;

impl Manner {
    pub fn new(format: impl Into<Format>) -> Self {
        Self { format: format.into(), ..Self::default() }
    }
}

pub type Command<'a> = &'a (dyn Fn(&mut Task) -> Result<Status, Failure> + Sync);

struct Driver<'a> {
    command: Command<'a>,
    reading: &'a Reading,
    manner: Manner,
    has_several: bool,
    /// For standard output and for standard error.
    styles: [Style; 2],
    /// A batch of answers has many in a row to one puzzle, and reading that takes longer than marking them.
    last: Mutex<Option<(String, Settled)>>,
}

/// A draft, and what came of settling it: its solution, if choosing a reading has found it.
type Settled = (Draft, Result<Option<Solution>, Unread>);

/// Returns the highest status.
pub fn run(paths: &[PathBuf], reading: &Reading, manner: Manner, command: Command) -> io::Result<Status> {
    if !paths.is_empty() && !reading.interactive {
        terminal::show_progress();
    }
    let is_stored = !io::stdout().is_terminal() && paths.iter().all(|path| path.is_file());
    run_on(input::cases(paths.to_vec()), paths.len() > 1, reading, Manner { is_stored, ..manner }, command)
}

/// As [`run`], for cases that have been found already.
pub fn run_on(
    cases: impl Iterator<Item = Case> + Send,
    has_several_files: bool,
    reading: &Reading,
    manner: Manner,
    command: Command,
) -> io::Result<Status> {
    let mut cases = cases.enumerate().peekable();
    let has_several = has_several_files || cases.peek().is_some_and(|(_, case)| case.origin.line.is_some());
    let styles = [Style::of(&io::stdout()), Style::of(&io::stderr())];
    let driver = Driver { command, reading, manner, has_several, styles, last: Mutex::default() };

    let (mut stdout, mut highest) = (Stdout::new(), Status::DONE);
    let mut finish = |(status, errors): (Status, String)| {
        terminal::tell(&errors);
        terminal::count_progress();
        highest = highest.max(status);
    };
    if has_several && reading.save.is_some() {
        terminal::say("error: ", "--save keeps one puzzle, and this is several");
        return Ok(Status::Error);
    }
    if !has_several || manner.streams || reading.interactive {
        for (at, case) in cases {
            let ended = driver.one(at, &case, &mut stdout)?;
            stdout.flush().map(|()| finish(ended))?;
        }
        return Ok(highest);
    }
    let work = |(at, case): (usize, Case)| {
        let mut output = Vec::new();
        driver.one(at, &case, &mut output).map(|ended| (output, ended))
    };
    let mut flushed = Instant::now();
    parallel::in_order(cases, parallel::jobs(reading.limits.jobs), work, |result| {
        let (output, ended) = result?;
        stdout.write_all(&output)?;
        if !manner.is_stored || !ended.1.is_empty() || flushed.elapsed() > WRITE_INTERVAL {
            flushed = stdout.flush().map(|()| Instant::now())?;
        }
        finish(ended);
        io::Result::Ok(())
    })?;
    stdout.flush().map(|()| highest)
}

impl Driver<'_> {
    /// Returns the status, and the text for standard error.
    fn one(&self, at: usize, case: &Case, out: &mut dyn Write) -> io::Result<(Status, String)> {
        let (id, source) = (case.id(), case.text());
        let name = printable(&id.name());
        if self.has_several && !self.manner.is_unheaded {
            self.heading(at, &name, out)?;
        }
        // A line of a batch that holds no text is itself to blame.
        let line = case.origin.line.filter(|_| source.is_err()).unwrap_or(1);
        // These are told even if it gets no verdict.
        let (mut text, mut remarks) = (String::new(), Remarks::default());
        let ended = contained(|| {
            text = read::unwrapped(&source?);
            self.attempt(case, &id, &mut text, out, &mut remarks)
        });
        let (status, errors) = match ended {
            Ok(status) => (status, Vec::new()),
            Err(Failure::Output(error)) => return Err(error),
            Err(Failure::Unread(Unread::Refused(errors))) => (Status::Error, errors),
            Err(Failure::Unread(Unread::Timeout)) => {
                let limit = self.reading.limits.timeout.as_secs_f64();
                let error = Error::whole(format!("no verdict within the time limit of {limit} s"));
                (Status::Timeout, vec![error.help(["allow longer with --timeout SECONDS"])])
            }
        };
        if self.manner.format == Format::Json {
            if !errors.is_empty() {
                let lists = self.manner.lists.iter().sorted().map(|&list| (list, json!([])));
                let refusal = (status == Status::Error).then(|| refusal(&errors, &text, line));
                let fields = Json::from_iter(lists.chain(refusal.into_iter().flatten()));
                let (id, solutions, answers) = (Some(&id), Some(Vec::new()), json!([]));
                let report = Report { id, status, solutions, answers, remarks: &remarks, fields };
                writeln!(out, "{}", json::text(&report))?;
            }
            remarks.notes.clear();
        }
        let start = if self.has_several { format!("{name}: ") } else { String::new() };
        let note = |note| self.styles[1].wrap("note: ", &format!("{start}{note}"));
        let notes = remarks.notes.iter().map(note).join("");
        let mut origin = case.origin.to_string();
        if case.origin.line.is_some() && name != origin {
            origin += &format!(" ({name})");
        }
        let origin = if origin == "-" { "<stdin>" } else { &origin };
        let mut told = notes + &diagnostic::draw(&errors, origin, &text, self.styles[1]);
        if status == Status::Error
            && !self.has_several
            && let Some(step) = next_step(&text, &errors, self.reading, case.origin.file().as_deref())
        {
            told += &self.styles[1].wrap("next: ", &printable(&step));
        }
        Ok((status, told))
    }

    /// Names one puzzle among several.
    fn heading(&self, at: usize, name: &str, out: &mut dyn Write) -> io::Result<()> {
        if at > 0 && matches!(self.manner.format, Format::Table | Format::Markdown) {
            writeln!(out)?;
        }
        match self.manner.format {
            Format::Table => writeln!(out, "{}", self.styles[0].bold(&format!("# {name}"))),
            Format::Markdown => writeln!(out, "## {}\n", table::markdown(name)),
            Format::Csv if at == 0 => {
                table::write_csv(out, &[self.manner.columns.iter().map(|&name| name.into()).collect()])
            }
            Format::Csv | Format::Json => Ok(()),
        }
    }

    /// A restatement takes the place of the `text`.
    fn attempt(
        &self,
        case: &Case,
        id: &Id,
        text: &mut String,
        out: &mut dyn Write,
        remarks: &mut Remarks,
    ) -> Result<Status, Failure> {
        let (origin, is_built_in) = (&case.origin, matches!(case.content, Content::BuiltIn));
        let (mut file, mut conditions, mut is_assisted) = (origin.file(), Vec::new(), false);
        if is_built_in {
            file = None;
        } else if let Some(new) = recover(text, self.reading, self.manner.takes_stdin || origin.is_stdin())? {
            ((*text, conditions), is_assisted) = (new, self.reading.assist.is_some());
            file = self.reading.save.as_deref().and_then(Path::to_str).map(String::from);
        }
        let mut show_refused = |draft: Option<&Draft>, errors: &[Error]| {
            self.manner
                .refused
                .map_or(Ok(()), |show| write!(out, "{}", show(self.styles[0], text, draft, errors)))
        };
        let deadline = Deadline::after(self.reading.limits.timeout);
        let read =
            if is_built_in { Ok((life_1962::puzzle().into(), Ok(None))) } else { self.read(text, deadline) };
        if let Err(Unread::Refused(errors)) = &read {
            show_refused(None, errors)?;
        }
        let (mut draft, mut settled) = read?;
        if self.reading.strict && settled.is_ok() {
            settled = readings::admit(&draft, Claim::Certainty).map_err(Into::into).and(settled);
        }
        for condition in conditions {
            draft.notes.push(format!("it was assumed that {condition}"));
            draft.assumptions.push(Assumption { span: Span::default(), condition });
        }
        *remarks = Remarks::new(&draft, is_assisted);
        if let Err(Unread::Refused(errors)) = &settled {
            // A guess that lost to a rival is not listed.
            remarks.guessed.clear();
            show_refused(Some(&draft), errors)?;
        }
        let ended = settled.map_err(Failure::from).and_then(|solved| {
            (self.command)(&mut Task {
                id,
                record: case.record(),
                draft: &draft,
                puzzle: &draft.puzzle,
                is_built_in,
                has_company: self.has_several,
                file: file.as_deref(),
                text,
                deadline,
                style: self.styles[0],
                out,
                remarks,
                solved,
            })
        });
        if self.manner.format != Format::Json && matches!(ended, Err(Failure::Unread(Unread::Refused(_)))) {
            // The errors speak of those that matter.
            let asides = draft.set_aside.iter().map(readings::was_set_aside).collect_vec();
            remarks.notes.retain(|note| !asides.contains(note));
        }
        ended
    }

    fn read(&self, text: &str, deadline: Deadline) -> Result<Settled, Unread> {
        let last = || self.last.lock().expect("no worker panicked");
        if let Some((_, settled)) = last().as_ref().filter(|last| last.0 == text) {
            return Ok(settled.clone());
        }
        let mut draft = read::draft(text, &deadline)?;
        let solved = readings::settle(&mut draft, deadline);
        if self.manner.repeats && solved.is_ok() {
            *last() = Some((text.into(), (draft.clone(), solved.clone())));
        }
        Ok((draft, solved))
    }
}

/// A panic is the error of its own puzzle, so that a batch goes on.
fn contained(attempt: impl FnOnce() -> Result<Status, Failure>) -> Result<Status, Failure> {
    catch_unwind(AssertUnwindSafe(attempt))
        .unwrap_or_else(|_| Err(Error::whole("zebra failed on this puzzle; this is a fault in zebra").into()))
}

/// The first error, and then all of them. `line` is the line to blame for one that has no place in the text.
fn refusal(errors: &[Error], text: &str, line: usize) -> [(&'static str, Json); 3] {
    let fault = |error: &Error| {
        let (line, column) = error.span.map_or((line, 1), |span| diagnostic::place(span, text));
        json!({"error": error.message, "line": line, "column": column, "help": error.help})
    };
    let all: Json = errors.iter().take(read::MAX_ERRORS).map(fault).collect();
    [("error", all[0]["error"].clone()), ("line", all[0]["line"].clone()), ("errors", all)]
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroUsize;
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use clap::Parser;

    use super::*;

    #[derive(Parser)]
    struct Flags {
        #[command(flatten)]
        reading: Reading,
    }

    #[test]
    fn a_panic_is_the_error_of_its_own_puzzle() {
        let (mut reading, tried) = (Flags::parse_from(["zebra"]).reading, AtomicUsize::new(0));
        reading.limits.jobs = NonZeroUsize::new(2);
        let command = |_: &mut Task| {
            assert_ne!(tried.fetch_add(1, SeqCst), 1);
            Ok(Status::DONE)
        };
        let cases = (0..4).flat_map(|_| input::cases(Vec::new()));
        let manner = Manner { is_unheaded: true, ..Manner::new(Format::Table) };
        let status = run_on(cases, true, &reading, manner, &command).unwrap();
        assert_eq!((status, tried.into_inner()), (Status::Error, 4));
    }
}
