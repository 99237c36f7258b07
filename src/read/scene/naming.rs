//! Names a category, from its heading or from the words of the story that lead up to its values.

use std::ops::Range;

use itertools::Itertools;

use super::run::{Run, Shape};
use super::token::Token;
use crate::read::document::words::{Class, capitalised, is_in, sections, singular};
use crate::read::infer;
use crate::read::text::letters::lower;

/// "Each person has a unique type of pet" names the category Pet. A short heading is its own name.
pub fn heading_name(heading: &str) -> String {
    let words = heading.split_whitespace().collect_vec();
    let opens = |word: &str| is_in(word, "each every everyone the their they people");
    if words.len() < 2 || words.len() < 5 && !opens(words[0]) {
        return words.join(" ");
    }
    let classes = words.iter().map(|word| Class::of(&lower(word))).collect_vec();
    let is_filler = |at: usize| classes[at].has(Class::FILLER);
    let is_verb = |at: usize| classes[at].has(Class::VERB | Class::INFLECTED) || is_in(words[at], "has");
    let is_grammar = |at: usize| {
        classes[at].has(Class::GRAMMAR) && !is_in(words[at], "last next")
            || classes[at].has(Class::CARDINAL)
            || words[at].starts_with(|c: char| c.is_ascii_digit())
    };
    let marks_a_noun = |at: usize| {
        is_filler(at) && !classes[at].has(Class::PERSON) && !opens(words[at])
            || classes[at].has(Class::ARTICLE | Class::PREPOSITION | Class::PRONOUN)
                && !is_in(words[at], "everyone everybody")
            || !is_verb(at) && !is_grammar(at) && !is_filler(at) && !classes[at].has(Class::PERSON)
            || words[at].ends_with('\'')
    };
    let is_content =
        |&at: &usize| !is_filler(at) && !is_grammar(at) && (!is_verb(at) || at > 0 && marks_a_noun(at - 1));
    let marked = words.iter().position(|word| is_in(word, "unique different distinct favorite favourite"));
    // The first run of content after "unique", or else the last of all.
    let starts = || (0..words.len()).filter(|at| is_content(at) && (*at == 0 || !is_content(&(at - 1))));
    let start =
        marked.and_then(|marked| starts().find(|&start| start > marked)).or_else(|| starts().next_back());
    capitalised(&match start {
        Some(start) => (start..words.len()).take_while(is_content).map(|at| words[at]).join(" "),
        None => words[words.len() - 1].into(),
    })
}

/// "One is a guitarist" and "one owns horses" name the values "guitarist" and "horses".
pub fn without_predicate(item: &str) -> &str {
    let mut rest = item[4..].trim_start();
    let mut has_verb = false;
    while let Some((word, after)) = rest.split_once(' ') {
        let class = Class::of(&lower(word));
        match () {
            () if class.has(Class::ARTICLE) => return after,
            () if class.has(Class::BE | Class::PREPOSITION) || !has_verb && word.ends_with("ly") => {}
            () if !has_verb && (class.has(Class::VERB | Class::INFLECTED) || word == "has") => {
                has_verb = true
            }
            () => break,
        }
        rest = after;
    }
    rest
}

/// A number of things: "six ancient artifacts".
#[derive(Clone, Debug)]
pub struct Count {
    pub number: usize,
    /// The number's token.
    pub at: usize,
    /// The words for the things. The last is their noun.
    pub words: Range<usize>,
}

pub fn counts(tokens: &[Token]) -> Vec<Count> {
    let count = |at: usize| {
        let number = tokens[at].cardinal().filter(|&number| number > 1)?;
        let is_part =
            |at: &usize| tokens.get(*at).is_some_and(|token| token.is_content() && !token.is_amount());
        let mut start = at + 1;
        // "Ana and three other bakers" are four.
        if let ([.., name, and], [other, ..]) = (&tokens[..at], &tokens[start..])
            && name.is_capital()
            && and.is("and")
            && other.is("other others")
        {
            let is_alone = !matches!(&tokens[..at - 2], [.., earlier, comma] if comma.is(",") && earlier.is_capital() && !earlier.has(Class::DAY));
            let noun = start + usize::from(other.is("other") && is_part(&(start + 1)));
            return is_alone.then_some(Count { number: number + 1, at, words: noun..noun + 1 });
        }
        if let [of, the, ..] = &tokens[start..]
            && of.is("of")
            && (the.has(Class::ARTICLE | Class::PRONOUN))
        {
            start += 2;
        }
        let mut words = (start..start + 4).take_while(is_part);
        let mut last = words.clone().find(|&at| tokens[at].has(Class::PLURAL)).or_else(|| {
            words.find(|&at| {
                tokens.get(at + 1).is_some_and(Token::is_boundary)
                    || tokens[at].has(Class::PLACE | Class::TIME)
            })
        })?;
        if is_part(&(last + 1))
            && tokens[last + 1].has(Class::PLURAL)
            && !tokens[last + 1].has(Class::PRESENT)
        {
            last += 1;
        }
        if tokens[last].is("kinds types sorts pieces varieties")
            && tokens.get(last + 1).is_some_and(|of| of.is("of"))
            && is_part(&(last + 2))
        {
            (start, last) = (last + 2, last + 2);
        }
        Some(Count { number, at, words: start..last + 1 })
    };
    (0..tokens.len()).filter_map(count).collect()
}

/// The words that say what a run is of. `from` is where the last run ended.
pub fn label(tokens: &[Token], counts: &[Count], run: &Run, from: usize) -> Option<Range<usize>> {
    let is_link = |token: &&Token| {
        !token.is_word()
            || token
                .is("there's namely either called named designated known as labelled labeled numbered from")
    };
    let end = run.tokens.start - tokens[from..run.tokens.start].iter().rev().take_while(is_link).count();
    let is_marker =
        |token: &Token| token.is("different unique distinct favorite favourite one own type kind");
    let counted = counts.iter().rev().find(|count| {
        (from..end).contains(&count.at) && (count.number == run.items.len() || count.words.end == end)
    });
    let is_apart = |count: &&Count| {
        tokens[count.words.end.min(end)..end]
            .iter()
            .any(|token| is_marker(token) || token.is("each their his her"))
    };
    let is_announced =
        run.is_set_off || end < run.tokens.start && !tokens[run.tokens.start - 1].is("from as");
    let is_said =
        tokens[from..end].last().is_some_and(|last| last.has(Class::BE) || last.is("include includes"));
    if let Some(count) =
        counted.filter(|count| !is_apart(count) && (is_announced || is_said || count.words.end == end))
    {
        return Some(count.words.clone());
    }
    let phrase = |start: usize| noun_phrase(&tokens[..end], start);
    if is_said {
        let is_opener = |at: usize| {
            let last = &tokens[at - 1];
            last.is("; : — but while")
                || last.is("(") && !tokens[at..end].iter().any(|token| token.is(")"))
                || tokens[at].is("their whose")
                || last.is(", and") && tokens[at].is("the their whose")
        };
        let subject = (from..end).rev().find(|&at| at == from || is_opener(at))?;
        return phrase(subject);
    }
    let marked = (from..end).rev().find(|&at| is_marker(&tokens[at]) && phrase(at + 1).is_some());
    let is_noun = |at: &usize| {
        tokens[*at].is_content()
            && !tokens[*at].is_amount()
            && !tokens[*at].has(Class::PARTICIPLE | Class::PAST)
    };
    match marked.and_then(|at| phrase(at + 1)) {
        Some(words) if is_announced || run.shape == Shape::Predicates => Some(words),
        _ => (from..end)
            .last()
            .filter(is_noun)
            .filter(|&at| {
                let is_named = tokens[at].has(Class::PLACE | Class::TIME | Class::PERSON | Class::ATTRIBUTE)
                    || !tokens[at].has(Class::PRESENT | Class::VERB) && tokens[at].has(Class::PLURAL);
                run.is_set_off || is_named && (tokens[at].has(Class::PLURAL) || run.shape == Shape::Range)
            })
            .map(|at| {
                at - usize::from(at > from && tokens[at - 1].is("first last") && tokens[at].is("name names"))
                    ..at + 1
            }),
    }
}

/// The nouns of "their last names" or "the children's favourite type of music".
fn noun_phrase(tokens: &[Token], start: usize) -> Option<Range<usize>> {
    let is_lead = |token: &&Token| {
        token.has(Class::ARTICLE | Class::FILLER | Class::CARDINAL) && !token.is("house houses people")
            || token.is("their his her its our whose of and number")
            || !token.is_word()
            || token.lower.ends_with("'s")
    };
    let start = start + tokens.get(start..)?.iter().take_while(is_lead).count();
    let is_part = |(at, token): &(usize, &Token)| {
        (token.is_content() && !token.is_amount() || token.is("first last"))
            && (*at == 0 || !token.has(Class::PARTICIPLE | Class::PAST))
    };
    let len = tokens[start..].iter().take(3).enumerate().take_while(is_part).count();
    (len > 0).then_some(start..start + len)
}

/// Names for a run, the best first.
pub fn names(tokens: &[Token], run: &Run, label: Option<Range<usize>>, from: usize) -> Vec<String> {
    let all = |class: Class| run.items.iter().all(|item| Class::of_written(item).has(class));
    let is_year = |number: &usize| (1000..2200).contains(number);
    let all_ordinal = run.items.iter().all(|item| item.ends_with(char::is_alphabetic));
    let own = match () {
        () if all(Class::DAY) => Some("Day"),
        () if all(Class::MONTH) => Some("Month"),
        () if run.shape == Shape::Range
            && all_ordinal
            && tokens[run.tokens.start.saturating_sub(1)..]
                .iter()
                .take(5)
                .any(|token| token.has(Class::MONTH)) =>
        {
            Some("Date")
        }
        () if tokens[..run.tokens.start].last().is_some_and(|last| last.is("surnamed")) => Some("Surname"),
        // "The children are 6, 8 and 10."
        () if matches!(&tokens[..run.tokens.start], [.., who, be] if be.has(Class::BE) && (who.has(Class::PERSON) || who.is("they")))
            && run.numbers().is_some_and(|ages| ages.iter().all(|age| (2..120).contains(age))) =>
        {
            Some("Age")
        }
        () if all(Class::EXTREME) => Some("Position"),
        () if run.items.iter().all(|item| item.starts_with(['$', '£', '€', '¥', '₹'])) && label.is_none() => {
            Some("Price")
        }
        () if run.items.iter().all(|item| item.contains(':')) && label.is_none() => Some("Time"),
        () if run.numbers().is_some_and(|numbers| numbers.iter().all(is_year)) && label.is_none() => {
            Some("Year")
        }
        () => None,
    };
    let suggested = |token: &Token| {
        let mut names = sections(include_str!("names.txt"));
        names.find_map(|(name, mut lines)| lines.any(|line| token.is(line)).then_some(name))
    };
    let after = tokens[run.tokens.end..].iter().take(2).take_while(|token| token.is("years old"));
    let near = after.chain(tokens[from..run.tokens.end].iter().rev().take(run.tokens.len() + 5));
    let is_amount = matches!(run.shape, Shape::Amounts | Shape::Range);
    let hinted = near.filter_map(suggested).find(|name| is_amount == name.ends_with(" amounts"));
    let hinted = hinted.map(|name| name.trim_end_matches(" amounts"));
    let kind = (!is_amount).then(|| infer::kind_of(&run.items)).flatten();
    let before_label = &tokens[from..label.as_ref().map_or(from, |label| label.start.max(from))];
    let words = label.map_or(&[][..], |label| &tokens[label]);
    let is_plain = |token: &&Token| {
        !token.has(Class::FILLER) && !token.is("consecutive separate own") || token.is("people")
    };
    let noun = match words {
        [.., last] if last.is("houses") && hinted == Some("Color") => None,
        [.., last]
            if last.is("number times")
                || last.has(Class::FILLER) && !last.has(Class::PERSON | Class::PLACE) =>
        {
            None
        }
        [.., kind, last] if kind.is("first last given family middle") => {
            Some(format!("{} {}", kind.lower, last.lower))
        }
        [.., last] => Some(last.lower.to_string()),
        [] => None,
    };
    let noun = noun
        .or_else(|| run.noun.clone())
        .map(|noun| if run.shape == Shape::Range { singular(&noun) } else { noun });
    let whole = words.iter().filter(is_plain).map(|word| word.text).join(" ");
    // A name after a comma is most often a person's own.
    let is_apposed = !run.is_set_off && tokens[..run.tokens.start].last().is_some_and(|last| last.is(","));
    let is_people = run.is_of_names()
        && (words.is_empty() && !matches!(hinted, Some("Origin" | "Destination"))
            || is_apposed && words.last().is_some_and(|last| last.has(Class::PERSON)));
    let is_measured = is_amount && words.last().is_some_and(|last| last.has(Class::PERSON));
    let names = [
        own,
        is_people.then_some("Name"),
        // "The same drink at her elbow (tea, cider or cocoa)".
        kind.filter(|kind| {
            words.len() == 1 && before_label.iter().any(|token| token.text.eq_ignore_ascii_case(kind))
        }),
        hinted.filter(|_| is_measured),
        noun.as_deref(),
        Some(&whole),
        kind,
        hinted,
        run.items[0].ends_with(" years").then_some("Duration"),
        Some(if is_amount { "Number" } else { "Item" }),
    ];
    names.into_iter().flatten().filter(|name| !name.is_empty()).map(capitalised).collect()
}
