//! A scanned sentence, and what can be told of it without reading it.

use std::ops::Range;

use itertools::Itertools;

use super::mention::Mention;
use super::phrase::{Found, Gist, Phrase};
use super::piece::{Kind, Thing};
use super::prose::{QUESTION_WORDS, house_count};
use super::token::{Numeral, Token};
use super::units::Unit;
use super::vocabulary::{Class, Ending, NUMBER, Traits, UNRULY};
use super::word::{Words, any};
use super::words::{FALSEHOODS, OTHER_LAYOUTS};
use crate::puzzle::{Number, Value};
use crate::read::Span;
use crate::read::statement::is_label_word;

/// The tokens and phrases of all of a text's statements.
pub struct Scanned<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token<'a>>,
    pub phrases: Vec<Found>,
    pub parts: Vec<Part>,
}

/// One statement's share.
pub struct Part {
    pub span: Span,
    pub tokens: Range<usize>,
    pub phrases: Range<usize>,
    pub gist: Gist,
    pub traits: Traits,
}

impl<'a> Scanned<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, tokens: Vec::new(), phrases: Vec::new(), parts: Vec::new() }
    }

    #[inline(always)]
    pub fn sentence(&self, at: usize) -> Sentence<'_> {
        let part = &self.parts[at];
        let (tokens, phrases) = (&self.tokens[part.tokens.clone()], &self.phrases[part.phrases.clone()]);
        let (names_a_value, relates_things) = (!part.gist.categories.is_empty(), part.gist.relates_things());
        let sentence = Sentence {
            changes_the_rules: false,
            text: self.text,
            span: part.span,
            tokens,
            phrases,
            traits: part.traits,
            names_a_value,
            relates_things,
        };
        Sentence { changes_the_rules: part.traits & UNRULY != 0 && sentence.has_other_rules(), ..sentence }
    }
}

#[derive(Clone, Copy)]
pub struct Sentence<'a> {
    pub text: &'a str,
    pub span: Span,
    pub tokens: &'a [Token<'a>],
    pub phrases: &'a [Found],
    /// Those of all its tokens.
    pub traits: Traits,
    pub names_a_value: bool,
    /// See [`Gist::relates_things`].
    pub relates_things: bool,
    /// It would change what the clues mean, and so cannot be skipped as story.
    pub changes_the_rules: bool,
}

impl<'a> Sentence<'a> {
    pub fn span_of(&self, found: &Found) -> Span {
        self.tokens[found.tokens.start].span().to(self.tokens[found.tokens.end - 1].span())
    }

    /// The tokens that are in no phrase.
    pub fn words(&self) -> impl Iterator<Item = &Token<'a>> {
        self.phrases.iter().filter(|found| found.is_word()).map(|found| &self.tokens[found.tokens.start])
    }

    /// The mentions that cannot be ordinary words, each with the first value that it may name.
    pub fn mentions(&self) -> impl Iterator<Item = (&Found, Value)> {
        self.phrases.iter().filter_map(|found| match &found.phrase {
            Phrase::Mention(Mention { value, is_doubtful: false, .. }) => Some((found, *value)),
            _ => None,
        })
    }

    /// The plain words that go with a phrase: back to its verb, and on to the end of its noun.
    pub fn words_around(&self, at: usize) -> (Vec<&Token<'a>>, Vec<&Token<'a>>) {
        let token = |found: &Found| &self.tokens[found.tokens.start];
        let is_filler = |found: &&Found| found.is_word() || found.is(Kind::Not);
        let before = self.phrases[..at].iter().rev().take_while(is_filler).map(token);
        let is_main = |token: &&Token| {
            token.is_verb() && !matches!(token.class, Class::Be | Class::Auxiliary | Class::Naming)
        };
        let mut before = before
            .take_while_inclusive(|token| !is_main(token) && token.class != Class::Relative)
            .collect_vec();
        before.reverse();
        let after = self.phrases[at + 1..].iter().take_while(is_filler).map(token).collect_vec();
        let is_amount =
            self.tokens[self.phrases[at].tokens.clone()].iter().any(|token| token.number.is_some());
        let is_noun = |token: &&&Token| {
            !token.is_grammar() && (!token.is_verb() || token.ending == Ending::None)
                || is_amount && token.is(any!("of in"))
        };
        let mut len = after.iter().take_while(is_noun).count();
        // "Orange is drunk".
        if let [be, verb, ..] = after[len..] {
            len += if be.class == Class::Be
                && verb.ending == Ending::Ed
                && before.iter().all(|word| !word.is_verb())
            {
                2
            } else {
                0
            };
        }
        (before, after[..len].to_vec())
    }

    /// Whether it names a value, a place or an extreme.
    pub fn names_something(&self) -> bool {
        let picks_out = |found: &Found| matches!(found.phrase, Phrase::Nth { .. } | Phrase::Superlative(..));
        self.names_a_value || self.speaks_of_positions() || self.phrases.iter().any(picks_out)
    }

    pub fn could_be_a_clue(&self) -> bool {
        self.names_something() || self.words().any(|word| word.is_verb() && word.ending == Ending::S)
    }

    #[inline(never)]
    fn has_other_rules(&self) -> bool {
        let changes = |at: usize| {
            let ends_here = |run: &&[Words]| {
                let back = run.iter().rev().zip(self.tokens[..=at].iter().rev());
                back.take_while(|(words, token)| token.is(**words)).count() == run.len()
            };
            OTHER_LAYOUTS.iter().any(ends_here)
                || self.tokens[0].word != "it" && FALSEHOODS.iter().any(ends_here)
        };
        self.tokens.iter().enumerate().any(|(at, token)| token.has(UNRULY) && at > 1 && changes(at))
    }

    /// "Solution:", "Answer: the Dane".
    pub fn opens_the_key(&self) -> bool {
        self.tokens.first().is_some_and(|first| first.is(any!("solution solutions answer answers")))
            && self.tokens.get(1).is_none_or(|next| next.word == ":")
    }

    pub fn speaks_of_positions(&self) -> bool {
        use super::piece::Relation::{Different, Same};
        self.phrases.iter().any(|found| match found.phrase {
            Phrase::Settled(Kind::Thing(Thing::Houses(_))) | Phrase::Side { .. } | Phrase::Between => true,
            Phrase::Settled(Kind::Relation(relation) | Kind::Mutual(relation) | Kind::Gap(relation)) => {
                !matches!(relation, Same | Different)
            }
            _ => false,
        })
    }

    /// "Five friends stand in a line."
    pub fn describes_a_row(&self, size: usize) -> bool {
        let is_row = |(a, b, c): (&Token, &Token, &Token)| {
            a.word == "in" && b.is(any!("a one")) && c.is(any!("row line queue"))
                || matches!((a.text(), b.text(), c.text()), ("side", "by", "side") | ("left", "to", "right"))
        };
        count_of(self.tokens, size).is_some() && self.tokens.iter().tuple_windows().any(is_row)
    }

    /// "There are five houses." "Each person has a different pet."
    pub fn only_sets_the_scene(&self, size: usize) -> bool {
        let has = |words| self.tokens.iter().any(|token| token.is(words));
        let is_number =
            |found: &Found| found.tokens.len() == 1 && self.tokens[found.tokens.start].number.is_some();
        let constrains = |token: &Token| {
            token
                .lemma
                .is(any!("than alphabetical alphabetically letter initial between beside neighbor neighbour"))
        };
        (!self.names_a_value || self.traits & NUMBER != 0)
            && self.mentions().all(|(found, _)| is_number(found))
            && (!self.names_a_value || has(any!("there each numbered")))
            && (count_of(self.tokens, size).is_some() && has(any!("there row line"))
                || has(any!("numbered"))
                || has(any!("each every no all everyone")) && has(any!("different unique distinct same one")))
            && !self.tokens.iter().any(constrains)
    }

    /// "There are 5 houses.", and no more.
    pub fn only_counts_houses(&self) -> bool {
        self.tokens.len() <= 5 && (0..self.tokens.len()).any(|at| house_count(&self.tokens[at..]).is_some())
    }

    /// "Clues", "More hints".
    pub fn is_a_title(&self) -> bool {
        self.tokens.len() <= 4
            && !self.names_a_value
            && self
                .tokens
                .iter()
                .any(|token| is_label_word(token.text()) || token.is(any!("question questions")))
    }

    /// As opposed to "Can you solve it?"
    pub fn is_a_real_question(&self, follows_clues: bool) -> bool {
        let asks = follows_clues || self.tokens.iter().take(2).any(|token| token.is(QUESTION_WORDS));
        let is_about_nothing = self.tokens.iter().any(|token| token.is(any!("you each")))
            || self.tokens.iter().filter(|token| token.is(any!("what which where"))).count() > 1;
        self.names_a_value || asks && !is_about_nothing
    }

    /// "Which house is green?"
    pub fn asks_for_a_house(&self) -> bool {
        let asks = |(a, b): (&Token, &Token)| {
            a.is(any!("which what")) && b.is(any!("house position")) || a.word == "where" && b.is_verb()
        };
        let dwells =
            self.tokens.iter().any(|token| token.class == Class::Dwell || token.is(any!("house position")));
        dwells && self.tokens.iter().tuple_windows().any(asks) || self.speaks_of_positions()
    }

    /// Whether a line with a sign of exact notation reads more like English.
    pub fn has_english_verb(&self) -> bool {
        self.tokens
            .iter()
            .any(|token| !token.is_name && (token.class == Class::Be || token.is(any!(": both"))))
    }
}

/// Where the tokens say how many of something there are, as in "five stalls": the index of the number.
pub fn count_of(tokens: &[Token], size: usize) -> Option<usize> {
    let number = Some(Number::whole(size as i64));
    tokens.windows(2).position(|pair| {
        pair[0].has(NUMBER)
            && pair[0].number == number
            && pair[0].numeral == Numeral::Cardinal
            && !pair[1].is_grammar()
            && Unit::of(&pair[1]).is_none()
    })
}
