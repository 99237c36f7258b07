//! What a word can be by its entry alone, and how unusual each sense is.

use super::dictionary::{
    self, ADJECTIVE, ADVERB, Ending, HEDGE, NOUN, PASSES, PERSON, RELATES, SAYS, STEP, TIME, TITLE, TRUTH,
    VERB,
};
use super::measure::Degree;
use super::token::Token;
use crate::read::error::edits;
use crate::read::grammar::Class;

/// The words that deny. One that is nearly one of them has no sense, so that it cannot pass for a noun.
pub const DENIALS: [&str; 7] = ["not", "never", "neither", "without", "except", "unless", "cannot"];

/// "Was't", "nevr", "roughly": not known, and too like a word that matters to be taken for a thing.
pub fn is_garbled(token: &Token) -> bool {
    let is_near = |denial: &&str| {
        token.text.len() > 2 && token.text.starts_with(&denial[..1]) && edits(denial, &token.text) == 1
    };
    token.is_unknown()
        && (!token.is_capital && token.text.ends_with("ly") && !token.text.ends_with("fly")
            || token.text.ends_with("'t")
            || token.text.ends_with("'nt")
            || DENIALS.iter().any(is_near))
}

pub fn forms(ending: Ending) -> impl Iterator<Item = Class> {
    let classes =
        [(Class::Verb, ending != Ending::Ing), (Class::Part, matches!(ending, Ending::Past | Ending::Ing))];
    classes.into_iter().filter(|class| class.1).map(|class| class.0)
}

/// Offers each class, with its cost if the word can be of it.
pub fn open_senses(
    token: &Token,
    at: usize,
    is_familiar: bool,
    is_in_amount: bool,
    mut offer: impl FnMut(Class, Option<u16>),
) {
    let entry = &token.entry;
    let is_proper = token.is_capital && at > 0 && !token.is("must");
    let degree = entry.way.map(|way| way.1);
    let is_spelt_out = entry.word.is_some();
    let is_auxiliary = token.is_form_of("be have do");
    let noun = match () {
        () if is_auxiliary
            || entry.count.is_some()
            || matches!(degree, Some(Degree::More | Degree::Most)) && !token.has(NOUN) =>
        {
            None
        }
        () if token.has(NOUN)
            && (token.has(RELATES)
                || token.has(dictionary::SHADY) && is_spelt_out
                || is_in_amount
                || degree == Some(Degree::Other) && is_spelt_out) =>
        {
            Some(2)
        }
        () if token.has(NOUN) => Some(u16::from(token.has(VERB) && entry.ending == Ending::S)),
        () if token.has(VERB) && !token.has(RELATES) => {
            Some(if is_familiar || is_proper || matches!(entry.ending, Ending::Ing) { 1 } else { 2 })
        }
        () if is_familiar && token.is("former") => Some(0),
        () if is_spelt_out || token.has(HEDGE | TRUTH | ADVERB) => None,
        () => Some(u16::from(!is_familiar)),
    };
    offer(Class::Noun, noun);
    offer(Class::Part, token.has(ADJECTIVE).then_some(0));
    let verb = match () {
        () if token.has(PASSES) || entry.base == "be" => None,
        () if token.has(VERB) && !(token.has(ADJECTIVE) && entry.ending == Ending::None) => {
            Some(2 * u16::from(is_proper))
        }
        () if is_spelt_out
            || is_proper
            || token.has(HEDGE | TRUTH | ADVERB | ADJECTIVE | PERSON)
            || degree.is_some() =>
        {
            None
        }
        () if token.is_unknown() => Some(if entry.ending == Ending::None { 2 } else { 1 }),
        () => token.has(NOUN).then_some(3),
    };
    forms(entry.ending).for_each(|class| offer(class, verb));
    let classes = [
        (Class::Person, token.has(PERSON)),
        (Class::Step, token.has(STEP)),
        (Class::Time, token.has(TIME)),
        (Class::Title, token.has(TITLE)),
        (Class::Adverb, token.has(ADVERB) || is_familiar && (token.has(TRUTH) || token.text.ends_with("ly"))),
        (Class::Passes, token.has(PASSES)),
        (Class::Says, token.has(SAYS)),
        (Class::More, degree == Some(Degree::More)),
        (Class::Most, degree == Some(Degree::Most)),
        (Class::Adjective, degree == Some(Degree::Adjective)),
    ];
    // "Just" most often says how close.
    let cost = if token.is("exactly just precisely") { 2 } else { 0 };
    classes.into_iter().for_each(|(class, is_so)| offer(class, is_so.then_some(cost)));
}
