//! One puzzle, read and ready for a command.

use std::collections::HashMap;
use std::io::{self, Write};

use itertools::Itertools;
use serde_json::Value as Json;

use super::input::Record;
use super::json::{self, Id, Remarks, Report};
use super::status::{Failure, Status};
use super::terminal::Style;
use crate::constraint::Engine;
use crate::deadline::{Deadline, Timeout};
use crate::puzzle::{Puzzle, Solution, Verdict};
use crate::query::{Inquiry, Reply};
use crate::read::{Draft, Error};
use crate::readings::{self, Claim};
use crate::write::{clue_words, listed};

pub struct Task<'a> {
    pub id: &'a Id,
    /// The line of a batch that it came from.
    pub record: Option<&'a Record>,
    /// It has been settled.
    pub draft: &'a Draft,
    /// The draft's own.
    pub puzzle: &'a Puzzle,
    pub is_built_in: bool,
    /// Whether it is one of several.
    pub has_company: bool,
    /// The file to name in a hint at another command.
    pub file: Option<&'a str>,
    /// What the draft's spans point into.
    pub text: &'a str,
    pub deadline: Deadline,
    pub style: Style,
    pub out: &'a mut dyn Write,
    pub remarks: &'a mut Remarks,
    /// The only solution, if choosing a reading has found it already.
    pub solved: Option<Solution>,
}

impl Task<'_> {
    /// Refuses a verdict that the draft cannot bear.
    pub fn verdict(&self) -> Result<Verdict, Failure> {
        let verdict = self.verdict_on_the_rest()?;
        readings::admit(self.draft, Claim::Verdict(&verdict))?;
        Ok(verdict)
    }

    /// The verdict on the clues that were read. Nothing may be said of it until it is admitted.
    pub fn verdict_on_the_rest(&self) -> Result<Verdict, Failure> {
        let verdict = self.solved.clone().map_or_else(
            || Engine::new(self.puzzle, self.deadline)?.verdict(),
            |only| Ok(Verdict::Unique(only)),
        )?;
        verdict.solutions().iter().try_for_each(|solution| verify(self.puzzle, solution))?;
        Ok(verdict)
    }

    /// Makes a verdict a sentence, with the conditions on which it holds.
    pub fn conclusion(&self, verdict: &str) -> String {
        let conditions = readings::conditions(self.draft);
        if conditions.is_empty() {
            format!("{verdict}.")
        } else {
            format!("{verdict}, if {}.", listed(conditions, "and"))
        }
    }

    pub fn inquiry<'v>(&'v self, verdict: &'v Verdict) -> Inquiry<'v> {
        Inquiry::new(self.puzzle, verdict, self.draft.set_aside.is_empty(), self.deadline)
    }

    /// The reply to each question, if it was understood and the puzzle has a solution.
    pub fn answers(&self, verdict: &Verdict) -> Result<Vec<Option<Reply>>, Timeout> {
        let (mut inquiry, is_solved) = (self.inquiry(verdict), *verdict != Verdict::None);
        let queries =
            self.puzzle.questions.iter().map(|question| question.query.as_ref().filter(|_| is_solved));
        let reply = |query| Ok((query, inquiry.reply(query)?));
        let replies: HashMap<_, _> = queries.clone().flatten().unique().map(reply).try_collect()?;
        Ok(queries.map(|query| Some(replies[query?].clone())).collect())
    }

    pub fn note(&mut self, note: impl Into<String>) {
        self.remarks.notes.push(note.into());
    }

    /// Writes the JSON object: the fields that every command has, and then the command's own.
    pub fn report(
        &mut self,
        status: Status,
        solutions: &[Solution],
        answers: &[Option<Reply>],
        fields: Json,
    ) -> io::Result<()> {
        let solutions = Some(solutions.iter().map(|solution| json::rows(self.puzzle, solution)).collect());
        let (id, answers) = (Some(self.id), json::answers(self.puzzle, answers));
        let report = Report { id, status, solutions, answers, remarks: self.remarks, fields };
        writeln!(self.out, "{}", json::text(&report))
    }

    pub fn say(&mut self, start: &str, text: &str) -> io::Result<()> {
        self.out.write_all(self.style.wrap(start, text).as_bytes())
    }

    /// Each clue in its own words, after its label.
    pub fn list_clues(&mut self, clues: &[usize]) -> io::Result<()> {
        let (puzzle, notation) = (self.puzzle, self.puzzle.notation());
        let mut clues = clues.iter().map(|&clue| &puzzle.clues[clue]);
        clues.try_for_each(|clue| self.say(&format!("  {}. ", clue.label), &clue_words(clue, &notation)))
    }

    /// `zebra check puzzle.txt`, to suggest.
    pub fn check_command(&self) -> String {
        let file = self.file.and_then(|file| shlex::try_quote(file).ok()).map(|file| format!(" {file}"));
        format!("`zebra check{}`", file.unwrap_or_default())
    }
}

/// No solution is shown unchecked.
pub fn verify(puzzle: &Puzzle, solution: &Solution) -> Result<(), Error> {
    let fault =
        || Error::whole("a solution failed its own check, so none is shown; this is a fault in zebra");
    puzzle.is_solved_by(solution).then_some(()).ok_or_else(fault)
}
