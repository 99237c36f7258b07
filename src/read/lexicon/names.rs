//! Finds a puzzle's values in a sentence, however they are spelt.

use compact_str::CompactString;
use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use smallvec::SmallVec;

use super::amount::Amount;
use super::dictionary::{self, Ending, NOUN, PERSON, STEP, TITLE, VERB, sex_of};
use super::inflect::{is_plural_of, other_numbers, root};
use super::token::{Shape, Token, Tokens, tokens_of};
use crate::puzzle::{Category, List, UNNAMED, Value};
use crate::read::error::edits;

/// The most words that English may use to name one value.
pub const MAX_LENGTH: usize = 40;
/// How closely some words name a value, the closest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Exact,
    /// A plural, a singular or a synonym.
    Form,
    /// "Painter" for painting.
    Derived,
    /// "Daniels" for Deb Daniels.
    Part,
    /// A misspelling, or a common noun that ends it.
    Near,
}

#[derive(Clone, Debug)]
pub struct Named {
    pub length: usize,
    pub likeness: Likeness,
    /// There are several where they are in different lists.
    pub values: SmallVec<[Value; 4]>,
}

pub struct Names<'a> {
    lists: &'a [List],
    /// The words of each value, by [`Value::index`].
    spellings: Vec<Vec<Token>>,
    /// Spellings with no spaces, in order.
    keys: Vec<(CompactString, Likeness, Value)>,
    /// For each byte, how many of the keys start with a lower one.
    initials: Vec<usize>,
    /// Each word of each value, as (value, place), by the first byte of the word and of its synonym.
    words: HashMap<u8, Vec<(Value, usize)>>,
}

impl<'a> Names<'a> {
    /// The lists are all of one length.
    pub fn new(lists: &'a [List], aliases: &[(String, Value)]) -> Self {
        let spelling = |name: &String| {
            if name.split(' ').next() == Some(UNNAMED) { Vec::new() } else { tokens_of(name) }
        };
        let spellings = lists.iter().flat_map(|list| &list.values).map(spelling).collect_vec();
        let (mut keys, mut words) =
            (Vec::with_capacity(3 * spellings.len()), HashMap::<_, Vec<_>>::default());
        // A list of bare numbers is found by its amounts, so that "2 houses" names none of them.
        let is_number = |tokens: &Vec<Token>| {
            let is_bare = |(amount, length): (Amount, usize)| amount.unit.is_none() && length == tokens.len();
            tokens.first().is_none_or(|first| {
                (first.shape != Shape::Word || first.entry.count.is_some())
                    && Amount::read(tokens).is_some_and(is_bare)
            })
        };
        for (category, list) in
            spellings.chunks(lists.first().map_or(1, |list| list.values.len())).enumerate()
        {
            if list.iter().all(is_number) {
                continue;
            }
            for (value, tokens) in (0..).map(|place| Category::at(category).value(place)).zip(list) {
                keys.extend(keys_of(tokens).map(|(key, likeness)| (key, likeness, value)));
                for (place, token) in
                    tokens.iter().enumerate().take(MAX_LENGTH).filter(|(_, token)| token.shape == Shape::Word)
                {
                    initials_of(token).for_each(|first| words.entry(first).or_default().push((value, place)));
                }
            }
        }
        for (alias, value) in aliases {
            keys.extend(keys_of(&tokens_of(alias)).map(|(key, _)| (key, Likeness::Form, *value)));
        }
        keys.sort_unstable();
        let mut initials = Vec::with_capacity(257);
        for (at, (key, ..)) in keys.iter().enumerate() {
            initials.resize(usize::from(key.as_bytes()[0]) + 1, at);
        }
        initials.resize(257, keys.len());
        Self { lists, spellings, keys, initials, words }
    }

    fn size(&self) -> usize {
        self.lists.first().map_or(0, |list| list.values.len())
    }

    pub fn spelling(&self, value: Value) -> &[Token] {
        &self.spellings[value.index(self.size())]
    }

    /// The words of each of its values.
    pub fn of_list(&self, list: Category) -> Vec<&[Token]> {
        (0..self.size()).map(|place| self.spelling(list.value(place))).collect()
    }

    /// The longest spelling of a value that the tokens start with, give or take spaces and plurals.
    pub fn spelt(&self, tokens: &[Token], text: &str) -> Option<Named> {
        let initial = usize::from(tokens.first()?.text.bytes().find(|&byte| byte != b'\'')?);
        let mut keys = Some(&self.keys[self.initials[initial]..self.initials[initial + 1]])
            .filter(|keys| !keys.is_empty())?;
        let (mut key, mut found) = (CompactString::default(), None);
        for length in 1..=tokens.len().min(MAX_LENGTH) {
            push_key(&mut key, &tokens[length - 1]);
            keys = &keys[keys.partition_point(|own| own.0.bytes().lt(key.bytes()))..];
            if !keys.first().is_some_and(|own| own.0.starts_with(&*key)) {
                break;
            }
            let words = &tokens[..length];
            let equal = keys.iter().take_while(|own| own.0 == key);
            let fitting = equal.filter(|own| self.fits(words, own.1, own.2));
            found = self.named(length, fitting.map(|own| (own.1, own.2)), words, text).or(found);
        }
        found
    }

    /// Whether words that run together as a value does are really that value: "is a" is not Isa.
    fn fits(&self, words: &[Token], likeness: Likeness, value: Value) -> bool {
        let (own, first) = (self.spelling(value), &words[0]);
        let ends_possessive = |words: &[Token]| words.last().is_some_and(|last| last.text == "'s");
        let is_common = first.entry.word.is_some() || first.has(VERB);
        match words {
            _ if own.is_empty() => true,
            _ if ends_possessive(words) && !ends_possessive(own) => false,
            _ if words.len() > own.len() && words.iter().any(|word| word.is_closed() && !word.is_glued) => {
                false
            }
            [_] if first.text.len() == 1 && !first.is_capital => !own[0].is_capital,
            [_] if likeness == Likeness::Form && is_common && !first.is_capital => {
                !first.is_closed() && (first.has(NOUN) || is_plural_of(&first.text, &own[own.len() - 1].text))
            }
            [_] if own[0].is_capital && !first.is_capital => {
                first.entry.word.is_none() || first.has(NOUN) && !first.has(dictionary::RELATES)
            }
            _ => true,
        }
    }

    /// Keeps the closest of the values. Of two in one list, only a spelling to the letter picks one.
    fn named(
        &self,
        length: usize,
        found: impl Iterator<Item = (Likeness, Value)>,
        words: &[Token],
        text: &str,
    ) -> Option<Named> {
        // A plural in one list and a singular in another are as good as each other.
        let mut found: SmallVec<[_; 4]> = found.collect();
        let likeness = found.iter().map(|found| found.0).min()?;
        found.retain(|found| found.0 <= likeness.max(Likeness::Form));
        let mut values: SmallVec<_> = found.iter().map(|found| found.1).collect();
        values.sort_unstable();
        values.dedup();
        // They are in order, so those of one list stand together.
        let is_one_a_list =
            |values: &[Value]| values.windows(2).all(|pair| pair[0].category != pair[1].category);
        if !is_one_a_list(&values) {
            let written = words[0].span.to(words[length - 1].span).text(text);
            let is_exact = |value: &Value| found.contains(&(Likeness::Exact, *value));
            let is_literal =
                |value: &Value| self.lists[value.category.index()].values[value.place()] == written;
            for test in [&is_exact as &dyn Fn(&Value) -> bool, &is_literal] {
                let has_rival = |value: &Value| {
                    values.iter().any(|other| other.category == value.category && other != value)
                };
                values = values.iter().copied().filter(|value| test(value) || !has_rival(value)).collect();
            }
        }
        let is_clear = !values.is_empty() && is_one_a_list(&values);
        is_clear.then_some(Named { length, likeness, values })
    }

    /// A value that the tokens from `at` name in other words, in part, or with a slip. The puzzle's `story`
    /// has the roots of words that it uses for other things.
    pub fn resembled(
        &self,
        tokens: &[Token],
        at: usize,
        story: &HashSet<CompactString>,
        text: &str,
    ) -> Option<Named> {
        let (first, rest) = (&tokens[at], &tokens[at..]);
        if first.shape != Shape::Word || first.is_closed() || first.has(dictionary::RELATES) {
            return None;
        }
        let candidates = initials_of(first).filter_map(|byte| self.words.get(&byte)).flatten();
        let found = candidates.filter_map(|&(value, place)| {
            let own = self.spelling(value);
            let alike: SmallVec<[_; 8]> =
                own[place..].iter().zip(rest).map_while(|(own, word)| likeness(own, word)).collect();
            let (length, worst) = (alike.len(), *alike.iter().max()?);
            let is_supported = alike.iter().any(|&one| one <= Likeness::Form);
            let is_whole = length == own.len();
            let is_sound = match worst {
                _ if length > 1 && is_supported => true,
                Likeness::Near => {
                    first.is_unknown()
                        && first.entry.traits == 0
                        && length == 1
                        && !story.contains(first.root())
                }
                Likeness::Derived => !story.contains(first.root()),
                _ => true,
            };
            if is_whole {
                return is_sound.then_some((length, worst.max(Likeness::Form), value));
            }
            // "Video games" are not "board games".
            let is_modifier =
                |token: &Token| token.shape == Shape::Word && !token.is_closed() && !token.has(VERB | TITLE);
            let is_other = tokens[..at].last().is_some_and(|last| {
                is_modifier(last) && !last.has(PERSON) && (place > 0 || last.is_capital && at > 1)
            });
            let is_telling = |(own, word): (&Token, &Token)| {
                let is_name = own.is_capital && word.is_capital;
                own.shape == Shape::Word
                    && own.entry.word.is_none()
                    && own.text.len() > 2
                    && !own.has(TITLE)
                    && (is_name || !word.has(NOUN) && !story.contains(word.root()))
                    && (is_name || !own.is_capital || word.is_unknown())
                    && own.entry.unit.is_none()
                    && self.is_only_in(own, value)
            };
            let is_part =
                is_sound && !is_other && own[place..place + length].iter().zip(rest).any(is_telling);
            // "The store" may be the corner store, though it is a word like any other.
            let is_last = worst == Likeness::Exact && place + 1 == own.len() && !first.has(PERSON | STEP);
            let is_alone = tokens[..at].last().has_word("the")
                && rest
                    .get(1)
                    .is_none_or(|next| next.shape == Shape::Sign || next.is_plural() && !next.has(NOUN));
            let is_cut_short =
                is_last && is_alone && !story.contains(first.root()) && self.is_only_in(first, value);
            let likeness = if is_part { Likeness::Part } else { Likeness::Near };
            (is_part || is_cut_short).then_some((length, worst.max(likeness), value))
        });
        let longest = found.max_set_by_key(|found| found.0);
        let length = longest.first()?.0;
        self.named(length, longest.into_iter().map(|found| (found.1, found.2)), rest, text)
    }

    /// The values of one list that share a capitalised word: "Green" in Green & Gold and in Green & White.
    pub fn sharing(&self, word: &Token) -> Vec<Value> {
        let others = self.with_initial_of(word);
        let values = others
            .filter(|&&(value, place)| self.spelling(value)[place].text == word.text)
            .map(|found| found.0)
            .dedup()
            .collect_vec();
        let is_shared = word.is_capital
            && (2..self.size()).contains(&values.len())
            && values.iter().map(|value| value.category).all_equal();
        if is_shared && !word.has(TITLE) { values } else { Vec::new() }
    }

    /// The words of values that may be this one, going by its first byte.
    fn with_initial_of(&self, word: &Token) -> impl Iterator<Item = &(Value, usize)> {
        word.text.bytes().next().and_then(|byte| self.words.get(&byte)).into_iter().flatten()
    }

    pub fn is_only_in(&self, word: &Token, value: Value) -> bool {
        let others = self.with_initial_of(word);
        others
            .filter(|other| other.0 != value)
            .all(|&(other, place)| self.spelling(other)[place].root() != word.root())
    }
}

/// How closely a word names one of a value's own.
pub fn likeness(own: &Token, word: &Token) -> Option<Likeness> {
    let (a, b) = (&*own.text, &*word.text);
    let is_derived = || {
        let has_suffix = |token: &Token| {
            // A ladder is no lad, nor a corner corn.
            let is_doer = || token.has(PERSON) || !token.has(NOUN) && !dictionary::is_thing(&token.text);
            token.entry.ending != Ending::None
                || token.text.ends_with("er") && is_doer()
                || token.text.ends_with("ist")
        };
        // Two names are not forms of each other, nor is Mark named by "marked".
        let is_name = own.is_capital
            && (own.is_unknown() || sex_of(a) != 0)
            && if word.is_capital { word.is_unknown() && !b.ends_with("ist") } else { word.has(VERB) };
        (root(a) == root(b) || root(root(a)) == root(b) || own.root() == word.root())
            && (has_suffix(word) || has_suffix(own))
            && !is_name
    };
    let is_near = || {
        // A slip brings in one letter at most, and takes out one.
        let letters = |word: &str| word.chars().fold(0_u32, |all, letter| all | 1 << (letter as u32 % 32));
        let (least, slips) = (a.len().min(b.len()), if b.len() >= 8 { 2 } else { 1 });
        least >= if word.is_capital { 3 } else { 5 }
            && a.len().abs_diff(b.len()) <= slips
            && (letters(a) ^ letters(b)).count_ones() as usize <= 2 * slips
            && edits(a, b) <= slips
    };
    match () {
        () if a == b => Some(Likeness::Exact),
        () if own.shape != Shape::Word || word.shape != Shape::Word || word.is_closed() => None,
        () if is_plural_of(a, b) || is_plural_of(b, a) => Some(Likeness::Form),
        () if word.is("person people") => None,
        () if own.synonym() == word.synonym() => {
            (word.is_capital || !word.has(VERB)).then_some(Likeness::Form)
        }
        () if a.get(..2) == b.get(..2) && is_derived()
            || word.entry.ending == Ending::Past && is_derived() =>
        {
            Some(Likeness::Derived)
        }
        () => is_near().then_some(Likeness::Near),
    }
}

fn initials_of(word: &Token) -> impl Iterator<Item = u8> {
    [&*word.text, word.synonym()].into_iter().filter_map(|word| word.bytes().next()).dedup()
}

/// Two numbers in a row stay apart.
fn push_key(key: &mut CompactString, token: &Token) {
    if token.shape != Shape::Word && key.ends_with(|c: char| c.is_ascii_digit()) {
        *key += " ";
    }
    key.extend(token.text.split('\''));
}

/// A value's own spelling, its plural or singular, and its synonyms.
fn keys_of(tokens: &[Token]) -> impl Iterator<Item = (CompactString, Likeness)> {
    let mut key = CompactString::default();
    tokens.iter().for_each(|token| push_key(&mut key, token));
    let mut forms = SmallVec::<[_; 4]>::new();
    if key.len() > 1 && tokens.last().is_some_and(|last| last.shape == Shape::Word) {
        forms.extend(other_numbers(&key));
        let phrase = || {
            dictionary::listed(&tokens.iter().map(|token| &token.text).join("_")).map(|entry| entry.synonyms)
        };
        let synonyms = if let [only] = tokens { Some(only.entry.synonyms) } else { phrase() };
        forms.extend(
            synonyms.unwrap_or("").split_ascii_whitespace().map(|synonym| synonym.split(['_']).collect()),
        );
    }
    let own = (!key.is_empty()).then_some((key, Likeness::Exact));
    // A team of horses is "the horses".
    let content = match tokens {
        [_, of, last] if of.is("of") && !last.is_capital => Some((last.text.clone(), Likeness::Part)),
        _ => None,
    };
    own.into_iter().chain(forms.into_iter().map(|form| (form, Likeness::Form))).chain(content)
}
