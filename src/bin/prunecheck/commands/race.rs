//! `prunecheck race`

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use prunecheck::cases::HARD;
use prunecheck::registry::{GameId, Registered};
use prunecheck::runs::{Outcome, RaceRun, bad_input};

use crate::console::Terminal;
use crate::options::{Name, OutputOptions};
use crate::program::ProgramOptions;
use crate::{options, signals};

/// Time your program beside the built-in solver, and find the cases that it is slowest on
#[derive(Args)]
#[command(after_help = "Example:\n  prunecheck race three-kingdom --timeout 1s -- ./solver")]
pub struct Race {
    /// The game
    #[arg(value_parser = options::game())]
    pub game: GameId,
    /// The cases, or - for standard input [default: generated ones, at every depth]
    file: Option<PathBuf>,
    /// Chooses the generated cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many cases to generate. Each is also run at every smaller depth
    #[arg(long, value_name = "N", default_value_t = 5, conflicts_with = "file", value_parser = clap::value_parser!(u64).range(1..=10_000))]
    cases: u64,
    /// The kind of case to generate; `prunecheck list` shows them
    #[arg(long, value_name = "NAME", default_value = HARD, conflicts_with = "file")]
    profile: String,
    /// Stop after this long
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = options::duration)]
    time: Duration,
    #[command(flatten)]
    name: Name,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    subject: ProgramOptions,
}

impl Race {
    pub fn execute<P: Registered>(&self) -> Outcome {
        let no_program = || bad_input("name the program after `--`, as in `-- ./solver`");
        let run = RaceRun {
            program: self.subject.setup::<P>()?.ok_or_else(no_program)?,
            name: self.name.name.clone(),
            file: self.file.as_deref(),
            seed: self.seed,
            profile: &self.profile,
            cases: self.cases,
            clock: signals::budget().ending_in(self.time),
            stop: signals::budget(),
            replay: &|path| self.subject.replay(P::NAME, path),
        };
        let cases = run.load::<P>(&Terminal)?;
        let mut output = self.output.open(format!("race-{}", P::NAME))?;
        signals::listen();
        run.run(&cases, &mut output)?;
        Ok(output.finish())
    }
}
