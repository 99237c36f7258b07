use super::*;

/// Lines that end in "?" are questions, lines that start with ">" are story, and the rest are clues.
fn infer(text: &str, houses: Option<usize>, known: &[&str]) -> Result<Inferred, Error> {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let (questions, rest): (Vec<_>, Vec<_>) = lines.partition(|line| line.ends_with('?'));
    let (story, clues): (Vec<_>, Vec<_>) = rest.into_iter().partition(|line| line.starts_with('>'));
    let spans = |lines: Vec<&str>| lines.into_iter().map(|line| Span::of(line, text)).collect_vec();
    let list = |line: &&str| {
        let (name, values) = line.split_once(": ").unwrap();
        List::new(name.into(), values.split(", ").map(String::from).collect()).unwrap()
    };
    lists(
        text,
        &spans(clues),
        &spans(questions),
        &spans(story),
        houses,
        &known.iter().map(list).collect_vec(),
    )
}

fn found(text: &str, houses: Option<usize>, known: &[&str]) -> Vec<String> {
    infer(text, houses, known).unwrap().lists.iter().map(describe).collect()
}

#[test]
fn verbs_and_the_question_give_the_lists_of_a_classic_telling() {
    let text = "The Greek lives in the white house.
        The Finn keeps a parrot.
        The grey house is on the left of the white house.
        Cocoa is drunk in the middle house.
        The Cuban drinks grape juice.
        The owner of the pink house keeps a goat.
        The kefir drinker lives in the first house.
        Who owns the tortoise?";
    let expected = [
        "Nationality: Greek, Finn, Cuban",
        "Color: white, grey, pink",
        "Pet: parrot, goat, tortoise",
        "Drink: Cocoa, grape juice, kefir",
    ];
    assert_eq!(found(text, Some(3), &[]), expected);
    assert_eq!(found(text, None, &[]), expected);
}

#[test]
fn a_noun_names_its_list_and_keeps_one_word_apart_in_two() {
    let text = "The rower with the Orange cap is next to the one sipping Lime soda.
        The rower wearing the Teal cap sips Orange soda.
        The one in the Pink cap is at one of the ends.
        The rower who sips Cherry soda is in the second position.";
    assert_eq!(found(text, Some(4), &[]), ["Cap: Orange, Teal, Pink, ?", "Soda: Lime, Orange, Cherry, ?"]);
    assert!(infer(text, Some(4), &[]).unwrap().intros[0].contains("wearing the cap"));
}

#[test]
fn amounts_are_sorted_and_places_and_gaps_are_none() {
    let text = "The 41-year-old paid $1,200.
        The man who paid $ 900 is in seat 2.
        Ivor is 38.
        The man who is 9 years old is 2 places from the man who paid $75.
        Hugo is 3 years older than Piet.";
    let expected = ["Age: 9, 38, 41", "Price: $75, $900, $1,200", "Name: Ivor, Hugo, Piet"];
    assert_eq!(found(text, Some(3), &[]), expected);
}

#[test]
fn floors_are_values_where_the_places_are_positions() {
    let text = "Ada works on the 2nd floor.\nBea works on the fifth floor.\nCleo is in the 1st position.";
    assert_eq!(found(text, Some(3), &[])[1..], ["Floor: 2nd, 5th, ?"]);
    assert_eq!(found(&text.replace("position", "floor"), Some(3), &[]), ["Name: Ada, Bea, Cleo"]);
}

#[test]
fn lengths_of_time_share_a_unit() {
    let text = "Ada stayed for 1 week.\nBea stayed for 3 days.\nCleo stayed for 10 days.";
    assert_eq!(found(text, Some(3), &[])[1], "Days: 3 days, 7 days, 10 days");
}

#[test]
fn one_verb_serves_two_lists() {
    let text = "The boy who likes Otters is next to the boy who likes Rugby.
        The boy who likes Cricket is left of the boy who likes Llamas.
        The boy who likes Geckos is next to the boy who likes Polo.";
    assert_eq!(found(text, Some(3), &[]), ["Pet: Otters, Llamas, Geckos", "Sport: Rugby, Cricket, Polo"]);
}

#[test]
fn a_day_is_not_its_verbs_object() {
    let text = "Ada dances the tango.\nBea dances on Friday.\nCleo dances the waltz.\nAda comes on Monday.";
    assert_eq!(found(text, Some(3), &[])[1..], ["Dance: tango, waltz, ?", "Day: Monday, Friday, ?"]);
}

#[test]
fn another_name_for_a_value_is_no_new_value() {
    let text = "The cellist is going to Lima.
        The girl who plays the cello is next to the girl who is going to Asia.
        The girl who is going to Osaka plays the oboe.";
    let inferred = infer(text, Some(3), &[]).unwrap();
    let lists = inferred.lists.iter().map(describe).collect_vec();
    assert_eq!(lists, ["Instrument: cello, oboe, ?", "Place: Lima, Osaka, ?"]);
    let aliases = inferred.aliases.iter().map(|(name, value)| (name.as_str(), value.place()));
    assert_eq!(aliases.collect_vec(), [("cellist", 0), ("Asia", 1)]);
}

#[test]
fn relatives_have_a_list_of_their_own() {
    let text = "Oona's son is next to Felix.
        The boy whose mother is Greta is left of Oscar.
        Irene is the mother of the boy in the middle.
        Hugo is at one of the ends.";
    assert_eq!(found(text, Some(3), &[]), ["Parent: Oona, Greta, Irene", "Name: Felix, Oscar, Hugo"]);
}

#[test]
fn a_sorting_in_doubt_is_refused_with_the_best_guess() {
    let text = "Ada likes Zorbit.
        Bea likes Quill.
        Cleo likes Vantor.
        The girl who likes Plinth is next to the girl who likes Marnock.
        The girl who likes Drell is first.";
    let help = infer(text, Some(3), &[]).unwrap_err().help;
    assert!(help[0].starts_with("it is not clear which list"), "{help:?}");
    assert!(help.contains(&"Name: Ada, Bea, Cleo".into()), "{help:?}");
}

#[test]
fn a_value_too_many_is_refused() {
    let text = "Ada has the red hat.\nBea has the blue hat.\nCleo has the pink hat.\nThe green hat is first.";
    let error = infer(text, Some(3), &[]).unwrap_err();
    assert_eq!(error.span.map(|span| span.text(text)), Some("green"));
    assert_eq!(error.help.last().unwrap(), "left over: green");
}

#[test]
fn the_clues_complete_a_short_list() {
    let text = "Ada keeps the newt.\nBea does not keep the cat.";
    let known = ["Name: Ada, Bea, Cleo", "Pet: cat, dog"];
    assert_eq!(found(text, None, &known), ["Name: Ada, Bea, Cleo", "Pet: cat, dog, newt"]);
}

#[test]
fn a_list_is_added_if_it_is_a_full_set_or_the_story_promises_it() {
    let known = ["Name: Ada, Bea, Cleo"];
    let clues = "Ada drinks tea.\nBea never drinks milk.\nCleo plays the harp.";
    assert_eq!(found(clues, None, &known), known);
    let promised = format!("> Each has a different beverage.\n{clues}");
    assert_eq!(found(&promised, None, &known)[1..], ["Beverage: tea, milk, ?"]);
    let full = format!("{clues}\nCleo does not drink cider.");
    assert_eq!(found(&full, None, &known)[1..], ["Drink: tea, milk, cider"]);
}

#[test]
fn odd_text_gives_an_error_and_no_panic() {
    let many = (0..400).map(|at| format!("The man with {at} hats is first.\n")).join("");
    for text in ["", "'s", "$", "€ 9'", "é's and É", "and", "99999999999999999999:99 PM", "by Ada", &many]
    {
        assert!(infer(text, None, &[]).is_err(), "{text}");
    }
}

#[test]
fn unknown_values_are_sorted_by_the_words_around_them() {
    let text = "The girl with the ferret named Zib is next to the girl who rides the Spooky house.
        The girl who rides the Whizzer uses Glop as fuel.
        The girl whose ferret is Quax is next to the girl using Murk as fuel.
        The girl who rides the Dodgem cars is next to the girl with the ferret named Vorp.
        The girl using Zest as fuel is at one of the ends.";
    let expected =
        ["Ferret: Zib, Quax, Vorp", "Vehicle: Spooky house, Whizzer, Dodgem cars", "Fuel: Glop, Murk, Zest"];
    assert_eq!(found(text, Some(3), &[]), expected);
}

#[test]
fn an_adjective_makes_no_second_value() {
    let text = "Ana needs fresh twine.
        Ben needs pegs.
        The one who needs twine is next to Cleo.";
    assert_eq!(found(text, Some(3), &[])[1], "Need: fresh twine, pegs, ?");
}

#[test]
fn a_preposition_parts_the_values_of_one_verb() {
    let text = "The one who travels by Zeppelin is next to the one who travels to Narnia.
        The one who travels to Oz is next to the one who travels by Sledge.
        The one who travels to Utopia is next to the one who travels by Broom.";
    let expected = ["Vehicle: Zeppelin, Sledge, Broom", "Place: Narnia, Oz, Utopia"];
    assert_eq!(found(text, Some(3), &[]), expected);
}

#[test]
fn one_value_may_be_put_in_several_ways() {
    let text = "Ana is next to the girl who found the 1974 album.
        The girl whose album was released in 1977 wears the Red T-shirt.
        The girl in the Blue T-shirt found the 1983 album.
        Figs are the snack of Bea.
        The girl coached by Ursula is next to Cleo.
        Boris's student wears the Green T-shirt.
        The girl whose snack is Nuts is next to the girl coached by Ingrid.
        Crisps are the snack of Cleo.";
    let lists = infer(text, Some(3), &[]).unwrap().lists;
    let values = lists.iter().map(|list| list.values.join(", ")).sorted().collect_vec();
    let expected = [
        "1974, 1977, 1983",
        "Ana, Bea, Cleo",
        "Figs, Nuts, Crisps",
        "Red, Blue, Green",
        "Ursula, Ingrid, Boris",
    ];
    assert_eq!(values, expected);
}
