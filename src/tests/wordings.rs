//! What each wording means. The cases are in `wordings.txt`, and the examples in `zebra help clues`.

use crate::deadline::Deadline;
use crate::generate::mean_the_same;
use crate::read;

/// `meaning` is a formula, or "refused".
fn fault(frame: &str, clue: &str, meaning: &str) -> Option<String> {
    let read = read::puzzle(&format!("{frame}\n1. {clue}\n"), &Deadline::NEVER);
    match (read, meaning) {
        (Err(_), "refused") => None,
        (Err(unread), _) => Some(format!("{clue}: {unread:?}")),
        (Ok(draft), _) => {
            let (puzzle, found) = (&draft.puzzle, draft.puzzle.formulas().next());
            let meant = (meaning != "refused").then(|| {
                read::puzzle(&format!("{frame}\n1. {meaning}\n"), &Deadline::NEVER)
                    .unwrap()
                    .puzzle
                    .clues
                    .remove(0)
                    .formula
            });
            let is_right =
                found.zip(meant).is_some_and(|(found, meant)| mean_the_same(puzzle, found, &meant))
                    && draft.doubts.is_empty();
            (!is_right)
                .then(|| format!("{clue}: read as {:?}", found.map(|found| puzzle.notation().formula(found))))
        }
    }
}

/// Lists set the frame for the cases after them. A case is a clue and, on the next line, `=> meaning`.
fn faults(text: &str) -> (usize, Vec<String>) {
    let (mut frame, mut is_fresh, mut cases, mut faults) = (String::new(), true, 0, Vec::new());
    let lines: Vec<_> = text.lines().collect();
    for (at, line) in lines.iter().enumerate() {
        if let Some(meaning) = line.trim().strip_prefix("=> ") {
            faults.extend(fault(&frame, lines[at - 1].trim(), meaning));
            (cases, is_fresh) = (cases + 1, true);
        } else if let Some(list) = line.trim().strip_prefix("| ") {
            frame = if std::mem::take(&mut is_fresh) { String::new() } else { frame } + list + "\n";
        }
    }
    (cases, faults)
}

#[test]
fn each_is_read_as_meant_or_refused() {
    for text in [include_str!("wordings.txt"), include_str!("../cli/help/clues.txt")] {
        let (cases, faults) = faults(text);
        assert!(cases > 20 && faults.is_empty(), "{}", faults.join("\n"));
    }
}
