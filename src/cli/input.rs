//! Finds the puzzles in files, batches and standard input, without holding more than one at a time.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value as Json;

use super::record::Record;
use crate::life_1962;
use crate::read::{self, Error};

/// JSON may spend six bytes on one of the text.
const MAX_LINE: usize = 4 * read::MAX_BYTES;

/// One puzzle, not yet read.
pub struct Case {
    pub origin: Origin,
    pub content: Content,
    /// Whether the next line of its batch has arrived. If not, the sender may be waiting for this result.
    pub has_follower: bool,
}

impl Case {
    fn alone(file: &str, content: Content) -> Self {
        Self { origin: Origin { file: file.into(), line: None }, content, has_follower: false }
    }
}

/// A file's name, and in a batch, a line's number.
pub struct Origin {
    file: Arc<str>,
    pub line: Option<usize>,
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
        return only(life_1962::ID, Content::BuiltIn);
    }
    Box::new(paths.into_iter().flat_map(|path| {
        let name = path.to_string_lossy();
        open(&path, &name).unwrap_or_else(|error| only(&name, unreadable(&error)))
    }))
}

fn only(file: &str, content: Content) -> Cases {
    Box::new([Case::alone(file, content)].into_iter())
}

fn unreadable(error: &io::Error) -> Content {
    let cause = error.to_string();
    let cause = cause.split(" (os error").next().unwrap_or_default().to_lowercase();
    Content::Unreadable(Error::whole(format!("cannot read the file: {cause}")))
}

fn stream(path: &Path) -> io::Result<Stream> {
    let source: Box<dyn Read + Send> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    Ok(BufReader::with_capacity(1 << 15, source))
}

fn whole(stream: Stream) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(read::MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

/// One file as one case, whatever it holds.
pub fn file(path: &Path) -> Case {
    let content = stream(path).and_then(whole).map_or_else(|error| unreadable(&error), Content::File);
    Case::alone(&path.to_string_lossy(), content)
}

fn open(path: &Path, name: &str) -> io::Result<Cases> {
    let mut stream = stream(path)?;
    let start = stream.fill_buf()?;
    let is_json = read::characters(&start[..start.len().min(64)])
        .trim_start_matches(['\u{feff}', ' ', '\n', '\r'])
        .strip_prefix('{')
        .is_some_and(|rest| rest.trim_start().starts_with('"'));
    let is_batch = is_json
        || !start.is_empty()
            && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("jsonl"));
    if !is_batch {
        return Ok(only(name, Content::File(whole(stream)?)));
    }
    // A line end is one byte, or in UTF-16, two.
    let ending: &[u8] = match read::utf16_order(start) {
        Some(unit) if unit([1, 0]) == 1 => b"\n\0",
        Some(_) => b"\0\n",
        None => b"\n",
    };
    let is_stored = path != Path::new("-") && path.is_file();
    let mut batch = Batch { file: name.into(), stream: Some(stream), ending, is_stored, line: 0 }.peekable();
    Ok(if batch.peek().is_some() { Box::new(batch) } else { only(name, Content::File(Vec::new())) })
}

fn is_blank(line: &[u8]) -> bool {
    !line.starts_with(b"{")
        && read::characters(line).chars().all(|c| c.is_whitespace() || matches!(c, '\0' | '\u{feff}'))
}

struct Batch {
    file: Arc<str>,
    /// `None` after an error.
    stream: Option<Stream>,
    ending: &'static [u8],
    /// It is a plain file, so reading it waits for nobody.
    is_stored: bool,
    line: usize,
}

impl Batch {
    /// The next line, or `None` for one past the limit.
    fn read_line(stream: &mut Stream, ending: &[u8]) -> io::Result<Option<Vec<u8>>> {
        if let ([end], buffered) = (ending, stream.buffer())
            && let Some(at) = read::find_sign(buffered, &[*end])
        {
            let line = buffered[..=at].to_vec();
            stream.consume(line.len());
            return Ok(Some(line));
        }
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
            let content = match Self::read_line(self.stream.as_mut()?, self.ending) {
                Ok(Some(line)) if line.is_empty() => return None,
                Ok(Some(line)) if is_blank(&line) => {
                    continue;
                }
                Ok(Some(line)) => Content::Line(line),
                Ok(None) => Content::Unreadable(read::too_long()),
                Err(error) => {
                    self.stream = None;
                    unreadable(&error)
                }
            };
            let origin = Origin { file: self.file.clone(), line: Some(self.line) };
            let has_follower = self.stream.as_ref().map(Stream::buffer).is_some_and(|next| {
                next.starts_with(b"{")
                    && self.ending.len() == 1
                    && (self.is_stored || read::find_sign(next, b"\n").is_some())
            });
            return Some(Case { origin, content, has_follower });
        }
    }
}

/// A case's id in JSON, and its text.
pub fn decode(content: Content, origin: &Origin) -> (Json, Result<Source, Error>) {
    let origin = || Json::String(origin.to_string());
    let line = match content {
        Content::BuiltIn => return (origin(), Ok(Source::BuiltIn)),
        Content::File(bytes) => return (origin(), read::decode(&bytes).map(Source::Text)),
        Content::Unreadable(error) => return (origin(), Err(error)),
        Content::Line(line) => line,
    };
    let record = match Record::parse(read::characters(&line).trim_start_matches('\u{feff}')) {
        Ok(record) => record,
        Err(cause) => {
            let message = format!("this line of the batch is not a JSON object: {cause}");
            return (origin(), Err(Error::whole(message)));
        }
    };
    let missing = || Error::whole("this line of the batch has no string in \"text\" or \"puzzle\"");
    let source = record.text.ok_or_else(missing).and_then(read::clean).map(Source::Text);
    (if record.id.is_null() { origin() } else { record.id }, source)
}
