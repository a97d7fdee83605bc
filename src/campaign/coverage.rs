//! What was checked, and what was not.

use std::collections::BTreeMap;

use crate::core::Stopped;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    /// Cases whose answer was held against an independent one.
    pub compared: u64,
    /// Cases past every reference's budget.
    pub skipped: u64,
    /// Cases that were too large for the subject to answer in time, through no fault of its own.
    pub timed_out: u64,
    /// How many cases each kind of check covered.
    pub checks: BTreeMap<String, u64>,
    /// The largest value of each dimension among the compared cases.
    pub largest: BTreeMap<String, u64>,
    /// The greatest depth among the compared cases that are of full size in every other way.
    pub full_depth: Option<u64>,
}

impl Coverage {
    /// Counts a compared case. Its depth is the first of its dimensions.
    pub fn compare(&mut self, dimensions: &[(&str, u64)], is_full: bool) {
        self.compared += 1;
        self.full_depth = self.full_depth.max(is_full.then_some(dimensions[0].1));
        dimensions.iter().for_each(|&(name, size)| self.reach(name.to_owned(), size));
    }

    /// Counts a case as skipped if its search was too large. A search that stopped only because
    /// the whole run ended is not counted.
    pub fn skip(&mut self, why: Stopped) {
        self.skipped += u64::from(matches!(why, Stopped::Nodes | Stopped::Depth));
    }

    /// Counts one case under a kind of check.
    pub fn note(&mut self, check: &str) {
        *self.checks.entry(check.to_owned()).or_default() += 1;
    }

    /// Adds another's counts.
    pub fn absorb(&mut self, other: Self) {
        self.compared += other.compared;
        self.skipped += other.skipped;
        self.timed_out += other.timed_out;
        self.full_depth = self.full_depth.max(other.full_depth);
        for (check, count) in other.checks {
            *self.checks.entry(check).or_default() += count;
        }
        other.largest.into_iter().for_each(|(name, size)| self.reach(name, size));
    }

    fn reach(&mut self, dimension: String, size: u64) {
        let largest = self.largest.entry(dimension).or_default();
        *largest = size.max(*largest);
    }
}
