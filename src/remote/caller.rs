//! The client that started this process: the Python package, on standard input and output.

use std::io::{self, BufReader, Read, Stdin};
use std::time::{Duration, Instant};

use super::{Connect, Link, NoReply, exchange};

/// Waking a process that sleeps takes as long as twenty cheap moves. So a reply is first awaited
/// without sleeping, for this long.
const SPIN_TIME: Duration = Duration::from_micros(600);
/// On a busy machine, spinning only keeps the caller from its work. So after a spin that sees no
/// reply, some reads do not spin. Their number doubles with each such spin in a row, up to this.
const LONGEST_REST: u32 = 256;

/// The link to it has no time limit, since the caller stops its own code when that is late.
pub fn caller() -> Connect {
    let replies = || Eager { input: io::stdin(), rest: 0, resting: 0 };
    Box::new(move || Ok(Box::new(BufReader::with_capacity(1 << 16, replies()))))
}

impl Link for BufReader<Eager> {
    fn exchange(&mut self, request: &str, _: Duration) -> Result<String, NoReply> {
        exchange(&mut io::stdout().lock(), self, request)
    }
}

/// Standard input, which spins for a moment before it blocks.
struct Eager {
    input: Stdin,
    /// How many reads the latest rest from spinning has, and how many of them are left.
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
