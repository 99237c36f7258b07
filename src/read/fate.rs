//! Decides what one English sentence is: a fact, a word on the truth of others, story, or a refusal.

use super::chart::Tree;
use super::document::{Marker, Statement};
use super::error::Error;
use super::ground::logic::{Aside, Logic, Who};
use super::ground::state::{Ground, Grounded, Memory, Severity};
use super::ground::truth::Frame;
use super::lexicon::dictionary::{DWELL, TASTE};
use super::lexicon::lattice::Lattice;
use super::lexicon::token::Token;
use super::sentence::{Meaning, Passage, Read, Reader, Reading};
use super::signs::Signs;

pub enum Outcome {
    Fact(Read<Logic>),
    Frame(Frame),
    Story,
}

impl Meaning for Frame {}

/// What a sentence states. One that could never hold has been misread, or is outside the model.
pub fn fact(ground: &mut Ground, tree: &Tree) -> Grounded {
    let logic = ground.sentence(tree)?;
    let is_plain = match logic {
        // "The York train meets the Bath train" relates two rows, where "the cat owner keeps the dog" is a slip.
        Logic::Same(a @ Who::Value(value), b) if a.is_rival_of(b) => {
            let is_own = |verb: &Token| {
                verb.is_form_of("be have")
                    || verb.has(DWELL | TASTE)
                    || ground.setting.heading(value.category).pull(verb) > 0
            };
            let relates = |node: &Tree| {
                node.op == "verb" && !is_own(ground.token(&node.args[0]))
                    || node.op == "with" && ground.token(node).is("when while")
            };
            tree.find(&relates).is_none()
        }
        Logic::Same(Who::Value(_), _) | Logic::Same(_, Who::Value(_)) | Logic::Pair(..) => true,
        _ => false,
    };
    // What was done instead undoes the rest: "Ana asked for tea, but was given milk instead".
    let is_undone = logic.conjuncts().iter().filter_map(Logic::aside).any(|aside| {
        let words = ground.tokens(ground.lattice.words_in(&(aside.start..aside.end)));
        words.first().is_some_and(|first| first.is(", but")) && words.iter().any(|word| word.is("instead"))
            || words.iter().any(|word| word.is("sorry oops correction"))
    });
    if is_undone {
        Ok(ground.aside(tree, "the end of {} is not understood, and may undo the rest"))
    } else if logic.has_variables() {
        ground.misfit(tree)
    } else if !is_plain && logic.canonical() == Logic::Constant(false) {
        ground.fault(
            Severity::Misfit,
            tree.words.clone(),
            "as it was read, this cannot hold: each value has exactly one owner, so none is shared",
        )
    } else {
        Ok(logic)
    }
}

pub fn decide(
    reader: &mut Reader,
    lattice: &Lattice,
    statement: &Statement,
    is_story: bool,
    earlier: &Memory,
) -> Result<Outcome, Error> {
    let tokens = &lattice.tokens[..];
    if tokens.is_empty() {
        return Ok(Outcome::Story);
    }
    // In prose with no marked clues, all that comes after the lists may be clues.
    let is_colour = is_story && (statement.before_lists || reader.setting.scene.has_marked_clues);
    let passage = Passage { lattice, words: 0..tokens.len(), is_story: is_colour, earlier };
    let signs = Signs::of(lattice, reader.setting, statement.marker != Marker::None);
    if let Some(frame) = frame(reader, &passage, &signs)? {
        return Ok(Outcome::Frame(frame));
    }
    if signs.is_routine {
        return Ok(Outcome::Story);
    }
    let refers = !earlier.mentions.is_empty() && tokens[0].is("he she his her it its");
    let read = (!is_story || signs.points || signs.relates || refers)
        .then(|| reader.read(&passage, "Sentence", &fact));
    let is_whole = |read: &Read<Logic>| read.readings.iter().all(|reading| reading.meaning.aside().is_none());
    let says = |read: &Read<Logic>| {
        read.readings
            .iter()
            .any(|reading| !matches!(reading.meaning.without_asides().0, Logic::Idle | Logic::Constant(_)))
    };
    // Story that comes before the lists often has a value's word by chance.
    let (is_telling, is_late) = (!is_story || signs.values > 0, !statement.before_lists);
    let is_clue = !is_story && (signs.values > 0 || signs.relates && signs.points)
        || is_late && signs.values + usize::from(signs.relates) > 1;
    let is_parsed = read.as_ref().is_some_and(Result::is_ok);
    match read {
        Some(Ok(read))
            if says(&read) && (is_telling || is_whole(&read) && (signs.is_of_group || is_late)) =>
        {
            Ok(Outcome::Fact(read))
        }
        Some(Err(error)) if is_clue || signs.is_of_truth => Err(error),
        _ if signs.is_of_layout => {
            let help = "say it plainly, as in `The houses are numbered from the right.`, or see `zebra help notation`";
            let error = Error::at(
                lattice.span(passage.words),
                "this seems to set out the places, in a way that is not understood",
            );
            Err(error.help([help.into()]))
        }
        Some(Ok(read)) if is_story && is_whole(&read) => Ok(Outcome::Story),
        Some(Ok(read)) if is_telling => Ok(Outcome::Fact(read)),
        _ if is_telling
            || refers
            || signs.is_of_everybody
            || signs.relates && (signs.is_of_group || is_late && is_parsed) =>
        {
            Ok(Outcome::Fact(unread(lattice)))
        }
        _ => Ok(Outcome::Story),
    }
}

/// What the sentence says of the truth of the clues, if that is all that it says.
fn frame(reader: &mut Reader, passage: &Passage, signs: &Signs) -> Result<Option<Frame>, Error> {
    let tokens = &passage.lattice.tokens;
    // No scene is too small for `show` to print.
    if reader.setting.puzzle.size() == 1 && tokens[0].is("there") && signs.values == 0 {
        return Ok(Some(Frame::Nothing));
    }
    if !signs.is_of_truth && (signs.values > 0 || !tokens.iter().any(|token| token.is("true hold holds"))) {
        return Ok(None);
    }
    match reader.read(passage, "Frame", &|ground, tree| ground.frame(tree)) {
        Ok(mut read) if read.readings.len() == 1 => Ok(Some(read.readings.swap_remove(0).meaning)),
        Ok(_) => {
            Err(Error::at(passage.lattice.span(passage.words.clone()), "this has more than one meaning"))
        }
        Err(error) if signs.is_of_truth && signs.values == 0 => Err(error),
        Err(_) => Ok(None),
    }
}

/// The whole sentence, set aside. That is safe, so long as the verdict knows of it.
fn unread(lattice: &Lattice) -> Read<Logic> {
    let span = lattice.span(0..lattice.tokens.len());
    let aside =
        Aside { start: span.start, end: span.end, why: "it is not understood".into(), is_barred: false };
    let readings = vec![Reading { given: Vec::new(), meaning: Logic::Aside(aside) }];
    Read { readings, assumptions: Vec::new(), strangers: Vec::new(), memory: Memory::default() }
}
