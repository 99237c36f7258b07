//! Cuts the lines around the lists into statements.

use itertools::Itertools;

use super::lines::{Line, Mark};
use super::listing::Listing;
use super::matter::{is_clue_heading, is_credit, is_instruction, is_matter, is_title, opens_the_key};
use super::questions::{self, add_options, are_rivals, numbers_options, supposes, takes_options};
use super::sentences::{Splitter, continues, counts_truths, ends_with};
use super::statement::{Form, Marker, Statement};
use super::words::{LEADS, is_sentence};
use crate::read::error::Span;
use crate::read::exact::{asks, looks_exact};
use crate::read::text::letters::has_word;

/// A line, with those that continue it.
struct Block<'a> {
    /// Its body is that of the whole block, and its comment that of the last line.
    line: Line<'a>,
    is_matter: bool,
    before_lists: bool,
}

pub fn statements(text: &str, lines: &[Line], listings: &[Listing]) -> Vec<Statement> {
    let (blocks, splitter) = (blocks(text, lines, listings), Splitter::new(text));
    let mut statements = Vec::<Statement>::with_capacity(blocks.len());
    let (mut at, mut has_clues) = (0, false);
    while let Some(block) = blocks.get(at) {
        let rest = &blocks[at..];
        let taken = options(text, rest, &mut statements, has_clues)
            .or_else(|| items(text, rest, statements.last_mut()));
        if taken.is_none() {
            let is_first = at < 8
                && statements.iter().all(|earlier| matches!(earlier.form, Form::Heading | Form::Matter));
            let is_alone = blocks.get(at + 1).is_some_and(|next| {
                next.line.paragraph != block.line.paragraph
                    || next.is_matter
                    || next.before_lists != block.before_lists
                    || ends_with(next.line.body, &['.'])
            });
            cut(text, block, &splitter, is_first && is_alone, &mut statements);
            has_clues |= block.line.marker != Mark::None;
        }
        at += taken.unwrap_or(1);
    }
    mark_clues(text, &mut statements);
    mark_the_end(text, &mut statements);
    statements
}

fn blocks<'a>(text: &'a str, lines: &[Line<'a>], listings: &[Listing]) -> Vec<Block<'a>> {
    let lists_end = listings.last().map_or(0, |listing| listing.lines.end);
    let is_listed = |at: usize| at < lists_end && listings.iter().any(|listing| listing.lines.contains(&at));
    let stopped = lines[lists_end..].iter().filter(|line| ends_with(line.body, &['.'])).count();
    let uses_full_stops = 3 * stopped > lines.len() - lists_end;

    let (mut blocks, mut at) = (Vec::with_capacity(lines.len()), 0);
    while let Some(first) = lines.get(at) {
        let start = at;
        at += 1;
        if is_listed(start) {
            continue;
        }
        let is_matter_line = is_matter(first);
        while at < lines.len()
            && !is_listed(at)
            && !is_matter_line
            && continues(first, &lines[at - 1], &lines[at], uses_full_stops)
            && !is_matter(&lines[at])
        {
            at += 1;
        }
        let last = &lines[at - 1];
        let body = Span::of(first.body, text).to(Span::of(last.body, text)).text(text);
        let line = Line { body, comment: last.comment, ..*first };
        blocks.push(Block { line, is_matter: is_matter_line, before_lists: start < lists_end });
    }
    blocks
}

/// The blocks that are marked like the first, in sequence.
fn run<'b, 'a>(blocks: &'b [Block<'a>]) -> &'b [Block<'a>] {
    let goes_on = |(last, next): &(&Block, &Block)| match next.line.marker {
        Mark::Bullet => last.line.marker == Mark::Bullet && last.line.indent == next.line.indent,
        marker => marker.follows(last.line.marker),
    };
    &blocks[..=blocks.iter().take(64).tuple_windows().take_while(goes_on).count()]
}

/// Gives the last statement the options that start here, and says how many they are.
fn options(
    text: &str,
    blocks: &[Block],
    statements: &mut Vec<Statement>,
    follows_clues: bool,
) -> Option<usize> {
    let first = blocks[0].line.marker;
    let run = first.is_first().then(|| run(blocks)).filter(|run| run.len() > 1)?;
    let bodies = run.iter().map(|block| block.line.body).collect_vec();
    let last = statements.last()?;
    let asked = statements.iter().rev().take(2).find(|stem| !supposes(stem.span.text(text))).unwrap_or(last);
    let stem = asked.sentences.last()?.text(text);
    let is_numbered = matches!(first, Mark::Number(_));
    if is_numbered && !numbers_options(stem, &bodies) {
        return None;
    }
    if counts_truths(stem) && asked.form != Form::Question && !has_word(stem, "except must could cannot") {
        return None;
    }
    let is_after_clues = follows_clues && (asked.marker == Marker::None || asked.form == Form::Question);
    if !takes_options(stem, &bodies, is_after_clues) {
        let are_last = first == Mark::Letter('A') && run.len() == blocks.len();
        (are_last && ends_with(stem, &['.']) && are_rivals(&bodies)).then_some(())?;
        let (span, sentences, items) = (Span::new(last.span.end, last.span.end), Vec::new(), Vec::new());
        statements.push(Statement { span, sentences, marker: Marker::None, items, ..last.clone() });
    }
    let labels = if is_numbered { '1'.. } else { 'A'.. };
    add_options(text, statements, labels.zip(bodies.iter().map(|body| Span::of(body, text))).collect());
    Some(run.len())
}

/// Gives the lead-in the sub-items that start here, and says how many they are.
fn items(text: &str, blocks: &[Block], lead: Option<&mut Statement>) -> Option<usize> {
    let first = &blocks[0].line;
    let lead =
        lead.filter(|lead| first.marker != Mark::None && lead.items.is_empty() && lead.options.is_empty())?;
    let words = lead.sentences.last()?.text(text);
    let is_within = match (&lead.marker, first.marker) {
        (Marker::Number(_), Mark::Bullet | Mark::Letter(_)) => true,
        (Marker::Bullet, Mark::Bullet) => {
            first.indent > text[..lead.span.start].rsplit('\n').next()?.len().saturating_sub(2)
        }
        (Marker::Bullet, marker) => marker.is_first(),
        _ => false,
    };
    if !ends_with(words, &[':']) || !(is_within && !has_word(words, LEADS) || counts_truths(words)) {
        return None;
    }
    lead.items = run(blocks).iter().map(|block| Span::of(block.line.body, text)).collect();
    (lead.form, lead.among_clues) = (Form::English, true);
    Some(lead.items.len())
}

/// Running text becomes sentences. An item stays whole, but for its questions.
fn cut<'a>(
    text: &'a str,
    block: &Block<'a>,
    splitter: &Splitter<'a>,
    may_be_title: bool,
    statements: &mut Vec<Statement>,
) {
    let (line, body) = (&block.line, block.line.body);
    let is_marked = line.marker != Mark::None;
    let statement = |form, part: &str| Statement {
        form,
        marker: match line.marker {
            Mark::None => Marker::None,
            Mark::Bullet | Mark::Letter(_) => Marker::Bullet,
            Mark::Number(number) => Marker::Number(number.into()),
        },
        span: Span::of(part, text),
        sentences: vec![Span::of(part, text)],
        comment: line.comment.into(),
        paragraph: line.paragraph,
        before_lists: block.before_lists,
        is_vital: false,
        among_clues: is_marked && form != Form::Question,
        items: Vec::new(),
        options: Vec::new(),
    };
    let whole = match () {
        () if asks(body) => Some(Form::Question),
        () if block.is_matter => Some(Form::Matter),
        () if looks_exact(body) && (is_marked || !block.before_lists || body.len() < 80) => {
            if body.ends_with('?') {
                (!body.contains(". ")).then_some(Form::Question)
            } else {
                Some(Form::Exact)
            }
        }
        () if !is_marked && is_clue_heading(body) => Some(Form::Heading),
        () if may_be_title && !is_marked && is_title(body) => Some(Form::Heading),
        () => None,
    };
    if let Some(form) = whole {
        return statements.push(statement(form, body));
    }
    let (first, mut instructs) = (statements.len(), false);
    for sentence in splitter.sentences(body) {
        if ends_with(sentence, &['?']) {
            let (lead, asked) = questions::split(sentence);
            statements.extend(
                lead.contains(' ')
                    .then(|| Statement { among_clues: false, ..statement(Form::English, lead) }),
            );
            statements.extend(asked.into_iter().map(|question| statement(Form::Question, question)));
            continue;
        }
        instructs |= !is_marked && is_instruction(sentence);
        let is_label = !is_marked && ends_with(sentence, &[':']) && sentence.split(' ').nth(2).is_none();
        let form = match () {
            () if instructs || !is_marked && is_credit(sentence) => Form::Matter,
            () if is_label => Form::Heading,
            () => Form::English,
        };
        let next = statement(form, sentence);
        match statements[first..].last_mut().filter(|item| is_marked && item.form == Form::English) {
            Some(item) => {
                item.span = item.span.to(next.span);
                item.sentences.push(next.span);
            }
            None => statements.push(next),
        }
    }
    statements[first..].iter_mut().for_each(|statement| inline_items(text, statement));
}

/// "Exactly one of these is true: Ana won; Ben lost."
fn inline_items(text: &str, statement: &mut Statement) {
    let ([_], Form::English) = (&statement.sentences[..], statement.form) else { return };
    let Some((lead, rest)) = statement.span.text(text).split_once(':') else { return };
    if rest.contains(';') && counts_truths(lead) {
        let item = |item: &str| {
            let item = item.trim().trim_end_matches('.');
            Span::of(["and ", "or "].iter().find_map(|word| item.strip_prefix(word)).unwrap_or(item), text)
        };
        statement.items = rest.split(';').map(item).collect();
        statement.span.end = statement.span.start + lead.len() + 1;
        (statement.sentences, statement.among_clues) = (vec![statement.span], true);
    }
}

/// Finds the clues that have no marker: those under a heading, and those that stand one to a line.
fn mark_clues(text: &str, statements: &mut [Statement]) {
    let is_clue = |statement: &Statement| {
        matches!(statement.form, Form::English | Form::Exact) && !statement.before_lists
    };
    let leads_in = |statement: &Statement| {
        let words = statement.span.text(text);
        statement.items.is_empty()
            && statement.marker == Marker::None
            && (statement.form == Form::Heading || ends_with(words, &[':']))
            && has_word(words, LEADS)
    };
    let is_a_line = |statement: &Statement| {
        let (before, after) = (&text[..statement.span.start], &text[statement.span.end..]);
        is_clue(statement)
            && statement.marker == Marker::None
            && !ends_with(statement.span.text(text), &[':'])
            && !statement.span.text(text).contains('\n')
            && (before.is_empty() || before.trim_end_matches([' ', '\t']).ends_with('\n'))
            && (after.is_empty() || after.trim_start_matches([' ', '\t']).starts_with(['\n', '\r', '#']))
    };
    let mut paragraph = None;
    for at in 0..statements.len() {
        let (statement, last) = (&statements[at], statements[..at].last());
        if leads_in(statement) || !is_clue(statement) {
            paragraph = None;
            continue;
        }
        if last.is_some_and(leads_in) {
            paragraph = Some(statement.paragraph);
        }
        let is_beside = |other: &Statement| other.paragraph == statement.paragraph && is_a_line(other);
        let is_in_run = || {
            is_a_line(statement)
                && (last.is_some_and(is_beside) || statements.get(at + 1).is_some_and(is_beside))
        };
        if statement.form == Form::Exact
            || statement.marker == Marker::None && (paragraph == Some(statement.paragraph) || is_in_run())
        {
            statements[at].among_clues = true;
        }
    }
}

/// After an instruction, what is no sentence is an example. After "Solution:", all is the key.
fn mark_the_end(text: &str, statements: &mut [Statement]) {
    let (mut has_puzzle, mut mode) = (false, None);
    for statement in statements.iter_mut().filter(|statement| !statement.before_lists) {
        let words = statement.span.text(text);
        mode = match statement.form {
            _ if !has_puzzle || !statement.options.is_empty() => None,
            _ if opens_the_key(words) => Some(Form::Key),
            Form::Matter if is_instruction(words) => mode.or(Some(Form::Matter)),
            _ => mode,
        };
        has_puzzle |= matches!(statement.form, Form::English | Form::Exact);
        let is_example = || {
            statement.form == Form::English
                && statement.marker == Marker::None
                && (!is_sentence(words) || words.contains(['|', '_', '<']))
        };
        if let Some(form) = mode.filter(|&form| form == Form::Key || is_example()) {
            (statement.form, statement.among_clues) = (form, false);
        }
    }
}
