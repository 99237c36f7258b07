//! The lists that a story promises but does not give: "each bought a different thing (one was a lamp)".

use itertools::Itertools;

use super::group::Group;
use super::item::Item;
use super::mention::{Cue, Mention};
use super::scan;
use super::token::Token;
use super::usage::Usage;
use super::words::{Class, Kinds, WORDS, key};
use crate::puzzle::List;
use crate::read::document::words::is_in;
use crate::read::error::Span;

/// Words of the story that give one value of a list.
pub struct Example<'t> {
    pub words: &'t [Token],
    /// What leads up to them in their sentence.
    pub before: &'t [Token],
}

impl Example<'_> {
    pub fn span(&self) -> Span {
        self.words[0].span.to(self.words[self.words.len() - 1].span)
    }

    /// The value, unless the words say more than that somebody has it.
    pub fn mention(&self, usage: &Usage, text: &str) -> Option<Mention> {
        let found = scan::mentions(usage, text, self.words).pop()?;
        let noun = promised_nouns(self.before).last();
        let hints = noun.map_or(0, |(_, noun)| WORDS.noun(&noun.stem));
        Some(Mention { cues: Vec::new(), hints, is_example: true, is_of_subject: false, ..found })
    }
}

/// "(one was a lamp)", "one of them Malta", "One surname is Reed".
pub fn examples(story: &[Vec<Token>]) -> Vec<Example<'_>> {
    let mut found = Vec::new();
    for sentence in story {
        for at in sentence.iter().positions(|token| token.is("one")) {
            let (before, rest) = sentence.split_at(at);
            let words = &rest[..rest.iter().position(|token| token.is(", ; ( )")).unwrap_or(rest.len())];
            let says_more = |token: &Token| {
                matches!(token.class, Class::Relation | Class::General | Class::Place)
                    && !token.is("first last")
                    || token.is_owner
                    || token.is("not")
            };
            let has_link = words.iter().any(|token| matches!(token.class, Class::Be | Class::Verb))
                || words.get(2).is_some_and(|them| them.is("them"));
            if before.last().is_none_or(|last| last.is("( , and"))
                && (3..=7).contains(&words.len())
                && has_link
                && words[words.len() - 1].is_noun()
                && !words.iter().any(says_more)
            {
                found.push(Example { words, before });
            }
        }
    }
    found
}

/// The noun after each "different", with the place of that word.
fn promised_nouns(sentence: &[Token]) -> impl Iterator<Item = (usize, &Token)> {
    sentence.iter().positions(|token| token.is("different")).filter_map(|at| {
        let is_lead = |token: &&Token| token.class == Class::Filler || token.is("of");
        let nouns = sentence[at + 1..].iter().skip_while(is_lead);
        let nouns =
            nouns.take_while(|token| (token.class == Class::Content || token.is_tied) && !token.is_owner);
        Some((at, nouns.filter(|token| token.class == Class::Content).last()?))
    })
}

/// The nouns for the lists that are promised and not known. An example with no noun is a "thing".
pub fn open(story: &[Vec<Token>], known: &[List]) -> Vec<String> {
    let values = known.iter().flat_map(|list| &list.values);
    let starts = values.filter_map(|value| value.split(' ').next()).map(key).collect_vec();
    let is_known = |token: &Token| starts.contains(&token.stem);
    let mut found = Vec::new();
    for sentence in story {
        for (at, noun) in promised_nouns(sentence) {
            let mut own = sentence[at + 1..].iter().take_while(|token| !token.is("different"));
            if !own.any(is_known) && known.iter().all(|list| key(&list.name) != noun.stem) {
                found.push(noun.stem.clone());
            }
        }
    }
    let is_loose = |example: &Example| {
        promised_nouns(example.before).last().is_none_or(|(_, noun)| !found.contains(&noun.stem))
            && !example.words[1..].iter().any(|word| word.is_capital || is_known(word))
    };
    if examples(story).iter().any(is_loose) {
        found.push("thing".into());
    }
    found.into_iter().unique().collect()
}

/// Makes the last of the `promised` lists from the values that are `left` over, or gives its example a place.
pub fn keep(items: &[Item], lists: &mut Vec<Group>, left: &[usize], promised: &[String], size: usize) {
    let is_new = |list: &Group| items[list[0]].known.is_none() && !items[list[0]].cues.contains(&Cue::Bare);
    let example = left.iter().filter(|&&at| items[at].is_example()).exactly_one().ok();
    match (promised.len().checked_sub(lists.iter().filter(|list| is_new(list)).count()), promised.last()) {
        (Some(1), Some(noun)) => lists.extend(choose(items, left, noun, size)),
        (Some(0), Some(_)) => {
            if let Ok(list) = lists.iter_mut().filter(|list| is_new(list) && list.len() < size).exactly_one()
            {
                // Else it is the only one that is written as the rest are: "Sicily", "the borscht".
                let is_alike = |&&at: &&usize| match list.iter().all(|&own| items[own].is_capital()) {
                    true => items[at].is_capital() && !items[at].cues.contains(&Cue::Bare),
                    false => !items[at].is_capital() && items[at].cues == [Cue::Titled],
                };
                let last = example.or(left.iter().filter(is_alike).exactly_one().ok());
                list.extend(last);
            }
        }
        _ => {}
    }
}

/// The values that stand out from the rest, if just enough do.
fn choose(items: &[Item], left: &[usize], noun: &str, size: usize) -> Option<Group> {
    let is_thing = |item: &Item| {
        item.amount.is_none()
            && !item.is_optional()
            && !item.cues.contains(&Cue::Bare)
            && item.key != noun
            && !is_in(&item.key, "time minute hour day week month year")
    };
    let left = left.iter().copied().filter(|&at| is_thing(&items[at])).collect_vec();
    let score = |&at: &usize| {
        let item = &items[at];
        let others = left.iter().filter(|&&other| other != at).map(|&other| &items[other]);
        let kinds: Kinds =
            others.clone().fold(WORDS.noun(noun), |kinds, other| kinds | other.kinds | other.hints);
        let is_shared =
            |cue: &Cue| matches!(cue, Cue::Verb(_)) && others.clone().any(|other| other.cues.contains(cue));
        let signs = [
            (item.is_example(), 9),
            ((item.kinds | item.hints) & kinds != 0, 2),
            (item.mentions.iter().any(|mention| mention.has_article), 2),
            (item.cues.iter().any(is_shared), 1),
            (item.kinds != 0, 1),
            (item.mentions.len() > 1, 1),
        ];
        signs.into_iter().filter(|sign| sign.0).map(|sign| sign.1).sum::<i32>()
    };
    let ranked =
        left.iter().map(|at| (-score(at), *at)).filter(|(score, _)| *score < 0).sorted().collect_vec();
    let is_clear = ranked.get(size).is_none_or(|next| next.0 > ranked[size - 1].0);
    (ranked.len() >= size && is_clear).then(|| ranked[..size].iter().map(|&(_, at)| at).sorted().collect())
}
