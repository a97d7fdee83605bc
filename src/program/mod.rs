//! Outside programs as subjects: processes, batches and verdicts.

mod hunt;
mod output;
mod pace;
mod race;
mod runner;
mod subject;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "unsupported.rs")]
mod system;

pub use output::{Judgement, judge_output};
pub use race::{Lap, Race, race};
pub use runner::{Command, Ending, Run, Runner};
pub use subject::Program;
pub use system::Janitor;
