//! Gives a parse its meaning in one puzzle: a tree becomes `logic`, and that a formula (`lower`).
//!
//! Each file gives sense to some nodes of the grammar's meanings, as methods of [`state::Ground`]. A word counts for
//! nothing only where a rule here says so. Otherwise it is a fault, or is set aside by name.

mod clause;
mod describe;
mod direction;
mod gap;
mod joint;
pub mod logic;
pub mod lower;
mod noun;
pub mod option;
mod person;
mod predicate;
pub mod question;
mod relation;
mod spot;
pub mod state;
pub mod truth;
