//! Works out the scale of a list from its values and its heading.

use std::sync::LazyLock;

use itertools::Itertools;

use super::heading::Heading;
use super::scale::{Axis, Scale, cycle};
use crate::puzzle::{Category, Number};
use crate::read::lexicon::amount::{Amount, Kind, month};
use crate::read::lexicon::data::rows;
use crate::read::lexicon::dictionary::{DENIAL, FUNCTION, NUMERAL, PARTICLE, STEP};
use crate::read::lexicon::measure::{
    AGE, COUNT, DAY, DEPTH, DURATION, Degree, Dimensions, LENGTH, LEVEL, MONEY, MONTH, ORDER, RANK, SPEED,
    WHEN, YEAR, dimensions,
};
use crate::read::lexicon::token::{Shape, Token, Tokens};

impl Scale {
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
        let mut labels = found.iter().map(|found| found.1.iter().map(|token| &token.text).collect_vec());
        let label = labels.all_equal_value().ok()?;
        // So are codes at odd intervals, such as "V-101", "V-118" and "V-240", unless the heading measures them.
        let is_code = matches!(values[0], [letters, number] if letters.is_capital && number.is_glued)
            && !label.is_empty();
        let mut steps = found.iter().map(|found| found.0.size).sorted().tuple_windows().map(|(a, b)| b - a);
        if is_code && measured == 0 && !heading.name.has_trait(NUMERAL) && !steps.all_equal() {
            return None;
        }
        let headed = heading.name.iter().find_map(|word| word.entry.unit.copied());
        // "4, 9, 13 years"
        let units = found.iter().filter(|found| found.0.kind == Kind::Plain).filter_map(|found| found.0.unit);
        let default = headed.or(units.exactly_one().ok()).or((measured == AGE).then_some(YEAR));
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
            () if are_years && measured == 0 && headed.is_none() => WHEN | COUNT,
            () if are_years => WHEN,
            () if measured == AGE => AGE,
            () if first.kind == Kind::Ordinal || !label.is_empty() && first.unit.is_none() => {
                let by_label =
                    found[0].1.iter().chain(values[0]).fold(measured, |all, word| all | word.entry.measures);
                let units = heading.name.iter().chain(values[0]).filter_map(|word| word.entry.unit);
                let is_time = units.fold(by_unit, |all, unit| all | unit.dimensions) & DURATION != 0;
                let choices = [(is_time, WHEN), (by_label != 0, by_label), (label.is_empty(), RANK | COUNT)];
                ORDER | choices.into_iter().find(|choice| choice.0).map_or(COUNT, |choice| choice.1)
            }
            () if unit.is_none() && measured & WHEN != 0 => measured,
            () => [by_unit & measured, by_unit, measured & !WHEN, COUNT].into_iter().find(|&own| own != 0)?,
        };
        let dimensions = dimensions | if dimensions & (LEVEL | MONEY) == LEVEL { ORDER } else { 0 };
        let sizes = amounts.iter().map(|amount| amount.size).collect();
        let mut scale = Self::new(axis, sizes, dimensions);
        (scale.unit, scale.amounts) = (unit, amounts.into_iter().map(Some).collect());
        scale.unwind(cycle(&first));
        // Of 1 am, 3 am and 11 pm, the last may well come first.
        let turn = cycle(&first)
            .filter(|_| matches!(first.kind, Kind::Clock { .. } | Kind::Date { cycle: Some(365) }));
        let widest = scale.sizes.iter().sorted().tuple_windows().map(|(&a, &b)| b - a).max();
        scale.is_whole = turn.zip(widest).is_none_or(|(turn, gap)| gap + gap + gap <= turn + turn);
        // So may the 30th, of the 30th, the 31st and the 1st, where the month is not said.
        let is_of_days = first.kind == Kind::Ordinal && dimensions & WHEN != 0;
        scale.is_whole &= !is_of_days || widest.is_none_or(|gap| gap <= Number::whole(20));
        Some(scale)
    }

    /// Reads the words of direction around its amounts, and in its heading: "ago", "deep".
    fn qualified(mut self, title: &[Token], values: &[&[Token]]) -> Self {
        let around = |tokens: &&'_ [Token]| {
            let (at, (_, length)) = first_amount(tokens)?;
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
        let headed = title.iter().filter(|word| word.is_closed() || word.has(FUNCTION)).chain(after_unit);
        for word in around.iter().take(1).flatten().chain(headed).filter(points) {
            let mut qualifiers = rows(include_str!("../lexicon/data/qualifiers.txt"));
            let Some([_, measured, reversed]) = qualifiers.find(|[words, ..]: &[_; 3]| word.is(words)) else {
                self.is_whole = false;
                continue;
            };
            let measured = dimensions(measured);
            let is_plain = reversed.is_empty()
                && measured != DEPTH
                && self.unit.is_some()
                && self.dimensions & measured == 0;
            (self.dimensions, self.reversed) =
                (if is_plain { self.dimensions } else { measured }, dimensions(reversed));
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

    /// Values that are never named may lie anywhere among the rest, in the order that they are listed.
    fn with_unnamed(mut self, unnamed: &[usize], has_twins: bool) -> Self {
        let known = self.sizes.iter().copied().sorted().collect_vec();
        let rival = |ranks: Vec<usize>| {
            let mut sizes = self.sizes.clone();
            for (nth, (&index, &rank)) in unnamed.iter().zip(&ranks).enumerate() {
                let steps = if rank == 0 { nth as i64 - unnamed.len() as i64 } else { nth as i64 + 1 };
                let base = known[rank.saturating_sub(1)];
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
        [by_month].into_iter().chain(is_a_grid.then_some(by_day)).collect()
    }
}

/// Where it starts, with its length.
fn first_amount(tokens: &[Token]) -> Option<(usize, (Amount, usize))> {
    (0..tokens.len()).find_map(|at| Some((at, Amount::read(&tokens[at..])?)))
}

/// The one amount in a value, and the words before it.
fn sole_amount(tokens: &[Token]) -> Option<(Amount, &[Token])> {
    if let [word] = tokens
        && let Some(amount) = Amount::named(word)
    {
        return Some((amount, &[]));
    }
    // "Eight (8)" says its number twice.
    let tokens = if matches!(tokens, [_, open, _, _] if open.is("(")) { &tokens[..1] } else { tokens };
    let (at, (amount, length)) = first_amount(tokens)?;
    let is_bare = tokens[..at].iter().all(|token| token.shape == Shape::Sign || token.is("the"));
    let label = &tokens[..if is_bare { 0 } else { at }];
    (!tokens[at + length..].iter().any(Token::is_figure)).then_some((amount, label))
}
