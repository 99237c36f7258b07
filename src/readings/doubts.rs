//! Chooses among the readings of phrases that have more than one meaning.
//!
//! If all the readings that give a unique solution give the same one, it is used, with a note.
//! Otherwise the puzzle is refused.

use itertools::{Itertools, izip};

use super::{SEVERAL, left_out, named_houses};
use crate::constraint::Engine;
use crate::deadline::{Deadline, Timeout};
use crate::puzzle::{Formula, Puzzle, Solution, Verdict};
use crate::query::Inquiry;
use crate::read::{Doubt, Draft, Error, Unread, Usual, Variant, quote};
use crate::write::Naming;

/// The most combinations of readings, whole or partial, that are tried.
const MAX_TRIES: usize = 2000;

/// Puts the chosen readings into the draft, with a note for each. Returns its solution, if that is the only one.
pub fn choose(draft: &mut Draft, deadline: Deadline) -> Result<Option<Solution>, Unread> {
    name_parses(draft);
    let mut search = Search { draft, deadline, tries: 0, trials: Vec::new(), has_none: false };
    search.extend(&mut Vec::new())?;
    let Search { trials, has_none, .. } = search;
    let chosen = if draft.choices.is_empty() {
        by_solution(draft, &trials, has_none)
    } else {
        by_answer(draft, &trials)
    }?;
    // Where every reading gives the same, the verdict rests on none of them.
    let is_assumed = has_none
        || trials.iter().any(|trial| (&trial.verdict, &trial.answers) != (&chosen.verdict, &chosen.answers));
    draft.puzzle = with_readings(draft, &chosen.picks).expect("it was solved so");
    for (doubt, &pick) in draft.doubts.iter().zip(&chosen.picks) {
        if doubt.usual == Usual::Silent && (pick == 0 || !is_assumed) {
            continue;
        }
        let others = doubt
            .readings
            .iter()
            .enumerate()
            .filter(|(at, _)| *at != pick)
            .map(|(_, other)| other)
            .unique()
            .join(" or ");
        let gives = if draft.choices.is_empty() { "exactly one solution" } else { "exactly one option" };
        let (phrase, reading) = (quote(&doubt.phrase), &doubt.readings[pick]);
        draft.notes.push(format!(
            "{phrase} was read as {reading}, which gives {gives}; it could also mean {others}"
        ));
        draft.assumptions.extend(is_assumed.then(|| doubt.assumption(pick)));
    }
    Ok(if let Verdict::Unique(only) = &chosen.verdict { Some(only.clone()) } else { None })
}

/// Puts into plain English the readings of each clue that has several parses.
fn name_parses(draft: &mut Draft) {
    let (mut named, naming) = (Vec::new(), std::cell::LazyCell::new(|| Naming::of(draft)));
    for variant in draft.variants.iter().flat_map(|clue| &clue.1) {
        let is_unnamed = |&&(doubt, pick): &&(usize, usize)| draft.doubts[doubt].readings[pick].is_empty();
        let name = |&(doubt, pick): &(usize, usize)| {
            (doubt, pick, format!("that {}", naming.formula(&variant.meaning)))
        };
        named.extend(variant.given.iter().filter(is_unnamed).map(name));
    }
    drop(naming);
    named.into_iter().rev().for_each(|(doubt, pick, words)| draft.doubts[doubt].readings[pick] = words);
    let unnamed =
        draft.doubts.iter_mut().flat_map(|doubt| &mut doubt.readings).filter(|words| words.is_empty());
    unnamed.for_each(|words| *words = "more than one thing".into());
}

fn by_solution<'t>(draft: &Draft, trials: &'t [Trial], has_none: bool) -> Result<&'t Trial, Unread> {
    let has_several = trials.iter().any(|trial| matches!(trial.verdict, Verdict::Multiple(_)));
    let unique = trials.iter().filter(|trial| matches!(trial.verdict, Verdict::Unique(_)));
    match unique.unique_by(|trial| named_houses(&draft.puzzle, &trial.verdict.solutions()[0])).collect_vec()[..]
    {
        [only] => {
            // What was set aside might have left one solution under a reading that assumes less.
            let is_bold = draft
                .doubts
                .iter()
                .zip(&only.picks)
                .any(|(doubt, &pick)| pick > 0 && doubt.usual != Usual::Silent);
            let may_bear = draft.set_aside.iter().any(|aside| aside.names_a_value);
            if has_several && is_bold && may_bear { Err(left_out(draft, SEVERAL).into()) } else { Ok(only) }
        }
        [first, second, ..] => {
            Err(disagreement(draft, first, second, "the readings give different solutions"))
        }
        [] if has_several && !draft.set_aside.is_empty() => Err(left_out(draft, SEVERAL).into()),
        [] if has_several => {
            // A puzzle that only asks questions may be meant to have several solutions.
            let is_agreed = !has_none && draft.doubts.iter().all(|doubt| doubt.usual == Usual::Silent)
                || trials.iter().map(|trial| &trial.answers).all_equal_value().is_ok_and(Option::is_some);
            trials
                .first()
                .filter(|_| is_agreed)
                .ok_or_else(|| refusal(&draft.doubts, "no reading gives exactly one solution"))
        }
        [] => Err(refusal(&draft.doubts, "no reading gives a solution")),
    }
}

/// A puzzle whose point is a multiple choice may have many solutions. Its usual readings stand if they give a letter.
fn by_answer<'t>(draft: &Draft, trials: &'t [Trial]) -> Result<&'t Trial, Unread> {
    let is_usual = |trial: &&Trial| {
        draft.doubts.iter().zip(&trial.picks).all(|(doubt, &pick)| pick == 0 || doubt.usual == Usual::Neither)
    };
    let answered = trials.iter().filter(|trial| trial.answers.is_some()).max_set_by_key(is_usual);
    match answered.into_iter().unique_by(|trial| &trial.answers).collect_vec()[..] {
        [only] => Ok(only),
        [first, second, ..] => Err(disagreement(draft, first, second, "the readings give different answers")),
        [] => Err(refusal(&draft.doubts, "no reading leaves exactly one option")),
    }
}

fn disagreement(draft: &Draft, first: &Trial, second: &Trial, outcome: &str) -> Unread {
    let differing = izip!(&draft.doubts, &first.picks, &second.picks).filter(|(_, a, b)| a != b);
    refusal(&differing.map(|(doubt, ..)| doubt.clone()).collect_vec(), outcome)
}

/// The first variant that agrees with the readings picked so far.
fn agreeing<'v, T>(variants: &'v [Variant<T>], picks: &[usize]) -> Option<&'v Variant<T>> {
    variants.iter().find(|variant| {
        variant.given.iter().all(|&(doubt, reading)| picks.get(doubt).is_none_or(|&pick| pick == reading))
    })
}

/// `None` if some clue or question makes no sense so.
fn with_readings(draft: &Draft, picks: &[usize]) -> Option<Puzzle> {
    let mut puzzle = draft.puzzle.clone();
    for (clue, variants) in &draft.variants {
        puzzle.clues[*clue].formula = agreeing(variants, picks)?.meaning.clone();
    }
    for (question, variants) in &draft.choices {
        puzzle.questions[*question].query = Some(agreeing(variants, picks)?.meaning.clone());
    }
    Some(puzzle)
}

fn refusal(doubts: &[Doubt], outcome: &str) -> Unread {
    let meanings = |doubt: &Doubt| {
        let readings = match &doubt.readings.iter().unique().cloned().collect_vec()[..] {
            [first, second, rest @ ..] if rest.len() > 1 => {
                format!("{first} or {second} or {} other things", rest.len())
            }
            all => all.join(" or "),
        };
        format!("{} can mean {readings}", quote(&doubt.phrase))
    };
    let others = doubts.iter().skip(1).take(5).map(|doubt| format!("also, {}", meanings(doubt)));
    Error::at(doubts[0].span, format!("{}, and {outcome}", meanings(&doubts[0]))).help(others).into()
}

/// What one reading of every doubt gives.
pub struct Trial {
    picks: Vec<usize>,
    pub verdict: Verdict,
    /// The answers to its multiple choices or, with none, to its questions, if there are some and each has one.
    pub answers: Option<Vec<String>>,
}

impl Trial {
    /// The `puzzle` is the draft's, read in some way.
    pub fn of(draft: &Draft, puzzle: &Puzzle, deadline: Deadline) -> Result<Self, Timeout> {
        let verdict = Engine::new(puzzle, deadline)?.verdict()?;
        let is_asked =
            |at: &usize| draft.choices.is_empty() || draft.choices.iter().any(|choice| choice.0 == *at);
        let queries = (0..puzzle.questions.len()).filter(is_asked).flat_map(|at| &puzzle.questions[at].query);
        let mut inquiry = Inquiry::new(puzzle, &verdict, draft.set_aside.is_empty(), deadline);
        let replies: Vec<_> = queries.map(|query| inquiry.reply(query)).try_collect()?;
        let answers = replies.iter().map(|reply| reply.answer.spelt(puzzle)).collect::<Option<Vec<_>>>();
        Ok(Self { picks: Vec::new(), verdict, answers: answers.filter(|answers| !answers.is_empty()) })
    }
}

struct Search<'a> {
    draft: &'a Draft,
    deadline: Deadline,
    tries: usize,
    /// Those that have a solution.
    trials: Vec<Trial>,
    has_none: bool,
}

impl Search<'_> {
    /// Tries every way to read the doubts that `picks` has not yet reached.
    fn extend(&mut self, picks: &mut Vec<usize>) -> Result<(), Unread> {
        let (puzzle, doubts) = (&self.draft.puzzle, &self.draft.doubts);
        self.tries += 1;
        if self.tries > MAX_TRIES || doubts.len() > MAX_TRIES / 10 {
            return Err(refusal(
                doubts,
                &format!("there are more readings to try than the limit of {MAX_TRIES}"),
            ));
        }
        let mut formulas = puzzle.formulas().map(Some).collect::<Vec<Option<&Formula>>>();
        for (clue, variants) in &self.draft.variants {
            let Some(variant) = agreeing(variants, picks) else { return Ok(()) };
            formulas[*clue] =
                variant.given.iter().all(|&(doubt, _)| doubt < picks.len()).then_some(&variant.meaning);
        }
        let engine = || Engine::with_clues(puzzle, formulas.iter().flatten().copied(), self.deadline);
        let Some(next) = doubts.get(picks.len()) else {
            let trial =
                with_readings(self.draft, picks).map(|puzzle| Trial::of(self.draft, &puzzle, self.deadline));
            match trial.transpose()? {
                Some(Trial { verdict: Verdict::None, .. }) => self.has_none = true,
                trial => self.trials.extend(trial.map(|trial| Trial { picks: picks.clone(), ..trial })),
            }
            return Ok(());
        };
        // If the clues that are settled so far clash, no reading of the rest can help.
        if picks.is_empty() || engine()?.solution()?.is_some() {
            for pick in 0..next.readings.len() {
                picks.push(pick);
                self.extend(picks)?;
                picks.pop();
            }
        } else {
            self.has_none = true;
        }
        Ok(())
    }
}
