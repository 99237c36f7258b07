//! What each word of a noun phrase says of its row: a value, a noun or a title.

use itertools::Itertools;

use super::logic::{Logic, Who};
use super::state::{Context, Ground, Grounded, Referent, Sort};
use crate::puzzle::Value;
use crate::read::draft::{Doubt, Usual};
use crate::read::grammar::{Node, Tree};
use crate::read::lexicon::dictionary::{Entry, FEMALE, KIN, MALE, VERB, verb_of};
use crate::read::lexicon::frame::{MODIFIED, MODIFIER, RANKED};
use crate::read::lexicon::lattice::Sense;
use crate::read::lexicon::names::Likeness;
use crate::read::lexicon::token::{Shape, Token, Tokens};
use crate::read::setting::heading::{Heading, Holds};
use crate::read::setting::scale::Axis;

impl Ground<'_> {
    /// `among` is the rows that a superlative picks from.
    pub fn nominal(&mut self, tree: &Tree, row: Who, among: Option<&[Who]>, context: Context) -> Grounded {
        let mut parts = Vec::with_capacity(tree.args.len());
        for (at, word) in tree.args.iter().enumerate().rev() {
            let part = match word.op {
                Node::Nil | Node::Heading => Logic::Idle,
                Node::VALUE if self.may_be_agent(word) => {
                    return self.fatal(
                        &word.words,
                        "{} may be the listed value, or only whoever has what is beside it",
                    );
                }
                Node::VALUE => Logic::Same(row, Who::Value(self.value(word, tree)?)),
                Node::Amount if self.token(&word.args[0]).shape == Shape::Word => return self.misfit(word),
                Node::Amount => Logic::Same(row, Who::Value(self.value(&word.args[0], tree)?)),
                Node::FIGURE => self.figure(word, row, tree, context)?,
                Node::NOUN => self.noun(tree, at, row, context)?,
                Node::Title if at + 1 == tree.args.len() => return self.misfit(word),
                Node::Title => self.title(&word.args[0], tree, row)?,
                Node::Except => Logic::Same(row, self.sole(&word.args[0])?).negated(),
                Node::Other => self.other(word, row, context)?,
                _ => {
                    let group = parts.iter().find_map(|part| match *part {
                        Logic::Among(_, axis, set) => Some(axis.rows(set)),
                        _ => None,
                    });
                    let inside = Context { is_inside: true, ..context };
                    self.spot(word, row, tree, among.or(group.as_deref()), inside)?
                }
            };
            if !matches!(word.op, Node::NOUN | Node::Title | Node::Except | Node::Other) {
                self.note_nouns(tree, at, row, &part);
            }
            parts.push(part);
        }
        let all = Logic::and(parts.into_iter().rev());
        if all.has_rivals(row) { self.misfit(tree) } else { Ok(all) }
    }

    /// "Somebody else" is not the subject, or else not the one who has been mentioned.
    fn other(&self, word: &Tree, row: Who, context: Context) -> Grounded {
        match (context.subject, &self.latest().mentions[..]) {
            (Some(first), _) | (None, &[Some(first)]) => Ok(Logic::Same(row, first.who).negated()),
            (None, []) => Ok(Logic::Idle),
            _ => self.unknown(word),
        }
    }

    /// Whether a value's word stands as "driver" does in "the Ford driver" and "the driver of the Ford".
    fn may_be_agent(&self, word: &Tree) -> bool {
        let (token, end) = (self.token(word), word.words.end);
        let after = (end..self.words.end).find(|&at| !self.lattice.tokens[at].is("of the a an"));
        let after = after.filter(|_| self.lattice.tokens.get(end).has_word("of"));
        let beside = word.words.start.checked_sub(1).into_iter().chain(after);
        let mut lists = beside.filter_map(|at| self.lattice.named(at)).flat_map(|named| &named.values);
        let is_its = |verb: Entry| lists.any(|own| self.setting.heading(own.category).is_cued_by(verb.base));
        !token.is_capital && verb_of(&token.text).is_some_and(is_its)
    }

    /// Notes that the word `at` joins each noun of its phrase to a list.
    fn note_nouns(&mut self, nominal: &Tree, at: usize, row: Who, said: &Logic) {
        let Some(axis) = said.pin(row).and_then(Who::known).map(|known| known.0).or(said.axis_of(row)) else {
            return;
        };
        let word = nominal.with(Node::Nominal, vec![nominal.args[at].clone()]);
        let value = Referent { axis: Some(axis), ..self.referent(&word, said.pin(row).unwrap_or(row), true) };
        let head = nominal.args.iter().rposition(|word| word.op == Node::NOUN).filter(|&head| head > at);
        for (own, noun) in nominal.args.iter().enumerate().filter(|(_, word)| word.op == Node::NOUN) {
            let link = match value.sort {
                _ if Some(own) != head => MODIFIER,
                Sort::Any => RANKED,
                _ => MODIFIED,
            };
            self.note(noun.words.start, link, value);
        }
    }

    /// The value that some words name. One that is in two lists goes by the words around it, or is a doubt.
    pub fn value(&mut self, word: &Tree, nominal: &Tree) -> Grounded<Value> {
        let Sense::Named(named) = &self.lattice.senses[word.sense] else { return self.misfit(word) };
        let puzzle = self.setting.puzzle;
        let own =
            nominal.words.clone().filter(|at| !word.words.contains(at)).map(|at| &self.lattice.tokens[at]);
        // In "Ana's partner", the noun says what is Ana's, and not what Ana is.
        let is_owner = self.lattice.tokens.get(word.words.end).has_word("'s");
        let near = own.clone().chain(self.near(nominal.words.clone())).filter(|_| !is_owner);
        let pull = |value: &Value| {
            let heading = self.setting.heading(value.category);
            (heading.pull_of(own.clone().filter(|_| !is_owner)), heading.pull_of(near.clone()))
        };
        let mut values = named.values.to_vec();
        // "Number 10" is an amount of the list Number, whatever other list has a 10.
        let is_meant = |other: &Value| {
            !values.contains(other)
                && puzzle.name(*other) == puzzle.name(values[0])
                && own.clone().any(|word| self.setting.heading(other.category).is_called(word))
        };
        if self.token(word).text.starts_with(|c: char| c.is_ascii_digit())
            && puzzle.values().any(|other| is_meant(&other))
        {
            return self.misfit(word);
        }
        if values.len() > 1 {
            // In "the partner of Ana", too, unless it is as in "the city of Rome".
            let is_called =
                |noun| values.iter().any(|value| self.setting.heading(value.category).is_called(noun));
            if matches!(&self.lattice.tokens[..word.words.start], [.., noun, of] if of.is("of") && is_called(noun))
                && values.iter().any(|value| Some(value.category) == self.setting.names())
            {
                return self.misfit(word);
            }
            // A capital tells Hazel from hazel. A heading's word settles it too, and any other only if no rival has it.
            let written = self.span(word).text(self.setting.text);
            values = values.into_iter().max_set_by_key(|&value| puzzle.name(value) == written);
            let best = values.iter().copied().max_set_by_key(pull);
            let is_called = near.clone().any(|word| self.setting.heading(best[0].category).is_called(word));
            let is_open = |value: &Value| {
                pull(value) != (0, 0) || self.setting.is_said_of(near.clone(), value.category)
            };
            values.retain(|value| best.contains(value) || !is_called && is_open(value));
        }
        let is_name = |value: &Value| Some(value.category) == self.setting.names();
        if values.len() > 1
            && values.iter().all(|value| self.setting.heading(value.category).holds != Holds::Other)
            && values.iter().any(is_name)
        {
            values.retain(|value| is_name(value));
        }
        let value = if let [only] = values[..] {
            only
        } else {
            // Where one verb serves both lists, it may mean either each time.
            let serves = |word: &Token, value: &Value| {
                self.setting.heading(value.category).pull(word) > 0
                    || self.setting.is_said_of([word].into_iter(), value.category)
            };
            let is_shared =
                near.clone().any(|word| word.has(VERB) && values.iter().all(|value| serves(word, value)));
            let before = (self.words.start..word.words.start).rev().take(2);
            let verb = before
                .take_while(|&at| self.lattice.named(at).is_none())
                .find(|&at| self.lattice.tokens[at].has(VERB));
            let span =
                self.lattice.span(verb.unwrap_or(usize::MAX).min(nominal.words.start)..nominal.words.end);
            let readings = values.iter().map(|value| format!("the {}", puzzle.list(value.category).name));
            let doubt =
                Doubt::new(&span.words(self.setting.text).to_lowercase(), span, readings, Usual::Neither);
            values[self.choose(Doubt { is_local: is_shared, ..doubt })]
        };
        if named.likeness == Likeness::Near {
            self.assume(word.words.clone(), &format!("means {}", puzzle.name(value)));
        }
        Ok(value)
    }

    /// A noun says nothing, unless it names a group or a sex.
    fn noun(&mut self, nominal: &Tree, at: usize, row: Who, context: Context) -> Grounded {
        let (word, token) = (&nominal.args[at], self.token(&nominal.args[at]));
        if let Some((category, members)) = self.setting.group(token).filter(|_| !token.has(FEMALE | MALE)) {
            return Ok(Logic::among(row, Axis::List(category), members));
        }
        let sharing = self.setting.vocabulary.names.sharing(token);
        if let Some(first) = sharing.first().filter(|_| nominal.args.len() == 1) {
            let places = sharing.iter().map(|value| value.place()).collect();
            return Ok(Logic::among(row, Axis::List(first.category), places));
        }
        // "Ana's brother" is another person, and beside a list of relatives "the mother" may be one of those.
        let is_its = |heading: &Heading| heading.is_called(token) || heading.is_of_kin() && token.has(KIN);
        let is_listed = self.setting.headings.iter().any(is_its);
        let is_head = nominal.args[at + 1..].iter().all(Tree::is_nil);
        if token.has(FEMALE | MALE) && is_head && !context.is_owned && !is_listed {
            let is_one_of_some = token.is_plural()
                || nominal.has(Node::Other)
                || self.tokens_of(nominal).iter().any(Token::is_superlative)
                    && !self.setting.is_own(token.root(), None);
            return self.of_sex(word, row, context.is_indefinite || is_one_of_some);
        }
        Ok(Logic::Idle)
    }

    /// "Mr. Hart" is a man, where the people's sexes go by another list.
    fn title(&mut self, word: &Tree, nominal: &Tree, row: Who) -> Grounded {
        let is_surname = |value: &Value| self.setting.heading(value.category).holds == Holds::Surnames;
        let surname =
            self.lattice.named(nominal.words.end - 1).filter(|named| named.values.iter().all(is_surname));
        let is_told = surname.is_some() && self.token(word).has(FEMALE | MALE);
        if is_told { self.of_sex(word, row, false) } else { Ok(Logic::Idle) }
    }
}
