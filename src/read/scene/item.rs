//! How far one item of a run reaches, for each shape that it may have.

use super::range;
use super::token::Token;
use crate::read::document::words::Class;

/// The length of "the Kahns", "Mr. van Dyke" or "Ana (F)".
pub fn name(tokens: &[Token], opens_the_sentence: bool) -> usize {
    let is_letter = |at: usize| {
        tokens[at].text.len() == 1
            && tokens
                .get(at + 1)
                .is_none_or(|next| !next.is_word() || next.is("and or") || next.has(Class::FINITE) || at > 0)
    };
    let is_name = |at: usize| {
        tokens.get(at).is_some_and(|token| {
            let is_ordinary = token.has(Class::GRAMMAR | Class::CARDINAL) && !token.is("will may")
                || token.has(Class::PLURAL)
                    && (token.has(Class::PERSON)
                        || at == 0
                            && token.has(Class::PRESENT)
                            && tokens.get(1).is_some_and(Token::is_capital));
            token.is_capital() && (!is_ordinary || is_letter(at) || !opens_the_sentence && !token.is("i"))
        })
    };
    let article = usize::from(tokens.first().is_some_and(|first| first.is("a an the")) && !is_name(0));
    let mut end = article;
    while is_name(end)
        || end > article
            && tokens.get(end).is_some_and(|word| word.is("van von de da del la"))
            && is_name(end + 1)
    {
        end += 1;
    }
    match &tokens[end.min(tokens.len())..] {
        _ if end == article => 0,
        [open, sex, close, ..] if open.is("(") && sex.is("f m female male") && close.is(")") => end + 3,
        _ => end,
    }
}

/// The length of "7", "$5" or "9 years old".
pub fn amount(tokens: &[Token]) -> usize {
    let article = usize::from(
        tokens.first().is_some_and(|first| first.is("the"))
            && tokens.get(1).is_some_and(|next| next.ordinal().is_some()),
    );
    if !tokens.get(article).is_some_and(Token::is_amount) {
        return 0;
    }
    // "Two boys and two girls" are counts.
    if tokens.get(article + 1).is_some_and(|noun| noun.has(Class::PERSON | Class::MALE | Class::FEMALE))
        && tokens[article].has(Class::CARDINAL)
    {
        return 0;
    }
    let is_unit = |token: &&Token| {
        token.is_content()
            && !token.is_amount()
            && !token.has(Class::PARTICIPLE | Class::PAST)
            && (!token.has(Class::VERB) || token.has(Class::PLACE))
    };
    let units = tokens[article + 1..].iter().take(2).take_while(is_unit).count();
    article + 1 + if units == 2 && !tokens[article + 2].is("old tall long high ft feet") { 1 } else { units }
}

/// The length of "a pair of mittens" or "iced tea". Where a run has no clear start, a verb is not part of it.
pub fn words(tokens: &[Token], may_follow_a_verb: bool) -> usize {
    let Some(first) = tokens.first() else { return 0 };
    let article = usize::from(first.is("a an the some"));
    let is_part = |at: usize| {
        tokens
            .get(at)
            .is_some_and(|token| token.is_content() && token.cardinal().is_none() && !token.is("one"))
            && range::at(tokens, at).is_none()
    };
    let is_verb = first.has(Class::INFLECTED | Class::VERB | Class::PARTICIPLE) && is_part(1);
    if article == 0
        && may_follow_a_verb
        && (is_verb
            || is_part(1) && tokens[1].has(Class::INFLECTED | Class::VERB) && is_part(2)
            || first.is_capital() && is_part(1))
    {
        return 0;
    }
    let mut end = article;
    while end < article + 4
        && (is_part(end)
            || end > article
                && article == 1
                && tokens.get(end).is_some_and(|word| word.is("of"))
                && is_part(end + 1))
    {
        end += 1;
    }
    let are_names = tokens[article..end].first().is_none_or(Token::is_capital)
        && tokens[article..end].iter().skip(1).any(|token| {
            token.has(Class::VERB | Class::INFLECTED | Class::PARTICIPLE) && !token.is_capital()
        });
    if end == article || are_names { 0 } else { end }
}

/// The length of "one is a teacher" or "the third a doctor".
pub fn predicate(tokens: &[Token], place: usize) -> usize {
    let opener = match tokens {
        [first, ..] if first.is("one once one's") || place > 0 && first.is("another another's") => 1,
        [the, next, ..]
            if place > 0
                && the.is("the a")
                && (next.is("other last final remaining") || next.ordinal() == Some(place + 1)) =>
        {
            2 + usize::from(tokens.get(2).is_some_and(|one| one.is("one")))
        }
        _ => return 0,
    };
    let rest = tokens[opener..].iter().take_while(|token| token.is_word() && !token.is("and or but")).count();
    let is_clause = |token: &Token| token.has(Class::HARD | Class::RELATIVE) || token.is("not per each one");
    if (1..8).contains(&rest) && !tokens[opener..opener + rest].iter().any(is_clause) {
        opener + rest
    } else {
        0
    }
}
