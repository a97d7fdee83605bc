//! `prunecheck compare`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use prunecheck::Budget;
use prunecheck::faults::{Diagnosis, Fault, diagnose};
use prunecheck::harness::{BuiltIn, Campaign, Exhaustive, Finding, Oracle, Shard, Subject};
use prunecheck::problem::{Generator, Layout, Problem};
use prunecheck::program::Janitor;
use prunecheck::registry::{ForGame, GameId};
use prunecheck::report::{Comparison, ShardNumber, explain};

use crate::clerk::{Clerk, Study};
use crate::exit::{Outcome, Status, bad_input};
use crate::input::{cases_at, name_of};
use crate::options::{self, Jobs};
use crate::output::{Output, OutputOptions};
use crate::subject::ProgramOptions;
use crate::{console, signals};

const BUILT_IN_CASES: u64 = 7000;
pub const PROGRAM_CASES: u64 = 20_000;
pub const PROGRAM_TIME: Duration = Duration::from_secs(10);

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
    /// How many cases, over all shards [default: 7000 a game, or 20000 within 10s for a program]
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
    output: OutputOptions,
    #[command(flatten)]
    subject: ProgramOptions,
}

/// Where the cases come from.
enum Source<P: 'static> {
    Generated(Generator<P>),
    Given(Vec<P>),
    Universe(u64, fn(u64) -> P),
}

impl<P: Problem> Source<P> {
    fn case(&self, index: u64) -> P {
        match self {
            Self::Generated(generator) => generator.case(index),
            Self::Given(cases) => cases[index as usize].clone(),
            Self::Universe(_, case) => case(index),
        }
    }
}

impl Compare {
    pub fn execute(&self) -> Outcome {
        // An unset variable in `-- $SOLVER` must not pass for a test of the solver.
        if self.subject.program.is_empty() && std::env::args_os().any(|word| word == "--") {
            return Err(bad_input("no program follows `--`"));
        }
        let games = self.games()?;
        let generated = self.from.is_none() && !self.exhaustive;
        // Shards must share their seed, or they would overlap and could not be merged.
        let seed = self.seed.unwrap_or_else(|| {
            if generated && self.shard.is_none() { options::fresh_seed() } else { 0 }
        });
        self.jobs.start()?;
        let shard = self.shard.map_or_else(String::new, |shard| {
            format!("-shard-{}-of-{}", shard.index + 1, shard.count)
        });
        let mut output = Output::open(
            &self.output,
            format!("compare-{}-seed-{seed}{shard}", self.game.map_or("all", GameId::name)),
        )?;
        if generated {
            output.announce(&format!("seed {seed}"))?;
        }
        let mut status = Status::Fine;
        for &game in &games {
            let time = self.time.map(|time| time / games.len() as u32);
            match game.run(OneGame { options: self, seed, time, output: &mut output }) {
                Ok(more) => status = status.and(more),
                Err(failure) if output.reports.is_empty() => return Err(failure),
                Err(failure) => {
                    console::error(&failure.message);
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
                self.profile.as_deref().is_none_or(|name| game.run(HasProfile(name)))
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

struct HasProfile<'a>(&'a str);

impl ForGame for HasProfile<'_> {
    type Output = bool;

    fn run<P: Problem>(self, _: fn() -> Vec<Fault<P>>) -> bool {
        Generator::<P>::of_profile(0, self.0).is_some()
    }
}

struct OneGame<'a> {
    options: &'a Compare,
    seed: u64,
    time: Option<Duration>,
    output: &'a mut Output,
}

impl ForGame for OneGame<'_> {
    type Output = Outcome;

    fn run<P: Problem>(self, catalogue: fn() -> Vec<Fault<P>>) -> Outcome {
        let (options, mut stated, mut file_ends) = (self.options, None, Vec::new());
        let (source, origin) = if let Some(path) = &options.from {
            let (files, answers) = cases_at::<P>(path)?;
            stated = Some(answers);
            let mut cases = 0;
            for file in &files {
                cases += file.len() as u64;
                file_ends.push(options.shard.unwrap_or(Shard::WHOLE).share_of(cases));
            }
            (Source::Given(files.concat()), format!("from {}", name_of(path)))
        } else if options.exhaustive {
            let (count, case) = P::UNIVERSE.ok_or_else(|| {
                bad_input(format_args!("{} has too many positions for --exhaustive", P::NAME))
            })?;
            (Source::Universe(count, case), "every position".to_owned())
        } else {
            let profile = options.profile.as_deref();
            let origin = format!(
                "seed {}, {}",
                self.seed,
                profile
                    .map_or_else(|| "the default mix".to_owned(), |name| format!("profile {name}"))
            );
            (Source::Generated(options::generator(self.seed, profile)?), origin)
        };

        let budget = Budget::UNLIMITED.until(signals::stop());
        let undiagnosed = |finding: &Finding<P>| {
            (Layout::Plain, explain(finding, &Layout::Plain, Diagnosis::default(), &[]))
        };
        if options.exhaustive {
            Ok(self.campaign(&source, origin, &Exhaustive::<P>::default(), &undiagnosed))
        } else if options.subject.program.is_empty() {
            let oracle =
                if stated.is_some() { Oracle::patient(budget) } else { Oracle::quick(budget) };
            let subject = BuiltIn { oracle, stated: stated.unwrap_or_default() };
            Ok(self.campaign(&source, origin, &subject, &undiagnosed))
        } else {
            let (janitor, catalogue) = (Janitor::start(), catalogue());
            let mut program = options.subject.subject::<P>(&janitor)?;
            program.prefers_simplest = stated.is_none() && !options.keep_going;
            (program.given, program.file_ends) = (stated, file_ends);
            let study = |finding: &Finding<P>| {
                let layout = program.layout(finding.input.len());
                let record =
                    explain(finding, &layout, diagnose(&program, finding, &catalogue), &catalogue);
                (layout, record)
            };
            Ok(self.campaign(&source, origin, &program, &study))
        }
    }
}

impl OneGame<'_> {
    /// The number of cases and the time, with the defaults filled in.
    fn limits<P>(&self, source: &Source<P>) -> (u64, Option<Duration>) {
        match (source, self.options.cases, self.time) {
            (Source::Given(cases), most, time) => {
                (most.unwrap_or(u64::MAX).min(cases.len() as u64), time)
            }
            (Source::Universe(count, _), most, time) => {
                (most.unwrap_or(u64::MAX).min(*count), time)
            }
            (Source::Generated(_), None, None) if self.options.subject.program.is_empty() => {
                (BUILT_IN_CASES, None)
            }
            (Source::Generated(_), None, None) => (PROGRAM_CASES, Some(PROGRAM_TIME)),
            (Source::Generated(_), most, time) => (most.unwrap_or(u64::MAX), time),
        }
    }

    fn campaign<P: Problem>(
        self,
        source: &Source<P>,
        origin: String,
        subject: &(impl Subject<P> + Sync),
        study: &Study<P>,
    ) -> Status {
        let ((cases, time), options) = (self.limits(source), self.options);
        let shard = options.shard.unwrap_or(Shard::WHOLE);
        let campaign = Campaign { shard, time, stop: signals::stop(), ..Campaign::of(cases) };
        let report = Comparison {
            game: P::NAME.to_owned(),
            subject: Some(options.subject.command_line())
                .filter(|line| !line.is_empty())
                .unwrap_or_else(|| "the built-in alpha-beta".to_owned()),
            source: origin,
            seed: self.seed,
            planned: (cases < u64::MAX).then_some(cases),
            shard: options
                .shard
                .map(|shard| ShardNumber { number: shard.index + 1, of: shard.count }),
            ..Comparison::default()
        };
        let bar = console::progress(P::NAME, (cases < u64::MAX).then(|| shard.share_of(cases)));
        let mut clerk = Clerk {
            subject: &options.subject,
            from: options.from.as_deref(),
            keep_going: options.keep_going,
            output: self.output,
            study,
            report,
            bar,
            start: Instant::now(),
        };
        let outcome = campaign.run_in_parallel(|index| source.case(index), subject, &mut clerk);
        clerk.close(&outcome.coverage, outcome.end, !matches!(source, Source::Generated(_)))
    }
}
