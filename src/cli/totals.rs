//! The totals with which a batch of answers ends.

use std::collections::BTreeMap;
use std::sync::Mutex;

use itertools::Itertools;

use super::terminal::printable;
use crate::answer::Mark;
use crate::write::thousands;

#[derive(Clone, Copy, Default)]
struct Total {
    /// Also those whose puzzle could not be read.
    answers: usize,
    /// By [`Mark`].
    marks: [usize; 4],
    right_cells: usize,
    cells: usize,
}

/// A total for each group, and under `None`, one for all.
#[derive(Default)]
pub struct Totals(Mutex<BTreeMap<Option<String>, Total>>);

impl Totals {
    fn change(&self, group: Option<String>, change: impl Fn(&mut Total)) {
        let mut totals = self.0.lock().expect("no worker panicked");
        group.map(Some).into_iter().chain([None]).for_each(|key| change(totals.entry(key).or_default()));
    }

    pub fn count(&self, group: Option<String>) {
        self.change(group, |total| total.answers += 1);
    }

    /// `cells` is how many are right, and how many there are.
    pub fn add(&self, group: Option<String>, mark: Mark, cells: [usize; 2]) {
        self.change(group, |total| {
            total.marks[mark as usize] += 1;
            total.right_cells += cells[0];
            total.cells += cells[1];
        });
    }

    /// A line for each group, and last, one for all. Groups that are numbers come in their order.
    pub fn lines(self) -> Vec<String> {
        let number = |group: &Option<String>| group.as_ref().and_then(|name| name.parse::<i64>().ok());
        let totals = self.0.into_inner().expect("no worker panicked").into_iter();
        let line = |(group, total): (Option<String>, Total)| {
            format!("{}: {}", group.map_or("Total".into(), |name| printable(&name)), total.summary())
        };
        totals.sorted_by_key(|(group, _)| (group.is_none(), number(group))).map(line).collect()
    }
}

impl Total {
    fn summary(&self) -> String {
        let share = |part: usize, whole: usize, noun: &str| {
            let percent = 100.0 * part as f64 / whole.max(1) as f64;
            format!("{} of {} {noun} ({percent:.1}%)", thousands(part), thousands(whole))
        };
        let marked = self.marks.iter().sum();
        let others = [Mark::Wrong, Mark::Partial, Mark::Unreadable]
            .map(|mark| (self.marks[mark as usize], mark.name()));
        let others =
            others.into_iter().chain([(self.answers - marked, "not marked")]).filter(|&(count, _)| count > 0);
        let others: String = others.map(|(count, name)| format!("; {} {name}", thousands(count))).collect();
        let answers = share(self.marks[Mark::Right as usize], marked, "answers");
        format!("{answers} and {} are right{others}.", share(self.right_cells, self.cells, "cells"))
    }
}
