//! The model that everything else shares.
//!
//! - A **category** is a list of **values**: Pet is dog, snails, fox, horse and zebra.
//! - A **house** holds one value of each category, and every value has exactly one house.
//!   A grid puzzle has no houses, but its rows act as houses: they **follow** one category.
//! - A **person** is a house together with its values.
//! - A **clue** is a **formula** with a **label**, its number as written.
//! - A **solution** gives every value its house, so that every clue holds.
//! - A value's **amount** is the number written in it, or else its place in its list.
//! - An **unnamed** value is listed as `?`. Several in one list are **twins**: swapping them is no second solution.
//! - The **layout** is how the houses stand: in a line, in a circle or in rows.
//!
//! Each file uses only those before it: `number`, `set`, `value`, `term`, `formula`, `question`, `model`, `solution`,
//! `meaning`, `sum`, `notation`.

mod formula;
mod meaning;
mod model;
mod notation;
mod number;
mod question;
mod set;
mod solution;
mod sum;
mod term;
mod value;

pub use formula::{Atom, Comparison, Formula, Pair, Part, Sum};
pub use model::{Clue, Layout, Puzzle, Words};
pub use notation::{KEYWORDS, Notation, quoted};
pub use number::Number;
pub use question::{Claim, Lettered, Lookup, Query, Question, Select, Test};
pub use set::Set;
pub use solution::{Options, Solution, Verdict};
pub use sum::{PastLimit, compare};
pub use term::{Op, Quantity, Term};
pub use value::{Category, House, List, MAX_SIZE, Subject, UNNAMED, Value};
