//! What a word can be by its entry alone, and how unusual each sense is.

use super::dictionary::{
    ADJECTIVE, ADVERB, CLOSE, Ending, FORMER, FUNCTION, NOUN, PARTICLE, PASSES, PERSON, RELATES, TIME, TITLE,
    TRUTH, VERB, is_thing,
};
use super::measure::Degree;
use super::token::Token;

use crate::read::grammar::Class;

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
        () if is_auxiliary || entry.count.is_some() || token.compares() && !token.has(NOUN) => None,
        () if token.has(NOUN)
            && (token.has(RELATES) || is_in_amount || degree == Some(Degree::Other) && is_spelt_out) =>
        {
            Some(2)
        }
        () if token.has(NOUN) => Some(u16::from(token.has(VERB) && entry.ending == Ending::S)),
        () if token.has(VERB) && !token.has(RELATES) => {
            Some(if is_familiar || is_proper || entry.ending == Ending::Ing || is_thing(&token.text) {
                1
            } else {
                2
            })
        }
        () if is_familiar && token.has(FORMER) => Some(0),
        () if is_spelt_out || token.has(FUNCTION | TRUTH | ADVERB) => None,
        () => Some(u16::from(!is_familiar)),
    };
    offer(Class::Noun, noun);
    offer(Class::Part, token.has(ADJECTIVE).then_some(0));
    let verb = match () {
        () if token.has(PASSES) && !is_familiar || entry.base == "be" => None,
        () if token.has(VERB) && !(token.has(ADJECTIVE) && entry.ending == Ending::None) => {
            Some(2 * u16::from(is_proper))
        }
        () if is_spelt_out
            || is_proper
            || token.has(FUNCTION | TRUTH | ADVERB | ADJECTIVE | PERSON)
            || degree.is_some() =>
        {
            None
        }
        () if token.is_unknown() => Some(if entry.ending == Ending::None { 2 } else { 1 }),
        () => token.has(NOUN).then_some(3),
    };
    forms(entry.ending).for_each(|class| offer(class, verb));
    let classes = [
        (Class::Person, token.has(PERSON) && token.has(NOUN)),
        (Class::Step, token.is_step()),
        (Class::Time, token.has(TIME)),
        (Class::Title, token.has(TITLE)),
        (Class::Adverb, token.has(ADVERB) || token.is_unknown() && !is_proper && token.text.ends_with("ly")),
        (Class::Particle, token.has(PARTICLE)),
        (Class::Passes, token.has(PASSES)),
        (Class::More, degree == Some(Degree::More)),
        (Class::Most, degree == Some(Degree::Most)),
        (Class::Adjective, degree == Some(Degree::Adjective)),
    ];
    // "Just" most often says how close.
    let cost = 2 * u16::from(token.has(CLOSE));
    classes.into_iter().for_each(|(class, is_so)| offer(class, is_so.then_some(cost)));
}
