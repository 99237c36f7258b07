//! The search loop: propagate, learn from a conflict or else decide, and restart now and then.

use super::learn::Learner;
use super::propagate::{Constraints, View};
use super::trail::{Implied, Lit, Reason, Trail, Var};
use crate::deadline::{Deadline, Timeout};
use crate::puzzle::Set;

pub fn p(name: &str, default: f64) -> f64 {
    std::env::var(name).ok().and_then(|v| v.parse().ok()).unwrap_or(default)
}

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
    /// The member that each variable had last, which is tried first.
    phases: Vec<Set>,
    pub conflicts: u64,
    next_restart: u64,
    max_learnt: usize,
    k: [f64; 6],
}

impl Search {
    pub fn new(size: usize, deadline: Deadline) -> Self {
        let mut search = Self {
            trail: Trail::new(),
            constraints: Constraints::new(size),
            learner: Learner::default(),
            deadline,
            refuted: false,
            activity: Vec::new(),
            bump: 1.0,
            phases: Vec::new(),
            conflicts: 0,
            next_restart: 100,
            max_learnt: p("L", 2000.) as usize,
            k: [p("D", 0.95), p("R", 100.), p("G", 200.), p("A", 0.), p("B", 0.), p("C", 0.)],
        };
        search.add_var(Lit::TRUE.set);
        search
    }

    pub fn add_var(&mut self, domain: Set) -> Var {
        self.constraints.add_var();
        self.learner.add_var();
        self.activity.push(1.0);
        self.phases.push(Set::EMPTY);
        self.trail.add_var(domain)
    }

    pub fn add_group(&mut self, members: &[View]) {
        self.undo_to(0);
        self.refuted |= self.constraints.add_group(members, &mut self.trail).is_err();
    }

    pub fn add_relation(&mut self, guard: Lit, vars: [Var; 2], partners: &[Set]) {
        self.undo_to(0);
        self.refuted =
            self.refuted || self.constraints.add_relation(guard, vars, partners, &mut self.trail).is_err();
    }

    pub fn add_clause(&mut self, lits: &[Lit]) {
        self.undo_to(0);
        let mut lits = lits.to_vec();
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

    pub fn prefer(&mut self, lit: Lit) {
        self.undo_to(0);
        self.phases[lit.var.index()] = lit.set;
    }

    /// After a success: the assumptions, then the choices that fixed everything else.
    pub fn decisions(&self) -> &[Lit] {
        &self.trail.decisions
    }

    /// Whether the constraints can hold with the assumptions. If so, every domain is left with one member.
    pub fn solve(&mut self, assumptions: &[Lit]) -> Result<bool, Timeout> {
        let shared = self.decisions().iter().zip(assumptions).take_while(|(old, new)| old == new).count();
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
                self.next_restart = self.conflicts + self.k[1] as u64;
                self.undo_to(assumptions.len() as u32);
            } else if let Some(&assumption) = assumptions.get(self.trail.level() as usize) {
                if self.trail.is_false(assumption) {
                    break;
                }
                self.trail.decide(assumption);
            } else if let Some(choice) = self.choose() {
                self.trail.decide(choice);
            } else {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The open variable with the most activity for its size, set to the member it had last.
    fn choose(&self) -> Option<Lit> {
        let (mut best, mut best_score) = (None, -1.0);
        for (var, (domain, activity)) in self.trail.domains().iter().zip(&self.activity).enumerate() {
            if *activity > best_score && domain.has_several() {
                let score = activity / (domain.len() as f32 + self.k[3] as f32);
                if score > best_score {
                    (best, best_score) = (Some(Var(var as u32)), score);
                }
            }
        }
        let var = best?;
        let (domain, phase) = (self.trail.domain(var), self.phases[var.index()]);
        Some(Lit { var, set: if domain.meets(phase) { phase } else { Set::of(domain.first()) } })
    }

    fn learn(&mut self, conflict: Implied) {
        if self.trail.level() == 0 {
            self.refuted = true;
            return;
        }
        self.conflicts += 1;
        let lesson = self.learner.analyse(conflict, &mut self.constraints, &self.trail, self.conflicts);
        for var in &self.learner.met {
            self.activity[var.index()] += self.bump;
        }
        self.bump /= self.k[0] as f32;
        if self.bump > 1e20 {
            self.activity.iter_mut().for_each(|activity| *activity = (*activity / self.bump).max(1e-20));
            self.bump = 1.0;
        }
        self.undo_to(lesson.level);
        let reason = match self.learner.clause.len() {
            0 => return self.refuted = true,
            1 => Reason::Given,
            _ => Reason::Clause(self.constraints.clauses.add(
                &self.learner.clause,
                lesson.glue,
                self.conflicts,
            )),
        };
        if lesson.asserts {
            self.trail.imply(self.learner.clause[0], reason).expect("the literal's level was undone");
        }
    }

    fn forget(&mut self) {
        self.undo_to(0);
        self.constraints.clauses.forget(&self.trail);
        self.max_learnt += self.k[2] as usize;
    }

    fn undo_to(&mut self, level: u32) {
        self.trail.undo_to(level, |var, domain| {
            if !domain.has_several() {
                self.phases[var.index()] = domain;
            }
        });
        self.constraints.rewind(&self.trail);
    }
}
