//! Outside programs as subjects: processes, batches and verdicts.

mod batch;
mod ceiling;
mod confirm;
mod judge;
mod output;
mod pace;
#[cfg(unix)]
mod processes;
mod race;
#[cfg(unix)]
mod reaper;
mod runner;
mod screening;
mod subject;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "unsupported.rs")]
mod system;
mod trial;

pub use judge::{Aborted, Program};
pub use output::judge_output;
pub use race::{Lap, Race, race};
pub(crate) use runner::cannot_start;
pub use runner::{Command, Ending, Printed, Run, Runner};
pub use system::Reaper;
pub(crate) use system::Running;
