//! Hints and questions as English sentences.

use itertools::Itertools;

use super::hint::Hint;
use super::naming::{capitalised, listed, singular};
use super::setting::{Setting, cardinal, ordinal};
use super::voice::{Role, Voice};
use crate::puzzle::{Category, House, Lookup, Number, Puzzle, Subject, Value};

#[derive(Clone, Copy)]
pub struct Speaker<'a> {
    pub puzzle: &'a Puzzle,
    /// One for each list.
    pub voices: &'a [Voice],
    pub setting: Setting,
    /// Whether the places are numbered the other way: from the right, or from the top.
    pub is_mirrored: bool,
}

impl<'a> Speaker<'a> {
    pub fn new(puzzle: &'a Puzzle, voices: &'a [Voice], setting: Setting) -> Self {
        Self { puzzle, voices, setting, is_mirrored: false }
    }

    /// `turned` puts it the other way round, where that says the same and reads as well.
    pub fn sentence(&self, hint: Hint, turned: bool) -> String {
        let phrases = self.setting.phrases();
        let turn = |a, b| if turned { [b, a] } else { [a, b] };
        let sentence = match hint {
            Hint::Same(a, b) | Hint::Differ(a, b) => {
                let [subject, object] = self.subject_first(turn(a, b));
                self.pairing(subject, object, hint == Hint::Same(a, b))
            }
            Hint::At(a, house) => self.placing(a, house, true),
            Hint::NotAt(a, house) => self.placing(a, house, false),
            Hint::AtAnEnd(a) => self.located(a, phrases.at_an_end, ""),
            Hint::Along(a, b, 1) => self.directed(phrases.just, a, b, turned),
            Hint::Along(a, b, gap) => {
                self.directed(&phrases.along.replace('#', &cardinal(gap)), a, b, turned)
            }
            Hint::Before(a, b) => self.directed(phrases.somewhere, a, b, turned),
            Hint::Apart(a, b, 1) => self.related(phrases.next_to, turn(a, b)),
            Hint::Apart(a, b, gap) => self.apart(turn(a, b), gap),
            Hint::NotNextTo(a, b) => self.related(phrases.not_next_to, turn(a, b)),
            Hint::Opposite(a, b) => self.related("sits opposite {}", turn(a, b)),
            Hint::Between([a, b, c]) => {
                let ends = turn(a, c).map(|end| self.beside(b, end));
                self.located(b, phrases.between, &ends.join(" and "))
            }
            Hint::Either([a, b, c]) if b.category == c.category => self.either(a, [b, c]),
            Hint::Either([a, b, c]) => self.either(a, turn(b, c)),
            Hint::More(scale, a, b, gap) => {
                let [first, second] = turn(a, b);
                self.comparison(scale, first, second, !turned, gap)
            }
            Hint::Pairs([a, b, c, d]) => {
                let [a, b] = self.subject_first([a, b]).map(|one| self.person(one));
                let [c, d] = self.subject_first([c, d]).map(|one| self.has(one));
                format!("of {a} and {b}, one {c} and the other {d}")
            }
            Hint::Neither([a, b, c]) => {
                let [a, b, c] = if self.is_name(c) { [c, a, b] } else { [a, b, c] };
                let [a, b] = self.subject_first(turn(a, b)).map(|one| self.person(one));
                format!("neither {a} nor {b} {}", self.has(c))
            }
            Hint::AllDiffer(three) => {
                let people = self.subject_first(three).map(|one| self.person(one));
                format!("{} are three different people", listed(people, "and"))
            }
        };
        finished(&sentence)
    }

    /// That the person of whom this is said does something that has no part in the puzzle.
    pub fn remark(&self, value: Value, predicate: &str) -> String {
        finished(&format!("{} {predicate}", self.person(value)))
    }

    pub fn question(&self, Lookup { subject, wanted }: Lookup) -> String {
        let Subject::Value(value) = subject else { return String::new() };
        match (wanted, &self.voice(value).role) {
            (None, _) => self.of_place(self.setting.phrases().question).replace("{}", &self.person(value)),
            (Some(wanted), _) if self.voices[wanted.index()].role != Role::Name => {
                format!("What is {}?", self.owned(value, &self.puzzle.list(wanted).name.to_lowercase()))
            }
            (_, Role::Noun(noun)) => format!("Whose {noun} is {}?", self.puzzle.name(value)),
            _ => format!("Who {}?", self.has(value)),
        }
    }

    fn voice(&self, value: Value) -> &Voice {
        &self.voices[value.category.index()]
    }

    fn is_name(&self, value: Value) -> bool {
        self.voice(value).role == Role::Name
    }

    fn is_house(&self, value: Value) -> bool {
        self.voice(value).role == Role::House && self.setting == Setting::Houses
    }

    fn fill(&self, pattern: &str, value: Value) -> String {
        pattern.replacen("{}", self.puzzle.name(value), 1)
    }

    fn person(&self, value: Value) -> String {
        self.fill(&self.voice(value).person, value)
    }

    fn has(&self, value: Value) -> String {
        self.fill(&self.voice(value).has, value)
    }

    /// The person, or for a colour the house itself.
    fn landmark(&self, value: Value) -> String {
        if self.is_house(value) { self.fill("the {} house", value) } else { self.person(value) }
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

    /// "Ana's day", "the day for the person who drinks tea".
    fn owned(&self, value: Value, noun: &str) -> String {
        let owner = self.person(value);
        if self.is_name(value) { format!("{owner}'s {noun}") } else { format!("the {noun} for {owner}") }
    }

    fn of_place(&self, phrase: &str) -> String {
        phrase.replace('@', &self.puzzle.place.as_deref().unwrap_or("house").to_lowercase())
    }

    /// The lower it is, the better the value reads as a subject.
    fn rank(&self, value: Value) -> (u8, bool) {
        let voice = self.voice(value);
        let role = match voice.role {
            Role::Name => 0,
            Role::Verb => 1,
            Role::Noun(_) => 2,
            Role::House => 3,
        };
        (role, voice.scale.is_some())
    }

    fn subject_first<const N: usize>(&self, mut values: [Value; N]) -> [Value; N] {
        values.sort_by_key(|&value| self.rank(value));
        values
    }

    fn pairing(&self, subject: Value, object: Value, holds: bool) -> String {
        let voice = self.voice(object);
        match (&voice.role, &self.voice(subject).role) {
            (Role::Noun(noun), Role::Name | Role::Noun(_)) => {
                let not = if holds { "" } else { "not " };
                format!("{} is {not}{}", self.owned(subject, noun), self.puzzle.name(object))
            }
            (Role::Noun(_), _) => self.pairing(object, subject, holds),
            _ => format!(
                "{} {}",
                self.person(subject),
                self.fill(if holds { &voice.has } else { &voice.lacks }, object)
            ),
        }
    }

    fn placing(&self, value: Value, house: House, holds: bool) -> String {
        if self.is_house(value) {
            let not = if holds { "" } else { "not " };
            return format!("the {} house is {not}{}", ordinal(house), self.puzzle.name(value));
        }
        let phrases = self.setting.phrases();
        let phrase = if holds { phrases.at } else { phrases.not_at };
        self.located(
            value,
            &phrase.replace("#th", &ordinal(house)).replace('#', &house.number().to_string()),
            "",
        )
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
        let way = self.setting.phrases().ways[usize::from(turned != self.is_mirrored)];
        self.related(&phrase.replace('~', way), if turned { [second, first] } else { [first, second] })
    }

    fn apart(&self, [a, b]: [Value; 2], gap: usize) -> String {
        let both = format!("{} and {}", self.beside(b, a), self.beside(a, b));
        match (self.setting, gap) {
            (Setting::Houses, 2) => format!("there is exactly one house between {both}"),
            (Setting::Houses, _) => format!("there are exactly {} houses between {both}", cardinal(gap - 1)),
            _ => {
                format!("{both} {}", self.of_place(self.setting.phrases().apart).replace('#', &cardinal(gap)))
            }
        }
    }

    fn either(&self, subject: Value, choices: [Value; 2]) -> String {
        let (who, voice) = (self.person(subject), self.voice(choices[0]));
        if choices[0].category != choices[1].category {
            let [a, b] = self.subject_first(choices);
            let is_identity = |value| self.is_name(value) || self.voice(value).has.starts_with("is ");
            return match is_identity(a) || is_identity(b) {
                true => format!("{who} is either {} or {}, but not both", self.person(a), self.person(b)),
                false => format!("{who} either {} or {}, but not both", self.has(a), self.has(b)),
            };
        }
        let both = |pattern: &str| choices.map(|choice| self.fill(pattern, choice)).join(" or ");
        match &voice.role {
            Role::Name if !matches!(self.voice(subject).role, Role::Name | Role::Noun(_)) => {
                format!("either {} {}", both("{}"), self.has(subject))
            }
            Role::Noun(noun) => format!("{} is either {}", self.owned(subject, noun), both("{}")),
            _ => {
                let starts = [" the {}", " a {}", " {}"].iter().filter_map(|object| voice.has.find(object));
                let (verb, object) = voice.has.split_at(starts.min().unwrap_or(0));
                format!("{who} {verb} either {}", both(object.trim_start()))
            }
        }
    }

    fn comparison(
        &self,
        category: Category,
        a: Value,
        b: Value,
        is_more: bool,
        gap: Option<Number>,
    ) -> String {
        let way = self.voices[category.index()].scale.iter().map(|scale| scale.way(is_more, gap)).join("");
        if way.ends_with(" than") {
            return format!("{} {way} {}", self.person(a), self.person(b));
        }
        let noun = singular(&self.puzzle.list(category).name);
        match self.is_name(a) && self.is_name(b) {
            true => format!("{} is {way} than {}'s", self.owned(a, &noun), self.person(b)),
            false => format!("{} is {way} than {}", self.owned(a, &noun), self.owned(b, &noun)),
        }
    }
}

/// With its capital and its stop. A value that starts it keeps its own spelling.
fn finished(sentence: &str) -> String {
    let is_ours =
        ["the ", "there ", "of ", "either ", "neither "].iter().any(|word| sentence.starts_with(word));
    let stop = if sentence.ends_with('.') { "" } else { "." };
    (if is_ours { capitalised(sentence) } else { sentence.into() }) + stop
}
