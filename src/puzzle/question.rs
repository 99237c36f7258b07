//! What a puzzle asks. The `query` module answers it.

use super::formula::Formula;
use super::value::{Category, Subject};

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub text: String,
    /// `None` if the question was not understood.
    pub query: Option<Query>,
}

impl Question {
    pub fn lookup(&self) -> Option<Lookup> {
        self.query.as_ref()?.lookup()
    }
}

/// In each kind, `given` is what the question supposes besides the clues: "If Ana is third, ...".
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Query {
    /// "Who owns the zebra?"
    Lookup(Lookup),
    /// "Does Ana own the cat?", "Could Ana be third?"
    YesNo { given: Vec<Formula>, test: Test, formula: Formula },
    /// The candidates that pass: "Who sits opposite Ben?", "Which houses could Ana be in?"
    Select(Select),
    /// The number of them: "How many live left of Ana?" With [`Test::Holds`], the solutions need agree
    /// only on the number.
    HowMany(Select),
    /// The category's values, house 1 first: "In what order did they finish?"
    Order(Category),
    /// The one option that passes: "Which of these must be true?"
    Choice { given: Vec<Formula>, test: Test, options: Vec<Lettered<Formula>> },
    /// The one option that is right about the candidates that pass: "Which is the earliest day on which ...?"
    ChoiceAbout { select: Select, options: Vec<Lettered<Claim>> },
    /// The one option that, as a further clue, leaves exactly one solution.
    ChoiceToSettle { given: Vec<Formula>, options: Vec<Lettered<Formula>> },
}

/// Asks for the subject's value in a category or, with none, for its house number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lookup {
    pub subject: Subject,
    pub wanted: Option<Category>,
}

/// What is asked of a formula, over all the solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    /// A plain question, with no "must" or "could". It is left open where the solutions disagree.
    Holds,
    /// It holds in every solution.
    Must,
    /// It holds in some solution.
    Could,
    /// It holds in none. Also "could be true EXCEPT".
    Cannot,
    /// It fails in some solution. Also "must be true EXCEPT".
    CouldBeFalse,
}

impl Test {
    pub const ALL: [Self; 5] = [Self::Holds, Self::Must, Self::Could, Self::Cannot, Self::CouldBeFalse];

    /// In exact notation.
    pub fn word(self) -> &'static str {
        match self {
            Self::Holds => "whether",
            Self::Must => "must",
            Self::Could => "could",
            Self::Cannot => "cannot",
            Self::CouldBeFalse => "need_not",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Select {
    pub given: Vec<Formula>,
    pub test: Test,
    /// Each as an answer would name it, with what it takes to be one.
    pub candidates: Vec<(String, Formula)>,
}

/// An option of a multiple-choice question.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lettered<T> {
    /// Bare, as the answer gives it: `B`.
    pub letter: String,
    pub text: String,
    pub meaning: T,
}

/// A claim about the candidates of a [`Select`] that pass. They are named by their indices.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Claim {
    /// Just these, in any order: "a complete and accurate list".
    Exactly(Vec<usize>),
    /// This many.
    Number(usize),
    First(usize),
    Last(usize),
}

impl Query {
    pub fn lookup(&self) -> Option<Lookup> {
        if let Self::Lookup(lookup) = self { Some(*lookup) } else { None }
    }

    pub fn has_options(&self) -> bool {
        matches!(self, Self::Choice { .. } | Self::ChoiceAbout { .. } | Self::ChoiceToSettle { .. })
    }

    /// The letter and the text of each option, if it is a multiple choice.
    pub fn options(&self) -> Vec<(&str, &str)> {
        fn words<T>(options: &[Lettered<T>]) -> Vec<(&str, &str)> {
            options.iter().map(|option| (&*option.letter, &*option.text)).collect()
        }
        match self {
            Self::Choice { options, .. } | Self::ChoiceToSettle { options, .. } => words(options),
            Self::ChoiceAbout { options, .. } => words(options),
            _ => Vec::new(),
        }
    }

    pub fn given(&self) -> &[Formula] {
        match self {
            Self::Lookup(_) | Self::Order(_) => &[],
            Self::YesNo { given, .. } | Self::Choice { given, .. } | Self::ChoiceToSettle { given, .. } => {
                given
            }
            Self::Select(select) | Self::HowMany(select) | Self::ChoiceAbout { select, .. } => &select.given,
        }
    }
}
