use itertools::Itertools;

use super::{Kind, Places, Scene, read};
use crate::read::document::Form;

const LISTS: &str = "Name: Ana, Ben, Cleo, Dev\nPet: cat, dog, owl, fox\n\n1. Ana is before the cat.";

fn scene(text: &str) -> Scene {
    read(text).unwrap_or_else(|errors| panic!("{text}\n{errors:?}")).remove(0).0
}

fn lists(text: &str) -> String {
    scene(text).lists.iter().map(|list| format!("{}: {}", list.name, list.values.join(", "))).join(" | ")
}

/// The sentences that are left to be read as clues or story.
fn undeclared(text: &str) -> Vec<String> {
    let (scene, statements) = read(text).unwrap_or_else(|errors| panic!("{text}\n{errors:?}")).remove(0);
    let english = statements.iter().filter(|statement| statement.form == Form::English);
    let is_open = |span: &&_| scene.declared.iter().all(|declared| declared.0 != **span);
    english.flat_map(|statement| &statement.sentences).filter(is_open).map(|span| span.words(text)).collect()
}

fn refusal(text: &str) -> String {
    read(text).map(|mut read| read.remove(0).0).expect_err(text).remove(0).message
}

#[test]
fn lists_are_set_out_in_many_forms() {
    for text in [
        "Name : Ana, Ben and Cleo.\nPet : cat, dog, and owl.",
        "- Each person has a unique name: `Ana`, `Ben`, `Cleo`\n\
         - Each person has a different pet: one has a cat, one keeps a dog, and one owns an owl",
        "::Name\nAna\nBen\nCleo\n::Pet\ncat\ndog\nowl",
        "Name:\n- Ana\n- Ben\n- Cleo\n\nPet:\n- cat\n- dog\n- owl",
        "**Name:** Ana, Ben,\n  Cleo\n**Pet:** cat | dog | owl",
        "| Name | Pet |\n|---|---|\n| Ana | cat |\n| Ben | dog |\n| Cleo | owl |",
        "Name = [Ana, Ben, Cleo]\nPet - cat, dog, owl (in no particular order)",
    ] {
        assert_eq!(
            lists(&format!("{text}\n\nAna owns the cat.")),
            "Name: Ana, Ben, Cleo | Pet: cat, dog, owl"
        );
    }
}

#[test]
fn lists_are_found_in_the_story() {
    let clues = ["Ana has the cat.", "Ben is before the dog."];
    for (story, expected) in [
        ("Each keeps one pet (cat, dog or owl).", "Pet: cat, dog, owl"),
        ("Each has a different pet - a cat, a dog and an owl - and loves it.", "Pet: cat, dog, owl"),
        ("The pets are a cat, a dog and an owl, in some order.", "Pets: cat, dog, owl"),
        ("One has a cat, another a dog, and the third an owl.", "Pet: cat, dog, owl"),
        ("Their last names are Fox, Lee and Roy.", "Last names: Fox, Lee, Roy"),
        ("They are aged seven to nine.", "Age: 7, 8, 9"),
        ("They are six, eight and nine years old.", "Age: 6 (six), 8 (eight), 9 (nine)"),
        ("They weigh 40, 45 and 50 kg.", "Weight: 40 kg, 45 kg, 50 kg"),
        ("They come on three days, Friday through Sunday.", "Day: Friday, Saturday, Sunday"),
        ("They sleep in rooms numbered 101-103.", "Room: 101, 102, 103"),
        ("They bought three hats: a red hat, a tan hat and a sky blue hat.", "Hats: red, tan, sky blue"),
        ("They give three talks-F, G and H-are you ready.", "Talks: F, G, H"),
    ] {
        let text = format!("Ana, Ben and Cleo are friends. {story} {}", clues.join(" "));
        assert_eq!(lists(&text), format!("Name: Ana, Ben, Cleo | {expected}"));
        assert_eq!(undeclared(&text), clues);
    }
}

#[test]
fn categories_and_credits_are_no_lists() {
    let text = "Source: Puzzle Post, June 2003\n\nAna, Bea and Cleo sit in a row. Each has a hat, a scarf and a bag.\n\n\
        1. Ana is left of Bea.\n2. Cleo is first.";
    assert_eq!(lists(text), "Name: Ana, Bea, Cleo");
}

#[test]
fn a_story_sets_its_layout() {
    let of = |kind| Places { kind, ..Places::default() };
    let numbered = |kind, noun: &str| Places { noun: Some(noun.into()), is_numbered: true, ..of(kind) };
    for (story, expected) in [
        ("Four friends stand side by side.", of(Kind::Row)),
        (
            "The stalls are numbered 1 to 4 from the right.",
            Places { from_right: true, from_east: true, ..numbered(Kind::Row, "stall") },
        ),
        ("They sit in a row, facing south.", Places { from_right: true, ..of(Kind::Row) }),
        ("They sit round a fire, facing outwards.", Places { faces_out: true, ..of(Kind::Circle) }),
        (
            "The seats are numbered 1 to 4 anticlockwise.",
            Places { anticlockwise: true, ..numbered(Kind::Circle, "seat") },
        ),
        ("Seat 4 is next to seat 1.", of(Kind::Circle)),
        (
            "The four floors are numbered from the top down.",
            Places { from_top: true, ..numbered(Kind::Floors, "floor") },
        ),
        (
            "They queue for a bus, and position 1 is at the back.",
            Places { from_back: true, is_numbered: true, ..of(Kind::Queue) },
        ),
        ("They speak one at a time.", of(Kind::Sequence)),
        (
            "They are ranked from cheapest (first) to dearest.",
            Places { ends: Some(["cheapest".into(), "dearest".into()]), ..of(Kind::Race) },
        ),
        (
            "The beds are numbered 1 to 4, with bed 4 nearest the door.",
            Places { landmarks: vec![("door".into(), 4)], ..numbered(Kind::Row, "bed") },
        ),
        (
            "Four lockers stand in two rows. Locker 3 is directly above locker 1.",
            Places { noun: Some("locker".into()), ..of(Kind::Rows(2)) },
        ),
    ] {
        let text = format!("{story}\n{LISTS}");
        assert_eq!(scene(&text).places, Some(expected), "{story}");
        assert_eq!(undeclared(&text), ["Ana is before the cat."]);
    }
}

#[test]
fn a_setting_is_no_layout_unless_the_clues_need_one() {
    let text =
        "A long line of fans came to the contest.\nName: Ana, Ben\nFee: $5, $8\n1. Ana paid more than Ben.";
    assert_eq!(scene(text).places, None);
}

#[test]
fn floors_above_a_ground_floor_are_a_list_that_the_rows_follow() {
    let scene = scene(&format!(
        "They live on four floors.\n{LISTS}\n2. The ground floor has no dog.\n3. Ben has the first floor."
    ));
    assert_eq!(scene.lists[scene.follows.unwrap().index()].values, ["0", "1", "2", "3"]);
    assert_eq!(scene.notes.len(), 1);
}

#[test]
fn a_sentence_that_says_more_is_not_declared() {
    for story in [
        "Ana, the oldest of the four, sits in a row with the rest.",
        "Ana, Ben, Cleo and Dev sit in that order.",
        "From left to right, they are Ana, Ben, Cleo and Dev.",
        "Ana, Ben, Cleo and Dev have the cat, the dog, the owl and the fox, respectively.",
        "The four stand in a row in the order of their ages.",
        "The two women sit next to each other.",
        "The four seats are numbered 4, 3, 2, 1 from left to right.",
        "Four friends sit in a circle, and some face outwards.",
        "Four friends sit in a row, facing the camera.",
        "Each of the four made one false statement.",
        "Two statements are true.",
        "Four friends sit at a long table, three on one side.",
    ] {
        assert_eq!(undeclared(&format!("{story}\n{LISTS}"))[0], story);
    }
}

#[test]
fn a_story_states_its_groups() {
    for story in [
        "Two women (Ana and Cleo) and two men (Ben and Dev) sit in a row. Ana is before Ben. Cleo is before Dev.",
        &format!("Ana and Cleo are women; Ben and Dev are men.\n{LISTS}"),
        &format!("Ana and Cleo are women, and the rest are men.\n{LISTS}"),
        "Ana (F), Ben (M), Cleo (F) and Dev (M) sit in a row. Ana is before Ben. Cleo is before Dev.",
    ] {
        let scene = scene(story);
        let members = |word: &str| {
            let group = scene.groups.iter().find(|group| group.words.contains(&word.into())).expect(story);
            group.members.iter().map(|value| &scene.lists[0].values[value.place()]).join(" ")
        };
        assert_eq!([members("woman"), members("men")], ["Ana Cleo", "Ben Dev"]);
    }
}

#[test]
fn exact_notation_declares_its_layout() {
    let circle =
        scene("There are 3 houses in a circle, counted from Ben.\nName: Ana, Ben, Cleo\n1. Ana = Ben + 1");
    assert_eq!((circle.places.unwrap().kind, circle.counted_from.unwrap().place()), (Kind::Circle, 1));
    let rows =
        scene("There are 4 houses in 2 rows.\nSeat: 1, 2, 3, 4\nPet: cat, dog, \"?\", \"?\"\n1. cat = 1");
    assert_eq!((rows.places.unwrap().kind, rows.follows), (Kind::Rows(2), None));
    assert_eq!(scene("Rows follow Pet.\nName: Ana, Ben\nPet: cat, dog").follows.unwrap().index(), 1);
}

#[test]
fn what_is_outside_the_model_is_refused_by_name() {
    let acts = "Five acts (F, G, H, J and K)";
    for (text, cause) in [
        (format!("{acts} apply. Exactly three of the five will be selected."), "no one-to-one"),
        (format!("{acts} play on three days, Monday to Wednesday. F is before G."), "no one-to-one"),
        (format!("{acts} play in turn. Each act is either loud or soft."), "no one-to-one"),
        (format!("{acts} play in turn. F and G play on the same day."), "no one-to-one"),
        (format!("{acts} sit in six chairs. F is next to G."), "no one-to-one"),
        (format!("{acts} may be booked. If F is booked, so is G."), "no one-to-one"),
        (format!("Two people may share a pet.\n{LISTS}"), "no one-to-one"),
        ("Six acts (F, G, H, J and K) play in turn. F is before G.".into(), "counts 6 acts, but lists 5"),
        (format!("Five friends sit in a row.\n{LISTS}"), "counts 5 friends"),
        (format!("They sit in two rows. The front row has seats 1 and 3.\n{LISTS}"), "numbering the rows"),
        (
            "Il y a cinq maisons. Le marin habite dans la maison rouge et le peintre a un chien.".into(),
            "only English",
        ),
    ] {
        assert!(refusal(&text).contains(cause), "{text}\n{}", refusal(&text));
    }
}

#[test]
fn a_request_for_the_whole_table_is_no_question() {
    let text = format!("{LISTS}\nCan you find each friend's pet? Who sits where? Now, who has the fox?");
    let questions =
        read(&text).unwrap().remove(0).1.into_iter().filter(|statement| statement.form == Form::Question);
    assert_eq!(questions.map(|question| question.span.words(&text)).collect_vec(), ["who has the fox?"]);
}

#[test]
fn a_list_may_stand_under_a_bare_heading_and_clues_under_numerals() {
    let text = "Directions: Read all of these lines with care and name the owners.\n\nRiders\nAna, Ben, Cleo\n\n\
                Mounts\nmule, pony, camel\n\n(i) Ana has the mule.\n(ii) Ben has no pony.\n(iii) Cleo has no mule.";
    assert_eq!(lists(text), "Riders: Ana, Ben, Cleo | Mounts: mule, pony, camel");
    assert!(undeclared(text).ends_with(&["Ben has no pony.".into(), "Cleo has no mule.".into()]));
}

#[test]
fn a_list_starts_and_ends_with_its_values() {
    for (story, expected) in [
        (
            "One commutes to town by tram, one by ferry and the remaining one by taxi.",
            "Vehicle: tram, ferry, taxi",
        ),
        ("Each is in a different form (4th to 6th).", "Form: 4th, 5th, 6th"),
        ("They left on different days, 21-23 May.", "Date: 21st, 22nd, 23rd"),
        ("Find each one's pet (their last names are Fox, Lee and Roy).", "Last names: Fox, Lee, Roy"),
    ] {
        let text = format!(
            "After lunch, the guide led Ana, Ben and Cleo to the same gate. {story}\n\n1. Ana or Ben likes the tram."
        );
        assert_eq!(lists(&text), format!("Name: Ana, Ben, Cleo | {expected}"));
        assert_eq!(undeclared(&text), ["Ana or Ben likes the tram."]);
    }
}

#[test]
fn a_direction_after_the_numbers_is_not_that_of_the_last() {
    let from_right =
        |way| scene(&format!("They stand at easels 1 to 4, {way}.\n{LISTS}")).places.unwrap().from_right;
    assert!(!from_right("left to right"));
    assert!(from_right("right to left"));
    assert!(!from_right("and the first right answer wins"));
}

#[test]
fn four_at_a_table_sit_round_it_if_a_clue_looks_across() {
    let kind =
        |clue| scene(&format!("They eat at a table.\n{LISTS}\n2. {clue}")).places.map(|places| places.kind);
    assert_eq!(kind("Ben is across from Dev."), Some(Kind::Circle));
    assert_ne!(kind("Ben is not Dev."), Some(Kind::Circle));
}

#[test]
fn the_clues_complete_the_lists_that_a_story_promises() {
    let text =
        "Nora and three other campers each lost a different thing (one was a kettle), on a different day, \
                Monday to Thursday. Find each full name (one surname is Quill).

1. Mr. Thorne lost the mallet the day before Vera Stone lost the lantern.
2. Oscar (who isn't Webb) didn't lose the hammock.
3. Felix isn't the Webb camper.";
    assert_eq!(
        lists(text),
        "Day: Monday, Tuesday, Wednesday, Thursday | Name: Nora, Vera, Oscar, Felix | \
         Thing: kettle, mallet, lantern, hammock | Surname: Quill, Thorne, Stone, Webb"
    );
    assert_eq!(undeclared(text).len(), 3);
}

#[test]
fn alternating_is_a_clue() {
    let text = format!("The boys and girls alternate.\n\n{LISTS}");
    assert!(read(&text).unwrap().remove(0).1[0].among_clues);
}

#[test]
fn a_run_starts_and_ends_at_its_values() {
    let clues = "\n\n1. Ana does not have the cat.\n2. Ben has the owl.";
    let (names, pets) = ("Ana, Ben, Cleo, Dev", "cat, dog, owl, fox");
    for story in [
        "Ana and three other members (Ben, Cleo and Dev) each have a different pet (cat, dog, owl or fox).",
        "Ana, Ben, Cleo and Dev each brought a pet, namely a cat, a dog, an owl and a fox.",
        "Ana, Ben, Cleo and Dev each chose a different pet from among cat, dog, owl and fox.",
        "Ana, Ben, Cleo and Dev swotted up on four different pets: the cat, the dog, the owl and the fox.",
        "Ana, Ben, Cleo and Dev each came in a different way (by cat, by dog, by owl, or on a fox).",
        "The roles of cat, dog, owl and fox are played by Ana, Ben, Cleo and Dev.",
    ] {
        let found = scene(&format!("{story}{clues}"))
            .lists
            .iter()
            .map(|list| list.values.join(", "))
            .sorted()
            .collect_vec();
        assert_eq!(found, [names, pets], "{story}");
    }
}

#[test]
fn the_task_and_the_form_of_the_answer_are_no_lists() {
    for line in ["Answer format: Name | Pet | House", "Your goal: work out who has which pet, and its house."]
    {
        assert_eq!(lists(&format!("{LISTS}\n\n{line}")), lists(LISTS));
    }
}

#[test]
fn a_year_that_starts_a_wrapped_line_is_no_label() {
    let text = "Three children (Ana, Ben and Cleo) were born in 1998, 2001 and\n2010. Each has a different pet (cat, dog or owl).\n\n1. Ana was born in 2001.";
    assert!(lists(text).contains(": 1998, 2001, 2010 | "), "{}", lists(text));
}

/// The likeliest lists of three houses that these clues give.
fn inferred(clues: &str) -> String {
    lists(&format!("There are 3 houses.\n\n{}", clues.replace(". ", ".\n")))
}

#[test]
fn lists_are_worked_out_from_the_clues() {
    for (clues, expected) in [
        (
            "The Greek lives in the white house. The Finn keeps a parrot. The grey house is on the left of the white house. \
             Cocoa is drunk in the middle house. The Cuban drinks grape juice. The owner of the pink house keeps a goat. \
             The kefir drinker lives in the first house. Who owns the tortoise?",
            "Nationality: Greek, Finn, Cuban | Color: white, grey, pink | Pet: parrot, goat, tortoise | Drink: Cocoa, grape juice, kefir",
        ),
        (
            "The rower with the Orange cap is next to the one sipping Lime soda. The rower wearing the Teal cap sips Orange soda. \
             The one in the Pink cap is at one of the ends. The rower who sips Cherry soda is in the second position.",
            "Cap: Orange, Teal, Pink | Soda: Lime, Orange, Cherry",
        ),
        (
            "The 41-year-old paid $1,200. The man who paid $ 900 is in seat 2. Ivor is 38. \
             The man who is 9 years old is 2 places from the man who paid $75. Hugo is 3 years older than Piet.",
            "Age: 9, 38, 41 | Price: $75, $900, $1,200 | Name: Ivor, Hugo, Piet",
        ),
        (
            "The girl who is 10 likes Grape juice. The girl who is 8 likes Apple juice. The girl who is 9 is first.",
            "Age: 8, 9, 10 | Juice: Grape, Apple, ?",
        ),
        (
            "The boy who likes Otters is next to the boy who likes Rugby. The boy who likes Cricket is left of the boy who likes Llamas. \
             The boy who likes Geckos is next to the boy who likes Polo.",
            "Pet: Otters, Llamas, Geckos | Sport: Rugby, Cricket, Polo",
        ),
        (
            "Ada dances the tango. Bea dances on Friday. Cleo dances the waltz. Ada dances on Monday.",
            "Name: Ada, Bea, Cleo | Dance: tango, waltz, ? | Day: Monday, Friday, ?",
        ),
        (
            "Oona's son is next to Felix. The boy whose mother is Greta is left of Oscar. \
             Irene's son is in the middle. Hugo is at one of the ends.",
            "Parent: Oona, Greta, Irene | Name: Felix, Oscar, Hugo",
        ),
        (
            "The one who travels by Tram is next to the one who travels to Narnia. The one who travels to Oz is next to the one who travels by Ferry. \
             The one who travels to Utopia is next to the one who travels by Bus.",
            "Vehicle: Tram, Ferry, Bus | Place: Narnia, Oz, Utopia",
        ),
        (
            "Ada bought a coat from the 1990s. Bea bought a hat from the 1970s. The skirt is from the 1980s. What did Irene buy?",
            "Name: Ada, Bea, Irene | Clothes: coat, hat, skirt | Year: 1970s, 1980s, 1990s",
        ),
    ] {
        assert_eq!(inferred(clues), expected);
    }
}

#[test]
fn values_that_may_be_sorted_in_several_ways_give_a_scene_for_each() {
    let text = "There are 3 houses.\n\nAda likes Zorbit.\nBea likes Quill.\nCleo likes Vantor.\n\
                The girl who likes Plinth is next to the girl who likes Marnock.\nThe girl who likes Drell is first.";
    assert!(read(text).unwrap().len() > 1);
}

#[test]
fn a_value_too_many_is_refused() {
    let text = "There are 3 houses.\n\nAda has the red hat.\nBea has the blue hat.\nCleo has the pink hat.\nThe green hat is first.";
    let error = read(text).map(|_| ()).unwrap_err().remove(0);
    assert!(error.help[0].starts_with("it is not clear which list"), "{:?}", error.help);
}

#[test]
fn a_list_is_added_if_it_is_a_full_set_or_the_story_promises_it() {
    let (names, clues) =
        ("Name: Ada, Bea, Cleo", "1. Ada drinks tea.\n2. Bea never drinks milk.\n3. Cleo plays the harp.");
    assert_eq!(lists(&format!("{names}\n\n{clues}")), names);
    assert_eq!(
        lists(&format!("Each has a different drink.\n{names}\n\n{clues}")),
        format!("{names} | Drink: tea, milk, ?")
    );
    assert_eq!(
        lists(&format!("{names}\n\n{clues}\n4. Cleo does not drink cider.")),
        format!("{names} | Drink: tea, milk, cider")
    );
}

#[test]
fn odd_text_gives_an_error_and_no_panic() {
    let many = (0..400).map(|at| format!("The man with {at} hats is first.\n")).join("");
    for text in ["", "'s", "$", "€ 9'", "é's and É", "and", "99999999999999999999:99 PM", "by Ada", &many]
    {
        assert!(read(text).is_err(), "{text}");
    }
}

#[test]
fn a_story_that_is_outside_the_model_is_refused_by_name() {
    for (story, cause) in [
        ("Ana, Ben and Cleo sit in a row of five seats.", "counts 5 places"),
        ("Ana, Ben and Cleo live in a four-storey building.", "counts 4 places"),
        ("Ana, Ben and Cleo took the last three places in a race.", "more places"),
        ("A certain number of persons sit in a row.", "unknown length"),
        ("Ana, Ben and Cleo sit in a row. Some face north and some face south.", "different ways"),
        (
            "Ana, Ben and Cleo sit in a row. Three of the following four are alike in a certain way.",
            "odd-one-out",
        ),
        ("Ana, Ben and Cleo are of three generations.", "family tree"),
    ] {
        let message = refusal(&format!("{story}\n\n1. Ana is before Cleo.\n2. Ana is first."));
        assert!(message.contains(cause), "{story}: {message}");
    }
    assert!(refusal("\"Pet\": ,\n").contains("no values"));
}

#[test]
fn two_rows_may_face_each_other() {
    let scene = scene(
        "Six persons sit in two parallel rows. In row 1, A, B and C sit facing south. \
        P, Q and R sit in row II, facing north.\n\nA faces P. B sits to the left of C. Q faces C. R faces B.",
    );
    assert_eq!(scene.places.unwrap().turned_row, Some(1));
    assert_eq!(
        scene.seated.iter().map(|seated| (seated.row, seated.members[0].place())).collect_vec(),
        [(1, 0), (2, 3)]
    );
}

#[test]
fn what_is_listed_already_makes_no_second_list() {
    let listed = "Name: Ana, Ben, Cleo | Parrot: Pip, Echo, Rex | Hiding place: cave, well, loft";
    let story = "No two share a name, a parrot or a hiding place.\n\n1. Ana has Pip.";
    assert_eq!(lists(&format!("{}\n\n{story}", listed.replace(" | ", "\n"))), listed);
    let ages = "Ana, Ben and Cleo are aged 7 to 9.\n\n1. Ana is not 7 years old.\n2. Ben is 9 years old.\n3. Cleo is not 8 years old.";
    assert_eq!(lists(ages), "Name: Ana, Ben, Cleo | Age: 7, 8, 9");
}

#[test]
fn values_that_follow_two_verbs_may_be_two_lists() {
    let text = "There are 3 houses.\n\nAna arrived on Monday.\nBen left on Tuesday.\nCleo arrived on Friday.";
    assert!(refusal(text).ends_with("speak of one list or of two"));
    let text = "There are 3 houses.\n\nAna likes red.\nBen wears blue.\nCleo likes green.";
    assert!(refusal(text).ends_with("speak of one list or of two"));
    let five = "There are 5 houses.\n\nAna arrived on Monday.\nBen left on Tuesday.\nCleo arrived on Friday.\nDev left on Sunday.";
    assert_eq!(scene(five).assumed[0].1, r#""arrived" and "left" speak of one list"#);
}

#[test]
fn each_may_be_given_a_share_of_a_list() {
    let story = "Ana, Ben, Cleo and Dev have huts. One hut is red, another is blue, and the other two are pink and cream.";
    assert!(lists(&format!("{story}\n\n1. Ana has the red hut.")).ends_with("red, blue, pink, cream"));
}

#[test]
fn a_surname_is_not_the_colour_that_it_spells() {
    let clues = "Mr Green lives in the white house. Mr White is left of Mr Green. Mr Black is first. \
                 The green house is in the middle.";
    assert_eq!(inferred(clues), "Surname: Green, White, Black | Color: white, green, ?");
}

#[test]
fn great_numbers_in_a_story_give_no_panic() {
    let names = (0..33u8)
        .map(|at| format!("Z{}{}", char::from(b'a' + at / 26), char::from(b'a' + at % 26)))
        .join(", ");
    assert!(refusal(&format!("They are {names}.\n\n1. {names} are tall.")).contains("limit"));
    let rows = "They sit in 99999999999 rows of 99999999999.";
    assert_eq!(scene(&format!("{rows}\n{LISTS}")).size(), 4);
}

#[test]
fn a_plural_of_any_form_counts_the_rows() {
    for noun in ["fishermen", "chairwomen", "DJs"] {
        let text = format!("Four {noun} are side by side.\n\nAna is next to Ben.\nCleo is next to Ben.");
        assert_eq!(lists(&text), "Name: Ana, Ben, Cleo, ?");
    }
}

#[test]
fn values_that_fit_no_list_are_tried_as_one_of_their_own() {
    let text = "Five friends are side by side.\n\nAna wants to swim with Dolphins.\nBen hopes to climb a Volcano.\n\
        Cleo plans to learn the Piano.\nDev dreams of a Balloon.\nEva is next to Ana.";
    let has_it = |scene: &Scene| {
        scene.lists.iter().any(|list| list.values == ["Dolphins", "Volcano", "Piano", "Balloon", "?"])
    };
    assert!(read(text).unwrap().iter().any(|told| has_it(&told.0)));
}

#[test]
fn the_numbers_of_two_rows_are_no_list() {
    let story =
        "Six lockers are in two rows of three: 1, 2 and 3 in the top row, and 4, 5 and 6 in the bottom row.";
    let names = "Name: Ana, Ben, Cleo, Dev, Eva, Finn";
    assert_eq!(lists(&format!("{story}\n{names}\n1. Ana = 1\n2. Ben = 2\n3. Cleo = 4\n4. Dev = 5")), names);
}

#[test]
fn days_that_are_taken_in_turn_are_a_list() {
    let text = "A handyman did one repair a day from Monday to Wednesday. His customers were Ana, Ben and Cleo.\n\n\
        1. He called on Ana the day after Ben.";
    assert!(lists(text).contains("Day: Monday, Tuesday, Wednesday"), "{}", lists(text));
}

#[test]
fn values_go_together_by_their_label_or_their_last_word() {
    let text = "Three runners are side by side.\n\nAna is number 217.\nThe number 333 is next to Ben.\n\
        Ana goes to Lincoln School.\nThe runner from Madison School is next to Ana.";
    assert_eq!(
        lists(text),
        "Name: Ana, Ben, ? | Number: 217, 333, ? | Thing: Lincoln School, Madison School, ?"
    );
}

#[test]
fn a_story_keeps_apart_what_only_looks_alike() {
    for (story, list) in [
        ("They wear jerseys numbered 1, 2 and 3.", "Jerseys: 1, 2, 3"),
        ("They are 1, 2 and 3 years old.", "Age: 1, 2, 3"),
        ("They are in grades 1 to 3.", "Grade: 1, 2, 3"),
        ("The shirts are red, blue and green. The hats are red, blue and green.", "Hats: red, blue, green"),
    ] {
        let text =
            format!("Ana, Ben and Cleo stand in a row. {story}\n\n1. Ana is left of Ben.\n2. Ben has 2.");
        assert!(lists(&text).ends_with(list), "{}", lists(&text));
        assert_eq!(scene(&text).follows, None, "{story}");
    }
}
