//! Reads an answer that is given in sentences, each as a clue would be read.

use itertools::Itertools;

use super::names::{self, Names, is_among};
use super::tables;
use crate::puzzle::{Atom, Formula, House, Number, Op, Quantity, Subject, Term};
use crate::read::{self, Error};

const TITLES: &str = "Mr Mrs Ms Dr St Prof Jr Sr Mt";

/// Something that an answer states.
#[derive(Clone, Debug)]
pub struct Fact {
    /// The whole sentence.
    pub words: String,
    pub formula: Formula,
}

/// That two things share a house, or do not.
#[derive(Clone, Copy)]
pub struct Pair {
    pub sides: [Subject; 2],
    pub holds: bool,
}

impl Pair {
    pub fn formula(self) -> Formula {
        Formula::compare(self.sides[0], if self.holds { Op::Eq } else { Op::Ne }, self.sides[1])
    }
}

impl Fact {
    /// The two that it puts in one house, if that is all it says.
    pub fn together(&self) -> Option<[Subject; 2]> {
        self.pair().filter(|pair| pair.holds).map(|pair| pair.sides)
    }

    pub fn pair(&self) -> Option<Pair> {
        let subject = |term: Term| match term.quantity {
            Quantity::House(value) if term.offset == Number::ZERO => Some(Subject::Value(value)),
            Quantity::Zero => {
                let number = u8::try_from(term.offset.as_whole()?).ok()?;
                Some(Subject::House(House::at(number.checked_sub(1)?.into())))
            }
            _ => None,
        };
        let Formula::Atom(Atom::Compare(a, op @ (Op::Eq | Op::Ne), b)) = self.formula else { return None };
        Some(Pair { sides: [subject(a)?, subject(b)?], holds: op == Op::Eq })
    }
}

/// The sentences of a text, without bullets or numbers. None runs over the end of a line.
pub fn split(text: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    for line in text.lines().map(tables::unbulleted) {
        let numbered = line.split_once(' ').filter(|(first, _)| {
            first.strip_suffix(['.', ')']).is_some_and(|digits| digits.parse::<usize>().is_ok())
        });
        let (line, mut start) = (numbered.map_or(line, |(_, rest)| rest), 0);
        for (at, stop) in line.match_indices(['.', '!', '?']) {
            let before = || line[start..at].rsplit(' ').next().unwrap_or("");
            let is_abbreviation = || stop == "." && is_among(before(), TITLES);
            if line[at + 1..].starts_with(' ') && !is_abbreviation() {
                sentences.push(line[start..=at].trim());
                start = at + 1;
            }
        }
        sentences.push(line[start..].trim());
    }
    sentences.retain(|sentence| sentence.contains(char::is_alphanumeric) || names::is_marked(sentence));
    sentences
}

/// What one sentence states.
pub fn facts(names: &Names, sentence: &str) -> Result<Vec<Fact>, Error> {
    let plain = sentence.replace("**", "").replace('`', "");
    let formula = read::fact(names.draft, &plain)?;
    let fact = |part: &Formula| Fact { words: sentence.into(), formula: part.clone() };
    Ok(formula.conjuncts().iter().map(fact).collect_vec())
}
