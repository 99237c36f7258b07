//! Settles whether the puzzle has places, and which list, if any, is those places.

use std::cell::LazyCell;

use itertools::Itertools;

use super::layout::Layout;
use super::model::{Kind, Places, Scene};
use super::naming::{free, is_called};
use super::story::whole;
use super::story_lists::Numbering;
use crate::puzzle::{Category, List, MAX_SIZE, Number};
use crate::read::document::{Form, Statement};
use crate::read::error::Error;
use crate::read::grammar::Node;
use crate::read::lexicon::amount::{self, Amount};
use crate::read::lexicon::dictionary::{RELATES, TIME, look_up};
use crate::read::lexicon::token::{Token, Tokens, tokens_in, tokens_of};
use crate::read::text::letters::has_word;

/// Sets the scene's `places`, and `follows` unless the text states it.
pub fn settle(
    text: &str,
    statements: &[Statement],
    layout: Layout,
    numbering: &Numbering,
    scene: &mut Scene,
) -> Result<(), Error> {
    let is_fact = |statement: &&Statement| {
        statement.form == Form::English && !statement.before_lists && !scene.declares(statement.span)
    };
    let facts = LazyCell::new(|| {
        statements.iter().filter(is_fact).flat_map(|fact| tokens_in(text, fact.span)).collect_vec()
    });
    let has = |words| facts.has_word(words);
    let is_sided =
        |words: &[Token]| words[1].is("left right") && (words[0].is("the 's his her") || words[2].is("of"));
    let has_sides = || has("leftmost rightmost") || facts.windows(3).any(is_sided);
    let Places { noun, is_numbered, .. } = &layout.places;
    let is_named = |list: &List| noun.as_ref().is_some_and(|noun| is_called(list, noun));
    // A queue in the story of a grid puzzle is mere scenery, unless a clue speaks of it. So are "three positions"
    // that a list names one by one.
    let is_scenery = || {
        let is_placing =
            |word: &Token| word.is_place() || word.has(RELATES) && !word.is("than") || word.is_ordinal();
        let is_listed = layout.kind() == Some(Kind::Row) && scene.lists.iter().any(is_named) && !has_sides();
        let is_unused = || scene.houses.is_none() && !facts.iter().any(is_placing);
        scene.lists.iter().any(|list| amounts(list).is_some()) && (is_listed || is_unused())
    };
    let stated = layout.kind().filter(|_| *is_numbered || !is_scenery());
    let is_faced = || has("across opposite") && !has("side sides diagonally end ends head");
    let is_round = stated.is_none() && layout.has_table && is_faced();
    let is_timed =
        numbering.times.is_some() || noun.as_ref().is_some_and(|noun| look_up(noun).traits & TIME != 0);
    let numbered = if is_timed { Kind::Sequence } else { Kind::Row };
    let numbered = (*is_numbered || numbering.times.is_some()).then_some(numbered);
    // Places that are only counted stand in a row if the clues put them in any order.
    let counted = || noun.as_ref().filter(|_| has_sides()).map(|_| Kind::Row);
    // What "the first floor" is depends on whether there is a ground floor, so that is never left to the clues.
    let is_listed = scene.lists.iter().flat_map(|list| &list.values).any(|value| has_word(value, "ground"));
    let mut english = statements.iter().filter(|statement| statement.form != Form::Exact);
    let has_ground = english.any(|own| own.whole().text(text).contains("ground floor")) && !is_listed;
    let told = stated.or(is_round.then_some(Kind::Circle)).or(has_ground.then_some(Kind::Floors));
    let mut kind = told.or(numbered).or_else(counted);
    let is_unclear = matches!(kind, Some(Kind::Rows(_))) && layout.places.turned_row.is_none();
    if let Some(span) = layout.faces(Node::Mutual).filter(|_| is_unclear && has_sides()) {
        let why = "the rows face each other, so it is not clear whose left and right the clues mean";
        return Err(Error::at(span, why));
    }
    if let Some(span) = layout.faces(Node::Outward).filter(|_| kind != Some(Kind::Circle)) {
        return Err(Error::at(span, "facing outward is read only in a circle"));
    }
    let is_temporal = matches!(kind, Some(Kind::Race | Kind::Sequence));
    let are_places = |(at, list): (usize, &List)| {
        let is_time = |own: &Amount| {
            own.is_moment() || own.kind == amount::Kind::Ordinal || has_word(&list.name, "year years")
        };
        let amounts = (is_temporal || is_named(list)).then(|| amounts(list))??;
        let rises = amounts.is_sorted_by(|a, b| a.size < b.size);
        (is_named(list) || amounts.iter().all(is_time)).then_some(rises.then_some(Category::at(at)))
    };
    let own = scene.lists.iter().enumerate().find_map(are_places);
    // "Rated from 1 (best) to 3 (worst)" is said of the list Rating.
    let is_spoken_of = |list: &List| {
        let story = statements.iter().filter(|statement| scene.declares(statement.span));
        let mut story = story.flat_map(|own| tokens_in(text, own.span));
        let heading = tokens_of(&list.name);
        list.values.iter().zip(1..).all(|(value, number): (_, usize)| value.parse() == Ok(number))
            && story.any(|word| heading.iter().any(|own| own.root() == word.root()))
    };
    let is_anchored = noun.is_none() && *is_numbered && kind == Some(Kind::Floors)
        || layout.places.ends.is_some() && is_temporal;
    let rising = own
        .flatten()
        .or_else(|| is_anchored.then(|| scene.lists.iter().position(is_spoken_of))?.map(Category::at));
    let follows = numbering.places.or(numbering.times.filter(|_| is_temporal)).or(rising);
    // A list of times gives the order by itself.
    if follows.is_none() && own.is_some() && !is_numbered {
        kind = None;
    }
    scene.notes.extend(is_round.then(|| "the four were taken to sit one on each side of the table".into()));
    scene.follows = scene.follows.or(follows);
    scene.places = kind.map(|kind| Places { kind, ..layout.places });
    Ok(())
}

/// The number, the time or the day in each value.
pub fn amounts(list: &List) -> Option<Vec<Amount>> {
    let amount = |value: &String| {
        let tokens = tokens_of(value);
        let own = |at: usize| Amount::read(&tokens[at..]).map(|found| found.0).or(Amount::named(&tokens[at]));
        (0..tokens.len()).find_map(own).or(has_word(value, "ground").then_some(Amount::plain(Number::ZERO)))
    };
    list.values.iter().map(amount).collect()
}

/// The list that only numbers the places: "Seat: 1, 2, 3". Beside stated houses, a "Place" is a rank.
pub fn numbering_list(lists: &[List], has_houses: bool) -> Option<Category> {
    let is_numbering = |list: &List| {
        let counts = |(value, number): (&String, usize)| {
            let tokens = tokens_of(value);
            (0..tokens.len()).filter_map(|at| whole(&tokens[at..])).eq([number])
        };
        let is_place = |word: &Token| {
            word.is_place() && !word.is_form_of("rank level box round turn")
                || word.is_form_of("number order address")
        };
        (list.values[0].contains('1') || has_word(&list.values[0], "one first"))
            && list.values.iter().zip(1..).all(counts)
            && [&list.name, &list.values[0]].into_iter().any(|words| tokens_of(words).iter().any(is_place))
            && !(has_houses && has_word(&list.name, "rank ranking place places placing finish"))
    };
    lists.iter().position(is_numbering).map(Category::at)
}

/// Above a ground floor, the floors' numbers are not those of the rows, so they become a list.
pub fn add_floors(text: &str, ground: Option<usize>, scene: &mut Scene) -> Result<(), Error> {
    let Some(places) = scene.places.as_ref().filter(|places| places.kind == Kind::Floors) else {
        return Ok(());
    };
    let (tokens, size) = (tokens_of(text), scene.size());
    let floors = || tokens.iter().positions(|token| token.is("floor floors storey")).filter(|&at| at > 1);
    let mention = floors().map(|at| &tokens[at - 1]).find(|word| word.is("ground"));
    let number = |at: usize| {
        let is_ordinal = |start: &usize| {
            Amount::read(&tokens[*start..at])
                .is_some_and(|(own, length)| own.kind == amount::Kind::Ordinal && start + length == at)
        };
        whole(&tokens[(at - 2..at).find(is_ordinal).unwrap_or(at + 1)..])
    };
    let is_open = ground.is_none()
        && !places.is_numbered
        && mention.is_some()
        && floors().filter_map(number).max().is_some_and(|top| top < size);
    if scene.follows.is_none() && (ground == Some(0) || is_open) && scene.lists.len() < MAX_SIZE {
        let (name, span) = (free(["Floor"], &scene.lists), mention.map(|word| word.span).unwrap_or_default());
        scene.follows =
            Some(scene.add(name, (0..size).map(|at| at.to_string()).collect(), "floor".into(), span)?);
        let note = "the first floor was taken to be the one above the ground floor";
        scene.notes.extend(is_open.then(|| note.into()));
    }
    let from_zero = scene.follows.filter(|floors| scene.lists[floors.index()].values[0] == "0");
    scene.aliases.extend(from_zero.map(|floors| ("ground".into(), floors.value(0))));
    Ok(())
}
