//! `prunecheck gains`

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use prunecheck::contest::program::Reaper;
use prunecheck::contest::{Packed, Problem};
use prunecheck::gains::countable_ladders;
use prunecheck::registry::GameId;
use prunecheck::remote::Options;
use prunecheck::report::{GainsReport, Report, from_json};
use prunecheck::runs::{
    Console, GainsRun, Input, Outcome, Output, Serving, Status, bad_input, gains_status, name_of,
    own_gains,
};
use prunecheck::{Budget, with_game};

use crate::console::Terminal;
use crate::options::{self, OutputOptions};
use crate::own_search::OwnSearch;
use crate::{shell, signals};

/// The budget on the default positions, which are chosen to be measured in full.
const AMPLE_NODES: u64 = 50_000_000;

/// Measure what each pruning technique gains, in the built-in solver or in your own search
#[derive(Args)]
#[command(after_help = "Examples:
  prunecheck gains three-kingdom
  prunecheck gains triangle-war --json > old.json
  prunecheck gains triangle-war --baseline old.json
  prunecheck gains --depth 6 -- node adapter.js")]
pub struct Gains {
    /// The game [default: every game]
    #[arg(value_parser = options::game(), conflicts_with = "adapter")]
    game: Option<GameId>,
    /// The positions, or - for standard input [default: generated ones, at every depth]
    file: Option<PathBuf>,
    /// Chooses the generated positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Generate this many positions [default: 5, and each again at every smaller depth]. With an adapter: check each variant on this many [default: 1000 within 5s]
    #[arg(long, value_name = "N", conflicts_with = "file", value_parser = clap::value_parser!(u64).range(1..=100_000))]
    cases: Option<u64>,
    /// Generate positions of this profile
    #[arg(long, value_name = "NAME", conflicts_with = "file", requires = "game")]
    profile: Option<String>,
    /// The budget of each row for each position [default: the fewer the positions, the larger]
    #[arg(long, value_name = "N", conflicts_with = "adapter", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Exit with status 1 if any row takes more nodes than in this earlier report
    #[arg(long, value_name = "OLD.json")]
    baseline: Option<PathBuf>,
    /// Also print the gains in time, the other counts, and the nodes at each depth
    #[arg(long)]
    details: bool,
    /// With an adapter: measure this many positions [default: 20]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=100_000))]
    positions: Option<u64>,
    /// With an adapter: the time for the check of each variant
    #[arg(long, value_name = "TIME", value_parser = options::duration)]
    time: Option<Duration>,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    own: OwnSearch,
}

impl Gains {
    pub fn execute(&self) -> Outcome {
        if let Some(subject) = &self.own.serve {
            let (options, folder) = (self.own_options()?, self.own.save_to.as_deref());
            Serving { options, subject, folder, console: &Terminal }.gains()
        } else if let Some((program, arguments)) = self.own.adapter.split_first() {
            self.of_adapter(program, arguments)
        } else if self.own != OwnSearch::default()
            || self.positions.is_some()
            || self.time.is_some()
        {
            Err(bad_input(
                "some of these options are for your own search: name its adapter after `--`",
            ))
        } else {
            self.of_built_in()
        }
    }

    fn open(&self, game: &str) -> Outcome<Output<'static>> {
        let mut output = self.output.open(format!("gains-{game}"))?;
        output.shows_details = self.details;
        Ok(output)
    }

    fn own_options(&self) -> Outcome<Options> {
        let options = self.own.options(self.seed, self.cases, self.time)?;
        Ok(Options { positions: self.positions, baseline: self.baseline.clone(), ..options })
    }

    fn of_adapter(&self, program: &OsStr, arguments: &[OsString]) -> Outcome {
        // A file that is no report is bad input, as it is for the built-in solver.
        self.baseline()?;
        let (options, mut output) = (self.own_options()?, self.open("own-game")?);
        signals::listen();
        let adapter = self.own.start(program, arguments.to_vec(), &Arc::new(Reaper::start()));
        let replay = |questions: &str, variant: Option<&str>| {
            self.own.replay(questions, variant, Vec::new())
        };
        Terminal.activity("measuring and checking each variant");
        let report = own_gains(adapter, &options, &shell::command_line(&self.own.adapter), replay);
        Terminal.end_progress();
        let report = report?;
        let status = gains_status(&report);
        output.add(Report::Gains(report));
        output.finish(status)
    }

    fn baseline(&self) -> Outcome<Option<Vec<Report>>> {
        let baseline = self.baseline.as_deref().map(|path| {
            let mut input = Input::open(Some(path), &Terminal)?;
            from_json(&input.bytes()?)
                .map_err(|error| bad_input(format_args!("{}: {error}", input.name)))
        });
        baseline.transpose()
    }

    fn of_built_in(&self) -> Outcome {
        let baseline = self.baseline()?;
        let mut output = self.open(self.game.map_or("all", GameId::name))?;
        let mut status = Status::Fine;
        let mut games = options::games(self.game);
        // A baseline of every game may be older than some of them.
        let is_in_baseline = |game: &GameId| {
            baseline
                .iter()
                .flatten()
                .any(|old| matches!(old, Report::Gains(old) if old.game == game.name()))
        };
        if games.iter().any(is_in_baseline) {
            for game in games.extract_if(.., |game| !is_in_baseline(game)) {
                Terminal.note(&format!(
                    "note: {} is not in the baseline, and is left out",
                    game.name()
                ));
            }
        }
        for game in games {
            let report = with_game!(game, P => self.measure::<P>(baseline.as_deref()))?;
            status = status.and(gains_status(&report));
            output.add(Report::Gains(report));
        }
        output.finish(status)
    }

    fn measure<P: Problem>(&self, baseline: Option<&[Report]>) -> Outcome<GainsReport> {
        let (cases, source) = self.cases::<P>()?;
        let nodes = self.nodes.or(self.is_default_set().then_some(AMPLE_NODES));
        let ordering_seed = self.file.is_none().then_some(self.seed);
        let has_ladders = self.is_default_set();
        GainsRun { source, nodes, has_ladders, ordering_seed, baseline }.report(&cases, &Terminal)
    }

    fn is_default_set(&self) -> bool {
        self.file.is_none() && self.cases.is_none() && self.profile.is_none()
    }

    fn cases<P: Problem>(&self) -> Outcome<(Packed<P>, String)> {
        if let Some(path) = &self.file {
            return Ok((
                Input::open(Some(path), &Terminal)?.cases(Budget::UNLIMITED)?.0,
                format!("from {}", name_of(path)),
            ));
        }
        if self.is_default_set() {
            return Ok((
                countable_ladders(self.seed, 5).into_iter().collect(),
                format!("seed {}: five, each at every depth", self.seed),
            ));
        }
        let generator = options::generator(self.seed, self.profile.as_deref())?;
        let cases = (0..self.cases.unwrap_or(20)).map(|index| generator.case(index)).collect();
        Ok((
            cases,
            format!(
                "seed {}, {}",
                self.seed,
                self.profile
                    .as_ref()
                    .map_or_else(|| "the default mix".to_owned(), |name| format!("profile {name}"))
            ),
        ))
    }
}
