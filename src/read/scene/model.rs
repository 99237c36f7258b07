//! What a text declares, as data.

use itertools::Itertools;

use crate::puzzle::{Category, List, MAX_SIZE, Number, UNNAMED, Value};
use crate::read::error::{Error, Span, quote};
use crate::read::lexicon::measure::Dimensions;

/// What a list has for a place with nobody in it.
pub const VACANT: &str = "vacant";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Row,
    Circle,
    Rows(usize),
    Floors,
    Race,
    Queue,
    /// Events, one after another.
    Sequence,
}

/// The layout that a story sets out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Places {
    /// Singular, in lower case: house, seat, floor.
    pub noun: Option<String>,
    pub kind: Kind,
    pub is_numbered: bool,
    /// Place 1 is the rightmost, or left and right are reversed.
    pub from_right: bool,
    /// To those who face south, the east is on the left.
    pub from_east: bool,
    pub from_top: bool,
    pub from_back: bool,
    pub faces_out: bool,
    pub anticlockwise: bool,
    /// Of two rows that face each other, the one whose left is the reader's right, from 1.
    pub turned_row: Option<usize>,
    /// Each is a noun, such as "door", and the number of the place that is nearest to it.
    pub landmarks: Vec<(String, usize)>,
    /// Words for the first place and the last, which is blank where the rows are only `ranked`: "most expensive" and "least expensive".
    pub ends: Option<[String; 2]>,
    /// The amount that the clues rank the rows by, the greatest first, where nothing else gives them an order.
    pub ranked: Dimensions,
}

/// Some values that the story calls by one word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    /// In lower case: woman, women.
    pub words: Vec<String>,
    pub members: Vec<Value>,
}

/// Those whom the story puts in one of several rows.
#[derive(Clone, Debug)]
pub struct Seated {
    pub span: Span,
    /// From 1.
    pub row: usize,
    pub members: Vec<Value>,
}

/// What became of a sentence that is no clue or question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Title,
    List,
    /// It sets the layout, the numbering or the like.
    Scene,
    /// It has no part in the puzzle.
    Story,
}

#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub lists: Vec<List>,
    /// For each list, the words that introduced it: "Each person has a favourite drink".
    pub intros: Vec<String>,
    /// The stated number of houses, seats or people.
    pub houses: Option<usize>,
    /// The category in "Rows follow Price.", or a list of the places themselves.
    pub follows: Option<Category>,
    pub counted_from: Option<Value>,
    /// `None` if the text sets out no layout.
    pub places: Option<Places>,
    pub groups: Vec<Group>,
    pub seated: Vec<Seated>,
    pub vacant: Option<Value>,
    /// Whether a line of notation sets out several rows.
    pub is_in_rows: bool,
    /// The sentences and lines that hold no fact beyond what is here.
    pub declared: Vec<(Span, Fate)>,
    /// Words such as "left" that the text explains, each with whether it means directly so.
    pub glosses: Vec<(String, bool)>,
    /// Other words for a value.
    pub aliases: Vec<(String, Value)>,
    /// Whether any clue is set apart from the story, by a number, a heading or a line of its own.
    pub has_marked_clues: bool,
    /// A person whom the story names beside its list, and who may have a place too.
    pub bystander: Option<Span>,
    /// Whether some of the lists were worked out from the clues.
    pub is_inferred: bool,
    pub notes: Vec<String>,
    /// What its lists rest on, each in words that follow "if".
    pub assumed: Vec<(Span, String)>,
}

/// The list that the text gives at `span`.
pub fn list(name: String, values: Vec<String>, span: Span) -> Result<List, Error> {
    if let Some(twice) = values.iter().filter(|value| *value != UNNAMED).duplicates().next() {
        return Err(Error::at(span, format!("{} is listed twice in {name}", quote(twice))));
    }
    let past_limit =
        || Error::at(span, format!("an amount in this list is past the limit: {}", Number::LIMIT));
    List::new(name, values).ok_or_else(past_limit)
}

impl Scene {
    /// The number of rows, or 0 while that is not known.
    pub fn size(&self) -> usize {
        self.lists.first().map(|list| list.values.len()).or(self.houses).unwrap_or(0)
    }

    /// Adds a list that the text gives at `span`.
    pub fn add(
        &mut self,
        name: String,
        values: Vec<String>,
        intro: String,
        span: Span,
    ) -> Result<Category, Error> {
        if values.len() > MAX_SIZE {
            let why = format!("this list has more values than the limit of {MAX_SIZE} houses");
            return Err(Error::at(span, why));
        }
        self.lists.push(list(name, values, span)?);
        self.intros.push(intro);
        Ok(Category::at(self.lists.len() - 1))
    }

    /// Whether the word means directly so, if the text says. What it says of left holds of right too.
    pub fn means_directly(&self, word: &str) -> Option<bool> {
        let is_side = |word: &str| matches!(word, "left" | "right");
        let own = self.glosses.iter().find(|gloss| gloss.0 == word);
        own.or_else(|| self.glosses.iter().find(|gloss| is_side(&gloss.0) && is_side(word)))
            .map(|gloss| gloss.1)
    }

    /// Whether a sentence holds no fact beyond the scene.
    pub fn declares(&self, sentence: Span) -> bool {
        let before = &self.declared[..self.declared.partition_point(|(own, _)| own.start <= sentence.start)];
        before.iter().rev().take(3).any(|(own, _)| sentence.end <= own.end)
    }
}
