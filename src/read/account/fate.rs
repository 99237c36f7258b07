//! Decides what one English sentence is: a fact, a word on the truth of others, story, or unread.

use super::sentence::{Meaning, Miss, Passage, Read, Reader};
use super::signs::Signs;
use crate::read::document::Statement;
use crate::read::error::Error;
use crate::read::grammar::Tree;
use crate::read::ground::logic::Logic;
use crate::read::ground::state::{Ground, Grounded, Memory, Severity};
use crate::read::ground::truth::Frame;
use crate::read::lexicon::dictionary::{FEMALE, MALE, NEUTER};
use crate::read::lexicon::lattice::Lattice;
use crate::read::lexicon::token::Tokens;

pub const OF_THE_CLUES: &str =
    "this speaks of the clues, or of what is true, in a way that is not understood";

pub enum Outcome {
    Fact(Read<Logic>),
    Frame(Frame),
    Story,
    /// It stands alone, so the rest means the same without it.
    Unread(Error),
}

impl Meaning for Frame {}

/// What a sentence states. One that could never hold has been misread, or is outside the model.
pub fn fact(ground: &mut Ground, tree: &Tree) -> Grounded {
    let logic = ground.sentence(tree)?;
    match logic.canonical() {
        _ if logic.has_variables() => ground.misfit(tree),
        Logic::Constant(false) => ground.fault(
            Severity::Misfit,
            tree.words.clone(),
            "as it was read, this cannot hold: each value has exactly one owner, so none is shared",
        ),
        _ => ground.stated(tree, logic),
    }
}

/// An error is a sentence that cannot be done without: it may bear on the others, or is plainly a clue.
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
    let passage = Passage::whole(lattice, earlier);
    let signs = Signs::of(lattice, reader.setting);
    if let Some(frame) = frame(reader, &passage, &signs)? {
        return Ok(Outcome::Frame(frame));
    }
    let refers =
        !earlier.mentions.is_empty() && tokens[0].is_closed() && tokens[0].has(FEMALE | MALE | NEUTER);
    let read = (!is_story || signs.points || signs.relates || refers)
        .then(|| reader.read(&passage, "Sentence", &fact));
    let says =
        |read: &Read<Logic>| read.readings.iter().any(|reading| reading.meaning != Logic::Constant(true));
    // Story that comes before the lists often has a value's word by chance.
    let (is_telling, is_late) = (!is_story || signs.values > 0, !statement.before_lists);
    let is_parsed = matches!(read, Some(Ok(_) | Err(Miss { severity: Severity::Unlisted, .. })));
    let bears = is_telling
        || refers
        || signs.is_of_everybody
        || signs.places_an_amount
        || signs.relates && (signs.is_of_group || is_late && is_parsed);
    let whole = |why: &str| Error::at(passage.span(), why);
    match read {
        Some(Ok(read))
            if says(&read) && !(is_story && signs.ranks) && (is_telling || signs.is_of_group || is_late) =>
        {
            Ok(Outcome::Fact(read))
        }
        Some(Err(miss)) if signs.is_of_truth => Err(miss.error),
        _ if signs.is_of_layout && !is_parsed || is_story && (signs.is_of_layout || signs.ranks) => {
            let help = "say it plainly, as in `The houses are numbered from the right.`";
            Err(whole("this seems to set out the places, in a way that is not understood").help([help]))
        }
        Some(Ok(_)) if is_story => Ok(Outcome::Story),
        Some(Ok(_)) => Ok(Outcome::Unread(whole("as it was read, this is so whatever the solution"))),
        Some(Err(Miss { error, severity })) if bears => match severity {
            Severity::Fatal if !is_story || is_late => Err(error),
            Severity::Misfit if signs.values + usize::from(is_story && signs.relates) > 1 && is_late => {
                Err(error)
            }
            _ => Ok(Outcome::Unread(error)),
        },
        None if bears => Ok(Outcome::Unread(whole("this is not understood"))),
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
    if !signs.is_of_truth && (signs.values > 0 || !tokens.has_word("true hold holds following")) {
        return Ok(None);
    }
    let unread = |why| Err(Error::at(passage.span(), why));
    match reader.read(passage, "Frame", &|ground, tree| ground.frame(tree)) {
        Ok(read) if read.words.iter().any(|word| word.licence.is_none()) => unread(OF_THE_CLUES),
        Ok(mut read) if read.readings.len() == 1 => Ok(Some(read.readings.swap_remove(0).meaning)),
        Ok(_) => unread("this has more than one meaning"),
        Err(_) if signs.is_of_truth && signs.values == 0 => unread(OF_THE_CLUES),
        Err(_) => Ok(None),
    }
}
