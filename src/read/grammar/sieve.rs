//! Says where in a sentence each rule and phrase is worth trying: where it can start with the word there, and the
//! rest of the sentence has all that it needs. It knows no English.

use std::ops::Range;
use std::sync::OnceLock;

use itertools::Itertools;
use smallvec::SmallVec;

use super::rules::{Rules, Symbol};
use super::tree::Class;

/// The most rules and phrases in a grammar, in blocks of 64.
const BLOCKS: usize = 24;

/// A set of rules and phrases. The rules count up from its first bit, and the phrases down from its last.
#[derive(Clone, Copy, Default)]
pub struct Choice([u64; BLOCKS]);

impl Choice {
    pub fn has_phrase(&self, phrase: u16) -> bool {
        self.has(Self::bit_of(phrase))
    }

    pub fn first_rule(&self, among: Range<usize>) -> Option<usize> {
        let mut at = among.start;
        while at < among.end {
            match self.0[at / 64] >> (at % 64) {
                0 => at += 64 - at % 64,
                bits => return Some(at + bits.trailing_zeros() as usize).filter(|rule| *rule < among.end),
            }
        }
        None
    }

    fn bit_of(phrase: u16) -> usize {
        64 * BLOCKS - 1 - usize::from(phrase)
    }

    fn has(&self, bit: usize) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// Adds a rule and its phrase, and returns whether the phrase is new.
    fn add(&mut self, rule: u16, phrase: u16) -> bool {
        let is_new = !self.has_phrase(phrase);
        for bit in [rule.into(), Self::bit_of(phrase)] {
            self.0[bit / 64] |= 1 << (bit % 64);
        }
        is_new
    }

    fn join(&mut self, other: &Self, operation: impl Fn(u64, u64) -> u64) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own = operation(*own, *other));
    }
}

/// Where the rules speak of one sign: a phrase, a class or a word. Signs are numbered in that order.
#[derive(Default)]
struct Mentions {
    /// The rules that may start with it.
    opens: SmallVec<[u16; 4]>,
    /// Each rule with an item that is not optional and that it matches, and that item's bit.
    serves: SmallVec<[(u16, u16); 4]>,
    /// All that may start with it, at any depth.
    starts: OnceLock<Box<Choice>>,
}

/// What the signs seen so far allow.
#[derive(Clone)]
struct Stock {
    /// For each rule, a bit for each item that is not optional, and that no sign has matched.
    missing: Vec<u16>,
    possible: Choice,
}

pub struct Sieve {
    signs: Vec<Mentions>,
    first_class: usize,
    first_word: usize,
    /// What the signs that are taken for granted allow.
    stock: Stock,
}

impl Sieve {
    /// It takes some words for granted, and the classes that have a bit in `classes`.
    pub fn new(rules: &Rules, classes: u32, granted: impl IntoIterator<Item = u16>) -> Self {
        assert!(
            rules.rules.len() + rules.phrases.len() <= 64 * BLOCKS,
            "a `Choice` has room for the grammar"
        );
        let (first_class, first_word) = (rules.phrases.len(), rules.phrases.len() + Class::COUNT);
        let words = rules.words.iter().max().map_or(0, |&last| usize::from(last) + 1);
        let mut signs = (0..first_word + words).map(|_| Mentions::default()).collect_vec();
        let mut needs = vec![0; rules.rules.len()];
        for ((rule, own), needed) in (0..).zip(rules.rules).zip(&mut needs) {
            for item in rules.items_of(own) {
                let bit = if item.is_optional { 0 } else { *needed + 1 };
                let mut mention = |sign: usize| {
                    if *needed == 0 {
                        signs[sign].opens.push(rule);
                    }
                    if bit != 0 {
                        signs[sign].serves.push((rule, bit));
                    }
                };
                match item.symbol {
                    Symbol::Phrase(phrase) => mention(phrase.into()),
                    Symbol::Class(class) => mention(first_class + class as usize),
                    Symbol::Words(ref part) => {
                        rules.words_in(part).iter().for_each(|&word| mention(first_word + usize::from(word)));
                    }
                }
                *needed |= bit;
            }
            assert!(*needed != 0, "a rule matches at least one word");
        }
        let mut stock = Stock { missing: needs, possible: Choice::default() };
        let granted = granted.into_iter().map(|word| first_word + usize::from(word));
        for sign in bits(classes).map(|class| first_class + class).chain(granted) {
            stock.supply(rules, &signs, sign);
        }
        for sign in &mut signs {
            sign.serves.retain(|&mut (rule, bit)| stock.missing[usize::from(rule)] & bit != 0);
        }
        let sieve = Self { signs, first_class, first_word, stock };
        let starts_itself = |phrase: &u16| sieve.starts(rules, (*phrase).into()).has_phrase(*phrase);
        debug_assert_eq!((0..first_class as u16).find(starts_itself), None, "no phrase is left-recursive");
        sieve
    }

    /// Finds what is worth trying at each place, given a bit for each of its classes, and its word.
    pub fn sift(
        &self,
        rules: &Rules,
        places: impl DoubleEndedIterator<Item = (u32, Option<u16>)>,
        choices: &mut Vec<Choice>,
    ) {
        let (mut stock, mut seen) = (self.stock.clone(), 0);
        choices.clear();
        for (classes, word) in places.rev() {
            let signs = |classes| {
                let word = word.map(|word| self.first_word + usize::from(word));
                bits(classes).map(|class| self.first_class + class).chain(word)
            };
            signs(classes & !seen).for_each(|sign| stock.supply(rules, &self.signs, sign));
            seen |= classes;
            let mut choice = Choice::default();
            for sign in signs(classes).filter(|&sign| !self.signs[sign].opens.is_empty()) {
                choice.join(self.starts(rules, sign), |a, b| a | b);
            }
            choice.join(&stock.possible, |a, b| a & b);
            choices.push(choice);
        }
        choices.reverse();
    }

    fn starts(&self, rules: &Rules, sign: usize) -> &Choice {
        self.signs[sign].starts.get_or_init(|| {
            let (mut found, mut signs) = (Box::<Choice>::default(), vec![sign]);
            while let Some(sign) = signs.pop() {
                for &rule in &self.signs[sign].opens {
                    let phrase = rules.rules[usize::from(rule)].phrase;
                    signs.extend(found.add(rule, phrase).then_some(usize::from(phrase)));
                }
            }
            found
        })
    }
}

impl Stock {
    /// Strikes a sign off what the rules are missing. One that misses nothing is possible, and so is its phrase.
    fn supply(&mut self, rules: &Rules, signs: &[Mentions], sign: usize) {
        for &(rule, bit) in &signs[sign].serves {
            let before = self.missing[usize::from(rule)];
            self.missing[usize::from(rule)] &= !bit;
            if before == bit {
                let phrase = rules.rules[usize::from(rule)].phrase;
                if self.possible.add(rule, phrase) {
                    self.supply(rules, signs, phrase.into());
                }
            }
        }
    }
}

fn bits(set: u32) -> impl Iterator<Item = usize> {
    let rests = itertools::iterate(set, |rest| rest & rest.wrapping_sub(1));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}
