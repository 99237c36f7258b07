//! Finds the puzzles in files, batches and standard input, without holding more than one at a time.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytes;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::json::Id;
use super::terminal::printable;
use crate::life_1962;
use crate::read::{self, Error};

/// JSON may spend six bytes on one of the text.
const MAX_LINE: usize = 4 * read::MAX_BYTES;

/// One puzzle, not yet read.
pub struct Case {
    pub origin: Origin,
    pub content: Content,
}

impl Case {
    /// One of the records that its file holds, counted from 1.
    pub fn part(&self, at: usize, record: Record) -> Self {
        Self {
            origin: Origin { file: self.origin.file.clone(), line: Some(at) },
            content: Content::Line(record),
        }
    }

    fn alone(file: &str, content: Content) -> Self {
        Self { origin: Origin { file: file.into(), line: None }, content }
    }

    pub fn record(&self) -> Option<&Record> {
        if let Content::Line(record) = &self.content { Some(record) } else { None }
    }

    /// Its record's id, or else its origin.
    pub fn id(&self) -> Id {
        let own = self.record().and_then(|record| record.json("id")).filter(|id| id.get() != "null");
        own.map_or_else(|| Id::new(&self.origin.to_string()), |id| Id(id.to_owned()))
    }

    /// The built-in puzzle has an empty one.
    pub fn text(&self) -> Result<String, Error> {
        match &self.content {
            Content::BuiltIn => Ok(String::new()),
            Content::File(bytes) => read::decode(bytes),
            Content::Line(record) => record.puzzle(),
            Content::Unreadable(error) => Err(error.clone()),
        }
    }
}

/// A file's name, and in a batch, a line's number.
pub struct Origin {
    file: Arc<str>,
    pub line: Option<usize>,
}

impl Origin {
    /// The name by which another command would find this puzzle alone.
    pub fn file(&self) -> Option<String> {
        (self.line.is_none() && &*self.file != "-").then(|| printable(&self.file))
    }

    pub fn is_stdin(&self) -> bool {
        is_stdin(Path::new(&*self.file))
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.file)?;
        self.line.map_or(Ok(()), |line| write!(out, ":{line}"))
    }
}

pub enum Content {
    BuiltIn,
    File(Vec<u8>),
    Line(Record),
    Unreadable(Error),
}

pub type Cases = Box<dyn Iterator<Item = Case> + Send>;

/// The puzzles that the paths hold, in order. With no path, the built-in one.
pub fn cases(paths: Vec<PathBuf>) -> Cases {
    if paths.is_empty() {
        return only(life_1962::ID, Content::BuiltIn);
    }
    Box::new(paths.into_iter().flat_map(|path| cases_in(&path, |_| true)))
}

/// What one file holds. Unless its name says so, it is a batch if its first line is JSON that passes the test.
pub fn cases_in(path: &Path, starts_batch: impl Fn(&str) -> bool) -> Cases {
    let name = path.to_string_lossy();
    open(path, &name, starts_batch).unwrap_or_else(|error| only(&name, unreadable(&error)))
}

fn only(file: &str, content: Content) -> Cases {
    Box::new([Case::alone(file, content)].into_iter())
}

fn unreadable(error: &io::Error) -> Content {
    let cause = error.to_string();
    let cause = cause.split(" (os error").next().unwrap_or_default().to_lowercase();
    Content::Unreadable(Error::whole(format!("cannot read the file: {cause}")))
}

/// Text with a byte-order mark comes out as UTF-8, so a line always ends in one byte. Other bytes pass as they are.
fn stream(path: &Path) -> io::Result<impl BufRead + Send + use<>> {
    let source: Box<dyn Read + Send> =
        if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    Ok(BufReader::new(DecodeReaderBytes::new(source)))
}

fn whole(stream: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(read::MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// One file as one case, whatever it holds.
pub fn file(path: &Path) -> Case {
    let content = stream(path).and_then(whole).map_or_else(|error| unreadable(&error), Content::File);
    Case::alone(&path.to_string_lossy(), content)
}

fn open(path: &Path, name: &str, starts_batch: impl Fn(&str) -> bool) -> io::Result<Cases> {
    let (mut stream, mut start) = (stream(path)?, Vec::new());
    // No more than the first line with words is read, since a sender may be waiting for its result.
    let mut opening = stream.by_ref().take(read::MAX_BYTES as u64);
    while opening.read_until(b'\n', &mut start)? > 0 && start.len() < 64 && start.trim_ascii().len() < 2 {}
    let is_json =
        start.trim_ascii().strip_prefix(b"{").is_some_and(|rest| rest.trim_ascii().starts_with(b"\""));
    let is_batch = is_json && starts_batch(&String::from_utf8_lossy(&start))
        || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("jsonl"));
    let stream = io::Cursor::new(start).chain(stream);
    if !is_batch {
        return Ok(only(name, Content::File(whole(stream)?)));
    }
    let mut batch = batch(name.into(), stream).peekable();
    Ok(if batch.peek().is_some() { Box::new(batch) } else { only(name, Content::File(Vec::new())) })
}

fn is_blank(line: &[u8]) -> bool {
    !line.starts_with(b"{")
        && String::from_utf8_lossy(line).chars().all(|c| c.is_whitespace() || matches!(c, '\0' | '\u{feff}'))
}

/// The next line, or `None` for one past the limit.
fn read_line(stream: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    stream.by_ref().take(MAX_LINE as u64).read_until(b'\n', &mut line)?;
    if line.len() == MAX_LINE && !line.ends_with(b"\n") {
        return stream.skip_until(b'\n').map(|_| None);
    }
    Ok(Some(line))
}

fn batch(file: Arc<str>, mut stream: impl BufRead) -> impl Iterator<Item = Case> {
    let lines = std::iter::repeat_with(move || read_line(&mut stream)).take_while_inclusive(Result::is_ok);
    let lines = lines.take_while(|line| !matches!(line, Ok(Some(line)) if line.is_empty()));
    (1..).zip(lines).filter_map(move |(at, line)| {
        let content = match line {
            Ok(Some(line)) if is_blank(&line) => return None,
            Ok(Some(line)) => Record::new(&line).map_or_else(Content::Unreadable, Content::Line),
            Ok(None) => Content::Unreadable(read::too_long()),
            Err(error) => unreadable(&error),
        };
        Some(Case { origin: Origin { file: file.clone(), line: Some(at) }, content })
    })
}

/// One line of a batch.
#[derive(Deserialize)]
pub struct Record(BTreeMap<String, Box<RawValue>>);

impl Record {
    fn new(line: &[u8]) -> Result<Self, Error> {
        let fault =
            |cause: &str| Error::whole(format!("this line of the batch is not a JSON object: {cause}"));
        let line = str::from_utf8(line)
            .map_err(|_| Error::whole("this line of the batch is not UTF-8, as JSON must be"))?;
        match line.trim_start_matches('\u{feff}').trim_end() {
            line if line.contains('\0') => Err(read::not_text()),
            line if !line.trim_start().starts_with('{') => Err(fault("it does not start with {")),
            line => serde_json::from_str(line)
                .map_err(|error| fault(&printable(&error.to_string()).replace("line 1 ", ""))),
        }
    }

    pub fn of<'a>(fields: impl Iterator<Item = (String, &'a str)>) -> Self {
        Self(fields.map(|(name, text)| (name, Id::new(text).0)).collect())
    }

    pub fn json(&self, name: &str) -> Option<&RawValue> {
        self.0.get(name).map(|json| &**json)
    }

    /// A string's own text, or else the JSON.
    pub fn field(&self, name: &str) -> Option<String> {
        self.0.get(name).map(|json| Id(json.clone()).name())
    }

    /// Gives it this puzzle, in place of any that it has.
    pub fn set_puzzle(&mut self, text: &str) {
        self.0.insert("text".into(), Id::new(text).0);
    }

    /// Either field may be of another type, and is then passed over.
    fn puzzle(&self) -> Result<String, Error> {
        let string = |name: &str| super::json::string(self.0.get(name)?);
        let missing = || Error::whole("this line of the batch has no string in \"text\" or \"puzzle\"");
        read::clean(&string("text").or_else(|| string("puzzle")).ok_or_else(missing)?)
    }
}
