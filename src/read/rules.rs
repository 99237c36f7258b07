//! Rules as the parser takes them. It knows no English.
//!
//! They lie in a few flat tables, which is what lets a run on one puzzle load them quickly.

use std::ops::Range;

/// A stretch of one of the tables.
pub type Part = Range<u16>;

pub enum Symbol {
    /// Any of these [`Rules::words`].
    Words(Part),
    /// An index into [`Rules::classes`].
    Class(u8),
    /// An index into [`Rules::phrases`].
    Phrase(u16),
}

pub struct Item {
    pub symbol: Symbol,
    pub is_optional: bool,
    pub repeats: bool,
    /// Whether the rule's meaning can refer to it.
    pub is_kept: bool,
}

/// A piece of a rule's meaning.
pub enum Template {
    /// What the rule's item with this index matched: `nil` if it is absent, and every match if it repeats.
    Item(u8),
    /// One of [`Rules::ops`] with this many arguments, which follow it in the table.
    Node(u8, u8),
}

pub struct Rule {
    pub phrase: u16,
    pub items: Part,
    /// Where it starts in [`Rules::templates`].
    pub meaning: u16,
    pub cost: u16,
}

pub struct Rules {
    /// What a leaf of each class of senses is called.
    pub classes: Vec<&'static str>,
    /// The rules of each phrase.
    pub phrases: Vec<Part>,
    pub rules: Vec<Rule>,
    pub items: Vec<Item>,
    /// Words, by their numbers.
    pub words: Vec<u16>,
    pub templates: Vec<Template>,
    /// What the nodes of meanings are called.
    pub ops: Vec<&'static str>,
}

pub fn indices(part: &Part) -> Range<usize> {
    part.start.into()..part.end.into()
}

impl Rules {
    pub fn items_of(&self, rule: &Rule) -> &[Item] {
        &self.items[indices(&rule.items)]
    }

    pub fn words_in(&self, part: &Part) -> &[u16] {
        &self.words[indices(part)]
    }
}
