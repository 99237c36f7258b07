//! Rules as the parser takes them. It knows no English.
//!
//! They lie in a few flat tables with next to no pointers, which cost nothing until a run reads them.

use std::ops::Range;

use super::tree::{Class, Node};

/// A stretch of one of the tables.
pub type Part = Range<u16>;

pub enum Symbol {
    /// Any of these [`Rules::words`].
    Words(Part),
    Class(Class),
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
    /// An operator with this many arguments, which follow it in the table.
    Node(Node, u8),
}

pub struct Rule {
    pub phrase: u16,
    pub items: Part,
    /// Where it starts in [`Rules::templates`].
    pub meaning: u16,
    pub cost: u16,
}

pub struct Rules {
    /// The names of the phrases, with spaces between them.
    pub names: &'static str,
    /// The rules of each phrase.
    pub phrases: &'static [Part],
    pub rules: &'static [Rule],
    pub items: &'static [Item],
    /// The words that rules spell out, in the order of their numbers, with spaces between them.
    pub spellings: &'static str,
    /// Words, by their numbers.
    pub words: &'static [u16],
    pub templates: &'static [Template],
}

pub fn indices(part: &Part) -> Range<usize> {
    part.start.into()..part.end.into()
}

impl Rules {
    pub fn phrase(&self, name: &str) -> u16 {
        self.names.split_ascii_whitespace().position(|known| known == name).expect("the phrase is defined")
            as u16
    }

    /// Each word that rules spell out, with its number.
    pub fn spelt(&self) -> impl Iterator<Item = (&'static str, u16)> + use<> {
        self.spellings.split_ascii_whitespace().zip(0..)
    }

    pub fn items_of(&self, rule: &Rule) -> &[Item] {
        &self.items[indices(&rule.items)]
    }

    pub fn words_in(&self, part: &Part) -> &[u16] {
        &self.words[indices(part)]
    }
}
