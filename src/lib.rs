//! `zebra` solves, checks, explains and generates Zebra and logic-grid puzzles.
//!
//! The stable interface is the command line and its JSON (see `zebra help scripts`). The one public
//! item here is [`run`], which is the whole program.
//!
//! # Architecture
//!
//! Data flows one way: text → `read` → `Puzzle` → a solver → a result as data → `write` and `cli`.
//! A module imports only from those above it.
//!
//! | Module | Job |
//! |---|---|
//! | `deadline` | The time limit |
//! | `puzzle` | The model and its glossary: values, clues, solutions, and whether a clue holds |
//! | `life_1962` | The built-in puzzle, as data |
//! | `read` | Text to a draft puzzle, or to errors with spans: exact notation, and English by one lexicon and grammars of stories and of clues |
//! | `staged` | **The four stages**: enumerate, filter, combine, neighbour rules |
//! | `constraint` | The engine for any size: propagation, search and learning |
//! | `query` | Answers questions, over all the solutions |
//! | `check` | Spare clues, conflicts, repairs and clues to add |
//! | `answer` | Finds an answer in free text, and marks it |
//! | `explain` | The rules that people use, steps as data, and difficulty |
//! | `write` | Puzzles and steps as exact notation, as English in the puzzle's own words, or as sheets |
//! | `readings` | Chooses among the meanings of a phrase, tries each guess against its rivals, and says what a verdict may rest on |
//! | `restate` | The way out of a refusal: the puzzle as `show` prints it, and the checks on an assistant's |
//! | `generate` | Themes and plans, drawing and trimming clues, and reading their wording back |
//! | `cli` | Arguments, files, formats and the terminal, with a file for each command |
//!
//! Three things keep a wrong answer from being given with confidence:
//!
//! - A reading is certain only if every word has a licence (`read::ground::licence`). One function says whether it is
//!   certain, a guess or missing (`read::account::certainty`), and one what a verdict may rest on (`readings::admit`).
//! - A solver never stops at the first solution, and a time-out is never a verdict.
//! - Every solution is checked against the clues before it is shown. `staged`, `constraint` and
//!   `explain` share the model and no solving code, so the tests can check each against the others.

mod answer;
mod check;
mod cli;
mod constraint;
mod deadline;
mod explain;
mod generate;
mod life_1962;
mod puzzle;
mod query;
mod read;
mod readings;
mod restate;
mod staged;
#[cfg(test)]
mod tests;
mod write;

pub use cli::run;
