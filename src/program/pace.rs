//! Fits the size of cases and of batches to a program's speed.

use std::time::Duration;

use crate::problem::LIGHT;

/// At this much a case, the default number of cases takes about the default time.
const TIME_A_CASE: Duration = Duration::from_micros(500);
const LARGEST_BATCH: u64 = 1000;
/// A smaller batch takes too little time to tell work from noise.
const TELLING_BATCH: u32 = 32;

#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// Cases are made lighter until they cost no more than this.
    pub cap: u64,
    /// The cap never rises past this, which falls each time a case proves too slow.
    ceiling: u64,
    pub batch: u64,
    /// The shortest run so far, which is taken for the cost of starting.
    quickest: Option<Duration>,
    /// The least time a case, in any telling batch.
    lightest: Option<Duration>,
    timeout: Duration,
}

impl Pace {
    pub fn new(timeout: Duration) -> Self {
        Self { cap: LIGHT, ceiling: u64::MAX, batch: 8, quickest: None, lightest: None, timeout }
    }

    /// A run's time without the cost of starting.
    pub fn work(&self, elapsed: Duration) -> Duration {
        elapsed.saturating_sub(self.quickest.unwrap_or_default())
    }

    /// Whether a run with this much work would end in time.
    pub fn has_room_for(&self, work: Duration) -> bool {
        work < self.work(self.timeout)
    }

    /// A limit for the many runs that narrow a failure down. Nothing is reported on its word.
    pub fn short_limit(&self) -> Duration {
        self.timeout.min(self.timeout / 8 + self.quickest.unwrap_or_default() * 3)
    }

    /// The cap for one case of a batch. A few go further, so that a slow program meets depth too.
    pub fn cap_at(&self, place: usize) -> u64 {
        if place % 32 == 31 { self.cap.saturating_mul(8).min(self.ceiling) } else { self.cap }
    }

    /// Learns from a batch that finished. `cap` is the one that it ran under, if that held any case back.
    pub fn learn(&mut self, cases: u32, cap: Option<u64>, elapsed: Duration) {
        let quickest = self.quickest.map_or(elapsed, |quickest| quickest.min(elapsed));
        self.quickest = Some(quickest);
        let each = (self.work(elapsed) / cases).max(Duration::from_nanos(100));
        let batch_time = (quickest * 10)
            .max(Duration::from_millis(200))
            .min(self.timeout.saturating_sub(quickest) / 8);
        self.batch = (batch_time.div_duration_f64(each) as u64)
            .clamp(1, LARGEST_BATCH.min(u64::from(cases).max(self.batch) * 4));
        if cases < TELLING_BATCH && each < TIME_A_CASE * 10 {
            return;
        }
        let lightest = self.lightest.map_or(each, |lightest| lightest.min(each));
        self.lightest = Some(lightest);
        let headroom = TIME_A_CASE.max(lightest * 2).div_duration_f64(each);
        if headroom < 0.5 {
            self.lower_cap();
        } else if let Some(cap) = cap.filter(|_| headroom > 2.0 && cases >= TELLING_BATCH) {
            self.cap = self
                .cap
                .max(cap.saturating_mul((headroom * headroom / 4.0).clamp(2.0, 256.0) as u64))
                .min(self.ceiling);
        }
    }

    /// Stays well below a cost at which the program ran out of time.
    pub fn back_off(&mut self, cost: u64) {
        self.ceiling = self.ceiling.min(cost / 64);
        self.cap = self.cap.min(self.ceiling);
    }

    /// Halves a batch whose cases were too slow only together.
    pub fn split_batches(&mut self, cases: u64) {
        self.batch = self.batch.min(cases / 2).max(1);
        self.lower_cap();
    }

    fn lower_cap(&mut self) {
        self.cap = (self.cap / 8).max(LIGHT).min(self.ceiling);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paced(time_a_case: Duration) -> Pace {
        let mut pace = Pace::new(Duration::from_secs(2));
        pace.learn(1, None, Duration::from_millis(1));
        for _ in 0..20 {
            let cases = pace.batch as u32;
            pace.learn(cases, Some(pace.cap), Duration::from_millis(1) + time_a_case * cases);
        }
        pace
    }

    #[test]
    fn a_fast_program_gets_full_sizes_and_a_slow_one_small_batches() {
        let (fast, slow) = (paced(Duration::from_micros(5)), paced(Duration::from_millis(50)));
        assert_eq!((fast.cap, fast.batch), (u64::MAX, LARGEST_BATCH));
        assert_eq!((slow.cap, slow.batch), (LIGHT, 4));
    }

    #[test]
    fn a_size_that_timed_out_is_never_reached_again() {
        let mut pace = paced(Duration::from_micros(5));
        pace.back_off(64_000);
        pace.learn(1000, Some(pace.cap), Duration::from_millis(2));
        assert_eq!((pace.cap, pace.cap_at(31)), (1000, 1000));
    }
}
