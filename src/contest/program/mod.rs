//! Outside programs as subjects: processes, batches and verdicts.
//!
//! A `runner` starts the program once on a file of cases, `output` reads what it printed, and a
//! `trial` holds that against the right answers. `batch` cuts a campaign's cases into such runs, as
//! `pace` and `ceiling` advise. A failure then goes to `confirm`, and is shrunk through `screening`.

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

use judge::Aborted;
pub use judge::Program;
pub use output::judge_output;
pub(crate) use race::{Lap, race};
pub(crate) use runner::cannot_start;
pub use runner::{Command, Ending, Printed, Run, Runner};
pub use system::Reaper;
pub(crate) use system::Running;
