//! What a list is a list of, going by its heading and its values.

use std::sync::LazyLock;

use compact_str::CompactString;
use foldhash::HashMap;
use itertools::Itertools;

use crate::read::lexicon::dictionary::{
    ADVERSE, AGAINST, AGENT, FORMER, KIN, NAMING, NOUN, PEOPLE, PERSON, TITLE, is_thing, sex_of,
};
use crate::read::lexicon::frame::{Kinds, LACKS, SITES, TOPICS, Topic};
use crate::read::lexicon::inflect::root;
use crate::read::lexicon::token::{Shape, Token, Tokens};
use crate::read::text::letters::is_in;

/// The first of the topics that has each word among its headings.
static TOPIC_OF: LazyLock<HashMap<&str, usize>> = LazyLock::new(|| {
    let words =
        |(at, topic): (usize, &Topic)| topic.headings.split_ascii_whitespace().map(move |word| (word, at));
    TOPICS.iter().enumerate().rev().flat_map(words).collect()
});

/// Words of a heading that say nothing of its list.
const FILLER: &str = "person people unique different distinct favorite favourite type kind possible option available \
    following attribute everyone everybody";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    Names,
    Surnames,
    /// Nationalities or jobs: "the Dane" is a person.
    Roles,
    Other,
}

pub struct Heading {
    pub name: Vec<Token>,
    /// The root of each word of its name.
    pub roots: Vec<CompactString>,
    /// The roots of the other words that introduce it, and of those that its values share.
    pub others: Vec<CompactString>,
    /// Whether it is introduced as something that each has.
    is_had: bool,
    has_relatives: bool,
    /// Whether it is of what each dislikes.
    pub dislikes: bool,
    /// What the core table takes it for.
    pub kinds: Kinds,
    pub topic: Option<&'static Topic>,
    pub holds: Holds,
}

impl Heading {
    pub fn new(name: Vec<Token>, intro: &[Token], values: &[&[Token]]) -> Self {
        let is_open = |token: &Token| {
            token.shape == Shape::Word
                && (!token.is_closed() || token.has(FORMER) || TOPIC_OF.contains_key(token.entry.base))
                && !token.is_form_of("be have do")
        };
        let is_telling = |token: &Token| is_open(token) && !token.is(FILLER) && !token.is_form_of(FILLER);
        let is_personal = name.last().has_trait(PERSON);
        let is_of_surnames = name.iter().any(|token| token.is_form_of("surname last family"))
            && name.iter().all(|token| token.is_form_of("surname last family name"));
        let name = name.into_iter().filter(is_telling).collect_vec();
        let words = values.iter().flat_map(|tokens| tokens.iter());
        let shared = words.filter(|token| is_open(token)).map(Token::root).duplicates();
        let introduced = intro.iter().filter(|token| is_telling(token)).map(Token::root);
        let others = introduced.chain(shared).map(CompactString::new).collect();
        let topic_of = |token: &Token| {
            [token.entry.base, &token.text].into_iter().filter_map(|word| TOPIC_OF.get(word)).min()
        };
        let topic = name.iter().rev().find_map(topic_of).map(|&at| &TOPICS[at]);
        let most = |test: &dyn Fn(&Token) -> bool| {
            values.iter().filter(|tokens| tokens.first().is_some_and(test)).nth(values.len() / 2).is_some()
        };
        let has_noun = name.last().has_trait(NOUN);
        let holds = match topic.map(|topic| topic.name) {
            _ if is_of_surnames => Holds::Surnames,
            // A pet's name is no person's.
            Some("name") if name.iter().any(|word| !word.has(PERSON | NAMING) && is_thing(&word.text)) => {
                Holds::Other
            }
            Some("name") => Holds::Names,
            Some("job") if most(&|first| first.text.ends_with("ing")) => Holds::Other,
            Some("nationality" | "job") => Holds::Roles,
            _ if !most(&|first| first.is_capital) => Holds::Other,
            _ if is_personal && most(&|first| first.has(PEOPLE | PERSON) && !first.has(TITLE)) => {
                Holds::Roles
            }
            _ if is_personal && !name.last().has_trait(AGENT) || most(&|first| first.has(TITLE)) => {
                Holds::Names
            }
            _ if (is_personal || !has_noun) && most(&|first| sex_of(&first.text) != 0) => Holds::Names,
            _ => Holds::Other,
        };
        let is_lacked = name.iter().chain(intro).has_trait(AGAINST | ADVERSE);
        let is_site = holds == Holds::Other && most(&|first| first.is_capital)
            || topic.is_some_and(|topic| topic.name == "home");
        let kinds = topic.map_or(0, |topic| topic.kind) | if is_site { SITES } else { 0 };
        let has_relatives =
            2 * values.iter().filter(|value| matches!(value, [only] if only.has(KIN))).count() > values.len();
        Self {
            has_relatives,
            dislikes: name.iter().chain(intro).has_trait(AGAINST),
            kinds: if is_lacked { LACKS } else { kinds },
            roots: name.iter().map(|word| word.root().into()).collect(),
            name,
            others,
            is_had: intro.iter().any(|word| word.is_form_of("have")),
            topic,
            holds,
        }
    }

    pub fn is(&self, topics: &str) -> bool {
        self.topic.is_some_and(|topic| is_in(topic.name, topics))
    }

    pub fn is_called(&self, word: &Token) -> bool {
        let root = word.root();
        self.roots.iter().any(|own| own == root)
    }

    pub fn has_lemma(&self, lemma: &str) -> bool {
        self.name.iter().any(|own| own.entry.base == lemma)
    }

    /// Whether the puzzle itself uses the word of this list.
    pub fn uses(&self, word: &Token) -> bool {
        let root = word.root();
        self.roots.iter().chain(&self.others).any(|own| own == root)
    }

    pub fn is_cued_by(&self, lemma: &str) -> bool {
        self.topic.is_some_and(|topic| is_in(lemma, topic.cues))
    }

    /// Whether the verb is the very name of its topic, as "drink" is.
    pub fn is_only_for(&self, verb: &Token) -> bool {
        self.is(verb.entry.base) && self.is_cued_by(verb.entry.base)
    }

    pub fn is_of_kin(&self) -> bool {
        self.has_relatives || self.name.has_trait(KIN)
    }

    /// How strongly the word points to this list, from 0 to 4.
    pub fn pull(&self, word: &Token) -> u32 {
        let is_among = |words: &str| words.split(' ').any(|own| root(own) == word.root());
        match () {
            () if word.is_form_of("have") => u32::from(self.is_had && self.is("pet animal")),
            () if word.is_closed() || word.has(NAMING) && !word.has(NOUN) || word.is(FILLER) => 0,
            () if self.is_called(word) => 4,
            () if self.uses(word) => 2,
            () => self.topic.map_or(0, |topic| u32::from(is_among(topic.cues) || is_among(topic.headings))),
        }
    }

    /// How strongly the words point to it. "Colour" alone points less to "Hair colour" than to "Colour".
    pub fn pull_of<'a>(&self, words: impl Iterator<Item = &'a Token> + Clone) -> u32 {
        let is_missed = |own: &&Token| !words.clone().any(|word| word.root() == own.root());
        let missed = self.name.iter().filter(is_missed).count();
        let total: u32 = words.clone().unique_by(|word| word.root()).map(|word| self.pull(word)).sum();
        total - u32::from(missed > 0 && missed < self.name.len() && total > 0)
    }
}
