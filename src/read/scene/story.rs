//! The sentences that may declare something, with what has been made of each of their words.

use std::ops::Range;

use compact_str::CompactString;
use foldhash::HashMap;
use smallvec::SmallVec;

use super::naming::{Count, counts};
use super::phrases::{self, Phrase, Says};
use super::run::{self, Run};
use super::token::{Token, tokens};
use crate::puzzle::{Category, List, Value};
use crate::read::document::words::{Class, is_in, words};
use crate::read::document::{Form, Statement, counts_truths};
use crate::read::error::Span;

/// A story is short. Past these limits a sentence declares nothing, and is left to be read as a clue.
const MAX_SENTENCES: usize = 200;
const MAX_BYTES: usize = 1500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Story,
    Clue,
    /// A question, or an order such as "Find each child's age".
    Task,
    /// The heading of a list that is set out.
    Heading,
}

pub struct Sentence<'a> {
    /// Its statement's index. A heading has its list's.
    pub of: usize,
    pub span: Span,
    pub role: Role,
    pub tokens: Vec<Token<'a>>,
    pub phrases: Vec<Phrase>,
    pub runs: Vec<Run>,
    pub counts: Vec<Count>,
    /// For each token, whether the scene accounts for it.
    pub used: Vec<bool>,
    pub has_list: bool,
    pub has_scene: bool,
    /// It says something that the scene does not hold.
    pub says_more: bool,
}

impl<'a> Sentence<'a> {
    pub fn new(text: &'a str, of: usize, span: Span, role: Role) -> Self {
        let tokens = if span.range().len() > MAX_BYTES { Vec::new() } else { tokens(span.text(text)) };
        let is_opener = |token: &&Token| token.is("please now so then first can could you");
        let verb = tokens.iter().find(|token| !is_opener(token) && token.is_word());
        let is_order = verb.is_some_and(|verb| verb.has(Class::TASK))
            && !tokens
                .iter()
                .take(3)
                .any(|token| token.has(Class::BE | Class::PRESENT) && role == Role::Clue)
            || tokens.windows(2).any(|pair| {
                pair[1].has(Class::TASK)
                    && (pair[0].is("you")
                        || pair[0].is(",")
                            && tokens[0].is("using from given with based starting beginning going working"))
            })
            || tokens.iter().take(3).any(|token| token.is("task job goal") && tokens[0].is("your"));
        let (runs, mut counts) = (run::find(&tokens, text), counts(&tokens));
        counts.retain(|count| !runs.iter().any(|run| run.tokens.contains(&count.at)));
        // "Starting with Ana, list them all" says nothing of her.
        let mut used = vec![false; tokens.len()];
        let start = tokens
            .windows(3)
            .position(|words| words[0].is("starting beginning") && words[1].is("with from at"));
        start.filter(|_| is_order).into_iter().for_each(|start| used[start..start + 3].fill(true));
        Self {
            of,
            span,
            role: if is_order && role != Role::Heading { Role::Task } else { role },
            phrases: phrases::find(&tokens),
            runs,
            counts,
            used,
            tokens,
            has_list: false,
            has_scene: false,
            says_more: false,
        }
    }

    pub fn says(&self, what: Says) -> bool {
        self.phrases.iter().any(|phrase| phrase.says == what)
    }

    pub fn has_word(&self, words: &str) -> bool {
        self.tokens.iter().any(|token| token.is(words))
    }

    /// Accounts for some tokens.
    pub fn take(&mut self, tokens: Range<usize>) {
        self.used[tokens].fill(true);
    }

    /// The tokens that are not accounted for.
    pub fn rest(&self) -> impl Iterator<Item = (usize, &Token<'a>)> {
        self.tokens.iter().enumerate().filter(|(at, _)| !self.used[*at])
    }

    /// Whether it names a value in words that are not accounted for. A bare number may be anything.
    pub fn names_a_value(&self, values: &Values) -> bool {
        self.rest().any(|(at, token)| token.number.is_none() && values.is_named_at(&self.tokens, at))
    }
}

/// Among clues whose lists are set out, only the first and those about everybody can declare anything.
pub fn sentences<'a>(text: &'a str, statements: &[Statement], has_lists: bool) -> Vec<Sentence<'a>> {
    let first_clue = statements.iter().position(|statement| statement.among_clues);
    let is_general = |span: &Span| {
        words(span.text(text))
            .next()
            .is_some_and(|word| is_in(word, "there each every everyone everybody all no they and exactly"))
            && !span.text(text).contains(" between ")
            || span.text(text).contains(" mean")
    };
    let mut found = Vec::new();
    for (at, statement) in statements.iter().enumerate() {
        let role = match statement.form {
            _ if !statement.items.is_empty() || !statement.options.is_empty() => continue,
            Form::English if statement.among_clues => Role::Clue,
            Form::English => Role::Story,
            Form::Question => Role::Task,
            Form::Exact | Form::Heading | Form::Matter | Form::Key => continue,
        };
        let is_heard =
            |span: &&Span| role != Role::Clue || !has_lists || Some(at) == first_clue || is_general(span);
        let spans = statement.sentences.iter().filter(is_heard).take(MAX_SENTENCES - found.len());
        found.extend(spans.map(|&span| Sentence::new(text, at, span, role)));
    }
    for sentence in &mut found {
        sentence.says_more = sentence.tokens.is_empty()
            || sentence.tokens.iter().any(|token| token.has(Class::TRUTH))
                && !sentence.says(Says::Truthful)
                && counts_truths(sentence.span.text(text));
    }
    found
}

/// The listed values, by the first word of their names.
#[derive(Default)]
pub struct Values(HashMap<CompactString, SmallVec<[Spelling; 1]>>);

/// The stems of a value's words, the value, and whether it starts with a capital.
type Spelling = (Vec<CompactString>, Value, bool);

fn stem(word: &str) -> &str {
    let word = word.strip_suffix("'s").unwrap_or(word);
    word.strip_suffix('s').filter(|rest| rest.len() > 2).unwrap_or(word)
}

fn stems(name: &str) -> Vec<CompactString> {
    let tokens = tokens(name);
    let is_lead = |token: &&Token| tokens.len() > 1 && token.has(Class::ARTICLE);
    tokens.iter().skip_while(is_lead).map(|token| stem(&token.lower).into()).collect()
}

impl Values {
    pub fn of(lists: &[List]) -> Self {
        let mut values = Self::default();
        values.0.reserve(lists.iter().map(|list| list.values.len()).sum());
        lists.iter().enumerate().for_each(|(at, list)| values.add(Category::at(at), list));
        values
    }

    pub fn add(&mut self, category: Category, list: &List) {
        for (place, name) in list.values.iter().enumerate() {
            let words = stems(name);
            // "Mrs. Abbott" and "Ana Lopez" are also named by their other words.
            let has_parts = words.len() > 1
                && !name.contains(|c: char| c.is_ascii_digit())
                && name.rsplit(' ').next().is_some_and(|last| last.starts_with(char::is_uppercase));
            let is_part = |word: &&CompactString| has_parts && !word.ends_with('.');
            for part in words.iter().filter(is_part) {
                self.0.entry(part.to_uppercase()).or_default().push((
                    Vec::new(),
                    category.value(place),
                    true,
                ));
            }
            if let Some(first) = words.first() {
                self.0.entry(first.clone()).or_default().push((
                    words,
                    category.value(place),
                    name.starts_with(char::is_uppercase),
                ));
            }
        }
    }

    /// The value that has just this name.
    pub fn named(&self, name: &str) -> Option<Value> {
        let words = stems(name);
        self.0.get(words.first()?)?.iter().find(|known| known.0 == words).map(|known| known.1)
    }

    pub fn value_at(&self, tokens: &[Token], at: usize) -> Option<Value> {
        let token = &tokens[at];
        let is_article = token.is("a i")
            && tokens.get(at + 1).is_some_and(|next| next.is_content() && !next.has(Class::PRESENT));
        if token.has(Class::GRAMMAR) && !token.is_capital() || is_article {
            return None;
        }
        let fits = |known: &&Spelling| {
            // A pupil called Left is not "the left".
            (!known.2 || token.is_capital() || !token.has(Class::HARD))
                && known.0.iter().eq(tokens[at..].iter().take(known.0.len()).map(|token| stem(&token.lower)))
        };
        self.0.get(stem(&token.lower))?.iter().find(fits).map(|known| known.1)
    }

    pub fn is_named_at(&self, tokens: &[Token], at: usize) -> bool {
        let is_a_part = || {
            at > 0
                && tokens[at].is_capital()
                && !tokens[at - 1].is_capital()
                && self.0.contains_key(&*stem(&tokens[at].lower).to_uppercase())
        };
        self.value_at(tokens, at).is_some() || tokens[at].is_content() && is_a_part()
    }

    /// Whether the words name any value.
    pub fn are_in(&self, words: &str) -> bool {
        let tokens = tokens(words);
        (0..tokens.len()).any(|at| self.value_at(&tokens, at).is_some())
    }
}
