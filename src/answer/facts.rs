//! What a clause states of the puzzle's values, read as a clue would be.

use itertools::Itertools;

use super::names::Names;
use super::words::{self, FRAME, JOINT, LINK, OPENER, PLAIN, PRONOUN, Word, has};
use crate::puzzle::{Formula, Subject};
use crate::read::{self, Error};

/// How many characters back a pronoun looks for its person.
const REACH: usize = 200;

/// Something that an answer states.
#[derive(Clone, Debug)]
pub struct Fact {
    /// The whole clause.
    pub words: String,
    pub formula: Formula,
}

impl Fact {
    /// The two that it puts in one house, if that is all it says.
    pub fn together(&self) -> Option<[Subject; 2]> {
        self.formula.pair().filter(|pair| pair.holds).map(|pair| pair.sides)
    }
}

/// What the whole of the words state. `before` is the text before them, for "he" and "she".
pub fn read(names: &Names, words: &[Word], before: &str) -> Result<Vec<Fact>, Error> {
    let text = words::text(words);
    // The reader knows no lead-in such as "I think", but needs the article after it.
    let lead = words.iter().take_while(|word| word.is_only(FRAME)).positions(|word| !word.is(LINK)).last();
    let (lead, core) = words.split_at(lead.map_or(0, |at| at + 1));
    let subject = || {
        let start = before.char_indices().rev().nth(REACH).map_or(0, |found| found.0);
        let words = names.words(&before[start..]);
        let first = |part: &[Word]| part.iter().find_map(|word| word.values.first().copied());
        let parts = words.split_inclusive(|word| word.ends_sentence || word.is_only(JOINT));
        parts.rev().find_map(first).map(|value| names.puzzle.name(value))
    };
    let resolved = match core {
        [first, ..] if first.is_only(PRONOUN) => {
            subject().map(|own| format!("{own}{}", &words::text(core)[first.text.len()..]))
        }
        _ => None,
    };
    let resolved = resolved.as_ref().map(|text| names.words(text));
    let core = resolved.as_deref().unwrap_or(core);
    let read = |text: &str| read::fact(names.draft, &text.replace("**", "").replace('`', ""));
    let formula = read(words::text(core))
        .or_else(|error| if lead.is_empty() { Err(error) } else { read(text) })
        .or_else(|error| together(names, core).ok_or(error))?;
    let stop = if words.last().is_some_and(|last| last.after().starts_with('.')) { "." } else { "" };
    let fact = |part: &Formula| Fact { words: format!("{text}{stop}"), formula: part.clone() };
    Ok(formula.conjuncts().iter().map(fact).collect())
}

/// What notes such as "Ben: dog" say, and plain words about one person that are no sentence to the reader.
fn together(names: &Names, words: &[Word]) -> Option<Formula> {
    let is_clause = |part: &[Word]| {
        part.iter().skip_while(|word| !word.names()).any(|word| word.is_only(PLAIN) && !word.is(LINK))
    };
    let is_one = !has(words, OPENER) && !words::parts(words).skip(1).any(is_clause);
    let subjects = names.person(words).filter(|subjects| subjects.len() > 1 && is_one)?;
    Some(Formula::all(subjects[1..].iter().map(|&other| Formula::same(subjects[0], other))))
}
