//! A client as a program that this process starts.
//!
//! Reading and writing block, which is fastest. A second thread kills the program when it passes a
//! limit, and that closes the pipes.

use std::ffi::OsString;
use std::io::{BufReader, Read};
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use bytesize::ByteSize;

use super::link::{Connect, Fault, Link, exchange};
use crate::campaign::Verdict;
use crate::columns::seconds;
use crate::contest::program::{Reaper, Running, cannot_start};
use crate::search::Budget;

/// The time between two looks at the limits.
const TICK: Duration = Duration::from_millis(10);
/// A client that can stop its own search gets this long to say where it was.
const GRACE: Duration = Duration::from_secs(1);
/// How long a program may take to exit once its input has ended.
const EXIT_TIME: Duration = Duration::from_millis(500);
/// How much of the end of standard error is kept.
const STDERR_BYTES: usize = 2000;

/// A program that speaks the protocol. Its arguments are passed as they are, with no shell.
#[derive(Clone)]
pub struct Adapter {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    /// The most resident memory that it and its children may hold.
    pub memory: Option<u64>,
    /// Carries the flag that ends it.
    pub stop: Budget<'static>,
    pub reaper: Arc<Reaper>,
}

impl Connect for Adapter {
    fn connect(&self) -> Result<Box<dyn Link>, String> {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut running = Running::start(&self.reaper, &mut command)
            .map_err(|error| cannot_start(&self.program, &error))?;
        let child = &mut running.child;
        let piped = "the three streams are pipes";
        let (requests, replies) = (child.stdin.take(), child.stdout.take().expect(piped));
        let (errors, shared) = (child.stderr.take().expect(piped), Arc::<Shared>::default());

        let no_thread = |error| format!("cannot start a thread: {error}");
        let (adapter, for_watcher, for_listener) = (self.clone(), shared.clone(), shared.clone());
        let watcher = thread::Builder::new().spawn(move || adapter.watch(running, &for_watcher));
        let listener = thread::Builder::new().spawn(move || listen(errors, &for_listener));
        Ok(Box::new(Process {
            requests,
            replies: BufReader::new(replies),
            shared,
            watcher: Some(watcher.map_err(no_thread)?),
            listener: listener.map_err(no_thread)?,
        }))
    }
}

impl Adapter {
    /// Ends the program once it has exited or passed a limit, and says which. It is no fault to be
    /// slow to exit.
    fn watch(&self, mut running: Running, shared: &Shared) -> Option<Fault> {
        let fault = loop {
            let deadline = shared.state().deadline;
            if running.has_exited() {
                break None;
            } else if let Some((_, awaited)) = deadline.filter(|(due, _)| Instant::now() > *due) {
                let Awaited::Reply { patience } = awaited else {
                    let _ = running.end(&self.reaper);
                    return None;
                };
                let deed = format!("gave no reply within {}", seconds(patience.as_secs_f64()));
                break Some(Fault::new(Verdict::TimeLimit, deed));
            } else if let Some(most) = self.memory.filter(|&most| running.holds_over(most)) {
                let deed = format!("held over {} of memory", ByteSize(most));
                break Some(Fault::new(Verdict::MemoryLimit, deed));
            } else if self.stop.check().is_err() {
                break Some(Fault::new(Verdict::RuntimeError, "was interrupted"));
            }
            thread::sleep(TICK);
        };
        let status = running.end(&self.reaper);
        let ended = |status| Fault::new(Verdict::RuntimeError, format!("ended ({status})"));
        fault.or(status.ok().map(ended))
    }
}

#[derive(Default)]
struct Shared(Mutex<State>);

#[derive(Default)]
struct State {
    /// When to kill the program, if what is awaited has not come.
    deadline: Option<(Instant, Awaited)>,
    stderr: Vec<u8>,
}

#[derive(Clone, Copy)]
enum Awaited {
    Reply { patience: Duration },
    Exit,
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Keeps the end of standard error, until the pipe closes.
fn listen(mut errors: ChildStderr, shared: &Shared) {
    let mut buffer = [0; 1 << 16];
    while let Ok(read @ 1..) = errors.read(&mut buffer) {
        let kept = &mut shared.state().stderr;
        kept.extend(&buffer[..read]);
        kept.drain(..kept.len().saturating_sub(STDERR_BYTES));
    }
}

struct Process {
    /// `None` once it is closed.
    requests: Option<ChildStdin>,
    replies: BufReader<ChildStdout>,
    shared: Arc<Shared>,
    watcher: Option<JoinHandle<Option<Fault>>>,
    listener: JoinHandle<()>,
}

impl Process {
    /// Closes the program's input, and waits until it is gone. It says how the program ended, or
    /// nothing if the program ran on and had to be killed.
    fn end(&mut self) -> Option<Fault> {
        self.shared.state().deadline = Some((Instant::now() + EXIT_TIME, Awaited::Exit));
        self.requests = None;
        self.watcher.take()?.join().ok()?
    }

    fn stderr(&self) -> String {
        let begun = Instant::now();
        while !self.listener.is_finished() && begun.elapsed() < EXIT_TIME {
            thread::sleep(TICK);
        }
        String::from_utf8_lossy(&self.shared.state().stderr).trim().to_owned()
    }
}

impl Link for Process {
    fn exchange(&mut self, request: &str, patience: Duration) -> Result<String, Fault> {
        let requests = self.requests.as_mut().expect("a link that failed is not used again");
        let due = Instant::now() + patience + GRACE;
        self.shared.state().deadline = Some((due, Awaited::Reply { patience }));
        let reply = exchange(requests, &mut self.replies, request);
        self.shared.state().deadline = None;
        reply.map_err(|mut fault| {
            let ending = self.end();
            // A closed pipe does not say why it closed, but the watcher knows.
            if fault.verdict == Verdict::RuntimeError {
                let ending = ending.unwrap_or(Fault::new(fault.verdict, "closed its pipes"));
                (fault.verdict, fault.deed) = (ending.verdict, ending.deed);
            }
            let stderr = self.stderr();
            if !stderr.is_empty() {
                fault.printed = format!("its standard error ends with\n{stderr}");
            }
            fault
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}
