//! Quick judgements of text that the layout needs, before any list is known.

use std::borrow::Cow;

use itertools::Itertools;

use super::token::{Known, Numeral, Token};
use super::tokenise::{Lower, lower_case};
use super::vocabulary::{Class, Ending, FILLER, look_up};
use super::word::{Words, any, is_in};
use crate::puzzle::Number;
use crate::read::error::is_spread;
use crate::read::{Span, search};

pub const QUESTION_WORDS: Words = any!("who whom whose what which where when how");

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
        || is_in(last, any!("between than"))
        || last.len() > 1
            && last.chars().skip(1).all(char::is_lowercase)
            && matches!(
                class(last),
                Class::Article | Class::Preposition | Class::Connective | Class::Relative
            )
            && !is_in(last, any!("on off up out"))
}

pub fn starts_like_a_sentence(text: &str) -> bool {
    let first = text.split_whitespace().next().unwrap_or("");
    let opens =
        matches!(class(first), Class::Article | Class::Preposition | Class::Connective | Class::Relative);
    first.starts_with(char::is_uppercase)
        && (opens
            || is_in(first, any!("There Each How"))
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
            let lead =
                previous.filter(|&(word, _)| class(word) == Class::Preposition && !is_in(word, any!("out")));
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
    let heading =
        &*if is_spread(heading) { Cow::Owned(heading.split_whitespace().join(" ")) } else { heading.into() };
    let lower = lower_case(heading);
    let mut words = Vec::with_capacity(9);
    Known::with(|known| {
        let texts = search::split(&lower, b' ').filter(|text| !text.is_empty());
        texts.for_each(|text| known.push(text, Span::of(text, &lower), &mut words));
    });
    let written = |run: &[Token]| {
        run.first()
            .zip(run.last())
            .map_or("", |(first, last)| first.span.to(last.span).text(heading))
            .to_owned()
    };
    let opens = |word: &Token| word.is(any!("each every everyone the their they people"));
    if words.len() < 2 || words.len() < 5 && !opens(&words[0]) {
        return written(&words);
    }
    let marks_a_noun = |word: &Token| {
        word.has(FILLER) && word.class != Class::Person && !opens(word)
            || matches!(word.class, Class::Article | Class::Preposition | Class::Pronoun | Class::Plain)
            || word.text.ends_with('\'')
    };
    let is_content = |at: &usize| match words[*at].class {
        _ if words[*at].has(FILLER) => false,
        Class::Verb | Class::Social | Class::Dwell => words[..*at].last().is_some_and(marks_a_noun),
        Class::Unknown | Class::Plain | Class::Person | Class::Kin | Class::House | Class::Loaded => true,
        Class::Symbol | Class::Possessive => true,
        _ => false,
    };
    let marked =
        words.iter().position(|word| word.lemma.is(any!("unique different distinct favorite favourite")));
    // The first run of content after "unique", or else the last of all.
    let starts = || (0..words.len()).filter(|at| is_content(at) && (*at == 0 || !is_content(&(at - 1))));
    let start =
        marked.and_then(|marked| starts().find(|&start| start > marked)).or_else(|| starts().next_back());
    let run = start.map_or(words.len() - 1..words.len(), |start| {
        start..start + (start..words.len()).take_while(is_content).count()
    });
    capitalised(written(&words[run]))
}

fn capitalised(mut name: String) -> String {
    if let Some(first) = name.get_mut(..1) {
        first.make_ascii_uppercase();
        return name;
    }
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The number in "There are 5 houses", if the line says that, and where it stands.
pub fn stated_houses(text: &Lower, line: Span) -> Option<(Option<Number>, Span)> {
    /// "There are 5 small houses", and the three tokens that may make that a gap.
    const TOKENS: usize = 8;
    /// Those tokens are within this many bytes.
    const REACH: usize = 400;
    let lower = text.lower(line);
    let mut tokens = Vec::new();
    search::words(lower, b"there").find_map(|at| {
        let end = (0..=lower.len().min(at + REACH)).rfind(|&end| lower.is_char_boundary(end))?;
        tokens.clear();
        tokens.reserve(TOKENS + 1);
        text.add_tokens(Span::new(line.start + at, line.start + end), TOKENS, &mut tokens);
        let [there, be, count, rest @ ..] = &tokens[..] else { return None };
        let noun = rest.iter().take(2).position(|noun| noun.is(any!("house houses")))?;
        let is_count =
            count.numeral == Numeral::Cardinal && (count.class == Class::Number || count.word == "one");
        let counts_a_gap =
            rest.get(noun + 1).is_some_and(|next| next.is(any!("between separating to before after")))
                || rest[noun..]
                    .iter()
                    .take_while(|token| token.word != ".")
                    .take(4)
                    .any(|token| token.word == "between");
        (there.word == "there" && be.class == Class::Be && is_count && !counts_a_gap)
            .then_some((count.number, count.span))
    })
}
