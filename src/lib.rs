//! zebra

mod check;
mod cli;
mod constraint;
mod deadline;
mod explain;
mod generate;
mod life_1962;
mod puzzle;
mod read;
mod readings;
mod staged;
mod write;

pub use cli::run;
