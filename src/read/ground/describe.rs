//! What one noun phrase says of its row, with its determiner and all that narrows it.

use std::cell::RefCell;

use itertools::Itertools;

use super::logic::{Logic, Who};
use super::noun::Role;
use super::state::{Context, Ground, Grounded, Referent, Severity, Sort};
use crate::puzzle::Value;
use crate::read::grammar::{Node, Tree};
use crate::read::lexicon::dictionary::{AGENT, DWELL, HOME, NUMERAL, PERSON, STEP, is_thing};
use crate::read::lexicon::frame::{ALONE, HEAD, OWNED};
use crate::read::lexicon::kinds;
use crate::read::lexicon::lattice::Sense;
use crate::read::lexicon::measure::{LEVEL, Unit, WHEN};
use crate::read::lexicon::token::{Token, Tokens};
use crate::read::setting::heading::Holds;
use crate::read::setting::scale::Scale;

/// "The oldest next to Ben" need not be the oldest of all.
pub const RANKED_AMONG: &str = "{} ranks only some of them, which is not read";

pub struct Description {
    /// What picks the row out, and so is taken for granted.
    pub fixed: Logic,
    /// What may as well belong to the verb, as "on Monday" does in "did not buy the lamp on Monday".
    pub loose: Logic,
    pub referent: Referent,
    /// Whether it is narrowed by a clause that names nothing listed.
    pub is_vague: bool,
}

impl Ground<'_> {
    pub fn describe(&mut self, tree: &Tree, row: Who, role: Role, context: Context) -> Grounded<Description> {
        let [determiner, nominal, modifiers @ ..] = &tree.args[..] else { return self.misfit(tree) };
        let (is_bare, has_noun) = (determiner.op == Node::Bare, nominal.has(Node::NOUN));
        let is_ranked = nominal.args.iter().any(|word| word.op == Node::Nth);
        // "The one" is nobody, so what follows it is its own.
        let is_one = matches!(&nominal.args[..], [word] if word.op == Node::FIGURE && self.token(word).entry.count == Some((1, false)));
        if determiner.op == Node::The
            && (is_one || modifiers.is_empty() && nominal.args.iter().all(Tree::is_nil))
        {
            return self.misfit(tree);
        }
        // One who is "not the only one next to Ben" is next to him.
        if context.is_denied && determiner.op == Node::Sole {
            return self.unlisted(tree, "a denial of {} is not understood");
        }
        // "At least" bounds what follows it.
        if is_bare && self.token(tree).is("least most") && self.before(tree.words.start).has_word("at") {
            return self.misfit(tree);
        }
        // "A second helping" is not ranked, as "the second" is.
        if determiner.op == Node::A && is_ranked && has_noun && !self.nouns(nominal).has_trait(STEP) {
            return self.misfit(tree);
        }
        // "A fortnight" is an amount, and no name for a row.
        let is_measured = |unit: &Unit| {
            let is_its = |scale: &Scale| {
                scale.dimensions & WHEN == 0 && scale.unit.is_some_and(|own| own.family == unit.family)
            };
            self.setting.scales.iter().any(is_its)
        };
        if determiner.op == Node::A
            && self.is_step(tree)
            && self.token(nominal).entry.unit.is_some_and(is_measured)
        {
            return self.unlisted(tree, "{} is in no list");
        }
        // "The day after" and "a year older" are gaps, by rules of their own.
        if let Some(post) = modifiers
            .first()
            .filter(|post| post.op == Node::Relation && post.words.start == nominal.words.end)
            && self.is_step(tree)
            && match determiner.op {
                Node::The => self
                    .direction(&post.args[0])
                    .is_ok_and(|own| own.extent.is_none() && own.way.best & (WHEN | LEVEL) != 0),
                _ => {
                    let is_bare = !context.has_preposition
                        && context.verb.is_none_or(|verb| {
                            self.token(verb).is_form_of("be") || self.token(verb).has(DWELL)
                        });
                    role != Role::Subject && self.token(nominal).entry.unit.is_some()
                        || role == Role::Object && is_bare
                }
            }
        {
            return self.misfit(tree);
        }
        // "The number of people before Ana" is no row.
        let is_number =
            nominal.args.last().is_some_and(|last| last.op == Node::NOUN && self.token(last).has(NUMERAL));
        if is_number && modifiers.iter().any(|post| post.has(Node::Relation)) {
            return self.unlisted(tree, "{} is a count, and no row");
        }
        // "The oldest of the women"
        let range = modifiers.first().filter(|post| {
            post.op == Node::Pair
                || is_ranked
                    && post.op == Node::Phrase
                    && ["of", "among"].contains(&self.token(post).entry.base)
        });
        let among = range.and_then(|post| self.range_of(post.args.last().unwrap_or(post)));
        if range.is_some_and(|post| post.op == Node::Pair) && among.as_ref().map(Vec::len) != Some(2) {
            return self.unknown(tree);
        }
        let modifiers = &modifiers[usize::from(among.is_some())..];

        let some = among.as_deref().filter(|rows| rows.len() < self.setting.puzzle.size());
        let (is_owned, is_indefinite) =
            (determiner.op == Node::Owned, matches!(determiner.op, Node::A | Node::All));
        let mut fixed =
            vec![self.nominal(nominal, row, some, Context { is_owned, is_indefinite, ..context })?];
        let mut referent = self.referent(nominal, fixed[0].pin(row).unwrap_or(row), is_bare);
        let head = referent.head;
        if is_owned {
            fixed.push(self.owned(&determiner.args[0], nominal, referent, row, role, context)?);
        }
        let is_linked = role == Role::Object && self.full_verb(context).is_some();
        let has_agent = is_linked && context.subject.is_some_and(|subject| subject.sort.is_person());
        let (mut loose, mut is_vague, mut is_narrowed) = (Vec::new(), false, false);
        let is_counted = context.is_counted && determiner.op == Node::A;
        for (at, modifier) in modifiers.iter().enumerate() {
            let inner = Context { describes: true, is_counted, ..Context::of(referent) };
            match (modifier.op, &modifier.args[..]) {
                (Node::Own, [owned])
                    if owned.args.is_empty() && self.lattice.named(modifier.words.end).is_some() =>
                {
                    return self.misfit(tree);
                }
                (Node::Own, [owned]) => {
                    let is_unnamed = fixed.iter().all(|part| *part == Logic::Idle);
                    if is_unnamed && role == Role::Object && referent.sort.is_person() {
                        return self.unlisted(nominal, "{} is in no list");
                    }
                    let context = Context { is_owned: !is_unnamed, ..context };
                    fixed.push(self.nominal(owned, row, None, context)?);
                    let thing = self.possession(referent, owned)?;
                    // "The day's best"
                    for noun in referent.head.filter(|_| is_unnamed).into_iter().chain(thing.head) {
                        self.note(noun, OWNED, referent);
                    }
                    referent = thing;
                }
                (Node::Aside, _) => self.asides.push(modifier.words.clone()),
                (Node::Remark, [remark]) => {
                    let said = self.remark(modifier, remark, row, Context { describes: false, ..inner })?;
                    // A remark does not say who "the magician" is, or where "the attic" is.
                    if fixed == [Logic::Idle]
                        && determiner.op == Node::The
                        && said != Logic::Idle
                        && said.pin(row).is_none()
                    {
                        return self.unlisted(nominal, "{} is in no list");
                    }
                    // Between "a" and its row, a remark would be denied along with the rest.
                    let known = Logic::and([&fixed[..], &loose[..]].concat()).pin(row);
                    let known = known.filter(|pin| pin.known().is_some());
                    fixed.push(known.map_or(said.clone(), |pin| self.grant(said.put(row, pin))));
                }
                (Node::Who | Node::Whose, _) => {
                    if referent.sort == Sort::Any && self.token(modifier).has(PERSON) {
                        referent.sort = Sort::Person;
                    }
                    let said = self.predicate(modifier, row, Context { subject: Some(referent), ..inner })?;
                    // A verb alone is more likely cut off from its words than a description.
                    if said == Logic::Idle && modifier.words.len() == 2 {
                        return self.misfit(modifier);
                    }
                    is_narrowed |= said != Logic::Idle && said.pin(row).is_none();
                    fixed.push(self.stated(modifier, said)?);
                }
                _ => {
                    // A name needs no participle to narrow it, and what is so "when ..." is not denied with the verb.
                    let is_of_name = referent.sort == Sort::Name && role == Role::Subject;
                    // In "behind Ben for stamps", the errand is the subject's.
                    let is_errand = modifier.op == Node::Infinitive || self.token(modifier).is("for");
                    if modifier.op == Node::Verb && is_of_name
                        || is_errand && referent.sort == Sort::Name && role == Role::Reference
                        || modifier.op == Node::Meanwhile && is_linked && context.is_denied
                    {
                        return self.misfit(tree);
                    }
                    let said = self.predicate(modifier, row, Context { has_agent, ..inner })?;
                    // "The first to finish" is whoever is first, but "jars to sell" may be any.
                    if modifier.op == Node::Infinitive && !is_ranked {
                        self.stated(modifier, said.clone())?;
                    }
                    // "The left of Ben" is a relation, and no place of Ben's.
                    if at == 0 && among.is_none() && range.is_some() && !has_noun && said != Logic::Idle {
                        return self.misfit(tree);
                    }
                    is_narrowed |= said != Logic::Idle && !matches!(said.pin(row), Some(Who::Value(_)));
                    is_vague |= said == Logic::Idle && !matches!(modifier.op, Node::Nil | Node::Phrase);
                    if is_linked && !referent.sort.is_person() { &mut loose } else { &mut fixed }.push(said);
                }
            }
        }
        if is_narrowed && is_ranked && !is_bare && !nominal.has(Node::VALUE) {
            return self.unlisted(tree, RANKED_AMONG);
        }
        let (fixed, loose) = (Logic::and(fixed), Logic::and(loose));
        // "The three middle houses" are more than one.
        if Logic::and([fixed.clone(), loose.clone()]).has_rivals(row)
            || determiner.op == Node::All
                && fixed.pin(row).is_some()
                && !self.token(&determiner.args[0]).is("one")
        {
            return self.misfit(tree);
        }
        let axis =
            |logic: &Logic| logic.pin(row).and_then(Who::known).map(|known| known.0).or(logic.axis_of(row));
        referent.axis = axis(&fixed).or(axis(&loose));
        if let Some(noun) =
            head.filter(|_| fixed != Logic::Idle && modifiers.iter().any(|post| post.op != Node::Own))
        {
            self.note(noun, HEAD, Referent { axis: None, ..referent });
        }
        // Only what is pointed at is a mere name for its row. To be "a guest at ..." or "no match for ..." says more, and
        // "$20 tops" is no top.
        let is_of_person = context.subject.is_some_and(|subject| subject.sort.is_person());
        let is_role = referent.sort.is_person() || is_of_person && !is_linked && !context.has_preposition;
        let is_said = is_linked && fixed == Logic::Idle
            || determiner.op == Node::A && is_role && !nominal.has(Node::VALUE)
            || is_bare && nominal.has(Node::VALUE) && self.is_amount(referent);
        if let Some(noun) = head.filter(|_| role == Role::Object && is_said) {
            // "Her trip" is her own doing, but "her seed" may come from anywhere.
            let is_event = is_owned && !is_thing(&self.lattice.tokens[noun].text);
            self.note(noun, if is_event { OWNED } else { ALONE }, referent);
        }
        Ok(Description { fixed, loose, referent, is_vague })
    }

    /// Whether a noun phrase has for its noun one step or unit: "the day", "a year".
    pub fn is_step(&self, tree: &Tree) -> bool {
        let noun = tree
            .args
            .get(1)
            .filter(|nominal| tree.op == Node::Np && nominal.words.len() == 1 && nominal.has(Node::NOUN));
        noun.map(|noun| self.token(noun))
            .is_some_and(|noun| !noun.is_plural() && (noun.is_step() || noun.entry.unit.is_some()))
    }

    /// What a remark adds. One that says nothing of the lists is left for `account` to set aside.
    fn remark(&mut self, whole: &Tree, remark: &Tree, row: Who, context: Context) -> Grounded {
        match self.predicate(remark, row, context) {
            Err(fault) if fault.severity > Severity::Unlisted => Err(fault),
            Err(_) | Ok(Logic::Idle) => {
                self.asides.push(whole.words.clone());
                Ok(Logic::Idle)
            }
            said => said,
        }
    }

    /// The rows that a superlative picks from.
    fn range_of(&mut self, tree: &Tree) -> Option<Vec<Who>> {
        let rows = RefCell::new(None);
        let found = self.members(tree, &|_, members| {
            rows.replace(Some(members.to_vec()).filter(|rows| rows.iter().all(|row| row.known().is_some())));
            Ok(Logic::Constant(true))
        });
        found.ok().and(rows.into_inner())
    }

    pub fn referent(&self, nominal: &Tree, who: Who, is_bare: bool) -> Referent {
        let Some(last) = nominal.args.iter().rfind(|word| !word.is_nil()) else { return who.into() };
        let (head, plain) = (self.token(last), Referent::from(who));
        let holds = |value: &Value| self.setting.heading(value.category).holds;
        let is_of_people = |value: &Value| holds(value) != Holds::Other;

        let sort = match (last.op, &self.lattice.senses[last.sense]) {
            (Node::VALUE, Sense::Named(named)) => match named.values.iter().map(holds).all_equal_value() {
                Ok(Holds::Names | Holds::Surnames) => Sort::Name,
                _ if !is_bare && named.values.iter().all(is_of_people) => Sort::Person,
                _ if self.is_amount(plain) => Sort::Amount,
                _ => Sort::Thing,
            },
            (Node::FIGURE, _) if self.nouns(nominal).has_trait(HOME) => Sort::Home,
            (Node::FIGURE | Node::Amount, _) => Sort::Amount,
            (Node::NOUN, _) if head.is_plural() && nominal.has(Node::FIGURE) => Sort::Amount,
            // A blazer is no person.
            (Node::NOUN, _) if head.has(AGENT) && kinds::of_word(head) == ["Clothes"] => Sort::Any,
            (Node::NOUN, _) if head.has(PERSON) => Sort::Person,
            (Node::NOUN, _) if head.has(HOME) && self.setting.places.is_some() => Sort::Home,
            (Node::NOUN, _) if is_bare && nominal.has(Node::FIGURE) => Sort::Amount,
            (Node::NOUN, _) => Sort::Thing,
            _ => Sort::Any,
        };
        let is_plural = self.tokens_of(last).last().is_some_and(Token::is_plural);
        Referent { sort, head: (last.op == Node::NOUN).then_some(last.words.start), is_plural, ..plain }
    }

    fn is_amount(&self, found: Referent) -> bool {
        self.scales_of(found.axis).any(|scale| !scale.is_place)
    }
}
