//! Works out the lists that a puzzle does not declare, from the mentions in its clues.
//!
//! A wrong list could give a false verdict, so each sorting that is plausible becomes a scene, for the solver to try.

use itertools::Itertools;

use super::item::{self, Item, NAME, NAMESAKE, Nouns, SURNAME};
use super::mention::{Finder, Mention};
use super::model::Scene;
use super::naming;
use super::run::written;
use super::sorting::{Group, Sorter};
use super::story::{Role, Sentence};
use crate::puzzle::{List, MAX_SIZE, Number, UNNAMED};
use crate::read::document::{Form, Statement};
use crate::read::error::{Error, Span, quote};
use crate::read::grammar::Node;
use crate::read::lexicon::amount::Amount;
use crate::read::lexicon::dictionary::{
    AGAINST, ARTICLE, ASKING, AUXILIARY, DWELL, Ending, FEMALE, HOME, MALE, NOUN, TITLE, VERB, is_first_name,
    sex_of,
};
use crate::read::lexicon::frame::frames;
use crate::read::lexicon::inflect::singular;
use crate::read::lexicon::kinds;
use crate::read::lexicon::lattice::Vocabulary;
use crate::read::lexicon::names::{Names, proper};
use crate::read::lexicon::token::{Token, tokens_in, tokens_of};

/// Sorting takes cubic time, and no puzzle leaves more values than this unlisted.
const MAX_VALUES: usize = 150;
const MAX_SORTINGS: usize = 48;

/// The scene with the lists that its clues add, in each way that they may be sorted. The likeliest comes first.
pub fn scenes(
    text: &str,
    statements: &[Statement],
    sentences: &mut [Sentence],
    scene: Scene,
    is_set_out: bool,
) -> Result<Vec<Scene>, Error> {
    let has_lists = !scene.lists.is_empty();
    // A story says "different" of each list but the names, so one more suggests a list that is not set out.
    let promised = sentences
        .iter()
        .filter(|sentence| sentence.role == Role::Story)
        .flat_map(|sentence| &sentence.tokens)
        .filter(|word| word.is("different"))
        .count();
    let is_exact = statements.iter().any(|statement| statement.form == Form::Exact);
    if has_lists && (is_exact || !text.contains(char::is_lowercase))
        || is_set_out && scene.lists.len() > 1 && promised < scene.lists.len()
    {
        return Ok(vec![scene]);
    }
    let start = statements
        .iter()
        .find(|statement| statement.among_clues)
        .or(statements.first())
        .map(|statement| statement.span);
    let help = "put one list a line above the clues, such as `Pet: cat, dog, owl`".into();
    let refusal = Error {
        span: start,
        ..Error::whole("the puzzle has no lists of values, and they cannot be worked out from its clues")
    }
    .help([help]);
    let Some(items) = item::gathered(items(text, statements, sentences, &scene), MAX_VALUES) else {
        return if has_lists { Ok(vec![scene]) } else { Err(refusal) };
    };
    let sorter = Sorter::new(&items);
    let size =
        Some(scene.size()).filter(|&size| size > 0).unwrap_or_else(|| sorter.likely_size().min(MAX_SIZE));
    let mut sortings = sorter.sortings(size);
    if has_lists {
        sortings.iter_mut().for_each(|sorting| {
            sorting.lists.retain(|list| is_wanted(&items, list, size, promised >= scene.lists.len()))
        });
    }
    let best = sortings.first().cloned().unwrap_or_default();
    let sortings = sortings
        .into_iter()
        .map(|sorting| sorting.lists)
        .filter(|lists| !lists.is_empty())
        .unique()
        .collect_vec();
    let is_compared = sentences.iter().flat_map(|sentence| &sentence.tokens).any(Token::is_superlative);
    let with = |groups: &Vec<Group>| {
        with_lists(
            text,
            &scene,
            groups.iter().map(|group| group.iter().map(|&at| &items[at]).collect()).collect(),
            size,
            is_compared,
        )
    };
    let culprit =
        sorter.surplus(&best).or_else(|| moved(&sortings).filter(|_| sortings.len() > MAX_SORTINGS));
    if culprit.is_some() || best.lists.is_empty() || scene.lists.len() + best.lists.len() >= MAX_SIZE {
        let Some(culprit) = culprit.filter(|_| !has_lists) else {
            return if has_lists { Ok(vec![scene]) } else { Err(refusal) };
        };
        let (guess, span) = (with(&best.lists)?, crate::read::lexicon::token::span_of(&items[culprit].words));
        let cause = format!("it is not clear which list {} is in", quote(&span.words(text)));
        let advice = format!(
            "correct this best guess and put it above the clues, with {UNNAMED} for a value that is never named:"
        );
        return Err(Error {
            span: Some(span),
            help: [cause, advice].into_iter().chain(guess.lists.iter().map(describe)).collect(),
            ..refusal
        });
    }
    // What the story gives as one value of a list says no more than that.
    for sentence in sentences.iter_mut().filter(|sentence| sentence.role != Role::Clue) {
        for at in sentence
            .counts
            .iter()
            .filter(|count| count.how == Node::Other)
            .map(|count| count.at)
            .collect_vec()
        {
            sentence.take(at.saturating_sub(2)..at);
        }
        for example in sentence.each(Node::Example) {
            let start = sentence.token(&example.args[0]).span.start;
            if best.lists.iter().flatten().any(|&at| {
                items[at].words[0].text == sentence.token(&example.args[0]).text
                    || items[at].words[0].span.start == start
            }) {
                sentence.take(example.words);
                sentence.has_list = true;
            }
        }
    }
    sortings.iter().map(with).collect()
}

/// A value that is in different lists in two sortings.
fn moved(sortings: &[Vec<Group>]) -> Option<usize> {
    let (first, last) = sortings.first().zip(sortings.last())?;
    first.iter().zip(last).find_map(|(a, b)| a.iter().find(|at| !b.contains(at)).copied())
}

/// Beside declared lists, a new one must be a full set, or lack one value and be of names or promised by the story.
fn is_wanted(items: &[Item], list: &[usize], size: usize, is_promised: bool) -> bool {
    let is_of_names = list.iter().all(|&at| matches!(items[at].kinds[..], [NAME | SURNAME]));
    let is_plain = list
        .iter()
        .filter(|&&at| {
            !items[at].kinds.is_empty() || items[at].amount.is_some() || items[at].words[0].is_capital
        })
        .count()
        * 2
        > list.len();
    let numbers_places = list.iter().all(|&at| {
        items[at].amount.is_some_and(|amount| amount.1.written <= Number::whole(size as i64))
            && items[at].heads.is_empty()
    });
    let is_sure = 2 * list.iter().filter(|&&at| !items[at].is_optional).count() > list.len();
    is_sure
        && !numbers_places
        && (list.len() + 1 >= size && (is_promised || is_of_names && size > 3)
            || list.len() == size && size > 2 && is_plain)
}

/// An item for each mention: those of the clues, and as optional ones those of the questions.
fn items(text: &str, statements: &[Statement], sentences: &[Sentence], scene: &Scene) -> Vec<Item> {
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
    for statement in statements.iter().take(10 * MAX_VALUES) {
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
            let letters =
                tokens[usize::from(!tokens.is_empty())..].iter().cloned().chain(options).filter(|token| {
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
    let listed = scene
        .lists
        .iter()
        .filter_map(super::order::amounts)
        .flatten()
        .map(|amount| amount.written)
        .collect_vec();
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

fn with_lists(
    text: &str,
    scene: &Scene,
    mut groups: Vec<Vec<&Item>>,
    size: usize,
    is_compared: bool,
) -> Result<Scene, Error> {
    let (mut scene, known) = (scene.clone(), scene.lists.len());
    groups.sort_by_key(|group| group.iter().map(|item| (item.is_optional, item.words[0].span.start)).min());
    let are_names = |group: &Vec<&Item>| group.iter().all(|item| item.kinds == [NAME]);
    let has_couples = groups.iter().filter(|group| are_names(group)).count() == 2;
    for mut group in groups {
        of_one_attribute(text, &group)?;
        // Amounts go by size, months and days by the calendar, and the rest as they come.
        let size_of = |item: &&Item| {
            item.amount
                .map(|amount| amount.1.size)
                .or(Amount::named(&item.words[0]).map(|amount| amount.size))
        };
        let is_measured = group.iter().all(|item| size_of(item).is_some());
        group.sort_by_key(|item| {
            (size_of(item).filter(|_| is_measured), item.is_optional, item.words[0].span.start)
        });
        let shared = |words: &dyn Fn(&Item) -> &[Token], least: usize| {
            let count = |word: &Token| {
                group.iter().filter(|item| words(item).iter().any(|own| own.root() == word.root())).count()
            };
            group
                .iter()
                .flat_map(|item| words(item))
                .filter(|word| count(word) >= least)
                .unique_by(|word| &word.text)
                .cloned()
                .sorted_by_key(|word| std::cmp::Reverse(count(word)))
                .collect_vec()
        };
        let (heads, governors) =
            (shared(&|item| &item.heads, group.len() / 2 + 1), shared(&|item| &item.governors, 2));
        let mut values = group.iter().map(|item| spelling(text, item, &heads)).collect_vec();
        // A bare number takes the unit that the rest have.
        let unit = values
            .iter()
            .rev()
            .find_map(|value| value.split_once(' ').filter(|parts| parts.0.parse::<u32>().is_ok()))
            .map(|parts| parts.1.to_owned());
        values
            .iter_mut()
            .filter(|value| value.parse::<u32>().is_ok())
            .for_each(|value| value.extend(unit.iter().map(|unit| format!(" {unit}"))));
        let sex = group
            .iter()
            .map(|item| sex_of(&item.words[0].text))
            .all_equal_value()
            .ok()
            .filter(|_| has_couples && are_names(&group));
        let name = match sex {
            Some(FEMALE) => naming::free(["Woman"], &scene.lists),
            Some(MALE) => naming::free(["Man"], &scene.lists),
            _ => name(&values, &group, &heads, &governors, &scene.lists),
        };
        // Amounts that are never named are not alike where clues speak of "the oldest" or "the youngest".
        let ranks: &[&str] = match size - values.len() {
            2 if is_compared && group[0].amount.is_some() => &[" lower", " higher"],
            3 if is_compared && group[0].amount.is_some() => &[" lowest", " middle", " highest"],
            _ => &[""; MAX_SIZE],
        };
        values.extend(ranks[..size - values.len()].iter().map(|rank| format!("{UNNAMED}{rank}")));
        // A verb that leads to one value alone is the list's own only if it is known to take values.
        let is_known = |verb: &&Token| {
            !verb.has(AGAINST)
                && (!kinds::suggested_by(verb).is_empty()
                    || !frames("verb", verb.entry.base).is_empty()
                    || !verb.has(VERB))
        };
        let own = group.iter().flat_map(|item| {
            item.heads.iter().chain(&item.tail).chain(item.governors.iter().filter(is_known))
        });
        let intro = own.chain(&governors).map(|word| word.span.text(text)).unique().join(" ");
        scene.add(
            name,
            values,
            intro,
            Span::new(group[0].words[0].span.start, group[0].words[0].span.end),
        )?;
    }
    if scene.lists.len() > known {
        let which = if known == 0 { "worked out" } else { "completed" };
        scene.notes.push(format!(
            "the lists were {which} from the clues ({})",
            scene.lists[known..].iter().map(describe).join("; ")
        ));
        scene.is_inferred = true;
    }
    Ok(scene)
}

/// Each row may have two days or two places, so verbs that differ leave it open whether these are one list.
fn of_one_attribute(text: &str, group: &[&Item]) -> Result<(), Error> {
    let may_be_two = |item: &&Item| {
        matches!(item.amount, Some(("time" | "date" | "year", _)))
            || item.kinds.iter().any(|kind| ["Day", "Month", "Place"].contains(kind))
    };
    let is_telling = |verb: &&Token| verb.has(VERB) && !verb.is_closed() && verb.entry.ending != Ending::None;
    let verbs = group.iter().flat_map(|item| &item.governors).filter(is_telling).collect_vec();
    // "Going to" and "heading for" are one journey.
    let differ = |(a, b): &(&&Token, &&Token)| {
        a.root() != b.root()
            && ![a, b].iter().all(|verb| !verb.has(DWELL) && kinds::suggested_by(verb).contains(&"Place"))
    };
    let pair = verbs
        .iter()
        .tuple_combinations()
        .find(differ)
        .filter(|_| group.iter().all(may_be_two))
        .map(|(a, b)| (*a, *b));
    // To speak German is not to be German.
    let speaks = verbs.iter().copied().find(|verb| kinds::suggested_by(verb).contains(&"Language"));
    let is_one = group.iter().find(|item| item.stands_alone()).map(|item| &item.words[0]);
    match pair.or(speaks.zip(is_one)) {
        Some((a, b)) => {
            let [one, other] = [a, b].map(|word| quote(word.span.text(text)));
            let help = "put one list a line above the clues, such as `Day: Monday, Tuesday, Friday`".into();
            Err(Error::at(
                b.span,
                format!("it is not clear whether {one} and {other} speak of one list or of two"),
            )
            .help([help]))
        }
        None => Ok(()),
    }
}

/// "Orange juice" keeps its noun beside tea and milk, and loses it beside apple juice and grape juice.
fn spelling(text: &str, item: &Item, heads: &[Token]) -> String {
    let is_own = |tail: &&Token| {
        !tail.has(HOME)
            && !heads.iter().any(|head| head.root() == tail.root())
            && !item.heads.iter().any(|head| head.text == tail.text)
    };
    match item.amount {
        Some(("age", years)) => years.written.to_string(),
        Some((unit, _)) => {
            let counted = item
                .tail
                .as_ref()
                .filter(|tail| unit.is_empty() && (tail.is_plural() || item.words[0].is("one 1")));
            written(text, &item.words.iter().chain(counted).cloned().collect_vec())
                .replace('-', " ")
                .replace("$ ", "$")
        }
        None => {
            written(text, &item.words.iter().chain(item.tail.as_ref().filter(is_own)).cloned().collect_vec())
        }
    }
}

fn name(values: &[String], group: &[&Item], heads: &[Token], governors: &[Token], lists: &[List]) -> String {
    let values = values.iter().map(|value| tokens_of(value)).collect_vec();
    let is_most = |kind| 2 * group.iter().filter(|item| item.kinds.contains(&kind)).count() > group.len();
    let near = || heads.iter().chain(governors);
    let (head, [kind, suggested]) = (
        heads.iter().find(|head| !head.has(HOME)).map(|head| singular(&head.text)),
        naming::by_kind(&values, near()),
    );
    let is_amount = group[0].amount.is_some();
    let names = [
        naming::by_form(&values)
            .or(group.iter().any(|item| matches!(item.amount, Some(("age", _)))).then_some("Age")),
        [NAME, SURNAME].into_iter().find(|&kind| is_most(kind)),
        group.iter().find_map(|item| item.tie),
        head.as_deref().filter(|_| {
            !is_amount || group[0].amount.is_some_and(|amount| matches!(amount.0, "" | "ordinal"))
        }),
        if is_amount { naming::by_measure(&values, near()) } else { kind.or(suggested) },
        head.as_deref(),
        Some(if is_amount {
            "Number"
        } else if group.iter().all(|item| item.governors.is_empty() && item.words[0].is_capital) {
            "Name"
        } else {
            "Thing"
        }),
    ];
    naming::free(names.into_iter().flatten(), lists)
}

fn describe(list: &List) -> String {
    format!("{}: {}", list.name, list.values.join(", "))
}
