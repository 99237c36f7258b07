//! The groups that a story states.

use std::ops::Range;

use itertools::Itertools;

use super::label::Count;
use super::model::{Group, Scene};
use super::story::{Role, Sentence, whole};
use crate::puzzle::{Category, List, Value};
use crate::read::grammar::Node;
use crate::read::lexicon::dictionary::{FEMALE, KIN, MALE, RELATES, look_up};
use crate::read::lexicon::inflect::singular;
use crate::read::lexicon::numbers::WEEKDAYS;
use crate::read::lexicon::token::{Shape, Token, tokens_of};
use crate::read::text::letters::is_in;

/// A group as one sentence states it.
struct Stated {
    sentence: usize,
    /// The tokens that state it.
    tokens: Vec<Range<usize>>,
    words: Vec<String>,
    /// Empty for "the rest".
    members: Vec<Value>,
}

/// The men and the women of a list, from whether each is female.
pub fn by_sex(category: Category, sexes: &[bool]) -> Vec<Group> {
    let group = |(sex, words): (bool, [&str; 2])| Group {
        words: words.map(String::from).into(),
        members: sexes.iter().positions(|&own| own == sex).map(|place| category.value(place)).collect(),
    };
    let groups = [(false, ["man", "men"]), (true, ["woman", "women"])].map(group);
    groups.into_iter().filter(|group| !group.members.is_empty()).collect()
}

/// The weekend and the weekdays, where a list of days has some of each.
pub fn by_calendar(lists: &[List]) -> Vec<Group> {
    let is_days = |list: &List| list.values.iter().all(|value| is_in(value, WEEKDAYS));
    let Some(at) = lists.iter().position(is_days) else { return Vec::new() };
    let group = |(word, is_free): (&str, bool)| {
        let places = lists[at].values.iter().positions(|day| is_in(day, "saturday sunday") == is_free);
        Group {
            words: vec![word.into()],
            members: places.map(|place| Category::at(at).value(place)).collect(),
        }
    };
    let groups = [("weekend", true), ("weekday", false)].map(group);
    if groups.iter().any(|group| group.members.is_empty()) { Vec::new() } else { groups.into() }
}

/// The word for a group in what is said of those who are named up to `end`: "are *women*".
pub fn said(sentence: &Sentence, end: usize) -> Option<Range<usize>> {
    let start = end + usize::from(sentence.tokens.get(end)?.shape == Shape::Sign);
    let said = sentence.found.iter().find(|tree| tree.op == Node::Said && tree.words.start == start)?;
    let words = said.args[0].words.clone();
    let relates = |word: &Token| {
        word.has(RELATES) || word.is_comparative() || word.has(KIN) && !word.has(FEMALE | MALE)
    };
    (!sentence.tokens[words.clone()].iter().any(relates)).then_some(words)
}

/// Adds the groups that divide a list between them, and those of the sexes.
pub fn read(sentences: &mut [Sentence], scene: &mut Scene) {
    let told = sentences.iter().enumerate().filter(|(_, sentence)| sentence.role != Role::Task);
    let (mut stated, size) =
        (told.flat_map(|(at, sentence)| in_sentence(sentence, at)).collect_vec(), scene.size());
    for at in 1..stated.len() {
        if let (Some(&Value { category, .. }), []) = (stated[at - 1].members.first(), &stated[at].members[..])
        {
            let is_taken = |value: &Value| stated[..at].iter().any(|group| group.members.contains(value));
            stated[at].members =
                (0..size).map(|place| category.value(place)).filter(|value| !is_taken(value)).collect();
        }
    }
    // Beside titles, "the cook and the pilot are women" is a clue.
    let is_titled = |list: &List| {
        list.values
            .iter()
            .all(|name| matches!(&tokens_of(name)[..], [title, _, ..] if title.sex_of_title() != 0))
    };
    let titled = || scene.lists.iter().position(is_titled).map(Category::at);
    let is_clue = |group: &Stated| {
        is_a_sex(&group.words) && titled().is_some_and(|list| list != group.members[0].category)
    };
    stated.retain(|group| !group.members.is_empty() && group.members.len() < size && !is_clue(group));
    for group in &stated {
        let kin = || stated.iter().filter(|other| other.members[0].category == group.members[0].category);
        let divides = kin().flat_map(|other| &other.members).unique().count() == size;
        let is_shared = |word: &&String| divides && kin().all(|other| other.words.contains(word));
        let words = group.words.iter().filter(|word| !is_shared(word)).cloned().collect_vec();
        if words.is_empty() || !divides && !is_a_sex(&words) {
            continue;
        }
        group.tokens.iter().for_each(|tokens| sentences[group.sentence].take_scene(tokens.clone()));
        match scene.groups.iter_mut().find(|known| known.words.first() == words.first()) {
            Some(known) => {
                known.members = known.members.iter().chain(&group.members).copied().unique().collect()
            }
            None => scene.groups.push(Group { words, members: group.members.clone() }),
        }
    }
    sentences.iter_mut().for_each(|sentence| take_counts(sentence, &scene.groups, size));
}

/// Accounts for "two boys and two girls", where those are the groups.
fn take_counts(sentence: &mut Sentence, groups: &[Group], size: usize) {
    let is_of = |group: &Group, count: &Count| {
        group.members.len() == count.number
            && group.words.iter().any(|word| *word == sentence.noun(count).text)
    };
    let counts = sentence
        .counts
        .iter()
        .filter(|count| groups.iter().any(|group| is_of(group, count)))
        .cloned()
        .collect_vec();
    if counts.iter().map(|count| count.number).sum::<usize>() == size {
        counts.into_iter().for_each(|count| sentence.take_scene(count.at..count.words.end));
    }
}

fn in_sentence(sentence: &Sentence, of: usize) -> Vec<Stated> {
    let (tokens, mut found) = (&sentence.tokens, Vec::new());
    let stated = |words: Range<usize>, named: Range<usize>, members: Vec<Value>| {
        let forms =
            tokens[words.clone()].iter().flat_map(|word| [singular(&word.text), word.text.to_string()]);
        // "Two of them", and "the other three", go with the group that they count.
        let clause = tokens[..named.start].iter().rposition(|token| token.is("; and")).map_or(0, |at| at + 1);
        let counts = (clause..named.start)
            .filter(|&at| whole(&tokens[at..]) == Some(members.len()) || tokens[at].is("other"));
        let is_free = sentence.named[words.clone()].iter().all(Option::is_none);
        let tokens = counts.map(|at| at..at + 1).chain([words, named]).collect();
        is_free.then(|| Stated { sentence: of, tokens, words: forms.dedup().collect(), members })
    };
    for run in sentence.runs.iter().filter(|run| !run.is_choice && run.shape != Node::Range) {
        let members =
            sentence.values(run).filter(|members| members.iter().map(|value| value.category).all_equal());
        let words =
            said(sentence, run.words.end).or(run.label.clone().filter(|_| sentence.role != Role::Clue));
        found.extend(words.zip(members).and_then(|(words, all)| stated(words, run.words.clone(), all)));
    }
    for at in (0..tokens.len()).filter(|at| sentence.runs.iter().all(|run| !run.words.contains(at))) {
        let is_of_rest =
            |token: &&Token| token.is("other others rest remaining") || token.entry.count.is_some();
        let rest = 1 + tokens[at + 1..].iter().take_while(is_of_rest).count();
        let is_clause = tokens[..at].last().is_none_or(|last| last.is("; , and but while"));
        if tokens[at].is("the") && rest > 1 && tokens[at + 1].entry.count.is_none() {
            found
                .extend(said(sentence, at + rest).and_then(|words| stated(words, at..at + rest, Vec::new())));
        } else if let Some(value) = sentence.named[at].filter(|_| is_clause && tokens[at].is_capital) {
            let sex = said(sentence, at + 1)
                .filter(|words| words.len() == 1 && tokens[words.start].has(MALE | FEMALE));
            found.extend(sex.and_then(|words| stated(words, at..at + 1, vec![value])));
        }
    }
    found
}

fn is_a_sex(words: &[String]) -> bool {
    let mut traits = words.iter().map(|word| look_up(word).traits);
    traits.any(|own| own & (FEMALE | MALE) != 0 && own & KIN == 0)
}
