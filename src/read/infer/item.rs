//! Gathers the mentions of each value, and weighs how likely two values are to share a list.

use itertools::Itertools;

use super::amount::{Amount, YEAR};
use super::mention::{Cue, Mention};
use super::words::{Kinds, WORDS, key};
use crate::puzzle::{Category, List, Value};
use crate::read::text::letters::is_in;

/// The least affinity that puts two values in one list.
pub const LINKED: i32 = 4;

const INSTITUTIONS: &str = "school academy college university elementary high hospital hotel";

/// An item keeps no more cues or mentions than this, so that the time is linear in the text.
const MAX_KEPT: usize = 24;

/// One value, with all that its mentions say of it.
#[derive(Debug, Default)]
pub struct Item {
    pub mentions: Vec<Mention>,
    pub key: String,
    pub cues: Vec<Cue>,
    pub kinds: Kinds,
    pub hints: Kinds,
    pub amount: Option<Amount>,
    /// Its place in a declared list.
    pub known: Option<Value>,
}

/// An item for each declared value, and then one for each other value. `None` if there are more than `limit`.
pub fn items(text: &str, mentions: Vec<Mention>, known: &[List], limit: usize) -> Option<Vec<Item>> {
    let mut items = Vec::new();
    let mut parts = Vec::new();
    for (category, list) in known.iter().enumerate() {
        for (place, name) in list.values.iter().enumerate() {
            let (key, known) = (key(name), Some(Category::at(category).value(place)));
            let hints = WORDS.noun(&super::words::key(&list.name));
            items.push(Item { kinds: WORDS.member(&key), key, hints, known, ..Item::default() });
            parts.push(significant(name));
        }
    }
    // Those with a noun go first, so that "orange juice" and "orange hat" are apart before "orange" comes.
    for mention in mentions
        .into_iter()
        .sorted_by_key(|mention| (mention.is_optional, heads(&mention.cues).next().is_none()))
    {
        let words = significant(mention.span.text(text));
        let declared = items
            .iter()
            .take(parts.len())
            .position(|item| item.key == mention.key)
            .or_else(|| parts.iter().position(|parts| parts.iter().any(|part| words.contains(part))));
        let same = items.iter().positions(|item| item.known.is_none() && item.is_named_by(text, &mention));
        let shared = |&at: &usize| items[at].cues.iter().filter(|cue| mention.cues.contains(cue)).count();
        let at = declared.or(same.max_by_key(shared)).unwrap_or_else(|| {
            items.push(Item { key: mention.usual.clone(), ..Item::default() });
            items.len() - 1
        });
        items[at].add(mention);
        if items.len() > limit + parts.len() {
            return None;
        }
    }
    // Asia is another way to say China, if no other place in Asia is named.
    for at in (parts.len()..items.len()).rev() {
        let is_inside = |item: &Item| {
            item.mentions.first().is_some_and(|first| WORDS.is_inside(&first.key, &items[at].mentions[0].key))
                && item.cues.iter().any(|cue| items[at].cues.contains(cue) && *cue != Cue::Bare)
        };
        let inside = items.iter().positions(is_inside).collect_vec();
        if let [inside] = inside[..] {
            let mentions = std::mem::take(&mut items[at].mentions);
            mentions.into_iter().for_each(|mention| items[inside].add(mention));
            items.remove(at);
        }
    }
    // A noun that follows just one value is a part of it: "Bumper cars".
    let counts = items.iter().flat_map(|item| heads(&item.cues)).cloned().counts();
    for item in items.iter_mut().filter(|item| item.kinds == 0 && item.known.is_none()) {
        let own = item.mentions.iter().filter(|mention| mention.is_capital);
        let own = own.filter_map(|mention| mention.tail.clone()).next();
        if let Some((_, noun)) = own.filter(|(_, noun)| counts.get(noun) == Some(&1)) {
            item.cues.retain(|cue| *cue != Cue::Head(noun.clone()));
        }
    }
    items.iter_mut().for_each(Item::narrow);
    Some(items)
}

/// The starts of a name's words, which "Ethiopia" and "Ethiopian" share.
fn significant(name: &str) -> Vec<String> {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let words = words.filter(|word| WORDS.class(&word.to_lowercase()).is_none()).map(key);
    let start = |word: &str| match word.find(|c: char| !c.is_ascii_digit()) {
        Some(0) => WORDS.usual(word).chars().take(6).collect(),
        digits => word[..digits.unwrap_or(word.len())].to_owned(),
    };
    words.map(|word| start(&word)).collect()
}

pub fn heads(cues: &[Cue]) -> impl Iterator<Item = &String> + Clone {
    cues.iter().filter_map(|cue| if let Cue::Head(head) = cue { Some(head) } else { None })
}

fn have_other_heads(a: &[Cue], b: &[Cue]) -> bool {
    let kinds = |cues| heads(cues).fold(0, |kinds, head| kinds | WORDS.noun(head));
    heads(a).next().is_some()
        && heads(b).next().is_some()
        && !heads(a).any(|head| heads(b).contains(head))
        && kinds(a) & kinds(b) & !WORDS.kind("Food Genre") == 0
}

impl Item {
    fn is_named_by(&self, text: &str, mention: &Mention) -> bool {
        let first = &self.mentions[0];
        let whole =
            |mention: &Mention| mention.tail.as_ref().map(|(_, tail)| format!("{}{tail}", mention.key));
        if self.key != mention.usual {
            let is_gerund = |long: &str, short: &str| {
                long.strip_suffix("ing")
                    .is_some_and(|root| root.len() > 2 && root == short.trim_end_matches('e'))
            };
            // "New tires" are tires, but green tea is not tea.
            let ends_with = |long: &Mention, short: &Mention| {
                let words = long.span.text(text).split_once(' ');
                !long.is_capital
                    && long.amount.is_none()
                    && long.kinds == 0
                    && words
                        .is_some_and(|(first, rest)| key(rest) == short.key && WORDS.member(&key(first)) == 0)
            };
            // Oakwood School is Oakwood.
            let is_full_name = |long: &Mention, short: &Mention| {
                let words = long.span.text(text).rsplit_once(' ');
                words.is_some_and(|(name, noun)| key(name) == short.key && is_in(noun, INSTITUTIONS))
            };
            return is_full_name(first, mention)
                || is_full_name(mention, first)
                || ends_with(first, mention)
                || ends_with(mention, first)
                || (is_gerund(&self.key, &mention.key) || is_gerund(&mention.key, &self.key))
                    && self.kinds & mention.kinds != 0
                || whole(mention).is_some_and(|whole| whole == self.key)
                || whole(first).is_some_and(|whole| whole == mention.key);
        }
        match (&self.amount, &mention.amount) {
            (Some(a), Some(b)) if a.unit.is_empty() || b.unit.is_empty() => {
                a.unit == b.unit && !have_other_heads(&self.cues, &mention.cues)
                    || mention.cues.iter().any(|cue| self.cues.contains(cue))
            }
            (Some(a), Some(b)) => a.unit == b.unit,
            (None, None) if self.cues.contains(&Cue::Bare) && mention.cues.contains(&Cue::Bare) => {
                // Robert is not Roberts.
                self.mentions
                    .iter()
                    .any(|other| other.span.text(text).eq_ignore_ascii_case(mention.span.text(text)))
            }
            (None, None) => {
                let is_worn = |cues: &[Cue]| {
                    cues.contains(&Cue::Verb("wear".into())) || cues.contains(&Cue::Beside("house".into()))
                };
                // The Italian need not drink the Italian wine.
                let is_native = |cues: &[Cue]| {
                    cues.iter().any(|cue| *cue == Cue::Titled || *cue == Cue::Beside("person".into()))
                };
                let is_made = |cues: &[Cue]| {
                    cues.iter().any(|cue| {
                        matches!(cue, Cue::Head(_) | Cue::Verb(_)) && *cue != Cue::Verb("come".into())
                    })
                };
                let is_other_sense = mention.kinds & WORDS.kind("Nationality") != 0
                    && (is_native(&self.cues) && is_made(&mention.cues)
                        || is_made(&self.cues) && is_native(&mention.cues));
                let is_taken = |hints: Kinds| hints & WORDS.kind("Drink Food Fruit") != 0;
                // Nor was April married in April.
                let names = WORDS.kind("Woman Man Surname");
                let is_namesake = self.cues.contains(&Cue::Bare) != mention.cues.contains(&Cue::Bare)
                    && (self.kinds | mention.kinds) & names != 0
                    && mention.kinds & WORDS.kind("Month Place Plant Gem Season Color") != 0
                    && !self.cues.iter().chain(&mention.cues).contains(&Cue::Kin);
                !(have_other_heads(&self.cues, &mention.cues)
                    || is_other_sense
                    || is_namesake
                    || is_worn(&self.cues) && is_taken(mention.hints)
                    || is_worn(&mention.cues) && is_taken(self.hints))
            }
            _ => false,
        }
    }

    fn add(&mut self, mention: Mention) {
        for cue in &mention.cues {
            if !self.cues.contains(cue) && self.cues.len() < MAX_KEPT {
                self.cues.push(cue.clone());
            }
        }
        self.kinds |= mention.kinds;
        self.hints |= mention.hints;
        if self.amount.as_ref().is_none_or(|amount| amount.unit.is_empty()) {
            self.amount.clone_from(&mention.amount);
        }
        if self.mentions.len() < MAX_KEPT {
            self.mentions.push(mention);
        }
    }

    /// Keeps the kinds that fit how the word is used: Rose on its own is a woman, and "grows roses" is not.
    fn narrow(&mut self) {
        let names = WORDS.kind("Woman Man Surname");
        let is_bare = self.cues.contains(&Cue::Bare);
        if self.kinds & self.hints != 0 {
            self.kinds &= self.hints;
        } else if (is_bare || self.cues.contains(&Cue::Kin)) && self.kinds & names != 0 {
            self.kinds &= names;
        } else if is_bare && self.cues.len() == 1 && self.kinds & WORDS.kind("Month Day Place") == 0 {
            self.kinds = 0;
        } else if self.known.is_none() {
            let is_family = self.cues.iter().all(|cue| matches!(cue, Cue::Titled | Cue::Beside(_)));
            // A name that a verb takes is a pet's, perhaps, and is like other such names alone.
            self.hints |= if self.kinds != 0 && self.kinds & !names == 0 && !is_family {
                WORDS.kind("Name")
            } else {
                0
            };
            self.kinds &= if is_family { !WORDS.kind("Woman Man") } else { !names };
        }
        if is_bare && self.kinds & names == 0 && self.cues.len() > 1 {
            self.cues.retain(|cue| *cue != Cue::Bare);
        }
        if self.kinds == 0 && self.cues.contains(&Cue::Titled) {
            let ends = |endings: &[&str]| endings.iter().any(|ending| self.key.ends_with(ending));
            self.hints |= if ends(&["er", "or", "ist", "ician"]) {
                WORDS.kind("Job")
            } else if ends(&["an", "ish", "ese"]) {
                WORDS.kind("Nationality")
            } else {
                0
            };
        }
        for (kinds, wider) in [
            ("Sport Toy Exercise Dance Game", "Hobby"),
            ("Fruit Vegetable", "Food"),
            ("Cocktail Wine", "Drink"),
        ] {
            if self.kinds & WORDS.kind(kinds) != 0 {
                self.hints |= WORDS.kind(wider);
            }
        }
    }

    /// Whether, if it is like no other value, it only sets the scene: "in 2020", "on stage".
    pub fn is_setting(&self) -> bool {
        self.amount.as_ref().is_some_and(|amount| amount.unit == YEAR)
            || self.mentions.iter().all(|mention| mention.is_unknown() && mention.is_after_preposition)
    }

    fn has_tail(&self) -> bool {
        self.mentions.first().is_some_and(|mention| mention.tail.is_some())
            && heads(&self.cues).next().is_some()
    }

    pub fn is_example(&self) -> bool {
        self.mentions.iter().any(|mention| mention.is_example)
    }

    pub fn is_capital(&self) -> bool {
        self.mentions.iter().any(|mention| mention.is_capital)
    }

    pub fn is_optional(&self) -> bool {
        self.known.is_none() && self.mentions.iter().all(|mention| mention.is_optional)
    }

    /// The mention that spells it: the first, but a sure one before any other.
    pub fn first(&self) -> Option<&Mention> {
        let is_region =
            |region: &Mention| self.mentions.iter().any(|place| WORDS.is_inside(&place.key, &region.key));
        self.mentions
            .iter()
            .min_by_key(|mention| (is_region(mention), mention.is_loose(), mention.span.start))
    }

    /// Whether a clue says that one person has both.
    pub fn meets(&self, other: &Self) -> bool {
        // "Ana thanked Ben" speaks of two people.
        let are_people = |item: &Self| item.cues.contains(&Cue::Bare);
        let people = |item: &Self| {
            item.mentions
                .iter()
                .filter(|mention| mention.is_of_subject)
                .map(|mention| mention.sentence)
                .collect_vec()
        };
        let others = people(other);
        !(are_people(self) && are_people(other)) && people(self).iter().any(|person| others.contains(person))
    }

    pub fn affinity(&self, other: &Self) -> i32 {
        let shared = self.cues.iter().filter(|cue| other.cues.contains(cue));
        // Nouns, verbs and frames each count once.
        let mut best = [0; 3];
        for cue in shared {
            let (sort, weight) = match cue {
                Cue::Head(_) => (0, 8),
                Cue::Beside(_) => (0, 4),
                Cue::Verb(_) | Cue::Bare => (1, 6),
                Cue::LooseVerb(_) | Cue::Titled => (1, 4),
                Cue::Frame(..) => (2, 2),
                Cue::Kin => (2, 0),
            };
            best[sort] = best[sort].max(weight);
        }
        let cues: i32 = best.iter().sum();
        match (&self.amount, &other.amount) {
            (Some(a), Some(b)) if a.unit == b.unit => {
                // The ages of cats are not those of their owners.
                let is_far = a.size.min(b.size).scaled(4, 1).is_some_and(|bound| bound < a.size.max(b.size));
                return cues + if a.unit.is_empty() { 2 } else { 10 - 4 * i32::from(is_far) };
            }
            (Some(a), Some(b)) if a.unit.is_empty() || b.unit.is_empty() => return cues - 2,
            (Some(a), Some(b)) if a.minutes().and(b.minutes()).is_some() => return cues + 1,
            (None, None) => {}
            _ => return -40,
        }
        let names = WORDS.kind("Woman Man");
        let kinds = if self.kinds & other.kinds != 0 {
            6
        } else if [self.kinds, other.kinds]
            .into_iter()
            .any(|kinds| kinds != 0 && kinds & !WORDS.kind("Day Month") == 0)
        {
            // "dances on Monday" is not "dances the tango".
            -8
        } else if (self.kinds | self.hints) & (other.kinds | other.hints) != 0 {
            // A shared verb has been counted already.
            if best[1] == 6 && self.kinds != 0 && other.kinds != 0 { 0 } else { 4 }
        } else if self.kinds & names != 0 && other.kinds & names != 0 {
            1
        } else if self.kinds != 0 && other.kinds != 0 {
            -4
        } else if (self.kinds | other.kinds) & WORDS.kind("Color Nationality Month Day Sign") != 0
            && best[0] < 8
        {
            // Nearly every word of these kinds is known.
            -3
        } else if best[1] < 6 && self.has_tail() != other.has_tail() {
            // "has a raven" is not "has the oak wand".
            -3
        } else {
            i32::from(self.kinds == other.kinds && cues > 0)
        };
        cues + kinds - if have_other_heads(&self.cues, &other.cues) { 12 } else { 0 }
    }
}
