//! What was checked, and what was not.

use std::collections::BTreeMap;

use crate::search::Stopped;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    /// Cases whose answer was held against an independent one.
    pub compared: u64,
    /// Cases past every reference's budget.
    pub skipped: u64,
    /// Cases that were too large for the subject to answer in time, through no fault of its own.
    pub timed_out: u64,
    /// How many cases each kind of check covered.
    pub checks: BTreeMap<&'static str, u64>,
    /// The largest value of each dimension among the compared cases.
    pub largest: BTreeMap<&'static str, u64>,
    /// The greatest depth among the compared cases that are of full size in every other way.
    pub full_depth: Option<u64>,
}

impl Coverage {
    /// Counts a compared case, with its sizes.
    #[cfg(feature = "harness")]
    pub fn compare(&mut self, case: &impl crate::problem::Problem) {
        let dimensions = case.dimensions();
        self.compared += 1;
        self.full_depth = self.full_depth.max(case.is_full().then_some(dimensions[0].1));
        self.reach(dimensions);
    }

    /// Counts a case whose search was too large. One that the whole run's end broke off is not.
    pub fn skip(&mut self, why: Stopped) {
        self.skipped += u64::from(matches!(why, Stopped::Nodes | Stopped::Depth));
    }

    /// Counts one case under a kind of check.
    pub fn note(&mut self, check: &'static str) {
        *self.checks.entry(check).or_default() += 1;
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
        self.reach(other.largest);
    }

    fn reach(&mut self, dimensions: impl IntoIterator<Item = (&'static str, u64)>) {
        for (name, size) in dimensions {
            let largest = self.largest.entry(name).or_default();
            *largest = size.max(*largest);
        }
    }
}
