//! Says why a sentence could not be read, and what might mend it.

use std::ops::Range;

use itertools::Itertools;

use crate::read::error::{Error, Span, did_you_mean, quote};
use crate::read::ground::state::{Fault, Severity};
use crate::read::lexicon::dictionary::{FUNCTION, TRUTH};
use crate::read::lexicon::lattice::Lattice;

use crate::puzzle::Puzzle;
use crate::read::lexicon::token::{Token, tokens_of};
use crate::read::setting::Setting;

/// Words that are often mistyped, and that no clue can do without.
const KEY_WORDS: &str = "not never neither without except unless cannot isn't wasn't doesn't didn't aren't weren't can't won't either next left right between before \
    after than directly immediately somewhere first second third middle opposite";

fn suggestion(setting: &Setting, word: &str) -> Option<String> {
    let values = setting.puzzle.values().map(|value| setting.puzzle.name(value));
    did_you_mean(word, values.chain(KEY_WORDS.split_whitespace()))
}

/// Why a word that has no licence leaves its clue uncertain.
pub fn unlicensed(setting: &Setting, span: Span) -> Error {
    let word = span.words(setting.text);
    let slip = tokens_of(&word).iter().all(Token::is_unknown).then(|| suggestion(setting, &word)).flatten();
    Error::at(span, format!("it is not known what {} means here", quote(&word))).help(slip)
}

/// `fault` is that of the likeliest parse, and `reach` is the first word that no rule got past.
pub fn explain(
    setting: &Setting,
    lattice: &Lattice,
    words: Range<usize>,
    fault: Option<Fault>,
    reach: usize,
) -> Error {
    let spelt = |at: usize| lattice.tokens[at].span.text(setting.text);
    if let Some(at) = words.clone().find(|&at| spelt(at).contains(char::REPLACEMENT_CHARACTER)) {
        return Error::at(lattice.tokens[at].span, "this is a control character, or one that was damaged")
            .help(["save the puzzle as plain text, with no colour codes"]);
    }
    let is_doubtful =
        |at: &usize| lattice.tokens[*at].has(FUNCTION) && lattice.named(*at).is_none() && reach <= at + 1;
    let is_stranger = |at: &usize| {
        lattice.tokens[*at].is_unknown()
            && lattice.named(*at).is_none()
            && !setting.is_familiar(&lattice.tokens[*at])
    };
    let misspelt =
        words.clone().filter(is_stranger).find_map(|at| Some((at, suggestion(setting, spelt(at))?)));
    let at_word =
        |at: usize, why: &str| Error::at(lattice.tokens[at].span, why.replace("{}", &quote(spelt(at))));
    let truth = words.clone().find(|&at| lattice.tokens[at].has(TRUTH));
    let error = match (fault, words.clone().find(is_doubtful), misspelt) {
        (Some(fault), ..) if fault.severity == Severity::Fatal => return Error::at(fault.span, fault.why),
        (Some(fault), _, None) if fault.severity == Severity::Unlisted => {
            return Error::at(fault.span, fault.why).help([lists_found(setting.puzzle)]);
        }
        (.., Some((at, suggestion))) => {
            return at_word(at, "{} is not a known word or a listed value").help([suggestion]);
        }
        (_, Some(at), _) => at_word(at, "{} is not understood"),
        (Some(fault), ..) => Error::at(fault.span, fault.why),
        _ if truth.is_some() => Error::at(
            lattice.span(words.clone()),
            "this speaks of what is true or false, in a way that is not understood",
        ),
        _ if reach >= words.end => {
            Error::at(lattice.span(words.clone()), "this does not make a sentence that is understood")
        }
        _ => at_word(reach, "this is understood only as far as {}"),
    };
    let lists = (lattice.count_values(words) < 2).then(|| lists_found(setting.puzzle));
    error.help(lists)
}

pub fn lists_found(puzzle: &Puzzle) -> String {
    let shown = |values: &[String]| {
        values.iter().take(8).map(String::as_str).chain((values.len() > 8).then_some("...")).join(", ")
    };
    let lists = puzzle.lists.iter().take(8).map(|list| format!("{} ({})", list.name, shown(&list.values)));
    format!("the lists are {}", lists.chain((puzzle.lists.len() > 8).then(|| "...".into())).join("; "))
}
