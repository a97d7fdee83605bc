//! Outside programs as subjects: processes, batches and verdicts.

mod ceiling;
mod confirm;
mod hunt;
#[cfg(unix)]
mod janitor;
mod judge;
mod output;
mod pace;
#[cfg(unix)]
mod processes;
mod race;
mod runner;
mod subject;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "unsupported.rs")]
mod system;
mod trial;

pub use judge::{Aborted, Program};
pub use output::{Judgement, judge_output};
pub use race::{Lap, Race, race};
pub use runner::{Command, Ending, Run, Runner};
pub use system::Janitor;
