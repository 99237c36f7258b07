//! Games that are outside the model, since they are no one-to-one matching. Each is refused by name.

use itertools::Itertools;

use super::label::Count;
use super::model::{Fate, Scene};
use super::story::{Role, Sentence, whole};
use crate::puzzle::List;
use crate::read::document::Listing;
use crate::read::error::{Error, Span};
use crate::read::grammar::Node;
use crate::read::lexicon::dictionary::{
    DENIAL, FEMALE, MALE, PERSON, RELATES, STEP, TIME, TRUTH, is_first_name,
};
use crate::read::lexicon::kinds;
use crate::read::lexicon::token::{Token, Tokens};
use crate::read::text::letters::words;

pub fn unmatched(span: Span, cause: String) -> Error {
    let help = "each value must go with exactly one value of every other list: choosing a team, shared slots and shared values are not read";
    Error::at(span, format!("this puzzle is no one-to-one matching: {cause}")).help([help])
}

pub fn miscounted(span: Span, number: usize, things: &str, size: usize) -> Error {
    unmatched(span, format!("the story counts {number} {things}, but the lists have {size} values"))
}

/// Lists that are set out are one-to-one unless the story plainly says otherwise. Those of a story must earn it.
pub fn refuse_others(text: &str, sentences: &[Sentence], is_set_out: bool, size: usize) -> Result<(), Error> {
    let is_heard = |sentence: &&Sentence| sentence.role != Role::Task && !sentence.says_more;
    for sentence in sentences.iter().filter(is_heard) {
        if let Some(tree) = sentence.found.iter().find(|tree| tree.op == Node::Unknown) {
            let help =
                "`-i` or `--assist` can restate the puzzle with its own lists, or see `zebra help notation`";
            let cause = match tree.args[0].op {
                Node::Row => "a row of unknown length is not read",
                Node::Facing => "people who face different ways are not read",
                Node::Different if sentence.has_word("following") => "an odd-one-out question is not read",
                Node::Drawn if !is_set_out => "a layout that is drawn is not read",
                Node::Other if !is_set_out => "a family tree is not read",
                _ => continue,
            };
            return Err(Error::at(sentence.span, cause).help([help]));
        }
        let cause = match sentence.names_a_value() {
            _ if is_set_out && !sentence.says(Node::Shared) => None,
            true => one_slot(text, sentence),
            false if sentence.role == Role::Clue && !sentence.has_word("each") => None,
            false => by_phrase(text, sentence, size).or_else(|| by_count(text, sentence, size)),
        };
        cause.map_or(Ok(()), |cause| Err(unmatched(sentence.span, cause)))?;
    }
    Ok(())
}

/// "Will be selected from", "at least one of".
fn by_phrase(text: &str, sentence: &Sentence, size: usize) -> Option<String> {
    let tokens = &sentence.tokens;
    let is_counting =
        tokens.iter().any(|token| token.entry.count.is_some() || token.is("each either some among"));
    let is_of_all = sentence.has_word("each every") || sentence.has_list || !tokens.has_trait(RELATES);
    let is_matching = sentence.has_list && sentence.has_word("each") && sentence.has_word("different");
    sentence.found.iter().filter(|tree| !tokens[..tree.words.start].has_trait(DENIAL)).find_map(|tree| {
        let numbers = || tree.words.clone().filter_map(|at| Some((at, whole(&tokens[at..])?)));
        // "Two of the five" may count a group.
        let is_setting = || {
            is_counting
                && !tokens.has_trait(TRUTH)
                && !numbers().any(|(at, number)| sentence.used[at] && number != size)
                && numbers().next().is_none_or(|first| first.1 != size)
        };
        let effect = match tree.op {
            Node::Shared => "lets several share a value",
            Node::Choosing if is_setting() && !is_matching => "leaves some out",
            Node::Sharing if is_setting() && is_of_all => "lets several share a place or a value",
            _ => return None,
        };
        Some(format!("{} {effect}", sentence.quote(text, tree.words.clone())))
    })
}

/// "Ana and Ben were hired on the same day."
fn one_slot(text: &str, sentence: &Sentence) -> Option<String> {
    let tokens = &sentence.tokens;
    let is_slot = |noun: &Token| noun.has(STEP) && !noun.is("row column month") || noun.is("team group");
    let same = tokens.windows(2).position(|pair| pair[0].is("same") && is_slot(&pair[1]))?;
    let named = sentence.rest().filter_map(|(at, _)| sentence.named[at]).unique().collect_vec();
    let is_of_one_list = named.len() > 1 && named.iter().map(|value| value.category).all_equal();
    (is_of_one_list && !tokens[..same].has_trait(DENIAL) && !sentence.has_word("if different"))
        .then(|| format!("two share the {}", sentence.quote(text, same..same + 2)))
}

/// "Awards exactly four ribbons" to six dogs, or "each is either red or blue".
fn by_count(text: &str, sentence: &Sentence, size: usize) -> Option<String> {
    let tokens = &sentence.tokens;
    if size == 0 || tokens.has_trait(TRUTH | DENIAL | RELATES) && !sentence.has_word("each") {
        return None;
    }
    let is_firm = |count: &&Count| {
        let is_stressed = matches!(&tokens[..count.at], [.., word] if word.is("exactly"))
            || matches!(&tokens[..count.at], [.., each, of] if each.is("each") && of.is("of"));
        is_stressed && count.number != size && !sentence.used[count.at] && !sentence.noun(count).is("rows")
    };
    let counted = sentence.counts.iter().find(is_firm).map(|count| {
        format!("it counts {}, beside {size} of the rest", sentence.quote(text, count.at..count.words.end))
    });
    // "Two are green and three are red", "some are oils, and the others are prints".
    let is_a_share = |&(at, token): &(usize, &Token)| {
        let said = &tokens[at + 1..tokens.len().min(at + 4)];
        (token.cardinal().is_some_and(|number| (2..size).contains(&number)) || token.is("some"))
            && said.iter().take(2).any(|next| next.is_form_of("be"))
            && !said.has_trait(MALE | FEMALE)
    };
    let is_divided = sentence.rest().filter(is_a_share).nth(1).is_some()
        || sentence.has_word("some") && sentence.has_word("remaining others") && !sentence.has_list;
    let is_either = sentence.rest().any(|own| own.1.is("either"))
        && sentence.has_word("each")
        && !sentence.has_list
        && size > 2;
    counted
        .or((is_divided || is_either)
            .then(|| "several share a value, and the story does not say which".into()))
}

/// Refuses "six chairs" or "There are six people" where the lists have five values.
pub fn check_counts(sentences: &[Sentence], size: usize, is_set_out: bool) -> Result<(), Error> {
    let agrees = |noun: &Token| {
        sentences.iter().any(|sentence| {
            sentence.counts.iter().any(|count| count.number == size && sentence.noun(count).text == noun.text)
        })
    };
    let is_general =
        |own: &&Sentence| own.role == Role::Story && !own.says(Node::Rows) && !own.names_a_value();
    for sentence in sentences.iter().filter(is_general) {
        let is_left =
            |count: &&Count| count.number != size && !sentence.used[count.at] && count.how == Node::Nil;
        for count in sentence.counts.iter().filter(is_left) {
            let (noun, number) = (sentence.noun(count), count.number);
            let is_definite =
                sentence.tokens[..count.at].last().has_word("the other") || sentence.has_word("between");
            let is_part = number < size
                && (is_definite || sentence.counts_to(size - number) && sentence.counts.len() > 1);
            let has_layout = count.at < 3 && sentence.says_any(&[Node::Row, Node::Circle, Node::Queue]);
            let is_a_place = noun.is("seats chairs floors storeys positions lanes slots")
                && (!is_set_out || sentence.says(Node::Numbered));
            if !is_part
                && !agrees(noun)
                && (is_a_place || has_layout && (noun.has(PERSON) || noun.is_place()))
            {
                return Err(miscounted(sentence.span, number, &noun.text, size));
            }
        }
    }
    Ok(())
}

/// Refuses a story in which the lists may not have a value for each place.
pub fn check_everybody(sentences: &[Sentence], scene: &Scene, has_layout: bool) -> Result<(), Error> {
    let is_placing = |sentence: &Sentence| {
        has_layout || sentence.tokens.iter().any(|word| word.has(RELATES | STEP) && !word.has(TIME))
    };
    let help = "list everybody who has a place, or number the places from 1";
    let mut story = sentences.iter().filter(|own| own.role == Role::Story && own.has_list && is_placing(own));
    let why = "this seems to give more places than the lists have values";
    story
        .find(|own| has_further_places(own, scene.size()))
        .map_or(Ok(()), |own| Err(Error::at(own.span, why).help([help])))
}

/// Whether those who are listed may not be all: "the last three places in a race of five".
fn has_further_places(sentence: &Sentence, size: usize) -> bool {
    let tokens = &sentence.tokens;
    sentence.rest().any(|(at, token)| {
        let is_part = token.is("last final top bottom middle") && whole(&tokens[at + 1..]) == Some(size);
        let is_of_rows =
            tokens.get(at + 1).is_none_or(|next| !next.is_content() || next.has(PERSON) || next.is_place());
        is_part || tokens[..at].last().has_word("of") && is_of_rows && token.cardinal() > Some(size)
    })
}

/// Somebody in the story who is in no list: "won by Dave", "with their teacher".
pub fn bystander(sentences: &[Sentence], lists: &[List]) -> Option<Span> {
    lists.iter().flat_map(|list| &list.values).find(|value| is_first_name(value))?;
    let in_sentence = |sentence: &Sentence| {
        let tokens = &sentence.tokens;
        let is_another = |&(at, token): &(usize, &Token)| {
            let (before, next) = (&tokens[at.saturating_sub(2)..at], tokens.get(at + 1));
            let is_named = token.is_capital && is_first_name(&token.text) && token.entry.traits == 0;
            let is_alive = token.has(PERSON) || kinds::of_word(token).contains(&"Pet");
            let is_theirs = is_alive
                && matches!(before, [link, their] if their.is("their") && (link.is("and with") || link.has(RELATES)));
            (is_named || is_theirs && !token.is_plural())
                && sentence.named[at].is_none()
                && next.is_none_or(|next| next.text != "'s" && !next.is_capital)
        };
        sentence.rest().find(is_another).map(|(_, token)| token.span)
    };
    sentences.iter().filter(|sentence| sentence.role == Role::Story).find_map(in_sentence)
}

/// "Pet: cat (Ann's), dog, fish" has a clue in its list.
pub fn clue_in_list(text: &str, listings: &[Listing]) -> Result<(), Error> {
    let items = || listings.iter().flat_map(|listing| &listing.items);
    let is_value = |word: &str| {
        word.len() > 1 && items().any(|item| *item == word) && word.starts_with(char::is_uppercase)
    };
    let has_clue = |item: &&&str| {
        !item.starts_with('"') && item.split_once(" (").is_some_and(|(_, remark)| words(remark).any(is_value))
    };
    let error = |item: &&str| {
        Error::at(Span::of(item, text), "this value seems to hold a clue")
            .help(["make that a clue of its own, or put the value in quotes"])
    };
    items().find(has_clue).map(error).map_or(Ok(()), Err)
}

/// One list matches nothing to anything, unless most of the clues put it in some order.
pub fn lone_list(sentences: &[Sentence], scene: &Scene) -> Result<(), Error> {
    let orders = |token: &Token| {
        token.has(RELATES | STEP)
            || token.entry.way.is_some()
            || token.is_ordinal()
            || token.is_form_of("face separate finish")
    };
    let facts = sentences.iter().filter(|sentence| {
        sentence.role != Role::Task && sentence.names_a_value() && !scene.declares(sentence.span)
    });
    let is_ordered = 2 * facts.clone().filter(|fact| fact.tokens.iter().any(orders)).count() >= facts.count();
    match scene.declared.iter().find(|declared| declared.1 == Fate::List) {
        Some(&(span, _)) if scene.lists.len() == 1 && !is_ordered => {
            Err(unmatched(span, "it has one list, and no second list or order to match that with".into()))
        }
        _ => Ok(()),
    }
}
