//! Runs a program on Unix, with pipes that never block, and watches its limits.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::OwnedFd;
use std::process::{self, Child, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{WaitId, WaitIdOptions, waitid};

use super::processes::{Family, Processes};
use super::{Command, Ending, Printed, Run};

pub use super::reaper::Reaper;

/// The longest wait between two looks at the clock, the memory and the stop flag.
const TICK: Duration = Duration::from_millis(4);
/// How much of the end of standard error is kept.
const STDERR_BYTES: usize = 2000;

/// A program that stays up to be talked to.
pub struct Running {
    pub child: Child,
    family: Family,
}

impl Running {
    pub fn start(reaper: &Reaper, command: &mut process::Command) -> io::Result<Self> {
        reaper.spawn(command).map(|(child, family, _)| Self { child, family })
    }

    pub fn has_exited(&mut self) -> bool {
        has_exited(self.family).unwrap_or(true)
    }

    pub fn holds_over(&self, bytes: u64) -> bool {
        Processes::now().hold_over(self.family, bytes)
    }

    /// Kills it, with all that it started.
    pub fn end(self, reaper: &Reaper) -> io::Result<ExitStatus> {
        reaper.finish(self.child, self.family, false)
    }
}

/// The program is not reaped, so its group keeps its number.
fn has_exited(family: Family) -> io::Result<bool> {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Ok(waitid(WaitId::Pid(family.leader), options)?.is_some())
}

/// One of a program's output streams.
struct Stream {
    pipe: Option<File>,
    bytes: Vec<u8>,
}

impl Stream {
    fn new(pipe: Option<impl Into<OwnedFd>>) -> io::Result<Self> {
        let pipe = pipe.map(|pipe| File::from(pipe.into()));
        pipe.iter().try_for_each(|pipe| rustix::io::ioctl_fionbio(pipe, true))?;
        Ok(Self { pipe, bytes: Vec::new() })
    }

    /// Takes what is there now, but no more than the largest pipe holds, so a flood cannot keep it busy.
    fn drain(&mut self) {
        const MOST: u64 = 1 << 20;
        if let Some(pipe) = &self.pipe
            && pipe.take(MOST).read_to_end(&mut self.bytes).is_ok_and(|read| (read as u64) < MOST)
        {
            self.pipe = None;
        }
    }
}

/// Runs the program. It is killed, with all that it started, as soon as the run is over.
pub fn run(command: &Command, input: File, time: Duration, most_output: usize) -> io::Result<Run> {
    let mut builder = process::Command::new(&command.program);
    builder.args(&command.arguments).stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
    let (mut child, family, start) = command.reaper.spawn(&mut builder)?;
    let watched = watch(command, &mut child, family, start, time, most_output);
    let has_ended = watched.as_ref().is_ok_and(|run| run.ending == Ending::Success);
    let status = command.reaper.finish(child, family, has_ended);

    let (mut run, status) = (watched?, status?);
    if run.ending == Ending::Success && !status.success() {
        run.ending = Ending::Crashed(status.to_string());
    }
    Ok(run)
}

/// Collects output until the program exits, which counts as success here, or passes a limit.
fn watch(
    command: &Command,
    child: &mut Child,
    family: Family,
    start: Instant,
    time: Duration,
    most_output: usize,
) -> io::Result<Run> {
    let (mut stdout, mut stderr) =
        (Stream::new(child.stdout.take())?, Stream::new(child.stderr.take())?);
    let (mut pause, mut weighed) = (Duration::from_micros(20), start);
    let ending = loop {
        let exited = has_exited(family)?;
        stdout.drain();
        stderr.drain();
        stderr.bytes.drain(..stderr.bytes.len().saturating_sub(STDERR_BYTES));
        if stdout.bytes.len() > most_output {
            break Ending::Flooded(most_output);
        } else if command.stop.check().is_err() {
            // This comes first, since the same signal may be what ended the program.
            break Ending::Interrupted;
        } else if exited {
            break Ending::Success;
        } else if start.elapsed() > time {
            break Ending::TimedOut;
        } else if let Some(most) = command.memory.filter(|_| weighed.elapsed() >= TICK) {
            if Processes::now().hold_over(family, most) {
                break Ending::OutOfMemory(most);
            }
            weighed = Instant::now();
        }

        let mut open: Vec<PollFd> = [&stdout, &stderr]
            .iter()
            .filter_map(|stream| Some(PollFd::new(stream.pipe.as_ref()?, PollFlags::IN)))
            .collect();
        // Closed pipes nearly always mean that the exit is microseconds away.
        pause = if open.is_empty() { TICK.min(pause * 2) } else { pause };
        let wait = if open.is_empty() { pause } else { TICK };
        let _ = poll(&mut open, Timespec::try_from(wait).ok().as_ref());
    };
    Ok(Run {
        ending,
        stdout: Printed::Text(stdout.bytes),
        stderr: stderr.bytes,
        elapsed: start.elapsed(),
    })
}
