//! Puzzles as one HTML file to print: a page for each, and then their keys.

use std::collections::HashMap;

use html_escape::encode_double_quoted_attribute as escaped;
use itertools::Itertools;

use super::exact::clue_words;
use super::naming::Naming;
use super::staircase::staircase;
use crate::explain::Step;
use crate::puzzle::{Category, Clue, House, Notation, Puzzle, Query, Question, Solution, Words};
use crate::read::letters::capitalised;
use crate::read::{Draft, Fate, SetAside, Span};

/// The height of a puzzle's page, in millimetres.
const PAGE: usize = 250;
/// The sizes of print in `sheet.css`: the class, the height of ten lines in millimetres, and the letters across a page.
const PRINTS: [(&str, usize, usize); 3] = [("large", 46, 100), ("medium", 40, 112), ("small", 34, 126)];
/// The lines that the heading, the pupil's name, the advice and the gaps take.
const FIXED_LINES: usize = 8;
const ADVICE: &str = "<p><small>In the grid, tick each pair that goes together, and cross out the rest of its row and \
    column in that block.</small></p>\n";

/// What a puzzle's page says besides its lists and questions.
#[derive(Clone, Debug, Default)]
pub struct Handout {
    pub title: String,
    /// A line under the title.
    pub caption: String,
    pub story: String,
    /// Clues that have no part in the solution, by their labels.
    pub herrings: Vec<(String, String)>,
}

/// What its key says.
pub struct Key<'a> {
    pub solution: Option<&'a Solution>,
    /// The verdict, the answers and the like.
    pub lines: Vec<String>,
    pub steps: &'a [Step],
}

/// One puzzle.
pub struct Sheet {
    title: String,
    caption: String,
    /// The size of its print.
    print: &'static str,
    /// The HTML of the puzzle and of its key, below their headings.
    front: String,
    back: String,
}

impl Handout {
    /// In the words of the draft's text, with the title `untitled` if that has none.
    pub fn of(draft: &Draft, text: &str, untitled: String) -> Self {
        let first_line = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
        let comment =
            first_line.strip_prefix('#').map(|heading| heading.trim_start_matches(['#', ' ']).into());
        let heading =
            draft.fates.first().filter(|(_, fate)| *fate == Fate::Title).map(|(span, _)| span.words(text));
        let title = heading.filter(|words| !words.ends_with(':')).or(comment).unwrap_or(untitled);

        // Story that follows the clues may be the answer, pasted with them.
        let words = draft.puzzle.clues.iter().filter_map(|clue| match &clue.words {
            Words::English(words) => text.find(words.lines().next()?),
            Words::Exact { .. } => None,
        });
        let clues_start = words.min().unwrap_or(text.len());
        let told = draft
            .fates
            .iter()
            .filter(|(span, fate)| *fate == Fate::Scene || *fate == Fate::Story && span.start < clues_start);
        let story = told.map(|(span, _)| span.words(text)).join(" ");

        let is_whole = |aside: &&SetAside| draft.puzzle.clues.iter().all(|clue| clue.label != aside.label);
        let asides = draft.set_aside.iter().filter(is_whole).unique_by(|aside| &aside.label);
        let herrings = asides.map(|aside| (aside.label.clone(), sentence(text, aside))).collect();
        Self { title, caption: String::new(), story, herrings }
    }

    /// Each clue's label and words, with the herrings in their places.
    pub fn clues(&self, puzzle: &Puzzle, words: fn(&Clue, &Notation) -> String) -> Vec<(String, String)> {
        let notation = puzzle.notation();
        let real = puzzle.clues.iter().map(|clue| (clue.label.clone(), words(clue, &notation)));
        let number = |clue: &(String, String)| clue.0.parse::<usize>().ok();
        real.merge_by(self.herrings.iter().cloned(), |real, herring| number(real) <= number(herring))
            .collect()
    }
}

/// What was set aside, with the start of its sentence.
fn sentence(text: &str, aside: &SetAside) -> String {
    let before = &text[..aside.span.start];
    let starts = ["\n", ". ", ") "].iter().filter_map(|end| Some(before.rfind(end)? + end.len()));
    let words = Span::new(starts.max().unwrap_or(0), aside.span.end).words(text);
    format!("{}.", words.trim_start_matches(['-', '*', ' ']).trim_end_matches('.'))
}

impl Sheet {
    pub fn new(naming: &Naming, handout: &Handout, key: &Key) -> Self {
        let (puzzle, grid) = (naming.puzzle, staircase(naming));
        let clues = handout.clues(puzzle, clue_words);
        let lists =
            puzzle.lists.iter().map(|list| (format!("{}:", list.name), list.values.join(", "))).collect_vec();
        // What the words leave of the page, by an estimate that errs on the low side.
        let room = |&(_, ten_lines, letters): &(&str, usize, usize)| {
            let wide = lists.iter().map(|list| list.0.len() + list.1.len()).chain([handout.story.len()]);
            let wide = wide.chain(puzzle.questions.iter().map(|question| question.text.len()));
            let options =
                puzzle.questions.iter().flat_map(|question| &question.query).flat_map(Query::options).count();
            let narrow: usize = clues.iter().map(|clue| clue.1.len().div_ceil(letters / 2)).sum();
            let lines = wide.map(|length| length.div_ceil(letters)).sum::<usize>()
                + options
                + narrow / 2
                + clues.len() / 12;
            PAGE.saturating_sub((FIXED_LINES + lines) * ten_lines / 10)
        };
        // Smaller print is worth it for a grid whose cells are easier to mark.
        let fitting = [4, 3]
            .iter()
            .find_map(|thirds| PRINTS.iter().find(|print| room(print) * 3 >= grid.least_height * thirds));
        let has_table = room(&PRINTS[0]) >= grid.least_height * 2 + 6 * (puzzle.size() + 1);
        let blank = has_table.then(|| table(naming, &|house, category| given(puzzle, house, category)));
        let class = if fitting.is_some() { "work" } else { "work overleaf" };
        let front = [
            "<p class=\"pupil\"><span>Name</span><span>Date</span></p>\n".into(),
            tag("p", &handout.story),
            items(" class=\"lists\"", lists.iter().cloned()),
            items(
                " class=\"clues\"",
                clues.iter().map(|(label, words)| (format!("{label}."), words.clone())),
            ),
            puzzle.questions.iter().map(question).collect(),
            format!("<div class=\"{class}\">\n{ADVICE}{}{}</div>\n", grid.html, blank.unwrap_or_default()),
        ];
        let solved = |solution: &Solution| {
            table(naming, &|house, category| puzzle.name(solution.value(house, category)))
        };
        let back = [
            key.solution.map(solved).unwrap_or_default(),
            key.lines.iter().map(|line| tag("p", line)).collect(),
            steps(naming, key.steps),
        ];
        let (title, caption, print) =
            (handout.title.clone(), handout.caption.clone(), fitting.unwrap_or(&PRINTS[0]).0);
        Self { title, caption, print, front: front.concat(), back: back.concat() }
    }
}

/// The whole file. It loads nothing and runs nothing.
pub fn document(sheets: &[Sheet]) -> String {
    let title = if let [only] = sheets { &only.title } else { "Logic puzzles" };
    let (all, mut seen) = (sheets.iter().counts_by(|sheet| &sheet.title), HashMap::new());
    let pages = sheets.iter().map(|Sheet { title, caption, print, front, back }| {
        let number = seen.entry(title).and_modify(|count| *count += 1).or_insert(1);
        let title = if all[title] > 1 { format!("{title}, no. {number}") } else { title.clone() };
        let page = |class: &str, start: &str, body: &str| {
            let header =
                format!("<header><h1>{start}{}</h1><p>{}</p></header>", escaped(&title), escaped(caption));
            format!("<section class=\"{class}\">\n{header}\n{body}</section>\n")
        };
        (page(&format!("puzzle {print}"), "", front), page("key", "Key: ", back))
    });
    let (puzzles, keys): (String, String) = pages.unzip();
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         {}<style>\n{}</style>\n</head>\n<body>\n{puzzles}{keys}</body>\n</html>\n",
        tag("title", title),
        include_str!("sheet.css"),
    )
}

fn tag(name: &str, text: &str) -> String {
    format!("<{name}>{}</{name}>\n", escaped(text))
}

/// A list of texts, each after its label.
fn items(attributes: &str, all: impl Iterator<Item = (String, String)>) -> String {
    let item =
        |(label, text)| format!("<li><b>{}</b> <span>{}</span></li>\n", escaped(&label), escaped(&text));
    let all: String = all.map(item).collect();
    if all.is_empty() { all } else { format!("<ul{attributes}>\n{all}</ul>\n") }
}

fn question(question: &Question) -> String {
    let options = question.query.iter().flat_map(Query::options);
    let options = items("", options.map(|(letter, text)| (format!("({letter})"), text.into())));
    format!("<p class=\"question\">{}</p>\n{options}", escaped(&question.text))
}

/// What a cell holds before any clue.
fn given(puzzle: &Puzzle, house: House, category: Category) -> &str {
    let fixed = puzzle.fixed().find(|&(value, own)| own == house && value.category == category);
    fixed.map_or("", |(value, _)| puzzle.name(value))
}

fn table<'a>(naming: &Naming<'a>, cell: &dyn Fn(House, Category) -> &'a str) -> String {
    let puzzle = naming.puzzle;
    let place = |text: &str| if puzzle.follows.is_none() { tag("th", text) } else { String::new() };
    let headings = puzzle.lists.iter().map(|list| tag("th", &list.name)).join("");
    let rows = puzzle.houses().map(|house| {
        let cells = puzzle.categories().map(|category| tag("td", cell(house, category))).join("");
        format!("<tr>{}{cells}</tr>\n", place(&house.number().to_string()))
    });
    let corner = place(&capitalised(&naming.place));
    format!("<table>\n<tr>{corner}{headings}</tr>\n{}</table>\n", rows.format(""))
}

fn steps(naming: &Naming, steps: &[Step]) -> String {
    let item = |step: &Step| {
        let told = naming.step(step);
        let uses = told.from.map(|from| format!(" <small>{from}</small>")).unwrap_or_default();
        let because = told.because.iter().map(|(depth, sentence)| {
            format!("<p style=\"margin-left: {}em\">{}</p>\n", depth.min(&8) + 1, escaped(sentence))
        });
        format!("<li>{}{uses}{}</li>\n", escaped(&told.text), because.format(""))
    };
    match steps {
        [] => String::new(),
        _ => format!("<h2>How to solve it</h2>\n<ol>\n{}</ol>\n", steps.iter().map(item).format("")),
    }
}
