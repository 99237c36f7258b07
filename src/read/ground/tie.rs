//! A verb, a noun or a preposition puts two things in one row. Whether it is known to do so is for `licence`.

use super::logic::{Logic, Who};
use super::noun::Role;
use super::state::{Context, Ground, Grounded, Referent, Sort};
use crate::read::grammar::{Node, Tree};
use crate::read::lexicon::dictionary::{
    AGAINST, AGENT, COPULA, Ending, JOINS, KIN, NAMING, PARTICLE, PERSON, TIME, converses,
};
use crate::read::lexicon::frame::{OBJECT, frames};
use crate::read::lexicon::inflect::root;
use crate::read::lexicon::kinds;
use crate::read::lexicon::measure::Degree;
use crate::read::lexicon::token::{Token, Tokens};
use crate::read::setting::heading::{Heading, Holds};
use crate::read::setting::scale::{Axis, Scale};

const ANOTHER: &str = "{} is another person, and the lists hold no such tie";

impl<'a> Ground<'a> {
    pub fn link(
        &mut self,
        row: Who,
        preposition: Option<&Tree>,
        object: &Tree,
        context: Context,
    ) -> Grounded {
        // In "Ana is not the neighbour of Ben or Cleo", nobody says that Ana is not Cleo.
        let is_joined = matches!(object.op, Node::Or | Node::And | Node::Neither)
            || self.tokens(self.words.start..object.words.start).last().has_trait(JOINS);
        let is_cut_off = |found: Referent| {
            is_joined && context.subject.is_some_and(|subject| subject.who.is_rival_of(found.who))
        };
        let tie = |ground: &mut Self, found| match is_cut_off(found) {
            true => ground.misfit(object),
            false => ground.tie(object, row, preposition, found, context),
        };
        let context = Context { has_preposition: preposition.is_some(), ..context };
        let said = self.noun_phrase(object, Role::Object, context, &tie)?;
        // "In the afternoon" picks out some of the listed times, as "of the day" does not.
        let last = &self.lattice.tokens[object.words.end - 1];
        let is_period = last.has(TIME)
            && last.entry.unit.is_some() != last.entry.part.is_some()
            && !self.token(object).is("a an")
            && !self.setting.is_familiar(last);
        if said == Logic::Idle && is_period && self.setting.scales.iter().any(Scale::is_of_moments) {
            return self.unlisted(object, "{} is in no list");
        }
        // A preposition needs its licence even if its object is in no list.
        if let Some(word) = preposition.filter(|_| said == Logic::Idle) {
            let thing = Referent { sort: Sort::Thing, axis: None, ..row.into() };
            self.note(word.words.start, self.token(word).entry.base, thing);
        }
        Ok(said)
    }

    pub fn tie(
        &mut self,
        tree: &Tree,
        row: Who,
        preposition: Option<&Tree>,
        object: Referent,
        context: Context,
    ) -> Grounded {
        let (same, subject) = (Logic::Same(row, object.who), context.subject.unwrap_or(row.into()));
        let verb = self.full_verb(context);
        let (traits, link) =
            (verb.map_or(0, |verb| self.traits(verb)), preposition.map(|word| self.token(word).entry.base));
        let is_identity =
            link == Some("as") || link.is_none() && (verb.is_none() || traits & (COPULA | NAMING) != 0);
        let is_its = |(verb, list): (_, &Heading)| {
            list.uses(self.token(verb)) || list.dislikes && traits & AGAINST != 0
        };
        let is_own = verb.zip(self.heading_of(object)).is_some_and(is_its);
        let are_people = (subject.sort.is_person() || context.has_agent) && object.sort.is_person();
        if are_people && !is_identity && !is_own && !self.share_a_row(subject, object, context) {
            return self.unlisted(tree, ANOTHER);
        }
        // One box that rests on another is not that box.
        let is_subjects = |noun: &Token| match subject.head {
            Some(own) => self.lattice.tokens[own].text == noun.text,
            None => {
                !subject.sort.is_person()
                    && subject.axis.is_some_and(|axis| self.setting.is_called(axis, noun))
            }
        };
        let noun =
            tree.args.get(1).filter(|_| tree.op == Node::Np).and_then(|own| self.nouns(own).next_back());
        if (verb.is_some() && !is_identity || link == Some("on"))
            && subject.axis != object.axis
            && noun.is_some_and(is_subjects)
        {
            return self.fatal(&tree.words, "{} is another of them, and the lists hold no such tie");
        }
        let is_timed = self.scales_of(object.axis).any(Scale::is_of_moments);
        // "By the end of May" names a time, as "by the May tenant" does not.
        let is_a_time =
            |head: usize| !object.sort.is_person() && self.tokens(head + 1..head + 2).has_word("of");
        if link == Some("by") && is_timed && object.head.is_none_or(is_a_time) {
            return self.fatal(&tree.words, "by {} may be then or earlier; say which");
        }
        // "Second to Ben", "runner-up to Ben", "on top of Ben"
        let is_place = |last: &Token| match link {
            Some("to") => last.is_ordinal() || last.has(PARTICLE) && verb.is_none(),
            Some("of") => !last.has(PERSON) && last.entry.way.is_some_and(|way| way.1 == Degree::Other),
            _ => false,
        };
        if preposition.is_some_and(|word| self.before(word.words.start).is_some_and(is_place)) {
            return self.unlisted(tree, "a place next to that of {} is not understood");
        }
        // In "was bought by Ana", it is the subject that is bought.
        let is_participle = |verb: &Tree| {
            let has_by = frames("verb", self.lattice.lemma(&verb.words)).iter().any(|frame| frame.has("by"));
            self.token(verb).entry.ending == Ending::Past && !has_by
        };
        let is_passive = link == Some("by") && object.sort != Sort::Amount && verb.is_some_and(is_participle);
        let noun = subject.head.filter(|_| context.describes && context.verb.is_none());
        match (verb, preposition) {
            (Some(verb), _) if is_passive => {
                self.note(verb.words.start, OBJECT, Referent { sort: Sort::Thing, ..subject })
            }
            (Some(verb), _) => self.note(verb.words.start, link.unwrap_or(OBJECT), object),
            (None, Some(word)) => self.note(noun.unwrap_or(word.words.start), link.unwrap_or(OBJECT), object),
            (None, None) => {}
        }
        match traits & AGAINST {
            against if is_own || against == 0 => Ok(same),
            _ if context.is_denied => self.unlisted(tree, "not to dislike {} is not to have it"),
            _ => Ok(same.negated()),
        }
    }

    pub fn heading_of(&self, found: Referent) -> Option<&'a Heading> {
        if let Some(Axis::List(list)) = found.axis { Some(self.setting.heading(list)) } else { None }
    }

    /// Whether two people are in one row: a pupil and a teacher, where each has a list.
    fn share_a_row(&self, subject: Referent, object: Referent, context: Context) -> bool {
        let head = |found: Referent| found.head.map(|head| &self.lattice.tokens[head]);
        let is_pair = self.setting.has_two_of_people()
            && [subject, object].iter().any(|found| found.sort == Sort::Name);
        match head(subject) {
            _ if subject.who.is_rival_of(object.who) => false,
            // "The mother of Bill"
            Some(noun) if noun.has(KIN) && context.verb.is_none() => self.is_listed_tie(noun, object),
            // "The person who loves the pie eater" picks nobody out, unless it is the pie that is loved.
            _ if context.describes && context.verb.is_some() && head(object).has_trait(AGENT) => {
                subject.who.known().is_none()
            }
            _ => is_pair || self.heading_of(object).is_some_and(Heading::is_of_kin),
        }
    }

    /// What "Ana's ..." stands for. Her lamp is in her row, but her doctor is not, unless a list holds doctors.
    pub fn possession(&self, owner: Referent, owned: &Tree) -> Grounded<Referent> {
        let thing = self.referent(owned, owner.who, false);
        // A family's row holds its members.
        let is_one = owner.sort.is_person() && !owner.is_plural;
        if (thing.sort == Sort::Person || thing.sort == Sort::Name && self.nouns(owned).has_trait(PERSON))
            && is_one
            && !self.tokens_of(owned).iter().any(|noun| self.is_listed_tie(noun, owner))
        {
            return if thing.sort == Sort::Name {
                self.fatal(&owned.words, ANOTHER)
            } else {
                self.unlisted(owned, ANOTHER)
            };
        }
        let sort = if thing.sort == Sort::Amount { Sort::Thing } else { thing.sort };
        Ok(Referent { sort, axis: owner.axis, ..thing })
    }

    /// Whether the lists hold each row's mother, client or the like.
    fn is_listed_tie(&self, noun: &Token, owner: Referent) -> bool {
        let (own, has_two) = (self.heading_of(owner), self.setting.has_two_of_people());
        let is_theirs = |heading: &Heading| {
            own.is_none_or(|own| !std::ptr::eq(own, heading))
                && heading.is_called(noun)
                && (has_two || heading.holds != Holds::Names)
        };
        let is_converse = own.is_some_and(|own| converses(noun.entry.base).any(|word| own.has_lemma(word)));
        let is_partner =
            kinds::suggested_by(noun).contains(&"Partner") && self.setting.is_own(root("couple"), None);
        let is_second = noun.has(PERSON) && (!noun.has(KIN) || self.setting.is_familiar(noun) || is_partner);
        self.setting.headings.iter().any(is_theirs) || is_converse || has_two && is_second
    }
}
