//! A scanned sentence, and what can be told of it without reading it.

use itertools::Itertools;

use super::piece::{Kind, Thing};
use super::prose::QUESTION_WORDS;
use super::scan::{Found, Phrase};
use super::token::{Numeral, Token};
use super::units::Unit;
use super::vocabulary::{Class, Ending, is_in};
use crate::puzzle::Value;
use crate::read::Span;
use crate::read::statement::is_label_word;

#[derive(Default)]
pub struct Sentence<'a> {
    pub text: &'a str,
    pub span: Span,
    pub tokens: Vec<Token<'a>>,
    pub phrases: Vec<Found>,
}

impl<'a> Sentence<'a> {
    pub fn span_of(&self, found: &Found) -> Span {
        self.tokens[found.tokens.start].span.to(self.tokens[found.tokens.end - 1].span)
    }

    /// The tokens that are in no phrase.
    pub fn words(&self) -> impl Iterator<Item = &Token<'a>> {
        self.phrases.iter().filter(|found| found.is_word()).map(|found| &self.tokens[found.tokens.start])
    }

    /// The mentions that cannot be ordinary words, each with the first value that it may name.
    pub fn mentions(&self) -> impl Iterator<Item = (&Found, Value)> {
        self.phrases.iter().filter_map(|found| match &found.phrase {
            Phrase::Mention { values, is_doubtful: false } => Some((found, values[0])),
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
                || is_amount && token.is("of in")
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

    pub fn names_a_value(&self) -> bool {
        self.mentions().next().is_some()
    }

    fn has_a_relation(&self) -> bool {
        let is_relation = |found: &Found| match found.phrase {
            Phrase::Settled(kind) => {
                matches!(kind, Kind::Thing(_) | Kind::Relation(_) | Kind::Mutual(_) | Kind::Gap(_))
            }
            Phrase::Mention { .. } | Phrase::Or | Phrase::Both { .. } => false,
            _ => true,
        };
        self.phrases.iter().any(is_relation)
    }

    /// Whether it has the makings of a clue: a value, and a relation or a value of another category.
    pub fn relates_things(&self) -> bool {
        self.names_a_value()
            && (self.has_a_relation() || !self.mentions().map(|(_, value)| value.category).all_equal())
    }

    /// Whether it names a value, a place or an extreme.
    pub fn names_something(&self) -> bool {
        let picks_out = |found: &Found| matches!(found.phrase, Phrase::Nth { .. } | Phrase::Superlative(..));
        self.names_a_value() || self.speaks_of_positions() || self.phrases.iter().any(picks_out)
    }

    pub fn could_be_a_clue(&self) -> bool {
        self.names_something() || self.words().any(|word| word.is_verb() && word.ending == Ending::S)
    }

    /// Story that would change what the clues mean, and so cannot be skipped.
    pub fn changes_the_rules(&self) -> bool {
        let changes = |(a, b, c): (&Token, &Token, &Token)| match (a.word, b.word, c.word) {
            ("right", "to", "left")
            | ("in" | "around", "a", "circle" | "ring")
            | (_, "round" | "circular", "table") => true,
            (_, "is" | "are", "false" | "lying" | "untrue" | "lies") | (_, "a", "lie" | "liar") => {
                self.tokens[0].word != "it"
            }
            _ => false,
        };
        self.tokens.iter().tuple_windows().any(changes)
    }

    /// "Solution:", "Answer: the Dane".
    pub fn opens_the_key(&self) -> bool {
        self.tokens.first().is_some_and(|first| first.is("solution solutions answer answers"))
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

    /// Where it says how many of something there are, as in "five stalls": the index of the number.
    pub fn count_of(&self, size: usize) -> Option<usize> {
        let counts = |(number, noun): (&Token, &Token)| {
            number.whole(Numeral::Cardinal) == Some(size) && !noun.is_grammar() && Unit::of(noun).is_none()
        };
        self.tokens.iter().tuple_windows().position(counts)
    }

    /// "Five friends stand in a line."
    pub fn describes_a_row(&self, size: usize) -> bool {
        let is_row = |(a, b, c): (&Token, &Token, &Token)| {
            a.word == "in" && b.is("a one") && c.is("row line queue")
                || matches!((a.word, b.word, c.word), ("side", "by", "side") | ("left", "to", "right"))
        };
        self.count_of(size).is_some() && self.tokens.iter().tuple_windows().any(is_row)
    }

    /// "There are five houses." "Each person has a different pet."
    pub fn only_sets_the_scene(&self, size: usize) -> bool {
        let has = |words| self.tokens.iter().any(|token| token.is(words));
        let is_number =
            |found: &Found| found.tokens.len() == 1 && self.tokens[found.tokens.start].number.is_some();
        let constrains = |token: &Token| {
            is_in(
                token.lemma,
                "than alphabetical alphabetically letter initial between beside neighbor neighbour",
            )
        };
        self.mentions().all(|(found, _)| is_number(found))
            && (self.mentions().next().is_none() || has("there each numbered"))
            && (self.count_of(size).is_some() && has("there row line")
                || has("numbered")
                || has("each every no all everyone") && has("different unique distinct same one"))
            && !self.tokens.iter().any(constrains)
    }

    /// "Clues", "More hints".
    pub fn is_a_title(&self) -> bool {
        self.tokens.len() <= 4
            && !self.names_a_value()
            && self.tokens.iter().any(|token| is_label_word(token.word) || token.is("question questions"))
    }

    /// As opposed to "Can you solve it?"
    pub fn is_a_real_question(&self, follows_clues: bool) -> bool {
        let asks = follows_clues || self.tokens.iter().take(2).any(|token| token.is(QUESTION_WORDS));
        let is_about_nothing = self.tokens.iter().any(|token| token.is("you each"))
            || self.tokens.iter().filter(|token| token.is("what which where")).count() > 1;
        self.names_a_value() || asks && !is_about_nothing
    }

    /// "Which house is green?"
    pub fn asks_for_a_house(&self) -> bool {
        let asks = |(a, b): (&Token, &Token)| {
            a.is("which what") && b.is("house position") || a.word == "where" && b.is_verb()
        };
        let dwells =
            self.tokens.iter().any(|token| token.class == Class::Dwell || token.is("house position"));
        dwells && self.tokens.iter().tuple_windows().any(asks) || self.speaks_of_positions()
    }

    /// Whether a line with a sign of exact notation reads more like English.
    pub fn has_english_verb(&self) -> bool {
        self.tokens.iter().any(|token| !token.is_name && (token.class == Class::Be || token.is(": both")))
    }
}
