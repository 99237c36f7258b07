//! Learns which nouns a puzzle uses for its people and its categories, and so which words of a phrase are the value.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use itertools::Itertools;

use super::token::Token;
use super::words::{Class, WORDS};

/// How this puzzle uses its nouns.
pub struct Usage {
    /// The puzzle's own words for those who have the values: "investor", "ship".
    holders: HashSet<String>,
    /// Nouns that follow more than one value.
    heads: HashSet<String>,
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
        Self { holders, heads }
    }

    pub fn is_holder(&self, token: &Token) -> bool {
        matches!(token.class, Class::Person | Class::House) || self.holders.contains(&token.stem)
    }

    pub fn is_head(&self, token: &Token) -> bool {
        !token.is_capital && (self.heads.contains(&token.stem) || WORDS.noun(&token.stem) != 0)
    }

    /// Whether a noun that follows several values is one itself: "dress" beside "the red dress".
    fn is_value(&self, token: &Token) -> bool {
        WORDS.member(&token.stem) & WORDS.kind("Clothes Drink Food Pet") != 0
    }

    /// Where the value lies in a run of nouns.
    pub fn core(&self, tokens: &[Token], run: Range<usize>) -> Option<Range<usize>> {
        let can_start = |&at: &usize| tokens[at].class == Class::Content && !self.is_holder(&tokens[at]);
        let capital = run.clone().filter(can_start).find(|&at| tokens[at].is_capital);
        let is_label = |at: usize| tokens[at].is("pet") || tokens[at].is_owner && self.is_holder(&tokens[at]);
        let start = capital.or_else(|| run.clone().find(|&at| !is_label(at)).filter(can_start))?;
        let first = &tokens[start];
        let key = |end: usize| tokens[start..end].iter().map(|token| token.stem.as_str()).join("");
        let is_adjective = WORDS.member(&first.stem) & WORDS.kind("Color Nationality") != 0;
        let ends_it = |&at: &usize| {
            let token = &tokens[at];
            if token.is_capital
                || tokens.get(at + 1).is_some_and(|next| next.is_capital) && WORDS.is_link(&token.lower)
            {
                return self.is_holder(token);
            }
            let is_whole =
                token.class != Class::Person && (at + 1..=run.end).any(|end| WORDS.member(&key(end)) != 0);
            // "the Volvo driver" is no job, and "the web designer" is.
            let agent = WORDS.agent(&token.stem);
            let is_agent = match WORDS.member(&token.stem) & WORDS.kind("Job") {
                0 => agent.is_some(),
                _ => WORDS.member(&key(at)) != 0 || agent.is_some_and(|verb| verb.takes != 0),
            };
            self.heads.contains(&token.stem) && (!is_whole || is_adjective || WORDS.member(&key(at)) != 0)
                || !is_whole
                    && (token.class != Class::Content
                        || is_adjective
                        || tokens[at - 1].is_owner
                        || self.is_holder(token)
                        || self.is_head(token)
                            && !tokens[at..run.end].iter().any(|last| self.heads.contains(&last.stem))
                        || is_agent)
        };
        let end = (start + 1..run.end).find(ends_it).unwrap_or(run.end);
        let is_value = WORDS.member(&key(end)) != 0;
        let is_agent = first.stem == "owner"
            || WORDS.agent(&first.stem).is_some() && tokens.get(end).is_some_and(|next| next.is("of"));
        let is_subject = start > 0
            && tokens[..start].iter().rfind(|token| token.class != Class::Filler).is_some_and(|before| {
                before.is("whose which what")
                    || before.is_owner && tokens.get(run.end).is_some_and(|next| next.class == Class::Be)
            });
        let is_label = end == start + 1
            && self.heads.contains(&first.stem)
            && tokens[..start].last().is_some_and(|before| before.class != Class::Verb);
        let is_plain_noun = is_agent
            || is_subject
            || is_label && !self.is_value(first)
            || !is_value && (self.is_head(first) || first.is("name age number year"));
        (first.is_capital || !is_plain_noun).then_some(start..end)
    }

    /// Whether the noun follows more than one value.
    pub fn is_shared(&self, token: &Token) -> bool {
        self.heads.contains(&token.stem)
    }
}

/// Where the nouns that start at `start` end. A name may hold a small word: "Rio de Janeiro", "drum and bass".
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
