//! Cuts English into words, numbers and signs.

use super::vocabulary::{Class, Ending, Entry, Keys, NUMBER, is_in, look_up};
use crate::puzzle::Number;
use crate::read::Span;

/// A text beside its lower case, in which every letter keeps its place.
pub struct Lower<'a> {
    pub text: &'a str,
    lower: String,
}

pub fn lower_case(text: &str) -> String {
    let lower =
        |c: char| c.to_lowercase().next().filter(|lower| lower.len_utf8() == c.len_utf8()).unwrap_or(c);
    if text.is_ascii() { text.to_ascii_lowercase() } else { text.chars().map(lower).collect() }
}

impl<'a> Lower<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, lower: lower_case(text) }
    }

    pub fn lower(&self, span: Span) -> &str {
        span.text(&self.lower)
    }

    pub fn tokens(&self, span: Span) -> Vec<Token<'_>> {
        tokens(self.text, &self.lower, span)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Numeral {
    #[default]
    Cardinal,
    Ordinal,
    /// 8:30, held as 8.3.
    Clock,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Token<'a> {
    /// In lower case.
    pub word: &'a str,
    /// The base form, or else the word.
    pub lemma: &'a str,
    /// What it is matched as in a value.
    pub synonym: &'a str,
    pub span: Span,
    pub class: Class,
    pub ending: Ending,
    /// `None` also for digits that are past the limit.
    pub number: Option<Number>,
    pub numeral: Numeral,
    pub is_people: bool,
    pub keys: Keys,
    pub is_capital: bool,
    /// Quoted, or with a capital that nothing else explains.
    pub is_name: bool,
}

impl<'a> Token<'a> {
    fn new(word: &'a str, span: Span) -> Self {
        let Entry { class, ending, lemma, synonym, is_people, keys, number } = look_up(word);
        let keys = if number.is_some() { keys | NUMBER } else { keys };
        let or_word = |listed: &'a str| if listed.is_empty() { word } else { listed };
        let numeral = if matches!(number, Some((_, true))) { Numeral::Ordinal } else { Numeral::Cardinal };
        let number = number.map(|(number, _)| Number::whole(number.into()));
        let (lemma, synonym) = (or_word(lemma), or_word(synonym));
        Self {
            word,
            lemma,
            synonym,
            span,
            class,
            ending,
            number,
            numeral,
            is_people,
            keys,
            ..Self::default()
        }
    }

    fn sign(word: &'a str, class: Class, span: Span) -> Self {
        Self {
            word,
            lemma: word,
            synonym: word,
            span,
            class,
            keys: if class == Class::Number { NUMBER } else { 0 },
            ..Self::default()
        }
    }

    pub fn is(&self, words: &str) -> bool {
        is_in(self.word, words)
    }

    /// Whether it can be a verb.
    pub fn is_verb(&self) -> bool {
        use Class::{Against, Auxiliary, Be, Dwell, Naming, Social, Verb};
        matches!(self.class, Verb | Social | Dwell | Naming | Against | Be | Auxiliary)
    }

    /// Whether it belongs to the grammar, and so is seldom a value.
    pub fn is_grammar(&self) -> bool {
        use Class::{
            Article, Auxiliary, Be, Connective, Not, Possessive, Preposition, Pronoun, Relative, Symbol,
        };
        matches!(
            self.class,
            Article
                | Preposition
                | Be
                | Auxiliary
                | Relative
                | Pronoun
                | Not
                | Possessive
                | Connective
                | Symbol
        )
    }

    pub fn is_currency(&self) -> bool {
        self.class == Class::Symbol && self.is("$ £ € ¥ ₹")
    }

    pub fn whole(&self, numeral: Numeral) -> Option<usize> {
        self.number.filter(|_| self.numeral == numeral)?.as_whole()?.try_into().ok()
    }
}

pub fn is_abbreviation(word: &str) -> bool {
    let is_initial = word.len() == 1 && word.starts_with(|c: char| c.is_ascii_uppercase());
    is_initial
        || word.len() <= 4
            && is_in(&word.to_ascii_lowercase(), "mr mrs ms dr prof st mt jr sr vs capt lt sgt rev")
}

/// The tokens of `span`. `lower` is the lower case of `text`.
pub fn tokens<'a>(text: &str, lower: &'a str, span: Span) -> Vec<Token<'a>> {
    let mut tokens: Vec<Token> = Vec::with_capacity((span.end - span.start) / 4 + 1);
    // In text that is all capitals, a capital says nothing.
    let has_cases = span.text(text).contains(char::is_lowercase);
    let (mut at, mut is_quoted) = (span.start, false);
    while let Some(c) = lower[at..span.end].chars().next() {
        let (rest, count) = (&lower[at..span.end], tokens.len());
        let len = match c {
            ' ' | '\n' | '\t' | '*' | '_' => 1,
            '"' | '`' => {
                is_quoted = !is_quoted && (rest[1..].contains(c));
                1
            }
            '0'..='9' => number(rest, at, &mut tokens),
            '.' if rest[1..].starts_with(|c: char| c.is_ascii_digit())
                && !lower[..at].ends_with(char::is_alphanumeric) =>
            {
                number(rest, at, &mut tokens)
            }
            _ if c.is_alphabetic() => word(rest, at, &mut tokens),
            _ => sign(rest, at, text, &mut tokens),
        };
        let opens = count == 0 || tokens[count - 1].class == Class::Symbol && tokens[count - 1].is(". :");
        if let Some(token) = tokens.get_mut(count) {
            token.is_capital = has_cases && text[at..].starts_with(char::is_uppercase);
            token.is_name = is_quoted || token.is_capital && !opens;
        }
        at += len;
    }
    for at in 1..tokens.len() {
        let (before, after) = (&tokens[at - 1], tokens.get(at + 1));
        let is_side = || {
            matches!(
                before.class,
                Class::Article
                    | Class::Preposition
                    | Class::Possessive
                    | Class::Be
                    | Class::Dwell
                    | Class::Loaded
            )
        };
        if tokens[at].word == "left" && !is_side() && after.is_some_and(|after| after.word != "of") {
            (tokens[at].class, tokens[at].ending, tokens[at].lemma) = (Class::Verb, Ending::Ed, "leave");
        }
    }
    tokens
}

fn number<'a>(rest: &'a str, at: usize, tokens: &mut Vec<Token<'a>>) -> usize {
    let digits =
        |from: usize| rest.as_bytes()[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let mut len = digits(0);
    let is_clock = len <= 2 && rest[len..].starts_with(':') && digits(len + 1) == 2;
    while rest[len..].starts_with(',') && digits(len + 1) == 3 {
        len += 4;
    }
    if is_clock || rest[len..].starts_with('.') && digits(len + 1) > 0 {
        len += 1 + digits(len + 1);
    }
    let written = &rest[..len];
    let number = if written.contains([',', ':']) {
        Number::parse(&written.replace(',', "").replace(':', "."))
    } else {
        Number::parse(written)
    };
    let suffix =
        rest[len..].find(|c: char| !c.is_alphabetic()).map_or(&rest[len..], |end| &rest[len..len + end]);
    let is_ordinal = is_in(suffix, "st nd rd th");
    len += if is_ordinal { 2 } else { 0 };
    let numeral =
        [(is_clock, Numeral::Clock), (is_ordinal, Numeral::Ordinal)].into_iter().find(|pair| pair.0);
    let numeral = numeral.map_or(Numeral::Cardinal, |pair| pair.1);
    tokens.push(Token {
        number,
        numeral,
        ..Token::sign(&rest[..len], Class::Number, Span::new(at, at + len))
    });
    len
}

fn word<'a>(rest: &'a str, at: usize, tokens: &mut Vec<Token<'a>>) -> usize {
    // Marks that Unicode does not count as letters are still part of the word before them.
    let is_letter = |c: char| c.is_alphabetic() || unicode_normalization::char::is_combining_mark(c);
    let letters = |from: usize| {
        rest[from..]
            .find(|c: char| if c.is_ascii() { !c.is_ascii_alphabetic() } else { !is_letter(c) })
            .map_or(rest.len(), |len| from + len)
    };
    let mut len = letters(0);
    if len == 1 {
        let dotted = [
            ("a.m.", "am"),
            ("p.m.", "pm"),
            ("b.c.e.", "bce"),
            ("b.c.", "bc"),
            ("a.d.", "ad"),
            ("c.e.", "ce"),
        ];
        if let Some((written, word)) =
            dotted.into_iter().find(|(written, _)| rest.starts_with(&written[..written.len() - 1]))
        {
            len = written.len() - usize::from(!rest.starts_with(written));
            tokens.push(Token::new(word, Span::new(at, at + len)));
            return len;
        }
    }
    let mut push = |word, len| tokens.push(Token::new(word, Span::new(at, at + len)));
    let end = if rest[len..].starts_with('\'') { letters(len + 1) } else { len };
    let (stem, clitic) = (&rest[..len], rest.get(len + 1..end).unwrap_or(""));
    let negated = match (stem, clitic) {
        ("cannot" | "cant", "") | ("can", "t") => Some("can"),
        ("wont", "") | ("won" | "shan", "t") => Some("will"),
        (_, "t") => stem.strip_suffix('n'),
        ("isnt" | "arent" | "wasnt" | "werent" | "doesnt" | "dont" | "didnt" | "hasnt" | "havent", "") => {
            stem.strip_suffix("nt")
        }
        _ => None,
    };
    match (negated, clitic) {
        (Some(verb), _) => [verb, "not"].into_iter().for_each(|word| push(word, end)),
        (None, "s") if is_in(stem, "that who it he she there what where") => {
            [stem, "is"].into_iter().for_each(|word| push(word, end))
        }
        (None, "ll" | "re" | "ve") => {
            [stem, if clitic == "ll" { "will" } else { "are" }].into_iter().for_each(|word| push(word, end))
        }
        (None, "s" | "") => {
            push(stem, len);
            if end > len && (clitic == "s" || stem.ends_with('s')) {
                tokens.push(Token::sign("'s", Class::Possessive, Span::new(at + len, at + end)));
            }
        }
        (None, _) => push(&rest[..end], end),
    }
    end
}

fn sign<'a>(rest: &'a str, at: usize, text: &str, tokens: &mut Vec<Token<'a>>) -> usize {
    let pair = ["==", "!=", "--", "'s"].into_iter().find(|pair| rest.starts_with(pair));
    let len = pair.map_or_else(|| rest.chars().next().map_or(1, char::len_utf8), str::len);
    let previous = tokens.last().filter(|last| last.span.end == at);
    let runs_on = rest[len..].starts_with(char::is_alphanumeric);
    let word = match &rest[..len] {
        "'s" if !runs_on => "'s",
        "'s" | "'" | "#" => return 1,
        "." if previous.is_some_and(|last| is_abbreviation(last.span.text(text))) && rest.len() > 1 => {
            return 1;
        }
        "." if tokens.first().is_some_and(|first| first.is_capital)
            && text[at + 1..at + rest.len()].trim_start().starts_with(char::is_lowercase) =>
        {
            return 1;
        }
        "-" | "–" if previous.is_some() && runs_on => return len,
        "-" if previous.is_some() || runs_on || rest[len..].starts_with(['$', '£', '€', '.']) => "-",
        "-" | "--" | "–" | "—" | "(" | ")" | "[" | "]" => ",",
        "!" | "?" => ".",
        "==" => "=",
        "≠" => "!=",
        other => other,
    };
    let class = if word == "'s" { Class::Possessive } else { Class::Symbol };
    tokens.push(Token::sign(word, class, Span::new(at, at + len)));
    len
}
