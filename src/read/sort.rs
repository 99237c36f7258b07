//! Tells clues from story. Story may be skipped, but never a statement among the clues.

use super::english::Sentence;
use super::exact::looks_exact;
use super::statement::{Form, Marker, Role, Statement};

/// How many statements stand before the lists, if they are all running text. Unless one of them names
/// a value, [`roles`] makes them all story, and looks at none of their phrases.
pub fn preamble(statements: &[Statement]) -> usize {
    let len = statements.iter().take_while(|statement| statement.before_lists).count();
    let is_prose = |statement: &Statement| matches!(statement.form, Form::English | Form::Heading);
    if statements[..len].iter().all(is_prose) { len } else { 0 }
}

pub fn roles(statements: &[Statement], sentences: &[Sentence], size: usize) -> Vec<Role> {
    let names_values = |at: usize| statements[at].form == Form::Exact || sentences[at].names_a_value;
    let is_statement = |at: usize| matches!(statements[at].form, Form::Exact | Form::English);
    let is_marked = |at: usize| statements[at].marker != Marker::None;
    let key = sentences.iter().position(Sentence::opens_the_key).filter(|&at| !statements[at].before_lists);
    let all = 0..key.unwrap_or(statements.len());

    // Where the clues are numbered or bulleted, running text around them is story.
    let is_fact = |at: usize| statements[at].form == Form::Exact || sentences[at].relates_things;
    let marks_clues = all.clone().any(|at| is_marked(at) && is_statement(at) && is_fact(at));
    let lists_come_last =
        !all.clone().any(|at| !statements[at].before_lists && is_statement(at) && is_fact(at));
    let is_anchor = |at: usize| match () {
        () if !is_statement(at) => false,
        () if statements[at].form == Form::Exact => true,
        () if is_marked(at) => is_fact(at) || names_values(at) && !statements[at].before_lists,
        () => !marks_clues && is_fact(at) && (lists_come_last || !statements[at].before_lists),
    };
    let (first, last) = (all.clone().find(|&at| is_anchor(at)), all.clone().rfind(|&at| is_anchor(at)));

    // The clues reach from the first anchor to the last, and on over whatever stands with them.
    let belongs = |at: usize, edge: usize| {
        let (statement, edge) = (&statements[at], &statements[edge]);
        let is_beside = statement.paragraph == edge.paragraph && statement.before_lists == edge.before_lists;
        match (statement.marker, edge.marker) {
            _ if !is_statement(at) => false,
            (Marker::Number(_), Marker::Number(_)) | (Marker::Bullet, Marker::Bullet) => {
                statement.before_lists == edge.before_lists
            }
            (Marker::None, Marker::None) => is_beside && sentences[at].could_be_a_clue(),
            _ => {
                is_beside
                    && (names_values(at)
                        || statement.span.start > edge.span.start && sentences[at].could_be_a_clue())
            }
        }
    };
    let clues = first.zip(last).map_or(0..0, |(first, last)| {
        let before =
            (0..first).rev().take_while(|&at| belongs(at, first) && !restarts(statements, at)).count();
        let after = (last + 1..all.end).take_while(|&at| belongs(at, last)).count();
        first - before..last + after + 1
    });

    let role = |at: usize| {
        let (statement, sentence) = (&statements[at], &sentences[at]);
        let is_only_marked = clues.is_empty() && is_marked(at) && !statement.before_lists;
        match statement.form {
            _ if at >= all.end => {
                if is_fact(at) {
                    Role::Key
                } else {
                    Role::Story
                }
            }
            _ if sentence.changes_the_rules => Role::Clue,
            Form::English | Form::Heading
                if !sentence.names_a_value && statement.before_lists && at < clues.start =>
            {
                Role::Story
            }
            Form::Lead => {
                if sentence.names_a_value {
                    Role::Clue
                } else {
                    Role::Story
                }
            }
            Form::Question if looks_exact(statement.span.text(sentence.text)) => Role::Question,
            Form::Question if sentence.is_a_real_question(!statement.before_lists && at >= clues.end) => {
                Role::Question
            }
            Form::Question if clues.contains(&at) && is_fact(at) => Role::Clue,
            Form::Question => Role::Story,
            Form::Heading if is_fact(at) && clues.contains(&at) => Role::Clue,
            Form::Heading if is_fact(at) && !statement.before_lists => Role::Aside,
            Form::Heading => Role::Story,
            Form::Exact => Role::Clue,
            Form::English if sentence.only_sets_the_scene(size) => Role::Story,
            Form::English if !is_marked(at) && sentence.is_a_title() => Role::Story,
            Form::English if clues.contains(&at) || is_only_marked => Role::Clue,
            Form::English if is_fact(at) && !statement.before_lists && at > clues.start => Role::Clue,
            Form::English if is_fact(at) => Role::Aside,
            Form::English if !statement.before_lists && at >= clues.end && sentence.could_be_a_clue() => {
                Role::Aside
            }
            Form::English => Role::Story,
        }
    };
    (0..statements.len()).map(role).collect()
}

/// Whether the next statement starts a new run of numbers.
fn restarts(statements: &[Statement], at: usize) -> bool {
    statements[at + 1].marker == Marker::Number("1") && statements[at].marker != Marker::Number("1")
}
