//! What a text declares: its lists, the layout of its places, and its groups.
//!
//! Lists that are set out become `values`. The sentences of the `story` are cut into tokens, in which `phrases`
//! and each `run` of `item`s are found. From those, `gather` makes lists and `groups` makes groups, `layout` and
//! `order` settle the places, and a `gloss` defines a word. Each of them marks the words that it took, so `account`
//! can tell which sentences say nothing more.

mod account;
mod candidate;
mod complete;
mod ends;
mod gather;
mod gloss;
mod groups;
mod item;
mod layout;
mod model;
mod naming;
mod order;
mod outline;
mod phrases;
mod range;
mod refuse;
mod rows;
mod run;
mod size;
mod story;
#[cfg(test)]
mod tests;
mod token;
mod values;

use itertools::Itertools;

pub use model::{Declaration, Group, Kind, Places, Scene};
pub use outline::{Outline, outline};

use super::document::{self, Form, Line, Listing, Marker, Statement};
use super::error::{Error, Span, did_you_mean, quote};
use crate::puzzle::{Category, List, MAX_SIZE, Value};
use layout::Layout;
use story::{Role, Sentence, Values};

/// The scene, and the statements in order. A list that is set out on lines of its own is no statement.
/// The scene has at least one list, and they are all of one length.
pub fn read(text: &str) -> Result<(Scene, Vec<Statement>), Vec<Error>> {
    let mut lines = document::lines(text);
    if lines.is_empty() {
        let help = "`zebra show` prints a puzzle to start from".into();
        return Err(Error::whole("the puzzle is empty").help([help]).into());
    }
    refuse::lost_line_ends(text, &lines)?;
    let follows = take_follows(&mut lines);
    let stated = size::stated_houses(text, &lines)?;
    let listings = document::listings(text, &lines, stated);
    let mut statements = document::statements(text, &lines, &listings);
    refuse::other_language(text, &statements)?;
    values::check_sizes(text, &listings, stated)?;

    let is_set_out = !listings.is_empty();
    if !is_set_out {
        refuse::all_capitals(text)?;
    }
    let mut scene = set_out(text, &lines, &listings, stated)?;
    let counted_from = take_counted_from(text, &mut statements, &mut scene);
    let mut values = Values::of(&scene.lists);
    let mut sentences = story::sentences(text, &statements, is_set_out);
    sentences.extend(headings(text, &listings));
    sentences.iter_mut().for_each(account::take_plain_words);
    let numbering = gather::lists(text, &mut sentences, &mut scene, &mut values)?;
    groups::read(&mut sentences, &mut scene, &values);
    let size =
        |scene: &Scene| scene.lists.first().map(|list| list.values.len()).or(scene.houses).unwrap_or(0);
    // A puzzle of another kind is refused as that, before any lists are made up for it.
    refuse::other_games(text, &sentences, &values, is_set_out, size(&scene))?;
    let had_lists = !scene.lists.is_empty();
    complete::lists(text, &statements, &mut sentences, &mut scene, &mut values, is_set_out)?;
    if !had_lists {
        groups::read(&mut sentences, &mut scene, &values);
    }

    let size = size(&scene);
    let mut layout = Layout::read(&mut sentences, &values, &numbering, size)?;
    if stated.is_some() {
        layout.state(Kind::Row);
        layout.places.noun.get_or_insert("house".into());
    }
    order::check_counts(&sentences, &values, size, is_set_out)?;
    account::declare(text, &sentences, &mut statements, &mut scene, &values, is_set_out);
    for heading in sentences.iter().filter(|sentence| sentence.role == Role::Heading) {
        check_heading(heading, &scene.lists[heading.of])?;
    }

    if let Some((line, name)) = follows {
        scene.follows = Some(category(&scene.lists, name, Span::of(name, text))?);
        scene.declared.push((Span::of(line, text), Declaration::Scene));
    }
    // Exact notation that states its houses means just what it says.
    let is_exact = |statement: &Statement| statement.form == Form::Exact;
    let is_declared = |statement: &Statement| scene.declared.iter().any(|(span, _)| *span == statement.span);
    let is_literal = stated.is_some()
        && (statements.iter().any(is_exact)
            || statements.iter().all(|statement| statement.form != Form::English || is_declared(statement)));
    let (ground, stated_follows) = (layout.ground, scene.follows);
    scene.follows = scene.follows.or_else(|| order::numbering_list(&scene.lists, stated.is_some()));
    order::settle(text, &statements, layout, &numbering, &mut scene)?;
    if is_literal {
        scene.follows = stated_follows;
    } else {
        order::add_floors(text, ground, &mut scene, &mut values)?;
    }
    if let Some(places) = scene.places.as_mut().filter(|_| stated.is_some()) {
        places.is_numbered |= counted_from.is_none() && (is_literal || places.kind != Kind::Circle);
    }
    scene.counted_from = counted_from.map(|name| value(&scene.lists, name.text(text), name)).transpose()?;
    if !is_set_out {
        refuse::lone_list(text, &statements, &scene, &values)?;
    }
    scene.has_marked_clues = statements.iter().any(|statement| statement.among_clues);
    scene.declared.sort_by_key(|(span, _)| span.start);
    Ok((scene, statements))
}

fn set_out(
    text: &str,
    lines: &[Line],
    listings: &[Listing],
    houses: Option<usize>,
) -> Result<Scene, Vec<Error>> {
    let span = |listing: &Listing| {
        Span::of(lines[listing.lines.start].body, text).to(Span::of(lines[listing.lines.end - 1].body, text))
    };
    Ok(Scene {
        lists: values::build(text, listings)?,
        intros: listings.iter().map(|listing| values::spelling(listing.heading)).collect(),
        declared: listings.iter().map(span).dedup().map(|span| (span, Declaration::List)).collect(),
        houses,
        ..Scene::default()
    })
}

/// A heading that is a sentence may set the scene too: "Five friends sit round a table".
fn headings<'a>(text: &'a str, listings: &[Listing<'a>]) -> Vec<Sentence<'a>> {
    let is_long =
        |listing: &Listing| !listing.heading.starts_with('"') && listing.heading.split(' ').nth(2).is_some();
    let long = listings.iter().enumerate().filter(|(_, listing)| is_long(listing));
    long.map(|(at, listing)| Sentence::new(text, at, Span::of(listing.heading, text), Role::Heading))
        .collect()
}

/// "From left to right: Ana, Ben, Cleo" gives the order away, which a list cannot do.
fn check_heading(heading: &Sentence, list: &List) -> Result<(), Error> {
    let is_numbers = list.values.iter().all(|value| value.contains(|c: char| c.is_ascii_digit()));
    let is_directed =
        ends::find(&heading.tokens, list.values.len()).iter().any(|ends| ends.words.contains(&"left".into()));
    if is_directed
        && !is_numbers
        && !heading.says(phrases::Says::Unordered)
        && !heading.says(phrases::Says::Numbered)
    {
        let help = "list the values under a plain heading, and give their order in clues".into();
        return Err(
            Error::at(heading.span, "this heading seems to give the order of its values").help([help])
        );
    }
    Ok(())
}

/// Takes out the line "Rows follow Price.", and returns it with its category's name.
fn take_follows<'a>(lines: &mut Vec<Line<'a>>) -> Option<(&'a str, &'a str)> {
    const START: &str = "rows follow ";
    let is_it =
        |line: &Line| line.body.get(..START.len()).is_some_and(|start| start.eq_ignore_ascii_case(START));
    let line = lines.remove(lines.iter().position(is_it)?).body;
    let name = &line[START.len()..];
    Some((line, name.strip_suffix('.').unwrap_or(name).trim()))
}

/// Cuts the name off "There are 6 houses in a circle, counted from Ana.", and returns where it stands.
fn take_counted_from(text: &str, statements: &mut [Statement], scene: &mut Scene) -> Option<Span> {
    const LINK: &str = " in a circle, counted from ";
    let (statement, link) =
        statements.iter_mut().filter(|statement| statement.marker == Marker::None).find_map(|statement| {
            let link = statement.span.text(text).find(LINK).filter(|_| scene.houses.is_some())?;
            let link = statement.span.start + link;
            Some((statement, link))
        })?;
    let name = text[link + LINK.len()..].lines().next()?.trim_end();
    let name = Span::of(name.strip_suffix('.').unwrap_or(name), text);
    scene.declared.push((statement.span, Declaration::Scene));
    statement.form = Form::English;
    statement.sentences = vec![Span::new(statement.span.start, link + " in a circle".len())];
    Some(name)
}

fn category(lists: &[List], name: &str, span: Span) -> Result<Category, Error> {
    let (name, names) = (values::spelling(name), || lists.iter().map(|list| list.name.as_str()));
    let missing =
        || Error::at(span, format!("{} is not a category", quote(&name))).help(did_you_mean(&name, names()));
    names()
        .position(|listed| listed.to_lowercase() == name.to_lowercase())
        .map(Category::at)
        .ok_or_else(missing)
}

/// The value that exact notation calls by this name.
fn value(lists: &[List], name: &str, span: Span) -> Result<Value, Error> {
    let puzzle = crate::puzzle::Puzzle::with_lists(lists.to_vec());
    let is_it = |value: &Value| {
        puzzle.notation().value(*value) == name || puzzle.name(*value).eq_ignore_ascii_case(name)
    };
    let found = (!lists.is_empty()).then(|| puzzle.values().filter(is_it).exactly_one().ok()).flatten();
    found.ok_or_else(|| Error::at(span, format!("{} is not a listed value, or is in two lists", quote(name))))
}

/// Lists, the one that the rows follow, and the lines that are in no list.
type Listed<'a> = (Vec<List>, Option<Category>, Vec<Line<'a>>);

/// Reads only the lists of a text. They may be of any lengths.
pub fn lists(text: &str) -> Result<Listed<'_>, Vec<Error>> {
    let mut lines = document::lines(text);
    let follows = take_follows(&mut lines);
    let listings =
        document::candidates(text, &lines, None).into_iter().filter(document::is_clear).collect_vec();
    if listings.is_empty() {
        let help = "write one list a line, such as `Name: Ana, Ben, Cleo`".into();
        return Err(Error::whole("there is no list of values here").help([help]).into());
    }
    let is_listed = |at: usize| listings.iter().any(|listing| listing.lines.contains(&at));
    let rest = (0..lines.len()).filter(|&at| !is_listed(at)).map(|at| lines[at]).collect();
    let lists = values::build(text, &listings)?;
    if let Some(item) =
        listings.iter().flat_map(|listing| &listing.items).duplicates_by(|item| item.to_lowercase()).next()
    {
        return Err(Error::at(Span::of(item, text), format!("{} is in two lists", quote(item))).into());
    }
    if listings.len() > MAX_SIZE {
        values::check_sizes(text, &listings, None)?;
    }
    let follows = follows.map(|(_, name)| category(&lists, name, Span::of(name, text))).transpose()?;
    Ok((lists, follows, rest))
}
