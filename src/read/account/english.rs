//! Reads a puzzle's English statements in order, into its ledger.

use itertools::Itertools;

use super::fate::{self, Outcome};
use super::frames::{self, Fact};
use crate::read::document::{Form, Marker, Statement};
use crate::read::draft::{Guess, Variant};
use crate::read::error::{Error, Span, Unread, quote};

use super::certainty::{Certainty, certain, certainty};
use super::ledger::{Entry, Ledger};
use super::sentence::{MAX_WORDS, Reader, Reading};
use super::{asked, signs};
use crate::deadline::Deadline;
use crate::puzzle::{Category, Puzzle, Question};
use crate::read::exact;
use crate::read::ground::licence::Word;
use crate::read::ground::lower::Lowering;
use crate::read::ground::state::Memory;
use crate::read::ground::truth::Frame;
use crate::read::lexicon::lattice::Lattice;
use crate::read::lexicon::proper::proper;
use crate::read::lexicon::token::{Tokens, tokens_in, tokens_of};
use crate::read::scene::{Fate, Places, Scene, asks_for_all};
use crate::read::setting::usage::Usage;
use crate::read::setting::{Setting, places};

/// A statement that is left to be read as English.
pub struct Left {
    pub statement: usize,
    /// Its fault as exact notation, if it looked like that.
    pub as_exact: Option<Error>,
}

/// What the English says of the puzzle as a whole.
pub struct Heard {
    pub follows: Option<Category>,
    pub places: Option<Places>,
}

/// A sentence, a sub-item, or a question with its options.
struct Sentence<'a> {
    left: &'a Left,
    statement: &'a Statement,
    span: Span,
    lattice: Lattice,
}

impl Sentence<'_> {
    fn count_values(&self) -> usize {
        self.lattice.count_values(0..self.lattice.tokens.len())
    }
}

/// `is_spoken` is whether a clue in exact notation speaks of houses.
pub fn read(
    ledger: &mut Ledger,
    puzzle: &Puzzle,
    scene: &Scene,
    left: &[Left],
    is_spoken: bool,
    deadline: &Deadline,
) -> Result<Heard, Unread> {
    let mut setting = Setting::new(ledger.text, puzzle, scene);
    let sentences = sentences(ledger, &mut setting, left, deadline)?;
    let clues =
        sentences.iter().filter(|sentence| sentence.statement.among_clues || sentence.count_values() > 0);
    let clues = clues.map(|sentence| &sentence.lattice).collect_vec();
    setting.hear(clues);
    let mut reader = Reader::new(&setting);
    let (questions, told): (Vec<_>, Vec<_>) =
        sentences.iter().partition(|sentence| sentence.statement.form == Form::Question);
    let mut usage = setting.usage();
    if !questions.is_empty() {
        let comments =
            ledger.entries.iter().flat_map(|entry| tokens_of(&ledger.statements[entry.statement].comment));
        usage.quoted.extend(comments.map(|word| word.root().into()));
    }
    let facts = facts(ledger, &mut reader, &told, &mut usage, deadline)?;
    let mut readings = facts.iter().flat_map(|fact| &fact.readings);
    let is_spoken = is_spoken || readings.any(|reading| reading.meaning.speaks_of_houses());
    let lowering =
        Lowering { puzzle, follows: setting.follows.or(places::default_order(scene, puzzle, is_spoken)) };
    for fact in facts {
        deadline.check()?;
        let added = add_clue(ledger, fact, lowering);
        ledger.errors.extend(added.err());
    }
    for question in questions {
        deadline.check()?;
        add_question(ledger, &mut reader, question, &mut usage, lowering);
    }

    ledger.draft.usage = usage;
    Ok(Heard { follows: lowering.follows, places: setting.places })
}

/// The sentences that the scene has not declared. The setting learns the story's words first.
fn sentences<'a: 's, 's>(
    ledger: &mut Ledger<'a>,
    setting: &mut Setting,
    left: &'s [Left],
    deadline: &Deadline,
) -> Result<Vec<Sentence<'s>>, Unread> {
    let mut all = Vec::new();
    for statement in
        ledger.statements.iter().filter(|statement| matches!(statement.form, Form::Heading | Form::Matter))
    {
        let tokens = tokens_in(ledger.text, statement.span);
        setting.learn(&tokens);
        let picks = statement.span.text(ledger.text).ends_with('.')
            && signs::speaks_of_clues(&tokens)
            && tokens.has_word("ignore disregard skip omit only except delete");
        ledger.errors.extend(picks.then(|| Error::at(statement.span, fate::OF_THE_CLUES)));
    }
    for left in left {
        deadline.check()?;
        let statement = &ledger.statements[left.statement];
        if statement.form == Form::Question {
            let tokens = asked::tokens(ledger.text, statement);
            if statement.options.is_empty() && !setting.names_a_value(&tokens) {
                setting.learn(&tokens);
            }
            all.push((left, statement, statement.span, tokens));
            continue;
        }
        for &span in statement.sentences.iter().chain(&statement.items) {
            let (tokens, is_declared) = (tokens_in(ledger.text, span), setting.scene.declares(span));
            let is_story = is_declared || !statement.among_clues && !setting.names_a_value(&tokens);
            if is_story || !statement.among_clues && setting.scene.has_marked_clues {
                setting.story.push(tokens.clone());
            }
            if is_story || !statement.among_clues && (statement.before_lists || statement.is_vital) {
                setting.learn(&tokens);
            }
            all.extend((!is_declared).then_some((left, statement, span, tokens)));
        }
    }
    let mut sentences = Vec::with_capacity(all.len());
    for (left, statement, span, tokens) in all {
        deadline.check()?;
        // A question in notation may be of any length, and its words are not needed.
        let tokens = if exact::asks(span.text(ledger.text)) { Vec::new() } else { tokens };
        if tokens.len() <= MAX_WORDS {
            sentences.push(Sentence {
                left,
                statement,
                span,
                lattice: Lattice::new(tokens, &setting.vocabulary, ledger.text),
            });
        } else {
            let too_long =
                || Error::at(span, format!("this sentence has more words than the limit of {MAX_WORDS}"));
            ledger.errors.push(left.as_exact.clone().unwrap_or_else(too_long));
        }
    }
    Ok(sentences)
}

/// Whether a pronoun in the second may stand for somebody in the first.
fn runs_on(first: &Sentence, second: &Sentence, text: &str) -> bool {
    let is_same_line = || !text[first.span.end.min(second.span.start)..second.span.start].contains('\n');
    first.left.statement == second.left.statement
        || second.statement.marker == Marker::None
            && first.statement.paragraph == second.statement.paragraph
            && (!second.statement.among_clues || is_same_line())
}

fn outcome(
    reader: &mut Reader,
    sentence: &Sentence,
    is_story: bool,
    memory: &Memory,
) -> Result<Outcome, Error> {
    let (Sentence { left, statement, span, lattice }, tokens) = (sentence, &sentence.lattice.tokens);
    let is_lead = !statement.items.is_empty()
        && statement.sentences.last().is_none_or(|last| last == span)
        && !statement.items.contains(span);
    let is_mere_label = || {
        tokens
            .iter()
            .all(|token| token.entry.word.is_some() && !token.is("one not none no either if or unless only"))
    };
    let is_english =
        || (0..tokens.len()).any(|at| lattice.named(at).is_none() && tokens[at].is("is are lives has the"));
    if statement.form == Form::Matter {
        let outcome =
            (sentence.count_values() > 0).then(|| fate::decide(reader, lattice, statement, is_story, memory));
        return Ok(outcome
            .and_then(Result::ok)
            .filter(|outcome| matches!(outcome, Outcome::Fact(_)))
            .unwrap_or(Outcome::Story));
    }
    let unclear = || Error::at(*span, "it is not clear what this says of the statements below it");
    match (fate::decide(reader, lattice, statement, is_story, memory), &left.as_exact) {
        (Ok(Outcome::Fact(_) | Outcome::Story | Outcome::Unread(_)), _) if is_lead && !is_mere_label() => {
            Err(unclear())
        }
        (Ok(Outcome::Unread(_)), _) if span.text(reader.setting.text).ends_with(':') => Err(unclear()),
        (Ok(Outcome::Fact(read)), _)
            if !tokens.iter().any(|token| token.is_glued && token.text == "(")
                && read.asides.is_empty()
                && read.assumptions.is_empty()
                && read.words.iter().all(|word| word.licence.is_some()) =>
        {
            Ok(Outcome::Fact(read))
        }
        (Err(error), Some(_)) if is_english() => Err(error),
        // What is neither English nor exact notation is never passed over.
        (_, Some(error)) if statement.among_clues || sentence.count_values() > 0 => Err(error.clone()),
        (outcome, _) => outcome,
    }
}

/// What the sentences state, with one fact for each statement.
fn facts(
    ledger: &mut Ledger,
    reader: &mut Reader,
    sentences: &[&Sentence],
    usage: &mut Usage,
    deadline: &Deadline,
) -> Result<Vec<Fact>, Unread> {
    let (mut reads, mut unread, mut frames, mut memory) =
        (Vec::new(), Vec::new(), Vec::new(), Memory::default());
    for (at, sentence) in sentences.iter().enumerate() {
        deadline.check()?;
        let (statement, span) = (sentence.left.statement, sentence.span);
        if sentences[..at].last().is_some_and(|last| !runs_on(last, sentence, ledger.text)) {
            memory = Memory::default();
        }
        // A line that runs on from a clue is among the clues too.
        let follows_clue = |last: &&Sentence| {
            last.statement.among_clues && last.statement.paragraph == sentence.statement.paragraph
        };
        let is_story = !sentence.statement.among_clues && !sentences[..at].last().is_some_and(follows_clue);
        match outcome(reader, sentence, is_story, &memory) {
            Ok(Outcome::Story) => ledger.draft.fates.push((span, Fate::Story)),
            Ok(Outcome::Frame(frame)) => {
                ledger.draft.fates.push((span, Fate::Scene));
                frames.push((frame, statement, span));
            }
            Ok(Outcome::Fact(read)) => {
                let speaker = read.memory.speaker.or(memory.speaker);
                memory = Memory { speaker, ..read.memory.clone() };
                usage.hear(read.words.iter().filter_map(Word::heard));
                reads.push((*sentence, read, speaker, is_story));
            }
            Ok(Outcome::Unread(why)) => {
                // A pronoun after it may stand for anybody in it.
                memory.mentions = vec![None];
                unread.push((*sentence, span, why));
            }
            Err(error) => ledger.errors.push(error),
        }
    }
    let first_clue =
        sentences.iter().find(|sentence| sentence.statement.among_clues).map_or(0, |clue| clue.span.start);
    let mut facts = Vec::new();
    for (sentence, mut read, speaker, is_story) in reads {
        let (statement, span) = (sentence.left.statement, sentence.span);
        let guess = match certainty(&mut read, &sentence.lattice, reader.setting, usage) {
            Certainty::Missing(why) => {
                unread.push((sentence, span, why));
                continue;
            }
            Certainty::Guess(why) => Some(why),
            Certainty::Certain => {
                (is_story && reader.setting.scene.has_marked_clues && sentence.span.start < first_clue)
                    .then(|| Error::at(span, "this stands in the story, and may be no clue"))
            }
        };
        let remarks = read.asides.iter().unique_by(|aside| aside.start);
        unread.extend(
            remarks.map(|&aside| (sentence, aside, Error::at(aside, "this remark is not understood"))),
        );
        facts.push(Fact { statement, span, speaker, guess, readings: ledger.take(read) });
    }
    // What is unread may be one of the statements that are counted or denied.
    let are_all_true = frames.iter().all(|(frame, ..)| *frame == Frame::Nothing);
    for (sentence, span, why) in unread {
        // A name that the lists lack shows that they were not worked out in full.
        let lattice = &sentence.lattice;
        let is_stray = |at: usize| {
            (at > 0 || lattice.tokens[0].is_unknown())
                && proper(&lattice.tokens, at) > 0
                && lattice.named(at).is_none()
                && !reader.setting.is_familiar(&lattice.tokens[at])
        };
        let scene = reader.setting.scene;
        let is_short = scene.is_inferred
            && (sentence.statement.among_clues || !scene.has_marked_clues)
            && sentence.count_values() > 0
            && lattice.words_in(&span.range()).any(is_stray);
        if are_all_true && !sentence.statement.is_vital && !is_short {
            ledger.set_aside(sentence.left.statement, span, why, &sentence.lattice, reader.setting.scene)
        } else {
            ledger.errors.push(why)
        }
    }
    let spans = facts.iter().map(|fact| fact.span).chain(frames.iter().map(|frame| frame.2)).collect_vec();
    let apply = |(frame, at, span): &(Frame, usize, Span)| {
        if !ledger.entries.is_empty() && facts.iter().all(|fact| fact.statement != *at) {
            return Err(Error::at(
                *span,
                "this cannot speak of clues in exact notation; use `count(...)` or `not`",
            ));
        }
        frames::apply(frame, *at, *span, ledger.statements, &mut facts)
    };
    let applied = frames.iter().rev().filter(|(frame, ..)| *frame != Frame::Nothing).try_for_each(apply);
    ledger.errors.extend(applied.err());
    // Until it is known which statements hold, none is a clue.
    if !are_all_true && !ledger.errors.is_empty() {
        ledger.withheld.extend(spans);
        return Ok(Vec::new());
    }
    Ok(frames::grouped(facts, |fact| fact.statement)?)
}

fn add_clue(ledger: &mut Ledger, fact: Fact, lowering: Lowering) -> Result<(), Error> {
    let statement = &ledger.statements[fact.statement];
    let span = if statement.among_clues { statement.span.to(fact.span) } else { fact.span };
    let lowered = |logic: &_| lowering.formula(logic).map_err(|limit| Error::at(fact.span, limit));
    let guess = fact.guess.map(|why| {
        let opposites = fact.readings.iter().flat_map(|reading| reading.meaning.opposites());
        opposites.map(|logic| lowered(&logic)).try_collect().map(|opposites| Guess {
            clue: 0,
            span,
            why,
            opposites,
        })
    });
    let lower = |Reading { given, meaning }| lowered(&meaning).map(|meaning| Reading { given, meaning });
    let (guess, readings) = (guess.transpose()?, fact.readings.into_iter().map(lower).try_collect()?);
    let variants = ledger.variants(readings);
    ledger.entries.push(Entry { variants, guess, ..Entry::new(fact.statement, span) });
    Ok(())
}

fn add_question(
    ledger: &mut Ledger,
    reader: &mut Reader,
    sentence: &Sentence,
    usage: &mut Usage,
    lowering: Lowering,
) {
    let Sentence { statement, lattice, .. } = sentence;
    let mut words = statement.span.words(ledger.text);
    if !statement.options.is_empty() {
        return match asked::choice(reader, lattice, statement, lowering)
            .and_then(|read| certain(read, lattice, reader.setting, usage))
        {
            Ok(read) => {
                let readings = ledger.take(read);
                let variants = ledger.variants(readings);
                let text = if words.is_empty() { "Which option holds?".into() } else { words };
                ledger.ask_read(statement, text, variants);
            }
            Err(error) => ledger.errors.push(error),
        };
    }
    let read = if exact::looks_exact(&words) {
        let query = exact::question(ledger.text, statement.span, &exact::Names::new(lowering.puzzle));
        if exact::asks(&words) {
            if !statement.comment.is_empty() {
                words = statement.comment.trim_end_matches(" ?").into();
            }
            return match query {
                Ok(query) => {
                    ledger.ask_read(statement, words, vec![Variant { given: Vec::new(), meaning: query }])
                }
                Err(error) => ledger.errors.push(error),
            };
        }
        query.map(|query| vec![(String::new(), query)])
    } else {
        asked::plain(reader, lattice, lowering)
            .and_then(|read| certain(read, lattice, reader.setting, usage))
            .map(|read| ledger.take(read).swap_remove(0).meaning)
    };
    let ask = |words: String| if words.ends_with('?') { words } else { words + "?" };
    match read {
        Ok(queries) => {
            let is_alone = queries.len() == 1;
            let question = |(own, query)| Question {
                text: ask(if is_alone { words.clone() } else { own }),
                query: Some(query),
            };
            queries.into_iter().map(question).for_each(|question| ledger.ask(statement, Some(question)));
        }
        // "Who lives where?" is answered by the table.
        Err(_) if sentence.count_values() == 0 && asks_for_all(&lattice.tokens) => {
            ledger.draft.fates.push((statement.span, Fate::Story))
        }
        Err(error) => {
            let (text, why) = (ask(words), [error.message].into_iter().chain(error.help).join("; "));
            ledger.draft.notes.push(format!("{} is left open: {why}", quote(&text)));
            ledger.ask(statement, Some(Question { text, query: None }));
        }
    }
}
