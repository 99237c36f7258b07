//! From text to a [`Draft`] of a puzzle, or to errors that say where and why. It never calls a solver.
//!
//! The passes, in order: [`decode`] the bytes; split the `lines`; find the `lists` and their `values`; cut the rest
//! into statements (`layout`); tell clues from story (`sort`); and read the `clues`, as `exact` notation or
//! as `english`.

mod clues;
mod decode;
#[allow(dead_code)]
mod document;
mod draft;
mod english;
mod error;
mod exact;
mod infer;
mod layout;
mod lines;
mod lists;
#[allow(dead_code)]
mod scene;
mod sort;
mod statement;
mod values;

use itertools::Itertools;

pub use decode::{MAX_BYTES, characters, clean, decode, not_text, too_long};
use draft::Meaning;
pub use draft::{Assumption, Doubt, Draft, Fate, SetAside, Variant};
pub use english::is_person_category;
pub use error::{Error, Span, Unread, quote};
pub use values::{is_plain_heading, is_plain_value};

use crate::deadline::Deadline;
use crate::puzzle::{Category, Formula, List, MAX_SIZE, Number, Puzzle, Query, Value};
use clues::{Frame, MAX_CLUES, too_many_clues};
use english::{Dictionary, Reader, Spelt};
use lines::Line;

/// Reading stops at this many errors.
pub const MAX_ERRORS: usize = 20;

/// Reads a text that has been through [`decode`] or [`clean`].
pub fn puzzle(text: &str, deadline: &Deadline) -> Result<Draft, Unread> {
    Dictionary::with(|dictionary| draft(dictionary, text, deadline))
}

fn draft(dictionary: &Dictionary, text: &str, deadline: &Deadline) -> Result<Draft, Unread> {
    let mut lines = lines::split(text);
    if lines.is_empty() {
        return Err(Error::whole("the puzzle is empty")
            .help(["`zebra show` prints a puzzle to start from".into()])
            .into());
    }
    let frame = take_frame(text, &mut lines)?;
    let houses = frame.and_then(exact::Frame::houses).or(stated_houses(dictionary, text, &lines)?);
    let listings = lists::find(text, &lines, houses);
    let mut statements = Vec::new();
    layout::add_statements(text, &lines, &listings, &mut statements);
    deadline.check()?;
    if let Some(extra) = statements.get(MAX_CLUES + 1000) {
        return Err(too_many_clues(extra.span).into());
    }

    let mut notes = Vec::new();
    values::check_sizes(text, &listings, houses)?;
    let mut lists = values::build(text, &listings)?;
    english::lists_in_story(text, &mut statements, houses, &mut lists);
    if lists.is_empty() {
        lists = english::infer_lists(dictionary, text, &statements, houses, &mut notes)?;
    }
    let mut puzzle = Puzzle::with_lists(lists);
    frame.map_or(Ok(()), |frame| frame.apply(text, &mut puzzle))?;
    let mut draft = Draft { notes, ..Draft::from(Puzzle::with_lists(Vec::new())) };
    clues::read(
        dictionary,
        text,
        &statements,
        Frame { puzzle: &puzzle, listings: &listings, houses },
        &mut draft,
        deadline,
    )?;
    (draft.puzzle.lists, draft.puzzle.layout) = (puzzle.lists, puzzle.layout);
    Ok(draft)
}

/// Reads only the lists of a text. They may be of any lengths.
pub fn lists(text: &str) -> Result<Vec<List>, Vec<Error>> {
    let lines = lines::split(text);
    let listings = lists::candidates(text, &lines, None).into_iter().filter(lists::is_clear).collect_vec();
    if listings.is_empty() {
        let help = "write one list a line, such as `Name: Ana, Ben, Cleo`".into();
        return Err(Error::whole("there is no list of values here").help([help]).into());
    }
    let is_listed = |at: usize| listings.iter().any(|listing| listing.lines.contains(&at));
    if let Some(stray) = (0..lines.len()).find(|&at| !is_listed(at) && lines[at].body.contains([',', ':'])) {
        return Err(Error::at(
            Span::of(lines[stray].body, text),
            "this line is not a list such as `Name: Ana, Ben, Cleo`",
        )
        .into());
    }
    let items = listings.iter().flat_map(|listing| &listing.items);
    match (
        values::build(text, &listings)?,
        items.duplicates_by(|item| item.to_lowercase()).next(),
        listings.get(MAX_SIZE),
    ) {
        (_, Some(item), _) => {
            Err(Error::at(Span::of(item, text), format!("{} is in two lists", quote(item))).into())
        }
        (_, _, Some(_)) => values::check_sizes(text, &listings, None).map(|()| Vec::new()),
        (lists, None, None) => Ok(lists),
    }
}

/// Reads a question about a puzzle.
pub fn query(puzzle: &Puzzle, question: &str) -> Result<Query, Error> {
    if exact::looks_exact(question) {
        return exact::question(question, Span::new(0, question.len()), &exact::Names::new(puzzle));
    }
    Dictionary::with(|dictionary| {
        let spelt = Spelt::new(dictionary, puzzle);
        let mut reader = Reader::new(puzzle, &spelt, std::iter::empty());
        let scanned = reader.scan(question, [Span::new(0, question.len())].into_iter(), 0);
        let has_houses = puzzle.follows.is_none() || puzzle.follows == reader.numbering(false);
        reader.prepared(has_houses, puzzle.follows, &[], &[]).question(&scanned.sentence(0))
    })
}

/// Takes out a line such as "Rows follow Price.". A plain line of houses stays, as a sentence like any other.
fn take_frame(text: &str, lines: &mut Vec<Line>) -> Result<Option<exact::Frame>, Error> {
    let frames = lines.iter().map(|line| exact::frame(text, Span::of(line.body, text)));
    let found =
        frames.enumerate().find(|(_, frame)| !matches!(frame, None | Some(Ok(exact::Frame::Line { .. }))));
    found.and_then(|(at, frame)| frame.inspect(|_| _ = lines.remove(at))).transpose()
}

/// Reads one sentence about a puzzle, in English or in exact notation. It must have one meaning.
pub fn fact(puzzle: &Puzzle, sentence: &str) -> Result<Formula, Error> {
    let span = Span::new(0, sentence.len());
    exact::read(sentence, span, &exact::Names::new(puzzle)).or_else(|_| {
        Dictionary::with(|dictionary| {
            let spelt = Spelt::new(dictionary, puzzle);
            let mut reader = Reader::new(puzzle, &spelt, std::iter::empty());
            let scanned = reader.scan(sentence, [span].into_iter(), 0);
            let reader = reader.prepared(puzzle.follows.is_none(), puzzle.follows, &[], &[]);
            match reader.clue(&scanned.sentence(0), &mut english::Resolved::default(), &mut Vec::new())? {
                Meaning::Sure(formula) => Ok(formula),
                Meaning::Open(_) => Err(Error::at(span, "this has more than one meaning")),
            }
        })
    })
}

/// Matches written words to a puzzle's listed values.
pub struct Matcher<'a>(&'a Puzzle);

impl<'a> Matcher<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self(puzzle)
    }

    /// The one value of the category that the whole of `words` names.
    pub fn value(&self, words: &str, category: Category) -> Option<Value> {
        let letters = |text: &str| text.to_lowercase().replace([' ', '_', ','], "");
        self.0
            .values_of(category)
            .filter(|&value| letters(self.0.name(value)) == letters(words))
            .exactly_one()
            .ok()
    }
}

/// The number in "There are 5 houses".
fn stated_houses(dictionary: &Dictionary, text: &str, lines: &[Line]) -> Result<Option<usize>, Error> {
    let (mut stated, mut lines) = (None, lines.iter().map(|line| Span::of(line.body, text)).peekable());
    let lower = text.to_ascii_lowercase();
    let starts = lower.match_indices("there").map(|(at, _)| at);
    for at in starts.filter(|&at| !text[..at].ends_with(char::is_alphabetic)) {
        while lines.next_if(|line| line.end <= at).is_some() {}
        let rest = lines.peek().filter(|line| line.start <= at).map(|line| Span::new(at, line.end));
        let Some((number, span)) = rest.and_then(|rest| english::stated_houses(dictionary, text, rest))
        else {
            continue;
        };
        // A line is heard once.
        lines.next();
        let houses = number.and_then(Number::as_whole).and_then(|houses| usize::try_from(houses).ok());
        let houses = houses.filter(|houses| (1..=MAX_SIZE).contains(houses));
        let houses = houses.ok_or_else(|| {
            Error::at(span, format!("the number of houses must be from 1 to the limit of {MAX_SIZE}"))
        })?;
        if let Some(earlier) = stated.replace(houses).filter(|&earlier| earlier != houses) {
            return Err(Error::at(span, format!("an earlier line says that there are {earlier} houses")));
        }
    }
    Ok(stated)
}
