//! The groups that a story states, and those that titles such as "Mr." give.

use std::ops::Range;

use itertools::Itertools;

use super::model::{Group, Scene};
use super::naming::{Count, label};
use super::run::Run;
use super::story::{Role, Sentence, Values};
use super::token::Token;
use crate::puzzle::{Category, List, Value};
use crate::read::document::words::{Class, is_in, singular};

const SEXES: [(char, Class, [&str; 2]); 2] =
    [('m', Class::MALE, ["man", "men"]), ('f', Class::FEMALE, ["woman", "women"])];

/// A group as one sentence states it.
struct Stated {
    sentence: usize,
    /// The tokens that state it.
    tokens: Vec<Range<usize>>,
    words: Vec<String>,
    /// Empty for "the rest".
    members: Vec<Value>,
}

/// The groups of "Ana (F), Ben (M)".
pub fn by_letter(category: Category, letters: &[char]) -> Vec<Group> {
    let group = |(letter, _, words): (char, Class, [&str; 2])| Group {
        words: words.map(String::from).into(),
        members: letters.iter().positions(|&own| own == letter).map(|place| category.value(place)).collect(),
    };
    SEXES.into_iter().map(group).filter(|group| !group.members.is_empty()).collect()
}

/// The words after "are" in "Ana and Cleo are women".
pub fn predicate(sentence: &Sentence, run: &Run) -> Option<Range<usize>> {
    said_at(&sentence.tokens, run.tokens.end).filter(|_| !run.is_choice)
}

fn said_at(tokens: &[Token], end: usize) -> Option<Range<usize>> {
    let be = end + tokens[end..].iter().take(1).take_while(|token| token.is(", ) —")).count();
    // "Ride for France", "are from Peru"
    if let [verb, link, land, rest @ ..] = &tokens[be..]
        && verb.has(Class::VERB | Class::INFLECTED | Class::BE)
        && link.is("for from")
        && land.is_capital()
        && rest.first().is_none_or(|next| !next.is_word() || next.is("and but while whereas"))
    {
        return Some(be + 2..be + 3);
    }
    tokens.get(be).filter(|be| be.has(Class::BE))?;
    let start = be
        + 1
        + tokens[be + 1..].iter().take_while(|token| token.is("all both the a an only in on from")).count();
    // "Are in the fifth grade", "are on the red team".
    let is_placed = tokens[be..start].iter().any(|token| token.is("in on from"));
    let is_word =
        |token: &&Token| token.is_content() && (!token.is_amount() || is_placed && token.ordinal().is_some());
    let len = tokens[start..].iter().take_while(is_word).count();
    let is_a_body = |noun: &Token| noun.is("grade class form year team group club");
    if is_placed && !(len == 2 && is_a_body(&tokens[start + 1]) || len == 1 && tokens[be + 1].is("from")) {
        return None;
    }
    let words = &tokens[start..start + len];
    let is_whole =
        tokens.get(start + len).is_none_or(|next| !next.is_word() || next.is("and but while whereas"));
    let is_relation = |token: &Token| {
        token.has(Class::HARD | Class::SOFT) || token.is("neighbors neighbours friends partners")
    };
    ((1..3).contains(&len) && is_whole && !words.iter().any(is_relation)).then_some(start..start + len)
}

/// Adds the groups that divide a list between them, and those of the sexes.
pub fn read(sentences: &mut [Sentence], scene: &mut Scene, values: &Values) {
    let mut stated = Vec::new();
    for (at, sentence) in sentences.iter().enumerate().filter(|(_, sentence)| sentence.role != Role::Task) {
        stated.extend(in_sentence(sentence, at, values));
    }
    let size = scene.lists.first().map_or(0, |list| list.values.len());
    for at in 1..stated.len() {
        if let (Some(category), true) =
            (stated[at - 1].members.first().map(|value| value.category), stated[at].members.is_empty())
        {
            let is_taken = |value: &Value| stated[..at].iter().any(|group| group.members.contains(value));
            stated[at].members =
                (0..size).map(|place| category.value(place)).filter(|value| !is_taken(value)).collect();
        }
    }
    // Beside titles, "the cook and the pilot are women" is a clue.
    let titled = titled(scene).map(|found| found.0);
    let is_clue = |group: &Stated| {
        titled.is_some_and(|titled| titled != group.members[0].category) && is_a_sex(&group.words)
    };
    stated.retain(|group| !group.members.is_empty() && group.members.len() < size && !is_clue(group));
    for group in &stated {
        let kin = || stated.iter().filter(|other| other.members[0].category == group.members[0].category);
        let divides = kin().flat_map(|other| &other.members).unique().count() == size;
        if !divides && !is_a_sex(&group.words) {
            continue;
        }
        let is_shared = |word: &String| divides && kin().all(|other| other.words.contains(word));
        let words = group.words.iter().filter(|word| !is_shared(word)).cloned().collect_vec();
        let sentence = &mut sentences[group.sentence];
        group.tokens.iter().for_each(|tokens| sentence.take(tokens.clone()));
        sentence.has_scene = true;
        match scene.groups.iter_mut().find(|known| known.words.first() == words.first()) {
            Some(known) => {
                known.members = known.members.iter().chain(&group.members).copied().unique().collect()
            }
            None if words.is_empty() => (),
            None => scene.groups.push(Group { words, members: group.members.clone() }),
        }
    }
    by_title(scene);
    sentences.iter_mut().for_each(|sentence| take_counts(sentence, &scene.groups, size));
}

/// Accounts for "two boys and two girls", where those are the groups.
fn take_counts(sentence: &mut Sentence, groups: &[Group], size: usize) {
    let is_a_group = |count: &&Count| {
        let noun = sentence.tokens[count.words.end - 1].lower.to_string();
        groups.iter().any(|group| group.words.contains(&noun) && group.members.len() == count.number)
    };
    let counts = sentence
        .counts
        .iter()
        .filter(is_a_group)
        .map(|count| (count.number, count.at..count.words.end))
        .collect_vec();
    if counts.iter().map(|count| count.0).sum::<usize>() == size && !counts.is_empty() {
        counts.into_iter().for_each(|count| sentence.take(count.1));
        sentence.has_scene = true;
    }
}

fn in_sentence(sentence: &Sentence, of: usize, values: &Values) -> Vec<Stated> {
    let (tokens, mut found, mut from) = (&sentence.tokens, Vec::new(), 0);
    let stated = |words: Range<usize>, span: Range<usize>, members: Vec<Value>| {
        let names_a_value = words.clone().any(|at| values.value_at(tokens, at).is_some());
        let forms =
            tokens[words.clone()].iter().flat_map(|word| [singular(&word.lower), word.lower.to_string()]);
        // "Two of them", and "the other three", go with the group that they count.
        let clause = tokens[..span.start].iter().rposition(|token| token.is("; and")).map_or(0, |at| at + 1);
        let counts = (clause..span.start)
            .filter(|&at| tokens[at].cardinal() == Some(members.len()) || tokens[at].is("other"));
        let spans = counts.map(|at| at..at + 1).chain([words, span]).collect();
        (!names_a_value).then(|| Stated {
            sentence: of,
            tokens: spans,
            words: forms.dedup().collect(),
            members,
        })
    };
    for run in sentence.runs.iter().filter(|run| !run.is_choice) {
        let members = run.items.iter().map(|item| values.named(item)).collect::<Option<Vec<_>>>();
        let Some(members) = members.filter(|members| members.iter().map(|value| value.category).all_equal())
        else {
            continue;
        };
        let noun = tokens[from..run.tokens.start].iter().rposition(Token::is_word).map(|at| from + at);
        let is_predicated = |at: &usize| {
            run.is_set_off
                && tokens[*at].is_content()
                && tokens[from..*at].iter().any(|token| token.has(Class::BE))
                && sentence.counts.iter().all(|count| count.words.end != at + 1)
        };
        let before = || {
            noun.filter(is_predicated)
                .map(|at| at..at + 1)
                .or_else(|| label(tokens, &sentence.counts, run, from))
        };
        let words = predicate(sentence, run).or_else(|| before().filter(|_| sentence.role != Role::Clue));
        found.extend(words.and_then(|words| stated(words, run.tokens.clone(), members)));
        from = run.tokens.end;
    }
    for (at, token) in
        tokens.iter().enumerate().filter(|(at, _)| sentence.runs.iter().all(|run| !run.tokens.contains(at)))
    {
        if token.lower != "the" && !token.is_capital() {
            continue;
        }
        let is_clause = at == 0 || tokens[at - 1].is("; , and but while");
        let rest = 1 + tokens[at + 1..]
            .iter()
            .take_while(|token| token.is("other others rest remaining") || token.number.is_some())
            .count();
        if token.is("the") && rest > 1 && tokens[at + 1].number.is_none() {
            found.extend(
                said_at(tokens, at + rest).and_then(|words| stated(words, at..at + rest, Vec::new())),
            );
        } else if let Some(value) = values.value_at(tokens, at).filter(|_| is_clause && token.is_capital()) {
            let is_a_kind = |words: &Range<usize>| {
                tokens[words.end - 1].has(Class::MALE | Class::FEMALE) && (words.len() == 1)
            };
            found.extend(
                said_at(tokens, at + 1)
                    .filter(is_a_kind)
                    .and_then(|words| stated(words, at..at + 1, vec![value])),
            );
        }
    }
    found
}

fn is_a_sex(words: &[String]) -> bool {
    words.iter().any(|word| is_in(word, "man woman boy girl male female lady gentleman"))
}

fn by_title(scene: &mut Scene) {
    let is_sexed =
        |group: &Group| group.words.iter().any(|word| Class::of(word).has(Class::MALE | Class::FEMALE));
    if let Some((category, letters)) = titled(scene).filter(|_| !scene.groups.iter().any(is_sexed)) {
        scene.groups.extend(by_letter(category, &letters));
    }
}

/// The list whose values all have a title that tells their sex. A "Dr." among them could be of either.
fn titled(scene: &Scene) -> Option<(Category, Vec<char>)> {
    let letter = |name: &String| {
        let (title, _) = name.split_once(' ').filter(|(title, name)| {
            title.starts_with(char::is_uppercase) && name.starts_with(char::is_uppercase)
        })?;
        SEXES.iter().find(|sex| Class::of_written(title).has(sex.1)).map(|sex| sex.0)
    };
    let letters = |(at, list): (usize, &List)| {
        Some((Category::at(at), list.values.iter().map(letter).collect::<Option<_>>()?))
    };
    scene.lists.iter().enumerate().find_map(letters)
}
