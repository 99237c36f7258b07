//! Settles a story's size, and makes lists of the candidates that fit it.

use std::cell::OnceCell;

use itertools::Itertools;

use super::candidate::{Candidate, candidates, dates, intro, names, place_noun};
use super::item::shares;
use super::model::Scene;
use super::naming;
use super::refusals::unmatched;
use super::run::written;
use super::story::{Role, Sentence, name_values, told};
use super::{groups, size};
use crate::puzzle::{Category, MAX_SIZE};
use crate::read::document::words::Usage;
use crate::read::error::{Error, Span, quote};
use crate::read::grammar::Node;
use crate::read::lexicon::dictionary::{PERSON, STEP, VERB};
use crate::read::lexicon::token::{Token, Tokens};
use crate::read::text::letters::is_in;

/// What the story's numbers say of the places.
#[derive(Clone, Default)]
pub struct Numbering {
    pub is_numbered: bool,
    pub noun: Option<String>,
    /// A list of the places themselves: "rooms 101 to 107".
    pub places: Option<Category>,
    /// A list that came from a range of days or years.
    pub times: Option<Category>,
}

struct Gatherer<'a> {
    text: &'a str,
    sentences: &'a mut [Sentence],
    scene: &'a mut Scene,
    usage: OnceCell<Usage>,
    /// Some lists were set out, so the story's are mere additions.
    is_set_out: bool,
    numbering: Numbering,
}

/// Adds the story's lists to those that were set out, and settles the size.
pub fn gather(text: &str, sentences: &mut [Sentence], scene: &mut Scene) -> Result<Numbering, Error> {
    let found = candidates(sentences);
    let (is_set_out, numbering) = (!scene.lists.is_empty(), Numbering::default());
    let mut gatherer = Gatherer { text, sentences, scene, usage: OnceCell::new(), is_set_out, numbering };
    let Some(size) = gatherer.size(&found) else { return Ok(gatherer.numbering) };
    let (mut at, mut misfit) = (0, None);
    while at < found.len() {
        let taken = gatherer.take(&found[at..], size)?;
        if taken == 0 && misfit.is_none() {
            misfit = gatherer.misfit(&found[at], size);
        }
        at += taken.max(1);
    }
    let numbering = gatherer.numbering;
    if scene.lists.is_empty() || numbering.is_numbered || told(sentences).any(|own| own.counts_to(size)) {
        scene.houses = Some(size);
    }
    misfit.filter(|misfit| !scene.lists.is_empty() || misfit.1).map_or(Ok(numbering), |misfit| Err(misfit.0))
}

impl Gatherer<'_> {
    /// How many of these items of a run the rest of the text names.
    fn used(&self, items: &[String], span: Span) -> usize {
        let usage = self.usage.get_or_init(|| Usage::of(self.text));
        usage.count(items.iter().map(String::as_str), span.text(self.text))
    }

    /// Whether it is surely meant as values.
    fn is_solid(&self, found: &Candidate) -> bool {
        let is_plain = found.run.shape != Node::Range && !found.numbers_places;
        is_plain && (found.run.count.is_some() || 2 * self.used(&found.run.items, found.span) >= found.len())
    }

    /// Whether a listed value is among its items, or it is said of one: "Ana is in house 1, 2 or 3".
    fn is_known(&self, found: &Candidate) -> bool {
        let (sentence, run) = (&self.sentences[found.sentence], &found.run);
        let is_named = |(at, token): (usize, &Token)| sentence.named[at].is_some() && token.is_content();
        let is_of_one = !run.is_set_off
            && !sentence.has_list
            && sentence.rest().take_while(|own| own.0 < run.words.start).any(is_named);
        // "No two share a pet, a job or a drink" names the lists themselves.
        let is_heading = |item: &&String| self.scene.lists.iter().any(|list| naming::is_called(list, item));
        is_of_one
            || 2 * run.items.iter().filter(is_heading).count() >= run.items.len()
            || run.numbers().is_none() && sentence.named[run.words.clone()].iter().any(Option::is_some)
    }

    fn size(&self, found: &[Candidate]) -> Option<usize> {
        let is_known = |own: &Candidate, earlier: &Candidate| {
            earlier.run.numbers().is_none() && shares(&earlier.run.items, &own.run.items)
        };
        let is_new = |&(at, own): &(usize, &Candidate)| {
            !found[..at].iter().any(|earlier| is_known(own, earlier)) && self.is_solid(own)
        };
        // "Three boys (...) and three girls (...)"
        let is_one_list = |(a, b): &(&&Candidate, &&Candidate)| {
            let end = b.run.label.as_ref().map_or(0, |label| label.start).max(b.run.lead.start);
            let between = &self.sentences[b.sentence].tokens[b.run.lead.start..end];
            let is_joined =
                between.has_word("and") && !between.iter().any(|word| word.is_content() || word.has(VERB));
            let is_alike = a.sentence == b.sentence && a.run.is_of_names() == b.run.is_of_names();
            let is_pair =
                a.len() != b.len() || found.iter().filter(|other| other.len() == a.len()).count() == 2;
            is_alike && is_joined && is_pair && a.run.count.and(b.run.count).is_some()
        };
        let of_story = || {
            let new = found.iter().enumerate().filter(is_new).map(|own| own.1).collect_vec();
            let joined = new.iter().tuple_windows().find(is_one_list).map(|(a, b)| a.len() + b.len());
            size::of_story(self.sentences, &new.iter().map(|found| found.len()).collect_vec()).max(joined)
        };
        let lengths =
            found.iter().filter(|own| own.len() > 2 && own.run.shape != Node::Range).map(Candidate::len);
        let mut counts = told(self.sentences).flat_map(|sentence| &sentence.counts).map(|count| count.number);
        let of_dates = || counts.find(|&size| (0..found.len()).any(|at| dates(&found[at..], size).is_some()));
        let stated = Some(self.scene.size()).filter(|&size| size > 0);
        let told = stated.or_else(of_dates).or_else(of_story);
        told.or_else(|| lengths.duplicates().next()).or_else(|| size::counted(self.sentences))
    }

    /// Takes in the first run, perhaps with some after it, and says how many it took.
    fn take(&mut self, found: &[Candidate], size: usize) -> Result<usize, Error> {
        let (first, run) = (&found[0], &found[0].run);
        let places = size + usize::from(self.sentences.iter().any(|sentence| sentence.says(Node::Vacant)));
        let values = self.sentences[first.sentence].values(run);
        let known =
            values.and_then(|values| values.iter().map(|value| value.category).all_equal_value().ok());
        // The hats may have the colours of the shirts. Flights from some towns to the same towns are left unread.
        let sentence = &self.sentences[first.sentence];
        let label = run.label.clone().filter(|_| !run.is_of_names() && !self.is_set_out);
        let is_second = known.zip(label).is_some_and(|(list, label)| {
            !naming::is_called(&self.scene.lists[list.index()], &written(self.text, &sentence.tokens[label]))
        });
        let is_repeat =
            sentence.runs.iter().any(|own| own.words.end < run.words.start && own.items == run.items);
        let restates = known.is_some() && !is_second && !is_repeat;
        let is_whole =
            first.len() == size && (run.count.is_none_or(|count| count == size) || self.is_set_out);
        let numbers_all = run.numbers().is_some_and(|numbers| numbers.into_iter().eq(1..=places));
        if first.numbers_places && numbers_all && !self.is_known(first) {
            self.numbering.is_numbered = true;
            self.numbering.noun =
                self.numbering.noun.take().or_else(|| place_noun(&self.sentences[first.sentence], run));
            self.sentences[first.sentence].has_scene = true;
        } else if is_whole
            && restates
            && (run.shape != Node::Range || self.scene.lists.iter().any(|list| list.values == run.items))
        {
            self.sentences[first.sentence].has_list = true;
        } else if self.is_known(first) && !is_second || self.scene.lists.len() == MAX_SIZE {
            return Ok(0);
        } else if is_whole && self.is_a_list(first) {
            self.add_whole(first)?;
        } else if let Some(dates) = dates(found, size) {
            self.numbering.times = Some(self.add(["Date"], dates, String::new(), first.span)?);
            found[..2].iter().for_each(|found| self.account_for(found));
            self.sentences[first.sentence].has_list = true;
            return Ok(2);
        } else {
            // Numbers that may not be those of the places could be taken for them.
            self.sentences[first.sentence].says_more |= numbers_all && run.shape == Node::Range;
            return self.parts(found, size).map_or(Ok(0), |parts| self.add_parts(parts, size));
        }
        self.account_for(first);
        Ok(1)
    }

    fn account_for(&mut self, found: &Candidate) {
        let sentence = &mut self.sentences[found.sentence];
        let label = found.run.label.clone().unwrap_or_default();
        let count = sentence.counts.iter().find(|count| count.words == label);
        let count = count.map_or(0..0, |count| count.at..count.at + 1);
        [found.run.words.clone(), label, count].into_iter().for_each(|words| sentence.take(words));
    }

    /// Whether a run of the right length is a new list, and not a turn of phrase.
    fn is_a_list(&self, found: &Candidate) -> bool {
        let (sentence, run) = (&self.sentences[found.sentence], &found.run);
        let (is_of_ages, is_used) =
            (sentence.has_word("aged ages age old"), self.used(&run.items, found.span) > 0);
        let is_announced = run.count.is_some()
            || match run.shape {
                Node::Range => {
                    run.is_set_off || is_of_ages || sentence.says_any(&[Node::Distinct, Node::Sequence])
                }
                Node::Name | Node::Amount => found.len() > 2,
                _ => run.is_set_off || run.label.is_some(),
            };
        let is_stated = run.label.is_some()
            && sentence.tokens[run.lead.clone()].last().has_word("are were (")
            || run.numbers().is_some() && is_of_ages;
        let is_bare_range = run.shape == Node::Range && run.numbers().is_some() && !is_announced;
        let is_added =
            !is_bare_range && is_used || is_stated && sentence.role == Role::Story && found.len() > 2;
        found.numbers_places || if self.is_set_out { is_added } else { is_announced || is_used }
    }

    fn add<'n>(
        &mut self,
        names: impl IntoIterator<Item = &'n str>,
        items: Vec<String>,
        intro: String,
        span: Span,
    ) -> Result<Category, Error> {
        let category = self.scene.add(naming::free(names, &self.scene.lists), items, intro, span)?;
        name_values(self.text, self.sentences, &self.scene.lists);
        Ok(category)
    }

    fn add_whole(&mut self, found: &Candidate) -> Result<(), Error> {
        let (sentence, run) = (&self.sentences[found.sentence], &found.run);
        let noun = place_noun(sentence, run).filter(|_| found.numbers_places);
        let names = noun.iter().cloned().chain(names(sentence, found)).collect_vec();
        let (names, intro) = (names.iter().map(String::as_str), intro(self.text, sentence, run));
        let category = self.add(names, run.items.clone(), intro, found.span)?;
        self.scene.groups.extend(groups::by_sex(category, &run.sexes));
        for (place, item) in run.items.iter().enumerate().filter(|_| run.shape == Node::Amount) {
            if let Some((amount, word)) = item.strip_suffix(')').and_then(|item| item.split_once(" (")) {
                let in_words = word.to_owned() + amount.trim_start_matches(|c: char| c.is_ascii_digit());
                let value = category.value(place);
                self.scene.aliases.extend([(in_words, value), (amount.into(), value)]);
            }
        }
        let numbering = &mut self.numbering;
        if found.numbers_places && numbering.places.is_none() {
            (numbering.places, numbering.is_numbered, numbering.noun) = (Some(category), true, noun);
        } else if run.shape == Node::Range
            && is_in(&self.scene.lists[category.index()].name, "day month year time")
        {
            numbering.times = numbering.times.or(Some(category));
        }
        self.sentences[found.sentence].has_list = true;
        Ok(())
    }

    /// The runs from the first that make up one list between them: "three ballads (...) and two waltzes (...)".
    fn parts<'f>(&self, found: &'f [Candidate], size: usize) -> Option<&'f [Candidate]> {
        let is_a_part = |part: &&Candidate| {
            let sentence = &self.sentences[part.sentence];
            // The numbers in a row are those of its places.
            let is_seated = sentence.says(Node::Lane) && part.run.numbers().is_none();
            let is_named = (part.run.label.is_some() || is_seated) && self.is_solid(part)
                || groups::said(sentence, part.run.words.end).is_some();
            is_named
                && part.run.shape != Node::Range
                && part.run.is_of_names() == found[0].run.is_of_names()
                && !self.is_known(part)
        };
        let mut sum = 0;
        let last = found.iter().take_while(is_a_part).position(|part| {
            sum += part.len();
            sum == size
        })?;
        (last > 0).then(|| &found[..=last])
    }

    /// Their words are left for `groups` and `rows` to account for.
    fn add_parts(&mut self, parts: &[Candidate], size: usize) -> Result<usize, Error> {
        let (first, sentence) = (&parts[0], &self.sentences[parts[0].sentence]);
        let own =
            sentence.counts.iter().filter(|count| count.how == Node::Some).map(|count| sentence.noun(count));
        let whole = self.sentences[..=first.sentence].iter().flat_map(|sentence| {
            sentence.counts.iter().filter(|count| count.number == size).map(|count| sentence.noun(count))
        });
        let noun = own.chain(whole).find(|noun| !noun.has(STEP)).cloned();
        let is_people = first.run.is_of_names() && noun.as_ref().is_none_or(|noun| noun.has(PERSON));
        let names = [is_people.then_some("Name"), noun.as_ref().map(|noun| &*noun.text), Some("Item")];
        let intro = noun
            .as_ref()
            .map_or_else(|| intro(self.text, sentence, &first.run), |noun| noun.text.to_string());
        let items = parts.iter().flat_map(|part| part.run.items.clone()).collect();
        self.add(names.into_iter().flatten(), items, intro, first.span)?;
        parts.iter().for_each(|part| self.sentences[part.sentence].has_list = true);
        Ok(parts.len())
    }

    /// The fault of a run that is meant as a list but has the wrong length, and whether it is one even if the
    /// story has no other list.
    fn misfit(&self, found: &Candidate, size: usize) -> Option<(Error, bool)> {
        let (sentence, run, len) = (&self.sentences[found.sentence], &found.run, found.len());
        let has_rows =
            self.scene.is_in_rows || self.sentences.iter().any(|sentence| sentence.says(Node::Rows));
        if self.is_known(found) || sentence.says(Node::Partial) || found.numbers_places && has_rows {
            return None;
        }
        let is_numbered = found.numbers_places && sentence.says(Node::Numbered);
        if is_numbered && len != size && (run.shape == Node::Range || !self.is_set_out) {
            let cause = format!("{len} places are numbered here, for {size} to fill");
            return Some((unmatched(found.span, cause), true));
        }
        let is_plain = run.is_set_off || len > 2 && (run.shape == Node::Name || sentence.has_word("each"));
        let is_of_days = run.shape == Node::Range && naming::by_form(&found.values()) == Some("Day");
        let is_meant = run.count.is_some() || is_of_days || is_plain && self.is_solid(found);
        match run.count.filter(|&count| count != len && (run.is_set_off || len > 2)) {
            _ if self.is_set_out || !is_meant => None,
            Some(count) => {
                let things = written(self.text, &sentence.tokens[run.label.clone()?]);
                let why = format!("the story counts {count} {things}, but lists {len}");
                Some((Error::at(found.span, why), run.is_set_off))
            }
            None => {
                let values = quote(&found.span.words(self.text));
                let cause = format!("{values} are {len} values, where the puzzle has {size} of each");
                (len != size).then(|| (unmatched(found.span, cause), run.count.is_some()))
            }
        }
    }
}
