//! Cuts questions out of their sentences, and gives them their options.

use itertools::Itertools;

use super::sentences::{ends_with, without_closers};
use super::statement::{Form, Statement};
use super::words::{TASKS, is_label, is_sentence, question_start};
use crate::read::error::Span;
use crate::read::exact::looks_exact;
use crate::read::text::letters::{has_word, is_in, words};

/// What leads up to the questions of a sentence, and the questions. A supposition stays with its question.
pub fn split(sentence: &str) -> (&str, Vec<&str>) {
    let sentence = if sentence.ends_with('?') { sentence } else { without_closers(sentence) };
    let start = question_start(sentence).unwrap_or(0);
    let lead = sentence[..start].trim_end_matches([' ', '\n', '"', '_', '*', '\'', '(']);
    let is_apart = lead.ends_with([',', ':', ';', '—', '-'])
        || words(lead)
            .last()
            .is_none_or(|word| is_in(word, "out me us is know so and but now then") || is_in(word, TASKS));
    if !is_apart
        || has_word(sentence, "following")
        || has_word(lead, "if suppose supposing assuming assume")
        || has_word(lead, "given") && has_word(lead, "that")
    {
        return ("", vec![sentence]);
    }
    let (mut found, mut from) = (Vec::new(), start);
    for (at, _) in sentence.match_indices(" and ").filter(|(at, _)| *at > start) {
        let next = sentence[at + 5..].splitn(3, ' ').take(2).join(" ");
        if at >= from && question_start(&next) == Some(0) {
            found.push(sentence[from..at].trim_end_matches(','));
            from = at + 5;
        }
    }
    found.push(&sentence[from..]);
    (lead, found)
}

/// "Options:".
pub fn is_options_heading(text: &str) -> bool {
    words(text).nth(3).is_none() && has_word(text, "options choices option")
}

/// Whether numbered lines may be choices. Under a question they are more often its clues.
pub fn numbers_options(stem: &str, options: &[&str]) -> bool {
    let is_value = |option: &&str| !is_sentence(option) && !looks_exact(option) && !option.ends_with('.');
    let is_asked = ends_with(stem, &['?']) && (picks(stem) || options.iter().all(is_value));
    options.len() < 10 && (is_asked || is_options_heading(stem))
}

fn picks(stem: &str) -> bool {
    has_word(stem, "following these option options")
        && !has_word(stem, "you clues")
        && has_word(stem, "which what select choose pick")
}

/// Whether lettered lines are the choices of the statement above them, and not clues.
pub fn takes_options(stem: &str, options: &[&str], follows_clues: bool) -> bool {
    if is_options_heading(stem) {
        return true;
    }
    let picks = picks(stem);
    let is_modal =
        has_word(stem, "must could cannot can") && !has_word(stem, "you") && !words(stem).any(is_label);
    // The last may be such as "Cannot be determined".
    let are_values = || {
        !options[..options.len() - usize::from(options.len() > 2)].iter().any(|option| is_sentence(option))
    };
    match () {
        () if ends_with(stem, &['?']) => picks || is_modal || follows_clues || are_values(),
        () if has_word(stem, "except") => true,
        () if ends_with(stem, &['.']) => picks,
        () => {
            picks
                || is_modal && (!has_word(stem, "following") || are_values())
                || follows_clues && are_values()
        }
    }
}

/// Whether lettered lines with no question above them are rivals: "Ana won", "Ben won", "Cleo won".
pub fn are_rivals(options: &[&str]) -> bool {
    let ending = |option: &&str| option.trim_end_matches('.').rsplit(' ').take(2).join(" ");
    options.iter().map(ending).all_equal() && !options.iter().any(|option| has_word(option, "not t never"))
}

/// Makes a question of the last statement, with the suppositions around it.
pub fn add_options(text: &str, statements: &mut Vec<Statement>, options: Vec<(char, Span)>) {
    let Some(mut stem) = statements.pop() else { return };
    let is_last = |statements: &[Statement], stem: &Statement, wanted: &dyn Fn(&Statement) -> bool| {
        statements
            .last()
            .is_some_and(|last| last.paragraph == stem.paragraph && last.options.is_empty() && wanted(last))
    };
    let asks = |statement: &Statement| statement.form == Form::Question;
    if is_options_heading(stem.span.text(text)) {
        match statements.pop_if(|last| asks(last) && last.options.is_empty()) {
            Some(question) => stem = question,
            None => (stem.span.start, stem.sentences) = (stem.span.end, Vec::new()),
        }
    }
    while !stem.sentences.is_empty()
        && is_last(statements, &stem, &|last| {
            let is_beside = !text[last.span.end..stem.span.start].contains('\n');
            supposes(last.span.text(text))
                || is_beside && (asks(last) || !ends_with(last.span.text(text), &['.', '!', ':']))
        })
        && let Some(mut earlier) = statements.pop()
    {
        if let Some(last) =
            earlier.sentences.last_mut().filter(|last| !ends_with(last.text(text), &['.', '?']))
        {
            *last = last.to(stem.sentences.remove(0));
        }
        earlier.sentences.append(&mut stem.sentences);
        stem = Statement { span: earlier.span.to(stem.span), ..earlier };
    }
    statements.push(Statement { form: Form::Question, options, among_clues: false, ..stem });
}

pub fn supposes(sentence: &str) -> bool {
    words(sentence).next().is_some_and(|word| is_in(word, "suppose assume"))
}
