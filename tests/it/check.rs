use serde_json::json;

use crate::{contradictory, without, zebra};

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
