//! What the commands save. These fields are the JSON format: a later release may add to them,
//! with `#[serde(default)]`, and may not rename or drop any.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Reach;
use crate::campaign::Coverage;
use crate::core::{Finding, Shard};
use crate::gains::Measured;

/// The result of one command on one game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Report {
    Compare(Comparison),
    Gains(GainsReport),
    Race(RaceReport),
    Faults(FaultsReport),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// Whether the game is the user's own, as in `prunecheck check`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub own_game: bool,
    pub game: String,
    /// What was tested: the built-in solver, or a program's command line.
    pub subject: String,
    /// What the user calls the subject.
    #[serde(default)]
    pub name: Option<String>,
    /// What a chess engine calls itself, in a run of `prunecheck uci`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub engine: Option<String>,
    /// Where the cases came from.
    pub source: String,
    pub seed: u64,
    pub shard: Option<ShardNumber>,
    /// The cases to try over all shards, unless only time limits them.
    #[serde(default)]
    pub planned: Option<u64>,
    pub compared: u64,
    pub skipped: u64,
    /// How many cases each kind of check covered.
    pub checks: BTreeMap<String, u64>,
    /// The sizes reached.
    pub largest: BTreeMap<String, u64>,
    /// How near they came to the statement's limits.
    #[serde(default)]
    pub reach: Option<Reach>,
    pub seconds: f64,
    pub ended: Ended,
    /// Where `ended` is `error`, the same as `no_verdict`. An older report has only this.
    pub error: Option<String>,
    /// Why finding nothing is no pass.
    #[serde(default)]
    pub no_verdict: Option<String>,
    /// In a user's game, what a pass showed and the most useful thing that it did not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub summary: Option<String>,
    /// What else the reader should know of the run, a sentence each.
    #[serde(default)]
    pub notes: Vec<String>,
    pub findings: Vec<Finding>,
}

impl Comparison {
    pub fn command(&self) -> &'static str {
        match self.engine {
            Some(_) => "uci",
            None if self.own_game => "check",
            None => "compare",
        }
    }

    /// Takes in what has been covered in `time`.
    pub fn cover(&mut self, coverage: &Coverage, time: Duration) {
        (self.compared, self.skipped) = (coverage.compared, coverage.skipped);
        (self.checks, self.largest) = (coverage.checks.clone(), coverage.largest.clone());
        self.seconds = time.as_secs_f64();
    }
}

/// Shard `number` of `of`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShardNumber {
    pub number: u64,
    pub of: u64,
}

impl From<Shard> for ShardNumber {
    fn from(shard: Shard) -> Self {
        Self { number: shard.index + 1, of: shard.count }
    }
}

/// Why a run ended, from the most complete to the least.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ended {
    Cases,
    Time,
    Finding,
    Interrupted,
    /// The report was saved on the way, and the run has not ended or was killed.
    /// Or the time ran out part of the way through a given set of cases, or too soon for a verdict.
    #[default]
    Unfinished,
    Error,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GainsReport {
    pub game: String,
    /// What was measured, if it is a user's own search.
    #[serde(default)]
    pub subject: Option<String>,
    pub source: String,
    /// Stands for the positions and the budget. Only reports that share it can be compared.
    pub fingerprint: String,
    /// The nodes that each row could spend on each position. It is 0 for a user's search, which
    /// has no limit.
    pub budget: u64,
    #[serde(flatten)]
    pub table: Measured,
    pub ordering: Option<OrderingRecord>,
    /// The rows that took more nodes than in the baseline.
    pub regressions: Vec<String>,
    /// Why the rows could not be measured, or held against the baseline.
    #[serde(default)]
    pub no_verdict: Option<String>,
    /// The first variant of a user's search that is wrong.
    #[serde(default)]
    pub findings: Vec<Finding>,
}

/// The leaves that plain alpha-beta visits in a uniform tree, as its move order improves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OrderingRecord {
    pub branching: u64,
    pub depth: u32,
    /// Knuth and Moore's minimum.
    pub fewest: u64,
    pub most: u64,
    pub leaves: Vec<(String, u64)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RaceReport {
    pub game: String,
    pub subject: String,
    /// What the user calls the subject.
    #[serde(default)]
    pub name: Option<String>,
    pub source: String,
    pub cases: usize,
    /// The cases that were run. The others were left out for time.
    pub raced: usize,
    pub timed_out: usize,
    pub timeout_seconds: f64,
    pub startup_seconds: f64,
    /// A shorter time for a case cannot be told from the variation in that.
    #[serde(default)]
    pub resolution_seconds: f64,
    /// Whether the time ran out, or the race was interrupted, with work left to do.
    #[serde(default)]
    pub cut_short: bool,
    /// On all the cases that were in time, as one file.
    pub program_seconds: Option<f64>,
    pub builtin_seconds: Option<f64>,
    /// The program's time over the built-in solver's.
    pub ratio: Option<f64>,
    pub growth: Vec<RaceDepth>,
    pub slowest: Vec<SlowCase>,
    pub findings: Vec<Finding>,
}

/// Mean times for one case of some depth, without the cost of starting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RaceDepth {
    pub depth: u64,
    pub cases: usize,
    pub timed_out: usize,
    pub program_seconds: f64,
    pub builtin_seconds: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SlowCase {
    /// From 1.
    pub case: usize,
    pub size: String,
    pub seconds: f64,
    pub timed_out: bool,
    pub input: String,
    pub file: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FaultsReport {
    pub game: String,
    /// The first of the seeds.
    pub seed: u64,
    pub seeds: u64,
    /// The most cases in one run.
    pub cases: u64,
    pub faults: Vec<FaultRecord>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FaultRecord {
    pub name: String,
    pub wrong: String,
    pub fix: String,
    /// `answers`, `moves` or `nodes`.
    pub shows_in: String,
    /// Whether every seed caught it.
    pub caught: bool,
    pub seeds_caught: u64,
    /// Over the seeds that caught it.
    pub median_cases: Option<u64>,
    pub worst_cases: Option<u64>,
    /// The light cases that it took to catch the fault: first when only the root's value is
    /// judged, and then when every node's is. Both are absent if the fault cannot be traced, or if
    /// some seed missed it.
    #[serde(default)]
    pub median_cases_untraced: Option<u64>,
    #[serde(default)]
    pub median_cases_traced: Option<u64>,
    pub median_seconds: Option<f64>,
    /// The share of cases that expose it.
    pub share: f64,
    /// The size of the median shrunk case.
    pub shrunk: Option<String>,
}
