//! Gives a parse its meaning in one puzzle: a tree becomes `logic`, and that a formula (`lower`).
//!
//! Each file gives sense to some nodes of the grammar's meanings, as methods of [`state::Ground`]. It notes how each
//! word is used, and `licence` says whether that use is known.

mod between;
mod clause;
mod describe;
mod direction;
mod evidence;
mod figure;
mod fit;
mod gap;
mod joint;
pub mod licence;
pub mod logic;
mod lost;
pub mod lower;
mod nominal;
mod noun;
pub mod option;
mod person;
mod predicate;
pub mod question;
mod relation;
mod several;
mod spelling;
mod spot;
pub mod state;
mod table;
mod tie;
pub mod truth;
