//! Cuts a text into grids and other lines, last first. No more of it is read than is asked for.

use super::facts::Fact;
use super::names::Names;
use super::sheet::{Row, Sheet, cell_count};
use super::tables::{self, BARS, MAX_LINES};
use super::words::{self, HEADING, Word};
use super::{columns, lists, ticks};
use crate::read::Span;

pub enum Block<'t> {
    Grid(Sheet),
    /// What a grid of ticks and crosses says.
    Ticks(Vec<Fact>),
    Line(&'t str),
}

/// How the lines of a grid are written.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Bars,
    Spaces,
    Csv(u8),
    /// "Pet: cat, dog, owl"
    Fields,
    List,
}

/// Of two that make as much of the same lines, the earlier is taken.
const FORMS: [Form; 7] =
    [Form::Bars, Form::Csv(b'\t'), Form::Spaces, Form::Csv(b';'), Form::Csv(b','), Form::Fields, Form::List];

/// With `takes_notes`, a list of one value for each house is a grid too. In an answer, that may be its replies.
pub fn blocks<'t>(names: &Names, mut text: &'t str, takes_notes: bool) -> impl Iterator<Item = Block<'t>> {
    // For each form, the start of the lines that it has made nothing of.
    let mut tried = [usize::MAX; FORMS.len()];
    std::iter::from_fn(move || {
        let (last, all) = (text.lines().rfind(|line| !tables::is_rule(line))?, text);
        let start = |line: &str| Span::of(line, all).start;
        let mut best: Option<(Sheet, &str)> = None;
        for (form, tried) in FORMS.into_iter().zip(&mut tried).filter(|(_, tried)| start(last) < **tried) {
            let (lines, words): (Vec<_>, Vec<_>) = lines(names, text, form).into_iter().rev().unzip();
            let Some(&first) = lines.first() else { continue };
            let cells = match form {
                Form::Bars => lines.iter().map(|line| tables::between_bars(line)).collect(),
                Form::Spaces => tables::lined_up(&lines),
                Form::Csv(byte) => tables::separated(&lines, byte),
                Form::Fields => words.iter().map(|words| fields(words)).collect(),
                Form::List => Vec::new(),
            };
            if let Some(facts) = ticks::grid(names, &cells) {
                text = &text[..start(first)];
                return Some(Block::Ticks(facts));
            }
            let (sheet, first) = if form == Form::List {
                lists::last(names, &lines, &words)
            } else {
                (columns::sheet(names, &cells), first)
            };
            let is_row = |row: &Row| {
                row.number.is_some() && (takes_notes || row.entries.len() > 1 && sheet.rows.len() > 1)
            };
            let is_more = form != Form::List
                || sheet.score + sheet.others >= cell_count(names.puzzle)
                || sheet.rows.iter().any(is_row);
            if !sheet.is_grid(form == Form::Bars) || !is_more {
                *tried = start(first);
            } else if best.as_ref().is_none_or(|best| sheet.merit() > best.0.merit()) {
                best = Some((sheet, first));
            }
        }
        text = &text[..start(best.as_ref().map_or(last, |best| best.1))];
        Some(best.map_or(Block::Line(last), |best| Block::Grid(best.0)))
    })
}

/// The lines of this form that the text ends with, last first. The earliest may start after a label.
fn lines<'t>(names: &Names, text: &'t str, form: Form) -> Vec<(&'t str, Vec<Word<'t>>)> {
    let (size, lists) = (names.puzzle.size(), names.puzzle.lists.len());
    let most = if form == Form::List { (size + 2) * (lists + 3) } else { MAX_LINES };
    // An empty line ends a table, unless there is one after each row.
    let (mut lines, mut has_gap, mut is_spaced) = (Vec::new(), false, true);
    for line in text.lines().rev() {
        if tables::is_rule(line) {
            has_gap |= line.trim().is_empty() && !lines.is_empty() && form != Form::List;
            continue;
        }
        let read = |row| Some((row, words_of(names, row, form)?));
        let row = match read(line) {
            None if form == Form::List => unlabelled(names, line).and_then(read),
            Some(whole) if form != Form::List => unlabelled(names, line).map_or(Some(whole), read),
            whole => whole,
        };
        let Some((row, words)) = row.filter(|_| (is_spaced || !has_gap) && lines.len() < most) else { break };
        (is_spaced, has_gap) = (is_spaced && (has_gap || lines.is_empty()), false);
        lines.push((row, words));
        if row.len() < line.len() {
            break;
        }
    }

    lines
}

/// What follows the label of "From the left: Ana (cat), ..." or "That gives [(1, Ana), ...".
fn unlabelled<'t>(names: &Names, line: &'t str) -> Option<&'t str> {
    let cut = line.find(": ").map(|at| at + 1).or_else(|| line.find(" [(")).map(|at| line.split_at(at));
    let is_label = |&(label, rest): &(&str, &str)| {
        !label.contains(BARS)
            && !names.words(label).iter().any(|word| word.names() || word.is(HEADING))
            && names.words(rest).iter().filter(|word| word.names()).count() > 1
    };
    cut.filter(is_label).map(|cut| cut.1)
}

/// `None` if the line is not of the form. A table's words are left until it is cut into cells.
fn words_of<'t>(names: &Names, line: &'t str, form: Form) -> Option<Vec<Word<'t>>> {
    let body = tables::unbulleted(line);
    let is_prose = || {
        body.contains(", ")
            && (body.ends_with(['.', ':', '!']) || body.contains(". "))
            && !body.contains(",\"")
    };
    let is_fields =
        |words: &[Word]| matches!(words, [first, next, ..] if first.is(HEADING) && next.text == ":");
    let fits = match form {
        Form::Bars => line.contains(BARS),
        Form::Spaces if body.contains("  ") => !body.starts_with(BARS),
        // A row with nothing in it has only its label.
        Form::Spaces => names.puzzle.lists.iter().any(|list| list.name == body),
        Form::Csv(byte) => line.contains(char::from(byte)) && !is_prose(),
        Form::Fields if !body.split_once(':').is_some_and(|cut| cut.1.contains([',', ';'])) => false,
        Form::Fields => return Some(names.words(body)).filter(|words| is_fields(words)),
        Form::List if body.ends_with(['.', '?']) && !body.contains([':', ',', '(', '-', '–', '—', '→']) => {
            false
        }
        Form::List => return Some(names.words(body)).filter(|words| lists::fits(words)),
    };
    fits.then(Vec::new)
}

fn fields(words: &[Word]) -> Vec<String> {
    words.split(|word| ":,;".contains(word.text)).map(|cell| words::text(cell).into()).collect()
}
