use serde_json::json;

use crate::{contradictory, without, zebra};

#[test]
fn the_1962_puzzle_takes_short_steps_in_its_own_words() {
    let steps = zebra("explain --format json", "").json()["steps"].clone();
    let texts: Vec<_> = steps.as_array().unwrap().iter().map(|step| step["text"].as_str().unwrap()).collect();
    let words = texts.iter().map(|text| text.split(' ').count());
    assert!(words.clone().max().unwrap() <= 45 && words.sum::<usize>() <= 700);
    let all = texts.join(" ");
    assert!(all.contains("Ukrainian drinks tea (clue 5)") && !all.contains(" with "), "{all}");
    assert_eq!(
        steps[0],
        json!({
            "text": "The Norwegian is in house 1 (clue 10), so by clue 15, house 2 is blue.",
            "clues": ["10", "15"], "uses": [], "facts": ["blue = 2", "Norwegian = 1"],
        })
    );
}

fn texts(puzzle: &str) -> Vec<String> {
    let steps = zebra("explain - --format json", puzzle).json()["steps"].clone();
    steps.as_array().unwrap().iter().map(|step| step["text"].as_str().unwrap().into()).collect()
}

#[test]
fn clues_that_are_too_many_for_one_step_are_told_with_what_they_leave() {
    assert_eq!(
        texts("There are 4 houses.\nName: Ana, Ben, Cleo, Dev\n1. Ana = 1\n2. Ben = 2\n3. Cleo = 3\n"),
        [
            "Ana is in house 1 (clue 1) and Ben is in house 2 (clue 2), which leaves houses 3 and 4 for Dev.",
            "Cleo is in house 3 (clue 3), which leaves only house 4 for Dev.",
        ]
    );
}

#[test]
fn a_heading_serves_where_a_list_has_no_verb() {
    for (rows, first, second, expected) in [
        ("times", "7:00am", "8:00am", "Ana's time is 7:00am"),
        ("years", "1990", "1991", "Ana's year is 1990"),
        ("pages", "7", "9", "Ana has 7 pages"),
        ("ranks", "first", "second", "Ana is first"),
        ("gates", "Gate 1", "Gate 2", "Ana is at Gate 1"),
        ("roses", "vanity", "lafter", "Ana's rose is vanity"),
        ("classes", "art", "music", "Ana's class is art"),
    ] {
        let told =
            texts(&format!("Rows follow {rows}.\n{rows}: {first}, {second}\nName: Ana, Ben\n1. Ana = 1\n"));
        assert!(told.len() == 1 && told[0].starts_with(expected), "{told:?}");
    }
}

#[test]
fn the_first_steps_are_those_of_the_whole() {
    let explained = |limit: usize| zebra(&format!("explain --format json --steps {limit}"), "").json();
    let all = explained(1000)["steps"].as_array().unwrap().clone();
    for limit in [0, 1, 5, all.len() - 1, all.len()] {
        let result = explained(limit);
        assert_eq!(
            (&result["steps"], result["solutions"][0].is_array()),
            (&json!(all[..limit]), limit == all.len())
        );
    }
}

#[test]
fn markdown_keeps_names_as_text() {
    let ran = zebra("explain - --format markdown", "There are 2 houses.\nTag: \"<b>\", c\n1. c = 1\n");
    let expected = "1. C is in house 1 (clue 1), which leaves only house 2 for \\<b\\>.\n   > Clue 1: c = 1  \n\n\
        | House | Tag   |\n| ----- | ----- |\n| 1     | c     |\n| 2     | \\<b\\> |\n\n\
        - This is the only solution. Difficulty: easy.\n";
    assert_eq!(ran.out, expected);
}

#[test]
fn a_hint_gives_away_no_more() {
    for format in ["text", "json"] {
        let out = zebra(&format!("explain --steps 3 --format {format}"), "").out;
        assert!(out.contains("blue") && !out.contains("Japanese"), "{out}");
    }
    assert_eq!(zebra("explain --steps 5 --grid", "").out.matches("Nationality").count(), 3);
}

#[test]
fn grids_are_explained_without_houses() {
    let ran = zebra("explain tests/puzzles/auction.txt", "");
    assert!(
        ran.code == 0 && ran.out.contains("only Luca") && !ran.out.to_lowercase().contains("house"),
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
