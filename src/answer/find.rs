//! Finds the one final answer in a text, after any amount of reasoning.
//!
//! The text is read from its end. All that follows the answer must be understood, and all that it claims is marked. So
//! is an earlier answer that stands close before it, unless that was taken back.

use itertools::Itertools;

use super::claims::Answer;
use super::grid::{Grid, Grids};
use super::names::{Entry, Names};
use super::pieces::{Claim, Piece, piece};
use super::words::{Kind, Wording};
use super::{replies, sentences};
use crate::deadline::{Deadline, Timeout};

/// An answer that has more words of reasoning than this after it was only an attempt.
const MAX_GAP: usize = 25;

/// No more than this lies between a whole grid and another that counts with it.
const GAP_BYTES: usize = 12 * MAX_GAP;

/// An answer, or else the sentence that kept one from being found, if one did.
pub type Found = Result<Answer, Option<String>>;

/// The pieces of a text, last first. Each is read only when it is asked for.
struct Pieces<'a, 'p> {
    names: &'a Names<'p>,
    /// What is not yet cut up.
    text: &'a str,
    grids: Grids<'a, 'p>,
    /// Those between the next grid and the last one.
    sentences: Vec<&'a str>,
    grid: Option<Grid>,
}

impl<'a> Pieces<'a, '_> {
    fn next(&mut self) -> Result<Option<(Piece, &'a str)>, Timeout> {
        loop {
            if let Some(sentence) = self.sentences.pop() {
                return Ok(Some((
                    piece(self.names, sentence, self.sentences.last().unwrap_or(&"")),
                    sentence,
                )));
            }
            if let Some(Grid { range, sheet, is_fragment }) = self.grid.take() {
                let (lines, names) = (self.text.get(range.start..).unwrap_or(""), self.names);
                self.text = &self.text[..range.start.min(self.text.len())];
                // Replies and sentences with commas in them may look like a part of a grid.
                let is_read = |sentence: &&str| {
                    matches!(
                        piece(names, sentence, "").claim,
                        Claim::Replies(_) | Claim::Facts(_) | Claim::Remark
                    )
                };
                if sheet.is_full(names.puzzle) {
                    self.grids.stop_at(range.start.saturating_sub(GAP_BYTES));
                }
                if !is_fragment || !sentences::split(lines).iter().all(is_read) {
                    return Ok(Some((Piece { claim: Claim::Grid(sheet), lead: Wording::default() }, "")));
                }
                self.sentences = sentences::split(lines);
            } else if self.text.is_empty() {
                return Ok(None);
            } else {
                self.grid = self.grids.next()?;
                let (head, tail) = self
                    .text
                    .split_at(self.grid.as_ref().map_or(0, |grid| grid.range.end.min(self.text.len())));
                (self.text, self.sentences) = (head, clauses(tail));
            }
        }
    }
}

/// "Ana has the cat, so it is Ben" makes two claims.
fn clauses(text: &str) -> Vec<&str> {
    sentences::split(text).into_iter().flat_map(|sentence| sentence.split(", so ")).collect()
}

pub fn final_answer(names: &Names, text: &str, deadline: Deadline) -> Result<Found, Timeout> {
    let mut pieces =
        Pieces { names, text, grids: Grids::new(names, text, deadline), sentences: Vec::new(), grid: None };
    let (mut claims, mut denied) = (Vec::<Claim>::new(), Vec::new());
    // Whether the answer's start is still to come, whether it was called an answer, and whether the final one.
    let (mut is_open, mut is_labelled, mut is_final, mut gap) = (true, false, false, 0);
    // An earlier answer that counts only if the words before it call it one.
    let mut attempt = None;
    // The words of the remarks before it.
    let mut passed = 0;
    // Words that are not understood, and how many claims follow them, where those are no whole answer.
    let mut unread = None;
    while gap <= MAX_GAP
        && passed <= 2 * MAX_GAP
        && let Some((Piece { claim, lead }, words)) = pieces.next()?
    {
        deadline.check()?;
        let is_called = lead.has(if is_final { Kind::Final } else { Kind::Answer });
        claims.extend(attempt.take().filter(|_| is_called));
        let is_unread = matches!(claim, Claim::Unread | Claim::Nonsense(_));
        let ends_it = lead.retracts() || matches!(claim, Claim::NoSolution) && claims.is_empty();
        // "This is not it:"
        let is_denied = is_unread
            && gap == 0
            && !is_labelled
            && lead.has(Kind::Doubt)
            && !words.ends_with('.')
            && words.split(' ').count() <= MAX_GAP / 2;
        match claim {
            Claim::Denial(words) => {
                denied.push(words);
                continue;
            }
            Claim::Nonsense(_) if claims.is_empty() => claims.push(claim),
            Claim::Unread | Claim::Remark if claims.is_empty() && (is_unread || ends_it) => {
                return Ok(Err(Some(words.into())));
            }
            _ if is_denied => return Ok(Err(Some(words.into()))),
            Claim::Remark if claims.is_empty() => continue,
            Claim::Remark => passed += words.split(' ').count(),
            Claim::Unread | Claim::Nonsense(_) => (is_open, gap) = (false, gap + words.split(' ').count()),
            Claim::Grid(mut sheet) if sheet.is_full(names.puzzle) => {
                // Notes in the cells of an attempt claim nothing.
                if !is_open {
                    sheet
                        .rows
                        .iter_mut()
                        .for_each(|row| row.entries.retain(|entry| matches!(entry.1, Entry::Value(_))));
                }
                is_open = false;
                let is_grid =
                    |claim: &Claim| matches!(claim, Claim::Grid(sheet) if sheet.is_full(names.puzzle));
                if is_final && claims.iter().any(is_grid) {
                    attempt = Some(Claim::Grid(sheet))
                } else {
                    claims.push(Claim::Grid(sheet))
                }
            }
            _ if is_open || is_called => claims.push(claim),
            Claim::Replies(_) | Claim::NoSolution if gap == 0 && !is_final => claims.push(claim),
            Claim::Replies(_) | Claim::NoSolution => attempt = Some(claim),
            Claim::Grid(_) | Claim::Facts(_) => gap += words.split(' ').count(),
        }
        is_labelled |= lead.has(Kind::Answer);
        is_open &= !is_labelled;
        is_final |= lead.has(Kind::Final);
        if ends_it {
            break;
        }
        if is_unread
            && gap > 0
            && unread.is_none()
            && !Answer::of_claims(names, &claims).is_some_and(|answer| answer.is_whole(names))
        {
            unread = Some((claims.len(), words));
        }
    }
    if let Some((_, words)) = unread.filter(|&(later, _)| later < claims.len()) {
        return Ok(Err(Some(words.into())));
    }
    let answer = Answer::of_claims(names, &claims).filter(|_| !claims.is_empty());
    let is_denied = |answer: &Answer| {
        let gists = replies::queries(names)
            .into_iter()
            .cartesian_product(&denied)
            .map(|((_, query), words)| replies::gist(names, query, words));
        gists.flatten().any(|gist| answer.replies.iter().any(|reply| reply.gist.as_ref() == Some(&gist)))
    };
    Ok(answer.filter(|answer| !is_denied(answer)).ok_or(None))
}
