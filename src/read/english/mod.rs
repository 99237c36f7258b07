//! Reads clues and questions in English. A clue is understood whole, or refused.
//!
//! | Pass | Files |
//! |---|---|
//! | Cut the text into words | `tokenise`, `token`, `word` |
//! | Look each word up, once | `dictionary`, `shelf`, `vocabulary`, with the tables in `words` and `units` |
//! | Learn the puzzle's own words | `lexicon`, `heading`, `setting`, and with no lists, `infer` |
//! | Group the words into phrases | `scan`, `phrase`, `mention`, `position`, `comparison`, `connective` |
//! | Settle what each phrase means, or keep every meaning | `resolve`, `measure`, `scale` |
//! | Fit the pieces together | `grammar`, `several`, `predicate`, `question` |
//! | Make sure that the words left over change nothing | `loaded`, `link` |
//! | Write the formula, or the refusal | `build`, `advice` |
//!
//! Batches are read by the thousand, so a common clue takes no allocation and compares no strings. Where a
//! quick test comes before a rule, it only skips cases in which the rule would do nothing.

mod advice;
mod build;
mod comparison;
mod connective;
mod cursor;
mod dictionary;
mod grammar;
mod heading;
mod infer;
mod lexicon;
mod link;
mod loaded;
mod measure;
mod mention;
mod phrase;
mod piece;
mod position;
mod predicate;
mod prose;
mod question;
mod resolve;
mod scale;
mod scan;
mod sentence;
mod setting;
mod several;
mod shelf;
mod token;
mod tokenise;
mod units;
mod vocabulary;
mod word;
mod words;

use std::cell::{OnceCell, RefCell};

use itertools::Itertools;

pub use dictionary::Dictionary;
pub use heading::category_name;
pub use infer::{infer_lists, lists_in_story};
pub use lexicon::Spelt;
pub use prose::{
    ends_mid_phrase, is_sentence, question_start, starts_like_a_sentence, stated_houses, without_predicate,
};
pub use resolve::Resolved;
pub use sentence::Sentence;
pub use tokenise::is_abbreviation;

use super::statement::Role;
use super::{Doubt, Error, Meaning, Span, Variant, quote};
use crate::puzzle::{Category, Formula, Puzzle, Query};
use heading::Heading;
use lexicon::Lexicon;
use phrase::{Found, Gist, Phrase};
use piece::{Cause, Trouble};
use position::Row;
use scale::Scale;
use scan::Scanner;
use sentence::{Part, Scanned};
use setting::Setting;
use token::Token;
use vocabulary::{Class, NUMBER};
use word::any;

/// Past these, a clue is refused unread.
const MAX_TOKENS: usize = 400;
const MAX_VARIANTS: usize = 64;

/// Whether a category with this name lists people by their names.
pub fn is_person_category(name: &str) -> bool {
    Dictionary::with(|dictionary| {
        let mut tokens = Vec::new();
        dictionary.add_tokens(name, Span::new(0, name.len()), usize::MAX, &mut tokens);
        Heading::new(&tokens, dictionary.title("")).names_people
    })
}

pub struct Reader<'a> {
    lexicon: Lexicon<'a>,
    row: Row<'a>,
    has_houses: bool,
    follows: Option<Category>,
    setting: Setting<'a>,
    scales: OnceCell<Vec<Scale>>,
    /// Verbs that were taken to mean "goes with", though no table says so.
    assumed: RefCell<Vec<String>>,
}

#[cold]
fn refuse(sentence: &Sentence, why: &str) -> Result<Meaning, Trouble> {
    Err(Trouble { span: sentence.span, cause: Cause::Other(why.into()) })
}

impl<'a> Reader<'a> {
    pub fn new<'h>(
        puzzle: &'a Puzzle,
        spelt: &'a Spelt<'a>,
        headings: impl Iterator<Item = &'h str>,
    ) -> Self {
        let (setting, scales, assumed) = Default::default();
        let row = Row::of(puzzle.size());
        Self {
            lexicon: Lexicon::new(puzzle, spelt, headings),
            row,
            has_houses: false,
            follows: None,
            setting,
            scales,
            assumed,
        }
    }

    /// If none of the first `preamble` spans names a value, they are left with no phrases.
    pub fn scan(&mut self, text: &'a str, spans: impl Iterator<Item = Span>, preamble: usize) -> Scanned<'a> {
        let mut scanned = Scanned::new(text);
        let Scanned { tokens, parts, .. } = &mut scanned;
        parts.extend(spans.map(|span| {
            let (tokens, traits) = self.lexicon.dictionary.add_tokens(text, span, MAX_TOKENS + 1, tokens);
            Part { span, tokens, phrases: 0..0, gist: Gist::default(), traits }
        }));
        let names_a_value = |part: &Part| self.lexicon.is_mentioned(&tokens[part.tokens.clone()]);
        let skipped = if parts[..preamble].iter().any(names_a_value) { 0 } else { preamble };
        // They are scanned in order, since the story may name what the row is made of.
        for at in 0..scanned.parts.len() {
            let (part, first) = (&mut scanned.parts[at], scanned.phrases.len());
            let (tokens, traits) = (&scanned.tokens[part.tokens.clone()], part.traits);
            if at >= skipped {
                let scanner = Scanner { text, row: &self.row, lexicon: Some(&self.lexicon) };
                part.gist = scanner.add_phrases(tokens, traits, &mut scanned.phrases);
                part.phrases = first..scanned.phrases.len();
            }
            if traits & NUMBER != 0
                && !part.gist.relates_things()
                && let Some(count) = sentence::count_of(tokens, self.row.size)
            {
                self.row.learn_nouns(&tokens[count..]);
            }
        }
        scanned
    }

    /// The category that only numbers the places, as in "Seat: 1, 2, 3".
    /// Where the puzzle has houses of its own, a "Place" is a rank and no address.
    pub fn numbering(&self, states_houses: bool) -> Option<Category> {
        let is_rank = |category| {
            states_houses
                && self
                    .lexicon
                    .heading(category)
                    .name
                    .iter()
                    .any(|word| units::measured_by(word) == units::RANK)
        };
        self.lexicon
            .puzzle
            .categories()
            .find(|&category| scale::is_numbering(&self.lexicon, category) && !is_rank(category))
    }

    /// Whether a sentence can only be read against the order of the rows.
    pub fn needs_houses(&self, sentence: &Sentence) -> bool {
        let needs_order = |found: &Found| match &found.phrase {
            Phrase::Nth { .. } => true,
            Phrase::Comparison(comparison) => {
                (comparison.word.up | comparison.word.down) & (units::ORDER | units::LEVEL) != 0
            }
            _ => false,
        };
        // "Was born before" speaks of ages, if anything. "Stands before" speaks of a row.
        let stands =
            sentence.words().all(|word| !word.is_verb() || matches!(word.class, Class::Be | Class::Dwell));
        let has_no_other_order = || {
            self.scales().iter().all(|scale| stands && scale.dimensions & (units::AGE | units::MONEY) != 0)
        };
        let is_higher = || {
            sentence.tokens.iter().any(|token| token.is(any!("higher lower above below")))
                && !self.scales().is_empty()
        };
        sentence.speaks_of_positions()
            || sentence.phrases.iter().any(needs_order) && has_no_other_order() && !is_higher()
    }

    pub fn asks_for_a_house(&self, question: &Sentence) -> bool {
        question.asks_for_a_house()
            && !question
                .tokens
                .iter()
                .any(|token| self.row.is_place_noun(token) && self.lexicon.is_listed_word(token))
    }

    /// Takes in the whole puzzle, before any clue is read.
    #[inline(always)]
    pub fn prepared<'s>(
        self,
        has_houses: bool,
        follows: Option<Category>,
        sentences: &'s [Sentence<'s>],
        roles: &'s [Role],
    ) -> Reader<'s>
    where
        'a: 's,
    {
        let Self { lexicon, row, scales, assumed, .. } = self;
        Reader { lexicon, row, has_houses, follows, setting: Setting::new(sentences, roles), scales, assumed }
    }

    fn is_said_of(&self, word: &Token, category: Category) -> bool {
        self.setting.is_said_of(word, category, self.scales())
    }

    fn scales(&self) -> &[Scale] {
        self.scales.get_or_init(|| {
            self.lexicon
                .puzzle
                .categories()
                .filter_map(|category| Scale::of(category, &self.lexicon))
                .flat_map(|scale| [scale.by_month(&self.lexicon), Some(scale)].into_iter().rev().flatten())
                .collect()
        })
    }

    fn is_familiar(&self, word: &Token) -> bool {
        self.lexicon.is_listed_word(word) || self.setting.is_familiar(word)
    }

    fn assume(&self, verb: &Token) {
        self.assumed.borrow_mut().push(verb.text().into());
    }

    pub fn note(&self) -> Option<String> {
        let assumed = self.assumed.borrow();
        let verbs = || assumed.iter().unique().map(|verb| quote(verb)).join(", ");
        (!assumed.is_empty())
            .then(|| format!("{} was taken to mean that a person and a value go together", verbs()))
    }

    pub fn question(&self, sentence: &Sentence) -> Result<Query, Error> {
        self.query(sentence).map_err(|trouble| self.refuse_question(sentence, trouble))
    }

    /// What the clue means. Its phrases with several meanings are added to `doubts`.
    /// `scratch` is room to work in.
    pub fn clue<'s>(
        &self,
        sentence: &Sentence<'s>,
        scratch: &mut Resolved<'s>,
        doubts: &mut Vec<Doubt>,
    ) -> Result<Meaning, Error> {
        self.meaning(sentence, scratch, doubts).map_err(|trouble| self.refuse_clue(sentence, trouble))
    }

    fn meaning<'s>(
        &self,
        sentence: &Sentence<'s>,
        resolved: &mut Resolved<'s>,
        doubts: &mut Vec<Doubt>,
    ) -> Result<Meaning, Trouble> {
        if sentence.tokens.len() > MAX_TOKENS {
            return refuse(sentence, &format!("it is longer than the limit of {MAX_TOKENS} words"));
        }
        if sentence.changes_the_rules {
            return refuse(
                sentence,
                "the rules change: only a straight row, counted from the left, with every clue true, can be read",
            );
        }
        self.resolve(sentence, resolved)?;
        if resolved.open.is_empty() {
            self.formula(resolved).map(Meaning::Sure)
        } else {
            self.variants(sentence, resolved, doubts)
        }
    }

    /// Reads the clue in each way that its open phrases allow.
    #[cold]
    fn variants(
        &self,
        sentence: &Sentence,
        resolved: &mut Resolved,
        doubts: &mut Vec<Doubt>,
    ) -> Result<Meaning, Trouble> {
        let is_same =
            |a: &Doubt, b: &Doubt| a.phrase.eq_ignore_ascii_case(&b.phrase) && a.readings == b.readings;
        let own =
            resolved.open.iter().map(|(_, doubt, _)| doubt.clone()).fold(Vec::new(), |mut own, doubt| {
                own.extend((!own.iter().any(|known| is_same(known, &doubt))).then_some(doubt));
                own
            });
        if own
            .iter()
            .try_fold(1, |count: usize, doubt| {
                Some(count * doubt.readings.len()).filter(|&count| count <= MAX_VARIANTS)
            })
            .is_none()
        {
            return refuse(sentence, "too many phrases have more than one meaning");
        }
        let readings = own.iter().map(|doubt| 0..doubt.readings.len()).multi_cartesian_product();
        let (read, failed): (Vec<_>, Vec<_>) = readings
            .map(|picks| {
                for (at, doubt, kinds) in &resolved.open {
                    resolved.pieces[*at].kind = kinds
                        [own.iter().position(|known| is_same(known, doubt)).map_or(0, |known| picks[known])];
                }
                self.formula(resolved).map(|formula| (picks, formula))
            })
            .partition_result();
        if let Some(trouble) = failed.into_iter().next().filter(|_| read.is_empty()) {
            return Err(trouble);
        }
        // A doubt that makes no difference to this clue is none.
        let matters = |doubt: usize| {
            let differs_only_here =
                |a: &[usize], b: &[usize]| (0..own.len()).all(|at| at == doubt || a[at] == b[at]);
            read.iter().tuple_combinations().any(|(a, b)| differs_only_here(&a.0, &b.0) && a.1 != b.1)
        };
        let is_partial =
            read.len() < own.iter().map(|doubt| doubt.readings.len()).product() && read.len() > 1;
        let mut index = |doubt: &Doubt| {
            doubts.iter().position(|known| is_same(known, doubt)).unwrap_or_else(|| {
                doubts.push(doubt.clone());
                doubts.len() - 1
            })
        };
        let real = (0..own.len())
            .filter(|&doubt| is_partial || matters(doubt))
            .map(|doubt| (doubt, index(&own[doubt])))
            .collect_vec();
        let variant = |(picks, formula): (Vec<usize>, _)| Variant {
            given: real.iter().map(|&(own, shared)| (shared, picks[own])).collect(),
            formula,
        };
        let mut variants =
            read.into_iter().map(variant).unique_by(|variant| variant.given.clone()).collect_vec();
        Ok(if real.is_empty() {
            Meaning::Sure(variants.swap_remove(0).formula)
        } else {
            Meaning::Open(variants)
        })
    }

    /// Takes as few doubtful words as values as the clue needs.
    fn formula(&self, resolved: &Resolved) -> Result<Formula, Trouble> {
        let assumed = self.assumed.borrow().len();
        grammar::read(self, &resolved.pieces, resolved.traits)
            .or_else(|trouble| self.with_spare_values(resolved, assumed).ok_or(trouble))
    }

    /// Each try forgets the verbs that were `assumed` after so many.
    #[cold]
    fn with_spare_values(&self, resolved: &Resolved, assumed: usize) -> Option<Formula> {
        let with_values = |taken: Vec<&(usize, piece::Kind)>| {
            let mut pieces = resolved.pieces.clone();
            taken.into_iter().for_each(|&(at, kind)| pieces[at].kind = kind);
            self.assumed.borrow_mut().truncate(assumed);
            grammar::read(self, &pieces, resolved.traits).ok()
        };
        resolved.spare.iter().take(4).powerset().skip(1).find_map(with_values)
    }
}
