//! Where there are no process groups, a program's children could outlive it. That is accepted of one
//! adapter, but not of the thousands of runs that test a contest program.

use std::fs::File;
use std::io;
use std::process::{self, Child, ExitStatus};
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

/// A program that stays up to be talked to.
pub struct Running {
    pub child: Child,
}

impl Running {
    pub fn start(_: &Reaper, command: &mut process::Command) -> io::Result<Self> {
        command.spawn().map(|child| Self { child })
    }

    pub fn has_exited(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    pub fn holds_over(&self, _: u64) -> bool {
        false
    }

    pub fn end(mut self, _: &Reaper) -> io::Result<ExitStatus> {
        let _ = self.child.kill();
        self.child.wait()
    }
}

pub fn run(_: &Command, _: File, _: Duration, _: usize) -> io::Result<Run> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "testing a program needs a Unix system"))
}
