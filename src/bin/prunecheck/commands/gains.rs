//! `prunecheck gains`

use std::path::PathBuf;

use clap::Args;
use prunecheck::contest::{Packed, Problem};
use prunecheck::gains::countable_ladders;
use prunecheck::registry::GameId;
use prunecheck::report::{GainsReport, Report, from_json};
use prunecheck::runs::{Console, GainsRun, Input, Outcome, Status, bad_input, name_of};
use prunecheck::{Budget, with_game};

use crate::console::Terminal;
use crate::options;
use crate::options::OutputOptions;

/// The budget on the default positions, which are chosen to be measured in full.
const AMPLE_NODES: u64 = 50_000_000;

/// Measure what each pruning technique buys
#[derive(Args)]
#[command(after_help = "Examples:
  prunecheck gains three-kingdom
  prunecheck gains triangle-war --json > old.json
  prunecheck gains triangle-war --baseline old.json")]
pub struct Gains {
    /// The game [default: every game]
    #[arg(value_parser = options::game())]
    game: Option<GameId>,
    /// The positions, or - for standard input [default: generated ones, at every depth]
    file: Option<PathBuf>,
    /// Chooses the generated positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Generate this many positions [default: 5, and each again at every smaller depth]
    #[arg(long, value_name = "N", conflicts_with = "file", value_parser = clap::value_parser!(u64).range(1..=100_000))]
    cases: Option<u64>,
    /// Generate positions of this profile
    #[arg(long, value_name = "NAME", conflicts_with = "file", requires = "game")]
    profile: Option<String>,
    /// The budget of each row for each position [default: the fewer the positions, the larger]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Exit with status 1 if any row takes more nodes than in this earlier report
    #[arg(long, value_name = "OLD.json")]
    baseline: Option<PathBuf>,
    #[command(flatten)]
    output: OutputOptions,
}

impl Gains {
    pub fn execute(&self) -> Outcome {
        let baseline = self.baseline.as_deref().map(|path| {
            let mut input = Input::open(Some(path), &Terminal)?;
            from_json(&input.bytes()?)
                .map_err(|error| bad_input(format_args!("{}: {error}", input.name)))
        });
        let baseline = baseline.transpose()?;
        let mut output =
            self.output.open(format!("gains-{}", self.game.map_or("all", GameId::name)))?;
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
            status = status.and(match () {
                () if !report.table.discrepancies.is_empty() || !report.regressions.is_empty() => {
                    Status::Discrepancy
                }
                () if report.table.checked == 0 => Status::NoVerdict,
                () => Status::Fine,
            });
            output.add(Report::Gains(report));
        }
        output.finish(status)
    }

    fn measure<P: Problem>(&self, baseline: Option<&[Report]>) -> Outcome<GainsReport> {
        let (cases, source) = self.positions::<P>()?;
        let nodes = self.nodes.or(self.is_default_set().then_some(AMPLE_NODES));
        let ordering_seed = self.file.is_none().then_some(self.seed);
        GainsRun { source, nodes, ordering_seed, baseline }.report(&cases, &Terminal)
    }

    fn is_default_set(&self) -> bool {
        self.file.is_none() && self.cases.is_none() && self.profile.is_none()
    }

    fn positions<P: Problem>(&self) -> Outcome<(Packed<P>, String)> {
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
