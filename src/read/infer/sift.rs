//! Keeps the mentions that are likely to be values, judged by the puzzle as a whole.

use std::collections::HashSet;

use itertools::Itertools;

use super::mention::{Cue, Mention};
use super::token::{Sentences, Token};
use super::usage::Usage;
use super::words::{Class, WORDS};
use super::{promise, scan};
use crate::puzzle::MAX_SIZE;

/// Those of the clues, and as optional ones those that a question or the story asks about.
/// The story's examples are sure only `beside_lists`.
pub fn mentions(text: &str, sentences: &Sentences, beside_lists: bool) -> Vec<Mention> {
    let Sentences { clues, questions, story, told } = sentences;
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
        let relatives = WORDS.kind("Relative");
        distrust(&mut found, |mention| {
            !mention.is_capital && mention.amount.is_none() && mention.kinds & relatives == 0
        });
    }

    // Nor is a name or two that the story has for everybody, such as the town's.
    let statements =
        story.iter().flat_map(|sentence| sentence.iter().skip(1).take_while(|token| !is_asking(token)));
    let capitals: HashSet<_> =
        statements.filter(|token| token.is_capital).map(|token| token.span.text(text)).collect();
    let is_told = |mention: &Mention| {
        let first = mention.span.text(text).split([' ', '-']).next();
        !mention.cues.contains(&Cue::Bare) && first.is_some_and(|word| capitals.contains(word))
    };
    if found.iter().filter(|mention| is_told(mention)).unique_by(|mention| &mention.key).count() <= 2 {
        distrust(&mut found, is_told);
    }

    tie_nouns_to_verbs(&mut found, story);
    let examples = promise::examples(told).into_iter().filter_map(|example| example.mention(&usage, text));
    found.extend(examples.map(|example| Mention { is_optional: !beside_lists, ..example }));
    let general = story.iter().chain(clues.iter().filter(|clue| is_story(clue)));
    let asking = general.filter(|sentence| sentence.iter().any(is_asking));
    for sentence in questions.iter().chain(asking).take(MAX_SIZE) {
        let asked =
            scan::mentions(&usage, text, &sentence[sentence.iter().position(is_asking).unwrap_or(0)..]);
        found.extend(asked.into_iter().map(|mention| Mention {
            is_optional: true,
            is_of_subject: false,
            ..mention
        }));
    }
    if beside_lists {
        drop_told_nouns(&mut found, told);
    }
    found
}

/// Where the story says "each presenting a project", a project is what is presented.
fn tie_nouns_to_verbs(found: &mut [Mention], story: &[Vec<Token>]) {
    for (verb, article, noun) in story.iter().flat_map(|sentence| sentence.iter().tuple_windows()) {
        let known = WORDS.verb(&verb.lower).filter(|known| !known.is_loose && article.is("a an"));
        let Some(cue) = known.map(|known| Cue::Verb(known.name.into())) else { continue };
        let named =
            found.iter_mut().filter(|mention| mention.leans_on(&noun.stem) && !mention.cues.contains(&cue));
        named.for_each(|mention| mention.cues.push(cue.clone()));
    }
}

/// The story's nouns for what everybody is or has are no values: "each *caller* chose a different *soup*".
fn drop_told_nouns(found: &mut Vec<Mention>, told: &[Vec<Token>]) {
    let general = told.iter().flat_map(|sentence| {
        let near = sentence.iter().positions(|token| token.class == Class::General || token.is("one"));
        near.flat_map(|at| {
            let own = if sentence[at].is("one") { 1 } else { 3 };
            sentence[at + 1..]
                .iter()
                .take(own)
                .take_while(|token| token.is_noun() || token.class == Class::Filler || token.is("of"))
        })
    });
    let nouns: HashSet<_> = general.map(|noun| &noun.stem).collect();
    found.retain(|mention| mention.is_capital || !nouns.contains(&mention.key));
    for color in found.iter_mut().filter(|mention| mention.kinds & WORDS.kind("Color") != 0) {
        // "The lilac gift" and "the peach wool" are of one list, and "the navy" may be of none.
        color.is_optional |= color.has_article
            && color.cues.iter().all(|cue| cue.noun().is_none())
            && color.kinds == WORDS.kind("Color");
        if color.tail.take_if(|(_, noun)| nouns.contains(noun)).is_some() {
            color.cues.retain(|cue| !matches!(cue, Cue::Head(_)));
            (color.kinds, color.hints) = (WORDS.kind("Color"), 0);
        }
    }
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
    // In "which everyone agrees is best", nothing is said of everybody.
    let main = sentence
        .iter()
        .tuple_windows()
        .position(|(comma, next)| comma.is(",") && next.class == Class::Relative);
    let is_general = sentence[..main.unwrap_or(sentence.len())].iter().tuple_windows().any(|(word, next)| {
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
