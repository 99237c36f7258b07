//! From bytes to plain text, as if it had been typed: the one place that knows of encodings and entities.

mod decode;
pub mod letters;

pub use decode::{MAX_BYTES, characters, clean, decode, not_text, too_long};
