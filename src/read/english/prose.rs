//! Quick judgements of text that the layout needs, before any list is known.

use itertools::Itertools;

use super::dictionary::Dictionary;
use super::token::{Numeral, Token};
use super::tokenise::lower_case;
use super::vocabulary::{Class, Ending, look_up};
use super::word::{Words, any, is_in};
use super::words::HEADING_FILLER;
use crate::puzzle::Number;
use crate::read::Span;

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
pub fn name_in(heading: &str) -> String {
    let words = heading.split_whitespace().collect_vec();
    let opens = |word: &str| is_in(&lower_case(word), any!("each every everyone the their they people"));
    if words.len() < 2 || words.len() < 5 && !opens(words[0]) {
        return words.join(" ");
    }
    let entries = words.iter().map(|word| look_up(&lower_case(word))).collect_vec();
    let is_filler = |at: usize| is_in(entries[at].lemma, HEADING_FILLER);
    let marks_a_noun = |at: usize| {
        is_filler(at) && entries[at].class != Class::Person && !opens(words[at])
            || matches!(
                entries[at].class,
                Class::Article | Class::Preposition | Class::Pronoun | Class::Plain
            )
            || words[at].ends_with('\'')
    };
    let is_content = |&at: &usize| match entries[at].class {
        _ if is_filler(at) => false,
        Class::Verb | Class::Social | Class::Dwell => at > 0 && marks_a_noun(at - 1),
        Class::Unknown | Class::Plain | Class::Person | Class::Kin | Class::House | Class::Loaded => true,
        _ => false,
    };
    let marked = entries
        .iter()
        .position(|entry| is_in(entry.lemma, any!("unique different distinct favorite favourite")));
    // The first run of content after "unique", or else the last of all.
    let starts = || (0..words.len()).filter(|at| is_content(at) && (*at == 0 || !is_content(&(at - 1))));
    let start =
        marked.and_then(|marked| starts().find(|&start| start > marked)).or_else(|| starts().next_back());
    let name = match start {
        Some(start) => (start..words.len()).take_while(is_content).map(|at| words[at]).join(" "),
        None => words[words.len() - 1].into(),
    };
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The number in "There are 5 houses", if the span starts with that, and where it stands.
pub fn stated_houses(dictionary: &Dictionary, text: &str, span: Span) -> Option<(Option<Number>, Span)> {
    /// "There are 5 small houses", and the three tokens that may make that a gap.
    const TOKENS: usize = 8;
    /// They are sought within this many bytes, so that a long line is not read again and again.
    const REACH: usize = 400;
    let end = (0..=span.end.min(span.start + REACH)).rfind(|&end| text.is_char_boundary(end))?;
    let mut tokens = Vec::with_capacity(2 * TOKENS);
    dictionary.add_tokens(text, Span::new(span.start, end), TOKENS, &mut tokens);
    house_count(&tokens).map(|count| (count.number, count.span()))
}

/// The number, if the tokens start with "There are 5 houses".
pub fn house_count<'t>(tokens: &'t [Token<'t>]) -> Option<&'t Token<'t>> {
    let [there, be, count, rest @ ..] = tokens else { return None };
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
    (there.word == "there" && be.class == Class::Be && is_count && !counts_a_gap).then_some(count)
}
