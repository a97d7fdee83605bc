//! One run of a program on one input.

use std::io::{Seek, Write};
use std::time::Duration;

use crate::contest::{AnyCase, Layout, write_answers};
use crate::core::Score;
use crate::process::{Ending, Executable, Finished};

/// A run may print this much, and some more for each of its cases.
const OUTPUT_BYTES: usize = 1 << 20;
const OUTPUT_BYTES_A_CASE: usize = 64;

/// Something that answers a file of cases: a process, or a planted fault that stands in for one.
pub trait Runner: Sync {
    /// Runs on some cases for at most `time`. The error says why it could not be started.
    fn run(&self, cases: &[AnyCase], layout: &Layout, time: Duration) -> Result<Finished, String>;
}

impl Runner for Executable {
    fn run(&self, cases: &[AnyCase], layout: &Layout, time: Duration) -> Result<Finished, String> {
        // A file, as on a judge: it can be mapped, and nobody waits if it is never read.
        let input = tempfile::tempfile().and_then(|mut file| {
            file.write_all(cases[0].game().write(layout, cases).as_bytes())?;
            file.rewind().map(|()| file)
        });
        let input = input.map_err(|error| {
            format!("cannot write the program's input to a temporary file: {error}")
        })?;
        Executable::run(self, input, time, OUTPUT_BYTES + OUTPUT_BYTES_A_CASE * cases.len())
    }
}

/// The run of a stand-in that gives these values. Without any, it timed out.
pub fn giving(
    values: Option<Vec<Score>>,
    cases: &[AnyCase],
    layout: &Layout,
    elapsed: Duration,
) -> Finished {
    let ending = if values.is_some() { Ending::Success } else { Ending::TimedOut(elapsed) };
    let stdout = write_answers(layout, cases, &values.unwrap_or_default()).into_bytes();
    Finished { ending, stdout, stderr: Vec::new(), elapsed }
}
