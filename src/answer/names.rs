//! Cuts a text into words, and tells which of the puzzle's values, houses, categories and options each names.

use compact_str::CompactString;
use itertools::Itertools;

use super::words::{self, CHAT, EVERY, HEADING, JOINT, LETTER, LINK, PLACE, STEP, Values, Word};
use crate::puzzle::{Category, House, Puzzle, Query, Subject, UNNAMED, Value};
use crate::read::lexicon::amount::{Amount, Kind, month};
use crate::read::lexicon::dictionary::{COPULA, Ending, TITLE};
use crate::read::lexicon::inflect::is_plural_of;
use crate::read::lexicon::names::{self as lexicon, Likeness};
use crate::read::lexicon::token::{Shape, Token, tokens_of};
use crate::read::{Draft, Matcher};

pub struct Names<'a> {
    pub draft: &'a Draft,
    /// The draft's own.
    pub puzzle: &'a Puzzle,
    /// The questions that were understood, with their indices.
    pub queries: Vec<(usize, &'a Query)>,
    /// The words of every question.
    pub asked: Vec<Vec<Word<'a>>>,
    letters: Vec<&'a str>,
    listed: Vec<(&'a str, Value)>,
    spellings: lexicon::Names<'a>,
    /// Each category's name with no spaces, so that "Hair colour" is "HairColor".
    headings: Vec<CompactString>,
    /// It is costly, and only a puzzle with amounts needs it.
    amounts: Option<Matcher<'a>>,
}

impl<'a> Names<'a> {
    pub fn new(draft: &'a Draft) -> Self {
        let puzzle = &draft.puzzle;
        let questions = puzzle.questions.iter().enumerate();
        let queries =
            questions.filter_map(|(at, question)| Some((at, question.query.as_ref()?))).collect_vec();
        let letters = queries.iter().flat_map(|(_, query)| query.options()).map(|option| option.0).collect();
        let headings =
            puzzle.lists.iter().map(|list| tokens_of(&list.name).iter().map(Token::synonym).collect());
        let spellings = lexicon::Names::new(&puzzle.lists, &[]);
        let has_amount = |tokens: &[Token]| (0..tokens.len()).any(|at| Amount::read(&tokens[at..]).is_some());
        let amounts =
            puzzle.values().any(|own| has_amount(spellings.spelling(own))).then(|| Matcher::new(puzzle));
        let listed =
            puzzle.values().map(|own| (puzzle.name(own), own)).filter(|own| own.0 != UNNAMED).collect();
        let (headings, asked) = (headings.collect(), Vec::new());
        let names = Self { draft, puzzle, queries, asked, letters, listed, spellings, headings, amounts };
        Self { asked: puzzle.questions.iter().map(|question| names.words(&question.text)).collect(), ..names }
    }

    pub fn house(&self, number: Option<usize>) -> Option<House> {
        self.puzzle.houses().nth(number?.checked_sub(1)?)
    }

    pub fn words<'t>(&self, text: &'t str) -> Vec<Word<'t>> {
        let tokens = tokens_of(&self.masked(text));
        let has_stop = |at: usize| {
            let gap = tokens.get(at + 1).and_then(|next| text.get(tokens[at].span.end..next.span.start));
            gap.is_some_and(|gap| gap.contains(['.', '!', '\n']) && gap.contains([' ', '\n']))
                && !tokens[at].has(TITLE)
        };
        let (mut words, mut at, mut stop) = (Vec::new(), 0, 0);
        while at < tokens.len() {
            stop = (stop.max(at)..tokens.len() - 1).find(|&at| has_stop(at)).unwrap_or(tokens.len() - 1);
            let (length, word) = self.word(text, &tokens[at..], &tokens[at..=stop]);
            at += length;
            words.push(Word { ends_sentence: at == stop + 1 || word.text == "?", ..word });
        }
        in_context(&mut words);
        words
    }

    /// The text with signs in place of symbols, byte for byte. The reader would drop those, or take them for letters.
    fn masked(&self, text: &str) -> String {
        let is_listed = |c| self.listed.iter().any(|own| own.0.contains(c));
        // Plants, food, games, buildings and animals. Most faces and hands may be doubts.
        let is_picture = |c| matches!(c, '🌰'..='🐿' | '🥁'..='🥯' | '🦀'..='🧋');
        let mut masked = String::with_capacity(text.len());
        for c in text.chars() {
            match c {
                '?' => masked.push('~'),
                _ if c.is_ascii() || is_listed(c) => masked.push(c),
                '→' | '⇒' | '➜' | '➡' | '│' => masked.push('—'),
                _ if "✓✔✅✨👍👉💡😊\u{fe0f}".contains(c) || is_picture(c) => {
                    masked += &" ".repeat(c.len_utf8())
                }
                _ => masked.push(c),
            }
        }
        masked
    }

    /// The longest word that the tokens start with, and its length. Only a name runs past the end of a sentence.
    fn word<'t>(&self, text: &'t str, tokens: &[Token], sentence: &[Token]) -> (usize, Word<'t>) {
        let (phrase, heading) = (words::phrase(sentence), self.heading(sentence));
        let (count, named) =
            (count(sentence), self.named(text, tokens, sentence, phrase.1 == 0 && heading.is_none()));
        let lengths =
            [heading.map(|found| found.0), count.map(|found| found.0), named.as_ref().map(|found| found.0)];
        let length = lengths.into_iter().flatten().fold(phrase.0, usize::max);
        let (mut start, mut end) = (tokens[0].span.start, tokens[length - 1].span.end);
        if text[..start].ends_with('"') && text[end..].starts_with('"') {
            (start, end) = (start - 1, end + 1);
        }
        let (text, onwards, heading) = (&text[start..end], &text[start..], of_length(heading, length));
        let is_place = self.puzzle.place.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(text));
        let kind = |is_so: bool, kinds| if is_so { kinds } else { 0 };
        let kinds = kind(phrase.0 == length, phrase.1)
            | kind(heading.is_some(), HEADING)
            | kind(is_place, PLACE | LINK)
            | kind(length == 1 && tokens[0].has(TITLE), LINK)
            | kind(length == 1 && self.is_letter(sentence, phrase.1 != 0), LETTER);
        let (values, number) = (of_length(named, length).unwrap_or_default(), of_length(count, length));
        (length, Word { text, onwards, kinds, values, number, heading, ends_sentence: false })
    }

    /// The values with the longest name that the tokens start with, and its length. "1.30" is 1:30.
    fn named(
        &self,
        text: &str,
        tokens: &[Token],
        sentence: &[Token],
        is_unknown: bool,
    ) -> Option<(usize, Values)> {
        let start = tokens[0].span.start;
        let (bytes, literal) = self.literal(&text[start..]);
        let literal = (tokens.partition_point(|token| token.span.start < start + bytes), literal);
        // A line's number is no part of what follows it: "2. Hours" is not 2 hours, though "21. June" is a date.
        let is_alone =
            sentence.len() == 1 && count(sentence).is_some() && tokens.get(1).and_then(month).is_none();
        let tokens = if is_alone { sentence } else { tokens };
        let resembled =
            || is_unknown.then(|| self.spellings.resembled(tokens, 0, &Default::default(), text))?;
        let spelt = self
            .spellings
            .spelt(tokens, text)
            .or_else(|| resembled().filter(|own| own.likeness <= Likeness::Derived));
        let sized = self.amounts.as_ref().and_then(|matcher| {
            let (_, length) = Amount::read(sentence)?;
            let words = &text[start..tokens[length - 1].span.end];
            Some((length, self.puzzle.categories().filter_map(|own| matcher.value(words, own)).collect()))
        });
        let all = [literal].into_iter().chain(spelt.map(|own| (own.length, own.values))).chain(sized);
        let longest = all.filter(|found| !found.1.is_empty()).max_set_by_key(|found| found.0);
        let values = longest.iter().flat_map(|found| found.1.clone()).unique_by(|value| value.category);
        Some((longest.first()?.0, values.collect()))
    }

    /// The length and the values of the longest name that the text starts with to the letter, whatever signs it has.
    /// Case counts in a sentence, where "will" is not Will, and between two values of a list.
    pub fn literal(&self, text: &str) -> (usize, Values) {
        let is_whole = |name: &str| {
            let (rest, is_number) = (&text[name.len()..], name.ends_with(char::is_numeric));
            let next = if is_number { rest.trim_start_matches(['.', ',', ':']) } else { rest };
            text.starts_with(name) && !next.starts_with(char::is_alphanumeric)
                || !rest.contains(char::is_alphanumeric)
        };
        let is_start = |name: &str| {
            name.len() <= text.len()
                && name.bytes().zip(text.bytes()).all(|(a, b)| a.eq_ignore_ascii_case(&b))
        };
        let found = self.listed.iter().filter(|own| is_start(own.0) && is_whole(own.0));
        let mut found = found.max_set_by_key(|own| own.0.len());
        found.sort_by_key(|own| !text.starts_with(own.0));
        (found.first().map_or(0, |own| own.0.len()), found.iter().map(|own| own.1).collect())
    }

    /// The category whose name the tokens start with, in the singular or the plural, and the name's length.
    fn heading(&self, tokens: &[Token]) -> Option<(usize, Category)> {
        let (mut key, mut found) = (CompactString::default(), None);
        for (token, length) in tokens.iter().zip(1..) {
            key += token.synonym();
            let is_named = |own: &CompactString| {
                own.get(..1) == key.get(..1)
                    && (*own == key || is_plural_of(own, &key) || is_plural_of(&key, own))
            };
            let named = self.headings.iter().positions(is_named).exactly_one().ok();
            found = named.map(|at| (length, Category::at(at))).or(found);
            if !self.headings.iter().any(|own| own.starts_with(&*key)) {
                break;
            }
        }
        found
    }

    /// "A" is an option in "A is false", and none in "A quick check".
    fn is_letter(&self, tokens: &[Token], is_a_word: bool) -> bool {
        let is_no_noun =
            |next: &Token| next.is_closed() || next.has(COPULA) || next.entry.ending == Ending::S;
        self.letters.iter().any(|letter| letter.eq_ignore_ascii_case(&tokens[0].text))
            && (!is_a_word || tokens.get(1).is_none_or(is_no_noun))
    }

    /// What the words name, if that can all be in one house and they say no more: "Ben (house 2)", "owns the cat".
    pub fn person(&self, words: &[Word]) -> Option<Vec<Subject>> {
        let is_plain = |part: &[Word]| part.iter().all(|word| word.names() || word.is(words::FRAME));
        let (mut subjects, mut taken) = (Vec::new(), Vec::new());
        for word in words.iter().filter(|word| word.names()) {
            let values = word.values.iter().map(|&value| (Some(value.category), Subject::Value(value)));
            let house = self.house(word.number).map(|house| (None, Subject::House(house)));
            let (slot, subject) = values.chain(house).find(|(slot, _)| !taken.contains(slot))?;
            taken.push(slot);
            subjects.push(subject);
        }
        words::parts(words).all(|part| is_plain(part) || words::is_idle(part)).then_some(subjects)
    }
}

fn of_length<T>(found: Option<(usize, T)>, length: usize) -> Option<T> {
    found.filter(|found| found.0 == length).map(|found| found.1)
}

/// The length and the size of the number that the tokens start with. In "1 May" it may stand alone, and in "-2" not.
fn count(tokens: &[Token]) -> Option<(usize, usize)> {
    tokens.first().filter(|first| first.shape != Shape::Sign || first.text == "-")?;
    let is_count = |own: &Amount| own.unit.is_none() && matches!(own.kind, Kind::Plain | Kind::Ordinal);
    let (amount, length) =
        [tokens, &tokens[..1]].into_iter().filter_map(Amount::read).find(|own| is_count(&own.0))?;
    Some((length, amount.size.as_whole()?.try_into().ok()?))
}

/// Settles what a word names by its neighbours: "clues 2 and 5", "all six clues", "house 2", "Day: 2".
fn in_context(words: &mut [Word]) {
    // Whether a number here counts clues, and whether several may.
    let (mut counts, mut is_plural) = (false, false);
    for at in 0..words.len() {
        let (before, [word, after @ ..]) = words.split_at_mut(at) else { continue };
        let last =
            before.iter().rev().take(2).find(|last| last.text != ":").filter(|last| !last.ends_sentence);
        let is_between = |next: &&Word| word.is(EVERY) && (next.number.is_some() || next.is(LINK | CHAT));
        let next = after.iter().take(4).find(|next| !is_between(next)).filter(|_| !word.ends_sentence);
        let is_counted = next.is_some_and(|next| next.is(STEP) && !next.is(words::ANSWER));
        if word.number.is_some() && (counts || is_counted) || word.is_only(EVERY) && is_counted {
            *word = Word { kinds: STEP, values: Values::new(), number: None, ..*word };
            counts &= is_plural;
        } else if word.is(STEP) {
            (counts, is_plural) = (true, word.text.ends_with('s'));
        } else {
            counts &= is_plural && word.is(JOINT) && word.text != ":";
        }
        counts &= !word.ends_sentence;
        if word.is(HEADING) && after.first().is_some_and(|next| next.text == ":") {
            word.values.clear();
        }
        let heading = last.and_then(|last| last.heading);
        if let Some(&value) = word.values.iter().find(|value| Some(value.category) == heading) {
            (word.values, word.number) = ([value].into_iter().collect(), None);
        } else if word.number.is_some() && last.is_some_and(|last| last.is(PLACE)) {
            word.values.clear();
        }
    }
}
