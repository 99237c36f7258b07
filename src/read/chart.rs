//! Finds the parses of a lattice under a set of rules. It knows no English.
//!
//! It works from the top down, and remembers what each symbol gave at each place. So no rule may be
//! left-recursive. Rules and senses have costs, and a chart holds only the parses within its budget.

use std::ops::Range;

use itertools::Itertools;
use smallvec::SmallVec;

use super::rules::{Item, Place, Rules, Symbol, Template};

/// The most parses that one symbol keeps for one stretch of words. The cheapest stay.
const MAX_PARSES: usize = 24;

/// One sense of the words from a column up to `to`.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub class: u8,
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
        self.classes |= 1 << edge.class;
        self.edges.push(edge);
    }

    pub fn remove(&mut self, classes: &[u8]) {
        self.edges.retain(|edge| !classes.contains(&edge.class));
    }
}

/// What a parse means. A leaf is named after its class, or `word` if a rule spelt it out.
#[derive(Clone, Debug)]
pub struct Tree {
    pub op: &'static str,
    pub args: Vec<Tree>,
    /// The words of the rule that made it.
    pub words: Range<usize>,
    pub sense: usize,
}

impl Tree {
    pub fn is_nil(&self) -> bool {
        self.op == "nil"
    }

    pub fn count(&self, op: &str) -> usize {
        usize::from(self.op == op) + self.args.iter().map(|arg| arg.count(op)).sum::<usize>()
    }

    /// The first node, from the top and the left, that passes.
    pub fn find(&self, test: &impl Fn(&Self) -> bool) -> Option<&Self> {
        if test(self) { Some(self) } else { self.args.iter().find_map(|arg| arg.find(test)) }
    }
}

/// A match so far. `last` is the [`Link`] of its last kept item.
#[derive(Clone, Copy)]
struct Path {
    to: u16,
    cost: u16,
    /// In a finished match, the rule.
    rule: u16,
    last: u32,
}

#[derive(Clone, Copy)]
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

pub struct Chart<'a> {
    rules: &'a Rules,
    columns: &'a [Column],
    budget: u16,
    /// For each column and phrase, 0 or the index of its entry in `ends`.
    known: Vec<u32>,
    /// Where the matches of each end in `found`, and those of the next start. The first is 0.
    ends: Vec<usize>,
    places: Vec<Place>,
    found: Vec<Path>,
    /// The matches under way. Each call works above what it finds here, and clears up.
    stack: Vec<Path>,
    /// The first is no link.
    links: Vec<Link>,
    /// How many more steps it may take.
    pub work: usize,
    /// The furthest column that any rule reached.
    pub reach: usize,
}

impl<'a> Chart<'a> {
    pub fn new(rules: &'a Rules, columns: &'a [Column], budget: u16, work: usize) -> Self {
        let mut links = Vec::with_capacity(256);
        links.push(Link { before: 0, item: 0, from: 0, matched: Path { to: 0, cost: 0, rule: 0, last: 0 } });
        let known = vec![0; columns.len() * rules.phrases.len()];
        let (mut ends, found, stack) =
            (Vec::with_capacity(128), Vec::with_capacity(128), Vec::with_capacity(64));
        ends.push(0);
        let (mut places, mut next) = (vec![Place::default(); columns.len()], Place::default());
        for (place, column) in places.iter_mut().zip(columns).rev() {
            next = next.preceded(column.classes, column.word);
            *place = next;
        }
        Self { rules, columns, budget, known, places, ends, found, stack, links, work, reach: 0 }
    }

    /// Each parse of all the words as the phrase, with its cost, cheapest first.
    pub fn parses(&mut self, phrase: usize, words: Range<usize>) -> Result<Vec<(u16, Tree)>, Exhausted> {
        let found = self.phrase(phrase, words.start);
        let whole = self.found[found].iter().filter(|path| usize::from(path.to) == words.end);
        let trees = whole
            .map(|path| (path.cost, self.tree(words.start, *path)))
            .sorted_by_key(|parse| parse.0)
            .collect();
        if self.work == 0 { Err(Exhausted) } else { Ok(trees) }
    }

    /// Where its matches from a column are in `found`.
    fn phrase(&mut self, phrase: usize, at: usize) -> Range<usize> {
        let slot = at * self.rules.phrases.len() + phrase;
        if self.known[slot] == 0 {
            self.try_rules(phrase, at);
            self.ends.push(self.found.len());
            self.known[slot] = self.ends.len() as u32 - 1;
        }
        let index = self.known[slot] as usize;
        self.ends[index - 1]..self.ends[index]
    }

    #[inline(never)]
    fn try_rules(&mut self, phrase: usize, at: usize) {
        let (rules, base) = (self.rules, self.stack.len());
        let (all, place) = (rules.phrases[phrase].clone(), self.places[at]);
        let admitted = rules.rule_filters[all.clone()].iter().positions(|filter| filter.admits(&place));
        for index in admitted.map(|at| all.start + at) {
            let (rule, own) = (&rules.rules[index], self.stack.len());
            if rule.cost > self.budget {
                continue;
            }
            self.stack.push(Path { to: at as u16, cost: rule.cost, rule: index as u16, last: 0 });
            for (number, item) in rule.items.iter().enumerate() {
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

    fn advance(&mut self, path: Path, item: &Item, number: u8) {
        let (at, columns) = (usize::from(path.to), self.columns);
        match item.symbol {
            Symbol::Words(ref words) if columns[at].word.is_some_and(|word| words.contains(&word)) => {
                self.extend(path, item, number, Path { to: path.to + 1, cost: 0, rule: 0, last: 0 });
            }
            Symbol::Class(class, _) if columns[at].classes >> class & 1 == 1 => {
                for edge in columns[at].edges.iter().filter(|edge| edge.class == class) {
                    self.extend(
                        path,
                        item,
                        number,
                        Path { to: edge.to, cost: edge.cost, rule: edge.sense, last: 0 },
                    );
                }
            }
            Symbol::Phrase(phrase) if self.rules.phrase_filters[phrase].admits(&self.places[at]) => {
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
            }
        }
        self.stack.truncate(kept);
    }

    fn tree(&self, from: usize, path: Path) -> Tree {
        let mut trees = Vec::with_capacity(1);
        self.fill(&self.rules.rules[usize::from(path.rule)].meaning, from, path, &mut trees);
        trees.swap_remove(0)
    }

    fn fill(&self, template: &Template, from: usize, path: Path, trees: &mut Vec<Tree>) {
        let node = |op, args| Tree { op, args, words: from..path.to.into(), sense: 0 };
        match *template {
            Template::Node(op, ref parts) => {
                let mut args = Vec::with_capacity(parts.len());
                parts.iter().for_each(|part| self.fill(part, from, path, &mut args));
                trees.push(node(op, args));
            }
            Template::Item(number) => {
                let (item, start) = (&self.rules.rules[usize::from(path.rule)].items[number], trees.len());
                let mut at = path.last;
                while at != 0 {
                    let Link { before, item: own, from, matched } = self.links[at as usize];
                    let (from, sense) = (usize::from(from), matched.rule.into());
                    let leaf = |op| Tree { op, args: Vec::new(), words: from..matched.to.into(), sense };
                    match item.symbol {
                        _ if usize::from(own) != number => {}
                        Symbol::Words(_) => trees.push(leaf("word")),
                        Symbol::Class(_, name) => trees.push(leaf(name)),
                        Symbol::Phrase(_) => {
                            self.fill(&self.rules.rules[sense].meaning, from, matched, trees);
                        }
                    }
                    at = before;
                }
                trees[start..].reverse();
                if trees.len() == start && !item.repeats {
                    trees.push(node("nil", Vec::new()));
                }
            }
        }
    }
}
