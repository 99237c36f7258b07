//! What each wording means. The cases are in `wordings.txt`, and the examples in `zebra help clues`.

use itertools::Itertools;

use crate::deadline::Deadline;
use crate::generate::mean_the_same;
use crate::read::{self, Draft};

/// A clue under some lists. Its meaning is a formula, "doubt", "refused", or "aside" and any formula that is left.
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
        let (formula, is_aside) =
            self.meaning.strip_prefix("aside; ").map_or((self.meaning, false), |rest| (rest, true));
        let Some(draft) = read else { return (formula != "refused").then(|| format!("{clue}: refused")) };
        let (puzzle, found) = (&draft.puzzle, draft.puzzle.formulas().next()?);
        let is_open = draft.doubts.iter().any(|doubt| doubt.usual != read::Usual::Silent);
        let is_right = match formula {
            "refused" => false,
            "doubt" => is_open,
            _ => {
                let meant = self.read(formula).expect(formula).puzzle.clues.remove(0).formula;
                mean_the_same(puzzle, found, &meant) && !is_open && draft.set_aside.is_empty() != is_aside
            }
        };
        let (formula, asides) = (puzzle.notation().formula(found), draft.set_aside.len());
        (!is_right)
            .then(|| format!("{clue}: read as {formula}, with {asides} set aside and doubts: {is_open}"))
    }
}

#[test]
fn each_is_read_as_meant_or_refused() {
    let cases = cases();
    let faults = cases.iter().filter_map(Case::fault).join("\n");
    assert!(cases.len() > 100 && faults.is_empty(), "{faults}");
}

/// No word passes unnoticed: it changes the formula, or a note names it, or the clue is refused.
#[test]
fn a_word_put_into_a_clue_is_noticed() {
    let (mut faults, mut tried) = (Vec::new(), 0);
    for case in cases() {
        let Some(plain) = case.read(case.clue).filter(|draft| draft.doubts.is_empty()) else { continue };
        let words = case.clue.split(' ').collect_vec();
        for (word, at) in ["not", "formerly", "blorp"].into_iter().cartesian_product(0..words.len()) {
            let clue = words[..at].iter().chain([&word]).chain(&words[at..]).join(" ");
            tried += 1;
            let Some(draft) = case.read(&clue) else { continue };
            let notes =
                draft.notes.iter().chain(draft.assumptions.iter().map(|assumption| &assumption.condition));
            let is_named =
                notes.chain(draft.set_aside.iter().map(|aside| &aside.words)).any(|note| note.contains(word));
            let is_same = plain.puzzle.formulas().eq(draft.puzzle.formulas());
            faults.extend((is_same && !is_named).then_some(clue));
        }
    }
    assert!(tried > 2000 && faults.is_empty(), "{}", faults.join("\n"));
}
