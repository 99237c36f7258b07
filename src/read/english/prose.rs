//! Quick judgements of text that the layout needs, before any list is known.

use itertools::Itertools;

use super::token::{Lower, Numeral, lower_case};
use super::vocabulary::{Class, Ending, is_in, look_up};
use super::words::HEADING_FILLER;
use crate::puzzle::Number;
use crate::read::Span;

pub const QUESTION_WORDS: &str = "who whom whose what which where when how";

fn class(word: &str) -> Class {
    look_up(&lower_case(word.trim_matches(|c: char| !c.is_alphanumeric()))).class
}

/// Whether the text reads as a sentence, and not as the name of a value.
pub fn is_sentence(text: &str) -> bool {
    let words = text.split_whitespace().count();
    let is_verb = |word: &str| {
        let entry = look_up(word);
        let acts = matches!(entry.class, Class::Verb | Class::Social | Class::Dwell | Class::Against);
        matches!(entry.class, Class::Be | Class::Auxiliary)
            || word.ends_with("n't")
            || acts && entry.ending == Ending::S
    };
    words > 6 || words > 2 && text.split_whitespace().dropping_back(1).any(is_verb)
}

pub fn ends_mid_phrase(line: &str) -> bool {
    let last = line.rsplit(' ').next().unwrap_or("");
    line.ends_with(',')
        || is_in(last, "between than")
        || last.len() > 1
            && last.chars().skip(1).all(char::is_lowercase)
            && matches!(
                class(last),
                Class::Article | Class::Preposition | Class::Connective | Class::Relative
            )
            && !is_in(last, "on off up out")
}

pub fn starts_like_a_sentence(text: &str) -> bool {
    let first = text.split_whitespace().next().unwrap_or("");
    let opens =
        matches!(class(first), Class::Article | Class::Preposition | Class::Connective | Class::Relative);
    first.starts_with(char::is_uppercase)
        && (opens
            || is_in(first, "There Each How")
            || is_sentence(text.lines().next().unwrap_or(""))
                && class(first) == Class::Unknown
                && text.split_whitespace().nth(1).is_some_and(|next| !next.starts_with(char::is_uppercase))
                && text.split_whitespace().take(12).count() > 3)
}

/// Where the question proper starts in "Now, who drinks water?".
pub fn question_start(sentence: &str) -> Option<usize> {
    let words = sentence.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut previous = None;
    for word in words {
        let start = Span::of(word, sentence).start;
        if is_in(&lower_case(word), QUESTION_WORDS) {
            let lead = previous.filter(|&(word, _)| class(word) == Class::Preposition && !is_in(word, "out"));
            return Some(lead.map_or(start, |(_, start)| start));
        }
        previous = Some((word, start));
    }
    None
}

/// "is a guitarist" and "owns horses" name the values "guitarist" and "horses".
pub fn without_predicate(item: &str) -> &str {
    let mut rest = item[4..].trim_start();
    let mut has_verb = false;
    while let Some((word, after)) = rest.split_once(' ') {
        let entry = look_up(&lower_case(word));
        let is_verb = matches!(entry.class, Class::Verb | Class::Social | Class::Dwell);
        match entry.class {
            Class::Article => return after,
            Class::Be | Class::Preposition => {}
            Class::Plain if !has_verb && word.ends_with("ly") => {}
            _ if is_verb && !has_verb => has_verb = true,
            _ => break,
        }
        rest = after;
    }
    rest
}

/// "Each person has a unique type of pet" names the category Pet. A short heading is its own name.
pub fn category_name(heading: &str) -> String {
    let words = heading.split_whitespace().collect_vec();
    let opens = |word: &str| is_in(&lower_case(word), "each every everyone the their they people");
    if words.len() < 2 || words.len() < 5 && !opens(words[0]) {
        return words.join(" ");
    }
    let entries = words.iter().map(|word| look_up(&lower_case(word))).collect_vec();
    let fillers = entries.iter().map(|entry| is_in(entry.lemma, HEADING_FILLER)).collect_vec();
    let is_filler = |at: usize| fillers[at];
    let is_content = |at: &usize| {
        let follows_noun_marker = *at > 0
            && (is_filler(at - 1) && entries[at - 1].class != Class::Person && !opens(words[at - 1])
                || matches!(
                    entries[at - 1].class,
                    Class::Article | Class::Preposition | Class::Pronoun | Class::Plain
                )
                || words[at - 1].ends_with('\''));
        !is_filler(*at)
            && match entries[*at].class {
                Class::Verb | Class::Social | Class::Dwell => follows_noun_marker,
                Class::Unknown | Class::Plain | Class::Person | Class::Kin | Class::House | Class::Loaded => {
                    true
                }
                _ => false,
            }
    };
    let runs = (0..words.len()).chunk_by(is_content);
    let runs = runs
        .into_iter()
        .filter(|(is_content, _)| *is_content)
        .map(|(_, run)| run.collect_vec())
        .collect_vec();
    let marked =
        entries.iter().position(|entry| is_in(entry.lemma, "unique different distinct favorite favourite"));
    let run = marked.and_then(|marked| runs.iter().find(|run| run[0] > marked)).or(runs.last());
    let name =
        run.map_or_else(|| words[words.len() - 1].into(), |run| run.iter().map(|&at| words[at]).join(" "));
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The number in "There are 5 houses", if the line says that, and where it stands.
pub fn stated_houses(text: &Lower, line: Span) -> Option<(Option<Number>, Span)> {
    let lower = text.lower(line);
    if !lower.contains("there") || !lower.contains("house") {
        return None;
    }
    let tokens = text.tokens(line);
    let word = |at: usize| tokens.get(at).map_or(".", |token| token.word);
    let states = |at: &usize| {
        let is_count = tokens[*at].numeral == Numeral::Cardinal
            && (tokens[*at].class == Class::Number || word(*at) == "one");
        let noun = (at + 1..at + 3).find(|&noun| is_in(word(noun), "house houses"));
        let counts_a_gap = |noun: usize| {
            let rest = tokens[noun..].iter().take_while(|token| token.word != ".");
            is_in(word(noun + 1), "between separating to before after")
                || rest.take(4).any(|token| token.is("between"))
        };
        is_count
            && word(at - 2) == "there"
            && tokens[at - 1].class == Class::Be
            && noun.is_some_and(|noun| !counts_a_gap(noun))
    };
    (2..tokens.len()).find(states).map(|at| (tokens[at].number, tokens[at].span))
}
