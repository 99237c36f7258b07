//! `--interactive`: asks about the lists, and then about each sentence that the verdict waits on.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::time::Duration;

use itertools::Itertools;

use super::status::Failure;
use super::terminal::{self, say};
use crate::deadline::Deadline;
use crate::puzzle::Verdict;
use crate::read::{self, Assumption, Draft, Error, Unread};
use crate::restate::{Line, Meaning, Open, Restatement};
use crate::write::{Naming, counted, head_lines};

const TERMINAL: &str = if cfg!(windows) { "CONIN$" } else { "/dev/tty" };
const TYPE_LISTS: &str = "Type the lists, one to a line, as in `Pet: cat, dog, owl`. If the puzzle has places in an \
    order, type `There are 3 houses.` too. End with an empty line.";
const CONFIRM_LISTS: &str =
    "Press Enter to accept. Or type a line to add it or to replace one, or `- Pet` to drop a list.";

pub struct Interview<'a> {
    replies: Box<dyn BufRead>,
    /// For each piece of work between two replies.
    limit: Duration,
    /// It is given the restatement after each reply, so that none is lost.
    keep: &'a dyn Fn(&str) -> Result<(), Error>,
}

impl<'a> Interview<'a> {
    /// Replies come from standard input, unless that is taken.
    pub fn new(
        is_taken: bool,
        limit: Duration,
        keep: &'a dyn Fn(&str) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let no_terminal =
            |_| Error::whole("--interactive needs a terminal when standard input is taken: name a file");
        let replies: Box<dyn BufRead> = match is_taken {
            true => Box::new(BufReader::new(File::open(TERMINAL).map_err(no_terminal)?)),
            false => Box::new(io::stdin().lock()),
        };
        Ok(Self { replies, limit, keep })
    }

    fn reply(&mut self) -> Result<String, Error> {
        terminal::tell("> ");
        let mut line = Vec::new();
        match self.replies.read_until(b'\n', &mut line) {
            Ok(1..) => Ok(read::decode(&line)?.trim().into()),
            Ok(0) | Err(_) => {
                terminal::tell("\n");
                Err(Error::whole("the replies ended before the puzzle was restated"))
            }
        }
    }

    /// The restatement, and the conditions of a verdict on it.
    pub fn restate(
        mut self,
        text: &str,
        draft: Option<Draft>,
        errors: &[Error],
    ) -> Result<(String, Vec<String>), Failure> {
        let mut all = Restatement::of_attempt(draft.as_ref(), text, errors);
        (self.keep)(&all.text())?;
        if draft.is_none() {
            errors.iter().take(1).for_each(|error| say("The lists were not read: ", &error.message));
        }
        let listed = self.lists(&all.head)?;
        // What the story said of the places and the words holds only for the lists that it gave.
        let draft = draft.filter(|draft| head_lines(&draft.puzzle) == head_lines(&listed.puzzle));
        let mut needs_review = draft.is_none();
        let draft = draft.unwrap_or_else(|| {
            all = Restatement::under(&listed, text);
            read::recast(listed, text)
        });
        let is_doubt = |own: &&Assumption| draft.doubts.iter().any(|doubt| doubt.span == own.span);
        let assumed = draft.assumptions.iter().filter(|own| !is_doubt(own)).map(|own| own.condition.clone());
        (self.keep)(&all.text())?;
        terminal::tell("\n");
        say("", "Say what each sentence means, in plain English or in notation, or - if it is only story.");
        let mut unconfirmed = None;
        loop {
            let verdict = all.verdict(Deadline::after(self.limit))?;
            let at = match all.awaited(&draft, &verdict) {
                Some(at) => at,
                None if !needs_review && matches!(verdict, Verdict::Unique(_)) => break,
                None => match self.review(&mut all, &draft, &verdict) {
                    Ok(Some(at)) => {
                        needs_review = true;
                        at
                    }
                    ended => {
                        unconfirmed = ended.err().map(|_| "the readings that were shown are right".into());
                        break;
                    }
                },
            };
            all.lines[at].meaning = self.sentence(&all.lines[at], &draft)?;
            (self.keep)(&all.text())?;
        }
        terminal::tell("\n");
        let (unasked, lines): (Vec<_>, _) =
            all.lines.into_iter().partition(|line| matches!(line.meaning, Meaning::Open(_)));
        all.remarks.extend(unasked.iter().map(|line| format!("Set aside: {}", line.words)));
        let text = Restatement { lines, ..all }.text();
        (self.keep)(&text)?;
        let labels = unasked.into_iter().flat_map(|line| line.label).collect_vec();
        let agrees = (!labels.is_empty())
            .then(|| format!("what was set aside in {} agrees with it", counted("clue", &labels, "and")));
        Ok((text, assumed.chain(unconfirmed).chain(agrees).collect()))
    }

    /// The layout and the lists, as accepted or corrected.
    fn lists(&mut self, guess: &[String]) -> Result<Draft, Failure> {
        let mut head = guess.to_vec();
        loop {
            if !head.is_empty() {
                say("", "The lists are:");
            }
            head.iter().for_each(|line| say("  ", line));
            say("", if head.is_empty() { TYPE_LISTS } else { CONFIRM_LISTS });
            while let Some(reply) = Some(self.reply()?).filter(|reply| !reply.is_empty()) {
                correct(&mut head, &reply);
            }
            match read::puzzle(&(head.join("\n") + "\n"), &Deadline::after(self.limit)) {
                Ok(draft) => return Ok(draft),
                Err(Unread::Refused(errors)) => say("That will not do: ", &errors[0].message),
                Err(Unread::Timeout) => return Err(Unread::Timeout.into()),
            }
        }
    }

    /// Shows every reading, and opens the line that is to be restated, if one is.
    fn review(
        &mut self,
        all: &mut Restatement,
        draft: &Draft,
        verdict: &Verdict,
    ) -> Result<Option<usize>, Error> {
        let formula = |line: &Line| match &line.meaning {
            Meaning::Read(exact) if line.label.is_some() => read::facts(draft, exact).ok(),
            _ => None,
        };
        terminal::tell("\n");
        for (number, line) in (1..).zip(&all.lines) {
            say(&format!("[{number}] "), &line.words);
            match (formula(line), &line.meaning) {
                (Some(formula), _) => say("    Means: ", &Naming::of(draft).formula(&formula)),
                (None, Meaning::Read(question)) => say("    Asks: ", question),
                (None, _) => say("    ", "Not used"),
            }
        }
        let outcome = match verdict {
            Verdict::None => "no solution",
            Verdict::Unique(_) => "one solution",
            Verdict::Multiple(_) => "several solutions",
        };
        let prompt = "Press Enter if all is right, or type the [number] of a line to restate.";
        loop {
            say("", &format!("That gives {outcome}. {prompt}"));
            let reply = self.reply()?;
            let at =
                reply.trim_matches(['[', ']']).parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            match at.and_then(|at| all.lines.get_mut(at)) {
                Some(line) => {
                    line.meaning =
                        Meaning::Open(Open { why: String::new(), guess: formula(line), is_needed: true })
                }
                None if reply.is_empty() => {}
                None => continue,
            }
            return Ok(at);
        }
    }

    fn sentence(&mut self, line: &Line, draft: &Draft) -> Result<Meaning, Failure> {
        let Meaning::Open(Open { why, guess, .. }) = &line.meaning else { return Ok(line.meaning.clone()) };
        let (plain, notation) = (Naming::of(draft), draft.puzzle.notation());
        terminal::tell("\n");
        say(&line.label.as_ref().map_or("Question: ".into(), |label| format!("{label}. ")), &line.words);
        match guess {
            Some(guess) => say("  Press Enter if it means that ", &format!("{}.", plain.formula(guess))),
            None if line.label.is_none() => {
                say("  ", "Options go in notation: ask option must (A: Ana = 1, B: Ben = 2)?")
            }
            None if !why.is_empty() => say("  Not read: ", why),
            None => {}
        }
        let spelt = |formula| (plain.formula(&formula), notation.formula(&formula));
        loop {
            let read = match self.reply()?.as_str() {
                "-" => return Ok(Meaning::Story),
                "" => guess.clone().map(spelt).ok_or_else(|| Error::whole("there is no guess to accept")),
                reply if line.label.is_none() => read::query(draft, reply).map(|(query, _)| {
                    let meaning = plain.meaning(&query);
                    (meaning.iter().map(|line| line.trim()).join(" "), notation.query(&query))
                }),
                reply => read::facts(draft, reply).map(spelt),
            };
            match read {
                Ok((english, exact)) => {
                    say("  Read as: ", &format!("{english}."));
                    return Ok(Meaning::Read(exact));
                }
                Err(error) => {
                    say("  Not read: ", &[error.message].into_iter().chain(error.help).join("; "));
                    say("  ", &format!("Try plainer words, or notation such as {}", example(draft)));
                }
            }
        }
    }
}

/// Replaces the layout, or the list of that name, or adds or drops one.
fn correct(head: &mut Vec<String>, reply: &str) {
    let name = |line: &str| line.split_once(':').map(|parts| parts.0.trim_matches(['"', ' ']).to_lowercase());
    let dropped = reply.strip_prefix('-').map(|rest| rest.trim().to_lowercase());
    let wanted = dropped.clone().or(name(reply));
    let at = head.iter().position(|line| name(line) == wanted);
    match (at, dropped) {
        (Some(at), Some(dropped)) => {
            head.remove(at);
            head.retain(|line| line.to_lowercase().replace('"', "") != format!("rows follow {dropped}."));
        }
        (Some(at), None) => head[at] = reply.into(),
        (None, Some(dropped)) => say("There is no such list: ", &dropped),
        (None, None) if wanted.is_none() => head.insert(0, reply.into()),
        (None, None) => head.push(reply.into()),
    }
}

/// A clue in notation, with the puzzle's own values.
fn example(draft: &Draft) -> String {
    let (puzzle, notation) = (&draft.puzzle, draft.puzzle.notation());
    let mut named =
        puzzle.values().filter(|&value| !puzzle.is_twin(value)).map(|value| notation.value(value));
    let (first, last) = (named.next().unwrap_or_default(), named.last().unwrap_or_default());
    if puzzle.follows.is_some() {
        format!("{first} != {last}")
    } else {
        format!("{first} != {last} and {first} = {last} + 1")
    }
}
