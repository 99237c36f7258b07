//! The steps of an explanation, in English and in exact notation.

use itertools::Itertools;

use super::naming::{Naming, capitalised, counted, listed};
use crate::explain::{Axis, Deduction, Fact, Item, Reason, Refutation, Step};
use crate::puzzle::{Formula, Set, Subject};

/// A step in words. For one that supposes, `because` is the chain from there to the contradiction.
pub struct Told {
    pub text: String,
    pub suppose: Option<Fact>,
    /// Each sentence with its depth among the suppositions.
    pub because: Vec<(usize, String)>,
}

impl Naming<'_> {
    pub fn step(&self, step: &Step) -> Told {
        if let [Deduction { reason: Reason::Refuted(refutation), .. }] = &step.deductions[..] {
            let (supposed, mut because) = (refutation.supposed, Vec::new());
            self.chain(refutation, 0, &mut because);
            let denied = capitalised(&self.facts([Fact { holds: false, ..supposed }]));
            return Told {
                text: format!("{denied}. To see why, suppose that {}.", self.facts([supposed])),
                suppose: Some(supposed),
                because,
            };
        }
        let mut said = Vec::new();
        Told {
            text: step.deductions.iter().map(|deduction| self.sentence(deduction, &mut said)).join(" "),
            suppose: None,
            because: Vec::new(),
        }
    }

    /// What the step shows. A contradiction shows what cannot be: the clue that fails, or a value with no house.
    pub fn formulas(&self, step: &Step) -> Vec<String> {
        let impossible =
            step.deductions.iter().filter(|deduction| deduction.facts.is_empty()).flat_map(|deduction| {
                match deduction.reason {
                    Reason::Clue(_, ref part) => vec![self.notation.formula(part)],
                    Reason::OnlyLeft(item, axis) => (0..self.puzzle.size())
                        .map(|place| self.formula(Fact { items: [item, axis.item(place)], holds: false }))
                        .collect(),
                    Reason::Start
                    | Reason::Link
                    | Reason::Apart(..)
                    | Reason::Pair(..)
                    | Reason::Refuted(_) => Vec::new(),
                }
            });
        step.facts().map(|fact| self.formula(fact)).chain(impossible).collect()
    }

    pub fn formula(&self, fact: Fact) -> String {
        let [a, b] = self.ordered(fact).map(|item| item.subject(self.puzzle));
        self.notation.formula(&if fact.holds { Formula::same(a, b) } else { Formula::differ(a, b) })
    }

    /// The anchor's item goes last.
    fn ordered(&self, Fact { items: [a, b], .. }: Fact) -> [Item; 2] {
        if a.axis == Axis::anchor(self.puzzle) { [b, a] } else { [a, b] }
    }

    fn chain(&self, refutation: &Refutation, depth: usize, sentences: &mut Vec<(usize, String)>) {
        let mut said = vec![refutation.supposed];
        for link in &refutation.chain {
            if let Reason::Refuted(inner) = &link.reason {
                sentences.push((depth, format!("Suppose also that {}.", self.facts([inner.supposed]))));
                self.chain(inner, depth + 1, sentences);
            }
            sentences.push((depth, self.sentence(link, &mut said)));
            said = link.facts.iter().map(|&(_, fact)| fact).collect();
        }
    }

    /// `said` holds the facts that the reader has just been told, which need no repeating.
    fn sentence(&self, deduction: &Deduction, said: &mut Vec<Fact>) -> String {
        let facts = deduction.facts.iter().map(|&(_, fact)| fact).collect_vec();
        let premises = deduction
            .premises
            .iter()
            .map(|&(_, fact)| fact)
            .filter(|fact| !said.contains(fact))
            .collect_vec();
        let (since, shown) = (self.facts(premises.iter().copied()), self.facts(facts.iter().copied()));
        let lead = match (premises.is_empty(), deduction.premises.is_empty()) {
            (true, true) => String::new(),
            (true, false) => "so ".into(),
            (false, _) => format!("{since}, so "),
        };
        let sentence = match &deduction.reason {
            Reason::Start => format!("the circle can be counted from anywhere, so say that {shown}"),
            Reason::Clue(clue, part) => {
                match (&self.puzzle.clues[*clue].label, self.arithmetic(part), facts.is_empty()) {
                    (label, Some(sum), true) => format!("{lead}clue {label} cannot hold: it says that {sum}"),
                    (label, Some(sum), false) if premises.is_empty() => {
                        format!("{lead}by clue {label}, {sum}, which means that {shown}")
                    }
                    (label, Some(sum), false) => format!("by clue {label}, {sum}. Since {since}, {shown}"),
                    (label, None, true) => format!("{lead}clue {label} cannot hold"),
                    (label, None, false) if lead.is_empty() => format!("by clue {label}, {shown}"),
                    (label, None, false) => format!("{lead}by clue {label} {shown}"),
                }
            }
            &Reason::OnlyLeft(item, axis) => {
                let partner = facts.first().map(|fact| self.item(fact.items[1]));
                let (noun, item) = (self.noun(axis), self.item(item));
                let start =
                    if premises.len() < deduction.premises.len() { "that leaves" } else { "there is" };
                partner.map_or(format!("{start} no {noun} for {item}"), |partner| match start {
                    "that leaves" => format!("that leaves only one {noun} for {item}: {partner}"),
                    _ => format!("the only {noun} left for {item} is {partner}"),
                })
            }
            Reason::Link => format!("{lead}{shown}"),
            &Reason::Apart(item, axis, places) => {
                let others = facts.iter().flat_map(|fact| fact.items).filter(|&other| other != item).unique();
                let confining = premises
                    .iter()
                    .copied()
                    .filter(|fact| !others.clone().any(|other| fact.items.contains(&other)));
                let start = Some(self.facts(confining))
                    .filter(|since| !since.is_empty())
                    .map_or(String::new(), |since| since + ". ");
                let others = listed(others.map(|other| self.item(other)), "and");
                let none = ["that is", "both are", "all of those are"][places.len().clamp(1, 3) - 1];
                format!(
                    "{start}So {} can only {}, but {none} ruled out for {others}. That means {shown}",
                    self.item(item),
                    self.within(axis, places)
                )
            }
            &Reason::Pair([a, b], axis, places) => {
                format!(
                    "{} and {} can only {}, and so take up both. Then {shown}",
                    self.item(a),
                    self.item(b),
                    self.within(axis, places)
                )
            }
            Reason::Refuted(_) => format!("so {shown} after all"),
        };
        said.extend(facts);
        capitalised(&sentence) + "."
    }

    fn item(&self, item: Item) -> String {
        match item.subject(self.puzzle) {
            Subject::Value(value) => self.value(value),
            Subject::House(house) => format!("house {}", house.number()),
        }
    }

    fn noun(&self, axis: Axis) -> String {
        let name = |category| &self.puzzle.list(category).name;
        match axis.category(self.puzzle).map(name) {
            None => "house".into(),
            Some(name) if name.ends_with('s') || name.contains(' ') => format!("choice of {name}"),
            Some(name) => name.to_lowercase(),
        }
    }

    /// "be in house 1 or 2", "go with tea or milk".
    fn within(&self, axis: Axis, places: Set) -> String {
        let verb = if axis.category(self.puzzle).is_some() { "go with" } else { "be in" };
        format!("{verb} {}", self.partners(axis, places.iter().map(|place| axis.item(place)).collect()))
    }

    fn partners(&self, axis: Axis, items: Vec<Item>) -> String {
        match axis.category(self.puzzle) {
            None => counted("house", items.iter().map(|item| item.place() + 1).sorted(), "or"),
            Some(_) => listed(items.iter().map(|&item| self.item(item)), "or"),
        }
    }

    /// Facts as a clause. Those about one item are said together.
    fn facts(&self, facts: impl IntoIterator<Item = Fact>) -> String {
        let mut groups: Vec<(Item, bool, Vec<Item>)> = Vec::new();
        for fact in facts {
            let [item, partner] = self.ordered(fact);
            match groups.iter_mut().find(|(own, holds, partners)| {
                *own == item && !holds && !fact.holds && partners[0].axis == partner.axis
            }) {
                Some((_, _, partners)) => partners.push(partner),
                None => groups.push((item, fact.holds, vec![partner])),
            }
        }
        let clause = |(item, holds, partners): (Item, bool, Vec<Item>)| {
            let (name, axis) = (self.item(item), partners[0].axis);
            let is_plural = name.starts_with(char::is_lowercase)
                && name.ends_with('s')
                && !["ss", "us", "is"].iter().any(|end| name.ends_with(end));
            let verb = match (axis.category(self.puzzle).is_some(), holds, is_plural) {
                (false, true, false) => "is in",
                (false, true, true) => "are in",
                (false, false, _) => "cannot be in",
                (true, true, false) => "goes with",
                (true, true, true) => "go with",
                (true, false, _) => "cannot go with",
            };
            format!("{name} {verb} {}", self.partners(axis, partners))
        };
        listed(groups.into_iter().map(clause), "and")
    }
}
