//! The grid for ticks and crosses, as SVG: a block for each two categories.

use html_escape::encode_double_quoted_attribute as escaped;
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::drawing::drawing;
use super::naming::Naming;
use crate::puzzle::List;
use crate::read::letters::capitalised;

/// The side of a cell, in the drawing's own units. The lengths below are in those too.
const CELL: usize = 20;
/// About the width of a letter in a label.
const LETTER: usize = 7;
/// A label with more letters is squeezed.
const MAX_LETTERS: usize = 20;
/// The width of the whole in millimetres, at most, and that of a cell, at least and at most.
const PAGE_WIDTH: usize = 180;
const CELL_WIDTHS: [usize; 2] = [3, 7];
/// The side of the drawing of the places, at least and at most.
const DRAWING: [usize; 2] = [180, 280];

#[derive(Default)]
pub struct Staircase {
    pub html: String,
    /// In millimetres.
    pub least_height: usize,
}

pub fn staircase(naming: &Naming) -> Staircase {
    let puzzle = naming.puzzle;
    let numbers = puzzle.houses().map(|house| house.number().to_string()).collect();
    let houses = List::new(capitalised(&naming.place), numbers).filter(|_| puzzle.follows.is_none());
    let lists = puzzle.categories().sorted_by_key(|&category| Some(category) != puzzle.follows);
    let sides = houses.iter().chain(lists.map(|category| puzzle.list(category))).collect_vec();
    let [first, columns @ ..] = &sides[..] else { return Staircase::default() };
    let Some((_, later)) = columns.split_first() else { return Staircase::default() };
    let rows = [first].into_iter().chain(later.iter().rev()).copied().collect_vec();

    let block = puzzle.size() * CELL;
    let (left, top) = (margin(&rows), margin(columns));
    let mut svg = String::new();
    for (at, side) in rows.iter().enumerate() {
        let (start, blocks) = (at * block, columns.len() - at);
        let (length, end) = (blocks * block, start + block);
        let across = (start..end).step_by(CELL).map(|y| format!("M0 {y}h{length}"));
        let down = (0..length).step_by(CELL).map(|x| format!("M{x} {start}v{block}"));
        let frames = (0..blocks).map(|at| format!("M{} {start}h{block}v{block}h-{block}z", at * block));
        svg += &format!("<path d=\"{}\"/>", across.chain(down).format(""));
        svg += &format!("<path class=\"frame\" d=\"{}\"/>\n", frames.format(""));
        svg += &name(side, block, &format!("translate(-{} {}) rotate(-90)", left - 13, start + block / 2));
        svg += &labels(side, start, |y| format!("text-anchor=\"end\" transform=\"translate(-5 {y})\""));
    }
    for (at, side) in columns.iter().enumerate() {
        svg += &name(side, block, &format!("translate({} -{})", at * block + block / 2, top - 13));
        svg += &labels(side, at * block, |x| format!("transform=\"translate({x} -5) rotate(-90)\""));
    }
    let mut size = [columns.len() * block; 2];
    // The places go in the corner that the stairs leave empty.
    let corner = [columns.len() / 2, columns.len().div_ceil(2)].map(|blocks| blocks * block + CELL);
    let side = (corner[0] - CELL).clamp(DRAWING[0], DRAWING[1]).max(CELL * puzzle.size());
    if let Some(places) = drawing(naming, side) {
        size = corner.map(|start| size[0].max(start + side));
        svg += &format!("<g transform=\"translate({} {})\">\n{places}</g>\n", size[0] - side, size[1] - side);
    }
    let [width, height] = [left + size[0] + 2, top + size[1] + 2];
    let [least_height, most] =
        CELL_WIDTHS.map(|cell| (height * cell / CELL).min(height * PAGE_WIDTH / width));
    let html = format!(
        "<div class=\"grid\" style=\"min-height: {least_height}mm; max-height: {most}mm\">\n\
         <svg role=\"img\" aria-label=\"Grid\" viewBox=\"-{left} -{top} {width} {height}\">\n{svg}</svg>\n</div>\n"
    );
    Staircase { html, least_height }
}

/// The room that their names and labels need.
fn margin(sides: &[&List]) -> usize {
    let letters = sides.iter().flat_map(|side| &side.values).map(|label| label.width()).max().unwrap_or(0);
    letters.min(MAX_LETTERS) * LETTER + CELL + 6
}

fn name(side: &List, room: usize, transform: &str) -> String {
    text(&side.name, room - 4, &format!("class=\"name\" transform=\"{transform}\""))
}

/// `place` gives the attributes of a label whose baseline is so far along.
fn labels(side: &List, start: usize, place: impl Fn(usize) -> String) -> String {
    let label =
        |(at, label): (usize, &String)| text(label, MAX_LETTERS * LETTER, &place(start + at * CELL + 14));
    side.values.iter().enumerate().map(label).collect()
}

fn text(words: &str, room: usize, attributes: &str) -> String {
    let squeeze = match words.width() * LETTER > room {
        true => format!(" textLength=\"{room}\" lengthAdjust=\"spacingAndGlyphs\""),
        false => String::new(),
    };
    format!("<text {attributes}{squeeze}>{}</text>\n", escaped(words))
}
