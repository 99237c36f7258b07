//! Reads what a puzzle says of its own words: `"Left of" means anywhere to the left`.

use super::story::{Sentence, Values};
use super::token::Token;

/// The words that may mean directly or anywhere, and those that always mean one of the two.
const VAGUE: &str = "left right above below behind front between";
const CLOSE: &str = "next beside adjacent neighbor neighbour neighbors neighbours";
const LOOSE: &str = "before after earlier later higher lower ahead";
const DIRECTLY: &str = "immediately directly immediate direct adjacent next";

/// Each vague word that the sentence explains, and whether it means directly. `None` if the sentence does more.
pub fn read(sentence: &Sentence, values: &Values) -> Option<Vec<(String, bool)>> {
    let tokens = &sentence.tokens;
    let is_link = |token: &Token| token.is("mean means imply implies");
    if !tokens.iter().any(is_link) || sentence.names_a_value(values) {
        return None;
    }
    let (mut found, mut rest) = (Vec::new(), &tokens[..]);
    while let Some(link) = rest.iter().position(is_link) {
        // The next gloss starts at the last "and" or stop before its own link.
        let next = rest[link + 1..].iter().position(is_link).map(|at| link + 1 + at);
        let end =
            next.map_or(Some(rest.len()), |next| (link..next).rfind(|&at| rest[at].is("and while ; ,")))?;
        found.extend(gloss(&rest[..link], &rest[link + 1..end])?);
        rest = &rest[end..];
    }
    Some(found)
}

fn gloss(term: &[Token], meaning: &[Token]) -> Option<Vec<(String, bool)>> {
    let has = |tokens: &[Token], words| tokens.iter().any(|token| token.is(words));
    let is_denied = term.iter().chain(meaning).any(|token| token.is("not") || token.lower.ends_with("n't"));
    let is_close = match (has(meaning, "anywhere somewhere any sometime"), has(meaning, DIRECTLY)) {
        (true, says_directly) if is_denied == says_directly => false,
        (false, true) => !is_denied,
        _ => return None,
    };
    let is_marked = has(term, "immediately directly somewhere anywhere just");
    let is_plain = |token: &Token| !token.is(VAGUE) && !token.is(LOOSE) && !token.is(CLOSE);
    // "Left means right", or "next to means anywhere", is no mere gloss.
    let is_sound = meaning
        .iter()
        .all(|word| !word.is("left right above below") || has(term, &word.lower) || has(term, CLOSE))
        && !term.iter().all(is_plain)
        && (is_close || !has(term, CLOSE))
        && (!is_close || is_marked || !has(term, LOOSE))
        && (!is_marked || is_close != has(term, "somewhere anywhere"));
    let vague = term.iter().filter(|word| word.is(VAGUE) && !is_marked);
    is_sound.then(|| vague.map(|word| (word.lower.to_string(), is_close)).collect())
}
