use crate::zebra;

#[test]
fn what_it_prints_solves_with_no_notes() {
    for flags in [
        "--solution",
        "--difficulty easy",
        "--difficulty hard --houses 4 --categories 6",
        "--format markdown --categories 2",
    ] {
        let sheet = zebra(&format!("generate --seed 3 {flags}"), "").out;
        let solved = zebra("solve -", &sheet);
        assert_eq!((solved.code, solved.err.as_str()), (0, ""), "{sheet}");
    }
}

#[test]
fn a_batch_is_the_same_whatever_the_jobs_and_has_its_keys() {
    let made = zebra("generate --seed 5 --count 20 --houses 4 --format json --jobs 1", "");
    assert_eq!(zebra("generate --seed 5 --count 20 --houses 4 --format json --jobs 3", ""), made);
    assert_eq!(made.lines().len(), 20);
    for (made, checked) in made.lines().iter().zip(zebra("check - --format json", &made.out).lines()) {
        assert_eq!(
            (&checked["solutions"][0], &checked["difficulty"], &checked["answers"]),
            (&made["solution"], &made["difficulty"], &made["answers"])
        );
    }
}

#[test]
fn a_picked_seed_is_printed() {
    let first = zebra("generate --format json", "");
    assert_eq!(zebra(&format!("generate --format json --seed {}", first.json()["seed"]), ""), first);
}

#[test]
fn own_lists_may_hold_any_words() {
    let lists = "Pupils: Will, May, Not, Ann, Bo, Left\nSnack: fish and chips, either, two, tea\nPlace: first, second, third, fourth\n";
    for seed in 0..10 {
        let made = zebra(&format!("generate --from - --seed {seed} --difficulty hard --format json"), lists);
        let solved = zebra("solve - --format json", &made.out).json();
        assert_eq!(
            (&solved["status"], &solved["solutions"][0]),
            (&"unique".into(), &made.json()["solution"]),
            "{made:?}"
        );
    }
    assert!(zebra("generate --from -", "A: x, y\nB: y, z\n").err.contains("\"y\" is in two lists"));
    assert!(zebra("generate --from -", "A: x, y\nB z, w\n").err.contains("not a list"));
}

#[test]
fn what_cannot_be_met_is_an_error() {
    for flags in ["--houses 2 --categories 2 --difficulty hard", "--houses 20", "--categories 13"] {
        let ran = zebra(&format!("generate {flags}"), "");
        assert!(ran.code == 2 && ran.out.is_empty() && ran.err.starts_with("error: "), "{ran:?}");
    }
}
