//! `prunecheck gains`

use std::path::PathBuf;

use clap::Args;
use prunecheck::Budget;
use prunecheck::columns::grouped;
use prunecheck::faults::Fault;
use prunecheck::gains::{countable_ladders, measure};
use prunecheck::mix::digest;
use prunecheck::problem::{Packed, Problem, Solver};
use prunecheck::registry::{ForGame, GameId};
use prunecheck::report::{GainsReport, OrderingRecord, Report, from_json};
use prunecheck::search::{Techniques, Window};

use crate::exit::{Outcome, Status, bad_input};
use crate::input::{Input, name_of};
use crate::options;
use crate::output::{Output, OutputOptions};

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
            let mut input = Input::open(Some(path))?;
            from_json(&input.bytes()?)
                .map_err(|error| bad_input(format_args!("{}: {error}", input.name)))
        });
        let baseline = baseline.transpose()?;
        let mut output =
            Output::open(&self.output, format!("gains-{}", self.game.map_or("all", GameId::name)))?;
        let mut status = Status::Fine;
        for game in options::games(self.game) {
            let report = game.run(OneGame { options: self, baseline: baseline.as_deref() })?;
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

    fn is_default_set(&self) -> bool {
        self.file.is_none() && self.cases.is_none() && self.profile.is_none()
    }

    fn positions<P: Problem>(&self) -> Outcome<(Packed<P>, String)> {
        if let Some(path) = &self.file {
            return Ok((
                Input::open(Some(path))?.cases(Budget::UNLIMITED)?.0,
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

struct OneGame<'a> {
    options: &'a Gains,
    baseline: Option<&'a [Report]>,
}

impl ForGame for OneGame<'_> {
    type Output = Outcome<GainsReport>;

    fn run<P: Problem>(self, _: fn() -> Vec<Fault<P>>) -> Outcome<GainsReport> {
        let (cases, source) = self.options.positions::<P>()?;
        let shared_out = (40_000_000 / cases.len().max(1) as u64).clamp(200_000, 10_000_000);
        let budget = self.options.nodes.unwrap_or(if self.options.is_default_set() {
            50_000_000
        } else {
            shared_out
        });
        let fingerprint = format!("{:016x}", cases.digest_on(digest(&format!("{budget}\n"))));
        let old = self.baseline.map(|reports| {
            let same = reports.iter().find_map(|report| match report {
                Report::Gains(old) if old.game == P::NAME && old.fingerprint == fingerprint => Some(old),
                _ => None,
            });
            same.ok_or_else(|| bad_input(format_args!("the baseline has no gains of {} on these positions with a budget of {} nodes: use the arguments that made it", P::NAME, grouped(budget))))
        });
        let old = old.transpose()?;

        let bar = crate::console::progress(P::NAME, Some(cases.len() as u64));
        let positions = bar.wrap_iter(cases.iter()).map(|case| (case.position(), case.depth()));
        let table = measure::<P::Fast>(positions, Budget::nodes(budget), true);
        bar.finish_and_clear();
        Ok(GainsReport {
            game: P::NAME.to_owned(),
            source,
            fingerprint,
            budget,
            regressions: old.map(|old| table.worse_than(&old.table)).unwrap_or_default(),
            table,
            ordering: self
                .options
                .file
                .is_none()
                .then(|| ordering::<P>(self.options.seed))
                .flatten(),
        })
    }
}

fn ordering<P: Problem>(seed: u64) -> Option<OrderingRecord> {
    let study = P::ordering_study(seed)?;
    let (branching, depth) = (study.branching, study.depth);
    let leaves = study.trees.into_iter().filter_map(|(name, tree)| {
        let searched = Solver::<P>::new(Techniques::NONE)
            .value(&tree.position(), Window::FULL, Budget::UNLIMITED)
            .ok()?;
        Some((name, searched.stats.leaves))
    });
    let fewest = branching.pow(depth.div_ceil(2)) + branching.pow(depth / 2) - 1;
    Some(OrderingRecord {
        branching,
        depth,
        fewest,
        most: branching.pow(depth),
        leaves: leaves.collect(),
    })
}
