//! The token reader that serves every format, and the errors that it gives.

mod buffer;
mod characters;
mod decode;
mod error;
mod reader;
mod title;

pub use characters::{escaped, shortened};
pub use decode::{Decoder, decode};
pub use error::ReadError;
pub use reader::Reader;

/// The largest file that is read.
pub const MAX_BYTES: u64 = 512 << 20;
/// The most bytes in one token, and in the titles above the data. A file with more holds no cases,
/// so it is refused at once and the rest is not read.
const MAX_PROSE: usize = 1 << 20;
/// The most cases in one file.
pub const MAX_CASES: usize = 2_000_000;
