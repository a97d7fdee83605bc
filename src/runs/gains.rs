//! Measures what each technique buys on a set of cases or in an adapter, and holds that against a baseline.

use super::check::game_of;
use super::{Console, Outcome, Status, bad_input, no_verdict};
use crate::cases::Solver;
use crate::columns::grouped;
use crate::contest::{Packed, Problem};
use crate::gains::{Position, measure};
use crate::mix::digest;
use crate::remote::{Adapter, Measurement, Options};
use crate::report::{GainsReport, OrderingRecord, Report, printable};
use crate::search::{Budget, Techniques, Window};

/// By default the positions share so many nodes, within these bounds for each.
const SHARED_NODES: u64 = 40_000_000;
const SHARE: (u64, u64) = (200_000, 10_000_000);

pub struct GainsRun<'a> {
    /// Where the cases come from.
    pub source: String,
    /// The budget of each row for each position.
    pub nodes: Option<u64>,
    /// Whether each case is followed by its deeper forms.
    pub has_ladders: bool,
    /// Chooses the trees that show what move order is worth, if they are wanted.
    pub ordering_seed: Option<u64>,
    pub baseline: Option<&'a [Report]>,
}

impl GainsRun<'_> {
    pub fn report<P: Problem>(
        self,
        cases: &Packed<P>,
        console: &dyn Console,
    ) -> Outcome<GainsReport> {
        let total = cases.len() as u64;
        let budget = self.nodes.unwrap_or((SHARED_NODES / total.max(1)).clamp(SHARE.0, SHARE.1));
        let fingerprint = format!("{:016x}", cases.digest_on(digest(&format!("{budget}\n"))));
        let old = self.baseline.map(|reports| {
            let same = reports.iter().find_map(|report| match report {
                Report::Gains(old) if old.game == P::NAME && old.fingerprint == fingerprint => Some(old),
                _ => None,
            });
            same.ok_or_else(|| bad_input(format_args!("the baseline has no gains of {} on these positions with a budget of {} nodes: use the arguments that made it", P::NAME, grouped(budget))))
        });
        let old = old.transpose()?;

        let (mut draws, mut last_depth) = (0, u64::MAX);
        let positions = (0..).zip(cases.iter()).map(|(done, case)| {
            console.progress(P::NAME, done, Some(total));
            let is_deeper = std::mem::replace(&mut last_depth, case.depth()) < case.depth();
            draws += usize::from(!(self.has_ladders && is_deeper));
            Position { position: case.position(), depth: case.depth(), draw: draws - 1 }
        });
        let table = measure::<P::Fast>(positions, Budget::nodes(budget), P::HAS_FAST_RULES);
        console.end_progress();
        Ok(GainsReport {
            game: P::NAME.to_owned(),
            subject: None,
            source: self.source,
            fingerprint,
            budget,
            regressions: old.map(|old| table.worse_than(&old.table)).unwrap_or_default(),
            table,
            ordering: self.ordering_seed.and_then(ordering::<P>),
            no_verdict: None,
            findings: Vec::new(),
        })
    }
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

pub fn gains_status(GainsReport { table, regressions, no_verdict, .. }: &GainsReport) -> Status {
    if !table.discrepancies.is_empty() || !regressions.is_empty() {
        Status::Discrepancy
    } else if table.checked == 0 || no_verdict.is_some() {
        Status::NoVerdict
    } else {
        Status::Fine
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
