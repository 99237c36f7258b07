//! Relations between two rows: whether some words state one, and of which rows.

use std::rc::Rc;

use super::logic::{Logic, Table, Who};
use super::noun::Role;
use super::state::{Context, Ground, Grounded, Referent};
use crate::read::grammar::{Class, Node, Tree};
use crate::read::lexicon::dictionary::{COLUMN, HOME, PERSON, ROW, STEP};
use crate::read::lexicon::token::{Token, Tokens};
use crate::read::scene::Kind;

impl Ground<'_> {
    pub fn relation(&mut self, tree: &Tree, row: Who, context: Context) -> Grounded {
        let [relation, other, margin @ ..] = &tree.args[..] else { return self.misfit(tree) };
        // In "Ana left after buying the lamp", it is Ana who bought it.
        if let [doer, _, deed] = &other.args[..]
            && doer.op == Node::Doer
            && context
                .subject
                .is_some_and(|subject| subject.sort.is_person() && subject.who.known().is_some())
        {
            return self.predicate(deed, row, context);
        }
        // "Three from the right" may count the last place or not.
        if relation.op == Node::Distance && !relation.has(Node::NOUN) && other.has(Node::Nth) {
            return self.unlisted(tree, "{} may count the place at the end, or not");
        }
        // "More than A or B" may well mean more than both.
        let is_open =
            |or: &Tree| or.op == Node::Or && or.args[1].is_nil() && or.words.start == other.words.start;
        if relation.has(Node::Leaf(Class::More)) && !context.is_denied && other.find(&is_open).is_some() {
            return self.fatal(&other.words, "{} may mean one of them, or both");
        }
        // In "before Ben and the day after Cleo", the "and" joins two relations.
        let is_relation = |part: &Tree| matches!(&part.args[..], [_, nominal, post] if nominal.args.is_empty() && post.op == Node::Relation);
        if other.op == Node::And && other.args[1..].iter().any(is_relation) {
            return self.misfit(tree);
        }
        if self.is_having(relation, other, context) {
            return self.link(row, None, other, Context { verb: None, ..context });
        }
        let holds = self.related(relation, margin.first().filter(|margin| !margin.is_nil()), context)?;
        let inner =
            Context { verb: None, group: None, subject: context.subject.or(Some(row.into())), ..context };
        self.noun_phrase(other, Role::Reference, inner, &|_, other| Ok(holds(row, other.who)))
    }

    /// Whether a verb that compares is here the verb of a list: "follows golf", "each defeated a different monster".
    fn is_having(&self, relation: &Tree, other: &Tree, context: Context) -> bool {
        let verb = relation.find(&|node| node.op == Node::Leaf(Class::Passes));
        let value =
            other.args.get(1).and_then(|nominal| nominal.args.last()).filter(|word| word.op == Node::VALUE);
        let (Some(verb), Some(named)) = (verb, value.and_then(|word| self.lattice.named(word.words.start)))
        else {
            return false;
        };
        let (subject, object) = (context.subject, Who::Value(named.values[0]));
        let is_its_verb = |found: Referent| {
            self.heading_of(found).is_some_and(|heading| heading.pull(self.token(verb)) > 0)
        };
        subject.is_none_or(|subject| !subject.who.is_rival_of(object))
            && subject.into_iter().chain([object.into()]).any(is_its_verb)
    }

    /// A relation, for any two rows.
    pub fn related(
        &mut self,
        tree: &Tree,
        margin: Option<&Tree>,
        context: Context,
    ) -> Grounded<Box<dyn Fn(Who, Who) -> Logic>> {
        let (inner, is_same) = if tree.op == Node::Flip { (&tree.args[0], false) } else { (tree, true) };
        if inner.op == Node::Same && self.is_of_one_row(&inner.args[0]) {
            return Ok(Box::new(
                move |a, b| if is_same { Logic::Same(a, b) } else { Logic::Same(a, b).negated() },
            ));
        }
        let table = Rc::new(self.table(tree, margin, context)?);
        if table.is_empty() {
            return self.unlisted(tree, "{} fits no two of the listed values");
        }
        if let Some(vacant) =
            self.setting.scene.vacant.filter(|_| tree.op == Node::Apart && !self.counts_places(&tree.args[0]))
        {
            return match self.setting.kind() {
                Some(Kind::Circle | Kind::Rows(_)) => {
                    self.unlisted(tree, "beside a vacant place, {} is read only in one line")
                }
                _ => Ok(Box::new(move |a, b| past_vacancy(&table, Who::Value(vacant), a, b))),
            };
        }
        Ok(Box::new(move |a, b| Logic::pair(&table, a, b)))
    }

    /// Whether the words count places, and not those who are in them.
    pub fn counts_places(&self, words: &Tree) -> bool {
        self.tokens_of(words).has_trait(STEP)
    }

    /// Whether "the same ..." means the same row: the same house, or the same day where each has its own.
    pub fn is_of_one_row(&self, what: &Tree) -> bool {
        let words = self.tokens_of(what);
        let is_lane = matches!(self.setting.kind(), Some(Kind::Rows(_))) && words.has_trait(ROW | COLUMN)
            || self.part_of_dates(what).is_some();
        let is_own = |noun: &Token| {
            noun.has(PERSON | HOME)
                || noun.is_place() && !noun.has(ROW | COLUMN)
                || self.setting.vocabulary.headings.contains(noun.root())
        };
        what.is_nil() || !is_lane && self.nouns(what).next_back().is_some_and(is_own)
    }
}

/// The relation as it is once the vacant place is closed up.
fn past_vacancy(table: &Table, vacant: Who, a: Who, b: Who) -> Logic {
    let size = table.partners.len();
    let case = |gap: usize| {
        let closed = |at: usize| at - usize::from(at > gap);
        let own = Table::new(table.axis, size, table.shape, |a, b| {
            a != gap && b != gap && table.holds(closed(a), closed(b))
        });
        (!own.is_empty())
            .then(|| Logic::and([Logic::Same(vacant, table.axis.who(gap)), Logic::pair(&Rc::new(own), a, b)]))
    };
    Logic::or((0..size).filter_map(case))
}
