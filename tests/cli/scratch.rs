use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

pub const GAMES_AND_FORMATS: [(&str, &str); 3] =
    [("three-kingdom", "plain"), ("triangle-war", "blocks"), ("tree", "plain")];

/// One case, whose answer is 3.
pub const DUEL: &str = "1 2 1\n0 0\n2 1 1 1\n1 1 0 3 0\n1 2 1 2 0\n0 0 0\n";

/// Four cases, whose answers are 1 to 4.
pub const LEAVES: &str = "4  1 leaf 1  1 leaf 2  1 leaf 3  1 leaf 4";

/// Right, unless a case has a pace of 3 for riders.
pub const WRONG: &str =
    "awk 'NF == 4 && $3 == 3 { $3 = 1 } 1' | prunecheck solve three-kingdom -j1";

/// A folder that has `corpus` and `examples`, with `prunecheck` on the path.
pub struct Scratch(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Scratch {
    pub fn new() -> Self {
        let scratch = Self(tempfile::tempdir().unwrap());
        for (name, source) in [
            ("corpus", "corpus"),
            ("examples", "examples"),
            ("clients", "clients"),
            ("stored", "tests/reports"),
            ("release", "tests/release"),
        ] {
            let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(source);
            std::os::unix::fs::symlink(source, scratch.path(name)).unwrap();
        }
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> &Self {
        fs::write(self.path(name), text).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, line: &str) -> Command {
        let binaries = Path::new(env!("CARGO_BIN_EXE_prunecheck")).parent().unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", line]).current_dir(&self.0).stdin(Stdio::null());
        command.env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()));
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    /// Runs a line of shell, which must end with this status.
    #[track_caller]
    pub fn run(&self, status: i32, line: &str) -> Ran {
        let output = self.command(line).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        let ran = Ran { status: output.status.code().unwrap(), stdout, stderr };
        assert_eq!(ran.status, status, "{line}\n{}\n{}", ran.stdout, ran.stderr);
        ran
    }

    /// What `compare` finds in a script.
    #[track_caller]
    pub fn finding(&self, options: &str, script: &str) -> Value {
        let line = format!("prunecheck compare {options} --seed 1 --json -- sh program");
        self.write("program", script).run(1, &line).json()["findings"][0].clone()
    }
}

impl Ran {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    #[track_caller]
    pub fn prints(&self, text: &str) -> &Self {
        assert!(self.stdout.contains(text), "no {text:?} in:\n{}", self.stdout);
        self
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert!(self.stderr.contains(text), "no {text:?} in:\n{}", self.stderr);
        self
    }
}

#[track_caller]
pub fn assert_finding(finding: &Value, verdict: &str, note: &str) {
    assert_eq!(finding["verdict"], verdict, "{finding:#}");
    let told = format!("{} {}", finding["notes"], finding["fix"]["text"]);
    assert!(told.contains(note), "no {note:?} in {finding:#}");
}

/// Waits a minute at most, so that a failure is not a hang.
#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let pause = |_: &u32| std::thread::sleep(Duration::from_millis(20));
    assert!((0..3000).inspect(pause).any(|_| holds()));
}
