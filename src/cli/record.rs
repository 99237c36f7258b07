//! One line of a batch, as JSON.

use std::fmt;

use serde_core::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::Value as Json;

use super::terminal::printable;

/// The fields that are used.
#[derive(Default)]
pub struct Record {
    pub id: Json,
    /// The string in "text", or else in "puzzle".
    pub text: Option<String>,
}

impl Record {
    /// An error says why the line is not a JSON object.
    pub fn parse(line: &str) -> Result<Self, String> {
        let mut json = serde_json::Deserializer::from_str(line);
        let usual = json
            .deserialize_map(Self::default())
            .ok()
            .filter(|record| record.text.is_some() && json.end().is_ok());
        usual.map_or_else(|| Self::parse_whole(line), Ok)
    }

    #[cold]
    fn parse_whole(line: &str) -> Result<Self, String> {
        match serde_json::from_str(line) {
            Ok(Json::Object(mut object)) => {
                let text = ["text", "puzzle"].into_iter().find_map(|key| object.get(key)?.as_str());
                Ok(Self { text: text.map(String::from), id: object.remove("id").unwrap_or_default() })
            }
            Ok(_) => Err("it is not an object".into()),
            Err(error) => Err(printable(&error.to_string()).replace("line 1 ", "")),
        }
    }
}

/// Reads an object whose "text" and "puzzle", if it has them, are strings. Other fields, such as an
/// answer key, are passed over without being built.
impl<'de> Visitor<'de> for Record {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut fields: M) -> Result<Self, M::Error> {
        let mut puzzle = None;
        while let Some(key) = fields.next_key()? {
            match key {
                "id" => self.id = fields.next_value()?,
                "text" => self.text = Some(fields.next_value_seed(AsText)?),
                "puzzle" => puzzle = Some(fields.next_value_seed(AsText)?),
                _ => _ = fields.next_value::<IgnoredAny>()?,
            }
        }
        Ok(Self { text: self.text.or(puzzle), ..self })
    }
}

/// Copies a string once, straight to where it is kept.
struct AsText;

impl<'de> DeserializeSeed<'de> for AsText {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<String, D::Error> {
        json.deserialize_str(self)
    }
}

impl Visitor<'_> for AsText {
    type Value = String;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a string")
    }

    fn visit_str<E>(self, text: &str) -> Result<String, E> {
        Ok(text.into())
    }
}
