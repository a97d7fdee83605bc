//! The types that every other module speaks in.

mod budget;
mod characters;
mod columns;
mod dialect;
mod discrepancy;
mod finding;
mod game;
mod grid;
mod ink;
mod leeway;
mod mix;
mod note;
mod number;
mod options;
mod outcome;
#[cfg(feature = "cli")]
pub mod parse;
mod picture;
mod progress;
mod scene;
mod shard;
mod stats;
mod verdict;
mod window;

pub use self::{
    budget::*, characters::*, columns::*, dialect::*, discrepancy::*, finding::*, game::*, grid::*,
    ink::*, leeway::*, mix::*, note::*, number::*, options::*, outcome::*, picture::*, progress::*,
    scene::*, shard::*, stats::*, verdict::*, window::*,
};

use std::sync::{Mutex, MutexGuard, PoisonError};

/// The cores that this process may use.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// What a lock guards. A panic on another thread is reported there, so it poisons nothing.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
