//! The search loop: propagate, learn from a conflict or else decide, and restart now and then.

use super::learn::Learner;
use super::propagate::{Constraints, View};
use super::sums::Budget;
use super::trail::{Implied, Lit, Reason, Trail, Var};
use crate::deadline::{Deadline, Timeout};
use crate::puzzle::{MAX_SIZE, Set};

/// How fast old conflicts fade from the activities.
const DECAY: f32 = 0.95;
const CONFLICTS_PER_RESTART: u64 = 1000;
/// The counting argument seldom pays. Above level 0 it is tried for this many conflicts after a restart, or
/// after it last found one.
const COUNTING_SPELL: u64 = 10;
/// How many learnt clauses are kept at first, and how many more after each clean-up.
const FIRST_MAX_LEARNT: usize = 1500;
const MORE_LEARNT: usize = 150;
/// Added to a domain's size when it weighs against activity, so that size does not rule.
const SIZE_BIAS: usize = 4;

pub struct Search {
    pub trail: Trail,
    constraints: Constraints,
    learner: Learner,
    pub deadline: Deadline,
    /// The constraints have no solution, whatever is assumed.
    refuted: bool,
    /// How much each variable has had to do with recent conflicts.
    activity: Vec<f32>,
    bump: f32,
    /// The same for each member of each variable.
    heat: Vec<[f32; MAX_SIZE]>,
    pub conflicts: u64,
    next_restart: u64,
    counts_until: u64,
    max_learnt: usize,
}

impl Search {
    /// It makes room for this many variables, and takes more as they come.
    pub fn new(size: usize, vars: usize, deadline: Deadline) -> Self {
        let mut search = Self {
            trail: Trail::with_room(vars),
            constraints: Constraints::new(size, vars),
            learner: Learner::default(),
            deadline,
            refuted: false,
            activity: Vec::with_capacity(vars),
            bump: 1.0,
            heat: Vec::with_capacity(vars),
            conflicts: 0,
            next_restart: CONFLICTS_PER_RESTART,
            counts_until: 0,
            max_learnt: FIRST_MAX_LEARNT,
        };
        search.add_var(Lit::TRUE.set);
        search
    }

    pub fn add_var(&mut self, domain: Set) -> Var {
        self.undo_to(0);
        self.activity.push(1.0);
        self.heat.push([0.0; MAX_SIZE]);
        self.constraints.add_var();
        self.trail.add_var(domain)
    }

    /// The members of all the groups, in order.
    pub fn member(&self, index: usize) -> View {
        self.constraints.members[index]
    }

    pub fn add_fact(&mut self, lit: Lit) {
        self.undo_to(0);
        self.refuted |= self.trail.imply(lit, Reason::Given).is_err();
    }

    /// Call once, before any other constraint.
    pub fn set_groups(&mut self, members: Vec<View>) {
        self.refuted |= self.constraints.set_groups(members, &mut self.trail).is_err();
    }

    pub fn add_relation(&mut self, guard: Lit, vars: [Var; 2], partners: &[Set]) {
        self.undo_to(0);
        self.refuted =
            self.refuted || self.constraints.add_relation(guard, vars, partners, &mut self.trail).is_err();
    }

    pub fn add_budget(&mut self, budget: Budget) {
        self.undo_to(0);
        self.constraints.sums.add(budget);
    }

    /// Says that the view differs from all the others in the set with this number. Numbers count up from 0.
    pub fn add_rival(&mut self, set: usize, view: View) {
        let rivals = &mut self.constraints.rivals;
        rivals.resize_with(rivals.len().max(set + 1), Vec::new);
        rivals[set].push(view);
    }

    pub fn add_clause(&mut self, given: &[Lit]) {
        self.undo_to(0);
        let mut lits = given.to_vec();
        lits.sort_unstable_by_key(|lit| lit.var);
        lits.dedup_by(|later, earlier| {
            let same = later.var == earlier.var;
            earlier.set |= if same { later.set } else { Set::EMPTY };
            same
        });
        lits.retain(|&lit| !self.trail.is_false(lit));
        match lits[..] {
            _ if lits.iter().any(|&lit| self.trail.is_true(lit)) => {}
            [] => self.refuted = true,
            [only] => self.refuted |= self.trail.imply(only, Reason::Given).is_err(),
            _ => _ = self.constraints.clauses.add(&lits, 0, 0),
        }
    }

    /// Makes the search try this literal first.
    pub fn prefer(&mut self, lit: Lit) {
        self.undo_to(0);
        self.heat[lit.var.index()] =
            std::array::from_fn(|member| if lit.set.contains(member) { self.bump } else { 0.0 });
    }

    /// Whether the constraints can hold with the assumptions. If so, every domain is left with one member, and the
    /// trail's decisions are the assumptions and then the choices that fixed everything else.
    pub fn solve(&mut self, assumptions: &[Lit]) -> Result<bool, Timeout> {
        let shared = self.trail.decisions.iter().zip(assumptions).take_while(|(old, new)| old == new).count();
        self.undo_to(shared as u32);
        for step in 0u64.. {
            if self.refuted {
                break;
            }
            if step % 32 == 0 {
                self.deadline.check()?;
            }
            if let Err(conflict) = self.constraints.propagate(&mut self.trail) {
                self.learn(conflict);
            } else if self.constraints.clauses.learnt >= self.max_learnt {
                self.forget();
            } else if self.conflicts >= self.next_restart {
                self.next_restart = self.conflicts + CONFLICTS_PER_RESTART;
                self.counts_until = self.conflicts + COUNTING_SPELL;
                self.undo_to(assumptions.len() as u32);
            } else if let Some(&assumption) = assumptions.get(self.trail.level() as usize) {
                if self.trail.is_false(assumption) {
                    break;
                }
                self.trail.decide(assumption);
            } else if let Some(choice) = self.choose() {
                self.count_or_decide(choice);
            } else {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn count_or_decide(&mut self, choice: Lit) {
        let is_due = self.trail.level() == 0 || self.conflicts < self.counts_until;
        if is_due && let Some(conflict) = self.constraints.count_houses(&mut self.trail) {
            self.learn(conflict);
            self.counts_until = self.conflicts + COUNTING_SPELL;
        } else {
            self.trail.decide(choice);
        }
    }

    /// Halves the open variable with the most activity for its size, and keeps its hottest member.
    fn choose(&mut self) -> Option<Lit> {
        let (mut best, mut best_score) = (None, -1.0);
        for (var, (domain, activity)) in self.trail.domains().iter().zip(&self.activity).enumerate() {
            if *activity > best_score * (2 + SIZE_BIAS) as f32 && domain.has_several() {
                let score = activity / (domain.len() + SIZE_BIAS) as f32;
                if score > best_score {
                    (best, best_score) = (Some(Var(var as u32)), score);
                }
            }
        }
        let var = best?;
        let (domain, heat) = (self.trail.domain(var), &self.heat[var.index()]);
        let hottest = domain.iter().min_by(|&a, &b| heat[b].total_cmp(&heat[a]))?;
        let lower = Set::below(domain.iter().nth(domain.len() / 2)?);
        Some(Lit { var, set: if lower.contains(hottest) { lower } else { !lower } })
    }

    /// Credits the variables that the conflict met, and most those in the clause that it taught.
    fn reward(&mut self) {
        for var in &self.learner.met {
            self.activity[var.index()] += self.bump;
        }
        for lit in &self.learner.clause {
            self.activity[lit.var.index()] += 2.0 * self.bump;
            let share = self.bump / lit.set.len() as f32;
            lit.set.iter().for_each(|member| self.heat[lit.var.index()][member] += share);
        }
        // Growing the bump is the same as fading all else, until the numbers near overflow.
        self.bump /= DECAY;
        if self.bump > 1e15 {
            let scores = self.activity.iter_mut().chain(self.heat.iter_mut().flatten());
            scores.for_each(|score| *score = (*score / self.bump).max(1e-15));
            self.bump = 1.0;
        }
    }

    #[inline(never)]
    fn learn(&mut self, conflict: Implied) {
        if self.trail.level() == 0 {
            self.refuted = true;
            return;
        }
        self.conflicts += 1;
        let lesson = self.learner.analyse(conflict, &mut self.constraints, &self.trail, self.conflicts);
        self.reward();
        self.undo_to(lesson.level);
        let clause = &self.learner.clause;
        let reason = match clause.len() {
            0 => return self.refuted = true,
            1 => Reason::Given,
            _ => Reason::Clause(self.constraints.clauses.add(clause, lesson.glue, self.conflicts)),
        };
        if lesson.asserts {
            self.trail.imply(clause[0], reason).expect("the literal's level was undone");
        }
    }

    #[inline(never)]
    fn forget(&mut self) {
        self.undo_to(0);
        self.constraints.clauses.forget(&self.trail);
        self.max_learnt += MORE_LEARNT;
    }

    fn undo_to(&mut self, level: u32) {
        if level < self.trail.level() {
            self.trail.undo_to(level);
            self.constraints.rewind(&self.trail);
        }
    }
}
