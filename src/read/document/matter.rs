//! What stands around a puzzle: titles, credits, markup, and instructions on the form of the answer.

use itertools::Itertools;

use super::lines::{Line, Mark};
use super::words::{CREDITS, FORMATS, TRUTHS, entry, has_trait, is_label, is_sentence, verb_ending};
use crate::read::exact::looks_exact;
use crate::read::lexicon::dictionary::{AUXILIARY, DENIAL, Ending, JOINING, RELATES, TRUTH};
use crate::read::text::letters::{after, has_word, is_in, lower, words};

pub fn is_credit_label(label: &str) -> bool {
    let label = lower(label.trim_matches(['*', '_', ' ']));
    is_in(label.strip_suffix(" by").unwrap_or(&label), CREDITS)
}

/// Whether a line that is no list holds nothing for the solver to read.
pub fn is_matter(line: &Line) -> bool {
    let body = line.body.trim_start_matches('(');
    let is_year = |word: &str| word.len() == 4 && word.parse().is_ok_and(|year: u32| year > 1800);
    if line.marker == Mark::Letter('c') && body.split(' ').next().is_some_and(is_year) {
        return true;
    }
    let is_byline = || {
        let name =
            ["by ", "puzzle by ", "set by ", "written by "].iter().find_map(|start| after(body, start));
        name.is_some_and(|name| words(name).all(|word| !word.starts_with(char::is_lowercase)))
    };
    let is_blank_form = || body.contains("____") && words(body).count() <= 2 * body.matches(':').count();
    line.marker == Mark::None
        && (is_markup(body)
            || is_credit(body)
            || is_byline()
            || is_blank_form()
            || body.split_once(':').is_some_and(|(label, rest)| {
                is_credit_label(label)
                    && !rest.is_empty()
                    && !looks_exact(rest)
                    && (rest.starts_with(' ') || !rest.contains(' '))
                    && !rest.ends_with('?')
            }))
}

/// Whether it starts as a line of credit does.
pub fn is_credit(words: &str) -> bool {
    let starts =
        ["©", "copyright ", "taken from ", "adapted from ", "reprinted ", "all rights ", "http", "www."];
    starts.iter().any(|start| after(words.trim_start_matches('('), start).is_some())
}

/// Tags, JSON and the rows of a table.
fn is_markup(body: &str) -> bool {
    let mut between_tags = body.split('<').filter_map(|part| Some(part.split_once('>')?.1));
    let is_tag = body.starts_with('<') && body.ends_with('>') && !between_tags.any(is_sentence);
    let bare = body.trim_end_matches(',');
    let is_json = bare.chars().all(|c| "{}[], ".contains(c))
        || bare.trim_start_matches(['{', '[', ' ']).starts_with('"')
            && (bare.contains("\":") || bare.ends_with(']') || bare.ends_with('"') && bare.contains('_'));
    is_tag || (is_json || body.starts_with('|') && body.ends_with('|')) && !looks_exact(body)
}

/// Whether a sentence tells the solver how to write the answer.
pub fn is_instruction(sentence: &str) -> bool {
    const ORDERS: &str = "please give provide return output respond present format submit write put think explain \
        use fill show print answer end";
    let addresses =
        |(at, word)| at == 0 && is_in(word, ORDERS) || is_in(word, "your answer answers output response");
    words(sentence).take(4).enumerate().any(addresses)
        && !sentence.ends_with('?')
        && has_word(sentence, "answer answers solution response output reasoning result")
        && (has_word(sentence, FORMATS) || has_word(sentence, "your please like"))
}

/// The first line that starts an instruction, if it is not at the top of the text.
pub fn instructions_start(lines: &[Line]) -> Option<usize> {
    // The clues have begun after a marker, or after two full stops.
    let marked = lines.iter().position(|line| line.marker != Mark::None);
    let stopped = lines.iter().positions(|line| line.body.ends_with('.')).nth(1);
    let begun = marked.into_iter().chain(stopped).min()?;
    let last = (begun + 1..lines.len()).rfind(|&at| is_instruction(lines[at].body))?;
    let first_clue = lines.iter().position(|line| matches!(line.marker, Mark::Number(_))).unwrap_or(last);
    Some((first_clue..last).find(|&at| is_instruction(lines[at].body)).unwrap_or(last))
}

/// "Clues", "More hints:".
pub fn is_clue_heading(text: &str) -> bool {
    words(text).nth(3).is_none()
        && words(text).any(is_label)
        && !has_word(text, TRUTHS)
        && !has_trait(text, DENIAL)
}

/// Whether a line with no full stop reads as a title.
pub fn is_title(line: &str) -> bool {
    let is_capital = |word: &str| {
        !word.starts_with(char::is_lowercase) || entry(word).traits & JOINING != 0 || word == "s"
    };
    let is_plain = || {
        !is_sentence(line)
            && !has_trait(line, AUXILIARY | DENIAL | RELATES | TRUTH)
            && words(line).all(|word| {
                verb_ending(word).is_none_or(|ending| ending == Ending::None) && entry(word).way.is_none()
            })
    };
    words(line).nth(12).is_none()
        && !line.ends_with(['.', ':', ','])
        && (words(line).all(is_capital)
            && (line.contains(char::is_lowercase) || !has_trait(line, AUXILIARY | RELATES))
            || !line.ends_with('?') && is_plain())
}

/// "Solution:", "Answer: the Dane".
pub fn opens_the_key(text: &str) -> bool {
    let label = text.split(':').next().unwrap_or(text).trim_matches(['*', '_', ' ']);
    is_in(label, "solution solutions answer answers") || label.eq_ignore_ascii_case("answer key")
}
