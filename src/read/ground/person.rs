//! People: pronouns, the sexes, and words that tie one person to another.

use itertools::Itertools;

use super::logic::{Logic, Who};
use super::noun::{Role, Then};
use super::state::{Context, Ground, Grounded, Referent, Sort};
use crate::puzzle::{Category, Set};
use crate::read::chart::Tree;
use crate::read::draft::{Doubt, Usual};
use crate::read::lexicon::dictionary::{AGENT, FEMALE, KIN, MALE, MEET, PERSON, TASTE, VERB, WATCH};
use crate::read::lexicon::token::Token;
use crate::read::setting::heading::Holds;
use crate::read::setting::scale::Axis;

/// Each is to the other as the other is to it.
const CONVERSES: [[&str; 2]; 4] = [
    ["mother father parent mum mom dad", "son daughter child children kid baby"],
    ["wife wives", "husband"],
    ["girlfriend", "boyfriend"],
    ["aunt uncle", "niece nephew"],
];

impl Ground<'_> {
    /// That the row is of the word's sex. Where that rests on first names, it is a doubt.
    pub fn of_sex(&mut self, word: &Tree, row: Who) -> Logic {
        let Some(sexes) = self.setting.sexes() else {
            let matters = self.token(word).has(PERSON)
                && !self.follows(word, "the")
                && (self.setting.tells_sexes_apart()
                    || self.follows(word, "a no")
                        && !self
                            .lattice
                            .tokens
                            .get(word.words.end)
                            .is_some_and(|next| next.is("who that with in wearing named")));
            return if matters { self.aside(word, "it is not said who is {}") } else { Logic::Idle };
        };
        // "The mother of Bill" may be no more than a way to name Bill's row.
        if sexes.is_guess && self.token(word).has(KIN) {
            return Logic::Idle;
        }
        let readings = ["anybody".into(), "the sex that a first name suggests".into()];
        let usual =
            if (sexes.female | sexes.male).len() == self.setting.puzzle.size() || self.follows(word, "the") {
                Usual::Silent
            } else {
                Usual::First
            };
        if sexes.is_guess
            && self.choose(Doubt {
                family: Some("sex"),
                ..Doubt::new(&self.token(word).text, self.span(word), readings, usual)
            }) == 0
        {
            let matters = usual == Usual::First && self.follows(word, "a no");
            return if matters {
                self.aside(word, "it is not said who is {}")
            } else {
                Logic::Constant(true)
            };
        }
        let other = if self.token(word).has(FEMALE) { sexes.male } else { sexes.female };
        Logic::among(row, Axis::List(sexes.category), Set::below(self.setting.puzzle.size()) - other)
    }

    fn could_be(&self, pronoun: &Token, who: Who) -> bool {
        let sexes = self.setting.sexes().filter(|_| pronoun.has(FEMALE | MALE));
        sexes.is_none_or(|sexes| {
            let other = if pronoun.has(FEMALE) { sexes.male } else { sexes.female };
            who.index(Axis::List(sexes.category)).is_none_or(|index| !other.contains(index))
        })
    }

    /// Whom a pronoun stands for. `None` if nobody has been mentioned.
    fn antecedent(&mut self, word: &Tree, role: Role, context: Context) -> Grounded<Option<Referent>> {
        let token = self.token(word);
        if token.is("i me my mine") {
            return Ok(self
                .memory
                .speaker
                .or(self.earlier.speaker)
                .map(|who| Referent { sort: Sort::Name, ..who.into() }));
        }
        let mentions =
            if self.memory.mentions.is_empty() { &self.earlier.mentions } else { &self.memory.mentions };
        let is_free = |found: &&Option<Referent>| {
            role != Role::Reference
                || found.zip(context.subject).is_none_or(|(found, subject)| found.who != subject.who)
        };
        let is_free = |found: &&Option<Referent>| {
            is_free(found)
                && (!token.has(FEMALE | MALE)
                    || found.is_none_or(|found| {
                        found.sort.is_person()
                            || found.sort == Sort::Any
                            || self.setting.names().is_some() && !context.describes
                    }))
        };
        let mut mentions = mentions.iter().filter(is_free).collect_vec();
        if mentions.is_empty() && role == Role::Reference {
            mentions = self.earlier.mentions.iter().filter(is_free).collect();
        }
        if token.is("we you") || mentions.is_empty() {
            return Ok(None);
        }
        let mentions = mentions.into_iter().copied().collect::<Option<Vec<_>>>().unwrap_or_default();
        let mut mentions = mentions.into_iter().unique_by(|found| found.who).collect_vec();
        if mentions.len() > 1 {
            mentions.retain(|found| self.could_be(token, found.who));
        }
        match mentions[..] {
            [former, latter] if token.is("former latter") => {
                Ok(Some(if token.is("former") { former } else { latter }))
            }
            _ if token.is("former latter") => self.unlisted(word, "it is not clear who {} is"),
            [only] => Ok(Some(Referent { head: None, ..only })),
            [_, _, ..] if !token.is("they them their") => {
                let readings = mentions.iter().map(|found| self.name(found.who));
                let doubt = Doubt::new(&token.text, token.span, readings, Usual::First);
                Ok(Some(Referent { head: None, ..mentions[self.choose(Doubt { is_local: true, ..doubt })] }))
            }
            _ => self.unlisted(word, "it is not clear who {} is"),
        }
    }

    pub fn name(&self, who: Who) -> String {
        match who {
            Who::Value(value) => self.setting.puzzle.name(value).into(),
            Who::House(house) => house.number().to_string(),
            Who::Variable(_) => "somebody".into(),
        }
    }

    pub fn pronoun(&mut self, tree: &Tree, role: Role, context: Context, then: Then<Self>) -> Grounded {
        let word = &tree.args[0];
        let token = self.token(word);
        // "Ana paid $5 for it", but "In house 1 they drink tea".
        let is_own = role == Role::Object && token.is("it them") && self.follows(tree, "for on with in");
        if is_own {
            return Ok(Logic::Idle);
        }
        let is_impersonal = token.is("they")
            && (context.describes || self.earlier.mentions.is_empty() && self.memory.mentions.len() != 1);
        let found = if is_impersonal { None } else { self.antecedent(word, role, context)? };
        let Some(found) = found else {
            let row = self.variable(tree)?;
            return if role == Role::Subject {
                self.agent(tree, row, true, then)
            } else {
                self.unlisted(tree, "it is not clear who {} is")
            };
        };
        let sex = if token.has(FEMALE | MALE) && found.sort != Sort::Name {
            self.of_sex(word, found.who)
        } else {
            Logic::Idle
        };
        let remarks = tree.args[1..].iter().map(|remark| self.aside(remark, "{} is not understood"));
        let granted = self.grant(Logic::and(remarks.chain([sex]).collect_vec()));
        if self.memory.mentions.is_empty() {
            self.memory.mentions.push(Some(found));
        }
        let sort =
            if token.has(FEMALE | MALE) && found.sort != Sort::Name { Sort::Person } else { found.sort };
        Ok(Logic::and([then(self, Referent { sort, ..found })?, granted]))
    }

    /// What "her" says in "her hat": whose row it is where that is news, and that she is a woman.
    pub fn owned(
        &mut self,
        word: &Tree,
        nominal: &Tree,
        thing: Referent,
        row: Who,
        role: Role,
        context: Context,
    ) -> Grounded {
        let owner = match role {
            Role::Subject => self.antecedent(word, role, context)?,
            Role::Object => {
                context.subject.filter(|subject| subject.sort != Sort::Any || subject.who.known().is_some())
            }
            Role::Reference if thing.who == row => return self.unlisted(nominal, "{} is in no list"),
            Role::Reference => None,
        };
        let Some(owner) = owner else { return Ok(Logic::Idle) };
        let is_told = self.token(word).has(FEMALE | MALE)
            && (owner.sort == Sort::Person || owner.sort == Sort::Name && !self.is_own_name(owner.who));
        let sex = if is_told { self.of_sex(word, owner.who) } else { Logic::Idle };
        // In "the man who lost his hat", the fact would be lost with the idle noun.
        self.grant(sex);
        if role == Role::Subject {
            self.possession(Referent { sort: Sort::Person, ..owner }, nominal)?;
            return Ok(Logic::Same(row, owner.who));
        }
        Ok(Logic::Idle)
    }

    fn is_own_name(&self, who: Who) -> bool {
        self.setting.names().is_some_and(|names| who.index(Axis::List(names)).is_some())
    }

    /// What "Ana's ..." stands for. Her lamp is in her row, but her doctor is not, unless a list holds doctors.
    pub fn possession(&self, owner: Referent, owned: &Tree) -> Grounded<Referent> {
        let thing = self.referent(owned, owner.who, false);
        let is_other = thing.sort == Sort::Person
            && owner.sort.is_person()
            && owned.args.last().is_some_and(|last| last.op == "NOUN");
        match thing.head.map(|head| &self.lattice.tokens[head]) {
            Some(head) if is_other && !self.is_listed_tie(head, owner) => {
                self.barred(owned, "{} is another person, and in no list")
            }
            _ => Ok(Referent {
                sort: if thing.sort == Sort::Amount { Sort::Thing } else { thing.sort },
                ..thing
            }),
        }
    }

    fn list_of(&self, who: Who) -> Option<Category> {
        if let Who::Value(value) = who { Some(value.category) } else { None }
    }

    /// Whether the lists hold each row's mother, client or the like.
    fn is_listed_tie(&self, noun: &Token, of: Referent) -> bool {
        let own = self.list_of(of.who).filter(|_| of.sort == Sort::Name);
        let is_converse = |word: &Token| {
            CONVERSES.iter().any(|[a, b]| {
                noun.is_form_of(a) && word.is_form_of(b) || noun.is_form_of(b) && word.is_form_of(a)
            })
        };
        let mut others = self.setting.puzzle.categories().filter(|&category| Some(category) != own);
        let has_two = self.setting.lists_of(Holds::Names).count() > 1;
        others.any(|category| {
            self.setting.heading(category).is_called(noun)
                && (has_two || Some(category) != self.setting.names())
        }) || own.is_some_and(|own| self.setting.heading(own).name.iter().any(is_converse))
            || own.is_some_and(|own| {
                self.setting.heading(own).name.iter().any(|word| word.is_form_of("family couple"))
            }) && !self
                .setting
                .heading(own.unwrap_or(Category::at(0)))
                .name
                .iter()
                .any(|word| word.is_form_of("name"))
            || has_two
                && own.is_some()
                && (!noun.has(KIN) || own != self.setting.names() || self.setting.is_familiar(noun))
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
        let has_two = self.setting.lists_of(Holds::Names).count() > 1;
        let is_named = [subject, object].iter().any(|found| found.sort == Sort::Name);
        let is_kin =
            |noun: &Token| verb.is_none() && (noun.has(KIN) || has_two) && self.is_listed_tie(noun, object);
        match () {
            () if subject.who.is_rival_of(object.who) => {}
            () if head(subject).is_some_and(is_kin) => return Ok(same),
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
                self.assume(
                    verb.map_or(tree.words.start, |verb| verb.words.start)..tree.words.end,
                    "describes one person",
                );
                return Ok(same);
            }
            () => {}
        }
        let why = "{} is another person, and the lists hold no such tie";
        if traits & MEET != 0 && !has_two && !context.is_denied {
            Ok(Logic::and([
                same.negated(),
                self.set_aside(tree, &why.replace("{}", &self.quoted(tree.words.clone())), true),
            ]))
        } else {
            self.barred(tree, why)
        }
    }
}
