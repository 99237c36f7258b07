//! From bytes to plain text, as if it had been typed.

mod decode;
pub mod letters;

pub use decode::{MAX_BYTES, characters, clean, decode, not_text, too_long};
