//! The voices that a puzzle's own clues give its lists.
//!
//! A phrase about people and one about things make no sentence together, so the rows are taken for one or the other,
//! and only the phrases that suit them are kept.

use std::cmp::Reverse;

use itertools::Itertools;

use super::english::is_plural;
use super::heading::{Heading, Sort};
use super::samples::{Class, Sample, Sentence};
use super::voice::{Cast, Role, Voice};
use crate::puzzle::{List, Value, Words};
use crate::read::Draft;
use crate::read::lexicon::names::Names;

/// So many clues show all that there is to learn.
pub(super) const MAX_CLUES: usize = 100;

/// What the rows are, and a voice for each list.
pub(super) fn voices(draft: &Draft) -> (Cast, Vec<Voice>) {
    let (puzzle, mut samples) = (&draft.puzzle, samples(draft));
    let count = |class| samples.iter().filter(|(_, sample)| sample.class == class).count();
    // With places, "the red house" and "the cat" are subjects too, though neither is the other.
    let is_of_people =
        puzzle.follows.is_none() || count(Class::Named) > 0 || count(Class::Person) >= count(Class::Thing);
    samples.retain(|(_, sample)| match sample.class {
        Class::Named | Class::Person => is_of_people,
        Class::Thing | Class::Owned => !is_of_people,
        Class::Unknown => true,
    });
    let heads = samples.iter().filter_map(|(_, sample)| sample.head.as_deref()).sorted().dedup_with_count();
    let has_people = samples.iter().any(|(_, sample)| sample.class == Class::Person);
    let head = heads.max().map_or(if has_people { "person" } else { "one" }, |(_, head)| head);
    let cast = Cast { noun: head.into(), is_of_people };
    // Of the pupils and their teachers, only the clues can tell which the rows are.
    let people = puzzle.categories().filter(|&category| puzzle.list(category).is_of_people).collect_vec();
    let voice = |category| {
        let own = samples.iter().filter(|(value, _)| value.category == category).collect_vec();
        let is_cast = is_of_people && people == [category];
        voice(&cast, puzzle.list(category), is_cast, &own)
    };
    (cast.clone(), puzzle.categories().map(voice).collect())
}

/// Only from English that was read with certainty. A paraphrase in the words of a guess, or of the comment beside a
/// restated clue, would hide the very misreading that it is there to show.
fn samples(draft: &Draft) -> Vec<(Value, Sample)> {
    let puzzle = &draft.puzzle;
    let is_certain = |at: usize| draft.guesses.iter().all(|guess| guess.clue != at);
    let clues = puzzle.clues.iter().enumerate().take(MAX_CLUES).filter_map(|(at, clue)| match &clue.words {
        Words::English(text) if is_certain(at) => Some((text, &clue.formula)),
        _ => None,
    });
    let names = std::cell::LazyCell::new(|| Names::new(&puzzle.lists, &[]));
    let mut samples = Vec::new();
    for (text, formula) in clues {
        let values = formula.values();
        let sentence = Sentence::new(puzzle, &names, text, &values);
        // A value that goes by other words would pass for part of a wording.
        if values.iter().all(|&value| sentence.mentions.iter().any(|mention| mention.0 == value)) {
            samples.extend(sentence.samples(formula));
        }
    }
    samples
}

/// `is_cast` if the list must be that of the rows' names.
fn voice(cast: &Cast, list: &List, is_cast: bool, samples: &[&(Value, Sample)]) -> Voice {
    // "owns snails" is no pattern for the fox.
    let is_many = |name: &String| name.starts_with(char::is_lowercase) && is_plural(name);
    let are_many = list.values.iter().filter(|name| is_many(name)).count() * 2 > list.values.len();
    let commonest = |part: fn(&Sample) -> &Option<String>| {
        let own = samples.iter().filter_map(|(value, own)| Some((part(own).as_deref()?, value))).unique();
        let own = own.filter(|(words, value)| {
            are_many || !is_many(&list.values[value.place()]) || words.contains("the {}")
        });
        let counts = own.map(|(pattern, _)| pattern).counts();
        counts.keys().copied().max_by_key(|&own| (counts[own], Reverse(own.split(' ').count()), own))
    };
    let (subject, heading) = (commonest(|sample| &sample.person), Heading::of(list));
    let is_proper = heading.sort == Sort::Proper;
    let predicate = commonest(|sample| &sample.has).or(commonest(|sample| &sample.implied));
    // After "is", a proper noun is a name rather than a description, unless it is a nationality.
    let is_name = |has: &str| ["is {}", "was {}"].contains(&has) && is_proper && !heading.is_identity;
    let predicate = predicate
        .filter(|has| !is_name(has) && has.strip_prefix("is ").is_none_or(|rest| Some(rest) != subject));
    let are_names = is_proper && heading.noun == cast.noun || heading.is_name;
    let voice = Voice::of(cast, list, predicate);
    match subject {
        Some("{}") => Voice::name(),
        None if predicate.is_none() && (is_cast || are_names) => Voice::name(),
        Some(person) if predicate.is_none() && voice.role != Role::Verb => {
            Voice { scale: voice.scale, ..Voice::kind(person) }
        }
        Some(person) if voice.role != Role::House => Voice { person: person.into(), ..voice },
        _ => voice,
    }
}
