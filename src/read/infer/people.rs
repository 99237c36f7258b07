//! Sorts people's names into first names and surnames, where a story asks for both.

use itertools::Itertools;

use super::promise::Example;
use super::token::Token;
use super::words::{Class, WORDS, key};
use crate::puzzle::{List, UNNAMED};

/// One use of a name. `is_surname` is `None` where the words around it do not tell.
struct Use<'a> {
    name: &'a str,
    is_surname: Option<bool>,
}

fn speaks_of_surnames(words: &[Token]) -> bool {
    words.iter().any(|word| word.is("surname surnames surnamed"))
        || words.windows(2).any(|pair| pair[0].is("last family") && pair[1].is("name names"))
}

fn is_first_name(name: &str) -> bool {
    let is_one = |name: &str| WORDS.member(&key(name)) & WORDS.kind("Woman Man") != 0;
    // Owens is not Owen.
    is_one(name) && name.strip_suffix('s').is_none_or(|_| WORDS.is_spelt(name))
}

/// The lists of first names and of surnames that are not `known`, if the text names all of a list or all but one.
pub fn lists(
    text: &str,
    clues: &[Vec<Token>],
    story: &[Vec<Token>],
    examples: &[Example],
    known: &[List],
    size: usize,
) -> Vec<List> {
    let asks_for_both = |sentence: &Vec<Token>| {
        speaks_of_surnames(sentence)
            || sentence.windows(2).any(|pair| pair[0].is("full") && pair[1].is("name names"))
    };
    if !story.iter().any(asks_for_both) {
        return Vec::new();
    }
    let mut uses = Vec::new();
    for example in examples {
        let near = &example.before[example.before.len().saturating_sub(3)..];
        let name = &example.words[example.words.len() - 1];
        if name.is_capital && (speaks_of_surnames(example.words) || speaks_of_surnames(near)) {
            uses.push(Use { name: name.span.text(text), is_surname: Some(true) });
        }
    }
    for sentence in story {
        uses.extend(
            introduced(sentence).map(|name| Use { name: name.span.text(text), is_surname: Some(false) }),
        );
    }
    // Any other name of the story is the town's, say, or the postman's.
    let told = story.iter().flatten().filter(|token| token.is_capital).map(|token| token.span.text(text));
    let told = told.filter(|name| uses.iter().all(|own| own.name != *name)).collect_vec();
    for clue in clues {
        uses.extend(
            (0..clue.len()).filter_map(|at| used(text, clue, at)).filter(|own| !told.contains(&own.name)),
        );
    }
    let is_listed =
        |name: &str| known.iter().flat_map(|list| &list.values).any(|value| value.split(' ').contains(&name));
    uses.retain(|own| !is_listed(own.name));

    let is_of_surnames = |list: &&List| {
        ["last", "sur", "family"].iter().any(|word| list.name.to_lowercase().starts_with(word))
    };
    let has_surnames = known.iter().any(|list| is_of_surnames(&list));
    let has_first_names = known.iter().filter(|list| !is_of_surnames(list)).any(|list| {
        list.name.to_lowercase().contains("name")
            || 2 * list.values.iter().filter(|name| is_first_name(name)).count() > size
    });
    let is_surname = |name: &&str| {
        let shown = uses.iter().filter(|own| own.name == *name).find_map(|own| own.is_surname);
        shown.unwrap_or_else(|| has_first_names || !has_surnames && !is_first_name(name))
    };
    let (surnames, first_names): (Vec<_>, Vec<_>) =
        uses.iter().map(|own| own.name).unique().partition(is_surname);
    let list = |(heading, names, is_known): (&str, Vec<&str>, bool)| {
        let is_new = !is_known && known.iter().all(|list| !list.name.eq_ignore_ascii_case(heading));
        (is_new && ((size - 1).max(2)..=size).contains(&names.len())).then_some(())?;
        List::new(heading.into(), names.into_iter().pad_using(size, |_| UNNAMED).map(String::from).collect())
    };
    [("First name", first_names, has_first_names), ("Surname", surnames, has_surnames)]
        .into_iter()
        .filter_map(list)
        .collect()
}

/// The names in "Ana and three other bakers" and "including Ana and Ben".
pub fn introduced(sentence: &[Token]) -> impl Iterator<Item = &Token> {
    let is_name = |token: &Token| token.is_capital && token.class == Class::Content;
    (0..sentence.len()).filter(move |&at| is_name(&sentence[at])).filter_map(move |at| {
        let is_in_run = |token: &&Token| is_name(token) || token.is(", and");
        let before = sentence[..at].iter().rev().find(|token| !is_in_run(token));
        let mut after = sentence[at..].iter().skip_while(is_in_run);
        let is_counted = after.next().is_some_and(|count| count.class == Class::Number)
            && after.next().is_some_and(|other| other.is("other others"))
            && is_first_name(&sentence[at].lower);
        (is_counted || before.is_some_and(|word| word.is("including"))).then_some(&sentence[at])
    })
}

fn used<'a>(text: &'a str, clue: &[Token], at: usize) -> Option<Use<'a>> {
    let is_name = |token: &Token| token.is_capital && token.class == Class::Content && token.lower.len() > 1;
    let (token, before, next) = (&clue[at], clue[..at].last(), clue.get(at + 1));
    let kinds = WORDS.member(&token.stem);
    let has_article = before.is_some_and(|word| word.class == Class::Article);
    let is_of_family =
        has_article && next.is_some_and(|noun| matches!(noun.class, Class::Person | Class::Kin));
    let is_shown = token.has_title
        || before.is_some_and(|first| is_name(first) && !first.is_owner && is_first_name(&first.lower))
        || speaks_of_surnames(&clue[at.saturating_sub(4)..at])
            && before.is_some_and(|word| word.class != Class::Relation);
    let is_other_sense = kinds & WORDS.kind("Place Day Month Nationality") != 0
        && (kinds & WORDS.kind("Woman Man Surname") == 0
            || before.is_some_and(|word| word.is("in on from to")))
        || has_article && !is_of_family
        || before.is_some_and(|word| is_name(word) && !word.is_owner)
        || at == 0
            && kinds != 0
            && kinds & WORDS.kind("Woman Man Surname") == 0
            && text.contains(&token.lower);
    let is_surname = match () {
        () if is_shown || is_of_family => Some(true),
        () if !token.is_owner && next.is_some_and(is_name) => Some(false),
        () => None,
    };
    (is_name(token) && (is_shown || !is_other_sense)).then(|| Use { name: token.span.text(text), is_surname })
}
