//! Checks that a story numbers its rows one after another, and finds which row comes first.

use super::model::Places;
use super::phrases::Says;
use super::story::Sentence;
use super::token::Token;
use crate::read::document::words::Class;
use crate::read::error::Error;

/// Accounts for "the top row is numbered 1, 2, 3" and "4 is directly behind 1".
pub fn read(sentence: &mut Sentence, places: &mut Places, rows: usize, size: usize) -> Result<(), Error> {
    let width = size / rows;
    let span = sentence.span;
    let unread = || {
        let help = format!(
            "number them row by row, 1 to {width} and then {} to {}, each from the same end",
            width + 1,
            2 * width
        );
        Error::at(span, "this way of numbering the rows is not read").help([help])
    };
    let is_row_name = |at: usize, token: &Token| {
        token.is("top upper bottom lower front back rear north south east west northern southern")
            && sentence.tokens.get(at + 1).is_some_and(|next| next.is("row side") || next.has(Class::PLACE))
    };
    let names: Vec<usize> =
        sentence.rest().filter(|&(at, token)| is_row_name(at, token)).map(|(at, _)| at).collect();
    let (mut numbered, mut last_start) = (Vec::new(), 0);
    for run in sentence.runs.clone() {
        let Some(numbers) = run.numbers().filter(|numbers| {
            numbers.len() == width && width > 2 || numbers.len() == width && !names.is_empty()
        }) else {
            continue;
        };
        let first = numbers[0];
        if first % width != 1 % width || first > size || !numbers.into_iter().eq(first..first + width) {
            return Err(unread());
        }
        numbered.push(first);
        last_start = run.tokens.start;
        sentence.take(run.tokens);
        places.is_numbered = true;
    }
    if names.len() == numbered.len()
        || names.len() == 1 && numbered == [1, width + 1] && names[0] < last_start
    {
        for (&at, &first) in names.iter().zip(&numbered) {
            let name = sentence.tokens[at].lower.to_string();
            match &*name {
                "top" | "upper" | "bottom" | "lower" if first == 1 => {
                    places.from_top = matches!(&*name, "top" | "upper")
                }
                "front" | "back" | "rear" if first == 1 => places.from_back = name != "front",
                _ => (),
            }
            places.landmarks.push((name, first));
            sentence.take(at..at + 2);
        }
    }
    // "4, 5 and 6 are directly behind them"
    let link = sentence.rest().find(|&(at, token)| {
        token.is("behind below beneath underneath above")
            && sentence.tokens.get(at + 1).is_none_or(|next| next.is("them these ,"))
    });
    if let Some((at, token)) = link.filter(|_| numbered.last() == Some(&(width + 1))) {
        match &*token.lower {
            "behind" => places.from_back = false,
            word => places.from_top = word != "above",
        }
        sentence.take(at..at + 1);
    }
    let paired = pairs(sentence, places, width).ok_or_else(unread)?;
    sentence.has_scene |= paired || !numbered.is_empty();
    for at in 0..sentence.tokens.len() {
        let token = &sentence.tokens[at];
        let is_lying = token.is("lie") && !numbered.is_empty();
        let is_width = token.cardinal() == Some(width) && at > 0 && sentence.tokens[at - 1].is("of with has");
        if is_width
            || is_lying
            || token.is("other") && !numbered.is_empty()
            || token.cardinal().is_some() && sentence.says(Says::Rows) && token.cardinal() == Some(width)
        {
            sentence.take(at..at + 1);
        }
    }
    Ok(())
}

/// Whether there are pairs such as "4 facing 1". `None` if one is not of a column.
fn pairs(sentence: &mut Sentence, places: &mut Places, width: usize) -> Option<bool> {
    let mut found = false;
    for at in 0..sentence.tokens.len() {
        let tokens = &sentence.tokens;
        if !tokens[at].is("above below under underneath behind front opposite facing faces across") {
            continue;
        }
        let before = (at.saturating_sub(4)..at)
            .rfind(|&near| tokens[near].cardinal().is_some() && !sentence.used[near]);
        let after = (at..tokens.len().min(at + 4)).find(|&near| tokens[near].cardinal().is_some());
        let Some((from, to)) = before.zip(after) else { continue };
        let (a, b) = (tokens[from].number?, tokens[to].number?);
        (a.abs_diff(b) == width).then_some(())?;
        match &*tokens[at].lower {
            "above" => places.from_top = a < b,
            "below" | "under" | "underneath" => places.from_top = a > b,
            "behind" => places.from_back = a < b,
            "front" => places.from_back = a > b,
            _ => (),
        }
        sentence.take(from..to + 1);
        found = true;
    }
    Some(found)
}
