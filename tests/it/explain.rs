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
        ("number of pets", "7", "9", "Ana has 7 pets"),
        ("job", "sweeping", "singing", "Ana's job is sweeping"),
        ("ranks", "first", "second", "Ana's rank is first"),
        ("gates", "Gate 1", "Gate 2", "Ana's gate is Gate 1"),
        ("range", "5 km", "6 km", "Ana's range is 5 km"),
        ("joined", "1990", "1991", "Ana joined in 1990"),
        ("roses", "vanity", "lafter", "Ana's rose is vanity"),
        ("classes", "art", "music", "Ana's class is art"),
    ] {
        let told =
            texts(&format!("Rows follow {rows}.\n{rows}: {first}, {second}\nName: Ana, Ben\n1. Ana = 1\n"));
        assert!(told.len() == 2 && told[0].starts_with(expected), "{told:?}");
    }
}

const TOURS: &str = "Guide: Ana, Ben, Cleo\nTime: 9:00am, 10:00am, 11:00am\nVisitors: 20, 30, 40\nSight: Old Tor, Red Bay, Wye\n
1. The tour with 20 visitors does not go to Wye.
2. Ana's tour starts 1 hour before the tour that goes to Wye.
3. The tour with 40 visitors goes to Old Tor.
4. Ben's tour starts at 11:00am.
5. The tour with 20 visitors starts sometime after Cleo's tour.\n";

#[test]
fn a_grid_is_explained_in_its_own_words_from_what_is_given_outright() {
    let steps = texts(TOURS);
    assert_eq!(
        steps[0],
        "The tour that goes to Old Tor has 40 visitors (clue 3) and Ben's tour starts at 11:00am (clue 4)."
    );
    assert!(steps.iter().any(|step| step.contains("does not start at")), "{steps:?}");
    let english = zebra("show - --format english", TOURS).out;
    assert!(english.contains("Means: the tour with 20 visitors starts later than Cleo's tour."), "{english}");
}

#[test]
fn a_wording_is_used_only_where_it_means_having_the_value() {
    let lists = "Name: Ana, Ben, Cleo\nToy: kite, robot, drum\nPrice: $1, $2, $3\n\n";
    for (clues, wanted, unwanted) in [
        (
            "1. Ana bought the kite.\n2. The kite cost $2.\n3. The toy that cost $1 is the drum.\n4. Ben bought the drum.",
            "Ana bought the kite",
            "Ana cost",
        ),
        (
            "1. Ana dislikes the kite.\n2. Ben dislikes the kite.\n3. Ana paid $1.\n4. Ben paid $2.\n5. Ana = drum",
            "Ana's toy is",
            "dislike",
        ),
    ] {
        let all = texts(&format!("{lists}{clues}\n")).join(" ");
        assert!(all.contains(wanted) && !all.contains(unwanted), "{all}");
    }
}

#[test]
fn a_paraphrase_does_not_echo_the_comment_on_a_restated_clue() {
    let puzzle = "Name: Ana, Ben\nToy: kite, drum\n\n1. Ana = kite  # Ana shunned the kite.\n";
    assert!(zebra("show - --format english", puzzle).out.contains("Means: Ana's toy is the kite."));
}

#[test]
fn an_exam_puzzle_speaks_of_its_seats_and_ends_at_its_answer() {
    let puzzle = "Four people, P, Q, R and S, are sitting in a row, facing north. P sits at the extreme left end. \
        Q sits third to the right of P. R sits to the immediate left of Q. How many people sit between P and R?\n\
        (A) Two\n(B) One\n(C) Three\n";
    let out = zebra("explain -", puzzle).out;
    assert!(
        out.starts_with("Seats are numbered from the left.") && !out.to_lowercase().contains("house"),
        "{out}"
    );
    assert!(
        out.ends_with("P is in seat 1 and R is in seat 3.\nHow many people sit between P and R? (B) One\n"),
        "{out}"
    );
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
    assert_eq!(zebra("explain --steps 5 --grid", "").out.matches("Nationality").count(), 4);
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

#[test]
fn counts_occupations_and_measures_read_naturally() {
    let text = "Name: Ana, Ben, Cleo\nCareer: lawyer, baker, pilot\nLosses: 5, 7, 9\nHeight: 150 cm, 160 cm, 170 cm\n\n\
        1. Ana = lawyer\n2. Ben has a height of 160 cm.\n3. Cleo has a height of 170 cm.\n\
        4. Ana has 5 losses.\n5. Ben has 9 losses.\n6. Height(baker) > Height(Ben)\n";
    let said = zebra("explain -", text).out + &zebra("show - --format english", text).out;
    for words in
        ["Only 7 losses are left for Cleo", "Ana is the lawyer", "the baker's height is greater than Ben's"]
    {
        assert!(said.contains(words), "{words}: {said}");
    }
}

#[test]
fn several_subjects_are_not_strung_together() {
    let lists = "Name: Ana, Ben, Cleo, Dev\nTown: Ayr, Bath, Cork, Derby\nDrink: tea, milk, cola, juice\n\n";
    let clues = "1. The person who lives in Ayr does not drink tea.\n2. The person who lives in Bath does not drink tea.\n\
        3. The person who drinks tea does not live in Cork.\n4. Ana does not drink milk.\n5. Ben does not drink milk.\n\
        6. Cleo does not drink milk.\n";
    let all = texts(&format!("{lists}{clues}")).join(" ");
    for words in ["who drinks tea does not live in Ayr or Bath", "Neither Ana nor Ben drinks milk"] {
        assert!(all.contains(words), "{words}: {all}");
    }
    let one = "There are 4 houses.\nName: Ana, Ben, Cleo, Dev\n1. Ana != 1 and Ben != 1 and Cleo != 1\n";
    assert!(texts(one)[0].starts_with("Neither Ana, Ben nor Cleo is in house 1"), "{:?}", texts(one));
}
