//! Says where in a sentence each rule and phrase is worth trying: where it can start with the word there, and the
//! rest of the sentence has all that it needs. It knows no English.

use std::ops::Range;
use std::sync::OnceLock;

use itertools::Itertools;
use smallvec::SmallVec;

use super::rules::{Rules, Symbol};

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

pub struct Sieve {
    signs: Vec<Mentions>,
    first_class: usize,
    first_word: usize,
    /// For each rule, a bit for each item that is not optional.
    needs: Vec<u16>,
}

impl Sieve {
    pub fn new(rules: &Rules, words: usize) -> Self {
        assert!(
            rules.rules.len() + rules.phrases.len() <= 64 * BLOCKS,
            "a `Choice` has room for the grammar"
        );
        let (first_class, first_word) = (rules.phrases.len(), rules.phrases.len() + rules.classes.len());
        let mut signs = (0..first_word + words).map(|_| Mentions::default()).collect_vec();
        let mut needs = vec![0; rules.rules.len()];
        for ((rule, own), needed) in (0..).zip(&rules.rules).zip(&mut needs) {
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
                    Symbol::Class(class) => mention(first_class + usize::from(class)),
                    Symbol::Words(ref part) => {
                        rules.words_in(part).iter().for_each(|&word| mention(first_word + usize::from(word)));
                    }
                }
                *needed |= bit;
            }
            assert!(*needed != 0, "a rule matches at least one word");
        }
        let sieve = Self { signs, first_class, first_word, needs };
        let starts_itself = |phrase: &u16| sieve.starts(rules, (*phrase).into()).has_phrase(*phrase);
        debug_assert_eq!((0..first_class as u16).find(starts_itself), None, "no phrase is left-recursive");
        sieve
    }

    /// What is worth trying at each place, given a bit for each of its classes, and its word.
    pub fn sift(
        &self,
        rules: &Rules,
        places: impl DoubleEndedIterator<Item = (u32, Option<u16>)> + ExactSizeIterator,
    ) -> Vec<Choice> {
        let mut choices = vec![Choice::default(); places.len()];
        let (mut missing, mut possible) = (self.needs.clone(), Choice::default());
        let mut is_seen = vec![false; self.signs.len()];
        for (choice, (classes, word)) in choices.iter_mut().zip(places).rev() {
            let classes = itertools::iterate(classes, |rest| rest & rest.wrapping_sub(1));
            let classes = classes.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize);
            let word = word.map(|word| self.first_word + usize::from(word));
            for sign in classes.map(|class| self.first_class + class).chain(word) {
                if !std::mem::replace(&mut is_seen[sign], true) {
                    self.supply(rules, sign, &mut missing, &mut possible);
                }
                choice.join(self.starts(rules, sign), |a, b| a | b);
            }
            choice.join(&possible, |a, b| a & b);
        }
        choices
    }

    /// Strikes a sign off what the rules are missing. One that misses nothing is possible, and so is its phrase.
    fn supply(&self, rules: &Rules, sign: usize, missing: &mut [u16], possible: &mut Choice) {
        for &(rule, bit) in &self.signs[sign].serves {
            let before = missing[usize::from(rule)];
            missing[usize::from(rule)] &= !bit;
            if before == bit {
                let phrase = rules.rules[usize::from(rule)].phrase;
                if possible.add(rule, phrase) {
                    self.supply(rules, phrase.into(), missing, possible);
                }
            }
        }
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
