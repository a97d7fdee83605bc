//! Sums up one row's work, in memory that hardly grows with the positions.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{Basis, Gain, Growth, Measured, Ratio, Row, Section};
use crate::core::Stats;

/// For the intervals, the positions are dealt into at most this many sets.
const SETS: usize = 64;

/// Where the work on a position counts.
#[derive(Clone, Copy)]
pub struct Place {
    /// The depth that it can be searched to, or 0 if that is not known.
    pub depth: u64,
    /// Which random draw it came from, counted from 0. One position at several depths is one draw,
    /// since those are no independent evidence for a confidence interval.
    pub draw: usize,
    /// Its depth in the chart, if it is in that.
    pub charted: Option<u64>,
}

/// One row's work on one position.
#[derive(Clone, Copy)]
pub struct Sample {
    pub stats: Stats,
    pub basis: Basis,
    pub time: Duration,
}

impl Sample {
    /// One that has only its nodes, and no time.
    pub fn of(nodes: u64, basis: Basis) -> Self {
        Self { stats: Stats { nodes, ..Stats::default() }, basis, time: Duration::ZERO }
    }
}

/// How many positions took each number of nodes, on each basis.
type Counts = BTreeMap<(u64, Basis), usize>;

#[derive(Clone)]
pub struct Tally {
    name: String,
    section: Section,
    /// Whether it is of a game's fast rules.
    pub is_fast: bool,
    total: Stats,
    all: Counts,
    by_depth: BTreeMap<u64, Counts>,
    /// The sums of each set of positions.
    nodes: Vec<f64>,
    seconds: Vec<f64>,
    /// How many positions have a depth, and the sum of their logarithmic branching factors:
    /// those of uniform trees with as many nodes.
    with_depth: u32,
    branching: f64,
}

impl Tally {
    pub fn new(name: &str, section: Section) -> Self {
        let (total, all, by_depth, nodes, seconds) = Default::default();
        let (name, is_fast, with_depth, branching) = (name.to_owned(), false, 0, 0.0);
        Self { name, section, is_fast, total, all, by_depth, nodes, seconds, with_depth, branching }
    }

    /// The same work, as another row.
    pub fn renamed(&self, name: &str, section: Section) -> Self {
        Self { name: name.to_owned(), section, ..self.clone() }
    }

    pub fn add(&mut self, sample: &Sample, Place { depth, draw, .. }: Place) {
        let nodes = sample.stats.nodes;
        self.total += sample.stats;
        *self.all.entry((nodes, sample.basis)).or_default() += 1;
        for (sums, more) in
            [(&mut self.nodes, nodes as f64), (&mut self.seconds, sample.time.as_secs_f64())]
        {
            sums.resize(sums.len().max(draw % SETS + 1), 0.0);
            sums[draw % SETS] += more;
        }
        if depth > 0 {
            self.with_depth += 1;
            self.branching += (nodes.max(1) as f64).ln() / depth as f64;
        }
    }

    /// Adds to the median at a depth, and to no total.
    pub fn add_growth(&mut self, sample: &Sample, depth: u64) {
        let counts = self.by_depth.entry(depth).or_default();
        *counts.entry((sample.stats.nodes, sample.basis)).or_default() += 1;
    }

    fn basis(&self) -> Basis {
        let weakest = self.all.keys().map(|&(_, basis)| basis).max().unwrap_or(Basis::Run);
        if self.total.nodes == u64::MAX { Basis::Bound } else { weakest }
    }

    fn gain_over(&self, other: &Self) -> Option<Gain> {
        let basis = Some(self.basis().max(other.basis())).filter(|&basis| basis != Basis::Bound)?;
        Some(Gain {
            against: other.name.clone(),
            nodes: Ratio::of(&other.nodes, &self.nodes)?,
            time: Ratio::of(&other.seconds, &self.seconds).filter(|_| basis == Basis::Run),
        })
    }

    fn row(&self, naive: &Self, above: Option<&Self>) -> Row {
        let Self { total, all, .. } = self;
        let count = |wanted: Basis| {
            all.iter().filter(|&(&(_, basis), _)| basis == wanted).map(|(_, count)| count).sum()
        };
        let growth = |(&depth, counts)| {
            let (median_nodes, basis) = median(counts);
            Growth { depth, median_nodes, basis }
        };
        // Of two lower bounds, nothing follows about their ratio.
        let has_ratio = total.nodes > 0 && self.basis().min(naive.basis()) != Basis::Bound;
        Row {
            name: self.name.clone(),
            section: self.section,
            switches: None,
            rules: if self.is_fast { "fast" } else { "plain" }.to_owned(),
            basis: self.basis(),
            counted: count(Basis::Counted),
            over_budget: count(Basis::Bound),
            nodes: total.nodes,
            median_nodes: median(all).0,
            worst_nodes: all.keys().last().map_or(0, |&(nodes, _)| nodes),
            leaves: total.leaves,
            cutoffs: total.cutoffs,
            first_move_share: (total.cutoffs > 0)
                .then(|| total.first_move_cutoffs as f64 / total.cutoffs as f64),
            table_hits: total.table_hits,
            branching_factor: (self.with_depth > 0)
                .then(|| (self.branching / f64::from(self.with_depth)).exp()),
            seconds: self.seconds.iter().sum(),
            ratio_to_minimax: has_ratio.then(|| naive.total.nodes as f64 / total.nodes as f64),
            gain: above.and_then(|above| self.gain_over(above)),
            growth: self.by_depth.iter().map(growth).collect(),
        }
    }
}

impl Measured {
    /// Adds a row for each. Minimax is the first, and an ablation comes after its ladder.
    pub(crate) fn add_rows(&mut self, tallies: &[Tally]) {
        let mut above = None;
        for tally in tallies {
            let row = tally.row(&tallies[0], above);
            if self.is_on_ladder(&row) && (row.section == Section::Ladder || above.is_none()) {
                above = Some(tally);
            }
            self.rows.push(row);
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
