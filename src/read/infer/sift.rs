//! Keeps the mentions that are likely to be values, judged by the puzzle as a whole.

use std::collections::HashSet;

use itertools::Itertools;

use super::mention::{Cue, Mention};
use super::scan;
use super::token::Token;
use super::usage::Usage;
use super::words::{Class, WORDS};
use crate::puzzle::MAX_SIZE;

/// Those of the clues, and as optional ones those that a question or the story asks about.
pub fn mentions(
    text: &str,
    clues: &[Vec<Token>],
    questions: &[Vec<Token>],
    story: &[Vec<Token>],
) -> Vec<Mention> {
    let usage = Usage::of(clues, story);
    let facts = clues.iter().filter(|clue| !is_story(clue));
    let mut found = facts.flat_map(|clue| scan::mentions(&usage, text, clue)).collect_vec();

    // "has an appointment at 3" makes "appointment" a noun of the puzzle's, and no value.
    let nouns: HashSet<_> =
        found.iter().flat_map(|mention| &mention.cues).filter_map(Cue::noun).cloned().collect();
    found.retain(|mention| !(mention.is_unknown() && nouns.contains(&mention.key)));

    // Where even colours and drinks have capitals, a word without one is seldom a value.
    let proper = WORDS.kind("Woman Man Surname Nationality Place Month Day");
    let common = found.iter().filter(|mention| mention.kinds != 0 && mention.kinds & proper == 0);
    let (capitals, others): (Vec<_>, Vec<_>) = common.partition(|mention| mention.is_capital);
    if capitals.len() > 2 * others.len() + 1 {
        found.retain(|mention| mention.is_capital || !nouns.contains(&mention.key));
        distrust(&mut found, |mention| !mention.is_capital && mention.amount.is_none());
    }

    // Nor is a name or two that the story has for everybody, such as the town's.
    let statements =
        story.iter().flat_map(|sentence| sentence.iter().skip(1).take_while(|token| !is_asking(token)));
    let told: HashSet<_> =
        statements.filter(|token| token.is_capital).map(|token| token.span.text(text)).collect();
    let is_told = |mention: &Mention| {
        let first = mention.span.text(text).split([' ', '-']).next();
        !mention.cues.contains(&Cue::Bare) && first.is_some_and(|word| told.contains(word))
    };
    if found.iter().filter(|mention| is_told(mention)).unique_by(|mention| &mention.key).count() <= 2 {
        distrust(&mut found, is_told);
    }

    let told = story.iter().chain(clues.iter().filter(|clue| is_story(clue)));
    let asking = told.filter(|sentence| sentence.iter().any(is_asking));
    for sentence in questions.iter().chain(asking).take(MAX_SIZE) {
        let asked =
            scan::mentions(&usage, text, &sentence[sentence.iter().position(is_asking).unwrap_or(0)..]);
        found.extend(asked.into_iter().map(|mention| Mention {
            is_optional: true,
            is_of_subject: false,
            ..mention
        }));
    }
    found
}

/// Drops these mentions, but keeps as optional those of a known kind.
fn distrust(found: &mut Vec<Mention>, is_doubtful: impl Fn(&Mention) -> bool) {
    found.retain(|mention| !is_doubtful(mention) || mention.kinds != 0);
    found.iter_mut().for_each(|mention| mention.is_optional |= is_doubtful(mention));
}

/// Whether a sentence among the clues speaks of everybody, counts the houses, or speaks of the puzzle itself.
fn is_story(sentence: &[Token]) -> bool {
    let is_time =
        |token: &Token| token.is_capital || token.is("day morning evening night week weekend month year");
    let is_general = sentence.iter().tuple_windows().any(|(word, next)| {
        word.class == Class::General
            && !word.is("all other others no none nobody")
            && !next.is("other")
            && !is_time(next)
    });
    let is_count = sentence.get(2).is_some_and(|count| count.class == Class::Number)
        && sentence[0].is("there")
        && !sentence.iter().any(|token| token.is("between left right before after"));
    is_general || is_count || sentence.iter().any(|token| token.class == Class::Frame && !token.is("find"))
}

fn is_asking(token: &Token) -> bool {
    token.is("who which what whose")
}
