//! Groups a sentence's tokens into phrases: mentions of values, relations and connectives.
//! At each token the longest phrase wins.

use std::ops::Range;

use super::comparison::{self, Comparison};
use super::cursor::Cursor;
use super::mention::Lexicon;
use super::piece::{Join, Kind, Relation, Thing};
use super::position::{self, Row};
use super::token::{Numeral, Token};
use super::vocabulary::{COMPARE, Class, Ending, Keys, LOGIC, NUMBER, SIDE};
use crate::puzzle::{Category, Set, Value};

#[derive(Clone, Debug)]
pub enum Phrase {
    Settled(Kind),
    /// One of these values. If it is doubtful, it may be an ordinary word instead.
    Mention {
        values: Vec<Value>,
        is_doubtful: bool,
    },
    /// "left of", with nothing to say how far.
    Side {
        right: bool,
    },
    /// "between", with nothing to say how far.
    Between,
    /// "or", with nothing to say whether both may hold.
    Or,
    /// "third" or "last", in the row or on a scale.
    Nth {
        nth: usize,
        from_end: bool,
        is_placed: bool,
    },
    Comparison(Comparison),
    /// With its count from the extreme: the second oldest is 2.
    Superlative(Comparison, usize),
    /// "but not both" or "or both".
    Both {
        allowed: bool,
    },
    Refused(String),
}

#[derive(Clone, Debug)]
pub struct Found {
    pub phrase: Phrase,
    pub tokens: Range<usize>,
}

impl Found {
    pub fn is(&self, kind: Kind) -> bool {
        matches!(self.phrase, Phrase::Settled(own) if own == kind)
    }

    pub fn is_word(&self) -> bool {
        matches!(self.phrase, Phrase::Settled(Kind::Word))
    }

    pub fn is_join(&self) -> bool {
        matches!(self.phrase, Phrase::Settled(Kind::Join(_)) | Phrase::Or | Phrase::Both { .. })
    }
}

/// With no lexicon, it finds all but the values and the comparisons.
pub fn phrases(tokens: &[Token], text: &str, row: Row, lexicon: Option<&Lexicon>) -> Vec<Found> {
    let mut found: Vec<Found> = Vec::with_capacity(tokens.len());
    let mut cursor = Cursor { tokens, at: 0 };
    while let Some(token) = cursor.peek() {
        let start = cursor.at;
        let mention = lexicon.and_then(|lexicon| lexicon.mention(tokens, start, text));
        let mut best = None;
        let mut offer = |pattern: &dyn Fn(&mut Cursor) -> Option<Phrase>| {
            let mut copy = cursor;
            let phrase = pattern(&mut copy).filter(|_| best.as_ref().is_none_or(|(end, _)| copy.at > *end));
            best = phrase.map(|phrase| (copy.at, phrase)).or(best.take());
        };
        if matches!(token.class, Class::Connective | Class::Not | Class::Symbol) && !token.is_currency() {
            offer(&|cursor| connective(cursor, row));
            if token.word == "either" {
                offer(&|cursor| row.phrase(cursor, SIDE));
            }
        } else if let keys @ 1.. = keys_ahead(&tokens[start..], row) {
            offer(&|cursor| row.phrase(cursor, keys));
            if keys & LOGIC != 0 || start == 0 && keys & NUMBER != 0 {
                offer(&|cursor| connective(cursor, row));
            }
            if let Some(lexicon) = lexicon.filter(|_| keys & COMPARE != 0) {
                offer(&|cursor| comparison::comparison(cursor, lexicon));
                offer(&comparison::superlative);
            }
        }
        let best = best.filter(|(end, phrase)| {
            !lexicon.is_some_and(|lexicon| names_a_value(phrase, tokens, start..*end, text, lexicon))
        });
        let (end, phrase) = match (mention, best) {
            (Some(mention), Some((end, phrase)))
                if end - start > mention.len || end - start == mention.len && mention.is_doubtful =>
            {
                (end, phrase)
            }
            (Some(mention), _) => (
                start + mention.len,
                Phrase::Mention { values: mention.values, is_doubtful: mention.is_doubtful },
            ),
            (None, Some(best)) => best,
            (None, None) => (start + 1, Phrase::Settled(Kind::Word)),
        };
        cursor.at = end;
        if token.class == Class::Against && matches!(phrase, Phrase::Settled(Kind::Word)) {
            found.push(Found { phrase: Phrase::Settled(Kind::Not), tokens: start..end });
        }
        found.push(Found { phrase, tokens: start..end });
        if token.class == Class::Possessive {
            move_relation_forward(&mut found, &mut cursor);
        }
        if token.word == "by" && lexicon.is_some() {
            add_difference(&mut found, &mut cursor, lexicon);
        }
    }
    share_place_nouns(&mut found, tokens, row);
    found
}

/// The kinds of phrase that may start here. This spares most words the trial of any pattern.
fn keys_ahead(tokens: &[Token], row: Row) -> Keys {
    let first = &tokens[0];
    let is_numbered =
        || tokens.get(1).is_some_and(|next| next.keys & NUMBER != 0 || matches!(next.word, "number" | "no"));
    let reach = match first.word {
        _ if first.keys != 0 || matches!(first.class, Class::Loaded | Class::Symbol) => 10,
        "to" | "on" | "at" | "in" | "a" | "an" | "there" | "it" | "exactly" | "precisely" => 10,
        "sandwiched" | "immediate" | "direct" | "straight" | "extreme" | "anytime" => 10,
        "the" => 3,
        _ if is_numbered() && (first.word == "number" || row.is_place_noun(first)) => 4,
        _ => 0,
    };
    tokens.iter().take(reach).fold(0, |keys, token| keys | token.keys)
}

/// "Room 3" and "third place" are values where a list has them.
fn names_a_value(
    phrase: &Phrase,
    tokens: &[Token],
    range: Range<usize>,
    text: &str,
    lexicon: &Lexicon,
) -> bool {
    // "Two floors from" counts houses, unless the floors are values.
    if let Phrase::Settled(Kind::Relation(relation) | Kind::Mutual(relation) | Kind::Gap(relation)) = phrase {
        let is_counted = |category| {
            tokens[range.clone()]
                .windows(2)
                .any(|pair| pair[0].number.is_some() && lexicon.belongs_to(&pair[1], category))
        };
        let is_amount = |category| {
            lexicon.spelling(Category::value(category, 0)).iter().any(|token| token.number.is_some())
        };
        let counts_values = |category| {
            is_counted(category) && is_amount(category) && !super::scale::is_numbering(lexicon, category)
        };
        return *relation != Relation::Different && lexicon.puzzle.categories().any(counts_values);
    }
    let is_place =
        matches!(phrase, Phrase::Settled(Kind::Thing(_)) | Phrase::Refused(_) | Phrase::Nth { .. });
    let Some(number) = range.clone().find(|&at| tokens[at].number.is_some()).filter(|_| is_place) else {
        return false;
    };
    let is_counted_back = tokens[range.clone()].iter().any(|token| token.is("last from"));
    let Some(mention) = lexicon.mention(tokens, number, text).filter(|_| !is_counted_back) else {
        return false;
    };
    let is_named = |value: &Value| {
        let is_listed_ordinal =
            lexicon.spelling(*value).iter().any(|token| token.numeral == Numeral::Ordinal);
        tokens[range.clone()]
            .iter()
            .any(|noun| noun.number.is_none() && lexicon.belongs_to(noun, value.category))
            || matches!(phrase, Phrase::Nth { .. })
                && (is_listed_ordinal || super::scale::is_rank(lexicon, value.category))
            || tokens[range.start].word == "number"
            || tokens[range.clone()].iter().all(|token| token.class != Class::House)
                && super::scale::is_numbering(lexicon, value.category)
    };
    number + mention.len > range.end || mention.values.iter().any(is_named)
}

fn connective(cursor: &mut Cursor, row: Row) -> Option<Phrase> {
    let join = |join| Some(Phrase::Settled(Kind::Join(join)));
    if matches!(cursor.peek()?.class, Class::Connective | Class::Not | Class::Symbol)
        || cursor.sees("only nothing though anything")
    {
        return joining_word(cursor);
    }
    if let Some(phrase) = cursor.attempt(|cursor| roll_call(cursor, row)).or_else(|| cursor.attempt(sameness))
    {
        return Some(phrase);
    }
    if cursor.all(&["it", "is", "false untrue", "that"])
        || cursor.all(&["it", "is", "not", "true", "that"])
        || cursor.all(&["it", "is", "not", "the", "case", "that"])
    {
        return join(Join::Denial);
    }
    if cursor.all(&["in", "that this", "order"]) {
        cursor.all(&["from", "left", "to", "right"]);
        return join(Join::InOrder);
    }
    if cursor.all(&["in", "some any either", "order"]) {
        return join(Join::Comma);
    }
    if cursor.all(&["the", "other"]) {
        cursor.skip("one");
        return join(Join::TheOther);
    }
    None
}

fn joining_word(cursor: &mut Cursor) -> Option<Phrase> {
    let join = |join| Some(Phrase::Settled(Kind::Join(join)));
    let relation = |relation| Some(Phrase::Settled(Kind::Relation(relation)));
    let word = cursor.peek()?;
    cursor.at += 1;
    match word.word {
        "but" | "though" if cursor.all(&["not never", "both"]) => Some(Phrase::Both { allowed: false }),
        "or" if cursor.skip("both") || cursor.all(&["possibly maybe perhaps", "both"]) => {
            Some(Phrase::Both { allowed: true })
        }
        "and" if cursor.all(&["/", "or"]) => join(Join::Or { exclusive: false }),
        "if" if cursor.all(&["and", "only", "if"]) => join(Join::IfAndOnlyIf),
        "only" if cursor.skip("if") => join(Join::OnlyIf),
        "not" if cursor.skip("only") => Some(Phrase::Settled(Kind::Word)),
        "nothing" if cursor.all(&["to", "do"]) => Some(Phrase::Settled(Kind::Not)),
        "anything" if cursor.skip("but except") => Some(Phrase::Settled(Kind::Not)),
        "either" if cursor.peek().is_none_or(|next| next.word == ".") => join(Join::Stop),
        "not" | "never" | "no" | "without" | "nowhere" => Some(Phrase::Settled(Kind::Not)),
        "and" | "but" | "while" | "whereas" | "yet" => join(Join::And),
        "or" => Some(Phrase::Or).inspect(|_| _ = cursor.skip("else")),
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
fn roll_call(cursor: &mut Cursor, row: Row) -> Option<Phrase> {
    (cursor.at == 0 && cursor.skip("the") && cursor.whole(Numeral::Cardinal) == Some(row.size))
        .then_some(())?;
    while cursor.at < 6 && cursor.when(|token| !token.is_grammar() && token.class != Class::Loaded).is_some()
    {
    }
    let is_plural = cursor.skip("are were") || cursor.all(&["will", "be"]);
    cursor.skip(": ,");
    (is_plural && cursor.tokens[cursor.at..].iter().any(|token| token.word == "and"))
        .then_some(Phrase::Settled(Kind::Join(Join::RollCall)))
}

/// "are three different people", "in the same house as", "is different from".
fn sameness(cursor: &mut Cursor) -> Option<Phrase> {
    cursor.skip("all");
    let _ = cursor.whole(Numeral::Cardinal);
    let relation = if cursor.take("same different distinct separate")? == "same" {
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
    match cursor.skip("as from than to") {
        true => Some(Phrase::Settled(Kind::Relation(relation))),
        false => cursor.at_a_break().then_some(Phrase::Settled(Kind::Mutual(relation))),
    }
}

/// Rewrites "Ana's neighbour" as "neighbour of Ana".
fn move_relation_forward(found: &mut Vec<Found>, cursor: &mut Cursor) {
    let (start, tokens) = (cursor.at, cursor.tokens);
    let Some(owner) =
        found.iter().rposition(|found| !found.is_word()).filter(|&owner| !found[owner].is_join())
    else {
        return;
    };
    let Some(phrase) = cursor.attempt(position::after_possessive) else { return };
    found.pop();
    let before =
        |at: usize, words| at > 0 && found[at - 1].is_word() && tokens[found[at - 1].tokens.start].is(words);
    let mut at = owner - usize::from(before(owner, "the"));
    if before(at, "on to at") {
        at -= 1;
        found.remove(at);
    }
    found.insert(at, Found { phrase, tokens: start..cursor.at });
}

/// Rewrites "older than Ben by 2 years" as "2 years older than Ben".
fn add_difference(found: &mut Vec<Found>, cursor: &mut Cursor, lexicon: Option<&Lexicon>) -> Option<()> {
    let earlier = found.iter_mut().rev().take_while(|found| !found.is_join()).find_map(|found| {
        match &mut found.phrase {
            Phrase::Comparison(comparison) if comparison.difference.is_none() => Some(comparison),
            _ => None,
        }
    })?;
    earlier.difference = Some(
        cursor.attempt(|cursor| comparison::difference(cursor, lexicon?).filter(|_| cursor.at_a_break()))?,
    );
    found.pop().map(drop)
}

/// In "house 1 or 3" and "the first or last house", one noun serves both.
fn share_place_nouns(found: &mut [Found], tokens: &[Token], row: Row) {
    let is_place = |found: &Found| matches!(found.phrase, Phrase::Settled(Kind::Thing(Thing::Houses(_))));
    for at in 2..found.len() {
        let token = &tokens[found[at].tokens.start];
        let number = token.whole(Numeral::Cardinal).filter(|number| (1..=row.size).contains(number));
        let before = found[..at].iter().rev().take_while(|found| found.is_join()).count();
        let ends = tokens
            .get(found[at].tokens.end)
            .is_none_or(|next| next.is_grammar() || next.ending == Ending::S && next.is_verb());
        if let (Some(number), 1, true) = (number, found[at].tokens.len(), before > 0 && before < at && ends) {
            let first = &found[at - before - 1];
            if is_place(first)
                && tokens[first.tokens.end - 1].number.is_some()
                && !found[at - 1].is(Kind::Join(Join::Stop))
            {
                found[at].phrase = Phrase::Settled(Kind::Thing(Thing::Houses(Set::of(number - 1))));
            }
        }
    }
}
