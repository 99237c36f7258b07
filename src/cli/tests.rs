//! What the commands make of a draft that assumes something or sets something aside.

use clap::Parser;
use serde_json::{Value as Json, json};

use super::json::{Id, Remarks};
use super::status::{Failure, Status};
use super::task::Task;
use super::terminal::Style;
use super::{Cli, Command, ask, check, explain, show, solve};
use crate::deadline::Deadline;
use crate::puzzle::{Category, Formula, House, Lettered, Query, Question, Test};
use crate::read::{self, Assumption, Draft, Fate, SetAside, Span, Unread};
use crate::readings;

const SEVERAL: &str = "There are 2 houses.\nName: Ana, Katja\nPet: cat, dog\n1. Ana = 1\n";
const ONE: &str = "There are 2 houses.\nName: Ana, Katja\nPet: cat, dog\n1. Ana = 1\n2. cat = 1\n";
const NONE: &str = "There are 2 houses.\nName: Ana, Katja\nPet: cat, dog\n1. Ana = 1\n2. Katja = 1\n";

fn assume(draft: &mut Draft) {
    let assumption = Assumption { span: Span::default(), condition: "'Katya' means Katja".into() };
    draft.assumptions = vec![assumption; 2];
}

fn set_aside(draft: &mut Draft) {
    let aside = |words: &str| SetAside {
        label: "1".into(),
        span: Span::default(),
        words: words.into(),
        why: read::Error::whole("it is not understood"),
        is_story: false,
        names_a_value: false,
    };
    draft.set_aside = vec![aside("who often sails"), aside("up since dawn")];
}

fn draft(text: &str, change: fn(&mut Draft)) -> Draft {
    let mut draft = read::puzzle(text, &Deadline::NEVER).unwrap();
    change(&mut draft);
    readings::settle(&mut draft, Deadline::NEVER).unwrap();
    draft
}

/// The status and the output. A refusal's first message follows whatever was printed.
fn run(args: &[&str], text: &str, change: fn(&mut Draft)) -> (Status, String) {
    let (draft, mut out) = (draft(text, change), Vec::new());
    let task = &mut Task {
        id: &Id::new("-"),
        record: None,
        draft: &draft,
        puzzle: &draft.puzzle,
        is_built_in: false,
        has_company: false,
        file: None,
        text,
        deadline: Deadline::NEVER,
        style: Style::default(),
        out: &mut out,
        remarks: &mut Remarks::new(&draft, false),
        solved: None,
    };
    let ended = match Cli::parse_from(["zebra"].iter().chain(args)).command {
        Command::Solve(args) => solve::solve(&args, task),
        Command::Ask(args) => ask::ask(&args, task),
        Command::Show(_) => show::show(task, show::exact),
        Command::Check(args) => check::check(&args, task, None),
        Command::Explain(args) => explain::explain(&args, task),
        _ => panic!("{args:?} reads no puzzle"),
    };
    let out = String::from_utf8(out).unwrap();
    match ended {
        Ok(status) => (status, out),
        Err(Failure::Unread(Unread::Refused(errors))) => (Status::Error, out + &errors[0].message),
        Err(_) => panic!("{args:?} failed"),
    }
}

#[test]
fn every_verdict_carries_its_conditions_once() {
    for command in ["solve", "check", "explain"] {
        for (text, expected) in [(ONE, Status::Unique), (NONE, Status::None), (SEVERAL, Status::Multiple)] {
            let (status, out) = run(&[command], text, assume);
            assert!(status == expected && out.contains(", if 'Katya' means Katja."), "{out}");
        }
    }
    assert_eq!(draft(ONE, assume).notes, ["it was assumed that 'Katya' means Katja"]);
}

#[test]
fn only_one_solution_stands_with_something_set_aside() {
    for command in ["solve", "check", "explain"] {
        assert_eq!(run(&[command], NONE, set_aside).0, Status::Error);
        assert!(
            run(&[command], ONE, set_aside).1.contains(", if what was set aside in clue 1 agrees with it.")
        );
        let out = run(&[command, "--format", "json"], ONE, set_aside).1;
        let result: Json = serde_json::from_str(&out).unwrap();
        assert_eq!((&result["status"], &result["set_aside"]), (&json!("unique"), &json!(["1"])));
        assert_eq!(result["notes"][0], "\"who often sails\" in clue 1 was set aside");
    }
    let expected = "No clue is spare.\n\nThese words were set aside, and not checked:\n  1. who often sails\n  1. up since dawn\n";
    assert!(run(&["check"], ONE, set_aside).1.ends_with(expected));
}

#[test]
fn several_solutions_are_refused_with_something_set_aside() {
    let refusal = "it is not understood";
    let commands: [&[&str]; 7] = [
        &["solve"],
        &["solve", "--all", "--format", "json"],
        &["solve", "--count"],
        &["solve", "--method", "staged"],
        &["check"],
        &["explain"],
        &["ask", "Who owns the cat?"],
    ];
    for args in commands {
        assert_eq!(run(args, SEVERAL, set_aside), (Status::Error, refusal.into()), "{args:?}");
    }
    assert_eq!(
        run(&["ask", "Who lives in house 2?"], SEVERAL, set_aside),
        (Status::Unique, "Katja\n".into())
    );
    let (status, shown) = run(&["show"], SEVERAL, set_aside);
    assert!(
        status == Status::Error && shown.contains("1. Ana = 1") && shown.ends_with("it is not understood"),
        "{shown}"
    );
}

#[test]
fn show_gives_each_sentence_its_fate() {
    let (_, shown) = run(&["show"], ONE, |draft| {
        draft.fates =
            [Fate::Title, Fate::List, Fate::Scene, Fate::Story].map(|fate| (Span::new(0, 5), fate)).into()
    });
    assert!(shown.ends_with("# Title: There\n# List: There\n# Scene: There\n# Story: There\n"), "{shown}");
}

#[test]
fn strict_reading_refuses_both() {
    let refusal = |change| {
        readings::admit(&draft(ONE, change), readings::Claim::Certainty)
            .err()
            .map(|errors| errors[0].message.clone())
    };
    assert_eq!(refusal(assume).unwrap(), "--strict does not assume that 'Katya' means Katja");
    assert_eq!(refusal(set_aside).unwrap(), "it is not understood");
    assert_eq!(refusal(|_| {}), None);
}

/// Asks where Katja and the cat are, as options A and B.
fn multiple_choice(draft: &mut Draft, test: Test, houses: [usize; 2]) {
    let option = |letter: &str, value, house: usize| Lettered {
        letter: letter.into(),
        text: format!("{} is in seat {house}", draft.puzzle.name(value)),
        meaning: Formula::same(value, House::at(house - 1)),
    };
    let options = vec![
        option("A", Category::at(0).value(1), houses[0]),
        option("B", Category::at(1).value(0), houses[1]),
    ];
    let query = Some(Query::Choice { given: Vec::new(), test, options });
    draft.puzzle.questions.push(Question { text: "Which?".into(), query });
    draft.puzzle.place = Some("Seat".into());
}

#[test]
fn an_option_is_given_by_its_letter_with_the_reason() {
    let must: fn(&mut Draft) = |draft| multiple_choice(draft, Test::Must, [2, 1]);
    let expected = "Seat  1         2\nName  Ana       Katja\nPet   cat/dog?  cat/dog?\n\n\
        Which? (A) Katja is in seat 2\nClue 1 makes it true:\n  1. Ana = 1\n\n\
        There are 2 solutions. Cells that end in ? are open, and the rest are certain.\n";
    let out = run(&["solve", "--all"], SEVERAL, must).1;
    assert!(out.ends_with("There are 2 solutions.\n"), "{out}");
    assert_eq!(
        run(&["solve"], SEVERAL, must).1.replace("is more than one solution", "are 2 solutions"),
        expected
    );
    let result: Json = serde_json::from_str(&run(&["solve", "--format", "json"], SEVERAL, must).1).unwrap();
    assert_eq!(
        result["answers"],
        json!([{"question": "Which?", "answer": "A", "option": "Katja is in seat 2"}])
    );
    assert!(
        run(&["solve", "--format", "markdown"], SEVERAL, must)
            .1
            .contains("- Which? (A) Katja is in seat 2\n")
    );
    assert!(run(&["solve", "--format", "csv", "--all"], SEVERAL, must).1.starts_with("Solution,House,Name,"));
    assert!(
        run(&["show"], SEVERAL, must).1.contains("ask option must (A \"Katja is in seat 2\": Katja = 2, B ")
    );

    let out = run(&["solve"], SEVERAL, |draft| multiple_choice(draft, Test::Could, [1, 2])).1;
    assert!(out.contains("(B) cat is in seat 2\nIn this solution it is true:\n\nSeat  1    2\nName  Ana  Katja\nPet   dog  cat\n"), "{out}");
}

#[test]
fn no_letter_is_given_unless_one_option_fits() {
    let both: fn(&mut Draft) = |draft| multiple_choice(draft, Test::Could, [2, 2]);
    assert!(run(&["solve"], SEVERAL, both).1.contains("Which? More than one option fits: A and B.\n"));
    let result: Json = serde_json::from_str(&run(&["solve", "--format", "json"], SEVERAL, both).1).unwrap();
    assert_eq!(result["answers"], json!([{"question": "Which?", "answer": null, "fitting": ["A", "B"]}]));
    let out = run(&["solve"], SEVERAL, |draft| multiple_choice(draft, Test::Must, [1, 2])).1;
    assert!(out.contains("Which? No option fits.\n"), "{out}");
}
