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

/// In a meaning, these are nouns like any other.
const KINDS_OF_NOUN: [&str; 3] = ["PERSON", "STEP", "TIME"];

pub struct Grammar {
    pub rules: Rules,
    phrases: HashMap<&'static str, usize>,
    /// The words that rules spell out, each with its number.
    pub words: HashMap<&'static str, u16>,
}

pub static GRAMMAR: LazyLock<Grammar> = LazyLock::new(Grammar::load);

impl Grammar {
    pub fn phrase(&self, name: &str) -> usize {
        self.phrases[name]
    }

    fn load() -> Self {
        let lines = FILES.iter().flat_map(|file| file.lines());
        let lines = lines.filter(|line| line.trim_ascii_start().starts_with(|c| c != '#'));
        let lines = lines.collect_vec();
        let phrases = lines.iter().copied().filter(|line| !line.starts_with(' ')).zip(0..).collect();
        let (mut words, mut rules, mut starts) =
            (HashMap::with_capacity(896), Vec::with_capacity(lines.len()), Vec::new());
        for line in lines {
            if line.starts_with(' ') {
                rules.push(rule(line, &phrases, &mut words));
            } else {
                starts.push(rules.len());
            }
        }
        let ranges = starts.into_iter().chain([rules.len()]).tuple_windows().map(|(start, end)| start..end);
        Self { rules: Rules::new(rules, ranges.collect()), phrases, words }
    }
}

fn rule(line: &'static str, phrases: &HashMap<&str, usize>, words: &mut HashMap<&'static str, u16>) -> Rule {
    let costed =
        line.rsplit_once([' ']).and_then(|(line, last)| Some((line, last.strip_prefix('+')?.parse().ok()?)));
    let (line, cost) = costed.unwrap_or((line, 0));
    let arrow = line.match_indices('>').map(|found| found.0).find(|&at| line[..at].ends_with(" ="));
    let (items, meaning) = arrow.map_or((line, None), |at| (&line[..at - 1], Some(&line[at + 1..])));
    let items: SmallVec<[_; 8]> =
        items.split_ascii_whitespace().map(|text| item(text, phrases, words)).collect();
    let kept: SmallVec<[_; 8]> = items.iter().positions(|item| item.is_kept).collect();
    let meaning = match (meaning, &kept[..]) {
        (Some(mut meaning), _) => template(&mut meaning, &kept),
        (None, &[only]) if !items[only].repeats => Template::Item(only),
        (None, _) => Template::Node("nil", Box::default()),
    };
    Rule { items: items.into_boxed_slice(), meaning, cost }
}

fn item(text: &'static str, phrases: &HashMap<&str, usize>, words: &mut HashMap<&'static str, u16>) -> Item {
    let name = text.trim_end_matches(['?', '*', '+']);
    let is_named = name.starts_with(|c: char| c.is_ascii_uppercase());
    let symbol = if !is_named {
        let number = |word| {
            let next = words.len() as u16;
            *words.entry(word).or_insert(next)
        };
        Symbol::Words(name.trim_start_matches('@').split(['|']).map(number).collect())
    } else if let Some(&phrase) = phrases.get(name) {
        Symbol::Phrase(phrase)
    } else {
        let class = CLASSES.iter().position(|&class| class == name);
        Symbol::Class(
            class.unwrap_or_else(|| panic!("the rules do not define {name}")) as u8,
            if KINDS_OF_NOUN.contains(&name) { "NOUN" } else { name },
        )
    };
    let (is_optional, repeats) = (text.ends_with(['?', '*']), text.ends_with(['*', '+']));
    Item { symbol, is_optional, repeats, is_kept: is_named || name.starts_with('@') }
}

/// Reads `op(a, b)`, `op` or `$1` from the start of the text.
fn template(text: &mut &'static str, kept: &[usize]) -> Template {
    let (name, rest) =
        text.split_at(text.bytes().take_while(|byte| !matches!(byte, b'(' | b',' | b')')).count());
    let (name, mut parts) = (name.trim_ascii(), SmallVec::<[_; 4]>::new());
    *text = rest;
    if let Some(number) = name.strip_prefix('$').and_then(|number| number.parse::<usize>().ok()) {
        return Template::Item(kept[number - 1]);
    }
    if text.starts_with('(') {
        while !text.starts_with(')') {
            *text = &text[1..];
            parts.push(template(text, kept));
        }
        *text = &text[1..];
    }
    Template::Node(name, parts.into_boxed_slice())
}
