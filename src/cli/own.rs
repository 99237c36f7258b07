//! zebra's own words round a solution. `solve` and `explain` print them, and `grade` skips those that are true.

use std::cell::LazyCell;

use itertools::Itertools;
use serde_json::Value as Json;

use super::table::{OPEN_CELLS, markdown};
use super::task::Task;
use crate::puzzle::{UNNAMED, Verdict};
use crate::query::{Evidence, Reply};
use crate::write::{Naming, clue_words};

pub const NONE: &str = "There is no solution";
pub const ONLY: &str = "This is the only solution";
pub const SEVERAL: &str = "There is more than one solution";
pub const STUCK: &str = "The clues go no further: there is more than one solution";
pub const CERTAIN: &str = ", and the rest are certain.";
pub const NOT_UNDERSTOOD: &str = "The question was not understood.";
pub const SUPPOSING: &str = "With what the question supposes, ";
/// What each line of `--stats` starts with.
pub const STATS: [&str; 5] =
    ["1. Enumerate:", "2. Filter:", "3. Combine:", "4. Neighbour rules:", "Constraint method:"];

pub fn example(holds: bool) -> String {
    format!("In this solution it is {holds}:")
}

/// The words after the labels of so many clues, which settle a statement.
pub fn forced(clues: usize, holds: bool) -> String {
    match clues {
        0 => format!("is {holds} whatever the clues say."),
        1 => format!("makes it {holds}:"),
        _ => format!("make it {holds}:"),
    }
}

/// An answer without what zebra itself says of this puzzle beside the solution.
pub fn removed(task: &Task, verdict: &Verdict, replies: &[Option<Reply>], answer: &str) -> String {
    let answer = result(answer, verdict).unwrap_or_else(|| answer.into());
    let (puzzle, mut own) = (task.puzzle, Vec::new());
    match verdict {
        Verdict::None => {}
        Verdict::Unique(_) => own.push(task.conclusion(ONLY)),
        Verdict::Multiple(_) => {
            own.extend([SEVERAL, STUCK].map(|verdict| task.conclusion(verdict)));
            own.extend([format!("{OPEN_CELLS}{CERTAIN}"), OPEN_CELLS.into()]);
        }
    }
    let naming = LazyCell::new(|| Naming::of(task.draft));
    for (question, reply) in puzzle.questions.iter().zip(replies) {
        let Some(Reply { answer, evidence }) = reply else {
            own.push(format!("{} {NOT_UNDERSTOOD}", question.text));
            continue;
        };
        let line = || naming.reply(&question.text, answer);
        match verdict {
            _ if answer.spelt(puzzle).is_none_or(|own| own == UNNAMED) => own.push(line()),
            Verdict::Unique(only) if question.lookup().is_none() => own.extend(naming.working(&line(), only)),
            _ => {}
        }
        match *evidence {
            Some(Evidence::Example { holds, .. }) => own.push(example(holds)),
            Some(Evidence::Forced { holds, .. }) => {
                let notation = puzzle.notation();
                own.extend((0..3).map(|clues| forced(clues, holds)).chain([SUPPOSING.into()]));
                own.extend(
                    puzzle
                        .clues
                        .iter()
                        .map(|clue| format!("  {}. {}\n", clue.label, clue_words(clue, &notation))),
                );
            }
            None => {}
        }
    }
    let own = own.into_iter().flat_map(|words| [markdown(&words), words]).dedup();
    let text = own.fold(answer, |text, words| text.replace(&words, "\n"));
    // A question need not end in a stop, and its answer follows on its line.
    let asked = puzzle.questions.iter().map(|question| &question.text).filter(|own| !own.is_empty());
    let text = asked.fold(text, |text, own| {
        text.replace(&markdown(own), own).replace(&format!("{own} "), &format!("{own}\n"))
    });
    // Advice names a file, and figures differ from run to run, so these go to the end of their lines.
    let mut parts = text.split("`zebra check");
    let kept = parts.next().into_iter().chain(parts.map(|part| part.trim_start_matches(|c| c != '\n')));
    kept.collect::<String>()
        .lines()
        .filter(|line| !STATS.iter().any(|start| line.starts_with(start)))
        .join("\n")
}

/// What a result in JSON claims: its solutions, of which any one stands for several, and its answers.
fn result(text: &str, verdict: &Verdict) -> Option<String> {
    let result: Json = serde_json::from_str(text).ok()?;
    let solutions = match (result.get("status"), result.get("seed")) {
        (Some(status), _) if status == "none" => return Some(format!("{NONE}.")),
        (Some(_), _) => result.get("solutions")?.as_array()?.iter().collect(),
        (None, seed) => vec![seed.and(result.get("solution"))?],
    };
    let count = if matches!(verdict, Verdict::Multiple(_)) { 1 } else { solutions.len() };
    let reply = |own: &Json| {
        Some(format!(
            "{} {}",
            own["question"].as_str()?,
            own["answer"].as_str().filter(|&own| own != UNNAMED)?
        ))
    };
    let replies = result.get("answers")?.as_array()?.iter().filter_map(reply);
    Some(solutions.iter().take(count).map(|rows| rows.to_string()).chain(replies).join("\n\n"))
}
