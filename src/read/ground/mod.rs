//! Gives a parse its meaning in one puzzle: a tree becomes `logic`, and that a formula (`lower`).
//!
//! Each file gives sense to some nodes of the grammar's meanings, as methods of [`state::Ground`]. A word counts for
//! nothing only where a rule here says so. Otherwise it is a fault, or is set aside by name.

mod between;
mod clause;
mod company;
mod describe;
mod direction;
mod evidence;
mod figure;
mod gap;
mod inexact;
mod joint;
pub mod logic;
pub mod lower;
mod nominal;
mod noun;
pub mod option;
mod person;
mod predicate;
pub mod question;
mod relation;
mod several;
mod spot;
pub mod state;
mod table;
mod tie;
pub mod truth;
