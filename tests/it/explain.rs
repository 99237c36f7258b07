use serde_json::json;

use crate::{contradictory, without, zebra};

#[test]
fn the_1962_puzzle_takes_at_most_40_steps() {
    let steps = zebra("explain --format json", "").json()["steps"].clone();
    assert!((20..=40).contains(&steps.as_array().unwrap().len()));
    let third = json!({"text": "The Norwegian is in house 1, so by clue 15 blue is in house 2.", "clues": ["15"], "uses": [2], "facts": ["blue = 2"]});
    assert_eq!(steps[2], third);
}

#[test]
fn a_hint_gives_away_no_more() {
    for format in ["text", "json"] {
        let out = zebra(&format!("explain --steps 3 --format {format}"), "").out;
        assert!(out.contains("blue") && !out.contains("Japanese"), "{out}");
    }
    assert_eq!(zebra("explain --steps 3 --grid", "").out.matches("Nationality").count(), 3);
}

#[test]
fn grids_are_explained_without_houses() {
    let ran = zebra("explain tests/puzzles/auction.txt", "");
    assert!(
        ran.code == 0 && ran.out.contains("goes with") && !ran.out.to_lowercase().contains("house"),
        "{ran:?}"
    );
}

#[test]
fn a_supposition_spells_out_its_chain() {
    let result = zebra("explain tests/bench/puzzles/loose-6x6.txt --format json", "").json();
    let step = result["steps"].as_array().unwrap().iter().find(|step| step["suppose"].is_string()).unwrap();
    assert!(
        step["because"]
            .as_array()
            .unwrap()
            .iter()
            .any(|sentence| sentence.as_str().unwrap().contains("clue"))
    );
    assert_eq!(result["difficulty"], "hard");
}

#[test]
fn faulty_puzzles_are_explained_as_far_as_they_go() {
    let (none, several) = (zebra("explain -", contradictory()), zebra("explain -", without(11)));
    assert!(none.code == 1 && none.out.contains("That is a contradiction"), "{none:?}");
    assert!(several.code == 3 && several.out.contains("fox/zebra?"), "{several:?}");
}
