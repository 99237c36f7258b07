//! People: pronouns, the sexes, and words that tie one person to another.

use itertools::Itertools;

use super::logic::{Logic, Who};
use super::noun::{Role, Then};
use super::state::{Context, Ground, Grounded, Memory, Referent, Sort};
use crate::puzzle::{Category, Set};
use crate::read::chart::Tree;
use crate::read::draft::{Doubt, Usual};
use crate::read::lexicon::dictionary::{
    AGENT, FEMALE, HOME, KIN, LOADED, MALE, MEET, NAMING, NOUN, PERSON, STEP, TASTE, VERB, WATCH, root,
};
use crate::read::lexicon::token::Token;
use crate::read::setting::heading::Holds;
use crate::read::setting::scale::Axis;

/// Each is to the other as the other is to it.
const CONVERSES: [[&str; 2]; 7] = [
    ["mother father parent mum mom dad", "son daughter child children kid baby"],
    ["wife wives bride", "husband groom"],
    ["girlfriend", "boyfriend"],
    ["aunt uncle", "niece nephew"],
    ["teacher tutor instructor professor mentor coach", "student pupil trainee apprentice"],
    ["doctor dentist physician therapist", "patient"],
    ["lawyer agent stylist", "client"],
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

    /// Those that a pronoun could stand for. An object counts only where no other mention is of the pronoun's sort.
    fn antecedents(
        &self,
        pronoun: &Token,
        memory: &Memory,
        role: Role,
        context: Context,
    ) -> Vec<Option<Referent>> {
        let is_free = |found: &Referent| {
            role != Role::Reference || context.subject.is_none_or(|subject| found.who != subject.who)
        };
        let is_alike = |found: &Referent| match () {
            () if pronoun.has(FEMALE | MALE) => found.sort.is_person() || found.sort == Sort::Any,
            () if pronoun.is("they them their") => found.is_plural,
            () => !pronoun.is("it its") || !found.sort.is_person(),
        };
        let mentions = memory.mentions.iter().copied().filter(|found| found.as_ref().is_none_or(is_free));
        let objects = memory
            .objects
            .iter()
            .filter(|found| is_free(found) && is_alike(found))
            .map(|found| Some(*found))
            .collect_vec();
        if !objects.is_empty() && !mentions.clone().any(|found| found.as_ref().is_none_or(is_alike)) {
            return objects;
        }
        // A thing stands for its owner: "The lamp cost $5, and she was pleased".
        let is_owned = |found: &Referent| {
            let is_proper = self.name(found.who).starts_with(char::is_uppercase)
                && found.who.index(Axis::List(Category::at(0))).is_some();
            !context.describes && (self.setting.names().is_some() || is_proper)
        };
        mentions
            .filter(|found| {
                found
                    .as_ref()
                    .is_none_or(|found| !pronoun.has(FEMALE | MALE) || is_alike(found) || is_owned(found))
            })
            .collect()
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
        let memory = if self.memory.mentions.is_empty() { self.earlier } else { &self.memory };
        let mut mentions = self.antecedents(token, memory, role, context);
        // In "It was not Ana who sang it", no thing has been mentioned since the last sentence.
        let has_noun = || {
            (self.words.start..word.words.start)
                .any(|at| self.lattice.tokens[at].has(NOUN) && self.lattice.named(at).is_none())
        };
        let is_of_people =
            token.is("it") && mentions.iter().flatten().all(|found| found.sort.is_person()) && !has_noun();
        if mentions.is_empty() && role == Role::Reference
            || is_of_people && role == Role::Object && !self.earlier.mentions.is_empty()
        {
            mentions = self.antecedents(token, self.earlier, role, context);
        }
        if token.is("we you") || mentions.is_empty() {
            return Ok(None);
        }
        let mentions = mentions.into_iter().collect::<Option<Vec<_>>>().unwrap_or_default();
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
        let is_own = role == Role::Object
            && (token.is("it them") && self.follows(tree, "for on with in") || token.is("his hers theirs"))
            && !context.verb.is_some_and(|verb| {
                self.token(verb).entry.base == "be" && !self.follows(tree, "for on with in at")
            });
        if is_own {
            return Ok(Logic::Idle);
        }
        let is_impersonal = token.is("they")
            && (context.describes || self.earlier.mentions.is_empty() && self.memory.mentions.len() != 1);
        // With no list of people, one who does everything may have a name: "Ana found the shell that she bought".
        let is_impersonal = is_impersonal
            || token.is("he she")
                && !self.setting.has_people()
                && (context.describes || self.memory.mentions.contains(&None));
        let found = if is_impersonal { None } else { self.antecedent(word, role, context)? };
        let Some(found) = found else {
            let row = self.variable(tree)?;
            return if role == Role::Subject {
                self.agent(tree, row, true, then)
            } else {
                self.unlisted(tree, "it is not clear who {} is")
            };
        };
        // "Ana saw a lamp and bought it"
        if role == Role::Object && token.is("it") && found.sort.is_person() {
            return if context.subject.is_some_and(|subject| subject.who == found.who) {
                Ok(Logic::Idle)
            } else {
                self.unlisted(tree, "it is not clear what {} is")
            };
        }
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
            let sort = if self.token(word).is("its")
                || owner.sort == Sort::Thing
                    && self.setting.names() != self.list_of(owner.who)
                    && self.name(owner.who).starts_with(char::is_uppercase)
            {
                Sort::Thing
            } else {
                Sort::Person
            };
            self.possession(Referent { sort, ..owner }, nominal)?;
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
            && owned.args.iter().rfind(|word| !word.is_nil()).is_some_and(|last| last.op == "NOUN");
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
        is_favorite
            || is_of_converse
            || others.any(|category| {
                let heading = self.setting.heading(category);
                (heading.is_called(noun)
                    || noun.has(AGENT) && heading.holds == Holds::Other && heading.uses(noun))
                    && (has_two || Some(category) != self.setting.names())
            })
            || own.is_some_and(|own| self.setting.heading(own).name.iter().any(is_converse))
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
