//! How many cases go to one run of a program.
//!
//! The rule: a run holds as much as the last one would have answered in the time that a run should
//! take. It never chooses the cases or their order, so a wrong guess costs time and changes no result.

use std::time::Duration;

use crate::campaign::Lane;
use crate::cases::LIGHT;

/// No judge's file has many more cases, so a right program may be built for no more.
pub const MOST_CASES: usize = 1000;
/// The bounds on a batch of heavy cases. More may not fit in memory.
const FEWEST_HEAVY: u64 = 16;
const MOST_HEAVY: u64 = 200;
/// A run should take this long more than the quickest, or this share of a short time limit.
const WORK: Duration = Duration::from_millis(125);
const WORK_SHARE: u32 = 16;
/// A start-up may vary by this factor, as a JVM's does. A run within that seems to be free, and
/// the next holds this many times as much, until one has run out of time.
const JITTER: f64 = 1.5;
const GROWTH: f64 = 32.0;
/// A run of several cases is broken off, and split, after this many times as long as it should take.
const OVERRUN: u32 = 3;

/// What a case weighs in a run: as many light cases as it costs, and at most a run of them.
pub fn weight(cost: u64) -> u64 {
    (cost / LIGHT).clamp(1, MOST_CASES as u64)
}

#[derive(Clone, Debug)]
pub struct Pace {
    timeout: Duration,
    quickest: Option<Duration>,
    /// The weight that a run may hold, and the mean weight of the last run's cases.
    pub allowance: u64,
    a_case: u64,
    /// Whether several cases have run out of time together.
    has_overrun: bool,
    /// Whether such cases, given longer, were then answered.
    pub adds_up: bool,
    /// The cases in the largest run that ended in time.
    pub largest_run: usize,
}

impl Pace {
    pub fn new(timeout: Duration) -> Self {
        Self {
            timeout,
            quickest: None,
            allowance: 1,
            a_case: 1,
            has_overrun: false,
            adds_up: false,
            largest_run: 0,
        }
    }

    pub fn batch_size(&self, lane: Lane) -> u64 {
        let fitting = self.allowance / self.a_case;
        if lane == Lane::Heavy {
            fitting.clamp(FEWEST_HEAVY, MOST_HEAVY)
        } else {
            fitting.clamp(1, MOST_CASES as u64)
        }
    }

    /// How long to wait for cases of this weight. A time-out at this limit is never a finding.
    pub fn short_limit(&self, weight: u64) -> Duration {
        let share = (weight as f64 / self.allowance as f64).min(1.0);
        let work = (self.goal() - self.start_up()).mul_f64(share);
        (self.start_up() * 2 + self.work() + work * OVERRUN).min(self.timeout)
    }

    /// The cost of starting, or zero until a run has shown it.
    pub fn known_start_up(&self) -> Duration {
        self.quickest.unwrap_or_default()
    }

    /// Learns from a run that ended in time.
    pub fn learn(&mut self, weight: u64, cases: usize, elapsed: Duration) {
        let quickest = *self.quickest.insert(self.quickest.unwrap_or(elapsed).min(elapsed));
        (self.a_case, self.largest_run) = (weight / cases as u64, self.largest_run.max(cases));
        let seems_free = !self.has_overrun && elapsed <= quickest.mul_f64(JITTER);
        let growth =
            if seems_free { GROWTH } else { self.goal().div_duration_f64(elapsed).min(GROWTH) };
        // A run that was quick says nothing against a larger one.
        let least = if growth < 1.0 { 1 } else { self.allowance };
        self.allowance = least.max((weight as f64 * growth) as u64);
    }

    /// Learns from a run of several cases that was broken off.
    pub fn learn_overrun(&mut self, weight: u64) {
        (self.has_overrun, self.allowance) = (true, (weight / u64::from(2 * OVERRUN)).max(1));
    }

    /// A program that has never ended in time is guessed to start in a small share of it.
    fn start_up(&self) -> Duration {
        self.quickest.unwrap_or(2 * self.work())
    }

    fn work(&self) -> Duration {
        WORK.min(self.timeout / WORK_SHARE)
    }

    /// The time that a run should take: some start-ups' worth, and well within the limit.
    fn goal(&self) -> Duration {
        let start_up = self.start_up();
        let worth_starting = (start_up * 4).min(self.timeout.saturating_sub(start_up) / 2);
        start_up + worth_starting.max(self.work())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TIMEOUT: Duration = Duration::from_secs(2);

    /// The light cases that one job gets through in four seconds.
    fn answered(start_ups: &[u64], micros_a_case: u64) -> u64 {
        let (mut pace, mut spent, mut answered) = (Pace::new(TIMEOUT), Duration::ZERO, 0);
        for &start_up in start_ups.iter().cycle() {
            let cases = pace.batch_size(Lane::Light);
            let elapsed = Duration::from_micros(start_up * 1000 + cases * micros_a_case);
            let limit = if cases == 1 { TIMEOUT } else { pace.short_limit(cases) };
            if spent > Duration::from_secs(4) {
                break;
            } else if elapsed > limit {
                pace.learn_overrun(cases);
            } else {
                pace.learn(cases, cases as usize, elapsed);
                answered += cases;
            }
            spent += elapsed.min(limit);
        }
        answered
    }

    #[test]
    fn a_varying_start_up_is_not_taken_for_work() {
        for start_ups in [[1000, 1400, 1390], [1400, 1000, 1390], [300, 450, 310]] {
            assert!(answered(&start_ups, 10) > 1000, "{start_ups:?}");
        }
    }

    #[test]
    fn a_program_that_is_slow_at_each_case_spends_its_time_on_cases() {
        assert!(answered(&[20], 50_000) > 45);
        assert!(answered(&[20], 1000) > 3000);
        assert!(answered(&[150], 1000) > 2000);
    }
}
