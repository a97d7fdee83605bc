//! Sums up one row's work, in memory that hardly grows with the positions.

use std::collections::BTreeMap;
use std::time::Duration;

use super::table::{Basis, Growth, Row, Section};
use crate::game::Score;
use crate::search::Stats;

/// One row's work on one position.
pub struct Sample {
    pub stats: Stats,
    pub basis: Basis,
    pub value: Option<Score>,
    pub time: Duration,
}

/// How many positions took each number of nodes, on each basis.
type Counts = BTreeMap<(u64, Basis), usize>;

#[derive(Clone, Default)]
pub struct Tally {
    total: Stats,
    time: Duration,
    all: Counts,
    /// For the positions whose depth is known.
    by_depth: BTreeMap<u64, Counts>,
    /// The sum of their logarithmic branching factors: those of uniform trees with as many nodes.
    branching: f64,
}

impl Tally {
    /// A depth of 0 is not known.
    pub fn add(&mut self, sample: &Sample, depth: u64) {
        let key = (sample.stats.nodes, sample.basis);
        self.total += sample.stats;
        self.time += sample.time;
        *self.all.entry(key).or_default() += 1;
        if depth > 0 {
            *self.by_depth.entry(depth).or_default().entry(key).or_default() += 1;
            self.branching += (sample.stats.nodes.max(1) as f64).ln() / depth as f64;
        }
    }

    pub fn row(self, name: String, section: Section, fast: bool) -> Row {
        let Self { total, time, all, by_depth, branching } = self;
        let count = |wanted: Basis| {
            all.iter().filter(|&(&(_, basis), _)| basis == wanted).map(|(_, count)| count).sum()
        };
        let basis = all.keys().map(|&(_, basis)| basis).max().unwrap_or(Basis::Run);
        let with_depth: usize = by_depth.values().flat_map(Counts::values).sum();
        let growth = |(&depth, counts)| {
            let (median_nodes, basis) = median(counts);
            Growth { depth, median_nodes, basis }
        };
        Row {
            name,
            section,
            rules: if fast { "fast" } else { "plain" }.to_owned(),
            basis: if total.nodes == u64::MAX { Basis::Bound } else { basis },
            counted: count(Basis::Counted),
            over_budget: count(Basis::Bound),
            nodes: total.nodes,
            median_nodes: median(&all).0,
            worst_nodes: all.keys().last().map_or(0, |&(nodes, _)| nodes),
            leaves: total.leaves,
            cutoffs: total.cutoffs,
            first_move_share: (total.cutoffs > 0)
                .then(|| total.first_move_cutoffs as f64 / total.cutoffs as f64),
            table_hits: total.table_hits,
            branching_factor: (with_depth > 0).then(|| (branching / with_depth as f64).exp()),
            seconds: time.as_secs_f64(),
            ratio_to_minimax: None,
            growth: by_depth.iter().map(growth).collect(),
        }
    }
}

/// The upper median, which is only a bound if any sample up to it is.
fn median(counts: &Counts) -> (u64, Basis) {
    let (mut below, mut median) = (counts.values().sum::<usize>() / 2, (0, Basis::Run));
    for (&(nodes, basis), &count) in counts {
        median = (nodes, basis.max(median.1));
        let Some(left) = below.checked_sub(count) else { break };
        below = left;
    }
    median
}
