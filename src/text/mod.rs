//! Decodes files, and reads the tokens of contest cases and answers.

mod buffer;
mod decode;
mod error;
mod reader;
mod title;

pub use self::{buffer::*, decode::*, error::*, reader::*, title::*};

/// The largest file that is read.
pub const MAX_BYTES: u64 = 512 << 20;
/// The most bytes in one token, and in the titles above the data. A file with more holds no cases,
/// so it is refused at once and the rest is not read.
pub const MAX_PROSE: usize = 1 << 20;
/// The most cases in one file.
pub const MAX_CASES: usize = 2_000_000;
