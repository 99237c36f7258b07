//! Adds the lists that only the clues give.

use std::collections::HashSet;

use itertools::Itertools;

use super::model::Scene;
use super::story::{Role, Sentence, Values};
use super::token::Token;
use crate::puzzle::{List, UNNAMED};
use crate::read::document::{Form, Statement};
use crate::read::error::{Error, Span};
use crate::read::infer;
use crate::read::lexicon::measure::Degree;
use crate::read::lexicon::token::tokens_of;

pub fn lists(
    text: &str,
    statements: &[Statement],
    sentences: &mut [Sentence],
    scene: &mut Scene,
    values: &mut Values,
    is_set_out: bool,
) -> Result<(), Error> {
    let has_lists = !scene.lists.is_empty();
    if has_lists && statements.iter().any(|statement| statement.form == Form::Exact) {
        return Ok(());
    }
    // Where nothing marks the clues, they are the sentences that neither list nor count.
    let is_prose = !statements.iter().any(|statement| statement.among_clues);
    let is_told = |sentence: &&Sentence| {
        let counts_all = sentence.counts.iter().any(|count| Some(count.number) == scene.houses);
        sentence.has_list || sentence.role == Role::Task || is_prose && (sentence.has_scene || counts_all)
    };
    let told: HashSet<_> = sentences.iter().filter(is_told).map(|sentence| sentence.span.start).collect();
    let (mut clues, mut questions, mut story) = (Vec::new(), Vec::new(), Vec::new());
    for statement in statements {
        for &span in statement.sentences.iter().chain(&statement.items) {
            match statement.form {
                Form::English if (is_prose || statement.among_clues) && !told.contains(&span.start) => {
                    clues.push(span);
                }
                Form::English => story.push(span),
                Form::Question => questions.push(span),
                Form::Exact | Form::Heading | Form::Matter | Form::Key => {}
            }
        }
    }
    // A story says "different" of each list but the names, so one more suggests a list that is not set out.
    let promised = || story.iter().map(|span| span.text(text).matches("different").count()).sum::<usize>();
    if is_set_out && scene.lists.len() > 1 && promised() < scene.lists.len() {
        return Ok(());
    }
    let found = infer::lists(text, &clues, &questions, &story, scene.houses, &scene.lists)?;
    for sentence in sentences {
        let is_given = |token: &Token| {
            let start = Span::of(token.text, text).start;
            found.examples.iter().any(|example| example.range().contains(&start))
        };
        for at in sentence.tokens.iter().positions(is_given).collect_vec() {
            sentence.take(at..at + 1);
            sentence.has_list = true;
        }
    }
    if found.lists != scene.lists {
        scene.intros.extend(found.intros.into_iter().skip(scene.lists.len()));
        scene.lists = found.lists;
        scene.is_inferred = true;
        scene.lists.iter_mut().for_each(|list| tell_extremes_apart(list, text));
        scene.aliases.extend(found.aliases);
        scene.notes.extend(found.notes);
        *values = Values::of(&scene.lists);
    }
    Ok(())
}

/// Two amounts that are never named are not alike if clues speak of "the oldest" or "the youngest".
fn tell_extremes_apart(list: &mut List, text: &str) {
    let is_amount = |value: &String| value == UNNAMED || value.contains(|c: char| c.is_ascii_digit());
    let ranks = || tokens_of(text).iter().any(|word| word.entry.way.is_some_and(|way| way.1 == Degree::Most));
    if list.twins().len() == 2 && list.values.iter().all(is_amount) && ranks() {
        list.twins()
            .iter()
            .zip(["lower", "higher"])
            .for_each(|(at, which)| list.values[at] = format!("{UNNAMED} {which}"));
    }
}

#[cfg(test)]
mod tests {
    use crate::read::scene::read;

    const PUZZLE: &str = "Three rowers are side by side. Find out who keeps the otter.

The rower with the Teal cap is next to the one who paid $1,200.
Ivor wears the Pink cap and keeps a Newt.
The rower who keeps a Goat paid $900.
Hugo is at one of the ends.
";

    fn lists(text: &str) -> Vec<String> {
        let (scene, _) = read(text).unwrap();
        assert_eq!(scene.intros.len(), scene.lists.len());
        scene.lists.iter().map(|list| format!("{}: {}", list.name, list.values.join(", "))).collect()
    }

    #[test]
    fn the_lists_that_the_clues_give_can_be_pasted_back() {
        let found = lists(PUZZLE);
        let expected =
            ["Pet: otter, Newt, Goat", "Cap: Teal, Pink, ?", "Price: $900, $1,200, ?", "Name: Ivor, Hugo, ?"];
        assert_eq!(found, expected);
        assert_eq!(lists(&format!("{}\n\n{PUZZLE}", found.join("\n"))), expected);
    }
}
