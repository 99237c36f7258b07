//! The JSON that the commands share. Each command's own fields are in its file.

use std::io::{self, Write};

use itertools::Itertools;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::ser::Formatter;
use serde_json::value::RawValue;

use super::status::Status;
use crate::puzzle::{Puzzle, Question, Solution};
use crate::query::{self, Reply};
use crate::read::Draft;

/// Any JSON value, kept as it was written.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct Id(pub Box<RawValue>);

/// The text of a string. A lone surrogate, which a cut-off emoji leaves, loses only itself.
pub fn string(json: &RawValue) -> Option<String> {
    let bytes: serde_bytes::ByteBuf =
        serde_json::from_str(Some(json.get()).filter(|json| json.starts_with('"'))?).ok()?;
    let valid = |bytes: &[u8]| bytes.utf8_chunks().map(|chunk| chunk.valid()).collect();
    Some(String::from_utf8(bytes.into_vec()).unwrap_or_else(|error| valid(error.as_bytes())))
}

impl Id {
    pub fn new(name: &str) -> Self {
        Self(serde_json::value::to_raw_value(name).expect("a string is JSON"))
    }

    /// A string's own text, or else the JSON.
    pub fn name(&self) -> String {
        string(&self.0).unwrap_or_else(|| self.0.get().into())
    }
}

/// The result for one puzzle. `fields` are the command's own.
#[derive(Serialize)]
pub struct Report<'a, T> {
    pub id: &'a Id,
    pub status: Status,
    pub solutions: Vec<Vec<Row<'a>>>,
    #[serde(flatten)]
    pub remarks: Remarks<'a>,
    #[serde(flatten)]
    pub fields: T,
}

#[derive(Default, Serialize)]
pub struct Remarks<'a> {
    pub answers: Vec<Answer<'a>>,
    pub notes: Vec<String>,
    /// The labels of the clues that were not read with certainty.
    pub set_aside: Vec<String>,
    pub guessed: Vec<String>,
    /// Whether the clues are an assistant's.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub assisted: bool,
}

impl Remarks<'_> {
    /// With no answers yet.
    pub fn new(draft: &Draft, notes: &[String], assisted: bool) -> Self {
        Self {
            answers: Vec::new(),
            notes: notes.to_vec(),
            set_aside: draft.set_aside.iter().map(|aside| aside.label.clone()).unique().collect(),
            guessed: draft.guesses.iter().map(|guess| draft.puzzle.label(guess.clue).into()).collect(),
            assisted,
        }
    }
}

#[derive(Serialize)]
pub struct Answer<'a> {
    question: &'a str,
    answer: Option<String>,
    /// The text of the option whose letter is the answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    option: Option<String>,
    /// The letters of the options that fit, where there is not exactly one.
    #[serde(skip_serializing_if = "Option::is_none")]
    fitting: Option<Vec<String>>,
}

pub fn answers<'a>(puzzle: &'a Puzzle, replies: &[Option<Reply>]) -> Vec<Answer<'a>> {
    let answer = |(question, reply): (&'a Question, &Option<Reply>)| {
        let answer = reply.as_ref().map(|reply| &reply.answer);
        let (option, fitting) = match answer {
            Some(query::Answer::Option { text, .. }) => (Some(text.clone()), None),
            Some(query::Answer::Fitting(letters)) => (None, Some(letters.clone())),
            _ => (None, None),
        };
        let answer = answer.and_then(|answer| answer.spelt(puzzle));
        Answer { question: &question.text, answer, option, fitting }
    };
    puzzle.questions.iter().zip(replies).map(answer).collect()
}

/// One house's value for each category: an object whose keys keep their order.
pub struct Row<'a>(Vec<(&'a str, &'a str)>);

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}

pub fn rows<'a>(puzzle: &'a Puzzle, solution: &Solution) -> Vec<Row<'a>> {
    let cell =
        |house, category| (puzzle.list(category).name.as_str(), puzzle.name(solution.value(house, category)));
    puzzle
        .houses()
        .map(|house| Row(puzzle.categories().map(|category| cell(house, category)).collect()))
        .collect()
}

pub fn write_line(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    write(out, value).and_then(|()| writeln!(out))
}

fn write(out: &mut dyn Write, value: &(impl Serialize + ?Sized)) -> io::Result<()> {
    let mut json = Vec::with_capacity(1024);
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut json, Printable))?;
    out.write_all(&json)
}

/// JSON lets DEL and the C1 controls stand as they are, but a terminal acts on them.
struct Printable;

impl Formatter for Printable {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, mut text: &str) -> io::Result<()> {
        while let Some((at, control)) = text.char_indices().find(|(_, c)| c.is_control()) {
            write!(out, "{}\\u{:04x}", &text[..at], u32::from(control))?;
            text = &text[at + control.len_utf8()..];
        }
        out.write_all(text.as_bytes())
    }

    fn write_raw_fragment<W: Write + ?Sized>(&mut self, out: &mut W, json: &str) -> io::Result<()> {
        // These two can stand only between tokens, where an escape cannot.
        self.write_string_fragment(out, &json.replace(['\t', '\r'], " "))
    }
}

/// A [`Report`] whose solutions are written as they are found, since there may be any number of them.
/// Its status is known only at the end.
pub struct Listing<'a>(pub &'a mut dyn Write);

impl Listing<'_> {
    pub fn start(self, id: &Id, first: &[Row]) -> io::Result<()> {
        self.0.write_all(b"{\"id\":")?;
        write(self.0, id)?;
        self.0.write_all(b",\"solutions\":[")?;
        write(self.0, first)
    }

    pub fn add(self, solution: &[Row]) -> io::Result<()> {
        self.0.write_all(b",")?;
        write(self.0, solution)
    }

    pub fn end(self, status: Status, remarks: Remarks, fields: impl Serialize) -> io::Result<()> {
        #[derive(Serialize)]
        struct Rest<'a, T> {
            status: Status,
            #[serde(flatten)]
            remarks: Remarks<'a>,
            #[serde(flatten)]
            fields: T,
        }
        let mut rest = Vec::new();
        write_line(&mut rest, &Rest { status, remarks, fields })?;
        // The object is open already.
        self.0.write_all(b"],")?;
        self.0.write_all(&rest[1..])
    }
}
