//! Where there are no process groups, a program's children could outlive the run, so none is started.

use std::fs::File;
use std::io;
use std::time::Duration;

use super::{Command, Run};

/// Has nothing to clean up.
#[derive(Debug)]
pub struct Reaper;

impl Reaper {
    /// Whether memory can be measured.
    pub const SEES_MEMORY: bool = false;

    pub fn start() -> Self {
        Self
    }
}

pub fn run(_: &Command, _: File, _: Duration, _: usize) -> io::Result<Run> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "testing a program needs a Unix system"))
}
