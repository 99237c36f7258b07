//! A phrase that may be a value, with the cues that the words around it give.

use super::amount::Amount;
use super::token::Token;
use super::words::{Kinds, Verb, WORDS};
use crate::read::error::Span;

/// Something that the values of one list tend to share.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cue {
    /// The noun that says what a value is: "the red *shirt*", "whose *hobby* is chess".
    Head(String),
    /// A noun that stands with values of several lists: "the red *car*", "a *conference* in Rome".
    Beside(String),
    Verb(String),
    LooseVerb(&'static str),
    /// A verb, and whether an article follows: "adopts Rex" is not "adopts the poodle".
    Frame(String, bool),
    /// A name on its own: "Ana".
    Bare,
    /// A noun on its own: "the pilot".
    Titled,
    /// The name of somebody's relative.
    Kin,
}

impl Cue {
    pub fn noun(&self) -> Option<&String> {
        if let Self::Head(noun) | Self::Beside(noun) = self { Some(noun) } else { None }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Mention {
    pub span: Span,
    pub key: String,
    /// The key that its other names share.
    pub usual: String,
    /// The noun straight after it, which may turn out to be a part of it: "orange *juice*".
    pub tail: Option<(Span, String)>,
    pub cues: Vec<Cue>,
    /// What the word is, and what its verb or its noun suggests.
    pub kinds: Kinds,
    pub hints: Kinds,
    pub amount: Option<Amount>,
    pub is_capital: bool,
    pub has_article: bool,
    pub is_after_preposition: bool,
    /// It may fill a gap in a list, but is not sure to be a value.
    pub is_optional: bool,
    /// The story gives it as one value of a list.
    pub is_example: bool,
    /// The words that lead up to it, and its nouns.
    pub intro: String,
    /// Where its sentence starts.
    pub sentence: usize,
    /// Its sentence has a word such as "middle" or "next".
    pub is_placed: bool,
    /// It is said of the sentence's subject, so no other such mention in the sentence is of its list.
    pub is_of_subject: bool,
    /// Its nouns as they are written, which may name its list: "ice cream".
    pub label: Option<String>,
}

impl Mention {
    pub fn add_head(&mut self, noun: &Token) {
        self.hints |= WORDS.noun(&noun.stem);
        self.cues.push(Cue::Head(noun.stem.clone()));
    }

    /// The value is somebody's mother, say, or else has one.
    pub fn add_role(&mut self, kin: &Token, has_one: bool) {
        let roles = if kin.is("mother father mom mum dad") {
            ["parent", "child"]
        } else if kin.is("son daughter baby") {
            ["child", "parent"]
        } else if kin.is("boyfriend girlfriend husband wife partner spouse bride groom fiancé fiancée") {
            ["partner"; 2]
        } else {
            ["relative"; 2]
        };
        self.cues.extend([Cue::Head(roles[usize::from(has_one)].into()), Cue::Kin]);
    }

    pub fn add_verb(&mut self, name: &str, known: Option<Verb>, has_article: bool) {
        self.hints |= known.map_or(0, |verb| verb.takes);
        self.cues.push(Cue::Frame(name.into(), has_article));
        self.cues.push(
            known
                .filter(|verb| verb.is_loose)
                .map_or(Cue::Verb(name.into()), |verb| Cue::LooseVerb(verb.name)),
        );
        if name == "marry" && self.kinds & WORDS.kind("Woman Man") != 0 {
            self.cues.extend([Cue::Head("partner".into()), Cue::Kin]);
        }
        self.cues.extend((name == "own").then_some(Cue::LooseVerb("have")));
        self.cues.extend((name == "travel").then_some(Cue::LooseVerb("go")));
    }

    /// Whether nothing but its place in a sentence says that it is a value.
    pub fn is_unknown(&self) -> bool {
        !self.is_capital && self.kinds == 0 && self.amount.is_none()
    }

    /// Whether this noun stands with it.
    pub fn leans_on(&self, stem: &str) -> bool {
        self.cues.iter().filter_map(Cue::noun).any(|noun| noun == stem)
    }

    /// Whether only "has", "likes" or an article stands for it.
    pub fn is_loose(&self) -> bool {
        self.cues.iter().all(|cue| match cue {
            Cue::LooseVerb(_) | Cue::Frame(..) => true,
            Cue::Titled => !self.is_capital,
            _ => false,
        }) && !self.cues.is_empty()
    }
}
