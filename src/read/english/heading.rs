//! What a category's heading says about it.

use super::dictionary::Dictionary;
use super::prose::name_in;
use super::token::Token;
use super::vocabulary::{Class, Ending};
use super::word::{Word, any};
use super::words::{HEADING_FILLER, JOB, NAME, NATIONALITY, TOPICS, Topic};
use crate::puzzle::Set;
use crate::read::Span;

/// A heading as it was written: "The people keep unique animals".
pub struct Title {
    pub written: Box<str>,
    /// That of its category.
    name: String,
    nouns: Vec<Likeness>,
    verb: Option<Word>,
}

impl Title {
    #[cold]
    pub fn new(dictionary: &Dictionary, heading: &str) -> Self {
        let mut tokens = Vec::new();
        dictionary.add_tokens(heading, Span::new(0, heading.len()), usize::MAX, &mut tokens);
        let nouns = tokens
            .iter()
            .filter(|word| !word.is_grammar() && !word.is_verb() && !word.lemma.is(HEADING_FILLER));
        Self {
            written: heading.into(),
            name: name_in(heading),
            nouns: nouns.map(Likeness::of).collect(),
            verb: tokens.iter().find_map(sense),
        }
    }
}

/// The name of the category that a heading stands for.
pub fn category_name(heading: &str) -> String {
    Dictionary::with(|dictionary| dictionary.title(heading).name.clone())
}

pub struct Heading<'a> {
    pub name: &'a [Token<'a>],
    title: &'a Title,
    /// By their places in [`TOPICS`].
    pub topics: Set,
    /// Whether its topic is [`NAME`].
    pub is_name: bool,
    /// Whether its values are people's own names.
    pub names_people: bool,
    /// Whether its values stand for people after "the".
    pub describes_people: bool,
}

impl<'a> Heading<'a> {
    pub fn new(name: &'a [Token<'a>], title: &'a Title) -> Self {
        let topics =
            name.iter().fold(Set::EMPTY, |all, token| all | *token.topics.get_or_init(|| topics(token)));
        let heading =
            Self { name, title, topics, is_name: false, names_people: false, describes_people: false };
        let is_person = |token: &Token| matches!(token.class, Class::Person | Class::Kin);
        Self {
            is_name: heading.is(NAME),
            names_people: heading.is(NAME) || name.last().is_some_and(is_person),
            describes_people: heading.is(NATIONALITY) || heading.is(JOB),
            ..heading
        }
    }

    fn topics(&self) -> impl Iterator<Item = &'static Topic> {
        self.topics.iter().map(|at| &TOPICS[at])
    }

    #[inline]
    pub fn is(&self, topic: &str) -> bool {
        self.topics().any(|listed| listed.name == topic)
    }

    fn has_noun(&self, token: &Token) -> bool {
        self.title.nouns.iter().any(|noun| noun.fits(token))
    }

    pub fn has(&self, token: &Token) -> bool {
        self.name.iter().any(|word| is_akin(word, token) && !word.is_grammar()) || self.has_noun(token)
    }

    /// Whether the words have the heading's own verb.
    pub fn shares_verb(&self, words: &[&Token]) -> bool {
        let verb = self.title.verb;
        verb.is_some() && words.iter().any(|word| sense(word) == verb)
    }

    /// How strongly the words point to this category.
    pub fn pull(&self, words: &[&Token]) -> usize {
        let named = self
            .name
            .iter()
            .filter(|name| !name.is_grammar() && words.iter().any(|word| is_akin(name, word)))
            .count();
        let noun = words.iter().any(|word| self.has_noun(word));
        let is_cue = |word: &&Token| {
            self.topics().any(|topic| word.lemma.is(topic.cues) || word.lemma.is(topic.headings))
        };
        8 * named
            + usize::from(named == self.name.len())
            + 2 * usize::from(noun)
            + 4 * usize::from(words.iter().any(is_cue))
    }
}

#[cold]
fn topics(token: &Token) -> Set {
    let of = |word: Word| Set::matching(TOPICS.len(), |at| word.is(TOPICS[at].headings));
    match token.text().strip_suffix('s').filter(|_| token.ending == Ending::S) {
        Some(singular) => of(token.synonym) | of(token.lemma) | of(Word::of(singular)),
        None => of(token.synonym),
    }
}

/// A verb's base form. The ways to say "have" count as one.
fn sense(word: &Token) -> Option<Word> {
    let is_verb = matches!(word.class, Class::Verb | Class::Social);
    if word.word == "with" || is_verb && word.lemma.is(any!("own possess")) {
        Some(Word::of("have"))
    } else {
        is_verb.then_some(word.lemma)
    }
}

/// What the other forms of a word share with it.
struct Likeness {
    synonym: Word,
    lemma: Word,
    root: Word,
    initial: Option<u8>,
}

impl Likeness {
    fn of(word: &Token) -> Self {
        Self {
            synonym: word.synonym,
            lemma: word.lemma,
            root: word.root,
            initial: word.text().bytes().next(),
        }
    }

    #[inline]
    fn fits(&self, word: &Token) -> bool {
        (self.synonym == word.synonym || self.lemma == word.lemma || self.root == word.root)
            && self.initial == word.text().bytes().next()
    }
}

#[inline]
pub fn is_akin(a: &Token, b: &Token) -> bool {
    Likeness::of(a).fits(b)
}
