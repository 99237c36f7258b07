//! What clues say of how values are spelt: their alphabetical order, and those that two lists share.

use std::rc::Rc;

use itertools::Itertools;

use super::logic::{Logic, Shape, Table, Who};
use super::noun::Role;
use super::state::{Context, Ground, Grounded};
use crate::puzzle::{Category, Value};
use crate::read::grammar::{Node, Tree};
use crate::read::lexicon::frame::OBJECT;
use crate::read::lexicon::token::Token;
use crate::read::setting::scale::Axis;

impl Ground<'_> {
    /// "Nobody's job matches his name", "Nobody borrowed the book that they lent".
    pub fn unlike(&mut self, tree: &Tree, sides: [&Tree; 2]) -> Grounded {
        let (a, b) = (self.list_called(sides[0])?, self.list_called(sides[1])?);
        let (puzzle, names) = (self.setting.puzzle, &self.setting.vocabulary.names);
        let last = |value: Value| names.spelling(value).last().map(Token::root);
        let pairs = puzzle.values_of(a).flat_map(|a| puzzle.values_of(b).map(move |b| (a, b)));
        let pairs = pairs.filter(|&(a, b)| last(a) == last(b)).collect_vec();
        // Where only some are spelt alike, the rest may match in a way that takes knowledge of the world.
        if a == b || pairs.len() != puzzle.size() {
            return self.unlisted(tree, "{} needs two lists with the same words in them");
        }
        for (side, list) in sides.into_iter().zip([a, b]).filter(|(side, _)| !side.has(Node::NOUN)) {
            self.note(side.args[0].words.start, OBJECT, Who::Value(list.value(0)).into());
        }
        Ok(Logic::and(pairs.into_iter().map(|(a, b)| Logic::Same(Who::Value(a), Who::Value(b)).negated())))
    }

    /// "By last name, Cy comes before Ada", "Ana's pet comes alphabetically after Ben's".
    pub fn alphabetical(&mut self, key: &Tree, first: &Tree, way: &Tree, second: &Tree) -> Grounded {
        let owned = first.args.iter().rfind(|part| part.op == Node::Own).map(|own| &own.args[0]);
        let Some(key) = key.args.iter().find(|part| !part.is_nil()).or(owned) else {
            return self.unlisted(first, "it is not clear by which list {} is put in alphabetical order");
        };
        let list = self.list_called(key)?;
        let words = self.setting.vocabulary.names.of_list(list);
        let is_before = |a: usize, b: usize| {
            words[a].iter().map(|word| &word.text).lt(words[b].iter().map(|word| &word.text))
        };
        let last = |at: usize| words[at].last().map(|word| &word.text);
        // "The Tempest" and "Ana Roy" may be filed under either word.
        if (0..words.len()).tuple_combinations().any(|(a, b)| is_before(a, b) != (last(a) < last(b))) {
            return self.unlisted(key, "it is not clear which word of each value {} is sorted by");
        }
        let is_after = self.token(way).is("after");
        let table = Rc::new(Table::new(Axis::List(list), words.len(), Shape::Order, |a, b| {
            if is_after { is_before(b, a) } else { is_before(a, b) }
        }));
        self.noun_phrase(first, Role::Subject, Context::default(), &|ground, a| {
            ground.noun_phrase(second, Role::Reference, Context::default(), &|_, b| {
                Ok(Logic::pair(&table, a.who, b.who))
            })
        })
    }

    /// The one list that these words suit best.
    fn list_called(&self, words: &Tree) -> Grounded<Category> {
        let start =
            words.args.iter().map(|word| word.words.clone()).reduce(|first, last| first.start..last.end);
        let tokens = self.tokens(start.unwrap_or(words.words.clone()));
        let pull = |list: &Category| self.setting.heading(*list).pull_of(tokens.iter());
        let lists = self.setting.puzzle.categories().filter(|list| pull(list) > 0);
        let best = lists.max_set_by_key(pull).into_iter().exactly_one();
        best.or_else(|_| self.unlisted(words, "it is not clear which list {} means"))
    }
}
