//! A restatement: a puzzle as `show` prints it, with a line for each clue and its own words in a comment.
//!
//! It is the one way out of a refusal, whether a person edits it, answers questions on it, or has an `assistant` write
//! it. Each way ends in a text, which the ordinary reader reads.

pub mod assistant;

use itertools::Itertools;

use crate::constraint::Engine;
use crate::deadline::Deadline;
use crate::puzzle::{Formula, Query, Question, Verdict, Words};
use crate::read::{self, Draft, Error, Fate, Source, Span, Unread, Usual};
use crate::readings::{self, Claim};
use crate::write::{Naming, clue_words, commented, head_lines};

/// Reads a text as far as a verdict. A refusal comes with all that was read, if its lists were.
pub fn attempt(text: &str, deadline: Deadline) -> (Option<Draft>, Result<(), Unread>) {
    let mut draft = match read::draft(text, &deadline) {
        Ok(draft) => draft,
        Err(unread) => return (None, Err(unread)),
    };
    let admitted = readings::settle(&mut draft, deadline).and_then(|_| {
        let verdict = Engine::new(&draft.puzzle, deadline)?.verdict()?;
        Ok(readings::admit(&draft, Claim::Verdict(&verdict))?)
    });
    (Some(draft), admitted)
}

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    /// In exact notation or, for a question, in words that need no story.
    Read(String),
    /// It says nothing.
    Story,
    Open(Open),
}

/// A sentence that is still to be restated.
#[derive(Clone, Debug, PartialEq)]
pub struct Open {
    pub why: String,
    pub guess: Option<Formula>,
    /// Whether the others may depend on it, so that no verdict can leave it out.
    pub is_needed: bool,
}

/// A clue or a question.
#[derive(Clone, Debug)]
pub struct Line {
    /// A question has none.
    pub label: Option<String>,
    pub words: String,
    pub meaning: Meaning,
}

impl Line {
    fn start(&self) -> String {
        self.label.as_ref().map_or(String::new(), |label| format!("{label}. "))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Restatement {
    /// The layout and the lists.
    pub head: Vec<String>,
    pub lines: Vec<Line>,
    /// Comments for the end.
    pub remarks: Vec<String>,
}

impl Restatement {
    /// With no `errors`, the draft has been settled, and all that it took for granted stands.
    pub fn of(draft: &Draft, text: &str, errors: &[Error]) -> Self {
        let (puzzle, head) = (&draft.puzzle, head_lines(&draft.puzzle));
        let notation = puzzle.notation();
        let clue = |at: usize| {
            let clue = &puzzle.clues[at];
            let words = match &clue.words {
                Words::English(_) => clue_words(clue, &notation),
                Words::Exact { comment } => comment.clone(),
            };
            let meaning = Meaning::Read(notation.formula(&clue.formula));
            Line { label: Some(clue.label.clone()), words, meaning }
        };
        let question = |at: usize| Self::question(&puzzle.questions[at], draft, &head);
        let lines = if errors.is_empty() {
            (0..puzzle.clues.len()).map(clue).chain((0..puzzle.questions.len()).map(question)).collect()
        } else {
            let naming = Naming::of(draft);
            let line = |source: &Source| match (open(draft, &naming, source, errors), source.read) {
                (None, Some(at)) if source.label.is_some() => clue(at),
                (None, Some(at)) => question(at),
                (open, _) => {
                    let words = if source.comment.is_empty() {
                        source.span.words(text)
                    } else {
                        source.comment.clone()
                    };
                    let why = "it depends on a sentence that was not read".into();
                    let open = open.unwrap_or(Open { why, guess: None, is_needed: true });
                    Line { label: source.label.clone(), words, meaning: Meaning::Open(open) }
                }
            };
            draft.sources.iter().map(line).collect()
        };
        Self { remarks: remarks(draft, text, &head, errors.is_empty()), head, lines }
    }

    /// With no draft, the text's lists could not be read.
    pub fn of_attempt(draft: Option<&Draft>, text: &str, errors: &[Error]) -> Self {
        draft.map_or_else(|| Self::of_unread(text), |draft| Self::of(draft, text, errors))
    }

    /// For a text whose lists could not be read: those that it sets out, and every sentence.
    fn of_unread(text: &str) -> Self {
        let parts = read::parts(text);
        let mut labels = 1..;
        let lines = parts.sentences.iter().map(|sentence| Line {
            label: labels.next().filter(|_| !sentence.is_question).map(|label| label.to_string()),
            words: sentence.span.words(text),
            meaning: Meaning::Open(Open { why: String::new(), guess: None, is_needed: false }),
        });
        let head = parts.lists.iter().map(|list| list.text(text).into()).collect();
        Self { head, lines: lines.collect(), remarks: Vec::new() }
    }

    /// Every sentence of a text, under other lists than its own. Those that are certain there are read.
    pub fn under(listed: &Draft, text: &str) -> Self {
        let (mut all, draft) = (Self::of_unread(text), read::recast(listed.clone(), text));
        for line in &mut all.lines {
            let notation = draft.puzzle.notation();
            let read = match line.label {
                Some(_) => read::facts(&draft, &line.words).map(|formula| notation.formula(&formula)),
                None => read::query(&draft, &line.words).map(|(query, _)| notation.query(&query)),
            };
            let is_general = line.label.is_none() && read::count_values(&draft, &line.words) == 0;
            line.meaning = match read {
                Ok(exact) => Meaning::Read(exact),
                Err(_) if is_general => Meaning::Story,
                Err(error) => Meaning::Open(Open { why: error.message, guess: None, is_needed: false }),
            };
        }
        Self { head: head_lines(&listed.puzzle), ..all }
    }

    /// A question keeps its own words, if they mean the same with no story. Any other is put in notation.
    fn question(question: &Question, draft: &Draft, head: &[String]) -> Line {
        let as_written =
            Line { label: None, words: String::new(), meaning: Meaning::Read(question.text.clone()) };
        let Some(query) = &question.query else { return as_written };
        let exact = draft.puzzle.notation().query(query);
        let reads_back = || {
            let text = format!("{}\n\n{}\n", head.join("\n"), question.text);
            let read = read::puzzle(&text, &Deadline::NEVER);
            read.is_ok_and(|read| read.assumptions.is_empty() && read.puzzle.questions == [question.clone()])
        };
        let is_plain =
            matches!(query, Query::Lookup(_) | Query::Order(_)) && draft.puzzle.questions.len() <= MAX_PLAIN;
        if exact == question.text || is_plain && reads_back() {
            as_written
        } else {
            Line { label: None, words: question.text.clone(), meaning: Meaning::Read(exact) }
        }
    }

    /// On the lines that are read so far.
    pub fn verdict(&self, deadline: Deadline) -> Result<Verdict, Unread> {
        let lines = self.lines.iter().filter(|line| !matches!(line.meaning, Meaning::Open(_)));
        let rest = Self { lines: lines.cloned().collect(), head: self.head.clone(), remarks: Vec::new() };
        Ok(Engine::new(&read::puzzle(&rest.text(), &deadline)?.puzzle, deadline)?.verdict()?)
    }

    /// The line that the verdict waits on most, if it waits on any.
    pub fn awaited(&self, draft: &Draft, verdict: &Verdict) -> Option<usize> {
        let urgency = |line: &Line| match &line.meaning {
            Meaning::Open(_) if line.label.is_none() => Some(3),
            Meaning::Open(open) if open.is_needed => Some(0),
            // Those that name no value are most often story.
            Meaning::Open(_) if !matches!(verdict, Verdict::Unique(_)) => {
                Some(1 + u8::from(read::count_values(draft, &line.words) == 0))
            }
            _ => None,
        };
        let open = self.lines.iter().enumerate().filter_map(|(at, line)| Some((urgency(line)?, at)));
        open.min().map(|(_, at)| at)
    }

    pub fn text(&self) -> String {
        let line = |line: &Line| {
            let label = line.start();
            let alone = |comment: String| (String::new(), comment);
            match &line.meaning {
                Meaning::Read(meaning) => vec![(label + meaning, line.words.clone())],
                Meaning::Story => vec![alone(format!("Story: {}", line.words))],
                // A line that repeats its comment is refused, however it might be read now.
                Meaning::Open(Open { why, .. }) => {
                    let why = (!why.is_empty()).then(|| alone(format!("Not read: {why}")));
                    let words = line.words.replace('#', "no. ");
                    why.into_iter().chain([(label + &words, words)]).collect()
                }
            }
        };
        let (clues, questions): (Vec<_>, Vec<_>) = self.lines.iter().partition(|line| line.label.is_some());
        let block = |lines: Vec<&Line>| commented(&lines.into_iter().flat_map(line).collect_vec());
        let remarks = self.remarks.iter().map(|remark| (String::new(), remark.clone())).collect_vec();
        let head = if self.head.is_empty() { NO_LISTS.into() } else { self.head.join("\n") };
        let blocks = [head, block(clues), block(questions), commented(&remarks)];
        blocks.iter().filter(|block| !block.is_empty()).join("\n\n") + "\n"
    }

    /// Each clue beside its meaning in plain English.
    pub fn english(&self, draft: &Draft) -> Vec<(String, String)> {
        let (puzzle, naming) = (&draft.puzzle, Naming::of(draft));
        let mut questions = puzzle.questions.iter();
        let mut lines = Vec::new();
        for line in &self.lines {
            let clue = puzzle.clues.iter().find(|clue| line.label.as_ref() == Some(&clue.label));
            let (words, meanings) = match (&line.meaning, clue) {
                (Meaning::Open(open), _) => (line.words.clone(), vec![format!("Not read: {}", open.why)]),
                (_, Some(clue)) => (
                    clue_words(clue, &naming.notation),
                    vec![format!("Means: {}.", naming.formula(&clue.formula))],
                ),
                (_, None) => {
                    let Some(Question { text, query }) = questions.next() else { continue };
                    let meaning = |query| naming.meaning(query);
                    (text.clone(), query.as_ref().map_or(vec!["Not read.".into()], meaning))
                }
            };
            let start = line.start();
            let indent = " ".repeat(start.len().max(2));
            lines.push((start, words));
            lines.extend(meanings.into_iter().map(|meaning| (indent.clone(), meaning)));
        }
        lines
    }
}

/// The most questions that are each read again, to see if they can keep their words.
const MAX_PLAIN: usize = 100;

const NO_LISTS: &str = "\
# No lists were found. Write one to a line, all of one length, and say how many houses there are if it has places:
# There are 3 houses.
# Name: Ana, Ben, Cleo";

/// What a refused draft cannot be sure of in one clue or question.
fn open(draft: &Draft, naming: &Naming, source: &Source, errors: &[Error]) -> Option<Open> {
    let is_within = |span: Span| source.span.to(span) == source.span;
    let clue = source.read.filter(|_| source.label.is_some());
    let guess = clue.map(|at| draft.puzzle.clues[at].formula.clone());
    let may_mean = guess.as_ref().map(|formula| {
        format!("It may mean that {}: {}", naming.formula(formula), naming.notation.formula(formula))
    });
    let open = |why: &str, is_needed| Open {
        why: [why].into_iter().chain(may_mean.as_deref()).join(". "),
        guess: guess.clone(),
        is_needed,
    };
    let is_here = |error: &&Error| error.span.is_some_and(is_within);
    // A doubt is settled only by a puzzle that is read whole.
    let variants = draft.variants.iter().filter(|own| Some(own.0) == clue).flat_map(|own| &own.1);
    let mut doubts = variants.flat_map(|variant| &variant.given).map(|given| &draft.doubts[given.0]);
    let doubt = doubts.find(|doubt| doubt.usual != Usual::Silent);
    let unsure =
        draft.guesses.iter().map(|guess| &guess.why).chain(draft.set_aside.iter().map(|aside| &aside.why));
    let needed = draft.errors.iter().find(is_here).map(|error| open(&error.message, true));
    let doubted =
        doubt.map(|doubt| open(&format!("{} has more than one meaning", read::quote(&doubt.phrase)), false));
    needed.or_else(|| unsure.chain(errors).find(is_here).map(|error| open(&error.message, false))).or(doubted)
}

/// What became of the other sentences, and the notes.
fn remarks(draft: &Draft, text: &str, head: &[String], is_settled: bool) -> Vec<String> {
    // A line that is printed as it stands needs no remark.
    let is_new = |span: &Span| !span.text(text).lines().all(|line| head.iter().any(|own| own == line));
    let fates = draft.fates.iter().filter(|(span, _)| is_new(span)).map(|(span, fate)| {
        let fate = match fate {
            Fate::Title => "Title",
            Fate::List => "List",
            Fate::Scene => "Scene",
            Fate::Story => "Story",
        };
        format!("{fate}: {}", span.words(text))
    });
    let numbering = draft.places().filter(|_| !is_settled && draft.puzzle.follows.is_none()).map(|_| {
        let first = Naming::of(draft).sides()[0];
        format!("Note: house 1 is {first} house 2")
    });
    let notes = draft.notes.iter().filter(|_| is_settled).map(|note| format!("Note: {note}"));
    fates.chain(notes).chain(numbering).collect()
}
