//! Decides which sentences the scene wholly accounts for.

use super::gloss;
use super::model::{Declaration, Group, Scene};
use super::phrases::Says;
use super::story::{Role, Sentence, Values};
use super::token::Token;
use crate::puzzle::MAX_SIZE;
use crate::read::document::words::{Class, has_class, has_word, is_superlative, question_start};
use crate::read::document::{Form, Statement};
use crate::read::error::Span;
use crate::read::exact::looks_exact;

/// Accounts for the words that say no more than that all values are different.
pub fn take_plain_words(sentence: &mut Sentence) {
    for phrase in sentence.phrases.clone() {
        let counts_clues = phrase.says == Says::Truthful
            && sentence.tokens.iter().any(|token| token.is("one only some not exactly none"));
        if matches!(phrase.says, Says::Distinct | Says::Unordered | Says::Truthful | Says::Plain)
            && !counts_clues
        {
            sentence.has_scene |=
                phrase.says == Says::Truthful || phrase.says == Says::Distinct && is_about_all(sentence);
            sentence.take(phrase.tokens);
        }
    }
    // "No two share a pet", "No boat arrived at the same time as any other".
    let tokens = &sentence.tokens;
    let denial = (0..tokens.len()).find(|&at| {
        tokens[at].is("no none nobody") && (at == 0 || tokens.get(at + 1).is_some_and(|next| next.is("two")))
    });
    let is_sameness = |at: &usize| {
        tokens[*at].is("same share shares shared alike simultaneously")
            && !tokens.get(at + 1).is_some_and(|next| next.is("row column side sex gender letter first"))
    };
    let Some(start) = denial.filter(|&start| (start..tokens.len()).any(|at| is_sameness(&at))) else {
        return;
    };
    // "No man has the same job as his father" compares two lists.
    if tokens[start..]
        .windows(2)
        .any(|pair| pair[0].is("as") && !pair[1].is("any each another anyone anybody one"))
    {
        return;
    }
    let taken: Vec<usize> = (start..tokens.len())
        .filter(|at| is_sameness(at) || tokens[*at].is("no none nobody nor two other else"))
        .collect();
    taken.into_iter().for_each(|at| sentence.take(at..at + 1));
    sentence.has_scene = true;
}

fn is_about_all(sentence: &Sentence) -> bool {
    sentence.has_word("each every everyone everybody all they their no given")
        || sentence.role != Role::Clue && !sentence.counts.is_empty()
}

/// Whether the words that are left could state a fact.
fn may_state_a_fact(sentence: &Sentence, values: &Values, groups: &[Group]) -> bool {
    let tokens = &sentence.tokens;
    let is_soft = |token: &Token| {
        token.has(Class::SOFT | Class::ORDINAL) || token.lower.ends_with("n't") || token.cardinal().is_some()
    };
    let names_a_place = |at: usize| {
        is_soft(&tokens[at])
            && tokens[at + 1..].iter().take(1).any(|next| {
                next.has(Class::PLACE | Class::PERSON)
                    || next.is("of")
                    || next.is("on in per at")
                        && tokens[at].cardinal().is_some_and(|number| number < MAX_SIZE)
                    || next.is("to") && tokens[at].number.is_none()
            })
    };
    // "Four ships left port".
    let is_a_verb = |at: usize| {
        tokens[at].is("left")
            && at > 0
            && (tokens[at - 1].has(Class::PLURAL) || tokens[at - 1].is("they each everyone"))
            && !tokens.get(at + 1).is_some_and(|next| next.is("of to"))
    };
    // "Ana, Ben and Cleo go to the same gym".
    let is_shared_by_all = |at: usize| {
        sentence.has_list
            && tokens[at].is("same")
            && tokens.get(at + 1).is_some_and(|noun| noun.is_content() && !noun.has(Class::HARD))
            && !sentence.rest().any(|(_, token)| token.is("as two some both not no"))
    };
    // "The first four customers (Ana, ...)" are all that there are.
    let is_of_all = |at: usize| {
        sentence.has_list
            && tokens[at].is("first")
            && tokens.get(at + 1).is_some_and(|next| next.cardinal().is_some())
            && sentence.used[at + 1]
    };
    let is_hard = |(at, token): (usize, &Token)| {
        !is_of_all(at) && token.has(Class::HARD) && !is_a_verb(at) && !is_shared_by_all(at)
            || names_a_place(at)
            || sentence.role == Role::Clue && !sentence.has_list && at > 0 && token.is_capital()
            || token.cardinal().is_some() && at > 0 && tokens[at - 1].has(Class::PLACE)
            || token.number.is_some() && sentence.says(Says::Numbered)
            || token.is("as") && tokens.get(at + 2).is_some_and(|next| next.is("as"))
            || groups.iter().any(|group| group.words.iter().any(|word| *word == token.lower))
    };
    let soft = sentence
        .rest()
        .filter(|&(at, token)| is_soft(token) && (at > 0 || !token.is("after before last")))
        .count();
    let is_colour = sentence.role != Role::Clue
        && (sentence.has_list || sentence.counts.iter().any(|count| sentence.used[count.at]));
    sentence.says_more
        || sentence.names_a_value(values) && !(soft == 0 && is_named_in_passing(sentence, values))
        || sentence.rest().any(is_hard)
        || soft > if is_colour { 2 } else { 0 }
}

/// "To mark Easter, three friends each chose a feast (Easter, Diwali or Eid)."
fn is_named_in_passing(sentence: &Sentence, values: &Values) -> bool {
    let tokens = &sentence.tokens;
    let mut named = sentence.rest().map(|(at, _)| at).filter(|&at| values.is_named_at(tokens, at));
    let opening = tokens.iter().position(|token| token.is(",")).unwrap_or(0);
    sentence.has_list
        && tokens[0].has(Class::PREPOSITION)
        && named.next().is_some_and(|at| at < opening)
        && named.next().is_none()
}

/// Whether what is left of a sentence could only rule solutions out, and not change what the clues mean.
fn can_be_left_out(sentence: &Sentence) -> bool {
    let is_of_setting =
        |token: &Token| token.has(Class::EXTREME | Class::TRUTH | Class::SETTING) && !token.is("most best");
    !sentence.says_more
        && !sentence
            .rest()
            .any(|(_, token)| is_of_setting(token) || token.is_amount() && !token.has(Class::CARDINAL))
}

pub fn declare(
    text: &str,
    sentences: &[Sentence],
    statements: &mut [Statement],
    scene: &mut Scene,
    values: &Values,
    is_set_out: bool,
) {
    let is_asked = statements
        .iter()
        .any(|statement| statement.form == Form::Question && !is_general(statement.span.text(text)));
    for sentence in sentences.iter().filter(|sentence| sentence.role != Role::Heading) {
        let (statement, words) = (&mut statements[sentence.of], sentence.span.text(text));
        let is_whole = statement.sentences.len() == 1;
        if statement.form == Form::Question && looks_exact(words) {
            continue;
        }
        if let Some(glosses) = gloss::read(sentence, values) {
            scene.glosses.extend(glosses);
            scene.declared.push((sentence.span, Declaration::Scene));
            continue;
        }
        if sentence.role == Role::Task {
            if is_whole {
                task(text, sentence, statement, values, !is_asked && !is_set_out);
            }
            scene.declared.extend(
                (sentence.has_list && statement.form == Form::Matter)
                    .then_some((sentence.span, Declaration::List)),
            );
            continue;
        }
        // "A classic puzzle with five houses and a zebra:" is a title.
        let is_title = sentence.of == 0
            && words.ends_with(':')
            && words.split(' ').nth(3).is_some()
            && !has_class(words, Class::FINITE)
            && has_word(words, "puzzle riddle problem")
            && !sentence.has_list
            && !sentence.says_more;
        if is_whole && is_title {
            (statement.form, statement.among_clues) = (Form::Heading, false);
            continue;
        }
        if is_whole && is_a_gloss(words, sentence, values) {
            (statement.form, statement.among_clues) = (Form::Matter, false);
            continue;
        }
        if may_state_a_fact(sentence, values, &scene.groups) {
            // "Men and women alternate" names no value, but is a clue.
            statement.among_clues |= !sentence.has_list
                && sentence.has_word("alternate alternates alternated alternating alternately");
            statement.before_lists |=
                sentence.has_list && sentence.role == Role::Story && can_be_left_out(sentence);
            continue;
        }
        let is_of_each = sentence.tokens.iter().take(2).any(|token| token.is("each every everyone"))
            && sentence.role == Role::Story;
        if sentence.has_list {
            scene.declared.push((sentence.span, Declaration::List));
        } else if words.ends_with([':', ','])
            && is_whole
            && !sentence.counts.iter().any(|count| sentence.used[count.at])
        {
            (statement.form, statement.among_clues) = (Form::Heading, false);
        } else if sentence.has_scene || is_of_each {
            scene.declared.push((sentence.span, Declaration::Scene));
        }
    }
    // A label such as "Ana says:" is part of what follows it.
    for statement in statements.iter_mut().filter(|statement| statement.form == Form::Heading) {
        let words = statement.span.text(text);
        if words.ends_with(':') && words.split(' ').nth(2).is_none() && values.are_in(words) {
            statement.form = Form::English;
        }
    }
}

/// Whether it only explains a quoted word that has one meaning anyway.
fn is_a_gloss(words: &str, sentence: &Sentence, values: &Values) -> bool {
    let term = ["' means ", "\" means "].iter().find_map(|link| words.split_once(link));
    let is_doubtful = |part: &str| has_class(part, Class::HARD | Class::ORDER | Class::SOFT);
    term.is_some_and(|(before, after)| {
        !is_doubtful(before.rsplit(['\'', '"']).next().unwrap_or(before))
            && !is_doubtful(after)
            && !sentence.names_a_value(values)
    })
}

/// "Who sits where?" and "Can you find each child's age?" ask for the whole table.
fn is_general(question: &str) -> bool {
    let asking = crate::read::document::words::words(question)
        .filter(|word| Class::of_written(word).has(Class::ASKING))
        .count();
    has_word(question, "each every everyone everybody all their")
        || asking > 1
            && !has_word(question, "person one man woman")
            && (!question.contains(" and ")
                || has_word(question, "they")
                || question.split(" and ").any(is_general))
        || asking == 0 && has_word(question, "you")
}

/// A task that asks for the whole table is matter. One that asks for a single thing may be the question.
fn task(text: &str, sentence: &Sentence, statement: &mut Statement, values: &Values, may_ask: bool) {
    let words = sentence.span.text(text);
    let is_conditional = sentence.says_more
        || has_word(words, "if given assuming knowing provided suppose because since but")
            && !has_word(words, "clues hints information");
    let names_a_value = sentence.names_a_value(values);
    let lays_out = sentence.rest().any(|(_, token)| token.is("numbered facing"));
    let is_specific = || {
        sentence.rest().any(|(_, token)| {
            token.number.is_some() || token.has(Class::SOFT) || is_superlative(&token.lower)
        })
    };
    let start = question_start(words);
    // "Where did each go, and what did he send?" is one request.
    let (before, after) = (&text[..sentence.span.start], &text[sentence.span.start..]);
    let from = before
        .bytes()
        .rev()
        .take(300)
        .position(|byte| b".?!:\n".contains(&byte))
        .filter(|_| before.ends_with("and "))
        .unwrap_or(0);
    let to = after
        .bytes()
        .take(600)
        .position(|byte| byte == b'?')
        .filter(|_| statement.form == Form::Question)
        .unwrap_or(words.len());
    let whole = &text[before.len() - from..before.len() + to];
    match statement.form {
        _ if is_conditional || lays_out => (),
        Form::Question
            if !names_a_value && is_general(whole) && (!is_specific() || has_word(words, "each")) =>
        {
            statement.form = Form::Matter
        }
        Form::Question => (),
        _ if statement.among_clues
            && (names_a_value || statement.marker != crate::read::document::Marker::None) => {}
        _ => match start.filter(|&start| !is_general(&words[start..]) && (may_ask || names_a_value)) {
            Some(start) if may_ask => {
                let question = Span::new(
                    sentence.span.start + start,
                    sentence.span.start + words.trim_end_matches(['.', '!']).len(),
                );
                (statement.form, statement.span, statement.sentences) =
                    (Form::Question, question, vec![question]);
                statement.among_clues = false;
            }
            None if names_a_value => (),
            _ => (statement.form, statement.among_clues) = (Form::Matter, false),
        },
    }
}
