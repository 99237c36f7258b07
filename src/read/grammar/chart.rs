//! Finds the parses of a lattice under a set of rules. It knows no English.
//!
//! It works from the top down, and remembers what each symbol gave at each place. So no rule may be
//! left-recursive. Rules and senses have costs, and a chart holds only the parses within its budget.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;
use smallvec::SmallVec;

use super::rules::{Item, Rules, Symbol, Template, indices};
use super::sieve::{Choice, Sieve};
use super::tree::{Class, Node, Tree};

/// The most parses that one symbol keeps for one stretch of words. The cheapest stay.
const MAX_PARSES: usize = 32;

/// One sense of the words from a column up to `to`.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub class: Class,
    pub to: u16,
    pub cost: u16,
    /// The lattice's own number for the sense.
    pub sense: u16,
}

/// All that starts at one word. A lattice has one more than it has words.
#[derive(Clone, Debug, Default)]
pub struct Column {
    pub word: Option<u16>,
    classes: u32,
    edges: SmallVec<[Edge; 10]>,
}

impl Column {
    pub fn add(&mut self, edge: Edge) {
        self.classes |= 1 << edge.class as u8;
        self.edges.push(edge);
    }
}

/// A match so far. `last` is the [`Link`] of its last kept item.
#[derive(Clone, Copy, Default)]
struct Path {
    to: u16,
    cost: u16,
    /// In a finished match, the rule.
    rule: u16,
    last: u32,
}

#[derive(Clone, Copy, Default)]
struct Link {
    before: u32,
    item: u8,
    from: u16,
    /// For a leaf, `rule` is the sense.
    matched: Path,
}

/// The parser has done all the work that it was allowed.
#[derive(Clone, Copy, Debug)]
pub struct Exhausted;

/// One way to take some words. It lasts until the chart parses again.
#[derive(Clone, Copy)]
pub struct Parse {
    from: u16,
    path: Path,
}

impl Parse {
    pub fn cost(&self) -> u16 {
        self.path.cost
    }
}

/// A column, with its edges as a stretch of the chart's.
struct Place {
    word: Option<u16>,
    classes: u32,
    edges: Range<usize>,
}

/// One chart serves each sentence of a text in turn.
pub struct Chart<'a> {
    rules: &'a Rules,
    sieve: &'a Sieve,
    columns: Vec<Place>,
    edges: Vec<Edge>,
    /// What is worth trying at each column.
    choices: Vec<Choice>,
    budget: u16,
    /// For each column and phrase, 0 or the index of its entry in `ends`.
    known: Vec<u32>,
    /// Each slot of `known` that is in use, and where its matches end in `found`. The first is blank.
    ends: Vec<(usize, usize)>,
    found: Vec<Path>,
    /// The matches under way. Each call works above what it finds here, and clears up.
    stack: Vec<Path>,
    /// The first is no link.
    links: Vec<Link>,
    /// How many more steps it may take.
    pub work: usize,
    /// The furthest column that any rule reached.
    pub reach: usize,
    /// The least cost of a match that there was no room to keep.
    pub cheapest_dropped: Option<u16>,
}

impl<'a> Chart<'a> {
    pub fn new(rules: &'a Rules, sieve: &'a Sieve) -> Self {
        Self {
            rules,
            sieve,
            columns: Vec::with_capacity(32),
            edges: Vec::with_capacity(256),
            choices: Vec::with_capacity(32),
            budget: 0,
            known: Vec::new(),
            ends: Vec::with_capacity(256),
            found: Vec::with_capacity(256),
            stack: Vec::with_capacity(64),
            links: Vec::with_capacity(512),
            work: 0,
            reach: 0,
            cheapest_dropped: None,
        }
    }

    /// Takes up a lattice, in place of the last.
    pub fn load(&mut self, columns: &[Column]) {
        self.columns.clear();
        self.edges.clear();
        for &Column { word, classes, ref edges } in columns {
            self.columns.push(Place {
                word,
                classes,
                edges: self.edges.len()..self.edges.len() + edges.len(),
            });
            self.edges.extend_from_slice(edges);
        }
        let places = columns.iter().map(|column| (column.classes, column.word));
        self.sieve.sift(self.rules, places, &mut self.choices);
    }

    /// Each parse of all the words as the phrase, within the budget, cheapest first.
    pub fn parses(&mut self, phrase: u16, words: Range<usize>, budget: u16) -> Result<Vec<Parse>, Exhausted> {
        self.clear(budget);
        let found = self.phrase(phrase, words.start);
        let whole = self.found[found].iter().filter(|path| usize::from(path.to) == words.end);
        let mut parses = whole.map(|&path| Parse { from: words.start as u16, path }).collect_vec();
        parses.sort_by_key(Parse::cost);
        if self.work == 0 { Err(Exhausted) } else { Ok(parses) }
    }

    /// For each word and each rule of the phrase, the longest match that starts there, at its least cost.
    pub fn islands(&mut self, phrase: u16) -> Result<Vec<Parse>, Exhausted> {
        self.clear(u8::MAX.into());
        let mut parses = Vec::new();
        for at in 0..self.columns.len() {
            if self.choices[at].has_phrase(phrase) {
                let found = self.phrase(phrase, at);
                let paths =
                    self.found[found].iter().sorted_by_key(|path| (path.rule, Reverse(path.to), path.cost));
                parses.extend(
                    paths.dedup_by(|a, b| a.rule == b.rule).map(|&path| Parse { from: at as u16, path }),
                );
            }
        }
        if self.work == 0 { Err(Exhausted) } else { Ok(parses) }
    }

    fn clear(&mut self, budget: u16) {
        (self.budget, self.reach, self.cheapest_dropped) = (budget, 0, None);
        self.ends.drain(..).for_each(|(slot, _)| self.known[slot] = 0);
        self.ends.push((0, 0));
        self.known.resize(self.known.len().max(self.columns.len() * self.rules.phrases.len()), 0);
        self.found.clear();
        self.links.clear();
        self.links.push(Link::default());
    }

    /// Where its matches from a column are in `found`.
    #[inline(always)]
    fn phrase(&mut self, phrase: u16, at: usize) -> Range<usize> {
        let slot = at * self.rules.phrases.len() + usize::from(phrase);
        if self.known[slot] == 0 {
            self.try_rules(phrase, at);
            self.ends.push((slot, self.found.len()));
            self.known[slot] = self.ends.len() as u32 - 1;
        }
        let index = self.known[slot] as usize;
        self.ends[index - 1].1..self.ends[index].1
    }

    #[inline(never)]
    fn try_rules(&mut self, phrase: u16, at: usize) {
        let (rules, base) = (self.rules, self.stack.len());
        let mut untried = indices(&rules.phrases[usize::from(phrase)]);
        while let Some(index) = self.choices[at].first_rule(untried.clone()) {
            let (rule, own) = (&rules.rules[index], self.stack.len());
            untried.start = index + 1;
            if rule.cost > self.budget {
                continue;
            }
            self.stack.push(Path { to: at as u16, cost: rule.cost, rule: index as u16, last: 0 });
            for (number, item) in rules.items_of(rule).iter().enumerate() {
                self.item(own, item, number as u8);
                if self.stack.len() == own {
                    break;
                }
            }
        }
        self.prune(base);
        self.found.extend_from_slice(&self.stack[base..]);
        self.stack.truncate(base);
    }

    /// Replaces the paths from `base` up with those that have matched the item too.
    fn item(&mut self, base: usize, item: &Item, number: u8) {
        let before = base..self.stack.len();
        // Most often there is one path, and one match or none to put in its place.
        if before.len() == 1 && !item.repeats {
            let path = self.stack[base];
            self.stack.truncate(base + usize::from(item.is_optional));
            self.advance(path, item, number);
            return self.prune(base);
        }
        let mut fresh = before.clone();
        loop {
            fresh.clone().for_each(|index| self.advance(self.stack[index], item, number));
            if !item.repeats || self.stack.len() == fresh.end {
                break;
            }
            self.prune(fresh.end);
            fresh = fresh.end..self.stack.len();
        }
        if !item.is_optional {
            self.stack.drain(before);
        }
        self.prune(base);
    }

    #[inline(always)]
    fn advance(&mut self, path: Path, item: &Item, number: u8) {
        let at = usize::from(path.to);
        let column = &self.columns[at];
        match item.symbol {
            Symbol::Words(ref part)
                if column.word.is_some_and(|word| self.rules.words_in(part).contains(&word)) =>
            {
                self.extend(path, item, number, Path { to: path.to + 1, cost: 0, rule: 0, last: 0 });
            }
            Symbol::Class(class) if column.classes >> class as u8 & 1 == 1 => {
                for index in column.edges.clone() {
                    let Edge { class: own, to, cost, sense } = self.edges[index];
                    if own == class {
                        self.extend(path, item, number, Path { to, cost, rule: sense, last: 0 });
                    }
                }
            }
            Symbol::Phrase(phrase) if self.choices[at].has_phrase(phrase) => {
                self.phrase(phrase, at).for_each(|index| self.extend(path, item, number, self.found[index]));
            }
            _ => {}
        }
    }

    fn extend(&mut self, mut path: Path, item: &Item, number: u8, matched: Path) {
        self.work = self.work.saturating_sub(1);
        if path.cost + matched.cost > self.budget || self.work == 0 {
            return;
        }
        if item.is_kept {
            self.links.push(Link { before: path.last, item: number, from: path.to, matched });
            path.last = self.links.len() as u32 - 1;
        }
        self.reach = self.reach.max(matched.to.into());
        self.stack.push(Path { to: matched.to, cost: path.cost + matched.cost, ..path });
    }

    /// Keeps the cheapest of the paths from `base` up that end at each place.
    fn prune(&mut self, base: usize) {
        if self.stack.len() - base > MAX_PARSES {
            self.keep_cheapest(base);
        }
    }

    #[cold]
    fn keep_cheapest(&mut self, base: usize) {
        self.stack[base..].sort_by_key(|path| (path.to, path.cost));
        let mut kept = base;
        for index in base..self.stack.len() {
            if kept < base + MAX_PARSES || self.stack[kept - MAX_PARSES].to != self.stack[index].to {
                self.stack[kept] = self.stack[index];
                kept += 1;
            } else {
                self.cheapest_dropped =
                    self.cheapest_dropped.into_iter().chain([self.stack[index].cost]).min();
            }
        }
        self.stack.truncate(kept);
    }

    pub fn tree(&self, Parse { from, path }: Parse) -> Tree {
        let mut trees = Vec::with_capacity(1);
        self.add_meaning(from, path, &mut trees);
        trees.swap_remove(0)
    }

    /// The words that the parse takes by their class, in order. Its rules spell out the rest.
    pub fn leaves(&self, parse: Parse) -> Vec<(Class, Range<usize>)> {
        let mut leaves = Vec::new();
        self.add_leaves(parse.path, &mut leaves);
        leaves.reverse();
        leaves
    }

    fn add_leaves(&self, path: Path, leaves: &mut Vec<(Class, Range<usize>)>) {
        let (items, mut last) = (self.rules.items_of(&self.rules.rules[usize::from(path.rule)]), path.last);
        while last != 0 {
            let Link { before, item, from, matched } = self.links[last as usize];
            match items[usize::from(item)].symbol {
                Symbol::Class(class) => leaves.push((class, from.into()..matched.to.into())),
                Symbol::Phrase(_) => self.add_leaves(matched, leaves),
                Symbol::Words(_) => {}
            }
            last = before;
        }
    }

    fn add_meaning(&self, from: u16, path: Path, trees: &mut Vec<Tree>) {
        self.fill(self.rules.rules[usize::from(path.rule)].meaning.into(), from, path, trees);
    }

    /// Adds what one template gives, and returns where the next starts.
    fn fill(&self, template: usize, from: u16, path: Path, trees: &mut Vec<Tree>) -> usize {
        let mut next = template + 1;
        let (op, args) = match self.rules.templates[template] {
            Template::Node(op, count) => {
                let mut args = Vec::with_capacity(count.into());
                (0..count).for_each(|_| next = self.fill(next, from, path, &mut args));
                (op, args)
            }
            Template::Item(number) => {
                let item =
                    &self.rules.items_of(&self.rules.rules[usize::from(path.rule)])[usize::from(number)];
                if self.add_matches(item, number, path.last, trees) || item.repeats {
                    return next;
                }
                (Node::Nil, Vec::new())
            }
        };
        trees.push(Tree { op, args, words: from.into()..path.to.into(), sense: 0 });
        next
    }

    /// Adds what an item matched, up to a link, and returns whether it matched at all.
    fn add_matches(&self, item: &Item, number: u8, mut last: u32, trees: &mut Vec<Tree>) -> bool {
        while last != 0 && self.links[last as usize].item > number {
            last = self.links[last as usize].before;
        }
        let Link { before, item: own, from, matched } = self.links[last as usize];
        if last == 0 || own != number {
            return false;
        }
        if item.repeats {
            self.add_matches(item, number, before, trees);
        }
        let (words, sense) = (from.into()..matched.to.into(), matched.rule.into());
        let leaf = |op| Tree { op, args: Vec::new(), words, sense };
        match item.symbol {
            Symbol::Words(_) => trees.push(leaf(Node::Word)),
            Symbol::Class(Class::Person | Class::Step | Class::Time) => trees.push(leaf(Node::NOUN)),
            Symbol::Class(class) => trees.push(leaf(Node::Leaf(class))),
            Symbol::Phrase(_) => self.add_meaning(from, matched, trees),
        }
        true
    }
}
