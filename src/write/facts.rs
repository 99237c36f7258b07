//! That two things go together, or do not, in the puzzle's own verbs.

use itertools::Itertools;

use super::naming::{Naming, counted, listed, preposition, singular};
use super::setting::ordinal;
use crate::explain::{Axis, Fact, Item};
use crate::puzzle::{House, MAX_SIZE, Subject, Value};

/// So many houses in a run are given by the first and the last.
const RUN: usize = 4;

impl Naming<'_> {
    /// The anchor's item goes last.
    pub(super) fn ordered(&self, Fact { items: [a, b], .. }: Fact) -> [Item; 2] {
        if a.axis == Axis::anchor(self.puzzle) { [b, a] } else { [a, b] }
    }

    pub(super) fn item(&self, item: Item) -> String {
        match item.subject(self.puzzle) {
            Subject::Value(value) => self.value(value),
            Subject::House(house) => format!("{} {}", self.place(), house.number()),
        }
    }

    /// The item as a thing to choose: "red", where a sentence about it would say "the red house".
    pub(super) fn choice(&self, item: Item) -> String {
        match item.subject(self.puzzle) {
            Subject::Value(value) if self.describes_a_house(value) && !self.notation.is_shared(value) => {
                self.puzzle.name(value).into()
            }
            _ => self.item(item),
        }
    }

    /// "tea and milk", "houses 1 and 2". They are of one axis.
    pub(super) fn choices(&self, items: &[Item]) -> String {
        match items[0].axis.category(self.puzzle) {
            None if self.place() == "house" => {
                counted("house", items.iter().map(|house| house.place() + 1), "and")
            }
            _ => listed(items.iter().map(|&item| self.choice(item)), "and"),
        }
    }

    fn describes_a_house(&self, value: Value) -> bool {
        self.verb(value).is_some_and(|verb| verb.ends_with(&format!("{{}} {}", self.place())))
    }

    /// "is", or for "the snails", "are".
    pub(super) fn is(&self, item: Item) -> &'static str {
        let name = self.item(item);
        let is_plural = name.starts_with(char::is_lowercase)
            && name.ends_with('s')
            && !["ss", "us", "is"].iter().any(|end| name.ends_with(end));
        if is_plural { "are" } else { "is" }
    }

    /// "no house", "no pet".
    pub(super) fn nothing(&self, axis: Axis) -> String {
        match axis.category(self.puzzle).map(|category| &self.puzzle.list(category).name) {
            None => format!("no {}", self.place()),
            Some(name) if name.ends_with('s') || name.contains(' ') => format!("nothing under {name}"),
            Some(name) => format!("no {}", name.to_lowercase()),
        }
    }

    /// A clause for each fact, but one for all that is ruled out of a line. Each has the clues that came with its facts.
    pub(super) fn grouped(
        &self,
        facts: impl Iterator<Item = (Fact, Option<usize>)>,
    ) -> Vec<(String, Vec<Option<usize>>)> {
        let mut groups: Vec<(Item, bool, Vec<Item>, Vec<_>)> = Vec::new();
        for (fact, clue) in facts {
            let [item, partner] = self.ordered(fact);
            let is_alike = |(own, holds, partners, clues): &(Item, bool, Vec<Item>, Vec<Option<usize>>)| {
                *own == item
                    && !holds
                    && !fact.holds
                    && partners[0].axis == partner.axis
                    && clues[0].is_some() == clue.is_some()
            };
            match groups.iter_mut().find(|group| is_alike(group)) {
                Some((_, _, partners, clues)) => {
                    partners.push(partner);
                    clues.push(clue);
                }
                None => groups.push((item, fact.holds, vec![partner], vec![clue])),
            }
        }
        groups
            .into_iter()
            .map(|(item, holds, partners, clues)| (self.clause(item, &partners, holds), clues))
            .collect()
    }

    /// That the item goes with one of the partners, or with none of them. They are of one axis.
    pub(super) fn clause(&self, item: Item, partners: &[Item], holds: bool) -> String {
        let value = |item: &Item| Some(item.axis.category(self.puzzle)?.value(item.place()));
        let (not, values) =
            (if holds { "" } else { " not" }, partners.iter().filter_map(value).sorted().collect_vec());
        let (name, is, names) =
            (self.item(item), self.is(item), listed(values.iter().map(|&one| self.value(one)), "or"));
        let Some(own) = value(&item) else {
            return format!("{name} {} {names}", if holds { "has" } else { "does not have" });
        };
        let Some(&first) = values.first() else {
            let houses =
                format!("{} {}", self.place(), numbers(partners.iter().map(|house| house.place() + 1)));
            return match self.describes_a_house(own) {
                true if partners.len() == 1 => format!("{houses} is{not} {}", self.puzzle.name(own)),
                true => format!("{name} is{not} {houses}"),
                false => format!("{name} {is}{not} {} {houses}", self.preposition()),
            };
        };
        let whoever = self.predicate(&[own], true).map(|predicate| format!("whoever {predicate}"));
        let said = match (self.is_person(own), self.is_person(first)) {
            (true, true) => Some(format!("{name} is{not} {names}")),
            (true, false) => self.predicate(&values, holds).map(|predicate| format!("{name} {predicate}")),
            (false, true) if values.len() == 1 => {
                self.predicate(&[own], holds).map(|predicate| format!("{names} {predicate}"))
            }
            (false, true) => whoever.map(|whoever| format!("{whoever} is{not} {names}")),
            (false, false) => whoever
                .zip(self.predicate(&values, holds))
                .map(|(whoever, predicate)| format!("{whoever} {predicate}")),
        };
        said.unwrap_or_else(|| match values[..] {
            [only] if self.is_a_count(own) || self.is_person(only) => self.by_noun(only, &[own], holds),
            _ => self.by_noun(own, &values, holds),
        })
    }

    /// Where the values' list has no verb, its heading serves: "Ana's town is Vail", "the essay has 9 pages".
    fn by_noun(&self, own: Value, values: &[Value], holds: bool) -> String {
        let list = self.puzzle.list(values[0].category);
        let (name, is, noun) = (self.value(own), self.is(own.into()), singular(&list.name));
        let not = if holds { "" } else { " not" };
        let verb = |one: &'static str, several| if is == "is" { one } else { several };
        let names = listed(values.iter().map(|&value| self.puzzle.name(value)), "or");
        let in_full = listed(values.iter().map(|&value| self.value(value)), "or");
        let is_labelled = |value: &String| value.to_lowercase().starts_with(&format!("{noun} "));
        let is_noun = noun.len() > 2 && noun.chars().all(|c| c.is_alphabetic() || c == ' ');
        match () {
            () if list.values.iter().all(|value| is_ordinal(value)) => format!("{name} {is}{not} {names}"),
            () if list.values.iter().all(is_labelled) => {
                format!("{name} {is}{not} {} {names}", preposition(&noun))
            }
            () if self.is_a_count(values[0]) && holds => format!("{name} {} {in_full}", verb("has", "have")),
            () if self.is_a_count(values[0]) => format!("{name} {} not have {in_full}", verb("does", "do")),
            () if is_noun && self.is_person(own) => format!("{name}'s {noun} is{not} {names}"),
            () if is_noun => format!("the {noun} for {name} is{not} {names}"),
            () if holds => format!("{name} {} with {in_full}", verb("goes", "go")),
            () => format!("{name} cannot go with {in_full}"),
        }
    }

    /// Whether the value can be the subject of another's verb: "Ana", "the Dane".
    fn is_person(&self, value: Value) -> bool {
        let list = self.puzzle.list(value.category);
        self.verb(value) == Some("is the {}") || list.is_of_people || singular(&list.name) == "name"
    }

    /// "drinks tea or milk", "does not own the fox".
    fn predicate(&self, values: &[Value], holds: bool) -> Option<String> {
        let verb = self.verb(values[0])?;
        let names = listed(values.iter().map(|&value| self.puzzle.name(value)), "or");
        Some(if holds { verb.into() } else { negated(verb) }.replacen("{}", &names, 1))
    }
}

/// "third", "3rd".
fn is_ordinal(name: &str) -> bool {
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|end| name.strip_suffix(end));
    digits.is_some_and(|digits| digits.parse::<u8>().is_ok())
        || (0..MAX_SIZE).any(|index| name.eq_ignore_ascii_case(&ordinal(House::at(index))))
}

/// "3", "1 or 2", "1, 5 to 9 or 12".
fn numbers(numbers: impl Iterator<Item = usize>) -> String {
    let numbers = numbers.sorted().collect_vec();
    let runs = numbers.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
        [first, .., last] if run.len() >= RUN => vec![format!("{first} to {last}")],
        _ => run.iter().map(usize::to_string).collect(),
    });
    listed(runs, "or")
}

/// The opposite of a phrase that starts with a verb in the third person.
pub(super) fn negated(phrase: &str) -> String {
    let (verb, rest) = phrase.split_once(' ').unwrap_or((phrase, ""));
    let hisses = |stem: &&str| ["ss", "sh", "ch", "x", "zz", "o"].iter().any(|end| stem.ends_with(end));
    let stem = match verb {
        "is" | "was" | "will" | "can" => return format!("{verb} not {rest}"),
        "has" if !rest.starts_with("been") => Some("have".into()),
        "has" => None,
        _ if verb.len() > 4 && verb.ends_with("ies") => Some(format!("{}y", &verb[..verb.len() - 3])),
        _ => verb.strip_suffix("es").filter(hisses).or(verb.strip_suffix('s')).map(String::from),
    };
    // A past tense has no sure way back to its stem.
    stem.map_or_else(|| format!("is not the one who {phrase}"), |stem| format!("does not {stem} {rest}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verbs_are_negated() {
        let verbs = ["drinks", "watches", "studies", "ties", "uses", "has", "is", "bought"];
        let stems =
            ["drink", "watch", "study", "tie", "use", "have"].map(|stem| format!("does not {stem} {{}}"));
        let expected = [&stems[..], &["is not {}".into(), "is not the one who bought {}".into()]].concat();
        assert_eq!(verbs.map(|verb| negated(&format!("{verb} {{}}"))), expected[..]);
    }

    #[test]
    fn runs_of_houses_are_short() {
        assert_eq!(numbers([9, 1, 2, 3, 5, 6, 7, 8, 12].into_iter()), "1, 2, 3, 5 to 9 or 12");
    }
}
