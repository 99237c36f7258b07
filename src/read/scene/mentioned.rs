//! Collects what the clues, the questions and the story's examples mention, beyond the values that are listed.

use itertools::Itertools;

use super::item::{Item, NAME, NAMESAKE, Nouns, SURNAME};
use super::mention::{Finder, Mention};
use super::model::Scene;
use super::order::amounts;
use super::story::{Role, Sentence, told};
use crate::read::document::{Form, Statement};
use crate::read::grammar::{Node, Tree};
use crate::read::lexicon::amount::Amount;
use crate::read::lexicon::dictionary::{
    ARTICLE, ASKING, AUXILIARY, Ending, HOME, JOINS, NOUN, TITLE, VERB, is_first_name,
};
use crate::read::lexicon::kinds;
use crate::read::lexicon::lattice::Vocabulary;
use crate::read::lexicon::names::Names;
use crate::read::lexicon::proper::proper;
use crate::read::lexicon::token::{Token, Tokens, tokens_in};

/// Each is parsed, and so many have named every value that a puzzle may leave unlisted.
const MAX_STATEMENTS: usize = 1500;

/// The length of what may be a value at a token, where the grammar would not take it for a noun anyway. The `counted`
/// nouns are the story's own for its rows.
fn value_length(tokens: &[Token], at: usize, has_surnames: bool, counted: &[&Token]) -> usize {
    let (word, last, next) = (&tokens[at], tokens[..at].last(), tokens.get(at + 1));
    let is_title = word.has(TITLE) && next.is_some_and(|next| next.is_capital);
    if is_title || Amount::read(&tokens[at..]).is_some_and(|found| found.1 > 1) {
        return 0;
    }
    // "Swimming" would be taken for a verb, and "red" for a word of the grammar.
    if !word.is_capital {
        let is_verb = word.entry.ending == Ending::Ing
            && last.is_some_and(|last| !last.has(NOUN) || last.has(VERB))
            && next.is_none_or(|next| !next.is_capital && !next.has(ARTICLE));
        let is_object =
            word.has(VERB) && !word.has(NOUN) && last.has_trait(VERB) && !last.has_trait(AUXILIARY);
        let is_spelt = word.is_closed() && word.is_content() && !word.is_glued;
        return usize::from((is_verb || is_object || is_spelt) && !kinds::of_word(word).is_empty());
    }
    let is_own = |word: &&Token| counted.iter().all(|noun| noun.root() != word.root());
    let length = tokens[at..at + proper(tokens, at)].iter().take_while(is_own).count();
    if length == 0 || has_surnames && is_first_name(&word.text) {
        return length.min(1);
    }
    // "Wants to Travel more"
    let goes_on = last.has_word("to") && word.has(VERB) && next.is_some_and(Token::is_comparative);
    if goes_on && tokens.get(at + 2).is_none_or(|next| next.has(AUXILIARY | JOINS)) {
        return 2;
    }
    // "Hot chocolate" is one value, and "Apple juice" a value with its noun.
    let is_listed = |words: &[Token]| {
        let end = &words[words.len() - 1];
        !kinds::of_value(words).is_empty()
            && !end.has(HOME)
            && (kinds::suggested_by(end).is_empty() || end.entry.ending == Ending::Ing)
    };
    (length + 1..length + 3).rfind(|own| tokens.get(at..at + own).is_some_and(is_listed)).unwrap_or(length)
}

/// An item for each mention: those of the clues, and as optional ones those of the questions.
pub fn items(text: &str, statements: &[Statement], sentences: &[Sentence], scene: &Scene) -> Vec<Item> {
    let story = || told(sentences);
    let has_surnames = story().any(|sentence| {
        sentence.has_word("surname surnames surnamed")
            || sentence.has_word("full last family") && sentence.has_word("name names")
    });
    let counts = story().flat_map(|sentence| sentence.counts.iter().map(move |count| (sentence, count)));
    let counted = counts.clone().filter(|own| Some(own.1.number) == scene.houses);
    let counted = counted.map(|(sentence, count)| sentence.noun(count)).collect_vec();
    let open = |tokens: &[Token], at| value_length(tokens, at, has_surnames, &counted);
    let (story_words, headings) = Default::default();
    let names = Names::new(&scene.lists, &scene.aliases);
    let vocabulary = Vocabulary { names, story: story_words, headings, open: Some(&open) };
    let mut finder = Finder::new(text, &vocabulary);
    // Where nothing marks the clues, they are the sentences that neither list nor count.
    let is_prose = !statements.iter().any(|statement| statement.among_clues);
    let is_told = |sentence: &Sentence| {
        let is_of_all = sentence.has_scene || sentence.counts_to(scene.houses.unwrap_or(0));
        sentence.has_list || sentence.role == Role::Task || sentence.role == Role::Story && is_of_all
    };
    let (mut sure, mut optional) = (Vec::new(), Vec::new());
    let is_english = |statement: &&Statement| matches!(statement.form, Form::English | Form::Question);
    for statement in statements.iter().take(MAX_STATEMENTS).filter(is_english) {
        for &span in statement.sentences.iter().chain(&statement.items) {
            let tokens = tokens_in(text, span);
            let is_clue = (is_prose || statement.among_clues)
                && statement.form == Form::English
                && !sentences.iter().any(|own| own.span == span && is_told(own));
            let parsed = if is_clue { finder.mentions(tokens.clone(), "Sentence") } else { None };
            let asked = tokens.iter().position(|token| token.has(ASKING)).filter(|_| !is_clue);
            let is_letter = |token: &Token| token.is_capital && token.text.len() == 1;
            let wanted = asked.and_then(|start| finder.mentions(tokens[start..].to_vec(), "Questions"));
            optional.extend(wanted.into_iter().flatten());
            // Letters are names wherever they stand, and so are first names in what is asked.
            let options = statement.options.iter().flat_map(|option| tokens_in(text, option.1));
            let inner = (1..tokens.len()).filter(|&at| proper(&tokens, at) > 0).map(|at| tokens[at].clone());
            let is_name = |token: &Token| token.is_capital && is_first_name(&token.text);
            let is_named = |token: &Token| {
                is_letter(token) && (is_clue || statement.form == Form::Question)
                    || asked.is_some() && is_name(token)
            };
            optional.extend(inner.chain(options).filter(is_named).map(|name| Mention::bare(&[name])));
            let names =
                tokens.chunks(1).filter(|own| is_clue && is_name(&own[0]) && own[0].entry.traits == 0);
            sure.extend(parsed.unwrap_or_else(|| names.map(Mention::bare).collect()));
        }
    }
    let nouns = Nouns::of(&sure, counted.iter().copied());
    sure.extend(story().flat_map(examples));
    // "Nora and three other campers"
    let others = counts.filter(|(_, count)| count.how == Node::Other && count.at > 1);
    sure.extend(others.map(|(sentence, count)| Mention::bare(&sentence.tokens[count.at - 2..][..1])));
    sure.retain(|mention| mention.core.is_empty() || vocabulary.names.spelt(&mention.core, text).is_none());
    let mut items = sure.iter().filter_map(|mention| Item::of(mention, &nouns)).collect_vec();
    // Where even colours and drinks have capitals, a word without one is seldom a value.
    let common = items.iter().filter(|item| {
        !item.kinds.is_empty()
            && !matches!(item.kinds[0], NAME | SURNAME | NAMESAKE | "Nationality" | "Place" | "Month" | "Day")
    });
    let (capitals, others): (Vec<_>, Vec<_>) = common.partition(|item| item.words[0].is_capital);
    let is_capitalised = capitals.len() > 2 * others.len() + 1;
    for item in &mut items {
        item.is_optional = is_capitalised && !item.words[0].is_capital && item.amount.is_none();
    }
    optional.retain(|mention| vocabulary.names.spelt(&mention.core, text).is_none());
    let optional = optional.iter().filter_map(|mention| Item::of(mention, &nouns));
    items.extend(optional.update(|item| item.is_optional = true));
    // "7 years old" is the listed 7.
    let listed = scene.lists.iter().filter_map(amounts).flatten().map(|amount| amount.written).collect_vec();
    let amounts = items.iter().filter_map(|item| item.amount);
    let new = amounts.filter(|own| !listed.contains(&own.1.written)).map(|own| own.0).collect_vec();
    items.retain(|item| item.amount.is_none_or(|own| new.contains(&own.0)));
    items
}

/// The values that a sentence gives as examples: "Each lost a different thing (one was a kettle)".
fn examples(sentence: &Sentence) -> Vec<Mention> {
    let (tokens, labels) = (&sentence.tokens, sentence.each(Node::Label));
    let mention = |example: &Tree| {
        let label = labels.iter().rfind(|label| label.words.end <= example.words.start + 1);
        let promise = label.map(|label| label.args[0].words.end - 1);
        let role = example.args[1..].last().map(|noun| noun.words.start).or(promise);
        let governor =
            promise.and_then(|noun| tokens[..noun].iter().rev().take(4).find(|word| word.has(VERB)));
        let (role, governor) = (role.map(|noun| tokens[noun].clone()), governor.cloned());
        Mention { role, governor, ..Mention::bare(&tokens[example.args[0].words.clone()]) }
    };
    sentence.each(Node::Example).iter().map(mention).collect()
}
