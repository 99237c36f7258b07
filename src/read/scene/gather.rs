//! Makes lists of the runs in the story.

use std::cell::LazyCell;
use std::ops::Range;

use itertools::Itertools;

use super::model::Scene;
use super::naming::{label, names};
use super::phrases::Says;
use super::refuse::unmatched;
use super::run::{Run, Shape};
use super::story::{Role, Sentence, Values};
use super::token::{Token, written};
use super::{groups, size};
use crate::puzzle::{Category, List, MAX_SIZE, Number};
use crate::read::document::words::{Class, Usage, capitalised, singular, words};
use crate::read::{Error, Span, quote};

/// A run that could be a list, or part of one.
struct Candidate {
    sentence: usize,
    run: Run,
    span: Span,
    label: Option<Range<usize>>,
    /// Where the words that lead up to it start.
    from: usize,
    /// The number that the story gives just before it.
    count: Option<usize>,
    numbers_places: bool,
}

/// What the story's numbers say of the places.
#[derive(Default)]
pub struct Numbering {
    pub is_numbered: bool,
    pub noun: Option<String>,
    /// A list of the places themselves: "rooms 101 to 107".
    pub places: Option<Category>,
    /// A list that came from a range of days or years.
    pub times: Option<Category>,
}

/// Adds the story's lists to those that were set out, and settles the size.
pub fn lists(
    text: &str,
    sentences: &mut [Sentence],
    scene: &mut Scene,
    values: &mut Values,
) -> Result<Numbering, Error> {
    let usage = LazyCell::new(|| Usage::of(text));
    let used =
        |found: &Candidate| usage.count(found.run.items.iter().map(String::as_str), found.span.text(text));
    let is_set_out = !scene.lists.is_empty();
    let found = candidates(text, sentences, values);
    let is_solid = |found: &&Candidate| {
        let run = &found.run;
        run.shape != Shape::Range
            && !found.numbers_places
            && (found.count.is_some() || 2 * used(found) >= run.items.len())
    };
    let size = scene.lists.first().map(|list| list.values.len()).or(scene.houses).or_else(|| {
        let is_new = |(at, later): &(usize, &Candidate)| {
            !found[..*at]
                .iter()
                .any(|earlier| earlier.run.items.iter().any(|item| later.run.items.contains(item)))
        };
        let new =
            found.iter().enumerate().filter(is_new).map(|(_, found)| found).filter(is_solid).collect_vec();
        let joined = new.iter().tuple_windows().find(|(a, b)| {
            are_joined(sentences, a, b) && (new.len() == 2 || a.run.items.len() != b.run.items.len())
        });
        let lengths = new.iter().map(|found| found.run.items.len()).collect_vec();
        size::of_story(sentences, &lengths).max(joined.map(|(a, b)| a.run.items.len() + b.run.items.len()))
    });
    let Some(size) = size.or_else(|| size::counted(sentences).first().copied()) else {
        return Ok(Numbering::default());
    };
    let has_rows = sentences.iter().any(|sentence| sentence.says(Says::Rows));

    let (mut numbering, mut misfit, mut at) = (Numbering::default(), None, 0);
    while let Some(first) = found.get(at) {
        let rest = &found[at..];
        at += 1;
        let (run, len) = (&first.run, first.run.items.len());
        let is_known = |run: &Run| run.items.iter().any(|item| values.are_in(item));
        let numbers_places = first.numbers_places;
        let sentence = &sentences[first.sentence];
        let span = first.span;
        let is_a_fact = sentence.rest().any(|(at, token)| {
            at < run.tokens.start && token.number.is_none() && values.value_at(&sentence.tokens, at).is_some()
        }) && !run.is_set_off
            && !sentence.has_list;
        let counts_from_one = run.items.iter().zip(1..).all(|(item, number)| {
            *item == number.to_string() || Class::ORDINAL.words().nth(number) == Some(item)
        });
        if numbers_places && len == size && counts_from_one && !is_a_fact {
            numbering.is_numbered = true;
            numbering.noun = numbering.noun.or_else(|| place_noun(sentence, first));
            accept(&mut sentences[first.sentence], first).has_scene = true;
        } else if is_known(run) && (run.numbers().is_none() || restates(run, size, values)) {
            if restates(run, size, values) {
                accept(&mut sentences[first.sentence], first).has_list = true;
            }
        } else if is_a_fact
            || numbers_places && has_rows && len != size
            || sentence.role == Role::Heading && is_set_out && !numbers_places && !run.is_of_names()
        {
            continue;
        } else if let Some(count) =
            first.count.filter(|&count| count != len && !is_set_out && run.shape != Shape::Range)
        {
            if !sentence.says(Says::Partial)
                && (run.is_set_off || len > 2 && is_solid(&first))
                && !has_parts(rest, count)
            {
                let things = written(&sentence.tokens[first.label.clone().unwrap_or_default()], text);
                misfit = misfit.or(Some(Error::at(
                    span,
                    format!("the story counts {count} {things}, but {len} are listed"),
                )));
            }
        } else if len == size && scene.lists.len() < MAX_SIZE {
            let is_named = numbers_places
                || run.is_set_off
                || first.count.is_some()
                || first.label.is_some() && run.shape != Shape::Range;
            let is_stated = sentence.tokens[first.from..run.tokens.end]
                .iter()
                .any(|token| token.is("aged ages age old different"))
                || sentence.has_word("old different");
            if is_named && !is_set_out
                || is_stated && run.shape == Shape::Range && !is_set_out
                || (numbers_places
                    || run.shape != Shape::Range
                    || run.numbers().is_none()
                    || is_stated
                    || !is_set_out)
                    && used(first) > 0
                || numbers_places
                || run.is_of_names() && len > 2 && run.shape == Shape::Names && !is_set_out
            {
                let mut choices = names(&sentence.tokens, run, first.label.clone(), first.from);
                let noun = place_noun(sentence, first).filter(|_| numbers_places);
                choices.splice(..0, noun.as_deref().map(capitalised));
                let intro = intro(text, sentence, first);
                let category = add(scene, values, choices, run.items.clone(), intro, span)?;
                scene.groups.extend(groups::by_letter(category, &run.sexes));
                if numbers_places && numbering.places.is_none() {
                    (numbering.places, numbering.is_numbered, numbering.noun) = (Some(category), true, noun);
                } else if run.shape == Shape::Range
                    && ["Day", "Month", "Year", "Time"].contains(&&*scene.lists[category.index()].name)
                {
                    numbering.times = numbering.times.or(Some(category));
                }
                accept(&mut sentences[first.sentence], first).has_list = true;
            }
        } else if let Some(parts) = parts(rest, size).filter(|parts| {
            parts.iter().all(|part| {
                !is_known(&part.run) && is_solid(&part) && part.label.is_some()
                    || !is_known(&part.run)
                        && groups::predicate(&sentences[part.sentence], &part.run).is_some()
            })
        }) {
            let whole = sentences[..=first.sentence]
                .iter()
                .flat_map(|sentence| sentence.counts.iter().map(move |count| (sentence, count)));
            let noun = whole
                .filter(|(_, count)| count.number == size)
                .map(|(sentence, count)| &sentence.tokens[count.words.end - 1])
                .find(|noun| !noun.has(Class::PLACE | Class::TIME));
            let own = first
                .label
                .as_ref()
                .map(|label| &sentence.tokens[label.end - 1])
                .filter(|_| sentence.counts.iter().any(|count| count.words.start > count.at + 1));
            let is_people =
                run.is_of_names() && noun.is_none_or(|noun| noun.has(Class::PERSON)) && own.is_none();
            let choices = [is_people.then_some("Name"), own.or(noun).map(|noun| &*noun.lower), Some("Item")]
                .into_iter()
                .flatten()
                .map(capitalised)
                .collect();
            let items = parts.iter().flat_map(|part| part.run.items.clone()).collect();
            let intro = noun.map(|noun| format!("{} ", noun.lower)).unwrap_or_default()
                + &intro(text, sentence, first);
            add(scene, values, choices, items, intro, span)?;
            for part in parts {
                sentences[part.sentence].has_list = true;
            }
            at += parts.len() - 1;
        } else if numbers_places
            && sentence.says(Says::Numbered)
            && run.shape == Shape::Range
            && (!is_set_out || counts_from_one)
        {
            misfit = misfit.or(Some(unmatched(
                span,
                format!("{len} places are numbered here, but there are {size} to fill them"),
            )));
        } else if !is_set_out && !sentence.says(Says::Partial) && is_misfit(sentence, first, is_solid(&first))
        {
            let items = quote(&written(&sentence.tokens[run.tokens.clone()], text));
            misfit = misfit.or(Some(unmatched(
                span,
                format!("{items} makes {len} values, where the puzzle has {size} of each"),
            )));
        }
    }
    scene.houses = scene.houses.or_else(|| {
        let mut counts = sentences
            .iter()
            .filter(|sentence| sentence.role == Role::Story)
            .flat_map(|sentence| &sentence.counts);
        let is_counted =
            scene.lists.is_empty() || numbering.is_numbered || counts.any(|count| count.number == size);
        is_counted.then_some(size)
    });
    match misfit.filter(|_| !scene.lists.is_empty()) {
        Some(error) => Err(error),
        None => Ok(numbering),
    }
}

fn span_of(text: &str, tokens: &[Token]) -> Span {
    Span::of(tokens[0].text, text).to(Span::of(tokens[tokens.len() - 1].text, text))
}

/// The runs that read as values. Among the clues, only those before the first fact do.
fn candidates(text: &str, sentences: &[Sentence], values: &Values) -> Vec<Candidate> {
    let (mut found, mut is_opening) = (Vec::new(), true);
    for (at, sentence) in sentences.iter().enumerate() {
        let is_scene = || {
            sentence.runs.iter().any(|run| run.items.len() > 2)
                || sentence.tokens.first().is_some_and(|first| first.is("there each all they no"))
                || sentence.says(Says::Distinct)
        };
        is_opening &= sentence.role != Role::Clue || is_scene() && !sentence.names_a_value(values);
        if sentence.role == Role::Clue && !is_opening {
            continue;
        }
        let (tokens, mut from) = (&sentence.tokens, 0);
        for run in &sentence.runs {
            let label = label(tokens, &sentence.counts, run, from);
            let is_next_to = |end: usize| {
                end <= run.tokens.start
                    && tokens[end..run.tokens.start]
                        .iter()
                        .all(|token| !token.is_word() || token.has(Class::BE))
            };
            let count = sentence.counts.iter().find(|count| {
                Some(&count.words) == label.as_ref()
                    && (count.number == run.items.len() || is_next_to(count.words.end))
            });
            let mut candidate = Candidate {
                sentence: at,
                run: run.clone(),
                span: span_of(text, &tokens[run.tokens.clone()]),
                label,
                from,
                count: count.map(|count| count.number),
                numbers_places: false,
            };
            candidate.numbers_places = is_numbering(sentence, &candidate);
            if reads_as_values(sentence, &candidate) && found.len() < 4 * MAX_SIZE {
                found.push(candidate);
                from = run.tokens.end;
            }
        }
    }
    found
}

/// As opposed to "each has a name, a pet and a hobby", or a pair that the story merely mentions.
fn reads_as_values(sentence: &Sentence, found: &Candidate) -> bool {
    let run = &found.run;
    let before = &sentence.tokens[found.from..run.tokens.start];
    let is_category = |item: &&String| {
        words(item).any(|word| {
            !word.starts_with(char::is_uppercase)
                && Class::of(word).has(Class::ATTRIBUTE | Class::FILLER)
                && !word.starts_with("house")
        })
    };
    let categories = run.items.iter().filter(is_category).count();
    let is_of_each = sentence.tokens[..run.tokens.start]
        .iter()
        .any(|token| token.is("each every everyone different their"))
        && !run.is_choice
        && !run.is_set_off
        && !before.last().is_some_and(|last| last.has(Class::BE));
    let is_announced = run.is_set_off || found.count.is_some();
    match run.shape {
        _ if sentence.role == Role::Task && !run.is_set_off => false,
        _ if before.iter().any(|token| token.is("attributes characteristics categories"))
            && !before.iter().any(|token| token.is("values")) =>
        {
            false
        }
        _ if before.iter().rev().take(3).any(|token| token.is("numbered"))
            && run.numbers().is_some_and(|numbers| !numbers.is_sorted()) =>
        {
            false
        }
        Shape::Range | Shape::Predicates => true,
        Shape::Amounts => run.items.len() > 2 || is_announced || found.label.is_some(),
        Shape::Names => {
            run.items.len() > 2
                || is_announced
                || found.label.is_some()
                || groups::predicate(sentence, run).is_some()
        }
        Shape::Free => 2 * categories < run.items.len(),
        Shape::Words => {
            (categories == 0 || is_announced && 2 * categories < run.items.len())
                && (is_announced || !is_of_each && (run.items.len() > 2 || found.label.is_some()))
        }
    }
}

/// Whether the run's numbers are those of the places: "seats 1 to 5", "numbered 101 through 107".
fn is_numbering(sentence: &Sentence, found: &Candidate) -> bool {
    let run = &found.run;
    let are_ordinals = run.items.iter().all(|item| Class::of(item).has(Class::ORDINAL));
    let before = &sentence.tokens[found.from..run.tokens.start];
    let numbers = run.numbers();
    let is_place = |noun: &Token| {
        noun.has(Class::PLACE)
            || noun.has(Class::TIME) && numbers.as_ref().is_some_and(|numbers| numbers[0] == 1)
    };
    let is_labelled = before
        .last()
        .is_some_and(|last| last.has(Class::PLURAL) && !last.has(Class::PRESENT | Class::ATTRIBUTE))
        && numbers.as_ref().is_some_and(|numbers| numbers[0] == 1);
    are_ordinals && run.items[0] == "first"
        || numbers.as_ref().is_some_and(|numbers| numbers.is_sorted())
            && (before.iter().rev().take(5).any(|token| token.is("numbered numbers"))
                || run.noun.is_some()
                || is_labelled
                || found.label.as_ref().is_some_and(|label| is_place(&sentence.tokens[label.end - 1])))
}

fn place_noun(sentence: &Sentence, found: &Candidate) -> Option<String> {
    let before = || sentence.tokens[..found.run.tokens.start].iter().rev();
    let labelled = before().next().filter(|last| last.has(Class::PLURAL) && !last.is("numbers"));
    let nearest = labelled.or_else(|| {
        before().find(|token| token.has(Class::PLACE) || token.has(Class::TIME) && token.has(Class::PLURAL))
    });
    found.run.noun.clone().or(nearest.map(|noun| singular(&noun.lower)))
}

/// "Three boys (...) and three girls (...)".
fn are_joined(sentences: &[Sentence], a: &Candidate, b: &Candidate) -> bool {
    let sentence = &sentences[a.sentence];
    let is_between = |token: &Token| !token.is_word() || token.is("and their") || token.number.is_some();
    a.sentence == b.sentence
        && a.run.is_of_names() == b.run.is_of_names()
        && a.count.is_some()
        && b.count.is_some()
        && b.label.as_ref().is_some_and(|label| {
            sentence.tokens[a.run.tokens.end..label.start.max(a.run.tokens.end)].iter().all(is_between)
        })
}

/// The runs from the first that make up one list of `size` between them.
fn parts(found: &[Candidate], size: usize) -> Option<&[Candidate]> {
    let mut sums = found.iter().scan(0, |sum, part| {
        *sum += part.run.items.len();
        (part.run.shape != Shape::Range && part.run.is_of_names() == found[0].run.is_of_names())
            .then_some(*sum)
    });
    Some(&found[..=sums.position(|sum| sum == size)?])
}

fn has_parts(found: &[Candidate], size: usize) -> bool {
    parts(found, size).is_some()
}

fn restates(run: &Run, size: usize, values: &Values) -> bool {
    let category = |item: &String| values.named(item).map(|value| value.category);
    run.items.len() == size
        && run.items.iter().map(category).all_equal_value().is_ok_and(|category| category.is_some())
}

/// Whether a run of the wrong length is meant as a list all the same.
fn is_misfit(sentence: &Sentence, found: &Candidate, is_solid: bool) -> bool {
    let run = &found.run;
    match run.shape {
        Shape::Range => {
            found.count.is_some() || run.items.iter().all(|item| Class::of_written(item).has(Class::DAY))
        }
        _ => {
            found.count.is_some()
                || is_solid
                    && (run.is_set_off
                        || run.items.len() > 2 && (run.shape == Shape::Names || sentence.has_word("each")))
        }
    }
}

fn accept<'s, 'a>(sentence: &'s mut Sentence<'a>, found: &Candidate) -> &'s mut Sentence<'a> {
    sentence.take(found.run.tokens.clone());
    sentence.take(found.label.clone().unwrap_or_default());
    sentence
}

fn intro(text: &str, sentence: &Sentence, found: &Candidate) -> String {
    let (tokens, run) = (&sentence.tokens, &found.run);
    let end = match run.shape {
        Shape::Predicates => {
            run.tokens.start
                + tokens[run.tokens.clone()].iter().take_while(|token| !token.is("a an the ,")).count()
        }
        _ => run.tokens.start,
    };
    let words = written(&tokens[found.from..end], text);
    words.trim_matches(|c: char| !c.is_alphanumeric()).to_owned()
        + &run.noun.as_ref().map(|noun| format!(" {noun}")).unwrap_or_default()
}

/// Adds a list, under the first of the names that is free.
pub fn add(
    scene: &mut Scene,
    values: &mut Values,
    names: Vec<String>,
    items: Vec<String>,
    intro: String,
    span: Span,
) -> Result<Category, Error> {
    let is_free = |name: &String| {
        !scene.lists.iter().any(|list| singular(&list.name.to_lowercase()) == singular(&name.to_lowercase()))
    };
    let numbered = (2..).map(|number| format!("{} {number}", names[0]));
    let name = names.iter().cloned().chain(numbered).find(is_free).unwrap_or_default();
    if let Some(twice) = items.iter().duplicates().next() {
        return Err(Error::at(span, format!("{} is listed twice in {name}", quote(twice))));
    }
    let past_limit =
        || Error::at(span, format!("an amount in this list is past the limit: {}", Number::LIMIT));
    let (category, list) = (Category::at(scene.lists.len()), List::new(name, items).ok_or_else(past_limit)?);
    values.add(category, &list);
    scene.lists.push(list);
    scene.intros.push(intro);
    Ok(category)
}
