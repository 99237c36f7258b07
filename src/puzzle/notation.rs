//! Spells formulas in exact notation.

use std::cell::OnceCell;
use std::collections::HashSet;

use itertools::Itertools;

use super::formula::{Atom, Formula, Part, Sum};
use super::model::Puzzle;
use super::number::Number;
use super::question::{Claim, Lettered, Lookup, Query, Select, Test};
use super::term::{Quantity, Term};
use super::value::{Category, Value};

pub const KEYWORDS: [&str; 6] = ["not", "and", "xor", "or", "odd", "even"];

pub fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""))
}

fn word(name: &str) -> String {
    let is_plain = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        && !KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(name));
    if is_plain { name.into() } else { quoted(name) }
}

#[derive(Clone)]
pub struct Notation<'a> {
    puzzle: &'a Puzzle,
    shared_names: OnceCell<HashSet<&'a str>>,
}

impl Puzzle {
    pub fn notation(&self) -> Notation<'_> {
        Notation { puzzle: self, shared_names: OnceCell::new() }
    }
}

impl Notation<'_> {
    /// Whether the value's name stands in two categories.
    pub fn is_shared(&self, value: Value) -> bool {
        let names = || self.puzzle.values().map(|value| self.puzzle.name(value)).duplicates().collect();
        self.shared_names.get_or_init(names).contains(self.puzzle.name(value))
    }

    pub fn category(&self, category: Category) -> String {
        word(&self.puzzle.list(category).name)
    }

    pub fn value(&self, value: Value) -> String {
        let name = word(self.puzzle.name(value));
        if self.is_shared(value) { format!("{}.{name}", self.category(value.category)) } else { name }
    }

    fn term(&self, term: Term) -> String {
        let start = match term.quantity {
            Quantity::Zero if term.offset >= Number::ZERO => return term.offset.to_string(),
            Quantity::Zero => "0".into(),
            Quantity::House(value) => self.value(value),
            Quantity::Amount(category, value) => {
                format!("{}({})", self.category(category), self.value(value))
            }
            Quantity::Row(value) => self.function("row", value),
            Quantity::Column(value) => self.function("column", value),
        };
        let sign = if term.offset < Number::ZERO { '-' } else { '+' };
        if term.offset == Number::ZERO { start } else { format!("{start} {sign} {}", term.offset.abs()) }
    }

    /// A category that is spelt just like the function would win over it.
    fn function(&self, name: &str, value: Value) -> String {
        let is_taken = self.puzzle.lists.iter().any(|list| list.name == name);
        format!("{}({})", if is_taken { name.to_uppercase() } else { name.into() }, self.value(value))
    }

    fn sum(&self, sum: &Sum, generous: bool) -> String {
        sum.spelt(["+", "-", "*", "-"], |part| match part {
            Part::Quantity(quantity) => self.term((*quantity).into()),
            Part::Distance(a, b) => format!("|{} - {}|", self.term(*a), self.term(*b)),
            Part::Count(all) => {
                format!("count({})", all.iter().map(|one| self.write(one, generous)).join(", "))
            }
        })
    }

    /// The question, with its mark.
    pub fn query(&self, query: &Query) -> String {
        let formula = |formula: &Formula| self.formula(formula);
        let select = |Select { test, candidates, .. }: &Select| {
            let each = candidates.iter().map(|(name, own)| format!("{}: {}", word(name), formula(own)));
            format!("{} ({})", test.word(), each.format(", "))
        };
        let asked = match query {
            Query::YesNo { given, test: Test::Holds, formula } if given.is_empty() => {
                return self.formula(formula) + "?";
            }
            Query::YesNo { test, formula, .. } => format!("{} {}", test.word(), self.formula(formula)),
            Query::Lookup(Lookup { subject, wanted }) => {
                let subject = self.term((*subject).into());
                wanted.map_or(subject.clone(), |wanted| format!("{}({subject})", self.category(wanted)))
            }
            Query::Order(category) => format!("order {}", self.category(*category)),
            Query::Select(own) => format!("which {}", select(own)),
            Query::HowMany(own) => format!("how_many {}", select(own)),
            Query::Choice { test, options, .. } => {
                format!("option {} {}", test.word(), lettered(options, formula))
            }
            Query::ChoiceToSettle { options, .. } => format!("option settles {}", lettered(options, formula)),
            Query::ChoiceAbout { select: own, options } => {
                let name = |&at: &usize| word(&own.candidates[at].0);
                let claim = |claim: &Claim| match claim {
                    Claim::Exactly(listed) => format!("all({})", listed.iter().map(name).join(", ")),
                    Claim::Number(number) => number.to_string(),
                    Claim::First(at) => format!("first {}", name(at)),
                    Claim::Last(at) => format!("last {}", name(at)),
                };
                format!("which {} option {}", select(own), lettered(options, claim))
            }
        };
        match query.given() {
            [] => format!("ask {asked}?"),
            given => format!("ask {asked} if {}?", self.formula(&Formula::all(given.iter().cloned()))),
        }
    }

    pub fn formula(&self, formula: &Formula) -> String {
        // Parentheses that precedence does not need help a reader, but could pass the limit on nesting.
        self.write(formula, depth(formula) < 8)
    }

    fn write(&self, formula: &Formula, generous: bool) -> String {
        let part = |part: &Formula, needed: bool| {
            let is_compound = tightness(part) < NOT;
            let text = self.write(part, generous);
            if needed || generous && is_compound { format!("({text})") } else { text }
        };
        let chain = |parts: &[Formula], word| {
            parts.iter().map(|p| part(p, tightness(p) <= tightness(formula))).join(word)
        };
        let term = |term| self.term(term);
        match formula {
            &Formula::Atom(Atom::Compare(a, op, b)) => format!("{} {} {}", term(a), op.symbol(), term(b)),
            &Formula::Atom(Atom::Distance(a, b, op, gap)) => {
                format!("|{} - {}| {} {gap}", term(a), term(b), op.symbol())
            }
            &Formula::Atom(Atom::Parity { term: own, odd }) => {
                format!("{}({})", if odd { "odd" } else { "even" }, term(own))
            }
            Formula::Atom(Atom::Arithmetic(_, comparison)) | Formula::Sum(comparison) => {
                let [left, right] = comparison.sides().each_ref().map(|side| self.sum(side, generous));
                format!("{left} {} {right}", comparison.op.symbol())
            }
            Formula::Not(inner) => format!("not {}", part(inner, tightness(inner) < NOT)),
            Formula::And(parts) => chain(parts, " and "),
            Formula::Xor(parts) => chain(parts, " xor "),
            Formula::Or(parts) => chain(parts, " or "),
            Formula::Implies(parts) => {
                format!("{} -> {}", part(&parts[0], tightness(&parts[0]) == 0), part(&parts[1], false))
            }
        }
    }
}

fn lettered<T>(options: &[Lettered<T>], spelt: impl Fn(&T) -> String) -> String {
    let one = |Lettered { letter, text, meaning }: &Lettered<T>| match spelt(meaning) {
        meaning if meaning == *text => format!("{}: {meaning}", word(letter)),
        meaning => format!("{} {}: {meaning}", word(letter), quoted(text)),
    };
    format!("({})", options.iter().map(one).join(", "))
}

const NOT: u8 = 4;

fn tightness(formula: &Formula) -> u8 {
    match formula {
        Formula::Implies(_) => 0,
        Formula::Or(_) => 1,
        Formula::Xor(_) => 2,
        Formula::And(_) => 3,
        Formula::Not(_) | Formula::Atom(_) | Formula::Sum(_) => NOT,
    }
}

fn depth(formula: &Formula) -> usize {
    formula.parts().map(|part| depth(part) + 1).max().unwrap_or(0)
}
