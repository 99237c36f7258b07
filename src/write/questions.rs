//! Questions: their answers in words, and their meanings.

use itertools::Itertools;

use super::english::listed;
use super::naming::Naming;
use super::samples::Sentence;
use crate::explain::Axis;
use crate::puzzle::{Claim, Formula, Lettered, Lookup, Query, Select, Solution, Subject, Test, Value};
use crate::query::Answer;
use crate::read::letters::capitalised;
use crate::read::lexicon::names::Names;

/// An answer that names more values than this is as quickly read off the table.
const MAX_NAMED: usize = 4;

impl Naming<'_> {
    /// "The Norwegian drinks water." for a question that starts with "who", and otherwise question and answer.
    pub fn answer(&self, question: &str, answer: Subject) -> String {
        let predicate = question
            .strip_suffix('?')
            .and_then(|rest| rest.strip_prefix("Who ").or(rest.strip_prefix("who ")));
        match (predicate.filter(|rest| !rest.starts_with("do") && !rest.starts_with("did")), answer) {
            (Some(predicate), Subject::Value(value)) => {
                format!("{} {predicate}.", capitalised(&self.value(value)))
            }
            (Some(predicate), Subject::House(house)) => {
                format!("The person {} {predicate}.", self.at(house.number()))
            }
            (None, _) => format!("{question} {}", self.puzzle.spell(answer)),
        }
    }

    /// The question with its answer, or with why it has none.
    pub fn reply(&self, question: &str, answer: &Answer) -> String {
        let words = match answer {
            Answer::One(subject) => return self.answer(question, *subject),
            Answer::YesNo(is_so) => if *is_so { "Yes." } else { "No." }.into(),
            Answer::Names(_) | Answer::Number(_) => answer.spelt(self.puzzle).unwrap_or_default(),
            Answer::Option { letter, text } => format!("({letter}) {text}"),
            Answer::Fitting(letters) if letters.is_empty() => "No option fits.".into(),
            Answer::Fitting(letters) => format!("More than one option fits: {}.", listed(letters, "and")),
            Answer::Open => "The solutions disagree.".into(),
            Answer::Impossible => "What the question supposes is true in no solution.".into(),
        };
        format!("{question} {words}").trim_start().into()
    }

    /// Where the values are that a question and its answer name, in a puzzle that has places.
    pub fn working(&self, reply: &str, solution: &Solution) -> Option<String> {
        let (puzzle, all) = (self.puzzle, self.puzzle.values().collect_vec());
        let mentions = Sentence::new(puzzle, &Names::new(&puzzle.lists, &[]), reply, &all).mentions;
        let named = mentions.iter().map(|mention| mention.0).unique().collect_vec();
        let place = |&value: &Value| {
            self.clause(value.into(), &[Axis::anchor(puzzle).item(solution.house(value).index())], true)
        };
        (puzzle.follows.is_none() && (1..=MAX_NAMED).contains(&named.len()))
            .then(|| capitalised(&listed(named.iter().map(place), "and")) + ".")
    }

    /// How the question was understood, a line for each part.
    pub fn meaning(&self, query: &Query) -> Vec<String> {
        let spelt = |formula: &Formula| self.formula(formula);
        let candidates = |start: &str, select: &Select| {
            let each =
                select.candidates.iter().map(|(name, formula)| format!("  {name}: {}", spelt(formula)));
            [format!("{start} {}:", asked(select.test))].into_iter().chain(each).collect_vec()
        };
        let lines = match query {
            Query::Lookup(Lookup { subject, wanted }) => {
                let wanted = wanted.map_or(&self.place, |list| &self.heading(list).noun);
                vec![format!("The {wanted} that goes with {}", self.subject(*subject))]
            }
            Query::Order(list) => vec![format!("The list {} in order", self.puzzle.list(*list).name)],
            Query::YesNo { test, formula, .. } => {
                vec![format!("Whether this {}: {}", asked(*test), spelt(formula))]
            }
            Query::Select(select) => candidates("Each that", select),
            Query::HowMany(select) => candidates("One for each that", select),
            Query::Choice { test, options, .. } => {
                lettered(&format!("The one that {}:", asked(*test)), options, spelt)
            }
            Query::ChoiceToSettle { options, .. } => {
                lettered("The one that leaves exactly one solution:", options, spelt)
            }
            Query::ChoiceAbout { select, options } => {
                let name = |&at: &usize| &select.candidates[at].0;
                let claim = |claim: &Claim| match claim {
                    Claim::Exactly(all) => format!("they are {}", all.iter().map(name).join(", ")),
                    Claim::Number(number) => format!("there are {number}"),
                    Claim::First(at) => format!("the first is {}", name(at)),
                    Claim::Last(at) => format!("the last is {}", name(at)),
                };
                [
                    candidates("Each that", select),
                    lettered("The one that is right about those:", options, claim),
                ]
                .concat()
            }
        };
        query.given().iter().map(|given| format!("Given: {}", spelt(given))).chain(lines).collect()
    }
}

fn asked(test: Test) -> &'static str {
    match test {
        Test::Holds => "holds",
        Test::Must => "must be true",
        Test::Could => "could be true",
        Test::Cannot => "cannot be true",
        Test::CouldBeFalse => "could be false",
    }
}

fn lettered<T>(heading: &str, options: &[Lettered<T>], spelt: impl Fn(&T) -> String) -> Vec<String> {
    let line = |option: &Lettered<T>| format!("  ({}) {}", option.letter, spelt(&option.meaning));
    [heading.into()].into_iter().chain(options.iter().map(line)).collect()
}
