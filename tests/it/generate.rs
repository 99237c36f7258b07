use itertools::Itertools;
use serde_json::{Value as Json, json};

use crate::zebra;

const STYLES: [&str; 5] = ["houses", "grid", "circle", "floors", "race"];

/// Generates, and requires that `check` says the same of each puzzle, with nothing assumed.
fn checked(flags: &str, input: &str) -> Vec<Json> {
    let made = zebra(&format!("generate --seed 1 --format json {flags}"), input);
    assert_eq!((made.code, made.err.as_str()), (0, ""), "{flags}");
    let strict = if flags.contains("--herrings") { "" } else { " --strict" };
    let checked = zebra(&format!("check - --format json{strict}"), &made.out).lines();
    for (made, checked) in made.lines().iter().zip_eq(checked) {
        assert_eq!(
            (&checked["solutions"], &checked["set_aside"]),
            (&json!([made["solution"]]), &made["herrings"]),
            "{made}"
        );
        for field in ["difficulty", "effort", "answers"] {
            assert_eq!(checked[field], made[field], "{made}");
        }
    }
    made.lines()
}

fn texts(made: &[Json]) -> String {
    made.iter().map(|made| made["text"].as_str().unwrap()).join("\n")
}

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
fn what_cannot_be_met_is_an_error_that_names_a_flag() {
    for (flags, flag) in [
        ("--houses 2 --categories 2 --difficulty hard", "--difficulty"),
        ("--houses 20", "--houses"),
        ("--categories 13", "--categories"),
        ("--theme pirates --houses 12", "--theme"),
        ("--theme nothing", "--theme"),
        ("--style grid --categories 1", "--categories"),
        ("--style race --houses 3 --categories 3 --effort 5000..", "--effort"),
        ("--effort 9..3", "--effort"),
        ("--herrings 21", "--herrings"),
    ] {
        let ran = zebra(&format!("generate {flags}"), "");
        assert!(ran.code == 2 && ran.out.is_empty() && ran.err.contains(flag), "{ran:?}");
    }
}

#[test]
fn a_run_of_any_style_takes_each_theme_in_turn() {
    let listed = zebra("generate --list-themes", "").out;
    let themes = listed.lines().filter_map(|line| line.split(' ').next()).sorted().collect_vec();
    assert!(themes.len() >= 12);
    for style in STYLES {
        let made = checked(&format!("--style {style} --houses 4 --count {}", themes.len()), "");
        assert!(made.iter().map(|made| made["theme"].as_str().unwrap()).sorted().eq(themes.iter().copied()));
    }
    assert!(!texts(&checked("--style grid --theme pirates --count 3", "")).contains("house"));
}

#[test]
fn every_flag_feeds_the_stream() {
    let solution = |flags: &str| {
        zebra(&format!("generate --seed 7 --format json {flags}"), "").json()["solution"].to_string()
    };
    let flags =
        ["--difficulty easy", "--difficulty hard", "--difficulty medium", "--herrings 1", "--effort 1.."];
    assert!(flags.map(|flags| solution(&format!("--style houses {flags}"))).iter().all_unique());
    assert!(STYLES.map(|style| solution(&format!("--style {style} --theme chefs"))).iter().all_unique());
    assert!(flags.map(solution).iter().all_unique());
}

#[test]
fn seeds_hold() {
    for (style, solutions) in [
        ("", "Ana poetry Hugo philosophy Noel algebra Elif cricket Greta tennis Luca hockey"),
        (
            " --style houses",
            "Isla Seahorse Cora Albatross Finn Cormorant Carmen red Jamal yellow Henri purple",
        ),
        (" --style grid", "10 coins Grace 20 coins Isla 30 coins Anne $18 Gita $20 Henri $22 Bruno"),
        (" --style circle", "Hector cat Finn parrot Isla goat Bruno tea Ingrid coffee Carmen soda"),
        (" --style floors", "Anne goat Hector pelican Jasper crab Dmitri milk Ingrid lemonade Felix water"),
        (" --style race", "Anne hammer Esme shovel Grace rope Felix gray Gita black Dmitri white"),
    ] {
        let flags = "--seed 1 --count 2 --houses 3 --categories 2 --difficulty easy --format json";
        let made = zebra(&format!("generate {flags}{style}"), "").out;
        let cells = zebra("solve - --format csv", made).out;
        assert_eq!(cells.lines().skip(1).filter_map(|row| row.rsplit(',').next()).join(" "), solutions);
    }
}

#[test]
fn herrings_are_set_aside_and_effort_is_kept_within_bounds() {
    for made in checked("--style floors --herrings 3 --effort 90..110 --count 4", "") {
        assert_eq!(made["herrings"].as_array().unwrap().len(), 3);
        assert!((90..=110).contains(&made["effort"].as_u64().unwrap()), "{made}");
    }
}

#[test]
fn a_house_is_not_said_to_live_anywhere() {
    let text = texts(&checked("--categories 12 --houses 4 --difficulty easy --count 10", ""));
    assert!(text.contains(" house is ") && !text.contains("house lives"), "{text}");
}

#[test]
fn an_own_theme_keeps_its_title_story_layout_and_verbs() {
    let made = checked("--from tests/puzzles/fair.theme --count 12 --difficulty hard", "");
    assert_eq!((&made[0]["title"], &made[0]["style"]), (&json!("The School Fair"), &json!("grid")));
    let text = texts(&made);
    for words in [
        "Four friends spent the day at the fair, and",
        "Rows follow Money.",
        "spent $2 more than",
        "did not win the",
    ] {
        assert!(text.contains(words), "{words}: {text}");
    }
    let lists = "Name: Ana, Ben, Cleo, Dev, Eli, Fay\nPet: cat, dog, rat, owl, fox, hen\n";
    for (story, words) in [
        ("Six friends sit round a table.", " sits "),
        ("Six friends sit round a table, facing outward.", " sits "),
        ("Six friends live on six floors, numbered from the top.", " above "),
        ("Four friends ran a race, with no ties.", " finished "),
        ("Six friends stand in a queue.", " behind "),
        ("Six friends sit in a row of seats.", " left of "),
        ("Rows follow Day.\nDay: Monday, Tuesday, Wednesday, Thursday, Friday, Saturday", " later than "),
    ] {
        let text = texts(&checked("--from - --count 6", &format!("{story}\n{lists}")));
        assert!(text.contains(words) && !text.contains('#') && !text.contains("house"), "{text}");
    }
}

#[test]
fn an_own_theme_compares_by_its_own_verbs_and_names_its_cast() {
    let theme = "Four children hunted for eggs.\nName: Ana, Ben, Cleo, Dev\nSpot: compost, shed, hedge, pond\n\
        Time: 5 minutes, 10 minutes, 15 minutes, 20 minutes\nHaul: 2 boxes, 3 boxes, 4 boxes, 5 boxes\n\
        Someone looked in the compost.\nSomeone searched for 5 minutes.\nSomeone filled 2 boxes.\nRows follow Time.\n";
    let text = texts(&checked("--from - --count 12", theme));
    for words in [
        "searched 5 minutes longer than",
        "the child who looked in the",
        "filled 1 more box than",
        "2 fewer boxes than",
    ] {
        assert!(text.contains(words), "{words}: {text}");
    }
    assert!(!text.contains("whose") && !text.contains('#'), "{text}");
}

#[test]
fn an_own_list_is_worded_by_its_heading_values_and_verb() {
    let (people, dogs) =
        ("Four scouts met.\nScout: Al, Bea, Cy, Di", "Four dogs met.\nDog: Rex, Fido, Bella, Luna");
    let (kilos, years) = ("Weight: 1 kg, 2 kg, 3 kg, 4 kg", "2018, 2019, 2020, 2021");
    for (cast, list, wanted) in [
        (people, format!("Joined: {years}"), ["the scout who joined in 20", " joined 1 year later than"]),
        (
            people,
            format!("Year: {years}"),
            ["the scout whose year is 20", " 2 years earlier than the year for"],
        ),
        (people, "Room: 1, 2, 3, 4".into(), ["whose room number is ", " 2 higher than that of the "]),
        (people, "Tent: 1, 2, 3, 4".into(), ["whose tent number is ", " 2 higher than that of the "]),
        (people, "Goals scored: 1, 2, 3, 4".into(), [" has scored 1 goal", " has scored 2 fewer goals than"]),
        (people, "Run: 1 km, 2 km, 3 km, 4 km\nSomeone ran 1 km.".into(), [" ran 2 km", " ran farther than"]),
        (people, format!("{kilos}\nSomeone picked 1 kg."), [" picked 2 kg", " picked 1 kg more than"]),
        (people, kilos.into(), ["whose weight is 2 kg", " 1 kg greater than that of the "]),
        (
            people,
            "Flying to: Rome, Oslo, Lima, Bern".into(),
            ["the scout who is flying to ", " is not flying to "],
        ),
        (
            people,
            "Pocket money: $1, $2, $3, $4".into(),
            ["whose pocket money is $2", " $1 lower than the pocket money for"],
        ),
        (
            people,
            "Afraid of: mice, fog, bats, wasps".into(),
            ["the scout who is afraid of ", " is not afraid of "],
        ),
        (
            people,
            "Flavor: mint, mango, lemon, peach".into(),
            ["whose flavor is mango", "whose flavor is lemon"],
        ),
        (
            dogs,
            "Last seen: May 1, May 2, May 3, May 4".into(),
            ["the dog that was last seen on May ", " was last seen later than"],
        ),
        (
            people,
            "Travelled by: bus, car, van, train".into(),
            ["who travelled by bus", " did not travel by "],
        ),
        (
            dogs,
            format!("{kilos}\nSomeone weighs 1 kg."),
            ["the dog that weighs 2 kg", " weighs 1 kg less than"],
        ),
        (
            people,
            "Lift pass: €50, €60, €70, €80".into(),
            ["is the one whose lift pass is €", "'s lift pass is €"],
        ),
        (people, "Savings: $1, $2, $3, $4".into(), ["whose savings are $2", "'s savings are $"]),
        (people, "Team: Owls, Foxes, Hawks, Otters".into(), ["whose team is the Owls", "'s team is the "]),
        (people, "Days at sea: 1, 2, 3, 4".into(), [" has 1 day at sea", " 2 more days at sea than"]),
        (people, "How they came: bus, foot, air, sea".into(), ["whose entry is ", "'s entry is "]),
        (dogs, format!("Born: {years}"), ["the dog that was born in 20", "Which dog "]),
    ] {
        let theme = format!("{cast}\nCollar: red, blue, green, black\n{list}\n");
        let text = texts(&checked("--from - --style grid --count 24", &theme));
        assert!(wanted.iter().all(|words| text.contains(words)), "{wanted:?}: {text}");
        assert!(text.contains(" whose collar is red") && !text.contains('#'), "{text}");
        assert!(!text.contains("whose scout") && !text.contains("whose dog"), "{text}");
    }
}

#[test]
fn a_rising_run_has_a_third_of_each_difficulty() {
    let made = checked("--difficulty rising --houses 4 --count 6", "");
    let levels = made.iter().map(|made| made["difficulty"].as_str().unwrap()).join(" ");
    assert_eq!(levels, "easy easy medium medium hard hard");
    assert_eq!(made[5], zebra("generate --difficulty hard --houses 4 --seed 6 --format json", "").json());
}

#[test]
fn an_own_theme_that_does_not_hold_together_is_refused() {
    let lists = "Name: Ana, Ben, Cleo\nPet: cat, dog, rat\n";
    for (flags, lines, cause) in [
        ("--style race", "Three friends sit round a table.", "leave out --style"),
        ("--style race", "Five friends met.", "the story is of 5 people"),
        ("--style race", "Ana owns the cat.", "the story has a clue in it"),
        ("--style grid", "Someone keeps the yak.", "names no listed value"),
        ("--style grid", "Rows follow Price.", "is not a category"),
    ] {
        let ran = zebra(&format!("generate --from - {flags}"), format!("{lines}\n{lists}"));
        assert!(ran.code == 2 && ran.err.contains(cause), "{ran:?}");
    }
}
