use serde_json::json;

use crate::zebra;

const NAMES: &str = "Name: Ana, Ben, Cleo, Dev\n";

/// Both methods give it, and so does the puzzle as `show` prints it.
fn count(text: &str) -> usize {
    let counted = |method: &str, text: &str| zebra(&format!("solve - --count --method {method}"), text);
    let ran = counted("staged", text);
    assert_eq!(ran, counted("constraint", &zebra("show -", text).out), "{text}");
    ran.out.trim().parse().unwrap_or_else(|_| panic!("{text}: {ran:?}"))
}

#[test]
fn sums_counts_and_layouts() {
    let cases = [
        ("There are 4 houses.", "Ana + Ben = 5", 8),
        ("There are 4 houses.", "Ana = 2 * Ben", 4),
        ("There are 4 houses.", "Ana * .5 = Ben", 4),
        ("There are 4 houses.", "|Ana - Ben| < |Cleo - Dev|", 4),
        ("There are 4 houses.", "count(Ana = 1, Ben = 2, Cleo = 3, Dev = 4) = 0", 9),
        ("There are 4 houses in a circle.", "Ana = Ben + 1", 8),
        ("There are 4 houses in a circle.", "|Ana - Ben| = 3", 0),
        ("There are 4 houses in a circle, counted from Ben.", "|Ana - Ben| = 1", 4),
        ("There are 4 houses in 2 rows.", "row(Ana) < row(Ben) and column(Ana) = column(Ben)", 4),
    ];
    for (frame, clue, expected) in cases {
        assert_eq!(count(&format!("{frame}\n{NAMES}1. {clue}\n")), expected, "{frame} {clue}");
    }
}

#[test]
fn an_amount_keeps_its_sign_and_its_point() {
    let text =
        format!("Rows follow Name.\n{NAMES}Sum: -$9, .5 kg, 5, 9\n1. Sum(Ana) = -9\n2. Sum(Ben) = 0.5\n");
    assert_eq!(count(&text), 2);
}

#[test]
fn swapping_unnamed_values_is_no_second_solution() {
    let text = "There are 3 houses.\nPet: cat, \"?\", \"?\"\n1. cat = 2\n";
    assert_eq!(
        zebra("solve - --format json", text).json()["solutions"],
        json!([[{"Pet": "?"}, {"Pet": "cat"}, {"Pet": "?"}]])
    );
}

#[test]
fn a_listed_name_wins_over_a_word_of_the_notation() {
    let lists = format!("{NAMES}Count: 1, 2, 3, 4\nRow: 5, 6, 7, 8\n");
    let clues = "1. Ana < Ben and Ben < Cleo and Cleo < Dev\n2. count(Ana) = 1 and count(Count(Ben) = 2, Count(Cleo) = 3) = 2\n";
    assert_eq!(count(&format!("There are 4 houses.\n{lists}{clues}3. row(Ana) = 5\n")), 6);
    assert_eq!(
        count(&format!("There are 4 houses in 2 rows.\n{lists}{clues}3. Row(Ana) = row(Dev) + 3\n")),
        6
    );
}

#[test]
fn a_clue_may_be_asked() {
    let text = format!("There are 4 houses.\n{NAMES}1. Ana = 1\n\nAna < Ben?\nBen = 1?\nBen < Cleo?\n");
    for text in [zebra("show -", &text).out, text] {
        let result = zebra("solve - --format json", &text).json();
        let answers: Vec<_> =
            result["answers"].as_array().unwrap().iter().map(|one| &one["answer"]).collect();
        assert_eq!(answers, [&json!("yes"), &json!("no"), &json!(null)]);
        assert_eq!(
            (zebra("ask Ana<Dev? -", &text).out, zebra("ask Ben<Dev -", &text).code),
            ("yes\n".into(), 3)
        );
    }
}

#[test]
fn slips_and_limits_are_named() {
    let long = |part: &str, joint: &str, parts: usize| vec![part; parts].join(joint);
    let cases = [
        ("There are 4 houses in 3 rows.", "Ana = 1".into(), "rows of one length"),
        ("There are 4 houses in 0 rows.", "Ana = 1".into(), "rows of one length"),
        ("There are 4 houses in 2 rows.", "row(Ana) = 3".into(), "there is no row 3"),
        (
            "There are 4 houses in a circle, counted from Eve.",
            "Ana = 1".into(),
            "\"Eve\" is not a listed value",
        ),
        ("There are 4 houses.", "row(Ana) = 1".into(), "needs houses that stand in rows"),
        ("There are 4 houses.", "Ana * Ben = 2".into(), "expected a number"),
        ("There are 4 houses.", "999999999999999 * Ana = Ben".into(), "at most 15 digits"),
        ("There are 4 houses.", format!("count({}) = 1", long("Ana = 1", ", ", 1025)), "limit of 1024"),
        ("There are 4 houses.", format!("{} = 1", long("|Ana - Ben|", " + ", 33)), "limit of 32"),
        (
            "There are 4 houses.",
            format!("{}Ana = 1{}", long("count(", "", 65), long(") = 1", "", 65)),
            "limit of 64",
        ),
    ];
    for (frame, clue, cause) in cases {
        let ran = zebra("solve -", format!("{frame}\n{NAMES}1. {clue}\n"));
        assert!(ran.code == 2 && ran.err.contains(cause), "{cause}: {ran:?}");
    }
}
