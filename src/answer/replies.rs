//! Reads answers to the puzzle's own questions: a value, a house, a letter, yes or no, a number or a list.

use itertools::Itertools;

use super::names::{self, Names, is_among};
use super::sentences::Fact;
use super::{lists, runs};
use crate::puzzle::{Category, Lookup, Query, Subject};

/// What a reply says, in a form that can be compared.
#[derive(Clone, Debug, PartialEq)]
pub enum Gist {
    Subject(Subject),
    Words(Vec<String>),
}

#[derive(Clone, Debug)]
pub struct Reply {
    /// The index of the question.
    pub question: usize,
    pub words: String,
    /// `None` if the words are no one answer to it, such as a hedge.
    pub gist: Option<Gist>,
    /// What it says shares a house with its answer, as in "Ben (house 2)".
    pub beside: Vec<Subject>,
}

impl Reply {
    pub fn new(question: usize, words: &str, gist: Option<Gist>) -> Self {
        Self { question, words: words.into(), gist, beside: Vec::new() }
    }
}

/// The indices of the questions that were understood, and what they ask.
pub fn queries<'a>(names: &Names<'a>) -> Vec<(usize, &'a Query)> {
    let questions = names.puzzle.questions.iter().enumerate();
    questions.filter_map(|(at, question)| Some((at, question.query.as_ref()?))).collect()
}

/// What the whole of the words says in answer to the query.
pub fn gist(names: &Names, query: &Query, words: &str) -> Option<Gist> {
    let one = |word: String| Gist::Words(vec![word]);
    let items = || {
        let item = |part: &str| match names.values(part).first() {
            Some(&value) => Some(names.puzzle.name(value).to_owned()),
            None => names::place(part).map(|number| number.to_string()),
        };
        let is_nobody = is_among(names::bare(words), "none nobody nothing");
        if is_nobody {
            Some(Vec::new())
        } else {
            lists::parts(names, words).into_iter().map(|part| item(part.trim_start_matches("and "))).collect()
        }
    };
    match query {
        Query::Lookup(Lookup { wanted: None, .. }) => {
            names.house(words).map(Subject::House).map(Gist::Subject)
        }
        Query::Lookup(Lookup { wanted: Some(category), .. }) => {
            names.value(words, *category).map(Subject::Value).map(Gist::Subject)
        }
        Query::YesNo { .. } => {
            let word = names::bare(words);
            let meanings = [("yes true", "yes"), ("no false", "no")];
            meanings.iter().find(|(list, _)| is_among(word, list)).map(|found| one(found.1.into()))
        }
        Query::HowMany(_) => {
            let word = names::words(words).into_iter().exactly_one().ok()?;
            names::number(&word)
                .or(is_among(&word, "none zero").then_some(0))
                .map(|number| one(number.to_string()))
        }
        Query::Order(_) => items().map(Gist::Words),
        Query::Select(_) => items().map(|items: Vec<_>| Gist::Words(items.into_iter().sorted().collect())),
        Query::Choice { .. } | Query::ChoiceAbout { .. } | Query::ChoiceToSettle { .. } => {
            letter(&query.options(), words).map(|letter| one(letter.into()))
        }
    }
}

/// The option that is named by its letter, by its text, or by both.
fn letter<'a>(options: &[(&'a str, &'a str)], words: &str) -> Option<&'a str> {
    let all = names::words(words);
    let said = &all[usize::from(all.first().is_some_and(|first| is_among(first, "option choice")))..];
    let (first, rest) = said.split_first()?;
    let by_letter = options.iter().find(|(letter, text)| {
        first.eq_ignore_ascii_case(letter) && (rest.is_empty() || rest == names::words(text))
    });
    by_letter
        .or_else(|| options.iter().filter(|(_, text)| said == names::words(text)).exactly_one().ok())
        .map(|option| option.0)
}

/// What the whole of the words says in answer to one question.
fn reply(names: &Names, (question, query): (usize, &Query), words: &str) -> Option<Reply> {
    let reply = |gist| Reply::new(question, names::bare(words), Some(gist));
    // A whole sentence is read as a fact.
    let with_more = || {
        let (asked, subjects) = (query.lookup()?, runs::person(names, words)?);
        let (&first, beside) = subjects.split_first()?;
        (asked.wanted == category(first) && words.contains('('))
            .then(|| Reply { beside: beside.into(), ..reply(Gist::Subject(first)) })
    };
    gist(names, query, words).map(reply).or_else(with_more).filter(|_| !names::is_marked(words))
}

/// The replies that the words are, if they are nothing else: one, or one to each question.
pub fn split(names: &Names, words: &str) -> Option<Vec<String>> {
    let queries = queries(names);
    let is_one = |words: &str| queries.iter().any(|&query| reply(names, query, words).is_some());
    let parts = if queries.len() > 1 { lists::parts(names, words) } else { Vec::new() };
    if parts.len() > 1 && parts.len() == queries.len() && parts.iter().all(|part| is_one(part)) {
        return Some(parts.into_iter().map_into().collect());
    }
    is_one(words).then(|| vec![words.into()])
}

/// Replies go to the questions in their order. If they are too few for that, each must suit only one.
pub fn assigned(names: &Names, replies: &[&String]) -> Option<Vec<Reply>> {
    let queries = queries(names);
    if !replies.len().is_multiple_of(queries.len().max(1)) {
        return replies
            .iter()
            .map(|words| queries.iter().filter_map(|&query| reply(names, query, words)).exactly_one().ok())
            .collect();
    }
    let each = |(words, &query): (&&String, &(usize, &Query))| {
        reply(names, query, words).unwrap_or_else(|| Reply::new(query.0, words, None))
    };
    Some(replies.iter().zip(queries.iter().cycle()).map(each).collect())
}

/// `None` for a house.
fn category(subject: Subject) -> Option<Category> {
    if let Subject::Value(value) = subject { Some(value.category) } else { None }
}

/// The replies that a fact gives: "The Japanese owns the zebra".
pub fn stated(names: &Names, fact: &Fact) -> Vec<Reply> {
    let reply = |(question, query): (usize, &Query)| {
        let (Lookup { subject, wanted }, pair) = (query.lookup()?, fact.together()?);
        let other = pair[1 - pair.iter().position(|&side| side == subject)?];
        (category(other) == wanted)
            .then(|| Reply::new(question, &names.puzzle.spell(other), Some(Gist::Subject(other))))
    };
    queries(names).into_iter().filter_map(reply).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_option_is_named_by_its_letter_or_its_text_and_never_by_a_hedge() {
        let options = [("A", "Ana is first."), ("B", "Ben or Cleo is first."), ("C", "Cleo is last.")];
        for words in ["B", "(B).", "**b**", "option B", "B) Ben or Cleo is first", "Ben or Cleo is first"] {
            assert_eq!(letter(&options, words), Some("B"), "{words}");
        }
        for words in [
            "B or C",
            "(B) and (A)",
            "B, C",
            "(B) Cleo is last",
            "not B",
            "(B) can be eliminated",
            "D",
            "A guess",
            "",
        ] {
            assert_eq!(letter(&options, words), None, "{words}");
        }
    }
}
