//! One run of a program on one input.

use std::ffi::{OsStr, OsString};
use std::io::{self, Seek, Write};
use std::path::Path;
use std::time::Duration;

use super::system::{self, Reaper};
use crate::contest::{Layout, Problem};
use crate::game::Score;
use crate::search::Budget;
use crate::text::escaped;

/// A run may print this much, and some more for each of its cases.
const OUTPUT_BYTES: usize = 1 << 20;
const OUTPUT_BYTES_A_CASE: usize = 64;

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// With status 0.
    Success,
    /// With this failing status or signal, in words.
    Crashed(String),
    TimedOut,
    /// It printed more than this many bytes.
    Flooded(usize),
    /// It held more than this many bytes.
    OutOfMemory(u64),
    /// The user stopped the campaign, so the run shows nothing.
    Interrupted,
}

/// What a run answered.
#[derive(Clone, Debug)]
pub enum Printed {
    Text(Vec<u8>),
    /// From a solver in this process, which has no text to be read.
    Values(Vec<Score>),
}

/// What a run left behind.
#[derive(Clone, Debug)]
pub struct Run {
    pub ending: Ending,
    pub stdout: Printed,
    /// Only its end.
    pub stderr: Vec<u8>,
    pub elapsed: Duration,
}

impl Run {
    /// A run in this process. Without values, it timed out.
    pub fn giving(values: Option<Vec<Score>>, elapsed: Duration) -> Self {
        let ending = if values.is_some() { Ending::Success } else { Ending::TimedOut };
        Self {
            ending,
            stdout: Printed::Values(values.unwrap_or_default()),
            stderr: Vec::new(),
            elapsed,
        }
    }
}

/// Something that answers a file of cases: a process, or a planted fault that stands in for one.
pub trait Runner<P>: Sync {
    /// Runs on the cases for at most `time`. The error says why it could not be started.
    fn run(&self, cases: &[P], layout: &Layout, time: Duration) -> Result<Run, String>;
}

/// An outside program. Its arguments are passed as they are, with no shell.
#[derive(Debug)]
pub struct Command<'a> {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    /// The most resident memory that it and its children may hold.
    pub memory: Option<u64>,
    /// Carries the flag that ends a run.
    pub stop: Budget<'a>,
    pub reaper: &'a Reaper,
}

impl<P: Problem> Runner<P> for Command<'_> {
    fn run(&self, cases: &[P], layout: &Layout, time: Duration) -> Result<Run, String> {
        // A file, as on a judge: it can be mapped, and nobody waits if it is never read.
        let input = tempfile::tempfile().and_then(|mut file| {
            file.write_all(layout.write(cases).as_bytes())?;
            file.rewind().map(|()| file)
        });
        let input = input.map_err(|error| {
            format!("cannot write the program's input to a temporary file: {error}")
        })?;
        let most_output = OUTPUT_BYTES + OUTPUT_BYTES_A_CASE * cases.len();
        system::run(self, input, time, most_output)
            .map_err(|error| cannot_start(&self.program, &error))
    }
}

/// The error, with the likely cure.
pub fn cannot_start(program: &OsStr, error: &io::Error) -> String {
    let path = Path::new(program);
    let name = escaped(&path.to_string_lossy());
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
