//! What one sentence of an answer is: a claim, a remark that changes nothing, or words that are not understood.

use itertools::Itertools;

use super::names::{self, Names};
use super::replies;
use super::sentences::{self, Fact};
use super::sheet::Sheet;
use super::words::{Kind, Wording};

/// More words than this are no lead-in, and no wrong reply.
const MAX_WORDS: usize = 12;

pub enum Claim {
    Grid(Sheet),
    Facts(Vec<Fact>),
    /// The words of a reply to each of some questions.
    Replies(Vec<String>),
    /// Words that are given as the answer, and are none.
    Nonsense(String),
    /// A reply that is called wrong.
    Denial(String),
    NoSolution,
    /// It claims nothing.
    Remark,
    Unread,
}

pub struct Piece {
    pub claim: Claim,
    /// The words before the claim. Where there is none, all the words.
    pub lead: Wording,
}

/// `before` is the sentence before it, for "he" and "she".
pub fn piece(names: &Names, sentence: &str, before: &str) -> Piece {
    let is_quoted = |words: &str| names.is_own(words);
    if is_quoted(sentence)
        || sentence
            .split_once(": ")
            .is_some_and(|(lead, rest)| is_quoted(rest) && Wording::of(names, lead).is_understood())
    {
        return Piece { claim: Claim::Remark, lead: Wording::default() };
    }
    let main = without_reason(names, sentence, Wording::of(names, sentence).has(Kind::None));
    let starts = main.match_indices([' ', ':']).map(|(at, _)| at + 1).take(MAX_WORDS);
    let cuts = [0].into_iter().chain(starts).map(|at| (Wording::of(names, &main[..at]), main[at..].trim()));
    let mut cuts = cuts.take_while(|(lead, _)| lead.is_understood() && !lead.has(Kind::None)).collect_vec();
    // "A" may be an option, and "Will" a name.
    cuts.truncate(
        cuts.iter()
            .position(|(_, rest)| names.is_named(rest.split(' ').next().unwrap_or("")))
            .map_or(usize::MAX, |at| at + 1),
    );
    for (at, (lead, rest)) in cuts.iter().enumerate() {
        let claim = match replies::split(names, rest) {
            Some(_) if lead.has(Kind::Fault) => Claim::Denial((*rest).into()),
            Some(replies) => Claim::Replies(replies),
            None if lead.has(Kind::Fault) || !names.is_mentioned_in(rest) || rest.ends_with('?') => continue,
            None => match sentences::facts(names, &resolved(names, rest, before)) {
                Ok(facts) => Claim::Facts(facts),
                Err(_) => continue,
            },
        };
        return Piece { claim, lead: cuts.swap_remove(at).0 };
    }
    let (own, is_named) = (Wording::of(names, main), names.is_named_in(main));
    // "Kit was the tricky one"
    let is_of_effort = own.has(Kind::Effort)
        && !own.has(Kind::Doubt)
        && names.mentioned(main).len() == 1
        && own.count(Kind::Unknown) <= 1 + usize::from(names::words(main).contains(&"one".into()));
    let given = cuts.iter().rfind(|(lead, rest)| lead.has(Kind::Answer) && !names::is_blank(rest));
    let claim = match given {
        _ if own.is_understood() && !is_named && own.has(Kind::None) => Claim::NoSolution,
        _ if own.is_understood() && !is_named || is_of_effort => Claim::Remark,
        Some((_, rest)) if replies::queries(names).len() == 1 && names::words(rest).len() <= MAX_WORDS => {
            Claim::Nonsense(names::bare(rest).into())
        }
        _ => Claim::Unread,
    };
    Piece { claim, lead: own }
}

/// Without a clause that only says why: "Ben, because of clue 2", "Putting the clues side by side, it is Ben".
fn without_reason<'t>(names: &Names, sentence: &'t str, may_name: bool) -> &'t str {
    let is_idle = |clause: &str| {
        let wording = Wording::of(names, clause);
        !wording.has(Kind::Doubt) && (may_name || !wording.retracts() && !names.is_named_in(clause))
    };
    let reason = sentence.match_indices(' ').map(|(at, _)| sentence.split_at(at)).find(|(_, rest)| {
        rest.split(' ').nth(1).is_some_and(|word| Wording::of(names, word).has(Kind::Reason))
    });
    let main =
        reason.filter(|(_, reason)| is_idle(reason)).map_or(sentence, |(main, _)| main.trim_end_matches(','));
    let opener = main
        .split_once(", ")
        .filter(|(opener, _)| opener.split(' ').nth(2).is_some() && !opener.contains(':') && is_idle(opener));
    opener
        .filter(|(opener, _)| {
            replies::split(names, opener).is_none() && !Wording::of(names, opener).has(Kind::None)
        })
        .map_or(main, |(_, main)| main)
}

/// With the first value of the sentence before in place of an opening "he" or "she".
fn resolved(names: &Names, sentence: &str, before: &str) -> String {
    let pronoun = sentence.split_once(' ').filter(|(first, _)| names::is_among(first, "he she"));
    let named = pronoun.and_then(|(_, rest)| {
        Some(format!("{} {rest}", names.puzzle.name(*names.mentioned(before).first()?)))
    });
    named.unwrap_or_else(|| sentence.into())
}
