//! What is known, assumed and in doubt while one parse is grounded.

use std::ops::Range;

use super::licence::Use;
use super::logic::{Logic, Who};
use crate::puzzle::Number;
use crate::read::draft::{Assumption, Doubt, Usual};
use crate::read::error::{Span, quote};
use crate::read::grammar::{Class, Node, Tree};
use crate::read::lexicon::amount::Amount;
use crate::read::lexicon::dictionary::{ATTACHES, JOINS, RELATES, Traits};
use crate::read::lexicon::lattice::{Lattice, Sense};
use crate::read::lexicon::measure::Degree;
use crate::read::lexicon::token::{Shape, Token};
use crate::read::setting::Setting;
use crate::read::setting::scale::{Axis, Scale};

/// The most parts that one sentence may grow to, once "everybody" and the like are spelt out.
pub const MAX_PARTS: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The parse is sound, and says something that the lists cannot hold.
    Unlisted,
    /// This parse makes no sense, though another may.
    Misfit,
    /// The parse is right and the clue is not, so no less usual parse may stand in for it.
    Fatal,
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub severity: Severity,
    pub span: Span,
    pub why: String,
}

pub type Grounded<T = Logic> = Result<T, Fault>;

/// That each holds, or the first fault.
pub fn all(parts: impl Iterator<Item = Grounded>) -> Grounded {
    parts.collect::<Grounded<Vec<_>>>().map(Logic::and)
}

/// What a noun phrase is, as far as it matters to the words around it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sort {
    #[default]
    Any,
    Person,
    /// A person, by name alone.
    Name,
    Home,
    Amount,
    Thing,
}

impl Sort {
    pub fn is_person(self) -> bool {
        matches!(self, Self::Person | Self::Name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Referent {
    pub who: Who,
    pub sort: Sort,
    /// The token of its main word, if that is a noun.
    pub head: Option<usize>,
    /// What it is picked out by.
    pub axis: Option<Axis>,
    pub is_plural: bool,
}

impl From<Who> for Referent {
    fn from(who: Who) -> Self {
        Self { who, sort: Sort::Any, head: None, axis: who.known().map(|known| known.0), is_plural: false }
    }
}

/// What stands above a phrase.
#[derive(Clone, Copy, Default)]
pub struct Context<'t> {
    pub verb: Option<&'t Tree>,
    /// What the predicate is said of.
    pub subject: Option<Referent>,
    /// All the rows of a subject that is several.
    pub group: Option<&'t [Who]>,
    pub is_denied: bool,
    /// Whether it is said of everybody, nobody or so many.
    pub is_counted: bool,
    /// Whether it picks somebody out, as in "the man who ...".
    pub describes: bool,
    /// Whether it is said of what a person has or did, so that another person in it is not the same one.
    pub has_agent: bool,
    /// Whether it is somebody's own: "her last day".
    pub is_owned: bool,
    /// Whether it is any that fits: "a woman".
    pub is_indefinite: bool,
    /// Whether it is within a noun phrase, whose own tie speaks for the verb.
    pub is_inside: bool,
    pub has_preposition: bool,
}

impl Context<'_> {
    pub fn of(subject: Referent) -> Self {
        Self { subject: Some(subject), ..Self::default() }
    }
}

/// What a sentence leaves for the pronouns of the next.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    /// The subject comes first. `None` is a row that has no name.
    pub mentions: Vec<Option<Referent>>,
    /// What verbs and prepositions tied them to, or did not.
    pub objects: Vec<Referent>,
    pub speaker: Option<Who>,
}

pub struct Comparison {
    /// Its first token.
    pub start: usize,
    pub axis: Axis,
    /// Whether its own words speak of that list.
    pub is_outright: bool,
}

pub struct Ground<'a> {
    pub setting: &'a Setting<'a>,
    pub lattice: &'a Lattice,
    /// The words of the sentence.
    pub words: Range<usize>,
    /// The readings to take for the doubts that come up, in order. Past its end, the first.
    pub script: &'a [usize],
    pub given: Vec<(Doubt, usize)>,
    /// What its descriptions take for granted. It holds even where the sentence is denied.
    pub granted: Vec<Logic>,
    pub assumptions: Vec<Assumption>,
    pub uses: Vec<Use>,
    /// The remarks that it leaves unread.
    pub asides: Vec<Range<usize>>,
    pub earlier: &'a Memory,
    pub memory: Memory,
    pub variables: u32,
    pub compared: Vec<Comparison>,
}

impl<'a> Ground<'a> {
    pub fn new(
        setting: &'a Setting<'a>,
        lattice: &'a Lattice,
        words: Range<usize>,
        earlier: &'a Memory,
        script: &'a [usize],
    ) -> Self {
        let (given, granted, assumptions, uses, asides, memory) = Default::default();
        Self {
            setting,
            lattice,
            words,
            script,
            given,
            granted,
            assumptions,
            uses,
            asides,
            earlier,
            memory,
            variables: 0,
            compared: Vec::new(),
        }
    }

    pub fn token(&self, tree: &Tree) -> &'a Token {
        &self.lattice.tokens[tree.words.start]
    }

    pub fn tokens(&self, words: Range<usize>) -> &'a [Token] {
        self.lattice.tokens.get(words).unwrap_or_default()
    }

    pub fn tokens_of(&self, tree: &Tree) -> &'a [Token] {
        self.tokens(tree.words.clone())
    }

    pub fn all_words(&self) -> &'a [Token] {
        self.tokens(self.words.clone())
    }

    pub fn before(&self, at: usize) -> Option<&'a Token> {
        self.tokens(0..at).last()
    }

    pub fn scales_of(&self, axis: Option<Axis>) -> impl Iterator<Item = &'a Scale> + use<'a> {
        self.setting.scales.iter().filter(move |scale| Some(scale.axis) == axis)
    }

    pub fn has_scale(&self, axis: Option<Axis>) -> bool {
        self.scales_of(axis).next().is_some()
    }

    /// This sentence's memory, or the earlier one's until this has mentioned somebody.
    pub fn latest(&self) -> &Memory {
        if self.memory.mentions.is_empty() { self.earlier } else { &self.memory }
    }

    pub fn traits(&self, leaf: &Tree) -> Traits {
        match self.lattice.senses.get(leaf.sense) {
            Some(Sense::Word(traits)) if leaf.op != Node::Word => *traits,
            _ => self.token(leaf).entry.traits,
        }
    }

    pub fn amount(&self, leaf: &Tree) -> Option<Amount> {
        match (leaf.op, self.lattice.senses.get(leaf.sense)) {
            (
                Node::Leaf(Class::Amount | Class::Figure | Class::Number | Class::Ordinal),
                Some(Sense::Amount(amount)),
            ) => Some(*amount),
            (Node::Whole(number), _) => Some(Amount::plain(Number::whole(number.into()))),
            _ => None,
        }
    }

    pub fn whole(&self, leaf: &Tree) -> Option<usize> {
        usize::try_from(self.amount(leaf)?.size.as_whole()?).ok()
    }

    pub fn span(&self, tree: &Tree) -> Span {
        self.lattice.span(tree.words.clone())
    }

    /// A fault in some words. `{}` in the reason stands for them.
    pub fn fault<T>(&self, severity: Severity, words: Range<usize>, why: &str) -> Grounded<T> {
        let span = self.lattice.span(words);
        Err(Fault { severity, span, why: why.replacen("{}", &quote(&span.words(self.setting.text)), 1) })
    }

    pub fn unlisted<T>(&self, tree: &Tree, why: &str) -> Grounded<T> {
        self.fault(Severity::Unlisted, tree.words.clone(), why)
    }

    pub fn unknown<T>(&self, tree: &Tree) -> Grounded<T> {
        self.unlisted(tree, "it is not clear who {} is")
    }

    pub fn fatal<T>(&self, words: &Range<usize>, why: &str) -> Grounded<T> {
        self.fault(Severity::Fatal, words.clone(), why)
    }

    pub fn misfit<T>(&self, tree: &Tree) -> Grounded<T> {
        self.fault(Severity::Misfit, tree.words.clone(), "{} makes no sense here")
    }

    /// What a phrase says that is meant to say something.
    pub fn stated(&self, tree: &Tree, said: Logic) -> Grounded {
        if said == Logic::Idle { self.unlisted(tree, "{} speaks of nothing in the lists") } else { Ok(said) }
    }

    /// The reading to take. A doubt that comes up again keeps its reading.
    pub fn choose(&mut self, doubt: Doubt) -> usize {
        if let Some((_, pick)) = self.given.iter().find(|(known, _)| known.is_same_as(&doubt)) {
            return *pick;
        }
        let pick = self.script.get(self.given.len()).copied().unwrap_or(0);
        self.given.push((doubt, pick));
        pick
    }

    /// A doubt about the words of a tree.
    pub fn doubt(
        &self,
        tree: &Tree,
        readings: impl IntoIterator<Item = impl Into<String>>,
        usual: Usual,
    ) -> Doubt {
        Doubt::new(&self.span(tree).words(self.setting.text), self.span(tree), readings, usual)
    }

    pub fn assume(&mut self, words: Range<usize>, means: &str) {
        let span = self.lattice.span(words);
        self.assumptions
            .push(Assumption { span, condition: format!("'{}' {means}", span.words(self.setting.text)) });
    }

    /// Takes a fact for granted, if it can stand alone. Otherwise returns it, to stay where it is.
    pub fn grant(&mut self, fact: Logic) -> Logic {
        if fact.has_variables() {
            return fact;
        }
        self.granted.push(fact);
        Logic::Idle
    }

    pub fn variable(&mut self, tree: &Tree) -> Grounded<Who> {
        self.variables += 1;
        let is_within = self.variables as usize <= MAX_PARTS;
        if is_within { Ok(Who::Variable(self.variables)) } else { self.too_large(tree) }
    }

    fn too_large<T>(&self, tree: &Tree) -> Grounded<T> {
        self.fatal(&tree.words, &format!("this has more cases than the limit of {MAX_PARTS}"))
    }

    /// The logic for each row that the variable could be.
    pub fn cases(&self, tree: &Tree, variable: Who, logic: &Logic) -> Grounded<Vec<Logic>> {
        if let Some(pin) = logic.pin(variable) {
            return Ok(vec![logic.put(variable, pin)]);
        }
        let size = self.setting.puzzle.size();
        if logic.size() * size > MAX_PARTS {
            return self.too_large(tree);
        }
        let axis = logic.axis_of(variable).unwrap_or(self.everybody());
        Ok((0..size).map(|index| logic.put(variable, axis.who(index))).collect())
    }

    /// The verb above a phrase, unless it is one of the grammar, such as "is".
    pub fn full_verb<'t>(&self, context: Context<'t>) -> Option<&'t Tree> {
        context.verb.filter(|verb| !self.token(verb).is_closed())
    }

    /// The nouns of a nominal.
    pub fn nouns(&self, nominal: &Tree) -> impl DoubleEndedIterator<Item = &'a Token> {
        nominal.args.iter().filter(|word| word.op == Node::NOUN).map(|word| self.token(word))
    }

    /// An axis on which every row can be named.
    pub fn everybody(&self) -> Axis {
        let puzzle = self.setting.puzzle;
        let mut named = self.setting.names().into_iter().chain(puzzle.categories());
        named.find(|&category| puzzle.list(category).twins().is_empty()).map_or(Axis::Houses, Axis::List)
    }

    /// The words near a place that may say what it is about: back to the last value, and a few after it.
    pub fn near(&self, words: Range<usize>) -> impl Iterator<Item = &'a Token> + Clone + use<'a> {
        let lattice = self.lattice;
        let is_free = move |at: &usize| {
            let token = &lattice.tokens[*at];
            let is_counted = lattice.tokens[..=*at]
                .iter()
                .rev()
                .take(2)
                .any(|token| matches!(token.shape, Shape::Digits(_)))
                && *at < words.start;
            lattice.named(*at).is_none() && !is_counted && !token.has(RELATES | JOINS)
        };
        let before = (self.words.start..words.start).rev().take_while(is_free).take(7);
        // What follows "after" or "next to" is the other side of the relation.
        let is_open = lattice.tokens[..words.end]
            .last()
            .is_some_and(|last| last.is_closed() || last.entry.way.is_some_and(|way| way.1 == Degree::Other));
        let is_attached =
            move |at: &usize| !lattice.tokens[*at].is_closed() || lattice.tokens[*at].has(ATTACHES);
        let after = (words.end..self.words.end)
            .take_while(is_free)
            .take_while(is_attached)
            .take(if is_open { 0 } else { 3 });
        before.chain(after).map(move |at| &lattice.tokens[at])
    }
}
