//! Every kind of question, against the list of all solutions.

use itertools::Itertools;

use super::random;
use crate::deadline::Deadline;
use crate::generate::Dice;
use crate::puzzle::*;
use crate::query::{Answer, Evidence, Inquiry, Reply};

const TESTS: [Test; 5] = [Test::Holds, Test::Must, Test::Could, Test::Cannot, Test::CouldBeFalse];

fn lettered<T>(meanings: impl IntoIterator<Item = T>) -> Vec<Lettered<T>> {
    let option =
        |(letter, meaning): (char, T)| Lettered { letter: letter.into(), text: String::new(), meaning };
    ('A'..).zip(meanings).map(option).collect()
}

fn query(dice: &mut Dice, puzzle: &Puzzle) -> Query {
    let (test, supposes) = (TESTS[dice.below(5)], dice.below(2));
    let mut formulas = |count| (0..count).map(|_| random::formula(dice, puzzle, 1)).collect_vec();
    let (given, three) = (formulas(supposes), formulas(3));
    let candidates = ["x", "y", "z"].map(String::from).into_iter().zip(three.clone()).collect();
    let select = Select { given: given.clone(), test, candidates };
    let category = Category::at(dice.below(puzzle.lists.len()));
    match dice.below(8) {
        0 => Query::Lookup(Lookup { subject: Subject::House(House::at(0)), wanted: Some(category) }),
        1 => Query::Order(category),
        2 => Query::YesNo { given, test, formula: three[0].clone() },
        3 => Query::Select(select),
        4 => Query::HowMany(select),
        5 => Query::Choice { given, test, options: lettered(three) },
        6 => Query::ChoiceToSettle { given, options: lettered(three) },
        _ => {
            let claims = [Claim::Exactly(vec![2, 0]), Claim::Number(1), Claim::First(1), Claim::Last(1)];
            Query::ChoiceAbout { select, options: lettered(claims) }
        }
    }
}

/// The answer alone, from the definitions.
fn expected(puzzle: &Puzzle, solutions: &[Solution], query: &Query) -> Option<String> {
    let all = solutions
        .iter()
        .filter(|one| query.given().iter().all(|given| given.holds(puzzle, one)))
        .collect_vec();
    all.first()?;
    let count = |formula: &Formula| all.iter().filter(|one| formula.holds(puzzle, one)).count();
    let passes = |test, formula: &Formula| match (test, count(formula)) {
        (Test::Holds, count) => (count % all.len() == 0).then_some(count > 0),
        (Test::Must, count) => Some(count == all.len()),
        (Test::Could, count) => Some(count > 0),
        (Test::Cannot, count) => Some(count == 0),
        (Test::CouldBeFalse, count) => Some(count < all.len()),
    };
    let agreed =
        |answer: &dyn Fn(&Solution) -> String| all.iter().map(|one| answer(one)).all_equal_value().ok();
    let passing = |select: &Select| {
        let each: Option<Vec<_>> = select.candidates.iter().map(|one| passes(select.test, &one.1)).collect();
        Some(each?.into_iter().positions(|passes| passes).collect_vec())
    };
    let letter = |fits: Vec<bool>| Some(('A'..).zip(fits).filter(|one| one.1).exactly_one().ok()?.0.into());
    match query {
        Query::Lookup(lookup) => agreed(&|one| puzzle.spell(lookup.answer(one))),
        Query::Order(category) => {
            agreed(&|one| puzzle.houses().map(|house| puzzle.name(one.value(house, *category))).join(", "))
        }
        Query::YesNo { test, formula, .. } => Some(if passes(*test, formula)? { "yes" } else { "no" }.into()),
        Query::Select(select) => {
            let names = passing(select)?.into_iter().map(|at| &select.candidates[at].0).join(", ");
            Some(if names.is_empty() { "none".into() } else { names })
        }
        Query::HowMany(select) if select.test == Test::Holds => agreed(&|one| {
            select.candidates.iter().filter(|each| each.1.holds(puzzle, one)).count().to_string()
        }),
        Query::HowMany(select) => Some(passing(select)?.len().to_string()),
        Query::Choice { test, options, .. } => {
            letter(options.iter().map(|option| passes(*test, &option.meaning) == Some(true)).collect())
        }
        Query::ChoiceToSettle { options, .. } => {
            letter(options.iter().map(|option| count(&option.meaning) == 1).collect())
        }
        Query::ChoiceAbout { select, .. } => {
            let set = passing(select)?;
            letter(vec![set == [0, 2], set.len() == 1, set.first() == Some(&1), set.last() == Some(&1)])
        }
    }
}

fn reply(puzzle: &Puzzle, solutions: &[Solution], query: &Query, is_whole: bool) -> Reply {
    let verdict = Verdict::from_solutions(solutions.iter().cloned());
    Inquiry::new(puzzle, &verdict, is_whole, Deadline::NEVER).reply(query).unwrap()
}

/// The statement that the evidence is about.
fn statement<'a>(query: &'a Query, answer: &Answer) -> &'a Formula {
    match (query, answer) {
        (Query::YesNo { formula, .. }, _) => formula,
        (
            Query::Choice { options, .. } | Query::ChoiceToSettle { options, .. },
            Answer::Option { letter, .. },
        ) => &options.iter().find(|option| option.letter == *letter).unwrap().meaning,
        _ => panic!("{query:?} has no evidence"),
    }
}

#[test]
fn answers_and_their_evidence_match_brute_force() {
    let mut answered = 0;
    for seed in 0..600 {
        let (puzzle, mut dice) = (random::small(seed), Dice::new(seed));
        let solutions = random::brute_force(&puzzle);
        for query in (0..8).map(|_| query(&mut dice, &puzzle)) {
            let Reply { answer, evidence } = reply(&puzzle, &solutions, &query, true);
            assert_eq!(
                answer.spelt(&puzzle),
                expected(&puzzle, &solutions, &query),
                "seed {seed}: {query:?}"
            );
            answered += usize::from(solutions.len() > 1 && answer.spelt(&puzzle).is_some());
            let is_given = |one: &Solution| query.given().iter().all(|given| given.holds(&puzzle, one));
            let is_true = |one: &Solution| statement(&query, &answer).holds(&puzzle, one);
            let is_sound = match evidence {
                Some(Evidence::Example { solution, holds }) => {
                    solutions.contains(&solution) && is_given(&solution) && is_true(&solution) == holds
                }
                Some(Evidence::Forced { denial, holds }) => solutions
                    .iter()
                    .all(|one| !denial.holds(&puzzle, one) && (!is_given(one) || is_true(one) == holds)),
                None => true,
            };
            assert!(is_sound, "seed {seed}: {query:?}");
        }
    }
    assert!(answered > 300, "{answered}");
}

#[test]
fn with_a_clue_set_aside_an_answer_is_that_of_the_whole_puzzle() {
    let mut standing = 0;
    for seed in 0..600 {
        let (whole, mut dice) = (random::small(seed), Dice::new(seed));
        let rest = Puzzle { clues: whole.clues[whole.clues.len() / 2..].to_vec(), ..whole.clone() };
        let (few, many) = (random::brute_force(&whole), random::brute_force(&rest));
        for query in (0..8).map(|_| query(&mut dice, &whole)) {
            let is_possible = reply(&whole, &few, &query, true).answer != Answer::Impossible;
            if let Some(answer) =
                reply(&rest, &many, &query, false).answer.spelt(&rest).filter(|_| is_possible)
            {
                assert_eq!(Some(answer), expected(&whole, &few, &query), "seed {seed}: {query:?}");
                standing += usize::from(many.len() > few.len());
            }
        }
    }
    assert!(standing > 100, "{standing}");
}
