//! What `uci` and `gains uci` share: starting an engine, reading a file, and saving a finding.

use std::ffi::OsString;
use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use clap::Args;
use prunecheck::internal::core::{Finding, Reason, parse};
use prunecheck::internal::process::Executable;
use prunecheck::internal::text::decode;
use prunecheck::internal::uci::{Launcher, Setting};

use crate::{CliResult, Input, Output, bad_input, executable, shell};

#[derive(Args)]
pub struct EngineOptions {
    /// Set one of the engine's options, such as Hash=64. It may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE")]
    pub settings: Vec<Setting>,
    /// How long to wait for an answer [default: 5s, or more for a slow engine; 60s in gains]
    #[arg(long, value_name = "TIME", value_parser = parse::duration)]
    timeout: Option<Duration>,
    /// The engine and its arguments, run with no shell and no sandbox
    #[arg(last = true, required = true, value_name = "ENGINE")]
    pub words: Vec<OsString>,
}

impl EngineOptions {
    pub fn launcher(&self) -> Launcher {
        let executable = executable(self.words.clone(), None);
        Launcher { executable, settings: self.settings.clone(), timeout: self.timeout }
    }
}

/// Starts the engine once, to learn its name and to have its settings as it spells them.
/// The outer error is about a setting.
pub fn introduce(launcher: &mut Launcher) -> CliResult<Result<String, Reason>> {
    let settings = std::mem::take(&mut launcher.settings);
    let engine = match launcher.start() {
        Ok(engine) => engine,
        Err(why) => return Ok(Err(why)),
    };
    let suited = settings.iter().map(|setting| setting.among(&engine.offers));
    launcher.settings = suited.collect::<Result<_, _>>().map_err(bad_input)?;
    Ok(Ok(engine.name.clone()))
}

/// The same settings for another program. There can be only one supervisor.
pub fn with_program(launcher: &Launcher, words: &[OsString]) -> CliResult<Launcher> {
    if words.is_empty() {
        return Err(bad_input("no engine follows one `--`"));
    }
    let executable = Executable { words: words.to_vec(), ..launcher.executable.clone() };
    Ok(Launcher { executable, ..launcher.clone() })
}

/// Saves a finding's transcript, and says in it how to run that again.
pub fn save_transcript(output: &mut Output, finding: &mut Finding, launcher: &Launcher) {
    let label = format!("uci-{}", finding.failure.verdict);
    if let Some(path) = output.save_case(&label, &finding.input, None) {
        let mut words =
            vec![shell::own_name(), "uci".into(), "--replay".into(), path.clone().into()];
        words.extend(
            launcher
                .timeout
                .into_iter()
                .flat_map(|time| ["--timeout".into(), format!("{}ms", time.as_millis()).into()]),
        );
        words.push("--".into());
        finding.replay = Some(shell::command_line(words.iter().chain(&launcher.executable.words)));
        finding.file = Some(path.to_string_lossy().into_owned());
    }
}

/// Reads a transcript or a list of positions. The error names the file.
pub fn read_with<T, E: Display>(path: &Path, read: fn(&str) -> Result<T, E>) -> CliResult<T> {
    let mut input = Input::open(Some(path))?;
    read(&decode(&input.bytes()?)).map_err(|why| bad_input(format!("{}: {why}", input.name)))
}
