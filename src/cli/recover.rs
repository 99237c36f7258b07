//! The ways out of a refusal that the flags ask for, and the one to suggest where they ask for none.

use super::assist;
use super::diagnostic::around;
use super::flags::Reading;
use super::interactive::Interview;
use super::status::Failure;
use crate::deadline::Deadline;
use crate::read::{self, Error, Unread};
use crate::restate::{self, Restatement};

/// With more sentences than this to restate, a model is quicker than a person.
const MAX_ASKED: usize = 8;

/// A text that stands in for one that was refused, and the conditions of a verdict on it.
type Restated = (String, Vec<String>);

/// `None` if the text can be used as it is, or no flag asks for a way out.
pub fn recover(text: &str, reading: &Reading, is_stdin_taken: bool) -> Result<Option<Restated>, Failure> {
    if !reading.interactive && reading.assist.is_none() && reading.save.is_none() {
        return Ok(None);
    }
    let keep = |restatement: &str| {
        let Some(path) = &reading.save else { return Ok(()) };
        let unwritten = |error: std::io::Error| {
            Error::whole(format!("cannot write {}: {}", path.display(), error.kind()))
        };
        std::fs::write(path, restatement).map_err(unwritten)
    };
    let (draft, outcome) = restate::attempt(text, Deadline::after(reading.limits.timeout));
    let errors = match outcome {
        Ok(()) => Vec::new(),
        Err(Unread::Refused(errors)) => errors,
        Err(Unread::Timeout) => return Err(Unread::Timeout.into()),
    };
    Ok(match &reading.assist {
        Some(command) if !errors.is_empty() => {
            let text = assist::restate(command, text, reading, &keep)?;
            Some((text, vec!["the assistant's restatement is faithful".into()]))
        }
        None if !errors.is_empty() && reading.interactive => {
            let interview = Interview::new(is_stdin_taken, reading.limits.timeout, &keep)?;
            Some(interview.restate(text, draft, &errors)?)
        }
        _ => {
            let all = Restatement::of_attempt(draft.as_ref(), text, &errors);
            keep(&all.text()).map(|()| None)?
        }
    })
}

/// What to do about a text that was refused with these errors, if they are of its English.
pub fn next_step(text: &str, errors: &[Error], reading: &Reading, file: Option<&str>) -> Option<String> {
    let file = file.map_or("FILE".into(), |file| shlex::try_quote(file).unwrap_or_default());
    let mut lines = errors.iter().flat_map(|error| error.span).map(|span| around(span, text).concat());
    let is_edited = lines.any(|line| line.contains(" # ") || read::looks_exact(&line));
    let is_of_english =
        !text.is_empty() && !errors[0].message.contains("limit") && read::parts(text).sentences.len() > 1;
    Some(match () {
        () if reading.assist.is_some() || reading.interactive => match &reading.save {
            Some(saved) => format!("correct the restatement in {}, and solve that", saved.display()),
            None => "add `--save draft.txt` to keep the restatement, and correct it".into(),
        },
        () if is_edited => "correct the line; `zebra help notation` has the notation".into(),
        () if !is_of_english => return None,
        () if errors.len() > MAX_ASKED => {
            format!("have your own model restate it: zebra solve {file} --assist 'llm -m MODEL'")
        }
        () => format!("say what it means, a line at a time: zebra solve -i {file}"),
    })
}
