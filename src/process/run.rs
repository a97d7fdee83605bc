//! Runs a program once on a file, with pipes that never block.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::OwnedFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::{Deadline, Ending, Executable, Finished, TICK, keep_end};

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

impl Executable {
    /// The program is killed, with all that it started, as soon as the run is over.
    pub fn run(&self, input: File, time: Duration, most_output: usize) -> Result<Finished, String> {
        let mut running = self.start(input)?;
        let streams =
            (Stream::new(running.child.stdout.take()), Stream::new(running.child.stderr.take()));
        let (Ok(mut stdout), Ok(mut stderr)) = streams else {
            running.end(Ending::Interrupted, false)?;
            return Err("cannot read the program's output".into());
        };
        let deadline = Deadline { begun: running.started, time };
        let mut pause = Duration::from_micros(20);
        let ending = loop {
            let ending = running.look(Some(deadline));
            stdout.drain();
            stderr.drain();
            keep_end(&mut stderr.bytes);
            if let Some(ending) = (stdout.bytes.len() > most_output)
                .then_some(Ending::Flooded(most_output))
                .or(ending)
            {
                break ending;
            }
            let pipes = [&stdout.pipe, &stderr.pipe].into_iter().flatten();
            let mut open = Vec::from_iter(pipes.map(|pipe| PollFd::new(pipe, PollFlags::IN)));
            // Closed pipes nearly always mean that the exit is microseconds away.
            pause = if open.is_empty() { TICK.min(pause * 2) } else { pause };
            let wait = if open.is_empty() { pause } else { TICK };
            let _ = poll(&mut open, Timespec::try_from(wait).ok().as_ref());
        };
        let (elapsed, has_exited) = (deadline.begun.elapsed(), ending == Ending::Success);
        Ok(Finished {
            ending: running.end(ending, has_exited)?,
            stdout: stdout.bytes,
            stderr: stderr.bytes,
            elapsed,
        })
    }
}
