//! Categories whose values have an order, and formulas that compare people by one.

use itertools::Itertools;

use super::lexicon::Lexicon;
use super::token::{Numeral, Token};
use super::units::{
    self, AGE, COUNT, DAY, DURATION, Dimensions, LADDERS, MONEY, MONTH, RANK, SECOND, Unit, WHEN, YEAR,
};
use super::vocabulary::Class;
use super::word::any;
use crate::puzzle::{Atom, Category, Formula, Number, Op, Puzzle, Quantity, Set, Term, Value};

#[derive(Debug)]
pub struct Scale {
    pub category: Category,
    /// What each value measures, in the smallest unit of its family. No two are equal.
    pub sizes: Vec<Number>,
    /// The unit in which the values are written.
    pub unit: Option<Unit>,
    pub dimensions: Dimensions,
    /// The values are ordered words, with no distance between them.
    pub is_ladder: bool,
}

/// One value's measure.
#[derive(Clone, Copy)]
struct Measure {
    size: Number,
    unit: Option<Unit>,
    dimensions: Dimensions,
    /// After how much it comes round again, as hours and months do.
    cycle: Option<i64>,
}

const MONTH_STARTS: [i64; 12] = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334];

fn moment(count: i64, unit: Unit, cycle: Option<i64>) -> Measure {
    Measure {
        size: Number::whole(count * unit.factor),
        unit: Some(unit),
        dimensions: WHEN,
        cycle: cycle.map(|cycle| cycle * unit.factor),
    }
}

fn calendar(tokens: &[Token]) -> Option<Measure> {
    let numbers = tokens.iter().filter_map(|token| token.number?.as_whole()).collect_vec();
    if let Some(month) = tokens.iter().find_map(units::month).filter(|_| tokens.len() <= numbers.len() + 2) {
        return match numbers[..] {
            [] if tokens.len() == 1 => Some(moment(month as i64, MONTH, Some(12))),
            // A leap day would move every later date, so it has no place here.
            [day @ 1..=31] if (month, day) != (1, 29) => {
                Some(moment(MONTH_STARTS[month] + day, DAY, Some(365)))
            }
            [year @ 1000..=9999] => Some(moment(year * 12 + month as i64, MONTH, None)),
            _ => None,
        };
    }
    match tokens {
        [day] => units::weekday(day).map(|day| moment(day as i64, DAY, Some(7))),
        _ => None,
    }
}

fn clock(tokens: &[Token]) -> Option<Measure> {
    let half = tokens.iter().find(|token| token.is(any!("am pm noon midday midnight o'clock")));
    let time = match tokens {
        [time] | [time, _] if time.numeral == Numeral::Clock || time.number.is_some() && half.is_some() => {
            time.number?
        }
        [_] if half.is_some() => Number::whole(12),
        _ => return None,
    };
    let hundredths = time.scaled(100, 1)?.as_whole().filter(|time| *time <= 2400)?;
    let minutes = hundredths / 100 * 60 + hundredths % 100;
    let (minutes, cycle) = match half.map(|half| half.text()) {
        Some("am" | "midnight") => (minutes % 720, 1440),
        Some("pm" | "noon" | "midday") => (minutes % 720 + 720, 1440),
        _ => (minutes, 720),
    };
    Some(Measure {
        unit: Some(Unit { factor: 3600, ..SECOND }),
        ..moment(minutes * 60, SECOND, Some(cycle * 60))
    })
}

/// "$2 million", "5 feet 6 inches", "Chapter 3", "300 BC". `default` is the unit that the heading names.
fn quantity(tokens: &[Token], default: Option<Unit>) -> Option<Measure> {
    let is_era = tokens.iter().any(|token| token.is(any!("bc bce ad ce")));
    let mut total =
        Measure { size: Number::ZERO, unit: None, dimensions: if is_era { WHEN } else { 0 }, cycle: None };
    let numbers = tokens.iter().positions(|token| token.number.is_some()).collect_vec();
    for &at in &numbers {
        let times = tokens.get(at + 1).and_then(units::multiplier);
        let after = tokens.get(at + 1 + usize::from(times.is_some())).filter(|token| token.number.is_none());
        let before = tokens[..at].last().filter(|token| token.is_currency());
        let written = before.or(after).and_then(Unit::of);
        let unit = written.or(if is_era { Some(YEAR) } else { default });
        if numbers.len() > 1
            && (written.is_none()
                || total.unit.is_some_and(|first| Some(first.family) != unit.map(|unit| unit.family)))
        {
            return None;
        }
        total.size = total.size
            + tokens[at]
                .number?
                .scaled(times.unwrap_or(1), 1)?
                .scaled(unit.map_or(1, |unit| unit.factor), 1)?;
        total.unit = total.unit.or(unit);
    }
    if tokens.first()?.word == "-" || tokens.iter().any(|token| token.is(any!("bc bce"))) {
        total.size = -total.size;
    }
    (!numbers.is_empty()).then_some(total)
}

impl Scale {
    pub fn of(category: Category, lexicon: &Lexicon) -> Option<Self> {
        // Most categories fail at their first value.
        let first = lexicon.spelling(category.value(0));
        let has_order = |token: &Token| token.number.is_some() || units::is_ordered_word(token);
        first.iter().any(has_order).then(|| Self::of_ordered(category, lexicon))?
    }

    #[inline(never)]
    fn of_ordered(category: Category, lexicon: &Lexicon) -> Option<Self> {
        let (heading, values) = (&lexicon.heading(category).name, lexicon.puzzle.values_of(category));
        let named = heading.iter().fold(0, |all, word| all | units::measured_by(word));
        let named = if named & AGE != 0 { AGE } else { named };
        let default = heading.iter().find_map(Unit::of).or((named == AGE).then_some(YEAR));
        let measure = |value| {
            let tokens = lexicon.spelling(value);
            clock(tokens).or_else(|| calendar(tokens)).or_else(|| quantity(tokens, default))
        };
        let Some(measures) = values.clone().map(measure).collect::<Option<Vec<_>>>() else {
            return Self::ladder(category, lexicon.puzzle, named);
        };
        let Measure { unit, dimensions, cycle, .. } = measures[0];
        if !measures.iter().map(|measure| measure.unit.map(|unit| unit.family)).all_equal() {
            return None;
        }
        let sizes = unwind(measures.iter().map(|measure| measure.size).collect(), cycle);
        let mut scale = Self { category, sizes, unit, dimensions, is_ladder: false };

        let spellings = || values.clone().map(|value| lexicon.spelling(value));
        let is_year = |tokens: &[Token]| matches!(tokens, [year] if year.text().len() == 4 && (1000..2200).contains(&year.whole(Numeral::Cardinal).unwrap_or(0)));
        let is_ordinal = |tokens: &[Token]| tokens.iter().any(|token| token.numeral == Numeral::Ordinal);
        // "Belhino 5" and "Werril 23" are names, where "Room 5" and "Room 23" are numbers.
        let label = |tokens: &[Token]| {
            tokens
                .iter()
                .take_while(|token| token.number.is_none())
                .filter(|token| token.class != Class::Symbol)
                .map(|token| token.text().to_owned())
                .collect_vec()
        };
        let is_labelled = spellings().any(|tokens| !label(tokens).is_empty());
        match () {
            () if dimensions != 0 => {}
            () if !spellings().map(label).all_equal() => return None,
            () if spellings().all(is_year)
                && named & !(WHEN | DURATION) == 0
                && unit.is_none_or(|unit| unit == YEAR) =>
            {
                if unit.is_none() {
                    scale.sizes =
                        scale.sizes.iter().map(|year| year.scaled(YEAR.factor, 1)).collect::<Option<_>>()?;
                }
                (scale.unit, scale.dimensions) =
                    (Some(YEAR), if unit.is_some() || named != 0 { WHEN } else { WHEN | COUNT });
            }
            () if spellings().all(is_ordinal) || is_labelled => {
                let is_contest = named == 0 && !is_labelled && unit.is_none();
                let is_time = unit.is_some_and(|unit| unit.dimensions & DURATION != 0);
                scale.dimensions = [(is_time, WHEN), (is_contest, RANK | COUNT), (named != 0, named)]
                    .into_iter()
                    .find(|case| case.0)
                    .map_or(COUNT | units::ORDER, |case| case.1);
            }
            () => {
                let measured = unit.map_or(0, |unit| unit.dimensions);
                let is_sterling =
                    named == MONEY && unit.is_some_and(|unit| unit.is_like(units::POUND_STERLING));
                let choices = [
                    if is_sterling || named == AGE { named } else { 0 },
                    measured & named,
                    measured,
                    named & !WHEN,
                    COUNT,
                ];
                scale.dimensions = choices.into_iter().find(|&dimensions| dimensions != 0)?;
                if spellings().all(|tokens| tokens.last().is_some_and(|last| last.word == "old")) {
                    scale.dimensions = AGE;
                }
            }
        }
        scale.sizes.iter().all_unique().then_some(scale)
    }

    /// Dates that are all in different months may be compared by their months too.
    pub fn by_month(&self, lexicon: &Lexicon) -> Option<Self> {
        let month = |value| {
            lexicon.spelling(value).iter().find_map(units::month).map(|month| Number::whole(month as i64))
        };
        let sizes =
            unwind(lexicon.puzzle.values_of(self.category).map(month).collect::<Option<_>>()?, Some(12));
        (self.unit == Some(DAY) && sizes.iter().all_unique()).then_some(Self {
            sizes,
            unit: Some(MONTH),
            ..*self
        })
    }

    fn ladder(category: Category, puzzle: &Puzzle, named: Dimensions) -> Option<Self> {
        let list = puzzle.list(category);
        LADDERS.iter().find_map(|&(rungs, dimensions)| {
            let rung = |value: &String| rungs.iter().position(|rung| rung.eq_ignore_ascii_case(value));
            let sizes = list
                .values
                .iter()
                .map(|value| Some(Number::whole(rung(value)? as i64)))
                .collect::<Option<_>>()?;
            // Single letters are as often mere labels.
            let is_letters = list.values.iter().all(|value| value.len() == 1);
            (!is_letters || named != 0).then_some(Self {
                category,
                sizes,
                unit: None,
                dimensions,
                is_ladder: true,
            })
        })
    }

    /// The value that is this far, from 0, from the lowest or from the highest.
    pub fn nth(&self, nth: usize, from_top: bool) -> Option<Value> {
        let order = (0..self.sizes.len())
            .sorted_by_key(|&place| if from_top { -self.sizes[place] } else { self.sizes[place] });
        order.map(|place| self.category.value(place)).nth(nth)
    }

    /// For each value of one person, the values of another who has less by this `lead`.
    pub fn table(&self, lead: Lead) -> Vec<Set> {
        let sizes = &self.sizes;
        let steps = |a: Number, b: Number| sizes.iter().filter(|&&size| b < size && size <= a).count();
        let holds = |a: Number, b: Number| match lead {
            Lead::Any => a > b,
            Lead::Exactly(gap) => a - b == gap,
            Lead::AtLeast(gap) => a - b >= gap,
            Lead::Steps(count) => steps(a, b) == count,
        };
        sizes.iter().map(|&a| Set::matching(sizes.len(), |b| holds(a, sizes[b]))).collect()
    }

    /// The shortest exact formula for "`a` has more than `b`". Exact amounts are not always the true
    /// ones (1pm is less than 11am), so each candidate is checked against the table.
    pub fn more(
        &self,
        a: Value,
        b: Value,
        lead: Lead,
        puzzle: &Puzzle,
        follows: Option<Category>,
    ) -> Option<Formula> {
        let table = self.table(lead);
        table.iter().find(|partners| !partners.is_empty())?;
        let amounts = [a, b].map(|value| Quantity::Amount(self.category, value));
        let rows = (follows == Some(self.category)).then(|| [a, b].map(Quantity::House));
        let pairs =
            || table.iter().enumerate().flat_map(|(x, partners)| partners.iter().map(move |y| (x, y)));
        for [first, second] in [amounts].into_iter().chain(rows) {
            let gaps = || pairs().map(|(x, y)| first.at(x, puzzle) - second.at(y, puzzle));
            let (zero, least, most) = (Some(Number::ZERO), gaps().min(), gaps().max());
            let mut shapes =
                [(Op::Eq, least), (Op::Gt, zero), (Op::Lt, zero), (Op::Ge, least), (Op::Le, most)];
            if lead == Lead::Any {
                shapes.rotate_left(1);
            }
            let atoms = shapes
                .into_iter()
                .filter_map(|(op, gap)| Some(Atom::Compare(first.into(), op, Term::from(second).plus(gap?))));
            if let Some(atom) =
                atoms.into_iter().find(|atom| (0..table.len()).all(|x| atom.partners(x, puzzle) == table[x]))
            {
                return Some(Formula::Atom(atom));
            }
        }
        let case = |(x, partners): (usize, &Set)| {
            let others = partners.iter().map(|y| Formula::same(b, self.category.value(y)));
            (!partners.is_empty())
                .then(|| Formula::all([Formula::same(a, self.category.value(x)), Formula::any(others)]))
        };
        Some(Formula::any(table.iter().enumerate().filter_map(case)))
    }
}

/// By how much one is ahead of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lead {
    Any,
    Exactly(Number),
    AtLeast(Number),
    /// This many values further along the scale.
    Steps(usize),
}

/// November, December, January run on into the next year, if they are listed so.
fn unwind(mut sizes: Vec<Number>, cycle: Option<i64>) -> Vec<Number> {
    let drops = sizes.windows(2).positions(|pair| pair[1] < pair[0]).collect_vec();
    if let (Some(cycle), &[drop]) = (cycle.map(Number::whole), &drops[..]) {
        let (first, last) = (sizes[0], sizes[sizes.len() - 1]);
        // Only where that brings them closer together: "March, January, February" is merely out of order.
        if last < first && last + cycle - first <= sizes[drop] - sizes[drop + 1] {
            sizes[drop + 1..].iter_mut().for_each(|size| *size = *size + cycle);
        }
    }
    sizes
}

pub fn is_rank(lexicon: &Lexicon, category: Category) -> bool {
    lexicon
        .heading(category)
        .name
        .iter()
        .any(|word| units::measured_by(word) == RANK || word.lemma == "position")
}

/// Whether the category only numbers the places: "Seat: 1, 2, 3".
pub fn is_numbering(lexicon: &Lexicon, category: Category) -> bool {
    let row = super::position::Row::of(0);
    let is_place = |word: &Token| row.is_place_noun(word) || word.lemma.is(any!("number order address"));
    let counts = |value: Value| {
        lexicon
            .spelling(value)
            .iter()
            .filter_map(|token| token.number)
            .eq([Number::whole(value.place() as i64 + 1)])
    };
    lexicon.puzzle.values_of(category).all(counts)
        && lexicon.heading(category).name.iter().chain(lexicon.spelling(category.value(0))).any(is_place)
}
