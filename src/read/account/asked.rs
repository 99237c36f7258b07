//! Reads a question, and the options of a multiple choice.

use std::ops::Range;

use itertools::Itertools;

use super::refusal;
use super::sentence::{Meaning, Passage, Read, Reader, Reading, together};
use crate::puzzle::{Claim, Formula, Lettered, Query, Select, Test};
use crate::read::document::Statement;
use crate::read::draft::Usual;
use crate::read::error::{Error, Span, quote};
use crate::read::grammar::{Node, Tree};
use crate::read::ground::licence::Word;
use crate::read::ground::logic::Logic;
use crate::read::ground::lower::Lowering;
use crate::read::ground::option::phrase_of;
use crate::read::ground::question::test;
use crate::read::ground::state::{Ground, Memory};
use crate::read::lexicon::lattice::Lattice;
use crate::read::lexicon::token::{Token, tokens_in, tokens_of};
use crate::read::setting::scale::Axis;

/// What one part of a multiple choice gives.
#[derive(Clone, PartialEq)]
enum Part {
    Formula(Formula),
    Candidates(Axis, Select),
    Claim(Claim),
    /// "None of these".
    Rest,
}

impl Meaning for Part {}

impl Meaning for Vec<(String, Query)> {}

/// The tokens of a question and its options, with a bar before each option.
pub fn tokens(text: &str, statement: &Statement) -> Vec<Token> {
    let mut tokens = tokens_in(text, statement.span);
    for &(_, span) in &statement.options {
        tokens.extend(
            tokens_of("|").into_iter().map(|bar| Token { span: Span::new(span.start, span.start), ..bar }),
        );
        tokens.extend(tokens_in(text, span));
    }
    tokens
}

/// The questions in a sentence. A doubt is taken in its usual reading, as an assumption, or else is an error.
pub fn plain(
    reader: &mut Reader,
    lattice: &Lattice,
    lowering: Lowering,
) -> Result<Read<Vec<(String, Query)>>, Error> {
    if lattice.tokens.is_empty() {
        return Err(Error::whole("the question is empty"));
    }
    let mut read =
        reader.read(&Passage::whole(lattice, &Memory::default()), "Questions", &|ground, tree| {
            ground.questions(tree, lowering)
        })?;
    let is_settled = read.readings.iter().map(|reading| &reading.meaning).all_equal();
    for (doubt, pick) in read.readings[0].given.iter().filter(|_| !is_settled) {
        if doubt.usual == Usual::Neither || doubt.family == Some("sex") {
            let readings = if doubt.readings[0].is_empty() {
                "more than one thing".into()
            } else {
                doubt.readings.join(" or ")
            };
            let message = format!("{} can mean {readings}", quote(&doubt.phrase));
            return Err(Error::at(doubt.span, message).help(["say which is meant"]));
        }
        read.assumptions.push(doubt.assumption(*pick));
    }
    Ok(read)
}

pub fn choice(
    reader: &mut Reader,
    lattice: &Lattice,
    statement: &Statement,
    lowering: Lowering,
) -> Result<Read<Query>, Error> {
    let bars = lattice.tokens.iter().positions(|token| token.span.start == token.span.end).collect_vec();
    let ends = bars.iter().copied().skip(1).chain([lattice.tokens.len()]);
    let options = bars.iter().zip(ends).map(|(bar, end)| bar + 1..end).collect_vec();
    let earlier = Memory::default();
    let stem = Passage { lattice, words: 0..bars[0], earlier: &earlier };
    let leaf = |op| Tree { op, args: Vec::new(), words: 0..1, sense: 0 };
    let (mut stems, mut reach) =
        (vec![Tree { args: vec![leaf(Node::Statement), leaf(Node::Must)], ..leaf(Node::Choose) }], 0);
    if !stem.words.is_empty() {
        let (trees, furthest) = reader.trees(&stem, "Multiple", 5)?;
        (stems, reach) = (trees.take(8).collect(), furthest);
    }
    let mut error = None;
    for tree in &stems {
        match with_stem(reader, &stem, tree, &options, statement, lowering) {
            Ok(read) => return Ok(read),
            Err(own) => error = error.or(Some(own)),
        }
    }
    Err(error.unwrap_or_else(|| refusal::explain(reader.setting, lattice, stem.words, None, reach)))
}

fn with_stem(
    reader: &mut Reader,
    stem: &Passage,
    tree: &Tree,
    options: &[Range<usize>],
    statement: &Statement,
    lowering: Lowering,
) -> Result<Read<Query>, Error> {
    let (supposed, choice) = if let (Node::Given, [supposed, choice]) = (tree.op, &tree.args[..]) {
        (Some(supposed), choice)
    } else {
        (None, tree)
    };
    let formula = |ground: &mut Ground, tree: &Tree, logic| {
        ground.whole_formula(tree, &logic, lowering).map(Part::Formula)
    };
    let mut parts = Vec::new();
    if let Some(supposed) = supposed {
        let part = Passage { words: supposed.words.clone(), ..stem.clone() };
        parts.push(reader.read(&part, "Supposed", &|ground, tree| {
            ground.sentence(tree).and_then(|logic| formula(ground, tree, logic))
        })?);
    }
    let earlier = parts.first().map_or_else(Memory::default, |part| part.memory.clone());
    let mut axis = None;
    if let Some(candidates) = choice.args.iter().find(|part| part.op == Node::Candidates) {
        let part = Passage { words: candidates.words.clone(), earlier: &earlier, ..stem.clone() };
        let read = reader.read(&part, "Candidates", &|ground, tree| {
            ground.candidates(tree, lowering).map(|(axis, select)| Part::Candidates(axis, select))
        })?;
        axis = if let Part::Candidates(axis, _) = read.readings[0].meaning { Some(axis) } else { None };
        parts.push(read);
    }
    for words in options {
        if words.is_empty() {
            return Err(Error::at(stem.lattice.span(words.start - 1..words.end), "this option is empty"));
        }
        let option = Passage { words: words.clone(), earlier: &earlier, ..stem.clone() };
        let test = choice.args.get(1).map(test).filter(|_| axis.is_none());
        let otherwise = |ground: &mut Ground, tree: &Tree| match tree.op {
            Node::Rest if matches!(test, Some(Test::Must | Test::Holds | Test::Cannot)) => Ok(Part::Rest),
            // Where it is so, no option fits, and the question is left open.
            _ => formula(ground, tree, Logic::Constant(is_denied(choice))),
        };
        if test.is_some()
            && let Ok(read) = reader.read(&option, "Otherwise", &otherwise)
        {
            parts.push(read);
            continue;
        }
        parts.push(reader.read(&option, phrase_of(choice), &|ground, tree| match axis {
            Some(axis) => ground.claim(choice, tree, axis).map(Part::Claim),
            None => ground.option(choice, tree).and_then(|logic| formula(ground, tree, logic)),
        })?);
    }
    let said = words_of_stem(reader, stem, tree, choice, options)?;
    let readings = together(parts.iter().map(|part| &part.readings), statement.span)?;
    let query = |Reading { given, meaning }| Reading {
        given,
        meaning: query(choice, meaning, statement, reader.setting.text),
    };
    let mut all =
        Read { readings: readings.into_iter().map(query).collect(), words: said, ..Read::new(earlier) };
    parts.into_iter().for_each(|part| drop(all.absorb(part)));
    Ok(all)
}

/// The licences of those words of a question that each option completes: "Who *sits left of Ana*?"
fn words_of_stem(
    reader: &mut Reader,
    stem: &Passage,
    tree: &Tree,
    choice: &Tree,
    options: &[Range<usize>],
) -> Result<Vec<Word>, Error> {
    let (Node::Subject | Node::Complement | Node::Many, [_, _, said @ ..]) =
        (choice.args[0].op, &choice.args[..])
    else {
        return Ok(Vec::new());
    };
    let first = Passage { words: options[0].clone(), ..stem.clone() };
    let parses = reader.trees(&first, phrase_of(choice), 5)?.0.take(8).collect_vec();
    let read = reader.read(stem, "Multiple", &|ground, own| {
        let is_read = own == tree && parses.iter().any(|option| ground.option(choice, option).is_ok());
        if is_read { Ok(Part::Rest) } else { ground.misfit(own) }
    })?;
    let start = said
        .iter()
        .flat_map(|said| said.find(&|node| matches!(node.op, Node::Leaf(_))))
        .map(|word| word.words.start)
        .min();
    let start = start.map_or(0, |at| stem.lattice.tokens[at].span.start);
    Ok(read.words.into_iter().filter(|word| word.span.start >= start).collect())
}

/// Whether it asks for the option that is not so.
fn is_denied(choice: &Tree) -> bool {
    choice.args.get(1).is_some_and(|modal| matches!(test(modal), Test::Cannot | Test::CouldBeFalse))
}

/// The parts are any supposition, any candidates, and then the options.
fn query(choice: &Tree, parts: Vec<Part>, statement: &Statement, text: &str) -> Query {
    fn lettered<T>(meanings: Vec<T>, statement: &Statement, text: &str) -> Vec<Lettered<T>> {
        let one = |(meaning, &(letter, span)): (T, &(char, Span))| Lettered {
            letter: letter.into(),
            text: span.words(text),
            meaning,
        };
        meanings.into_iter().zip(&statement.options).map(one).collect()
    }
    let (mut given, mut claims, mut candidates) = (Vec::new(), Vec::new(), None);
    let options = &parts[parts.len() - statement.options.len()..];
    let others = options
        .iter()
        .filter_map(|part| if let Part::Formula(formula) = part { Some(formula.clone()) } else { None })
        .collect_vec();
    for part in parts {
        match part {
            Part::Rest if is_denied(choice) => given.push(Formula::all(others.iter().cloned()).negated()),
            Part::Rest => given.push(Formula::all(others.iter().cloned().map(Formula::negated))),
            Part::Formula(formula) => given.push(formula),
            Part::Claim(claim) => claims.push(claim),
            Part::Candidates(_, select) => candidates = Some(select),
        }
    }
    if let Some(select) = candidates {
        return Query::ChoiceAbout {
            select: Select { given, ..select },
            options: lettered(claims, statement, text),
        };
    }
    let options = lettered(given.split_off(given.len() - statement.options.len()), statement, text);
    match choice.args.get(1) {
        Some(modal) => Query::Choice { given, test: test(modal), options },
        None => Query::ChoiceToSettle { given, options },
    }
}
