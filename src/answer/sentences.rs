//! Cuts a line into sentences and clauses, and tells what each is: a claim, a remark, or words that are not understood.

use itertools::Itertools;

use super::claims::Claim;
use super::names::Names;
use super::replies::{self, Reply};
use super::words::{
    self, AGAIN, ANSWER, CHAT, DOUBT, FAULT, FINAL, FRAME, JOINT, LINK, NO, NOT, OFFER, OPEN, OPENER, PLAIN,
    SO, UNSOLVABLE, WORK, Word, YES, has,
};
use super::{facts, tables};
use crate::puzzle::{Clue, Formula, Words};
use crate::read::Span;

/// A clause that is no whole sentence has no more joints than this within it.
const MAX_JOINTS: usize = 4;

/// A longer sentence is not understood.
const MAX_WORDS: usize = 1000;

pub struct Piece<'t> {
    pub claim: Claim,
    /// A grid has none.
    pub words: Vec<Word<'t>>,
}

/// The sentences of a line, without its bullet or its number.
pub fn split<'t>(names: &Names, line: &'t str) -> Vec<Vec<Word<'t>>> {
    let words = names.words(tables::unbulleted(line));
    let words = match &words[..] {
        [bar, number, next, _, ..] if number.number.is_some() && [bar.text, next.text] == ["|"; 2] => {
            &words[3..]
        }
        words => words::numbered(words).1,
    };
    words.split_inclusive(|word| word.ends_sentence).map_into().collect()
}

/// The clauses of a sentence of the text, last first. Each is the longest that is understood.
pub fn pieces<'t>(names: &Names, text: &'t str, sentence: &[Word<'t>]) -> Vec<Piece<'t>> {
    let (mut pieces, mut end) = (Vec::new(), sentence.len());
    while (1..=MAX_WORDS).contains(&end) {
        let joints = sentence[..end - 1].iter().positions(|word| word.is_only(JOINT));
        let starts =
            [0].into_iter().chain(joints).rev().take(MAX_JOINTS + 1).chain(pieces.is_empty().then_some(0));
        let read = |start| Some((start, claim(names, text, &sentence[start..end])?));
        let Some((start, claim)) = starts.sorted().dedup().find_map(read) else { break };
        pieces.push(Piece { claim, words: sentence[start..end].into() });
        end = start;
    }
    let unread = &sentence[..end];
    if unread.is_empty() {
        return pieces;
    }
    // Why the clues clash is not marked, and the reason is no second answer while it stays one clause.
    let reason = sentence.iter().position(|word| word.is_only(OPENER) && word.is(JOINT));
    if let Some((main, reason)) = reason.map(|at| sentence.split_at(at))
        && matches!(claim(names, text, main), Some(Claim::NoSolution))
        && reason[1..].iter().all(|word| !word.is_only(JOINT | OPEN) || word.is(LINK))
    {
        return vec![Piece { claim: Claim::NoSolution, words: sentence.into() }];
    }
    // Words that are not understood may be the reasoning that leads to the rest. Otherwise they spoil it.
    let leads_on = |next: &Piece| {
        let is_reason = unread[0].is_only(OPENER | AGAIN | NO) || has(unread, FAULT);
        let is_drawn = has(&next.words[..next.words.len().min(3)], SO)
            || is_reason && next.words[0].text == "," && has(&next.words, PLAIN);
        is_drawn && !unread[0].is_only(DOUBT)
    };
    if !pieces.last().is_some_and(leads_on) {
        (end, pieces) = (sentence.len(), Vec::new());
    }
    pieces.push(Piece { claim: Claim::Unread, words: sentence[..end].into() });
    pieces
}

/// What the whole of a clause says.
fn claim(names: &Names, text: &str, clause: &[Word]) -> Option<Claim> {
    let start = clause.iter().take_while(|word| word.is_only(JOINT)).count();
    let is_closed = clause[start..].iter().any(|word| word.text == "(");
    let end = clause[start..].iter().rposition(|word| !word.is_only(JOINT) || is_closed && word.text == ")");
    let Some(words) = end.map(|end| &clause[start..=start + end]) else { return Some(Claim::Remark) };
    let before = &text[..Span::of(words[0].text, text).start];

    let suited = suited(names, words, before);
    if !suited.is_empty() {
        return Some(Claim::Reply(suited));
    }
    if is_remark(words) {
        return Some(Claim::Remark);
    }
    if has(words, UNSOLVABLE) && words.iter().all(|word| word.is_only(FRAME | CHAT | UNSOLVABLE)) {
        return Some(Claim::NoSolution);
    }
    if names.puzzle.questions.iter().any(|question| is_quoted(words, &question.text)) {
        return Some(Claim::Question);
    }
    let quotes = |clue: &Clue| matches!(&clue.words, Words::English(own) if is_quoted(words, own));
    if names.puzzle.clues.iter().any(quotes) {
        return Some(Claim::Remark);
    }
    if let Some(denied) = denied(names, words) {
        return Some(Claim::Denial(denied));
    }
    stated(names, words, before)
}

/// What the words state, if they are a plain statement.
fn stated(names: &Names, words: &[Word], before: &str) -> Option<Claim> {
    // The reader would pass over a question mark, and "yes" may be a reply of its own.
    let says_yes = words.iter().tuple_windows().any(|(word, next)| word.is_only(YES) && next.is(JOINT));
    let asks = words.iter().any(|word| word.text == "?");
    let first = words.iter().position(Word::names).filter(|_| !says_yes && !asks)?;
    let facts = facts::read(names, words, before).ok()?;
    let formulas = || facts.iter().map(|fact| fact.formula.clone());
    // That it is one thing or another is true, and a hedge all the same.
    if has(words, OPEN) && formulas().any(|own| matches!(own, Formula::Or(_) | Formula::Xor(_))) {
        return None;
    }
    // In "Ben (house 2)" and "Answer: Ben, who has the cat", the first name is the reply.
    let is_led = words.get(first + 1).is_some_and(|next| next.text == "(" || next.text == "," && first > 0);
    let mut led = if is_led { suited(names, &words[..=first], before) } else { Vec::new() };
    for reply in &mut led {
        reply.words = words::text(words).into();
        reply.formula = Some(Formula::all(formulas().chain(reply.formula.take())));
    }
    Some(if led.is_empty() { Claim::Facts(facts) } else { Claim::Reply(led) })
}

/// What the words say to each question that they suit. Right after a question, they are to that one.
fn suited(names: &Names, words: &[Word], before: &str) -> Vec<Reply> {
    let before = before.trim_end_matches(|c: char| c.is_whitespace() || "*_(".contains(c));
    let asked =
        names.queries.iter().max_set_by_key(|query| before.ends_with(&names.puzzle.questions[query.0].text));
    asked.into_iter().filter_map(|&query| replies::reply(names, query, words)).collect()
}

fn is_remark(words: &[Word]) -> bool {
    let is_offered = |word: &Word| word.is_only(FRAME | CHAT | OPEN) || word.text == "?";
    let is_of_work = |word: &Word| word.is_only(WORK | PLAIN | LINK) || word.number == Some(1);
    words::is_idle(words)
        || matches!(words, [only] if only.is_only(NO))
        || has(words, OFFER) && words.iter().all(is_offered)
        || has(words, WORK) && words[0].names() && words[1..].iter().all(is_of_work)
}

/// Whether the words are one or more whole sentences of a clue or a question.
fn is_quoted(words: &[Word], own: &str) -> bool {
    let text = words::text(words);
    let is_whole = |(at, _)| {
        let before = own[..at].trim_end_matches([' ', '"']).chars().last();
        let after = own[at + text.len()..].trim_start_matches('"').chars().next();
        before.is_none_or(|c| ".?\n".contains(c)) && after.is_none_or(|c| ".!:".contains(c))
    };
    own.len() >= text.len() && own.match_indices(text).any(is_whole)
}

/// The replies that are ruled out: "not Cleo", "clue 3 rules out (A) and (B)", "A and B are false".
fn denied(names: &Names, words: &[Word]) -> Option<Vec<Reply>> {
    let (at, denial) =
        words.iter().enumerate().filter(|(_, word)| !word.names() && !word.is(FRAME)).exactly_one().ok()?;
    let (first, last) = (words.iter().position(Word::names)?, words.iter().rposition(Word::names)?);
    // In "Cleo, that was wrong" and "wrong answer, it is Cleo", it is something else that is ruled out.
    let is_tied = if at < first {
        denial.is(NOT) && words[at + 1..first].iter().all(|word| word.is(LINK) || ":(".contains(word.text))
    } else {
        let between = words.get(last + 1..at)?;
        denial.is(NOT | FAULT) && between.iter().all(|word| !word.is(JOINT) || word.text == ")")
    };
    let each = words.chunks(1).filter(|own| own[0].names()).map(|own| suited(names, own, "")).collect_vec();
    (is_tied && each.iter().all(|suited| !suited.is_empty())).then(|| each.concat())
}

impl Piece<'_> {
    /// How firmly its words call something the answer: 2 for the final one, 1 for an answer, or else 0.
    pub fn rank(&self) -> u8 {
        if has(&self.words, FINAL) { 2 } else { has(&self.words, ANSWER).into() }
    }

    /// Whether it gives up what came before it.
    pub fn retracts(&self) -> bool {
        let first = self.words.iter().find(|word| !word.is_only(JOINT));
        match self.claim {
            Claim::Unread => has(&self.words, AGAIN | FAULT) && !has(&self.words, NOT),
            Claim::Remark => has(&self.words, AGAIN | NO),
            _ => first.is_some_and(|first| first.is_only(AGAIN)),
        }
    }

    /// Whether its line or its clause runs on into what follows.
    pub fn is_open(&self) -> bool {
        let is_stop = |last: &Word| last.after().trim_start_matches(['*', '"', ' ']).starts_with(['.', '!']);
        self.words.last().is_some_and(|last| last.text != "?" && !is_stop(last))
    }
}
