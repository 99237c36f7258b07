//! Finds the final answer in a text, after any amount of reasoning.
//!
//! An `<answer>` tag comes first. Then comes whatever follows the last words such as "the answer is", then the last
//! grid, and then the sentences with which the text ends.

use itertools::Itertools;

use super::claims::Answer;
use super::cues::{self, Cue};
use super::grid::Grids;
use super::names::{self, Names};
use super::replies::{self, Reply};
use super::sentences::{self, Fact};
use super::tables;
use crate::deadline::{Deadline, Timeout};

/// More words than this are a remark, and not a wrong reply.
const MAX_REPLY: usize = 12;
/// How many of the last cues are tried.
const MAX_CUES: usize = 4;

pub struct Finder<'a, 'p> {
    pub names: &'a Names<'p>,
    pub deadline: Deadline,
}

impl Finder<'_, '_> {
    pub fn final_answer(&self, text: &str) -> Result<Option<Answer>, Timeout> {
        let text = text.rsplit_once("</think>").map_or(text, |(_, rest)| rest);
        if let Some((tagged, rest)) = cues::tagged(text) {
            // Only a later answer that says it is final takes the tag's place.
            let cue = cues::all(rest).into_iter().rfind(|cue| cue.is_final);
            let later = cue.map(|cue| self.untagged(&rest[cue.start..], true)).transpose()?.flatten();
            let later = later.filter(|answer| answer.replies.iter().all(|reply| reply.gist.is_some()));
            return later.map_or_else(|| self.untagged(&tagged, true), |later| Ok(Some(later)));
        }
        let quoted = cues::all(text).last().and_then(|cue| cues::string(&text[cue.start..]));
        match quoted.filter(|quoted| quoted.contains(['\n', '{'])) {
            Some(quoted) => self.untagged(&quoted, true),
            None => self.untagged(text, false),
        }
    }

    /// `is_final` says that all of the text is given as the answer.
    fn untagged(&self, text: &str, is_final: bool) -> Result<Option<Answer>, Timeout> {
        let cues =
            is_final.then_some(Cue { start: 0, is_final }).into_iter().chain(cues::all(text)).collect_vec();
        let last_final = cues.iter().rfind(|cue| cue.is_final);
        let (has_final, start) = (last_final.is_some(), last_final.map_or(0, |cue| cue.start));
        let grid = Grids::new(self.names, text, self.deadline).last(start)?;
        let end = grid.as_ref().map_or(0, |grid| grid.range.end);
        let is_fragment = grid.as_ref().is_none_or(|grid| grid.is_fragment);

        // "Let us check the solution:" may follow the answer, so each later cue gets its turn.
        for cue in cues.iter().rev().take(MAX_CUES).take_while(|cue| is_fragment || cue.start >= end) {
            let (said, is_later) = (cues::unwrapped(&text[cue.start..]), cue.start >= end);
            if let Some(replies) = replies::listed(self.names, &said, false) {
                return Ok(Some(Answer::of_replies(replies)));
            }
            let replaces = |answer: &Answer| is_fragment || cue.is_final || !answer.has_grid;
            if let Some(answer) = self.closing_sentences(&said)?.filter(replaces) {
                return Ok(Some(answer));
            }
            let sentences = sentences::split(&said);
            let first = sentences.first().copied().unwrap_or("");
            let is_meant = if grid.is_some() {
                is_later && self.is_reply(first)
            } else {
                cue.is_final || !has_final && sentences.len() <= 2
            };
            if let Some(reply) = self.unknown_reply(first).filter(|_| is_meant) {
                return Ok(Some(Answer::of_replies(vec![reply])));
            }
            // An earlier attempt does not stand in for a final answer that denies it, or that cannot be read.
            if is_later
                && (sentences::retracts(first) || cue.is_final && first.contains(['|', '"']))
                && grid.is_some()
            {
                return Ok(None);
            }
            if cue.is_final || self.is_reply(first) {
                break;
            }
        }
        if let Some(replies) = replies::listed(self.names, text, true) {
            return Ok(Some(Answer::of_replies(replies)));
        }
        let closing = self.closing_sentences(&text[end..])?;
        let Some(grid) = grid else { return Ok(self.last_line(text).or(closing)) };
        let answer = Answer::of(self.names, grid.sheet.rows, Vec::new());
        Ok(Some(match closing {
            Some(closing) if !answer.is_full(self.names.puzzle) && (is_fragment || !closing.has_grid) => {
                closing
            }
            Some(closing) => Answer { replies: closing.replies, ..answer },
            None => answer,
        }))
    }

    /// A reply that stands alone on the last line, and is no item of a list.
    fn last_line(&self, text: &str) -> Option<Answer> {
        let mut lines = text.lines().rev().filter(|line| !tables::is_rule(line));
        let reply = |line: &str| replies::listed(self.names, line, true).filter(|_| !line.contains(": "));
        let line = lines.next().filter(|line| tables::unbulleted(line) == line.trim())?;
        reply(line).filter(|_| lines.next().and_then(reply).is_none()).map(Answer::of_replies)
    }

    /// Whether words that are no one reply are still meant as one, as a hedge is.
    fn is_reply(&self, words: &str) -> bool {
        let is_hedge = names::words(words).iter().any(|word| word == "or");
        is_hedge || self.names.is_mentioned_in(words) && sentences::facts(self.names, words).is_err()
    }

    /// Short words that are given as the answer to the only question, and are none.
    fn unknown_reply(&self, words: &str) -> Option<Reply> {
        let (question, _) = replies::queries(self.names).into_iter().exactly_one().ok()?;
        let is_reply = !names::is_blank(words) && names::words(words).len() <= MAX_REPLY;
        is_reply.then(|| Reply::new(question, names::bare(words), None))
    }

    /// The run of sentences at the end that all state facts. Remarks that name no value may follow it.
    fn closing_sentences(&self, text: &str) -> Result<Option<Answer>, Timeout> {
        let (mut facts, mut replies) = (Vec::<Fact>::new(), Vec::<Reply>::new());
        let (mut only_replies, asked) = (true, replies::queries(self.names).len());
        let mut unread = None;
        for sentence in sentences::split(text)
            .into_iter()
            .rev()
            .filter(|sentence| !replies::is_question(self.names, sentence))
        {
            self.deadline.check()?;
            let is_mentioned = self.names.is_mentioned_in(sentence);
            let Some(stated) = is_mentioned.then(|| sentences::facts(self.names, sentence).ok()).flatten()
            else {
                if facts.is_empty() && !is_mentioned && !sentences::retracts(sentence) {
                    continue;
                }
                unread = is_mentioned.then_some(sentence);
                break;
            };
            let given = stated.iter().flat_map(|fact| replies::stated(self.names, fact)).collect_vec();
            only_replies &= !given.is_empty();
            replies.extend(given);
            facts.extend(stated.into_iter().rev());
            if only_replies
                && sentences::concludes(sentence)
                && replies.iter().unique_by(|r| r.question).count() == asked
            {
                break;
            }
        }
        if facts.is_empty() {
            return Ok(None);
        }
        facts.reverse();
        let mut answer = Answer::of(self.names, Vec::new(), facts);
        let answers_all = asked > 0 && replies.iter().unique_by(|reply| reply.question).count() == asked;
        if (only_replies || answers_all) && !answer.is_full(self.names.puzzle) {
            (answer.has_grid, answer.replies) = (false, replies);
        } else {
            answer.unread.extend(unread.map(String::from));
        }
        Ok(Some(answer))
    }
}
