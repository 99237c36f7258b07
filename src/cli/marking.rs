//! What `grade` and `hint` share: taking in the user's own answer, and telling its mistakes.

use std::io;
use std::path::Path;

use anyhow::{anyhow, ensure};
use serde_json::{Value as Json, json};

use super::flags::Input;
use super::input::{self, Case};
use super::task::Task;
use crate::answer::{Marks, Mistake};
use crate::puzzle::{Category, Puzzle, Solution};
use crate::read::{Error, quote};
use crate::write::capitalised;

/// Standard input can hold only one of the two.
pub fn require_two_sources(answer: &Path, input: &Input) -> anyhow::Result<()> {
    let is_shared = input::is_stdin(answer) && input.puzzle.as_deref() == Some(answer);
    ensure!(!is_shared, "the answer and the puzzle cannot both be on standard input");
    Ok(())
}

/// The text of the user's own file, beside the puzzle.
pub fn own_text(path: &Path, input: &Input, noun: &str) -> anyhow::Result<String> {
    require_two_sources(path, input)?;
    text(&input::file(path), noun)
}

/// The text of a whole file, which holds the thing that `noun` names.
pub fn text(case: &Case, noun: &str) -> anyhow::Result<String> {
    case.text().map_err(|error| anyhow!("{}: {}", case.origin, about(noun, error).message))
}

/// An error in decoding, for a text that is no puzzle.
pub fn about(noun: &str, error: Error) -> Error {
    Error::whole(error.message.replace("puzzle", noun))
}

/// Where one is no one cell, `house` and `category` are null.
pub fn json_mistakes(puzzle: &Puzzle, marks: &Marks) -> Json {
    let each = marks.mistakes.iter().map(|mistake| match mistake {
        Mistake::Cell { row, category, given, .. } => {
            json!({"house": row, "category": puzzle.list(*category).name, "value": given})
        }
        Mistake::Statement(words) => json!({"house": null, "category": null, "value": words}),
        Mistake::Reply { question, given } => {
            json!({"house": null, "category": null, "value": given, "question": puzzle.questions[*question].text})
        }
    });
    each.collect()
}

/// Lists the mistakes and the clues that they break. With the only solution, it adds what each cell should hold.
pub fn print(task: &mut Task, marks: &Marks, key: Option<&Solution>) -> io::Result<()> {
    let puzzle = task.puzzle;
    for mistake in &marks.mistakes {
        let line = match *mistake {
            Mistake::Cell { row, category, ref given, is_extra } => {
                let house = puzzle.houses().find(|house| house.number() == row);
                let fault = match (nearest(puzzle, category, given), key.zip(house)) {
                    _ if is_extra => "is in a row too many".into(),
                    (Some(near), _) => format!("is not a listed value; the nearest is {}", quote(near)),
                    (None, Some((key, house))) => {
                        format!("should be {}", quote(puzzle.name(key.value(house, category))))
                    }
                    (None, None) => "is wrong".into(),
                };
                format!("{}: {} {fault}.", cell(puzzle, row, category), quote(given))
            }
            Mistake::Statement(ref words) => format!("{} is not so.", quote(words)),
            Mistake::Reply { question, ref given } => {
                format!("{} {} is wrong.", puzzle.questions[question].text, quote(given))
            }
        };
        task.say("  ", &line)?;
    }
    match marks.broken.len() {
        0 => {}
        1 => task.say("", "That breaks this clue:")?,
        _ => task.say("", "That breaks these clues:")?,
    }
    task.list_clues(&marks.broken)
}

/// The listed value that is spelt most like the words, unless they hold one.
fn nearest<'p>(puzzle: &'p Puzzle, category: Category, words: &str) -> Option<&'p str> {
    let (listed, words) = (puzzle.values_of(category).map(|value| puzzle.name(value)), words.to_lowercase());
    let has_one = puzzle
        .values()
        .any(|value| words.split([',', '/']).any(|part| part.trim() == puzzle.name(value).to_lowercase()));
    listed.filter(|_| !has_one).min_by_key(|name| strsim::osa_distance(&name.to_lowercase(), &words))
}

/// "House 2, Pet", or where the rows follow a category, "$150, Buyer".
fn cell(puzzle: &Puzzle, row: usize, category: Category) -> String {
    let name = match puzzle.follows {
        Some(rows) if (1..=puzzle.size()).contains(&row) => puzzle.name(rows.value(row - 1)).into(),
        Some(_) => format!("Row {row}"),
        None => format!("{} {row}", capitalised(puzzle.place.as_deref().unwrap_or("house"))),
    };
    format!("{name}, {}", puzzle.list(category).name)
}
