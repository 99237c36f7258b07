//! Joins wrapped lines, and cuts the text around the lists into statements and questions.

use super::Span;
use super::english::{ends_mid_phrase, is_abbreviation, question_start, starts_like_a_sentence};
use super::exact::looks_exact;
use super::lines::Line;
use super::lists::Listing;
use super::statement::{Form, Marker, Statement};

const CLOSERS: [char; 6] = ['"', '\'', ')', '*', '_', ' '];

#[inline]
fn ends_with(text: &str, marks: &[char]) -> bool {
    text.trim_end_matches(CLOSERS).ends_with(marks)
}

pub fn add_statements<'a>(
    text: &'a str,
    lines: &[Line<'a>],
    listings: &[Listing],
    statements: &mut Vec<Statement<'a>>,
) {
    let lists_end = listings.last().map_or(0, |listing| listing.lines.end);
    let is_listed = |at: usize| at < lists_end && listings.iter().any(|listing| listing.lines.contains(&at));
    let stopped = lines[lists_end..]
        .iter()
        .filter(|line| line.body.ends_with('.') || ends_with(line.body, &['.']))
        .count();
    let uses_full_stops = 3 * stopped > lines.len() - lists_end;

    let mut at = 0;
    while let Some(first) = lines.get(at) {
        let start = at;
        at += 1;
        if is_listed(start) {
            continue;
        }
        while at < lines.len()
            && !is_listed(at)
            && continues(first, &lines[at - 1], &lines[at], uses_full_stops)
        {
            at += 1;
        }
        let last = &lines[at - 1];
        let whole = Statement {
            form: Form::English,
            marker: first.marker,
            span: Span::of(first.body, text).to(Span::of(last.body, text)),
            comment: last.comment,
            paragraph: first.paragraph,
            before_lists: start < lists_end,
            is_bare: first.is_bare && at == start + 1,
        };
        if whole.is_bare {
            statements.push(whole);
        } else {
            cut(text, whole, statements);
        }
    }
}

/// Whether `next` is the rest of a statement that was wrapped.
fn continues(first: &Line, last: &Line, next: &Line, uses_full_stops: bool) -> bool {
    if next.marker != Marker::None
        || next.body.starts_with('|') && next.body.ends_with('|')
        || next.paragraph != last.paragraph
        || !last.comment.is_empty()
    {
        return false;
    }
    let (last_word, next_word) =
        (last.body.rsplit(' ').next().unwrap_or(""), next.body.split(' ').next().unwrap_or(""));
    let is_marked = first.marker != Marker::None;
    let is_apart =
        ends_with(next.body, &[':']) || ends_with(next.body, &['?']) && question_start(next.body) == Some(0);
    let hangs = is_marked && next.indent > first.indent && !is_apart;
    if looks_exact(last.body) || looks_exact(next.body) {
        let is_open =
            |word: &str| ["and", "or", "xor", "->", "but", "=", "==", "!=", "<", ">"].contains(&word);
        return hangs
            || is_open(last_word)
            || last_word == "not"
            || last_word.ends_with(',')
            || is_open(next_word)
            || next_word == "both";
    }
    if ends_with(last.body, &['.', '!', '?', ':']) {
        // An initial may as well end a sentence.
        let is_cut_short =
            |word: &str| is_abbreviation(word) && (word.len() > 1 || !starts_like_a_sentence(next.body));
        return hangs || last_word.strip_suffix('.').is_some_and(is_cut_short);
    }
    let is_lower = |line: &Line| line.body.starts_with(char::is_lowercase);
    let is_title = !is_marked && first.body.split(' ').count() < 7 && !is_lower(next);
    hangs
        || ends_mid_phrase(last.body)
        || is_lower(next) && (is_marked || !is_lower(first))
        || uses_full_stops
            && !is_title
            && !is_apart
            && (is_marked || is_lower(next) || !starts_like_a_sentence(next.body))
}

/// Running text becomes sentences. An item stays whole, but for its questions.
fn cut<'a>(text: &'a str, whole: Statement<'a>, statements: &mut Vec<Statement<'a>>) {
    let body = whole.span.text(text);
    if looks_exact(body)
        && !body.ends_with('?')
        && (whole.marker != Marker::None || !whole.before_lists || body.len() < 80)
    {
        return statements.push(Statement { form: Form::Exact, ..whole });
    }
    if looks_exact(body) && body.ends_with('?') && question_start(body).is_none() && !body.contains(". ") {
        return statements.push(Statement { form: Form::Question, ..whole });
    }
    if body.starts_with('|') && body.ends_with('|') {
        return statements.push(Statement { form: Form::Heading, ..whole });
    }
    let first = statements.len();
    for sentence in sentences(body) {
        let span = Span::of(sentence, text);
        if ends_with(sentence, &['?']) {
            let lead = sentence[..question_start(sentence).unwrap_or(0)].trim_end();
            statements.extend(lead.contains(' ').then(|| Statement {
                form: Form::Lead,
                span: Span::of(lead, text),
                ..whole
            }));
            let asked = questions(sentence).into_iter().map(|question| Span::of(question, text));
            statements.extend(asked.map(|span| Statement { form: Form::Question, span, ..whole }));
            continue;
        }
        let form = if ends_with(sentence, &[':']) { Form::Heading } else { Form::English };
        match statements[first..].iter_mut().rfind(|earlier| earlier.form == Form::English) {
            Some(item)
                if whole.marker != Marker::None && text[item.span.end..span.start].trim().is_empty() =>
            {
                item.span = item.span.to(span);
            }
            _ => statements.push(Statement { form, span, ..whole }),
        }
    }
}

fn sentences(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mark =
            |from: usize| Some(from + text[from..].find(['.', '!', '?'])?).filter(|at| at + 1 < text.len());
        let marks = std::iter::successors(mark(0), |&at| mark(at + 1));
        let ends = marks.map(|at| (at, &text[at..=at])).find_map(|(at, mark)| {
            let rest = text[at + 1..].trim_start_matches(&CLOSERS[..5]);
            let word = text[..at].rsplit([' ', '\n', '(', '"']).next().unwrap_or("");
            let goes_on = is_abbreviation(word)
                || text.starts_with(char::is_uppercase)
                    && rest.trim_ascii_start().starts_with(char::is_lowercase)
                || word.contains('.') && !starts_like_a_sentence(rest.trim_ascii_start());
            let is_in_name = mark == "!" && !starts_like_a_sentence(rest.trim_ascii_start());
            (rest.starts_with(char::is_whitespace) && (mark == "?" || !goes_on && !is_in_name))
                .then(|| text.len() - rest.len())
        });
        let (sentence, rest) = text.split_at(ends.unwrap_or(text.len()));
        text = rest.trim_ascii_start();
        (!sentence.is_empty()).then_some(sentence)
    })
}

/// The questions in a sentence, without what leads up to them.
fn questions(sentence: &str) -> Vec<&str> {
    let sentence = sentence.trim_end_matches(CLOSERS);
    let mut rest = &sentence[question_start(sentence).unwrap_or(0)..];
    let mut found = Vec::new();
    while let Some((at, _)) =
        rest.match_indices(" and ").find(|(at, _)| question_start(&rest[at + 5..]) == Some(0))
    {
        found.push(rest[..at].trim_end_matches(','));
        rest = &rest[at + 5..];
    }
    found.push(rest);
    found
}
