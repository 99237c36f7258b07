//! zebra

mod cli;
mod constraint;
mod deadline;
mod life_1962;
mod puzzle;
mod read;
mod readings;
mod staged;
mod write;

pub use cli::run;
