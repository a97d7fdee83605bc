//! The token reader that serves every format, and the errors that it gives.

mod decode;
mod error;
mod reader;
mod title;
mod window;

pub use decode::{Decoder, decode};
pub use error::{ReadError, escaped, shortened};
pub use reader::Reader;

/// The largest file that is read.
pub const MAX_BYTES: u64 = 512 << 20;
/// The most cases in one file.
pub const MAX_CASES: usize = 2_000_000;
