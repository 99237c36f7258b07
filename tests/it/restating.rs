//! The ways out of a refusal: a draft, `--interactive` and `--assist`.

use crate::{Ran, command, finish, scratch, zebra};

const FETE: &str = "tests/puzzles/fete.txt";
const FAITHFUL: &str = "\
There are 3 houses.
Name: Ana, Ben, Cleo
Stall: jam, books, tombola
1. Ana < Ben       # Ana is somewhere to the left of Ben.
2. Cleo = tombola  # Cleo runs the tombola.
3. tombola = 3     # The tombola is as far from the gate on the left as you can get.
4. Ben != jam      # Ben wouldn't touch jam with a bargepole.
ask Name(books)?   # Who sells books?
";

#[test]
fn a_draft_is_refused_until_it_is_edited() {
    let draft = zebra(&format!("show {FETE}"), "");
    assert_eq!(draft.code, 2);
    assert!(draft.err.contains(&format!("next: say what it means, a line at a time: zebra solve -i {FETE}")));
    assert_eq!(zebra("solve -", &draft.out).code, 2);
    let edited = draft
        .out
        .replace("3. The tombola is as far from the gate on the left as you can get.", "3. tombola = 3");
    let edited = edited.replace("4. Ben wouldn't touch jam with a bargepole.", "4. Ben != jam");
    assert!(zebra("solve -", &edited).out.ends_with("Ben sells books.\nThis is the only solution.\n"));
    assert!(zebra("explain -", &edited).out.contains("Clue 4: Ben wouldn't touch jam with a bargepole."));
}

#[test]
fn every_reading_has_plain_english() {
    let shown = zebra("show - --format english", FAITHFUL).out;
    assert!(
        shown.contains("1. Ana is somewhere to the left of Ben.\n   Means: Ana is somewhere left of Ben.\n"),
        "{shown}"
    );
}

#[test]
fn no_question_is_lost_through_show() {
    let answers = |ran: Ran| {
        ran.json()["answers"].as_array().unwrap().iter().map(|own| own["answer"].clone()).collect::<Vec<_>>()
    };
    for file in ["talks", "auction", "allotments"] {
        let (path, solve) = (format!("tests/puzzles/{file}.txt"), "solve --format json");
        let direct = answers(zebra(&format!("{solve} {path}"), ""));
        assert!(direct.iter().all(|answer| answer.is_string()));
        assert_eq!(answers(zebra(&format!("{solve} -"), zebra(&format!("show {path}"), "").out)), direct);
    }
}

#[test]
fn replies_are_echoed_and_kept() {
    let saved = scratch("interview.txt", "");
    let ask = |replies| zebra(&format!("solve -i {FETE} --save {saved}"), replies);
    let ended = ask("\nno idea\nthe tombola is last\n");
    assert!(ended.code == 2 && ended.err.contains("Read as: the tombola is in position 3."), "{ended:?}");
    assert!(zebra(&format!("show {saved}"), "").out.contains("3. tombola = 3"));
    let solved = ask("\nthe tombola is last\nBen != jam\n");
    assert!(solved.out.contains("Ben sells books."), "{solved:?}");
    assert!(zebra(&format!("solve {saved}"), "").out.contains("Ben sells books."));
}

#[test]
fn a_reply_can_be_taken_back() {
    let ran = zebra(&format!("solve -i {FETE}"), "\ntombola = 3\nBen = tombola\n4\nBen != jam\n\n");
    assert!(
        ran.err.contains("That gives no solution")
            && ran.out.ends_with("Ben sells books.\nThis is the only solution.\n"),
        "{ran:?}"
    );
}

fn assisted(assistant: &str) -> Ran {
    finish(command(&["solve", FETE, "--format", "json", "--assist-timeout", "1", "--assist", assistant]), b"")
}

#[cfg(unix)]
#[test]
fn a_reply_is_checked() {
    let reply = |text: &str| assisted(&format!("cat {}", scratch("reply.txt", text)));
    let json = reply(&format!("Here it is:\n```text\n{FAITHFUL}```\n")).json();
    assert_eq!((&json["assisted"], &json["answers"][0]["answer"]), (&true.into(), &"Ben".into()));
    for (own, other, fault) in [
        ("4. Ben != jam ", "4. Ben sells books.", "is not in exact notation"),
        ("# Ben wouldn't touch jam", "# Ben hates all jam", "must quote words that stand in the puzzle"),
        ("4. Ben != jam      # Ben wouldn't touch jam with a bargepole.\n", "", "no line quotes"),
        ("Ana < Ben", "Ana > Ben", "means Ana < Ben"),
        ("Ana < Ben", "Ana = Ben - 1", "means Ana < Ben"),
        ("Ben != jam", "Ben = tombola", "has no solution"),
        ("Ben != jam", "Ben != tombola", "has several solutions"),
    ] {
        let ran = reply(&FAITHFUL.replace(own, other));
        assert!(ran.code == 2 && ran.out.contains(fault), "{fault}: {ran:?}");
    }
}

#[cfg(unix)]
#[test]
fn only_a_reply_with_faults_is_sent_back() {
    for (other, calls) in [("Ben sells books.", 2), ("Ben = tombola", 1)] {
        let (log, reply) =
            (scratch("prompts.txt", ""), scratch("stubborn.txt", &FAITHFUL.replace("Ben != jam", other)));
        assert_eq!(assisted(&format!("sh -c 'cat >> {log}; cat {reply}'")).code, 2);
        let prompts =
            std::fs::read_to_string(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(log)).unwrap();
        assert_eq!(prompts.matches("THE PUZZLE").count(), calls);
    }
}

#[cfg(unix)]
#[test]
fn a_command_that_goes_wrong_gives_a_refusal() {
    for (assistant, fault) in [
        ("./no-such-program", "could not be started"),
        ("false", "failed"),
        ("yes", "1 MiB"),
        ("sleep 60", "within the limit of 1 s"),
    ] {
        let ran = assisted(assistant);
        assert!(ran.code == 2 && ran.json()["error"].as_str().unwrap().contains(fault), "{ran:?}");
    }
}

#[test]
fn a_puzzle_that_is_read_goes_to_no_assistant() {
    assert_eq!(zebra("solve tests/puzzles/auction.txt --assist ./no-such-program", "").code, 0);
}
