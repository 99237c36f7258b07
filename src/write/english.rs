//! Small pieces of English that no puzzle bears on. The tables are in `words.txt`.

use itertools::Itertools;

use crate::read::letters::is_in;
use crate::read::lexicon::data::{rows, words};
use crate::read::lexicon::dictionary::{ARTICLE, AUXILIARY, PREPOSITION, Traits, look_up};
use crate::read::lexicon::inflect::{Ending, plural, singular};

pub(super) const WORDS: &str = include_str!("words.txt");
const PREPOSITIONS: &str = words(WORDS, "preposition");

/// "on" a floor, "at" a table, "in" a house.
pub(super) fn preposition(noun: &str) -> &'static str {
    rows(PREPOSITIONS).find(|[_, nouns]| is_in(noun, nouns)).map_or("in", |[word, _]| word)
}

/// A heading, as it stands within a sentence. An abbreviation keeps its capitals.
pub(super) fn as_written(heading: &str) -> String {
    let is_short =
        |word: &str| (2..=3).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_uppercase());
    let words = heading.split(' ').take_while(|word| !word.starts_with('('));
    words.map(|word| if is_short(word) { word.into() } else { word.to_lowercase() }).join(" ")
}

/// The same, in the singular.
pub fn noun(heading: &str) -> String {
    singular(&as_written(heading))
}

pub(super) fn is_plural(noun: &str) -> bool {
    let noun = noun.to_lowercase();
    singular(&noun) != noun
}

pub(super) fn starts_with(phrase: &str, traits: Traits) -> bool {
    phrase.split_once(' ').is_some_and(|(first, _)| look_up(&first.to_lowercase()).traits & traits != 0)
}

/// The ending and the infinitive of a verb, if those are known.
fn parsed(verb: &str) -> Option<(Ending, String)> {
    let entry = look_up(verb);
    match entry.ending {
        Ending::S if entry.base.is_empty() => Some((Ending::S, singular(verb))),
        ending => (!entry.base.is_empty()).then(|| (ending, entry.base.into())),
    }
}

/// The opposite of a phrase that starts with a verb in the third person.
pub(super) fn negated(phrase: &str) -> String {
    let (verb, rest) = phrase.split_once(' ').unwrap_or((phrase, ""));
    let is_perfect = || rest.split(' ').next().and_then(parsed).is_some_and(|next| next.0 == Ending::Past);
    let is_helper = |base: &str| {
        look_up(verb).traits & AUXILIARY != 0 && base != "do" && (base != "have" || is_perfect())
    };
    match parsed(verb) {
        Some((_, base)) if is_helper(&base) => format!("{verb} not {rest}"),
        Some((Ending::S, base)) => format!("does not {base} {rest}"),
        Some((Ending::Past, base)) => format!("did not {base} {rest}"),
        _ => format!("is not the one who {phrase}"),
    }
}

/// The same phrase, for a subject in the plural.
pub(super) fn of_several(phrase: &str) -> String {
    let (verb, rest) = phrase.split_once(' ').unwrap_or((phrase, ""));
    match (verb, parsed(verb)) {
        ("is", _) => format!("are {rest}"),
        ("was", _) => format!("were {rest}"),
        (_, Some((Ending::S, base))) => format!("{base} {rest}"),
        _ => phrase.into(),
    }
}

/// Each value has one owner, so its article is "the", which unlike "a" suits them all.
pub(super) fn definite(pattern: &str) -> String {
    pattern.replace(" an {}", " the {}").replace(" a {}", " the {}")
}

/// With its stop, unless it ends in that of an abbreviation.
pub(super) fn stopped(sentence: &str) -> String {
    format!("{}.", sentence.strip_suffix('.').unwrap_or(sentence))
}

/// The pattern with the names for its `{}`: "keeps the cat or the dog", "is 5 or 6 years old".
pub(super) fn filled<'a>(pattern: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let Some((before, after)) = pattern.split_once("{}") else { return pattern.into() };
    let (before, sign) = before.split_at(before.rfind(' ').map_or(0, |space| space + 1));
    let (ending, after) = after.split_at(after.find(' ').unwrap_or(after.len()));
    let names = names.into_iter().collect_vec();
    let mut words = after.split(' ').map(String::from).collect_vec();
    let own = words.iter_mut().take_while(|word| look_up(word).traits & PREPOSITION == 0);
    if let Some(things) = own.filter(|_| names == ["1"]).find(|word| is_plural(word)) {
        *things = singular(things);
    }
    let after = words.join(" ");
    // "The Hobbit" and "on foot" take no article.
    let is_whole = |name: &str| starts_with(name, ARTICLE | PREPOSITION);
    let is_repeated = after.is_empty() || names.iter().any(|name| is_whole(name));
    let (before, article) =
        before.strip_suffix("the ").filter(|_| is_repeated).map_or((before, ""), |start| (start, "the "));
    let each = |name: &&str| format!("{}{sign}{name}{ending}", if is_whole(name) { "" } else { article });
    format!("{before}{}{after}", listed(names.iter().map(each), "or"))
}

/// "a, b and c".
pub fn listed(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let items = items.into_iter().map(|item| item.to_string()).collect_vec();
    match items.split_last() {
        Some((last, most @ [_, ..])) => format!("{} {conjunction} {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// "clue 3", "clues 3 and 5".
pub fn counted(noun: &str, items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let items = items.into_iter().collect_vec();
    let noun = if items.len() > 1 && conjunction == "and" { &plural(noun) } else { noun };
    format!("{noun} {}", listed(items, conjunction))
}

/// "15,625".
pub fn thousands(number: usize) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", thousands(number / 1000), number % 1000)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verbs_are_negated() {
        for (has, lacks) in [
            ("watches {}", "does not watch {}"),
            ("studies {}", "does not study {}"),
            ("ties {}", "does not tie {}"),
            ("has {}", "does not have {}"),
            ("has been to {}", "has not been to {}"),
            ("is {}", "is not {}"),
            ("bought {}", "did not buy {}"),
            ("will go to {}", "will not go to {}"),
            ("glorped {}", "is not the one who glorped {}"),
        ] {
            assert_eq!(negated(has), lacks);
        }
    }

    #[test]
    fn what_clings_to_a_value_is_repeated() {
        let patterns = ["keeps the {}", "wears the {} hat", "sold for ${}", "is {}'s"];
        let expected = ["keeps the 1 or the 2", "wears the 1 or 2 hat", "sold for $1 or $2", "is 1's or 2's"];
        assert_eq!(patterns.map(|pattern| filled(pattern, ["1", "2"])), expected);
        assert_eq!(filled("read the {}", ["The Hobbit"]), "read The Hobbit");
        assert_eq!(filled("is {} years old", ["1"]), "is 1 year old");
    }
}
