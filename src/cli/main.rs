//! The `prunecheck` command: one file a subcommand, and a few that they share.

mod arguments;
mod class;
mod commands;
pub(crate) mod console;
mod course;
mod each;
mod engine;
mod engine_run;
mod given;
mod input;
mod output;
mod own_search;
mod package;
mod program;
mod recorder;
pub(crate) mod shell;
pub(crate) mod signals;
mod solving;
mod status;
mod watch;

use self::{
    arguments::*, class::*, course::*, each::*, engine::*, engine_run::*, given::*, input::*,
    output::*, own_search::*, package::*, program::*, recorder::*, solving::*, status::*, watch::*,
};

use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};
use prunecheck::internal::campaign::STACK_BYTES;

const HELP: &str = "\
Examples:
  prunecheck compare                              check the built-in solvers on every game
  prunecheck compare three-kingdom -- ./solver    test your program
  prunecheck player connect-four -- ./bot         check that a player wins and blocks
  prunecheck uci -- ./engine                      fuzz a chess engine
  prunecheck check tictactoe.py                   check a solution of CS50's tic-tac-toe
  prunecheck check --depth 4 -- node adapter.js   check your own game and search
  prunecheck check --each */ -- python3 glue.py   check each student's folder
  prunecheck gains --depth 4 -- node adapter.js   measure what its techniques gain

Exit status:
  0  all is well
  1  a discrepancy was found
  2  bad usage or bad input
  3  no verdict: too little was compared, the program would not start, or a limit was hit";

/// Shows whether a game-tree solver is right, and what its pruning gains.
#[derive(Parser)]
#[command(version, after_help = HELP)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Compare(Box<commands::CompareCommand>),
    Check(Box<commands::CheckCommand>),
    Player(Box<commands::PlayerCommand>),
    Uci(Box<commands::UciCommand>),
    Solve(commands::SolveCommand),
    Gen(commands::GenerateCommand),
    Validate(commands::ValidateCommand),
    Gains(Box<commands::GainsCommand>),
    Race(commands::RaceCommand),
    Faults(commands::FaultsCommand),
    Suite(commands::SuiteCommand),
    Report(commands::ReportCommand),
    List(commands::ListCommand),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  prunecheck completions bash > ~/.local/share/bash-completion/completions/prunecheck"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

fn run(command: Command) -> CliResult {
    // An unset variable in `-- $SOLVER` must not pass for a test of the solver.
    if std::env::args_os().skip_while(|word| word != "--").count() == 1 {
        return Err(bad_input("no program follows `--`"));
    }
    match command {
        Command::Compare(compare) => compare.execute(),
        Command::Check(check) => check.execute(),
        Command::Player(player) => player.execute(),
        Command::Uci(uci) => uci.execute(),
        Command::Solve(solve) => solve.execute(),
        Command::Gen(generate) => generate.execute(),
        Command::Validate(validate) => validate.execute(),
        Command::Gains(gains) => gains.execute(),
        Command::Race(race) => race.execute(),
        Command::Faults(faults) => faults.execute(),
        Command::Suite(suite) => suite.execute(),
        Command::Report(report) => report.execute(),
        Command::List(list) => list.execute(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "prunecheck", &mut script);
            console::print(&String::from_utf8_lossy(&script)).map(|()| Status::Fine)
        }
    }
}

/// The usual slip is a program without the `--` before it.
fn with_tip(mut error: clap::Error) -> clap::Error {
    if error.kind() == ErrorKind::UnknownArgument
        && std::env::args_os()
            .nth(1)
            .is_some_and(|word| word == "compare" || word == "race" || word == "uci")
        && error.get(ContextKind::InvalidArg).is_some_and(|word| !word.to_string().starts_with('-'))
    {
        let tip = "to test a program, put `--` before it";
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

/// The main thread searches too. On Windows its stack is only 1 MiB, so there another does its work.
fn with_full_stack(work: impl FnOnce() -> CliResult + Send + 'static) -> CliResult {
    if !cfg!(windows) {
        return work();
    }
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
    let thread = thread.map_err(|error| no_verdict(format!("cannot start a thread: {error}")))?;
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| with_tip(error).exit());
    let status = with_full_stack(|| run(cli.command)).unwrap_or_else(|failure| {
        console::error(&failure.message);
        failure.status
    });
    ExitCode::from(status as u8)
}
