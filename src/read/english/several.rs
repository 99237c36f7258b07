//! Clauses about several people at once: "A and B are neighbours", "Neither A nor B is C".

use itertools::Itertools;

use super::grammar::{Grammar, Parsed, Pieces, Subject, is_or, position};
use super::link::first_verb;
use super::piece::{Cause, Join, Kind, Piece, Relation, Trouble, split_words, trouble};
use crate::puzzle::Formula;

impl Grammar<'_> {
    /// Everybody in a list stands in the relation to everybody else.
    pub fn mutual(&mut self, list: Pieces, relation: Relation) -> Parsed {
        let people = self.people(list)?;
        self.among(&people, relation, list)
    }

    fn among(&self, people: &[Subject], relation: Relation, pieces: Pieces) -> Parsed {
        if people.len() < 2
            || people.len() > 2 && !matches!(relation, Relation::Different | Relation::Parity { same: true })
        {
            return trouble(pieces, Cause::Structure);
        }
        if let [a, b] = people {
            return self
                .reader
                .relate(a.thing, relation, b.thing)
                .map_or_else(|| trouble(pieces, Cause::Ambiguous), Ok);
        }
        let pairs = people.iter().tuple_combinations();
        let needed = pairs.clone().filter(|(a, b)| {
            relation != Relation::Different || !super::build::are_surely_distinct(a.thing, b.thing)
        });
        let needed =
            if needed.clone().next().is_some() { needed.collect_vec() } else { pairs.take(1).collect() };
        let parts = needed
            .into_iter()
            .map(|(a, b)| self.reader.relate(a.thing, relation, b.thing))
            .collect::<Option<Vec<_>>>();
        parts.map_or_else(|| trouble(pieces, Cause::Ambiguous), |parts| Ok(Formula::all(parts)))
    }

    /// To name people side by side is to say that they are different people.
    pub fn distinct(&self, people: &[Subject]) -> Vec<Formula> {
        let pairs = people
            .iter()
            .tuple_combinations()
            .filter(|(a, b)| !super::build::are_surely_distinct(a.thing, b.thing));
        pairs.filter_map(|(a, b)| self.reader.relate(a.thing, Relation::Different, b.thing)).collect()
    }

    /// "A, B and C".
    pub fn people(&mut self, list: Pieces) -> Result<Vec<Subject>, Trouble> {
        list.split(|piece| piece.is(Join::And) || piece.is(Join::Pair) || piece.is(Join::Comma))
            .map(|part| self.person(part, list))
            .collect()
    }

    /// "A and B are neighbours", "Neither A nor B is C", "A or B owns the cat".
    pub fn several_subjects(&mut self, pieces: Pieces) -> Option<Parsed> {
        let opener = pieces.first().filter(|first| first.is(Join::Neither) || first.is(Join::Either));
        let is_neither = opener.is_some_and(|opener| opener.is(Join::Neither));
        let list = &pieces[opener.iter().len()..];
        let is_last_join = |piece: &Piece| {
            if is_neither { piece.is(Join::Nor) } else { piece.is(Join::And) || is_or(piece) }
        };
        let mut end = list.iter().position(is_last_join)?;
        while is_neither && list[end + 1..].iter().filter(|piece| piece.thing().is_some()).count() > 2 {
            let Some(more) = list[end + 1..].iter().position(is_last_join) else { break };
            end += 1 + more;
        }
        let is_listing = |part: Pieces| part.iter().filter(|piece| !piece.is_word()).count() == 1;
        let parts = list[..end].split(|piece| piece.is(Join::Comma) || piece.is(Join::Nor));
        (is_neither || parts.clone().all(is_listing)).then_some(())?;
        Some((|| {
            let mut people = parts.map(|part| self.person(part, pieces)).collect::<Result<Vec<_>, _>>()?;
            let (last, rest) = self.subject(&list[end + 1..], true)?;
            people.push(last);
            self.about_several(&people, list[end], rest)
        })())
    }

    fn about_several(&mut self, people: &[Subject], join: Piece, rest: Pieces) -> Parsed {
        let last = people[people.len() - 1];
        if let Some((&Piece { kind: Kind::Mutual(relation), .. }, words)) =
            rest.split_last().filter(|_| join.is(Join::And))
        {
            let nots = words.iter().filter(|word| word.is_not()).count();
            let is_plain = words.iter().all(|word| word.is_word() || word.is_not() || word.is(Join::Comma));
            if !is_plain || nots > usize::from(people.len() == 2) {
                return trouble(rest, Cause::Structure);
            }
            self.reader.check_link_to_relation(last.standing, words, false)?;
            let formula = self.among(people, relation, rest)?;
            return Ok(if nots == 1 { formula.negated() } else { formula });
        }
        // The nouns that end the last subject are its own.
        let verb = first_verb(split_words(rest).0).unwrap_or(0);
        let each = |this: &mut Self| {
            let each = people.iter().enumerate().map(|(at, &person)| {
                this.predicates(person, if at + 1 == people.len() { rest } else { &rest[verb..] })
            });
            each.try_collect()
        };
        let facts: Vec<Formula> = self.guarded(each)?;
        let is_negated = rest.iter().any(|piece| piece.is_not());
        match join.kind {
            Kind::Join(Join::Or { exclusive }) if !is_negated => Ok(super::build::one_of(facts, exclusive)),
            Kind::Join(Join::Nor) if !is_negated => {
                Ok(Formula::all(facts.into_iter().map(Formula::negated).chain(self.distinct(people))))
            }
            Kind::Join(Join::And)
                if position(rest, Join::And).is_none() && !facts.iter().any(super::build::is_identity) =>
            {
                Ok(Formula::all(facts.into_iter().chain(self.distinct(people))))
            }
            _ => trouble(rest, Cause::Ambiguous),
        }
    }
}
