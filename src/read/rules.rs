//! Rules as the parser takes them, with the filters that say where each is worth trying. It knows no English.

use std::ops::Range;

use smallvec::SmallVec;

pub enum Symbol {
    /// Any of the words with these numbers.
    Words(SmallVec<[u16; 8]>),
    /// A class of senses, by its number and name.
    Class(u8, &'static str),
    /// An index into [`Rules::phrases`].
    Phrase(usize),
}

pub struct Item {
    pub symbol: Symbol,
    pub is_optional: bool,
    pub repeats: bool,
    /// Whether the rule's meaning can refer to it.
    pub is_kept: bool,
}

pub enum Template {
    /// What the item with this index matched: `nil` if it is absent, and every match if it repeats.
    Item(usize),
    Node(&'static str, Box<[Template]>),
}

pub struct Rule {
    pub items: Box<[Item]>,
    pub meaning: Template,
    pub cost: u16,
}

/// A set of classes and words. Words share bits, so it may seem to hold more than it does, which costs only time.
#[derive(Clone, Copy, Debug, Default)]
struct Signs([u64; 4]);

impl Signs {
    const CLASSES: u16 = 32;

    fn of_class(class: u8) -> Self {
        Self([1 << class, 0, 0, 0])
    }

    fn of_word(word: u16) -> Self {
        let (bit, mut signs) = (Self::CLASSES + word % (256 - Self::CLASSES), Self::default());
        signs.0[usize::from(bit / 64)] = 1 << (bit % 64);
        signs
    }

    fn with(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }

    fn meets(&self, other: &Self) -> bool {
        (0..4).fold(0, |shared, at| shared | self.0[at] & other.0[at]) != 0
    }
}

/// What spares the parser from trying a rule or a phrase where it cannot match.
#[derive(Clone, Copy, Default)]
pub struct Filter {
    /// A match starts with one of these.
    start: Signs,
    /// A match holds one of each. They are the rarest that can be found.
    needs: [Signs; 2],
    /// How common the first of them is, going by how often the rules speak of it.
    weight: u32,
}

impl Filter {
    pub fn admits(&self, place: &Place) -> bool {
        let Place { classes, block, bit, rest } = place;
        self.start.0[0] & classes | self.start.0[block % 4] & bit != 0
            && self.needs.iter().all(|need| need.meets(rest))
    }
}

/// What a filter asks of one place in a lattice.
#[derive(Clone, Copy, Default)]
pub struct Place {
    classes: u64,
    /// Where its word is in a set of signs.
    block: usize,
    bit: u64,
    /// All that the lattice has from here on.
    rest: Signs,
}

impl Place {
    /// The place before this one. `classes` has a bit for each.
    pub fn preceded(&self, classes: u32, word: Option<u16>) -> Self {
        let (classes, word) = (classes.into(), word.map(Signs::of_word).unwrap_or_default());
        let block = word.0.iter().position(|&bits| bits != 0).unwrap_or(0);
        Self {
            classes,
            block,
            bit: word.0[block],
            rest: self.rest.with(word).with(Signs([classes, 0, 0, 0])),
        }
    }
}

pub struct Rules {
    pub rules: Vec<Rule>,
    /// The rules of each phrase.
    pub phrases: Vec<Range<usize>>,
    pub rule_filters: Vec<Filter>,
    pub phrase_filters: Vec<Filter>,
}

impl Rules {
    pub fn new(rules: Vec<Rule>, phrases: Vec<Range<usize>>) -> Self {
        let (rule_filters, phrase_filters) =
            (vec![Filter::default(); rules.len()], vec![Filter::default(); phrases.len()]);
        let mut all = Self { rules, phrases, rule_filters, phrase_filters };
        let mut done = vec![None; all.phrases.len()];
        (0..all.phrases.len()).for_each(|phrase| all.find_starts(phrase, &mut done));
        let (mentions, mut done) = (all.mentions(), vec![None; all.phrases.len()]);
        (0..all.phrases.len()).for_each(|phrase| all.find_needs(phrase, &mentions, &mut done));
        all
    }

    fn find_starts(&mut self, phrase: usize, done: &mut [Option<bool>]) {
        if let Some(is_done) = done[phrase] {
            return assert!(is_done, "phrase {phrase} is left-recursive");
        }
        done[phrase] = Some(false);
        for rule in self.phrases[phrase].clone() {
            let needed = self.rules[rule].items.iter().position(|item| !item.is_optional);
            for item in 0..=needed.expect("a rule matches at least one word") {
                if let Symbol::Phrase(inner) = self.rules[rule].items[item].symbol {
                    self.find_starts(inner, done);
                }
                let own = self.start(&self.rules[rule].items[item].symbol);
                self.rule_filters[rule].start = self.rule_filters[rule].start.with(own);
            }
            self.phrase_filters[phrase].start =
                self.phrase_filters[phrase].start.with(self.rule_filters[rule].start);
        }
        done[phrase] = Some(true);
    }

    fn start(&self, symbol: &Symbol) -> Signs {
        match *symbol {
            Symbol::Words(ref words) => {
                words.iter().fold(Signs::default(), |all, &word| all.with(Signs::of_word(word)))
            }
            Symbol::Class(class, _) => Signs::of_class(class),
            Symbol::Phrase(phrase) => self.phrase_filters[phrase].start,
        }
    }

    /// How often the rules speak of each class, and of each word.
    fn mentions(&self) -> Vec<u32> {
        let mut counts = vec![0; Signs::CLASSES.into()];
        for item in self.rules.iter().flat_map(|rule| &rule.items) {
            match item.symbol {
                Symbol::Words(ref words) => {
                    for at in words.iter().map(|word| usize::from(Signs::CLASSES + word)) {
                        counts.resize(counts.len().max(at + 1), 0);
                        counts[at] += 1;
                    }
                }
                Symbol::Class(class, _) => counts[usize::from(class)] += 4,
                Symbol::Phrase(_) => {}
            }
        }
        counts
    }

    fn find_needs(&mut self, phrase: usize, mentions: &[u32], done: &mut [Option<bool>]) {
        const UNKNOWN: u32 = 1 << 20;
        if done[phrase].is_some() {
            return;
        }
        done[phrase] = Some(false);
        for rule in self.phrases[phrase].clone() {
            let mut best = [(u32::MAX, Signs([!0; 4])); 2];
            for at in 0..self.rules[rule].items.len() {
                if self.rules[rule].items[at].is_optional {
                    continue;
                }
                if let Symbol::Phrase(inner) = self.rules[rule].items[at].symbol {
                    self.find_needs(inner, mentions, done);
                }
                let symbol = &self.rules[rule].items[at].symbol;
                let own = match *symbol {
                    Symbol::Words(ref words) => (
                        words.iter().map(|word| mentions[usize::from(Signs::CLASSES + word)].pow(2)).sum(),
                        self.start(symbol),
                    ),
                    Symbol::Class(class, _) => (mentions[usize::from(class)].pow(2), self.start(symbol)),
                    Symbol::Phrase(inner) if done[inner] == Some(true) => {
                        (self.phrase_filters[inner].weight, self.phrase_filters[inner].needs[0])
                    }
                    Symbol::Phrase(_) => (UNKNOWN, self.start(symbol)),
                };
                best = if own.0 < best[0].0 {
                    [own, best[0]]
                } else if own.0 < best[1].0 {
                    [best[0], own]
                } else {
                    best
                };
            }
            self.rule_filters[rule].needs = best.map(|need| need.1);
            let all = &mut self.phrase_filters[phrase];
            all.needs = [0, 1].map(|at| all.needs[at].with(best[at].1));
            all.weight = (all.weight + best[0].0).min(UNKNOWN);
        }
        done[phrase] = Some(true);
    }
}
