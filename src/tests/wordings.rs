//! What each wording means. The cases are in `wordings.txt`, and the examples in `zebra help clues`.

use std::collections::HashSet;

use itertools::Itertools;

use crate::deadline::Deadline;
use crate::generate::{Dice, mean_the_same};
use crate::read::{self, Draft};

/// A clue under some lists. Its meaning is a formula, which "guess; " or "aside; " may come before, or else "doubt"
/// or "refused".
struct Case<'a> {
    frame: String,
    clue: &'a str,
    meaning: &'a str,
}

/// Lines that start with `|` set the frame for the cases after them. A case is a clue and, below it, `=> meaning`.
fn cases() -> Vec<Case<'static>> {
    let lines = [include_str!("wordings.txt"), include_str!("../cli/help/clues.txt")]
        .into_iter()
        .flat_map(str::lines);
    let (mut frame, mut is_fresh, mut cases) = (String::new(), true, Vec::new());
    for (last, line) in [""].into_iter().chain(lines).map(str::trim).tuple_windows() {
        if let Some(meaning) = line.strip_prefix("=> ") {
            cases.push(Case { frame: frame.clone(), clue: last, meaning });
            is_fresh = true;
        } else if let Some(list) = line.strip_prefix("| ") {
            frame = if std::mem::take(&mut is_fresh) { String::new() } else { frame } + list + "\n";
        }
    }
    cases
}

impl Case<'_> {
    fn read(&self, clue: &str) -> Option<Draft> {
        read::puzzle(&format!("{}\n1. {clue}\n", self.frame), &Deadline::NEVER).ok()
    }

    fn fault(&self) -> Option<String> {
        let (read, clue) = (self.read(self.clue), self.clue);
        let (kind, formula) = self.meaning.split_once("; ").unwrap_or(("", self.meaning));
        let Some(draft) = read else { return (formula != "refused").then(|| format!("{clue}: refused")) };
        let (puzzle, found) = (&draft.puzzle, draft.puzzle.formulas().next()?);
        let is_open = draft.doubts.iter().any(|doubt| doubt.usual != read::Usual::Silent);
        let own = [(!draft.guesses.is_empty(), "guess"), (!draft.set_aside.is_empty(), "aside"), (true, "")];
        let own = own.into_iter().find(|own| own.0)?.1;
        let is_right = match formula {
            "refused" => false,
            "doubt" => is_open,
            _ => {
                let meant = self.read(formula).expect(formula).puzzle.clues.remove(0).formula;
                mean_the_same(puzzle, found, &meant) && !is_open && own == kind
            }
        };
        let formula = puzzle.notation().formula(found);
        (!is_right).then(|| format!("{clue}: {own}; {formula}{}", if is_open { ", in doubt" } else { "" }))
    }
}

#[test]
fn each_is_read_as_meant_or_refused() {
    let cases = cases();
    let faults = cases.iter().filter_map(Case::fault).join("\n");
    assert!(cases.len() > 100 && faults.is_empty(), "{faults}");
}

/// The words under a heading of a data file.
fn section(file: &'static str, heading: &str) -> Vec<&'static str> {
    let lines = file.lines().skip_while(|line| *line != heading).skip(1);
    lines.take_while(|line| !line.starts_with(['[', '#'])).flat_map(str::split_whitespace).collect()
}

/// What all the forms of a word start with, near enough.
fn stem(word: &str) -> &str {
    word.get(..4).unwrap_or(word)
}

/// The lexicon's nouns and adjectives, verbs, adjectives that work as verbs, and adverbs, less those that a table may
/// license somewhere.
fn unlicensed_words() -> [Vec<&'static str>; 4] {
    let (nouns, verbs) =
        (include_str!("../read/lexicon/data/nouns.txt"), include_str!("../read/lexicon/data/verbs.txt"));
    let tables = [
        include_str!("../read/lexicon/data/core.txt"),
        include_str!("../read/lexicon/data/forms.txt"),
        include_str!("../read/lexicon/data/measures.txt"),
        include_str!("../read/lexicon/data/things.txt"),
        include_str!("../read/lexicon/data/topics.txt"),
        include_str!("../read/lexicon/data/units.txt"),
        nouns.split_once("[noun person]").unwrap().1.split_once("[adverb]").unwrap().0,
        nouns.split_once("[noun thing]").unwrap().1,
        include_str!("../read/lexicon/data/ways.txt"),
        include_str!("../read/grammar/noun.rules"),
    ];
    let licensed: HashSet<_> =
        tables.into_iter().flat_map(|table| table.split(|c: char| !c.is_alphabetic())).map(stem).collect();
    [(nouns, "[noun]"), (verbs, "[verb]"), (verbs, "[verb adjective]"), (nouns, "[adverb]")].map(
        |(file, heading)| {
            section(file, heading)
                .into_iter()
                .filter(|word| {
                    !licensed.contains(stem(word)) && !word.contains('_') && !word.ends_with("ing")
                })
                .collect()
        },
    )
}

/// A word with no licence changes the reading, or stops it from being certain.
#[test]
fn a_word_put_into_a_clue_is_noticed() {
    let is_certain = |draft: &Draft| {
        draft.guesses.is_empty()
            && draft.set_aside.is_empty()
            && draft.assumptions.is_empty()
            && draft.doubts.is_empty()
    };
    let (mut faults, mut tried, mut dice, lexicon) = (Vec::new(), 0, Dice::new(1), unlicensed_words());
    for case in cases() {
        let Some(plain) = case.read(case.clue).filter(is_certain) else { continue };
        let words = case.clue.split(' ').collect_vec();
        for at in 0..words.len() {
            let sample = lexicon.iter().map(|class| class[dice.below(class.len())]);
            // The frame's own words have a licence.
            let is_new = |word: &&str| !case.frame.to_lowercase().contains(stem(word));
            for word in ["not", "blorp"].into_iter().chain(sample.filter(is_new)) {
                let clue = words[..at].iter().chain([&word]).chain(&words[at..]).join(" ");
                tried += 1;
                let is_unmoved =
                    |draft: Draft| is_certain(&draft) && plain.puzzle.formulas().eq(draft.puzzle.formulas());
                faults.extend(case.read(&clue).is_some_and(is_unmoved).then_some(clue));
            }
        }
    }
    assert!(tried > 10_000 && faults.is_empty(), "{}", faults.join("\n"));
}
