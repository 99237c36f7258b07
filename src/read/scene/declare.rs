//! Decides which sentences the scene wholly accounts for. The rest are left to be read as clues, or as story.

use super::model::{Fate, Scene};
use super::story::{Role, Sentence};
use crate::read::document::words::question_start;
use crate::read::document::{Form, Marker, Statement};
use crate::read::error::Span;
use crate::read::exact::looks_exact;
use crate::read::grammar::{Class, Node};
use crate::read::lexicon::data::words;
use crate::read::lexicon::dictionary::{ASKING, LAYOUT, PREPOSITION, STEP, TRUTH};
use crate::read::lexicon::token::{Token, Tokens};

const FILE: &str = include_str!("../lexicon/data/story.txt");
const ORDER: &str = words(FILE, "order");
const SETTING: &str = words(FILE, "setting");

/// Accounts for the words that say no more than every puzzle takes for granted.
pub fn take_plain_words(sentence: &mut Sentence) {
    let is_about_all = sentence.has_word("each every everyone everybody all they their no none nobody given")
        || sentence.role != Role::Clue && !sentence.counts.is_empty();
    let counts_clues = sentence.has_word("one only some not exactly none");
    for tree in &sentence.found {
        if matches!(tree.op, Node::Distinct | Node::Unordered | Node::Plain)
            || tree.op == Node::True && !counts_clues
        {
            sentence.has_scene |= tree.op == Node::True || tree.op == Node::Distinct && is_about_all;
            let is_any =
                |at| tree.args.iter().any(|word| word.op == Node::Leaf(Class::Any) && word.words.start == at);
            let is_skipped = |at: &usize| is_any(*at) && !sentence.tokens[*at].is("two other");
            tree.words.clone().filter(|at| !is_skipped(at)).for_each(|at| sentence.used[at] = true);
        }
    }
}

/// Whether the words that are left could state a fact. Only those that tell the story have a licence to be left.
fn may_state_a_fact(sentence: &Sentence, scene: &Scene) -> bool {
    let tokens = &sentence.tokens;
    let is_idle = |(at, token): (usize, &Token)| {
        let is_numbered = token.is("one") && tokens[..at].last().has_trait(STEP);
        let is_named = sentence.role == Role::Clue && !sentence.has_list && at > 0 && token.is_capital;
        let is_of_group = scene.groups.iter().any(|group| group.words.iter().any(|word| *word == token.text));
        !(needs_a_licence(token) || is_numbered || is_named || is_of_group)
    };
    // "To mark Easter, three friends each chose a feast (Easter, Diwali or Eid)."
    let comma = tokens.iter().position(|token| token.is(","));
    let opening = comma.filter(|_| tokens[0].has(PREPOSITION) && sentence.has_list);
    let is_in_passing =
        opening.is_some_and(|end| sentence.rest().all(|(at, _)| at < end || sentence.named[at].is_none()));
    sentence.says_more || sentence.names_a_value() && !is_in_passing || !sentence.rest().all(is_idle)
}

fn needs_a_licence(token: &Token) -> bool {
    token.is_weighty() || token.has(LAYOUT | TRUTH) || token.is(ORDER)
}

/// Whether what is left of a sentence could only rule solutions out, and not change what the clues mean.
fn can_be_left_out(sentence: &Sentence) -> bool {
    let mut rest = sentence.rest().map(|(_, token)| token);
    let ranks = rest.clone().any(Token::compares) && rest.clone().any(Token::is_count);
    !sentence.says_more
        && !ranks
        && !rest.any(|token| token.is(SETTING) || token.has(LAYOUT | TRUTH) || token.is_figure())
}

/// Takes in what a sentence says of the puzzle's own words, and returns whether that is all that it says.
fn gloss(sentence: &Sentence, scene: &mut Scene) -> bool {
    let mut rest = sentence.clone();
    let mut glosses = Vec::new();
    for tree in sentence.each(Node::Gloss) {
        let [term, how, again] = &tree.args[..] else { continue };
        // "Left means anywhere to the right" is no mere gloss.
        let is_other = !again.is_nil() && sentence.token(again).text != sentence.token(term).text;
        if rest.used[tree.words.start] || is_other {
            continue;
        }
        let terms =
            sentence.tokens[tree.words.clone()].iter().take_while(|word| !word.is_form_of("mean imply"));
        let terms = terms.filter(|word| !term.is_nil() && word.is_content());
        glosses.extend(terms.map(|word| (word.text.to_string(), how.op == Node::True)));
        rest.take(tree.words);
    }
    let is_whole = !may_state_a_fact(&Sentence { role: Role::Story, ..rest }, scene);
    scene.glosses.extend(glosses.into_iter().filter(|_| is_whole));
    is_whole
}

/// Marks each sentence that says no more than the scene holds.
pub fn mark(
    text: &str,
    sentences: &[Sentence],
    statements: &mut [Statement],
    scene: &mut Scene,
    is_set_out: bool,
) {
    let is_specific = |own: &Sentence| {
        own.role == Role::Task && statements[own.of].form == Form::Question && !asks_for_all(&own.tokens)
    };
    let is_asked =
        sentences.iter().any(is_specific) || statements.iter().any(|statement| !statement.options.is_empty());
    for sentence in sentences.iter().filter(|sentence| sentence.role != Role::Heading) {
        let (statement, words) = (&mut statements[sentence.of], sentence.span.text(text));
        let is_whole = statement.sentences.len() == 1;
        let is_counted = sentence.counts.iter().any(|count| sentence.used[count.at]);
        // "A classic puzzle with five houses and a zebra:" is a title.
        let is_title = sentence.of == 0 && sentence.has_word("puzzle riddle problem") && !sentence.says_more;
        let mut declare = |declaration| scene.declared.push((sentence.span, declaration));
        if statement.form == Form::Question && looks_exact(words) {
            continue;
        } else if sentence.role == Role::Task {
            if is_whole {
                task(text, sentence, statement, !is_asked && !is_set_out);
            }
            if sentence.has_list && statement.form == Form::Matter {
                declare(Fate::List);
            }
        } else if is_whole && is_title && words.ends_with(':') && !sentence.has_list {
            (statement.form, statement.among_clues) = (Form::Heading, false);
        } else if sentence.says(Node::Gloss) && gloss(sentence, scene) {
            scene.declared.push((sentence.span, Fate::Scene));
        } else if may_state_a_fact(sentence, scene) {
            // "Men and women alternate" names no value, but is a clue.
            statement.among_clues |= !sentence.has_list
                && sentence.tokens.iter().any(|token| token.root().starts_with("alternat"));
            let (gives_list, is_spare) =
                (sentence.has_list && sentence.role == Role::Story, can_be_left_out(sentence));
            statement.before_lists |= gives_list && is_spare;
            statement.is_vital |= gives_list && !is_spare;
        } else if sentence.has_list {
            scene.declared.push((sentence.span, Fate::List));
        } else if words.ends_with([':', ',']) && is_whole && !is_counted {
            (statement.form, statement.among_clues) = (Form::Heading, false);
        } else if sentence.has_scene
            || sentence.role == Role::Story && sentence.tokens.iter().take(2).has_word("each every everyone")
        {
            scene.declared.push((sentence.span, Fate::Scene));
        }
    }
    // A label such as "Ana says:" is part of what follows it.
    let is_value = |word: &str| scene.lists.iter().flat_map(|list| &list.values).any(|value| value == word);
    for statement in statements.iter_mut().filter(|statement| statement.form == Form::Heading) {
        let label =
            statement.span.text(text).strip_suffix(':').filter(|label| label.split(' ').nth(2).is_none());
        if label.is_some_and(|label| label.split(' ').chain([label]).any(is_value)) {
            statement.form = Form::English;
        }
    }
    scene.declared.sort_by_key(|(span, _)| span.start);
}

/// "Who sits where?" and "Can you find each child's age?" ask for the whole table.
pub fn asks_for_all(tokens: &[Token]) -> bool {
    let has = |words| tokens.has_word(words);
    let asking = |tokens: &[Token]| tokens.iter().filter(|token| token.has(ASKING)).count();
    has("each every everyone everybody all their")
        || !has("person one man woman")
            && (has("they") && asking(tokens) > 1
                || tokens.split(|token| token.is("and")).any(|part| asking(part) > 1))
        || asking(tokens) == 0 && has("you")
}

/// A task that asks for the whole table is matter. One that asks for a single thing may be the question.
fn task(text: &str, sentence: &Sentence, statement: &mut Statement, may_ask: bool) {
    let is_conditional = sentence.says_more
        || sentence.has_word("if given assuming knowing provided suppose because since but")
            && !sentence.has_word("clues hints information");
    if is_conditional || sentence.rest().any(|(_, token)| token.is("numbered facing")) {
        return;
    }
    let (words, names_a_value) = (sentence.span.text(text), sentence.names_a_value());
    let is_specific = sentence.rest().any(|(_, token)| token.is_weighty());
    let asked = |start| &sentence.tokens[sentence.tokens.partition_point(|word| word.span.start < start)..];
    let start = question_start(words)
        .map(|start| sentence.span.start + start)
        .filter(|&start| !asks_for_all(asked(start)));
    let is_whole = asks_for_all(&sentence.tokens) && (!is_specific || sentence.has_word("each"));
    match (statement.form, start) {
        (Form::Question, _) if names_a_value || !is_whole => {}
        (Form::English, _) if statement.marker != Marker::None => {}
        (Form::English, Some(start)) if may_ask => {
            let question = Span::new(start, sentence.span.start + words.trim_end_matches(['.', '!']).len());
            (statement.form, statement.span, statement.sentences) =
                (Form::Question, question, vec![question]);
            statement.among_clues = false;
        }
        (Form::English, None) if names_a_value => {}
        _ => (statement.form, statement.among_clues) = (Form::Matter, false),
    }
}
