//! `prunecheck compare`

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use prunecheck::builtin::{BuiltIn, Exhaustive};
use prunecheck::campaign::{Campaign, Shard};
use prunecheck::cases::{Generator, LARGEST};
use prunecheck::contest::program::Reaper;
use prunecheck::contest::{Problem, Source};
use prunecheck::registry::{GameId, Registered};
use prunecheck::report::{Comparison, ShardNumber};
use prunecheck::runs::{
    Console, Extent, Given, Outcome, Output, PROGRAM_CASES, PROGRAM_TIME, Recorder, Status,
    bad_input, name_of,
};
use prunecheck::with_game;

use crate::console::Terminal;
use crate::options::{self, Jobs, Name, OutputOptions};
use crate::signals;
use crate::subject::ProgramOptions;

/// Compare the tuned solver with an unpruned reference, or your program with the tuned solver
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
    /// Take every Nth case, from the Kth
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
        // Shards must share their seed, or they would overlap and could not be merged.
        let seed = self.seed.unwrap_or_else(|| {
            if generated && self.shard.is_none() { options::fresh_seed() } else { 0 }
        });
        let jobs = self.jobs.start()?;
        let shard = options::shard_suffix(self.shard);
        let mut output = self.output.open(format!(
            "compare-{}-seed-{seed}{shard}",
            self.game.map_or("all", GameId::name)
        ))?;
        if generated {
            output.announce(&format!("seed {seed}"))?;
        }
        let mut status = Status::Fine;
        for &game in &games {
            let time = self.time.map(|time| time / games.len() as u32);
            let one = OneGame { options: self, seed, time, jobs };
            match with_game!(game, P => one.run::<P>(&mut output)) {
                Ok(more) => status = status.and(more),
                Err(failure) if output.reports.is_empty() => return Err(failure),
                Err(failure) => {
                    Terminal.error(&failure.message);
                    status = status.and(failure.status);
                }
            }
            if signals::interrupted() {
                return output.finish(status.and(Status::NoVerdict));
            }
        }
        output.finish(status)
    }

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

struct OneGame<'a> {
    options: &'a Compare,
    seed: u64,
    time: Option<Duration>,
    jobs: usize,
}

impl OneGame<'_> {
    fn run<P: Registered>(mut self, output: &mut Output) -> Outcome {
        let (options, shard) = (self.options, self.shard());
        let (source, given, files, run_ends) = if let Some(path) = &options.from {
            let budget = signals::budget().ending_in(self.time.unwrap_or(Duration::MAX));
            let given = Given::<P>::at(path, budget, &Terminal)?;
            options.subject.refuse_other_forms(&given.cases, path)?;
            let run_ends = given.run_ends().into_iter().map(|end| shard.share_of(end)).collect();
            self.time = self.time.map(|_| budget.time_left());
            (Source::Given(given.cases), Some(given.stated), given.files, run_ends)
        } else {
            (self.drawn()?, None, Vec::new(), Vec::new())
        };
        let has_program = !options.subject.program.is_empty();
        let (planned, time, extent) = match (source.count(), options.cases, self.time) {
            (Some(count), most, time) => {
                (Some(count.min(most.unwrap_or(count))), time, Extent::Finite)
            }
            (None, None, None) if has_program => {
                (Some(PROGRAM_CASES), Some(PROGRAM_TIME), Extent::Default)
            }
            (None, None, None) => (Some(P::DEFAULT_CASES), None, Extent::Chosen),
            (None, most, time) => (most, time, Extent::Chosen),
        };
        let recorder = Recorder {
            campaign: Campaign {
                shard,
                time,
                stop: signals::budget(),
                ..Campaign::of(planned.unwrap_or(u64::MAX))
            },
            jobs: self.jobs,
            extent,
            keep_going: options.keep_going,
            aims_at_limits: source.count().is_none()
                && options.profile.as_deref().is_none_or(|name| name == LARGEST),
            from: options.from.as_deref(),
            files: &files,
            replay: &|path| options.subject.replay(P::NAME, path),
            output,
            report: Comparison {
                game: P::NAME.to_owned(),
                subject: if has_program {
                    options.subject.command_line()
                } else {
                    "the built-in alpha-beta".to_owned()
                },
                name: options.name.name.clone(),
                source: self.origin(),
                seed: self.seed,
                planned,
                shard: options
                    .shard
                    .map(|shard| ShardNumber { number: shard.index + 1, of: shard.count }),
                ..Comparison::default()
            },
        };

        signals::listen();
        if options.exhaustive {
            return Ok(recorder.built_in(&source, &Exhaustive::<P>::default()));
        } else if !has_program {
            return Ok(recorder.built_in(&source, &BuiltIn { given }));
        }
        let reaper = Reaper::start();
        let mut program = options.subject.subject::<P>(&reaper)?;
        program.prefers_simplest = given.is_none() && !options.keep_going;
        (program.given, program.run_ends) = (given, run_ends);
        if options.profile.is_some() {
            program.persist();
        }
        Ok(recorder.program(&source, &program))
    }

    fn shard(&self) -> Shard {
        self.options.shard.unwrap_or(Shard::WHOLE)
    }

    /// The cases, where the user brings none.
    fn drawn<P: Problem>(&self) -> Outcome<Source<P>> {
        let too_many =
            || bad_input(format_args!("{} has too many positions for --exhaustive", P::NAME));
        Ok(match self.options.profile.as_deref() {
            _ if self.options.exhaustive => Source::Universe(P::UNIVERSE.ok_or_else(too_many)?),
            None if self.options.subject.program.is_empty() => Source::for_built_in(self.seed),
            None => Source::for_program(self.seed),
            profile => Source::Generated(options::generator(self.seed, profile)?),
        })
    }

    fn origin(&self) -> String {
        let form = self.options.subject.form().to_string();
        let form = if form.is_empty() { form } else { format!(", with {form}") };
        match (&self.options.from, &self.options.profile) {
            (Some(path), _) => format!("from {}", name_of(path)),
            _ if self.options.exhaustive => "every position".to_owned(),
            (_, Some(name)) => format!("seed {}, profile {name}{form}", self.seed),
            (_, None) => format!("seed {}, the default mix{form}", self.seed),
        }
    }
}
