//! Puzzles as one HTML file to print: a page for each, and then their keys.

use itertools::Itertools;

use super::exact::clue_words;
use super::naming::{Naming, counted, escaped};
use super::staircase::staircase;
use crate::explain::Step;
use crate::puzzle::{Category, Clue, House, Notation, Puzzle, Query, Question, Solution};

/// Clues with up to this many letters leave room for a table to fill in. With up to this many, the print is medium.
const FEW_LETTERS: usize = 700;
const MANY_LETTERS: usize = 1400;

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

/// The HTML of one puzzle.
pub struct Sheet {
    title: String,
    front: String,
    back: String,
}

impl Handout {
    /// Each clue's label and words, with the herrings in their places.
    pub fn clues(&self, puzzle: &Puzzle, words: fn(&Clue, &Notation) -> String) -> Vec<(String, String)> {
        let notation = puzzle.notation();
        let real = puzzle.clues.iter().map(|clue| (clue.label.clone(), words(clue, &notation)));
        let number = |clue: &(String, String)| clue.0.parse::<usize>().ok();
        real.merge_by(self.herrings.iter().cloned(), |real, herring| number(real) <= number(herring))
            .collect()
    }
}

impl Sheet {
    pub fn new(puzzle: &Puzzle, handout: &Handout, key: &Key) -> Self {
        let heading = |start: &str| {
            let (title, caption) = (escaped(&handout.title), escaped(&handout.caption));
            format!("<header><h1>{start}{title}</h1><p>{caption}</p></header>\n")
        };
        let clues = handout.clues(puzzle, clue_words);
        let letters: usize = clues.iter().map(|clue| clue.1.len()).sum();
        let print = ["large", "medium", "small"]
            [[FEW_LETTERS, MANY_LETTERS].iter().filter(|&&most| letters > most).count()];
        let is_roomy = letters <= FEW_LETTERS && puzzle.values().count() <= 20;
        let lists =
            puzzle.lists.iter().map(|list| labelled(&format!("{}:", list.name), &list.values.join(", ")));
        let front = [
            format!("<section class=\"puzzle {print}\">\n"),
            heading(""),
    "<p class=\"pupil\"><span>Name</span><span>Date</span></p>\n".into(),
            tag("p", &handout.story),
            format!("<ul class=\"lists\">\n{}</ul>\n", lists.format("")),
            format!(
                "<ul class=\"clues\">\n{}</ul>\n",
                clues.iter().map(|(label, words)| labelled(&format!("{label}."), words)).format("")
            ),
            puzzle.questions.iter().map(question).collect(),
            "<p><small>In the grid, tick each pair that goes together, and cross out the rest of its row and column in that block.</small></p>\n".into(),
staircase(puzzle),
            if is_roomy {
                table(puzzle, &|house, category| given(puzzle, house, category))
            } else {
                String::new()
            },
            "</section>\n".into(),
        ];
        let solved = |solution: &Solution| {
            table(puzzle, &|house, category| puzzle.name(solution.value(house, category)))
        };
        let back = [
            "<section class=\"key\">\n".into(),
            heading("Key: "),
            key.solution.map(solved).unwrap_or_default(),
            key.lines.iter().map(|line| tag("p", line)).collect(),
            steps(puzzle, key.steps),
            "</section>\n".into(),
        ];
        Self { title: handout.title.clone(), front: front.concat(), back: back.concat() }
    }
}

/// The whole file. It loads nothing and runs nothing.
pub fn document(sheets: &[Sheet]) -> String {
    let title = if let [only] = sheets { &only.title } else { "Logic puzzles" };
    let pages = sheets.iter().map(|sheet| &sheet.front).chain(sheets.iter().map(|sheet| &sheet.back));
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         {}<style>\n{}</style>\n</head>\n<body>\n{}</body>\n</html>\n",
        tag("title", title),
        include_str!("sheet.css"),
        pages.format("")
    )
}

fn tag(name: &str, text: &str) -> String {
    format!("<{name}>{}</{name}>\n", escaped(text))
}

fn labelled(label: &str, text: &str) -> String {
    format!("<li><b>{}</b> <span>{}</span></li>\n", escaped(label), escaped(text))
}

fn question(question: &Question) -> String {
    let options = question.query.iter().flat_map(Query::options);
    let options: String = options.map(|(letter, text)| labelled(&format!("({letter})"), text)).collect();
    let options = if options.is_empty() { options } else { format!("<ul>\n{options}</ul>\n") };
    format!("<p class=\"question\">{}</p>\n{options}", escaped(&question.text))
}

/// What a cell holds before any clue.
fn given(puzzle: &Puzzle, house: House, category: Category) -> &str {
    let fixed = puzzle.fixed().find(|&(value, own)| own == house && value.category == category);
    fixed.map_or("", |(value, _)| puzzle.name(value))
}

fn table<'a>(puzzle: &'a Puzzle, cell: &dyn Fn(House, Category) -> &'a str) -> String {
    let place = |text: &str| if puzzle.follows.is_none() { tag("th", text) } else { String::new() };
    let headings = puzzle.lists.iter().map(|list| tag("th", &list.name)).join("");
    let rows = puzzle.houses().map(|house| {
        let cells = puzzle.categories().map(|category| tag("td", cell(house, category))).join("");
        format!("<tr>{}{cells}</tr>\n", place(&house.number().to_string()))
    });
    let corner = place(puzzle.place.as_deref().unwrap_or("House"));
    format!("<table>\n<tr>{corner}{headings}</tr>\n{}</table>\n", rows.format(""))
}

fn steps(puzzle: &Puzzle, steps: &[Step]) -> String {
    let naming = Naming::new(puzzle);
    let item = |step: &Step| {
        let told = naming.step(step);
        let uses = counted("step", step.uses.iter().map(|used| used + 1), "and");
        let uses =
            if step.uses.is_empty() { String::new() } else { format!(" <small>(From {uses}.)</small>") };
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
