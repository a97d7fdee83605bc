//! `prunecheck compare`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use prunecheck::internal::campaign::Campaign;
use prunecheck::internal::cases::{Form, LARGEST};
use prunecheck::internal::contest::{AnyCases, Formed, Mix, Stated};
use prunecheck::internal::core::{Budget, Shard, name_of, parse};
use prunecheck::internal::games::GameId;
use prunecheck::internal::report::{Comparison, ShardNumber};

use crate::{
    CliResult, Given, GivenFile, Goal, Jobs, Name, Output, OutputOptions, ProgramOptions, Recorder,
    bad_input, drawn_from, game_name, generated, named_or_all, seed_or_fresh, shard_suffix, shell,
    signals,
};

/// The default limits on a program's comparison.
pub const PROGRAM_CASES: u64 = 20_000;
pub const PROGRAM_TIME: Duration = Duration::from_secs(10);

/// The cases of a comparison, with all files read.
struct Loaded {
    cases: AnyCases,
    /// How many they are, unless there is no end to them.
    count: Option<u64>,
    /// These three are for the user's own cases, and are otherwise empty.
    stated: Option<Stated>,
    files: Vec<GivenFile>,
    run_ends: Vec<u64>,
}

/// Compare the built-in solver with an unpruned reference, or your program with the built-in solver
#[derive(Args)]
#[command(after_help = "Examples:
  prunecheck compare
  prunecheck compare three-kingdom -- ./solver
  prunecheck compare triangle-war --from failing.in -- python3 solver.py")]
pub struct CompareCommand {
    /// The game [default: every game]
    #[arg(value_parser = game_name())]
    game: Option<GameId>,
    /// Chooses the cases [default: a new one each run, or 0 with --shard]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many cases, over all shards [default: up to 7000 a game, or 20000 within 10s for a program]
    #[arg(long, value_name = "N")]
    cases: Option<u64>,
    /// Stop after this long, such as 30s or 2h. Without --cases, go on until then
    #[arg(long, value_name = "TIME", value_parser = parse::duration)]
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
    #[arg(long, value_name = "K/N", value_parser = parse::shard)]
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

impl CompareCommand {
    pub fn execute(&self) -> CliResult {
        let games = self.games()?;
        self.subject.warn_if_unused();
        let is_generated = self.from.is_none() && !self.exhaustive;
        let seed = if is_generated {
            seed_or_fresh(self.seed, self.shard)
        } else {
            self.seed.unwrap_or(0)
        };
        let jobs = self.jobs.start()?;
        let shard = shard_suffix(self.shard);
        let mut output = self.output.open(format!(
            "compare-{}-seed-{seed}{shard}",
            self.game.map_or("all", GameId::name)
        ))?;
        if is_generated {
            output.announce(&format!("seed {seed}"))?;
        }
        let time = self.time.map(|time| time / games.len() as u32);
        for game in games {
            match self.one_game(game, seed, time, jobs, &mut output) {
                Ok(()) => {}
                Err(failure) if !output.reports.is_empty() => output.fail(failure),
                Err(failure) => return Err(failure),
            }
            if signals::interrupted() {
                return Ok(output.finish_early());
            }
        }
        Ok(output.finish())
    }

    fn one_game(
        &self,
        game: GameId,
        seed: u64,
        time: Option<Duration>,
        jobs: usize,
        output: &mut Output,
    ) -> CliResult<()> {
        self.subject.suit(game)?;
        let clock = signals::budget().ending_in(time.unwrap_or(Duration::MAX));
        // This may wait for standard input, and until then a signal should end the process.
        let Loaded { cases, count, stated, files, run_ends } = self.load(game, seed, clock)?;
        signals::listen();
        let executable = self.has_program().then(|| self.subject.executable());
        let (planned, time, goal) = match (count, self.cases, time.map(|_| clock.time_left())) {
            (Some(count), most, time) => {
                (Some(count.min(most.unwrap_or(count))), time, Goal::Finite)
            }
            (None, None, None) if self.has_program() => {
                (Some(PROGRAM_CASES), Some(PROGRAM_TIME), Goal::Default)
            }
            (None, None, None) => (Some(game.any().about().default_cases), None, Goal::Chosen),
            (None, most, time) => (most, time, Goal::Chosen),
        };
        let (shard, stop) = (self.shard.unwrap_or(Shard::WHOLE), signals::budget());
        let recorder = Recorder {
            game,
            campaign: Campaign { shard, time, stop, ..Campaign::of(planned.unwrap_or(u64::MAX)) },
            goal,
            keep_going: self.keep_going,
            aims_at_limits: count.is_none()
                && self.profile.as_deref().is_none_or(|name| name == LARGEST),
            from: self.from.as_deref(),
            files: &files,
            program: None,
            flags: &self.subject,
            output,
            report: Comparison { planned, ..self.blank_report(game, seed) },
            start: Instant::now(),
        };
        if let Some(executable) = &executable {
            let mut program = self.subject.subject(game, executable);
            program.prefers_simplest = stated.is_none() && !self.keep_going;
            program.given = stated;
            program.run_ends = run_ends.iter().map(|&end| shard.share_of(end)).collect();
            if self.profile.is_some() {
                program.persist();
            }
            let recorder = Recorder { program: Some(&program), ..recorder };
            recorder.run(jobs, &Formed(&*cases, program.form), &program);
        } else {
            let subject = if self.exhaustive { game.exhaustive() } else { game.built_in(stated) };
            recorder.run(jobs, &*cases, &*subject);
        }
        Ok(())
    }

    fn has_program(&self) -> bool {
        !self.subject.program.is_empty()
    }

    fn load(&self, game: GameId, seed: u64, clock: Budget) -> CliResult<Loaded> {
        let (count, cases) = if let Some(path) = &self.from {
            let given = Given::at(game, path, clock)?;
            self.subject.refuse_other_forms(&given.cases, path)?;
            let (count, run_ends) = (Some(given.cases.count()), given.run_ends());
            let Given { cases, stated, files } = given;
            return Ok(Loaded {
                cases: Box::new(cases),
                count,
                stated: Some(stated),
                files,
                run_ends,
            });
        } else if self.exhaustive {
            let too_many =
                || bad_input(format!("{} has too many positions for --exhaustive", game.name()));
            let (count, cases) = game.any().universe().ok_or_else(too_many)?;
            (Some(count), cases)
        } else {
            let usual = if self.has_program() { Mix::ForProgram } else { Mix::ForBuiltIn };
            (None, generated(game, seed, self.profile.as_deref().map_or(usual, Mix::Profile))?)
        };
        Ok(Loaded { cases, count, stated: None, files: Vec::new(), run_ends: Vec::new() })
    }

    /// What is known before the first case.
    fn blank_report(&self, game: GameId, seed: u64) -> Comparison {
        let (form, drawn) = (self.subject.form(), drawn_from(seed, self.profile.as_deref()));
        Comparison {
            game: game.name().to_owned(),
            subject: match &self.subject.program[..] {
                [] => "the built-in alpha-beta".to_owned(),
                words => shell::command_line(words),
            },
            name: self.name.name.clone(),
            source: match &self.from {
                Some(path) => format!("from {}", name_of(path)),
                None if self.exhaustive => "every position".to_owned(),
                None if form == Form::default() => drawn,
                None => format!("{drawn}, with {form}"),
            },
            seed,
            shard: self.shard.map(ShardNumber::from),
            ..Comparison::default()
        }
    }

    /// The game that was named, or else all those that have the cases asked for.
    fn games(&self) -> CliResult<Vec<GameId>> {
        let mut games = named_or_all(self.game);
        if self.game.is_none() {
            let in_folder = |game: &GameId| {
                self.from.as_ref().is_none_or(|folder| folder.join(game.name()).is_dir())
            };
            let has_profile = |game: &GameId| {
                self.profile
                    .as_deref()
                    .is_none_or(|name| generated(*game, 0, Mix::Profile(name)).is_ok())
            };
            games.retain(|game| in_folder(game) && has_profile(game));
            if games.is_empty() && self.profile.is_some() {
                return Err(bad_input("no game has that profile; `prunecheck list` shows them"));
            } else if games.is_empty() || self.has_program() {
                return Err(bad_input("name the game, as in `prunecheck compare three-kingdom …`"));
            }
        }
        Ok(games)
    }
}
