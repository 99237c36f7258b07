//! The words that say what a run is of, and how many there are.

use std::ops::Range;

use crate::read::grammar::{Node, Tree};
use crate::read::lexicon::amount::Amount;
use crate::read::lexicon::dictionary::{AUXILIARY, Ending, NOUN, PERSON, STEP, VERB};
use crate::read::lexicon::token::{Shape, Token, Tokens};

/// They may stand between a noun and its values.
const LINKS: &str =
    "there 's namely either viz ie called named designated known as labelled labeled numbered from among";

/// A number of things: "six ancient artifacts".
#[derive(Clone, Debug)]
pub struct Count {
    pub number: usize,
    /// The number's token.
    pub at: usize,
    /// The words for the things. The last is their noun.
    pub words: Range<usize>,
    /// `Some` in "two of the animals", `Other` in "Ana and three others", and `Be` in "two are girls".
    pub how: Node,
}

pub fn counts(tokens: &[Token], found: &[Tree]) -> Vec<Count> {
    let mut counts = Vec::<Count>::new();
    for tree in found.iter().filter(|tree| tree.op == Node::Count) {
        let [number, words, how] = &tree.args[..] else { continue };
        let at = number.words.start;
        let written =
            Amount::read(&tokens[at..=at]).and_then(|found| usize::try_from(found.0.size.as_whole()?).ok());
        let number = written.unwrap_or(0) + usize::from(how.op == Node::Other);
        let is_known = counts.iter().any(|known| known.at == at && known.how == Node::Other);
        if number > 1 && !is_known {
            counts.push(Count { number, at, words: words.words.clone(), how: how.op });
        }
    }
    counts
}

/// The label of a run of so many items, and the count that the story gives for it. `lead` is the words that lead up to it.
pub fn find(
    tokens: &[Token],
    found: &[Tree],
    counts: &[Count],
    lead: Range<usize>,
    items: usize,
) -> (Option<Range<usize>>, Option<usize>) {
    let is_link = |token: &&Token| token.shape == Shape::Sign || token.is(LINKS);
    let end = lead.end - tokens[lead.clone()].iter().rev().take_while(is_link).count();
    let (is_set_off, is_said) =
        (end < lead.end, tokens[lead.start..end].last().is_some_and(|last| last.is_form_of("be include")));
    let is_within = |tree: &&Tree| lead.start <= tree.words.start && tree.args[0].words.end <= end;
    let last = |op| found.iter().filter(|tree| tree.op == op).rfind(is_within);
    let nouns = |tree: &Tree| {
        let words = tree.args[0].words.clone();
        let is_noun =
            |at: &usize| *at == words.start || !is_verb(&tokens[*at]) && !tokens[*at - 1].is_plural();
        words.start..words.start + words.clone().take_while(is_noun).count()
    };
    let is_beside =
        |count: &Count| tokens[count.words.end.min(end)..end].iter().all(|token| token.has(AUXILIARY));
    let is_its_count = |count: &&Count| {
        let is_apart = tokens[count.words.end.min(end)..end].has_word("each their his her one different");
        (lead.start..end).contains(&count.at)
            && (is_beside(count) && (is_set_off || is_said || count.number == items)
                || count.number == items && (is_set_off || is_said) && !is_apart)
    };
    if let Some(count) = counts.iter().rfind(is_its_count) {
        return (Some(count.words.clone()), Some(count.number));
    }
    let subject = last(Node::Subject).filter(|subject| is_said && subject.words.end == end);
    let beside = (lead.start..end).last().filter(|&at| {
        let (noun, is_plural) = (&tokens[at], tokens[at].is_plural());
        let is_known =
            noun.has(PERSON | STEP) || !noun.has(VERB) || tokens[..at].last().has_word("the their");
        let is_marked = is_set_off && !tokens[lead.end - 1].is("from as");
        noun.is_content() && !is_verb(noun) && (is_marked || is_known && is_plural)
    });
    let marked = last(Node::Label).filter(|_| is_set_off || beside.is_none());
    (subject.or(marked).map(nouns).or(beside.map(|at| at..at + 1)), None)
}

fn is_verb(token: &Token) -> bool {
    matches!(token.entry.ending, Ending::Past | Ending::Ing) && !token.has(NOUN)
}
