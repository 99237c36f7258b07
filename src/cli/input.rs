//! Finds the puzzles in files, batches and standard input, without holding more than one at a time.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use super::terminal::printable;
use crate::life_1962;
use crate::read::{self, Error};

/// JSON may spend six bytes on one of the text.
const MAX_LINE: usize = 4 * read::MAX_BYTES;

/// One puzzle, not yet read.
pub struct Case {
    /// The file's name, or for a line of a batch, the file's name and the line's number.
    pub origin: String,
    pub batch_line: Option<usize>,
    pub content: Content,
}

pub enum Content {
    BuiltIn,
    File(Vec<u8>),
    Line(Vec<u8>),
    Unreadable(Error),
}

pub enum Source {
    BuiltIn,
    Text(String),
}

type Stream = BufReader<Box<dyn Read + Send>>;
type Cases = Box<dyn Iterator<Item = Case> + Send>;

/// The puzzles that the paths hold, in order. With no path, the built-in one.
pub fn cases(paths: Vec<PathBuf>) -> Cases {
    if paths.is_empty() {
        return Box::new(
            [Case { origin: life_1962::ID.into(), batch_line: None, content: Content::BuiltIn }].into_iter(),
        );
    }
    Box::new(paths.into_iter().flat_map(|path| {
        let origin = path.to_string_lossy().into_owned();
        open(&path, &origin).unwrap_or_else(|error| Box::new([unreadable(origin, None, &error)].into_iter()))
    }))
}

fn unreadable(origin: String, batch_line: Option<usize>, error: &io::Error) -> Case {
    let cause = error.to_string();
    let cause = cause.split(" (os error").next().unwrap_or_default().to_lowercase();
    Case {
        origin,
        batch_line,
        content: Content::Unreadable(Error::whole(format!("cannot read the file: {cause}"))),
    }
}

fn stream(path: &Path) -> io::Result<Stream> {
    Ok(BufReader::new(if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path)?)
    }))
}

fn whole(stream: Stream) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(read::MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

/// One file as one case, whatever it holds.
pub fn file(path: &Path) -> Case {
    let origin = path.to_string_lossy().into_owned();
    match stream(path).and_then(whole) {
        Ok(bytes) => Case { origin, batch_line: None, content: Content::File(bytes) },
        Err(error) => unreadable(origin, None, &error),
    }
}

fn open(path: &Path, origin: &str) -> io::Result<Cases> {
    let mut stream = stream(path)?;
    let start = stream.fill_buf()?;
    let is_json = read::characters(&start[..start.len().min(64)])
        .trim_start_matches(['\u{feff}', ' ', '\n', '\r'])
        .strip_prefix('{')
        .is_some_and(|rest| rest.trim_start().starts_with('"'));
    let is_batch = is_json
        || !start.is_empty()
            && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("jsonl"));
    let origin = origin.to_owned();
    if !is_batch {
        return Ok(Box::new(
            [Case { origin, batch_line: None, content: Content::File(whole(stream)?) }].into_iter(),
        ));
    }
    // A line end is one byte, or in UTF-16, two.
    let ending: &[u8] = match read::utf16_order(start) {
        Some(unit) if unit([1, 0]) == 1 => b"\n\0",
        Some(_) => b"\0\n",
        None => b"\n",
    };
    let mut batch = Batch { origin, stream: Some(stream), ending, line: 0 }.peekable();
    let empty =
        Case { origin: path.to_string_lossy().into(), batch_line: None, content: Content::File(Vec::new()) };
    Ok(if batch.peek().is_some() { Box::new(batch) } else { Box::new([empty].into_iter()) })
}

fn is_blank(line: &[u8]) -> bool {
    !line.contains(&b'{')
        && read::characters(line).chars().all(|c| c.is_whitespace() || matches!(c, '\0' | '\u{feff}'))
}

struct Batch {
    origin: String,
    /// `None` after an error.
    stream: Option<Stream>,
    ending: &'static [u8],
    line: usize,
}

impl Batch {
    /// The next line, or `None` for one past the limit.
    fn read_line(stream: &mut Stream, ending: &[u8]) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        while !(line.ends_with(ending) && line.len() % ending.len() == 0) {
            let room = (MAX_LINE - line.len()) as u64;
            if room == 0 {
                return stream.skip_until(b'\n').map(|_| None);
            }
            if stream.by_ref().take(room).read_until(ending[ending.len() - 1], &mut line)? == 0 {
                break;
            }
        }
        Ok(Some(line))
    }
}

impl Iterator for Batch {
    type Item = Case;

    fn next(&mut self) -> Option<Case> {
        loop {
            self.line += 1;
            let (origin, batch_line) = (format!("{}:{}", self.origin, self.line), Some(self.line));
            let content = match Self::read_line(self.stream.as_mut()?, self.ending) {
                Ok(Some(line)) if line.is_empty() => return None,
                Ok(Some(line)) if is_blank(&line) => {
                    continue;
                }
                Ok(Some(line)) => Content::Line(line),
                Ok(None) => Content::Unreadable(read::too_long()),
                Err(error) => {
                    self.stream = None;
                    return Some(unreadable(origin, batch_line, &error));
                }
            };
            return Some(Case { origin, batch_line, content });
        }
    }
}

/// A case's id in JSON, and its text.
pub fn decode(content: Content, origin: &str) -> (Json, Result<Source, Error>) {
    let line = match content {
        Content::BuiltIn => return (origin.into(), Ok(Source::BuiltIn)),
        Content::File(bytes) => return (origin.into(), read::decode(&bytes).map(Source::Text)),
        Content::Unreadable(error) => return (origin.into(), Err(error)),
        Content::Line(line) => line,
    };
    let mut object = match serde_json::from_str(read::characters(&line).trim_start_matches('\u{feff}')) {
        Ok(Json::Object(object)) => object,
        other => {
            let cause = other.err().map_or("it is not an object".into(), |error| {
                printable(&error.to_string()).replace("line 1 ", "")
            });
            return (
                origin.into(),
                Err(Error::whole(format!("this line of the batch is not a JSON object: {cause}"))),
            );
        }
    };
    let id = object.remove("id").filter(|id| !id.is_null()).unwrap_or_else(|| origin.into());
    match ["text", "puzzle"].into_iter().filter_map(|key| object.remove(key)).find(Json::is_string) {
        Some(Json::String(text)) => (id, read::clean(text).map(Source::Text)),
        _ => (id, Err(Error::whole("this line of the batch has no string in \"text\" or \"puzzle\""))),
    }
}
