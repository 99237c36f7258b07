//! Learns a puzzle's nouns for its people and its categories, and so which words of a phrase are the value.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use itertools::Itertools;

use super::token::{Token, ordinal};
use super::words::{Class, Kinds, WORDS};

/// How this puzzle uses its nouns.
pub struct Usage {
    /// The puzzle's own words for those who have the values: "investor", "ship".
    holders: HashSet<String>,
    /// Nouns that follow more than one value.
    heads: HashSet<String>,
    /// Nouns such as "floor" whose numbers are values here, since the places are something else.
    numbered: HashSet<String>,
    /// The "horse" of "a horse named Star", if everybody has one.
    named: Option<String>,
}

impl Usage {
    pub fn of(clues: &[Vec<Token>], story: &[Vec<Token>]) -> Self {
        let described =
            clues.iter().flat_map(|clue| clue.iter().tuple_windows()).filter(|(the, noun, next)| {
                let goes_on =
                    next.is("who that whose which with") || next.class == Class::Verb && next.ends(&["ing"]);
                the.class == Class::Article && noun.class == Class::Content && goes_on
            });
        let counts = described.map(|(_, noun, _)| &noun.stem).counts();
        let is_told =
            |stem: &str| story.iter().flatten().any(|token| token.stem == stem && token.lower != stem);
        let often =
            counts.into_iter().filter(|&(stem, count)| count > 2 || count > 1 && WORDS.member(stem) == 0);
        let mut holders: HashSet<String> = often.map(|(stem, _)| stem.clone()).collect();
        let counted = story.iter().filter_map(|sentence| {
            let after = sentence.iter().skip_while(|token| token.class != Class::Number).skip(1);
            after.take_while(|token| token.is_noun() || token.class == Class::Place).last()
        });
        holders.extend(counted.take(1).filter(|noun| is_told(&noun.stem)).map(|noun| noun.stem.clone()));

        // "Each camper", and "the second boat from the left".
        let each =
            story.iter().flat_map(|sentence| sentence.iter().tuple_windows()).filter(|(each, noun)| {
                each.is("each every") && noun.ends(&["er", "ist"]) && WORDS.noun(&noun.stem) == 0
            });
        let placed =
            clues.iter().flat_map(|clue| clue.iter().tuple_windows()).filter(|(nth, noun, link, _, side)| {
                ordinal(&nth.lower).is_some()
                    && link.is("from on")
                    && side.is("left right")
                    && !noun.is_capital
            });
        let nouns = each.map(|found| found.1).chain(placed.map(|found| found.1));
        holders.extend(nouns.filter(|noun| noun.class == Class::Content).map(|noun| noun.stem.clone()));

        let mut starts: HashMap<&str, HashSet<&str>> = HashMap::new();
        for run in
            clues.iter().flat_map(|clue| clue.split(|token| !token.is_noun() && token.class != Class::Filler))
        {
            let run = &run[run.iter().position(|token| token.is_capital).unwrap_or(0)..];
            for token in run.iter().skip(1).filter(|token| !token.is_capital) {
                starts.entry(&token.stem).or_default().insert(&run[0].stem);
            }
        }
        let heads =
            starts.into_iter().filter(|(_, starts)| starts.len() > 1).map(|(stem, _)| stem.into()).collect();
        let words = || clues.iter().flatten();
        let has_positions = words().any(|token| token.is("position"));
        let is_large = |token: &Token| {
            token.lower.bytes().take_while(u8::is_ascii_digit).count() > 1
                && !token.is("10 10th 11 11th 12 12th")
        };
        let numbered = words().tuple_windows().filter(|(before, noun, after)| {
            noun.class == Class::House
                && (is_large(before) || is_large(after) || has_positions && noun.is("floor apartment flat"))
        });
        let numbered = numbered.map(|(_, noun, _)| noun.stem.clone()).collect();
        let named = words().tuple_windows().filter(|(noun, next)| {
            next.is("named called") && noun.class == Class::Content && !noun.is_capital
        });
        let named = named.map(|(noun, _)| &noun.stem);
        let is_general = |stem: &&String| {
            named.clone().count() > 1 || story.iter().flatten().any(|token| token.stem == **stem)
        };
        let named = named.clone().all_equal_value().ok().filter(is_general).cloned();
        Self { holders, heads, numbered, named }
    }

    pub fn is_named(&self, noun: &Token) -> bool {
        self.named.as_ref() == Some(&noun.stem) && !noun.is_capital
    }

    /// Whether a number beside this noun is a place in the row.
    pub fn is_place(&self, noun: &Token) -> bool {
        noun.class == Class::House && !self.numbered.contains(&noun.stem)
            || noun.is("position positions place places")
    }

    pub fn is_holder(&self, token: &Token) -> bool {
        matches!(token.class, Class::Person | Class::House) || self.holders.contains(&token.stem)
    }

    pub fn is_head(&self, token: &Token) -> bool {
        !token.is_capital && (self.heads.contains(&token.stem) || WORDS.noun(&token.stem) != 0)
    }

    /// Where the value lies in a run of nouns.
    pub fn core(&self, tokens: &[Token], run: Range<usize>) -> Option<Range<usize>> {
        let can_start = |&at: &usize| tokens[at].class == Class::Content && !self.is_holder(&tokens[at]);
        let capital = run.clone().filter(can_start).find(|&at| tokens[at].is_capital);
        let is_label = |at: usize| tokens[at].is("pet") || tokens[at].is_owner && self.is_holder(&tokens[at]);
        let start = capital.or_else(|| run.clone().find(|&at| !is_label(at)).filter(can_start))?;
        let nouns = &tokens[start..run.end];
        let (value, tail) =
            nouns.split_at((1..nouns.len()).find(|&at| self.is_tail(nouns, at)).unwrap_or(nouns.len()));
        let is_value =
            capital.is_some() || !self.is_category(&tokens[..start], value, tail, tokens.get(run.end));
        is_value.then_some(start..start + value.len())
    }

    /// Whether the value stops before the noun at `at`, as "red" does before "shirt".
    fn is_tail(&self, nouns: &[Token], at: usize) -> bool {
        let noun = &nouns[at];
        if noun.is_capital
            || WORDS.is_link(&noun.lower) && nouns.get(at + 1).is_some_and(|next| next.is_capital)
        {
            return self.is_holder(noun);
        }
        let is_known = kinds(&nouns[..at]) != 0;
        let is_adjective = kinds(&nouns[..1]) & WORDS.kind("Color Nationality") != 0;
        if noun.class != Class::Person && (at + 1..=nouns.len()).any(|end| kinds(&nouns[..end]) != 0) {
            return self.is_shared(noun) && (is_adjective || is_known);
        }
        // "the Haunted house" is a ride, where nobody else has a house.
        if noun.class == Class::House && nouns[0].is_capital && !is_known && !self.is_shared(noun) {
            return false;
        }
        // "the Volvo driver" is no job, and "the web designer" is.
        let agent = WORDS.agent(&noun.stem);
        let is_agent = match WORDS.member(&noun.stem) & WORDS.kind("Job") {
            0 => agent.is_some(),
            _ => is_known || agent.is_some_and(|verb| verb.takes != 0),
        };
        // "red velvet" is a cake.
        let is_last_shared = nouns[at..].iter().any(|last| self.is_shared(last));
        is_adjective && !is_last_shared
            || is_agent
            || nouns[at - 1].is_owner
            || noun.class != Class::Content
            || self.is_shared(noun)
            || self.is_holder(noun)
            || self.is_head(noun) && !is_last_shared
    }

    /// Whether nouns with no capital stand for a category: "whose *hobby* is", "the biggest *salary*".
    fn is_category(&self, before: &[Token], nouns: &[Token], tail: &[Token], next: Option<&Token>) -> bool {
        let (first, is_known) = (&nouns[0], kinds(nouns) != 0);
        let follows = |class: Class| before.last().is_some_and(|word| word.class == class);
        let is_subject = before.iter().rfind(|word| word.class != Class::Filler).is_some_and(|word| {
            word.is("whose which what") || word.is_owner && next.is_some_and(|next| next.class == Class::Be)
        });
        let is_ranked = follows(Class::Place)
            && before.last().is_some_and(|word| !word.is("position place end ends middle"));
        if is_subject || is_ranked && !is_known {
            return true;
        }
        // "the sports magazine"
        if !self.is_shared(first) && tail.iter().any(|noun| self.is_shared(noun) && !self.is_holder(noun)) {
            return false;
        }
        // A dress may be a value beside "the red dress".
        let is_thing = kinds(nouns) & WORDS.kind("Clothes Drink Food Pet") != 0;
        first.stem == "owner"
            || next.is_some_and(|next| next.is("of"))
                && (follows(Class::Filler) || WORDS.agent(&first.stem).is_some())
            || nouns.len() == 1 && self.is_shared(first) && !follows(Class::Verb) && !is_thing
            || !is_known && (self.is_head(first) || first.is("name age number year"))
    }

    /// Whether the noun follows more than one value.
    pub fn is_shared(&self, token: &Token) -> bool {
        self.heads.contains(&token.stem)
    }
}

fn kinds(words: &[Token]) -> Kinds {
    WORDS.member(&words.iter().map(|word| word.stem.as_str()).join(""))
}

/// Where the nouns that start at `start` end. A name may hold a small word: "Rio de Janeiro".
pub fn run_end(tokens: &[Token], start: usize) -> usize {
    let goes_on = |&at: &usize| {
        let token = &tokens[at];
        let Some(before) = at.checked_sub(1).filter(|_| at > start).map(|at| &tokens[at]) else {
            return token.is_noun();
        };
        let joins = |next: &Token| {
            WORDS.member(&format!("{}{}{}", before.stem, token.stem, next.stem)) != 0
                || before.is_capital && next.is_capital && token.is("of &")
                || before.is_capital
                    && token.is("of")
                    && next.is("the")
                    && tokens.get(at + 2).is_some_and(|last| last.is_capital)
                || before.is("of") && next.is_capital
        };
        token.is_noun() && (!before.is_owner || !token.is_capital || before.is_capital)
            || token.is_tied
            || token.is("themed colored coloured flavored flavoured style brand")
            || WORDS.is_link(&token.lower) && tokens.get(at + 1).is_some_and(joins)
    };
    (start..tokens.len()).find(|at| !goes_on(at)).unwrap_or(tokens.len())
}
