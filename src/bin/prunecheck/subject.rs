//! The user's program: its options, and how its findings are saved and replayed.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use bytesize::ByteSize;
use clap::{Args, ValueEnum};
use prunecheck::Score;
use prunecheck::cases::Form;
use prunecheck::contest::program::{Command, Program, Reaper};
use prunecheck::contest::{Packed, Problem};
use prunecheck::games::tree::MAX_SCORE;
use prunecheck::runs::{Outcome, bad_input, name_of};

use crate::{console, options, shell, signals};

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
    #[arg(long, value_name = "SIZE", value_parser = memory, requires = "program")]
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

/// Judges count in powers of two, so `M` and `MB` both mean MiB.
pub fn memory(text: &str) -> Result<u64, String> {
    let size = match text.to_uppercase().trim_end_matches("IB").trim_end_matches('B') {
        number if number.ends_with(['K', 'M', 'G']) => format!("{number}iB"),
        _ if text.ends_with(|c: char| c.is_ascii_digit()) => format!("{text}MiB"),
        _ => text.to_owned(),
    };
    match size.parse::<ByteSize>() {
        _ if !Reaper::SEES_MEMORY => Err("memory can be measured on Linux only".to_owned()),
        Ok(ByteSize(bytes @ 1..)) => Ok(bytes),
        _ => Err("write a size like 64M or 1G".to_owned()),
    }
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

    /// The part of the form that limits what the cases are.
    fn shape(&self) -> Form {
        Form { weak: false, ..self.form() }
    }

    fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(DEFAULT_TIMEOUT)
    }

    /// The user's own cases are sent as they are, so they must have the form already.
    pub fn refuse_other_forms<P: Problem>(&self, cases: &Packed<P>, path: &Path) -> Outcome<()> {
        let form = self.shape();
        let is_other = |&place: &usize| cases.get(place).within(form) != cases.get(place);
        match (0..cases.len()).take_while(|_| form != Form::default()).find(is_other) {
            Some(place) => Err(bad_input(format_args!(
                "case {} of {} does not keep to {form}",
                place + 1,
                name_of(path)
            ))),
            None => Ok(()),
        }
    }

    pub fn command_line(&self) -> String {
        shell::command_line(&self.program)
    }

    /// The other flags of a program are refused without one. This one has always been accepted.
    pub fn warn_if_unused(&self) {
        if self.program.is_empty() && self.timeout.is_some() {
            console::warning(
                "--timeout is for a program, and none is named after `--`. Only the built-in solver is tested",
            );
        }
    }

    pub fn subject<'a, P: Problem>(&self, reaper: &'a Reaper) -> Outcome<Program<P, Command<'a>>> {
        let Some((program, arguments)) = self.program.split_first() else {
            return Err(bad_input("name the program after `--`, as in `-- ./solver`"));
        };
        let command = Command {
            program: program.clone(),
            arguments: arguments.to_vec(),
            memory: self.memory,
            stop: signals::budget(),
            reaper,
        };
        if !P::HAS_FORMS && self.shape() != Form::default() {
            return Err(bad_input(format_args!(
                "{} is for tree, and not for {}",
                self.shape(),
                P::NAME
            )));
        } else if !P::HAS_WEAK_FORM && self.weak {
            return Err(bad_input(format_args!(
                "--weak is for connect-four, and not for {}",
                P::NAME
            )));
        }
        let mut subject = Program::new(command, self.timeout());
        subject.form = self.form();
        self.memory.into_iter().for_each(|bytes| subject.fit_to_memory(bytes));
        (subject.blocks, subject.exact) = (self.format.is_blocks::<P>()?, self.exact);
        Ok(subject)
    }

    /// The command that runs the cases at `path` again.
    pub fn replay(&self, game: &str, path: &Path) -> String {
        let itself = std::env::args_os().next().unwrap_or_else(|| "prunecheck".into());
        let mut words = vec![itself, "compare".into(), game.into(), "--from".into(), path.into()];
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

#[cfg(all(test, target_os = "linux"))]
mod tests {
    #[test]
    fn sizes_are_in_powers_of_two() {
        for size in ["64", "64M", "64mb", "64MiB", "65536k", "67108864B"] {
            assert_eq!(super::memory(size), Ok(64 << 20), "{size}");
        }
        assert!(super::memory("0").is_err() && super::memory("lots").is_err());
    }
}
