//! Settles a draft: chooses among the readings of phrases that have more than one meaning, and
//! accounts for all that was assumed or set aside.
//!
//! If all the readings that give a unique solution give the same one, it is used, with a note.
//! Otherwise the puzzle is refused.

use itertools::{Itertools, izip};

use crate::constraint::Engine;
use crate::deadline::Deadline;
use crate::puzzle::{Formula, Puzzle, Solution, Verdict};
use crate::query::Inquiry;
use crate::read::{Assumption, Doubt, Draft, Error, SetAside, Unread, Usual, Variant, lists_found, quote};
use crate::write::list_lines;

/// The most combinations of readings, whole or partial, that are tried.
const MAX_TRIES: usize = 2000;

const SAY_WHICH: &str = "say which is meant, in those words or in exact notation (see `zebra help notation`)";
const RESTATE: &str =
    "restate it with listed values or in exact notation (see `zebra help notation`), or delete it";

/// Puts the chosen reading into the draft's puzzle, and a note for each doubt, assumption and thing
/// set aside. Where that took solving the puzzle, returns its solution.
pub fn settle(draft: &mut Draft, deadline: Deadline) -> Result<Option<Solution>, Unread> {
    let assumed = draft.assumptions.iter().map(|assumption| &assumption.condition).unique();
    draft.notes.extend(assumed.map(|condition| format!("it was assumed that {condition}")));
    draft.notes.extend(draft.set_aside.iter().map(was_set_aside));
    if draft.doubts.is_empty() { Ok(None) } else { choose(draft, deadline) }
}

/// Refuses a settled draft that rests on an assumption, or leaves something out.
pub fn require_certain(draft: &Draft) -> Result<(), Vec<Error>> {
    let assumed = draft.assumptions.iter().map(|Assumption { span, condition }| {
        Error::at(*span, format!("--strict does not assume that {condition}")).help([SAY_WHICH.into()])
    });
    let left_out = draft.set_aside.iter().map(|aside| {
        Error::at(
            aside.span,
            format!("--strict does not set aside {} in {}", quote(&aside.words), aside.place()),
        )
        .help([RESTATE.into()])
    });
    let errors =
        assumed.chain(left_out).sorted_by_key(|error| error.span.map(|span| span.start)).collect_vec();
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

/// Several solutions are no verdict if something was set aside, since that might have left only one.
pub fn require_whole(draft: &Draft) -> Result<(), Vec<Error>> {
    let error =
        |aside: &SetAside| {
            Error::at(aside.span, format!("{}, and the rest has several solutions", was_set_aside(aside)))
                .help([aside.why.clone(), lists_found(&draft.puzzle), RESTATE.into()])
        };
    if draft.set_aside.is_empty() { Ok(()) } else { Err(draft.set_aside.iter().map(error).collect()) }
}

/// Refuses a verdict that may well be the reader's fault. Lists that were worked out from the clues are borne out
/// by one solution, and by nothing else.
pub fn require_borne_out(draft: &Draft, verdict: &Verdict, deadline: Deadline) -> Result<(), Unread> {
    // A clash is no verdict if it needs a clue that was read only in part, or if this may be some other kind of game.
    let is_partial =
        |label: &String| draft.set_aside.iter().any(|aside| aside.label == *label && !aside.is_colour);
    let whole = draft.puzzle.clues.iter().filter(|clue| !is_partial(&clue.label)).map(|clue| &clue.formula);
    let partial = draft.set_aside.iter().find(|aside| {
        !draft.choices.is_empty()
            || !aside.is_colour && draft.puzzle.clues.iter().any(|clue| clue.label == aside.label)
    });
    if let Some(aside) = partial.filter(|_| *verdict == Verdict::None)
        && (!draft.choices.is_empty()
            || Engine::with_clues(&draft.puzzle, whole, deadline)?.solution()?.is_some())
    {
        let message = format!("{}, and what is left of the clues has no solution", was_set_aside(aside));
        return Err(Error::at(aside.span, message).help([aside.why.clone(), RESTATE.into()]).into());
    }
    let outcome = match verdict {
        Verdict::None if draft.is_inferred() => "there is no solution",
        Verdict::Multiple(_) if draft.is_inferred() && draft.choices.is_empty() => {
            "there are several solutions"
        }
        Verdict::None | Verdict::Unique(_) | Verdict::Multiple(_) => return Ok(()),
    };
    let paste = "correct these lines if they are wrong, and paste them above the clues:".into();
    let error = Error::whole(format!("the lists were worked out from the clues, and with them {outcome}"));
    Err(error.help([paste].into_iter().chain(list_lines(&draft.puzzle))).into())
}

fn was_set_aside(aside: &SetAside) -> String {
    format!("{} in {} was set aside", quote(&aside.words), aside.place())
}

fn choose(draft: &mut Draft, deadline: Deadline) -> Result<Option<Solution>, Unread> {
    let mut search = Search { draft, deadline, tries: 0, trials: Vec::new(), has_none: false };
    search.extend(&mut Vec::new())?;
    let Search { trials, has_none, .. } = search;
    let chosen = if draft.choices.is_empty() {
        by_solution(draft, &trials, has_none)
    } else {
        by_letter(draft, &trials)
    }?;
    // Where every reading gives the same, the verdict rests on none of them.
    let is_assumed = has_none
        || trials.iter().any(|trial| (&trial.verdict, &trial.letters) != (&chosen.verdict, &chosen.letters));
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

fn by_solution<'t>(draft: &Draft, trials: &'t [Trial], has_none: bool) -> Result<&'t Trial, Unread> {
    let has_several = trials.iter().any(|trial| matches!(trial.verdict, Verdict::Multiple(_)));
    let unique = trials.iter().filter(|trial| matches!(trial.verdict, Verdict::Unique(_)));
    match unique.unique_by(|trial| trial.verdict.solutions()).collect_vec()[..] {
        [only] => {
            // What was set aside might have left one solution under a reading that assumes less.
            let is_bold = draft
                .doubts
                .iter()
                .zip(&only.picks)
                .any(|(doubt, &pick)| pick > 0 && doubt.usual != Usual::Silent);
            if has_several && is_bold && draft.set_aside.iter().any(|aside| !aside.is_colour) {
                require_whole(draft)?;
            }
            Ok(only)
        }
        [first, second, ..] => {
            Err(disagreement(draft, first, second, "the readings give different solutions"))
        }
        [] if has_several => {
            require_whole(draft)?;
            let is_agreed = !has_none && draft.doubts.iter().all(|doubt| doubt.usual == Usual::Silent);
            trials
                .first()
                .filter(|_| is_agreed)
                .ok_or_else(|| refusal(&draft.doubts, "no reading gives exactly one solution"))
        }
        [] => Err(refusal(&draft.doubts, "no reading gives a solution")),
    }
}

/// A puzzle whose point is a multiple choice may have many solutions. Its usual readings stand if they give a letter.
fn by_letter<'t>(draft: &Draft, trials: &'t [Trial]) -> Result<&'t Trial, Unread> {
    let is_usual = |trial: &&Trial| {
        draft.doubts.iter().zip(&trial.picks).all(|(doubt, &pick)| pick == 0 || doubt.usual == Usual::Neither)
    };
    let answered = trials.iter().filter(|trial| trial.letters.is_some()).max_set_by_key(is_usual);
    match answered.into_iter().unique_by(|trial| &trial.letters).collect_vec()[..] {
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
        let readings = match &doubt.readings[..] {
            [first, second, rest @ ..] if rest.len() > 2 => {
                format!("{first} or {second} or {} other things", rest.len())
            }
            all => all.join(" or "),
        };
        format!("{} can mean {readings}", quote(&doubt.phrase))
    };
    let others = doubts.iter().skip(1).take(5).map(|doubt| format!("also, {}", meanings(doubt)));
    Error::at(doubts[0].span, format!("{}, and {outcome}", meanings(&doubts[0])))
        .help(others.chain([SAY_WHICH.into()]))
        .into()
}

/// What one reading of every doubt gives.
struct Trial {
    picks: Vec<usize>,
    verdict: Verdict,
    /// The answers to the multiple-choice questions, if each has one.
    letters: Option<Vec<String>>,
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
            match engine()?.verdict()? {
                Verdict::None => self.has_none = true,
                verdict => self.trials.push(Trial {
                    picks: picks.clone(),
                    letters: self.letters(picks, &verdict)?,
                    verdict,
                }),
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

    fn letters(&self, picks: &[usize], verdict: &Verdict) -> Result<Option<Vec<String>>, Unread> {
        let Some(puzzle) = self.draft.choices.first().and_then(|_| with_readings(self.draft, picks)) else {
            return Ok(None);
        };
        let mut inquiry = Inquiry::new(&puzzle, verdict, self.draft.set_aside.is_empty(), self.deadline);
        let queries =
            self.draft.choices.iter().filter_map(|(question, _)| puzzle.questions[*question].query.as_ref());
        let replies: Vec<_> = queries.map(|query| inquiry.reply(query)).try_collect()?;
        Ok(replies.iter().map(|reply| reply.answer.spelt(&puzzle)).collect())
    }
}
