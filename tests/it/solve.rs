use serde_json::json;

use crate::{Ran, command, contradictory, finish, without, zebra};

#[test]
fn the_1962_puzzle_by_four_stages() {
    let result = zebra("solve --stats --format json", "").json();
    assert_eq!(result["stages"], json!({"candidates": 15625, "persons": 58, "groups": 104, "solutions": 1}));
    let answers = json!([{"question": "Who drinks water?", "answer": "Norwegian"}, {"question": "Who owns the zebra?", "answer": "Japanese"}]);
    assert_eq!((&result["status"], &result["answers"]), (&json!("unique"), &answers));
    assert_eq!(zebra("solve --method constraint", ""), zebra("solve", ""));
}

#[test]
fn show_reads_back() {
    let shown = zebra("show", "").out;
    assert_eq!(zebra("show -", &shown).out, shown);
    assert_eq!(zebra("solve -", &shown), zebra("solve", ""));
}

#[test]
fn the_1962_clues_need_no_lists() {
    let shown = zebra("show", "").out;
    let clues: Vec<_> = shown.lines().filter_map(|line| Some(line.split_once("# ")?.1)).collect();
    let result =
        zebra("solve - --format json", clues.join("\n") + "\nWho drinks water? Who owns the zebra?").json();
    assert_eq!([&result["answers"][0]["answer"], &result["answers"][1]["answer"]], ["Norwegian", "Japanese"]);
}

#[test]
fn the_examples_have_their_answers() {
    for (file, answer) in [("allotments", "Dev"), ("auction", "Keiko"), ("no-lists", "Greek"), ("exact", "3")]
    {
        let result = zebra(&format!("solve tests/puzzles/{file}.txt --format json"), "").json();
        assert_eq!([&result["status"], &result["answers"][0]["answer"]], ["unique", answer], "{file}");
    }
}

#[test]
fn none_and_several_point_to_check() {
    let none = Ran {
        code: 1,
        out: "There is no solution. `zebra check` shows which clues clash.\n".into(),
        err: String::new(),
    };
    assert_eq!(zebra("solve -", contradictory()), none);
    let several = zebra("solve -", without(11));
    assert_eq!(several.code, 3);
    for part in [
        "fox/zebra?",
        "The Norwegian drinks water.",
        "Who owns the zebra? The solutions disagree.",
        "zebra check",
    ] {
        assert!(several.out.contains(part), "{}", several.out);
    }
}

#[test]
fn all_limit_and_count() {
    for method in ["staged", "constraint"] {
        let run = |flags| zebra(&format!("solve - --method {method} {flags}"), without(2));
        let listed = |flags| run(flags).json()["solutions"].as_array().unwrap().len();
        assert_eq!(
            [listed("--format json"), listed("--format json --all"), listed("--format json --limit 7")],
            [2, 25, 7]
        );
        assert_eq!((run("--count").out.as_str(), run("--limit 1").code), ("25\n", 3));
        assert_eq!(run("--count --format json").json()["count"], 25);
        assert_eq!(run("--all --format csv").out.lines().count(), 1 + 25 * 5);
    }
}

#[test]
fn stated_houses_win_over_a_list_of_places() {
    let text = "There are 2 houses.\nName: Ana, Ben\nPosition: first, second\n1. Ana = 1\n2. Ana = second\nWhy is that?\n";
    let result = zebra("solve - --format json", text).json();
    assert_eq!(
        (&result["status"], &result["answers"]),
        (&json!("unique"), &json!([{"question": "Why is that?", "answer": null}]))
    );
}

#[test]
fn a_time_out_is_no_verdict() {
    for verb in ["solve", "check", "explain"] {
        let ran =
            zebra(&format!("{verb} tests/bench/puzzles/direct-20x20.txt --timeout 0.001 --format json"), "");
        assert_eq!(
            (ran.code, &ran.json()["status"], &ran.json()["solutions"]),
            (4, &json!("timeout"), &json!([]))
        );
    }
}

#[test]
fn ask_gives_the_answer_alone() {
    let ask = |question, input: &str| finish(command(&["ask", question, "-"]), input.as_bytes());
    let whole = zebra("show", "").out;
    let cases = [
        ("who drinks water", "Norwegian"),
        ("WHO OWNS THE ZEBRA?", "Japanese"),
        ("What does the Norwegian drink?", "water"),
        ("what colour is house 3", "red"),
        ("where does the Spaniard live", "4"),
        ("which house is green?", "5"),
        ("Does the Spaniard own the dog?", "yes"),
        ("Who lives next to the Norwegian?", "Ukrainian"),
        ("Is the Japanese somewhere left of the tea drinker?", "no"),
        ("How many people live somewhere left of the red house?", "2"),
        ("Which houses could the zebra be in?", "5"),
    ];
    for (question, answer) in cases {
        assert_eq!(ask(question, &whole), Ran { code: 0, out: format!("{answer}\n"), err: String::new() });
    }
    for question in
        ["who envies the Norwegian", "why", "who drinks the zebra", "what does the Norwegian fear", ""]
    {
        let ran = ask(question, &whole);
        assert!(ran.code == 2 && ran.out.is_empty() && ran.err.contains("for example"), "{ran:?}");
    }
    let codes = [
        ask("who drinks water", &without(11)),
        ask("who owns the zebra", &without(11)),
        ask("who drinks water", &contradictory()),
    ];
    assert_eq!(codes.map(|ran| ran.code), [0, 3, 1]);
}

#[test]
fn a_phrase_with_two_meanings_is_noted_or_refused() {
    let street = "Name: Ana, Ben, Cleo\n1. Ana lives to the left of Ben.\n";
    let noted = zebra("solve - --format json", format!("{street}2. Ana lives in house 1.\n")).json();
    assert!(noted["notes"][0].as_str().unwrap().contains("read as \"directly left of\""), "{noted}");
    let refused = zebra("solve -", street);
    assert!(refused.code == 2 && refused.err.contains("\"left of\" can mean"), "{refused:?}");
}

#[test]
fn an_assumption_is_a_condition_of_the_verdict_and_strict_refuses_it() {
    let street = "Name: Ana, Ben, Cleo\n1. Ana lives to the left of Ben.\n2. Ana lives in house 1.\n";
    let verdict = "This is the only solution, if 'left of' means directly left of";
    assert!(zebra("solve -", street).out.contains(verdict));
    for command in ["solve", "show", "check", "explain", "ask Who?"] {
        let ran = zebra(&format!("{command} - --strict"), street);
        assert!(ran.code == 2 && ran.err.contains("--strict does not assume"), "{ran:?}");
    }
}

#[test]
fn lists_that_were_worked_out_need_one_solution() {
    let street = "Three girls are side by side.\n\nAna wears the Red hat.\nBea wears the Blue hat.\n";
    for (clue, outcome) in [("Bea wears the Red hat.", "no solution"), ("Ana is next to Bea.", "several")] {
        let ran = zebra("solve -", format!("{street}{clue}\n"));
        assert!(ran.code == 2 && ran.err.contains("worked out") && ran.err.contains(outcome), "{ran:?}");
    }
}
