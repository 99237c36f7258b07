use serde_json::{Value as Json, json};

use crate::{contradictory, scratch, zebra};

const STREET: &str = "There are 3 houses.\nName: Cleo, Ana, Ben\nPet: dog, sea bass, cat\n\
    1. Ana = 1\n2. Ben = Ana + 1\n3. cat = Ana\n4. dog < \"sea bass\"\nWho owns the dog?\n";
const PRICES: &str = "Rows follow Price.\nPrice: \"$500\", \"$1,250\", \"$2,000\"\nName: Cleo, Ana, Ben\n\
    1. Price(Ana) < Price(Ben)\n2. Price(Ben) < Price(Cleo)\n";
const DAYS: &str = "Rows follow Day.\nDay: 2, 3, 4\nBook: Emma, Kip and Ken, Ulysses\n\
    1. Day(Emma) = 3\n2. Day(Ulysses) = 4\n";
const CHOICE: &str = "There are 3 houses.\nName: Cleo, Ana, Ben\nPet: dog, owl, cat\n\
    1. Ana = 1\n2. Ben = 2\n3. cat = Ana\n4. dog < owl\n\nWhich one of the following must be true?\n\
    (A) Ana owns the dog.\n(B) Ben or Cleo owns the dog.\n(C) Cleo owns the cat.\n";
const OPEN: &str =
    "There are 3 houses.\nName: Ana, Ben, Cleo\nPet: cat, dog, owl\n1. Ana = 1\n2. Ben = cat\n";

fn line(text: &str, answer: &str) -> String {
    format!("{}\n", json!({"text": text, "answer": answer}))
}

fn graded(text: &str, answer: &str) -> Json {
    zebra("grade - --format json", line(text, answer)).json()
}

#[test]
fn each_form_of_answer_gets_its_mark() {
    let cases =
        include_str!("answers.txt").split("\n=== ").skip(1).map(|case| case.split_once('\n').unwrap());
    let puzzle = |title: &str| match title.split(' ').next() {
        Some("street") => STREET,
        Some("prices") => PRICES,
        Some("days") => DAYS,
        Some("choice") => CHOICE,
        Some("queue") => "There are 3 houses.\nName: Ana, Ben, Cleo\n1. Cleo < Ana\n2. Ana < Ben\n",
        _ => OPEN,
    };
    let batch: String = cases.clone().map(|(title, answer)| line(puzzle(title), answer)).collect();
    let results = zebra("grade - --format json", batch).lines();
    assert_eq!(results.len(), cases.clone().count());
    let faults: Vec<_> = cases
        .zip(results)
        .filter_map(|((title, _), result)| {
            let mark = result["mark"].as_str().unwrap_or("none");
            let marks = format!(" {mark} {} {} {}:", result["right"], result["wrong"], result["blank"]);
            (!title.contains(&marks)).then(|| format!("{title}, but got{marks} {}", result["mistakes"]))
        })
        .collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn whatever_zebra_prints_of_a_solution_is_right() {
    let choice = |stem: &str| {
        format!(
            "Four films, P, Q, R and S, are shown one at a time. P is shown before Q. S is shown immediately after R.\n\n{stem}\n(A) Q is shown first.\n(B) P is shown first.\n(C) S is shown first.\n"
        )
    };
    let odd = "There are 3 houses.\nName: Will, \"Dr. No\", \"A|B\"\nAge: 3, 1, 2\nTag: C++, \"C#\", \"x, y\"\n\
        1. Will = 2\n2. \"Dr. No\" = 1\n3. Age(Will) = 3\n4. Age(\"A|B\") = 1\n5. \"C++\" = 3\n6. \"C#\" = 1\n";
    let mut puzzles = vec![STREET.into(), PRICES.into(), DAYS.into(), odd.into(), zebra("show", "").out];
    puzzles.extend([
        format!("{OPEN}Ana < Ben?\n"),
        format!("{STREET}Cleo < Ben or Ana = 3?\n"),
        choice("If Q is shown second, which one of the following must be true?"),
        choice("Which one of the following could be true?"),
    ]);
    let read =
        |name| std::fs::read_to_string(format!("{}/tests/puzzles/{name}.txt", env!("CARGO_MANIFEST_DIR")));
    puzzles.extend(["auction", "exact", "queue", "talks", "allotments"].map(|name| read(name).unwrap()));
    let mut cases = Vec::new();
    for puzzle in &puzzles {
        let any = [
            "solve -",
            "solve - --stats",
            "solve - --format json",
            "solve - --format markdown",
            "explain -",
            "explain - --grid",
            "explain - --format json",
            "explain - --format markdown",
        ];
        let unique =
            ["solve - --format csv", "solve - --all", "solve - --all --format csv", "check - --format json"];
        let is_unique = zebra("solve -", puzzle).code == 0;
        let commands = any.into_iter().chain(unique.into_iter().filter(|_| is_unique));
        cases.extend(commands.map(|command| (puzzle.clone(), zebra(command, puzzle).out)));
    }
    for style in ["houses", "grid", "circle", "floors", "race"] {
        let generate = |flags| zebra(&format!("generate --seed 1 --style {style}{flags}"), "").out;
        cases.extend([" --solution", " --format json"].map(|flags| (generate(""), generate(flags))));
    }
    let batch: String = cases.iter().map(|(puzzle, answer)| line(puzzle, answer)).collect();
    let results = zebra("grade - --format json", batch).lines();
    assert_eq!(results.len(), cases.len());
    let faults = cases.iter().zip(results).filter(|(_, result)| result["mark"] != "right");
    let faults: Vec<_> = faults.map(|((_, answer), result)| format!("{answer}{result}")).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn zebras_own_words_are_passed_over_only_where_they_are_true() {
    for (puzzle, answer) in
        [(STREET, "Ben. There is more than one solution."), (CHOICE, "B. Clue 3 makes it false:")]
    {
        assert_eq!(graded(puzzle, answer)["mark"], "unreadable", "{answer}");
    }
}

#[test]
fn an_option_is_named_by_its_letter_or_its_text_and_never_by_a_hedge() {
    let right = ["B", "(B).", "**b**", "option B", "B) Ben or Cleo owns the dog", "Ben or Cleo owns the dog"];
    let others = [
        "B or C",
        "(B) and (A)",
        "B, C",
        "(B) Cleo owns the cat",
        "not B",
        "(B) can be eliminated",
        "D",
        "A guess",
        "",
    ];
    let batch: String = right.iter().chain(&others).map(|answer| line(CHOICE, answer)).collect();
    let marks: Vec<_> = zebra("grade - --format json", batch)
        .lines()
        .iter()
        .map(|result| result["mark"] == "right")
        .collect();
    assert_eq!(marks, [[true; 6].as_slice(), &[false; 9]].concat());
}

#[test]
fn mistakes_name_their_cells_and_the_clues_that_they_break() {
    let answer = "1 | Ana | dog\n2 | Ben | cat\n3 | ? | sea bass\n";
    let result = graded(STREET, answer);
    let mistakes = json!([
        {"house": 1, "category": "Pet", "value": "dog"},
        {"house": 2, "category": "Pet", "value": "cat"},
    ]);
    assert_eq!([&result["mistakes"], &result["broken"]], [&mistakes, &json!(["3"])]);
    let ran = zebra(&format!("grade {} -", scratch("mistakes.txt", answer)), STREET);
    let expected = "\
Wrong: 3 cells right, 2 wrong, 1 blank.
  House 1, Pet: \"dog\" should be \"cat\".
  House 2, Pet: \"cat\" should be \"dog\".
That breaks this clue:
  3. cat = Ana
";
    assert_eq!((ran.code, ran.out.as_str()), (5, expected));
    assert_eq!(
        graded(STREET, "1 | Ana | cat\n2 | Ben | dog\n3 | Ana | sea bass")["broken"],
        json!(["1", "2", "3"])
    );
}

#[test]
fn several_questions_are_answered_in_their_order() {
    for (answer, start) in [
        ("Norwegian, Japanese", "Right: 2 questions right."),
        ("Answers:\n1. The Norwegian\n2. The Japanese", "Right"),
        ("Who drinks water? Norwegian\nWho owns the zebra? Japanese", "Right"),
        ("The Japanese owns the zebra, and the Norwegian drinks water.", "Right"),
        ("The Japanese owns the zebra.", "Partial: 1 question right, 1 blank."),
        ("Japanese, Norwegian", "Wrong: 0 questions right, 2 wrong."),
    ] {
        let ran = zebra("grade -", answer);
        assert!(ran.out.starts_with(start), "{answer}: {ran:?}");
    }
}

#[test]
fn a_question_of_yes_or_no_is_marked() {
    for (answer, mark) in [
        ("Yes", "right"),
        ("The answer is: true.", "right"),
        ("No.", "wrong"),
        ("No, she is not.", "wrong"),
        ("Yes, she is.", "right"),
        ("Yes, she is not.", "wrong"),
        ("Yes, Ana is in house 1.", "right"),
    ] {
        assert_eq!(graded(&format!("{OPEN}Ana < Ben?\n"), answer)["mark"], mark, "{answer}");
    }
}

#[test]
fn a_circle_may_start_anywhere_and_unnamed_values_are_not_asked_for() {
    let circle = "There are 3 houses in a circle, counted from Ana.\nName: Ana, Ben, Cleo\nPet: cat, \"?\", \"?\"\n\
        1. Ben = Ana + 1\n2. cat = Ben\n";
    for (answer, mark) in [
        ("1 | Ben | cat\n2 | Cleo | ?\n3 | Ana | ?", "right"),
        ("1 | Ben | cat\n2 | Ana | ?\n3 | Cleo | ?", "wrong"),
        ("1 | Ana | cat\n2 | Ben | cat\n3 | Cleo | ?", "wrong"),
    ] {
        assert_eq!(graded(circle, answer)["mark"], mark, "{answer}");
    }
}

#[test]
fn a_batch_ends_with_its_totals() {
    let record = |model: &str, text: &str, output: Json| {
        format!("{}\n", json!({"model": model, "text": text, "output": output}))
    };
    let right = json!([["Ana", "cat"], ["Ben", "dog"], ["Cleo", "sea bass"]]);
    let batch = record("b", STREET, right.clone())
        + &record("a", STREET, "1 | Ana | cat".into())
        + &record("a", STREET, right.clone())
        + &record("b", "nonsense", right);
    let totals = "\
a: 1 of 2 answers (50.0%) and 8 of 12 cells (66.7%) are right; 1 partial.
b: 1 of 1 answers (100.0%) and 6 of 6 cells (100.0%) are right; 1 not marked.
Total: 2 of 3 answers (66.7%) and 14 of 18 cells (77.8%) are right; 1 partial; 1 not marked.
";
    let ran = zebra("grade - --field output --by model", &batch);
    assert!(ran.code == 5 && ran.out.ends_with(totals), "{ran:?}");
    let ran = zebra("grade - --field output --by model --format json", &batch);
    assert!(ran.lines().len() == 4 && ran.err.ends_with(totals), "{ran:?}");
    assert!(zebra("grade -", &batch).err.contains("no field \"answer\""));
}

#[test]
fn where_there_is_no_solution_only_saying_so_is_right() {
    for (answer, code) in
        [("The clues clash, so there is no solution.", 0), ("Japanese", 5), ("Japanese, or no solution", 5)]
    {
        assert_eq!(zebra("grade -", line(&contradictory(), answer)).code, code, "{answer}");
    }
}

#[test]
fn the_score_is_the_share_of_what_is_required() {
    let score = |flags: &str, answer| {
        zebra(&format!("grade - --format json{flags}"), line(STREET, answer)).json()["score"].as_f64()
    };
    assert_eq!(
        ["", " --require grid", " --require questions"].map(|flags| score(flags, "Ben")),
        [1.0, 0.0, 1.0].map(Some)
    );
    assert_eq!(
        ["1 | Ana | cat\n2 | Ben | ?", "I give up."].map(|answer| score(" --require grid", answer)),
        [0.5, 0.0].map(Some)
    );
}

#[test]
fn answers_are_read_as_they_are_stored() {
    let puzzles =
        [json!({"id": 1, "text": OPEN}), json!({"id": "b", "text": STREET})].map(|line| format!("{line}\n"));
    let puzzles = scratch("by-id.jsonl", &puzzles.concat());
    let parts = json!([{"type": "thinking", "text": "Ana"}, {"type": "text", "text": "Ben"}]);
    let chat = json!([{"role": "assistant", "content": parts}, {"role": "user", "content": "Cleo"}]);
    for batch in [
        json!({"id": "b", "answer": chat}).to_string(),
        json!([{"id": "b", "answer": "Ben"}]).to_string(),
        r#"{"id": "b", "answer": "Ben\ud83d"}"#.into(),
        "id;Answer\r\nb;Ben\r\n".into(),
    ] {
        assert_eq!(
            zebra(&format!("grade - {puzzles} --format json"), &batch).json()["mark"],
            "right",
            "{batch}"
        );
    }
    assert!(
        zebra(&format!("grade - {puzzles}"), r#"{"id": 7, "answer": "Ben"}"#)
            .err
            .contains("no puzzle has the id \"7\"")
    );
}

#[test]
fn a_batch_may_answer_one_puzzle() {
    let answers = scratch("one-puzzle.jsonl", "{\"answer\": \"Ben\"}\n{\"answer\": \"Ana\"}\n");
    let results = zebra(&format!("grade {answers} - --format json"), STREET).lines();
    assert_eq!([&results[0]["mark"], &results[1]["mark"]], ["right", "wrong"]);
}

#[test]
fn a_fault_of_usage_is_no_mark() {
    for (args, input, cause) in [
        ("grade - -", "", "both be on standard input"),
        ("grade missing.txt", "", "missing.txt: cannot read the file"),
        ("grade - --by model", "Japanese", "are for a batch"),
        ("grade -", &"a ".repeat(600_000), "answer's text is longer than the limit of 1 MiB"),
    ] {
        let ran = zebra(args, input);
        assert!(ran.code == 2 && ran.err.contains(cause), "{ran:?}");
    }
}

#[test]
fn mangled_answers_are_all_marked() {
    let (source, mut random) =
        (include_str!("answers.txt").chars().collect::<Vec<_>>(), oorandom::Rand32::new(1));
    let mut below = |limit: usize| random.rand_range(0..limit as u32) as usize;
    let mut mangled = || {
        let mut answer = String::new();
        for _ in 0..=below(4) {
            answer.extend(source[below(source.len())..].iter().take(below(200)));
            answer.push(['İ', '美', '"', '\n', '{', ' '][below(6)]);
        }
        line([STREET, PRICES, OPEN][below(3)], &answer)
    };
    let results = zebra("grade - --format json", (0..2000).map(|_| mangled()).collect::<String>()).lines();
    assert_eq!(results.iter().filter(|result| result["mark"].is_string()).count(), 2000);
}

#[test]
fn values_match_as_in_clues_and_never_by_a_part() {
    let puzzle = "There are 2 houses.\nMonth: sept, april\nNationality: brit, dane\nHeight: short, tall\n\
        1. sept = 1\n2. brit = 1\n3. short = 1\n";
    for (first, mark) in [("September | British | short", "right"), ("sept | brit | very short", "wrong")] {
        assert_eq!(
            graded(puzzle, &format!("1 | {first}\n2 | April | Danish | tall"))["mark"],
            mark,
            "{first}"
        );
    }
}

#[test]
fn the_number_of_a_line_is_no_part_of_a_value() {
    let puzzle = |list: &str| format!("Rows follow Time.\nTime: {list}\nName: Ana, Ben\nAna = 1\n");
    for (list, answer) in [
        ("2 hours, 3 hours", r#"[{"Hours": "2 hours", "Name": "Ana"}, {"Hours": "3 hours", "Name": "Ben"}]"#),
        ("2 days, 3 days", "1. Days: 2 days, Name: Ana\n2. Days: 3 days, Name: Ben"),
        ("21 June, 22 June", "21. June: Ana\n22. June: Ben"),
    ] {
        assert_eq!(graded(&puzzle(list), answer)["mark"], "right", "{answer}");
    }
}

#[test]
fn a_result_in_json_may_say_that_there_is_no_solution() {
    let result = zebra("solve - --format json", contradictory()).out;
    assert_eq!(graded(&contradictory(), &result)["mark"], "right");
    assert_eq!(graded(STREET, &result)["mark"], "wrong");
}
