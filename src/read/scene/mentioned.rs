//! Collects what the clues, the questions and the story's examples mention, beyond the values that are listed.

use itertools::Itertools;

use super::item::{Item, NAME, NAMESAKE, Nouns, SURNAME};
use super::mention::{Finder, Mention};
use super::model::Scene;
use super::order::amounts;
use super::story::{Role, Sentence};
use crate::read::document::{Form, Statement};
use crate::read::grammar::Node;
use crate::read::lexicon::amount::Amount;
use crate::read::lexicon::dictionary::{
    ARTICLE, ASKING, AUXILIARY, Ending, HOME, NOUN, TITLE, VERB, is_first_name,
};
use crate::read::lexicon::kinds;
use crate::read::lexicon::lattice::Vocabulary;
use crate::read::lexicon::names::Names;
use crate::read::lexicon::proper::proper;
use crate::read::lexicon::token::{Token, tokens_in};

/// Each is parsed, and so many have named every value that a puzzle may leave unlisted.
const MAX_STATEMENTS: usize = 1500;

/// An item for each mention: those of the clues, and as optional ones those of the questions.
pub fn items(text: &str, statements: &[Statement], sentences: &[Sentence], scene: &Scene) -> Vec<Item> {
    let story = || sentences.iter().filter(|sentence| sentence.role != Role::Clue);
    let has_surnames = story().any(|sentence| {
        sentence.has_word("surname surnames surnamed")
            || sentence.has_word("full last family") && sentence.has_word("name names")
    });
    let counted = story()
        .flat_map(|sentence| {
            sentence
                .counts
                .iter()
                .filter(|count| Some(count.number) == scene.houses)
                .map(|count| sentence.noun(count))
        })
        .collect_vec();
    let open = |tokens: &[Token], at: usize| match &tokens[at] {
        _ if Amount::read(&tokens[at..]).is_some_and(|found| found.1 > 1) => 0,
        word if word.has(TITLE) && tokens.get(at + 1).is_some_and(|next| next.is_capital) => 0,
        word if has_surnames && is_first_name(&word.text) => proper(tokens, at).min(1),
        // "Swimming" would be taken for a verb, and "red" for a word of the grammar.
        word if !word.is_capital => {
            let is_verb = word.entry.ending == Ending::Ing
                && tokens[..at].last().is_some_and(|last| !last.has(NOUN) || last.has(VERB))
                && tokens.get(at + 1).is_none_or(|next| !next.is_capital && !next.has(ARTICLE));
            let is_object = word.has(VERB)
                && !word.has(NOUN)
                && tokens[..at].last().is_some_and(|last| last.has(VERB) && !last.has(AUXILIARY));
            usize::from(
                (is_verb || is_object || word.is_closed() && word.is_content() && !word.is_glued)
                    && !kinds::of_value(&tokens[at..=at]).is_empty(),
            )
        }
        _ => {
            let length = tokens[at..at + proper(tokens, at)]
                .iter()
                .take_while(|word| !counted.iter().any(|noun| noun.root() == word.root()))
                .count();
            let is_listed = |own: &usize| {
                length > 0
                    && tokens.get(at..at + own).is_some_and(|words| {
                        !kinds::of_value(words).is_empty()
                            && !words[own - 1].has(HOME)
                            && (kinds::suggested_by(&words[own - 1]).is_empty()
                                || words[own - 1].entry.ending == Ending::Ing)
                    })
            };
            (length + 1..length + 3).rev().find(is_listed).unwrap_or(length)
        }
    };
    let vocabulary = Vocabulary {
        names: Names::new(&scene.lists, &scene.aliases),
        story: Default::default(),
        headings: Default::default(),
        open: Some(&open),
    };
    let mut finder = Finder::new(text, &vocabulary);
    // Where nothing marks the clues, they are the sentences that neither list nor count.
    let is_prose = !statements.iter().any(|statement| statement.among_clues);
    let is_told = |sentence: &Sentence| {
        let is_of_all =
            sentence.has_scene || sentence.counts.iter().any(|count| Some(count.number) == scene.houses);
        sentence.has_list || sentence.role == Role::Task || sentence.role == Role::Story && is_of_all
    };
    let (mut sure, mut optional) = (Vec::new(), Vec::new());
    for statement in statements.iter().take(MAX_STATEMENTS) {
        for &span in statement
            .sentences
            .iter()
            .chain(&statement.items)
            .filter(|_| matches!(statement.form, Form::English | Form::Question))
        {
            let tokens = tokens_in(text, span);
            let is_clue = (is_prose || statement.among_clues)
                && statement.form == Form::English
                && !sentences.iter().any(|own| own.span == span && is_told(own));
            let parsed = if is_clue { finder.mentions(tokens.clone(), "Sentence") } else { None };
            let asked = tokens.iter().position(|token| token.has(ASKING)).filter(|_| !is_clue);
            let wanted = asked
                .and_then(|start| finder.mentions(tokens[start..].to_vec(), "Questions"))
                .into_iter()
                .flatten();
            optional.extend(wanted.filter(|mention| !matches!(&mention.core[..], [letter] if letter.is_capital && letter.text.len() == 1)));
            // Letters are names wherever they stand, and so are first names in what is asked.
            let options = statement.options.iter().flat_map(|option| tokens_in(text, option.1));
            let letters = (1..tokens.len())
                .filter(|&at| proper(&tokens, at) > 0)
                .map(|at| tokens[at].clone())
                .chain(options)
                .filter(|token| {
                    token.is_capital
                        && (token.text.len() == 1 && (is_clue || statement.form == Form::Question)
                            || asked.is_some() && is_first_name(&token.text))
                });
            optional.extend(letters.map(|letter| Mention { core: vec![letter], ..Mention::default() }));
            let names = tokens.iter().filter(|token| {
                is_clue && token.is_capital && token.entry.traits == 0 && is_first_name(&token.text)
            });
            sure.extend(parsed.unwrap_or_else(|| {
                names.map(|name| Mention { core: vec![name.clone()], ..Mention::default() }).collect()
            }));
        }
    }
    let nouns = Nouns::of(&sure, counted.iter().copied());
    for (sentence, example) in story()
        .flat_map(|sentence| sentence.each(Node::Example).into_iter().map(move |example| (sentence, example)))
    {
        let promise = sentence
            .each(Node::Label)
            .into_iter()
            .rfind(|label| label.words.end <= example.words.start + 1)
            .map(|label| label.args[0].words.end - 1);
        let role = example.args[1..]
            .last()
            .map(|noun| noun.words.start)
            .or(promise)
            .map(|noun| sentence.tokens[noun].clone());
        // "Each *lost* a different thing (one was a kettle)"
        let governor = promise
            .and_then(|noun| sentence.tokens[..noun].iter().rev().take(4).find(|word| word.has(VERB)))
            .cloned();
        sure.push(Mention {
            core: sentence.tokens[example.args[0].words.clone()].to_vec(),
            role,
            governor,
            ..Mention::default()
        });
    }
    // "Nora and three other campers"
    for sentence in story() {
        let firsts = sentence
            .counts
            .iter()
            .filter(|count| count.how == Node::Other)
            .filter_map(|count| sentence.tokens[..count.at].iter().nth_back(1));
        sure.extend(firsts.map(|name| Mention { core: vec![name.clone()], ..Mention::default() }));
    }
    sure.retain(|mention| mention.core.is_empty() || vocabulary.names.spelt(&mention.core, text).is_none());
    let mut items = sure.iter().filter_map(|mention| Item::of(mention, &nouns)).collect_vec();
    // Where even colours and drinks have capitals, a word without one is seldom a value.
    let common = items.iter().filter(|item| {
        !item.kinds.is_empty()
            && !matches!(item.kinds[0], NAME | SURNAME | NAMESAKE | "Nationality" | "Place" | "Month" | "Day")
    });
    let (capitals, others): (Vec<_>, Vec<_>) = common.partition(|item| item.words[0].is_capital);
    let is_capitalised = capitals.len() > 2 * others.len() + 1;
    items.iter_mut().for_each(|item| {
        item.is_optional = is_capitalised && !item.words[0].is_capital && item.amount.is_none()
    });
    optional.retain(|mention| vocabulary.names.spelt(&mention.core, text).is_none());
    items.extend(
        optional
            .iter()
            .filter_map(|mention| Item::of(mention, &nouns))
            .update(|item| item.is_optional = true),
    );
    // "7 years old" is the listed 7.
    let listed = scene.lists.iter().filter_map(amounts).flatten().map(|amount| amount.written).collect_vec();
    let is_listed = |item: &&Item| item.amount.is_some_and(|amount| listed.contains(&amount.1.written));
    let known = items
        .iter()
        .filter(|item| item.amount.is_some())
        .into_group_map_by(|item| item.amount.map(|amount| amount.0))
        .into_iter()
        .filter(|(_, own)| own.iter().all(is_listed))
        .map(|(unit, _)| unit)
        .collect_vec();
    items.retain(|item| !known.contains(&item.amount.map(|amount| amount.0)));
    items
}
