//! Whole puzzles, as people print them.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use crate::zebra;

fn solved(text: &str) -> Json {
    zebra("solve - --format json", text).json()
}

/// The first solution, with a row's values joined by spaces and its rows by commas.
fn rows(result: &Json, lists: &[&str]) -> String {
    let rows = result["solutions"][0].as_array().unwrap_or_else(|| panic!("{result}"));
    rows.iter().map(|row| lists.iter().map(|list| row[list].as_str().unwrap()).join(" ")).join(", ")
}

/// Each of these puzzles is made to be misread. Its key is by brute force, and a refusal is honest too.
#[test]
fn a_trap_is_read_rightly_or_refused() {
    let sets =
        [(include_str!("../puzzles/misreads.jsonl"), 30), (include_str!("../puzzles/reports.jsonl"), 18)];
    for (set, least) in sets {
        let results = zebra("solve - --format json", set).lines();
        let keys = set.lines().map(|line| serde_json::from_str::<Json>(line).unwrap());
        let read = keys.zip_eq(results).filter(|(_, result)| result["status"] != "error").collect_vec();
        for (key, result) in &read {
            assert_eq!(result["status"], key["status"].as_str().unwrap_or("unique"), "{result}");
            if result["status"] == "none" {
                continue;
            }
            if let Some(answer) = key["answers"].get(0) {
                assert_eq!(result["answers"][0]["answer"], *answer, "{result}");
            }
            let rows = result["solutions"][0].as_array().unwrap();
            let has = |row: &Json, value: &Json| {
                row.as_object()
                    .unwrap()
                    .values()
                    .any(|cell| cell.as_str().unwrap().trim_start_matches("the ") == value)
            };
            let found =
                ["together", "houses", "rows"].iter().flat_map(|field| key[field].as_array()).flatten().map(
                    |group| {
                        let listed = group
                            .as_array()
                            .unwrap()
                            .iter()
                            .filter(|value| rows.iter().any(|row| has(row, value)));
                        let row = rows.iter().position(|row| listed.clone().all(|value| has(row, value)));
                        row.unwrap_or_else(|| panic!("{result}"))
                    },
                );
            let found = found.collect_vec();
            let is_ordered = key["ordered"] != true || found.is_sorted() || rows[0].get("Floor").is_some();
            assert!(found.iter().all_unique() && is_ordered, "{result}");
        }
        assert!(read.len() >= least, "only {} were read", read.len());
    }
}

/// These have one plain meaning, so a refusal will not do.
#[test]
fn what_is_plain_is_read() {
    let sets = [include_str!("../puzzles/misreads.jsonl"), include_str!("../puzzles/reports.jsonl")].concat();
    let plain = [
        "name-is-also-a-value",
        "a-word-makes-houses",
        "value-in-two-lists-pinned-by-a-verb",
        "value-cut-short",
        "clue-after-an-instruction",
        "clues-as-headings",
        "up-to",
        "needless-clues-1",
        "initials-before-a-value-1",
        "how-question-1",
        "lived-longer-1",
    ];
    let results = zebra("solve - --format json", sets).lines();
    let read =
        results.iter().filter(|result| result["status"] != "error").map(|result| &result["id"]).collect_vec();
    assert_eq!(plain.iter().filter(|&id| !read.iter().any(|own| *own == id)).join(" "), "");
}

#[test]
fn a_guess_stands_only_if_it_beats_its_rivals() {
    let lists = "Name: Ana, Ben, Cy\nPet: cat, dog, owl\n1. Ana pampers the cat.\n";
    // Denied, the clue leaves two solutions.
    let upheld = format!("{lists}2. Ben does not own the owl or Ana does not own the cat.\n");
    let result = solved(&upheld);
    assert_eq!((rows(&result, &["Pet"]), &result["guessed"]), ("cat, dog, owl".into(), &json!(["1"])));
    assert!(zebra("solve -", &upheld).out.contains("This is the only solution, if clue 1 means "));
    assert_eq!(zebra("solve - --strict", &upheld).code, 2);
    // Its opposite gives one solution too; it leaves several; it leaves none.
    for rest in ["2. Ben owns the dog.", "", "2. Ben owns the cat."] {
        let result = solved(&format!("{lists}{rest}\n"));
        assert!(result["error"].as_str().is_some_and(|error| error.contains("pampers")), "{result}");
    }
    // Another clue that uses the word with the same list is its licence.
    assert_eq!(zebra("solve - --strict", format!("{lists}2. Ben pampers the dog.\n")).code, 0);
}

#[test]
fn a_round_table_has_its_own_left_and_right() {
    let table = "Four cousins sit at a round table, facing the centre.\nName: Ada, Bo, Cy, Di\n\
        1. Ada sits opposite Bo.\n2. Cy sits immediately to the left of Ada.\n";
    assert_eq!(rows(&solved(table), &["Name"]), "Ada, Cy, Bo, Di");
    assert_eq!(rows(&solved(&table.replace("the centre", "outwards")), &["Name"]), "Ada, Di, Bo, Cy");
}

#[test]
fn groups_and_pronouns_narrow_a_person() {
    let text = "Ida and Una are women, and Rex and Tom are men.\nName: Ida, Rex, Tom, Una\nAge: 20, 30, 40, 50\n\
        1. The oldest woman is 30.\n2. Ida is younger than Una.\n3. Rex is not the oldest. He is over 35.\n";
    assert_eq!(rows(&solved(text), &["Name", "Age"]), "Ida 20, Rex 40, Tom 50, Una 30");
}

#[test]
fn story_that_is_set_aside_is_called_no_clue() {
    let text = "Name: Ana, Ben\nHat: red, blue\n\nAna envies Ben.\n\nClues:\n1. Ana wears red.\n";
    let note = solved(text)["notes"][0].to_string();
    assert!(note.contains("in the story was set aside"), "{note}");
}

#[test]
fn statements_may_be_counted_or_false() {
    let lists = "Name: Ana, Ben, Cy\nHat: red, blue, grey\n\n";
    let tally = "Exactly one of these three statements is true:\n1. Ana wears red.\n2. Ben does not wear red.\n\
        3. Cy does not wear grey.\n";
    assert_eq!(rows(&solved(&format!("{lists}{tally}")), &["Hat"]), "grey, red, blue");
    let speakers = "Each made one true statement and one false statement.\n\
        Ana: I wear red. Ben wears red.\nBen: I wear blue. Cy wears blue.\nCy: I wear grey. Ana wears grey.\n";
    let result = solved(&format!("{lists}{speakers}"));
    assert_eq!(result["status"], "multiple", "{result}");
    let denied = solved(&format!("{lists}Clue 1 is false.\n1. Ana does not wear grey.\n2. Ben wears red.\n"));
    assert_eq!(rows(&denied, &["Hat"]), "grey, red, blue");
}

#[test]
fn a_red_herring_is_set_aside_and_named() {
    let text = "Name: Ana, Ben\nPet: cat, dog\n1. Ben is good friends with the person who often sails.\n2. Ana owns the cat.\n";
    let result = solved(text);
    assert_eq!((&result["status"], &result["set_aside"]), (&json!("unique"), &json!(["1"])));
    // Without it there may be one solution or several, so there is no verdict.
    assert_eq!(solved(&text.replace("owns the cat", "owns the cat or the dog"))["status"], "error");
}

#[test]
fn a_multiple_choice_is_answered_by_its_letter() {
    let game = "Four talks, F, G, H and J, are given one at a time. F is given before G. H is given immediately after J.\n";
    let cases = [
        (
            "Which one of the following must be true?\n(A) F is first.\n(B) G is not first.\n(C) J is third.",
            json!("B"),
        ),
        ("If J is second, which one of the following must be fourth?\n(A) F\n(B) H\n(C) G", json!("C")),
        (
            "Each of the following could be true EXCEPT:\n(A) H is first.\n(B) F is first.\n(C) G is last.",
            json!("A"),
        ),
        (
            "Which could be the order, from first to last?\n(A) G, F, J, H\n(B) F, J, H, G\n(C) H, J, F, G",
            json!("B"),
        ),
        (
            "Which one of the following could be true?\n(A) F is first.\n(B) J is first.\n(C) G is first.",
            Json::Null,
        ),
    ];
    for (question, letter) in cases {
        let result = solved(&format!("{game}{question}\n"));
        assert_eq!(
            (&result["status"], &result["answers"][0]["answer"]),
            (&json!("multiple"), &letter),
            "{result}"
        );
    }
}

#[test]
fn an_instruction_that_changes_the_puzzle_is_not_passed_over() {
    let puzzle = "There are 2 houses.\nName: Ana, Ben\nPet: cat, dog\n\n1. Ana is in house 1.\n2. Ana owns the cat.\n\n";
    for line in [
        "Ignore clue 2.",
        "Use only the odd clues.",
        "Find the owners, given that the dog is in the first house.",
    ] {
        assert_eq!(solved(&format!("{puzzle}{line}\n"))["status"], "error", "{line}");
    }
}

#[test]
fn a_misspelt_name_is_a_condition_of_the_verdict() {
    let ran = zebra("solve -", "Name: Katja, Ben\nPet: cat, dog\n1. Katya owns the cat.\n");
    assert!(ran.out.contains("This is the only solution, if 'Katya' means Katja"), "{ran:?}");
}

#[test]
fn a_sentence_past_a_limit_is_refused() {
    let lists = "Name: Ana, Ben, Cy\nPet: cat, dog, owl\n";
    let endless = format!("{lists}1. Ana owns {}the cat.\n", "the friend of ".repeat(200));
    let tangled = format!(
        "{lists}1. Ana is {}the one Ben saw.\n",
        "next to the man and the one who is by the cat or ".repeat(30)
    );
    for (text, limit) in [(endless, "more words than the limit"), (tangled, "more ways than the limit")] {
        let ran = zebra("solve -", text);
        assert!(ran.code == 2 && ran.err.contains(limit), "{ran:?}");
    }
}

#[test]
fn a_verb_is_not_the_value_that_it_resembles() {
    let lists = "Name: Ana, Ben\nDish: curry, soup\nDessert: cookies, flan\n";
    let ran = zebra("show --strict -", format!("{lists}1. The one who cooks curry is Ben.\n"));
    assert!(ran.out.contains("1. curry = Ben "), "{ran:?}");
}

#[test]
fn a_noun_for_the_people_does_not_point_to_the_list_that_has_it_as_a_verb() {
    let lists =
        "There are 3 houses.\nName: Ana, Ben, Cy\nHat: red, blue, green\nDay: Monday, Tuesday, Friday\n";
    let clues = "1. Ana volunteers on Monday.\n2. Ben volunteers on Friday.\n\
        3. Cy is somewhere between the volunteer with the red hat and Ben, in that order.\n";
    let ran = zebra("show -", format!("{lists}{clues}"));
    assert!(ran.out.contains("3. red < Cy and Cy < Ben "), "{ran:?}");
}

#[test]
fn a_sex_that_the_names_leave_open_is_no_ground_for_several_solutions() {
    let puzzle = "There are 3 houses.\nName: Mary, John, Xiulan\n1. A woman lives directly left of John.\n";
    assert_eq!(solved(puzzle)["status"], "error");
}

#[test]
fn colour_codes_are_named_as_the_cause() {
    let ran = zebra("solve -", "Name: Ana, Ben\nPet: cat, dog\n1. Ana owns the cat.\x1b[0m\n");
    assert!(ran.code == 2 && ran.err.contains("control character"), "{ran:?}");
}

#[test]
fn a_list_of_friends_does_not_hide_their_sexes() {
    let story = "There are 3 houses.\nFriends: Ana, Ben, Cy\nPet: cat, dog, owl\nAna and Cy are women.\n";
    let ran = zebra("show -", format!("{story}\n1. A woman owns the cat.\n"));
    assert!(ran.out.contains("1. cat = Ana or cat = Cy "), "{ran:?}");
}

/// It was written by version 0.1 from a user's theme, and uses "polished" and "looked" in ways that no table has.
#[test]
fn a_generated_puzzle_keeps_its_own_verbs() {
    let text = include_str!("../puzzles/generated.txt");
    let result = zebra("solve - --strict --format json", text).json();
    assert_eq!(rows(&result, &["Name", "Toy"]), "Cleo kite, Ana drum, Eva puzzle");
    assert_eq!(result["answers"][0]["answer"], "Ana");
    assert_eq!(zebra("solve - --strict", text.replace("Cleo looked in", "Cleo stumbled in")).code, 2);
}

#[test]
fn a_pasted_puzzle_gives_what_a_typed_one_does() {
    let typed = "There are 3 houses.\nName: Zoë, Jeff, Cleo\nSweet: toffee apple, fudge, M&Ms\n\n\
        Zoë lives somewhere to the left of the person who eats the toffee apple.\nJeff eats fudge.\nJeff lives in house 1.\n";
    let table = zebra("solve -", typed).out;
    assert!(table.contains("only solution"));
    for pasted in [
        typed.replace("who eats the toffee", "who eats the\ntoffee"),
        typed.replace("somewhere", "some-\nwhere"),
        typed.replace("ff", "ﬀ").replace('&', "&amp;").replace(" in ", "&nbsp;in "),
        typed.replace("\nJeff", "\n- [ ] Jeff").replace("\nZoë", "\n\u{f0b7}\tZoë"),
    ] {
        assert_eq!(zebra("solve -", &pasted).out, table, "{pasted}");
    }
    let marked = [b"\xef\xbb\xbf# \xff\n", typed.as_bytes()].concat();
    assert_eq!(zebra("solve -", marked).out, table);
    let late = zebra("solve - --format json", typed.replace("somewhere", "some-\nwhere") + "Jeff = = 2\n");
    assert_eq!(late.json()["line"], 9);
}

#[test]
fn a_wrapped_line_that_has_a_colon_is_no_list() {
    let lists = "Name: Ana, Ben\nAppointment: 4:00 PM, 5:30 PM\n";
    for clue in [
        "1. Name:Ana == Name:Ben or Name:Ana ==\nAppointment:\"4:00 PM\", but not both\n2. Ana = 1\n",
        "The person who has an appointment at\n4:00 PM is to the left of the person\nwhose name is Ben.\n",
    ] {
        assert_eq!(
            rows(&solved(&format!("{lists}\n{clue}")), &["Name", "Appointment"]),
            "Ana 4:00 PM, Ben 5:30 PM"
        );
    }
}

#[test]
fn what_a_prompt_puts_round_a_puzzle_is_no_part_of_it() {
    let puzzle =
        "There are 2 houses.\nName: Ana, Ben\nPet: cat, dog\n\n1. Ana is in house 1.\n2. Ana owns the cat.\n";
    let table = zebra("solve -", puzzle).out;
    for (before, after) in [
        ("<puzzle>\n", "</puzzle>\n"),
        ("Goal: find the owner of each pet, and the house of each\n", ""),
        ("", "\nFind: name, pet\n"),
        ("", "\nGive your answer in this format:\n<solution>a, b</solution>\n"),
        ("", "\nGive your answer in this format:\n[\"Ben\", \"Ana\"]\n"),
        ("", "\nGive your answer in this format:\nAna | the pet that she has\nBen | the pet that he has\n"),
    ] {
        assert_eq!(zebra("solve -", format!("{before}{puzzle}{after}")).out, table, "{before}{after}");
    }
}

#[test]
fn arrivals_and_departures_are_not_one_order() {
    let puzzle = "Name: Ann, Bill, Cara\n1. Ann arrived before Bill.\n2. Bill arrived before Cara.\n";
    assert_eq!(rows(&solved(puzzle), &["Name"]), "Ann, Bill, Cara");
    assert_eq!(solved(&puzzle.replace("Bill arrived", "Bill left"))["status"], "error");
}

#[test]
fn a_number_that_is_worn_is_no_place() {
    let story = "Ann, Bill and Cara wear jerseys numbered 1 to 3. They stand in a row for a photo.\n\n";
    let ran = zebra("show -", format!("{story}1. Ann is on the far left.\n2. Bill wears number 1.\n"));
    assert!(ran.out.contains("1. Ann = 1 ") && ran.out.contains("2. Bill = \"1\" "), "{ran:?}");
}

#[test]
fn to_win_by_the_highest_score_is_a_condition_of_the_verdict() {
    let puzzle = "Name: Ana, Ben\nScore: 10, 20\n1. Ana won.\n";
    assert!(zebra("solve -", puzzle).out.contains("if 'won' goes with a higher value in the list Score"));
    assert_eq!(zebra("solve - --strict", puzzle).code, 2);
}

#[test]
fn a_name_in_two_lists_is_the_owner_of_its_noun() {
    let lists = "Name: Ana, Ben, Cleo\nHero: Ana, Ben, Cleo\n";
    assert!(
        zebra("show -", format!("{lists}1. Ana's hero is not Ben.")).out.contains("1. Name.Ana != Hero.Ben")
    );
    assert_eq!(zebra("show -", format!("{lists}1. The hero of Ana is Ben.")).code, 2);
}

#[test]
fn an_exam_question_is_answered_by_its_letter() {
    let stack =
        "Four boxes, P, Q, R and S, are kept one over the other. Only P is kept above Q. R is kept below S. ";
    for (question, options, letter) in [
        ("How many boxes are kept between P and R?", "(A) None\n(B) Two\n(C) More than two", "B"),
        ("How many boxes are kept above P?", "(A) None\n(B) Two\n(C) None of these", "A"),
        ("Which among the following is kept second below P?", "(A) Q\n(B) R\n(C) None of these", "C"),
        ("Which of the following is true?", "(1) R is kept above S.\n(2) Q is kept above S.", "2"),
        ("Which box is kept at the bottom?", "1. Q\n2. S\n3. R", "3"),
        (
            "What is the position of S from the bottom?",
            "(A) Third\n(B) Second\n(C) Cannot be determined",
            "B",
        ),
    ] {
        let result = zebra("solve - --format json", format!("{stack}{question}\n{options}\n")).json();
        assert_eq!(result["answers"][0]["answer"], letter, "{result}");
    }
    assert_eq!(zebra("solve -", format!("{stack}Who wishes to be above Q?\n(A) P\n(B) R\n")).code, 2);
}

#[test]
fn an_order_that_the_clues_imply_answers_only_for_what_they_compare() {
    for (text, answer) in [
        ("Ann took less time than Ben. Ben took less time than Cy. Who won?", json!("Ann")),
        ("Ann lives above Ben. Cy lives below Ben. Who lives on the first floor?", json!("Cy")),
        ("Ann was born after Ben. Zainab was born before Ben. Who was born first?", json!("Zainab")),
        ("Ann is older than Ben. Ben is older than Cy. Who won?", Json::Null),
        ("Ann was eliminated before Ben. Ben was eliminated before Cy. Who won?", Json::Null),
        (
            "Ann is older than Ben. Ben is older than Cy.\nWhich is the order from youngest to oldest?\n\
             A. Ann, Ben, Cy\nB. Cy, Ben, Ann",
            json!("B"),
        ),
    ] {
        let result = solved(text);
        assert_eq!(
            (&result["status"], &result["answers"][0]["answer"]),
            (&json!("unique"), &answer),
            "{text}"
        );
    }
}

#[test]
fn a_custom_is_a_condition_unless_the_story_tells_it() {
    let times = "Name: Ann, Ben\nTime: 40 seconds, 50 seconds\n1. Ann beat Ben.\n";
    assert!(zebra("solve -", times).out.contains("if 'beat' goes with a lower value in the list Time"));
    let told = solved(&format!("The longest time wins.\n{times}"));
    assert_eq!(
        (rows(&told, &["Name", "Time"]), &told["notes"]),
        ("Ann 50 seconds, Ben 40 seconds".into(), &json!([]))
    );
}

#[test]
fn a_story_that_may_turn_the_clues_round_is_refused() {
    let (names, before) = ("Name: Ann, Ben, Cy", "1. Ann was before Ben.\n2. Cy was after Ben.");
    for text in [
        format!("Our week starts on Sunday.\n{names}\nDay: Monday, Tuesday, Sunday\n{before}"),
        format!("{names}\nTime: 1 am, 3 am, 11 pm\n{before}"),
        format!("They were called in reverse order.\n{names}\nRank: 1, 2, 3\n{before}"),
        format!("The highest score never wins.\n{names}\nScore: 10, 20, 30\n1. Ann beat Ben.\n2. Ben beat Cy."),
        format!("Points are bad.\n{names}\nPoints: 10, 20, 30\n1. Ann beat Ben.\n2. Ben beat Cy."),
        format!("Dave ran a race against Ann, Ben and Cy.\n{before}"),
        format!("Three sisters (Ann, Ben and Cy) and their brother Dev sit in a row.\n{before}"),
        format!("Ann, Ben and Cy queued behind their teacher.\n{before}"),
        format!("{names}\nPet: cat (Ann's), dog, fish\n1. Ben does not own the fish."),
        "Ann, Ben and Cy sit in rows 1 to 3. Row 3 is nearest the stage.\n1. Ann sits in front of Ben.\n2. Cy sits behind Ben.".into(),
        "Ann is before Ben. Ben is before Cy.\nWhat is the reverse order?\nA. Ann, Ben, Cy\nB. Cy, Ben, Ann".into(),
    ] {
        assert_eq!(solved(&text)["status"], "error", "{text}");
    }
}

#[test]
fn a_clue_that_could_never_hold_or_fail_bears_no_verdict() {
    let head = "Three people sit in a row.\nName: Mr. Hill, Mrs. Lee, Mr. Fox\nJob: cook, vet, pilot\n";
    for (clue, why) in [
        ("Mr. Hill and Mr. Fox sit together at one end.", "this cannot hold"),
        ("The pilot and the cook are not both men.", "this is so whatever the solution"),
    ] {
        let ran = zebra("solve -", format!("{head}1. {clue}\n"));
        assert!(ran.code == 2 && ran.err.contains(why), "{ran:?}");
    }
}

#[test]
fn a_question_is_of_one_row_at_a_time() {
    let puzzle = "There are 4 houses.\nName: A, B, C, D\nPrice: $1, $2, $3, $4\n\
        1. A = 1 and B = 2 and C = 3\n2. A = \"$1\" and B = \"$2\" and C = \"$3\"\n";
    for (question, answer) in [
        ("How many people are not next to B?", json!("1")),
        ("How much did A and B pay in total?", Json::Null),
        ("Who paid the most and the least?", Json::Null),
        ("Who is first and last?", Json::Null),
    ] {
        assert_eq!(solved(&format!("{puzzle}{question}\n"))["answers"][0]["answer"], answer, "{question}");
    }
}
