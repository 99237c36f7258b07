//! Names a list, by its heading, or by its values and the words that lead up to them.

use itertools::Itertools;

use crate::puzzle::List;
use crate::read::lexicon::amount::{self, Amount, month};
use crate::read::lexicon::data::words;
use crate::read::lexicon::dictionary::{ARTICLE, PERSON, PREPOSITION, PRONOUN, VERB};
use crate::read::lexicon::inflect::singular;
use crate::read::lexicon::kinds::{self, Kind};
use crate::read::lexicon::measure::{AGE, DURATION, Dimensions, LENGTH, MASS, MONEY, SCORE};
use crate::read::lexicon::token::{Token, Tokens, span_of, tokens_of};
use crate::read::text::letters::{capitalised, is_in, lower};

/// They are no part of a list's name.
pub const FILLER: &str = words(include_str!("../lexicon/data/story.txt"), "filler");

const MEASURES: [(Dimensions, &str); 6] = [
    (MONEY, "Price"),
    (MASS, "Weight"),
    (SCORE, "Score"),
    (LENGTH, "Length"),
    (DURATION, "Duration"),
    (AGE, "Age"),
];

/// "Each person has a unique type of pet" names the category Pet. A short heading is its own name.
pub fn of_heading(heading: &str) -> String {
    const OPENERS: &str = "each every everyone everybody the their they people";
    let spaced = heading.split_whitespace().collect_vec();
    if spaced.len() < 2 || spaced.len() < 5 && !is_in(spaced[0], OPENERS) {
        return spaced.join(" ");
    }
    let tokens = tokens_of(heading);
    let is_plain = |token: &Token| token.is_content() && !token.is(FILLER) || token.is("last next");
    // A verb is a noun after a word that only a noun can follow.
    let marks_a_noun = |token: &Token| {
        token.has(ARTICLE | PREPOSITION)
            || token.text == "'s"
            || (token.is_content() || token.has(PRONOUN)) && !token.has(PERSON | VERB) && !token.is(OPENERS)
    };
    let is_part = |at: usize| {
        let token = &tokens[at];
        is_plain(token) && token.text != "'s" && (!token.has(VERB) || at > 0 && marks_a_noun(&tokens[at - 1]))
            || at > 0 && token.is_glued && is_plain(&tokens[at - 1])
    };
    // The first run of nouns after "unique", or else the last of all.
    let starts = || (0..tokens.len()).filter(|&at| is_part(at) && (at == 0 || !is_part(at - 1)));
    let marked = tokens.iter().position(|token| token.is("unique different distinct favorite favourite"));
    let start =
        marked.and_then(|marked| starts().find(|&start| start > marked)).or_else(|| starts().next_back());
    let words =
        |start| &tokens[start..(start..tokens.len()).find(|&at| !is_part(at)).unwrap_or(tokens.len())];
    capitalised(&start.map_or(spaced[spaced.len() - 1].into(), |start| span_of(words(start)).words(heading)))
}

/// What all the values are, where their form says so.
pub fn by_form(values: &[Vec<Token>]) -> Option<&'static str> {
    let name = |value: &Vec<Token>| match (&value[..], Amount::read(value)) {
        ([only], _) if Amount::named(only).is_some() => {
            Some(if month(only).is_some() { "Month" } else { "Day" })
        }
        (_, Some((Amount { kind: amount::Kind::Date { .. }, .. }, _))) => Some("Date"),
        _ => None,
    };
    values.iter().map(name).all_equal_value().ok()?
}

/// A name for amounts, by their unit or by the words near them.
pub fn by_measure<'a>(values: &[Vec<Token>], near: impl Iterator<Item = &'a Token>) -> Option<&'static str> {
    let amounts = values.iter().map(|value| Some(Amount::read(value)?.0)).collect::<Option<Vec<_>>>()?;
    let unit = amounts.iter().find_map(|amount| amount.unit);
    let by_unit = unit.map_or(!0, |unit| unit.dimensions | unit.beside(MONEY).dimensions);
    let name =
        |dimensions| MEASURES.iter().find(|measure| measure.0 & dimensions != 0).map(|measure| measure.1);
    let said = |word: &Token| match word.entry.measures & by_unit {
        _ if word.is("tall height heights") => Some("Height"),
        own => name(own).filter(|_| own.count_ones() == 1),
    };
    match () {
        () if amounts.iter().all(Amount::is_moment) => Some("Time"),
        () if amounts.iter().all(Amount::is_year) => Some("Year"),
        () => near.filter_map(said).next().or_else(|| name(unit?.dimensions)),
    }
}

/// The kind that most of the values are listed as, or else that a word near them suggests.
pub fn by_kind<'a>(values: &[Vec<Token>], near: impl Iterator<Item = &'a Token>) -> [Option<Kind>; 2] {
    let all = values.iter().flat_map(|value| kinds::of_value(value)).collect_vec();
    let suggested = near.flat_map(kinds::suggested_by).collect_vec();
    let count = |kind: &&Kind| (all.iter().filter(|own| *own == kind).count(), suggested.contains(kind));
    let listed = all.iter().rev().copied().max_by_key(count);
    let listed = listed.filter(|kind| 2 * count(kind).0 > values.len() && **kind != "Letter");
    [listed.copied(), suggested.first().copied().copied()]
}

/// The first of the names that no list has, or else the first with a number.
pub fn free<'a>(names: impl IntoIterator<Item = &'a str>, lists: &[List]) -> String {
    let names = names.into_iter().filter(|name| !name.is_empty()).map(capitalised).collect_vec();
    let is_free = |name: &String| !lists.iter().any(|list| is_called(list, name));
    let numbered = (2..).map(|number| format!("{} {number}", names[0]));
    names.iter().cloned().chain(numbered).find(is_free).unwrap_or_default()
}

/// Whether that is its name, in the singular or the plural.
pub fn is_called(list: &List, name: &str) -> bool {
    singular(&lower(&list.name)) == singular(&lower(name))
}

pub fn mark_people(list: &mut List) {
    let words = tokens_of(&list.name);
    list.is_of_people =
        words.iter().any(|word| word.is_form_of("name surname")) || words.last().has_trait(PERSON);
}
