//! Measures what each technique buys on a set of cases or in an adapter, and holds that against a baseline.

use std::path::Path;

use super::check::game_of;
use super::countable::countable_ladders;
use super::drawn::{drawn_from, generator};
use super::{Console, Input, Outcome, bad_input, name_of, no_verdict};
use crate::cases::Solver;
use crate::columns::grouped;
use crate::contest::{Packed, Problem};
use crate::gains::{Position, measure};
use crate::mix::digest;
use crate::registry::GameId;
use crate::remote::{Adapter, Measurement, Options};
use crate::report::{GainsReport, OrderingRecord, Report, from_json, printable};
use crate::search::{Budget, Techniques, Window};

/// The default set has so many positions, each at every depth.
const LADDERS: usize = 5;
/// The budget on that set, which is chosen to be measured in full.
const AMPLE_NODES: u64 = 50_000_000;
/// Any other positions share so many nodes, within these bounds for each.
const SHARED_NODES: u64 = 40_000_000;
const LEAST_SHARE: u64 = 200_000;
const MOST_SHARE: u64 = 10_000_000;
/// The positions of a profile, unless the user gives their number.
const PROFILE_CASES: u64 = 20;

/// A measurement of the built-in solver. With no file, number or profile, it is on the default set.
pub struct GainsRun<'a> {
    pub file: Option<&'a Path>,
    pub seed: u64,
    pub cases: Option<u64>,
    pub profile: Option<&'a str>,
    /// The budget of each row for each position.
    pub nodes: Option<u64>,
    pub baseline: Option<Vec<Report>>,
}

pub fn read_baseline(path: &Path, console: &dyn Console) -> Outcome<Vec<Report>> {
    let mut input = Input::open(Some(path), console)?;
    from_json(&input.bytes()?).map_err(|error| bad_input(format_args!("{}: {error}", input.name)))
}

impl GainsRun<'_> {
    /// A baseline of every game may be older than some of them. Those are left out.
    pub fn keep_games_in_baseline(&self, games: &mut Vec<GameId>, console: &dyn Console) {
        let is_in_baseline = |game: &GameId| {
            let mut reports = self.baseline.iter().flatten();
            reports.any(|old| matches!(old, Report::Gains(old) if old.game == game.name()))
        };
        if games.iter().any(is_in_baseline) {
            for game in games.extract_if(.., |game| !is_in_baseline(game)) {
                let name = game.name();
                console.note(&format!("note: {name} is not in the baseline, and is left out"));
            }
        }
    }

    fn is_default_set(&self) -> bool {
        self.file.is_none() && self.cases.is_none() && self.profile.is_none()
    }

    /// The cases, and where they come from in words.
    fn load<P: Problem>(&self, console: &dyn Console) -> Outcome<(Packed<P>, String)> {
        if let Some(path) = self.file {
            let cases = Input::open(Some(path), console)?.cases(Budget::UNLIMITED)?.0;
            Ok((cases, format!("from {}", name_of(path))))
        } else if self.is_default_set() {
            let cases = countable_ladders(self.seed, LADDERS).into_iter().collect();
            Ok((cases, format!("seed {}: five, each at every depth", self.seed)))
        } else {
            let generator = generator(self.seed, self.profile)?;
            let cases = (0..self.cases.unwrap_or(PROFILE_CASES)).map(|index| generator.case(index));
            Ok((cases.collect(), drawn_from(self.seed, self.profile)))
        }
    }

    pub fn report<P: Problem>(&self, console: &dyn Console) -> Outcome<GainsReport> {
        let (cases, source) = self.load::<P>(console)?;
        let total = cases.len() as u64;
        let budget = match self.nodes {
            Some(nodes) => nodes,
            None if self.is_default_set() => AMPLE_NODES,
            None => (SHARED_NODES / total.max(1)).clamp(LEAST_SHARE, MOST_SHARE),
        };
        let fingerprint = format!("{:016x}", cases.digest_on(digest(&format!("{budget}\n"))));
        let baseline = self.baseline.as_deref();
        let old = baseline.map(|reports| matching(reports, P::NAME, &fingerprint, budget));
        let old = old.transpose()?;

        // In the default set, a case that is deeper than the one before is the same draw again.
        let (mut draws, mut last_depth) = (0, u64::MAX);
        let positions = (0..).zip(cases.iter()).map(|(done, case)| {
            console.progress(P::NAME, done, Some(total));
            let is_deeper = std::mem::replace(&mut last_depth, case.depth()) < case.depth();
            draws += usize::from(!(self.is_default_set() && is_deeper));
            Position { position: case.position(), depth: case.depth(), draw: draws - 1 }
        });
        let table = measure::<P::Fast>(positions, Budget::nodes(budget), P::HAS_FAST_RULES);
        console.end_progress();
        Ok(GainsReport {
            game: P::NAME.to_owned(),
            subject: None,
            source,
            fingerprint,
            budget,
            regressions: old.map(|old| table.worse_than(&old.table)).unwrap_or_default(),
            table,
            ordering: if self.file.is_none() { ordering::<P>(self.seed) } else { None },
            no_verdict: None,
            findings: Vec::new(),
        })
    }
}

/// The report in a baseline that was made on the same positions, with the same budget.
fn matching<'a>(
    baseline: &'a [Report],
    game: &str,
    fingerprint: &str,
    budget: u64,
) -> Outcome<&'a GainsReport> {
    let same = baseline.iter().find_map(|report| match report {
        Report::Gains(old) if old.game == game && old.fingerprint == fingerprint => Some(old),
        _ => None,
    });
    same.ok_or_else(|| {
        bad_input(format_args!(
            "the baseline has no gains of {game} on these positions with a budget of {} nodes: use the arguments that made it",
            grouped(budget)
        ))
    })
}

/// Measures an adapter's variants. `replay` gives the command that asks one of them some questions again.
pub fn own_gains(
    adapter: Adapter,
    options: &Options,
    subject: &str,
    replay: impl Fn(&str, Option<&str>) -> String,
) -> Outcome<GainsReport> {
    let refused = |why: String| no_verdict(format_args!("no verdict: {}", printable(&why)));
    let measurement = Measurement::run(adapter, options).map_err(refused)?;
    let mut report = measurement.report(game_of(options), subject);
    if let [finding] = &mut report.findings[..] {
        finding.replay =
            measurement.replay().map(|(variant, questions)| replay(questions, variant));
    }
    Ok(report)
}

/// What move order is worth on uniform trees, if the game has such.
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
