//! The rules of puzzle English, each beside its meaning. They are data, in the `.rules` files here.
//!
//! A phrase's name stands alone on a line, with its rules indented below it:
//!
//! ```text
//! Clause
//!   if Clause ,? then Clause  => if($1, $2)  +1
//! ```
//!
//! - An item is a `Phrase`, a [`Class`] in capitals, or words such as `left|right`. It may end in `?`, `*` or `+`.
//! - `$1` is the first item that is a phrase, a class, or words marked with `@`.
//! - With no `=>`, a rule means its only such item, or `nil` if it has none or several.
//! - `+1` is a cost: the reading is less usual, and counts only where no cheaper one makes sense.
//!
//! `ground` gives each node of a meaning its sense.

use std::sync::LazyLock;

use foldhash::{HashMap, HashMapExt};
use itertools::Itertools;
use smallvec::SmallVec;

use super::rules::{Item, Rule, Rules, Symbol, Template};
use super::sieve::Sieve;

const FILES: [&str; 6] = [
    include_str!("clause.rules"),
    include_str!("verb.rules"),
    include_str!("noun.rules"),
    include_str!("relation.rules"),
    include_str!("truth.rules"),
    include_str!("question.rules"),
];

/// The senses that the lattice gives to words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// A listed value.
    Value,
    /// A listed value as a verb: "paints".
    Doing,
    /// An amount that may be a listed value, or a house's number.
    Figure,
    /// A number with its unit, a time or a date.
    Amount,
    /// A whole number with no unit.
    Number,
    Ordinal,
    /// A noun or an adjective.
    Noun,
    Person,
    /// What places or times are counted in.
    Step,
    Time,
    Title,
    Adverb,
    /// A verb in its base, present or past form.
    Verb,
    /// A participle, or an adjective that works as one.
    Part,
    /// A verb that compares: "beat".
    Passes,
    Says,
    /// A comparative, a superlative, and the adjective of either.
    More,
    Most,
    Adjective,
    /// Any word but one on the truth of the clues.
    Any,
    /// Such a word that names no value.
    Word,
    /// Such a word that relates nothing.
    Plain,
    /// A `Word` that is no hedge.
    Sober,
    /// No word: the place before a comma, a bracket or the end.
    End,
}

/// In the order of [`Class`].
#[rustfmt::skip]
const CLASSES: [&str; 24] = [
    "VALUE", "DOING", "FIGURE", "AMOUNT", "NUMBER", "ORDINAL", "NOUN", "PERSON", "STEP", "TIME", "TITLE", "ADVERB",
    "VERB", "PART", "PASSES", "SAYS", "MORE", "MOST", "ADJECTIVE", "ANY", "WORD", "PLAIN", "SOBER", "END",
];

/// Nearly every sentence has these, so the sieve does not look for them.
const COMMON: [Class; 8] =
    [Class::Value, Class::Noun, Class::Verb, Class::Any, Class::Word, Class::Plain, Class::Sober, Class::End];
const COMMON_WORDS: [&str; 3] = ["the", "is", "of"];

/// In a meaning, these are nouns like any other.
const KINDS_OF_NOUN: [&str; 3] = ["PERSON", "STEP", "TIME"];

pub struct Grammar {
    pub rules: Rules,
    pub sieve: Sieve,
    phrases: HashMap<&'static str, u16>,
    /// The words that rules spell out, each with its number.
    pub words: HashMap<&'static str, u16>,
}

pub static GRAMMAR: LazyLock<Grammar> = LazyLock::new(Grammar::load);

impl Grammar {
    pub fn phrase(&self, name: &str) -> u16 {
        self.phrases[name]
    }

    fn load() -> Self {
        let lines = FILES.iter().flat_map(|file| file.lines());
        let lines = lines.filter(|line| line.trim_ascii_start().starts_with(|c| c != '#')).collect_vec();
        let mut loader = Loader {
            rules: Rules {
                classes: CLASSES.map(|name| if KINDS_OF_NOUN.contains(&name) { "NOUN" } else { name }).into(),
                phrases: Vec::new(),
                rules: Vec::with_capacity(lines.len()),
                items: Vec::with_capacity(4 * lines.len()),
                words: Vec::with_capacity(4 * lines.len()),
                templates: Vec::with_capacity(4 * lines.len()),
                ops: Vec::new(),
            },
            phrases: lines.iter().copied().filter(|line| !line.starts_with(' ')).zip(0..).collect(),
            words: HashMap::with_capacity(896),
            ops: HashMap::with_capacity(200),
        };
        for line in lines {
            if line.starts_with(' ') {
                loader.rule(line);
            } else {
                let next = loader.rules.rules.len() as u16;
                loader.rules.phrases.push(next..next);
            }
        }
        let Loader { rules, phrases, words, .. } = loader;
        let common = COMMON.iter().map(|&class| 1 << class as u32).sum();
        let sieve = Sieve::new(&rules, words.len(), common, COMMON_WORDS.map(|word| words[word]));
        Self { rules, sieve, phrases, words }
    }
}

struct Loader {
    rules: Rules,
    phrases: HashMap<&'static str, u16>,
    words: HashMap<&'static str, u16>,
    ops: HashMap<&'static str, u8>,
}

impl Loader {
    /// Adds a rule to the latest phrase.
    fn rule(&mut self, line: &'static str) {
        let costed = line.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix(" +");
        let cost = costed.map_or(0, |rest| line[rest.len() + 1..].parse().expect("a cost is a number"));
        let line = costed.unwrap_or(line);
        let (items, meaning) = line.split_once('>').map_or((line, None), |(items, meaning)| {
            (items.strip_suffix('=').expect("only an arrow has a `>`"), Some(meaning))
        });
        let (start, template) = (self.rules.items.len(), self.rules.templates.len() as u16);
        items.split_ascii_whitespace().for_each(|text| self.item(text));
        let items = &self.rules.items[start..];
        let kept: SmallVec<[_; 8]> = items.iter().positions(|item| item.is_kept).collect();
        match (meaning, &kept[..]) {
            (Some(mut meaning), _) => self.template(&mut meaning, &kept),
            (None, &[only]) if !items[only].repeats => self.rules.templates.push(Template::Item(only as u8)),
            (None, _) => self.template(&mut "nil", &[]),
        }
        let (phrase, items) = (self.rules.phrases.len() - 1, start as u16..self.rules.items.len() as u16);
        self.rules.phrases[phrase].end += 1;
        self.rules.rules.push(Rule { phrase: phrase as u16, items, meaning: template, cost });
    }

    fn item(&mut self, text: &'static str) {
        let name = text.strip_suffix(['?', '*', '+']).unwrap_or(text);
        let is_named = name.starts_with(|c: char| c.is_ascii_uppercase());
        let symbol = if !is_named {
            let start = self.rules.words.len() as u16;
            for word in name.strip_prefix('@').unwrap_or(name).split(['|']) {
                let next = self.words.len() as u16;
                self.rules.words.push(*self.words.entry(word).or_insert(next));
            }
            Symbol::Words(start..self.rules.words.len() as u16)
        } else if let Some(&phrase) = self.phrases.get(name) {
            Symbol::Phrase(phrase)
        } else {
            let class = CLASSES.iter().position(|&class| class == name);
            Symbol::Class(class.unwrap_or_else(|| panic!("the rules do not define {name}")) as u8)
        };
        let (is_optional, repeats) = (text.ends_with(['?', '*']), text.ends_with(['*', '+']));
        self.rules.items.push(Item {
            symbol,
            is_optional,
            repeats,
            is_kept: is_named || name.starts_with('@'),
        });
    }

    /// Reads `op(a, b)`, `op` or `$1` from the start of the text.
    fn template(&mut self, text: &mut &'static str, kept: &[usize]) {
        let (name, rest) =
            text.split_at(text.bytes().take_while(|byte| !matches!(byte, b'(' | b',' | b')')).count());
        let (name, at, mut count) = (name.trim_ascii(), self.rules.templates.len(), 0);
        *text = rest;
        if let Some(number) = name.strip_prefix('$').and_then(|number| number.parse::<usize>().ok()) {
            return self.rules.templates.push(Template::Item(kept[number - 1] as u8));
        }
        let op = *self.ops.entry(name).or_insert_with(|| {
            self.rules.ops.push(name);
            (self.rules.ops.len() - 1).try_into().expect("a byte numbers the nodes of meanings")
        });
        self.rules.templates.push(Template::Node(op, 0));
        if text.starts_with('(') {
            while !text.starts_with(')') {
                *text = &text[1..];
                self.template(text, kept);
                count += 1;
            }
            *text = &text[1..];
        }
        self.rules.templates[at] = Template::Node(op, count);
    }
}
