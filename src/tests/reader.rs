//! Properties of the reader.

use itertools::Itertools;

use super::generate::{english, make};
use super::random;
use crate::constraint::Engine;
use crate::deadline::Deadline;
use crate::explain::Difficulty;
use crate::generate::Dice;
use crate::puzzle::{List, Puzzle, Verdict};
use crate::{read, write};

const SAMPLES: [&str; 5] = [
    include_str!("../../tests/puzzles/allotments.txt"),
    include_str!("../../tests/puzzles/auction.txt"),
    include_str!("../../tests/puzzles/no-lists.txt"),
    include_str!("../../tests/puzzles/queue.txt"),
    include_str!("../../tests/puzzles/exact.txt"),
];

#[test]
fn what_show_prints_reads_back_the_same() {
    let odd = [
        "a, b",
        "#1",
        "say \"hi\"",
        "not",
        "Odd",
        "back\\slash",
        "12",
        "1,250",
        "-5",
        "Acme Inc.",
        "and so on",
        "this and that",
        "x;y",
        "a|b",
        "who?",
        "美咲",
        "love is blind",
        "(none)",
        "*star*",
        "one more",
        "a = b",
        "8:30",
        "Pet",
        "it's",
        "B+",
        "a/b",
        "Q: A",
        "rock & roll",
    ];
    let headings = [
        "Clue",
        "2 things",
        "a: b",
        "The name",
        "Rows follow",
        "Größe",
        "it's",
        "Hint 1",
        "x.y",
        "Pet",
        "Note",
        "or",
    ];
    for seed in 0..1500 {
        let (mut puzzle, mut dice) = (random::small(seed), Dice::new(seed));
        for (list, heading) in puzzle.lists.iter_mut().zip(dice.shuffled(headings)).filter(|_| seed % 2 == 0)
        {
            let values = dice.shuffled(odd).into_iter().take(list.values.len()).map(Into::into).collect();
            *list = List::new(heading.into(), values).unwrap();
        }
        let shown = crate::restate::Restatement::of(&puzzle.clone().into(), "", &[]).text();
        let mut read = read::puzzle(&shown, &Deadline::NEVER).expect(&shown).puzzle;
        read.lists.iter_mut().for_each(|list| list.is_of_people = false);
        assert_eq!(read, puzzle, "{shown}");
    }
}

#[test]
fn mangled_text_never_panics() {
    let scraps = [
        "\n",
        " ",
        ".",
        ",",
        ":",
        "\"",
        "'s",
        "(",
        "|",
        "#",
        "?",
        "é",
        "美",
        "’",
        "-",
        "=",
        "0",
        "99999999999999999999",
        "1.",
        "::",
        " and ",
        " or ",
        " not ",
        " either ",
        " neither ",
        " nor ",
        " if ",
        " who ",
        " between ",
        " the other ",
        " one ",
        " than ",
        " left of ",
        " last ",
        " next to ",
        " by ",
        " first ",
        " older ",
        ", but not both",
        " in that order",
        " each other",
        "\t",
        "İ",
        " of ",
        " to ",
        " it is ",
    ];
    let mut refused = 0;
    for seed in 0..12_000 {
        let mut dice = Dice::new(seed);
        let mut text = SAMPLES[seed as usize % SAMPLES.len()]
            .split_inclusive([' ', '\n'])
            .map(String::from)
            .collect_vec();
        for _ in 0..1 + dice.below(8) {
            let (at, other) = (dice.below(text.len()), dice.below(text.len()));
            match dice.below(5) {
                0 => text[at..(at + 1 + other % 4).min(at.max(other))].iter_mut().for_each(String::clear),
                1 => text.swap(at, other),
                2 => text[at] = text[at].chars().take(other % 5).collect(),
                3 => text[at] = text[other].clone(),
                _ => text.insert(at, scraps[other % scraps.len()].into()),
            }
        }
        let text = read::clean(&text.concat()).unwrap();
        if let Err(read::Unread::Refused(errors)) = read::puzzle(&text, &Deadline::NEVER) {
            assert!(
                errors
                    .iter()
                    .flat_map(|error| error.span)
                    .all(|span| text.get(span.start..span.end).is_some()),
                "{text}"
            );
            refused += 1;
        }
    }
    assert!((3000..11_900).contains(&refused), "{refused}");
}

fn verdict(text: &str) -> Verdict {
    Engine::new(&read::puzzle(text, &Deadline::NEVER).unwrap().puzzle, Deadline::NEVER)
        .unwrap()
        .verdict()
        .unwrap()
}

#[test]
fn shuffling_clues_and_renaming_values_keeps_the_answer() {
    for seed in 0..60 {
        let ((puzzle, solution), mut dice) = (make(4, 4, Difficulty::Medium, seed), Dice::new(seed));
        let shuffled = english(&Puzzle { clues: dice.shuffled(puzzle.clues.clone()), ..puzzle.clone() });
        assert_eq!(verdict(&shuffled), Verdict::Unique(solution.clone()));

        let mut renamed = shuffled;
        for (value, letter) in puzzle.values().zip(dice.shuffled('a'..='p')) {
            let (old, new) = (
                puzzle.name(value),
                format!("{}{letter}vuk", if value.category.index() == 0 { "Z" } else { "q" }),
            );
            let swap = |word: &str| {
                if word.trim_end_matches([' ', '\n', ',', '.', '?']).trim_end_matches("'s") == old {
                    word.replace(old, &new)
                } else {
                    word.into()
                }
            };
            renamed = renamed.split_inclusive([' ', '\n']).map(swap).collect();
        }
        assert_eq!(verdict(&renamed), Verdict::Unique(solution), "{renamed}");
    }
}

#[test]
fn a_file_means_the_same_however_it_was_saved() {
    let text = "There are 3 houses.\nName: Zoë, Ben, Cleo\nDrink: café, tea, milk\n\n1. Zoë doesn't drink a tot of tea.\n2. Ben's drink is café.\n";
    let meaning = |bytes: &[u8]| {
        let puzzle = read::puzzle(&read::decode(bytes).unwrap(), &Deadline::NEVER).unwrap().puzzle;
        (
            puzzle.lists.iter().map(|list| list.values.iter().join(",").to_lowercase()).collect_vec(),
            puzzle.formulas().cloned().collect_vec(),
        )
    };
    let utf16 = |mark: &str, unit: fn(u16) -> [u8; 2]| {
        format!("{mark}{text}").encode_utf16().flat_map(unit).collect_vec()
    };
    let changed = [
        format!("\u{feff}{text}"),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\'', "’"),
        text.replace(' ', "\u{a0}"),
        text.replace('é', "e\u{301}"),
        text.replace(", ", "; "),
        text.replace(", ", "\t"),
        text.to_uppercase(),
        text.to_lowercase(),
    ];
    let windows = text.chars().map(|c| if c == '\'' { 0x92 } else { c as u8 }).collect();
    let encoded = [utf16("\u{feff}", u16::to_le_bytes), utf16("\u{feff}", u16::to_be_bytes), windows];
    for bytes in changed.map(String::into_bytes).into_iter().chain(encoded) {
        assert_eq!(meaning(&bytes), meaning(text.as_bytes()), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn lists_are_found_in_every_layout() {
    let layouts = [
        "Name: Ana, Ben, Cleo\nPet: cat, dog, owl",
        "Name : Ana, Ben and Cleo.\nPet : cat, dog, and owl.",
        " - Each person has a unique name: `Ana`, `Ben`, `Cleo`\n - Each person has a different pet: one has a cat, one keeps a dog, and one owns an owl",
        "::Name\nAna\nBen\nCleo\n::Pet\ncat\ndog\nowl",
        "Name:\n- Ana\n- Ben\n- Cleo\n\nPet:\n- cat\n- dog\n- owl",
        "**Name:** Ana, Ben,\n  Cleo\n**Pet:** cat | dog | owl",
        "| Name | Pet |\n|---|---|\n| Ana | cat |\n| Ben | dog |\n| Cleo | owl |",
        "Name = [Ana, Ben, Cleo]\nPet = [cat, dog, owl]",
        "Name - Ana,                                Ben, Cleo\nPet  - cat, dog, owl",
        "Name\tAna\tBen\n\tCleo\nPet\tcat\tdog\towl",
        "Ana, Ben and Cleo live in a row. Each keeps one pet (cat, dog or owl).",
    ];
    for (lists, clues) in layouts.into_iter().cartesian_product([
        "1. Ana owns\n   the cat.",
        "1. The person named\nAna owns the cat.",
        "* Ana owns the cat",
        "Clue 1: Ana owns the cat.",
        "Ana owns the cat.",
    ]) {
        let puzzle = read::puzzle(&format!("A title\n\n{lists}\n\nClues:\n{clues}\n"), &Deadline::NEVER)
            .unwrap()
            .puzzle;
        assert_eq!(write::list_lines(&puzzle), ["Name: Ana, Ben, Cleo", "Pet: cat, dog, owl"], "{lists}");
        assert_eq!(
            puzzle.formulas().map(|formula| puzzle.notation().formula(formula)).collect_vec(),
            ["Ana = cat"],
            "{lists}\n{clues}"
        );
    }
}

#[test]
fn a_list_may_be_wrapped_within_a_value() {
    let text = "Name: Ana, Ben, Cleo\nPainting: The Harbour at Dawn, Orange Sky, Willow\nBend\nAna bought Willow Bend.\n";
    let puzzle = read::puzzle(&read::unwrapped(text), &Deadline::NEVER).unwrap().puzzle;
    assert_eq!((puzzle.lists[1].values[2].as_str(), puzzle.clues.len()), ("Willow Bend", 1));
}

#[test]
fn a_clue_under_a_heading_is_no_list() {
    let text = "Name: Ana, Ben\nPet: cat, dog\nWe know:\nThe cat owner and Ben live next to each other.\n";
    let puzzle = read::puzzle(text, &Deadline::NEVER).unwrap().puzzle;
    assert_eq!((puzzle.lists.len(), puzzle.clues.len()), (2, 1));
}

#[test]
fn nothing_that_bears_on_the_clues_is_skipped() {
    let puzzle = |before: &str, after: &str| {
        format!("{before}\nName: Ana, Ben, Cleo\nPet: cat, dog, owl\n\n1. Ana lives in house 1.\n{after}\n")
    };
    let stories = ["The houses are numbered in a zigzag.", "Some of the clues are lies, on Tuesdays."];
    let endings = ["She has a ferret.", "The Dane owns the zebra.", "2. Blah blah.\n3. Ben owns the cat."];
    for text in
        stories.map(|story| puzzle(story, "")).into_iter().chain(endings.map(|ending| puzzle("", ending)))
    {
        let is_known = |draft: read::Draft| !draft.set_aside.is_empty();
        assert!(read::puzzle(&text, &Deadline::NEVER).map_or(true, is_known), "{text}");
    }
    let with_key = read::puzzle(&puzzle("", "\nSolution:\nBen owns the cat."), &Deadline::NEVER).unwrap();
    assert_eq!((with_key.puzzle.clues.len(), with_key.notes.len()), (1, 1));
    assert_eq!(read::puzzle(SAMPLES[3], &Deadline::NEVER).unwrap().puzzle.clues.len(), 6);
}
