//! That two things go together, or do not, in the puzzle's own verbs.

use itertools::Itertools;

use super::english::{counted, filled, is_plural, listed, negated, of_several};
use super::heading::is_number;
use super::naming::Naming;
use super::voice::{Role, Voice};
use crate::explain::{Axis, Fact, Item};
use crate::puzzle::{Category, Subject, Value};

/// So many houses in a run are given by the first and the last.
const RUN: usize = 4;

impl Naming<'_> {
    /// The anchor's item goes last.
    pub(super) fn ordered(&self, Fact { items: [a, b], .. }: Fact) -> [Item; 2] {
        if a.axis == Axis::anchor(self.puzzle) { [b, a] } else { [a, b] }
    }

    pub(super) fn subject(&self, subject: Subject) -> String {
        let is_short = |voice: &Voice| matches!(voice.rank(), (Role::Kind, false, ..=3));
        match subject {
            Subject::Value(value) if is_short(self.voice(value)) => self.person(value),
            Subject::Value(value) => self.value(value),
            Subject::House(house) => format!("{} {}", self.place, house.number()),
        }
    }

    pub(super) fn item(&self, item: Item) -> String {
        self.subject(item.subject(self.puzzle))
    }

    /// The items as things to choose: "red and blue", where a sentence would say "the red house". They are of one axis.
    pub(super) fn choices(&self, items: &[Item]) -> String {
        let choice = |value: Value| {
            let (name, words) = (self.puzzle.name(value), self.value(value));
            let is_clear = self.describes_a_house(value) || name.starts_with(char::is_uppercase);
            let has_noun =
                is_clear && words.starts_with(&format!("the {name} ")) && !self.notation.is_shared(value);
            if has_noun { name.into() } else { words }
        };
        match (self.values(items), items) {
            (Some(values), _) => listed(values.into_iter().map(choice), "and"),
            (None, &[only]) => self.item(only),
            (None, _) => counted(&self.place, items.iter().map(|house| house.place() + 1), "and"),
        }
    }

    /// "tea is", "the snails are", "7 losses are", "houses 1 and 2 are".
    pub(super) fn choices_are(&self, items: &[Item]) -> String {
        let words = self.choices(items);
        let is_count = words.split_once(' ').is_some_and(|(number, things)| {
            is_number(number) && !things.contains(char::is_uppercase) && is_plural(things)
        });
        let is_several = items.len() > 1
            || is_count
            || self.values(items).is_some_and(|values| self.is_several(values[0], &words));
        format!("{words} {}", if is_several { "are" } else { "is" })
    }

    /// "no house", "no pet".
    pub(super) fn nothing(&self, axis: Axis) -> String {
        let is_cast =
            |own: Category| self.voice(own.value(0)).role == Role::Name && self.puzzle.list(own).is_of_people;
        match axis.category(self.puzzle) {
            None => format!("no {}", self.place),
            Some(category) if is_cast(category) => "nobody".into(),
            Some(category) => format!("no {}", self.heading(category).noun),
        }
    }

    /// `None` for houses.
    fn values(&self, items: &[Item]) -> Option<Vec<Value>> {
        items.iter().sorted().map(|item| Some(item.axis.category(self.puzzle)?.value(item.place()))).collect()
    }

    /// A clause for each fact, but one for all that is ruled out of a line. Each has the clues that came with its facts.
    pub(super) fn grouped(
        &self,
        facts: impl Iterator<Item = (Fact, Option<usize>)>,
    ) -> Vec<(String, Vec<Option<usize>>)> {
        let mut groups: Vec<(Vec<Fact>, Vec<Option<usize>>)> = Vec::new();
        for (fact, clue) in facts {
            let is_alike = |(facts, clues): &&mut (Vec<Fact>, Vec<Option<usize>>)| {
                let all = [&facts[..], &[fact]].concat();
                clues[0].is_some() == clue.is_some()
                    && all.iter().all(|fact| !fact.holds)
                    && self.line(&all).is_some()
            };
            match groups.iter_mut().find(is_alike) {
                Some((facts, clues)) => {
                    facts.push(fact);
                    clues.push(clue);
                }
                None => groups.push((vec![fact], vec![clue])),
            }
        }
        let clause = |(facts, clues): (Vec<Fact>, _)| {
            self.line(&facts).map(|(item, partners)| (self.clause(item, &partners, facts[0].holds), clues))
        };
        groups.into_iter().filter_map(clause).collect()
    }

    /// An item that is in all the facts, with its partners there, if those are of one axis.
    fn line(&self, facts: &[Fact]) -> Option<(Item, Vec<Item>)> {
        self.ordered(facts[0]).into_iter().find_map(|item| {
            let partner =
                |fact: &Fact| fact.items.iter().position(|&own| own == item).map(|at| fact.items[1 - at]);
            let partners: Vec<_> = facts.iter().map(partner).collect::<Option<_>>()?;
            partners.iter().map(|partner| partner.axis).all_equal().then_some((item, partners))
        })
    }

    /// That the item goes with one of the partners, or with none of them. They are of one axis.
    pub(super) fn clause(&self, item: Item, partners: &[Item], holds: bool) -> String {
        match (self.values(&[item]), self.values(partners)) {
            (Some(own), Some(others)) => self.pairing(&own, &others, holds),
            (Some(own), None) => self.placed(&own, partners, holds),
            (None, others) => self.placed(&others.unwrap_or_default(), &[item], holds),
        }
    }

    fn describes_a_house(&self, value: Value) -> bool {
        self.voice(value).has.ends_with(&format!("{{}} {}", self.place))
    }

    fn placed(&self, values: &[Value], houses: &[Item], holds: bool) -> String {
        let numbers = numbers(houses.iter().map(|house| house.place() + 1));
        let name = |value| self.subject(Subject::Value(value));
        match (self.describes_a_house(values[0]), houses) {
            (true, &[house]) => {
                let names = filled("is {}", values.iter().map(|&value| self.puzzle.name(value)));
                format!("{} {}", self.item(house), if holds { names } else { negated(&names) })
            }
            (true, _) => self.said(values, &name, &format!("is {} {numbers}", self.place), holds),
            (false, _) => self.said(values, &name, &format!("is {}", self.at(numbers)), holds),
        }
    }

    /// That one of the first values goes with one of the others, or that none does. Each side is of one list.
    pub(super) fn pairing(&self, first: &[Value], others: &[Value], holds: bool) -> String {
        let rank = |value: Value| (self.voice(value).rank(), self.heading(value.category).noun != "name");
        let (subjects, objects) =
            if rank(others[0]) < rank(first[0]) { (others, first) } else { (first, others) };
        // Several long subjects are better as the objects of their own verb.
        let is_long = subjects.len() > 1 && matches!(self.voice(subjects[0]).role, Role::Noun | Role::Verb);
        let (subjects, objects) = if is_long { (objects, subjects) } else { (subjects, objects) };
        // "Ana's trip is Ben's trip" would not say which is which.
        if [subjects, objects].iter().all(|side| self.voice(side[0]).has.contains("{}'s ")) {
            let labels = listed(objects.iter().map(|&value| self.value(value)), "or");
            return self.said(subjects, &|value| self.value(value), &format!("goes with {labels}"), holds);
        }
        let predicate = self.with(&self.link(subjects[0], objects[0]).1, objects);
        self.said(subjects, &|value| self.link(value, objects[0]).0, &predicate, holds)
    }

    /// The subject, and a pattern for the object: "Ana" and "drinks {}", or "Ana's day" and "is {}".
    pub(super) fn link(&self, subject: Value, object: Value) -> (String, String) {
        let (voice, heading) = (self.voice(object), self.heading(object.category));
        let are_names = [voice, self.voice(subject)].iter().all(|voice| voice.role == Role::Name);
        if are_names || voice.role == Role::Noun && self.can_own(subject) {
            (self.owned(subject, &heading.noun), heading.predicate())
        } else {
            (self.person(subject), voice.has.clone())
        }
    }

    /// That the predicate is so of one of the subjects, or of none.
    pub(super) fn said(
        &self,
        subjects: &[Value],
        name: &dyn Fn(Value) -> String,
        predicate: &str,
        holds: bool,
    ) -> String {
        let names = subjects.iter().map(|&value| name(value)).collect_vec();
        let (start, predicate) = match &names[..] {
            _ if holds => (listed(&names, "or"), predicate.into()),
            [only] => (only.clone(), negated(predicate)),
            _ => (format!("neither {}", listed(&names, "nor")), predicate.into()),
        };
        let is_several =
            subjects.last().zip(names.last()).is_some_and(|(&last, name)| self.is_several(last, name));
        format!("{start} {}", if is_several { of_several(&predicate) } else { predicate })
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_of_houses_are_short() {
        assert_eq!(numbers([9, 1, 2, 3, 5, 6, 7, 8, 12].into_iter()), "1, 2, 3, 5 to 9 or 12");
    }
}
