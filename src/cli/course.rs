//! Makes an adapter of a file whose shape a course has fixed: CS50's `tictactoe.py`.
//!
//! The Python package is built into the command, so this needs no more than some Python.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use prunecheck::internal::core::{Model, Options, name_of};
use tempfile::TempDir;

use crate::{CliResult, bad_input, no_verdict};

/// The functions that make a file CS50's. One that lacks others is reported by name.
const SIGNS: [&str; 2] = ["initial_state", "minimax"];
/// Every position is tried anyway, which takes a search that prunes nothing over a minute.
const CASES: u64 = 100;
const TIME: Duration = Duration::from_secs(180);

const BOOT: &str =
    "import sys; sys.path[0] = sys.argv[1]; from prunecheck._course import main; main(sys.argv[2])";

macro_rules! sources {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../python/prunecheck/", $name)))),*]
    };
}

const PACKAGE: &[(&str, &str)] = &sources!(
    "__init__.py",
    "_board.py",
    "_check.py",
    "_client.py",
    "_callings.py",
    "_conversation.py",
    "_copies.py",
    "_course.py",
    "_debugger.py",
    "_display.py",
    "_eager.py",
    "_engine.py",
    "_errors.py",
    "_fork/__init__.py",
    "_fork/child.py",
    "_fork/sandbox.py",
    "_frames.py",
    "_gains.py",
    "_game.py",
    "_inner.py",
    "_job.py",
    "_leaves.py",
    "_profiling.py",
    "_sight.py",
    "_lines.py",
    "_load/__init__.py",
    "_load/files.py",
    "_load/imports.py",
    "_load/main_loop.py",
    "_load/script.py",
    "_load/stand_in.py",
    "_luck.py",
    "_objects.py",
    "_player.py",
    "_positions.py",
    "_progress.py",
    "_repair/__init__.py",
    "_repair/attempt.py",
    "_repair/bench.py",
    "_repair/coverage.py",
    "_repair/edit.py",
    "_repair/expressions.py",
    "_repair/omissions.py",
    "_repair/pool.py",
    "_repair/ranking.py",
    "_repair/scope.py",
    "_repair/source.py",
    "_repair/standby.py",
    "_repair/statements.py",
    "_repair/strategy.py",
    "_repair/suspects.py",
    "_repair/wording.py",
    "_respondent.py",
    "_results.py",
    "_rules.py",
    "_search.py",
    "_serve.py",
    "_signature.py",
    "_streams.py",
    "_student.py",
    "_twins.py",
    "_variants.py",
    "_watchdog.py",
    "presets/__init__.py",
    "presets/_chess.py",
    "presets/_cs50.py",
    "presets/_easyai.py",
    "presets/_open_spiel.py",
    "presets/_pacman.py",
    "presets/_puzzles.py"
);

/// The Python package, unpacked.
pub struct Course(TempDir);

impl Course {
    pub fn unpack() -> CliResult<Self> {
        let unpacked = tempfile::tempdir().and_then(|folder| {
            let package = folder.path().join("prunecheck");
            for (name, text) in PACKAGE {
                let file = package.join(name);
                fs::create_dir_all(file.parent().unwrap_or(&package))?;
                fs::write(file, text)?;
            }
            Ok(Self(folder))
        });
        unpacked.map_err(|error| no_verdict(format!("cannot write a temporary folder: {error}")))
    }

    /// Fails unless the file has the course's shape. Nothing in it is run.
    pub fn recognise(file: &Path) -> CliResult<()> {
        let name = name_of(file);
        let bytes =
            fs::read(file).map_err(|error| bad_input(format!("cannot read {name}: {error}")))?;
        let text = String::from_utf8_lossy(&bytes);
        match SIGNS.iter().find(|sign| !text.contains(*sign)) {
            None => Ok(()),
            Some(sign) => Err(bad_input(format!(
                "{name} is not CS50's tictactoe.py: it has no `{sign}`. Check other Python with `prunecheck.check`, and put `--` before an adapter"
            ))),
        }
    }

    /// The one that the command was installed with, if it came from pip.
    pub fn python() -> OsString {
        let name = if cfg!(windows) { "python.exe" } else { "python3" };
        let beside = std::env::current_exe().map(|itself| itself.with_file_name(name));
        beside.ok().filter(|path| path.is_file()).map_or(name.into(), PathBuf::into_os_string)
    }

    /// What Python is given.
    pub fn arguments(&self, file: &Path) -> [OsString; 5] {
        ["-B".into(), "-c".into(), BOOT.into(), self.0.path().into(), file.into()]
    }

    /// Files are checked side by side, so each has one process.
    pub fn options(given: &Options) -> Options {
        given.but(|Options { rules, run, .. }| {
            (run.cases, run.time) = (run.cases.or(Some(CASES)), run.time.or(Some(TIME)));
            (*rules, run.jobs) = (Some(Model::TicTacToe), Some(1));
        })
    }
}
