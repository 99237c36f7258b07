//! Texts that cannot be read at all: in another language, with no line ends, or all in capitals.

use itertools::Itertools;

use super::lines::Line;
use super::statement::{Form, Statement};
use super::words::{FOREIGN, entry, verb_ending};
use crate::read::error::{Error, Span};
use crate::read::exact::looks_exact;
use crate::read::lexicon::dictionary::SMALL;
use crate::read::text::letters::{is_in, lower, words};

pub fn other_language(text: &str, statements: &[Statement]) -> Result<(), Error> {
    const SAMPLE: usize = 40;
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
    let is_english = |word: &&&str| entry(word).traits & SMALL != 0 || verb_ending(word).is_some();
    let english = sample.iter().filter(is_english).take(SAMPLE / 4).count();
    if english == SAMPLE / 4 {
        return Ok(());
    }
    let foreign = sample.iter().filter(|word| is_in(&lower(word), FOREIGN)).count();
    let other_script = sample.iter().filter(|word| word.chars().all(|letter| letter > '\u{24f}')).count();
    let is_foreign = foreign > english.max(2)
        || english == 0 && 2 * other_script > sample.len() && sample.len() > 1
        || sample.len() > 24 && 20 * english < sample.len() && !sample.iter().all_equal();
    let first = prose().find(|statement| statement.among_clues).or_else(|| prose().next());
    let why = "this seems to be in another language, and only English is read";
    let help = "translate the clues, or write them in exact notation (`zebra help notation`)";
    first.filter(|_| is_foreign).map_or(Ok(()), |first| Err(Error::at(first.span, why).help([help])))
}

/// Lists and clues that run into each other have lost their line ends, and with them the ends of their values.
pub fn lost_line_ends(text: &str, lines: &[Line]) -> Result<(), Error> {
    // "... third. roses : altissimo, ...": no sentence starts in lower case.
    let is_list = |part: &str| {
        part.split_once(": ")
            .is_some_and(|(heading, rest)| heading.split(' ').nth(4).is_none() && rest.contains(", "))
    };
    let runs_on = |body: &str| {
        let follows = |(last, next): (&str, &str)| {
            last.contains(", ") && next.starts_with(char::is_lowercase) && is_list(next)
        };
        let lists =
            body.match_indices(": ").filter_map(|(at, _)| body[at + 2..].split([';', '.', '?']).next());
        body.split(". ").tuple_windows().any(follows)
            || !body.contains('"')
                && lists.filter(|list| list.contains(", ")).any(|list| {
                    let last = list.rsplit(", ").next().unwrap_or(list);
                    let is_numbered = last.ends_with(" 1") && body.contains(" 2. ");
                    is_numbered
                        || list
                            .split_once(", ")
                            .is_some_and(|(_, rest)| rest.contains(": ") && rest.matches(", ").count() > 1)
                })
    };
    // "... cat, dog ## Clues: 1. Ana ..." would lose its clues to the comment.
    let hides_clues = |line: &Line| line.comment.contains(" 1. ");
    match lines.iter().find(|line| {
        (line.body.contains(':') && runs_on(line.body) || hides_clues(line)) && !looks_exact(line.body)
    }) {
        Some(line) => Err(Error::at(Span::of(line.body, text), "this line has lost its line ends")
            .help(["start a new line for each list and each clue"])),
        None => Ok(()),
    }
}

/// In a story, capitals are what tells a name from any other word.
pub fn all_capitals(text: &str) -> Result<(), Error> {
    let error = Error::whole("the text is all in capitals, so its names cannot be told from its other words");
    let help = "set out its lists, one to a line, such as `Name: Ana, Ben, Cleo`";
    if text.contains(char::is_lowercase) { Ok(()) } else { Err(error.help([help])) }
}
