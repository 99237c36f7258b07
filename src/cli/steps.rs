//! The steps of an explanation, as text, Markdown or JSON.

use std::collections::HashSet;

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::table::markdown;
use super::terminal::Style;
use crate::explain::Step;
use crate::write::{Naming, clue_words};

pub fn to_json(steps: &[Step], naming: &Naming) -> Json {
    let each = steps.iter().map(|step| {
        let (told, clues) = (naming.step(step), naming.puzzle.labels(step.clues()));
        let uses = step.uses.iter().map(|used| used + 1).collect_vec();
        let mut fields =
            json!({"text": told.text, "clues": clues, "uses": uses, "facts": naming.formulas(step)});
        if let Some(supposed) = told.suppose {
            fields["suppose"] = json!(naming.exact(supposed));
            fields["because"] = told.because.into_iter().map(|(_, sentence)| sentence).collect();
        }
        fields
    });
    each.collect()
}

/// The text of each step. A clue is quoted where it is first used.
pub fn to_text(
    steps: &[Step],
    naming: &Naming,
    style: Style,
    is_markdown: bool,
) -> impl Iterator<Item = String> {
    let mut quoted = HashSet::new();
    steps.iter().zip(1..).map(move |(step, number)| {
        let told = naming.step(step);
        let width = if is_markdown { number } else { steps.len() }.to_string().len();
        let margin = |depth: usize| " ".repeat(width + 2 + 2 * depth.min(8));
        let uses = told.from.map(|from| format!(" {from}")).unwrap_or_default();
        let links = told.because.into_iter().map(|(depth, sentence)| (margin(depth) + "- ", sentence));
        let lines = [(format!("{number:width$}. "), told.text + &uses)].into_iter().chain(links);
        let clues = step.clues().into_iter().filter(|&clue| quoted.insert(clue)).map(|clue| {
            let clue = &naming.puzzle.clues[clue];
            format!("Clue {}: {}", clue.label, clue_words(clue, &naming.notation))
        });
        if is_markdown {
            let lines = lines.chain(clues.map(|clue| (margin(0) + "> ", clue + "  ")));
            return lines.map(|(start, text)| format!("{start}{}\n", markdown(&text))).collect();
        }
        let clues = clues.map(|clue| style.faint(style.wrap(&margin(0), &clue).trim_end()) + "\n");
        lines.map(|(start, text)| style.wrap(&start, &text)).chain(clues).collect()
    })
}
