//! Reads answers to the puzzle's own questions: a value, a house, a letter, yes or no, a number or a list.

use itertools::Itertools;

use super::facts::Fact;
use super::names::Names;
use super::words::{self, ANSWER, FRAME, JOINT, LETTER, NO, NOBODY, NOT, PLAIN, PRONOUN, STEP, Word, YES};
use crate::puzzle::{Formula, Lookup, Query, Select, Subject};

#[derive(Clone, Debug)]
pub struct Reply {
    /// The index of the question.
    pub question: usize,
    pub words: String,
    /// What it says, spelt as zebra's own answer would be. It is empty for a hedge.
    pub gist: String,
    /// What it says of the grid, if the question is about one cell.
    pub formula: Option<Formula>,
}

impl Reply {
    pub fn nonsense(question: usize, words: &str) -> Self {
        Self { question, words: words.into(), gist: String::new(), formula: None }
    }

    fn looked_up(names: &Names, question: usize, asked: Lookup, given: Subject) -> Self {
        let (gist, formula) = (names.puzzle.spell(given), Some(Formula::same(asked.subject, given)));
        Self { question, words: gist.clone(), gist, formula }
    }
}

/// The words that are more than a frame.
fn content<'w, 't>(words: &'w [Word<'t>]) -> Vec<&'w Word<'t>> {
    words.iter().filter(|word| !word.is_only(FRAME)).collect()
}

fn is_same(a: &[&Word], b: &[&Word]) -> bool {
    let is_alike = |(a, b): (&&Word, &&Word)| {
        a.text.eq_ignore_ascii_case(b.text)
            || a.values.iter().any(|value| b.values.contains(value))
            || a.number.is_some() && a.number == b.number
    };
    a.len() == b.len() && a.iter().zip(b).all(is_alike)
}

/// What the whole of the words says in answer to one question. They may repeat it: "Ben sits opposite Ana".
pub fn reply(names: &Names, (question, query): (usize, &Query), words: &[Word]) -> Option<Reply> {
    let (said, asked) = (content(words), &names.asked[question]);
    let asked = content(&asked[..asked.len().saturating_sub(1)]);
    let rest = said.len().saturating_sub(asked.len());
    let cuts = [said.split_at(rest), (&said[said.len() - rest..], &said[..said.len() - rest])];
    let is_echo =
        |cut: &(_, _)| rest > 0 && !asked.is_empty() && !query.has_options() && is_same(cut.1, &asked);
    let echo = cuts.into_iter().find(is_echo).map(|cut| cut.0);
    // "So Ben has the" was cut short.
    let is_ended = match words.iter().filter(|word| !word.is_only(JOINT)).collect_vec()[..] {
        [.., before, last] => !last.is_only(FRAME) || last.is(PLAIN | ANSWER | STEP) || before.names(),
        _ => true,
    };
    let said = echo.or(is_ended.then_some(&said))?;
    let spelt = |word: &&Word| {
        let value = word.values.first().map(|&value| names.puzzle.name(value).to_owned());
        value.or(word.number.map(|number| number.to_string()))
    };
    let gist = match (query, said) {
        (Query::Lookup(asked), [only]) => {
            let given = match asked.wanted {
                Some(wanted) => Subject::Value(*only.values.iter().find(|value| value.category == wanted)?),
                None => Subject::House(names.house(only.number)?),
            };
            return Some(Reply::looked_up(names, question, *asked, given));
        }
        (Query::YesNo { .. }, _) => if is_yes(words)? { "yes" } else { "no" }.into(),
        (Query::HowMany(_), [only]) => only.number.or(only.is(NOBODY).then_some(0))?.to_string(),
        (Query::Lookup(_) | Query::HowMany(_), _) | (_, []) => return None,
        (Query::Select(_), [only]) if only.is_only(NOBODY) => "none".into(),
        (Query::Select(Select { candidates, .. }), all) => {
            let at =
                |word| candidates.iter().position(|own| is_same(&content(&names.words(&own.0)), &[word]));
            let all: Vec<_> = all.iter().copied().map(at).sorted().collect::<Option<_>>()?;
            all.into_iter().map(|at| &candidates[at].0).join(", ")
        }
        (Query::Order(_), all) => all.iter().map(spelt).collect::<Option<Vec<_>>>()?.join(", "),
        (Query::Choice { .. } | Query::ChoiceAbout { .. } | Query::ChoiceToSettle { .. }, all) => {
            letter(names, &query.options(), all)?.into()
        }
    };
    Some(Reply { question, words: words::text(words).into(), gist, formula: None })
}

/// "Yes", "that is false", or the short answer of "No, she is not".
fn is_yes(words: &[Word]) -> Option<bool> {
    match words {
        [pronoun, verb] if pronoun.is(PRONOUN) && verb.is(PLAIN) => Some(true),
        [pronoun, verb, not] if pronoun.is(PRONOUN) && verb.is(PLAIN) && not.is(NOT) => Some(false),
        _ => {
            let said = words.iter().filter(|word| word.is(YES | NO) || !word.is_only(FRAME));
            said.exactly_one().ok().filter(|only| only.is(YES | NO)).map(|only| only.is(YES))
        }
    }
}

/// The option that is named by its letter, by its text, or by both.
fn letter<'a>(names: &Names, options: &[(&'a str, &'a str)], said: &[&Word]) -> Option<&'a str> {
    let is_text = |text: &str, said: &[&Word]| is_same(&content(&names.words(text)), said);
    let (first, rest) = said.split_first()?;
    let is_letter = |letter| first.is(LETTER) && first.text.trim_matches('"').eq_ignore_ascii_case(letter);
    let by_letter = options.iter().find(|own| is_letter(own.0) && (rest.is_empty() || is_text(own.1, rest)));
    let by_text = || options.iter().filter(|own| is_text(own.1, said)).exactly_one().ok();
    Some(by_letter.or_else(by_text)?.0)
}

/// Each is what some words say to each question that they suit. Unless each suits only one, they go to the questions in
/// their order.
pub fn assigned(names: &Names, replies: &[&[Reply]]) -> Option<Vec<Reply>> {
    let each = |(suited, &(question, _)): (&&[Reply], _)| {
        let own = suited.iter().find(|reply| reply.question == question);
        own.cloned().unwrap_or_else(|| Reply::nonsense(question, &suited[0].words))
    };
    let only = replies.iter().map(|suited| suited.iter().cloned().exactly_one().ok()).collect::<Option<_>>();
    let is_each = replies.len().is_multiple_of(names.queries.len().max(1));
    only.or_else(|| is_each.then(|| replies.iter().zip(names.queries.iter().cycle()).map(each).collect()))
}

/// The replies that a fact gives: "The Japanese owns the zebra".
pub fn stated(names: &Names, fact: &Fact) -> Vec<Reply> {
    let reply = |&(question, query): &(usize, &Query)| {
        let (asked, pair) = (query.lookup()?, fact.together()?);
        let other = pair[1 - pair.iter().position(|&side| side == asked.subject)?];
        let category = if let Subject::Value(value) = other { Some(value.category) } else { None };
        (category == asked.wanted).then(|| Reply::looked_up(names, question, asked, other))
    };
    names.queries.iter().filter_map(reply).collect()
}
