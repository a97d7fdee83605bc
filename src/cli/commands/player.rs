//! `prunecheck player`

use std::time::Duration;

use clap::{Arg, Args};
use prunecheck::internal::boards::BuiltIn;
use prunecheck::internal::core::{ENDLESS_CASES, Model, Options, RunOptions, parse};
use prunecheck::internal::judge::Progress;
use prunecheck::internal::remote::{Session, caller};
use prunecheck::internal::report::Names;

use crate::{
    CliResult, Each, Jobs, OutputOptions, OwnSearch, bad_input, console, seed_or_fresh,
    send_verdict, shell, signals, tell_caller,
};

/// Those of a search's options that a player has too, each with its help.
const OPTIONS: [(&str, &str); 9] = [
    (
        "depth",
        "It should see every win and loss within so many moves of both sides [default: 2, or all of tic-tac-toe]",
    ),
    ("side", "Ask only where this side moves"),
    ("fastest", "Fail a slower win or a quicker loss than there need be"),
    ("size", "The board, such as 6x7 for 6 rows and 7 columns"),
    ("in-a-row", "The stones in a row that win"),
    ("replay", "Ask only the position of one finding again. The finding prints this code"),
    ("budget", "The most nodes for the proof that a move is wrong"),
    ("timeout", "A move that takes longer than this fails [default: only a hang]"),
    ("memory", "The most memory that the program may hold, such as 256M. Linux only"),
];
const FOR_PYTHON: [&str; 2] = ["fix-time", "save-to"];

/// Check that a program takes the win, stops the loss and moves legally
#[derive(Args)]
#[command(mut_args = for_a_player, after_help = "\
The program reads a line such as `X.O/.X./... O moves 0,0 0,2 1,1`, prints a line such as
`@prunecheck 2 2`, flushes, and reads the next.

Examples:
  prunecheck player connect-four --depth 4 --side second -- java Glue.java
  prunecheck player gomoku --size 19x19 -- node glue.js
  prunecheck player othello --each submissions/* -- python3 glue.py")]
pub struct PlayerCommand {
    /// The game that it plays
    game: Model,
    /// Chooses the positions [default: a new one each run]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many positions [default: 1000 within about 10s, or up to 6m if a pass needs it]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..ENDLESS_CASES))]
    cases: Option<u64>,
    /// Stop after this long, such as 30s or 2h. Without --cases, it is checked until then
    #[arg(long, value_name = "TIME", value_parser = parse::duration)]
    time: Option<Duration>,
    #[command(flatten)]
    each: Each,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    own: OwnSearch,
}

/// Hides the options that only a search has.
fn for_a_player(flag: Arg) -> Arg {
    let of_searches = Options::augment_args(clap::Command::default());
    match OPTIONS.iter().find(|(name, _)| flag.get_long() == Some(name)) {
        Some((_, help)) => flag.help(help).help_heading("Your player"),
        None if flag.get_id() == "adapter" => {
            let help = "The program and its arguments, run with no shell and no sandbox";
            flag.value_name("PROGRAM").help(help).help_heading(None)
        }
        None if of_searches.get_arguments().any(|any| any.get_id() == flag.get_id()) => {
            flag.hide(true)
        }
        None => flag,
    }
}

impl PlayerCommand {
    pub fn execute(&self) -> CliResult {
        let known = Vec::from_iter(OPTIONS.iter().map(|option| option.0).chain(FOR_PYTHON));
        if let Some(flag) = shell::typed_flags::<Options>(&known).first() {
            return Err(bad_input(format!("a player has no {}", flag.display())));
        }
        let (seed, cases, time) = (seed_or_fresh(self.seed, None), self.cases, self.time);
        let mut options =
            self.own.options(RunOptions { seed, cases, time, ..RunOptions::default() })?;
        options.rules = Some(self.game);
        let game = self.game.name();
        if self.game != Model::Other {
            BuiltIn::new(self.game, &options).map_err(bad_input)?;
        }
        if let Some(subject) = &self.own.serve {
            let session =
                Session::player(caller(), &options, Names { game, subject }, &tell_caller);
            return send_verdict(session, &options);
        } else if self.own.adapter.is_empty() {
            return Err(bad_input("name the program after `--`"));
        }
        let mut output = self.output.open(format!("player-{game}-seed-{seed}"))?;
        output.announce(&format!("seed {seed}"))?;
        signals::listen();
        let subject = &shell::command_line(&self.own.adapter);
        let check = |connect, options: &Options, progress: Progress| {
            Session::player(connect, options, Names { game, subject }, progress)
        };
        if self.each.is_given() {
            self.jobs.start()?;
            self.each.check(&self.own, &["player", game], &options, &mut output, &check)?;
        } else {
            let session = check(self.own.connect(), &options, &console::activity);
            output.add(self.own.report(session, &["player", game], Vec::new()));
        }
        Ok(output.finish())
    }
}
