//! Where there are no process groups, a program's children could outlive it. That is accepted of one
//! adapter, but not of the thousands of runs that test a contest program.

use std::fs::File;
use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use super::{Executable, Finished};

/// Has nothing to clean up.
pub struct Reaper;

#[derive(Clone, Copy)]
pub struct Family;

impl Reaper {
    pub fn start() -> Self {
        Self
    }

    pub(super) fn spawn(&self, command: &mut Command) -> io::Result<(Child, Family, Instant)> {
        Ok((command.spawn()?, Family, Instant::now()))
    }

    pub(super) fn finish(&self, mut child: Child, _: Family, _: bool) -> io::Result<ExitStatus> {
        let _ = child.kill();
        child.wait()
    }
}

impl Family {
    pub fn has_exited(self, leader: &mut Child) -> bool {
        !matches!(leader.try_wait(), Ok(None))
    }

    pub fn holds_over(self, _: u64) -> bool {
        false
    }
}

impl Executable {
    pub fn run(&self, _: File, _: Duration, _: usize) -> Result<Finished, String> {
        Err("testing a program needs a Unix system".into())
    }
}
