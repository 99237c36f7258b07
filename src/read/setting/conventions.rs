//! What a story does to the ways in which a scale runs by custom alone: which end wins, and where a week starts.

use itertools::Itertools;

use super::heading::Heading;
use super::scale::{Custom, Scale};
use crate::read::lexicon::amount::Amount;
use crate::read::lexicon::dictionary::{DENIAL, LAYOUT};
use crate::read::lexicon::measure::{AMOUNT, COUNT, DURATION, Dimensions, RANK, SCORE, STROKES};
use crate::read::lexicon::token::{Token, Tokens};

/// The amounts that a contest is won by.
const CONTESTED: Dimensions = SCORE | STROKES | DURATION | COUNT;

/// Takes in one sentence. Where that may turn the scale round in a way that is not read, the custom no longer holds.
pub fn heed(scale: &mut Scale, heading: Option<&Heading>, sentence: &[Token]) {
    let is_of_scale = |word: &Token| {
        heading.is_some_and(|heading| heading.is_called(word))
            || word.entry.measures & scale.dimensions & (CONTESTED | RANK) != 0
    };
    let is_spoken_of = sentence.iter().any(is_of_scale);
    let ways = sentence.iter().filter_map(|word| Some((word, word.entry.way?.0)));
    let (merits, others): (Vec<_>, Vec<_>) = ways.partition(|(_, way)| way.best == SCORE | RANK);
    let wins = sentence.iter().any(|word| word.is_form_of("win") || word.is("winner better best"));
    let own = scale.dimensions & AMOUNT;
    let rises = others.iter().filter(|(word, way)| word.compares() && (way.up | way.down) & own != 0);
    match rises.map(|(_, way)| way.up & own != 0).all_equal_value() {
        Ok(rises) if wins && own & CONTESTED != 0 && (is_spoken_of || own & SCORE != 0) => {
            let is_denied = sentence.windows(2).any(|pair| pair[0].has(DENIAL) && !pair[1].is_form_of("tie"));
            set_winner(scale, rises, if is_denied { Custom::Doubted } else { Custom::Told })
        }
        _ if own & SCORE != 0 && sentence.has_word("golf golfer golfers") && scale.custom != Custom::Told => {
            set_winner(scale, false, scale.custom)
        }
        _ => {
            let is_bad = is_spoken_of && merits.iter().any(|(_, way)| way.down & SCORE != 0);
            let is_last = wins && others.iter().any(|(word, _)| word.is("last closest nearest"));
            if is_last || !scale.is_place && (is_bad || sentence.has_trait(LAYOUT)) {
                scale.custom = Custom::Doubted;
            }
        }
    }
    let starts = (1..sentence.len()).filter(|&at| {
        sentence[..at]
            .iter()
            .rev()
            .take(2)
            .any(|word| word.is_form_of("start begin") || word.is("from between"))
    });
    let mut starts = starts
        .filter_map(|at| Amount::read(&sentence[at..]).map(|found| found.0).or(Amount::named(&sentence[at])));
    scale.is_whole &= starts.find(Amount::is_moment).is_none_or(|start| scale.runs_from(&start));
}

fn set_winner(scale: &mut Scale, is_highest: bool, custom: Custom) {
    let (old, new) = if is_highest { (STROKES, SCORE) } else { (SCORE, STROKES) };
    (scale.dimensions, scale.custom) = (scale.dimensions & !old | new, custom);
    scale.reversed |= if scale.reversed & AMOUNT != 0 { new } else { 0 };
}
