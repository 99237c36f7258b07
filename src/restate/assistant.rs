//! What an assistant is asked, and the checks on its reply. The reply is data, and is never trusted.

use std::ops::Range;

use itertools::Itertools;

use super::attempt;
use crate::constraint::Engine;
use crate::deadline::{Deadline, Timeout};
use crate::puzzle::{Formula, Verdict, Words};
use crate::query::Inquiry;
use crate::read::{self, Error, Span, Unread, letters, quote};

/// The most faults that are sent back, or told.
const MAX_FAULTS: usize = 20;
/// A quotation has at least so many words, unless it is a whole sentence.
const MIN_QUOTED: usize = 3;

/// `notation` is the help on exact notation.
pub fn prompt(puzzle: &str, notation: &str) -> String {
    let request = include_str!("prompt.txt").replace("{notation}", notation.trim_end());
    format!("{request}{}\n", puzzle.trim().replace('\r', ""))
}

pub fn second_prompt(first: &str, reply: &str, faults: &[String]) -> String {
    let faults = faults.iter().map(|fault| format!("- {fault}")).join("\n");
    format!(
        "{first}\nYOUR FIRST RESTATEMENT\n\n{}\n\nITS FAULTS\n\n{faults}\n\nMend these, and give the whole restatement again.\n",
        reply.trim()
    )
}

/// What is in the last code fence or, with none, all of it.
pub fn unfenced(reply: &str) -> String {
    let lines = reply.lines().collect_vec();
    let fences = lines.iter().positions(|line| line.trim_start().starts_with("```")).tuples().last();
    let inner = fences.map_or(&lines[..], |(open, close)| &lines[open + 1..close]);
    inner.iter().flat_map(|line| [line, "\n"]).collect()
}

/// A text's words, with no heed to case, spacing or punctuation.
fn wording(text: &str) -> Vec<String> {
    letters::words(text).map(str::to_lowercase).collect()
}

/// The numbers of the words that a quotation has, at each place where it stands in a wording.
fn places(words: &[String], quotation: &str) -> Vec<Range<usize>> {
    let quoted = wording(quotation);
    let firsts = words.windows(quoted.len().max(1)).positions(|own| own == quoted);
    firsts.map(|first| first..first + quoted.len()).collect()
}

/// What is wrong with a restatement of the puzzle. With no fault, it may be used.
pub fn faults(puzzle: &str, reply: &str, deadline: Deadline) -> Result<Vec<String>, Timeout> {
    let told = |error: &Error| match error.span {
        Some(span) => {
            format!("line {}, at {}: {}", span.line(reply), quote(&span.words(reply)), error.message)
        }
        None => error.message.clone(),
    };
    let draft = match read::puzzle(reply, &deadline) {
        Ok(draft) => draft,
        Err(Unread::Refused(errors)) => return Ok(errors.iter().take(MAX_FAULTS).map(told).collect()),
        Err(Unread::Timeout) => return Err(Timeout),
    };
    let (original, parts) = (wording(puzzle), read::parts(puzzle));
    // The numbers of the words that start in each sentence.
    let starts = letters::words(puzzle).map(|word| Span::of(word, puzzle).start).collect_vec();
    let number = |byte| starts.partition_point(|&start| start < byte);
    let sentences =
        parts.sentences.iter().map(|own| number(own.span.start)..number(own.span.end)).collect_vec();
    // The sentences that a comment quotes. It may start with a word such as "Story:".
    let quoted = |comment: &str| {
        let forms = [Some(comment), comment.split_once(": ").map(|parts| parts.1)];
        let places =
            forms.into_iter().flatten().map(|own| places(&original, own)).find(|all| !all.is_empty())?;
        let has = |own: &Range<usize>, place: &Range<usize>| {
            own.end.min(place.end).saturating_sub(own.start.max(place.start))
                >= own.len().clamp(1, MIN_QUOTED)
        };
        Some(sentences.iter().positions(|own| places.iter().any(|place| has(own, place))).collect_vec())
    };

    let mut faults = Vec::new();
    // For each sentence, what the clues that quote it say, and whether they quote nothing else.
    let mut said = vec![None::<(Vec<Formula>, bool)>; sentences.len()];
    for source in &draft.sources {
        let words = quote(&source.span.words(reply));
        let clue = source.read.filter(|_| source.label.is_some()).map(|at| &draft.puzzle.clues[at]);
        let is_exact = match clue {
            Some(clue) => matches!(clue.words, Words::Exact { .. }),
            None => source.label.is_none() && read::looks_exact(source.span.text(reply)),
        };
        let is_read =
            source.read.is_some_and(|at| clue.is_some() || draft.puzzle.questions[at].query.is_some());
        match quoted(&source.comment) {
            _ if !is_exact || !is_read => faults.push(format!("{words} is not in exact notation")),
            None => faults.push(format!(
                "the comment on {words} must quote words that stand in the puzzle, just as they do"
            )),
            Some(own) if own.is_empty() && clue.is_some() && wording(&source.comment).len() < MIN_QUOTED => {
                faults.push(format!("the comment on {words} must quote more of its sentence"));
            }
            Some(own) => own.iter().for_each(|&at| {
                let (formulas, is_alone) = said[at].get_or_insert((Vec::new(), true));
                formulas.extend(clue.map(|clue| clue.formula.clone()));
                *is_alone &= own.len() == 1;
            }),
        }
    }
    for at in read::parts(reply).comments.iter().filter_map(|comment| quoted(comment)).flatten() {
        said[at].get_or_insert((Vec::new(), true));
    }

    let frame = read::reframed(&draft, puzzle);
    for (sentence, said) in parts.sentences.iter().zip(said) {
        deadline.check()?;
        let words = sentence.span.words(puzzle);
        let Some((formulas, is_alone)) = said else {
            let matters = sentence.is_marked || read::count_values(&draft, &words) > 0;
            faults.extend(matters.then(|| format!("no line quotes {}", quote(&words))));
            continue;
        };
        let Some(own) = frame.fact(&words).filter(|_| !sentence.is_question) else { continue };
        let theirs = Formula::all(formulas.iter().cloned());
        let has_case = |cases: Vec<Formula>| {
            Ok(Engine::with_clues(&draft.puzzle, cases.iter(), deadline)?.solution()?.is_some())
        };
        let says_less = has_case(formulas.iter().cloned().chain([own.clone().negated()]).collect())?;
        if says_less || is_alone && !formulas.is_empty() && has_case(vec![own.clone(), theirs.negated()])? {
            faults.push(format!("{} means {}", quote(&words), draft.puzzle.notation().formula(&own)));
        }
    }
    Ok(faults.into_iter().take(MAX_FAULTS).collect())
}

/// Why a restatement that has no fault is of no use, if it is of none.
pub fn shortfall(reply: &str, deadline: Deadline) -> Result<Option<&'static str>, Timeout> {
    let (Some(draft), Ok(())) = attempt(reply, deadline) else {
        return deadline.check().map(|()| Some("cannot be read"));
    };
    let verdict = Engine::new(&draft.puzzle, deadline)?.verdict()?;
    let mut inquiry = Inquiry::new(&draft.puzzle, &verdict, true, deadline);
    let queries = draft.puzzle.questions.iter().flat_map(|question| &question.query);
    let replies: Vec<_> = queries.map(|query| inquiry.reply(query)).try_collect()?;
    let is_answered =
        !replies.is_empty() && replies.iter().all(|reply| reply.answer.spelt(&draft.puzzle).is_some());
    Ok(match verdict {
        Verdict::None => Some("has no solution"),
        Verdict::Multiple(_) if !is_answered => Some("has several solutions, and no answer"),
        Verdict::Unique(_) | Verdict::Multiple(_) => None,
    })
}
