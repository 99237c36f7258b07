//! People: pronouns and the sexes.

use itertools::Itertools;

use super::logic::{Logic, Who};
use super::noun::{Role, Then};
use super::state::{Context, Ground, Grounded, Memory, Referent, Sort};
use crate::puzzle::Set;
use crate::read::draft::{Doubt, Usual};
use crate::read::grammar::Tree;
use crate::read::lexicon::dictionary::{
    AGAINST, FEMALE, FORMER, KIN, LATTER, MALE, NEUTER, PLURAL, POSSESSIVE, SPEAKER,
};
use crate::read::lexicon::frame::OWNED;
use crate::read::lexicon::token::Token;
use crate::read::setting::scale::Axis;

impl Ground<'_> {
    /// That the row is of the word's sex. Where that rests on first names, it is a doubt.
    pub fn of_sex(&mut self, word: &Tree, row: Who, is_indefinite: bool) -> Grounded {
        let unknown = |ground: &Self| ground.unlisted(word, "it is not said who is {}");
        let Some(sexes) = self.setting.sexes() else {
            let matters = is_indefinite && self.setting.tells_sexes_apart();
            return if matters { unknown(self) } else { Ok(Logic::Idle) };
        };
        // "The mother of Bill" may be no more than a way to name Bill's row.
        if sexes.is_guess && self.token(word).has(KIN) {
            return Ok(Logic::Idle);
        }
        if sexes.is_guess && is_indefinite {
            if (sexes.female | sexes.male).len() < self.setting.puzzle.size() {
                return unknown(self);
            }
            self.assume(word.words.clone(), "goes by the sex that a first name suggests");
        } else if sexes.is_guess {
            let readings = ["anybody", "the sex that a first name suggests"];
            let doubt = Doubt::new(&self.token(word).text, self.span(word), readings, Usual::Silent);
            if self.choose(Doubt { family: Some("sex"), ..doubt }) == 0 {
                return Ok(Logic::Constant(true));
            }
        }
        let other = if self.token(word).has(FEMALE) { sexes.male } else { sexes.female };
        Ok(Logic::among(row, Axis::List(sexes.category), Set::below(self.setting.puzzle.size()) - other))
    }

    fn could_be(&self, pronoun: &Token, who: Who) -> bool {
        let sexes = self.setting.sexes().filter(|_| pronoun.has(FEMALE | MALE));
        sexes.is_none_or(|sexes| {
            let other = if pronoun.has(FEMALE) { sexes.male } else { sexes.female };
            who.index(Axis::List(sexes.category)).is_none_or(|index| !other.contains(index))
        })
    }

    /// Those that a pronoun could stand for. An object counts only where no other mention is surely of the pronoun's sort.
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
            () if pronoun.has(PLURAL) => found.is_plural,
            () => !pronoun.has(NEUTER) || !found.sort.is_person(),
        };
        let mentions = memory.mentions.iter().copied().filter(|found| found.as_ref().is_none_or(is_free));
        let mut objects = memory
            .objects
            .iter()
            .copied()
            .filter(|found| is_free(found) && is_alike(found))
            .map(Some)
            .peekable();
        if objects.peek().is_some() && !mentions.clone().any(|found| found.as_ref().is_none_or(is_alike)) {
            // A noun for a person may be a thing's too: a coach, a cooker.
            let may_be_it = |found: &Referent| pronoun.has(NEUTER) && found.sort == Sort::Person;
            return objects.chain(mentions.filter(|found| found.as_ref().is_some_and(may_be_it))).collect();
        }
        // A thing stands for its owner: "The lamp cost $5, and she was pleased".
        let is_owned = |found: &Referent| {
            let head =
                found.head.filter(|_| std::ptr::eq(memory, &self.memory)).map(|at| &self.lattice.tokens[at]);
            let is_of_rows = head.is_some_and(|head| self.setting.headings[0].is_called(head));
            !context.describes && (self.setting.names().is_some() || is_of_rows)
        };
        let fits = |found: &Referent| !pronoun.has(FEMALE | MALE) || is_alike(found) || is_owned(found);
        mentions.filter(|found| found.as_ref().is_none_or(fits)).collect()
    }

    /// Whom a pronoun stands for. `None` if nobody has been mentioned.
    fn antecedent(&mut self, word: &Tree, role: Role, context: Context) -> Grounded<Option<Referent>> {
        let token = self.token(word);
        if token.has(SPEAKER) {
            let speaker = self.memory.speaker.or(self.earlier.speaker);
            return Ok(speaker.map(|who| Referent { sort: Sort::Name, ..who.into() }));
        }
        let mut mentions = self.antecedents(token, self.latest(), role, context);
        if mentions.is_empty() && role == Role::Reference {
            mentions = self.antecedents(token, self.earlier, role, context);
        }
        if mentions.is_empty() {
            return Ok(None);
        }
        let mentions = mentions.into_iter().collect::<Option<Vec<_>>>().unwrap_or_default();
        let mut mentions = mentions.into_iter().unique_by(|found| found.who).collect_vec();
        if mentions.len() > 1 {
            mentions.retain(|found| self.could_be(token, found.who));
        }
        match mentions[..] {
            [former, latter] if token.has(FORMER | LATTER) => {
                Ok(Some(if token.has(FORMER) { former } else { latter }))
            }
            _ if token.has(FORMER | LATTER) => self.unknown(word),
            [only] => Ok(Some(Referent { head: None, ..only })),
            [_, _, ..] if !token.has(PLURAL) || mentions.iter().all(|found| found.is_plural) => {
                let readings = mentions.iter().map(|found| self.name(found.who));
                let doubt = Doubt::new(&token.text, token.span, readings, Usual::First);
                Ok(Some(Referent { head: None, ..mentions[self.choose(doubt.local())] }))
            }
            [] if role == Role::Subject && !self.memory.mentions.is_empty() => {
                self.fatal(&word.words, "it is not clear who {} is")
            }
            _ => self.unknown(word),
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
        // "Ana paid $5 for it" and "Ana took hers" speak of what the subject has anyway.
        let is_had = self.full_verb(context).is_some_and(|verb| self.traits(verb) & AGAINST == 0)
            && context.subject.is_some_and(|subject| subject.sort.is_person());
        let is_thing = |found: &Option<Referent>| found.is_some_and(|found| !found.sort.is_person());
        let has_thing = self.memory.mentions.iter().chain(&self.earlier.mentions).any(is_thing);
        let is_own = token.has(POSSESSIVE) || token.has(NEUTER | PLURAL) && !has_thing;
        if role == Role::Object && is_had && is_own {
            return Ok(Logic::Idle);
        }
        // "In house 1 they drink tea". With no list of people, one who does everything may have a name too.
        let is_impersonal = match token.has(PLURAL) {
            true => context.describes || self.earlier.mentions.is_empty() && self.memory.mentions.len() != 1,
            false => token.has(FEMALE | MALE) && !self.setting.has_people() && context.describes,
        };
        let found = if is_impersonal { None } else { self.antecedent(word, role, context)? };
        let Some(found) = found else {
            let row = self.variable(tree)?;
            // "It drives Ana mad that ..." has no agent.
            let is_agent = role == Role::Subject && !token.has(NEUTER);
            return if is_agent { self.agent(tree, row, true, then) } else { self.unknown(tree) };
        };
        if role == Role::Object && token.has(NEUTER) && found.sort.is_person() {
            return self.unlisted(tree, "it is not clear what {} is");
        }
        let is_told = token.has(FEMALE | MALE) && found.sort != Sort::Name;
        let sex = if is_told { self.of_sex(word, found.who, false)? } else { Logic::Idle };
        self.asides.extend(tree.args[1..].iter().map(|remark| remark.words.clone()));
        let granted = self.grant(sex);
        if self.memory.mentions.is_empty() {
            self.memory.mentions.push(Some(found));
        }
        let sort = if is_told { Sort::Person } else { found.sort };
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
        let is_own_name =
            self.setting.names().is_some_and(|names| owner.who.index(Axis::List(names)).is_some());
        let is_told = self.token(word).has(FEMALE | MALE)
            && (matches!(owner.sort, Sort::Person | Sort::Any) || owner.sort == Sort::Name && !is_own_name);
        let sex = if is_told { self.of_sex(word, owner.who, false)? } else { Logic::Idle };
        // In "the man who lost his hat", the fact would be lost with the idle noun.
        self.grant(sex);
        let is_proper = owner.sort == Sort::Thing && self.name(owner.who).starts_with(char::is_uppercase);
        let sort = if self.token(word).has(NEUTER) || is_proper { Sort::Thing } else { Sort::Person };
        if role == Role::Object {
            return Ok(Logic::Idle);
        }
        let thing = self.possession(Referent { sort, ..owner }, nominal)?;
        thing.head.into_iter().for_each(|noun| self.note(noun, OWNED, owner));
        Ok(Logic::Same(row, owner.who))
    }
}
