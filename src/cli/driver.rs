//! Runs a command on each puzzle: reads it, keeps its time limit, and reports whatever goes wrong.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use itertools::Itertools;
use serde::Serialize;

use super::flags::{Format, Reading};
use super::input::{self, Case, Record, Source};
use super::json::{self, Id, Remarks, Report};
use super::recover::{Restated, next_step, recover};
use super::status::{Failure, Status};
use super::task::Task;
use super::terminal::{self, Stdout, Style, printable};
use super::{diagnostic, parallel, table};
use crate::deadline::Deadline;
use crate::life_1962;
use crate::puzzle::Solution;
use crate::read::{self, Draft, Error, Unread};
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

pub type Refused = fn(&mut dyn Write, Style, &str, Option<&Draft>, &[Error]) -> io::Result<()>;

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
    last: Mutex<Option<Arc<Settled>>>,
}

/// A text that has been read, and its solution if choosing a reading has found it.
struct Settled {
    text: String,
    draft: Draft,
    solved: Option<Solution>,
}

/// What is told of a puzzle even if it gets no verdict.
#[derive(Default)]
struct Account {
    /// The notes on what was set aside.
    asides: Vec<String>,
    remarks: Remarks<'static>,
    restated: Option<Restated>,
}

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
        terminal::tell(&styles[1].wrap("error: ", "--save keeps one puzzle, and this is several"));
        return Ok(Status::Error);
    }
    if !has_several || manner.streams || reading.interactive {
        for (at, case) in cases {
            let ended = driver.one(at, case, &mut stdout)?;
            stdout.flush().map(|()| finish(ended))?;
        }
        return Ok(highest);
    }
    let work = |(at, case): (usize, Case)| {
        let mut output = Vec::new();
        driver.one(at, case, &mut output).map(|ended| (output, ended))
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
    fn one(&self, at: usize, case: Case, out: &mut dyn Write) -> io::Result<(Status, String)> {
        let record = case.content.record();
        let (id, mut source) = input::decode(case.content, &case.origin);
        let name = printable(&id.name());
        if self.has_several && !self.manner.is_unheaded {
            self.heading(at, &name, out)?;
        }
        let file = (case.origin.line.is_none() && name != "-").then_some(name.as_str());
        let mut account = Account::default();
        let is_stdin_taken = self.manner.takes_stdin || case.origin.is_stdin();
        let ended = contained(|| {
            let source = source.as_mut().map_err(|error| error.clone())?;
            if let Source::Text(text) = source {
                *text = read::unwrapped(text);
                account.restated = recover(text, self.reading, is_stdin_taken)?;
                account.restated.iter().for_each(|restated| text.clone_from(&restated.text));
            }
            let saved = self.reading.save.as_deref().and_then(Path::to_str);
            let file = if account.restated.is_some() { saved } else { file };
            self.attempt(&id, record.as_deref(), file, source, out, &mut account)
        });
        let text = if let Ok(Source::Text(text)) = &source { text.as_str() } else { "" };
        let (status, errors) = match ended {
            Ok(status) => (status, Vec::new()),
            Err(Failure::Output(error)) => return Err(error),
            Err(Failure::Unread(Unread::Refused(errors))) => (Status::Error, errors),
            Err(Failure::Unread(Unread::Timeout)) => {
                let limit = self.reading.limits.timeout.as_secs_f64();
                let error = Error::whole(format!("no verdict within the time limit of {limit} s"));
                (Status::Timeout, vec![error.help(["allow longer with --timeout SECONDS".into()])])
            }
        };
        if self.manner.format == Format::Json {
            if !errors.is_empty() {
                let line = case.origin.line.filter(|_| source.is_err()).unwrap_or(1);
                let fields = NoVerdict {
                    lists: self.manner.lists.iter().map(|&list| (list, [])).collect(),
                    refusal: (status == Status::Error).then(|| Refusal::new(&errors, text, line)),
                };
                let remarks = std::mem::take(&mut account.remarks);
                json::write_line(out, &Report { id: &id, status, solutions: Vec::new(), remarks, fields })?;
            }
            account.remarks.notes.clear();
        } else if status == Status::Error {
            // The errors speak of those that matter.
            account.remarks.notes.retain(|note| !account.asides.contains(note));
        }
        let start = if self.has_several { format!("{name}: ") } else { String::new() };
        let note = |note| self.styles[1].wrap("note: ", &format!("{start}{note}"));
        let notes = account.remarks.notes.iter().map(note).join("");
        let mut origin = case.origin.to_string();
        if case.origin.line.is_some() && name != origin {
            origin += &format!(" ({name})");
        }
        let origin = if origin == "-" { "<stdin>" } else { &origin };
        let next = (status == Status::Error && !self.has_several && !errors.is_empty())
            .then(|| next_step(text, &errors, self.reading, file));
        let next =
            next.flatten().map(|step| self.styles[1].wrap("next: ", &printable(&step))).unwrap_or_default();
        Ok((status, notes + &diagnostic::draw(&errors, origin, text, self.styles[1]) + &next))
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

    fn attempt(
        &self,
        id: &Id,
        record: Option<&Record>,
        file: Option<&str>,
        source: &Source,
        out: &mut dyn Write,
        account: &mut Account,
    ) -> Result<Status, Failure> {
        let deadline = Deadline::after(self.reading.limits.timeout);
        let last = self.last.lock().ok().and_then(|last| last.clone());
        let last = last.filter(|last| matches!(source, Source::Text(text) if *text == last.text));
        let (mut draft, text) = match (source, &last) {
            (Source::BuiltIn, _) => (Draft::from(life_1962::puzzle()), ""),
            (Source::Text(text), Some(last)) => (last.draft.clone(), text.as_str()),
            (Source::Text(text), None) => match (read::draft(text, &deadline), self.manner.refused) {
                (Err(Unread::Refused(errors)), Some(print)) => {
                    print(out, self.styles[0], text, None, &errors)?;
                    return Err(errors.into());
                }
                (draft, _) => (draft?, text.as_str()),
            },
        };
        let mut settled = match &last {
            Some(last) => Ok(last.solved.clone()),
            None => readings::settle(&mut draft, deadline),
        };
        if self.manner.repeats
            && last.is_none()
            && let Ok(solved) = &settled
            && let Ok(mut last) = self.last.lock()
        {
            *last =
                Some(Arc::new(Settled { text: text.into(), draft: draft.clone(), solved: solved.clone() }));
        }
        if self.reading.strict && settled.is_ok() {
            settled = readings::admit(&draft, Claim::Certainty).map_err(Into::into).and(settled);
        }
        let is_assisted = account.restated.as_ref().is_some_and(|restated| restated.is_assisted);
        let assumptions = account.restated.take().map(|restated| restated.assumptions).unwrap_or_default();
        draft.notes.extend(
            assumptions.iter().map(|assumption| format!("it was assumed that {}", assumption.condition)),
        );
        draft.assumptions.extend(assumptions);
        account.remarks = Remarks::new(&draft, &draft.notes, is_assisted);
        account.asides = draft.set_aside.iter().map(readings::was_set_aside).collect();
        if let Err(Unread::Refused(errors)) = &settled {
            // A guess that lost to a rival is not listed.
            account.remarks.guessed.clear();
            self.manner
                .refused
                .map_or(Ok(()), |print| print(out, self.styles[0], text, Some(&draft), errors))?;
        }
        let is_built_in = matches!(source, Source::BuiltIn);
        (self.command)(&mut Task {
            id,
            record,
            draft: &draft,
            puzzle: &draft.puzzle,
            is_built_in,
            has_company: self.has_several,
            is_assisted,
            file: file.filter(|_| !is_built_in),
            text,
            deadline,
            style: self.styles[0],
            out,
            notes: &mut account.remarks.notes,
            solved: settled?,
        })
    }
}

/// A panic is the error of its own puzzle, so that a batch goes on.
fn contained(attempt: impl FnOnce() -> Result<Status, Failure>) -> Result<Status, Failure> {
    catch_unwind(AssertUnwindSafe(attempt))
        .unwrap_or_else(|_| Err(Error::whole("zebra failed on this puzzle; this is a fault in zebra").into()))
}

/// The JSON fields of a puzzle that was refused, or ran out of time.
#[derive(Serialize)]
struct NoVerdict<'a> {
    #[serde(flatten)]
    lists: BTreeMap<&'a str, [(); 0]>,
    #[serde(flatten)]
    refusal: Option<Refusal<'a>>,
}

/// The first error, and then all of them.
#[derive(Serialize)]
struct Refusal<'a> {
    error: &'a str,
    line: usize,
    errors: Vec<Fault<'a>>,
}

#[derive(Serialize)]
struct Fault<'a> {
    error: &'a str,
    line: usize,
    column: usize,
    help: &'a [String],
}

impl<'a> Refusal<'a> {
    /// `line` is the line to blame for an error that has no place in the text.
    fn new(errors: &'a [Error], text: &str, line: usize) -> Self {
        let fault = |error: &'a Error| {
            let (line, column) = error.span.map_or((line, 1), |span| diagnostic::place(span, text));
            Fault { error: &error.message, line, column, help: &error.help }
        };
        let errors = errors.iter().take(read::MAX_ERRORS).map(fault).collect_vec();
        Self { error: errors[0].error, line: errors[0].line, errors }
    }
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
