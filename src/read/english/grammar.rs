//! Builds a formula from the pieces of a sentence: first its connectives, then each clause.

use itertools::Itertools;

use super::Reader;
use super::link::{Described, Standing, first_verb};
use super::piece::{Cause, Join, Kind, Piece, Relation, Thing, Trouble, split_words, trouble};
use super::vocabulary::{Class, Ending, SUSPECT, Traits};
use super::word::any;
use crate::puzzle::Formula;

pub type Parsed = Result<Formula, Trouble>;
pub type Pieces<'p> = &'p [Piece<'p>];

/// Gives `None` where it does not apply.
type Rule<'r, 'p, G> = &'r dyn Fn(&mut G, Pieces<'p>) -> Option<Parsed>;

/// How many clauses may be tried for one sentence.
const MAX_TRIES: usize = 400;

/// Somebody that a clause is about.
#[derive(Clone, Copy)]
pub struct Subject {
    pub thing: Thing,
    pub standing: Standing,
    /// The phrase starts "In the ..." or "They ...", so the verb may be anywhere.
    pub is_fronted: bool,
}

pub struct Grammar<'r> {
    pub reader: &'r Reader<'r>,
    /// What descriptions take for granted: "the Dane who drinks tea". It holds whatever the sentence denies.
    pub givens: Vec<Formula>,
    /// Whether the clause at hand is simply asserted, and not negated, supposed or one of a choice.
    pub is_asserted: bool,
    tries: usize,
}

/// `traits` are those of all the plain words.
pub fn read(reader: &Reader, pieces: Pieces, traits: Traits) -> Parsed {
    if traits & SUSPECT != 0 {
        reader.check_words(pieces)?;
    }
    let mut grammar = Grammar { reader, givens: Vec::new(), is_asserted: true, tries: 0 };
    // Most clues are one clause, with no connective but the full stop.
    let len =
        pieces.iter().take_while(|piece| !piece.is_join() && !matches!(piece.kind, Kind::Gap(_))).count();
    let formula = match &pieces[len..] {
        [] if len > 0 => grammar.clause(pieces)?,
        [stop] if len > 0 && stop.is(Join::Stop) => grammar.clause(&pieces[..len])?,
        _ => sentences(&mut grammar, pieces)?,
    };
    Ok(if grammar.givens.is_empty() { formula } else { with_givens(formula, grammar.givens) })
}

#[inline(never)]
fn with_givens(formula: Formula, givens: Vec<Formula>) -> Formula {
    Formula::all([formula].into_iter().chain(givens.into_iter().unique()))
}

#[inline(never)]
fn sentences(grammar: &mut Grammar, pieces: Pieces) -> Parsed {
    // "Ana owns the cat. She drinks tea." reads as if it had "and".
    let goes_on = |at: usize| {
        pieces.get(at + 1).is_some_and(|next| {
            next.token.class == Class::Pronoun && next.is_word() && next.token.word != "they"
        })
    };
    let is_and = |&at: &usize| pieces[at].is(Join::Stop) && goes_on(at);
    if let Some(first) = (0..pieces.len()).find(is_and) {
        let mut joined = pieces.to_vec();
        (first..pieces.len()).filter(is_and).for_each(|at| joined[at].kind = Kind::Join(Join::And));
        return sentences(grammar, &joined);
    }
    let mut sentences = pieces.split(|piece| piece.is(Join::Stop)).filter(|sentence| !sentence.is_empty());
    let Some(first) = sentences.next() else { return trouble(pieces, Cause::NoValue) };
    let first = grammar.fact(first)?;
    let more = sentences.map(|sentence| grammar.fact(sentence)).collect::<Result<Vec<_>, _>>()?;
    Ok(if more.is_empty() { first } else { Formula::all([first].into_iter().chain(more)) })
}

pub fn position(pieces: Pieces, join: Join) -> Option<usize> {
    pieces.iter().position(|piece| piece.is(join))
}

pub fn trim<'p>(pieces: Pieces<'p>) -> Pieces<'p> {
    let pieces = pieces
        .split_first()
        .filter(|(first, _)| first.is(Join::Comma) || first.is(Join::And))
        .map_or(pieces, |(_, rest)| rest);
    pieces
        .split_last()
        .filter(|(last, _)| last.is(Join::Comma) || last.is(Join::And))
        .map_or(pieces, |(_, rest)| rest)
}

/// Whether the "or"s here are exclusive, if there are any.
pub fn or_in(pieces: Pieces) -> Option<bool> {
    pieces.iter().find_map(|piece| {
        if let Kind::Join(Join::Or { exclusive }) = piece.kind { Some(exclusive) } else { None }
    })
}

pub fn is_or(piece: &Piece) -> bool {
    matches!(piece.kind, Kind::Join(Join::Or { .. }))
}

impl Grammar<'_> {
    /// The first rule that fits. If none does, the most telling of their troubles.
    fn first_of<'p>(&mut self, pieces: Pieces<'p>, rules: &[Rule<'_, 'p, Self>]) -> Parsed {
        let (givens, mut best) = (self.givens.len(), None::<Trouble>);
        for rule in rules {
            match rule(self, pieces) {
                Some(Ok(formula)) => return Ok(formula),
                Some(Err(found)) if best.as_ref().is_none_or(|best| best.cause == Cause::Structure) => {
                    best = Some(found)
                }
                _ => {}
            }
            self.givens.truncate(givens);
        }
        best.map_or_else(|| trouble(pieces, Cause::Structure), Err)
    }

    /// Reads a part that the sentence does not simply assert.
    pub fn guarded<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let was = std::mem::replace(&mut self.is_asserted, false);
        let result = read(self);
        self.is_asserted = was;
        result
    }

    fn fact(&mut self, pieces: Pieces) -> Parsed {
        self.tries += 1;
        if self.tries > MAX_TRIES {
            return trouble(pieces, Cause::Structure);
        }
        let pieces = trim(pieces);
        match pieces.split_first().map(|(first, rest)| (first.kind, rest)) {
            Some((Kind::Join(Join::Denial), rest)) if !rest.iter().any(is_or) => {
                return Ok(self.guarded(|this| this.fact(rest))?.negated());
            }
            Some((Kind::Join(Join::RollCall), rest)) => return self.mutual(rest, Relation::Different),
            _ => {}
        }
        match self.conditional(pieces) {
            Some(parsed) => parsed,
            None if position(pieces, Join::TheOther).is_some() => self.pairing(pieces),
            None => self.first_of(
                pieces,
                &[&Self::two_facts, &Self::choice, &Self::gap, &Self::several_subjects, &|this, pieces| {
                    Some(this.clause(pieces))
                }],
            ),
        }
    }

    fn conditional(&mut self, pieces: Pieces) -> Option<Parsed> {
        let is_condition = |piece: &Piece| {
            matches!(piece.kind, Kind::Join(Join::If | Join::OnlyIf | Join::IfAndOnlyIf | Join::Unless))
        };
        let at = pieces.iter().position(is_condition)?;
        let (condition, main) = match at {
            0 => {
                let comma = || pieces.iter().positions(|piece| piece.is(Join::Comma)).exactly_one().ok();
                let Some(end) = position(pieces, Join::Then).or_else(comma) else {
                    return Some(trouble(pieces, Cause::Structure));
                };
                (&pieces[1..end], &pieces[end + 1..])
            }
            _ => (&pieces[at + 1..], &pieces[..at]),
        };
        // In "A and B if C", the condition may or may not reach back to A.
        if pieces.iter().filter(|piece| is_condition(piece)).count() > 1
            || at > 0 && position(main, Join::And).is_some()
        {
            return Some(trouble(pieces, Cause::Ambiguous));
        }
        Some(self.guarded(|this| {
            // "If Ana drinks tea, she owns the cat." With a relation, "she" could be either of two.
            let has_pronoun = at == 0
                && main.first().is_some_and(|first| first.token.is(any!("he she")))
                && condition.iter().all(|piece| piece.is_word() || piece.thing().is_some());
            let main = match has_pronoun {
                true => this
                    .subject(condition, true)
                    .and_then(|(subject, _)| this.predicates(subject, &main[1..]))?,
                false => this.fact(main)?,
            };
            let condition = this.fact(condition)?;
            Ok(match pieces[at].kind {
                Kind::Join(Join::OnlyIf) => main.implies(condition),
                Kind::Join(Join::IfAndOnlyIf) => Formula::Xor(vec![condition, main]).negated(),
                Kind::Join(Join::Unless) => condition.negated().implies(main),
                _ => condition.implies(main),
            })
        }))
    }

    /// "Of A and B, one is C and the other is D."
    fn pairing(&mut self, pieces: Pieces) -> Parsed {
        let other = position(pieces, Join::TheOther).unwrap_or(0);
        let is_one = |at: &usize| {
            pieces[*at].token.word == "one"
                && pieces[*at - 1].token.word != "the"
                && (pieces[*at - 1].is(Join::Comma) || pieces[*at + 1].token.is_verb())
        };
        let one = (1..other)
            .find(|at| is_one(at) && pieces[*at - 1].is(Join::Comma))
            .or_else(|| (1..other).rfind(is_one));
        let Some(one) = one else { return trouble(pieces, Cause::Structure) };
        let start = pieces.iter().take(2).take_while(|piece| piece.token.is(any!("out of between"))).count();
        let &[a, b] = &self.people(trim(&pieces[start.min(one)..one]))?[..] else {
            return trouble(&pieces[..one], Cause::Structure);
        };
        let of_them = pieces[one + 1..].iter().take_while(|piece| piece.token.is(any!("of them"))).count();
        let (first, second) = (trim(&pieces[one + 1 + of_them..other]), &pieces[other + 1..]);
        // "one paid $5 and the other $7".
        let is_bare =
            second.first().is_some_and(|start| !start.token.is_verb() && start.token.class != Class::Unknown);
        let verb = if is_bare { split_words(first).0 } else { &[] };
        let second = [verb, second].concat();
        let mut ways = Vec::new();
        for (x, y) in [(a, b), (b, a)] {
            ways.push(self.guarded(|this| {
                Ok(Formula::all([this.predicates(x, first)?, this.predicates(y, &second)?]))
            })?);
        }
        Ok(Formula::all([Formula::any(ways)].into_iter().chain(self.distinct(&[a, b]))))
    }

    /// "Ana owns the cat, and Ben drinks tea."
    fn two_facts(&mut self, pieces: Pieces) -> Option<Parsed> {
        if pieces.first()?.is(Join::Either)
            || pieces.iter().filter(|piece| piece.thing().is_some()).count() < 4
        {
            return None;
        }
        let splits = pieces.iter().positions(|piece| piece.is(Join::And) || piece.is(Join::Comma));
        let starts_a_clause = |&at: &usize| {
            pieces.get(at + 1).is_some_and(|next| {
                !next.is_word()
                    || !next.token.is_verb() && !matches!(next.token.class, Class::Relative | Class::Pronoun)
            })
        };
        // With "or" on one side of a bare "and", it is not clear which binds tighter.
        let is_clear = |&at: &usize| {
            !pieces.iter().any(is_or)
                || pieces[at].token.word != "and"
                || position(pieces, Join::Either).is_some()
        };
        // In "A, B and C are all different", a join may part two facts only after a main verb.
        let is_listing = matches!(pieces[pieces.len() - 1].kind, Kind::Mutual(_));
        let is_in_list = |&at: &usize| {
            is_listing && (pieces[at].is(Join::Comma) || position(&pieces[at + 1..], Join::And).is_none())
        };
        splits.filter(starts_a_clause).filter(is_clear).filter(|at| !is_in_list(at)).find_map(|at| {
            let both = |this: &mut Self, pieces: Pieces| {
                Some(
                    this.fact(&pieces[..at])
                        .and_then(|first| Ok(Formula::all([first, this.fact(&pieces[at + 1..])?]))),
                )
            };
            let has_a_clause = |part: Pieces| part.iter().filter(|piece| piece.thing().is_some()).count() > 1;
            (has_a_clause(&pieces[..at]) && has_a_clause(&pieces[at..]))
                .then(|| self.first_of(pieces, &[&both]).ok())?
                .map(Ok)
        })
    }

    /// "Either Ana owns the cat or Ben drinks tea."
    fn choice(&mut self, pieces: Pieces) -> Option<Parsed> {
        let exclusive = or_in(pieces)?;
        let pieces = &pieces[usize::from(pieces[0].is(Join::Either))..];
        let is_clause = |part: Pieces| {
            let joins = position(part, Join::And).is_some();
            !joins
                && part.iter().filter(|piece| piece.thing().is_some()).count() > 1
                && !(part[0].is_word() && part[0].token.is_verb())
        };
        pieces.split(is_or).all(is_clause).then(|| {
            let parts = self
                .guarded(|this| pieces.split(is_or).map(|part| this.fact(part)).collect::<Result<_, _>>())?;
            Ok(super::build::one_of(parts, exclusive))
        })
    }

    /// "There are two houses between A and B."
    fn gap(&mut self, pieces: Pieces) -> Option<Parsed> {
        let Kind::Gap(relation) = pieces.first()?.kind else { return None };
        Some(self.mutual(&pieces[1..], relation))
    }

    /// One subject, and what is said of it.
    fn clause(&mut self, pieces: Pieces) -> Parsed {
        // "It is Igor who drinks tea."
        if let [it, be, rest @ ..] = pieces
            && it.token.word == "it"
            && be.token.class == Class::Be
            && let Some(who) = rest.iter().position(|piece| piece.thing().is_some()).map(|thing| {
                thing
                    + 1
                    + split_words(&rest[thing + 1..])
                        .0
                        .iter()
                        .take_while(|word| word.token.class != Class::Relative)
                        .count()
            })
            && rest.get(who).is_some_and(|who| who.token.class == Class::Relative)
        {
            return self.clause(&[&rest[..who], &rest[who + 1..]].concat());
        }
        let (lead, rest) = split_words(pieces);
        if let Some(first) = lead.first().filter(|first| {
            first.token.is_verb() && first.token.ending != Ending::Ing
                || first.token.is(any!("he she it his her its"))
        }) {
            return trouble(&[*first], Cause::Structure);
        }
        if rest.first().is_some_and(Piece::is_relation) {
            return self.inverted(lead, rest);
        }
        let (subject, rest) = self.subject_after(lead, rest, true)?;
        self.predicates(subject, rest)
    }

    /// "The person next to Ana drinks tea", "Just left of Ana is the cat owner".
    #[inline(never)]
    fn inverted(&mut self, lead: Pieces, rest: Pieces) -> Parsed {
        let Some(last) = rest.iter().rposition(|piece| piece.thing().is_some()) else {
            return trouble(rest, Cause::NoValue);
        };
        let is_filler = |piece: &&Piece| piece.is_word() || piece.is(Join::Comma) || piece.is(Join::InOrder);
        let link = last - rest[..last].iter().rev().take_while(is_filler).count();
        let words = rest[link..last].iter().copied().filter(Piece::is_word).collect_vec();
        let (Some(thing), Some(verb), true) = (rest[last].thing(), first_verb(&words), self.is_asserted)
        else {
            return trouble(rest, if link == 1 { Cause::NoValue } else { Cause::Structure });
        };
        let object = &Described { before: &words[verb..], thing, after: &rest[last + 1..] };
        self.reader.check_link(Standing::Thing, object)?;
        self.reader.check_end(object.after)?;
        let in_order = rest[link..last].iter().copied().filter(|piece| piece.is(Join::InOrder));
        let related = rest[..link].iter().chain(&words[..verb]).copied().chain(in_order).collect_vec();
        self.related(Subject { thing, standing: Standing::Thing, is_fronted: true }, lead, &related)
    }
}
