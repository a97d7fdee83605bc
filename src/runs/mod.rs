//! What each command does once its arguments are read: from files to saved reports.

mod check;
mod course;
mod explain;
mod faults;
mod gains;
mod given;
mod input;
mod output;
mod race;
mod recorder;
mod serve;
mod solve;
mod status;
mod suite;
mod watch;

pub use check::{CheckRun, status_of};
pub use course::Course;
pub use explain::restore_frames;
pub use faults::FaultsRun;
pub use gains::{GainsRun, gains_status, own_gains};
pub use given::{Given, GivenFile};
pub use input::{Input, files_at, name_of};
pub use output::Output;
pub use race::RaceRun;
pub use recorder::{Extent, PROGRAM_CASES, PROGRAM_TIME, Recorder};
pub use serve::Serving;
pub use solve::{Solved, Solving, solve_file};
pub use status::{Outcome, RunError, Status, bad_input, no_verdict};
pub use suite::{audit_suite, write_suite};
pub use watch::{Post, watching};

use std::path::Path;

use crate::report::Block;

/// Where a run speaks. The library itself prints nothing.
pub trait Console: Sync {
    /// A result, as it is.
    fn print(&self, text: &str) -> Outcome<()>;
    /// A result, laid out for a person.
    fn show(&self, blocks: &[Block]) -> Outcome<()>;
    fn note(&self, message: &str);
    fn error(&self, message: &str);
    /// So many steps of some work are done, out of a total if there is one.
    fn progress(&self, work: &str, done: u64, total: Option<u64>);
    /// What some work that has no steps is doing now.
    fn activity(&self, line: &str);
    fn end_progress(&self);
}

/// Gives the command that runs the cases at a path again.
pub type Replay<'a> = &'a dyn Fn(&Path) -> String;
