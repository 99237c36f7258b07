//! The sentences that may declare something, with what `scene.rules` finds in each.

use std::ops::Range;
use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::label::{self, Count};
use super::run::{self, Run};
use crate::puzzle::{List, Value};
use crate::read::document::{Form, Listing, Marker, Statement, counts_truths};
use crate::read::error::{Span, quote};
use crate::read::grammar::chart::{Chart, Column, Edge};
use crate::read::grammar::{Class, Node, STORY, STORY_SIEVE, Tree};
use crate::read::lexicon::amount::{Amount, Kind};
use crate::read::lexicon::dictionary::{
    ADVERB, ASKING, AUXILIARY, Ending, PERSON, PREPOSITION, SMALL, TIME, VERB,
};
use crate::read::lexicon::names::{Likeness, Names};
use crate::read::lexicon::proper::proper;
use crate::read::lexicon::token::{Shape, Token, Tokens, span_of, tokens_in};
use crate::read::text::letters::{is_in, words};

/// A story is short. Past these limits a sentence declares nothing, and is left to be read as a clue.
const MAX_SENTENCES: usize = 200;
const MAX_BYTES: usize = 1500;
const MAX_STEPS: usize = 200_000;

/// Among the clues, a sentence that starts so may be about everybody.
const GENERAL: &str = "there each every everyone everybody all no they and exactly one";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Story,
    Clue,
    /// A question, or an order such as "Find each child's age".
    Task,
    /// The heading of a list that is set out.
    Heading,
}

#[derive(Clone, Default)]
pub struct Sentence {
    /// Its statement's index. A heading has its list's.
    pub of: usize,
    pub span: Span,
    pub role: Role,
    pub tokens: Vec<Token>,
    /// Its declarations, in order.
    pub found: Vec<Tree>,
    pub counts: Vec<Count>,
    pub runs: Vec<Run>,
    /// For each token, the listed value that it helps to name.
    pub named: Vec<Option<Value>>,
    /// For each token, whether the scene accounts for it.
    pub used: Vec<bool>,
    pub has_list: bool,
    pub has_scene: bool,
    /// It says something that the scene does not hold.
    pub says_more: bool,
}

/// What the rules of a phrase find in the tokens, or `None` if they are too tangled.
pub fn parse(tokens: &[Token], phrase: &str) -> Option<Vec<Tree>> {
    let mut chart = Chart::new(&STORY, &STORY_SIEVE);
    chart.load(&columns(tokens));
    chart.work = MAX_STEPS;
    let parses = chart.islands(STORY.phrase(phrase)).ok()?;
    Some(parses.into_iter().map(|parse| chart.tree(parse)).collect())
}

fn columns(tokens: &[Token]) -> Vec<Column> {
    static SPELT: LazyLock<HashMap<&str, u16>> = LazyLock::new(|| STORY.spelt().collect());
    let mut columns = vec![Column::default(); tokens.len() + 1];
    let mut add = |class, words: Range<usize>, cost| {
        columns[words.start].add(Edge { class, to: words.end as u16, cost, sense: 0 });
    };
    add(Class::Start, 0..0, 0);
    add(Class::End, tokens.len()..tokens.len(), 0);
    let mut amount_end = 0;
    for (at, token) in tokens.iter().enumerate() {
        let is_word = token.shape == Shape::Word;
        let last = tokens[..at].last();
        let is_tied = is_word
            && token.is_glued
            && last.is_some_and(|last| last.shape == Shape::Word)
            && !token.has(AUXILIARY);
        let is_name = token.is_capital
            && (at > 0 || proper(tokens, 0) > 0)
            && !(token.is("i ii") && last.has_word("row"));
        let is_noun = (token.is_content() && token.text != "'s" || is_name || is_tied)
            && (at >= amount_end || token.entry.unit.is_some());
        let is_verb = token.has(VERB) && token.entry.ending != Ending::None && !is_name;
        let classes = [
            (Class::Name, is_name || is_tied && tokens[at - 1].is_capital),
            (Class::Plural, is_noun && token.is_plural()),
            (Class::Single, is_noun && !token.is_plural() && token.text != "'s"),
            (Class::Person, token.has(PERSON) && is_noun),
            (Class::Step, token.is_place()),
            (Class::Time, token.has(TIME)),
            (
                Class::Calendar,
                Amount::named(token).is_some() && (token.is_capital || !token.has(SMALL | VERB)),
            ),
            (Class::Verb, is_verb),
            (Class::Part, token.entry.ending == Ending::Past || token.entry.ending == Ending::Ing),
            (Class::Adverb, token.has(ADVERB)),
            (Class::Preposition, token.has(PREPOSITION)),
            (Class::More, token.is_comparative()),
            (Class::Most, token.is_superlative()),
            (Class::Any, true),
        ];
        classes.into_iter().filter(|class| class.1).for_each(|class| add(class.0, at..at + 1, 0));
        if is_noun {
            add(Class::Noun, at..at + 1, is_verb.into());
        }
        if token.is(", ; : ( ) — -") {
            add(Class::End, at..at, 0);
        }
        let is_priced = last.is_some_and(|sign| sign.entry.unit.is_some() && sign.shape == Shape::Sign);
        let ordinal =
            Amount::read(&tokens[at..tokens.len().min(at + 2)]).filter(|own| own.0.kind == Kind::Ordinal);
        match (whole(&tokens[at..]).filter(|_| !is_priced), ordinal) {
            (None, _) => {}
            (Some(_), Some((_, length))) => {
                add(Class::Ordinal, at..at + length, 0);
                amount_end = amount_end.max(at + length);
            }
            (Some(0 | 1), None) => add(Class::Number, at..at + 1, 0),
            (Some(_), None) => {
                [Class::Number, Class::Several].into_iter().for_each(|class| add(class, at..at + 1, 0))
            }
        }
        let may_start = at >= amount_end && !token.has(SMALL) && token.text != "-";
        if let Some((amount, length)) = Amount::read(&tokens[at..]).filter(|_| may_start) {
            add(Class::Amount, at..at + length, 0);
            if matches!(amount.kind, Kind::Clock { .. }) {
                add(Class::Clock, at..at + length, 0);
            }
            amount_end = at + length;
        }
    }
    for (token, column) in tokens.iter().zip(&mut columns) {
        column.word = SPELT.get(&*token.text).copied();
    }
    columns
}

/// The whole number or the ordinal that the tokens start with.
pub fn whole(tokens: &[Token]) -> Option<usize> {
    let (amount, _) = Amount::read(&tokens[..tokens.len().min(1)]).filter(|found| !found.0.is_moment())?;
    amount.written.as_whole()?.try_into().ok()
}

impl Sentence {
    fn new(text: &str, of: usize, span: Span, role: Role) -> Self {
        let mut tokens = if span.range().len() > MAX_BYTES { Vec::new() } else { tokens_in(text, span) };
        // In a sentence that is all capitals, they mark no names.
        if !span.text(text).contains(char::is_lowercase) {
            tokens.iter_mut().for_each(|token| token.is_capital &= token.is_unknown());
        }
        let found = parse(&tokens, "Declaration");
        let says = |op| found.iter().flatten().any(|tree: &Tree| tree.op == op);
        let says_more =
            found.is_none() || tokens.is_empty() || !says(Node::True) && counts_truths(span.text(text));
        // "Work is done by Ana" and "Rank 4 is the best" give no order.
        let is_finite = |token: &Token| {
            token.is_form_of("be") || role == Role::Clue && token.has(VERB) && token.entry.ending == Ending::S
        };
        let mut start = tokens.iter().take(3).take_while(|token| !token.has(ASKING));
        let is_stated = role != Role::Task && !tokens.first().has_word("your") && start.any(is_finite);
        let role = if says(Node::Request) && role != Role::Heading && !is_stated { Role::Task } else { role };
        let found = found.unwrap_or_default();
        let mut counts = label::counts(&tokens, &found);
        let runs = run::find(text, &tokens, &found, &counts);
        counts.retain(|count| !runs.iter().any(|run| run.spans.iter().any(|item| item.contains(&count.at))));
        let (named, used) = (vec![None; tokens.len()], vec![false; tokens.len()]);
        Self { of, span, role, tokens, found, counts, runs, named, used, says_more, ..Self::default() }
    }

    /// Its declarations of one kind.
    pub fn each(&self, op: Node) -> Vec<Tree> {
        self.found.iter().filter(|tree| tree.op == op).cloned().collect()
    }

    pub fn says(&self, op: Node) -> bool {
        self.found.iter().any(|tree| tree.op == op)
    }

    pub fn says_any(&self, ops: &[Node]) -> bool {
        self.found.iter().any(|tree| ops.contains(&tree.op))
    }

    /// Whether it counts so many of something.
    pub fn counts_to(&self, number: usize) -> bool {
        self.counts.iter().any(|count| count.number == number)
    }

    pub fn has_word(&self, words: &str) -> bool {
        self.tokens.has_word(words)
    }

    pub fn token(&self, tree: &Tree) -> &Token {
        &self.tokens[tree.words.start]
    }

    pub fn number(&self, tree: &Tree) -> Option<usize> {
        match tree.op {
            Node::Whole(number) => Some(number.into()),
            Node::Leaf(_) => whole(&self.tokens[tree.words.clone()]),
            _ => None,
        }
    }

    pub fn noun(&self, count: &Count) -> &Token {
        &self.tokens[count.words.end - 1]
    }

    pub fn quote(&self, text: &str, words: Range<usize>) -> String {
        quote(&span_of(&self.tokens[words]).words(text))
    }

    /// Accounts for some tokens.
    pub fn take(&mut self, words: Range<usize>) {
        self.used[words].fill(true);
    }

    /// Accounts for tokens that set the scene.
    pub fn take_scene(&mut self, words: Range<usize>) {
        self.take(words);
        self.has_scene = true;
    }

    /// The tokens that are not accounted for.
    pub fn rest(&self) -> impl Iterator<Item = (usize, &Token)> + Clone {
        self.tokens.iter().enumerate().filter(|(at, _)| !self.used[*at])
    }

    /// Whether it names a value in words that are not accounted for. A bare number may be anything.
    pub fn names_a_value(&self) -> bool {
        self.rest().any(|(at, _)| self.named[at].is_some() && whole(&self.tokens[at..]).is_none())
    }

    /// Whether it may speak of the whole puzzle, and not of some value.
    pub fn is_general(&self) -> bool {
        self.has_list || !self.names_a_value()
    }

    /// The listed values that the items of a run are.
    pub fn values(&self, run: &Run) -> Option<Vec<Value>> {
        run.spans.iter().map(|item| self.named[item.clone()].iter().flatten().next().copied()).collect()
    }
}

/// The sentences that are no clues.
pub fn told(sentences: &[Sentence]) -> impl Iterator<Item = &Sentence> + Clone {
    sentences.iter().filter(|sentence| sentence.role != Role::Clue)
}

/// Finds the values of these lists in each sentence.
pub fn name_values(text: &str, sentences: &mut [Sentence], lists: &[List]) {
    if sentences.is_empty() || lists.is_empty() {
        return;
    }
    let (names, story) = (Names::new(lists, &[]), HashSet::default());
    for Sentence { tokens, named, .. } in sentences {
        let mut at = 0;
        while at < tokens.len() {
            // "Mrs. Abbott" and "Ana Lopez" are also named by their other words.
            let by_part = || {
                let found =
                    (at > 0 && tokens[at].is_capital).then(|| names.resembled(tokens, at, &story, text))?;
                found.filter(|found| found.likeness == Likeness::Part)
            };
            let is_article =
                tokens[at].has(SMALL) && proper(tokens, at) == 0 && !(at > 0 && tokens[at].is_capital);
            let spelt = names.spelt(&tokens[at..], text);
            let found = spelt.filter(|found| found.length > 1 || !is_article).or_else(by_part);
            let length = found.as_ref().map_or(1, |found| found.length);
            named[at..at + length].fill(found.map(|found| found.values[0]));
            at += length;
        }
    }
}

/// Among clues whose lists are set out, only the first and those about everybody can declare anything.
pub fn sentences(
    text: &str,
    statements: &[Statement],
    listings: &[Listing],
    lists: &[List],
) -> Vec<Sentence> {
    let first_clue = statements.iter().position(|statement| statement.among_clues);
    let is_general = |span: &Span| {
        let own = span.text(text);
        words(own).next().is_some_and(|word| is_in(word, GENERAL)) && !own.contains(" between ")
            || own.contains(" mean")
    };
    let mut found = Vec::new();
    for (at, statement) in statements.iter().enumerate() {
        let role = match statement.form {
            _ if !statement.items.is_empty() || !statement.options.is_empty() => continue,
            Form::English if statement.among_clues => Role::Clue,
            Form::English => Role::Story,
            Form::Question => Role::Task,
            Form::Exact | Form::Heading | Form::Matter | Form::Key => continue,
        };
        let is_first = Some(at) == first_clue && statement.marker == Marker::None;
        let is_heard = |span: &&Span| role != Role::Clue || lists.is_empty() || is_first || is_general(span);
        let spans =
            statement.sentences.iter().filter(is_heard).take(MAX_SENTENCES - found.len()).collect_vec();
        found.extend(spans.into_iter().map(|&span| Sentence::new(text, at, span, role)));
    }
    // A heading that is a sentence may set the scene too: "Five friends sit round a table".
    let headings = listings.iter().map(|listing| listing.heading).enumerate();
    let long =
        headings.filter(|(_, heading)| !heading.starts_with('"') && heading.split(' ').nth(2).is_some());
    found.extend(long.map(|(at, heading)| Sentence::new(text, at, Span::of(heading, text), Role::Heading)));
    name_values(text, &mut found, lists);
    // What stands among the clues is story until the first fact.
    for sentence in found.iter_mut().filter(|sentence| sentence.role == Role::Clue) {
        use Node::{Circle, Distinct, Facing, Floors, Lane, Numbered, Row, Rows, Vacant};
        let sets_scene =
            sentence.says_any(&[Distinct, Numbered, Facing, Lane, Vacant, Row, Rows, Circle, Floors]);
        let is_opening = sentence.runs.iter().any(|run| run.items.len() > 2)
            || is_general(&sentence.span)
            || sentence.counts.first().is_some_and(|count| count.at == 0) && !sentence.has_word("between")
            || statements[sentence.of].marker == Marker::None && sets_scene;
        if !is_opening || sentence.names_a_value() {
            break;
        }
        sentence.role = Role::Story;
    }
    found
}
