//! Texts that are outside the model: another language, or a game that is no one-to-one matching.

use itertools::Itertools;

use super::model::{Declaration, Scene};
use super::naming::Count;
use super::phrases::Says;
use super::story::{Role, Sentence, Values};
use super::token::{Token, written};
use crate::read::document::Line;
use crate::read::document::words::{Class, is_in, is_superlative, words};
use crate::read::document::{Form, Statement};
use crate::read::error::{Error, Span, quote};
use crate::read::exact::looks_exact;

pub fn unmatched(span: Span, cause: String) -> Error {
    let help = "each value must go with exactly one value of every other list: choosing a team, shared slots and shared values are not read";
    Error::at(span, format!("this puzzle is no one-to-one matching: {cause}")).help([help.into()])
}

pub fn other_language(text: &str, statements: &[Statement]) -> Result<(), Error> {
    const SAMPLE: usize = 40;
    if statements.iter().any(|statement| statement.form == Form::Exact) {
        return Ok(());
    }
    let prose =
        || statements.iter().filter(|statement| matches!(statement.form, Form::English | Form::Question));
    let clues_first = prose()
        .filter(|statement| !statement.before_lists)
        .chain(prose().filter(|statement| statement.before_lists));
    let sample =
        clues_first.flat_map(|statement| words(statement.span.text(text))).take(SAMPLE).collect_vec();
    let classes = sample.iter().map(|word| Class::of_written(word)).collect_vec();
    let count = |class: Class| classes.iter().filter(|own| own.has(class)).count();
    let (english, foreign) = (count(Class::GRAMMAR | Class::VERB | Class::INFLECTED), count(Class::FOREIGN));
    let other_script = sample.iter().filter(|word| word.chars().all(|letter| letter > '\u{24f}')).count();
    let is_foreign = foreign > english.max(2)
        || english == 0 && 2 * other_script > sample.len() && sample.len() > 1
        || sample.len() > 24 && 20 * english < sample.len() && !sample.iter().all_equal();
    match prose().find(|statement| statement.among_clues).or_else(|| prose().next()).filter(|_| is_foreign) {
        Some(statement) => {
            Err(Error::at(statement.span, "this seems to be in another language, and only English is read")
                .help(
                    ["translate the clues, or write them in exact notation (`zebra help notation`)".into()],
                ))
        }
        None => Ok(()),
    }
}

/// Lists that are set out are one-to-one unless the story plainly says otherwise. Those of a story must earn it.
pub fn other_games(
    text: &str,
    sentences: &[Sentence],
    values: &Values,
    is_set_out: bool,
    size: usize,
) -> Result<(), Error> {
    let is_heard = |sentence: &&Sentence| {
        sentence.role != Role::Task && !sentence.says_more && (!is_set_out || sentence.says(Says::Shared))
    };
    for sentence in sentences.iter().filter(is_heard) {
        if sentence.says(Says::Drawn) && sentence.role == Role::Story {
            let help = "say in words how the places stand: in a row, in a circle, or in rows of one length";
            return Err(Error::at(sentence.span, "a layout that is drawn is not read").help([help.into()]));
        }
        let cause = match sentence.names_a_value(values) {
            true => one_slot(text, sentence, values),
            false if sentence.role == Role::Clue && !sentence.has_word("each") => None,
            false => other_phrase(text, sentence, size).or_else(|| other_count(text, sentence, size)),
        };
        if let Some(cause) = cause {
            return Err(unmatched(sentence.span, cause));
        }
    }
    Ok(())
}

fn is_denied(before: &[Token]) -> bool {
    before
        .iter()
        .any(|token| token.is("no not never nor none cannot nobody neither") || token.lower.ends_with("n't"))
}

/// "Will be selected from", "at least one of".
fn other_phrase(text: &str, sentence: &Sentence, size: usize) -> Option<String> {
    let tokens = &sentence.tokens;
    let has = |class: Class| tokens.iter().any(|token| token.has(class));
    let is_counting =
        has(Class::CARDINAL) || sentence.has_word("each either some among") || !sentence.counts.is_empty();
    let is_of_all = sentence.has_word("each every") || sentence.has_list || !has(Class::HARD | Class::ORDER);
    sentence.phrases.iter().filter(|phrase| !is_denied(&tokens[..phrase.tokens.start])).find_map(|phrase| {
        let words = quote(&written(&tokens[phrase.tokens.clone()], text));
        // "Two of the five" may count a group.
        let is_taken = phrase
            .tokens
            .clone()
            .any(|at| sentence.used[at] && tokens[at].number.is_some_and(|number| number != size));
        let is_setting =
            is_counting && !is_taken && !has(Class::TRUTH) && phrase.numbers.first() != Some(&size);
        match phrase.says {
            Says::Shared => Some(format!("{words} lets several share a value")),
            Says::Choosing
                if is_setting
                    && !(sentence.has_list
                        && sentence.has_word("each")
                        && sentence.has_word("different")) =>
            {
                Some(format!("{words} leaves some out"))
            }
            Says::Sharing if is_setting && is_of_all => {
                Some(format!("{words} lets several share a place or a value"))
            }
            _ => None,
        }
    })
}

/// "Ana and Ben were hired on the same day."
fn one_slot(text: &str, sentence: &Sentence, values: &Values) -> Option<String> {
    let tokens = &sentence.tokens;
    let is_slot = |noun: &Token| noun.has(Class::PLACE | Class::TIME) || noun.is("team group time");
    let same = tokens.windows(2).position(|pair| pair[0].is("same") && is_slot(&pair[1]))?;
    let named = sentence.rest().filter_map(|(at, _)| values.value_at(tokens, at)).unique().collect_vec();
    let is_of_one_list = named.len() > 1 && named.iter().map(|value| value.category).all_equal();
    (is_of_one_list && !is_denied(&tokens[..same]) && !sentence.has_word("if different"))
        .then(|| format!("two share the {}", quote(&written(&tokens[same..same + 2], text))))
}

/// "Awards exactly four ribbons" to six dogs, or "each is either red or blue".
fn other_count(text: &str, sentence: &Sentence, size: usize) -> Option<String> {
    let tokens = &sentence.tokens;
    let is_relation = |token: &Token| {
        token.has(Class::TRUTH) || token.is("no not between apart away ahead behind before after")
    };
    let is_firm = |count: &&Count| {
        let is_stressed = matches!(&tokens[..count.at], [.., word] if word.is("exactly"))
            || matches!(&tokens[..count.at], [.., each, of] if each.is("each") && of.is("of"));
        is_stressed
            && count.number != size
            && !sentence.used[count.at]
            && !tokens[count.words.end - 1].is("rows")
    };
    let words = |range: std::ops::Range<usize>| quote(&written(&tokens[range], text));
    if size == 0 || tokens.iter().any(is_relation) && !sentence.has_word("each") {
        return None;
    }
    let counted =
        sentence.counts.iter().find(is_firm).map(|count| {
            format!("it counts {}, beside {size} of the rest", words(count.at..count.words.end))
        });
    let either = sentence
        .rest()
        .find(|(_, token)| token.is("either"))
        .filter(|_| sentence.has_word("each") && !sentence.has_list && size > 2);
    // "Two are green and three are red", "some are oils, and the others are prints".
    let is_a_share = |&(at, token): &(usize, &Token)| {
        let is_part = token.has(Class::CARDINAL)
            && token.number.is_some_and(|number| (2..size).contains(&number))
            || token.is("some");
        let said = &tokens[at + 1..tokens.len().min(at + 4)];
        is_part
            && said.iter().take(2).any(|next| next.has(Class::BE))
            && !said.iter().any(|next| next.has(Class::MALE | Class::FEMALE))
    };
    let is_divided = sentence.rest().filter(is_a_share).nth(1).is_some()
        || sentence.has_word("some") && sentence.has_word("remaining others") && !sentence.has_list;
    let divided = is_divided.then(|| "several share a value, and the story does not say which".into());
    counted
        .or(divided)
        .or(either
            .map(|(at, _)| format!("{} lets several share a value", words(at..tokens.len().min(at + 8)))))
}

/// One list matches nothing to anything, unless most of the clues put it in some order.
pub fn lone_list(text: &str, statements: &[Statement], scene: &Scene, values: &Values) -> Result<(), Error> {
    let is_ordering = |word: &str| {
        Class::of_written(word)
            .has(Class::ORDER | Class::ORDINAL | Class::PLACE | Class::TIME | Class::EXTREME)
            || is_superlative(word)
            || is_in(
                word,
                "than between beside opposite across adjacent front back end ends middle top bottom row neighbour neighbor neighbours neighbors consecutive consecutively separated facing corner",
            )
    };
    let facts = statements.iter().filter(|statement| {
        statement.form == Form::English
            && values.are_in(statement.span.text(text))
            && !scene.declared.iter().any(|(span, _)| *span == statement.span)
    });
    let is_ordered = || {
        2 * facts.clone().filter(|fact| words(fact.span.text(text)).any(is_ordering)).count()
            >= facts.clone().count()
    };
    match scene.declared.iter().find(|declared| declared.1 == Declaration::List) {
        Some(&(span, _)) if scene.lists.len() == 1 && !is_ordered() => {
            Err(unmatched(span, "it has one list, and no second list or order to match that with".into()))
        }
        _ => Ok(()),
    }
}

/// Lists and clues that run into each other have lost their line ends, and with them the ends of their values.
pub fn lost_line_ends(text: &str, lines: &[Line]) -> Result<(), Error> {
    // "... third. roses : altissimo, ...": no sentence starts in lower case.
    let is_list = |part: &str| {
        part.split_once(": ")
            .is_some_and(|(heading, rest)| heading.split(' ').nth(4).is_none() && rest.contains(", "))
    };
    let runs_on = |body: &str| {
        let follows = |(last, next): (&str, &str)| {
            last.contains(", ") && next.starts_with(char::is_lowercase) && is_list(next)
        };
        let lists =
            body.match_indices(": ").filter_map(|(at, _)| body[at + 2..].split([';', '.', '?']).next());
        body.split(". ").tuple_windows().any(follows)
            || !body.contains('"')
                && lists.filter(|list| list.contains(", ")).any(|list| {
                    let last = list.rsplit(", ").next().unwrap_or(list);
                    let is_numbered = last.ends_with(" 1") && body.contains(" 2. ");
                    is_numbered
                        || list
                            .split_once(", ")
                            .is_some_and(|(_, rest)| rest.contains(": ") && rest.matches(", ").count() > 1)
                })
    };
    match lines.iter().find(|line| !looks_exact(line.body) && runs_on(line.body)) {
        Some(line) => Err(Error::at(Span::of(line.body, text), "this line has lost its line ends")
            .help(["start a new line for each list and each clue".into()])),
        None => Ok(()),
    }
}

/// In a story, capitals are what tells a name from any other word.
pub fn all_capitals(text: &str) -> Result<(), Error> {
    let error = Error::whole("the text is all in capitals, so its names cannot be told from its other words");
    let help = "set out its lists, one to a line, such as `Name: Ana, Ben, Cleo`".into();
    if text.contains(char::is_lowercase) { Ok(()) } else { Err(error.help([help])) }
}
