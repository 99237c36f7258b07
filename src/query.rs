//! Answers a puzzle's questions, over all of its solutions.

use itertools::Itertools;

use crate::constraint::Engine;
use crate::deadline::{Deadline, Timeout};
use crate::puzzle::{
    Category, Claim, Formula, Lettered, Lookup, Number, Op, Puzzle, Query, Select, Solution, Subject, Sum,
    Test, Verdict, compare,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    One(Subject),
    YesNo(bool),
    /// The candidates that pass, or a category's values in order.
    Names(Vec<String>),
    Number(usize),
    /// The one option that fits.
    Option {
        letter: String,
        text: String,
    },
    /// The letters of the options that fit, where there is not exactly one.
    Fitting(Vec<String>),
    /// The solutions disagree, or a further clue could change it.
    Open,
    /// No solution has what the question supposes.
    Impossible,
}

impl Answer {
    /// The answer alone, on one line. `None` where the question is left without one.
    pub fn spelt(&self, puzzle: &Puzzle) -> Option<String> {
        match self {
            Self::One(subject) => Some(puzzle.spell(*subject)),
            Self::YesNo(is_so) => Some(if *is_so { "yes" } else { "no" }.into()),
            Self::Names(names) if names.is_empty() => Some("none".into()),
            Self::Names(names) => Some(names.join(", ")),
            Self::Number(number) => Some(number.to_string()),
            Self::Option { letter, .. } => Some(letter.clone()),
            Self::Fitting(_) | Self::Open | Self::Impossible => None,
        }
    }
}

/// What shows that an answer is right.
#[derive(Clone, Debug, PartialEq)]
pub enum Evidence {
    /// A solution in which the statement is true, or is false.
    Example { solution: Solution, holds: bool },
    /// The statement is always true, or always false: the `denial` of that clashes with the clues.
    Forced { denial: Formula, holds: bool },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reply {
    pub answer: Answer,
    pub evidence: Option<Evidence>,
}

impl From<Answer> for Reply {
    fn from(answer: Answer) -> Self {
        Self { answer, evidence: None }
    }
}

/// Whether something passes its test. `None` where that is open.
type Outcome = (Option<bool>, Option<Evidence>);

pub struct Inquiry<'a> {
    puzzle: &'a Puzzle,
    deadline: Deadline,
    /// They are tried before any search.
    known: &'a [Solution],
    /// Whether there is no solution but the known ones.
    knows_all: bool,
    /// Whether every clue was read. If not, any solution may be a false one, so an example proves nothing.
    is_whole: bool,
    engine: Option<Engine<'a>>,
}

impl<'a> Inquiry<'a> {
    pub fn new(puzzle: &'a Puzzle, verdict: &'a Verdict, is_whole: bool, deadline: Deadline) -> Self {
        let knows_all = !matches!(verdict, Verdict::Multiple(_));
        Self { puzzle, deadline, known: verdict.solutions(), knows_all, is_whole, engine: None }
    }

    pub fn reply(&mut self, query: &Query) -> Result<Reply, Timeout> {
        let Some(sample) = self.find(query.given(), None)? else { return Ok(Answer::Impossible.into()) };
        let answer = match query {
            Query::Lookup(lookup) => self.lookup(*lookup, &sample)?.map(Answer::One),
            Query::Order(category) => self.order(*category, &sample)?.map(Answer::Names),
            Query::YesNo { given, test, formula } => {
                let (passes, evidence) = self.test(given, *test, formula)?;
                return Ok(Reply { answer: passes.map_or(Answer::Open, Answer::YesNo), evidence });
            }
            Query::Select(select) => {
                let name = |at: usize| select.candidates[at].0.clone();
                self.passing(select)?.map(|passing| Answer::Names(passing.into_iter().map(name).collect()))
            }
            Query::HowMany(select) => self.how_many(select, &sample)?.map(Answer::Number),
            Query::Choice { given, test, options } => {
                let mut outcomes: Vec<_> =
                    options.iter().map(|option| self.test(given, *test, &option.meaning)).try_collect()?;
                // One that holds in every solution is the one that holds, whatever the others do in some.
                if self.is_whole && outcomes.iter().any(|outcome| outcome.0 == Some(true)) {
                    outcomes.iter_mut().for_each(|outcome| outcome.0 = outcome.0.or(Some(false)));
                }
                return Ok(choose(options, outcomes));
            }
            Query::ChoiceAbout { select, options } => {
                let (passing, number) = (self.passing(select)?, self.how_many(select, &sample)?);
                let outcome =
                    |option: &Lettered<Claim>| (is_right(&option.meaning, passing.as_deref(), number), None);
                return Ok(choose(options, options.iter().map(outcome).collect()));
            }
            Query::ChoiceToSettle { given, options } => {
                let outcomes = options.iter().map(|option| self.settles(given, &option.meaning));
                return Ok(choose(options, outcomes.try_collect()?));
            }
        };
        Ok(answer.unwrap_or(Answer::Open).into())
    }

    fn engine(&mut self) -> Result<&mut Engine<'a>, Timeout> {
        let engine = self.engine.take().map_or_else(|| Engine::new(self.puzzle, self.deadline), Ok)?;
        Ok(self.engine.insert(engine))
    }

    /// A solution in which all of these hold.
    fn find(&mut self, given: &[Formula], more: Option<&Formula>) -> Result<Option<Solution>, Timeout> {
        self.deadline.check()?;
        let wanted = given.iter().chain(more);
        let fits = |known: &&Solution| wanted.clone().all(|formula| formula.holds(self.puzzle, known));
        match self.known.iter().find(fits) {
            None if !self.knows_all => self.engine()?.solution_where(&Formula::all(wanted.cloned())),
            found => Ok(found.cloned()),
        }
    }

    fn lookup(&mut self, lookup: Lookup, sample: &Solution) -> Result<Option<Subject>, Timeout> {
        if self.knows_all {
            Ok(Some(lookup.answer(sample)))
        } else {
            self.engine()?.forced_answer(lookup, sample)
        }
    }

    fn order(&mut self, category: Category, sample: &Solution) -> Result<Option<Vec<String>>, Timeout> {
        let puzzle = self.puzzle;
        let lookups =
            puzzle.houses().map(|house| Lookup { subject: Subject::House(house), wanted: Some(category) });
        lookups.map(|lookup| Ok(self.lookup(lookup, sample)?.map(|value| puzzle.spell(value)))).collect()
    }

    /// Some solution has what is `given`.
    fn test(&mut self, given: &[Formula], test: Test, formula: &Formula) -> Result<Outcome, Timeout> {
        let negation = formula.clone().negated();
        let (holding, failing) = (self.find(given, Some(formula))?, self.find(given, Some(&negation))?);
        let passes = match test {
            _ if holding.is_some() && failing.is_some() && (test == Test::Holds || !self.is_whole) => {
                return Ok((None, None));
            }
            Test::Holds | Test::Must => failing.is_none(),
            Test::Could => holding.is_some(),
            Test::Cannot => holding.is_none(),
            Test::CouldBeFalse => failing.is_some(),
        };
        let forced = |denial: Formula, holds| Evidence::Forced {
            denial: Formula::all(given.iter().cloned().chain([denial])),
            holds,
        };
        let evidence = match (test, holding, failing) {
            (Test::Could | Test::Cannot, Some(solution), _) => Evidence::Example { solution, holds: true },
            (Test::Must | Test::CouldBeFalse, _, Some(solution)) => {
                Evidence::Example { solution, holds: false }
            }
            (_, None, _) => forced(formula.clone(), false),
            (_, Some(_), _) => forced(negation, true),
        };
        Ok((Some(passes), Some(evidence)))
    }

    /// The indices of the candidates that pass, unless one of them is open.
    fn passing(&mut self, select: &Select) -> Result<Option<Vec<usize>>, Timeout> {
        let Select { given, test, candidates } = select;
        let outcomes = candidates.iter().map(|(_, formula)| Ok(self.test(given, *test, formula)?.0));
        let passes: Option<Vec<bool>> = outcomes.collect::<Result<_, _>>()?;
        Ok(passes.map(|passes| passes.into_iter().positions(|passes| passes).collect()))
    }

    fn how_many(&mut self, select: &Select, sample: &Solution) -> Result<Option<usize>, Timeout> {
        let formulas = select.candidates.iter().map(|(_, formula)| formula.clone()).collect_vec();
        let number = formulas.iter().filter(|formula| formula.holds(self.puzzle, sample)).count();
        match compare(Sum::count(formulas), Op::Ne, Number::whole(number as i64), self.puzzle) {
            Ok(differs) if select.test == Test::Holds => {
                Ok(self.find(&select.given, Some(&differs))?.is_none().then_some(number))
            }
            _ => Ok(self.passing(select)?.map(|passing| passing.len())),
        }
    }

    /// Whether the formula, as a further clue, leaves exactly one solution.
    fn settles(&self, given: &[Formula], formula: &Formula) -> Result<Outcome, Timeout> {
        let clues = self.puzzle.formulas().chain(given).chain([formula]);
        Ok(match Engine::with_clues(self.puzzle, clues, self.deadline)?.verdict()? {
            Verdict::None => (Some(false), None),
            _ if !self.is_whole && !self.knows_all => (None, None),
            Verdict::Unique(solution) => (Some(true), Some(Evidence::Example { solution, holds: true })),
            Verdict::Multiple(_) => (Some(false), None),
        })
    }
}

fn is_right(claim: &Claim, passing: Option<&[usize]>, number: Option<usize>) -> Option<bool> {
    Some(match claim {
        Claim::Exactly(listed) => listed.iter().sorted().dedup().eq(passing?),
        Claim::Number(claimed) => *claimed == number?,
        Claim::First(claimed) => passing?.first() == Some(claimed),
        Claim::Last(claimed) => passing?.last() == Some(claimed),
    })
}

/// There is one outcome for each option.
fn choose<T>(options: &[Lettered<T>], outcomes: Vec<Outcome>) -> Reply {
    if outcomes.iter().any(|outcome| outcome.0.is_none()) {
        return Answer::Open.into();
    }
    match options.iter().zip(outcomes).filter(|(_, outcome)| outcome.0 == Some(true)).exactly_one() {
        Ok((Lettered { letter, text, .. }, (_, evidence))) => {
            Reply { answer: Answer::Option { letter: letter.clone(), text: text.clone() }, evidence }
        }
        Err(fitting) => Answer::Fitting(fitting.map(|(option, _)| option.letter.clone()).collect()).into(),
    }
}
