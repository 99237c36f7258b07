//! Words and their senses. The vocabulary is general English, in the files that `data` reads.
//!
//! A text is cut into `token`s, each with its entry in the `dictionary`. The `lattice` then holds every sense
//! that they can have: the `senses` of an ordinary word, an `amount`, or one of the puzzle's `names`. Being in the
//! dictionary licenses no word. A `frame` of the core table does.
//!
//! It is the one place that knows how to `inflect` a word, and the words for `numbers`.

pub mod amount;
pub mod data;
pub mod dictionary;
pub mod frame;
pub mod inflect;
pub mod kinds;
pub mod lattice;
pub mod measure;
pub mod names;
pub mod numbers;
pub mod proper;
pub mod senses;
pub mod token;

const CORE: &str = include_str!("data/core.txt");
