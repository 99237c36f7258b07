use itertools::Itertools;

use crate::{without, zebra};

/// The first class of each section, and its HTML.
fn pages(html: &str) -> Vec<(&str, &str)> {
    html.split("<section class=\"").skip(1).filter_map(|page| page.split_once([' ', '"'])).collect()
}

#[test]
fn every_puzzle_comes_before_the_first_key() {
    let batch = zebra("generate --style grid --seed 1 --count 2 --format json", "").out;
    for ran in [
        zebra("generate --style grid --seed 1 --count 2 --format html", ""),
        zebra("show - --format html", batch),
    ] {
        let (html, pages) = (&ran.out, pages(&ran.out));
        assert!(html.starts_with("<!DOCTYPE html>") && html.matches("<html").count() == 1);
        assert_eq!(pages.iter().map(|page| page.0).collect_vec(), ["puzzle", "puzzle", "key", "key"]);
        // Five lists make a staircase of ten blocks.
        assert!(pages[0].1.contains("<h1>Buried Treasure") && pages[0].1.matches("h-100z").count() == 10);
        assert!(pages[2].1.contains("<table>") && pages[2].1.contains("How to solve it"));
        assert!(["<script", "src=", "href=", "url("].iter().all(|link| !html.contains(link)));
    }
}

#[test]
fn a_run_does_not_repeat_its_title() {
    let html = zebra("generate --theme pirates --seed 1 --count 2 --format html", "").out;
    let titles = html.split("<h1>").skip(1).filter_map(|rest| rest.split("</h1>").next()).collect_vec();
    assert_eq!(
        titles,
        ["Pirate Cove, no. 1", "Pirate Cove, no. 2", "Key: Pirate Cove, no. 1", "Key: Pirate Cove, no. 2"]
    );
}

#[test]
fn a_table_and_floors_are_drawn() {
    for (style, shapes) in [("circle", [6, 0]), ("floors", [0, 5]), ("race", [0, 0])] {
        let html = zebra(&format!("generate --style {style} --seed 1 --format html"), "").out;
        assert_eq!(["<circle", "<rect"].map(|shape| html.matches(shape).count()), shapes, "{style}");
    }
}

#[test]
fn a_grid_that_has_no_room_goes_overleaf() {
    for (size, is_overleaf) in [(5, false), (7, true)] {
        let html =
            zebra(&format!("generate --houses {size} --categories {size} --seed 1 --format html"), "").out;
        assert_eq!(pages(&html)[0].1.contains("overleaf"), is_overleaf);
    }
}

#[test]
fn a_users_text_stays_text() {
    let theme =
        "# <i>Us</i> & them\nName: \"<b>Ana\", Ben, Cleo\n\"<u>Pet\": \"cat&amp;\", \"</svg>\", rat\n";
    let text = zebra("generate --from - --seed 1", theme).out;
    for ran in [zebra("generate --from - --seed 1 --format html", theme), zebra("show - --format html", text)]
    {
        let html = &ran.out;
        assert!(
            html.contains("&lt;i&gt;Us&lt;/i&gt; &amp; them") && html.contains("cat&amp;amp;"),
            "{ran:?}"
        );
        assert!(
            html.matches("</svg>").count() == 1
                && ["<i>", "<u>", "<b>Ana"].iter().all(|tag| !html.contains(tag))
        );
    }
}

#[test]
fn a_shown_sheet_has_every_clue_in_its_own_words() {
    let text = zebra("generate --style race --seed 4 --herrings 3", "").out;
    let html = zebra("show - --format html", &text).out;
    let clues =
        text.lines().filter_map(|line| line.split_once(". ")).filter(|clue| clue.0.parse::<u8>().is_ok());
    let items =
        clues.map(|(label, words)| format!("<li><b>{label}.</b> <span>{words}</span></li>")).join("\n");
    assert!(pages(&html)[0].1.contains(&items) && html.contains("with no ties"), "{html}");
}

#[test]
fn a_key_says_where_there_is_no_one_solution() {
    let ran = zebra("show - --format html", without(10));
    let key = pages(&ran.out)[1].1;
    assert!(
        key.contains("more than one solution") && !key.contains("<table>") && ran.err.contains("zebra check")
    );
    assert!(pages(&zebra("show --format html", "").out)[1].1.contains("The Japanese owns the zebra."));
}
