//! Makes lists of one sorting: the order and spelling of their values, and their names.

use itertools::Itertools;

use super::item::{Item, NAME, SURNAME};
use super::model::Scene;
use super::naming;
use super::run::written;
use crate::puzzle::{List, MAX_SIZE, UNNAMED};
use crate::read::error::{Error, quote};
use crate::read::lexicon::amount::Amount;
use crate::read::lexicon::dictionary::{AGAINST, DWELL, Ending, FEMALE, HOME, MALE, VERB, sex_of};
use crate::read::lexicon::frame::frames;
use crate::read::lexicon::inflect::singular;
use crate::read::lexicon::kinds;
use crate::read::lexicon::token::{Token, tokens_of};

/// Two lists that are taken for one must have the same order, so they give a solution about once in `size!` times.
const SURE_SIZE: usize = 5;

pub fn with_lists(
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
        if let Some((a, b)) = may_be_two(&group) {
            let [one, other] = [a, b].map(|word| quote(word.span.text(text)));
            if size < SURE_SIZE {
                let help = "put one list a line above the clues, such as `Day: Monday, Tuesday, Friday`";
                let why = format!("it is not clear whether {one} and {other} speak of one list or of two");
                return Err(Error::at(b.span, why).help([help]));
            }
            scene.assumed.push((b.span, format!("{one} and {other} speak of one list")));
        }
        // Amounts go by size, months and days by the calendar, and the rest as they come.
        let size_of =
            |item: &&Item| Some(item.amount.map(|own| own.1).or(Amount::named(&item.words[0]))?.size);
        let is_measured = group.iter().all(|item| size_of(item).is_some());
        group.sort_by_key(|item| {
            (size_of(item).filter(|_| is_measured), item.is_optional, item.words[0].span.start)
        });
        let shared = |words: &dyn Fn(&Item) -> &[Token], least: usize| {
            let count = |word: &Token| {
                group.iter().filter(|item| words(item).iter().any(|own| own.root() == word.root())).count()
            };
            let all = group.iter().flat_map(|item| words(item)).unique_by(|word| &word.text);
            let common = all.filter(|word| count(word) >= least).cloned();
            common.sorted_by_key(|word| std::cmp::Reverse(count(word))).collect_vec()
        };
        let (heads, governors) =
            (shared(&|item| &item.heads, group.len() / 2 + 1), shared(&|item| &item.governors, 2));
        let mut values = group.iter().map(|item| spelling(text, item, &heads)).collect_vec();
        // A bare number takes the unit that the rest have.
        let is_number = |text: &str| text.parse::<u32>().is_ok();
        let unit =
            values.iter().rev().find_map(|value| value.split_once(' ').filter(|parts| is_number(parts.0)));
        let unit = unit.map(|parts| format!(" {}", parts.1)).unwrap_or_default();
        values.iter_mut().filter(|value| is_number(value)).for_each(|value| *value += &unit);
        let sex = group.iter().map(|item| sex_of(&item.words[0].text)).all_equal_value();
        let name = match sex.ok().filter(|_| has_couples) {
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
            let takes_values =
                !kinds::suggested_by(verb).is_empty() || !frames("verb", verb.entry.base).is_empty();
            !verb.has(AGAINST) && (takes_values || !verb.has(VERB))
        };
        let own = group.iter().flat_map(|item| {
            item.heads.iter().chain(&item.tail).chain(item.governors.iter().filter(is_known))
        });
        let intro = own.chain(&governors).map(|word| word.span.text(text)).unique().join(" ");
        scene.add(name, values, intro, group[0].words[0].span)?;
    }
    if scene.lists.len() > known {
        let which = if known == 0 { "worked out" } else { "completed" };
        let lists = scene.lists[known..].iter().map(describe).join("; ");
        scene.notes.push(format!("the lists were {which} from the clues ({lists})"));
        scene.is_inferred = true;
    }
    Ok(scene)
}

/// Each row may have two days, places or colours, so verbs that differ leave it open whether these are one list.
fn may_be_two<'a>(group: &[&'a Item]) -> Option<(&'a Token, &'a Token)> {
    let may_recur = |item: &&Item| {
        matches!(item.amount, Some(("time" | "date" | "year", _)))
            || item.kinds.iter().any(|kind| ["Day", "Month", "Place"].contains(kind))
            || item.kinds.contains(&"Color") && item.heads.is_empty()
    };
    let is_telling = |verb: &&Token| verb.has(VERB) && !verb.is_closed() && verb.entry.ending != Ending::None;
    let verbs = group.iter().flat_map(|item| &item.governors).filter(is_telling).collect_vec();
    // "Going to" and "heading for" are one journey.
    let differ = |(a, b): &(&&Token, &&Token)| {
        a.root() != b.root()
            && ![a, b].iter().all(|verb| !verb.has(DWELL) && kinds::suggested_by(verb).contains(&"Place"))
    };
    let pair = verbs.iter().tuple_combinations().find(differ).map(|(a, b)| (*a, *b));
    // To speak German is not to be German.
    let speaks = verbs.iter().copied().find(|verb| kinds::suggested_by(verb).contains(&"Language"));
    let is_one = group.iter().find(|item| item.stands_alone()).map(|item| &item.words[0]);
    pair.filter(|_| group.iter().all(may_recur)).or(speaks.zip(is_one))
}

/// "Orange juice" keeps its noun beside tea and milk, and loses it beside apple juice and grape juice.
fn spelling(text: &str, item: &Item, heads: &[Token]) -> String {
    let is_head = |tail: &Token| heads.iter().chain(&item.heads).any(|head| head.root() == tail.root());
    let with_tail = |is_own: &dyn Fn(&&Token) -> bool| {
        written(text, &item.words.iter().chain(item.tail.as_ref().filter(is_own)).cloned().collect_vec())
    };
    match item.amount {
        Some(("age", years)) => years.written.to_string(),
        Some((unit, _)) => with_tail(&|_| unit.is_empty()).replace('-', " ").replace("$ ", "$"),
        None => with_tail(&|tail| !tail.has(HOME) && !is_head(tail)),
    }
}

fn name(values: &[String], group: &[&Item], heads: &[Token], governors: &[Token], lists: &[List]) -> String {
    let values = values.iter().map(|value| tokens_of(value)).collect_vec();
    let is_most = |kind| 2 * group.iter().filter(|item| item.kinds.contains(&kind)).count() > group.len();
    let near = || heads.iter().chain(governors);
    let head = heads.iter().rfind(|head| !head.has(HOME)).map(|head| singular(&head.text));
    let ([kind, suggested], measure) =
        (naming::by_kind(&values, near()), group[0].amount.map(|amount| amount.0));
    let is_aged = group.iter().any(|item| matches!(item.amount, Some(("age", _))));
    let is_named = group.iter().all(|item| item.governors.is_empty() && item.words[0].is_capital);
    let names = [
        naming::by_form(&values).or(is_aged.then_some("Age")),
        is_most(NAME).then_some(NAME),
        group.iter().find_map(|item| item.tie),
        is_most(SURNAME).then_some(SURNAME),
        head.as_deref().filter(|_| matches!(measure, None | Some("" | "ordinal"))),
        if measure.is_some() { naming::by_measure(&values, near()) } else { kind.or(suggested) },
        head.as_deref(),
        measure.and(Some("Number")).or(is_named.then_some(NAME)).or(Some("Thing")),
    ];
    naming::free(names.into_iter().flatten(), lists)
}

pub fn describe(list: &List) -> String {
    format!("{}: {}", list.name, list.values.join(", "))
}
