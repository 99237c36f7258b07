//! Finds the runs of items in a sentence: "Ana, Ben and Cleo", "(tea, milk or juice)", "one a cat, another a dog".

use std::ops::Range;

use itertools::Itertools;

use super::item::{amount, name, predicate, words};
use super::range;
use super::token::{DASH, Token, written};
use crate::puzzle::MAX_SIZE;
use crate::read::document::words::Class;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// "One is a teacher, another a lawyer".
    Predicates,
    Amounts,
    Names,
    Words,
    /// Whatever stands between the commas, inside brackets or dashes or after a colon.
    Free,
    /// "7 to 10", "Monday through Friday".
    Range,
}

#[derive(Clone, Debug)]
pub struct Run {
    pub tokens: Range<usize>,
    pub shape: Shape,
    pub items: Vec<String>,
    /// It follows a bracket, a dash or a colon.
    pub is_set_off: bool,
    /// Its last item follows "or".
    pub is_choice: bool,
    /// The noun that its items share: "a red book, a blue book", "day 1 through day 6".
    pub noun: Option<String>,
    /// The letter in "Ana (F)", for each item or for none.
    pub sexes: Vec<char>,
}

impl Run {
    /// Its items as whole numbers, if they are no more than that.
    pub fn numbers(&self) -> Option<Vec<usize>> {
        let digits = |item: &String| item.split(" (").next()?.parse().ok();
        self.items.iter().map(digits).collect()
    }

    pub fn is_of_names(&self) -> bool {
        self.items.iter().all(|item| item.starts_with(char::is_uppercase))
    }
}

const MEANS: &str = "by on in at";

/// In tokens.
const LONGEST_ITEM: usize = 9;

pub fn find(tokens: &[Token], text: &str) -> Vec<Run> {
    let (mut runs, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        // A run's first item is short, so a link must be near.
        let Some(link) = tokens[at..].iter().position(|token| {
            matches!(
                &*token.lower,
                "," | ";" | "&" | "and" | "or" | "to" | "through" | "thru" | "until" | "till"
            )
        }) else {
            break;
        };
        at += link.saturating_sub(LONGEST_ITEM);
        let is_link = |token: &&Token| token.is("there's namely either");
        let is_set_off =
            tokens[..at].iter().rev().find(|token| !is_link(token)).is_some_and(|opener| opener.is("( : —"))
                || tokens[..at].last().is_some_and(|last| last.is("namely"));
        let shapes = [Shape::Words, Shape::Names, Shape::Amounts, Shape::Predicates];
        let strict =
            shapes.into_iter().filter_map(|shape| Some((shape, items(tokens, at, shape, is_set_off)?)));
        let free = is_set_off.then(|| free_items(tokens, at)).flatten().map(|items| (Shape::Free, items));
        // The most items win, then the most words, and then the stricter shape.
        let best =
            free.into_iter().chain(strict).max_by_key(|(_, items)| (items.len(), items[items.len() - 1].end));
        let run = best.map(|(shape, items)| build(tokens, text, shape, &items));
        let run = run.filter(|run| {
            run.items.iter().all_unique()
                && run.items.iter().all(|item| !item.is_empty() && !item.starts_with("etc"))
        });
        let range = || {
            let (end, items, noun) = range::at(tokens, at)?;
            Some(Run {
                tokens: at..end,
                shape: Shape::Range,
                items,
                is_set_off,
                is_choice: false,
                noun,
                sexes: Vec::new(),
            })
        };
        match range().or(run) {
            Some(run) => {
                at = run.tokens.end;
                runs.push(with_the_first(tokens, Run { is_set_off, ..run }));
            }
            None => at += 1,
        }
    }
    runs
}

/// In "Cathy and two other members (Dan and Elaine)", the run starts at Cathy.
fn with_the_first(tokens: &[Token], mut run: Run) -> Run {
    let is_opening = |at: &usize| {
        matches!(&tokens[*at..run.tokens.start], [first, and, count, other, ..]
            if first.is_capital() && and.is("and") && count.cardinal() == Some(run.items.len()) && other.is("other others"))
    };
    let opening = (run.tokens.start.saturating_sub(8)..run.tokens.start).find(is_opening);
    if let Some(at) = opening.filter(|_| run.is_of_names() && run.sexes.is_empty()) {
        run.tokens.start = at;
        run.items.insert(0, tokens[at].text.into());
    }
    run
}

/// Items of one shape, with commas between them and "and" or "or" before the last.
fn items(tokens: &[Token], start: usize, shape: Shape, is_set_off: bool) -> Option<Vec<Range<usize>>> {
    let is = |at: usize, words| tokens.get(at).is_some_and(|token| token.is(words));
    let item = |at: usize, place: usize| {
        let len = match shape {
            Shape::Predicates => predicate(&tokens[at..], place),
            Shape::Amounts => amount(&tokens[at..]),
            Shape::Names => name(&tokens[at..], at == 0),
            _ => words(&tokens[at..], place == 0 && !is_set_off),
        };
        (len > 0).then_some(at..at + len)
    };
    let mut found = vec![item(start, 0)?];
    // "By bus, by train or on foot"
    let mut is_led = shape == Shape::Words && start > 0 && is(start - 1, MEANS);
    while found.len() <= 2 * MAX_SIZE {
        let end = found[found.len() - 1].end;
        let comma = usize::from(is(end, ",") || shape == Shape::Predicates && is(end, ";"));
        let joiner = usize::from(is(end + comma, "and or &"));
        let next = end + comma + joiner;
        is_led = is_led
            && tokens.get(next).is_some_and(|next| next.is(MEANS))
            && (found.len() > 1 || comma == 1 && tokens[next].lower == tokens[start - 1].lower);
        match (comma + joiner > 0).then(|| item(next + usize::from(is_led), found.len())).flatten() {
            // "Ana, and Ben" is two clauses.
            Some(_) if comma + joiner == 2 && found.len() == 1 && shape != Shape::Predicates => return None,
            Some(last) if joiner == 1 => {
                found.push(last);
                if shape == Shape::Words && starts_too_soon(tokens, &found) {
                    return None;
                }
                return Some(trimmed(tokens, found, shape));
            }
            Some(next) => found.push(next),
            None => break,
        }
    }
    let is_closed = tokens.get(found[found.len() - 1].end).is_none_or(Token::is_boundary);
    let is_plain = is_set_off && is_closed
        || shape != Shape::Words && found.len() > 2 && (is_closed || shape != Shape::Names)
        || found.len() > 3 && shape == Shape::Names;
    (found.len() > 1 && is_plain && !(shape == Shape::Words && starts_too_soon(tokens, &found)))
        .then_some(found)
}

/// Whether the first item is the noun for the rest: "three men, Carl, Doug and Ed", "her nephews Julian and Kevin".
fn starts_too_soon(tokens: &[Token], items: &[Range<usize>]) -> bool {
    let is_capital = |item: &Range<usize>| {
        tokens[item.clone()].iter().find(|token| token.is_content()).is_some_and(Token::is_capital)
    };
    let before = &tokens[..items[0].start];
    let is_counted = before
        .iter()
        .rev()
        .take(2)
        .take_while(|token| token.is_content())
        .any(|token| token.has(Class::CARDINAL) && !token.is("one"));
    // "One thing, a lamp, a rug or a vase"
    let has_article = |item: &Range<usize>| tokens[item.start].has(Class::ARTICLE);
    let is_general = before
        .iter()
        .rev()
        .take(2)
        .take_while(|token| token.is_word())
        .any(|token| token.is("one some any different"))
        && !has_article(&items[0])
        && items[1..].iter().all(has_article);
    // "The three parts in the play, the ghost, the queen and the king"
    let is_extra = before.last().is_some_and(|last| last.has(Class::PREPOSITION))
        && before.iter().rev().take(5).any(|token| token.cardinal() == Some(items.len() - 1));
    let is_idiom = tokens[items[0].clone()].last().is_some_and(|last| last.is("order"));
    // "A band, playing drums, bass and guitar"
    let acts = |item: &Range<usize>| {
        item.len() > 1
            && tokens[item.start].has(Class::INFLECTED)
            && tokens[item.start].lower.ends_with("ing")
    };
    let is_clause = has_article(&items[0])
        && items.len() > 3
        && acts(&items[1])
        && !items[2..].iter().any(|item| acts(item) || has_article(item));
    // "The subjects of French, Latin and physics"
    let has_of = |item: &Range<usize>| {
        tokens[item.clone()].windows(2).any(|pair| pair[0].has(Class::PLURAL) && pair[1].is("of"))
    };
    // "One kind of fruit, apples, plums or pears"
    let is_kind = matches!(before, [.., kind, of] if kind.is("kind type sort variety") && of.is("of"));
    is_general
        || is_kind
        || has_of(&items[0]) && !items[1..].iter().any(has_of)
        || is_clause
        || is_extra
        || is_idiom
        || is_counted && tokens[items[0].end - 1].has(Class::PLURAL)
        || !is_capital(&items[0])
            && items[1..].iter().all(|item| is_capital(item) || tokens[item.end - 1].is_capital())
}

/// The first and last items may have taken in a verb, which shows as a word more than the rest have.
fn trimmed(tokens: &[Token], mut items: Vec<Range<usize>>, shape: Shape) -> Vec<Range<usize>> {
    let last = items.len() - 1;
    let is_open = tokens.get(items[last].end).is_some_and(|next| next.is_word());
    let bare = |item: &Range<usize>| item.len() - usize::from(tokens[item.start].has(Class::ARTICLE));
    let most = items[..last].iter().map(bare).max().unwrap_or(1);
    let are_names = items[..last].iter().all(|item| tokens[item.end - 1].is_capital());
    while shape == Shape::Words
        && bare(&items[last]) > most
        && (is_open
            && (tokens[items[last].end - 1].has(Class::VERB)
                || are_names && !tokens[items[last].end - 1].is_capital())
            || tokens[items[last].end - 1].has(Class::PARTICIPLE | Class::PAST))
    {
        items[last].end -= 1;
    }
    items
}

/// The items between a bracket, dash or colon and the next, if each could be a value.
fn free_items(tokens: &[Token], start: usize) -> Option<Vec<Range<usize>>> {
    let end = start + tokens[start..].iter().take_while(|token| !token.is_boundary()).count();
    let mut items = Vec::new();
    for chunk in tokens[start..end].split(|token| token.is(",")) {
        let from = items.last().map_or(start, |last: &Range<usize>| last.end + 1);
        items.push(from..from + chunk.len());
    }
    let is_remark = |item: &Range<usize>| {
        tokens[item.clone()].first().is_none_or(|first| {
            first.has(Class::GRAMMAR) && !first.is_capital() && !first.is("a an the and or")
        })
    };
    items.truncate(items.iter().position(is_remark).unwrap_or(items.len()));
    let last = items.pop()?;
    match tokens[last.clone()].iter().position(|token| token.is("and or &")) {
        Some(0) => items.push(last.start + 1..last.end),
        Some(at) => items.extend([last.start..last.start + at, last.start + at + 1..last.end]),
        None => items.push(last),
    }
    let is_value = |item: &Range<usize>| {
        let words = &tokens[item.clone()];
        let is_clause = |token: &Token| {
            !token.is_capital()
                && token.has(Class::FINITE | Class::PRONOUN | Class::RELATIVE | Class::PARTICLE)
        };
        (1..8).contains(&words.len())
            && !words.iter().any(is_clause)
            && !words[0].is("and or")
            && (0..words.len()).all(|at| range::at(words, at).is_none())
            && (!words[0].has(Class::CARDINAL) || words[0].is_capital() || words.len() == 1)
    };
    // In "flights 1, 2 and 3", the noun is no part of the first item.
    if items[0].len() > 1
        && items[1..].iter().all(|item| item.len() == 1)
        && tokens[items[0].start].has(Class::PLURAL)
        && tokens[items[0].end - 1].is_amount()
    {
        return None;
    }
    // The last item may run on into its sentence, unless a bracket or dash closes it.
    let longest = items[..items.len() - 1].iter().map(Range::len).max()?;
    let is_closed = tokens.get(end).is_some_and(|next| next.lower == ")" || next.lower == DASH);
    let runs_on = |last: &Range<usize>| {
        last.len() > longest
            && tokens[last.start + 1..last.end]
                .iter()
                .any(|token| token.has(Class::PREPOSITION | Class::INFLECTED) && !token.is("of"))
    };
    (items.iter().all(is_value) && (is_closed || !runs_on(&items[items.len() - 1]))).then_some(items)
}

fn build(tokens: &[Token], text: &str, shape: Shape, ranges: &[Range<usize>]) -> Run {
    let mut sexes = Vec::new();
    let mut items = ranges.iter().map(|range| &tokens[range.clone()]).collect_vec();
    for item in &mut items {
        if let [name @ .., _, sex, close] = item
            && close.is(")")
        {
            sexes.extend(sex.lower.chars().next());
            *item = name;
        }
        if shape == Shape::Predicates {
            *item = object(item, &tokens[ranges[1].clone()]);
        } else if let [first, rest @ ..] = item
            && !rest.is_empty()
            && first.is("a an the some")
            && (first.text != "The" || ranges[0].start == 0)
        {
            *item = rest;
        }
    }
    let last_word = |item: &&[Token]| {
        item.last().filter(|word| item.len() > 1 && !word.is_capital()).map(|word| word.lower.to_string())
    };
    let is_worded = matches!(shape, Shape::Words | Shape::Free)
        && !items.iter().any(|item| item.first().is_none_or(Token::is_amount));
    let noun = items.iter().map(last_word).all_equal_value().ok().flatten().filter(|_| is_worded);
    // "Red, blue and pink hats".
    let (last, most) = (items[items.len() - 1], &items[..items.len() - 1]);
    let is_adjective = |item: &&[Token]| matches!(item, [only] if !only.has(Class::PLURAL));
    let trailing = last.get(1).filter(|noun| {
        shape == Shape::Words
            && last.len() == 2
            && noun.has(Class::PLURAL)
            && !last[0].has(Class::PARTICIPLE)
            && most.iter().all(is_adjective)
            && !tokens[ranges[0].start].has(Class::ARTICLE)
    });
    let noun = noun.or(trailing.map(|noun| noun.lower.to_string()));
    let unit = items[items.len() - 1].get(1..).unwrap_or(&[]);
    let shares_unit = shape == Shape::Amounts && items[..items.len() - 1].iter().all(|item| item.len() == 1);
    let spell = |item: &&[Token]| match item {
        [number, ..] if shape == Shape::Amounts => {
            range::amount(number, if shares_unit { unit } else { &item[1..] })
        }
        _ => written(&item[..item.len() - usize::from(noun.is_some() && item.len() > 1)], text),
    };
    let (first, last) = (&ranges[0], &ranges[ranges.len() - 1]);
    Run {
        tokens: first.start..last.end,
        shape,
        items: items.iter().map(spell).collect(),
        is_set_off: false,
        is_choice: tokens[..last.start]
            .iter()
            .rfind(|token| !token.is(MEANS))
            .is_some_and(|link| link.is("or")),
        sexes: if sexes.len() == items.len() { sexes } else { Vec::new() },
        noun,
    }
}

/// A predicate without its "one" or "the last one".
fn without_opener<'t, 'a>(item: &'t [Token<'a>]) -> &'t [Token<'a>] {
    &item[if item[0].is("the a") { 2 + usize::from(item[2].is("one")) } else { 1 }..]
}

/// "Pirate" in "one dressed as a pirate".
fn object<'t, 'a>(item: &'t [Token<'a>], second: &[Token]) -> &'t [Token<'a>] {
    let mut rest = without_opener(item);
    // In "one gets to work by bus, one by van", the second shows where the value starts.
    if let Some(link) = without_opener(second).first().filter(|link| link.has(Class::PREPOSITION))
        && let Some(at) = rest[..rest.len() - 1].iter().rposition(|token| token.lower == link.lower)
    {
        rest = &rest[at..];
    }
    if let Some(article) = rest.iter().position(|token| token.is("a an the")) {
        return &rest[article + 1..];
    }
    while let [first, after @ ..] = rest
        && !after.is_empty()
        && (first.has(Class::GRAMMAR | Class::INFLECTED)
            || first.has(Class::PARTICIPLE) && after[0].has(Class::PREPOSITION))
    {
        rest = after;
    }
    rest
}
