//! Decides what one English sentence is: a fact, a word on the truth of others, story, or a refusal.

use super::chart::Tree;
use super::document::{Marker, Statement};
use super::error::Error;
use super::ground::logic::{Aside, Logic, Who};
use super::ground::state::{Ground, Grounded, Memory, Severity};
use super::ground::truth::Frame;
use super::lexicon::dictionary::{FEMALE, LAYOUT, MALE, RELATES, TRUTH};
use super::lexicon::lattice::{Lattice, Sense};
use super::lexicon::measure::Degree;
use super::lexicon::token::Token;
use super::sentence::{Meaning, Passage, Read, Reader, Reading};

pub enum Outcome {
    Fact(Read<Logic>),
    Frame(Frame),
    Story,
}

impl Meaning for Frame {}

/// What a sentence states. One that could never hold has been misread, or is outside the model.
pub fn fact(ground: &mut Ground, tree: &Tree) -> Grounded {
    let logic = ground.sentence(tree)?;
    let is_plain =
        matches!(logic, Logic::Same(Who::Value(_), _) | Logic::Same(_, Who::Value(_)) | Logic::Pair(..));
    if logic.has_variables() {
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
    let passage = Passage { lattice, words: 0..tokens.len(), is_story, earlier };
    let has = |words| tokens.iter().any(|token| token.is(words));
    if matches!(tokens, [there, _, count, houses, ..] if there.is("there") && count.is("1") && houses.is("houses") && reader.setting.puzzle.size() == 1)
    {
        return Ok(Outcome::Frame(Frame::Nothing));
    }
    let values = lattice.count_values(passage.words.clone());
    let is_named = (0..tokens.len()).any(|at| lattice.named(at).is_some());
    let is_of_truth = (0..tokens.len())
        .any(|at| tokens[at].has(TRUTH) && lattice.named(at).is_none() && !is_lying_down(&tokens[at..]))
        || has("true correct holds")
            && has("one two three some not only exactly none least most half")
            && has("statement statements clue clues these them following claims");
    if is_of_truth || values == 0 && has("true hold holds") {
        match reader.read(&passage, "Frame", &|ground, tree| ground.frame(tree)) {
            Ok(mut read) if read.readings.len() == 1 => {
                return Ok(Outcome::Frame(read.readings.swap_remove(0).meaning));
            }
            Ok(_) => return Err(Error::at(lattice.span(passage.words), "this has more than one meaning")),
            Err(error) if is_of_truth && values == 0 && !is_harmless(tokens) => return Err(error),
            Err(_) => {}
        }
    }
    if tokens.is_empty()
        || values == 0 && says_all_differ(tokens)
        || values < 2 && statement.marker == Marker::None && is_instruction(tokens)
    {
        return Ok(Outcome::Story);
    }
    let relates = tokens.iter().any(|token| {
        token.has(RELATES) || token.entry.way.is_some_and(|way| matches!(way.1, Degree::More | Degree::Most))
    });
    let is_of_group = tokens.iter().any(|token| {
        reader.setting.group(token).is_some()
            || token.has(FEMALE | MALE) && !reader.setting.scene.groups.is_empty()
    });
    let has_amount = lattice.senses.iter().any(|sense| matches!(sense, Sense::Amount(amount) if reader.setting.scales.iter().any(|scale| !scale.is_place && scale.find(amount).is_some())));
    let refers = !earlier.mentions.is_empty() && tokens[0].is("he she his her it its");
    let read = (!is_story || is_named || relates || has_amount || refers)
        .then(|| reader.read(&passage, "Sentence", &fact));
    let says = |read: &Read<Logic>| {
        read.readings
            .iter()
            .any(|reading| !matches!(reading.meaning.without_asides().0, Logic::Idle | Logic::Constant(_)))
    };
    let is_whole = |read: &Read<Logic>| read.readings.iter().all(|reading| reading.meaning.aside().is_none());
    let is_of_layout = values == 0 && sets_layout(tokens) && reader.setting.places.is_some();
    match read {
        Some(Ok(read))
            if says(&read)
                && (!is_story
                    || values > 0
                    || is_whole(&read) && (is_of_group || !statement.before_lists)) =>
        {
            Ok(Outcome::Fact(read))
        }
        Some(Err(error)) if !is_story && relates && (is_named || has_amount || is_of_group) => Err(error),
        _ if is_of_layout && !has_amount => {
            let help = "say it plainly, as in `The houses are numbered from the right.`, or see `zebra help notation`".into();
            Err(Error::at(
                lattice.span(passage.words),
                "this seems to set out the places, in a way that is not understood",
            )
            .help([help]))
        }
        Some(Ok(read)) if is_whole(&read) && is_story => Ok(Outcome::Story),
        Some(Ok(read)) if !is_story || values > 0 => Ok(Outcome::Fact(read)),
        Some(Err(error)) if is_of_truth && !is_harmless(tokens) || !is_story && values > 0 => Err(error),
        Some(Err(error)) if !statement.before_lists && (values > 1 || values == 1 && relates) => Err(error),
        // Leaving it out is safe, so long as the verdict knows of it.
        read if !is_story
            || values > 0
            || refers
            || relates
                && (is_of_group || !statement.before_lists && read.as_ref().is_some_and(Result::is_ok))
            || is_of_everybody(tokens) =>
        {
            let span = lattice.span(passage.words);
            let aside = Logic::Aside(Aside {
                start: span.start,
                end: span.end,
                why: "it is not understood".into(),
                is_barred: false,
            });
            let readings = vec![Reading { given: Vec::new(), meaning: aside }];
            Ok(Outcome::Fact(Read {
                readings,
                assumptions: Vec::new(),
                strangers: Vec::new(),
                memory: Memory::default(),
            }))
        }
        _ => Ok(Outcome::Story),
    }
}

/// "The village lies north of ...".
fn is_lying_down(tokens: &[Token]) -> bool {
    tokens[0].is("lie lies lying")
        && tokens.get(1).is_some_and(|next| {
            next.has(RELATES)
                || next.is("in on at to directly immediately somewhere just north south east west due")
        })
}

/// "What went wrong?" speaks of no clue.
fn is_harmless(tokens: &[Token]) -> bool {
    let is_of_words = |token: &Token| {
        token.is("statement statements clue clues claim claims hint hints fact facts said says say tell tells told these following label labels sign signs information")
    };
    !tokens.iter().any(|token| token.has(TRUTH) && !token.is("wrong incorrect mistaken honest"))
        && !tokens.iter().any(is_of_words)
}

/// "Each has a different pet", "No two share a job": what every puzzle takes for granted.
fn says_all_differ(tokens: &[Token]) -> bool {
    let has = |words| tokens.iter().any(|token| token.is(words));
    let is_placed = tokens.iter().any(|token| {
        token.has(RELATES) && !token.is("same first last")
            || token.is("row column side as initial letter together")
    });
    !is_placed
        && (has("each every all everyone everybody they their") && has("different unique distinct")
            || has("no none nobody") && has("same share shares shared ties twice once"))
}

fn is_of_everybody(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.is("nobody none neither"))
        || tokens.windows(2).any(|pair| pair[0].is("no") && pair[1].is("one two person man woman"))
}

fn is_instruction(tokens: &[Token]) -> bool {
    let asks = |pair: &[Token]| {
        pair[0].is("find figure work") && pair[1].is("out") || pair[0].is("can could") && pair[1].is("you")
    };
    tokens[0].is("determine find match use using follow help solve identify deduce")
        || tokens.windows(2).any(asks)
}

fn sets_layout(tokens: &[Token]) -> bool {
    let has = |words| tokens.iter().any(|token| token.is(words));
    let is_sided = tokens.windows(2).any(|pair| pair[0].is("the far to their") && pair[1].is("left right"))
        && !has("answer answers");
    tokens.iter().any(|token| token.has(LAYOUT))
        || is_sided
        || has("circle ring") && has("sit sits sat stand stands seated arranged form forms")
        || has("face faces facing") && has("north south inward inwards outward outwards away centre center")
}

/// Whether a question that names no value asks for the whole solution.
pub fn asks_for_all(tokens: &[Token]) -> bool {
    let asking = tokens.iter().filter(|token| token.is("who whom whose what which where when how")).count();
    asking > 1 || tokens.iter().any(|token| token.is("each every everyone everybody all they their you them"))
}
