//! Answers as they are stored: batches in JSON Lines, JSON or CSV, chat messages, and puzzles that are kept apart.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{anyhow, ensure};
use itertools::Itertools;
use serde_json::Value as Json;
use serde_json::value::RawValue;

use super::input::{self, Case, Cases, Content, Record};
use super::marking;
use crate::read::{self, Error, quote};

/// The answers in a file. One that is no batch has no line in its origin.
pub fn cases(path: &Path, field: &str, expects_batch: bool) -> Cases {
    // An answer may be JSON too, but it has no puzzle and no id. zebra's own results have their solutions.
    let is_record = |line: &str| {
        let has = |name: &str| line.contains(&format!("\"{name}\""));
        expects_batch
            || has("text") && (has(field) || !has("solution")) && !has("solutions")
            || has("puzzle")
            || has("id") && has(field) && !has("solutions")
    };
    let (cases, field) = (input::cases_in(path, is_record), field.to_owned());
    Box::new(cases.flat_map(move |case| {
        let Content::File(bytes) = &case.content else { return vec![case] };
        match records(&read::characters(bytes), &field) {
            Some(records) => (1..).zip(records).map(|(at, record)| case.part(at, record)).collect(),
            None => vec![case],
        }
    }))
}

/// The records of a JSON array, of several lines of JSON, or of a CSV, if each has the field.
fn records(text: &str, field: &str) -> Option<Vec<Record>> {
    let lines = || {
        let all = text.lines().filter(|line| !line.trim().is_empty()).map(serde_json::from_str);
        all.collect::<Result<Vec<_>, _>>().ok().filter(|all| all.len() > 1)
    };
    let rows = || {
        let delimiter = [b',', b';', b'\t']
            .into_iter()
            .rev()
            .max_by_key(|&byte| text.lines().next().map(|line| line.matches(char::from(byte)).count()))?;
        let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(text.as_bytes());
        let heads = reader.headers().ok().filter(|heads| heads.len() > 1)?.clone();
        let name = |head: &str| {
            if head.trim().eq_ignore_ascii_case(field) { field.to_owned() } else { head.trim().into() }
        };
        reader.records().map(|row| Some(Record::of(heads.iter().map(name).zip(&row.ok()?)))).collect()
    };
    let all: Vec<Record> = serde_json::from_str(text).ok().or_else(lines).or_else(rows)?;
    (!all.is_empty() && all.iter().all(|record| record.field(field).is_some())).then_some(all)
}

/// The answer in a field: a string, the assistant's last text among messages or their parts, or else the JSON.
pub fn said(record: &Record, field: &str) -> Option<String> {
    fn text(json: &Json) -> Option<String> {
        let all = json.as_array().map_or(&[][..], Vec::as_slice);
        if all.iter().any(|message| message.get("role").is_some()) {
            let own = all.iter().rev().filter(|message| message["role"] == "assistant");
            return Some(own.filter_map(text).find(|text| !text.is_empty()).unwrap_or_default());
        }
        if all.iter().any(|part| part.get("type").is_some() && part.get("text").is_some()) {
            let is_text = |part: &&Json| part["type"].as_str().is_some_and(|kind| kind.ends_with("text"));
            return Some(all.iter().filter(is_text).filter_map(|part| part["text"].as_str()).join("\n"));
        }
        let role = json.get("role")?;
        let content = json["content"].as_str().map(String::from).or_else(|| text(&json["content"]));
        Some(content.filter(|_| role == "assistant").unwrap_or_default())
    }
    let json = record.json(field).map(RawValue::get).filter(|json| !json.starts_with('"'));
    json.and_then(|json| text(&serde_json::from_str(json).ok()?)).or_else(|| record.field(field))
}

/// What `PUZZLE` holds, for a batch of answers.
pub enum Puzzles {
    One(String),
    ById(HashMap<String, String>),
}

impl Puzzles {
    pub fn new(path: &Path) -> anyhow::Result<Self> {
        let mut all = HashMap::new();
        for case in input::cases_in(path, |_| true) {
            if case.origin.line.is_none() {
                return marking::text(&case, "puzzle").map(Self::One);
            }
            let (id, origin) = (case.id().name(), &case.origin);
            let text = case.text().map_err(|error| anyhow!("{origin}: {}", error.message))?;
            ensure!(!all.contains_key(&id), "{origin}: a second puzzle has the id {}", quote(&id));
            all.insert(id, text);
        }
        Ok(Self::ById(all))
    }

    /// Gives an answer its puzzle.
    pub fn attach(&self, case: &mut Case) {
        let Content::Line(record) = &mut case.content else { return };
        let id = record.field("id").unwrap_or_default();
        let text = match self {
            Self::One(text) => Some(text),
            Self::ById(all) => all.get(&id),
        };
        match text {
            Some(text) => record.set_puzzle(text),
            None => {
                case.content =
                    Content::Unreadable(Error::whole(format!("no puzzle has the id {}", quote(&id))))
            }
        }
    }
}
