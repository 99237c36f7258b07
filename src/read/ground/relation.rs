//! Relations between two rows: whether some words state one, and of which rows.

use std::rc::Rc;

use super::logic::{Logic, Who};
use super::noun::Role;
use super::state::{Context, Fault, Ground, Grounded, Severity};
use crate::puzzle::Value;
use crate::read::chart::Tree;
use crate::read::lexicon::amount::{Amount, JOINERS, Kind as AmountKind};
use crate::read::lexicon::dictionary::{Ending, HOME, PASSES, PERSON, STEP, VERB};
use crate::read::lexicon::token::{Shape, Token};
use crate::read::scene::Kind;
use crate::read::setting::heading::Holds;

impl Ground<'_> {
    pub fn relation(&mut self, tree: &Tree, row: Who, context: Context) -> Grounded {
        if self.lacks_its_gap(tree, context) {
            return self.misfit(tree);
        }
        // In "Ana left after buying the lamp", it is Ana who bought it.
        let is_own_deed = self.token(&tree.args[1]).entry.ending == Ending::Ing
            && tree.args[1]
                .args
                .get(2)
                .is_some_and(|post| post.op == "verb" && tree.args[1].args[1].args.is_empty());
        if is_own_deed
            && context
                .subject
                .is_some_and(|subject| subject.sort.is_person() && subject.who.known().is_some())
        {
            return self.predicate(&tree.args[1].args[2], row, context);
        }
        // "Three from the right" may count the last place or not.
        let other = self.tokens(tree.args[1].words.clone());
        if tree.args[0].op == "distance"
            && matches!(other, [the, side, rest @ ..] if the.is("the") && side.is("left right") && rest.first().is_none_or(|next| next.is("and")))
        {
            return self.barred(tree, "{} may count the place at the end, or not");
        }
        // With no places, "the hive beside the lavender" is the lavender's own, and "next to" may be the same.
        if tree.args[0].op == "near" && self.setting.places.is_none() && self.is_site(&tree.args[1]) {
            match &*self.token(&tree.args[0]).text {
                "beside" | "alongside" | "adjoining" => return self.misfit(tree),
                "next" | "adjacent" => {
                    return self.barred(tree, "{} needs a row of places, and none is given");
                }
                _ => {}
            }
        }
        if self.is_having(tree, context) {
            return self.link(row, None, &tree.args[1], Context { verb: None, ..context });
        }
        let margin = tree.args.get(2).filter(|margin| !margin.is_nil());
        let holds = self
            .related(&tree.args[0], margin, context)
            .map_err(|fault| Fault { severity: fault.severity.max(Severity::Barred), ..fault })?;
        let inner = Context {
            verb: None,
            group: None,
            subject: Some(context.subject.unwrap_or(row.into())),
            ..context
        };
        self.noun_phrase(&tree.args[1], Role::Reference, inner, &|_, other| Ok(holds(row, other.who)))
    }

    /// Whether it starts at the "less" of "holds 8 TB less than", so that the gap was taken for something else.
    fn lacks_its_gap(&self, tree: &Tree, context: Context) -> bool {
        let (tokens, end) = (&self.lattice.tokens, tree.words.start);
        let is_gap = |start: usize| {
            let is_noun = |token: &Token| !token.is_closed() || token.is(JOINERS);
            Amount::read(&tokens[start..end]).is_some_and(|(amount, length)| {
                amount.kind == AmountKind::Plain && tokens[start + length..end].iter().all(is_noun)
            }) && !tokens[..start]
                .iter()
                .rev()
                .find(|last| last.shape == Shape::Word)
                .is_some_and(|last| last.is("the a an") || last.has(STEP) && !last.has(VERB))
                && !tokens[start].is("one a an")
        };
        let first = context.verb.map_or(self.words.start, |verb| verb.words.end);
        (self.token(tree).is_comparative() || self.token(tree).is("above below"))
            && (first.max(end.saturating_sub(6))..end).any(is_gap)
    }

    /// Whether it is a thing that is named by its value alone.
    fn is_site(&self, tree: &Tree) -> bool {
        let start = tree.words.start + usize::from(self.token(tree).is("the"));
        self.lattice.named(start).is_some_and(|named| {
            start + named.length == tree.words.end
                && named.values.iter().all(|value| self.setting.heading(value.category).holds == Holds::Other)
        })
    }

    /// Whether a verb that compares is here the verb of a list: "follows golf", "each defeated a different monster".
    fn is_having(&self, tree: &Tree, context: Context) -> bool {
        let (verb, object) = (self.token(tree), &tree.args[1]);
        let is_its_verb = |value: &Value| {
            let heading = self.setting.heading(value.category);
            let is_pastime = verb.is_form_of("follow")
                && heading.is("sport hobby")
                && self.setting.kind() == Some(Kind::Row);
            // Where each row is a match, its winner beat its loser.
            let is_of_losers = |list| {
                let name = &self.setting.heading(list).name;
                name.iter().any(|word| word.is_form_of("loser lose opponent challenger rival adversary"))
            };
            let lists = [Some(value.category), context.subject.and_then(|subject| self.list_of(subject.who))];
            let is_of_match = verb.is_form_of("beat defeat outplay trounce thrash")
                && lists.into_iter().flatten().any(is_of_losers);
            (is_pastime || is_of_match || heading.uses(verb))
                && context.subject.is_none_or(|subject| !subject.who.is_rival_of(Who::Value(*value)))
        };
        let start = object.words.start + usize::from(self.token(object).is("the a an"));
        verb.has(PASSES)
            && self.lattice.named(start).is_some_and(|named| {
                start + named.length == object.words.end && named.values.iter().all(is_its_verb)
            })
    }

    /// A relation, for any two rows.
    pub fn related(
        &mut self,
        tree: &Tree,
        margin: Option<&Tree>,
        context: Context,
    ) -> Grounded<Box<dyn Fn(Who, Who) -> Logic>> {
        let (inner, is_same) = if tree.op == "flip" { (&tree.args[0], false) } else { (tree, true) };
        if inner.op == "same" && self.is_of_one_row(&inner.args[0]) {
            return Ok(Box::new(
                move |a, b| if is_same { Logic::Same(a, b) } else { Logic::Same(a, b).negated() },
            ));
        }
        let table = Rc::new(self.table(tree, margin, context)?);
        Ok(Box::new(move |a, b| Logic::pair(&table, a, b)))
    }

    /// Whether "the same ..." means the same row: the same house, or the same day where each has its own.
    pub fn is_of_one_row(&self, what: &Tree) -> bool {
        let mut nouns = what.args.iter().filter(|word| word.op == "NOUN").map(|word| self.token(word));
        let is_lane = matches!(self.setting.kind(), Some(Kind::Rows(_)))
            && self
                .tokens(what.words.clone())
                .iter()
                .any(|word| word.is_form_of("row column side floor level tier"));
        what.is_nil()
            || !is_lane
                && nouns.next_back().is_some_and(|noun| {
                    noun.has(PERSON | HOME)
                        || noun.is_form_of("position place")
                        || self.setting.vocabulary.headings.contains(noun.root())
                })
    }
}
