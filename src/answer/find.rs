//! Finds the one final answer in a text, after any amount of reasoning.
//!
//! The text is read from its end, for as long as it is understood or until it holds a whole answer that is called one.
//! All of that is marked. So is an earlier answer close before it, unless that was taken back or is called less.

use itertools::{Either, Itertools};

use super::blocks::{Block, blocks};
use super::claims::{Answer, Claim};
use super::markup;
use super::names::Names;
use super::replies::Reply;
use super::sentences::{self, Piece};
use super::words::{self, AGAIN, ANSWER, DOUBT, FAULT, FRAME, NOT, OPEN, PLAIN, SO, STEP, VAGUE, Word, has};
use crate::deadline::{Deadline, Timeout};

/// An answer that has more words of reasoning than this after it was only an attempt.
const MAX_GAP: usize = 40;
/// As many clauses as the largest grid has cells.
const MAX_PIECES: usize = 1024;

/// An answer, or else the words that kept one from being found, if any did.
pub type Found = Result<Answer, Option<String>>;

/// The final answer in a text. What a model only thought is none.
pub fn final_answer(names: &Names, text: &str, deadline: Deadline) -> Result<Found, Timeout> {
    let said = ["</think>", "</thinking>"].iter().filter_map(|end| Some(text.rfind(end)? + end.len())).max();
    let text = &text[said.unwrap_or(0)..];
    if text.contains("<think>") || text.contains("<thinking>") {
        return Ok(Err(None));
    }
    let text = &markup::plain(names, text);
    let mut pieces = pieces(names, text).peekable();
    let mut own = Vec::<Piece>::new();
    while let Some(piece) = pieces.next_if(|piece| !matches!(piece.claim, Claim::Unread)) {
        deadline.check()?;
        let is_grid = |piece: &Piece| matches!(piece.claim, Claim::Grid(_));
        let has_grid = own.iter().any(is_grid);
        let may_open = piece.rank() > 0
            || piece.claim.is_full()
            || is_grid(&piece) && !has_grid
            || matches!(piece.claim, Claim::NoSolution);
        let is_last = piece.retracts() || piece.rank() == 2 && has_grid || own.len() == MAX_PIECES;
        own.push(piece);
        if is_last || may_open && is_whole(names, &own) {
            break;
        }
    }
    let Some((end, start)) = own.iter().positions(|piece| piece.claim.is_claim()).minmax().into_option()
    else {
        return Ok(nonsense(names, own.pop().filter(Piece::retracts).or_else(|| pieces.next())));
    };
    // It ends by asking, or by announcing what never comes.
    let announces = own.first().filter(|last| end > 0 && words::text(&last.words).ends_with(':'));
    if let Some(piece) = own[..end].iter().find(|piece| matches!(piece.claim, Claim::Question)).or(announces)
    {
        return Ok(blamed(piece));
    }

    let (mut before, mut gap) = (own.split_off(start), 0);
    let is_near = |before: &[Piece], gap| gap <= MAX_GAP && !before.last().is_some_and(Piece::retracts);
    while let Some(piece) = is_near(&before, gap).then(|| pieces.next()).flatten() {
        deadline.check()?;
        gap += piece.words.len().max(1);
        before.push(piece);
    }
    let rank =
        own.iter().filter(|piece| piece.claim.is_claim()).map(Piece::rank).fold(rank(&before), u8::max);
    let spoiler = before.iter().skip(1).find(|piece| !matches!(piece.claim, Claim::Remark));
    if let Some(piece) = spoiler.filter(|piece| spoils(piece, &before, rank)) {
        return Ok(blamed(piece));
    }
    let earlier = before.split_off(1);
    own.append(&mut before);
    let mut rivals = rivals(&own, rank, &earlier);
    // What is not understood may not stand between the parts of an answer.
    let unread = earlier.iter().find(|piece| matches!(piece.claim, Claim::Unread));
    if let Some(piece) = unread.filter(|_| !rivals.is_empty() && !is_whole(names, &own)) {
        if rank < 2 {
            return Ok(blamed(piece));
        }
        rivals.clear();
    }
    Ok(Answer::of(names, own.iter().map(|piece| &piece.claim).chain(rivals)).ok_or(None))
}

/// The grids and clauses of a text, last first. Each is read only when it is asked for.
fn pieces<'t>(names: &'t Names, text: &'t str) -> impl Iterator<Item = Piece<'t>> {
    let whole = |claim| Either::Left([Piece { claim, words: Vec::new() }].into_iter());
    blocks(names, text, false).flat_map(move |block| match block {
        Block::Grid(sheet) => whole(Claim::Grid(sheet)),
        Block::Ticks(facts) => whole(Claim::Facts(facts)),
        Block::Line(line) => {
            let sentences = sentences::split(names, line).into_iter().rev();
            Either::Right(sentences.flat_map(move |sentence| sentences::pieces(names, text, &sentence)))
        }
    })
}

fn blamed(piece: &Piece) -> Found {
    Err(Some(words::text(&piece.words).into()))
}

fn is_whole(names: &Names, pieces: &[Piece]) -> bool {
    Answer::of(names, pieces.iter().map(|piece| &piece.claim)).is_some_and(|answer| answer.is_whole(names))
}

/// Words that are given as the answer to the only question, and are none, are a wrong reply.
fn nonsense(names: &Names, piece: Option<Piece>) -> Found {
    let words = piece.ok_or(None)?.words;
    let (lead, rest) = words.split_at(words.iter().take_while(|word| word.is_only(FRAME)).count());
    let is_called = lead.iter().any(|word| word.is(ANSWER) && !word.is(STEP));
    match names.queries[..] {
        [(question, _)] if is_called && (1..MAX_GAP / 3).contains(&rest.len()) => {
            Ok(Answer { replies: vec![Reply::nonsense(question, words::text(rest))], ..Answer::default() })
        }
        _ => Err(Some(words::text(&words).into())),
    }
}

/// How firmly the first piece is called the answer, by itself or by a label before it.
fn rank(pieces: &[Piece]) -> u8 {
    let before = pieces[1..].iter().take_while(|piece| !piece.claim.is_claim());
    let labels = before.filter(|piece| matches!(piece.claim, Claim::Remark) && piece.is_open());
    labels.map(Piece::rank).fold(pieces[0].rank(), u8::max)
}

/// Whether words just before an answer leave it in doubt. `answer` starts with its first claim.
fn spoils(piece: &Piece, answer: &[Piece], rank: u8) -> bool {
    let (words, first) = (&piece.words[..], &answer[0]);
    if !matches!(piece.claim, Claim::Unread) || has(&first.words, SO) {
        return false;
    }
    let is_grid = matches!(first.claim, Claim::Grid(_));
    let names_any = words.iter().any(Word::names);
    // A bare reply and an order with no numbers mean only what the words that lead to them let them mean.
    let leans = match &first.claim {
        Claim::Grid(sheet) => sheet.is_by_order,
        _ => first.words.iter().all(|word| word.names() || !word.is(PLAIN)),
    };
    let last = words::parts(words).next_back().unwrap_or(&[]);
    // Any other may be led in by words that are mostly known, unless it is only "a" something: "A flawed attempt:".
    let unknown = last.iter().filter(|word| word.kinds == 0 && !word.names()).count();
    let is_vague = 2 * unknown > last.len() || unknown > 0 && has(last, VAGUE);
    let doubts = if rank == 2 { has(last, FAULT) } else { last.iter().any(Word::doubts) || is_vague };
    let leads = piece.is_open() && (words::text(words).ends_with(':') || !names_any);
    let hedges = has(words, DOUBT | OPEN) && !has(words, NOT | FAULT);
    let is_rival = !is_grid && names_any && rank < 2 && piece.rank() >= rank && (piece.rank() > 0 || hedges);
    leads && doubts || piece.is_open() && leans && rank == 0 && !has(words, AGAIN) || is_rival
}

/// The earlier claims that are marked with the answer.
fn rivals<'c>(own: &[Piece], own_rank: u8, earlier: &'c [Piece]) -> Vec<&'c Claim> {
    let denies = own.iter().any(|piece| matches!(piece.claim, Claim::NoSolution));
    let has_grid = denies || own.iter().any(|piece| piece.claim.is_full());
    let own_rank = own_rank.max(denies.into());
    let adjacent = earlier.iter().take_while(|piece| !matches!(piece.claim, Claim::Unread)).count();
    let counts = |&at: &usize| {
        let rank = rank(&earlier[at..]);
        match &earlier[at].claim {
            // One with notes in its cells was no more than working towards the final answer.
            Claim::Grid(sheet) if own_rank == 2 && sheet.others > 0 => false,
            Claim::Grid(sheet) => sheet.is_full && (!has_grid || rank >= own_rank),
            Claim::Reply(_) | Claim::NoSolution => rank >= own_rank && (rank > 0 || at < adjacent),
            Claim::Facts(_) => rank >= own_rank.max(1),
            Claim::Denial(_) | Claim::Question | Claim::Remark | Claim::Unread => false,
        }
    };
    (0..earlier.len()).filter(counts).map(|at| &earlier[at].claim).collect()
}
