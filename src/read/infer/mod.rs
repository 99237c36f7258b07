//! Works out the lists that a puzzle does not declare, from the phrases of its clues.
//!
//! The passes: cut each sentence into `token`s; learn the puzzle's `usage` of its nouns; `scan` for each
//! `mention` of a value or an `amount`, and `sift` out the rest; gather the mentions of one `item`; `group` the
//! items by what they share; and `spell` the lists. A story may ask for the full names of its `people`, or
//! `promise` a list. All that they know of English is in `words`.
//!
//! A wrong list would give a false verdict, so a sorting in doubt is an error that shows the best guess.

mod amount;
mod group;
mod item;
mod mention;
mod people;
mod promise;
mod scan;
mod sift;
mod spell;
#[cfg(test)]
mod tests;
mod token;
mod usage;
mod words;

use itertools::Itertools;

use super::document::words::capitalised;
use super::error::{Error, Span, quote};
use crate::puzzle::{Category, List, MAX_SIZE, UNNAMED, Value};
use group::{Group, Sorter, Sorting};
use item::Item;
use mention::Cue;
use token::{Sentences, Token};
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
    /// The words of the story that only give a value: "one was a lamp".
    pub examples: Vec<Span>,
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
    let cut = |spans: &[Span]| {
        let short = spans.iter().filter(|span| span.range().len() <= MAX_SENTENCE);
        short.map(|&span| token::tokens(text, span)).collect_vec()
    };
    let start = clues.first().or(story.first()).copied();
    let (mut clues, questions, story) = (cut(clues), cut(questions), cut(story));
    token::mark_relatives(&mut clues);
    let sentences = Sentences { told: [&story[..], &questions].concat(), clues, questions, story };
    let examples = promise::examples(&sentences.told);
    let size_of_names = size.filter(|&size| size > 2 && known.len() + 2 <= MAX_SIZE);
    let names = size_of_names
        .map(|size| people::lists(text, &sentences.clues, &sentences.told, &examples, known, size));
    let all = [known, &names.unwrap_or_default()].concat();
    let mut inferred = complete(text, &sentences, size, &all, start)?;

    let found = inferred.lists.iter().filter(|list| !known.contains(list)).map(describe).join("; ");
    if !found.is_empty() {
        let which = if known.is_empty() { "the lists were worked out" } else { "the lists were completed" };
        inferred.notes.push(format!("{which} from the clues ({found})"));
    }
    let values = inferred.lists.iter().skip(known.len()).flat_map(|list| &list.values);
    let is_value = |word: &Token| {
        values.clone().flat_map(|value| value.split(' ')).any(|own| words::stem(own) == word.stem)
    };
    let names = sentences.told.iter().flat_map(|sentence| people::introduced(sentence));
    let examples = examples.iter().filter(|example| example.words.last().is_some_and(is_value));
    inferred.examples = (examples.map(promise::Example::span))
        .chain(names.filter(|name| is_value(name)).map(|name| name.span))
        .collect();
    Ok(inferred)
}

fn complete(
    text: &str,
    sentences: &Sentences,
    size: Option<usize>,
    known: &[List],
    start: Option<Span>,
) -> Result<Inferred, Error> {
    let is_complete = !known.is_empty() && known.iter().all(|list| Some(list.values.len()) == size);
    let unchanged = || Inferred {
        lists: known.to_vec(),
        intros: vec![String::new(); known.len()],
        ..Inferred::default()
    };
    let mentions = sift::mentions(text, sentences, !known.is_empty());
    let promised = promise::open(&sentences.told, known);
    let Some(items) =
        item::items(text, mentions, known, MAX_VALUES).filter(|items| items.len() <= 2 * MAX_VALUES)
    else {
        return if is_complete { Ok(unchanged()) } else { Err(refusal(start, known)) };
    };
    let sorter = Sorter::new(&items);
    let sort = |size: usize| {
        let mut sorting = sorter.sort(size);
        if known.is_empty() {
            sorting.strays.retain(|group| group.len() > 1 || !items[group[0]].is_setting());
        } else {
            let mut left = std::mem::take(&mut sorting.strays).concat();
            let is_unwanted = |list: &mut Group| {
                items[list[0]].known.is_none() && !is_wanted(&sorter, &items, list, size, &sentences.story)
            };
            left.extend(sorting.lists.extract_if(.., is_unwanted).flatten());
            sorting.doubt = sorting.doubt.filter(|at| sorting.lists.iter().any(|list| list.contains(at)));
            promise::keep(&items, &mut sorting.lists, &left, &promised, size);
        }
        (size, sorting)
    };
    let (size, sorting) = size.map_or_else(|| guess_size(&sentences.clues, &sorter, sort), sort);
    let inferred = spell_out(text, &items, &sorting.lists, size, known, &promised);
    let is_short = inferred.lists.iter().take(known.len()).any(|list| {
        list.values.iter().filter(|value| *value == UNNAMED).count() > 1 && !known.contains(list)
    });
    if is_settled(&sorting) && !is_short && inferred.lists.len() == sorting.lists.len() {
        return Ok(inferred);
    }
    if is_complete {
        return Ok(unchanged());
    }
    Err(best_guess(text, &items, &sorting, &inferred.lists, refusal(start, known)))
}

/// The kind of thing that all the values, or all but one of several, are known to be: "Job".
pub fn kind_of(values: &[String]) -> Option<&'static str> {
    let kinds = values.iter().map(|value| WORDS.member(&words::key(value))).collect_vec();
    let count = |kind| kinds.iter().filter(|&own| own & kind != 0).count();
    let is_common = |kind| kind & WORDS.kind("Woman Man Surname Letter") == 0;
    let fitting =
        WORDS.kinds().filter(|&(kind, _)| is_common(kind) && count(kind) >= (values.len() - 1).max(2));
    fitting.rev().max_by_key(|&(kind, _)| count(kind)).map(|(_, name)| name)
}

/// Points the refusal at a value that has no place, and shows the lists in a form that can be pasted back.
fn best_guess(text: &str, items: &[Item], sorting: &Sorting, lists: &[List], refusal: Error) -> Error {
    if lists.is_empty() {
        return refusal;
    }
    let span = |at: &usize| items[*at].first().map(|mention| mention.span);
    let stray = sorting.strays.iter().min_by_key(|group| group.len()).map(|group| group[0]);
    let culprit = sorting.doubt.or(stray).as_ref().and_then(span);
    let cause = culprit.map(|span| format!("it is not clear which list {} is in", quote(&span.words(text))));
    let advice = "correct this best guess and put it above the clues";
    let advice = format!("{advice}, with {UNNAMED} for a value that is never named:");
    let left = sorting.strays.iter().flatten().filter_map(span).take(MAX_SIZE).map(|span| span.words(text));
    let left = Some(left.collect_vec()).filter(|left| !left.is_empty());
    let left = left.map(|left| format!("left over: {}", left.join(", ")));
    let help = cause.into_iter().chain([advice]).chain(lists.iter().map(describe)).chain(left).collect();
    Error { span: culprit.or(refusal.span), help, ..refusal }
}

/// Beside declared lists, a new one must be a full set of one kind, or be of a kind that the story speaks of.
fn is_wanted(sorter: &Sorter, items: &[Item], list: &[usize], size: usize, story: &[Vec<Token>]) -> bool {
    let have =
        |has: &dyn Fn(&Item) -> bool| 2 * list.iter().filter(|&&at| has(&items[at])).count() > list.len();
    let is_its_noun = |token: &Token| {
        let kinds = WORDS.noun(&token.stem);
        have(&|item| (item.kinds | item.hints) & kinds != 0 || item::heads(&item.cues).contains(&token.stem))
    };
    let is_names = |list: &[usize]| list.iter().all(|&at| items[at].cues.contains(&Cue::Bare));
    let has_names = items.iter().any(|item| item.known.is_some() && item.cues.contains(&Cue::Bare));
    let promises = story.iter().filter(|sentence| sentence.iter().any(|token| token.class == Class::General));
    list.len() + 1 >= size
        && (promises.flatten().any(is_its_noun) || size > 3 && !has_names && is_names(list))
        || list.len() == size
            && size > 2
            && sorter.is_uniform(list)
            && have(&|item| !item.is_optional() && (item.kinds != 0 || !item.cues.contains(&Cue::Bare)))
}

fn is_settled(sorting: &Sorting) -> bool {
    (1..=MAX_SIZE).contains(&sorting.lists.len()) && sorting.strays.is_empty() && sorting.doubt.is_none()
}

/// The fewest houses that hold every value, or else the number that leaves the fewest over.
fn guess_size(
    clues: &[Vec<Token>],
    sorter: &Sorter,
    sort: impl Fn(usize) -> (usize, Sorting),
) -> (usize, Sorting) {
    let places = clues
        .iter()
        .flatten()
        .tuple_windows()
        .filter(|(_, noun)| matches!(noun.class, Class::Place | Class::House));
    let least = places.filter_map(|(word, _)| token::ordinal(&word.lower)).fold(2, usize::max);
    let sortings = (least..=MAX_GUESS).map(&sort).map(|(size, mut sorting)| {
        let is_likely =
            sorting.lists.iter().any(|list| list.len() == size) && !sorter.has_halves(&sorting.lists);
        sorting.doubt = sorting.doubt.or(sorting.lists.first().filter(|_| !is_likely).map(|list| list[0]));
        (size, sorting)
    });
    let sortings = sortings.take_while_inclusive(|(_, sorting)| !is_settled(sorting));
    let faults = |(_, sorting): &(usize, Sorting)| {
        (!is_settled(sorting), sorting.doubt.is_some(), sorting.strays.concat().len())
    };
    sortings.min_by_key(faults).unwrap_or_else(|| sort(least))
}

fn spell_out(
    text: &str,
    items: &[Item],
    groups: &[Group],
    size: usize,
    known: &[List],
    promised: &[String],
) -> Inferred {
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
    let mut inferred = Inferred::default();
    // The one list that is promised has the story's noun.
    let noun =
        promised.iter().exactly_one().ok().filter(|_| !known.is_empty() && groups.len() == known.len() + 1);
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
            || {
                let own = noun.filter(|_| !group[0].cues.contains(&Cue::Bare)).map(|noun| capitalised(noun));
                free_name(
                    own.into_iter().chain(spell::names(text, group, &groups)).collect(),
                    &inferred.lists,
                )
            },
            |list| list.name.clone(),
        );
        let list = match known.get(at) {
            Some(list) if list.values.len() == size => Some(list.clone()),
            _ => List::new(name, values),
        };
        inferred.lists.extend(list);
        inferred.intros.push(if at < known.len() { String::new() } else { spell::intro(group) });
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

fn refusal(span: Option<Span>, known: &[List]) -> Error {
    let message = if known.is_empty() {
        "the puzzle has no lists of values, and they cannot be worked out from its clues"
    } else {
        "the lists are of different lengths, and they cannot be completed from the clues"
    };
    let help = "put one list a line above the clues, such as `Pet: cat, dog, owl`".into();
    Error { span, ..Error::whole(message) }.help([help])
}
