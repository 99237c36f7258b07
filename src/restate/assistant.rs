//! What an assistant is asked, and the checks on its reply. The reply is data, and is never trusted.

use std::ops::Range;

use itertools::Itertools;

use super::attempt;
use crate::constraint::Engine;
use crate::deadline::{Deadline, Timeout};
use crate::puzzle::{Formula, Verdict, Words};
use crate::query::Inquiry;
use crate::read::{self, Draft, Error, Span, Unread, quote};

/// The most faults that are sent back, or told.
const MAX_FAULTS: usize = 20;
/// A quotation has at least so many words, unless it is a whole sentence.
const MIN_QUOTED: usize = 3;

/// `notation` is the help on exact notation.
pub fn prompt(puzzle: &str, notation: &str) -> String {
    let (before, after) =
        include_str!("prompt.txt").split_once("{notation}").expect("the prompt has the notation");
    format!("{before}{}{after}{}\n", notation.trim_end(), puzzle.trim().replace('\r', ""))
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
    fences
        .map_or(&lines[..], |(open, close)| &lines[open + 1..close])
        .iter()
        .flat_map(|line| [line, "\n"])
        .collect()
}

/// A text's words, with no heed to case, spacing or punctuation.
struct Wording {
    /// Each word has a space on either side.
    plain: String,
    /// For each word, where it starts in `plain` and in the text.
    starts: Vec<(usize, usize)>,
}

impl Wording {
    fn new(text: &str) -> Self {
        let (mut plain, mut starts) = (String::from(" "), Vec::new());
        for word in text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
            starts.push((plain.len(), Span::of(word, text).start));
            plain.extend([&*word.to_lowercase(), " "]);
        }
        Self { plain, starts }
    }

    /// The numbers of the words that start in the span.
    fn within(&self, span: Span) -> Range<usize> {
        let at = |byte| self.starts.partition_point(|start| start.1 < byte);
        at(span.start)..at(span.end)
    }

    /// The numbers of the words that a quotation has, at each place where it stands.
    fn find(&self, quotation: &str) -> Vec<Range<usize>> {
        let quoted = Self::new(quotation);
        let first = |(byte, _)| self.starts.partition_point(|start| start.0 <= byte);
        let places = self
            .plain
            .match_indices(quoted.plain.trim_end())
            .filter(|(at, own)| self.plain[at + own.len()..].starts_with(' '));
        places
            .map(first)
            .map(|first| first..first + quoted.starts.len())
            .filter(|words| !words.is_empty())
            .collect()
    }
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
    let (wording, parts) = (Wording::new(puzzle), read::parts(puzzle));
    let sentences = parts.sentences.iter().map(|sentence| wording.within(sentence.span)).collect_vec();
    // The sentences that a comment quotes. It may start with a word such as "Story:".
    let quoted = |comment: &str| {
        let forms = [Some(comment), comment.split_once(": ").map(|parts| parts.1)];
        let places =
            forms.into_iter().flatten().map(|words| wording.find(words)).find(|places| !places.is_empty());
        let has = |own: &Range<usize>, place: &Range<usize>| {
            own.end.min(place.end).saturating_sub(own.start.max(place.start))
                >= own.len().clamp(1, MIN_QUOTED)
        };
        places.map(|places| {
            sentences.iter().positions(|own| places.iter().any(|place| has(own, place))).collect_vec()
        })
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
            Some(own)
                if own.is_empty()
                    && clue.is_some()
                    && Wording::new(&source.comment).starts.len() < MIN_QUOTED =>
            {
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
    let (Some(draft), Ok(())): (Option<Draft>, _) = attempt(reply, deadline) else {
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
