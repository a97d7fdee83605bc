//! The arguments that `compare` and `race` share for a user's contest program.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use clap::{Args, ValueEnum};
use prunecheck::internal::cases::Form;
use prunecheck::internal::contest::program::Program;
use prunecheck::internal::contest::{About, Packed};
use prunecheck::internal::core::{Score, name_of, parse};
use prunecheck::internal::games::GameId;
use prunecheck::internal::games::tree::MAX_SCORE;
use prunecheck::internal::process::{Executable, Reaper};

use crate::{CliResult, bad_input, console, shell, signals};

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
    pub fn is_blocks(self, game: GameId) -> CliResult<bool> {
        if self == Self::Blocks && !game.any().about().has_blocks {
            return Err(bad_input(format!("{} has no block format", game.name())));
        }
        Ok(self == Self::Blocks)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Testing a program")]
pub struct ProgramOptions {
    /// The time limit for one run of the program [default: 2s]
    #[arg(long, value_name = "TIME", value_parser = parse::duration)]
    timeout: Option<Duration>,
    /// The most memory that the program may hold, such as 256M. A bare number is MiB. Linux only
    #[arg(long, value_name = "SIZE", value_parser = parse::memory, requires = "program")]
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
    pub fn form(&self) -> Form {
        Form { alternating: self.alternating, scores: self.scores, weak: self.weak }
    }

    /// The other flags of a program are refused without one. `--timeout` only gets a warning, since
    /// scripts may rely on its being accepted.
    pub fn warn_if_unused(&self) {
        if self.program.is_empty() && self.timeout.is_some() {
            console::warning(
                "--timeout is for a program, and none is named after `--`. Only the built-in solver is tested",
            );
        }
    }

    /// Refuses an option that is for another game.
    pub fn suit(&self, game: GameId) -> CliResult<()> {
        let form = self.form();
        let About { name, has_forms, has_weak_form, .. } = game.any().about();
        if !has_forms && form.shape() != Form::default() {
            return Err(bad_input(format!("{} is for tree, and not for {name}", form.shape())));
        } else if !has_weak_form && form.weak {
            return Err(bad_input(format!("--weak is for connect-four, and not for {name}")));
        }
        self.format.is_blocks(game).map(drop)
    }

    /// The user's own cases are sent as they are, so they must have the form already.
    pub fn refuse_other_forms(&self, cases: &Packed, path: &Path) -> CliResult<()> {
        let form = self.form().shape();
        let mut cases = cases.iter().take_while(|_| form != Form::default());
        cases.position(|case| case.within(form) != case).map_or(Ok(()), |place| {
            Err(bad_input(format!(
                "case {} of {} does not keep to {form}",
                place + 1,
                name_of(path)
            )))
        })
    }

    pub fn executable(&self) -> Executable {
        executable(self.program.clone(), self.memory)
    }

    pub fn subject<'a>(&self, game: GameId, executable: &'a Executable) -> Program<'a> {
        let mut program =
            Program::new(game.any(), executable, self.timeout.unwrap_or(DEFAULT_TIMEOUT));
        (program.form, program.exact) = (self.form(), self.exact);
        program.blocks = self.format == FileLayout::Blocks;
        self.memory.inspect(|&bytes| program.fit_to_memory(bytes));
        program
    }

    /// The command that runs the cases at `path` again.
    pub fn replay(&self, game: &str, path: &Path) -> String {
        let mut words =
            vec![shell::own_name(), "compare".into(), game.into(), "--from".into(), path.into()];
        if !self.program.is_empty() {
            words.extend(
                [shell::typed_flags::<Self>(&[]), vec!["--".into()], self.program.clone()].concat(),
            );
        }
        shell::command_line(words)
    }
}

/// A program that a signal stops.
pub fn executable(words: Vec<OsString>, memory: Option<u64>) -> Executable {
    Executable {
        words,
        folder: None,
        memory,
        stop: signals::budget(),
        reaper: Arc::new(Reaper::start()),
    }
}
