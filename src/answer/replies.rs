//! Reads answers to the puzzle's own questions: a value, a house, a letter, yes or no, a number or a list.

use itertools::Itertools;

use super::names::{self, Names, is_among};
use super::sentences::{self, Fact};
use super::{lists, runs};
use crate::puzzle::{Category, Lettered, Lookup, Query, Subject};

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
            let word = names::bare(words.split(", ").next()?);
            let is_plain = !names::words(words).iter().any(|word| is_among(word, "or maybe perhaps"));
            let meanings = [("yes true", "yes"), ("no false", "no")];
            meanings
                .iter()
                .find(|(list, _)| is_plain && is_among(word, list))
                .map(|found| one(found.1.into()))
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
            letter(&options(query), words).map(|letter| one(letter.into()))
        }
    }
}

/// The letter and the text of each option, if the question is multiple-choice.
fn options(query: &Query) -> Vec<(&str, &str)> {
    fn words<T>(options: &[Lettered<T>]) -> Vec<(&str, &str)> {
        options.iter().map(|option| (&*option.letter, &*option.text)).collect()
    }
    match query {
        Query::Choice { options, .. } | Query::ChoiceToSettle { options, .. } => words(options),
        Query::ChoiceAbout { options, .. } => words(options),
        _ => Vec::new(),
    }
}

/// The option that is named by its letter, by its text, or by both. Other words may follow a letter in brackets,
/// unless they point to another option.
fn letter<'a>(options: &[(&'a str, &'a str)], words: &str) -> Option<&'a str> {
    let all = names::words(words);
    let said = &all[usize::from(all.first().is_some_and(|first| is_among(first, "option choice")))..];
    let by_text =
        |said: &[String]| options.iter().filter(|(_, text)| said == names::words(text)).exactly_one().ok();
    let (first, rest) = said.split_first()?;
    let is_bracketed = |letter: &str| words.contains(&format!("{letter})"));
    let is_alone = || {
        let is_doubt = |word: &String| {
            is_among(word, "or maybe perhaps")
                || options.iter().any(|option| {
                    option.0.eq_ignore_ascii_case(word) && (word != "a" || is_bracketed(option.0))
                })
        };
        !rest.iter().any(is_doubt) && by_text(rest).is_none()
    };
    let by_letter = options.iter().find(|(letter, text)| {
        first.eq_ignore_ascii_case(letter)
            && (rest.is_empty() || rest == names::words(text) || is_bracketed(letter) && is_alone())
    });
    by_letter.or_else(|| by_text(said)).map(|option| option.0).filter(|_| !words.ends_with('?'))
}

/// Replies that stand by themselves at the start of the text, one for each question and in their order.
/// Where `is_whole`, nothing else may follow them.
pub fn listed(names: &Names, text: &str, is_whole: bool) -> Option<Vec<Reply>> {
    let queries = queries(names);
    let pieces =
        sentences::split(text).into_iter().filter(|piece| !is_question(names, piece)).map(without_reason);
    let mut pieces = pieces.collect_vec();
    if queries.len() > 1 && pieces.len() < queries.len() {
        pieces = lists::parts(names, pieces.first()?);
    }
    let (given, rest) = pieces.split_at_checked(queries.len()).filter(|(given, _)| !given.is_empty())?;
    let reply = |(&(question, query), words): (&(usize, &Query), &&str)| {
        let after_label = || gist(names, query, words.rsplit_once(": ")?.1);
        let reply = |gist| Reply::new(question, names::bare(words), Some(gist));
        // Where other lines name values too, it is a row of a grid. A whole sentence is read as a fact.
        let with_more = || {
            let is_alone = queries.len() == 1 && !rest.iter().any(|next| names.is_mentioned_in(next));
            let (asked, subjects) = (query.lookup().filter(|_| is_alone)?, runs::person(names, words)?);
            let (&first, beside) = subjects.split_first()?;
            let is_sentence = beside.contains(&asked.subject) && !words.contains('(');
            (asked.wanted == category(first) && !is_sentence)
                .then(|| Reply { beside: beside.into(), ..reply(Gist::Subject(first)) })
        };
        gist(names, query, words).or_else(after_label).map(reply).or_else(with_more)
    };
    let mut replies: Vec<_> = queries.iter().zip(given).map(reply).collect::<Option<_>>()?;
    let (last, query) = (replies.last_mut()?, queries[queries.len() - 1].1);
    if let Some(next) = rest.first() {
        let words = names::words(next);
        let wavers =
            words.first().is_some_and(|first| is_among(first, "or alternatively maybe perhaps possibly"));
        let is_option = options(query).iter().any(|(letter, text)| {
            last.gist == Some(Gist::Words(vec![(*letter).into()])) && words == names::words(text)
        });
        if wavers || gist(names, query, next).is_some_and(|other| last.gist != Some(other)) {
            (last.words, last.gist) = (format!("{}, {}", last.words, names::bare(next)), None);
        } else if is_whole && !is_option {
            return None;
        }
    }
    Some(replies)
}

pub fn is_question(names: &Names, piece: &str) -> bool {
    piece.ends_with('?')
        && names.puzzle.questions.iter().any(|asked| names::words(&asked.text) == names::words(piece))
}

fn without_reason(piece: &str) -> &str {
    [" because ", " since ", ", as "]
        .iter()
        .filter_map(|cut| piece.find(cut))
        .min()
        .map_or(piece, |at| &piece[..at])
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
        for words in [
            "B",
            "(B).",
            "**b**",
            "option B",
            "B) Ben or Cleo is first",
            "Ben or Cleo is first",
            "(B), a tie",
        ] {
            assert_eq!(letter(&options, words), Some("B"), "{words}");
        }
        for words in ["B or C", "(B) and (A)", "B, C", "(B) Cleo is last", "not B", "B?", "D", "A guess", ""]
        {
            assert_eq!(letter(&options, words), None, "{words}");
        }
    }
}
