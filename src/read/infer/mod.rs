//! Works out the lists that a puzzle does not declare, from the phrases of its clues.
//!
//! The passes: cut each sentence into `token`s; learn the puzzle's `usage` of its nouns;
//! `scan` for each `mention` of a value, with the verb and the nouns around it;
//! gather the mentions of one `item`; `group` the items by what they share; and `spell` the lists.
//! A wrong list would give a false verdict, so a sorting that is in doubt is an error that shows the best guess.

mod amount;
mod group;
mod item;
mod mention;
mod scan;
mod spell;
#[cfg(test)]
mod tests;
mod token;
mod usage;
mod words;

use std::collections::HashSet;

use itertools::Itertools;

use super::{Error, Span, quote};
use crate::puzzle::{Category, List, MAX_SIZE, UNNAMED, Value};
use group::{Group, Sorter, Sorting};
use item::Item;
use mention::{Cue, Mention};
use token::Token;
use usage::Usage;
use words::{Class, WORDS};

/// Sorting takes cubic time, and no puzzle leaves more values than this unlisted.
const MAX_VALUES: usize = 150;
/// The most houses that are tried where the puzzle does not say.
const MAX_GUESS: usize = 10;
/// A longer sentence, in bytes, is not searched for values.
const MAX_SENTENCE: usize = 600;

#[derive(Debug, Default)]
pub struct Inferred {
    /// All of them, the known ones first.
    pub lists: Vec<List>,
    /// For each list, the words that tie a verb or a noun to it: "wearing the shirt, wears a shirt".
    pub intros: Vec<String>,
    /// Other spellings that the clues use.
    pub aliases: Vec<(String, Value)>,
    pub notes: Vec<String>,
}

/// Completes the `known` lists, and adds those that the clues use. Each span is a sentence.
pub fn lists(
    text: &str,
    clues: &[Span],
    questions: &[Span],
    story: &[Span],
    houses: Option<usize>,
    known: &[List],
) -> Result<Inferred, Error> {
    let size = houses.into_iter().chain(known.iter().map(|list| list.values.len())).max();
    let is_complete = !known.is_empty() && known.iter().all(|list| Some(list.values.len()) == size);
    let unchanged = || Inferred {
        lists: known.to_vec(),
        intros: vec![String::new(); known.len()],
        ..Inferred::default()
    };
    // A story says "different" of each list but the names, so one more suggests a list that is not declared.
    let promised = || story.iter().map(|span| span.text(text).matches("different").count()).sum::<usize>();
    if is_complete && known.len() > 1 && promised() < known.len() {
        return Ok(unchanged());
    }

    let cut = |spans: &[Span]| {
        let short = spans.iter().filter(|span| span.range().len() <= MAX_SENTENCE);
        short.map(|&span| token::tokens(text, span)).collect_vec()
    };
    let (clue_words, story_words) = (cut(clues), cut(story));
    let mentions = mentions(text, &clue_words, &cut(questions), &story_words);
    let start = clues.first().or(story.first()).copied();
    let Some(items) =
        item::items(text, mentions, known, MAX_VALUES).filter(|items| items.len() <= 2 * MAX_VALUES)
    else {
        return if is_complete { Ok(unchanged()) } else { Err(refusal(start, known, None, Vec::new())) };
    };
    let sorter = Sorter::new(&items);
    let sort = |size: usize| {
        let mut sorting = sorter.sort(size);
        if known.is_empty() {
            // One year on its own is a part of the story.
            let is_year =
                |at: usize| items[at].amount.as_ref().is_some_and(|amount| amount.unit == amount::YEAR);
            sorting.strays.retain(|group| group.len() > 1 || !is_year(group[0]));
        } else {
            sorting.strays.clear();
            sorting.lists.retain(|list| {
                items[list[0]].known.is_some() || is_wanted(&sorter, &items, list, size, &story_words)
            });
            sorting.doubt = sorting.doubt.filter(|at| sorting.lists.iter().any(|list| list.contains(at)));
        }
        (size, sorting)
    };
    let (size, sorting) = size.map_or_else(|| guess_size(&clue_words, sort), sort);
    let inferred = spell_out(text, &items, &sorting.lists, size, known);
    let is_short = inferred.lists.iter().take(known.len()).any(|list| {
        list.values.iter().filter(|value| *value == UNNAMED).count() > 1 && !known.contains(list)
    });
    if is_settled(&sorting) && !is_short && inferred.lists.len() == sorting.lists.len() {
        return Ok(inferred);
    }
    if is_complete {
        return Ok(unchanged());
    }
    let culprit =
        sorting.doubt.or(sorting.strays.iter().min_by_key(|group| group.len()).map(|group| group[0]));
    let culprit = culprit
        .and_then(|at| items[at].first())
        .map(|mention| mention.span)
        .filter(|_| !sorting.lists.is_empty());
    let left = sorting
        .strays
        .iter()
        .flatten()
        .filter_map(|&at| items[at].first())
        .map(|first| first.span.words(text));
    let mut help = inferred.lists.iter().map(describe).collect_vec();
    if !help.is_empty() {
        help.insert(0, format!("correct this best guess and put it above the clues, with {UNNAMED} for a value that is never named:"));
        help.extend(
            (!sorting.strays.is_empty()).then(|| format!("left over: {}", left.take(MAX_SIZE).join(", "))),
        );
    }
    Err(refusal(culprit.or(start), known, culprit.map(|span| span.words(text)), help))
}

fn mentions(
    text: &str,
    clues: &[Vec<Token>],
    questions: &[Vec<Token>],
    story: &[Vec<Token>],
) -> Vec<Mention> {
    let usage = Usage::of(clues, story);
    let mut found = Vec::new();
    let is_general = |token: &Token| {
        token.class == Class::General && token.is("each every everyone everybody different distinct same")
    };
    let is_time =
        |token: &Token| token.is_capital || token.is("day morning evening night week weekend month year");
    for clue in clues {
        let is_general = clue
            .iter()
            .tuple_windows()
            .any(|(word, next)| is_general(word) && !next.is("other") && !is_time(next))
            || clue.first().is_some_and(|first| first.is("there"))
                && !clue.iter().any(|token| {
                    matches!(token.class, Class::Relation | Class::Place) && !token.is(", and row line side")
                });
        let is_framing = clue.iter().any(|token| token.class == Class::Frame && !token.is("find"));
        found.extend(scan::mentions(&usage, text, clue).into_iter().filter(|_| !is_general && !is_framing));
    }
    // Where even colours and drinks have capitals, a word without one is seldom a value.
    let proper = WORDS.kind("Woman Man Surname Nationality Place Month Day");
    let common = found.iter().filter(|mention| mention.kinds != 0 && mention.kinds & proper == 0);
    let (capitals, others): (Vec<_>, Vec<_>) = common.partition(|mention| mention.is_capital);
    if capitals.len() > 2 * others.len() + 1 {
        let is_plain = |mention: &Mention| !mention.is_capital && mention.amount.is_none();
        found.retain(|mention| !is_plain(mention) || mention.kinds != 0);
        found.iter_mut().filter(|mention| is_plain(mention)).for_each(|mention| mention.is_optional = true);
    }
    // A name or two that the story has for everybody, such as the town's, is no value.
    let statements =
        story.iter().map(|sentence| sentence.iter().skip(1).take_while(|token| !is_asking(token)));
    let told: HashSet<_> =
        statements.flatten().filter(|token| token.is_capital).map(|token| token.span.text(text)).collect();
    let is_told = |mention: &Mention| {
        !mention.cues.contains(&Cue::Bare)
            && mention.span.text(text).split([' ', '-']).next().is_some_and(|word| told.contains(word))
    };
    if found.iter().filter(|mention| is_told(mention)).unique_by(|mention| &mention.key).count() <= 2 {
        found.retain(|mention| !is_told(mention) || mention.kinds != 0);
        found.iter_mut().filter(|mention| is_told(mention)).for_each(|mention| mention.is_optional = true);
    }
    let asks = |sentence: &&Vec<Token>| sentence.iter().any(is_asking);
    for sentence in questions.iter().chain(story.iter().filter(asks)).take(MAX_SIZE) {
        let start = sentence.iter().position(is_asking).unwrap_or(0);
        let asked = scan::mentions(&usage, text, &sentence[start..]);
        found.extend(asked.into_iter().map(|mention| Mention {
            is_optional: true,
            is_of_subject: false,
            ..mention
        }));
    }
    found
}

fn is_asking(token: &Token) -> bool {
    token.is("who which what whose")
}

/// Beside declared lists, a new one must be a full set of one kind, or be of a kind that the story speaks of.
fn is_wanted(sorter: &Sorter, items: &[Item], list: &[usize], size: usize, story: &[Vec<Token>]) -> bool {
    let have =
        |has: &dyn Fn(&Item) -> bool| 2 * list.iter().filter(|&&at| has(&items[at])).count() > list.len();
    let is_its_noun = |token: &Token| {
        let kinds = WORDS.noun(&token.stem);
        have(&|item| (item.kinds | item.hints) & kinds != 0 || item::heads(&item.cues).contains(&token.stem))
    };
    let promises = story.iter().filter(|sentence| sentence.iter().any(|token| token.class == Class::General));
    list.len() + 1 >= size && promises.flatten().any(is_its_noun)
        || list.len() == size && size > 2 && sorter.is_uniform(list)
}

fn is_settled(sorting: &Sorting) -> bool {
    (1..=MAX_SIZE).contains(&sorting.lists.len()) && sorting.strays.is_empty() && sorting.doubt.is_none()
}

/// The fewest houses that hold every value, or else the number that leaves the fewest over.
fn guess_size(clues: &[Vec<Token>], sort: impl Fn(usize) -> (usize, Sorting)) -> (usize, Sorting) {
    let places = clues
        .iter()
        .flatten()
        .tuple_windows()
        .filter(|(_, noun)| matches!(noun.class, Class::Place | Class::House));
    let least = places.filter_map(|(word, _)| token::ordinal(&word.lower)).fold(2, usize::max);
    let sortings = (least..=MAX_GUESS).map(&sort).take_while_inclusive(|(_, sorting)| !is_settled(sorting));
    let faults = |(_, sorting): &(usize, Sorting)| {
        (!is_settled(sorting), sorting.doubt.is_some(), sorting.strays.concat().len())
    };
    sortings.min_by_key(faults).unwrap_or_else(|| sort(least))
}

fn spell_out(text: &str, items: &[Item], groups: &[Group], size: usize, known: &[List]) -> Inferred {
    let mut groups =
        groups.iter().map(|group| group.iter().map(|&at| &items[at]).collect_vec()).collect_vec();
    groups.iter_mut().for_each(|group| spell::order(group));
    groups.sort_by_key(|group| {
        let first = group
            .iter()
            .filter_map(|item| item.first())
            .map(|first| (first.is_loose(), first.span.start))
            .min();
        (group[0].known.is_none(), group[0].known, first)
    });
    let (mut inferred, mut found) = (Inferred::default(), Vec::new());
    for (at, group) in groups.iter().enumerate().take(MAX_SIZE) {
        let mut values = known.get(at).map_or(Vec::new(), |list| list.values.clone());
        for item in &group[values.len()..] {
            let mut spellings = spell::spellings(text, item, group).into_iter();
            let value = Category::at(at).value(values.len());
            values.extend(spellings.next());
            inferred.aliases.extend(spellings.map(|spelling| (spelling, value)));
        }
        values.resize(size, UNNAMED.into());
        let name = known.get(at).map_or_else(
            || free_name(spell::names(group, &groups), &inferred.lists),
            |list| list.name.clone(),
        );
        let list = match known.get(at) {
            Some(list) if list.values.len() == size => Some(list.clone()),
            _ => List::new(name, values).inspect(|list| found.push(describe(list))),
        };
        inferred.lists.extend(list);
        inferred.intros.push(if at < known.len() { String::new() } else { spell::intro(group) });
    }
    if !found.is_empty() {
        let which = if known.is_empty() { "the lists were worked out" } else { "the lists were completed" };
        inferred.notes.push(format!("{which} from the clues ({})", found.join("; ")));
    }
    inferred
}

fn free_name(names: Vec<String>, lists: &[List]) -> String {
    let numbered = (2..).map(|number| format!("{} {number}", names[0]));
    let mut all = names[..(names.len() - 1).max(1)].iter().cloned().chain(numbered);
    all.find(|name| lists.iter().all(|list| !list.name.eq_ignore_ascii_case(name))).unwrap_or_default()
}

fn describe(list: &List) -> String {
    format!("{}: {}", list.name, list.values.join(", "))
}

fn refusal(span: Option<Span>, known: &[List], culprit: Option<String>, mut help: Vec<String>) -> Error {
    let message = if known.is_empty() {
        "the puzzle has no lists of values, and they cannot be worked out from its clues"
    } else {
        "the lists are of different lengths, and they cannot be completed from the clues"
    };
    if help.is_empty() {
        help.push("put one list a line above the clues, such as `Pet: cat, dog, owl`".into());
    }
    let cause = culprit.map(|value| format!("it is not clear which list {} is in", quote(&value)));
    Error { span, ..Error::whole(message) }.help(cause.into_iter().chain(help))
}
