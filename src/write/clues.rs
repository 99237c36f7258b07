//! Hints and questions as English sentences.

use super::english::{listed, negated, stopped};
use super::heading::{Heading, owning};
use super::hint::Hint;
use super::naming::Naming;
use super::setting::Setting;
use super::voice::Role;
use crate::puzzle::{Category, House, Lookup, Number, Subject, Value};
use crate::read::letters::capitalised;
use crate::read::lexicon::inflect::plural;
use crate::read::lexicon::numbers::{cardinal, ordinal};

impl Naming<'_> {
    /// `turned` puts it the other way round, where that says the same and reads as well.
    pub fn sentence(&self, hint: Hint, turned: bool) -> String {
        let phrase = |key| self.setting.phrase(key);
        let turn = |a, b| if turned { [b, a] } else { [a, b] };
        let sentence = match hint {
            Hint::Same(a, b) | Hint::Differ(a, b) => {
                let [subject, object] = turn(a, b);
                self.pairing(&[subject], &[object], hint == Hint::Same(a, b))
            }
            Hint::At(a, house) => self.placing(a, house, true),
            Hint::NotAt(a, house) => self.placing(a, house, false),
            Hint::AtAnEnd(a) => self.located(a, phrase("at an end"), ""),
            Hint::Along(a, b, 1) => self.directed(phrase("just"), a, b, turned),
            Hint::Along(a, b, gap) => {
                self.directed(&phrase("along").replace('%', &cardinal(gap)), a, b, turned)
            }
            Hint::Before(a, b) => self.directed(phrase("somewhere"), a, b, turned),
            Hint::Apart(a, b, 1) => self.related(phrase("next to"), turn(a, b)),
            Hint::Apart(a, b, gap) => self.apart(turn(a, b), gap),
            Hint::NotNextTo(a, b) => self.related(&negated(phrase("next to")), turn(a, b)),
            Hint::Opposite(a, b) => self.related(phrase("opposite"), turn(a, b)),
            Hint::Between([a, b, c]) => {
                let ends = turn(a, c).map(|end| self.beside(b, end));
                self.located(b, phrase("between"), &ends.join(" and "))
            }
            Hint::Either([a, b, c]) if b.category == c.category => self.either(a, [b, c]),
            Hint::Either([a, b, c]) => self.either(a, turn(b, c)),
            Hint::More(scale, a, b, gap) => {
                let [first, second] = turn(a, b);
                self.compared(scale, first, second, !turned, gap)
            }
            Hint::Pairs([a, b, c, d]) => {
                let [a, b] = self.subject_first([a, b]).map(|one| self.person(one));
                let mut had = [c, d];
                had.sort_by_key(|&one| (self.voice(one).role, self.voice(one).scale.is_some()));
                let [c, d] = had.map(|one| match self.voice(one).role {
                    // "One is the one whose" would stumble.
                    Role::Noun => format!("is {}", self.person(one)),
                    _ => self.has(one),
                });
                format!("of {a} and {b}, one {c} and the other {d}")
            }
            Hint::Neither([a, b, c]) => {
                let [a, b, c] = if self.is_name(c) { [c, a, b] } else { [a, b, c] };
                let [a, b] = self.subject_first(turn(a, b)).map(|one| self.person(one));
                format!("neither {a} nor {b} {}", self.has(c))
            }
            Hint::AllDiffer(three) => {
                let people = self.subject_first(three).map(|one| self.person(one));
                let noun = if self.cast.is_of_people { "person" } else { &self.cast.noun };
                format!("{} are three different {}", listed(people, "and"), plural(noun))
            }
        };
        finished(&sentence)
    }

    /// That the person of whom this is said does something that has no part in the puzzle.
    pub fn remark(&self, value: Value, predicate: &str) -> String {
        finished(&format!("{} {predicate}", self.person(value)))
    }

    /// The ways to ask it, the best first.
    pub fn questions(&self, Lookup { subject, wanted }: Lookup) -> Vec<String> {
        let Subject::Value(value) = subject else { return Vec::new() };
        let Some(wanted) = wanted else {
            return vec![self.of_place(self.setting.phrase("question")).replace("{}", &self.person(value))];
        };
        let (asked, given, has) = (self.heading(wanted), self.heading(value.category), self.has(value));
        if !self.is_name(wanted.value(0)) {
            return vec![format!("What {} {}?", asked.is, self.owned(value, &asked.noun))];
        }
        let best = match self.voice(value).role {
            _ if !self.cast.is_of_people => format!("Which {} {has}?", self.cast.noun),
            Role::Noun => format!("Whose {} {}?", given.noun, self.with(&given.predicate(), &[value])),
            _ => format!("Who {has}?"),
        };
        match asked.is_name {
            true => vec![best, format!("What is the {} of {}?", asked.noun, self.person(value))],
            false => vec![best, format!("Which {} {has}?", asked.noun)],
        }
    }

    fn is_name(&self, value: Value) -> bool {
        self.voice(value).role == Role::Name
    }

    fn is_house(&self, value: Value) -> bool {
        self.voice(value).role == Role::House && self.setting == Setting::Houses
    }

    /// The person, or for a colour the house itself.
    fn landmark(&self, value: Value) -> String {
        if self.is_house(value) {
            format!("the {} house", self.puzzle.name(value))
        } else {
            self.person(value)
        }
    }

    /// The value as a landmark for the subject. A house stands beside another house: "Ana's house".
    fn beside(&self, subject: Value, value: Value) -> String {
        let landmark = self.landmark(value);
        match () {
            () if !self.is_house(subject) || self.is_house(value) => landmark,
            () if self.voice(value).person.split(' ').count() <= 3 => format!("{landmark}'s house"),
            () => format!("the house of {landmark}"),
        }
    }

    fn of_place(&self, phrase: &str) -> String {
        phrase.replace('@', &self.place)
    }

    fn subject_first<const N: usize>(&self, mut values: [Value; N]) -> [Value; N] {
        values.sort_by_key(|&value| self.voice(value).rank());
        values
    }

    fn placing(&self, value: Value, house: House, holds: bool) -> String {
        if self.is_house(value) {
            let not = if holds { "" } else { "not " };
            return format!("the {} house is {not}{}", ordinal(house.number()), self.puzzle.name(value));
        }
        let phrase = self.setting.phrase("at").replace("%th", &ordinal(house.number()));
        let phrase = phrase.replace('%', &house.number().to_string());
        self.located(value, &if holds { phrase } else { negated(&phrase) }, "")
    }

    /// A phrase of the setting, said of the subject. A house does not live anywhere: it is there.
    fn located(&self, subject: Value, phrase: &str, other: &str) -> String {
        let mut phrase = self.of_place(phrase);
        if self.is_house(subject) {
            phrase = phrase.replace("does not live", "is not").replace("lives", "is");
        }
        format!("{} {}", self.landmark(subject), phrase.replace("{}", other))
    }

    fn related(&self, phrase: &str, [a, b]: [Value; 2]) -> String {
        self.located(a, phrase, &self.beside(a, b))
    }

    /// `first` is nearer to place 1.
    fn directed(&self, phrase: &str, first: Value, second: Value, turned: bool) -> String {
        let way = self.setting.pair("ways")[usize::from(turned != self.is_mirrored)];
        self.related(&phrase.replace('~', way), if turned { [second, first] } else { [first, second] })
    }

    fn apart(&self, [a, b]: [Value; 2], gap: usize) -> String {
        let both = format!("{} and {}", self.beside(b, a), self.beside(a, b));
        match (self.setting, gap) {
            (Setting::Houses, 2) => format!("there is exactly one house between {both}"),
            (Setting::Houses, _) => format!("there are exactly {} houses between {both}", cardinal(gap - 1)),
            _ => {
                format!("{both} {}", self.of_place(self.setting.phrase("apart")).replace('%', &cardinal(gap)))
            }
        }
    }

    fn either(&self, subject: Value, choices: [Value; 2]) -> String {
        if choices[0].category != choices[1].category {
            let (who, [a, b]) = (self.person(subject), self.subject_first(choices));
            let is_identity = |value| self.voice(value).has.starts_with("is ");
            return match is_identity(a) || is_identity(b) {
                true => format!("{who} is either {} or {}, but not both", self.person(a), self.person(b)),
                false => format!("{who} either {} or {}, but not both", self.has(a), self.has(b)),
            };
        }
        let both = |pattern: &str| choices.map(|choice| self.with(pattern, &[choice])).join(" or ");
        if self.is_name(choices[0]) && !matches!(self.voice(subject).role, Role::Name | Role::Noun) {
            return format!("either {} {}", both("{}"), self.has(subject));
        }
        let (who, pattern) = self.link(subject, choices[0]);
        let verb = pattern.split("{}").next().unwrap_or_default().trim_end_matches(|c| c != ' ');
        let verb = verb.strip_suffix("the ").unwrap_or(verb);
        format!("{who} {verb}either {}", both(&pattern[verb.len()..]))
    }

    /// That the first has more of the list's amount than the second, or else less.
    pub(super) fn compared(
        &self,
        list: Category,
        a: Value,
        b: Value,
        is_more: bool,
        gap: Option<Number>,
    ) -> String {
        let Some(scale) = &self.voices[list.index()].scale else { return String::new() };
        if !is_more && scale.ways.len() == 1 {
            return self.compared(list, b, a, true, gap);
        }
        let way = scale.way(is_more, gap);
        if scale.has_verb() {
            return self.said(&[a], &|value| self.person(value), &format!("{way} {}", self.person(b)), true);
        }
        let Heading { noun, is, .. } = self.heading(list);
        let other = match self.can_own(b) {
            true => format!("{}'s", self.person(b)),
            false if owning(noun) == "of" && *is == "is" => format!("that of {}", self.person(b)),
            false => self.owned(b, noun),
        };
        format!("{} {is} {way} than {other}", self.owned(a, noun))
    }
}

/// With its capital and its stop. A value that starts it keeps its own spelling.
fn finished(sentence: &str) -> String {
    let is_ours =
        ["the ", "there ", "of ", "either ", "neither "].iter().any(|word| sentence.starts_with(word));
    stopped(&if is_ours { capitalised(sentence) } else { sentence.into() })
}
