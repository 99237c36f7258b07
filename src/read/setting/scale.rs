//! Orders that rows can be compared by: a list of amounts, or the places themselves.

use std::mem::discriminant;

use std::sync::LazyLock;

use itertools::Itertools;

use super::heading::Heading;
use crate::puzzle::{Category, Number, Set};
use crate::read::lexicon::amount::{Amount, Kind, month};
use crate::read::lexicon::data::rows;
use crate::read::lexicon::dictionary::{DENIAL, FUNCTION, NOUN, PARTICLE, STEP};
use crate::read::lexicon::frame::{Kinds, PLACES};
use crate::read::lexicon::measure::{
    AGE, AMOUNT, COUNT, DAY, DEPTH, DURATION, Degree, Dimensions, LENGTH, LEVEL, MONEY, MONTH, ORDER, RANK,
    SPEED, Unit, WHEN, YEAR, dimensions,
};
use crate::read::lexicon::token::{Shape, Token, Tokens};

/// What gives a row its index on a scale: its house, or its value in a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Axis {
    Houses,
    List(Category),
}

/// How far it is known which end of a scale wins, or comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Custom {
    /// The story does not say, so the highest score or the shortest time is taken to win.
    Assumed,
    Told,
    /// The story may turn it round, in words that are not read.
    Doubted,
}

#[derive(Clone, Debug)]
pub struct Scale {
    pub axis: Axis,
    /// What each index measures, in the smallest unit of its family.
    pub sizes: Vec<Number>,
    /// Where the order is in doubt, each way to read it: its description and its sizes.
    pub rivals: Vec<(String, Vec<Number>)>,
    /// The amount at each index, where it has one.
    pub amounts: Vec<Option<Amount>>,
    pub unit: Option<Unit>,
    pub dimensions: Dimensions,
    /// Those of its dimensions that fall as its sizes rise.
    pub reversed: Dimensions,
    /// Whether the differences between its sizes mean anything.
    pub has_gaps: bool,
    /// Whether rows can be compared by it at all.
    pub is_ordered: bool,
    /// Whether every word of its values and heading that could turn it round was read.
    pub is_whole: bool,
    pub custom: Custom,
    /// Whether it is the order of the places.
    pub is_place: bool,
    /// Where places stand in rows, only those in one lane are in line with each other.
    pub lanes: Option<Vec<Number>>,
}

impl Scale {
    pub fn new(axis: Axis, sizes: Vec<Number>, dimensions: Dimensions) -> Self {
        let (rivals, amounts, lanes) = (Vec::new(), Vec::new(), None);
        Self {
            axis,
            sizes,
            rivals,
            amounts,
            unit: None,
            dimensions,
            reversed: 0,
            has_gaps: true,
            is_ordered: true,
            is_whole: true,
            custom: Custom::Assumed,
            is_place: false,
            lanes,
        }
    }

    /// The scale of a list whose values have an order. One that is unnamed has no words.
    pub fn of(
        category: Category,
        heading: &Heading,
        title: &[Token],
        values: &[&[Token]],
        has_twins: bool,
    ) -> Option<Self> {
        // "Ageing" takes a length of time.
        let words = heading.name.iter().filter(|word| !word.is("ageing aging"));
        let measured = words.fold(0, |all, word| all | word.entry.measures);
        let measured = if measured & AGE != 0 { AGE } else { measured };
        let named = values.iter().copied().filter(|tokens| !tokens.is_empty()).collect_vec();
        let axis = Axis::List(category);
        named.first()?;
        let scale = Self::of_amounts(axis, heading, measured, &named)
            .map(|scale| scale.qualified(title, &named))
            .or_else(|| Self::ladder(axis, measured, &named))?;
        let scale = Some(scale).filter(|scale| scale.sizes.iter().all_unique())?;
        Some(match values.iter().positions(|tokens| tokens.is_empty()).collect_vec()[..] {
            [] => scale,
            ref unnamed => scale.with_unnamed(unnamed, has_twins),
        })
    }

    fn of_amounts(axis: Axis, heading: &Heading, measured: Dimensions, values: &[&[Token]]) -> Option<Self> {
        let found = values.iter().map(|tokens| sole_amount(tokens)).collect::<Option<Vec<_>>>()?;
        // "Belhino 5" and "Werril 23" are names, where "Room 5" and "Room 23" are numbers.
        let label = found
            .iter()
            .map(|found| found.1.iter().map(|token| &token.text).collect_vec())
            .all_equal_value()
            .ok()?;
        // So are codes at odd intervals, such as "V-101", "V-118" and "V-240", unless the heading measures them.
        let is_code = matches!(values[0], [letters, number] if letters.is_capital && number.is_glued)
            && !label.is_empty();
        let mut steps = found.iter().map(|found| found.0.size).sorted().tuple_windows().map(|(a, b)| b - a);
        if is_code
            && measured == 0
            && !heading.name.iter().any(|word| word.is_form_of("number"))
            && !steps.all_equal()
        {
            return None;
        }
        let default = heading
            .name
            .iter()
            .find_map(|word| word.entry.unit.copied())
            // "4, 9, 13 years"
            .or(found
                .iter()
                .filter(|found| found.0.kind == Kind::Plain)
                .filter_map(|found| found.0.unit)
                .exactly_one()
                .ok())
            .or((measured == AGE).then_some(YEAR));
        let mut amounts = found.iter().map(|found| found.0).collect_vec();
        let first = amounts[0];
        let are_years = amounts.iter().all(Amount::is_year)
            && values.iter().all(|tokens| tokens.len() == 1 && tokens[0].span.range().len() == 4)
            && measured & !(WHEN | DURATION) == 0
            && default.is_none_or(|unit| unit == YEAR);
        let default = if are_years { Some(YEAR) } else { default.filter(|_| first.kind == Kind::Plain) };
        for amount in &mut amounts {
            *amount = match (amount.unit, default) {
                (None, Some(unit)) => amount.in_unit(unit.beside(measured))?,
                (Some(unit), _) if unit.beside(measured) != unit => {
                    Amount::plain(amount.written).in_unit(unit.beside(measured))?
                }
                _ => *amount,
            };
        }
        amounts.iter().map(|amount| amount.unit.map(|unit| unit.family)).all_equal_value().ok()?;
        let unit = amounts[0].unit;
        let by_unit = unit.map_or(0, |unit| unit.dimensions);
        let dimensions = match () {
            () if first.is_moment() => WHEN,
            () if heading.name.iter().any(|word| word.entry.measures == DEPTH) => DEPTH,
            () if by_unit == LENGTH && values[0].has_word("per /") => SPEED,
            () if are_years => {
                WHEN | if measured == 0 && heading.name.iter().all(|word| word.entry.unit.is_none()) {
                    COUNT
                } else {
                    0
                }
            }
            () if measured == AGE => AGE,
            () if first.kind == Kind::Ordinal || !label.is_empty() && first.unit.is_none() => {
                let by_label =
                    found[0].1.iter().chain(values[0]).fold(measured, |all, word| all | word.entry.measures);
                let is_time = by_unit & DURATION != 0
                    || heading
                        .name
                        .iter()
                        .chain(values[0])
                        .any(|word| word.entry.unit.is_some_and(|unit| unit.dimensions & DURATION != 0));
                let choices = [(is_time, WHEN), (by_label != 0, by_label), (label.is_empty(), RANK | COUNT)];
                ORDER | choices.into_iter().find(|choice| choice.0).map_or(COUNT, |choice| choice.1)
            }
            () if unit.is_none() && measured & WHEN != 0 => measured,
            () => [by_unit & measured, by_unit, measured & !WHEN, COUNT]
                .into_iter()
                .find(|&dimensions| dimensions != 0)?,
        };
        let dimensions = dimensions | if dimensions & (LEVEL | MONEY) == LEVEL { ORDER } else { 0 };
        let sizes = amounts.iter().map(|amount| amount.size).collect();
        let mut scale = Self {
            unit,
            amounts: amounts.into_iter().map(Some).collect(),
            ..Self::new(axis, sizes, dimensions)
        };
        scale.unwind(cycle(&first));
        // Of 1 am, 3 am and 11 pm, the last may well come first.
        let turn = cycle(&first)
            .filter(|_| matches!(first.kind, Kind::Clock { .. } | Kind::Date { cycle: Some(365) }));
        let widest = scale.sizes.iter().sorted().tuple_windows().map(|(&a, &b)| b - a).max();
        scale.is_whole = turn.zip(widest).is_none_or(|(turn, gap)| gap + gap + gap <= turn + turn);
        Some(scale)
    }

    /// Reads the words of direction around its amounts, and in its heading: "ago", "deep".
    fn qualified(mut self, title: &[Token], values: &[&[Token]]) -> Self {
        let around = |tokens: &&'_ [Token]| {
            let (at, (_, length)) =
                (0..tokens.len()).find_map(|at| Some((at, Amount::read(&tokens[at..])?)))?;
            Some([&tokens[..at], &tokens[at + length..]].concat())
        };
        let points = |word: &&Token| {
            word.has(PARTICLE)
                || word.has(FUNCTION | DENIAL) && word.shape == Shape::Word
                || word.entry.way.is_some_and(|way| way.1 != Degree::Most) && !word.has(STEP)
        };
        let around = values.iter().filter_map(around).collect_vec();
        let own = around.iter().map(|words| words.iter().filter(points).map(|word| &word.text).collect_vec());
        self.is_whole &= own.clone().all_equal();
        // "Minutes early", but not "High score".
        let after_unit = title.windows(2).filter(|pair| pair[0].entry.unit.is_some()).map(|pair| &pair[1]);
        let headed = title
            .iter()
            .filter(|word| word.is_closed() && !word.has(NOUN) || word.has(FUNCTION))
            .chain(after_unit);
        for word in around.iter().take(1).flatten().chain(headed).filter(points) {
            match rows(include_str!("../lexicon/data/qualifiers.txt"))
                .find(|[words, ..]: &[_; 3]| word.is(words))
            {
                Some([_, measured, reversed]) => {
                    let (measured, has_unit) = (dimensions(measured), self.unit.is_some());
                    let is_plain = reversed.is_empty()
                        && measured != DEPTH
                        && has_unit
                        && self.dimensions & measured == 0;
                    (self.dimensions, self.reversed) =
                        (if is_plain { self.dimensions } else { measured }, dimensions(reversed));
                }
                None => self.is_whole = false,
            }
        }
        self
    }

    /// November, December, January run on into the next year, if they are listed so.
    fn unwind(&mut self, cycle: Option<Number>) {
        let drops = self.sizes.windows(2).positions(|pair| pair[1] < pair[0]).collect_vec();
        let (first, last) = (self.sizes[0], self.sizes[self.sizes.len() - 1]);
        let (Some(cycle), &[drop], true) = (cycle, &drops[..], last < first) else { return };
        let mut listed = self.sizes.clone();
        listed[drop + 1..].iter_mut().for_each(|size| *size = *size + cycle);
        let is_closer = last + cycle - first <= self.sizes[drop] - self.sizes[drop + 1];
        // A week may start on any day, and a day's hours pass noon.
        let is_short =
            self.unit.is_some_and(|unit| unit.family == DAY.family) && cycle <= Number::whole(7 * DAY.factor);
        if !is_closer && !is_short {
            self.rivals = vec![
                ("in the calendar's order".into(), self.sizes.clone()),
                ("in the order listed".into(), listed.clone()),
            ];
        }
        self.sizes = listed;
    }

    /// Whether its order is the same when the day, the week or the year starts at this moment.
    pub fn runs_from(&self, start: &Amount) -> bool {
        let own = self
            .amounts
            .iter()
            .flatten()
            .next()
            .filter(|own| own.unit.map(|unit| unit.family) == start.unit.map(|unit| unit.family));
        let Some(turn) = own.and_then(cycle).filter(|&own| Some(own) == cycle(start)) else { return true };
        self.sizes.iter().sorted().map(|&size| (size - start.size).modulo(turn)).is_sorted()
    }

    /// Values that are never named may lie anywhere among the rest, in the order that they are listed.
    fn with_unnamed(mut self, unnamed: &[usize], has_twins: bool) -> Self {
        let known = self.sizes.iter().copied().sorted().collect_vec();
        let rival = |ranks: Vec<usize>| {
            let mut sizes = self.sizes.clone();
            for (nth, (&index, &rank)) in unnamed.iter().zip(&ranks).enumerate() {
                let (base, steps) = if rank == 0 {
                    (known[0], nth as i64 - unnamed.len() as i64)
                } else {
                    (known[rank - 1], nth as i64 + 1)
                };
                sizes.insert(index, base + Number::STEP.scaled(steps, 1).unwrap_or_default());
            }
            let places = ranks.iter().zip(1..).map(|(rank, nth)| rank + nth).join(" and ");
            (format!("with ? at place {places} from the lowest"), sizes)
        };
        // Twins cannot be told apart, so nothing can be said of their order.
        let is_ordered = !has_twins && unnamed.len() <= 3;
        let orders = (0..=known.len()).combinations_with_replacement(unnamed.len());
        self.rivals = orders.take(if is_ordered { usize::MAX } else { 1 }).map(rival).collect();
        self.sizes = self.rivals[0].1.clone();
        self.is_ordered = is_ordered;
        self.amounts.resize(known.len(), None);
        unnamed.iter().for_each(|&index| self.amounts.insert(index, None));
        Self { has_gaps: false, ..self }
    }

    fn ladder(axis: Axis, measured: Dimensions, values: &[&[Token]]) -> Option<Self> {
        let is_rung = |rung: &str, tokens: &[Token]| {
            let mut words = tokens.iter().filter(|token| !token.is("floor medal level"));
            words.try_fold(rung, |rest, word| rest.trim_ascii_start().strip_prefix(&*word.text)) == Some("")
        };
        static LADDERS: LazyLock<Vec<(Vec<&str>, &str)>> = LazyLock::new(|| {
            let ladders = rows(include_str!("../lexicon/data/ladders.txt"));
            ladders.map(|[rungs, of]| (rungs.split(", ").collect(), of)).collect()
        });
        LADDERS.iter().find_map(|(rungs, of)| {
            let size = |tokens: &&[Token]| {
                rungs.iter().position(|rung| is_rung(rung, tokens)).map(|at| Number::whole(at as i64))
            };
            let sizes = values.iter().map(size).collect::<Option<_>>()?;
            // Single letters are as often mere labels.
            let are_letters = values.iter().all(|tokens| tokens.len() == 1 && tokens[0].text.len() == 1);
            (!are_letters || measured != 0)
                .then(|| Self { has_gaps: false, ..Self::new(axis, sizes, dimensions(of)) })
        })
    }

    /// Dates in several months may be compared by their months too. Where the days recur, they are a scale of their own.
    pub fn parts(&self, values: &[&[Token]]) -> Vec<Self> {
        let of = |tokens: &&[Token]| tokens.iter().find_map(month).map(Number::whole);
        let months =
            values.iter().map(of).collect::<Option<Vec<_>>>().filter(|months| !months.iter().all_equal());
        let Some(months) = months.filter(|_| self.unit == Some(DAY)) else { return Vec::new() };
        let days = self.amounts.iter().flatten().map(|amount| amount.written).collect_vec();
        let is_a_grid = !months.iter().all_unique()
            && days.iter().unique().count() * months.iter().unique().count() == days.len();
        let mut by_month = Self { unit: Some(MONTH), ..Self::new(self.axis, months, WHEN) };
        by_month.unwind(Some(Number::whole(12)));
        let by_day = Self {
            amounts: days.iter().map(|&day| Some(Amount::plain(day))).collect(),
            is_ordered: false,
            ..Self::new(self.axis, days, WHEN)
        };
        match is_a_grid {
            true => vec![by_month, by_day],
            false => by_month.sizes.iter().all_unique().then_some(by_month).into_iter().collect(),
        }
    }

    /// The indices that have the same size as this one. There are several only in a row of places, or a part of dates.
    pub fn alike(&self, at: usize) -> Set {
        Set::matching(self.sizes.len(), |other| self.sizes[other] == self.sizes[at])
    }

    /// What the core table takes it for.
    pub fn kinds(&self) -> Kinds {
        if self.is_place {
            PLACES | Kinds::from(self.dimensions & (AMOUNT | WHEN | RANK))
        } else {
            self.dimensions.into()
        }
    }

    /// Whether its numbers may be mere names, as those of flights are.
    pub fn is_of_labels(&self) -> bool {
        self.dimensions == ORDER | COUNT
    }

    pub fn is_of_moments(&self) -> bool {
        self.amounts.iter().flatten().any(Amount::is_moment)
    }

    /// The amount in the terms of [`Self::sizes`], if it can be of this scale.
    pub fn size_of(&self, amount: &Amount) -> Option<Number> {
        let own = self.amounts.iter().flatten().next();
        let unit = amount.unit.map(|unit| unit.beside(self.dimensions));
        let number = amount.size.scaled(1, amount.unit.map_or(1, |unit| unit.factor));
        match (unit, self.unit) {
            (Some(unit), Some(own)) if unit.family != own.family => None,
            _ if amount.is_moment()
                && own.is_some_and(|own| {
                    own.is_moment() && discriminant(&own.kind) != discriminant(&amount.kind)
                }) =>
            {
                None
            }
            (_, Some(_)) if amount.is_moment() => {
                // The turn of the clock or the calendar that is nearest to the list.
                let Some(cycle) = own.and_then(cycle).into_iter().chain(cycle(amount)).min() else {
                    return Some(amount.size);
                };
                let (least, most) = self.sizes.iter().minmax().into_option()?;
                let middle = (*least + *most).scaled(1, 2)? - cycle.scaled(1, 2)?;
                Some(middle + (amount.size - middle).modulo(cycle))
            }
            (Some(unit), Some(_)) if Some(unit) != amount.unit => number?.scaled(unit.factor, 1),
            (Some(_), Some(_)) => Some(amount.size),
            (None, Some(own)) => amount.size.scaled(own.factor, 1),
            (Some(_), None) if amount.is_moment() => {
                (self.dimensions & (WHEN | COUNT) != 0 && !self.is_place).then_some(amount.written)
            }
            (Some(unit), None) => number.filter(|_| self.dimensions & (unit.dimensions | COUNT) != 0),
            (None, None) => Some(amount.size),
        }
    }

    /// The index whose amount this is.
    pub fn find(&self, amount: &Amount) -> Option<usize> {
        let size = self.size_of(amount)?;
        let is_bare = amount.unit.is_none() || self.unit.is_none();
        let by_size =
            || (0..self.amounts.len()).position(|at| self.amounts[at].is_some() && self.sizes[at] == size);
        let by_number = || {
            self.amounts
                .iter()
                .positions(|own| own.is_some_and(|own| own.written == amount.written))
                .exactly_one()
                .ok()
        };
        let is_moment = self.is_of_moments();
        let by_size = by_size().filter(|_| amount.is_moment() == is_moment || !is_moment);
        by_size.or_else(|| by_number().filter(|_| is_bare))
    }
}

fn cycle(amount: &Amount) -> Option<Number> {
    match amount.kind {
        Kind::Clock { is_full } => Some(Number::whole(if is_full { 86_400 } else { 43_200 })),
        Kind::Date { cycle } => {
            cycle.zip(amount.unit).map(|(cycle, unit)| Number::whole(cycle * unit.factor))
        }
        Kind::Plain | Kind::Ordinal => None,
    }
}

/// The one amount in a value, and the words before it.
fn sole_amount(tokens: &[Token]) -> Option<(Amount, &[Token])> {
    if let [word] = tokens
        && let Some(amount) = Amount::named(word)
    {
        return Some((amount, &[]));
    }
    // "Eight (8)" says its number twice.
    let tokens = if let [word, open, _, _] = tokens
        && open.is("(")
    {
        std::slice::from_ref(word)
    } else {
        tokens
    };
    let (at, (amount, length)) = (0..tokens.len()).find_map(|at| Some((at, Amount::read(&tokens[at..])?)))?;
    let label = if tokens[..at].iter().all(|token| token.shape == Shape::Sign || token.is("the")) {
        &[]
    } else {
        &tokens[..at]
    };
    (!tokens[at + length..].iter().any(Token::is_figure)).then_some((amount, label))
}
