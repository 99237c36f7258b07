//! Settles whether the puzzle has places, and which list, if any, is those places.

use super::gather::{Numbering, add};
use super::layout::Layout;
use super::model::{Kind, Scene};
use super::phrases::Says;
use super::refuse::unmatched;
use super::story::{Role, Sentence, Values};
use super::token::tokens;
use crate::puzzle::{Category, List, MAX_SIZE};
use crate::read::document::words::{Class, has_class, has_word, is_superlative, singular, words};
use crate::read::document::{Form, Statement};
use crate::read::error::{Error, Span};

const SIDEWAYS: [&str; 8] =
    ["left of", "right of", "the left", "the right", "s left", "s right", "leftmost", "rightmost"];

/// Sets the scene's `places`, and `follows` unless the text states it.
pub fn settle(
    text: &str,
    statements: &[Statement],
    layout: Layout,
    numbering: &Numbering,
    scene: &mut Scene,
) -> Result<(), Error> {
    let facts = || {
        let is_fact = |statement: &&Statement| {
            statement.form == Form::English
                && !statement.before_lists
                && !scene.declared.iter().any(|(span, _)| *span == statement.span)
        };
        statements.iter().filter(is_fact).map(|statement| statement.span.text(text))
    };
    let is_ordered = || {
        facts().any(|fact| {
            has_class(fact, Class::ORDER | Class::ORDINAL)
                || words(fact).any(|word| is_superlative(word) || word == "than")
        })
    };
    let has_scale = || {
        scene.lists.iter().any(|list| {
            is_of_times(list) || list.values.iter().all(|value| value.contains(|c: char| c.is_ascii_digit()))
        })
    };
    let has_sides = || facts().any(|fact| SIDEWAYS.iter().any(|words| fact.contains(words)));
    let ranks = || {
        facts().any(|fact| {
            has_word(fact, "finished finishes finish beat ahead won winner placed above below came")
        })
    };
    let suggested = || match layout.suggested(ranks()).filter(|_| !has_scale() && is_ordered())? {
        _ if has_sides() => Some(Kind::Row),
        Kind::Row if layout.places.noun.is_none() => Some(Kind::Sequence),
        kind => Some(kind),
    };
    let numbered = || {
        let is_timed = layout.places.noun.as_deref().is_some_and(|noun| Class::of(noun).has(Class::TIME));
        let plain = layout
            .suggested(ranks())
            .filter(|_| layout.places.noun.as_deref().is_none_or(|noun| noun == "place"))
            .unwrap_or(Kind::Row);
        (layout.places.is_numbered || numbering.times.is_some())
            .then_some(if is_timed || numbering.times.is_some() { Kind::Sequence } else { plain })
    };
    // A queue in the story of a grid puzzle is mere scenery, unless a clue speaks of it.
    let is_scenery = || {
        let is_placing = |fact| {
            has_class(fact, Class::ORDER | Class::ORDINAL | Class::PLACE | Class::EXTREME)
                || has_word(fact, "between beside opposite across adjacent middle end ends")
        };
        // So are "three positions" that a list names one by one.
        let is_listed =
            |noun: &String| scene.lists.iter().any(|list| list.name.to_lowercase().starts_with(noun));
        let is_named = layout.places.noun.as_ref().is_some_and(is_listed) && !has_sides();
        !layout.places.is_numbered
            && has_scale()
            && (is_named || scene.houses.is_none() && !facts().any(is_placing))
    };
    let mut kind = layout.kind().filter(|_| !is_scenery());
    let is_round = kind.is_none()
        && layout.has_table()
        && facts().any(|fact| has_word(fact, "across opposite"))
        && !facts().any(|fact| has_word(fact, "side sides diagonally end ends head"));
    kind = kind.or(is_round.then_some(Kind::Circle)).or_else(numbered).or_else(suggested);
    scene.notes.extend(is_round.then(|| "the four were taken to sit one on each side of the table".into()));
    if let Some(span) =
        layout.faces(Says::Across).filter(|_| matches!(kind, Some(Kind::Rows(_))) && has_sides())
    {
        return Err(Error::at(
            span,
            "the rows face each other, so it is not clear whose left and right the clues mean",
        ));
    }
    if let Some(span) = layout.faces(Says::Outward).filter(|_| kind != Some(Kind::Circle)) {
        return Err(Error::at(span, "facing outward is read only in a circle"));
    }
    let is_temporal = matches!(kind, Some(Kind::Race | Kind::Sequence));
    let is_the_places = |list: &List| {
        let is_named =
            layout.places.noun.as_deref().is_some_and(|noun| singular(&list.name.to_lowercase()) == noun);
        is_temporal && is_of_times(list) || is_named && list.values.iter().all(|value| rank(value).is_some())
    };
    let own = scene.lists.iter().position(is_the_places);
    let rises = |at: &usize| {
        scene.lists[*at]
            .values
            .iter()
            .map(|value| rank(value))
            .collect::<Option<Vec<_>>>()
            .is_some_and(|ranks| ranks.is_sorted_by(|a, b| a < b))
    };
    let follows =
        numbering.places.or(numbering.times.filter(|_| is_temporal)).or(own.filter(rises).map(Category::at));
    // A list of times gives the order by itself.
    if follows.is_none() && own.is_some() && !layout.places.is_numbered {
        kind = None;
    }
    scene.follows = scene.follows.or(follows);
    scene.places = kind.map(|kind| super::model::Places { kind, ..layout.places });
    Ok(())
}

fn is_of_times(list: &List) -> bool {
    let is_time = |value: &String| {
        let is_clock = value.starts_with(|c: char| c.is_ascii_digit())
            && (value.contains(':')
                || value.to_lowercase().replace('.', "").ends_with("m")
                    && has_word(&value.replace(|c: char| c.is_ascii_digit() || c == '.', ""), "am pm"));
        is_clock
            || value.eq_ignore_ascii_case("noon")
            || has_class(value, Class::DAY | Class::MONTH | Class::ORDINAL)
            || rank(value).is_some() && value.len() == 4 && has_word(&list.name, "year years")
    };
    list.values.iter().all(is_time)
}

/// Where a number, a day or a month comes among its kind.
fn rank(value: &str) -> Option<usize> {
    let tokens = tokens(value);
    let ranks = tokens.iter().filter_map(|token| {
        let place =
            |class: Class| token.has(class).then(|| class.words().position(|word| word == token.lower))?;
        token
            .number
            .or_else(|| place(Class::DAY))
            .or_else(|| place(Class::MONTH))
            .or(token.is("ground").then_some(0))
    });
    itertools::Itertools::exactly_one(ranks).ok()
}

/// The list that only numbers the places: "Seat: 1, 2, 3". Beside stated houses, a "Place" is a rank.
pub fn numbering_list(lists: &[List], has_houses: bool) -> Option<Category> {
    let is_numbering = |list: &List| {
        let counts = list.values.iter().zip(1..).all(|(value, number)| {
            (rank(value) == Some(number)
                || value.strip_prefix('#').is_some_and(|own| own == number.to_string()))
                && !has_class(value, Class::DAY | Class::MONTH)
        });
        let is_place = |words: &str| {
            has_class(words, Class::PLACE) && !has_word(words, "rank ranks level levels box boxes")
                || has_word(words, "number numbers order address table tables")
        };
        counts
            && (is_place(&list.name) || is_place(&list.values[0]))
            && !(has_houses && has_word(&list.name, "rank ranking place places placing finish"))
    };
    lists.iter().position(is_numbering).map(Category::at)
}

/// Above a ground floor, the floors' numbers are not those of the rows, so they become a list.
pub fn add_floors(
    text: &str,
    ground: Option<usize>,
    scene: &mut Scene,
    values: &mut Values,
) -> Result<(), Error> {
    let Some(places) = scene.places.as_ref().filter(|places| places.kind == Kind::Floors) else {
        return Ok(());
    };
    let size = scene.lists[0].values.len();
    let all = || itertools::Itertools::tuple_windows(words(text));
    let is_floor = |word: &str| has_word(word, "floor floors storey");
    let mention = all().find(|&(a, b): &(&str, &str)| a.eq_ignore_ascii_case("ground") && is_floor(b));
    let numbers = || {
        all().filter_map(|(a, b)| {
            if is_floor(a) && b.starts_with(|c: char| c.is_ascii_digit()) {
                rank(b)
            } else if is_floor(b) && has_class(a, Class::ORDINAL)
                || is_floor(b) && a.ends_with(char::is_alphabetic)
            {
                rank(a).filter(|_| tokens(a)[0].has(Class::ORDINAL))
            } else {
                None
            }
        })
    };
    let is_open = ground.is_none()
        && !places.is_numbered
        && mention.is_some()
        && numbers().max().is_some_and(|top| top < size);
    if scene.follows.is_none() && (ground == Some(0) || is_open) && scene.lists.len() < MAX_SIZE {
        let span = mention.map_or_else(Span::default, |(ground, _)| Span::of(ground, text));
        let floors = (0..size).map(|floor| floor.to_string()).collect();
        scene.follows = Some(add(scene, values, vec!["Floor".into()], floors, "floor".into(), span)?);
        scene
            .notes
            .extend(is_open.then(|| "the first floor was taken to be the one above the ground floor".into()));
    }
    let from_zero = scene.follows.filter(|floors| scene.lists[floors.index()].values[0] == "0");
    scene.aliases.extend(from_zero.map(|floors| ("ground".into(), floors.value(0))));
    Ok(())
}

/// Refuses "six chairs" or "There are six people" where the lists have five values.
pub fn check_counts(
    sentences: &[Sentence],
    values: &Values,
    size: usize,
    is_set_out: bool,
) -> Result<(), Error> {
    let agrees = |noun: &str| {
        sentences.iter().any(|sentence| {
            sentence
                .counts
                .iter()
                .any(|count| count.number == size && sentence.tokens[count.words.end - 1].lower == noun)
        })
    };
    for sentence in sentences.iter().filter(|sentence| {
        sentence.role == Role::Story && !sentence.says(Says::Rows) && !sentence.names_a_value(values)
    }) {
        for count in sentence.counts.iter().filter(|count| {
            count.number != size && !sentence.used[count.at] && count.words.start == count.at + 1
        }) {
            let (noun, number) = (&sentence.tokens[count.words.end - 1], count.number);
            let is_partner =
                |other: &&super::naming::Count| other.at != count.at && other.number + number == size;
            let is_part = sentence.counts.iter().any(|other| is_partner(&other))
                || number < size
                    && (count.at > 0 && sentence.tokens[count.at - 1].is("the other")
                        || sentence.has_word("between"));
            let is_laid_out = count.at < 3
                && [Says::Row, Says::Circle, Says::Queue].into_iter().any(|says| sentence.says(says))
                && noun.has(Class::PERSON | Class::PLACE);
            let is_a_place = noun.is("seats chairs floors storeys positions lanes slots")
                && (!is_set_out || sentence.says(Says::Numbered));
            if !is_part && !agrees(&noun.lower) && (is_laid_out || is_a_place) {
                let cause =
                    format!("the story counts {number} {}, but the lists have {size} values", noun.lower);
                return Err(if is_a_place {
                    unmatched(sentence.span, cause)
                } else {
                    Error::at(sentence.span, cause)
                });
            }
        }
    }
    Ok(())
}
