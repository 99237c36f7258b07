//! Finds the lists of a puzzle that sets none out: in its story, or else from its clues' verbs.

use itertools::Itertools;

use super::dictionary::Dictionary;
use super::heading::category_name;
use super::phrase::{Found, Phrase};
use super::piece::{Kind, Thing};
use super::position::Row;
use super::prose::is_sentence;
use super::scan::Scanner;
use super::token::Token;
use super::tokenise::lower_case;
use super::vocabulary::{Class, Ending, PEOPLE, is_same_noun};
use super::word::{Word, any};
use super::words::{COLOR, JOB, NAME, NATIONALITY, PET, TOPICS};
use crate::puzzle::{List, MAX_SIZE};
use crate::read::statement::{Form, Marker, Statement};
use crate::read::{Error, Span};

/// Takes sentences such as "The pets are a cat, a dog and an owl" out of the story, as lists.
pub fn lists_in_story(
    text: &str,
    statements: &mut Vec<Statement>,
    houses: Option<usize>,
    lists: &mut Vec<List>,
) {
    let (mut at, mut last) = (0, None);
    // A story is short, and a long text is not searched to its end.
    while let Some(statement) = statements.get(at).filter(|_| lists.len() < MAX_SIZE && at < 100) {
        let written = statement.span.text(text);
        if statement.is_bare
            || statement.form != Form::English
            || !written.contains(',')
            || !written.contains("and") && !written.contains("or")
        {
            at += 1;
            continue;
        }
        let words = statement.span.words(text);
        let size = houses.or(lists.first().map(|list| list.values.len()));
        let found = if words.contains(", ") { enumerations(&words) } else { Vec::new() };
        let is_new = |list: &List| {
            let lower = lower_case(&words);
            let is_named = |value: &String| {
                lower.split(|c: char| !c.is_alphanumeric()).any(|word| {
                    word.len() > 2
                        && value.split(' ').any(|part| part.eq_ignore_ascii_case(word))
                        && !list.name.eq_ignore_ascii_case(word)
                })
            };
            lists.iter().all(|known| {
                !known.name.eq_ignore_ascii_case(&list.name) && !known.values.iter().any(is_named)
            })
        };
        let found = found
            .into_iter()
            .filter(|list| size.is_none_or(|size| size == list.values.len()) && is_new(list))
            .collect_vec();
        if found.is_empty()
            || !found.iter().map(|list| list.values.len()).all_equal()
            || !found.iter().map(|list| &list.name).all_unique()
            || lists.len() + found.len() > MAX_SIZE
        {
            at += 1;
        } else {
            lists.extend(found);
            statements.remove(at);
            last = Some(at);
        }
    }
    statements[..last.unwrap_or(0)].iter_mut().for_each(|statement| statement.before_lists = true);
}

/// "Each grows one crop (leeks, marrows or rhubarb)" may hold several lists. Other sentences hold one.
#[cold]
fn enumerations(sentence: &str) -> Vec<List> {
    let bracketed = |part: &str| {
        let (before, items) = part.strip_suffix(')')?.rsplit_once(" (")?;
        enumeration(&format!("{}: {items}", before.rsplit(' ').next()?))
    };
    let lists = sentence.split_inclusive(')').filter_map(bracketed).collect_vec();
    if lists.is_empty() { enumeration(sentence).into_iter().collect() } else { lists }
}

fn enumeration(sentence: &str) -> Option<List> {
    let sentence = sentence.trim_end_matches('.');
    let (most, last) =
        [", and ", " and ", ", or ", " or "].into_iter().find_map(|word| sentence.rsplit_once(word))?;
    let lead = [" are ", " were ", " include ", ": ", " is ", " was "]
        .into_iter()
        .find_map(|word| most.rsplit_once(word));
    let is_name = |word: &str| {
        word.starts_with(char::is_uppercase)
            && word.trim_end_matches(['.', ',']).chars().all(char::is_alphabetic)
    };
    let (name, values) = match lead {
        Some((heading, most)) if !heading.contains(',') => {
            let is_house = heading.ends_with("houses");
            let name = if is_house { COLOR.into() } else { category_name(&format!("The {heading}")) };
            (name, most.trim_start_matches("painted ").split(", ").chain([last]).collect_vec())
        }
        _ => {
            // "Ana, Ben and Cleo live in a row", "Three friends, Ana, Ben and Cleo, ...".
            let is_named = |name: &&str| name.split(' ').all(is_name);
            let length: usize = last
                .split(' ')
                .take_while_inclusive(|word| !word.ends_with(','))
                .take_while(|word| is_name(word))
                .map(|word| word.len() + 1)
                .sum();
            let last = last.get(..length.checked_sub(1)?)?.trim_end_matches(',');
            let names = most.split(", ").skip_while(|name| !is_named(name)).chain([last]).collect_vec();
            names.iter().all(is_named).then_some((NAME.into(), names))?
        }
    };
    let bare = |value: &str| {
        ["a ", "an ", "the "]
            .into_iter()
            .find_map(|article| value.strip_prefix(article))
            .unwrap_or(value)
            .into()
    };
    let is_value = |value: &&str| {
        !value.is_empty()
            && value.split(' ').count() < 5
            && !is_sentence(value)
            && !value.contains("different")
    };
    let is_list =
        (3..=MAX_SIZE).contains(&values.len()) && values.iter().all(is_value) && values.iter().all_unique();
    is_list.then(|| List::new(name, values.into_iter().map(bare).collect()))?
}

/// The values that go with one verb.
struct Group {
    name: String,
    /// "has" and "likes" go with anything, so such a group gives way to any other.
    is_loose: bool,
    /// Each value's spelling, and a key that its other spellings share.
    values: Vec<(String, String)>,
}

struct Sighting {
    name: String,
    is_loose: bool,
    span: Span,
    key: String,
}

/// The classic tellings have no lists. Their verbs give the categories away, and the question the last value.
#[cold]
pub fn infer_lists(
    dictionary: &Dictionary,
    text: &str,
    statements: &[Statement],
    houses: Option<usize>,
    notes: &mut Vec<String>,
) -> Result<Vec<List>, Error> {
    let is_marked =
        |statement: &Statement| statement.marker != Marker::None && statement.form == Form::English;
    let seen = statements
        .iter()
        .take(500)
        .filter_map(|statement| Some((statement, sightings(dictionary, text, statement)?)))
        .collect_vec();
    let marks_clues = seen.iter().any(|(statement, _)| is_marked(statement));
    let seen = seen
        .into_iter()
        .filter(|(statement, _)| !marks_clues || is_marked(statement) || statement.form == Form::Question);

    let mut groups: Vec<Group> = Vec::new();
    for Sighting { name, is_loose, span, key } in
        seen.flat_map(|(_, seen)| seen).sorted_by_key(|seen| seen.is_loose)
    {
        let has = |group: &Group| group.values.iter().any(|(_, known)| is_same_noun(known, &key));
        if groups.iter().any(|group| has(group) && (is_loose || group.name == name)) {
            continue;
        }
        let at = groups.iter().position(|group| group.name == name).unwrap_or_else(|| {
            groups.push(Group { name, is_loose, values: Vec::new() });
            groups.len() - 1
        });
        groups[at].values.push((span.words(text), key));
    }

    let size = houses.or(groups.iter().map(|group| group.values.len()).max()).unwrap_or(0);
    // "plays chess", "enjoys reading" and "is a painter" may be one category, if together they fill one.
    for fewer_than in [size, size.saturating_sub(1)] {
        let is_short = |group: &Group| group.values.len() < fewer_than;
        let short = groups.iter().filter(|group| is_short(group)).collect_vec();
        let total: usize = short.iter().map(|group| group.values.len()).sum();
        if short.len() > 1 && total == size && short.iter().filter(|group| !group.is_loose).count() <= 1 {
            let name = short
                .iter()
                .find(|group| !group.is_loose && group.name != "Sport")
                .map_or("Hobby".into(), |group| group.name.clone());
            let values =
                groups.extract_if(.., |group| is_short(group)).flat_map(|group| group.values).collect();
            groups.push(Group { name, is_loose: true, values });
        }
    }
    let describe =
        |group: &Group| format!("{}: {}", group.name, group.values.iter().map(|(value, _)| value).join(", "));
    let fits = |group: &Group| (size.saturating_sub(1).max(2)..=size).contains(&group.values.len());
    if groups.is_empty()
        || size > MAX_SIZE
        || groups.len() > MAX_SIZE
        || !groups.iter().all(fits)
        || !groups.iter().map(|group| &group.name).all_unique()
    {
        let found = (!groups.is_empty())
            .then(|| format!("the clues suggest only {}", groups.iter().take(8).map(describe).join("; ")));
        let example = "put one list a line above the clues, such as `Pet: cat, dog, owl`".into();
        let span = statements.first().map(|statement| statement.span);
        return Err(Error {
            span,
            ..Error::whole("the puzzle has no lists of values, and they cannot be worked out from its clues")
        }
        .help(found.into_iter().chain([example])));
    }
    for group in groups.iter_mut().filter(|group| group.values.len() < size) {
        group.values.push((format!("unnamed {}", group.name.to_lowercase()), String::new()));
    }
    notes.push(format!(
        "the lists were worked out from the clues ({})",
        groups.iter().map(describe).join("; ")
    ));
    Ok(groups
        .into_iter()
        .filter_map(|group| List::new(group.name, group.values.into_iter().map(|(value, _)| value).collect()))
        .collect())
}

/// The values in a statement, if it reads like a clue or a question, and each has a category.
fn sightings(dictionary: &Dictionary, text: &str, statement: &Statement) -> Option<Vec<Sighting>> {
    let mut tokens = Vec::new();
    let (_, traits) = dictionary.add_tokens(text, statement.span, 61, &mut tokens);
    if tokens.len() > 60 {
        return None;
    }
    let mut phrases = Vec::new();
    Scanner { text, row: &Row::of(MAX_SIZE - 1), lexicon: None }.add_phrases(&tokens, traits, &mut phrases);
    let is_place = |found: &&Found| {
        matches!(found.phrase, Phrase::Settled(Kind::Thing(Thing::Houses(_))) | Phrase::Nth { .. })
    };
    let places = phrases.iter().filter(is_place).count();
    // Each phrase stands as one word of the grammar.
    let word = |found: &Found| {
        if found.is_word() {
            tokens[found.tokens.start]
        } else {
            Token { class: Class::Connective, ..tokens[found.tokens.start] }
        }
    };
    let words = phrases.iter().filter(|found| !found.is(Kind::Not)).map(word).collect_vec();

    let mut is_value = vec![false; words.len()];
    for at in 0..words.len() {
        let (word, before) = (&words[at], at.checked_sub(1).map(|before| (&words[before], is_value[before])));
        let takes_object = before.is_some_and(|(before, is_value)| {
            !is_value
                && (before.class == Class::Article
                    || before.is_verb() && !matches!(before.class, Class::Be | Class::Auxiliary))
        });
        let runs_on = before.is_some_and(|(_, is_value)| is_value);
        is_value[at] = match word.class {
            Class::Loaded if !word.is_name => return None,
            _ if word.is_grammar() => false,
            _ if word.is_name => word.class != Class::House,
            Class::House => false,
            Class::Person | Class::Kin => {
                takes_object
                    && word.ending == Ending::Er
                    && topic_of(word).is_none_or(|topic| topic == COLOR)
                    && !word.is(any!("lover owner"))
            }
            Class::Plain => {
                !word.lemma.is(any!("pet only also favorite favourite color colour now street road row line"))
                    && (takes_object || runs_on)
            }
            _ if word.is_verb() => {
                takes_object && !(word.ending == Ending::Ing && word.class == Class::Dwell)
                    || at == 0 && words.get(1).is_some_and(|next| next.class == Class::Be)
            }
            _ => true,
        };
    }
    let runs = (0..words.len()).chunk_by(|&at| is_value[at]);
    let runs =
        runs.into_iter().filter(|(is_value, _)| *is_value).map(|(_, run)| run.collect_vec()).collect_vec();
    let expected = if statement.form == Form::Question { 1..=1 } else { 2..=4 };
    let sighting = |run: &Vec<usize>| {
        let (first, last) = (run[0], run[run.len() - 1]);
        let (name, is_loose) = category_of(&words[..first], &words[first], &words[last + 1..])?;
        let key = words[first..=last].iter().map(Token::usual_spelling).join("");
        Some(Sighting { name, is_loose, span: words[first].span().to(words[last].span()), key })
    };
    expected.contains(&(runs.len() + places)).then(|| runs.iter().map(sighting).collect())?
}

fn topic_of(verb: &Token) -> Option<&'static str> {
    let lemma = if verb.word == "owner" { Word::of("own") } else { verb.lemma };
    TOPICS.iter().find(|topic| lemma.is(topic.cues)).map(|topic| topic.name)
}

/// The name of the category that the words around a value point to, and whether they do so loosely.
fn category_of(before: &[Token], value: &Token, after: &[Token]) -> Option<(String, bool)> {
    let firm = |name: &str| Some((name.to_owned(), false));
    let loose = |name: &str| Some((name.to_owned(), true));
    let by_verb = |verb: &Token| match topic_of(verb) {
        Some("Hobby") => loose("Hobby"),
        Some(topic) => firm(topic),
        None if verb.lemma.is(any!("have")) => loose(PET),
        None if verb.class == Class::Social => loose("Hobby"),
        None if verb.lemma == "go" => loose("Hobby"),
        None => (verb.class == Class::Verb)
            .then(|| (category_name(&format!("The {}", verb.base())).to_string(), false)),
    };
    let has_article = before.last().is_some_and(|word| word.class == Class::Article);
    let lead = &before[..before.len() - usize::from(has_article)];
    let lead = lead
        .split_last()
        .filter(|(last, _)| last.lemma == "pet" || last.word == "only")
        .map_or(lead, |(_, rest)| rest);
    let is_house = |word: &Token| word.class == Class::House || word.word == "one";
    match (lead, after) {
        (_, [noun, ..]) if is_house(noun) => firm(COLOR),
        (_, [agent, ..])
            if agent.class == Class::Person && (agent.ending == Ending::Er || agent.word == "owner") =>
        {
            by_verb(agent)
        }
        _ if value.has(PEOPLE) => firm(NATIONALITY),
        (_, [agent, ..]) if agent.is(any!("lover fan enthusiast")) => loose("Hobby"),
        ([.., verb], _) if matches!(verb.class, Class::Verb | Class::Social) => by_verb(verb),
        ([.., verb, preposition], _)
            if matches!(verb.class, Class::Verb)
                && preposition.is(any!("to as by"))
                && verb.ending != Ending::Ed =>
        {
            by_verb(verb)
        }
        (_, [be, verb, ..])
            if be.class == Class::Be && verb.class == Class::Verb && verb.ending == Ending::Ed =>
        {
            by_verb(verb)
        }
        ([.., owner, of], _) if owner.word == "owner" && of.word == "of" => firm(PET),
        ([.., with], _) if with.word == "with" => loose(PET),
        ([.., from], _) if from.word == "from" => firm(NATIONALITY),
        ([.., house, be], _)
            if be.class == Class::Be
                && !has_article
                && (house.class == Class::House || house.class == Class::Connective)
                && !value.is_capital =>
        {
            firm(COLOR)
        }
        _ if value.is_capital => firm(if has_article { NATIONALITY } else { NAME }),
        _ if has_article
            && (value.ending == Ending::Er || lead.last().is_some_and(|be| be.class == Class::Be)) =>
        {
            loose(JOB)
        }
        ([], [dwells, ..]) if dwells.class == Class::Dwell && has_article => loose(PET),
        _ => None,
    }
}
