//! Tells by its form alone where a proper name ends.

use super::dictionary::{
    self, ADVERB, AGENT, AUXILIARY, Ending, FUNCTION, NOUN, PERSON, SMALL, STEP, TIME, VERB,
};
use super::names::MAX_LENGTH;
use super::token::{Shape, Token};

/// They may stand inside a name.
const LINKS: &str = "of the de da del di du la le van von el n";

/// The length of what starts at a token and is written as a name is: "Rio de Janeiro", "The Lord of the Rings", "B".
pub fn proper(tokens: &[Token], at: usize) -> usize {
    let (first, next) = (&tokens[at], tokens.get(at + 1));
    let is_letter = |token: &Token| token.text.len() == 1;
    // A sentence starts with a capital whatever its first word is.
    let is_ordinary = at == 0
        && match first.has(SMALL | ADVERB | FUNCTION) || first.is_closed() || first.entry.count.is_some() {
            true if is_letter(first) => {
                next.is_some_and(|next| next.is_content() && !(next.has(VERB) && next.is_plural()))
            }
            true => !dictionary::is_first_name(&first.text),
            false => first.has(TIME) || first.is_plural() && first.has(PERSON),
        };
    // "Box" and "Room" only label the letter or the number after them.
    let is_label = first.has(NOUN)
        && !dictionary::is_first_name(&first.text)
        && next.is_some_and(|next| next.is_capital && is_letter(next) || first.has(STEP) && next.is_figure());
    // "T-shirt"
    let is_prefix =
        is_letter(first) && next.is_some_and(|next| next.is_glued && next.is_content() && !next.is_capital);
    if !first.is_capital || first.text == "'s" || is_ordinary || is_label || is_prefix {
        return 0;
    }
    let mut end = at + 1;
    while let Some(next) =
        tokens.get(end).filter(|next| end - at < MAX_LENGTH && (!is_letter(first) || next.is_glued))
    {
        let is_link = |word: &&Token| {
            word.is(LINKS) && !word.is_capital || word.text == "'s" && !dictionary::is_first_name(&first.text)
        };
        let links = tokens[end..].iter().take(2).take_while(is_link).count();
        let goes_on = |last: &Token| {
            last.is_capital
                && !is_letter(last)
                && last.text != "'s"
                && (links == 0 || !dictionary::is_first_name(&last.text))
        };
        let is_tied = next.is_glued
            && next.shape != Shape::Sign
            && next.text != "'s"
            && !next.has(AUXILIARY | AGENT)
            && next.entry.ending != Ending::Past;
        match tokens.get(end + links) {
            Some(last) if goes_on(last) => end += links + 1,
            _ if is_tied => end += 1,
            _ => break,
        }
    }
    end - at
}
