//! Texts that are outside the model: another language, or a game that is no one-to-one matching.

use itertools::Itertools;

use super::phrases::Says;
use super::story::{Role, Sentence, Values};
use super::token::written;
use crate::read::document::words::{Class, has_word, words};
use crate::read::document::{Form, Statement};
use crate::read::{Error, Span, quote};

pub fn unmatched(span: Span, cause: String) -> Error {
    let help = "each value must go with exactly one value of every other list: choosing a team, shared slots and shared values are not read";
    Error::at(span, format!("this puzzle is no one-to-one matching: {cause}")).help([help.into()])
}

pub fn other_language(text: &str, statements: &[Statement]) -> Result<(), Error> {
    const SAMPLE: usize = 60;
    if statements.iter().any(|statement| statement.form == Form::Exact) {
        return Ok(());
    }
    let prose =
        || statements.iter().filter(|statement| matches!(statement.form, Form::English | Form::Question));
    let clues_first = prose()
        .filter(|statement| !statement.before_lists)
        .chain(prose().filter(|statement| statement.before_lists));
    let sample =
        clues_first.flat_map(|statement| words(statement.span.text(text))).take(SAMPLE).collect_vec();
    let classes = sample.iter().map(|word| Class::of_written(word)).collect_vec();
    let count = |class: Class| classes.iter().filter(|own| own.has(class)).count();
    let (english, foreign) = (count(Class::GRAMMAR | Class::VERB | Class::INFLECTED), count(Class::FOREIGN));
    let other_script = sample.iter().filter(|word| word.chars().all(|letter| letter > '\u{24f}')).count();
    let is_foreign = foreign > english.max(2)
        || english == 0 && 2 * other_script > sample.len() && sample.len() > 1
        || sample.len() > 24 && 20 * english < sample.len() && !sample.iter().all_equal();
    match prose().find(|statement| statement.among_clues).or_else(|| prose().next()).filter(|_| is_foreign) {
        Some(statement) => {
            Err(Error::at(statement.span, "this seems to be in another language, and only English is read")
                .help(
                    ["translate the clues, or write them in exact notation (`zebra help notation`)".into()],
                ))
        }
        None => Ok(()),
    }
}

/// Lists that are set out are one-to-one unless the story plainly says otherwise. Those of a story must earn it.
pub fn other_games(
    text: &str,
    sentences: &[Sentence],
    values: &Values,
    is_set_out: bool,
    size: usize,
) -> Result<(), Error> {
    for sentence in sentences.iter().filter(|sentence| sentence.role != Role::Task && !sentence.says_more) {
        let tokens = &sentence.tokens;
        let is_general =
            !sentence.names_a_value(values) && (sentence.role == Role::Story || sentence.has_word("each"));
        let is_denied = |at: usize| {
            tokens[..at].iter().any(|token| {
                token.is("no not never nor none cannot nobody neither") || token.lower.ends_with("n't")
            })
        };
        for phrase in sentence.phrases.iter().filter(|phrase| !is_denied(phrase.tokens.start)) {
            let words = || quote(&written(&tokens[phrase.tokens.clone()], text));
            let is_of_all = phrase.numbers.first() == Some(&size);
            let is_counted = sentence.used[phrase.tokens.clone()]
                .iter()
                .zip(&tokens[phrase.tokens.clone()])
                .any(|(&used, token)| used && token.number.is_some_and(|number| number != size));
            let is_setting = !is_set_out
                && is_general
                && !is_of_all
                && !is_counted
                && !sentence.tokens.iter().any(|token| token.has(Class::TRUTH));
            let cause = match phrase.says {
                Says::Shared if is_general => format!("{} lets several share a value", words()),
                Says::Choosing if is_setting => format!("{} leaves some out", words()),
                Says::Sharing
                    if is_setting
                        && (sentence.has_word("each every")
                            || sentence.has_list
                            || !sentence
                                .tokens
                                .iter()
                                .any(|token| token.has(Class::HARD | Class::ORDER))) =>
                {
                    format!("{} lets several share a place or a value", words())
                }
                _ => continue,
            };
            return Err(unmatched(sentence.span, cause));
        }
        // "Ana and Ben were hired on the same day."
        let same = tokens.windows(2).position(|pair| {
            pair[0].is("same")
                && pair[1].is_content()
                && !has_word(&pair[1].lower, "row column side parity sex gender number distance person")
        });
        let named = (0..tokens.len())
            .filter(|&at| !sentence.used[at])
            .filter_map(|at| values.value_at(tokens, at))
            .unique();
        if let Some(at) =
            same.filter(|&at| !is_set_out && !is_denied(at) && !sentence.has_word("if different"))
            && named.map(|value| value.category).collect_vec().as_slice().iter().all_equal_value().is_ok_and(
                |_| sentence.rest().filter(|(at, _)| values.value_at(tokens, *at).is_some()).count() > 1,
            )
            && (tokens[at + 1].has(Class::PLACE | Class::TIME) || tokens[at + 1].is("team group time"))
        {
            return Err(unmatched(
                sentence.span,
                format!("two share the {}", quote(&written(&tokens[at..at + 2], text))),
            ));
        }
    }
    Ok(())
}
