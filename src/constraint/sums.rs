//! Weighted sums of variables that may not pass a bound. Counts, sums and ratios all come to these.

use super::trail::{Implied, Lit, Trail, Var};
use crate::puzzle::{Number, Set};

/// The weights of the members that the variables take add up to no more than the bound.
pub struct Budget {
    /// Each variable once, with the weight of each of its members.
    pub weights: Vec<(Var, Vec<Number>)>,
    pub bound: Number,
}

#[derive(Default)]
pub struct Sums {
    budgets: Vec<Budget>,
    /// For each variable, as far as the highest in any budget: the budgets that name it.
    naming: Vec<Vec<usize>>,
    /// The budgets in which a variable has changed.
    stale: Vec<usize>,
    is_stale: Vec<bool>,
}

impl Sums {
    pub fn add(&mut self, budget: Budget) {
        for (var, _) in &budget.weights {
            self.naming.resize_with(self.naming.len().max(var.index() + 1), Vec::new);
            self.naming[var.index()].push(self.budgets.len());
        }
        self.stale.push(self.budgets.len());
        self.is_stale.push(true);
        self.budgets.push(budget);
    }

    #[inline]
    pub fn wake(&mut self, var: Var) {
        for &budget in self.naming.get(var.index()).into_iter().flatten() {
            if !std::mem::replace(&mut self.is_stale[budget], true) {
                self.stale.push(budget);
            }
        }
    }

    #[inline]
    pub fn next_stale(&mut self) -> Option<&Budget> {
        let budget = self.stale.pop()?;
        self.is_stale[budget] = false;
        Some(&self.budgets[budget])
    }
}

impl Budget {
    /// Rules out each member that would pass the bound even with the other variables at their lightest.
    /// That leaves the lightest members, so one list of false literals explains it all.
    pub fn propagate(&self, trail: &mut Trail) -> Result<(), Implied> {
        let lightest = |(var, weights): &(Var, Vec<Number>)| {
            trail.domain(*var).iter().map(|member| weights[member]).min().expect("a domain is never empty")
        };
        let least: Vec<Number> = self.weights.iter().map(lightest).collect();
        let slack = self.bound - least.iter().copied().sum();
        let lits = |test: fn(Number, Number) -> bool, margin: Number| {
            self.weights.iter().zip(&least).map(move |((var, weights), &least)| Lit {
                var: *var,
                set: Set::matching(weights.len(), |member| test(weights[member], least + margin)),
            })
        };
        let mut affordable = lits(|weight, most| weight <= most, slack);
        if slack >= Number::ZERO && affordable.clone().all(|lit| trail.is_true(lit)) {
            return Ok(());
        }
        let lighter = lits(|weight, least| weight < least, Number::ZERO);
        let reason = trail.note(lighter.filter(|lit| !lit.set.is_empty()));
        if slack < Number::ZERO {
            return Err(Implied { lit: !Lit::TRUE, reason });
        }
        affordable.try_for_each(|lit| trail.imply(lit, reason))
    }
}
