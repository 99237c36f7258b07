//! A puzzle's own words: its headings, and the ways in which each value may be written.

use std::ops::{Deref, Range};

use itertools::Itertools;

use super::dictionary::Dictionary;
use super::heading::{Heading, is_akin};
use super::token::Token;
use super::units::{self, Unit};
use super::vocabulary::{Class, is_same_noun};
use super::word::any;
use crate::puzzle::{Category, Puzzle, Value};
use crate::read::Span;

/// The tokens of a puzzle's lists. Each has its span in its own name or value.
pub struct Spelt<'a> {
    dictionary: &'a Dictionary,
    tokens: Vec<Token<'a>>,
    /// For each category: its name, and then its values.
    ranges: Vec<Range<usize>>,
}

impl<'a> Spelt<'a> {
    pub fn new(dictionary: &'a Dictionary, puzzle: &Puzzle) -> Self {
        let count = puzzle.lists.len() * (puzzle.size() + 1);
        let (mut tokens, mut ranges) = (Vec::with_capacity(count + count / 2), Vec::with_capacity(count));
        for list in &puzzle.lists {
            let add = |text: &String| dictionary.add_name(text, &mut tokens);
            ranges.extend([&list.name].into_iter().chain(&list.values).map(add));
        }
        Self { dictionary, tokens, ranges }
    }
}

/// How well a word matches, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Exact,
    Inflected,
    Synonym,
    /// Part of the value is left out.
    Partial,
    Derived,
}

#[derive(Clone)]
pub enum Wording<'a> {
    /// All or part of the value as it is listed.
    Listed(&'a [Token<'a>]),
    Rearranged(Vec<Token<'a>>),
}

impl<'a> Deref for Wording<'a> {
    type Target = [Token<'a>];
    fn deref(&self) -> &[Token<'a>] {
        match self {
            Self::Listed(tokens) => tokens,
            Self::Rearranged(tokens) => tokens,
        }
    }
}

/// One way to write a value.
pub struct Form<'a> {
    pub value: Value,
    pub tokens: Wording<'a>,
    pub fit: Fit,
    initials: u16,
    /// The next form in the same slot, from 1.
    next: u16,
}

pub struct Lexicon<'a> {
    pub headings: Vec<Heading<'a>>,
    pub puzzle: &'a Puzzle,
    pub dictionary: &'a Dictionary,
    /// Each value's tokens, by its index.
    spellings: Vec<&'a [Token<'a>]>,
    /// A value has fewer than 40, so they can be counted in 16 bits.
    forms: Vec<Form<'a>>,
    slots: [Slot; SLOTS],
}

/// The forms with some initials.
#[derive(Clone, Copy, Default)]
struct Slot {
    /// The first of them, from 1.
    first: u16,
    /// The `thirds` of all their first words.
    thirds: u16,
}

const SLOTS: usize = 1 << 8;

fn slot(initials: u16) -> usize {
    usize::from(initials) % SLOTS
}

impl<'a> Lexicon<'a> {
    /// `headings` are as they were written, for the lists that had any.
    pub fn new<'h>(
        puzzle: &'a Puzzle,
        spelt: &'a Spelt<'a>,
        mut headings: impl Iterator<Item = &'h str>,
    ) -> Self {
        let values = puzzle.lists.len() * puzzle.size();
        let mut lexicon = Self {
            puzzle,
            dictionary: spelt.dictionary,
            headings: Vec::with_capacity(puzzle.lists.len()),
            spellings: Vec::with_capacity(values),
            forms: Vec::with_capacity(values + 2),
            slots: [Slot::default(); SLOTS],
        };
        let tokens = |range: &Range<usize>| &spelt.tokens[range.clone()];
        let without_stop = |tokens: &'a [Token<'a>]| match tokens {
            [rest @ .., last] if last.is(any!(". ,")) => rest,
            _ => tokens,
        };
        for (category, ranges) in puzzle.categories().zip(spelt.ranges.chunks(puzzle.size() + 1)) {
            let title = spelt.dictionary.title(headings.next().unwrap_or(""));
            lexicon.headings.push(Heading::new(tokens(&ranges[0]), title));
            lexicon.spellings.extend(ranges[1..].iter().map(tokens).map(without_stop));
            for value in puzzle.values_of(category) {
                let tokens = lexicon.spelling(value);
                lexicon.add(value, Wording::Listed(tokens), Fit::Exact);
                if tokens.len() > 1 {
                    lexicon.add_partial_forms(value, tokens);
                }
            }
        }
        for (at, form) in lexicon.forms.iter_mut().enumerate().rev() {
            let slot = &mut lexicon.slots[slot(form.initials)];
            (form.next, slot.first) = (slot.first, at as u16 + 1);
            slot.thirds |= form.tokens[0].thirds;
        }
        lexicon
    }

    pub fn spelling(&self, value: Value) -> &'a [Token<'a>] {
        self.spellings[value.index(self.puzzle.size())]
    }

    pub fn spelt_as(&self, value: Value) -> &str {
        let tokens = self.spelling(value);
        tokens
            .first()
            .zip(tokens.last())
            .map_or("", |(first, last)| first.span().to(last.span()).text(self.puzzle.name(value)))
    }

    pub fn heading(&self, category: Category) -> &Heading<'a> {
        &self.headings[category.index()]
    }

    /// Whether a heading has the word, or a value that is an amount has it as its unit.
    pub fn is_listed_word(&self, token: &Token) -> bool {
        self.puzzle.categories().any(|category| self.belongs_to(token, category))
    }

    pub fn belongs_to(&self, token: &Token, category: Category) -> bool {
        let has = |place| {
            self.spelling(category.value(place))
                .iter()
                .any(|word| is_akin(word, token) && word.number.is_none())
        };
        self.heading(category).has(token) || self.puzzle.size() > 1 && has(0) && has(1)
    }

    /// False for most tokens at which no form starts.
    #[inline(always)]
    pub fn may_start(&self, token: &Token) -> bool {
        let [own, other] = token.initials.map(|initials| self.slots[slot(initials)].thirds);
        (own | other) & token.thirds != 0
    }

    /// The forms with these initials, in the order of their values.
    #[inline]
    pub fn forms(&self, initials: u16) -> impl Iterator<Item = &Form<'a>> {
        let at = |number: u16| self.forms.get(usize::from(number).wrapping_sub(1));
        std::iter::successors(at(self.slots[slot(initials)].first), move |form| at(form.next))
            .filter(move |form| form.initials == initials)
    }

    #[inline(always)]
    fn add(&mut self, value: Value, tokens: Wording<'a>, fit: Fit) {
        let Some([own, other]) = tokens.first().map(|first| first.initials) else { return };
        let copy = (own != other).then(|| tokens.clone());
        self.forms.push(Form { value, tokens, fit, initials: own, next: 0 });
        if let Some(tokens) = copy {
            self.forms.push(Form { value, tokens, fit, initials: other, next: 0 });
        }
    }

    #[inline(never)]
    fn add_partial_forms(&mut self, value: Value, tokens: &'a [Token<'a>]) {
        // Titles, articles, units, and words that every value of the category has, may be left out.
        let is_amount = tokens.iter().any(|token| token.class == Class::Number);
        let is_spare = |token: &&Token| {
            let shares =
                |other| self.spelling(other).iter().any(|word| is_same_noun(word.text(), token.text()));
            token.number.is_none()
                && (matches!(token.class, Class::Title | Class::Article)
                    || is_amount && (token.is_currency() || Unit::of(token).is_some())
                    || self.puzzle.size() > 1 && self.puzzle.values_of(value.category).all(shares))
        };
        let (front, back) =
            (tokens.iter().take_while(is_spare).count(), tokens.iter().rev().take_while(is_spare).count());
        let cuts = |most: usize| (0..most.min(3)).chain([most]);
        for (front, back) in cuts(front).cartesian_product(cuts(back)) {
            if front + back > 0 && front + back < tokens.len() {
                self.add(value, Wording::Listed(&tokens[front..tokens.len() - back]), Fit::Partial);
            }
        }
        let is_word = |token: &Token| token.class == Class::Unknown;
        let of = || Token::new(self.dictionary.look_up("of"), Span::default());
        let others = match *tokens {
            [month, day] if day.number.is_some() && units::month(&month).is_some() => {
                vec![vec![day, month], vec![day, of(), month]]
            }
            [day, month] if day.number.is_some() && units::month(&month).is_some() => {
                vec![vec![month, day], vec![day, of(), month]]
            }
            [hour, noon] if hour.number.is_some() && noon.is(any!("noon midnight")) => vec![vec![noon]],
            // One of a person's names is enough.
            [first, last]
                if self.heading(value.category).names_people
                    && first.is_capital
                    && is_word(&first)
                    && is_word(&last) =>
            {
                vec![vec![first], vec![last]]
            }
            _ => Vec::new(),
        };
        others.into_iter().for_each(|other| self.add(value, Wording::Rearranged(other), Fit::Partial));
    }
}
