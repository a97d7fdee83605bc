//! A program that stays up to be talked to.
//!
//! Reading and writing block, which is fastest. A second thread kills the program when it passes a
//! limit, and that closes the pipes.

use std::io::{BufReader, Read, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::{Deadline, Ending, Executable, Running, TICK, keep_end, stderr_note};
use crate::core::locked;

/// How long a program may take to exit once its input has ended.
const EXIT_TIME: Duration = Duration::from_millis(500);

pub struct Conversation {
    /// `None` once it is closed.
    input: Option<ChildStdin>,
    output: BufReader<ChildStdout>,
    shared: Arc<Mutex<Shared>>,
    watcher: Option<JoinHandle<Option<Ending>>>,
    listener: JoinHandle<()>,
}

#[derive(Default)]
struct Shared {
    deadline: Option<Deadline>,
    /// Whether that deadline is only for the program to exit.
    is_ending: bool,
    stderr: Vec<u8>,
}

impl Conversation {
    pub fn start(executable: &Executable) -> Result<Self, String> {
        let mut running = executable.start(Stdio::piped())?;
        let shared = Arc::<Mutex<Shared>>::default();
        let (child, piped) = (&mut running.child, "the three streams are pipes");
        let input = child.stdin.take();
        let output = BufReader::new(child.stdout.take().expect(piped));
        let (errors, for_watcher, for_listener) =
            (child.stderr.take().expect(piped), shared.clone(), shared.clone());
        let no_thread = |error| format!("cannot start a thread: {error}");
        let watcher = thread::Builder::new()
            .spawn(move || watch(running, &for_watcher))
            .map_err(no_thread)?;
        let listener = thread::Builder::new()
            .spawn(move || listen(errors, &for_listener))
            .map_err(no_thread)?;
        Ok(Self { input, output, shared, watcher: Some(watcher), listener })
    }

    /// Has `talk` use the program's input and output. They close if it takes longer than `time`.
    pub fn within<T>(
        &mut self,
        time: Duration,
        talk: impl FnOnce(&mut ChildStdin, &mut BufReader<ChildStdout>) -> T,
    ) -> T {
        locked(&self.shared).deadline = Some(Deadline { begun: Instant::now(), time });
        let result = talk(self.input.as_mut().expect("it has not been ended"), &mut self.output);
        locked(&self.shared).deadline = None;
        result
    }

    /// Closes the program's input, and waits until it is gone. It says how the program ended, or
    /// nothing if the program ran on and had to be killed: it is no fault to be slow to exit.
    pub fn end(&mut self) -> Option<Ending> {
        let mut shared = locked(&self.shared);
        shared.deadline = Some(Deadline { begun: Instant::now(), time: EXIT_TIME });
        shared.is_ending = true;
        drop(shared);
        self.input = None;
        self.watcher.take()?.join().ok()?
    }

    /// The same, after a last word to the program.
    pub fn end_with(&mut self, farewell: &str) {
        if self.input.is_some() {
            // It may be gone already.
            let _ = self.within(EXIT_TIME, |input, _| input.write_all(farewell.as_bytes()));
        }
        self.end();
    }

    /// A note on its standard error, once it has ended.
    pub fn last_words(&self) -> String {
        let begun = Instant::now();
        while !self.listener.is_finished() && begun.elapsed() < EXIT_TIME {
            thread::sleep(TICK);
        }
        stderr_note(&locked(&self.shared).stderr)
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        self.end();
    }
}

fn watch(mut running: Running, shared: &Mutex<Shared>) -> Option<Ending> {
    loop {
        let Shared { deadline, is_ending, .. } = *locked(shared);
        match running.look(deadline) {
            Some(ending) => {
                let is_slow_to_exit = |it: &Ending| is_ending && matches!(it, Ending::TimedOut(_));
                return running.end(ending, false).ok().filter(|it| !is_slow_to_exit(it));
            }
            None => thread::sleep(2 * TICK),
        }
    }
}

/// Keeps the end of standard error, until the pipe closes.
fn listen(mut errors: ChildStderr, shared: &Mutex<Shared>) {
    let mut buffer = [0; 1 << 16];
    while let Ok(read @ 1..) = errors.read(&mut buffer) {
        let kept = &mut locked(shared).stderr;
        kept.extend(&buffer[..read]);
        keep_end(kept);
    }
}
