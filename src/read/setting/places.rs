//! The scales that a layout gives, and the layout that clues imply where the story sets out none.

use itertools::Itertools;

use super::scale::{Axis, Custom, Scale};
use crate::puzzle::{Category, Layout, Number, Puzzle};
use crate::read::lexicon::amount::Amount;
use crate::read::lexicon::dictionary::{self, HOME, VERB};
use crate::read::lexicon::lattice::Lattice;
use crate::read::lexicon::measure::{
    ACROSS, AGE, AMOUNT, COUNT, DURATION, Degree, Dimensions, EAST, LEVEL, LINE, NORTH, NUMBER, ORDER, RANK,
    SCORE, TURN, WAYS, WHEN, Way,
};
use crate::read::lexicon::token::{Token, Tokens, tokens_of};
use crate::read::scene::{Kind, Places, Scene, whole};
use crate::read::text::letters::capitalised;

pub fn plain(kind: Kind) -> Places {
    Places { kind, is_numbered: true, ..Places::default() }
}

pub fn layout(scene: &Scene, puzzle: &Puzzle) -> Layout {
    let places = scene.places.as_ref().filter(|_| scene.follows.is_none());
    match places.map(|places| (places.kind, places.is_numbered)) {
        Some((Kind::Circle, is_numbered)) => {
            let first = puzzle.values().find(|&value| !puzzle.is_twin(value));
            Layout::Circle {
                from: scene.counted_from.or(first.filter(|_| !is_numbered && puzzle.size() > 1)),
            }
        }
        Some((Kind::Rows(rows), _)) => Layout::Rows(rows),
        _ => Layout::Line,
    }
}

/// The list that the rows follow, unless the story sets out houses or a clue has spoken of them.
pub fn default_order(scene: &Scene, puzzle: &Puzzle, is_spoken: bool) -> Option<Category> {
    let has_houses = is_spoken
        || scene.places.as_ref().is_some_and(|places| match places.kind {
            _ if puzzle.lists.len() == 1 => true,
            Kind::Race | Kind::Sequence | Kind::Queue => false,
            Kind::Row => scene.houses.is_some(),
            Kind::Circle | Kind::Rows(_) | Kind::Floors => true,
        });
    puzzle.categories().find(|&category| puzzle.list(category).twins().is_empty()).filter(|_| !has_houses)
}

/// The word that heads the places in a table, unless that is "House".
pub fn heading(places: &Places) -> Option<String> {
    let usual = match places.kind {
        Kind::Row | Kind::Rows(_) => "house",
        Kind::Circle => "seat",
        Kind::Floors => "floor",
        Kind::Race | Kind::Queue | Kind::Sequence => "place",
    };
    let noun = places.noun.as_deref().unwrap_or(usual);
    (!matches!(noun, "house" | "")).then(|| capitalised(noun))
}

/// The layout that most of the clues speak of, in words that none of the lists' `served` dimensions suit.
/// To be beside one of the `sites`, such as a lake, is no sign of a row, and nor is a "position" that heads a list.
/// Where some order `is_expected`, one clue is enough.
pub fn implied(
    clues: &[&Lattice],
    served: Dimensions,
    sites: &[Category],
    is_heading: &dyn Fn(&Token) -> bool,
    is_expected: bool,
) -> Option<Places> {
    let is_site = |lattice: &Lattice, at: usize| {
        let start = at + lattice.tokens[at..].iter().take_while(|token| token.is("to the")).count();
        lattice.named(start).is_some_and(|named| {
            let ends = lattice
                .tokens
                .get(start + named.length)
                .is_none_or(|next| next.is_closed() || next.has(VERB));
            ends && named.values.iter().all(|value| sites.contains(&value.category))
        })
    };
    let vote = |lattice: &Lattice, at: usize, measured: Dimensions| {
        let (token, last, next) =
            (&lattice.tokens[at], lattice.tokens[..at].last(), lattice.tokens.get(at + 1));
        let is_ranked = last.is_some_and(Token::is_ordinal) || last.has_word("last middle");
        let is_numbered = token.has(HOME) && (is_ranked || whole(&lattice.tokens[at + 1..]).is_some());
        let dwells = last.is_some_and(|last| last.is_form_of("live reside dwell"));
        let is_idle = token.is("up down under over back") || token.is("least most") && last.has_word("at");
        let compares = |degree| degree != Degree::Adjective || last.has_word("more less most least as");
        let way = token.entry.way.filter(|way| !is_idle && compares(way.1)).map(|(way, _)| way.up | way.down);
        Some(match way.filter(|all| all & served == 0) {
            _ if lattice.named(at).is_some() || is_heading(token) => return None,
            _ if token.is("beside next adjacent") && served != 0 && is_site(lattice, at + 1) => return None,
            _ if token.is("floor floors storey storeys upstairs downstairs") && served & LEVEL == 0 => (Kind::Floors, 0),
            _ if token.is("leftmost rightmost next beside adjacent neighbor neighbour neighbors neighbours parity position") || is_numbered => (Kind::Row, 0),
            _ if token.is("left right east west") && next.is_none_or(|next| next.is("of or end")) => (Kind::Row, 0),
            _ if token.is("queue front") && served & (LINE | RANK | WHEN) == 0 => (Kind::Queue, 0),
            _ if token.is_form_of("finish rank") && served & (RANK | WHEN | AMOUNT) == 0 => (Kind::Race, 0),
            Some(all) if all & AMOUNT == AMOUNT && measured != 0 => (Kind::Sequence, measured),
            Some(all) if all & LEVEL != 0 && dwells => (Kind::Floors, 0),
            Some(all) if all & RANK != 0 && all & WHEN == 0 && !token.is("greater") && served & DURATION == 0 => (Kind::Race, 0),
            Some(all) if all & ORDER != 0 => (Kind::Sequence, 0),
            Some(all) if all & AMOUNT != 0 => (Kind::Sequence, all & AMOUNT),
            _ if token.is_ordinal() && served & (RANK | WHEN | ORDER | DURATION | SCORE) == 0 => (Kind::Sequence, 0),
            _ => return None,
        })
    };
    let votes_of = |lattice: &&Lattice| {
        // "Scored lower" and "less time" say of what.
        let measured = lattice.tokens.iter().fold(0, |all, word| all | word.entry.measures) & AMOUNT;
        (0..lattice.tokens.len()).filter_map(|at| vote(lattice, at, measured)).dedup().collect_vec()
    };
    let by_clue = clues.iter().map(votes_of).collect_vec();
    let votes = by_clue.concat();
    let count = |test: &dyn Fn(&(Kind, Dimensions)) -> bool| votes.iter().filter(|vote| test(vote)).count();
    // "The second cheapest" is of prices, and "finished before" of a race.
    let ranked = votes.iter().map(|vote| vote.1).find(|&of| of != 0).filter(|&of| {
        let own = count(&|vote| vote.1 & of != 0);
        served == 0
            && 2 * own >= count(&|vote| vote.1 == 0)
            && (own > 1 || is_expected)
            && count(&|vote| vote.0 != Kind::Sequence) == 0
    });
    if let Some(of) = ranked {
        let is_about = |way: &&Way| way.up & of != 0;
        let spoken =
            clues.iter().flat_map(|lattice| &lattice.tokens).filter_map(|token| Some(token.entry.way?.0));
        let is_spoken = |way: &&Way| spoken.clone().any(|own| own.up | own.down == way.up | way.down);
        let way = WAYS.iter().filter(is_about).find(is_spoken).unwrap_or(&WAYS[0]);
        let most = way.words[Degree::Most as usize].split(' ').next()?;
        // A bare "more" is of some amount that no other word can be sure to mean.
        let ranked = if of == AMOUNT { COUNT } else { of };
        return Some(Places { ends: Some([most.into(), String::new()]), ranked, ..plain(Kind::Sequence) });
    }
    let voters = by_clue.iter().filter(|own| own.iter().any(|vote| vote.1 == 0)).count();
    let kinds = [Kind::Floors, Kind::Queue, Kind::Row, Kind::Race, Kind::Sequence];
    let is_clear = |kind: &Kind| match count(&|vote| *vote == (*kind, 0)) {
        0 => false,
        own if *kind == Kind::Row => 3 * own >= count(&|vote| vote.0 != Kind::Row),
        _ => is_expected || voters > 1,
    };
    kinds.into_iter().find(is_clear).map(plain)
}

/// The scales of the places. `numbers` is the list that numbers them, if there is one.
pub fn scales(places: &Places, size: usize, numbers: Option<&Scale>, axis: Axis) -> Vec<Scale> {
    let numbered = |number: &dyn Fn(usize) -> usize| {
        (0..size).map(|at| Number::whole(number(at) as i64 + 1)).collect_vec()
    };
    let when = |is_so: bool, dimensions: Dimensions| if is_so { dimensions } else { 0 };
    let mut reversed = when(places.from_right, ACROSS)
        | when(places.from_east, EAST)
        | when(places.from_top, LEVEL)
        | when(places.from_back, LINE);
    let mut dimensions = ORDER | NUMBER;
    // Nobody lives ahead of anybody, or behind them, in a street.
    let is_street = places.noun.as_ref().is_some_and(|noun| tokens_of(noun).has_trait(HOME));
    let own = match places.kind {
        Kind::Row => ACROSS | EAST | when(!is_street, LINE),
        Kind::Floors => LEVEL,
        Kind::Race => RANK | WHEN | LINE,
        // The first in a queue is at its front, and not at its number 1.
        Kind::Queue if places.from_back => {
            dimensions &= !ORDER;
            LINE | ACROSS
        }
        Kind::Queue => LINE | WHEN | ACROSS,
        Kind::Sequence => WHEN | LINE | ACROSS | EAST,
        Kind::Rows(_) => 0,
        Kind::Circle => {
            // To one who faces the centre, clockwise is to the left.
            reversed =
                when(places.faces_out == places.anticlockwise, ACROSS) | when(places.anticlockwise, TURN);
            ACROSS | TURN
        }
    };
    dimensions |= own;
    if places.kind == Kind::Circle && !places.is_numbered {
        dimensions &= !(ORDER | NUMBER);
    }
    // What is nearest the last place may be the front.
    let (far, near): (Vec<_>, Vec<_>) = places.landmarks.iter().partition(|landmark| landmark.1 > 1);
    let is_turned = near.is_empty() && !far.is_empty() && places.kind == Kind::Row;
    dimensions &= !when(is_turned, LINE);
    let custom = if is_turned { Custom::Doubted } else { Custom::Told };
    let end = places.ends.iter().flat_map(|ends| tokens_of(&ends[0])).collect_vec();
    let is_least = end.has_word("least");
    if places.ranked != 0 {
        (dimensions, reversed) = (places.ranked, places.ranked);
    } else if let Some((way, _)) = end.iter().rev().find_map(|word| word.entry.way) {
        let (up, down) = if is_least && !way.is_general() { (way.down, way.up) } else { (way.up, way.down) };
        let (up, down) = (up & !(ORDER | NUMBER), down & !(ORDER | NUMBER));
        dimensions |= up | down;
        reversed = reversed & !down | up;
        // The oldest came first.
        dimensions &= !when(up & AGE != 0 && down & WHEN == 0, WHEN);
    }
    let sizes = numbers
        .filter(|scale| scale.unit.is_none() && scale.has_gaps)
        .map_or_else(|| numbered(&|at| at), |scale| scale.sizes.clone());
    let amounts = sizes.iter().map(|&size| (dimensions & NUMBER != 0).then(|| Amount::plain(size))).collect();
    let line = Scale { amounts, reversed, custom, is_place: true, ..Scale::new(axis, sizes, dimensions) };
    // Houses 2, 4 and 6 are next door to each other, though floors 2, 4 and 6 are not.
    let steps = numbered(&|at| at);
    let is_sparse = line.sizes.iter().zip(&steps).map(|(&size, &step)| size + -step).dedup().count() > 1;
    if is_sparse && matches!(places.kind, Kind::Row | Kind::Circle) {
        let steps = Scale { reversed, is_place: true, ..Scale::new(axis, steps, dimensions & !NUMBER) };
        return vec![steps, Scale { dimensions: NUMBER, ..line }];
    }
    let Kind::Rows(rows) = places.kind else { return vec![line] };
    let (row, column) = (numbered(&|at| at / (size / rows)), numbered(&|at| at % (size / rows)));
    let part = |sizes: &Vec<Number>, lanes: &Vec<Number>, dimensions| Scale {
        lanes: Some(lanes.clone()),
        reversed,
        is_place: true,
        ..Scale::new(axis, sizes.clone(), dimensions)
    };
    // The story may name the rows by the compass: "1, 2 and 3 are on the north side".
    let mut named = places.landmarks.iter().filter_map(|(side, first)| {
        let way = dictionary::listed(side)?.way?.0;
        let compass = (way.up | way.down) & (NORTH | EAST);
        (compass != 0).then(|| (compass, when((*first == 1) == (way.up != 0), compass)))
    });
    let (compass, turned) = named.next().unwrap_or_default();
    // Where two rows face each other, left and right are each person's own.
    let width = size / rows;
    let own = numbered(&|at| {
        if places.turned_row == Some(at / width + 1) { width - 1 - at % width } else { at % width }
    });
    let across = if places.turned_row.is_some() { ACROSS } else { ACROSS | EAST };
    let amounts = row.iter().map(|&number| Some(Amount::plain(number))).collect();
    vec![
        part(&own, &row, across & !compass),
        Scale {
            amounts,
            reversed: reversed & !compass | turned,
            ..part(&row, &column, LEVEL | LINE | compass)
        },
        Scale { dimensions: ORDER | NUMBER, ..line },
    ]
}
