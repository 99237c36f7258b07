//! Works out the lists that a puzzle does not declare, from the mentions in its clues.
//!
//! A wrong list could give a false verdict, so each sorting that is plausible becomes a scene, for the solver to try.

use itertools::Itertools;

use super::inferred_lists::{describe, with_lists};
use super::item::{self, Item, NAME, SURNAME};
use super::mentioned::items;
use super::model::Scene;
use super::sorting::{Group, Sorter};
use super::story::{Role, Sentence};
use crate::puzzle::{MAX_SIZE, Number, UNNAMED};
use crate::read::document::{Form, Statement};
use crate::read::error::{Error, quote};
use crate::read::grammar::Node;
use crate::read::lexicon::amount::Amount;
use crate::read::lexicon::token::{Token, span_of};

/// Sorting takes cubic time, and no puzzle leaves more values than this unlisted.
const MAX_VALUES: usize = 150;
const MAX_SORTINGS: usize = 48;

/// The scene with the lists that its clues add, in each way that they may be sorted. The likeliest comes first.
pub fn scenes(
    text: &str,
    statements: &[Statement],
    sentences: &mut [Sentence],
    scene: Scene,
    is_set_out: bool,
) -> Result<Vec<Scene>, Error> {
    let has_lists = !scene.lists.is_empty();
    // A story says "different" of each list but the names, so one more suggests a list that is not set out.
    let story = sentences.iter().filter(|sentence| sentence.role == Role::Story);
    let promised = story.flat_map(|sentence| &sentence.tokens).filter(|word| word.is("different")).count();
    let is_exact = statements.iter().any(|statement| statement.form == Form::Exact);
    if has_lists && (is_exact || !text.contains(char::is_lowercase))
        || is_set_out && scene.lists.len() > 1 && promised < scene.lists.len()
    {
        return Ok(vec![scene]);
    }
    let start = statements.iter().find(|statement| statement.among_clues).or(statements.first());
    let why = "the puzzle has no lists of values, and they cannot be worked out from its clues";
    let help = vec!["put one list a line above the clues, such as `Pet: cat, dog, owl`".into()];
    let refusal = Error { span: start.map(|statement| statement.span), help, ..Error::whole(why) };
    let Some(items) = item::gathered(items(text, statements, sentences, &scene), MAX_VALUES) else {
        return if has_lists { Ok(vec![scene]) } else { Err(refusal) };
    };
    let sorter = Sorter::new(&items);
    let size =
        Some(scene.size()).filter(|&size| size > 0).unwrap_or_else(|| sorter.likely_size().min(MAX_SIZE));
    let mut sortings = sorter.sortings(size);
    for sorting in sortings.iter_mut().filter(|_| has_lists) {
        sorting.lists.retain(|list| is_wanted(&items, list, size, promised >= scene.lists.len()));
    }
    let best = sortings.first().cloned().unwrap_or_default();
    let sortings = sortings.into_iter().map(|sorting| sorting.lists);
    let sortings = sortings.filter(|lists| !lists.is_empty()).unique().collect_vec();
    let is_compared = sentences.iter().flat_map(|sentence| &sentence.tokens).any(Token::is_superlative);
    let with = |groups: &Vec<Group>| {
        let groups = groups.iter().map(|group| group.iter().map(|&at| &items[at]).collect());
        with_lists(text, &scene, groups.collect(), size, is_compared)
    };
    let culprit =
        sorter.surplus(&best).or_else(|| moved(&sortings).filter(|_| sortings.len() > MAX_SORTINGS));
    if culprit.is_some() || best.lists.is_empty() || scene.lists.len() + best.lists.len() >= MAX_SIZE {
        let Some(culprit) = culprit.filter(|_| !has_lists) else {
            return if has_lists { Ok(vec![scene]) } else { Err(refusal) };
        };
        let (guess, span) = (with(&best.lists)?, span_of(&items[culprit].words));
        let cause = format!("it is not clear which list {} is in", quote(&span.words(text)));
        let advice = format!(
            "correct this best guess and put it above the clues, with {UNNAMED} for a value that is never named:"
        );
        let help = [cause, advice].into_iter().chain(guess.lists.iter().map(describe));
        return Err(Error::at(span, why).help(help));
    }
    // What the story gives as one value of a list says no more than that.
    for sentence in sentences.iter_mut().filter(|sentence| sentence.role != Role::Clue) {
        for count in sentence.counts.clone().into_iter().filter(|count| count.how == Node::Other) {
            sentence.take(count.at.saturating_sub(2)..count.at);
        }
        for example in sentence.each(Node::Example) {
            let word = &sentence.token(&example.args[0]).text;
            if best.lists.iter().flatten().any(|&at| items[at].words[0].text == *word) {
                sentence.take(example.words);
                sentence.has_list = true;
            }
        }
    }
    sortings.iter().map(with).collect()
}

/// A value that is in different lists in two sortings.
fn moved(sortings: &[Vec<Group>]) -> Option<usize> {
    let (first, last) = sortings.first().zip(sortings.last())?;
    first.iter().zip(last).find_map(|(a, b)| a.iter().find(|at| !b.contains(at)).copied())
}

/// Beside declared lists, a new one must be a full set, or lack one value and be of names or promised by the story.
fn is_wanted(items: &[Item], list: &[usize], size: usize, is_promised: bool) -> bool {
    let all = |test: &dyn Fn(&Item) -> bool| list.iter().all(|&at| test(&items[at]));
    let most =
        |test: &dyn Fn(&Item) -> bool| 2 * list.iter().filter(|&&at| test(&items[at])).count() > list.len();
    let is_of_names = all(&|item| matches!(item.kinds[..], [NAME | SURNAME])) && size > 3;
    let is_place = |amount: (_, Amount)| amount.1.written <= Number::whole(size as i64);
    let is_full = list.len() == size && size > 2 && most(&Item::is_sure);
    most(&|item| !item.is_optional)
        && !all(&|item| item.amount.is_some_and(is_place) && item.heads.is_empty())
        && (is_full || list.len() + 1 >= size && (is_promised || is_of_names))
}
