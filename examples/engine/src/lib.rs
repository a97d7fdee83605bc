//! A small Connect Four engine, which prunecheck checks, measures and fuzzes.

mod board;
mod book;
mod glue;
mod search;

pub use board::Board;
pub use glue::{check, search, variants};
pub use search::{Engine, Technique};
