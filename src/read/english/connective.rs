//! Phrases that join or deny: "but not both", "it is false that", "are all different".

use super::cursor::Cursor;
use super::phrase::Phrase;
use super::piece::{Join, Kind, Relation};
use super::position::Row;
use super::token::Numeral;
use super::vocabulary::Class;
use super::word::{any, run};

pub fn connective(cursor: &mut Cursor, row: &Row) -> Option<Phrase> {
    let join = |join| Some(Phrase::Settled(Kind::Join(join)));
    if matches!(cursor.peek()?.class, Class::Connective | Class::Not | Class::Symbol)
        || cursor.sees(any!("only nothing though anything"))
    {
        return joining_word(cursor);
    }
    if let Some(phrase) = cursor.attempt(|cursor| roll_call(cursor, row)).or_else(|| cursor.attempt(sameness))
    {
        return Some(phrase);
    }
    if cursor.all(run!("it", "is", "false untrue", "that"))
        || cursor.all(run!("it", "is", "not", "true", "that"))
        || cursor.all(run!("it", "is", "not", "the", "case", "that"))
    {
        return join(Join::Denial);
    }
    if cursor.all(run!("in", "that this", "order")) {
        cursor.all(run!("from", "left", "to", "right"));
        return join(Join::InOrder);
    }
    if cursor.all(run!("in", "some any either", "order")) {
        return join(Join::Comma);
    }
    if cursor.all(run!("the", "other")) {
        cursor.skip(any!("one"));
        return join(Join::TheOther);
    }
    None
}

pub fn joining_word(cursor: &mut Cursor) -> Option<Phrase> {
    let join = |join| Some(Phrase::Settled(Kind::Join(join)));
    let relation = |relation| Some(Phrase::Settled(Kind::Relation(relation)));
    let word = cursor.peek()?;
    cursor.at += 1;
    match word.text() {
        "but" | "though" if cursor.all(run!("not never", "both")) => Some(Phrase::Both { allowed: false }),
        "or" if cursor.skip(any!("both")) || cursor.all(run!("possibly maybe perhaps", "both")) => {
            Some(Phrase::Both { allowed: true })
        }
        "and" if cursor.all(run!("/", "or")) => join(Join::Or { exclusive: false }),
        "if" if cursor.all(run!("and", "only", "if")) => join(Join::IfAndOnlyIf),
        "only" if cursor.skip(any!("if")) => join(Join::OnlyIf),
        "not" if cursor.skip(any!("only")) => Some(Phrase::Word),
        "nothing" if cursor.all(run!("to", "do")) => Some(Phrase::Settled(Kind::Not)),
        "anything" if cursor.skip(any!("but except")) => Some(Phrase::Settled(Kind::Not)),
        "either" if cursor.peek().is_none_or(|next| next.word == ".") => join(Join::Stop),
        "not" | "never" | "no" | "without" | "nowhere" => Some(Phrase::Settled(Kind::Not)),
        "and" | "but" | "while" | "whereas" | "yet" => join(Join::And),
        "or" => Some(Phrase::Or).inspect(|_| _ = cursor.skip(any!("else"))),
        "either" => join(Join::Either),
        "neither" => join(Join::Neither),
        "nor" => join(Join::Nor),
        "if" => join(Join::If),
        "unless" => join(Join::Unless),
        "then" => join(Join::Then),
        "," | ":" => join(Join::Comma),
        "." | ";" => join(Join::Stop),
        "=" => relation(Relation::Same),
        "!=" => relation(Relation::Different),
        _ => None,
    }
}

/// "The four condors are".
fn roll_call(cursor: &mut Cursor, row: &Row) -> Option<Phrase> {
    (cursor.at == 0 && cursor.skip(any!("the")) && cursor.whole(Numeral::Cardinal) == Some(row.size))
        .then_some(())?;
    while cursor.at < 6 && cursor.when(|token| !token.is_grammar() && token.class != Class::Loaded).is_some()
    {
    }
    let is_plural = cursor.skip(any!("are were")) || cursor.all(run!("will", "be"));
    cursor.skip(any!(": ,"));
    (is_plural && cursor.tokens[cursor.at..].iter().any(|token| token.word == "and"))
        .then_some(Phrase::Settled(Kind::Join(Join::RollCall)))
}

/// "are three different people", "in the same house as", "is different from".
fn sameness(cursor: &mut Cursor) -> Option<Phrase> {
    cursor.skip(any!("all"));
    let _ = cursor.whole(Numeral::Cardinal);
    let relation = if cursor.take(any!("same different distinct separate"))? == "same" {
        Relation::Same
    } else {
        Relation::Different
    };
    let start = cursor.at;
    while cursor.at < start + 3
        && cursor.when(|token| !token.is_grammar() && token.class != Class::Loaded).is_some()
    {}
    // Two people cannot have "the same age", and their having "different pets" says nothing.
    let is_identity =
        cursor.tokens[start..cursor.at].iter().all(|noun| matches!(noun.class, Class::Person | Class::House));
    let is_predicate = cursor.tokens[..start]
        .iter()
        .rev()
        .find(|token| token.is_verb())
        .is_some_and(|verb| verb.class == Class::Be);
    (is_identity || is_predicate && relation == Relation::Different).then_some(())?;
    match cursor.skip(any!("as from than to")) {
        true => Some(Phrase::Settled(Kind::Relation(relation))),
        false => cursor.at_a_break().then_some(Phrase::Settled(Kind::Mutual(relation))),
    }
}
