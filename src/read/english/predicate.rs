//! The parts of a clause: who it is about, and what it says of them.

use itertools::Itertools;

use super::build::{are_surely_distinct, one_of};
use super::grammar::{Grammar, Parsed, Pieces, Subject, is_or, or_in, position, trim};
use super::link::{Described, Standing, first_verb, is_verb_at};
use super::piece::{Cause, Join, Kind, Piece, Relation, Thing, Trouble, split_words, trouble};
use super::vocabulary::{Class, Ending};
use crate::puzzle::Formula;

fn is_relative(piece: &Piece) -> bool {
    piece.is_word() && piece.token.class == Class::Relative
}

/// Whether the words have a verb that can only be a clause's main one.
fn has_finite_verb(words: Pieces) -> bool {
    (0..words.len()).any(|at| {
        is_verb_at(words, at)
            && (words[at].token.ending == Ending::S
                || matches!(words[at].token.class, Class::Be | Class::Auxiliary))
    })
}

/// Whether more of a description may start here. After the main verb, only "and" can take it up again.
#[inline(always)]
fn may_attach(pieces: Pieces) -> bool {
    let (words, rest) = split_words(pieces);
    let before_who = || words.iter().position(is_relative).unwrap_or(words.len());
    rest.first().is_some_and(|next| next.is(Join::And) || !has_finite_verb(&words[..before_who()]))
}

fn starts_a_predicate(piece: &Piece) -> bool {
    piece.is_not() || piece.is_word() && (piece.token.is_verb() || piece.token.class == Class::Plain)
}

fn has_thing(pieces: Pieces) -> bool {
    pieces.iter().any(|piece| piece.thing().is_some())
}

impl Grammar<'_> {
    /// A phrase that picks somebody out, and nothing more. `whole` takes the blame if it is empty.
    pub fn person(&mut self, pieces: Pieces, whole: Pieces) -> Result<Subject, Trouble> {
        let (subject, rest) =
            self.subject(if pieces.is_empty() { &whole[..0] } else { trim(pieces) }, false)?;
        let has_clause = pieces.iter().any(is_relative);
        match rest.iter().all(Piece::is_word)
            && (has_clause || !rest.iter().any(|word| word.token.class == Class::Be))
        {
            true => self.reader.check_end(rest).map(|()| subject),
            false => trouble(rest, Cause::Structure),
        }
    }

    /// Reads up to a subject's value, and on over what else describes it. If `leaves_more`, a
    /// predicate is still to come.
    pub fn subject<'p>(
        &mut self,
        pieces: Pieces<'p>,
        leaves_more: bool,
    ) -> Result<(Subject, Pieces<'p>), Trouble> {
        let (before, rest) = split_words(pieces);
        self.subject_after(before, rest, leaves_more)
    }

    /// The same, with the plain words at the start split off.
    pub fn subject_after<'p>(
        &mut self,
        before: Pieces<'p>,
        rest: Pieces<'p>,
        leaves_more: bool,
    ) -> Result<(Subject, Pieces<'p>), Trouble> {
        let Some(thing) = rest.first().and_then(Piece::thing) else {
            let is_unnamed = rest.is_empty()
                || first_verb(before).is_some()
                || !before.iter().any(is_relative) && !before.is_empty();
            return if is_unnamed {
                trouble(before, Cause::NoValue)
            } else {
                trouble(&rest[..1], Cause::Structure)
            };
        };
        let phrase = &Described { before, thing, after: split_words(&rest[1..]).0 };
        let standing = self.reader.check_description(phrase)?;
        let is_somebody = || before.iter().any(|word| matches!(word.token.class, Class::Person | Class::Kin));
        let standing = if standing == Standing::Thing && is_somebody() { Standing::Role } else { standing };
        let is_fronted = before
            .first()
            .is_some_and(|first| first.token.class == Class::Preposition || first.token.word == "they");
        let (mut subject, mut rest) = (Subject { thing, standing, is_fronted }, &rest[1..]);
        while may_attach(rest)
            && let Some((len, formula)) = self.attachment(subject, before, rest, leaves_more)?
        {
            self.givens.push(formula);
            (subject.standing, rest) = (
                if subject.standing == Standing::Thing { Standing::Thing } else { Standing::Role },
                &rest[len..],
            );
        }
        Ok((subject, rest))
    }

    /// More of a description: "who drinks tea", "in the red house", ", the Dane,". Gives its length and its meaning.
    /// `before` are the words before the subject's value.
    #[inline(never)]
    fn attachment(
        &mut self,
        subject: Subject,
        before: Pieces,
        pieces: Pieces,
        leaves_more: bool,
    ) -> Result<Option<(usize, Formula)>, Trouble> {
        let (words, rest) = split_words(pieces);
        let Some(next) = rest.first().filter(|_| may_attach(pieces)) else { return Ok(None) };
        let is_complete = |len: usize| {
            !leaves_more
                || has_thing(&pieces[len..])
                || pieces[len..].iter().any(|piece| matches!(piece.kind, Kind::Mutual(_)))
        };
        let up_to_a_value = |from: usize| {
            pieces[from..].iter().position(|piece| piece.thing().is_some()).map(|len| from + len + 1)
        };
        let after_next = rest.get(1).filter(|piece| piece.is_word()).map(|piece| piece.token);

        let relative = words.iter().position(is_relative).filter(|&at| {
            !has_finite_verb(&words[..at])
                && words[..at].iter().all(|word| word.token.class != Class::Article)
        });
        let relative = relative.filter(|&at| at == 0 || words[at - 1].token.ending != Ending::Ed);
        let is_aside = next.is(Join::Comma) && !has_finite_verb(words) && !subject.is_fronted;
        let goes_on = next.is(Join::And)
            && before.iter().any(is_relative)
            && leaves_more
            && after_next.is_some_and(|word| word.is_verb());
        let (start, end) = match relative {
            Some(at) => (at, if leaves_more { up_to_a_value(at) } else { Some(pieces.len()) }),
            None if is_aside => (
                words.len() + 1,
                position(&rest[1..], Join::Comma)
                    .map(|len| words.len() + 2 + len)
                    .filter(|&end| pieces.get(end).is_none_or(starts_a_predicate))
                    .or((!leaves_more).then_some(pieces.len())),
            ),
            None if goes_on => (words.len() + 1, up_to_a_value(words.len())),
            None => {
                let has_later_verb = || {
                    first_verb(split_words(&rest[1..]).0)
                        .is_some_and(|verb| !rest[1..=verb].iter().any(is_relative))
                        || rest.get(1).is_some_and(|piece| piece.token.class == Class::Unknown)
                };
                let is_attached = next.thing().is_some()
                    && !has_finite_verb(words)
                    && is_complete(words.len() + 1)
                    && (!leaves_more || has_later_verb());
                let is_joined = words.is_empty()
                    || words.iter().any(|word| {
                        matches!(word.token.class, Class::Preposition | Class::Possessive)
                            || word.token.ending == Ending::Ing
                    });
                (0, (is_attached && is_joined).then_some(words.len() + 1))
            }
        };
        let Some(end) = end.filter(|&end| is_complete(end)) else { return Ok(None) };
        self.reader.check_end(&pieces[..start.min(words.len())])?;
        let clause = trim(&pieces[start..end]);
        let clause = &clause[usize::from(clause.first().is_some_and(is_relative))..];
        let was_asserted = std::mem::replace(&mut self.is_asserted, true);
        let formula = self.predicates(Subject { is_fronted: true, ..subject }, clause);
        self.is_asserted = was_asserted;
        match (formula?, clause.iter().filter_map(Piece::thing).next()) {
            (formula, Some(other))
                if super::build::is_identity(&formula) && are_surely_distinct(subject.thing, other) =>
            {
                trouble(clause, Cause::TwoPeople)
            }
            (formula, _) => Ok(Some((end, formula))),
        }
    }

    /// One or more predicates, joined by "and", "or" or "nor".
    pub fn predicates(&mut self, subject: Subject, pieces: Pieces) -> Parsed {
        if pieces.iter().any(Piece::is_join) {
            self.joined(subject, pieces)
        } else {
            self.predicate(subject, pieces)
        }
    }

    #[inline(never)]
    fn joined(&mut self, subject: Subject, pieces: Pieces) -> Parsed {
        let pieces = if subject.is_fronted && pieces.first().is_some_and(|first| first.is(Join::Comma)) {
            &pieces[1..]
        } else {
            pieces
        };
        // A comma before the first value, or before "who", separates nothing.
        let is_spare = |at: usize| {
            let next = pieces.get(at + 1).filter(|_| pieces[at].is(Join::Comma));
            next.is_some_and(|next| {
                is_relative(next)
                    || !has_thing(&pieces[..at]) && (subject.is_fronted || starts_a_predicate(next))
            })
        };
        let pieces = (0..pieces.len()).filter(|&at| !is_spare(at)).map(|at| pieces[at]).collect_vec();
        let is_join = |piece: &Piece| {
            piece.is(Join::And) || piece.is(Join::Comma) || piece.is(Join::Nor) || is_or(piece)
        };
        let Some(end) = pieces.iter().position(is_join) else { return self.predicate(subject, &pieces) };

        // In "next to Ben, who owns the cat or the dog", the join may belong to either clause.
        let mut past_a_value = pieces[..end].iter().skip_while(|piece| piece.thing().is_none());
        if past_a_value.any(|piece| is_relative(piece) || piece.is(Join::Either) || piece.is(Join::Neither)) {
            return trouble(&pieces[end..], Cause::Ambiguous);
        }
        let (exclusive, has_nor) = (or_in(&pieces), position(&pieces, Join::Nor).is_some());
        if (exclusive.is_some() || has_nor) && position(&pieces, Join::And).is_some() {
            return self.mixed(subject, &pieces);
        }
        let opener = pieces[..end].iter().position(|piece| piece.is(Join::Either) || piece.is(Join::Neither));
        let first = pieces[..end]
            .iter()
            .enumerate()
            .filter(|(at, _)| Some(*at) != opener)
            .map(|(_, &piece)| piece)
            .collect_vec();
        let is_negated = first.iter().any(|piece| piece.is_not());
        let is_denied = is_negated || opener.is_some_and(|opener| pieces[opener].is(Join::Neither));
        let is_choice = exclusive.is_some() || has_nor;
        if is_choice && has_nor && !is_denied {
            return trouble(&pieces, Cause::Structure);
        }

        // "more than either A or B" is more than both to most people, and more than one to some.
        if exclusive.is_some()
            && !is_denied
            && first.iter().any(|piece| matches!(piece.kind, Kind::Relation(Relation::Compare { .. })))
            && !pieces[end..].iter().any(Piece::is_relation)
        {
            return trouble(&pieces, Cause::Ambiguous);
        }

        let mut parts = vec![first.clone()];
        for later in pieces[end + 1..].split(is_join) {
            parts.push(completed(&first, opener, later, is_choice)?);
        }
        let read = |this: &mut Self| {
            parts.iter().map(|part| this.predicate(subject, part)).collect::<Result<Vec<_>, _>>()
        };
        let facts = if is_choice { self.guarded(read)? } else { read(self)? };
        Ok(match exclusive {
            _ if is_denied && !is_negated => Formula::all(facts.into_iter().map(Formula::negated)),
            Some(exclusive) if !is_negated => one_of(facts, exclusive),
            _ => Formula::all(facts),
        })
    }

    /// "owns the cat and drinks either tea or milk": a verb after "and" starts a predicate of its own.
    fn mixed(&mut self, subject: Subject, pieces: Pieces) -> Parsed {
        let is_closed = |part: Pieces| {
            let starts_with_verb = first_verb(split_words(part).0).is_some();
            starts_with_verb
                && part
                    .iter()
                    .tuple_windows()
                    .all(|(join, next)| !is_or(join) || !next.token.is_verb() || !next.is_word())
                && !part.iter().any(is_relative)
        };
        let parts = pieces.split(|piece| piece.is(Join::And));
        if !parts.clone().all(is_closed) {
            return trouble(pieces, Cause::Ambiguous);
        }
        Ok(Formula::all(parts.map(|part| self.predicates(subject, part)).collect::<Result<Vec<_>, _>>()?))
    }

    fn predicate(&mut self, subject: Subject, pieces: Pieces) -> Parsed {
        let mut nots = 0;
        let lead = pieces.iter().take_while(|piece| piece.is_word() || piece.is_not());
        let (words, rest) = pieces.split_at(lead.inspect(|word| nots += usize::from(word.is_not())).count());
        let read = |this: &mut Self| match rest.first().map(|next| next.kind) {
            Some(Kind::Thing(thing)) => this.attribute(subject, words, thing, &rest[1..]),
            Some(Kind::Relation(_)) => this.related(subject, words, rest),
            None => trouble(words, Cause::NoValue),
            Some(_) => trouble(&rest[..1], Cause::Structure),
        };
        match nots {
            0 => read(self),
            1 => Ok(self.guarded(read)?.negated()),
            _ => trouble(words, Cause::Ambiguous),
        }
    }

    /// "drinks tea", "is the man who smokes Kools".
    fn attribute(&mut self, subject: Subject, before: Pieces, thing: Thing, after: Pieces) -> Parsed {
        let (end, more) = split_words(after);
        let object = &Described { before, thing, after: end };
        let has_verb = before.iter().any(|word| word.token.is_verb() || word.token.class == Class::Unknown);
        if !has_verb && !subject.is_fronted {
            return trouble(before, Cause::Structure);
        }
        self.reader.check_link(subject.standing, object)?;
        let is_copula = || {
            before.iter().rfind(|word| word.token.is_verb()).is_some_and(|verb| verb.token.class == Class::Be)
        };
        let is_denied = || before.iter().any(Piece::is_not);
        if matches!(thing, Thing::Value(_))
            && are_surely_distinct(subject.thing, thing)
            && !is_copula()
            && !is_denied()
            && self.reader.standing(object) != Standing::Thing
        {
            return trouble(before, Cause::TwoPeople);
        }
        let Some(formula) = self.reader.relate(subject.thing, Relation::Same, thing) else {
            return trouble(before, Cause::NoValue);
        };
        if more.is_empty() {
            let is_second_clause = end.iter().any(|word| word.token.class == Class::Be)
                && has_verb
                && !before.iter().any(is_relative);
            return if is_second_clause {
                trouble(end, Cause::Structure)
            } else {
                self.reader.check_end(end).map(|()| formula)
            };
        }
        // "is the Dane who drinks tea" describes the object. "drinks tea in the red house" says more of the subject.
        let owner = Subject { thing, standing: self.reader.standing(object), is_fronted: false };
        if let Some((_, given)) = self
            .attachment(owner, &[], after, false)?
            .filter(|&(len, _)| len == after.len() && end.iter().any(is_relative))
        {
            self.givens.push(given);
            return Ok(formula);
        }
        let is_placed = end.is_empty()
            || end.iter().any(|word| matches!(word.token.class, Class::Preposition | Class::Possessive))
            || more[0].is_relation();
        if !self.is_asserted
            || !is_placed
            || has_finite_verb(end)
            || matches!(more[0].kind, Kind::Not | Kind::Relation(Relation::Compare { .. }))
        {
            return trouble(after, Cause::Ambiguous);
        }
        if more[0].thing().is_some_and(|other| {
            are_surely_distinct(thing, other) || are_surely_distinct(subject.thing, other)
        }) {
            return trouble(&more[..1], Cause::TwoPeople);
        }
        Ok(Formula::all([formula, self.predicate(Subject { is_fronted: true, ..owner }, after)?]))
    }

    /// "lives next to Ben". `pieces` starts with the relation.
    pub fn related(&mut self, subject: Subject, before: Pieces, pieces: Pieces) -> Parsed {
        let Kind::Relation(relation) = pieces[0].kind else { return trouble(pieces, Cause::Structure) };
        self.reader.check_link_to_relation(
            subject.standing,
            before,
            matches!(relation, Relation::Compare { .. }),
        )?;
        let formula = if let Relation::Between { adjacent } = relation {
            let in_order = pieces.last().is_some_and(|last| last.is(Join::InOrder));
            let list = &pieces[1..pieces.len() - usize::from(in_order)];
            let Some(and) = position(list, Join::Pair) else { return trouble(pieces, Cause::Structure) };
            let ends =
                [self.person(&list[..and], pieces)?.thing, self.person(&list[and + 1..], pieces)?.thing];
            self.reader.between(subject.thing, ends, adjacent, in_order)
        } else {
            let object = self.person(&pieces[1..], pieces).map_err(|found| {
                if pieces.len() == 1 { Trouble { span: pieces[0].span(), ..found } } else { found }
            })?;
            self.reader.relate(subject.thing, relation, object.thing)
        };
        formula.map_or_else(|| trouble(pieces, Cause::Ambiguous), Ok)
    }
}

/// Gives a later predicate the words that it leaves out: in "is next to Ben or Cleo", "is next to".
fn completed<'p>(
    first: &[Piece<'p>],
    opener: Option<usize>,
    later: &[Piece<'p>],
    is_choice: bool,
) -> Result<Vec<Piece<'p>>, Trouble> {
    let not = first.iter().position(|piece| piece.is_not());
    let relation = first.iter().position(Piece::is_relation);
    let start = later
        .iter()
        .find(|piece| !piece.is_word() || !matches!(piece.token.class, Class::Plain | Class::Pronoun));
    let Some(start) = start else { return trouble(first, Cause::NoValue) };
    let has_pronoun = later[0].is_word() && later[0].token.class == Class::Pronoun;
    let is_nested = first.iter().skip(relation.or(not).unwrap_or(first.len())).any(is_relative);
    let is_unknown_verb = start.token.class == Class::Unknown && start.token.ending != Ending::None;
    let has_own_verb = start.is_not() && start.token.class == Class::Against
        || start.is_word() && (start.token.is_verb() || is_unknown_verb);
    let is_finite =
        start.token.ending != Ending::None || matches!(start.token.class, Class::Be | Class::Auxiliary);
    if has_pronoun
        && (relation.is_some() || not.is_some() && first.iter().any(|word| word.token.class == Class::Be))
        || is_nested && has_own_verb
    {
        return trouble(later, Cause::Ambiguous);
    }
    if has_own_verb {
        // "does not drink tea or own the cat" denies both. "... and own the cat" may or may not.
        return match not {
            Some(not) if is_choice && !is_finite => Ok([&first[not..=not], later].concat()),
            Some(_) if is_choice || !is_finite => trouble(later, Cause::Ambiguous),
            _ => Ok(later.to_vec()),
        };
    }
    let has_own_not = later.iter().any(|piece| piece.is_not());
    let is_placed = matches!(later.iter().find_map(Piece::thing), Some(Thing::Houses(_)))
        && start.token.class == Class::Preposition;
    let stands_alone = later.iter().any(Piece::is_relation) || is_placed;
    let verb = first_verb(first).unwrap_or(0);
    let object = (verb..first.len())
        .find(|&at| first[at].token.class == Class::Article || !first[at].is_word() && !first[at].is_not());
    let shared = match relation {
        Some(relation) if stands_alone => opener.unwrap_or(relation).min(object.unwrap_or(relation)),
        Some(relation)
            if opener.is_none_or(|opener| opener > relation)
                && !matches!(first[relation].kind, Kind::Relation(Relation::Between { .. })) =>
        {
            relation + 1
        }
        Some(_) => return trouble(later, Cause::Ambiguous),
        None => opener.or(object).unwrap_or(0),
    };
    if not.is_some() && !is_choice && !has_own_not {
        return trouble(later, Cause::Ambiguous);
    }
    let keeps = |piece: &&Piece| !piece.is_not() || !has_own_not;
    let (own_not, later) = later.split_at(usize::from(later[0].is_not()));
    let (head, tail) = first[..shared].split_at(relation.map_or(shared, |relation| relation.min(shared)));
    Ok(head.iter().filter(keeps).chain(own_not).chain(tail).chain(later).copied().collect())
}
