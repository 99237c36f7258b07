use serde_json::{Value as Json, json};

use crate::{contradictory, scratch, without, zebra};

const STREET: &str = "There are 3 houses.\nName: Ana, Ben, Cleo\nPet: cat, dog, owl\n\
    1. Ana = 1\n2. Ben = Ana + 1\n3. cat = Cleo\n4. dog < owl\n";

fn facts(result: &Json) -> Vec<&str> {
    let steps = result["steps"].as_array().unwrap().iter();
    steps.flat_map(|step| step["facts"].as_array().unwrap()).map(|fact| fact.as_str().unwrap()).collect()
}

#[test]
fn following_the_hints_solves_the_puzzle_with_no_cell_given_twice() {
    let mut known = Vec::<String>::new();
    loop {
        let ran = zebra("hint - --format json", known.join("\n"));
        let result = ran.json();
        assert_eq!(
            (ran.code, &result["mistakes"], &result["solutions"]),
            (0, &json!([]), &json!([])),
            "{ran:?}"
        );
        let is_cell =
            |fact: &&str| fact.rsplit_once(" = ").is_some_and(|(_, house)| house.parse::<u8>().is_ok());
        let cells: Vec<_> = facts(&result).into_iter().filter(is_cell).map(String::from).collect();
        if cells.is_empty() {
            break;
        }
        assert!(cells.iter().all(|cell| !known.contains(cell)), "{cells:?} after {known:?}");
        known.extend(cells);
    }
    assert_eq!(known.len(), 25);
    assert_eq!(zebra("hint -", known.join("\n")).out, "The grid is full, and right.\n");
}

#[test]
fn a_hint_starts_from_a_table_and_from_notes() {
    let puzzle = scratch("street.txt", STREET);
    for grid in [
        "| House | Name | Pet |\n|---|---|---|\n| 1 | Ana | dog |\n| 2 | Ben | owl? |\n| 3 | Cleo | cat |\n",
        "House  1    2        3\nName   Ana  Ben      Cleo\nPet    dog  cat/owl  cat\n",
        "# My notes\nHouse 1: Ana, dog\nBen lives in house 2.\nCleo is in house 3. Cleo owns the cat.\n",
    ] {
        let result = zebra(&format!("hint - {puzzle} --format json"), grid).json();
        assert_eq!((facts(&result), &result["notes"]), (vec!["owl = 2"], &json!([])), "{grid}");
    }
}

#[test]
fn a_hint_builds_on_what_is_ruled_out() {
    let notes = "The zebra is not in house 1.\nzebra != 2\nzebra != 3\nzebra != 4\nmilk = 3\nNorwegian = 1\nblue = 2\n";
    assert_eq!(facts(&zebra("hint - --format json", notes).json()), ["zebra = 5"]);
}

#[test]
fn a_mistake_is_named_and_not_put_right() {
    let notes = "House 1: Norwegian, red\nMilk is not drunk in house 3.\n";
    let expected = "\
There are 2 mistakes.
  House 1, Color: \"red\" is wrong.
  \"Milk is not drunk in house 3.\" is not so.
That breaks these clues:
  2. The Englishman lives in the red house.
  9. Milk is drunk in the middle house.
";
    let ran = zebra("hint -", notes);
    assert_eq!((ran.code, ran.out.as_str()), (5, expected));
    let result = zebra("hint - --format json", notes).json();
    assert_eq!(result["mistakes"][0], json!({"house": 1, "category": "Color", "value": "red"}));
    assert_eq!(result["steps"], json!([]));
}

#[test]
fn a_line_that_cannot_be_read_is_never_dropped_in_silence() {
    let refused = zebra("hint -", "milk = 3\nThe Swede is in house 2.\n");
    assert!(refused.code == 2 && refused.err.contains("line 2 of the grid"), "{refused:?}");
    let noted = zebra("hint -", "House 3: milk\n\nThe Swede is in house 2.\n");
    assert!(noted.code == 0 && noted.err.contains("line 3 of the grid could not be read"), "{noted:?}");
}

#[test]
fn with_several_solutions_the_players_choice_stands_and_with_none_there_is_no_hint() {
    let open = scratch("open.txt", "There are 3 houses.\nName: Ana, Ben, Cleo\n1. Ana = 1\n");
    let stuck = zebra(&format!("hint - {open}"), "Ana = 1");
    assert!(stuck.code == 0 && stuck.out.ends_with("there is more than one solution.\n"), "{stuck:?}");
    assert_eq!(
        facts(&zebra(&format!("hint - {open} --format json"), "Ana = 1\nBen = 3").json()),
        ["Cleo = 2"]
    );
    let grid = scratch("milk.txt", "milk = 3");
    let codes = [without(2), contradictory()].map(|puzzle| zebra(&format!("hint {grid} -"), puzzle).code);
    assert_eq!(codes, [0, 1]);
}

#[test]
fn ticks_crosses_and_pencil_marks_are_read() {
    for (grid, code) in [
        ("|       | dog | zebra |\n| Spaniard | ✓ | x |\n| Norwegian | x | x |\n", 0),
        ("|       | dog | zebra |\n| Spaniard | x |  |\n| Norwegian | x | x |\n", 5),
        ("House | Pet | Drink\n1 | {fox, dog} | not tea\n2 | horse | tea\n", 0),
        ("House | Pet | Drink\n1 | {zebra, dog} | not tea\n2 | horse | tea\n", 5),
        ("House 1: Norwegian, {fox, dog}\nHouse 2: horse, not milk\n", 0),
        ("House 1: Norwegian, {fox, dog}\nHouse 2: horse, not tea\n", 5),
        (r#"[{"Pet": "fox/dog", "Drink": "water"}, {"Pet": "horse?"}]"#, 0),
    ] {
        let ran = zebra("hint -", grid);
        assert!(ran.code == code && ran.out.contains("mistake"), "{grid}{ran:?}");
    }
}
