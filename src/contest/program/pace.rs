//! Learns how long a program takes, and from that how many cases go to one run.
//!
//! It never chooses the cases or their order, so a wrong guess costs time and changes no result.

use std::time::Duration;

use crate::campaign::Lane;
use crate::cases::LIGHT;

/// No judge's file has many more cases, so a right program may be built for no more.
pub const MOST_CASES: usize = 1000;
/// The bounds on a batch of heavy cases. They differ too much for one slow run to call for fewer,
/// and more may not fit in memory.
const FEWEST_HEAVY: u64 = 16;
const MOST_HEAVY: u64 = 200;
/// The cases of each level cost up to this many times those of the one below. Level 0 is light.
const LEVEL_STEP: u64 = 8;
const LEVELS: usize = u64::MAX.ilog(LEVEL_STEP) as usize + 1;
/// A level that has not been seen is guessed to take `LEVEL_STEP` times as long as the one below,
/// as it would for naive minimax. A program that is slow to start cannot afford the many small runs
/// that follow from that, so for it the guess is this.
const SLOW_START_LEVEL_STEP: f64 = 1.3;
/// One run makes the next at most this many times as large.
const MOST_GROWTH: f64 = 32.0;
/// A run's work should be worth this many start-ups,
const WORK_IN_STARTS: f64 = 4.0;
/// and at least this long, or this share of a short time limit,
const LEAST_WORK: Duration = Duration::from_millis(125);
const LEAST_SHARE: f64 = 1.0 / 16.0;
/// and at most this share of what the start-up leaves of the limit.
const MOST_SHARE: f64 = 1.0 / 4.0;
/// A batch is made to fit the target. It is split only if it holds this many times that work.
const SLACK: f64 = 2.0;
/// A run of several cases is broken off, and split, after this many times the start-up
const OVERRUN_STARTS: f64 = 2.0;
/// and this many times the work expected.
const OVERRUN_WORK: f64 = 3.0;
/// Such a run is guessed to need this many times the work that it was given.
const UNFINISHED_WORK: f64 = 2.0;
/// A program whose quickest run takes this share of the limit can be given only a few runs.
const SLOW_START: f64 = 1.0 / 8.0;
/// Its start-up may vary by this share of itself, as a JVM's does.
const START_JITTER: f64 = 0.5;

/// What a run that is being filled holds so far.
#[derive(Default)]
pub struct Load {
    cases: usize,
    seconds: f64,
}

/// All times are in seconds. A run's *work* is its time without the program's start-up.
#[derive(Clone, Debug)]
pub struct Pace {
    timeout: f64,
    /// The shortest run so far.
    quickest: Option<f64>,
    /// The least that any run took for each of its cases, with its start-up.
    least_a_case: f64,
    /// The time for one case of each level that has been seen.
    a_case: [Option<f64>; LEVELS],
    /// Whether several cases have run out of time together.
    has_overrun: bool,
    /// Whether such cases, given longer, were then answered.
    pub adds_up: bool,
    /// The cases in the largest run that ended in time.
    pub largest_run: usize,
    /// How many cases suit a run, going by the last light run and the last heavy one.
    light_batch: u64,
    heavy_batch: u64,
}

fn level(cost: u64) -> usize {
    (cost.saturating_sub(1) / LIGHT).checked_ilog(LEVEL_STEP).map_or(0, |level| level as usize + 1)
}

impl Pace {
    pub fn new(timeout: Duration) -> Self {
        Self {
            timeout: timeout.as_secs_f64(),
            quickest: None,
            least_a_case: f64::INFINITY,
            a_case: [None; LEVELS],
            has_overrun: false,
            adds_up: false,
            largest_run: 0,
            light_batch: 1,
            heavy_batch: FEWEST_HEAVY,
        }
    }

    pub fn batch_size(&self, lane: Lane) -> u64 {
        let (light, heavy) = (self.light_batch, self.heavy_batch);
        match lane {
            Lane::Light | Lane::Leftover => light,
            Lane::Heavy => heavy,
            Lane::All if self.quickest.is_none() => 1,
            Lane::All => light.max(heavy),
        }
    }

    /// Adds a case of this cost to a run, and says whether it fits. The first always does.
    pub fn admits(&self, load: &mut Load, cost: u64) -> bool {
        load.cases += 1;
        load.seconds += self.expected(cost);
        load.cases == 1 || (load.cases <= MOST_CASES && load.seconds < self.most_work())
    }

    /// How long to wait for cases of these costs. A time-out at this limit is never a finding.
    pub fn short_limit(&self, costs: &[u64]) -> Duration {
        let work: f64 = costs.iter().map(|&cost| self.expected(cost)).sum();
        let work = work.min(self.most_work());
        // A program that has never ended in time is guessed to start in a small share of it.
        let start_up = self.quickest.unwrap_or(self.timeout * SLOW_START);
        let limit = OVERRUN_STARTS * start_up + self.least_work() + OVERRUN_WORK * work;
        Duration::from_secs_f64(limit.min(self.timeout))
    }

    /// A run's time without the cost of starting.
    pub fn work(&self, elapsed: Duration) -> Duration {
        Duration::from_secs_f64((elapsed.as_secs_f64() - self.start_up()).max(0.0))
    }

    /// Learns from a run that ended in time.
    pub fn learn(&mut self, costs: &[u64], elapsed: Duration) {
        let seconds = elapsed.as_secs_f64();
        self.quickest = Some(self.quickest.map_or(seconds, |quickest| quickest.min(seconds)));
        self.least_a_case = self.least_a_case.min(seconds / costs.len() as f64);
        self.largest_run = self.largest_run.max(costs.len());
        self.adjust(costs, self.work(elapsed).as_secs_f64());
    }

    /// Learns from a run of several cases that was broken off.
    pub fn learn_overrun(&mut self, costs: &[u64], limit: Duration) {
        self.has_overrun = true;
        self.adjust(costs, self.work(limit).as_secs_f64() * UNFINISHED_WORK);
    }

    /// Corrects each level's time, the more so the more of the run it was expected to take.
    fn adjust(&mut self, costs: &[u64], work: f64) {
        let (mut counts, mut expected) = ([0.0; LEVELS], [0.0; LEVELS]);
        for &cost in costs {
            counts[level(cost)] += 1.0;
            expected[level(cost)] += self.expected(cost);
        }
        // However quick a case seems, a run of the most cases is never taken to be nearly free.
        let least = self.target() / MOST_CASES as f64 / SLACK;
        let error = (work / expected.iter().sum::<f64>()).max(1.0 / MOST_GROWTH);
        let most = expected.into_iter().fold(0.0, f64::max);
        for level in (0..LEVELS).filter(|&level| counts[level] > 0.0) {
            let time = expected[level] / counts[level] * error.powf(expected[level] / most);
            self.a_case[level] = Some(time.max(least));
        }
        let a_case =
            costs.iter().map(|&cost| self.expected(cost)).sum::<f64>() / costs.len() as f64;
        let fitting = (self.target() / a_case) as u64;
        if costs.iter().any(|&cost| cost > LIGHT) {
            self.heavy_batch = fitting.clamp(FEWEST_HEAVY, MOST_HEAVY);
        } else {
            self.light_batch = fitting.clamp(1, MOST_CASES as u64);
        }
    }

    /// The time for one case. Where little is known it is long enough for the case to run alone.
    fn expected(&self, cost: u64) -> f64 {
        let (level, alone) = (level(cost), self.most_work());
        let step = if self.is_slow_to_start() { SLOW_START_LEVEL_STEP } else { LEVEL_STEP as f64 };
        let mut below = (0..).zip(self.a_case[..=level].iter().rev());
        let scaled = below.find_map(|(gap, time)| Some((*time)? * step.powi(gap)));
        let above = self.a_case[level..].iter().find_map(|&time| time);
        scaled.into_iter().chain(above).fold(alone, f64::min)
    }

    /// The work that a run should hold.
    fn target(&self) -> f64 {
        let room = self.timeout - self.quickest.unwrap_or(0.0);
        let worth_starting = self.quickest.unwrap_or(0.0) * WORK_IN_STARTS;
        worth_starting.min(room * MOST_SHARE).max(self.least_work())
    }

    fn most_work(&self) -> f64 {
        SLACK * self.target()
    }

    fn least_work(&self) -> f64 {
        LEAST_WORK.as_secs_f64().min(self.timeout * LEAST_SHARE)
    }

    /// Whether slow runs are taken for slow starts. If the program is slow at each case instead,
    /// the first large run shows that.
    fn is_slow_to_start(&self) -> bool {
        let slow = self.least_work() / LEAST_SHARE * SLOW_START;
        !self.has_overrun && self.quickest.is_some_and(|quickest| quickest >= slow)
    }

    /// The part of the quickest run that cannot have gone on its cases. A program that is slow to
    /// start is allowed more than the whole of that run, since its start-up varies.
    fn start_up(&self) -> f64 {
        match self.quickest {
            Some(quickest) if self.is_slow_to_start() => quickest * (1.0 + START_JITTER),
            Some(quickest) => quickest - self.least_a_case,
            None => 0.0,
        }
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
            let costs = vec![LIGHT; cases as usize];
            let elapsed = Duration::from_micros(start_up * 1000 + cases * micros_a_case);
            let limit = if cases == 1 { TIMEOUT } else { pace.short_limit(&costs) };
            if spent > Duration::from_secs(4) {
                break;
            } else if elapsed > limit {
                pace.learn_overrun(&costs, limit);
            } else {
                pace.learn(&costs, elapsed);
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
        assert!(answered(&[20], 50_000) > 60);
        assert!(answered(&[20], 1000) > 3000);
        assert!(answered(&[150], 1000) > 2000);
    }

    #[test]
    fn a_case_far_heavier_than_any_so_far_runs_alone_unless_starting_is_slow() {
        for (start_up, shares_a_run) in [(20, false), (1000, true)] {
            let (mut pace, mut load) = (Pace::new(TIMEOUT), Load::default());
            for cases in [1, 32, 1000] {
                pace.learn(&vec![LIGHT; cases], Duration::from_millis(start_up));
            }
            assert!(pace.admits(&mut load, LIGHT * 4));
            assert_eq!(pace.admits(&mut load, 1 << 40), shares_a_run);
        }
    }

    #[test]
    fn only_light_cases_are_on_the_lowest_level() {
        assert_eq!([0, LIGHT, LIGHT + 1, LIGHT * 8, LIGHT * 8 + 1].map(level), [0, 0, 1, 1, 2]);
        assert!(level(u64::MAX) < LEVELS);
    }
}
