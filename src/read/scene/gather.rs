//! Makes lists of the runs in the story.

use std::cell::OnceCell;

use itertools::Itertools;

use super::candidate::{self, Candidate, are_joined, intro, place_noun};
use super::model::Scene;
use super::naming::names;
use super::phrases::Says;
use super::refuse::unmatched;
use super::run::Shape;
use super::story::{Role, Sentence, Values};
use super::token::written;
use super::{groups, size};
use crate::puzzle::{Category, List, MAX_SIZE, Number};
use crate::read::document::words::{Class, Usage, capitalised, singular};
use crate::read::error::{Error, Span, quote};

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

struct Gatherer<'g, 'a> {
    text: &'a str,
    sentences: &'g mut [Sentence<'a>],
    scene: &'g mut Scene,
    values: &'g mut Values,
    usage: OnceCell<Usage>,
    /// Some lists were set out, so the story's are mere additions.
    is_set_out: bool,
    numbering: Numbering,
}

/// Adds the story's lists to those that were set out, and settles the size.
pub fn lists<'a>(
    text: &'a str,
    sentences: &mut [Sentence<'a>],
    scene: &mut Scene,
    values: &mut Values,
) -> Result<Numbering, Error> {
    let found = candidate::find(text, sentences, values);
    let (is_set_out, numbering) = (!scene.lists.is_empty(), Numbering::default());
    let mut gatherer =
        Gatherer { text, sentences, scene, values, usage: OnceCell::new(), is_set_out, numbering };
    let Some(size) = gatherer.size(&found) else { return Ok(gatherer.numbering) };
    let (mut at, mut misfit) = (0, None);
    while let Some(first) = found.get(at) {
        let taken = gatherer.take(&found[at..], size)?;
        if taken == 0 && misfit.is_none() {
            misfit = gatherer.misfit(first, size);
        }
        at += taken.max(1);
    }
    let numbering = gatherer.numbering;
    let mut counts =
        sentences.iter().filter(|sentence| sentence.role != Role::Clue).flat_map(|sentence| &sentence.counts);
    if scene.lists.is_empty() || numbering.is_numbered || counts.any(|count| count.number == size) {
        scene.houses = Some(size);
    }
    misfit.filter(|misfit| !scene.lists.is_empty() || misfit.1).map_or(Ok(numbering), |misfit| Err(misfit.0))
}

impl Gatherer<'_, '_> {
    /// How many of its items the rest of the text names.
    fn used(&self, found: &Candidate) -> usize {
        let usage = self.usage.get_or_init(|| Usage::of(self.text));
        usage.count(found.run.items.iter().map(String::as_str), found.span.text(self.text))
    }

    /// Whether it is surely meant as values.
    fn is_solid(&self, found: &Candidate) -> bool {
        let is_plain = found.run.shape != Shape::Range && !found.numbers_places;
        is_plain && (found.count.is_some() || 2 * self.used(found) >= found.len())
    }

    fn is_known(&self, found: &Candidate) -> bool {
        found.run.numbers().is_none() && found.run.items.iter().any(|item| self.values.are_in(item))
    }

    /// Whether it is said of a listed value: "Ana is in house 1, 2 or 3".
    fn is_a_fact(&self, found: &Candidate) -> bool {
        let sentence = &self.sentences[found.sentence];
        let mut before = sentence.rest().take_while(|(at, _)| *at < found.run.tokens.start);
        !found.run.is_set_off
            && !sentence.has_list
            && before.any(|(at, token)| {
                token.number.is_none() && self.values.value_at(&sentence.tokens, at).is_some()
            })
    }

    fn size(&self, found: &[Candidate]) -> Option<usize> {
        let of_story = || {
            let is_new = |at: &usize| {
                let shares = |earlier: &Candidate| {
                    earlier.run.items.iter().any(|item| found[*at].run.items.contains(item))
                };
                !found[..*at].iter().any(|earlier| earlier.run.numbers().is_none() && shares(earlier))
            };
            let new = (0..found.len())
                .filter(is_new)
                .map(|at| &found[at])
                .filter(|found| self.is_solid(found))
                .collect_vec();
            let is_one_list = |(a, b): &(&&Candidate, &&Candidate)| {
                let others = found.iter().filter(|other| other.len() == a.len()).count();
                are_joined(self.sentences, a, b) && (a.len() != b.len() || others == 2)
            };
            let joined = new.iter().tuple_windows().find(is_one_list).map(|(a, b)| a.len() + b.len());
            size::of_story(self.sentences, &new.iter().map(|found| found.len()).collect_vec()).max(joined)
        };
        let stated = self.scene.lists.first().map(|list| list.values.len()).or(self.scene.houses);
        let repeated = || {
            found
                .iter()
                .filter(|found| found.len() > 2 && found.run.shape != Shape::Range)
                .map(Candidate::len)
                .duplicates()
                .next()
        };
        stated.or_else(of_story).or_else(repeated).or_else(|| size::counted(self.sentences).first().copied())
    }

    /// Takes in the first run, perhaps with some after it, and says how many it took.
    fn take(&mut self, found: &[Candidate], size: usize) -> Result<usize, Error> {
        let first = &found[0];
        let category = |item: &String| self.values.named(item).map(|value| value.category);
        let restates = first.run.items.iter().map(category).all_equal_value().is_ok_and(|own| own.is_some());
        let is_whole =
            first.len() == size && (first.count.is_none_or(|count| count == size) || self.is_set_out);
        if self.is_a_fact(first) {
            return Ok(0);
        } else if is_whole && first.numbers_places && first.counts_from_one() {
            let sentence = &mut self.sentences[first.sentence];
            self.numbering.is_numbered = true;
            self.numbering.noun = self.numbering.noun.take().or_else(|| place_noun(sentence, first));
            sentence.has_scene = true;
        } else if is_whole && restates {
            self.sentences[first.sentence].has_list = true;
        } else if is_whole && self.is_a_list(first) {
            self.add_whole(first)?;
        } else {
            return self.parts(found, size).map_or(Ok(0), |parts| self.add_parts(parts, size));
        }
        let sentence = &mut self.sentences[first.sentence];
        sentence.take(first.run.tokens.clone());
        sentence.take(first.label.clone().unwrap_or_default());
        Ok(1)
    }

    /// Whether a run of the right length is a new list, and not a turn of phrase.
    fn is_a_list(&self, found: &Candidate) -> bool {
        let (sentence, run) = (&self.sentences[found.sentence], &found.run);
        let is_announced = match run.shape {
            Shape::Range => {
                found.count.is_some()
                    || run.is_set_off
                    || sentence.has_word("aged ages age old different")
                    || sentence.says(Says::Distinct)
            }
            Shape::Names | Shape::Amounts => found.len() > 2 || found.count.is_some(),
            _ => run.is_set_off || found.count.is_some() || found.label.is_some(),
        };
        let is_stated = sentence.role == Role::Story
            && (found.label.is_some()
                && sentence.tokens[..run.tokens.start].last().is_some_and(|last| last.is("are were ("))
                || run.numbers().is_some() && sentence.has_word("aged old"));
        let is_bare_range = run.shape == Shape::Range && run.numbers().is_some() && !is_announced;
        match () {
            () if self.is_known(found) || self.scene.lists.len() == MAX_SIZE => false,
            () if found.numbers_places => true,
            () if self.is_set_out => !is_bare_range && self.used(found) > 0 || is_stated && found.len() > 2,
            () => is_announced || self.used(found) > 0,
        }
    }

    fn add_whole(&mut self, found: &Candidate) -> Result<(), Error> {
        let (sentence, run) = (&mut self.sentences[found.sentence], &found.run);
        let noun = place_noun(sentence, found).filter(|_| found.numbers_places);
        let own = names(&sentence.tokens, run, found.label.clone(), found.from);
        let names = noun.as_deref().map(capitalised).into_iter().chain(own).collect();
        let intro = intro(self.text, sentence, found);
        let category = add(self.scene, self.values, names, run.items.clone(), intro, found.span)?;
        self.scene.groups.extend(groups::by_letter(category, &run.sexes));
        for (place, item) in run.items.iter().enumerate().filter(|_| run.shape == Shape::Amounts) {
            if let Some((amount, word)) = item.strip_suffix(')').and_then(|item| item.split_once(" (")) {
                let in_words = word.to_owned() + amount.trim_start_matches(|c: char| c.is_ascii_digit());
                self.scene
                    .aliases
                    .extend([in_words, amount.into()].map(|name| (name, category.value(place))));
            }
        }
        let is_of_times =
            ["Day", "Month", "Year", "Time"].contains(&&*self.scene.lists[category.index()].name);
        let numbering = &mut self.numbering;
        if found.numbers_places && numbering.places.is_none() {
            (numbering.places, numbering.is_numbered, numbering.noun) = (Some(category), true, noun);
        } else if run.shape == Shape::Range && is_of_times {
            numbering.times = numbering.times.or(Some(category));
        }
        sentence.has_list = true;
        Ok(())
    }

    /// The runs from the first that make up one list between them: "three ballads (...) and two waltzes (...)".
    fn parts<'f>(&self, found: &'f [Candidate], size: usize) -> Option<&'f [Candidate]> {
        let is_a_part = |part: &&Candidate| {
            let is_named = part.label.is_some() && self.is_solid(part)
                || groups::predicate(&self.sentences[part.sentence], &part.run).is_some();
            is_named
                && part.run.shape != Shape::Range
                && part.run.is_of_names() == found[0].run.is_of_names()
                && !self.is_known(part)
        };
        let mut sum = 0;
        let last = found.iter().take_while(is_a_part).position(|part| {
            sum += part.len();
            sum == size
        })?;
        (last > 0 && self.scene.lists.len() < MAX_SIZE).then(|| &found[..=last])
    }

    /// Their words are left for `groups` to account for.
    fn add_parts(&mut self, parts: &[Candidate], size: usize) -> Result<usize, Error> {
        let (first, sentence) = (&parts[0], &self.sentences[parts[0].sentence]);
        let nouns = self.sentences[..=first.sentence].iter().flat_map(|sentence| {
            let whole = sentence.counts.iter().filter(|count| count.number == size);
            whole.map(|count| &sentence.tokens[count.words.end - 1])
        });
        // "Two of the animals".
        let own = sentence
            .counts
            .iter()
            .find(|count| count.words.start > count.at + 1)
            .map(|count| &sentence.tokens[count.words.end - 1]);
        let noun = own.into_iter().chain(nouns).find(|noun| !noun.has(Class::PLACE | Class::TIME));
        let is_people = first.run.is_of_names() && noun.is_none_or(|noun| noun.has(Class::PERSON));
        let names = [is_people.then_some("Name"), noun.map(|noun| &*noun.lower), Some("Item")];
        let names = names.into_iter().flatten().map(capitalised).collect();
        let intro = noun.map_or_else(|| intro(self.text, sentence, first), |noun| noun.lower.to_string());
        let items = parts.iter().flat_map(|part| part.run.items.clone()).collect();
        add(self.scene, self.values, names, items, intro, first.span)?;
        parts.iter().for_each(|part| self.sentences[part.sentence].has_list = true);
        Ok(parts.len())
    }

    /// The fault of a run that is meant as a list but has the wrong length, and whether it is one even if the
    /// story has no other list.
    fn misfit(&self, found: &Candidate, size: usize) -> Option<(Error, bool)> {
        let (sentence, run, len) = (&self.sentences[found.sentence], &found.run, found.len());
        let has_rows = self.sentences.iter().any(|sentence| sentence.says(Says::Rows));
        if self.is_known(found)
            || self.is_a_fact(found)
            || sentence.says(Says::Partial)
            || found.numbers_places && has_rows
        {
            return None;
        }
        if found.numbers_places
            && sentence.says(Says::Numbered)
            && len != size
            && (run.shape == Shape::Range || !self.is_set_out)
        {
            return Some((
                unmatched(found.span, format!("{len} places are numbered here, for {size} to fill")),
                true,
            ));
        }
        let is_meant = match run.shape {
            _ if self.is_set_out => false,
            Shape::Range => found.count.is_some() || Class::of_written(&run.items[0]).has(Class::DAY),
            _ => {
                found.count.is_some()
                    || self.is_solid(found)
                        && (run.is_set_off
                            || len > 2 && (run.shape == Shape::Names || sentence.has_word("each")))
            }
        };
        match found.count.filter(|&count| count != len && (run.is_set_off || len > 2)) {
            _ if !is_meant => None,
            Some(count) => {
                let things = written(&sentence.tokens[found.label.clone()?], self.text);
                Some((
                    Error::at(found.span, format!("the story counts {count} {things}, but lists {len}")),
                    run.is_set_off,
                ))
            }
            None if len == size => None,
            None => {
                let items = quote(&found.span.words(self.text));
                Some((
                    unmatched(
                        found.span,
                        format!("{items} are {len} values, where the puzzle has {size} of each"),
                    ),
                    found.count.is_some(),
                ))
            }
        }
    }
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
