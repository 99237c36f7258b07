//! Words that change a clue's logic in ways that no pattern reads. Any of them gets the clue refused.

use super::Reader;
use super::link::{Checked, is_verb_at};
use super::piece::{Cause, Piece, Thing, trouble};
use super::units::WHEN;
use super::vocabulary::{Class, Ending, SUSPECT};
use super::word::any;
use super::words::{ALSO_NOUNS, CONVERSES, LEADS_TO, TAKES_AFTER, TURNS_AWAY};

impl Reader<'_> {
    pub fn check_words(&self, pieces: &[Piece]) -> Checked {
        for (at, piece) in
            pieces.iter().enumerate().filter(|(_, piece)| piece.token.has(SUSPECT) && piece.is_word())
        {
            let (token, before, after) = (piece.token, pieces[..at].last(), pieces.get(at + 1));
            let is_amount = |piece: &Piece| piece.token.number.is_some() || piece.token.is_currency();
            let is_loaded = match token.class {
                Class::Number
                    if token.word == "first"
                        && after.is_some_and(|after| after.token.ending == Ending::Ed) =>
                {
                    false
                }
                Class::Loaded if token.lemma.is(ALSO_NOUNS) && token.ending == Ending::None => {
                    let is_marked =
                        |piece: &Piece| piece.token.class == Class::Article || piece.thing().is_some();
                    !before.is_some_and(|before| is_marked(before) || before.token.class == Class::Possessive)
                        || after.is_some_and(is_marked)
                }
                Class::Loaded if token.is(any!("down along")) && !self.has_houses => {
                    after.is_some_and(|after| after.token.word == "from")
                }
                Class::Loaded if token.word == "after" => {
                    !before.is_some_and(|verb| verb.token.lemma.is(TAKES_AFTER))
                }
                Class::Number if token.word != "first" || !self.lexicon.is_listed_word(token) => {
                    return trouble(&pieces[at..=at], Cause::NoValue);
                }
                Class::Symbol if token.is_currency() && after.is_some_and(is_amount) => false,
                Class::Symbol | Class::Connective => true,
                Class::Loaded if token.word == "both" => {
                    !pieces.iter().any(|piece| piece.token.word == "and")
                }
                Class::Loaded => {
                    !(self.lexicon.is_listed_word(token) || token.is_name && self.is_familiar(token))
                }
                Class::Preposition => {
                    let follows = |words| before.is_some_and(|before| before.token.is(words));
                    token.word == "about" && after.is_some_and(is_amount)
                        || token.word == "to" && (follows(any!("up")) || undoes_verb(pieces, at))
                }
                Class::Kin => {
                    let is_tied = before.is_some_and(|before| {
                        before.token.class == Class::Possessive || before.token.is(any!("his her their"))
                    }) || after.is_some_and(|after| {
                        after.token.is(any!("of to"))
                            || after.token.word == "with" && token.ending == Ending::S
                    });
                    is_tied && !self.lexicon.is_listed_word(token) && !self.is_listed_for(pieces, at)
                }
                _ => false,
            };
            if is_loaded || self.is_loaded_here(pieces, at) {
                return trouble(&pieces[at..=at], Cause::UnknownRelation);
            }
        }
        Ok(())
    }

    /// Where a list gives each woman's son, "Adam's mother" and "the mother of Adam" are the woman with Adam.
    fn is_listed_for(&self, pieces: &[Piece], kin: usize) -> bool {
        let other = if pieces.get(kin + 1).is_some_and(|next| next.token.word == "of") {
            pieces.get(kin + 2)
        } else {
            pieces[..kin].iter().nth_back(1)
        };
        let Some(Thing::Value(value)) = other.and_then(Piece::thing) else { return false };
        let is_headed =
            |words| self.lexicon.heading(value.category).name.iter().any(|word| word.lemma.is(words));
        let is_converse = |(a, b)| pieces[kin].token.lemma.is(a) && is_headed(b);
        CONVERSES.into_iter().any(|&[a, b]| is_converse((a, b)) || is_converse((b, a)))
    }

    /// Words that are harmless in most places, but not beside these. Each is in `TOUCHY`, or it is never asked about.
    fn is_loaded_here(&self, pieces: &[Piece], at: usize) -> bool {
        let (token, before, after) = (pieces[at].token, pieces[..at].last(), pieces.get(at + 1));
        let is_number = |piece: Option<&Piece>| {
            piece.is_some_and(|piece| piece.token.number.is_some() || piece.token.is_currency())
        };
        let is_moment = |piece: &Piece| {
            let is_on = |category| {
                self.scales().iter().any(|scale| scale.category == category && scale.dimensions & WHEN != 0)
            };
            matches!(piece.thing(), Some(Thing::Value(value)) if is_on(value.category))
        };
        match token.text() {
            "as" => pieces[at + 1..].iter().take(3).any(|later| later.token.word == "as"),
            "both" => pieces.iter().any(|piece| piece.is_not()),
            "by" => after.is_some_and(is_moment),
            "top" | "pre" | "post" | "mid" | "early" | "late" | "circa" => is_number(after),
            // The "s" of "the 1980s", and "$10 off".
            "s" => is_number(before),
            "up" | "out" | "off" | "down" => {
                is_number(before) || before.is_some_and(|verb| verb.token.lemma.is(TURNS_AWAY))
            }
            // "Only Ana is older than Ben" speaks of everybody else too.
            "only" | "alone" => {
                !after.is_some_and(|verb| verb.is_word() && verb.token.is_verb() && token.word == "only")
                    && pieces.iter().any(|piece| piece.is_relation() || piece.is_not())
                    && before.is_none_or(|not| not.token.word != "not")
            }
            _ => false,
        }
    }
}

/// Whether the "to" at this index leads to a verb that may then not be true: "pretends to own", "used to live".
fn undoes_verb(pieces: &[Piece], to: usize) -> bool {
    let (Some(lead), Some(verb)) = (pieces[..to].last().filter(|lead| lead.is_word()), pieces.get(to + 1))
    else {
        return false;
    };
    let is_passive = to > 1
        && (pieces[to - 2].token.class == Class::Be
            || pieces[to - 2].is_not() && pieces[to.saturating_sub(3)].token.class == Class::Be);
    let acts = lead.token.ending != Ending::None
        && (lead.token.class == Class::Unknown || is_verb_at(pieces, to - 1));
    let is_infinitive = verb.is_word() && verb.token.is_verb() && verb.token.ending == Ending::None;
    if lead.token.word == "used" {
        !is_passive
    } else {
        acts && is_infinitive && !lead.token.lemma.is(LEADS_TO) && lead.token.class != Class::Be
    }
}
