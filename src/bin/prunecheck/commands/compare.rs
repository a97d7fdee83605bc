//! `prunecheck compare`

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use prunecheck::campaign::Shard;
use prunecheck::cases::Generator;
use prunecheck::registry::{GameId, Registered};
use prunecheck::runs::{CompareRun, Outcome, Output, Selection, Status, bad_input};
use prunecheck::with_game;

use crate::console::Terminal;
use crate::options::{self, Jobs, Name, OutputOptions};
use crate::program::ProgramOptions;
use crate::signals;

/// Compare the built-in solver with an unpruned reference, or your program with the built-in solver
#[derive(Args)]
#[command(after_help = "Examples:
  prunecheck compare
  prunecheck compare three-kingdom -- ./solver
  prunecheck compare triangle-war --from failing.in -- python3 solver.py")]
pub struct Compare {
    /// The game [default: every game]
    #[arg(value_parser = options::game())]
    game: Option<GameId>,
    /// Chooses the cases [default: a new one each run, or 0 with --shard]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many cases, over all shards [default: up to 7000 a game, or 20000 within 10s for a program]
    #[arg(long, value_name = "N")]
    cases: Option<u64>,
    /// Stop after this long, such as 30s or 2h. Without --cases, go on until then
    #[arg(long, value_name = "TIME", value_parser = options::duration)]
    time: Option<Duration>,
    /// One kind of case; `prunecheck list` shows them [default: a mix]
    #[arg(long, value_name = "NAME", conflicts_with_all = ["from", "exhaustive"])]
    profile: Option<String>,
    /// Take the cases from a file or a folder of .in files, and check any .ans or .out beside them
    #[arg(long, value_name = "PATH", conflicts_with = "exhaustive")]
    from: Option<PathBuf>,
    /// Check every position of a small game: all 262,144 edge sets of triangle-war
    #[arg(long, requires = "game", conflicts_with = "program")]
    exhaustive: bool,
    /// Do part K of a run that is split into N parts, such as 2/8
    #[arg(long, value_name = "K/N", value_parser = options::shard)]
    shard: Option<Shard>,
    /// Collect distinct findings, and do not stop at the first
    #[arg(long)]
    keep_going: bool,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    name: Name,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    subject: ProgramOptions,
}

impl Compare {
    pub fn execute(&self) -> Outcome {
        // An unset variable in `-- $SOLVER` must not pass for a test of the solver.
        if self.subject.program.is_empty() && std::env::args_os().any(|word| word == "--") {
            return Err(bad_input("no program follows `--`"));
        }
        let games = self.games()?;
        self.subject.warn_if_unused();
        let generated = self.from.is_none() && !self.exhaustive;
        let seed =
            if generated { options::seed(self.seed, self.shard) } else { self.seed.unwrap_or(0) };
        let jobs = self.jobs.start()?;
        let shard = options::shard_suffix(self.shard);
        let mut output = self.output.open(format!(
            "compare-{}-seed-{seed}{shard}",
            self.game.map_or("all", GameId::name)
        ))?;
        if generated {
            output.announce(&format!("seed {seed}"))?;
        }
        let time = self.time.map(|time| time / games.len() as u32);
        for game in games {
            match with_game!(game, P => self.one_game::<P>(seed, time, jobs, &mut output)) {
                Ok(()) => {}
                Err(failure) if output.has_reports() => output.fail(failure),
                Err(failure) => return Err(failure),
            }
            if signals::interrupted() {
                return Ok(output.finish().and(Status::NoVerdict));
            }
        }
        Ok(output.finish())
    }

    fn one_game<P: Registered>(
        &self,
        seed: u64,
        time: Option<Duration>,
        jobs: usize,
        output: &mut Output,
    ) -> Outcome<()> {
        let run = CompareRun {
            program: self.subject.setup::<P>()?,
            selection: match (&self.from, &self.profile) {
                (Some(path), _) => Selection::From(path),
                (None, Some(name)) => Selection::Profile(name),
                (None, None) if self.exhaustive => Selection::Exhaustive,
                (None, None) => Selection::Mix,
            },
            seed,
            cases: self.cases,
            time,
            shard: self.shard,
            jobs,
            keep_going: self.keep_going,
            name: self.name.name.clone(),
            stop: signals::budget(),
            replay: &|path| self.subject.replay(P::NAME, path),
        };
        let loaded = run.load::<P>(&Terminal)?;
        signals::listen();
        run.run(loaded, output);
        Ok(())
    }

    /// The game that was named, or else all those that have the cases asked for.
    fn games(&self) -> Outcome<Vec<GameId>> {
        let mut games = options::games(self.game);
        if self.game.is_none() {
            let in_folder = |game: &GameId| {
                self.from.as_ref().is_none_or(|folder| folder.join(game.name()).is_dir())
            };
            let has_profile = |game: &GameId| {
                self.profile.as_deref().is_none_or(
                    |name| with_game!(game, P => Generator::<P>::of_profile(0, name).is_some()),
                )
            };
            games.retain(|game| in_folder(game) && has_profile(game));
            if games.is_empty() && self.profile.is_some() {
                return Err(bad_input("no game has that profile; `prunecheck list` shows them"));
            } else if games.is_empty() || !self.subject.program.is_empty() {
                return Err(bad_input("name the game, as in `prunecheck compare three-kingdom …`"));
            }
        }
        Ok(games)
    }
}
