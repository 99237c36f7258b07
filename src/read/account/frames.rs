//! Applies what a puzzle says of the truth of its own clues.

use itertools::Itertools;

use super::sentence::{Reading, together};
use crate::read::document::{Marker, Statement};
use crate::read::error::{Error, Span};
use crate::read::ground::logic::{Logic, Who};
use crate::read::ground::truth::Frame;

/// What one sentence states.
pub struct Fact {
    /// The index of its statement.
    pub statement: usize,
    pub span: Span,
    pub readings: Vec<Reading<Logic>>,
    pub speaker: Option<Who>,
    /// Why it is only a guess, if it is.
    pub guess: Option<Error>,
}

/// One fact made of several.
pub fn joined(
    facts: &[Fact],
    join: &dyn Fn(Vec<Logic>) -> Option<Logic>,
    blamed: Span,
) -> Result<Fact, Error> {
    let unclear = || {
        Error::at(blamed, "it is not clear which statements this speaks of")
            .help(["set them out below it, as a), b), c)"])
    };
    let (first, last) = facts.first().zip(facts.last()).ok_or_else(unclear)?;
    let readings = together(facts.iter().map(|fact| &fact.readings), blamed)?
        .into_iter()
        .map(|Reading { given, meaning }| Some(Reading { given, meaning: join(meaning)? }));
    Ok(Fact {
        span: first.span.to(last.span),
        readings: readings.collect::<Option<_>>().ok_or_else(unclear)?,
        guess: facts.iter().find_map(|fact| fact.guess.clone()),
        ..*first
    })
}

/// One fact for each run of them that have the same key.
pub fn grouped<K: PartialEq>(facts: Vec<Fact>, key: impl Fn(&Fact) -> K) -> Result<Vec<Fact>, Error> {
    let runs = facts.into_iter().chunk_by(key);
    let one = |mut run: Vec<Fact>| match run.len() {
        1 => Ok(run.swap_remove(0)),
        _ => joined(&run, &|parts| Some(Logic::and(parts)), run[0].span),
    };
    runs.into_iter().map(|(_, run)| one(run.collect())).collect()
}

/// The frame's own sentence is in the statement with index `at`.
pub fn apply(
    frame: &Frame,
    at: usize,
    span: Span,
    statements: &[Statement],
    facts: &mut Vec<Fact>,
) -> Result<(), Error> {
    let after = facts.partition_point(|fact| fact.span.start < span.start);
    let is_clue = |fact: &Fact| statements[fact.statement].among_clues || fact.speaker.is_some();
    let run_of = |facts: &[Fact], test: &dyn Fn(&Fact) -> bool| {
        facts.iter().position(test).unwrap_or(0)..facts.iter().rposition(test).map_or(0, |last| last + 1)
    };
    let (range, merged) = match frame {
        Frame::Nothing => return Ok(()),
        Frame::Denial(number) => {
            let (label, clues) =
                (Marker::Number(number.to_string()), || statements.iter().positions(|own| own.among_clues));
            let cited = match statements.iter().any(|own| matches!(own.marker, Marker::Number(_))) {
                true => clues().filter(|&at| statements[at].marker == label).exactly_one().ok(),
                false => number.checked_sub(1).and_then(|nth| clues().nth(nth)),
            };
            let range = run_of(facts, &|fact| Some(fact.statement) == cited);
            let denied =
                joined(&facts[range.clone()], &|parts| Some(Logic::Not(Box::new(Logic::and(parts)))), span)?;
            (range, vec![denied])
        }
        Frame::Tally { tally, is_of_all } => {
            let next = facts.get(after).map(|fact| &statements[fact.statement]);
            let is_own = facts.get(after).is_some_and(|fact| fact.statement == at);
            let is_like_next = |fact: &&Fact| {
                let own = &statements[fact.statement];
                let is_marked = |statement: &Statement| statement.marker != Marker::None;
                if is_own {
                    fact.statement == at
                } else {
                    next.is_some_and(|next| {
                        is_marked(next) == is_marked(own)
                            && (is_marked(own) || own.paragraph == next.paragraph)
                    })
                }
            };
            let mut range = if *is_of_all && !is_own {
                run_of(facts, &is_clue)
            } else {
                after..after + facts[after..].iter().take_while(is_like_next).count()
            };
            let key = |fact: &Fact| if is_own { fact.span.start } else { fact.statement };
            let starts = range.clone().dedup_by(|&a, &b| key(&facts[a]) == key(&facts[b])).collect_vec();
            range.end = tally
                .size
                .filter(|_| !is_of_all)
                .and_then(|size| starts.get(size).copied())
                .unwrap_or(range.end);
            // "One of these is false" among numbered clues may be about some of them only.
            let is_unclear =
                statements[at].marker != Marker::None && !is_own && !is_of_all && tally.size.is_none();
            let each = grouped(facts.drain(range.clone()).collect(), key)?;
            (
                range.start..range.start,
                vec![joined(&each, &|parts| tally.of(parts).filter(|_| !is_unclear), span)?],
            )
        }
        Frame::HalfTrue | Frame::Speakers(_) => {
            let range = run_of(facts, &|fact| fact.speaker.is_some());
            let is_whole = facts[range.clone()].iter().all(|fact| fact.speaker.is_some());
            let speeches: Vec<_> = facts.drain(range.clone()).collect();
            let merged = if let Frame::Speakers(tally) = frame {
                vec![joined(
                    &grouped(speeches, |fact| fact.speaker)?,
                    &|parts| tally.of(parts).filter(|_| is_whole),
                    span,
                )?]
            } else {
                let one_true = |parts: Vec<Logic>| {
                    (parts.len() == 2 && is_whole).then(|| Logic::count(parts, |holding| holding == 1))
                };
                let runs = speeches.chunk_by(|a, b| a.speaker == b.speaker).pad_using(1, |_| &[]);
                runs.map(|run| joined(run, &one_true, span)).try_collect()?
            };
            (range.start..range.start, merged)
        }
    };
    facts.splice(range, merged);
    Ok(())
}
