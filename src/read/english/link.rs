//! Decides whether the plain words around a value can be passed over.
//!
//! "Ana owns the cat" and "Ana envies the cat owner" have the same values in the same order. Only
//! the words between tell that the first is about one person. So each word must be known to be
//! harmless where it stands, or the clue is refused.

use super::Reader;
use super::piece::{Cause, Piece, Thing, Trouble, trouble};
use super::token::Token;
use super::vocabulary::{Class, Ending, STRAYS};
use super::word::any;
use super::words::ASIDE;

/// A value in its phrase: "the man who smokes [Kools]", "the [cat] owner".
#[derive(Clone, Copy)]
pub struct Described<'p> {
    pub before: &'p [Piece<'p>],
    pub thing: Thing,
    pub after: &'p [Piece<'p>],
}

/// Whether a phrase stands for a person, with whom the subject could have some other tie.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Thing,
    /// "Ben", "the Dane", "Ben's order".
    Named,
    /// "the cat owner".
    Role,
}

pub type Checked = Result<(), Trouble>;

/// Whether the word at this index is a verb, and not a noun of the same spelling.
#[inline(always)]
pub fn is_verb_at(words: &[Piece], at: usize) -> bool {
    words[at].token.is_verb() && words[at].is_word() && !is_noun_at(words, at)
}

/// For a word that can be a verb.
fn is_noun_at(words: &[Piece], at: usize) -> bool {
    let is_marker = |word: &Piece| {
        matches!(word.token.class, Class::Article | Class::Possessive)
            || word.token.is(any!("his her its their whose"))
    };
    let token = words[at].token;
    let follows_marker = || {
        words[..at]
            .iter()
            .rfind(|word| !word.token.is(any!("favorite favourite new own")))
            .is_some_and(is_marker)
    };
    // "hard drive space is".
    let is_main =
        |word: &Piece| matches!(word.token.class, Class::Be | Class::Auxiliary) && word.token.word != "be";
    let precedes_verb = || {
        token.ending == Ending::None
            && words[at + 1..].iter().find(|word| word.token.is_grammar()).is_some_and(is_main)
    };
    !matches!(token.class, Class::Be | Class::Auxiliary)
        && token.lemma != "have"
        && (follows_marker() || precedes_verb())
}

pub fn first_verb(words: &[Piece]) -> Option<usize> {
    (0..words.len()).find(|&at| is_verb_at(words, at))
}

fn last_verb(words: &[Piece]) -> Option<usize> {
    (0..words.len()).rfind(|&at| is_verb_at(words, at))
}

fn has_class(words: &[Piece], class: Class) -> bool {
    words.iter().any(|word| word.token.class == class)
}

/// "is" or "is the", which pass every check.
fn is_only_be(words: &[Piece]) -> bool {
    let is = |word: &Piece, class| word.is_word() && word.token.class == class;
    match words {
        [be] => is(be, Class::Be),
        [be, article] => is(be, Class::Be) && is(article, Class::Article),
        _ => false,
    }
}

fn is_person(token: &Token) -> bool {
    matches!(token.class, Class::Person | Class::Kin)
}

impl Reader<'_> {
    pub fn standing(&self, phrase: &Described) -> Standing {
        let Thing::Value(value) = phrase.thing else { return Standing::Thing };
        let heading = self.lexicon.heading(value.category);
        let nouns = phrase.after.iter().map(|word| word.token).take_while(|word| {
            word.class == Class::Possessive
                || !(word.is_grammar() || word.is_verb() && word.ending != Ending::None)
        });
        let is_counted = || self.lexicon.spelling(value).iter().any(|token| token.number.is_some());
        let is_role = |word: &Token| {
            is_person(word)
                && !word.is(any!("one people"))
                && !(is_counted() && (word.text().ends_with('s') || word.is(any!("men women children"))))
        };
        let is_own_noun =
            |word: &Token| !heading.names_people && self.lexicon.belongs_to(word, value.category);
        let has_article = || phrase.before.last().is_some_and(|word| word.token.word == "the");
        match () {
            // In a row of houses, only one list names those who live there. Others, such as composers, are attributes.
            () if heading.names_people
                && (!self.has_houses
                    || heading.is_name
                    || !self.lexicon.headings.iter().any(|other| other.is_name)) =>
            {
                Standing::Named
            }
            () if nouns.into_iter().any(|word| is_role(word) && !is_own_noun(word)) => Standing::Role,
            () if heading.describes_people && has_article() => Standing::Role,
            () => Standing::Thing,
        }
    }

    /// Checks a phrase that picks somebody out: "the man who smokes Kools". Returns its standing.
    pub fn check_description(&self, phrase: &Described) -> Result<Standing, Trouble> {
        let standing = self.standing(phrase);
        // A name, or "the" and a value, has nothing to check.
        if let [] | [Piece { token: Token { class: Class::Article, .. }, .. }] = phrase.before {
            return Ok(standing);
        }
        self.check_unknown(phrase.before, Some(phrase.thing), true)?;
        if standing == Standing::Thing {
            return self.check_dwelling(phrase.before).map(|()| standing);
        }
        match last_verb(phrase.before).map(|at| &phrase.before[at..]) {
            // A description must fit somebody, and only the value can make this one fit.
            Some(words)
                if standing == Standing::Role
                    && words[0].token.class == Class::Social
                    && has_class(phrase.before, Class::Relative)
                    && !phrase.after.is_empty() =>
            {
                self.assume(words[0].token);
                Ok(())
            }
            _ => self.check_tie(phrase.before, standing, false),
        }
        .map(|()| standing)
    }

    /// Checks the words from a subject's value to its object's: "[cat] owner drinks [tea]".
    pub fn check_link(&self, subject: Standing, phrase: &Described) -> Checked {
        if is_only_be(phrase.before) {
            return Ok(());
        }
        let words = self.check_subject_end(subject, phrase.before)?;
        let is_head = |word: &Piece| {
            word.token.class == Class::Relative
                || is_person(word.token) && !self.is_attribute_noun(word.token, phrase.thing)
        };
        let Some(head) = words.iter().position(is_head) else {
            self.check_unknown(words, Some(phrase.thing), false)?;
            return match self.standing(phrase) {
                Standing::Thing => self.check_dwelling(words).and(self.check_visit(words, phrase.after)),
                standing => self.check_tie(words, standing, subject != Standing::Thing),
            };
        };
        self.check_up_to_head(subject, words, head)?;
        self.check_description(&Described { before: &words[head..], ..*phrase }).map(drop)
    }

    /// Checks the words from a subject's value to a relation: "[cat] owner lives in the house [next to]".
    pub fn check_link_to_relation(&self, subject: Standing, words: &[Piece], compares: bool) -> Checked {
        if is_only_be(words) {
            return Ok(());
        }
        let words = self.check_subject_end(subject, words)?;
        match words.iter().position(|word| is_person(word.token) && !self.lexicon.is_listed_word(word.token))
        {
            Some(head) => self.check_up_to_head(subject, words, head).and(self.check_unknown(
                &words[head..],
                None,
                compares,
            )),
            None if compares => Ok(()),
            None => self.check_unknown(words, None, false),
        }
    }

    /// "has a child named" leads to a value, where "has a friend who" leads to somebody else.
    fn is_attribute_noun(&self, noun: &Token, thing: Thing) -> bool {
        matches!(thing, Thing::Value(value) if self.lexicon.heading(value.category).has(noun))
            && self.has_houses
    }

    /// Checks the words that lead to the head of a description: "is the [man] who".
    fn check_up_to_head(&self, subject: Standing, words: &[Piece], head: usize) -> Checked {
        if is_only_be(&words[..head]) {
            return Ok(());
        }
        let article = words[..head]
            .iter()
            .rposition(|word| word.token.class == Class::Article)
            .map_or(head, |article| article + 1);
        self.check_unknown(&words[..article], None, false)?;
        self.check_unknown(&words[article.saturating_sub(1)..=head], None, true)?;
        let is_somebody = is_person(words[head].token) || words[head].token.is(any!("who whom whose"));
        if is_somebody {
            self.check_tie(&words[..article], Standing::Role, subject != Standing::Thing)
        } else {
            self.check_dwelling(&words[..article])
        }
    }

    /// Checks the nouns that end a subject, and returns the words after them.
    #[inline(always)]
    fn check_subject_end<'p>(
        &self,
        subject: Standing,
        words: &'p [Piece<'p>],
    ) -> Result<&'p [Piece<'p>], Trouble> {
        // With the verb first, there are none.
        let is_plain = |word: &Piece| word.token.class != Class::Pronoun;
        if words.first().is_none_or(|first| first.token.class == Class::Be && first.is_word())
            && words.iter().all(is_plain)
        {
            return Ok(words);
        }
        self.check_nouns(subject, words)
    }

    #[inline(never)]
    fn check_nouns<'p>(&self, subject: Standing, words: &'p [Piece<'p>]) -> Result<&'p [Piece<'p>], Trouble> {
        let nouns = words
            .iter()
            .take_while(|word| !word.token.is_grammar() || word.token.class == Class::Possessive)
            .count();
        let unknown_verb = || words[..nouns].iter().rposition(|word| word.token.class == Class::Unknown);
        let verb = first_verb(words).or_else(unknown_verb).unwrap_or(nouns);
        // "says that he owns" has a clause of its own, which the sentence does not assert.
        if let Some(pronoun) = words[verb..]
            .iter()
            .find(|word| word.token.is(any!("he she they")))
            .filter(|_| first_verb(words).is_some_and(|verb| words[verb].token.class != Class::Auxiliary))
        {
            return trouble(&[*pronoun], Cause::Structure);
        }
        let (end, rest) = words.split_at(verb.min(words.iter().take_while(|word| word.is_word()).count()));
        let is_stranger = |word: &&Piece| {
            word.token.class == Class::Unknown || is_person(word.token) && word.token.word != "one"
        };
        let is_odd = |word: &&Piece| {
            word.token.text().ends_with("ly") && word.token.class == Class::Unknown
                || self.has_houses && subject == Standing::Named && is_stranger(word)
        };
        match end.iter().filter(is_odd).find(|word| {
            !self.is_familiar(word.token) || is_person(word.token) && !self.lexicon.is_listed_word(word.token)
        }) {
            Some(word) => trouble(&[*word], Cause::UnknownWord),
            None => self.check_end(end).map(|()| rest),
        }
    }

    /// Checks the words after a value: "as pets", "of hard drive space".
    #[inline]
    pub fn check_end(&self, words: &[Piece]) -> Checked {
        if words.iter().all(|word| word.is_word() && word.token.class != Class::Unknown) {
            return Ok(());
        }
        let nouns = words
            .iter()
            .take(3)
            .take_while(|word| !word.token.is_grammar() || word.token.class == Class::Possessive)
            .count();
        let is_odd = |&(at, word): &(usize, &Piece)| match word.token.class {
            _ if !word.is_word() => true,
            Class::Unknown => {
                at >= nouns && (self.has_houses || word.token.is_name) && !self.is_familiar(word.token)
            }
            _ => false,
        };
        words
            .iter()
            .enumerate()
            .find(is_odd)
            .map_or(Ok(()), |(_, word)| trouble(&[*word], Cause::UnknownWord))
    }

    /// To visit or to leave a house is not to live in it.
    fn check_visit(&self, words: &[Piece], after: &[Piece]) -> Checked {
        let is_house = self.has_houses && after.first().is_some_and(|noun| noun.token.class == Class::House);
        let passes_by =
            |&verb: &usize| words[verb].token.class == Class::Social || words[verb].token.lemma == "leave";
        is_house
            .then(|| last_verb(words))
            .flatten()
            .filter(passes_by)
            .map_or(Ok(()), |verb| trouble(&words[verb..=verb], Cause::UnknownRelation))
    }

    /// Living "by" or "up from" a house is not living in it.
    #[inline(always)]
    fn check_dwelling(&self, words: &[Piece]) -> Checked {
        let may_stray = self.has_houses && words.iter().any(|word| word.token.has(STRAYS));
        if may_stray { self.check_straying(words) } else { Ok(()) }
    }

    #[inline(never)]
    fn check_straying(&self, words: &[Piece]) -> Checked {
        let Some(verb) = last_verb(words) else { return Ok(()) };
        let strays = match words[verb].token.class {
            Class::Dwell => ASIDE,
            Class::Be => any!("by up off out"),
            _ => return Ok(()),
        };
        if words.get(verb + 1).is_some_and(|next| next.token.is(strays)) {
            trouble(&words[verb..verb + 2], Cause::UnknownRelation)
        } else {
            Ok(())
        }
    }

    /// Checks that words which lead to a person say that it is the same person.
    fn check_tie(&self, words: &[Piece], object: Standing, from_person: bool) -> Checked {
        let verb = last_verb(words);
        let rest = &words[verb.map_or(0, |verb| verb + 1)..];
        let preposition = rest.iter().rposition(|word| word.token.class == Class::Preposition);
        let is = |words| preposition.is_some_and(|at| rest[at].token.is(words));
        // In a grid, one row holds several people: a client and a trainer, a book and its author.
        let shares_a_row = !self.has_houses && object == Standing::Named;
        let owns = is(any!("of"))
            && preposition.and_then(|at| rest[..at].last()).is_some_and(|noun| {
                noun.token.class == Class::Plain || self.lexicon.is_listed_word(noun.token)
            });
        let is_same = has_class(rest, Class::House) && !is(any!("by to"))
            || match verb.map(|verb| words[verb].token) {
                None => {
                    preposition.is_none()
                        || owns
                        || is(any!("from")) && object == Standing::Role
                        || shares_a_row
                }
                Some(verb) => match verb.class {
                    Class::Be | Class::Naming => {
                        preposition.is_none() && !has_class(rest, Class::Unknown)
                            || owns
                            || shares_a_row
                            || !from_person
                                && is(any!("by for in on at"))
                                && (!is(any!("by")) || !self.has_houses || has_class(rest, Class::Unknown))
                    }
                    Class::Dwell => preposition.is_none() || shares_a_row,
                    Class::Verb | Class::Social if verb.ending == Ending::Ed && is(any!("by")) => {
                        !from_person || shares_a_row && verb.class == Class::Verb
                    }
                    Class::Verb => {
                        is(any!("as"))
                            || verb.lemma == "belong"
                            || shares_a_row
                            || !from_person
                                && verb.ending == Ending::Ed
                                && is(any!("to for"))
                                && !self.has_houses
                            || has_class(rest, Class::Plain) && owns
                    }
                    Class::Auxiliary => shares_a_row && has_class(rest, Class::Unknown),
                    _ => false,
                },
            };
        if is_same { Ok(()) } else { trouble(&words[verb.unwrap_or(0)..], Cause::TwoPeople) }
    }

    /// Checks the words that are in no table, by where they stand.
    #[inline(always)]
    fn check_unknown(&self, words: &[Piece], object: Option<Thing>, describes: bool) -> Checked {
        let has_any = words.iter().any(|word| word.token.class == Class::Unknown);
        if has_any { self.check_each_unknown(words, object, describes) } else { Ok(()) }
    }

    #[inline(never)]
    fn check_each_unknown(&self, words: &[Piece], object: Option<Thing>, describes: bool) -> Checked {
        let is_amount = || matches!(object, Some(Thing::Value(value)) if self.scales().iter().any(|scale| scale.category == value.category && !scale.is_ladder));
        for (at, word) in
            words.iter().enumerate().filter(|(_, word)| word.is_word() && word.token.class == Class::Unknown)
        {
            let (token, next) = (word.token, words.get(at + 1).map(|next| next.token));
            let marker = words[..at]
                .iter()
                .rfind(|word| !matches!(word.token.class, Class::Unknown | Class::Plain | Class::Title))
                .map(|word| word.token);
            let is_noun = marker.map_or(describes, |marker| {
                matches!(marker.class, Class::Article | Class::Possessive | Class::Preposition)
                    && marker.word != "to"
                    || marker.is(any!("his her its their whose"))
            });
            let is_participle = matches!(token.ending, Ending::Ed | Ending::Ing);
            let is_last =
                object.is_some() && words[at..].iter().all(|word| word.token.class == Class::Unknown);
            let is_followed_by = |class| next.is_some_and(|next| next.class == class);
            let is_harmless = match () {
                () if self.lexicon.is_listed_word(token) => true,
                () if token.is_name || token.is_capital && !is_participle => {
                    is_last && (!self.has_houses || token.is_name)
                        || self.is_familiar(token)
                        || !self.has_houses
                            && at > 1
                            && !is_followed_by(Class::Possessive)
                            && marker.is_some_and(|marker| marker.class != Class::Preposition)
                }
                () if is_noun => {
                    let is_head = describes
                        && at <= 1
                        && next.is_some_and(|next| !is_person(next) && next.class != Class::House);
                    let leads_on = next.is_some_and(|next| {
                        next.is(any!("of for to about"))
                            || next.class == Class::Be
                            || next.class == Class::Naming
                    });
                    !self.has_houses
                        || is_last
                        || is_head
                        || leads_on
                        || is_participle
                        || self.is_familiar(token)
                }
                () if is_last
                    && token.ending == Ending::None
                    && marker.is_some_and(|marker| marker.class == Class::Verb) =>
                {
                    true
                }
                () => {
                    // Before a relation, the relation says what is meant.
                    let is_passive = is_participle && is_followed_by(Class::Preposition)
                        || object.is_none() && next.is_none() && token.ending != Ending::None;
                    let is_understood = describes || is_amount() || is_passive || self.is_familiar(token);
                    if is_understood && !is_amount() {
                        self.assume(token);
                    }
                    is_understood
                }
            };
            if !is_harmless || token.is(any!("non anti")) {
                return trouble(&[*word], if is_noun { Cause::UnknownWord } else { Cause::UnknownRelation });
            }
        }
        Ok(())
    }
}
