//! Writes JSON objects a field at a time, so that a long list of solutions can stream.

use std::io::{self, Write};

use serde_json::{Value as Json, json};

use super::status::Status;
use crate::puzzle::{Puzzle, Solution, Subject};
use crate::read;

pub struct Object<'w> {
    out: &'w mut dyn Write,
}

/// Whether the text needs no escapes.
fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\')
}

/// JSON lets DEL and the C1 controls stand as they are, but a terminal acts on them.
fn write_value(out: &mut dyn Write, value: &Json) -> io::Result<()> {
    if let Some(text) = value.as_str().filter(|text| is_plain(text)) {
        return ["\"", text, "\""].into_iter().try_for_each(|part| out.write_all(part.as_bytes()));
    }
    let text = value.to_string();
    let mut rest = text.as_str();
    while let Some((at, control)) = rest.char_indices().find(|(_, c)| c.is_control()) {
        write!(out, "{}\\u{:04x}", &rest[..at], u32::from(control))?;
        rest = &rest[at + control.len_utf8()..];
    }
    out.write_all(rest.as_bytes())
}

impl<'w> Object<'w> {
    pub fn start(out: &'w mut dyn Write, id: &Json) -> io::Result<Self> {
        out.write_all(b"{\"id\":")?;
        write_value(out, id).map(|()| Self { out })
    }

    /// Goes on with an object that was started on this writer.
    pub fn resume(out: &'w mut dyn Write) -> Self {
        Self { out }
    }

    /// Writes the key. The caller writes the value.
    pub fn key(&mut self, key: &str) -> io::Result<&mut dyn Write> {
        [",\"", key, "\":"].into_iter().try_for_each(|part| self.out.write_all(part.as_bytes()))?;
        Ok(self.out)
    }

    pub fn field(&mut self, key: &str, value: impl Into<Json>) -> io::Result<()> {
        write_value(self.key(key)?, &value.into())
    }

    pub fn status(&mut self, status: Status) -> io::Result<()> {
        [",\"status\":\"", status.name(), "\""]
            .into_iter()
            .try_for_each(|part| self.out.write_all(part.as_bytes()))
    }

    /// The answers, and then the notes.
    pub fn remarks(
        &mut self,
        puzzle: &Puzzle,
        answers: &[Option<Subject>],
        notes: &[String],
    ) -> io::Result<()> {
        if answers.is_empty() && notes.is_empty() {
            return self.out.write_all(b",\"answers\":[],\"notes\":[]");
        }
        self.answers(puzzle, answers)?;
        self.field("notes", notes)
    }

    pub fn solutions(&mut self, puzzle: &Puzzle, solutions: &[Solution]) -> io::Result<()> {
        let out = self.key("solutions")?;
        list(out, solutions, |out, solution| rows(out, puzzle, solution))
    }

    pub fn answers(&mut self, puzzle: &Puzzle, answers: &[Option<Subject>]) -> io::Result<()> {
        let answer = |(question, answer): (&crate::puzzle::Question, &Option<Subject>)| json!({"question": question.text, "answer": answer.map(|answer| puzzle.spell(answer))});
        self.field("answers", puzzle.questions.iter().zip(answers).map(answer).collect::<Json>())
    }

    pub fn end(self) -> io::Result<()> {
        self.out.write_all(b"}\n")
    }
}

fn list<T>(
    out: &mut dyn Write,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut dyn Write, T) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    for (at, item) in items.into_iter().enumerate() {
        out.write_all(if at > 0 { b"," } else { b"" })?;
        write(out, item)?;
    }
    out.write_all(b"]")
}

/// A solution as a list of rows. The reader lets no control character into a name, but for white space.
pub fn rows(out: &mut dyn Write, puzzle: &Puzzle, solution: &Solution) -> io::Result<()> {
    let mut rows = rows_with(puzzle, solution, |out, name| out.extend(name.as_bytes()));
    // Names seldom need escapes, and one count shows whether any does: a cell has four quotes of its own.
    if read::count_signs(&rows, b"\"\\\t\n") != 4 * puzzle.size() * puzzle.lists.len() {
        rows = rows_with(puzzle, solution, |out, name| {
            let quoted = Json::from(name).to_string();
            out.extend(&quoted.as_bytes()[1..quoted.len() - 1]);
        });
    }
    out.write_all(&rows)
}

/// `spell` writes what goes between a name's quotes.
fn rows_with(puzzle: &Puzzle, solution: &Solution, spell: impl Fn(&mut Vec<u8>, &str)) -> Vec<u8> {
    let mut rows = Vec::with_capacity(1000);
    for house in puzzle.houses() {
        rows.extend(if house.index() == 0 { b"[{\"" } else { b",{\"" });
        for (category, list) in puzzle.categories().zip(&puzzle.lists) {
            spell(&mut rows, &list.name);
            rows.extend(b"\":\"");
            spell(&mut rows, &list.values[solution.value(house, category).place()]);
            rows.extend(b"\",\"");
        }
        rows.truncate(rows.len() - 2);
        rows.push(b'}');
    }
    rows.push(b']');
    rows
}
