//! Words that tie one person to another: "Ana's sister", "with Ben".

use super::logic::{Logic, Who};
use super::noun::Role;
use super::state::{Context, Ground, Grounded, Referent, Sort};
use crate::puzzle::Category;
use crate::read::chart::Tree;
use crate::read::lexicon::dictionary::{
    AGENT, HOME, KIN, LOADED, MEET, NAMING, STEP, TASTE, VERB, WATCH, root,
};
use crate::read::lexicon::token::Token;
use crate::read::setting::heading::Holds;

/// Each is to the other as the other is to it.
const CONVERSES: [[&str; 2]; 8] = [
    ["mother father parent mum mom dad", "son daughter child children kid baby"],
    ["wife wives bride", "husband groom"],
    ["spouse partner", "wife wives husband"],
    ["girlfriend", "boyfriend"],
    ["aunt uncle", "niece nephew"],
    ["teacher tutor instructor professor mentor coach", "student pupil trainee apprentice"],
    ["doctor dentist physician therapist", "patient"],
    ["lawyer agent stylist", "client"],
];

const BODY: &str = "ankle arm back chin ear elbow eye finger foot hand head heel hip knee leg neck nose rib shin \
    shoulder thumb toe tooth wrist";

impl Ground<'_> {
    /// What "Ana's ..." stands for. Her lamp is in her row, but her doctor is not, unless a list holds doctors.
    pub fn possession(&self, owner: Referent, owned: &Tree) -> Grounded<Referent> {
        let thing = self.referent(owned, owner.who, false);
        let is_other = thing.sort == Sort::Person
            && owner.sort.is_person()
            && owned.args.iter().rfind(|word| !word.is_nil()).is_some_and(|last| last.op == "NOUN");
        match thing.head.map(|head| &self.lattice.tokens[head]) {
            Some(head) if is_other && !self.is_listed_tie(head, owner) => {
                self.barred(owned, "{} is another person, and in no list")
            }
            Some(head)
                if head.is_form_of(BODY)
                    && self.lattice.count_values(owned.words.clone()) == 1
                    && owned.words.len() == 1 =>
            {
                self.barred(owned, "everybody has {}, so it picks out no value")
            }
            _ => Ok(Referent {
                sort: if thing.sort == Sort::Amount { Sort::Thing } else { thing.sort },
                ..thing
            }),
        }
    }

    pub fn list_of(&self, who: Who) -> Option<Category> {
        if let Who::Value(value) = who { Some(value.category) } else { None }
    }

    /// Whether the lists hold each row's mother, client or the like.
    fn is_listed_tie(&self, noun: &Token, of: Referent) -> bool {
        let own = self.list_of(of.who).filter(|_| of.sort == Sort::Name);
        let is_favorite = self.lattice.tokens.windows(2).any(|pair| {
            pair[1].span == noun.span
                && (pair[0].is("favorite favourite") || pair[0].is("best") && noun.is("seller"))
        });
        let is_converse = |word: &Token| {
            CONVERSES.iter().any(|[a, b]| {
                noun.is_form_of(a) && word.is_form_of(b) || noun.is_form_of(b) && word.is_form_of(a)
            })
        };
        let mut others = self.setting.puzzle.categories().filter(|&category| Some(category) != own);
        let has_two = self.setting.has_two_of_people();
        // "Ms. Fox's student", where the story speaks of teachers and she is not among the names.
        let is_told = |word: &str| self.setting.vocabulary.story.contains(root(word));
        let is_of_converse = own.is_some()
            && own != self.setting.names()
            && !noun.has(KIN)
            && CONVERSES.iter().any(|[a, b]| noun.is_form_of(b) && a.split(' ').any(is_told));
        let own_name = own.map_or(&[][..], |own| &self.setting.heading(own).name);
        let is_own_called = |bases| own_name.iter().any(|word| word.is_form_of(bases));
        is_favorite
            || is_of_converse
            || others.any(|category| {
                let heading = self.setting.heading(category);
                (heading.is_called(noun)
                    || noun.has(AGENT) && heading.holds == Holds::Other && heading.uses(noun))
                    && (has_two || Some(category) != self.setting.names())
            })
            || own.is_some()
                && noun.is("wife husband")
                && self.setting.headings.iter().any(|heading| heading.name.iter().any(is_converse))
            || own_name.iter().any(is_converse)
            || is_own_called("family couple") && !is_own_called("name")
            || has_two
                && own.is_some()
                && (!noun.has(KIN) || own != self.setting.names() || self.setting.is_familiar(noun))
    }

    /// Those who share something that is in no list are different people.
    pub fn company(
        &mut self,
        tree: &Tree,
        row: Who,
        shared: &Tree,
        others: &Tree,
        context: Context,
    ) -> Grounded {
        let thing = self.token(shared);
        let is_of_one = context.subject.is_some_and(|subject| subject.sort.is_person())
            && !self.setting.has_two_of_people();
        if !is_of_one || context.is_denied || thing.has(HOME | STEP) || self.setting.is_familiar(thing) {
            return self.misfit(tree);
        }
        let apart = self.noun_phrase(others, Role::Reference, context, &|ground, other| match other
            .sort
            .is_person()
        {
            true => Ok(Logic::Same(row, other.who).negated()),
            false => ground.misfit(others),
        })?;
        Ok(Logic::and([apart, self.set_aside(shared, "it is in no list", true)]))
    }

    /// A word between two people. They share a row only where the puzzle has two lists of people.
    pub fn between_people(
        &mut self,
        tree: &Tree,
        subject: Referent,
        object: Referent,
        context: Context,
    ) -> Grounded {
        let same = Logic::Same(subject.who, object.who);
        let head = |found: Referent| found.head.map(|head| &self.lattice.tokens[head]);
        let verb = context.verb.filter(|verb| self.token(verb).entry.base != "be");
        let traits = verb.map_or(0, |verb| self.traits(verb));
        let is_social = traits & (MEET | TASTE | WATCH) != 0
            && !verb.is_some_and(|verb| self.setting.is_familiar(self.token(verb)));
        let has_two = self.setting.has_two_of_people();
        let is_family = |found: &Referent| {
            found.is_plural
                && self.list_of(found.who).is_some_and(|list| {
                    self.setting.heading(list).name.iter().any(|word| word.is_form_of("family"))
                })
        };
        let is_named = [subject, object].iter().any(|found| found.sort == Sort::Name);
        let is_kin =
            |noun: &Token| verb.is_none() && (noun.has(KIN) || has_two) && self.is_listed_tie(noun, object);
        match () {
            () if subject.who.is_rival_of(object.who) => {}
            () if head(subject).is_some_and(is_kin) => return Ok(same),
            // What is owned is a pet, whatever its name.
            () if verb.is_some_and(|verb| self.token(verb).is_form_of("belong own")) => return Ok(same),
            // In a list of relatives, "her aunt" is what she has.
            () if self.token(tree).is("his her their")
                && self.list_of(object.who).is_some_and(|list| self.setting.heading(list).is_of_kin()) =>
            {
                return Ok(same);
            }
            // A family's row holds its members.
            () if !is_social && [subject, object].iter().any(is_family) => return Ok(same),
            () if has_two
                && is_named
                && !is_social
                && head(subject).is_none_or(|head| !head.has(KIN) || verb.is_some()) =>
            {
                return Ok(same);
            }
            () if context.describes
                && subject.sort == Sort::Person
                && object.sort == Sort::Name
                && traits & VERB != 0
                && !is_social
                && !self.follows(tree, "with") =>
            {
                return Ok(same);
            }
            // "The person who loves the pie eater" picks nobody out, unless it is the pie that is loved.
            () if context.describes
                && traits & TASTE != 0
                && head(object).is_some_and(|head| head.has(AGENT))
                && head(subject).is_none_or(|head| head.is("person one")) =>
            {
                return Ok(same);
            }
            () => {}
        }
        let why = "{} is another person, and the lists hold no such tie";
        let is_other = traits & MEET != 0 && is_social
            || verb.is_none() && head(subject).is_some_and(|head| head.has(KIN));
        // "Plays bridge against the doctor" says only that they are two.
        let between = verb.map_or(0..0, |verb| verb.words.start..tree.words.end.max(verb.words.start));
        let is_own = |found: Referent| {
            self.list_of(found.who).is_some_and(|list| {
                let heading = self.setting.heading(list);
                heading.is("job nationality")
                    || heading.holds == Holds::Surnames
                    || Some(list) == self.setting.names()
            })
        };
        let is_company = is_own(subject)
            && is_own(object)
            && self.tokens(between.clone()).iter().any(|word| word.is("with against from to for"))
            && between
                .clone()
                .filter_map(|at| self.lattice.named(at))
                .flat_map(|named| &named.values)
                .all(|&value| is_own(Who::Value(value).into()))
            && !self.tokens(between.clone()).iter().any(|word| word.is("it them"))
            && !self
                .tokens(between.clone())
                .iter()
                .take_while(|word| !word.is("with against from to for"))
                .any(|word| self.setting.is_familiar(word))
            && traits & (NAMING | LOADED) == 0;
        if (is_other || is_company) && !has_two && !context.is_denied {
            Ok(Logic::and([
                same.negated(),
                self.set_aside(tree, &why.replace("{}", &self.quoted(tree.words.clone())), true),
            ]))
        } else {
            self.barred(tree, why)
        }
    }
}
