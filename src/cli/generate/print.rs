//! A generated puzzle, in each format.

use itertools::Itertools;
use serde_json::json;

use super::args::{Form, Generate};
use crate::cli::json;
use crate::cli::table::{Table, markdown};
use crate::cli::terminal::Style;
use crate::deadline::{Deadline, Timeout};
use crate::generate::{self, Finished, Made};
use crate::puzzle::Options;
use crate::write::{Handout, Key, Sheet, capitalised};
use crate::{explain, query};

pub enum Printed {
    Text(String),
    Sheet(Sheet),
}

impl Finished<'_> {
    pub fn print(&self, args: &Generate, deadline: Deadline) -> Result<Printed, Timeout> {
        let (Made { puzzle, solution, .. }, telling) = (&self.made, self.telling);
        let caption = format!("{}, seed {}", self.difficulty.name(), self.seed);
        let handout = Handout { caption: capitalised(&caption), ..telling.handout(&self.made) };
        let (title, key) = (format!("{} ({caption})", handout.title), Table::of(puzzle, solution));
        let (sheet, key) = match args.format {
            Form::Text => {
                let key = format!("Solution\n{}{}", key.text(Style::default()), self.remarks().join("\n"));
                let key = key.lines().map(|line| format!("# {line}")).join("\n");
                (format!("# {title}\n{}", telling.text(&self.made, "", str::to_owned)), key)
            }
            Form::Markdown => {
                let (text, blank) =
                    (telling.text(&self.made, "- ", markdown), Table::new(puzzle, |_, _| String::new()));
                let key =
                    format!("**Solution:**\n\n{}\n{}", key.markdown(), markdown(&self.remarks().join("\n")));
                (format!("# {}\n\n{text}\n{}", markdown(&title), blank.markdown()), key)
            }
            Form::Json => return Ok(Printed::Text(self.json(deadline)?)),
            Form::Html => {
                let steps =
                    explain::steps(puzzle, Some(&Options::of(puzzle, solution)), usize::MAX, deadline)?.steps;
                let key = Key { solution: Some(solution), lines: self.remarks(), steps: &steps };
                return Ok(Printed::Sheet(Sheet::new(&self.naming(), &handout, &key)));
            }
        };
        Ok(Printed::Text(if args.solution { format!("{sheet}\n{key}\n") } else { sheet }))
    }

    /// A line of a batch.
    fn json(&self, deadline: Deadline) -> Result<String, Timeout> {
        let (Made { puzzle, solution, herrings, .. }, telling) = (&self.made, self.telling);
        let answers = puzzle
            .questions
            .iter()
            .map(|asked| Some(query::Answer::One(asked.lookup()?.answer(solution)).into()));
        let (style, difficulty) = (telling.style.map(generate::Style::name), self.difficulty.name());
        let size = format!("{}x{}-{difficulty}-{}", puzzle.size(), puzzle.lists.len(), self.seed);
        let record = json!({
            "id": style.into_iter().chain(telling.theme).chain([&*size]).join("-"),
            "text": telling.text(&self.made, "", str::to_owned),
            "solution": json::rows(puzzle, solution),
            "difficulty": difficulty,
            "effort": telling.effort(&self.made, deadline)?,
            "seed": self.seed,
            "answers": json::answers(puzzle, &answers.collect_vec()),
            "style": style,
            "theme": telling.theme,
            "title": telling.title,
            "herrings": herrings.iter().map(|herring| &herring.0).collect_vec(),
        });
        Ok(json::text(&record) + "\n")
    }
}
