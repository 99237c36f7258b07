use itertools::Itertools;
use serde_json::json;

use crate::{contradictory, scratch, without, zebra};

#[test]
fn the_best_repairs_come_first() {
    let ran = zebra("check - --format json", contradictory());
    let repairs = json!(["11", "16", "2", "3", "4", "5", "6", "7", "9", "10", "12", "13", "14", "15"]);
    assert_eq!(
        (ran.code, &ran.json()["repairs"], &ran.json()["unique_repairs"]),
        (1, &repairs, &json!(["11", "16"]))
    );
}

#[test]
fn spare_clues() {
    let effort = &zebra("check --format json", "").json()["effort"];
    assert_eq!(
        zebra("check", "").out,
        format!("There is exactly one solution. Difficulty: medium. Effort: {effort}.\nNo clue is spare.\n")
    );
    let spare = zebra("check - --format json", zebra("show", "").out + "16. Norwegian != zebra\n").json();
    assert_eq!(spare["spare"], json!(["11", "16"]));
}

#[test]
fn the_suggested_clues_leave_one_solution() {
    let result = zebra("check - --format json", without(10)).json();
    assert_eq!(result["count"], 42);
    let additions: String = result["additions"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|clue| [clue.as_str().unwrap(), "\n"])
        .collect();
    assert_eq!(zebra("solve -", without(10) + &additions).code, 0);
}

/// Each way to finish the draft, with the only solution that it leaves.
fn finished(draft: &str, flags: &str) -> Vec<(String, serde_json::Value)> {
    let result = zebra(&format!("check - --format json{flags}"), draft).json();
    let ways = result["offers"].as_array().unwrap().iter().map(|way| {
        let clues = way.as_array().unwrap().iter().enumerate();
        let clues: String =
            clues.map(|(at, clue)| format!("{}. {}\n", 90 + at, clue.as_str().unwrap())).collect();
        let solved = zebra("solve - --strict --format json", format!("{draft}\n{clues}")).json();
        assert!(solved["status"] == "unique" && !clues.contains('='), "{clues}{solved}");
        (clues, solved["solutions"][0].clone())
    });
    ways.collect()
}

#[test]
fn offers_are_english_and_lead_to_the_intended_solution() {
    for style in ["houses", "grid", "circle", "floors", "race"] {
        let made =
            zebra(&format!("generate --style {style} --difficulty hard --seed 2 --format json"), "").json();
        let is_kept =
            |line: &&str| !line.starts_with("1. ") && !line.starts_with("2. ") && !line.ends_with('?');
        let draft = made["text"].as_str().unwrap().lines().filter(is_kept).join("\n");
        let answer = scratch(&format!("intended-{style}.txt"), &made["solution"].to_string());
        let ways = finished(&draft, &format!(" --intended {answer}"));
        assert!(ways.len() == 3 && ways.iter().map(|way| &way.0).all_unique(), "{ways:?}");
        assert!(ways.iter().all(|way| way.1 == made["solution"]), "{ways:?}");
    }
    assert_eq!(finished(&without(10), "").len(), 3);
}

#[test]
fn an_intended_answer_is_told_which_clues_it_breaks() {
    let answer = scratch("intended-1962.txt", &zebra("solve", "").out);
    let intended =
        |puzzle: String| zebra(&format!("check - --format json --intended {answer}"), puzzle).json();
    assert_eq!(intended(zebra("show", "").out)["intended"], json!({"fits": true, "broken": []}));
    assert_eq!(intended(contradictory())["intended"], json!({"fits": false, "broken": ["16"]}));
    let astray = intended(without(10) + "16. Norwegian != water\n");
    assert_eq!(
        (&astray["intended"], &astray["offers"]),
        (&json!({"fits": false, "broken": ["16"]}), &json!([]))
    );
    let unread = zebra("check --intended -", "no idea");
    assert!(unread.code == 2 && unread.err.contains("no answer was found"), "{unread:?}");
}

#[test]
fn wordings_with_two_meanings_are_named() {
    assert!(
        zebra("check tests/puzzles/no-lists.txt", "").out.contains("\"left of\" has more than one meaning")
    );
}

#[test]
fn effort_counts_marks_and_grows_with_the_difficulty() {
    let effort = |clues: &str| {
        zebra("check - --format json", format!("There are 3 houses.\nName: Ana, Ben, Cleo\n{clues}")).json()["effort"].clone()
    };
    assert_eq!(
        [effort("1. Ana = 1\n2. Ben = 2\n"), effort("1. Ana != 2\n2. Ana != 3\n3. Ben = 2\n")],
        [3, 4]
    );
    // Routine crosses out two of the nine boxes, and is stuck.
    let (marks, open) = (12, 7);
    assert_eq!(effort("1. Ana = 1 or Ben = 2\n2. Ana = 1 or Ben != 2\n3. Ben < Cleo\n"), marks + open);
    let totals = ["easy", "medium", "hard"].map(|level| {
        let made = zebra(&format!("generate --difficulty {level} --seed 1 --count 10 --format json"), "");
        zebra("check - --format json", made.out)
            .lines()
            .iter()
            .map(|line| line["effort"].as_u64().unwrap())
            .sum::<u64>()
    });
    assert!(totals[0] < totals[1] && totals[1] < totals[2], "{totals:?}");
}

#[test]
fn a_cell_that_only_unnamed_values_can_fill_is_not_open() {
    let text =
        "There are 3 houses.\nName: Ana, Ben, Cleo\nPet: cat, \"?\", \"?\"\nAna = 1\nBen = 2\ncat != 2\n";
    let open = |house| json!({"house": house, "category": "Pet", "values": ["cat", "?"]});
    assert_eq!(zebra("check - --format json", text).json()["open"], json!([open(1), open(3)]));
    assert!(zebra("solve -", text).out.contains("Pet    cat/??  ?    cat/??\n"));
}
