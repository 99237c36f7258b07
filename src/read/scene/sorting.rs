//! Sorts values into lists, in each way that does nearly as well as the best.
//!
//! A sorting scores the affinity of each value with the rest of its list, less a toll for each value that it leaves
//! out and for each gap in a list. It is built a value at a time, and only the best beginnings are carried on.

use std::cmp::Reverse;

use itertools::Itertools;

use super::affinity::LINKED;
use super::item::Item;

/// A sorting is worth trying if it scores no more than this below the best.
const MARGIN: i32 = 6;
const BEAM: usize = 200;

/// Places in the slice of items.
pub type Group = Vec<usize>;

#[derive(Clone, Default)]
pub struct Sorting {
    pub lists: Vec<Group>,
    /// The values that are in no list.
    pub strays: Group,
    /// Times the number of other values in a full list.
    score: i32,
}

pub struct Sorter<'a> {
    items: &'a [Item],
    /// For each pair, `None` if they cannot share a list.
    affinities: Vec<Vec<Option<i32>>>,
}

impl<'a> Sorter<'a> {
    pub fn new(items: &'a [Item]) -> Self {
        let row = |a: &Item| items.iter().map(|b| a.affinity(b)).collect();
        Self { items, affinities: items.iter().map(row).collect() }
    }

    fn with(&self, at: usize, group: &[usize]) -> Option<i32> {
        group.iter().map(|&other| self.affinities[at][other]).sum()
    }

    /// The values in runs, each as alike as can be. A value starts a new run if it is linked to none in the last.
    fn runs(&self) -> Vec<Group> {
        let (mut rest, mut runs) = ((0..self.items.len()).collect_vec(), Vec::<Group>::new());
        while !rest.is_empty() {
            let last = runs.last().map_or(&[][..], Vec::as_slice);
            let pulls = rest.iter().map(|&at| self.with(at, last)).enumerate();
            let (place, pull) = pulls.rev().max_by_key(|found| found.1).unwrap_or_default();
            match runs.last_mut().filter(|last| pull >= Some(LINKED * last.len() as i32)) {
                Some(last) => last.push(rest.remove(place)),
                None => runs.push(vec![rest.remove(0)]),
            }
        }
        runs.into_iter().sorted_by_key(|run| Reverse(run.len())).collect()
    }

    /// The length of the longest list, where nothing says how many rows there are.
    pub fn likely_size(&self) -> usize {
        self.runs().first().map_or(0, Vec::len)
    }

    /// What a list loses by its gaps. A puzzle mostly names all its values but one, though "the oldest" may stand for
    /// a number. `None` if it is too short to be a list.
    fn gaps(&self, list: &[usize], size: usize) -> Option<i32> {
        let (gaps, measure) = (size - list.len(), self.items[list[0]].amount.map(|amount| amount.0));
        let is_long_enough = list.len() > 1 && gaps <= if measure.is_some() { 3 } else { 2 }
            || measure == Some("age") && gaps <= 3;
        is_long_enough
            .then(|| gaps.saturating_sub(1) as i32 * if measure == Some("age") { 1 } else { 2 * LINKED })
    }

    /// Whether something ties each value to another in its list. A full list may also be of values that nothing ties to
    /// anything, as in "climbed a mountain" and "wrote a book".
    fn is_sound(&self, list: &[usize], size: usize) -> bool {
        let is_tied = |&at: &usize| {
            list.iter().any(|&other| other != at && self.affinities[at][other] >= Some(LINKED - 1))
        };
        list.len() == 1 || list.iter().all(is_tied) || list.len() == size && !list.iter().any(is_tied)
    }

    /// The best comes first.
    pub fn sortings(&self, size: usize) -> Vec<Sorting> {
        let others = size.saturating_sub(1).max(1) as i32;
        let mut beam = vec![Sorting::default()];
        for at in self.runs().concat() {
            // A value that is not sure to be one needs a good reason to join a list.
            let toll = others * self.items[at].weight();
            let fee = if self.items[at].is_optional { others * LINKED / 2 } else { 0 };
            let each = |sorting: &Sorting| {
                let gain =
                    |list: &Group| self.with(at, list).filter(|&gain| list.len() < size && gain >= -LINKED);
                let gains = sorting.lists.iter().map(gain);
                let joined = gains.enumerate().filter_map(|(list, gain)| Some((Some(list), 2 * gain? - fee)));
                joined.chain([(Some(sorting.lists.len()), -fee - others), (None, -toll)]).collect_vec()
            };
            let steps = beam.iter().flat_map(|sorting| {
                each(sorting).into_iter().map(move |(list, gain)| (sorting, list, sorting.score + gain))
            });
            let take = |(sorting, list, score): (&Sorting, Option<usize>, i32)| {
                let mut next = Sorting { score, ..sorting.clone() };
                match list {
                    Some(list) if list < next.lists.len() => next.lists[list].push(at),
                    Some(_) => next.lists.push(vec![at]),
                    None => next.strays.push(at),
                }
                next
            };
            // A list with one value in it yet may never have another.
            let hope = |&(sorting, list, score): &(&Sorting, Option<usize>, i32)| {
                let lists = sorting.lists.iter().enumerate();
                let alone = lists.filter(|(own, values)| values.len() == 1 && list != Some(*own));
                Reverse(score - others * alone.map(|(_, values)| self.items[values[0]].weight()).sum::<i32>())
            };
            beam = steps.sorted_by_cached_key(hope).take(BEAM).map(take).collect();
        }
        let finish = |mut sorting: Sorting| {
            let short = sorting.lists.extract_if(.., |list| self.gaps(list, size).is_none()).collect_vec();
            for (place, list) in short.iter().flat_map(|list| (0..list.len()).zip(std::iter::repeat(list))) {
                let at = list[place];
                sorting.score -=
                    2 * self.with(at, &list[..place]).unwrap_or(0) + others * self.items[at].weight();
                sorting.strays.push(at);
            }
            sorting.score -=
                others * sorting.lists.iter().flat_map(|list| self.gaps(list, size)).sum::<i32>();
            sorting
        };
        let is_sound = |sorting: &Sorting| sorting.lists.iter().all(|list| self.is_sound(list, size));
        let all = beam.into_iter().map(finish).filter(is_sound).sorted_by_key(|own| Reverse(own.score));
        let all = all.unique_by(|sorting| sorting.lists.clone()).collect_vec();
        let least = all.first().map_or(0, |best| best.score) - others * MARGIN;
        let best = all.into_iter().take_while(|sorting| sorting.score >= least);
        best.flat_map(|sorting| self.housed(sorting, size)).collect()
    }

    /// The sorting, and each way to fill gaps with all the values that it leaves out. Where those are enough for a list,
    /// they are tried only as that, such as "swim with Dolphins" and "climb a Volcano": one of the many ways to place them
    /// in gaps would fit by chance.
    fn housed(&self, sorting: Sorting, size: usize) -> Vec<Sorting> {
        let has_room = |stray: usize, list: &Group| {
            let admits =
                |&own: &usize| !self.items[own].is_of_closed_kind() || self.affinities[stray][own] > Some(0);
            list.len() < size
                && self.with(stray, list).is_some()
                && list.iter().filter(|own| admits(own)).count() * 2 > list.len()
        };
        let strays = sorting.strays.iter().copied().filter(|&at| self.items[at].is_sure()).collect_vec();
        let mut housed = vec![sorting.clone()];
        let may_join =
            |(&a, &b): (&usize, &usize)| self.affinities[a][b].is_some() && self.items[a].amount.is_none();
        if (size.max(5) - 1..=size).contains(&strays.len())
            && strays.iter().tuple_combinations().all(may_join)
        {
            housed[0].lists.push(strays.clone());
        }
        for &stray in strays.iter().filter(|_| strays.len() < size.clamp(4, 5) - 2) {
            let with = |sorting: &Sorting| {
                let open = sorting.lists.iter().positions(|list| has_room(stray, list));
                let add = |list: usize| {
                    let mut other = sorting.clone();
                    other.lists[list].push(stray);
                    other
                };
                open.map(add).collect_vec()
            };
            housed = housed.iter().flat_map(with).collect();
        }
        [vec![sorting], housed].concat()
    }

    /// A value that belongs with a list that has no room for it.
    pub fn surplus(&self, sorting: &Sorting) -> Option<usize> {
        let belongs = |&at: &usize| {
            sorting.lists.iter().any(|list| self.with(at, list) > Some((LINKED + 2) * list.len() as i32))
        };
        sorting.strays.iter().copied().filter(|&at| !self.items[at].is_optional).find(belongs)
    }
}
