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
/// The most bytes in one token, and in the titles above the data. With more, the file is of
/// another kind, and is refused without being read on.
const MAX_PROSE: usize = 1 << 20;
/// The most cases in one file.
pub const MAX_CASES: usize = 2_000_000;
