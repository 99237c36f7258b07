//! Picks out of a clue the words that go with each value: "the tour starting at {}", "was bottled in {}".
//!
//! It takes only short phrases of a few plain shapes, and passes over all else.

use std::ops::Range;

use itertools::Itertools;

use super::english::{ARTICLES, AUXILIARIES, IDENTITIES, WORDS, definite, is_in, noun};
use super::voice::{amount, is_number, is_year};
use crate::puzzle::{Atom, Formula, Number, Op, Puzzle, Quantity, Value};
use crate::read::lexicon::amount::{Amount, Kind};
use crate::read::lexicon::data::words;
use crate::read::lexicon::dictionary::{
    ADVERB, ADVERSE, AGAINST, DENIAL, FEMALE, KIN, MALE, NOUN, PERSON, RELATES, VERB, sex_of,
};
use crate::read::lexicon::inflect::{Ending, third_person};
use crate::read::lexicon::measure::{DAY, Degree};
use crate::read::lexicon::names::Names;
use crate::read::lexicon::token::{Shape, Token, tokens_of};

pub(super) const NAMES: &str = words(WORDS, "name");
const HEDGES: &str = words(WORDS, "hedge");
const JOINTS: &str = words(WORDS, "joint");
const LINKS: &str = words(WORDS, "link");
const PRONOUNS: &str = words(WORDS, "pronoun");
/// The most words in a clue that is looked at, and in a pattern before and after its value.
const MAX_WORDS: usize = 120;
const MAX_BEFORE: usize = 8;
const MAX_AFTER: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Subject,
    Predicate,
    /// A predicate that is made from a subject: "is from {}", for "the guest from {}". Or from a comparison.
    Implied,
}

/// What a phrase shows the rows to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    /// People, since a person's name is the subject of a verb.
    Named,
    Person,
    Thing,
    /// It suits things, but does not show that the rows are those: "Ana's car".
    Owned,
    Unknown,
}

#[derive(Clone, Debug)]
pub(super) struct Sample {
    pub value: Value,
    pub part: Part,
    pub pattern: String,
    pub class: Class,
    /// Its noun for a row.
    pub head: Option<String>,
    /// Whether the word before the value may belong to that value alone.
    pub is_doubtful: bool,
}

/// A value, and where it is named.
pub(super) struct Mention {
    pub value: Value,
    words: Range<usize>,
    is_exact: bool,
}

pub(super) struct Sentence<'a> {
    puzzle: &'a Puzzle,
    text: &'a str,
    tokens: Vec<Token>,
    pub mentions: Vec<Mention>,
}

impl<'a> Sentence<'a> {
    /// It looks only for these values.
    pub fn new(puzzle: &'a Puzzle, names: &Names, text: &'a str, values: &[Value]) -> Self {
        let (tokens, mut mentions, mut at) = (tokens_of(text), Vec::new(), 0);
        while at < tokens.len().min(MAX_WORDS) {
            let rest = &tokens[at..];
            let is_spelt = |value: &Value| {
                let own = names.spelling(*value);
                let is_same = |(a, b): (&Token, &Token)| {
                    a.text == b.text && (a.text.len() > 1 || a.is_capital == b.is_capital)
                };
                (1..=rest.len()).contains(&own.len()) && own.iter().zip(rest).all(is_same)
            };
            let exact =
                values.iter().copied().filter(is_spelt).max_set_by_key(|&value| names.spelling(value).len());
            let loose = || {
                let named = names.spelt(rest, text)?;
                Some((named.values.into_iter().find(|value| values.contains(value))?, named.length))
            };
            let found = exact.first().map(|&value| (value, names.spelling(value).len())).or_else(loose);
            let end = at + found.map_or(1, |found| found.1);
            mentions.extend(found.map(|(value, _)| Mention {
                value,
                words: at..end,
                is_exact: exact.len() == 1,
            }));
            at = end;
        }
        Self { puzzle, text, tokens, mentions }
    }

    /// The formula is what the sentence means.
    pub fn samples(&self, formula: &Formula) -> Vec<Sample> {
        let (mut samples, mut from, mut subject) = (Vec::new(), 0, Class::Unknown);
        for (at, mention) in self.mentions.iter().enumerate() {
            let limit = self.mentions.get(at + 1).map_or(self.tokens.len(), |next| next.words.start);
            let end = (mention.words.end..limit).find(|&word| !self.trails(word, mention)).unwrap_or(limit);
            let start = self.start(from..mention.words.start);
            let before = &self.tokens[start..mention.words.start];
            let pronoun = match before {
                [one, ..] if one.is("one") => 1,
                [the, other, ..] if the.is("the") && other.is("other") => 2,
                _ => 0,
            };
            let found = if at > 0 && (pronoun > 0 || start == from) {
                let (pattern, holds) = self.predicate(start + pronoun..end, mention).unzip();
                // A verb such as "missed" gives no wording for having the value, and nor does one inside the subject.
                let is_sound =
                    holds.is_some_and(|holds| ties(formula, mention.value, holds)) && !self.is_verb(end);
                pattern
                    .filter(|_| is_sound)
                    .map(|pattern| self.sample(mention, Part::Predicate, pattern, subject))
                    .into_iter()
                    .collect()
            } else {
                self.noun_phrase(start..end, mention, (at > 0).then_some(subject))
            };
            if at == 0 {
                subject = found.first().map_or(Class::Owned, |first| first.class);
                samples.extend(self.compared(end..limit, formula, subject));
            }
            let is_whole = self.tokens.get(end).is_none_or(|next| next.is(JOINTS)) || self.is_verb(end);
            let is_short = before.len() <= MAX_BEFORE && end - mention.words.end <= MAX_AFTER;
            if is_whole
                && is_short
                && mention.is_exact
                && (start..end).all(|word| self.is_plain(word, mention))
            {
                samples.extend(found);
            }
            from = end;
        }
        samples
    }

    /// "paid {}", from the words after the subject of "Ana paid $2 more than Ben".
    fn compared(&self, words: Range<usize>, formula: &Formula, class: Class) -> Option<Sample> {
        let Formula::Atom(atom) = formula else { return None };
        let [Quantity::Amount(list, _), Quantity::Amount(..)] = atom.quantities() else { return None };
        let (tokens, value) = (&self.tokens[words.clone()], list.value(0));
        let way = tokens.iter().position(relates)?;
        let end = (0..way).find(|&at| {
            tokens[at].is(HEDGES) || tokens[at].is("exactly") || Amount::read(&tokens[at..]).is_some()
        });
        let (verb, way, own) =
            (&tokens[..end.unwrap_or(way)], &tokens[way], amount(self.puzzle.name(value))?);
        let is_year = own.unit.is_none() && is_year(self.puzzle.name(value));
        let link = match own.kind {
            _ if way.is("more less fewer") => {
                Some("").filter(|_| own.kind == Kind::Plain && !is_number(self.puzzle.name(value)))?
            }
            _ if !way.is("before after earlier later") => return None,
            Kind::Clock { .. } => "at ",
            Kind::Date { .. } if own.unit == Some(DAY) => "on ",
            Kind::Date { .. } => "in ",
            Kind::Plain | Kind::Ordinal => is_year.then_some("in ")?,
        };
        let is_plain = (words.start..words.start + verb.len()).all(|at| self.is_plain(at, &self.mentions[0]));
        let is_verb =
            self.is_verb(words.start) && !verb.iter().any(|word| word.is("are were not") || word.is_capital);
        let pattern = format!("{} {link}{{}}", verb.iter().map(|word| &word.text).join(" "));
        ((1..=MAX_AFTER).contains(&verb.len()) && is_plain && is_verb).then_some(Sample {
            value,
            part: Part::Implied,
            pattern,
            class,
            head: None,
            is_doubtful: false,
        })
    }

    /// Where the last phrase among the words starts.
    fn start(&self, words: Range<usize>) -> usize {
        let follows_copula = |at: usize| self.tokens[at].is(ARTICLES) && self.is_complement(at);
        let last = words.clone().rev().find_map(|at| match () {
            () if self.tokens[at].is(JOINTS) => Some(at + 1),
            () if relates(&self.tokens[at]) => {
                Some(at + 1 + usize::from(self.tokens[at + 1].is("of to from") && at + 1 < words.end))
            }
            () if at == 0 && self.tokens[at].is("of") => Some(1),
            () => follows_copula(at).then_some(at),
        });
        last.unwrap_or(words.start)
    }

    /// Whether the main verb "be" comes just before the word.
    fn is_complement(&self, at: usize) -> bool {
        let mut before = self.tokens[..at].iter().rev().skip_while(|token| token.is("not either"));
        before.next().is_some_and(|verb| verb.is_form_of("be"))
            && !before.next().is_some_and(|word| word.is(PRONOUNS))
    }

    /// Whether the word goes with the value before it: "the red *house*", "9 *years old*".
    fn trails(&self, at: usize, mention: &Mention) -> bool {
        let token = &self.tokens[at];
        let is_small =
            [JOINTS, LINKS, PRONOUNS, ARTICLES].iter().any(|words| token.is(words)) || relates(token);
        token.is("'s %") && at == mention.words.end
            || token.shape == Shape::Word && !is_small && !self.is_verb(at)
    }

    /// Whether the word is a verb that has a tense.
    fn is_verb(&self, at: usize) -> bool {
        let Some(token) = self.tokens.get(at) else { return false };
        let is_helper = |token: &Token| token.is(AUXILIARIES) || token.is("has had does did");
        let has_object = self.tokens.get(at + 1).is_some_and(|next| {
            !is_helper(next) && (!next.is(JOINTS) || next.is("either")) && next.entry.ending != Ending::Past
        });
        let follows_subject = at > 0 && !self.tokens[at - 1].is("'s");
        is_helper(token)
            || !token.is_glued
                && !token.is_capital
                && follows_subject
                && match token.entry.ending {
                    Ending::Past => has_object || !token.has(NOUN),
                    Ending::S => has_object && token.has(VERB),
                    Ending::None | Ending::Ing => false,
                }
    }

    /// Whether the word would be as true beside any other value of the list.
    fn is_plain(&self, at: usize, mention: &Mention) -> bool {
        let token = &self.tokens[at];
        let is_small = [LINKS, PRONOUNS, ARTICLES, AUXILIARIES].iter().any(|words| token.is(words));
        let may_be_capital =
            at == 0 || at >= mention.words.end || !token.span.text(self.text).contains(char::is_lowercase);
        mention.words.contains(&at)
            || is_small
            || token.is("not one other $ £ € %")
            || token.shape == Shape::Word
                && (may_be_capital || !token.is_capital)
                && (!token.is_closed() || token.entry.way.is_some() || token.entry.unit.is_some())
                && token.entry.count.is_none()
                && (!token.has(ADVERB) || token.has(NOUN))
                && (!token.has(ADVERSE | AGAINST | DENIAL) || self.is_in_heading(token, mention))
    }

    fn is_in_heading(&self, token: &Token, mention: &Mention) -> bool {
        tokens_of(&self.puzzle.list(mention.value.category).name)
            .iter()
            .any(|word| word.root() == token.root())
    }

    fn sample(&self, mention: &Mention, part: Part, pattern: String, class: Class) -> Sample {
        let is_doubtful = self.tokens[..mention.words.start].last().is_some_and(|last| {
            let is_verb = last.has(VERB) && last.entry.ending != Ending::None || last.is_form_of("be have");
            !(last.is_closed() || is_verb || self.is_in_heading(last, mention))
        });
        Sample { value: mention.value, part, pattern, class, head: None, is_doubtful }
    }

    /// The words as they are written, with `{}` for the value.
    fn pattern(&self, words: Range<usize>, mention: &Mention) -> String {
        let [first, last] = [mention.words.start, mention.words.end - 1].map(|at| self.tokens[at].span);
        let before = &self.text[self.tokens[words.start].span.start..first.start];
        let after = &self.text[last.end..self.tokens[words.end - 1].span.end];
        let marked = format!(" {before}{{}}{after} ")
            .replace(['"', '“', '”', '*', '_', '.'], "")
            .replace(['‘', '’'], "'");
        definite(&marked.replace("'{}'", "{}").replace("{}' ", "{}'s ")).split_whitespace().join(" ")
    }

    /// The words as a predicate in the third person, and whether they affirm it.
    fn predicate(&self, words: Range<usize>, mention: &Mention) -> Option<(String, bool)> {
        let (verb, rest) = self.tokens.get(words.start..mention.words.start)?.split_first()?;
        let is_denied = rest.first().is_some_and(|next| next.is("not"));
        let (verb, length) = match rest {
            [_, own, ..] if verb.is("does") && is_denied => (third_person(&own.text), 3),
            [own, ..] if verb.is("'s") && own.is("been") => ("has".into(), 1),
            _ if verb.is("are were did does 's") || !self.is_verb(words.start) => return None,
            _ => (verb.text.to_string(), 1 + usize::from(is_denied)),
        };
        let rest = words.start + length..words.end;
        // "is Ana's mother" is not so of Ana's father, who shares her row.
        let is_kin = self.tokens[mention.words.end..words.end].iter().any(|word| word.has(KIN));
        let is_simple =
            !is_kin && !self.tokens[rest.clone()].iter().any(|word| word.is(PRONOUNS) || word.is("not"));
        is_simple.then(|| (format!("{verb} {}", self.pattern(rest, mention)), !is_denied))
    }

    /// `subject` is the class of the clue's first phrase, unless this is it.
    fn noun_phrase(&self, words: Range<usize>, mention: &Mention, subject: Option<Class>) -> Vec<Sample> {
        let (before, after) =
            (&self.tokens[words.start..mention.words.start], &self.tokens[mention.words.end..words.end]);
        let has_article = before.first().is_some_and(|first| first.is(ARTICLES));
        let rest = self.pattern(words.start + usize::from(has_article)..words.end, mention);
        let whole = if has_article { format!("the {rest}") } else { rest };
        let sample = |part, pattern, class, head: Option<&Token>| Sample {
            head: head
                .filter(|head| {
                    !head.is("one") && !head.has(FEMALE | MALE) && !head.is_plural() && !head.is_capital
                })
                .map(|head| head.text.to_string()),
            ..self.sample(mention, part, pattern, class)
        };
        let class_of = |head: &Token, otherwise| match () {
            () if head.is("one") => Class::Unknown,
            () if head.has(PERSON) => Class::Person,
            () => otherwise,
        };
        if before.iter().all(|word| word.is(ARTICLES) || word.shape == Shape::Sign) {
            let (class, head) = match after {
                [] => (self.class_of_bare(words, mention, subject), None),
                [own, .., head] if own.is("'s") && head.is(NAMES) => (None, None),
                [own, .., head] if own.is("'s") && head.has(KIN) => (Some(Class::Owned), None),
                [own, .., head] if own.is("'s") => (Some(class_of(head, Class::Owned)), Some(head)),
                [.., head] if head.is("'s") || !has_article && !head.is_capital => (None, None),
                [.., head] => {
                    (Some(class_of(head, Class::Thing)), Some(head).filter(|head| !head.has(PERSON)))
                }
            };
            return class.map(|class| sample(Part::Subject, whole, class, head)).into_iter().collect();
        }
        // "The", a noun or two, and then what ties it to the value.
        let ties = |word: &Token| {
            word.is(PRONOUNS) || word.is(LINKS) || matches!(word.entry.ending, Ending::Past | Ending::Ing)
        };
        let Some(at) = (2..before.len().min(4)).find(|&at| has_article && ties(&before[at])) else {
            return Vec::new();
        };
        let (head, link, rest) = (&before[at - 1], &before[at], words.start + at..words.end);
        let class = if link.is("who") { Class::Person } else { class_of(head, Class::Thing) };
        let head = Some(head).filter(|_| at == 2 && !link.is("of"));
        if link.is(PRONOUNS) {
            let predicate = self.predicate(rest.start + 1..rest.end, mention).filter(|found| found.1);
            return predicate
                .map(|found| sample(Part::Predicate, found.0, class, head))
                .into_iter()
                .collect();
        }
        if before.iter().any(|word| word.is(PRONOUNS)) {
            return Vec::new();
        }
        let has_link = before[at + 1..].iter().any(|word| word.is(LINKS));
        let is_measured = !after.is_empty()
            || before.len() > at + 2
            || Amount::read(&self.tokens[mention.words.start..]).is_some();
        let implied = match link.entry.ending {
            _ if link.is("with") => {
                is_measured.then(|| format!("has {}", self.pattern(rest.start + 1..rest.end, mention)))
            }
            Ending::Past => has_link.then(|| format!("was {}", self.pattern(rest, mention))),
            ending => (link.is("from in on at") || ending == Ending::Ing && has_link)
                .then(|| format!("is {}", self.pattern(rest, mention))),
        };
        let implied = implied.filter(|_| at == 2).map(|pattern| sample(Part::Implied, pattern, class, None));
        // Not everybody is "the woman from" somewhere, and "the brother of Ana" is not Ana.
        let is_narrow = before[at - 1].has(FEMALE | MALE | KIN);
        (!is_narrow).then(|| sample(Part::Subject, whole, class, head)).into_iter().chain(implied).collect()
    }

    /// For a value that stands alone. `None` where it may not stand for a row.
    fn class_of_bare(&self, words: Range<usize>, mention: &Mention, subject: Option<Class>) -> Option<Class> {
        let (list, name) = (self.puzzle.list(mention.value.category), self.puzzle.name(mention.value));
        let first_names = list.values.iter().filter(|name| sex_of(name) != 0).count();
        let is_of_people = list.is_of_people || first_names * 2 > list.values.len();
        let has_article = words.start < mention.words.start;
        let is_identity = self.tokens[words.end..].iter().skip(1).find(|word| !word.is("not"));
        let is_identity = is_identity.is_some_and(|word| word.is(ARTICLES) || word.is("either"))
            && self.tokens[words.end].is_form_of("be");
        Some(match subject {
            _ if is_of_people && !has_article && self.is_verb(words.end) && !is_identity => Class::Named,
            _ if is_of_people => Class::Unknown,
            _ if amount(name).is_some() || !has_article && !name.starts_with(char::is_uppercase) => {
                return None;
            }
            _ if has_article && is_in(&noun(&list.name), IDENTITIES) => Class::Person,
            Some(class) if has_article && self.is_complement(words.start) => class,
            Some(_) => Class::Owned,
            None => Class::Thing,
        })
    }
}

/// Whether the word sets one row beside another: "before", "older".
fn relates(token: &Token) -> bool {
    token.has(RELATES)
        || token.entry.way.is_some_and(|(_, degree)| matches!(degree, Degree::More | Degree::Most))
}

/// Whether a part of the formula puts the value in one row with another, or else keeps the two apart.
fn ties(formula: &Formula, value: Value, holds: bool) -> bool {
    match formula {
        Formula::Atom(Atom::Compare(a, op, b)) => {
            let [a, b] = [a, b].map(|term| term.quantity.placed().filter(|_| term.offset == Number::ZERO));
            *op == if holds { Op::Eq } else { Op::Ne }
                && a.zip(b).is_some_and(|(a, b)| a == value || b == value)
        }
        Formula::Not(inner) => ties(inner, value, !holds),
        _ => formula.parts().any(|part| ties(part, value, holds)),
    }
}
