//! The grid for ticks and crosses, as SVG: a block for each two categories.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::naming::escaped;
use crate::puzzle::Puzzle;

/// The side of a cell, in the drawing's own units. The lengths below are in those too.
const CELL: usize = 20;
/// About the width of a letter in a label.
const LETTER: usize = 7;
/// A label with more letters is squeezed.
const MAX_LETTERS: usize = 20;
/// The width of the whole in millimetres, at most, and that of a cell, at least and at most.
const PAGE_WIDTH: usize = 180;
const CELL_WIDTHS: [usize; 2] = [3, 7];
/// A grid with more cells to a side is given a page of its own.
const MAX_CELLS: usize = 42;

struct Side {
    name: String,
    labels: Vec<String>,
}

pub fn staircase(puzzle: &Puzzle) -> String {
    let houses = puzzle.follows.is_none().then(|| Side {
        name: puzzle.place.as_deref().unwrap_or("House").into(),
        labels: puzzle.houses().map(|house| house.number().to_string()).collect(),
    });
    let lists = puzzle.categories().sorted_by_key(|&category| Some(category) != puzzle.follows);
    let lists = lists.map(|category| puzzle.list(category));
    let lists = lists.map(|list| Side { name: list.name.clone(), labels: list.values.clone() });
    let sides = houses.into_iter().chain(lists).collect_vec();
    let [first, columns @ ..] = &sides[..] else { return String::new() };
    let Some((_, later)) = columns.split_first() else { return String::new() };
    let rows = [first].into_iter().chain(later.iter().rev()).collect_vec();

    let block = puzzle.size() * CELL;
    let (left, top) = (margin(rows.iter().copied()), margin(columns.iter()));
    let mut drawing = String::new();
    for (at, side) in rows.iter().enumerate() {
        let (start, blocks) = (at * block, columns.len() - at);
        let (length, end) = (blocks * block, start + block);
        let across = (start..end).step_by(CELL).map(|y| format!("M0 {y}h{length}"));
        let down = (0..length).step_by(CELL).map(|x| format!("M{x} {start}v{block}"));
        let frames = (0..blocks).map(|at| format!("M{} {start}h{block}v{block}h-{block}z", at * block));
        drawing += &format!("<path d=\"{}\"/>", across.chain(down).format(""));
        drawing += &format!("<path class=\"frame\" d=\"{}\"/>\n", frames.format(""));
        drawing +=
            &name(side, block, &format!("translate(-{} {}) rotate(-90)", left - 13, start + block / 2));
        drawing += &labels(side, start, |y| format!("text-anchor=\"end\" transform=\"translate(-5 {y})\""));
    }
    for (at, side) in columns.iter().enumerate() {
        drawing += &name(side, block, &format!("translate({} -{})", at * block + block / 2, top - 13));
        drawing += &labels(side, at * block, |x| format!("transform=\"translate({x} -5) rotate(-90)\""));
    }
    let [width, height] = [left, top].map(|margin| margin + columns.len() * block + 2);
    let [least, most] = CELL_WIDTHS.map(|cell| (height * cell / CELL).min(height * PAGE_WIDTH / width));
    let least = if columns.len() * puzzle.size() > MAX_CELLS { most } else { least };
    format!(
        "<div class=\"grid\" style=\"min-height: {least}mm; max-height: {most}mm\">\n\
         <svg role=\"img\" aria-label=\"Grid\" viewBox=\"-{left} -{top} {width} {height}\">\n{drawing}</svg>\n</div>\n"
    )
}

/// The room that their names and labels need.
fn margin<'a>(sides: impl Iterator<Item = &'a Side>) -> usize {
    let letters = sides.flat_map(|side| &side.labels).map(|label| label.width()).max().unwrap_or(0);
    letters.min(MAX_LETTERS) * LETTER + CELL + 6
}

fn name(side: &Side, room: usize, transform: &str) -> String {
    text(&side.name, room - 4, &format!("class=\"name\" transform=\"{transform}\""))
}

/// `place` gives the attributes of a label whose baseline is so far along.
fn labels(side: &Side, start: usize, place: impl Fn(usize) -> String) -> String {
    let label =
        |(at, label): (usize, &String)| text(label, MAX_LETTERS * LETTER, &place(start + at * CELL + 14));
    side.labels.iter().enumerate().map(label).collect()
}

fn text(words: &str, room: usize, attributes: &str) -> String {
    let squeeze = match words.width() * LETTER > room {
        true => format!(" textLength=\"{room}\" lengthAdjust=\"spacingAndGlyphs\""),
        false => String::new(),
    };
    format!("<text {attributes}{squeeze}>{}</text>\n", escaped(words))
}
