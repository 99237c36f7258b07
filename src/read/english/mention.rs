//! Finds the mentions of values, which are not always spelt as listed.

use std::cmp::Reverse;

use super::heading::Heading;
use super::lexicon::{Fit, Form, Lexicon};
use super::token::{Numeral, Token};
use super::units::{Unit, multiplier};
use super::vocabulary::{COLON, Class, Ending, NUMBER, Traits, is_same_noun, root};
use super::word::any;
use crate::puzzle::{Category, Value};

#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
pub struct Mention {
    /// How many tokens it takes. The whole fits in one register.
    pub len: u16,
    /// The first value that it may name.
    pub value: Value,
    /// It may name others too. [`Lexicon::values`] has them all.
    pub has_rivals: bool,
    /// It may be an ordinary word after all.
    pub is_doubtful: bool,
}

/// Longer is better, and then a closer fit.
type Rank = (usize, Reverse<Fit>);

/// The "Pet:" of "Pet:cat": how many tokens it takes, and its category.
type Qualifier = Option<(usize, Category)>;

impl Lexicon<'_> {
    /// Shows each value that the tokens from `at` on can spell.
    #[inline(always)]
    fn each_match(
        &self,
        tokens: &[Token],
        at: usize,
        qualifier: Qualifier,
        mut show: impl FnMut(Rank, Value),
    ) {
        let at = at + qualifier.map_or(0, |(len, _)| len);
        let Some(initials) = tokens.get(at).map(|first| &first.initials) else { return };
        for &initials in &initials[..1 + usize::from(initials[0] != initials[1])] {
            for form in self.forms(initials) {
                if form.tokens[0].thirds & tokens[at].thirds != 0
                    && let Some((len, fit)) = fit(&form.tokens, &tokens[at..])
                    && (fit != Fit::Derived || !self.heading(form.value.category).names_people)
                    && qualifier.is_none_or(|(_, category)| category == form.value.category)
                    && (!tokens[at + len - 1].has(NUMBER) || self.unit_agrees(form, tokens, at, len))
                {
                    show((len, Reverse(fit.max(form.fit))), form.value);
                }
            }
        }
    }

    /// Every value that the mention at this token may name.
    #[inline(never)]
    pub fn values(&self, tokens: &[Token], at: usize, text: &str) -> Vec<Value> {
        let (qualifier, mut matches) = (self.qualifier(&tokens[at..]), Vec::new());
        self.each_match(tokens, at, qualifier, |rank, value| matches.push((rank, value)));
        let Some(best) = matches.iter().map(|found| found.0).max() else { return Vec::new() };
        let mut values = Vec::new();
        for (rank, value) in matches {
            values.extend((rank == best && !values.contains(&value)).then_some(value));
        }
        // Letter case matters only where it tells two values apart.
        let said = &tokens[at + qualifier.map_or(0, |(len, _)| len)..][..best.0];
        let written = said[0].span().to(said[best.0 - 1].span()).text(text);
        if said[0].is_name && values.iter().any(|&value| self.spelt_as(value) == written) {
            values.retain(|&value| {
                self.spelt_as(value) == written || !self.spelt_as(value).starts_with(char::is_lowercase)
            });
        }
        values
    }

    /// Whether a mention starts at any of the tokens. One with a qualifier has one without inside it.
    pub fn is_mentioned(&self, tokens: &[Token]) -> bool {
        let is_at = |at: usize| {
            let mut is_found = false;
            self.each_match(tokens, at, None, |_, _| is_found = true);
            is_found
        };
        tokens.iter().enumerate().any(|(at, token)| self.may_start(token) && is_at(at))
    }

    /// The longest mention that starts at this token. `traits` are those of all the tokens.
    #[inline(never)]
    pub fn mention(&self, tokens: &[Token], at: usize, text: &str, traits: Traits) -> Option<Mention> {
        let qualifier = if traits & COLON == 0 { None } else { self.qualifier(&tokens[at..]) };
        let (mut best, mut has_rivals) = (None, false);
        self.each_match(tokens, at, qualifier, |rank, value| match best {
            Some((best, _)) if rank < best => {}
            Some((best, first)) if rank == best => has_rivals |= value != first,
            _ => (best, has_rivals) = (Some((rank, value)), false),
        });
        let ((len, Reverse(fit)), value) = best?;
        let values = if has_rivals { &self.values(tokens, at, text)[..] } else { &[value] };
        let mention =
            Mention { len: len as u16, value: values[0], has_rivals: values.len() > 1, is_doubtful: false };
        if let Some((skipped, _)) = qualifier {
            return Some(Mention { len: (skipped + len) as u16, ..mention });
        }
        let (first, rest) = (&tokens[at], &tokens[at..]);
        let is_proper =
            || values.iter().all(|&value| self.spelling(value).iter().any(|token| token.is_capital));
        let is_ordinary = |token: &Token| match token.class {
            Class::Number => false,
            Class::Unknown => fit == Fit::Partial && !token.is_capital && is_proper(),
            Class::Plain | Class::Person | Class::Kin | Class::Title => {
                !token.is_capital && is_proper() || token.word == "one"
            }
            _ if token.is_grammar() || token.class == Class::House => true,
            _ => !token.is_capital && is_proper() || fit == Fit::Synonym,
        };
        let is_doubtful = !first.is_name && rest[..len].iter().all(is_ordinary);
        // "painted red" and "reads Dune" use as a verb what would otherwise be a value.
        let takes_object = || {
            let object = (at + len..tokens.len()).find(|&next| tokens[next].class != Class::Article);
            let is_value = |next: usize| {
                tokens[next].word == "by"
                    || !tokens[next].is_grammar() && self.starts_plainly(&tokens[next..])
            };
            len == 1 && first.is_verb() && first.ending != Ending::None && object.is_some_and(is_value)
        };
        let is_verb = (fit != Fit::Exact
            || first.ending == Ending::Ing && at > 0 && !tokens[at - 1].is_verb())
            && takes_object();
        (!is_verb).then_some(Mention { is_doubtful, ..mention })
    }

    #[inline(never)]
    fn starts_plainly(&self, tokens: &[Token]) -> bool {
        let mut fits = self.forms(tokens[0].initials[0]).filter_map(|form| fit(&form.tokens, tokens));
        fits.any(|(_, fit)| fit <= Fit::Inflected)
    }

    fn qualifier(&self, tokens: &[Token]) -> Qualifier {
        let colon = tokens.iter().take(5).position(|token| token.word == ":")?;
        let is_named = |heading: &Heading| {
            heading.name.iter().map(Token::text).eq(tokens[..colon].iter().map(Token::text))
        };
        self.headings.iter().position(is_named).map(|category| (colon + 1, Category::at(category)))
    }

    /// "5 miles" is no mention of "$5", nor is "5 million".
    #[inline(never)]
    fn unit_agrees(&self, form: &Form, tokens: &[Token], at: usize, len: usize) -> bool {
        // "Two" is not "2nd", but in "period 2". Nor is it a value in "two lamps".
        let (said, category) = (&tokens[at], form.value.category);
        if len == 1 && said.number.is_some() && said.numeral == Numeral::Cardinal {
            let is_own = |word: Option<&Token>| word.is_some_and(|word| self.belongs_to(word, category));
            let counts = |next: &Token| {
                !next.is_grammar() && !next.is_verb() && Unit::of(next).is_none() && !is_own(Some(next))
            };
            if form.tokens[0].numeral == Numeral::Ordinal && !is_own(tokens[..at].last())
                || said.text().starts_with(char::is_alphabetic) && tokens.get(at + 1).is_some_and(counts)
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
        let is_other_half = next.is_some_and(|next| {
            next.is(any!("am pm")) && spelling.iter().any(|token| token.is(any!("am pm")))
        });
        !is_scaled && !is_other_half && said.zip(listed).is_none_or(|(said, listed)| said.is_like(listed))
    }
}

/// How many tokens of the text match the form, and how well.
#[inline(always)]
fn fit(form: &[Token], text: &[Token]) -> Option<(usize, Fit)> {
    match form {
        [only] if only.is_same_word(text.first()?) => Some((1, Fit::Exact)),
        _ => fit_word_by_word(form, text),
    }
}

#[inline(never)]
fn fit_word_by_word(form: &[Token], text: &[Token]) -> Option<(usize, Fit)> {
    let (mut listed, mut said, mut worst) = (0, 0, Fit::Exact);
    while let Some(word) = form.get(listed) {
        let token = text.get(said)?;
        let (fit, listed_len, said_len) = match () {
            () if word.is_same_word(token) => (Fit::Exact, 1, 1),
            () if joins(word, &text[said..]) && !token.is_grammar() => (Fit::Inflected, 1, 2),
            () if joins(token, &form[listed..]) => (Fit::Inflected, 2, 1),
            () => (word_fit(word, token, form.len() == 1)?, 1, 1),
        };
        (listed, said, worst) = (listed + listed_len, said + said_len, worst.max(fit));
    }
    Some((said, worst))
}

/// Whether one word is the first two of `parts` run together.
#[inline]
fn joins(whole: &Token, parts: &[Token]) -> bool {
    let [a, b, ..] = parts else { return false };
    whole.text().as_bytes().get(a.text().len()) == b.text().as_bytes().first()
        && a.number.is_none()
        && whole.text().strip_prefix(a.text()).is_some_and(|end| is_same_noun(end, b.text()))
}

/// For two words that differ.
#[inline(never)]
fn word_fit(listed: &Token, said: &Token, is_alone: bool) -> Option<Fit> {
    if listed.number.is_some() || said.number.is_some() {
        let is_clock = |token: &Token| {
            token.numeral == Numeral::Clock && token.number.is_some_and(|time| time.as_whole().is_none())
        };
        let fit = if listed.numeral == said.numeral { Fit::Inflected } else { Fit::Synonym };
        return (listed.number == said.number && is_clock(listed) == is_clock(said)).then_some(fit);
    }
    if said.is_grammar() || listed.is_grammar() {
        return (listed.is(any!("& and")) && said.is(any!("& and"))).then_some(Fit::Synonym);
    }
    let is_same_unit = || !is_alone && Unit::of(listed).is_some_and(|unit| Unit::of(said) == Some(unit));
    let derives = || {
        let is_derived = |token: &Token| token.ending != Ending::None || token.text().ends_with("ist");
        let is_common = listed.ending == Ending::Ing || !listed.is_capital || said.text().ends_with("ist");
        is_common
            && (is_derived(listed) || is_derived(said))
            && listed.text().len() > 3
            && !matches!(said.class, Class::Dwell | Class::Loaded | Class::Against)
            && (said.ending != Ending::Ed || listed.ending == Ending::Ing)
    };
    match () {
        () if is_same_noun(listed.text(), said.text()) || is_same_unit() => Some(Fit::Inflected),
        () if listed.synonym == said.synonym && listed.usual_spelling() == said.usual_spelling() => {
            Some(Fit::Synonym)
        }
        () => (listed.root == said.root && root(listed.text()) == root(said.text()) && derives())
            .then_some(Fit::Derived),
    }
}
