//! The JSON that the commands share. Each command's own fields are in its file.

use std::io::{self, Write};

use itertools::Itertools;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;
use serde_json::{Value as Json, json};

use super::status::Status;
use crate::puzzle::{Puzzle, Question, Solution};
use crate::query::{Answer, Reply};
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
pub struct Report<'a> {
    /// This and the solutions are `None` where [`list`] has written them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<&'a Id>,
    pub status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<Vec<Vec<Row<'a>>>>,
    pub answers: Json,
    #[serde(flatten)]
    pub remarks: &'a Remarks,
    #[serde(flatten)]
    pub fields: Json,
}

/// What is told of a puzzle even if it gets no verdict.
#[derive(Default, Serialize)]
pub struct Remarks {
    /// What was assumed. Without JSON, they go to standard error.
    pub notes: Vec<String>,
    /// The labels of the clues that were not read with certainty.
    pub set_aside: Vec<String>,
    pub guessed: Vec<String>,
    /// Whether the clues are an assistant's.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub assisted: bool,
}

impl Remarks {
    pub fn new(draft: &Draft, assisted: bool) -> Self {
        Self {
            notes: draft.notes.clone(),
            set_aside: draft.set_aside.iter().map(|aside| aside.label.clone()).unique().collect(),
            guessed: draft.guesses.iter().map(|guess| draft.puzzle.label(guess.clue).into()).collect(),
            assisted,
        }
    }
}

/// Questions that the replies do not reach have no answer.
pub fn answers(puzzle: &Puzzle, replies: &[Option<Reply>]) -> Json {
    let answer = |(at, question): (usize, &Question)| {
        let answer = replies.get(at).and_then(Option::as_ref).map(|reply| &reply.answer);
        let mut fields =
            json!({"question": question.text, "answer": answer.and_then(|own| own.spelt(puzzle))});
        match answer {
            Some(Answer::Option { text, .. }) => fields["option"] = json!(text),
            Some(Answer::Fitting(letters)) => fields["fitting"] = json!(letters),
            _ => {}
        }
        fields
    };
    puzzle.questions.iter().enumerate().map(answer).collect()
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

/// Writes a solution as soon as it is found, since there may be any number. The first opens the puzzle's object.
pub fn list(out: &mut dyn Write, id: &Id, solution: &[Row], is_first: bool) -> io::Result<()> {
    let start = if is_first { format!("{{\"id\":{},\"solutions\":[", text(id)) } else { ",".into() };
    write!(out, "{start}{}", text(&solution))
}

/// Closes the object that [`list`] opened, with the rest of its fields.
pub fn end_list(out: &mut dyn Write, rest: &impl Serialize) -> io::Result<()> {
    writeln!(out, "],{}", &text(rest)[1..])
}

/// The value on one line.
pub fn text(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("a result is plain data");
    // JSON lets DEL and the C1 controls stand as they are, but a terminal acts on them. In an id, a tab or a line end may
    // stand between tokens, where an escape cannot.
    let escaped = |c: char| match c {
        '\t' | '\r' | '\n' => " ".into(),
        _ if c.is_control() => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    };
    // With no early exit, this test takes many bytes at a time.
    let is_plain = json.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~'));
    if !is_plain && json.contains(char::is_control) { json.chars().map(escaped).collect() } else { json }
}
