//! Sorts the values into lists, and says whether another sorting would do as well.

use itertools::Itertools;

use super::item::{Item, LINKED, heads};
use super::mention::{Cue, Mention};

/// A sorting is in doubt if moving a value costs no more affinity than this.
const MARGIN: f32 = 1.5;

/// Places in the slice of items.
pub type Group = Vec<usize>;

pub struct Sorter<'a> {
    items: &'a [Item],
    /// For each pair, `None` if they cannot share a list.
    affinities: Vec<Vec<Option<i32>>>,
}

pub struct Sorting {
    pub lists: Vec<Group>,
    /// Groups that are too small to be lists.
    pub strays: Vec<Group>,
    /// A value that could as well be in another list.
    pub doubt: Option<usize>,
}

impl<'a> Sorter<'a> {
    pub fn new(items: &'a [Item]) -> Self {
        let affinity = |a: &Item, b: &Item| match (a.known, b.known) {
            (Some(a), Some(b)) => (a.category == b.category).then_some(LINKED),
            _ => (!a.meets(b)).then(|| a.affinity(b)),
        };
        Self {
            items,
            affinities: items.iter().map(|a| items.iter().map(|b| affinity(a, b)).collect()).collect(),
        }
    }

    /// The mean affinity between two groups.
    fn between(&self, a: &[usize], b: &[usize]) -> Option<f32> {
        let pairs = a.iter().cartesian_product(b).filter(|(a, b)| a != b);
        let (sum, count) = pairs
            .map(|(&a, &b)| self.affinities[a][b])
            .fold_options((0, 0), |(sum, count), one| (sum + one, count + 1))?;
        Some(sum as f32 / count.max(1) as f32)
    }

    /// A value's greatest affinity with another in the group.
    fn closest(&self, at: usize, group: &[usize]) -> f32 {
        let others = group.iter().filter(|&&other| other != at);
        others.filter_map(|&other| self.affinities[at][other]).max().unwrap_or(0) as f32
    }

    pub fn sort(&self, size: usize) -> Sorting {
        let (optional, sure): (Group, Group) =
            (0..self.items.len()).partition(|&at| self.items[at].is_optional());
        let category = |&at: &usize| self.items[at].known.map(|value| value.category);
        let groups = sure.chunk_by(|a, b| category(a).is_some() && category(a) == category(b));
        let mut groups = groups.map(<[usize]>::to_vec).collect_vec();
        self.merge(&mut groups, size, |_, _, affinity| affinity >= LINKED as f32);
        // Weaker ties gather what is left, but add nothing to a nearly full list of one kind.
        let is_open = |group: &[usize]| group.len() + 1 < size || !self.is_uniform(group);
        self.merge(&mut groups, size, |a, b, affinity| {
            affinity >= LINKED as f32 / 2.0
                && is_open(a)
                && is_open(b)
                && !(self.is_list(a, size) && self.is_list(b, size))
        });
        self.fill(&mut groups, &optional, size);
        let (mut lists, mut strays): (Vec<_>, Vec<_>) =
            groups.into_iter().partition(|group| self.is_list(group, size));
        // A sentence before or after all those that name a value of a list is story.
        let mentions = |&at: &usize| &self.items[at].mentions;
        let sure = lists.iter().flatten().flat_map(mentions).filter(|mention| !mention.is_optional);
        let (first, last) =
            sure.map(|mention| mention.sentence).minmax().into_option().unwrap_or((0, usize::MAX));
        let is_used = |group: &Group| {
            group.iter().flat_map(mentions).any(|mention| {
                mention.is_placed || mention.is_example || (first..=last).contains(&mention.sentence)
            })
        };
        strays.retain(|group| is_used(group));

        // "climbed a mountain" and "wrote a book" are of one list, if such strays together fill one.
        let rest = strays.concat();
        let open = || lists.iter().filter(|list| list.len() < size);
        let is_alone =
            |&at: &usize| open().all(|list| self.between(&[at], list) < Some(LINKED as f32 + MARGIN));
        // One that is like none of the others could as well fill a gap in a list of mixed kinds.
        let is_odd = |&at: &usize| self.closest(at, &rest) <= 0.0;
        let has_room = open().any(|list| !self.is_uniform(list) && !self.shares_a_verb(list));
        if (size.saturating_sub(1).max(3)..=size).contains(&rest.len())
            && !(has_room && rest.iter().any(is_odd))
            && rest.iter().all(is_alone)
            && self.between(&rest, &rest) > Some(-LINKED as f32)
        {
            strays.clear();
            lists.push(rest);
        } else if let Ok(list) =
            lists.iter_mut().filter(|list| self.may_take(list, &rest, size)).exactly_one()
            && list.len() + rest.len() == size
        {
            strays.clear();
            list.extend(rest);
        }
        let doubt = self
            .doubt(&lists, size)
            .or_else(|| lists.iter().find(|list| self.is_vague(list)).map(|list| list[0]));
        Sorting { lists, strays, doubt }
    }

    /// Whether a list has room for the values that are left over, and nothing is against it.
    fn may_take(&self, list: &[usize], rest: &[usize], size: usize) -> bool {
        let is_written_alike = |at: &usize| self.items[*at].is_capital() == self.items[list[0]].is_capital();
        let least = if self.is_uniform(list) || self.shares_a_verb(list) { LINKED } else { -LINKED };
        list.len() < size
            && rest.iter().all(is_written_alike)
            && self.between(list, rest) >= Some(least as f32)
    }

    fn shares_a_verb(&self, group: &[usize]) -> bool {
        let all_have = |cue: &Cue| group.iter().all(|&at| self.items[at].cues.contains(cue));
        self.items[group[0]].cues.iter().any(|cue| matches!(cue, Cue::Verb(_)) && all_have(cue))
    }

    /// Joins the closest two groups that fit in one list, again and again.
    fn merge(
        &self,
        groups: &mut Vec<Group>,
        size: usize,
        may_join: impl Fn(&[usize], &[usize], f32) -> bool,
    ) {
        loop {
            let pairs = (0..groups.len())
                .tuple_combinations()
                .filter(|&(a, b)| groups[a].len() + groups[b].len() <= size);
            let scored = pairs
                .filter_map(|(a, b): (usize, usize)| Some((self.between(&groups[a], &groups[b])?, a, b)));
            let Some((_, a, b)) = scored
                .filter(|&(affinity, a, b)| may_join(&groups[a], &groups[b], affinity))
                .min_by(|a, b| b.0.total_cmp(&a.0))
            else {
                return;
            };
            let group = groups.remove(b);
            groups[a].extend(group);
        }
    }

    /// Gives each gap the value from a question or the story that fits it best.
    fn fill(&self, groups: &mut [Group], optional: &[usize], size: usize) {
        let best = |&at: &usize| {
            let scores = groups.iter().enumerate().filter(|(_, group)| group.len() > 1 || size < 4);
            let scores = scores.filter_map(|(place, group)| Some((self.between(&[at], group)?, place, at)));
            scores.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|best| best.0 > LINKED as f32)
        };
        for (_, place, at) in optional.iter().filter_map(best).sorted_by(|a, b| b.0.total_cmp(&a.0)) {
            if groups[place].len() < size {
                groups[place].push(at);
            }
        }
    }

    /// A puzzle mostly names all the values of a list but one, though "the oldest" may stand for a number.
    fn is_list(&self, group: &[usize], size: usize) -> bool {
        let first = &self.items[group[0]];
        first.known.is_some()
            || group.len() >= size.saturating_sub(1).max(2)
            || first.amount.as_ref().is_some_and(|amount| {
                group.len() > 1 && group.len() + 3 >= size || amount.unit == super::amount::AGE && size < 5
            })
            || group.len() > 2 && group.len() + 2 == size && self.is_uniform(group)
    }

    /// Whether two lists are so alike that they may be the halves of a longer one.
    pub fn has_halves(&self, lists: &[Group]) -> bool {
        let plain = lists.iter().filter(|list| heads(&self.items[list[0]].cues).next().is_none());
        plain.tuple_combinations().any(|(a, b)| self.between(a, b) >= Some(LINKED as f32 + MARGIN))
    }

    /// Whether its values share a noun, or are all names.
    fn is_plain(&self, group: &[usize]) -> bool {
        let all_have = |cue: &Cue| group.iter().all(|&at| self.items[at].cues.contains(cue));
        all_have(&Cue::Bare)
            || heads(&self.items[group[0]].cues).any(|head| all_have(&Cue::Head(head.clone())))
    }

    /// Whether its values are plainly of one kind.
    pub fn is_uniform(&self, group: &[usize]) -> bool {
        self.is_plain(group)
            || group.iter().all(|&at| self.items[at].amount.is_some())
            || group.iter().fold(!0, |kinds, &at| kinds & self.items[at].kinds) != 0
    }

    /// Whether it is made of unknown words with no capitals, which no one verb or noun ties together.
    fn is_vague(&self, group: &[usize]) -> bool {
        let items = || group.iter().map(|&at| &self.items[at]);
        let is_most = |count: usize| 2 * count > group.len();
        let is_firm = |cue: &&Cue| matches!(cue, Cue::Head(_) | Cue::Verb(_) | Cue::Titled | Cue::Beside(_));
        let is_shared = |cue: &Cue| {
            items().filter(|item| item.cues.contains(cue)).count()
                >= group.len().saturating_sub(1).max(3).min(group.len())
        };
        is_most(
            items()
                .filter(|item| item.known.is_none() && item.mentions.iter().all(Mention::is_unknown))
                .count(),
        ) && !items().flat_map(|item| &item.cues).filter(is_firm).any(is_shared)
    }

    fn doubt(&self, lists: &[Group], size: usize) -> Option<usize> {
        let is_free = |at: &&usize| self.items[**at].known.is_none() && !self.items[**at].is_optional();
        // What a value loses by leaving its list for another, in which it takes the place of `out`.
        let loss = |at: usize, own: &[usize], other: &[usize], out: Option<usize>| {
            let other = other.iter().copied().filter(|&at| Some(at) != out).collect_vec();
            let there = self.between(&[at], &other).filter(|&there| there > 0.0)?;
            // A word of no known kind may belong wherever one value is like it.
            let there = if self.items[at].kinds | self.items[at].hints == 0 {
                self.closest(at, &other)
            } else {
                there
            };
            Some(self.between(&[at], own)? - there)
        };
        lists.iter().permutations(2).find_map(|pair| {
            let (own, other) = (pair[0], pair[1]);
            own.iter().filter(is_free).copied().find(|&at| {
                let swaps =
                    |&out: &usize| Some(loss(at, own, other, Some(out))? + loss(out, other, own, Some(at))?);
                own.len() + other.len() <= size && self.between(own, other) >= Some(0.0)
                    || other.len() < size
                        && own.len() == size
                        && loss(at, own, other, None).is_some_and(|loss| loss <= MARGIN)
                    || other.iter().filter(is_free).filter_map(swaps).any(|loss| loss <= 2.0 * MARGIN)
            })
        })
    }
}
