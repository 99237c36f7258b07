use crate::zebra;

const LISTS: &str = "There are 3 houses.\nName: Ana, Ben, Cleo\nPet: cat, dog, parrot\n";

#[test]
fn every_bad_line_is_shown_with_its_place() {
    let ran = zebra("solve -", format!("{LISTS}1. Ana = parot\n2. Ben = dog\n3. Ben = (\n"));
    let expected = "\
error: \"parot\" is not a listed value
 --> <stdin>:4:10
4 | 1. Ana = parot
  |          ^^^^^
  help: did you mean \"parrot\"?
error: expected a value or a number, but found \"(\"
 --> <stdin>:6:10
6 | 3. Ben = (
  |          ^
next: correct the line; `zebra help notation` has the notation
";
    assert_eq!((ran.code, ran.out.as_str(), ran.err.as_str()), (2, "", expected));
}

#[test]
fn a_refusal_quotes_the_clue_and_shows_a_way_out() {
    let ran = zebra("solve - --format json", format!("{LISTS}1. Ana envies the cat owner.\n"));
    assert_eq!((ran.code, &ran.json()["line"]), (2, &4.into()));
    for part in ["1. Ana envies the cat owner.", "is another person", "the lists are Name (Ana, Ben, Cleo)"] {
        assert!(ran.err.contains(part), "{}", ran.err);
    }
}

#[test]
fn bad_input_names_its_cause() {
    let list = |name: usize, count: usize| {
        format!("C{name}: {}\n", (0..count).map(|at| format!("v{name}x{at}")).collect::<Vec<_>>().join(", "))
    };
    let cases = [
        (String::new(), "empty"),
        ("\0\x01\x02binary".into(), "binary"),
        ("a ".repeat(600_000), "1 MiB"),
        (format!("{LISTS}{}Ana = 1", "(".repeat(100_000)), "limit of 64"),
        (format!("{LISTS}{}Ana = 1", "not ".repeat(100_000)), "limit of 64"),
        (format!("{LISTS}{}Ana = 1", "Ana = 1 -> ".repeat(10_000)), "limit of 64"),
        (format!("{LISTS}Ana = Ben + 99999999999999999999"), "15 digits"),
        (format!("{LISTS}Ana = 7"), "no house 7"),
        (format!("{LISTS}{}", "Ana = 1\n".repeat(10_001)), "10,000"),
        (format!("{LISTS}Drink: tea, milk"), "has 2 values"),
        (format!("{LISTS}Drink: tea"), "has 1 value,"),
        (format!("{LISTS}Drink: tea, milk, tea"), "listed twice"),
        ("There are 99999999999999999999 houses.".into(), "limit of 32"),
        (list(0, 33), "limit of 32"),
        ((0..33).map(|name| list(name, 2)).collect(), "limit of 32"),
        ("It was a dark night.".into(), "Pet: cat, dog, owl"),
    ];
    for (input, cause) in cases {
        let ran = zebra("solve -", &input);
        assert!(ran.code == 2 && ran.err.contains(cause) && ran.err.len() < 2000, "{cause}: {ran:?}");
    }
    assert!(
        zebra("solve no-such-file.txt", "").err.starts_with("error: no-such-file.txt: cannot read the file")
    );
}

#[test]
fn the_staged_method_refuses_what_would_outgrow_it() {
    let ran = zebra("solve tests/bench/puzzles/loose-8x8.txt --method staged", "");
    assert!(ran.code == 2 && ran.out.is_empty() && ran.err.contains("--method constraint"), "{ran:?}");
}

#[test]
fn help_and_completions() {
    for (args, part) in [
        ("help notation", "odd(a)"),
        ("help clues", "Neither"),
        ("help scripts", "EXIT"),
        ("help explain", "medium"),
        ("completions bash", "_zebra"),
    ] {
        let ran = zebra(args, "");
        assert!(ran.code == 0 && ran.out.contains(part), "{ran:?}");
    }
    assert_eq!([zebra("help nothing", "").code, zebra("solve --timeout 0", "").code], [2, 2]);
}
