//! The client that started this process: the Python package, on standard input and output.

use std::io::{self, BufReader, Read, Stdin};
use std::time::{Duration, Instant};

use super::link::{Connect, Fault, Link, exchange};

/// Waking a process that sleeps takes as long as twenty cheap moves. So a reply is first awaited
/// without sleeping, for this long.
const SPIN_TIME: Duration = Duration::from_micros(600);
/// Each wait in vain doubles the waits that are slept through, up to this many. On a busy machine,
/// spinning would only keep the caller from its work.
const LONGEST_REST: u32 = 256;

/// It keeps its own time limits.
pub struct Caller;

impl Connect for Caller {
    fn connect(&self) -> Result<Box<dyn Link>, String> {
        let replies = Eager { input: io::stdin(), rest: 0, resting: 0 };
        Ok(Box::new(BufReader::with_capacity(1 << 16, replies)))
    }
}

impl Link for BufReader<Eager> {
    fn exchange(&mut self, request: &str, _: Duration) -> Result<String, Fault> {
        exchange(&mut io::stdout().lock(), self, request)
    }
}

struct Eager {
    input: Stdin,
    rest: u32,
    resting: u32,
}

impl Read for Eager {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(resting) = self.resting.checked_sub(1) {
            self.resting = resting;
        } else {
            let begun = Instant::now();
            let mut looks = std::iter::repeat(()).take_while(|()| begun.elapsed() < SPIN_TIME);
            let is_in_time = looks.any(|()| is_ready(&self.input));
            self.rest = if is_in_time { 0 } else { (self.rest * 2 + 1).min(LONGEST_REST) };
            self.resting = self.rest;
        }
        self.input.read(buffer)
    }
}

#[cfg(unix)]
fn is_ready(input: &Stdin) -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    poll(&mut [PollFd::new(input, PollFlags::IN)], Some(&Timespec::default())) != Ok(0)
}

/// Elsewhere the read simply waits.
#[cfg(not(unix))]
fn is_ready(_: &Stdin) -> bool {
    true
}
