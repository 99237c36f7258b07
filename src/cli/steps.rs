//! The steps of an explanation, as text, Markdown or JSON.

use std::collections::HashSet;
use std::io;

use itertools::Itertools;
use serde::Serialize;

use super::table::markdown;
use super::task::Task;
use crate::explain::Step;
use crate::write::{Naming, clue_words};

#[derive(Serialize)]
pub struct JsonStep<'a> {
    text: String,
    clues: Vec<&'a str>,
    uses: Vec<usize>,
    facts: Vec<String>,
    #[serde(flatten)]
    supposition: Option<Supposition>,
}

#[derive(Serialize)]
struct Supposition {
    suppose: String,
    because: Vec<String>,
}

pub fn to_json<'a>(step: &Step, naming: &'a Naming) -> JsonStep<'a> {
    let told = naming.step(step);
    let clues = naming.puzzle.labels(step.clues());
    let uses = step.uses.iter().map(|used| used + 1).collect_vec();
    let supposition = told.suppose.map(|supposed| Supposition {
        suppose: naming.exact(supposed),
        because: told.because.into_iter().map(|(_, sentence)| sentence).collect(),
    });
    JsonStep { text: told.text, clues, uses, facts: naming.formulas(step), supposition }
}

/// Prints steps in order, and quotes each clue where it is first used.
pub struct Printer<'a> {
    naming: Naming<'a>,
    is_markdown: bool,
    /// That of the highest number.
    width: usize,
    printed: usize,
    quoted: HashSet<usize>,
}

impl<'a> Printer<'a> {
    pub fn new(task: &Task<'a>, steps: &[Step], is_markdown: bool) -> Self {
        let width = steps.len().to_string().len();
        Self { naming: Naming::of(task.draft), is_markdown, width, printed: 0, quoted: HashSet::new() }
    }

    pub fn print(&mut self, task: &mut Task, step: &Step) -> io::Result<()> {
        self.printed += 1;
        let (told, number) = (self.naming.step(step), self.printed);
        let width = if self.is_markdown { number.to_string().len() } else { self.width };
        let margin = |depth: usize| " ".repeat(width + 2 + 2 * depth.min(8));
        let uses = told.from.map(|from| format!(" {from}")).unwrap_or_default();
        let links = told.because.into_iter().map(|(depth, sentence)| (margin(depth) + "- ", sentence));
        let lines = [(format!("{number:width$}. "), told.text + &uses)].into_iter().chain(links);
        let clues = step.clues().into_iter().filter(|&clue| self.quoted.insert(clue)).map(|clue| {
            let clue = &self.naming.puzzle.clues[clue];
            format!("Clue {}: {}", clue.label, clue_words(clue, &self.naming.notation))
        });
        if self.is_markdown {
            let quotations = clues.map(|clue| (margin(0) + "> ", clue + "  "));
            return lines
                .chain(quotations)
                .try_for_each(|(start, text)| writeln!(task.out, "{start}{}", markdown(&text)));
        }
        for (start, text) in lines {
            task.say(&start, &text)?;
        }
        for clue in clues {
            writeln!(task.out, "{}", task.style.faint(task.style.wrap(&margin(0), &clue).trim_end()))?;
        }
        Ok(())
    }
}
