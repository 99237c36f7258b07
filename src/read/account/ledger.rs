//! Collects clues, questions and fates as they are read, and makes the [`Draft`] of them.

use foldhash::{HashMap, HashSet, HashSetExt};
use itertools::Itertools;

use super::refusal::lists_found;
use super::sentence::{Read, Reading};
use crate::puzzle::{Clue, Formula, Puzzle, Query, Question, Words};
use crate::read::document::{Form, Marker, Statement};
use crate::read::draft::{Doubt, Draft, Guess, SetAside, Source, Variant};
use crate::read::error::{Error, Span};
use crate::read::lexicon::lattice::Lattice;
use crate::read::scene::{Fate, Scene};

const MAX_CLUES: usize = 10_000;
/// No more errors than this are told.
pub const MAX_ERRORS: usize = 20;

/// A clue that has no label yet.
pub struct Entry {
    /// The index of its statement.
    pub statement: usize,
    pub span: Span,
    pub is_exact: bool,
    /// There are none if it was set aside whole.
    pub variants: Vec<Variant<Formula>>,
    pub asides: Vec<SetAside>,
    pub guess: Option<Guess>,
}

impl Entry {
    pub fn new(statement: usize, span: Span) -> Self {
        Self { statement, span, is_exact: false, variants: Vec::new(), asides: Vec::new(), guess: None }
    }
}

#[derive(Default)]
pub struct Ledger<'a> {
    pub text: &'a str,
    pub statements: &'a [Statement],
    /// Its puzzle has no lists and no clues yet.
    pub draft: Draft,
    pub entries: Vec<Entry>,
    pub errors: Vec<Error>,
    /// Each with the index of its statement.
    asides: Vec<(usize, SetAside)>,
    /// Sentences that were read, but are no clues as they stand. They keep their places.
    pub withheld: Vec<Span>,
}

impl<'a> Ledger<'a> {
    pub fn new(text: &'a str, statements: &'a [Statement]) -> Self {
        Self { text, statements, ..Self::default() }
    }

    /// Records what a reading assumed.
    pub fn take<T>(&mut self, read: Read<T>) -> Vec<Reading<T>> {
        self.draft.assumptions.extend(read.assumptions);
        read.readings
    }

    /// Leaves out a sentence of a statement, or a remark in one.
    pub fn set_aside(&mut self, statement: usize, span: Span, why: Error, lattice: &Lattice, scene: &Scene) {
        let words = span.words(self.text).trim_matches([',', ' ', '—', '-', '.', '(', ')']).into();
        let names_a_value = lattice.count_values(lattice.words_in(&span.range())) > 0;
        let is_story = scene.has_marked_clues && !self.statements[statement].among_clues;
        self.asides
            .push((statement, SetAside { label: String::new(), span, words, why, names_a_value, is_story }));
    }

    /// Gives each thing set aside to the clue that its statement gave, or else to an entry of its own.
    fn place_asides(&mut self) {
        let mut known: HashMap<_, _> = self.entries.iter().map(|entry| entry.statement).zip(0..).collect();
        for (statement, aside) in std::mem::take(&mut self.asides) {
            let at = *known.entry(statement).or_insert_with(|| {
                self.entries.push(Entry::new(statement, aside.span));
                self.entries.len() - 1
            });
            self.entries[at].asides.push(aside);
        }
    }

    /// Gives an entry to each statement that has an error and none yet, unless it is a question.
    fn place_errors(&mut self) {
        let mut known: HashSet<_> = self.entries.iter().map(|entry| entry.statement).collect();
        for span in
            self.errors.iter().flat_map(|error| error.span).chain(self.withheld.drain(..)).collect_vec()
        {
            let at = self
                .statements
                .partition_point(|statement| statement.span.start <= span.start)
                .saturating_sub(1);
            let (whole, is_question) =
                (self.statements[at].whole(), self.statements[at].form == Form::Question);
            if self.draft.sources.iter().any(|source| source.span == whole) || !known.insert(at) {
                continue;
            }
            match is_question {
                true => self.ask(&self.statements[at], None),
                false => self.entries.push(Entry::new(at, whole)),
            }
        }
    }

    /// Records a question, which gave none if it was refused.
    pub fn ask(&mut self, statement: &Statement, question: Option<Question>) {
        let read = question.is_some().then_some(self.draft.puzzle.questions.len());
        self.draft.sources.push(Source {
            label: None,
            span: statement.whole(),
            read,
            comment: statement.comment.clone(),
        });
        self.draft.puzzle.questions.extend(question);
    }

    /// Records a question that was read. Only a multiple choice keeps its variants, for the solver to choose among.
    pub fn ask_read(&mut self, statement: &Statement, text: String, variants: Vec<Variant<Query>>) {
        let (at, query) = (self.draft.puzzle.questions.len(), variants[0].meaning.clone());
        self.draft.choices.extend(query.has_options().then_some((at, variants)));
        self.ask(statement, Some(Question { text, query: Some(query) }));
    }

    /// Records the doubts of some readings. Readings that all say the same leave nothing in doubt.
    pub fn variants<T: PartialEq>(&mut self, mut readings: Vec<Reading<T>>) -> Vec<Variant<T>> {
        let ways =
            readings[0].given.iter().map(|(doubt, _)| doubt.readings.len()).fold(1, usize::saturating_mul);
        if readings.len() >= ways && readings.iter().map(|reading| &reading.meaning).all_equal() {
            return vec![Variant { given: Vec::new(), meaning: readings.swap_remove(0).meaning }];
        }
        let doubts = &mut self.draft.doubts;
        let mut index = |doubt: Doubt| {
            // So many are refused whatever they are, and comparing them all would be slow.
            doubts.iter().take(1000).position(|known| known.is_same_as(&doubt)).unwrap_or_else(|| {
                doubts.push(doubt);
                doubts.len() - 1
            })
        };
        let variant = |Reading { given, meaning }| Variant {
            given: given.into_iter().map(|(doubt, pick)| (index(doubt), pick)).collect(),
            meaning,
        };
        readings.into_iter().map(variant).collect()
    }

    /// `frame` has the puzzle's lists and layout.
    pub fn finish(mut self, frame: Puzzle) -> Result<Draft, Vec<Error>> {
        self.place_asides();
        self.place_errors();
        self.entries.sort_by_key(|entry| entry.span.start);
        if let Some(extra) = self.entries.get(MAX_CLUES) {
            return Err(Error::at(extra.span, "there are more clues than the limit of 10,000").into());
        }
        self.errors.sort_by_key(|error| error.span.map(|span| span.start));
        self.errors.dedup();
        let labels = self.labels();
        let mut draft = Draft { errors: self.errors, ..self.draft };
        draft.puzzle = Puzzle { questions: draft.puzzle.questions, ..frame };
        draft.puzzle.clues.reserve(labels.len());
        for (Entry { statement, span, is_exact, mut variants, asides, guess }, label) in
            self.entries.into_iter().zip(labels)
        {
            draft
                .set_aside
                .extend(asides.into_iter().map(|aside| SetAside { label: label.clone(), ..aside }));
            let (own, read) =
                (&self.statements[statement], (!variants.is_empty()).then_some(draft.puzzle.clues.len()));
            let (whole, comment) = (span.to(own.whole()), own.comment.clone());
            draft.sources.push(Source {
                label: Some(label.clone()),
                span: whole,
                read,
                comment: comment.clone(),
            });
            let words =
                if is_exact { Words::Exact { comment } } else { Words::English(span.text(self.text).into()) };
            let formula = match &variants[..] {
                [] => continue,
                [only] if only.given.is_empty() => variants.swap_remove(0).meaning,
                [first, ..] => {
                    let formula = first.meaning.clone();
                    draft.variants.push((draft.puzzle.clues.len(), variants));
                    formula
                }
            };
            draft.guesses.extend(guess.map(|guess| Guess { clue: draft.puzzle.clues.len(), ..guess }));
            draft.puzzle.clues.push(Clue { label, words, formula });
        }
        draft.fates.sort_by_key(|(span, _)| span.start);
        draft.sources.sort_by_key(|source| source.span.start);
        if draft.errors.is_empty() {
            draft.errors.extend(require_clues(&draft).err());
        }
        Ok(draft)
    }

    /// A clue with no number gets the next that is free. If a number is repeated, all are counted afresh.
    fn labels(&mut self) -> Vec<String> {
        let number = |entry: &Entry| match &self.statements[entry.statement].marker {
            Marker::Number(number) => Some(number),
            Marker::None | Marker::Bullet => None,
        };
        let written = || self.entries.iter().filter_map(number);
        let mut taken = HashSet::with_capacity(self.entries.len());
        let repeated = written().find(|&number| !taken.insert(number));
        let is_free = |number: &String| repeated.is_some() || !taken.contains(number);
        let mut free = (1..).map(|number: usize| number.to_string()).filter(is_free);
        // Story that is set aside takes no number from a clue.
        let is_story =
            |entry: &Entry| entry.variants.is_empty() && !self.statements[entry.statement].among_clues;
        let mut labels = vec![String::new(); self.entries.len()];
        for (at, entry) in self.entries.iter().enumerate().sorted_by_key(|(_, entry)| is_story(entry)) {
            labels[at] = number(entry)
                .filter(|_| repeated.is_none())
                .cloned()
                .or_else(|| free.next())
                .unwrap_or_default();
        }
        let note =
            |number| format!("more than one clue has the number {number}, so the clues are counted from 1");
        self.draft.notes.extend(repeated.map(note));
        labels
    }
}

/// No verdict comes from a text in which no clue was read, unless it holds nothing that might have been one.
fn require_clues(draft: &Draft) -> Result<(), Error> {
    let story = draft.fates.iter().find(|(_, fate)| *fate == Fate::Story);
    let error = match (draft.set_aside.first(), story) {
        _ if !draft.puzzle.clues.is_empty() => return Ok(()),
        (Some(aside), _) => return Err(aside.why.clone()),
        (None, Some((span, _))) => Error::at(*span, "no clue was found here, or anywhere else"),
        (None, None) => return Ok(()),
    };
    Err(error.help([lists_found(&draft.puzzle)]))
}
