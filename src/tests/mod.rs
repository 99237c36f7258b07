//! Seeded property tests, which need the crate's private parts. End-to-end tests are in `tests/it`.

mod agreement;
mod check;
mod explain;
mod generate;
mod query;
mod random;
mod reader;
mod wordings;
