//! Starts an outside program, and watches its limits.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{self, Child, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use bytesize::ByteSize;

use super::{Family, Reaper};
use crate::core::{Budget, STDERR_ENDS, Verdict, name_of, seconds};

/// The longest wait between two looks at the clock, the memory and the stop flag.
pub const TICK: Duration = Duration::from_millis(4);
/// How much of the end of standard error is kept.
const STDERR_BYTES: usize = 2000;

/// An outside program. Its arguments are passed as they are, with no shell.
#[derive(Clone)]
pub struct Executable {
    /// The program, and then its arguments.
    pub words: Vec<OsString>,
    /// A student's folder, to start it in.
    pub folder: Option<PathBuf>,
    /// The most resident memory that it and its children may hold.
    pub memory: Option<u64>,
    /// Carries the flag that ends it.
    pub stop: Budget<'static>,
    pub reaper: Arc<Reaper>,
}

/// How a program ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// With status 0.
    Success,
    /// With this failing status or signal, in words.
    Crashed(String),
    /// It was given this long.
    TimedOut(Duration),
    /// It printed more than this many bytes.
    Flooded(usize),
    /// It held more than this many bytes.
    OutOfMemory(u64),
    /// The user stopped the run, so this shows nothing.
    Interrupted,
}

impl Ending {
    /// The verdict on a program that had more to answer, and what it did.
    pub fn blame(&self) -> (Verdict, String) {
        match self {
            Self::Success => (Verdict::RuntimeError, "ended".to_owned()),
            Self::Interrupted => (Verdict::RuntimeError, "was interrupted".to_owned()),
            Self::Crashed(status) => (Verdict::RuntimeError, format!("ended with {status}")),
            Self::TimedOut(time) => (
                Verdict::TimeLimit,
                format!("was still running after {}", seconds(time.as_secs_f64())),
            ),
            Self::Flooded(bytes) => {
                (Verdict::OutputLimit, format!("printed over {}", ByteSize(*bytes as u64)))
            }
            Self::OutOfMemory(bytes) => {
                (Verdict::MemoryLimit, format!("held over {}", ByteSize(*bytes)))
            }
        }
    }
}

/// What one run left behind.
pub struct Finished {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    /// Only its end.
    pub stderr: Vec<u8>,
    pub elapsed: Duration,
}

/// The time that a program has for what it is doing.
#[derive(Clone, Copy)]
pub struct Deadline {
    pub begun: Instant,
    pub time: Duration,
}

/// A program that has been started. Its output streams are pipes.
pub struct Running {
    pub child: Child,
    pub started: Instant,
    family: Family,
    executable: Executable,
    weighed: Instant,
}

impl Executable {
    /// The error says why it could not be started.
    pub fn start(&self, input: impl Into<Stdio>) -> Result<Running, String> {
        let mut command = process::Command::new(&self.words[0]);
        command.args(&self.words[1..]).stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(folder) = &self.folder {
            // The Python package then finds a student's modules, and Python leaves no cache there.
            command
                .current_dir(folder)
                .envs([("PRUNECHECK_EACH", "1"), ("PYTHONDONTWRITEBYTECODE", "1")]);
        }
        let (child, family, started) = self
            .reaper
            .spawn(&mut command)
            .map_err(|error| cannot_start(&self.words[0], &error))?;
        Ok(Running { child, started, family, executable: self.clone(), weighed: started })
    }
}

impl Running {
    /// Why it is over, if it has exited or passed a limit. Any exit counts as success here.
    pub fn look(&mut self, deadline: Option<Deadline>) -> Option<Ending> {
        let has_exited = self.family.has_exited(&mut self.child);
        let is_late = |it: &Deadline| it.begun.elapsed() > it.time;
        // This comes first, since the same signal may be what ended the program.
        if self.executable.stop.check().is_err() {
            return Some(Ending::Interrupted);
        } else if has_exited {
            return Some(Ending::Success);
        } else if let Some(deadline) = deadline.filter(is_late) {
            return Some(Ending::TimedOut(deadline.time));
        }
        let most = self.executable.memory.filter(|_| self.weighed.elapsed() >= TICK)?;
        let is_over = self.family.holds_over(most);
        self.weighed = Instant::now();
        is_over.then_some(Ending::OutOfMemory(most))
    }

    /// Kills it with all that it started, and completes its ending with the status of an exit.
    /// If `strays_can_wait`, those that have left its group are left for the next sweep.
    pub fn end(self, ending: Ending, strays_can_wait: bool) -> Result<Ending, String> {
        match (self.executable.reaper.finish(self.child, self.family, strays_can_wait), ending) {
            (Ok(status), Ending::Success) if !status.success() => {
                Ok(Ending::Crashed(status.to_string()))
            }
            (Err(error), Ending::Success) => Err(format!("cannot wait for the program: {error}")),
            (_, ending) => Ok(ending),
        }
    }
}

/// Drops all but the end of what a program has written to its standard error.
pub fn keep_end(stderr: &mut Vec<u8>) {
    stderr.drain(..stderr.len().saturating_sub(STDERR_BYTES));
}

/// That end, as a note. It is empty if nothing was written.
pub fn stderr_note(stderr: &[u8]) -> String {
    match String::from_utf8_lossy(stderr).trim() {
        "" => String::new(),
        text => format!("{STDERR_ENDS}{text}"),
    }
}

/// The error, with the likely cure.
fn cannot_start(program: &OsStr, error: &io::Error) -> String {
    let path = Path::new(program);
    let name = name_of(path);
    let hint = match path.extension().and_then(|extension| extension.to_str()) {
        _ if name.contains(' ') && !path.exists() => {
            "No shell is used: give the program and each argument as words of their own.".to_owned()
        }
        Some("c" | "cc" | "cpp" | "cxx" | "rs" | "go" | "kt" | "pas" | "cs" | "hs") => {
            "This looks like a source file: compile it, and give the compiled program.".to_owned()
        }
        Some(extension @ ("py" | "js" | "rb" | "pl" | "sh" | "java")) => {
            let interpreter = match extension {
                "py" => "python3",
                "js" => "node",
                "rb" => "ruby",
                "pl" => "perl",
                same => same,
            };
            format!("This looks like a source file: try `-- {interpreter} {name}`.")
        }
        _ if error.kind() == io::ErrorKind::NotFound
            && path.is_file()
            && path.components().count() == 1 =>
        {
            format!("For the file in this folder, write ./{name}")
        }
        _ if error.kind() == io::ErrorKind::NotFound && path.is_file() => {
            "The file is there, so the interpreter on its first line is missing.".to_owned()
        }
        _ if error.kind() == io::ErrorKind::PermissionDenied && path.is_file() => {
            format!("Make it executable: chmod +x {name}")
        }
        _ => String::new(),
    };
    format!("cannot start {name}: {error}. {hint}").trim_end().to_owned()
}
