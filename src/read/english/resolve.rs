//! Turns phrases into pieces. Where the words leave a phrase with several meanings, it keeps them all.

use itertools::Itertools;

use super::Reader;
use super::mention::Mention;
use super::phrase::Phrase;
use super::piece::{Cause, Join, Kind, Piece, Relation, Thing, Trouble};
use super::sentence::Sentence;
use super::vocabulary::{Class, Traits};
use crate::puzzle::Value;
use crate::read::{Doubt, Span};

/// The meanings of one phrase, each with words that follow "read as".
pub type Meanings = Vec<(Kind, String)>;

#[derive(Default)]
pub struct Resolved<'s> {
    pub pieces: Vec<Piece<'s>>,
    /// Those of every token that is, or may be taken as, a plain word.
    pub traits: Traits,
    /// The pieces with several meanings: where each is, its doubt, and a kind for each reading.
    pub open: Vec<(usize, Doubt, Vec<Kind>)>,
    /// The pieces that are taken as plain words unless the clue needs them as values.
    pub spare: Vec<(usize, Kind)>,
}

impl Reader<'_> {
    /// Replaces whatever `resolved` held.
    pub fn resolve<'s>(&self, sentence: &Sentence<'s>, resolved: &mut Resolved<'s>) -> Result<(), Trouble> {
        resolved.pieces.clear();
        resolved.spare.clear();
        resolved.traits = 0;
        resolved.open.clear();
        resolved.pieces.reserve(sentence.phrases.len().max(15));
        for (at, found) in sentence.phrases.iter().enumerate() {
            if found.is_word() {
                let token = &sentence.tokens[found.tokens.start];
                resolved.traits |= token.traits;
                resolved.pieces.push(Piece { kind: Kind::Word, token, last: token });
                continue;
            }
            let (token, last) =
                (&sentence.tokens[found.tokens.start], &sentence.tokens[found.tokens.end - 1]);
            match found.phrase {
                Phrase::Settled(kind @ Kind::Join(_)) => {
                    push(&mut resolved.pieces, Piece { kind, token, last })
                }
                Phrase::Settled(kind) => resolved.pieces.push(Piece { kind, token, last }),
                Phrase::Mention(Mention { value, has_rivals: false, is_doubtful: false, .. }) => {
                    resolved.pieces.push(Piece { kind: Kind::Thing(Thing::Value(value)), token, last });
                }
                _ => self.settle(sentence, at, resolved)?,
            }
        }
        Ok(())
    }

    /// Adds a phrase whose meaning depends on what is around it.
    #[inline(never)]
    fn settle<'s>(
        &self,
        sentence: &Sentence<'s>,
        at: usize,
        resolved: &mut Resolved<'s>,
    ) -> Result<(), Trouble> {
        let found = &sentence.phrases[at];
        let (token, span) = (&sentence.tokens[found.tokens.start], sentence.span_of(found));
        let last = &sentence.tokens[found.tokens.end - 1];
        let refuse = |message: String| Trouble { span, cause: Cause::Other(message) };
        let earlier = &resolved.pieces;
        let (mut context, mut is_spare) = (span, false);
        let meanings = match &found.phrase {
            Phrase::Word | Phrase::Settled(_) => unreachable!("`resolve` adds these itself"),
            Phrase::Both { .. } => {
                resolved.pieces.pop_if(|last| last.is(Join::Comma));
                let has_or =
                    resolved.pieces.iter().any(|piece| matches!(piece.kind, Kind::Join(Join::Or { .. })));
                return if has_or { Ok(()) } else { Err(Trouble { span, cause: Cause::Structure }) };
            }
            Phrase::Refused(refusal) => return Err(refuse(refusal.message(self.row.size))),
            Phrase::Mention(mention) => {
                let values = self.lexicon.values(sentence.tokens, found.tokens.start, sentence.text);
                is_spare =
                    mention.is_doubtful && found.tokens.len() == 1 && !self.is_cued(sentence, at, &values);
                self.values_meant(sentence, at, &values, &mut context)
            }
            Phrase::Side { right } => side(*right, earlier),
            Phrase::Between => [(false, "somewhere between"), (true, "directly between")]
                .map(|(adjacent, words)| {
                    (Kind::Relation(Relation::Between { adjacent }), format!("\"{words}\""))
                })
                .into(),
            Phrase::Or => or(sentence, at, earlier),
            Phrase::Comparison(comparison) => self.comparisons(sentence, at, comparison).map_err(refuse)?,
            Phrase::Superlative(comparison, nth) => {
                self.extremes(sentence, at, comparison, *nth).map_err(refuse)?
            }
            Phrase::Nth { nth, from_end, is_placed } => {
                self.places(sentence, at, *nth, *from_end, *is_placed).map_err(refuse)?
            }
        };
        resolved.traits |= token.traits;
        let kind = meanings[0].0;
        push(&mut resolved.pieces, Piece { kind: if is_spare { Kind::Word } else { kind }, token, last });
        let index = resolved.pieces.len() - 1;
        let stands_as_a_noun = || {
            sentence.tokens[..found.tokens.start]
                .last()
                .is_none_or(|before| before.is_grammar() || before.is_verb() || before.class == Class::Plain)
        };
        if is_spare {
            resolved.spare.extend((meanings.len() == 1 && stands_as_a_noun()).then_some((index, kind)));
        } else if meanings.len() > 1 {
            let (kinds, readings) = meanings.into_iter().unzip();
            let phrase = context.words(sentence.text);
            resolved.open.push((index, Doubt { phrase, span: context, readings }, kinds));
        }
        Ok(())
    }

    fn is_cued(&self, sentence: &Sentence, at: usize, values: &[Value]) -> bool {
        let (before, after) = sentence.words_around(at);
        let verb = before.last().filter(|word| word.class != Class::Article).and(before.first());
        let near = verb
            .into_iter()
            .chain(after.first())
            .copied()
            .filter(|word| word.class != Class::House)
            .collect_vec();
        values.iter().any(|value| self.lexicon.heading(value.category).pull(&near) > 1)
    }

    /// Of values with one name, those to which the nearby words point. `context` grows to take the words in.
    fn values_meant(&self, sentence: &Sentence, at: usize, values: &[Value], context: &mut Span) -> Meanings {
        if let &[value] = values {
            return vec![(Kind::Thing(Thing::Value(value)), String::new())];
        }
        let (before, after) = sentence.words_around(at);
        let words = before.iter().chain(&after).copied().collect_vec();
        let pull = |value: &&Value| {
            let heading = self.lexicon.heading(value.category);
            // A bare name is the person's own, and "named" may be said of anybody.
            let is_own_name = heading.is_name
                && heading.name.len() == 1
                && before.last().is_none_or(|word| word.class != Class::Article);
            let units = after.first().filter(|word| self.lexicon.belongs_to(word, value.category));
            if is_own_name { 1 } else { 2 * (heading.pull(&words) + 2 * units.iter().len()) }
        };
        let mut meant = values.iter().max_set_by_key(pull);
        if meant.len() > 1
            && meant
                .iter()
                .map(|value| &self.lexicon.heading(value.category).topics)
                .all(|topics| !topics.is_empty())
        {
            meant = meant
                .into_iter()
                .max_set_by_key(|value| self.lexicon.heading(value.category).shares_verb(&before));
        }
        if meant.len() > 1 {
            let is_used_so =
                |value: &&Value| words.iter().filter(|word| self.is_said_of(word, value.category)).count();
            let is_amount = sentence.tokens[sentence.phrases[at].tokens.clone()]
                .iter()
                .any(|token| token.number.is_some());
            meant = if is_amount { meant.into_iter().max_set_by_key(is_used_so) } else { meant };
        }
        let first =
            before.iter().find(|word| word.is_verb() && word.class != Class::Be).filter(|_| after.is_empty());
        *context = first.into_iter().chain(after.last()).fold(*context, |all, word| all.to(word.span()));
        let name = |value: Value| format!("the value in {}", self.lexicon.puzzle.list(value.category).name);
        meant.into_iter().map(|&value| (Kind::Thing(Thing::Value(value)), name(value))).collect()
    }
}

/// Adds a piece, tidying the commas and marking the "and" of "between".
fn push<'s>(pieces: &mut Vec<Piece<'s>>, mut piece: Piece<'s>) {
    match piece.kind {
        Kind::Join(Join::Comma) if pieces.last().is_none_or(|last| last.is_join()) => {
            return;
        }
        Kind::Join(_) => _ = pieces.pop_if(|last| last.is(Join::Comma)),
        _ => {}
    }
    let opens_a_pair = |piece: &&Piece| {
        matches!(piece.kind, Kind::Gap(_) | Kind::Relation(Relation::Between { .. })) || piece.is(Join::Pair)
    };
    if piece.is(Join::And) && pieces.iter().rfind(opens_a_pair).is_some_and(|last| !last.is(Join::Pair)) {
        piece.kind = Kind::Join(Join::Pair);
    }
    pieces.push(piece);
}

/// "Not to the left of" always means not anywhere to the left.
fn side(right: bool, earlier: &[Piece]) -> Meanings {
    let clause = earlier
        .iter()
        .rev()
        .take_while(|piece| !piece.is(Join::And) && !piece.is(Join::Stop) && !piece.is(Join::Then));
    let is_negated = clause.clone().take_while(|piece| piece.thing().is_none()).any(|piece| piece.is_not())
        || clause.clone().any(|piece| piece.is(Join::Neither));
    let word = if right { "right" } else { "left" };
    let mut meanings =
        vec![(Kind::Relation(Relation::somewhere(right)), format!("\"somewhere to the {word} of\""))];
    meanings.extend((!is_negated).then(|| {
        (Kind::Relation(Relation::exactly(right, 1)), format!("\"directly {word} of\" (adjacent)"))
    }));
    meanings
}

/// "A is either B or C" means exactly one. Elsewhere, only "both" or "not both" settles it.
fn or(sentence: &Sentence, at: usize, earlier: &[Piece]) -> Meanings {
    let both = sentence.phrases[at..].iter().find_map(|found| match found.phrase {
        Phrase::Both { allowed } => Some(allowed),
        _ => None,
    });
    let either = earlier.iter().rposition(|piece| piece.is(Join::Either));
    let has_subject = |either: usize| {
        earlier[..either]
            .iter()
            .rev()
            .take_while(|piece| !piece.is_join())
            .any(|piece| piece.thing().is_some())
    };
    let exclusive = both.map(|allowed| !allowed).or(either.is_some_and(has_subject).then_some(true));
    let meanings = [(false, "\"one or both\""), (true, "\"one, but not both\"")].into_iter();
    let meanings = meanings.filter(|(meaning, _)| exclusive.is_none_or(|exclusive| exclusive == *meaning));
    meanings.map(|(exclusive, words)| (Kind::Join(Join::Or { exclusive }), words.into())).collect()
}
