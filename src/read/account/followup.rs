//! Reads words about a puzzle that has been read already: a question or a fact.

use super::certainty::certain;
use super::sentence::{MAX_WORDS, Passage, Reader};
use super::{asked, fate};
use crate::puzzle::{Formula, Layout, Query};
use crate::read::draft::{Doubt, Draft, Usual};
use crate::read::error::{Error, Span};
use crate::read::ground::logic::Logic;
use crate::read::ground::lower::Lowering;
use crate::read::ground::state::Memory;
use crate::read::lexicon::lattice::Lattice;
use crate::read::lexicon::token::tokens_of;
use crate::read::scene::{Kind, Scene};
use crate::read::setting::{Setting, places};
use crate::read::{document, exact};

/// The draft's scene, with houses where the puzzle has them and its text set none out.
fn scene(draft: &Draft) -> Scene {
    let kind = match draft.puzzle.layout {
        Layout::Line => Kind::Row,
        Layout::Circle { .. } => Kind::Circle,
        Layout::Rows(rows) => Kind::Rows(rows),
    };
    let houses = draft.puzzle.follows.is_none().then(|| places::plain(kind));
    Scene { places: draft.scene.places.clone().or(houses), ..draft.scene.clone() }
}

fn read<T>(
    draft: &Draft,
    text: &str,
    read: &dyn Fn(&mut Reader, &Lattice, Lowering) -> Result<T, Error>,
) -> Result<T, Error> {
    let (scene, tokens) = (scene(draft), tokens_of(text));
    if tokens.is_empty() || tokens.len() > MAX_WORDS {
        return Err(Error::whole(format!("this must have from 1 word to the limit of {MAX_WORDS}")));
    }
    let mut setting = Setting::new(text, &draft.puzzle, &scene);
    setting.recall(&draft.usage);
    let lattice = Lattice::new(tokens, &setting.vocabulary, text);
    setting.hear(vec![&lattice]);
    read(
        &mut Reader::new(&setting),
        &lattice,
        Lowering { puzzle: &draft.puzzle, follows: draft.puzzle.follows },
    )
}

/// Reads a question, and gives a note for each thing that it assumes.
pub fn query(draft: &Draft, question: &str) -> Result<(Query, Vec<String>), Error> {
    if exact::looks_exact(question) {
        let query =
            exact::question(question, Span::new(0, question.len()), &exact::Names::new(&draft.puzzle))?;
        return Ok((query, Vec::new()));
    }
    let example = "ask, for example, `Who owns the zebra?` or `Is Ana next to Ben?` (see `zebra help clues`)";
    let mut read = read(draft, question, &|reader, lattice, lowering| {
        certain(asked::plain(reader, lattice, lowering)?, lattice, reader.setting, &mut draft.usage.clone())
    })
    .map_err(|error| Error { help: vec![example.into()], ..error })?;
    let notes =
        read.assumptions.iter().map(|assumption| format!("it was assumed that {}", assumption.condition));
    match <[_; 1]>::try_from(read.readings.swap_remove(0).meaning) {
        Ok([(_, query)]) => Ok((query, notes.collect())),
        Err(_) => Err(Error::whole("this is more than one question; ask them one at a time")),
    }
}

/// Reads one sentence, in English or in exact notation. It must have one meaning, and assume nothing.
pub fn fact(draft: &Draft, sentence: &str) -> Result<Formula, Error> {
    let span = Span::new(0, sentence.len());
    exact::read(sentence, span, &exact::Names::new(&draft.puzzle)).or_else(|as_exact| {
        read(draft, sentence, &|reader, lattice, lowering| {
            let read = reader.read(&Passage::whole(lattice, &Memory::default()), "Sentence", &fate::fact)?;
            // A comment that quotes a sentence does not vouch for its words.
            let mut usage = draft.usage.clone();
            usage.quoted.clear();
            let read = certain(read, lattice, reader.setting, &mut usage)?;
            let is_sure =
                |given: &[(Doubt, usize)]| given.iter().all(|(doubt, _)| doubt.usual == Usual::Silent);
            let first = &read.readings[0];
            let is_placed = first.meaning.speaks_of_houses() && lowering.follows.is_some();
            let why = match () {
                () if !is_sure(&first.given) || !read.assumptions.is_empty() => {
                    "this has more than one meaning"
                }
                () if first.meaning == Logic::Constant(true) => "this is so whatever the solution",
                () if is_placed && reader.setting.follows.is_none() => {
                    "this speaks of places, and the puzzle has none"
                }
                () => {
                    return lowering.formula(&first.meaning).map_err(|limit| Error::at(span, limit));
                }
            };
            Err(Error::at(span, why))
        })
        .map_err(|error| if exact::looks_exact(sentence) { as_exact } else { error })
    })
}

/// Reads one sentence or several, as [`fact`] does.
pub fn facts(draft: &Draft, sentences: &str) -> Result<Formula, Error> {
    fact(draft, sentences).or_else(|error| {
        let parts = document::parts(sentences).sentences;
        let each = parts.iter().map(|part| fact(draft, part.span.text(sentences)));
        if parts.len() > 1 { each.collect::<Result<Vec<_>, _>>().map(Formula::all) } else { Err(error) }
    })
}
