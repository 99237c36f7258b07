//! Which way the places run: "from left to right", "from first (best) to sixth (worst)".

use std::ops::Range;

use itertools::Itertools;

use super::token::Token;
use crate::read::document::words::{Class, is_superlative};

/// The words for the first place and for the last. One may be empty.
pub struct Ends {
    pub tokens: Range<usize>,
    pub words: [String; 2],
    /// It says which end is the first.
    pub is_numbered: bool,
}

/// One end: its number, its words and its length.
type End = (Option<usize>, String, usize);

pub fn find(tokens: &[Token], size: usize) -> Vec<Ends> {
    let (mut found, mut at) = (Vec::<Ends>::new(), 0);
    let last_link = tokens
        .iter()
        .rposition(|token| matches!(&*token.lower, "to" | "through") || token.lower.contains('-'));
    while last_link.is_some_and(|link| at <= link) {
        found.extend(ends_at(tokens, at, size));
        at = found.last().map_or(0, |last| last.tokens.end).max(at + 1);
    }
    found
}

fn ends_at(tokens: &[Token], at: usize, size: usize) -> Option<Ends> {
    if let Some((from, to)) =
        tokens[at].lower.split_once("-to-").filter(|(from, _)| Class::of(from).has(Class::EXTREME))
    {
        return Some(Ends { tokens: at..at + 1, words: [from.into(), to.into()], is_numbered: false });
    }
    let first = end(&tokens[at..], size)?;
    tokens.get(at + first.2).filter(|link| link.is("to through"))?;
    let last = end(&tokens[at + first.2 + 1..], size)?;
    let end = at + first.2 + 1 + last.2;
    let end = end + usize::from(tokens.get(end).is_some_and(|next| next.is("order")));
    let words = match (first.0, last.0) {
        _ if first.1.is_empty() && last.1.is_empty() => return None,
        (None, None) if first.1.is_empty() || last.1.is_empty() => return None,
        (None | Some(0 | 1), last_number) if last_number.is_none_or(|number| number + 1 >= size) => {
            [first.1, last.1]
        }
        (first_number, None | Some(1)) if first_number.is_none_or(|number| number == size) => {
            [last.1, first.1]
        }
        _ => return None,
    };
    Some(Ends { tokens: at..end, words, is_numbered: first.0.or(last.0).is_some() })
}

/// In "1 to 5, left to right", it is not 5 that is on the left.
fn opens_a_pair(tokens: &[Token]) -> bool {
    matches!(tokens, [from, to, end, ..] if from.has(Class::EXTREME) && to.is("to") && end.has(Class::EXTREME))
}

/// "First (most popular)", "the front of the queue", "1, on the left,".
fn end(tokens: &[Token], size: usize) -> Option<End> {
    let (mut number, mut words, mut at, mut len) = (None, Vec::new(), 0, 0);
    while let Some(token) = tokens.get(at) {
        let next = tokens.get(at + 1);
        let mut taken = 1;
        if token.number.is_some() || token.is("last") {
            if number.replace(token.number.unwrap_or(size)).is_some() {
                break;
            }
        } else if number.is_some() && words.is_empty() && opens_a_pair(&tokens[at..]) {
            break;
        } else if token.is("most least") && next.is_some_and(Token::is_content) {
            words.push(tokens[at..at + 2].iter().map(|word| &word.lower).join(" "));
            taken = 2;
        } else if token.has(Class::EXTREME) || is_superlative(&token.lower) && !token.is("nearest closest") {
            words.push(token.lower.to_string());
        } else if token.is("of") && !words.is_empty() && next.is_some_and(|next| next.is("the")) {
            taken = 3;
        } else if !(token.is("the ( ) , at on far") || token.has(Class::PLACE)) || at == 0 && !token.is("the")
        {
            break;
        }
        at = (at + taken).min(tokens.len());
        len = if token.is("the ( at on far") { len } else { at };
    }
    // Of "highest (best)", the plainer word is in the brackets.
    (len > 0).then(|| (number, words.pop().unwrap_or_default(), len))
}
