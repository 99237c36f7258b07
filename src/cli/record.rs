//! One line of a batch, as JSON.

use std::fmt;

use serde_core::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::Value as Json;

use super::terminal::printable;

/// The fields that are used. The rest, such as an answer key, are passed over without being built.
#[derive(Default)]
pub struct Record {
    pub id: Json,
    text: Json,
    puzzle: Json,
}

impl Record {
    /// An error says why the line is not a JSON object.
    pub fn parse(line: &str) -> Result<Self, String> {
        serde_json::from_str(line).map_err(|_| match serde_json::from_str::<Json>(line) {
            Ok(_) => "it is not an object".into(),
            Err(error) => printable(&error.to_string()).replace("line 1 ", ""),
        })
    }

    pub fn take_text(&mut self) -> Option<String> {
        [&mut self.text, &mut self.puzzle].into_iter().find_map(|field| match field.take() {
            Json::String(text) => Some(text),
            _ => None,
        })
    }
}

impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Record {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut fields: M) -> Result<Self, M::Error> {
        while let Some(key) = fields.next_key()? {
            match key {
                Key::Id => self.id = fields.next_value()?,
                Key::Text => self.text = fields.next_value()?,
                Key::Puzzle => self.puzzle = fields.next_value()?,
                Key::Other => _ = fields.next_value::<IgnoredAny>()?,
            }
        }
        Ok(self)
    }
}

enum Key {
    Id,
    Text,
    Puzzle,
    Other,
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_str(Self::Other)
    }
}

impl Visitor<'_> for Key {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a key")
    }

    fn visit_str<E>(self, key: &str) -> Result<Self, E> {
        Ok(match key {
            "id" => Self::Id,
            "text" => Self::Text,
            "puzzle" => Self::Puzzle,
            _ => Self::Other,
        })
    }
}
