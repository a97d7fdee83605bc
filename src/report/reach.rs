//! How near a comparison came to the statement's limits, and what kept it from them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::core::grouped;

/// These fields are part of the JSON format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reach {
    /// Whether one compared case was at every limit at once.
    pub limits_reached: bool,
    /// Why the limits were not reached, or why some large cases were not compared although they were.
    pub cause: Option<Shortfall>,
    /// All that in words, to follow "No discrepancy". Empty if there is no cause.
    pub summary: String,
    /// The statement's limits, the depth first.
    pub limits: Vec<Limit>,
    /// The greatest depth among the cases that were of full size in every other way.
    pub full_depth: Option<u64>,
    /// The cases that were too large for the program to answer in time.
    pub timed_out: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limit {
    pub dimension: String,
    pub limit: u64,
}

/// Why larger cases were not compared. Of two that apply, the later says more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shortfall {
    /// The files or the profile had none.
    Source,
    /// The run ended at its number of cases.
    Cases,
    /// It ended at its time, or was stopped.
    Time,
    /// No reference could solve them.
    Reference,
    /// The program ran out of time on them.
    TimeOuts,
}

impl Shortfall {
    const fn words(self) -> &'static str {
        match self {
            Self::Source => "the cases asked for are no larger",
            Self::Cases => "larger cases need a higher --cases",
            Self::Time => "larger cases need a longer --time",
            Self::Reference => "larger cases are too slow for the references",
            Self::TimeOuts => "larger cases time out",
        }
    }
}

impl Reach {
    /// `largest` has each dimension's greatest size, and `cause` applies if a limit was not reached.
    pub fn new(
        limits: Vec<Limit>,
        largest: &BTreeMap<String, u64>,
        full_depth: Option<u64>,
        timed_out: u64,
        cause: Shortfall,
    ) -> Self {
        let cause = if timed_out > 0 { Shortfall::TimeOuts } else { cause };
        let limits_reached = limits.first().is_some_and(|depth| full_depth >= Some(depth.limit));
        // A depth that only small boards reached would promise too much.
        let short = limits.iter().enumerate().filter_map(|(place, Limit { dimension, limit })| {
            let alone = largest.get(dimension).copied().unwrap_or(0);
            let reached = full_depth.filter(|_| place == 0).unwrap_or(alone);
            (reached < *limit)
                .then(|| format!("{} of {} {dimension}", grouped(reached), grouped(*limit)))
        });
        let short: Vec<String> = short.collect();
        let summary = match () {
            () if limits_reached && timed_out == 0 => String::new(),
            () if limits_reached => "up to the limits, but some large cases time out".to_owned(),
            () if short.is_empty() => {
                format!("up to each limit, but not all at once; {}", cause.words())
            }
            () => format!("up to {}; {}", short.join(", "), cause.words()),
        };
        let cause = (!summary.is_empty()).then_some(cause);
        Self { limits_reached, cause, summary, limits, full_depth, timed_out }
    }

    /// The reach of two shards together, whose greatest sizes are `largest`.
    pub(super) fn joined(self, other: &Self, largest: &BTreeMap<String, u64>) -> Self {
        let full_depth = self.full_depth.max(other.full_depth);
        let cause = self.cause.max(other.cause);
        let timed_out = self.timed_out.saturating_add(other.timed_out);
        Self::new(self.limits, largest, full_depth, timed_out, cause.unwrap_or(Shortfall::Cases))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reach(sizes: [u64; 2], full_depth: Option<u64>, timed_out: u64) -> Reach {
        let names = ["turns", "soldiers"].map(str::to_owned);
        let limit = |(dimension, limit)| Limit { dimension, limit };
        let limits = names.clone().into_iter().zip([10, 6]).map(limit).collect();
        let largest = names.into_iter().zip(sizes).collect();
        Reach::new(limits, &largest, full_depth, timed_out, Shortfall::Time)
    }

    #[test]
    fn the_summary_names_what_fell_short_and_why() {
        for (reach, summary) in [
            (reach([10, 6], Some(10), 0), ""),
            (reach([10, 6], Some(10), 1), "up to the limits, but some large cases time out"),
            (reach([10, 6], Some(6), 2), "up to 6 of 10 turns; larger cases time out"),
            (
                reach([9, 4], None, 0),
                "up to 9 of 10 turns, 4 of 6 soldiers; larger cases need a longer --time",
            ),
            (
                reach([10, 6], None, 1),
                "up to each limit, but not all at once; larger cases time out",
            ),
        ] {
            assert_eq!(reach.summary, summary);
        }
    }

    #[test]
    fn shards_reach_as_far_as_the_furthest() {
        let largest = [("turns".to_owned(), 10), ("soldiers".to_owned(), 6)].into();
        let joined = reach([10, 6], None, 0).joined(&reach([7, 6], Some(7), 1), &largest);
        assert_eq!(joined, reach([10, 6], Some(7), 1));
    }
}
