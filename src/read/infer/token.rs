//! Cuts a sentence into words, and gives each the one class that its neighbours suggest.

use itertools::Itertools;

use super::words::{Class, WORDS, stem};
use crate::read::document::words::{Class as Common, is_in};
use crate::read::error::Span;

const NUMBERED: &str = "house seat floor apartment flat room gate platform table number no route line \
                        locker bus level lane desk cabin stall booth track channel grade class position";
pub const CURRENCIES: [char; 5] = ['$', '€', '£', '¥', '₹'];

#[derive(Clone, Debug)]
pub struct Token {
    /// Without the "'s" of an owner.
    pub span: Span,
    pub lower: String,
    pub stem: String,
    pub class: Class,
    pub is_capital: bool,
    pub is_owner: bool,
    /// A hyphen ties it to the word before.
    pub is_tied: bool,
    /// "Mr." or the like stands before it.
    pub has_title: bool,
}

/// The sentences of a text, in words.
pub struct Sentences {
    pub clues: Vec<Vec<Token>>,
    pub questions: Vec<Vec<Token>>,
    pub story: Vec<Vec<Token>>,
    /// The story and the questions.
    pub told: Vec<Vec<Token>>,
}

impl Token {
    pub fn is(&self, words: &str) -> bool {
        is_in(&self.lower, words)
    }

    pub fn ends(&self, endings: &[&str]) -> bool {
        self.lower.len() > 4 && endings.iter().any(|ending| self.lower.ends_with(ending))
    }

    pub fn is_noun(&self) -> bool {
        matches!(self.class, Class::Content | Class::Person | Class::Kin | Class::House)
    }
}

pub fn number_word(lower: &str) -> Option<usize> {
    Common::CARDINAL.words().position(|word| word == lower)
}

/// "first" is 1.
pub fn ordinal(lower: &str) -> Option<usize> {
    Common::ORDINAL.words().position(|word| word == lower).filter(|number| (1..=12).contains(number))
}

pub fn tokens(text: &str, sentence: Span) -> Vec<Token> {
    let mut tokens = cut(text, sentence);
    for at in 0..tokens.len() {
        // "Room 101" is "room 101".
        let is_numbered =
            tokens.get(at + 1).is_some_and(|next| next.lower.starts_with(|c: char| c.is_ascii_digit()));
        tokens[at].is_capital &= !(is_numbered && tokens[at].is(NUMBERED));
        tokens[at].class = class(&tokens, at);
    }
    tokens
}

/// Where the clues speak of several kinds of relative and name none, those are values: "came with her aunt".
pub fn mark_relatives(clues: &mut [Vec<Token>]) {
    let is_had = |clue: &[Token], at: usize| {
        clue[at].class == Class::Kin
            && clue[..at].last().is_some_and(|last| last.is("his her their a an"))
            && clue.get(at + 1).is_none_or(|next| !next.is_capital && !next.is("of named called"))
    };
    let found = clues
        .iter()
        .enumerate()
        .flat_map(|(of, clue)| (0..clue.len()).filter(|&at| is_had(clue, at)).map(move |at| (of, at)))
        .collect_vec();
    if found.iter().unique_by(|&&(of, at)| &clues[of][at].stem).count() > 2 {
        found.into_iter().for_each(|(of, at)| clues[of][at].class = Class::Content);
    }
}

fn cut(text: &str, sentence: Span) -> Vec<Token> {
    let (mut tokens, mut rest, mut has_title) = (Vec::new(), sentence.text(text), false);
    while let Some(start) =
        rest.find(|c: char| c.is_alphanumeric() || CURRENCIES.contains(&c) || ",;:()&".contains(c))
    {
        let is_tied = &rest[..start] == "-";
        let (word, after) = rest[start..].split_at(length(&rest[start..]));
        rest = after;
        let owner = word.strip_suffix("'s").or(word.strip_suffix("’s"));
        let word = owner.unwrap_or(word);
        if matches!(word, "Mr" | "Mrs" | "Ms" | "Miss" | "Dr") {
            has_title = true;
            continue;
        }
        tokens.push(Token {
            has_title: std::mem::take(&mut has_title),
            span: Span::of(word, text),
            lower: word.to_lowercase().replace('’', "'"),
            stem: stem(
                word.strip_suffix("ed")
                    .filter(|start| is_tied && ["hair", "shirt", "roof"].contains(start))
                    .unwrap_or(word.trim_start_matches("T-").trim_start_matches("t-")),
            ),
            class: Class::Content,
            is_capital: word.starts_with(char::is_uppercase) && !word.starts_with("T-"),
            is_owner: owner.is_some(),
            is_tied,
        });
    }
    tokens
}

/// The length of the word, the amount or the sign that the text starts with.
fn length(text: &str) -> usize {
    let mut chars = text.char_indices().peekable();
    let Some((_, mut last)) = chars.next() else { return 0 };
    if !last.is_alphanumeric() && !CURRENCIES.contains(&last) {
        return last.len_utf8();
    }
    while let Some((at, c)) = chars.next() {
        let next = chars.peek().map_or(' ', |&(_, next)| next);
        let goes_on = match c {
            '\'' | '’' => next.is_alphabetic() || last.is_ascii_digit() && next.is_ascii_digit(),
            '"' | '”' => last.is_ascii_digit() && text[..at].contains(['\'', '’']),
            ',' | '.' | ':' => last.is_ascii_digit() && next.is_ascii_digit(),
            ' ' => CURRENCIES.contains(&last) && next.is_ascii_digit(),
            // "C++", and the blood group "O-"
            '+' | '#' => !last.is_lowercase() && !next.is_alphanumeric(),
            '-' if text.get(..7).is_some_and(|start| start.eq_ignore_ascii_case("t-shirt")) && at == 1 => {
                true
            }
            '-' => at < 3 && last.is_uppercase() && !next.is_alphanumeric(),
            '%' => last.is_ascii_digit(),
            _ => c.is_alphanumeric(),
        };
        if !goes_on {
            return at;
        }
        last = c;
    }
    text.len()
}

/// The words before `at` have their classes already.
fn class(tokens: &[Token], at: usize) -> Class {
    let (token, next) = (&tokens[at], tokens.get(at + 1));
    let before = tokens[..at].iter().rfind(|token| token.class != Class::Adverb);
    let next_class = next.and_then(|next| WORDS.class(&next.lower).filter(|_| !next.is_capital));
    let listed = WORDS.class(&token.lower);
    if token.lower.starts_with(|c: char| c.is_ascii_digit() || CURRENCIES.contains(&c)) {
        let is_name = token.is_tied && before.is_some_and(|before| before.is_capital);
        return if is_name { Class::Content } else { Class::Number };
    }
    if next.is_some_and(|next| {
        token.is("mid") && next.ends(&["ties"]) || next.is("grade grader") && ordinal(&token.lower).is_some()
    }) {
        return Class::Number;
    }
    if !token.lower.starts_with(char::is_alphabetic) {
        return Class::Relation;
    }
    if token.is_capital && at > 0 && !token.is("i") && !before.is_some_and(|before| before.is(":")) {
        return Class::Content;
    }
    let counts = before.is_some_and(|before| before.class == Class::Verb || before.is("with at"))
        && next.is_none_or(|next| !next.is("of end side"));
    if number_word(&token.lower).is_some() && (!token.is("one") || counts) {
        return Class::Number;
    }
    // "The neighbor washing jeans" is next to nobody.
    let is_anybody =
        before.is_some_and(|before| before.is("the")) && next.is_some_and(|next| !next.is("of to on"));
    if token.is("neighbor neighbour") && is_anybody {
        return Class::Person;
    }
    match (listed, before) {
        // Will and May are people too.
        (Some(Class::Auxiliary), None) if next_class.is_none_or(|class| class == Class::Be) => {
            if WORDS.member(&token.stem) == 0 { Class::Auxiliary } else { Class::Content }
        }
        (Some(Class::Auxiliary), Some(_))
            if token.is("do does did")
                && next.is_some_and(|next| next.is_capital || next_class == Some(Class::Article)) =>
        {
            Class::Verb
        }
        (Some(Class::Filler), Some(before)) if before.class == Class::Number => Class::Content,
        (Some(Class::Filler), _) if token.is("pair piece cup glass bottle bowl plate slice") => {
            if next.is_some_and(|next| next.is("of")) { Class::Filler } else { Class::Content }
        }
        (Some(Class::Relation), _) if token.is("and") && is_in_title(tokens, at) => Class::Content,
        (Some(class), _) => class,
        (None, Some(_)) if token.is("has have had") => Class::Verb,
        (None, Some(before)) if !token.is_tied && is_verb(before, token, next, next_class) => Class::Verb,
        (None, Some(before)) if is_main_verb(tokens, at, before, next_class) => Class::Verb,
        // A sentence must have a verb.
        (None, Some(before))
            if before.is_capital
                && token.ends(&["s", "ed"])
                && next.is_some()
                && !tokens.iter().any(may_be_verb) =>
        {
            Class::Verb
        }
        (None, _) => Class::Content,
    }
}

/// Whether it is the only word that could end "The boy who packed 3 Maps" as a sentence: "*signed* up for".
fn is_main_verb(tokens: &[Token], at: usize, before: &Token, next_class: Option<Class>) -> bool {
    let token = &tokens[at];
    let is_finite = token.ends(&["s", "ed"]) && before.class == Class::Content
        || WORDS.verb(&token.lower).is_some() && WORDS.noun(&token.stem) == 0 && !token.ends(&["s", "ing"]);
    let has_main_verb =
        tokens[..at].windows(2).any(|pair| pair[1].class == Class::Be && pair[0].class != Class::Relative);
    is_finite
        && tokens[0].is("the")
        && matches!(before.class, Class::Content | Class::Number)
        && (next_class == Some(Class::Preposition)
            || tokens.get(at + 1).is_some_and(|next| {
                next.is_capital || !next.lower.starts_with(char::is_alphabetic) && !next.is(", ; : ( )")
            }))
        && !token.is_tied
        && !has_main_verb
        && tokens[..at].iter().filter(|token| token.class == Class::Verb).count() < 2
        && !tokens[at + 1..].iter().any(may_be_verb)
}

fn may_be_verb(token: &Token) -> bool {
    token.class == Class::Verb
        || WORDS.class(&token.lower) == Some(Class::Be)
        || !token.is_capital && WORDS.verb(&token.lower).is_some()
}

/// Whether an "and" is that of "War and Peace".
fn is_in_title(tokens: &[Token], at: usize) -> bool {
    let [before, _, next, rest @ ..] = &tokens[at.saturating_sub(1)..] else { return false };
    let is_odd = |token: &Token| token.is_capital && WORDS.member(&token.stem) == 0;
    let after_between = tokens.iter().skip_while(|token| !token.is("between both"));
    let is_needed = tokens[..at].iter().any(|token| token.is("between both"))
        && after_between.filter(|token| token.is("and")).count() < 2;
    let is_object = at > 1 && matches!(tokens[at - 2].class, Class::Verb | Class::Be);
    is_object
        && is_odd(before)
        && is_odd(next)
        && !is_needed
        && !rest.iter().any(|token| token.is("are were respectively"))
}

fn is_verb(before: &Token, token: &Token, next: Option<&Token>, next_class: Option<Class>) -> bool {
    let is_known = WORDS.verb(&token.lower).is_some();
    let has_object = next.is_some_and(|next| {
        next.lower.starts_with(|c: char| !",;:()".contains(c))
            && !matches!(next_class, Some(Class::Be | Class::Auxiliary | Class::Relative))
            && !next.is("and or")
    });
    let is_inflected = token.ends(&["s", "ed", "ing"]);
    match before.class {
        Class::Relative | Class::Auxiliary => !before.is("what which") || is_known && has_object,
        Class::Be => (is_known || token.ends(&["ed", "ing"])) && (has_object || !token.ends(&["ing"])),
        Class::Preposition => {
            before.is("to") && has_object && (is_known || next_class == Some(Class::Article))
        }
        Class::Relation => before.is("and but , left right") && is_known && has_object,
        Class::Verb if token.ends(&["ing"]) => is_known && next_class == Some(Class::Article),
        Class::Verb => before.is("has have had") && has_object && is_known && !token.ends(&["s"]),
        Class::Content if next.is_none_or(|next| next.is(", ; )")) => {
            is_known && (token.ends(&["ed"]) || token.is("got made took bought chose wore ate won"))
        }
        _ if before.is_owner || !has_object => false,
        Class::Person | Class::Kin | Class::House | Class::Place => is_known || is_inflected,
        Class::Number => is_known && (token.ends(&["ing", "ed"]) || next_class == Some(Class::Article)),
        Class::Content => {
            let is_subject =
                WORDS.member(&before.stem) & WORDS.kind("Woman Man Surname Job Nationality") != 0;
            let is_noun = token.is("name") || WORDS.noun(&token.stem) != 0 || WORDS.member(&token.stem) != 0;
            let next_is_verb = next.is_some_and(|next| {
                next.is("has had") || next.ends(&["s", "ed"]) && WORDS.verb(&next.lower).is_some()
            });
            if is_known {
                !(is_noun && (next_is_verb || !is_inflected))
            } else {
                let leads_on = !before.is_capital
                    && next
                        .is_some_and(|next| next.is_capital || !next.lower.starts_with(char::is_alphabetic));
                is_inflected
                    && (next_class == Some(Class::Article)
                        || leads_on
                        || is_subject && !is_noun && !next_is_verb)
            }
        }
        _ => false,
    }
}
