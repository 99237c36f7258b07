//! Orders that rows can be compared by: a list of amounts, or the places themselves.

use std::mem::discriminant;

use itertools::Itertools;

use crate::puzzle::{Category, Number, Set};
use crate::read::lexicon::amount::{Amount, Kind};
use crate::read::lexicon::frame::{Kinds, PLACES};
use crate::read::lexicon::measure::{AMOUNT, COUNT, Dimensions, ORDER, RANK, Unit, WHEN};
use crate::read::lexicon::token::Token;

/// What gives a row its index on a scale: its house, or its value in a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Axis {
    #[default]
    Houses,
    List(Category),
}

/// How far it is known which end of a scale wins, or comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Custom {
    /// The story does not say, so the highest score or the shortest time is taken to win.
    #[default]
    Assumed,
    Told,
    /// The story may turn it round, in words that are not read.
    Doubted,
}

#[derive(Clone, Debug, Default)]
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
    /// Whether "first" or "ahead" goes by it only where the words say so, as with the lanes of a race.
    pub must_be_named: bool,
    /// Where places stand in rows, only those in one lane are in line with each other.
    pub lanes: Option<Vec<Number>>,
}

impl Scale {
    pub fn new(axis: Axis, sizes: Vec<Number>, dimensions: Dimensions) -> Self {
        Self { axis, sizes, dimensions, has_gaps: true, is_ordered: true, is_whole: true, ..Self::default() }
    }

    /// Whether its order is the same when the day, the week or the year starts at this moment.
    pub fn runs_from(&self, start: &Amount) -> bool {
        let own = self.amounts.iter().flatten().next();
        let Some(turn) = own.and_then(cycle).filter(|&own| Some(own) == cycle(start)) else { return true };
        self.sizes.iter().sorted().map(|&size| (size - start.size).modulo(turn)).is_sorted()
    }

    /// The indices that have the same size as this one. There are several only in a row of places, or a part of dates.
    pub fn alike(&self, at: usize) -> Set {
        self.matching(|size| size == self.sizes[at])
    }

    /// The indices whose sizes pass a test.
    pub fn matching(&self, passes: impl Fn(Number) -> bool) -> Set {
        Set::matching(self.sizes.len(), |at| passes(self.sizes[at]))
    }

    /// Whether its sizes are amounts that a clue could give.
    pub fn has_sizes(&self) -> bool {
        self.has_gaps && !self.amounts.is_empty()
    }

    /// How much it says for this scale that an amount fits it.
    pub fn evidence(&self, amount: &Amount) -> u32 {
        2 + 24 * u32::from(amount.unit.is_some() && self.unit.is_some())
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

    /// Whether the word is a period that is made of its units, as a week is of days.
    pub fn divides(&self, period: &Token) -> bool {
        period.entry.part.is_some_and(|&part| Some(part) == self.unit)
    }

    /// The amount in the terms of [`Self::sizes`], if it can be of this scale.
    pub fn size_of(&self, amount: &Amount) -> Option<Number> {
        let own = self.amounts.iter().flatten().next();
        let unit = amount.unit.map(|unit| unit.beside(self.dimensions));
        let number = amount.size.scaled(1, amount.unit.map_or(1, |unit| unit.factor));
        let is_other_moment =
            |own: &Amount| own.is_moment() && discriminant(&own.kind) != discriminant(&amount.kind);
        match (unit, self.unit) {
            (Some(unit), Some(own)) if unit.family != own.family => None,
            _ if amount.is_moment() && own.is_some_and(is_other_moment) => None,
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
            (Some(_), Some(_)) | (None, None) => Some(amount.size),
            (None, Some(own)) => amount.size.scaled(own.factor, 1),
            (Some(_), None) if amount.is_moment() => {
                (self.dimensions & (WHEN | COUNT) != 0 && !self.is_place).then_some(amount.written)
            }
            (Some(unit), None) => number.filter(|_| self.dimensions & (unit.dimensions | COUNT) != 0),
        }
    }

    /// The index whose amount this is.
    pub fn find(&self, amount: &Amount) -> Option<usize> {
        let size = self.size_of(amount)?;
        let is_bare = amount.unit.is_none() || self.unit.is_none();
        let by_size =
            (0..self.amounts.len()).position(|at| self.amounts[at].is_some() && self.sizes[at] == size);
        let by_number =
            self.amounts.iter().positions(|own| own.is_some_and(|own| own.written == amount.written));
        by_size
            .filter(|_| amount.is_moment() || !self.is_of_moments())
            .or_else(|| by_number.exactly_one().ok().filter(|_| is_bare))
    }
}

pub(super) fn cycle(amount: &Amount) -> Option<Number> {
    match amount.kind {
        Kind::Clock { is_full } => Some(Number::whole(if is_full { 86_400 } else { 43_200 })),
        Kind::Date { cycle } => {
            cycle.zip(amount.unit).map(|(cycle, unit)| Number::whole(cycle * unit.factor))
        }
        Kind::Plain | Kind::Ordinal => None,
    }
}
