//! The arguments that `compare` and `race` share for a user's contest program.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use clap::{Args, ValueEnum};
use prunecheck::Score;
use prunecheck::cases::Form;
use prunecheck::contest::Problem;
use prunecheck::games::tree::MAX_SCORE;
use prunecheck::runs::{Console, Outcome, ProgramSetup, bad_input};

use crate::console::Terminal;
use crate::{options, shell};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum FileLayout {
    /// One run of cases
    Plain,
    /// Triangle War in blocks, as on ZOJ
    Blocks,
}

impl FileLayout {
    /// Whether this is the block format, which a game must have.
    pub fn is_blocks<P: Problem>(self) -> Outcome<bool> {
        if self == Self::Blocks && !P::HAS_BLOCKS {
            return Err(bad_input(format_args!("{} has no block format", P::NAME)));
        }
        Ok(self == Self::Blocks)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Testing a program")]
pub struct ProgramOptions {
    /// The time limit for one run of the program [default: 2s]
    #[arg(long, value_name = "TIME", value_parser = options::duration)]
    timeout: Option<Duration>,
    /// The most memory that the program may hold, such as 256M. A bare number is MiB. Linux only
    #[arg(long, value_name = "SIZE", value_parser = options::memory, requires = "program")]
    memory: Option<u64>,
    /// Compare the output byte for byte, and not token by token
    #[arg(long, requires = "program")]
    exact: bool,
    /// The layout of the program's input
    #[arg(long, default_value = "plain", requires = "program")]
    format: FileLayout,
    /// For tree: send only cases in which max moves first, and the sides take turns
    #[arg(long, requires = "program")]
    alternating: bool,
    /// For tree: send only scores in this range, such as --scores=-999..999
    #[arg(long, value_name = "LO..HI", value_parser = scores, allow_hyphen_values = true, requires = "program")]
    scores: Option<(Score, Score)>,
    /// For connect-four: compare only the sign of each score
    #[arg(long, requires = "program")]
    weak: bool,
    /// The program and its arguments, run with no shell and no sandbox
    #[arg(last = true, value_name = "PROGRAM")]
    pub program: Vec<OsString>,
}

fn scores(text: &str) -> Result<(Score, Score), String> {
    let end =
        |text: &str| text.trim().parse().ok().filter(|end| (-MAX_SCORE..=MAX_SCORE).contains(end));
    let range = text.split_once("..").and_then(|(least, most)| end(least).zip(end(most)));
    // With one score, every search would be right.
    range.filter(|(least, most)| least < most).ok_or_else(|| {
        format!("write two whole numbers within ±{MAX_SCORE}, the lower first, such as -999..999")
    })
}

impl ProgramOptions {
    fn form(&self) -> Form {
        Form { alternating: self.alternating, scores: self.scores, weak: self.weak }
    }

    /// The other flags of a program are refused without one. `--timeout` only gets a warning, since
    /// scripts may rely on its being accepted.
    pub fn warn_if_unused(&self) {
        if self.program.is_empty() && self.timeout.is_some() {
            Terminal.warning(
                "--timeout is for a program, and none is named after `--`. Only the built-in solver is tested",
            );
        }
    }

    /// The program, if one is named. It is refused if an option is for another game.
    pub fn setup<P: Problem>(&self) -> Outcome<Option<ProgramSetup>> {
        let Some((program, arguments)) = self.program.split_first() else { return Ok(None) };
        let (form, game) = (self.form(), P::NAME);
        if !P::HAS_FORMS && form.shape() != Form::default() {
            return Err(bad_input(format_args!(
                "{} is for tree, and not for {game}",
                form.shape()
            )));
        } else if !P::HAS_WEAK_FORM && form.weak {
            return Err(bad_input(format_args!("--weak is for connect-four, and not for {game}")));
        }
        Ok(Some(ProgramSetup {
            program: program.clone(),
            arguments: arguments.to_vec(),
            command_line: shell::command_line(&self.program),
            timeout: self.timeout.unwrap_or(DEFAULT_TIMEOUT),
            memory: self.memory,
            exact: self.exact,
            blocks: self.format.is_blocks::<P>()?,
            form,
        }))
    }

    /// The command that runs the cases at `path` again.
    pub fn replay(&self, game: &str, path: &Path) -> String {
        let mut words =
            vec![shell::own_name(), "compare".into(), game.into(), "--from".into(), path.into()];
        if !self.program.is_empty() {
            let flags = [
                self.timeout.map(|timeout| format!("--timeout {}", timeout.as_secs_f64())),
                self.memory.map(|bytes| format!("--memory {bytes}B")),
                self.exact.then(|| "--exact".to_owned()),
                (self.format == FileLayout::Blocks).then(|| "--format blocks".to_owned()),
                Some(self.form().to_string()).filter(|flags| !flags.is_empty()),
            ];
            words.extend(
                flags.iter().flatten().flat_map(|flag| flag.split(' ')).map(OsString::from),
            );
            words.push("--".into());
            words.extend_from_slice(&self.program);
        }
        shell::command_line(words)
    }
}
