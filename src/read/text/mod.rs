//! From bytes to plain text, as if it had been typed: the one place that knows of encodings and of pasting.

mod decode;
pub mod letters;
mod unwrap;

pub use decode::{MAX_BYTES, characters, clean, decode, not_text, too_long};
pub use unwrap::unwrapped;
