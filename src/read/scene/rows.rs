//! Places in several rows: how they are numbered, who sits in each, and which way each faces.

use itertools::{Itertools, izip};

use super::layout::Layout;
use super::model::{Scene, Seated};
use super::run::Run;
use super::story::{Role, Sentence};
use crate::read::error::Error;
use crate::read::grammar::Node;

/// Accounts for "the top row is numbered 1, 2, 3" and "4 is directly behind 1".
pub fn read_numbers(
    sentence: &mut Sentence,
    layout: &mut Layout,
    rows: usize,
    size: usize,
) -> Result<(), Error> {
    let (width, span) = (size / rows, sentence.span);
    let unread = || {
        let (next, last) = (width + 1, 2 * width);
        let help =
            format!("number them row by row, 1 to {width} and then {next} to {last}, each from the same end");
        Error::at(span, "this way of numbering the rows is not read").help([help])
    };
    let lanes = sentence.each(Node::Lane);
    let names = lanes.iter().filter(|lane| lane.args[0].op == Node::Word).collect_vec();
    let mut firsts = Vec::new();
    let pairs = sentence.each(Node::Pair);
    let is_paired =
        |run: &Run| pairs.iter().any(|pair| !pair.args[2].is_nil() && pair.words.contains(&run.words.start));
    for run in sentence.runs.clone().into_iter().filter(|run| !is_paired(run)) {
        let is_a_row = |numbers: &Vec<_>| numbers.len() == width && (width > 2 || !names.is_empty());
        let Some(numbers) = run.numbers().filter(is_a_row) else { continue };
        let first = numbers[0];
        if first % width != 1 % width || first > size || !numbers.into_iter().eq(first..first + width) {
            return Err(unread());
        }
        firsts.push(first);
        sentence.take_scene(run.words);
        layout.places.is_numbered = true;
    }
    let is_matched =
        names.len() == firsts.len() || names.len() == 1 && firsts == [1, width + 1] && lanes[0] == *names[0];
    for (lane, &first) in names.iter().zip(&firsts).filter(|_| is_matched) {
        let name = sentence.token(lane);
        match () {
            () if first != 1 => {}
            () if name.is("top upper bottom lower") => layout.places.from_top = name.is("top upper"),
            () if name.is("front back rear") => layout.places.from_back = !name.is("front"),
            () => {}
        }
        layout.places.landmarks.push((name.text.to_string(), first));
        sentence.take(lane.words.clone());
    }
    for lane in lanes.iter().filter(|lane| lane.args[0].is_nil() && !firsts.is_empty()) {
        sentence.take(lane.words.clone());
    }
    for pair in pairs {
        let [a, word, b] = &pair.args[..] else { continue };
        // In "4, 5 and 6 are behind them", they are the row before.
        let near = layout.place(sentence, a).filter(|_| !sentence.token(word).is("next beside adjacent"));
        let Some(a) = near else { continue };
        let b = layout.place(sentence, b).unwrap_or(a.saturating_sub(width));
        match &*sentence.token(word).text {
            _ if a.abs_diff(b) != width => return Err(unread()),
            "above" => layout.places.from_top = a < b,
            "below" | "under" | "underneath" | "beneath" => layout.places.from_top = a > b,
            "behind" => layout.places.from_back = a < b,
            "front" => layout.places.from_back = a > b,
            _ => {}
        }
        sentence.take_scene(pair.words);
    }
    Ok(())
}

/// Reads "In row 1, A, B and C sit facing north. D, E and F sit in row 2, facing south."
///
/// The rows face each other, and left and right are each person's own.
pub fn read_seating(sentences: &mut [Sentence], layout: &mut Layout, scene: &mut Scene) {
    let mut found = Vec::new();
    for (at, sentence) in sentences.iter().enumerate().filter(|(_, sentence)| sentence.role == Role::Story) {
        let runs = sentence.runs.iter().filter(|run| 2 * run.items.len() == scene.size()).collect_vec();
        let (mut lanes, mut faces) = (sentence.each(Node::Lane), sentence.each(Node::Facing));
        lanes.retain(|lane| sentence.number(&lane.args[0]).is_some());
        faces.retain(|face| matches!(face.args[0].op, Node::North | Node::South));
        if lanes.len() == runs.len() && faces.len() == runs.len() {
            for (run, lane, face) in izip!(runs, lanes, faces) {
                let (row, members) =
                    (sentence.number(&lane.args[0]).unwrap_or(0), sentence.values(run).unwrap_or_default());
                let (seated, is_turned) =
                    (Seated { span: sentence.span, row, members }, face.args[0].op == Node::South);
                found.push((seated, is_turned, at, [run.words.clone(), lane.words, face.words]));
            }
        }
    }
    let [(a, is_turned, ..), (b, is_also_turned, ..)] = &found[..] else { return };
    let is_whole = a.members.iter().chain(&b.members).unique().count() == scene.size();
    if is_whole && is_turned != is_also_turned && matches!((a.row, b.row), (1, 2) | (2, 1)) {
        layout.places.turned_row = Some(if *is_turned { a.row } else { b.row });
        for (seated, _, at, words) in found {
            words.into_iter().for_each(|words| sentences[at].take_scene(words));
            scene.seated.push(seated);
        }
    }
}
