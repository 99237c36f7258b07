//! The runs of a story that could be lists, and what each would be called.

use itertools::Itertools;

use super::groups;
use super::naming::{self, FILLER};
use super::run::{Run, written};
use super::story::{Role, Sentence};
use crate::puzzle::MAX_SIZE;
use crate::read::error::Span;
use crate::read::grammar::Node;
use crate::read::lexicon::amount::Amount;
use crate::read::lexicon::data::words;
use crate::read::lexicon::dictionary::{ARTICLE, NOUN, PERSON, ROW, STEP, TIME, VERB};
use crate::read::lexicon::inflect::singular;
use crate::read::lexicon::kinds;
use crate::read::lexicon::token::{Token, Tokens, span_of, tokens_of};
use crate::read::text::letters::is_in;

const ATTRIBUTES: &str = words(include_str!("../lexicon/data/story.txt"), "attribute");

/// A run that could be a list, or part of one.
pub struct Candidate {
    pub sentence: usize,
    pub run: Run,
    pub span: Span,
    /// Its numbers are those of the places: "seats 1 to 5", "numbered 101 through 107".
    pub numbers_places: bool,
}

impl Candidate {
    pub fn len(&self) -> usize {
        self.run.items.len()
    }

    pub fn values(&self) -> Vec<Vec<Token>> {
        self.run.items.iter().map(|item| tokens_of(item)).collect()
    }
}

pub fn candidates(sentences: &[Sentence]) -> Vec<Candidate> {
    let mut found = Vec::new();
    for (at, sentence) in sentences.iter().enumerate().filter(|(_, sentence)| sentence.role != Role::Clue) {
        for run in sentence.runs.iter().filter(|run| reads_as_values(sentence, run)) {
            let (span, numbers_places) =
                (span_of(&sentence.tokens[run.words.clone()]), numbers_places(sentence, run));
            found.push(Candidate { sentence: at, run: run.clone(), span, numbers_places });
        }
    }
    found.truncate(4 * MAX_SIZE);
    found
}

/// As opposed to "each has a name, a pet and a hobby", or a pair that the story merely mentions.
fn reads_as_values(sentence: &Sentence, run: &Run) -> bool {
    let (lead, len) = (&sentence.tokens[run.lead.clone()], run.items.len());
    let is_category =
        |word: &Token| !word.is_capital && (is_in(&singular(&word.text), ATTRIBUTES) || word.is(FILLER));
    let categories =
        run.spans.iter().filter(|&item| sentence.tokens[item.clone()].iter().any(is_category)).count();
    let is_announced = run.is_set_off || run.count.is_some();
    let (last, first) = (lead.last(), &sentence.tokens[run.words.start]);
    let is_said = last.is_some_and(|last| last.is_form_of("be of from among"))
        || last.has_word("with in") && !first.has(ARTICLE);
    let is_of_each = sentence.tokens[..run.words.start].has_word("each every everyone different")
        && !run.is_choice
        && !is_said;
    let is_bracketed = is_said && sentence.tokens.get(run.words.end).has_word(")");
    match run.shape {
        _ if sentence.role == Role::Task && !run.is_set_off && !is_bracketed => false,
        _ if lead.has_word("attributes characteristics categories") => false,
        _ if sentence.says(Node::Numbered) && run.numbers().is_some_and(|all| !all.is_sorted()) => false,
        Node::Range | Node::Each => true,
        Node::Amount if run.is_of_ordinals() => true,
        Node::Amount | Node::Name => {
            len > 2 || is_announced || run.label.is_some() || groups::said(sentence, run.words.end).is_some()
        }
        _ if is_announced => 2 * categories < len,
        _ => categories == 0 && !is_of_each && (len > 2 || run.label.is_some()),
    }
}

fn numbers_places(sentence: &Sentence, run: &Run) -> bool {
    let Some(numbers) = run.numbers().filter(|numbers| numbers.is_sorted()) else { return false };
    let (lead, is_from_one) = (&sentence.tokens[run.lead.clone()], numbers[0] == 1);
    let is_place = |noun: &Token| noun.has(STEP) && (is_from_one || !noun.has(TIME));
    // Numbers that are worn, "entry numbers" and ages go with the people wherever they stand.
    if kind_of_number(lead).is_some()
        || lead.iter().any(|word| kinds::suggested_by(word) == ["Clothes"])
        || sentence.has_word("old aged") && !lead.has_word("numbered")
    {
        return false;
    }
    if run.is_of_ordinals() {
        return numbers.into_iter().eq(1..=run.items.len());
    }
    lead.iter().rev().take(5).has_word("numbered numbers marked labelled labeled")
        || run.noun.is_some()
        || lead.last().is_some_and(|last| {
            last.is_plural() && (is_place(last) || is_from_one && !last.has(VERB) && last.entry.measures == 0)
        })
        || run.label.as_ref().is_some_and(|label| is_place(&sentence.tokens[label.end - 1]))
}

/// The noun in "entry numbers", unless it is a place.
fn kind_of_number(lead: &[Token]) -> Option<&Token> {
    let [.., noun, last] = lead else { return None };
    Some(noun).filter(|noun| {
        last.is("numbers") && noun.is_content() && !noun.has(STEP) && !noun.is_plural() && noun.has(NOUN)
    })
}

pub fn place_noun(sentence: &Sentence, run: &Run) -> Option<String> {
    let before = || sentence.tokens[..run.words.start].iter().rev();
    let labelled =
        before().next().filter(|last| last.is_plural() && last.is_content() && !last.is("numbers"));
    // After a plural it is a verb: "five houses stand".
    let is_noun = |token: &Token, last: Option<&Token>| {
        token.is_plural()
            || !token.has(TIME | ROW) && !token.is_capital && !last.is_some_and(Token::is_plural)
    };
    let mut nouns = before().zip(before().skip(1).map(Some).chain([None]));
    let nearest =
        labelled.or_else(|| Some(nouns.find(|&(token, last)| token.has(STEP) && is_noun(token, last))?.0));
    run.noun.clone().or(nearest.map(|noun| singular(&noun.text)))
}

/// Each of some days in each of some months, in order, where the first two runs give those.
pub fn dates(found: &[Candidate], size: usize) -> Option<Vec<String>> {
    let [a, b, ..] = found else { return None };
    let is_of_months = |found: &Candidate| naming::by_form(&found.values()) == Some("Month");
    let (months, days) = [(a, b), (b, a)].into_iter().find(|pair| is_of_months(pair.0))?;
    let days = days.run.numbers().filter(|days| days.iter().all(|day| (1..=31).contains(day)))?;
    (days.len() * months.len() == size).then_some(())?;
    let dates = months.run.items.iter().cartesian_product(days.into_iter().sorted());
    Some(dates.map(|(month, day)| format!("{day} {month}")).collect())
}

/// The words that lead up to a run.
pub fn intro(text: &str, sentence: &Sentence, run: &Run) -> String {
    let lead = &sentence.tokens[run.lead.start..run.spans[0].start.max(run.lead.end)];
    (!lead.is_empty()).then(|| written(text, lead)).into_iter().chain(run.noun.clone()).join(" ")
}

/// Names for a run, the best first.
pub fn names(sentence: &Sentence, found: &Candidate) -> Vec<String> {
    let (tokens, run, values) = (&sentence.tokens, &found.run, found.values());
    let (lead, label) =
        (&tokens[run.lead.clone()], run.label.clone().map_or(&[][..], |label| &tokens[label]));
    let near = tokens[run.lead.start..run.words.end].iter().rev().take(run.words.len() + 6);
    let near = near.filter(|token| !token.is_capital);
    let is_of_people = label.last().has_trait(PERSON);
    let around = &tokens[run.words.start.saturating_sub(1)..run.words.end];
    let is_dated = run.is_of_ordinals() && around.iter().any(|word| Amount::named(word).is_some());
    // "The children are 6, 8 and 10."
    let is_aged =
        matches!(lead, [.., who, be] if be.is_form_of("be") && who.has(PERSON)) && run.numbers().is_some();
    let (measure, [kind, suggested]) =
        (naming::by_measure(&values, near.clone()), naming::by_kind(&values, near));
    let noun = match label {
        [.., last] if last.is(FILLER) && !last.has(PERSON) || last.is("number times") => None,
        [.., kind, last] if kind.is("first last given family middle") => {
            Some(format!("{} {}", kind.text, last.text))
        }
        [.., last] => Some(last.text.to_string()),
        [] => lead.last().filter(|last| last.is_plural() && last.is_step()).map(|last| last.text.to_string()),
    };
    let noun = kind_of_number(lead).map(|kind| format!("{} number", kind.text)).or(noun);
    let noun =
        noun.or(run.noun.clone()).map(|noun| if run.shape == Node::Range { singular(&noun) } else { noun });
    let whole = label.iter().filter(|word| !word.is(FILLER)).map(|word| &word.text).join(" ");
    // A name after a comma is most often a person's own.
    let is_apposed = is_of_people && !run.is_set_off && lead.last().has_word(",");
    let is_plain =
        label.is_empty() && kind.is_none_or(|kind| kind == "Surname") && !lead.last().has_word("from to in");
    let is_named = run.is_of_names() && (is_apposed || is_plain);
    let names = [
        naming::by_form(&values).or(is_dated.then_some("Date")).or(is_aged.then_some("Age")),
        lead.last().filter(|last| last.is("surnamed")).map(|_| "Surname"),
        is_named.then_some("Name"),
        measure.filter(|_| is_of_people),
        noun.as_deref(),
        Some(&whole),
        measure.or(kind).or(suggested),
        Some(if run.numbers().is_some() { "Number" } else { "Item" }),
    ];
    names.into_iter().flatten().map(String::from).collect()
}
