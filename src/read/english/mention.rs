//! Finds the mentions of values, which are not always spelt as listed.

use std::ops::Range;

use itertools::Itertools;

use super::token::{Numeral, Token, lower_case, tokens};
use super::units::{Unit, multiplier};
use super::vocabulary::{Class, Ending, is_in, is_same_noun, root};
use super::words::{HEADING_FILLER, JOB, NAME, NATIONALITY, TOPICS, Topic};
use crate::puzzle::{Category, Puzzle, Value};
use crate::read::Span;

/// The text of a puzzle's lists, for tokens to borrow.
pub struct Spellings {
    text: String,
    lower: String,
    /// For each category: its name, the heading that it had, and then its values.
    spans: Vec<Vec<Span>>,
}

impl Spellings {
    pub fn new(puzzle: &Puzzle, headings: &[&str]) -> Self {
        let mut text = String::new();
        let mut add = |words: &str| {
            text.push('\n');
            text.push_str(words);
            Span::new(text.len() - words.len(), text.len())
        };
        let spans = puzzle.lists.iter().zip(headings).map(|(list, heading)| {
            [list.name.as_str(), heading]
                .into_iter()
                .chain(list.values.iter().map(String::as_str))
                .map(&mut add)
                .collect()
        });
        Self { spans: spans.collect(), lower: lower_case(&text), text }
    }

    fn tokens(&self, span: Span) -> Vec<Token<'_>> {
        tokens(&self.text, &self.lower, span)
    }
}

/// What a category's heading says about it.
pub struct Heading<'a> {
    pub name: Vec<Token<'a>>,
    /// The nouns of the heading as it was written.
    pub nouns: Vec<Token<'a>>,
    /// The verb of the heading as it was written: "The people keep animals".
    verb: Option<&'a str>,
    pub topics: Vec<&'static Topic>,
}

impl<'a> Heading<'a> {
    pub fn new(name: Vec<Token<'a>>, mut nouns: Vec<Token<'a>>) -> Self {
        let verb = nouns.iter().find_map(sense);
        nouns.retain(|token| !token.is_grammar() && !token.is_verb() && !is_in(token.lemma, HEADING_FILLER));
        let names = |topic: &&Topic| {
            let is_named = |word: &str| is_in(word, topic.headings);
            name.iter().any(|token| {
                is_named(token.synonym)
                    || token.ending == Ending::S
                        && (is_named(token.lemma) || is_named(&token.word[..token.word.len() - 1]))
            })
        };
        Self { topics: TOPICS.iter().filter(names).collect(), name, nouns, verb }
    }

    pub fn is(&self, topic: &str) -> bool {
        self.topics.iter().any(|listed| listed.name == topic)
    }

    pub fn in_name(&self, token: &Token) -> bool {
        self.name.iter().any(|word| !word.is_grammar() && is_akin(word, token))
    }

    pub fn has(&self, token: &Token) -> bool {
        self.in_name(token) || self.nouns.iter().any(|word| is_akin(word, token))
    }

    /// Whether its values are people's own names.
    pub fn names_people(&self) -> bool {
        let is_person = |token: &Token| matches!(token.class, Class::Person | Class::Kin);
        self.is(NAME) || self.name.last().is_some_and(is_person)
    }

    /// Whether its values stand for people after "the".
    pub fn describes_people(&self) -> bool {
        self.is(NATIONALITY) || self.is(JOB)
    }

    /// Whether the words have the heading's own verb.
    pub fn shares_verb(&self, words: &[&Token]) -> bool {
        self.verb.is_some() && words.iter().any(|word| sense(word) == self.verb)
    }

    /// How strongly the words point to this category.
    pub fn pull(&self, words: &[&Token]) -> usize {
        let named = self
            .name
            .iter()
            .filter(|name| !name.is_grammar() && words.iter().any(|word| is_akin(name, word)))
            .count();
        let noun = words.iter().any(|word| self.nouns.iter().any(|noun| is_akin(noun, word)));
        let is_cue = |word: &&Token| {
            self.topics.iter().any(|topic| is_in(word.lemma, topic.cues) || is_in(word.lemma, topic.headings))
        };
        8 * named
            + usize::from(named == self.name.len())
            + 2 * usize::from(noun)
            + 4 * usize::from(words.iter().any(is_cue))
    }
}

/// A verb's base form. The ways to say "have" count as one.
fn sense<'a>(word: &Token<'a>) -> Option<&'a str> {
    let is_verb = matches!(word.class, Class::Verb | Class::Social);
    if word.word == "with" || is_verb && is_in(word.lemma, "own possess") {
        Some("have")
    } else {
        is_verb.then_some(word.lemma)
    }
}

pub fn is_akin(a: &Token, b: &Token) -> bool {
    a.word.as_bytes().first() == b.word.as_bytes().first()
        && (a.synonym == b.synonym || a.lemma == b.lemma || root(a.word) == root(b.word))
}

/// How well a word matches, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    Inflected,
    Synonym,
    /// Part of the value is left out.
    Partial,
    Derived,
}

/// One way to write a value.
struct Form {
    key: u16,
    value: Value,
    tokens: Range<usize>,
    fit: Fit,
}

pub struct Mention {
    /// How many tokens it takes.
    pub len: usize,
    pub values: Vec<Value>,
    /// It may be an ordinary word after all.
    pub is_doubtful: bool,
}

pub struct Lexicon<'a> {
    pub headings: Vec<Heading<'a>>,
    pub puzzle: &'a Puzzle,
    text: &'a str,
    tokens: Vec<Token<'a>>,
    /// Each value's tokens, by its index.
    spelt: Vec<Range<usize>>,
    /// Sorted by key.
    forms: Vec<Form>,
}

/// What all the spellings of a word have in common.
fn key(word: &str, token: &Token) -> u16 {
    match (token.number, word.as_bytes()) {
        (Some(_), _) => 0,
        (None, [first, rest @ ..]) => u16::from_le_bytes([*first, rest.first().copied().unwrap_or(0)]),
        (None, []) => 0,
    }
}

impl<'a> Lexicon<'a> {
    pub fn new(puzzle: &'a Puzzle, text: &'a Spellings) -> Self {
        let (headings, tokens, spelt, forms) = Default::default();
        let mut lexicon = Self { puzzle, text: &text.text, headings, tokens, spelt, forms };
        for (category, spans) in puzzle.categories().zip(&text.spans) {
            lexicon.headings.push(Heading::new(text.tokens(spans[0]), text.tokens(spans[1])));
            for span in &spans[2..] {
                let mut tokens = text.tokens(*span);
                tokens.pop_if(|last| last.word == "." || last.word == ",");
                let range = lexicon.store(&tokens);
                lexicon.spelt.push(range);
            }
            puzzle.values_of(category).for_each(|value| lexicon.add_forms(value));
        }
        lexicon.forms.sort_by_key(|form| form.key);
        lexicon
    }

    fn store(&mut self, tokens: &[Token<'a>]) -> Range<usize> {
        self.tokens.extend(tokens);
        self.tokens.len() - tokens.len()..self.tokens.len()
    }

    pub fn spelling(&self, value: Value) -> &[Token<'a>] {
        &self.tokens[self.spelt[value.index(self.puzzle.size())].clone()]
    }

    pub fn heading(&self, category: Category) -> &Heading<'a> {
        &self.headings[category.index()]
    }

    /// Whether a heading has the word, or a value that is an amount has it as its unit.
    pub fn is_listed_word(&self, token: &Token) -> bool {
        self.puzzle.categories().any(|category| self.belongs_to(token, category))
    }

    pub fn belongs_to(&self, token: &Token, category: Category) -> bool {
        let has = |place| {
            self.spelling(category.value(place))
                .iter()
                .any(|word| word.number.is_none() && (is_akin(word, token)))
        };
        self.heading(category).has(token) || self.puzzle.size() > 1 && has(0) && has(1)
    }

    fn add(&mut self, value: Value, tokens: Range<usize>, fit: Fit) {
        let Some(first) = self.tokens[tokens.clone()].first() else { return };
        let keys = [key(first.word, first), key(first.synonym, first)].into_iter().dedup();
        self.forms.extend(keys.map(|key| Form { key, value, tokens: tokens.clone(), fit }));
    }

    fn add_forms(&mut self, value: Value) {
        let whole = self.spelt[value.index(self.puzzle.size())].clone();
        self.add(value, whole.clone(), Fit::Exact);
        if whole.len() < 2 {
            return;
        }
        // Titles, articles, units, and words that every value of the category has, may be left out.
        let tokens = self.tokens[whole.clone()].to_vec();
        let is_amount = tokens.iter().any(|token| token.class == Class::Number);
        let is_spare = |token: &&Token| {
            let shares = |other| self.spelling(other).iter().any(|word| is_same_noun(word.word, token.word));
            token.number.is_none()
                && (matches!(token.class, Class::Title | Class::Article)
                    || is_amount && (token.is_currency() || Unit::of(token).is_some())
                    || self.puzzle.size() > 1 && self.puzzle.values_of(value.category).all(shares))
        };
        let (front, back) =
            (tokens.iter().take_while(is_spare).count(), tokens.iter().rev().take_while(is_spare).count());
        for (front, back) in
            (0..=front.min(2)).chain([front]).cartesian_product((0..=back.min(2)).chain([back])).unique()
        {
            if front + back > 0 && front + back < tokens.len() {
                self.add(value, whole.start + front..whole.end - back, Fit::Partial);
            }
        }
        let is_word = |token: &Token| token.class == Class::Unknown;
        let of = Token { word: "of", synonym: "of", ..Token::default() };
        let others = match tokens[..] {
            [month, day] if super::units::month(&month).is_some() && day.number.is_some() => {
                vec![vec![day, month], vec![day, of, month]]
            }
            [day, month] if super::units::month(&month).is_some() && day.number.is_some() => {
                vec![vec![month, day], vec![day, of, month]]
            }
            [hour, noon] if hour.number.is_some() && noon.is("noon midnight") => vec![vec![noon]],
            // One of a person's names is enough.
            [first, last]
                if self.heading(value.category).names_people()
                    && first.is_capital
                    && is_word(&first)
                    && is_word(&last) =>
            {
                vec![vec![first], vec![last]]
            }
            _ => Vec::new(),
        };
        for other in others {
            let range = self.store(&other);
            self.add(value, range, Fit::Partial);
        }
    }

    /// The longest mention that starts at this token.
    pub fn mention(&self, tokens: &[Token], at: usize, text: &str) -> Option<Mention> {
        let qualifier = self.qualifier(&tokens[at..]);
        let (skipped, category) = qualifier.map_or((0, None), |(len, category)| (len, Some(category)));
        let rest = &tokens[at + skipped..];
        let first = rest.first()?;
        let (mut best, mut values) = ((0, std::cmp::Reverse(Fit::Derived)), Vec::new());
        for key in [key(first.word, first), key(first.synonym, first)].into_iter().dedup() {
            let from = self.forms.partition_point(|form| form.key < key);
            for form in self.forms[from..].iter().take_while(|form| form.key == key) {
                let Some((len, fit)) = self.fit(&self.tokens[form.tokens.clone()], rest) else { continue };
                let rank = (len, std::cmp::Reverse(fit.max(form.fit)));
                if rank < best
                    || fit == Fit::Derived && self.heading(form.value.category).names_people()
                    || category.is_some_and(|category| category != form.value.category)
                    || !self.unit_agrees(form, tokens, at + skipped, len)
                {
                    continue;
                }
                if rank > best {
                    (best, _) = (rank, values.clear());
                }
                values.extend((!values.contains(&form.value)).then_some(form.value));
            }
        }
        let (len, std::cmp::Reverse(fit)) = best;
        let written = first.span.to(rest[len.checked_sub(1)?].span).text(text);
        // Letter case matters only where it tells two values apart.
        if values.len() > 1 && first.is_name && values.iter().any(|&value| self.spelt_as(value) == written) {
            let keeps = |&value: &Value| {
                self.spelt_as(value) == written || !self.spelt_as(value).starts_with(char::is_lowercase)
            };
            values.retain(keeps);
        }
        let is_proper = values.iter().all(|&value| self.spelling(value).iter().any(|token| token.is_capital));
        let is_ordinary = |token: &Token| match token.class {
            Class::Number => false,
            Class::Unknown => is_proper && !token.is_capital && fit == Fit::Partial,
            Class::Plain | Class::Person | Class::Kin | Class::Title => {
                is_proper && !token.is_capital || token.word == "one"
            }
            _ if token.is_grammar() || token.class == Class::House => true,
            _ => is_proper && !token.is_capital || fit == Fit::Synonym,
        };
        let is_doubtful = qualifier.is_none() && !first.is_name && rest[..len].iter().all(is_ordinary);
        // "painted red" and "reads Dune" use as a verb what would otherwise be a value.
        let takes_object = || {
            let object = (at + len..tokens.len()).find(|&next| tokens[next].class != Class::Article);
            let is_value = |next: usize| {
                tokens[next].word == "by"
                    || !tokens[next].is_grammar() && self.starts_plainly(&tokens[next..])
            };
            len == 1 && first.is_verb() && first.ending != Ending::None && object.is_some_and(is_value)
        };
        let is_verb = qualifier.is_none()
            && (fit != Fit::Exact || first.ending == Ending::Ing && at > 0 && !tokens[at - 1].is_verb())
            && takes_object();
        (!is_verb).then_some(Mention { len: skipped + len, values, is_doubtful })
    }

    fn spelt_as(&self, value: Value) -> &str {
        let tokens = self.spelling(value);
        tokens.first().zip(tokens.last()).map_or("", |(first, last)| first.span.to(last.span).text(self.text))
    }

    fn starts_plainly(&self, tokens: &[Token]) -> bool {
        let key = key(tokens[0].word, &tokens[0]);
        let forms = self.forms[self.forms.partition_point(|form| form.key < key)..]
            .iter()
            .take_while(|form| form.key == key);
        forms
            .filter_map(|form| self.fit(&self.tokens[form.tokens.clone()], tokens))
            .any(|(_, fit)| fit <= Fit::Inflected)
    }

    /// The "Pet:" of "Pet:cat".
    fn qualifier(&self, tokens: &[Token]) -> Option<(usize, Category)> {
        let colon = tokens.iter().take(5).position(|token| token.word == ":")?;
        let is_named = |heading: &Heading| {
            heading.name.iter().map(|name| name.word).eq(tokens[..colon].iter().map(|token| token.word))
        };
        self.headings.iter().position(is_named).map(|category| (colon + 1, Category::at(category)))
    }

    /// How many tokens of the text match the form, and how well.
    fn fit(&self, form: &[Token], text: &[Token]) -> Option<(usize, Fit)> {
        let (mut listed, mut said, mut worst) = (0, 0, Fit::Exact);
        while let Some(word) = form.get(listed) {
            let token = text.get(said)?;
            let joins = |whole: &Token, parts: &[Token]| matches!(parts, [a, b, ..] if a.number.is_none() && whole.word.strip_prefix(a.word).is_some_and(|end| is_same_noun(end, b.word)));
            let (fit, listed_len, said_len) = match () {
                () if joins(word, &text[said..]) && !token.is_grammar() => (Fit::Inflected, 1, 2),
                () if joins(token, &form[listed..]) => (Fit::Inflected, 2, 1),
                () => (word_fit(word, token, form.len() == 1)?, 1, 1),
            };
            (listed, said, worst) = (listed + listed_len, said + said_len, worst.max(fit));
        }
        Some((said, worst))
    }

    /// "5 miles" is no mention of "$5", nor is "5 million".
    fn unit_agrees(&self, form: &Form, tokens: &[Token], at: usize, len: usize) -> bool {
        // "Two" is not "2nd", but in "period 2". Nor is it a value in "two lamps".
        let (said, category) = (&tokens[at], form.value.category);
        if len == 1 && said.number.is_some() && said.numeral == Numeral::Cardinal {
            let is_own = |word: Option<&Token>| word.is_some_and(|word| self.belongs_to(word, category));
            let counts = |next: &Token| {
                !next.is_grammar() && !next.is_verb() && Unit::of(next).is_none() && !is_own(Some(next))
            };
            if self.tokens[form.tokens.start].numeral == Numeral::Ordinal && !is_own(tokens[..at].last())
                || said.word.starts_with(char::is_alphabetic) && tokens.get(at + 1).is_some_and(counts)
            {
                return false;
            }
        }
        if tokens[at + len - 1].number.is_none() || tokens[at + len - 1].numeral == Numeral::Ordinal {
            return true;
        }
        let (spelling, next) = (self.spelling(form.value), tokens.get(at + len));
        let before = tokens[..at].last().filter(|token| token.is_currency());
        let said = before.or(next).and_then(Unit::of);
        let listed = spelling.iter().find_map(Unit::of);
        let is_scaled = next
            .is_some_and(|next| multiplier(next).is_some() && !self.heading(form.value.category).has(next));
        let is_other_half =
            next.is_some_and(|next| next.is("am pm") && spelling.iter().any(|token| token.is("am pm")));
        !is_scaled && !is_other_half && said.zip(listed).is_none_or(|(said, listed)| said.is_like(listed))
    }
}

fn word_fit(listed: &Token, said: &Token, is_alone: bool) -> Option<Fit> {
    if listed.word == said.word {
        return Some(Fit::Exact);
    }
    if listed.number.is_some() || said.number.is_some() {
        let is_clock = |token: &Token| {
            token.numeral == Numeral::Clock && token.number.is_some_and(|time| time.as_whole().is_none())
        };
        let fit = if listed.numeral == said.numeral { Fit::Inflected } else { Fit::Synonym };
        return (listed.number == said.number && is_clock(listed) == is_clock(said)).then_some(fit);
    }
    if said.is_grammar() || listed.is_grammar() {
        return (is_in(listed.word, "& and") && is_in(said.word, "& and")).then_some(Fit::Synonym);
    }
    let is_same_unit = || !is_alone && Unit::of(listed).is_some_and(|unit| Unit::of(said) == Some(unit));
    let derives = || {
        let is_derived = |token: &Token| token.ending != Ending::None || token.word.ends_with("ist");
        let is_common = listed.ending == Ending::Ing || !listed.is_capital || said.word.ends_with("ist");
        is_common
            && (is_derived(listed) || is_derived(said))
            && listed.word.len() > 3
            && root(listed.word) == root(said.word)
            && !matches!(said.class, Class::Dwell | Class::Loaded | Class::Against)
            && (said.ending != Ending::Ed || listed.ending == Ending::Ing)
    };
    match () {
        () if is_same_noun(listed.word, said.word) || is_same_unit() => Some(Fit::Inflected),
        () if listed.synonym == said.synonym => Some(Fit::Synonym),
        () => derives().then_some(Fit::Derived),
    }
}
