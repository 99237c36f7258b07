//! The steps of an explanation, in English and in exact notation.

use itertools::Itertools;

use super::english::{counted, listed, stopped};
use super::naming::Naming;
use crate::explain::{Deduction, Fact, Premise, Reason, Refutation, Step};
use crate::puzzle::{Pair, Subject};
use crate::read::letters::capitalised;

/// A sentence that would be longer than this leaves its premises to the steps that it cites.
const MAX_WORDS: usize = 45;

/// A step in words. For one that supposes, `because` is the chain from there to the contradiction.
pub struct Told {
    pub text: String,
    /// "(From steps 1 and 2.)", if it uses any.
    pub from: Option<String>,
    pub suppose: Option<Fact>,
    /// Each sentence with its depth among the suppositions.
    pub because: Vec<(usize, String)>,
}

impl Naming<'_> {
    pub fn step(&self, step: &Step) -> Told {
        let uses = counted("step", step.uses.iter().map(|used| used + 1), "and");
        let (from, mut because) = ((!step.uses.is_empty()).then(|| format!("(From {uses}.)")), Vec::new());
        let Reason::Refuted(refutation) = &step.deduction.reason else {
            let text = self.told(&step.deduction, step.closing.as_ref(), &step.recent);
            return Told { text, from, suppose: None, because };
        };
        self.chain(refutation, 0, &mut because);
        let text = stopped(&capitalised(&self.facts(step.facts()))) + " To see why, suppose the opposite.";
        Told { text, from, suppose: Some(refutation.supposed), because }
    }

    /// What the step shows. A contradiction shows what cannot be: the clue that fails, or a value with no house.
    pub fn formulas(&self, step: &Step) -> Vec<String> {
        let Deduction { reason, facts, premises, .. } = &step.deduction;
        let cited = premises.iter().filter(|premise| premise.clue.is_some()).map(|premise| premise.fact);
        let is_named = |fact: &Fact| !matches!(fact.items[1].subject(self.puzzle), Subject::Value(value) if self.puzzle.is_twin(value));
        match (reason, &facts[..]) {
            (Reason::Clue(_, part), []) => {
                cited.map(|fact| self.exact(fact)).chain([self.notation.formula(part)]).collect()
            }
            (&Reason::OnlyLeft(item, axis), []) => {
                let line = (0..self.puzzle.size())
                    .map(|place| Fact { items: [item, axis.item(place)], holds: false });
                cited
                    .filter(|fact| fact.holds)
                    .chain(line.filter(is_named))
                    .map(|fact| self.exact(fact))
                    .collect()
            }
            _ => step.facts().map(|fact| self.exact(fact)).collect(),
        }
    }

    pub fn exact(&self, fact: Fact) -> String {
        let sides = self.ordered(fact).map(|item| item.subject(self.puzzle));
        self.notation.formula(&Pair { sides, holds: fact.holds }.formula())
    }

    fn chain(&self, refutation: &Refutation, depth: usize, sentences: &mut Vec<(usize, String)>) {
        let mut recent = std::slice::from_ref(&refutation.supposed);
        for link in &refutation.chain {
            if let Reason::Refuted(inner) = &link.reason {
                sentences.push((depth, format!("Suppose also that {}.", self.facts([inner.supposed]))));
                self.chain(inner, depth + 1, sentences);
            }
            sentences.push((depth, self.told(link, None, recent)));
            recent = &link.facts;
        }
    }

    /// `recent` holds the facts that the reader has just been told, which need no repeating.
    fn told(&self, deduction: &Deduction, closing: Option<&Deduction>, recent: &[Fact]) -> String {
        let end = closing.map_or(String::new(), |closing| self.ending(closing));
        let mut wordings =
            [self.in_full(deduction, recent), self.in_brief(deduction)].map(|start| start + &end).into_iter();
        let words = wordings.find(|words| words.split(' ').count() <= MAX_WORDS);
        stopped(&capitalised(&words.unwrap_or_else(|| self.in_brief(closing.unwrap_or(deduction)))))
    }

    /// What is left once a step has ruled something out, with what the clues rule out besides.
    fn ending(&self, Deduction { facts, premises, .. }: &Deduction) -> String {
        let [item, only] = facts[0].items;
        let cited = premises.iter().filter(|premise| premise.clue.is_some());
        let others =
            cited.clone().flat_map(|premise| premise.fact.items).filter(|&other| other != item).collect_vec();
        let labels = self.puzzle.labels(cited.flat_map(|premise| premise.clue).sorted().dedup());
        let (rule, others) = (if labels.len() == 1 { "rules" } else { "rule" }, self.choices(&others));
        let besides = match labels.len() {
            0 => String::new(),
            _ => format!(". {} {rule} out {others}", counted("Clue", labels, "and")),
        };
        format!("{besides}, which leaves only {} for {}", self.choices(&[only]), self.item(item))
    }

    fn in_full(&self, deduction: &Deduction, recent: &[Fact]) -> String {
        let Deduction { reason, facts, premises, .. } = deduction;
        let shown = self.facts(facts.iter().copied());
        let cited = self.premises(premises.iter().filter(|premise| premise.clue.is_some()));
        let own = if let Reason::Clue(clue, _) = reason { Some(*clue) } else { None };
        let is_news =
            |premise: &&Premise| !recent.contains(&premise.fact) && (own.is_none() || premise.clue != own);
        let since = self.premises(premises.iter().filter(is_news));
        let follows = premises.iter().any(|premise| recent.contains(&premise.fact));
        let lead = |since: &str| match (since.is_empty(), follows) {
            (true, false) => String::new(),
            (true, true) => "so ".into(),
            (false, false) => format!("{since}, so "),
            (false, true) => format!("also, {since}, so "),
        };
        let after_cited = |rest: String| {
            if cited.is_empty() { rest } else { format!("{} {}", stopped(&cited), capitalised(&rest)) }
        };
        match reason {
            Reason::Start => format!("the circle can be counted from anywhere, so say that {shown}"),
            Reason::Gathered(None) => cited,
            &Reason::Gathered(Some((item, axis, places))) => {
                let left = self.choices(&places.iter().map(|place| axis.item(place)).collect_vec());
                format!("{cited}, which leaves {left} for {}", self.item(item))
            }
            Reason::Clue(clue, part) => {
                let (label, lead) = (self.puzzle.label(*clue), lead(&since));
                match self.arithmetic(part) {
                    Some(sum) if facts.is_empty() => format!("{lead}clue {label} fails: it says that {sum}"),
                    Some(sum) if since.is_empty() => format!("clue {label} says that {sum}, so {shown}"),
                    Some(sum) => format!("clue {label} says that {sum}. {}{shown}", capitalised(&lead)),
                    None if facts.is_empty() && since.is_empty() && follows => {
                        format!("that breaks clue {label}")
                    }
                    None if facts.is_empty() => format!("{lead}clue {label} fails"),
                    None => format!("{lead}by clue {label}, {shown}"),
                }
            }
            &Reason::OnlyLeft(item, axis) => {
                let (item, only) = (self.item(item), facts.first().map(|fact| [fact.items[1]]));
                let left =
                    only.map_or_else(|| self.nothing(axis), |only| format!("only {}", self.choices(&only)));
                match only {
                    _ if !cited.is_empty() => format!("{cited}, which leaves {left} for {item}"),
                    _ if follows => format!("that leaves {left} for {item}"),
                    Some(only) => format!("only {} left for {item}", self.choices_are(&only)),
                    None => format!("{left} is left for {item}"),
                }
            }
            Reason::Link => lead(&since) + &shown,
            &Reason::Apart(item, axis, places) => {
                let other = facts.iter().flat_map(|fact| fact.items).filter(|&other| other != item);
                let partners = places.iter().map(|place| axis.item(place)).collect_vec();
                let none = ["that is", "both are", "those are all"][places.len().clamp(1, 3) - 1];
                let (item, other) = (self.item(item), listed(other.map(|other| self.item(other)), "and"));
                after_cited(format!(
                    "only {} left for {item}, but {none} ruled out for {other}. So {shown}",
                    self.choices_are(&partners)
                ))
            }
            &Reason::Pair(pair, axis, places) => {
                let taken = self.choices(&places.iter().map(|place| axis.item(place)).collect_vec());
                after_cited(format!(
                    "only {taken} are left for {}, so {shown}",
                    listed(pair.map(|item| self.item(item)), "and")
                ))
            }
            Reason::Refuted(_) => format!("so {shown} after all"),
        }
    }

    fn in_brief(&self, deduction: &Deduction) -> String {
        let clues = self.puzzle.labels(deduction.clues());
        let shown = match (&deduction.reason, &deduction.facts[..]) {
            (&Reason::OnlyLeft(item, axis), []) => {
                format!("{} is left for {}", self.nothing(axis), self.item(item))
            }
            (_, []) => "there is a contradiction".into(),
            (_, facts) => self.facts(facts.iter().copied()),
        };
        let is_outright = deduction.premises.iter().all(|premise| premise.clue.is_some());
        match (counted("clue", &clues, "and"), is_outright) {
            _ if clues.is_empty() => format!("by what is known so far, {shown}"),
            (clues, true) => format!("by {clues}, {shown}"),
            (clues, false) => format!("by {clues} and what is known so far, {shown}"),
        }
    }

    /// Those that come straight from a clue name it.
    fn premises<'p>(&self, premises: impl Iterator<Item = &'p Premise>) -> String {
        let groups = self.grouped(premises.map(|premise| (premise.fact, premise.clue)));
        let clauses = groups.into_iter().map(|(clause, clues)| {
            let labels = self.puzzle.labels(clues.into_iter().flatten().sorted().dedup());
            if labels.is_empty() { clause } else { format!("{clause} ({})", counted("clue", labels, "and")) }
        });
        listed(clauses, "and")
    }

    fn facts(&self, facts: impl IntoIterator<Item = Fact>) -> String {
        let groups = self.grouped(facts.into_iter().map(|fact| (fact, None)));
        listed(groups.into_iter().map(|group| group.0), "and")
    }
}
